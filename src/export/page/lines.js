// Finding a completed line, which a table does not record.

/**
 * @typedef {object} Rules
 * @property {number} width
 * @property {number} height
 * @property {number} win
 * @property {number} [layers]
 * @property {number[][]} [lines] With cells from 1, unless the game is plain.
 * @property {boolean} [maker_breaker]
 * @property {boolean} [misere]
 * @property {number} [marks]
 */

/**
 * The cells of the winning runs through `cell`; none if it has not won.
 * @param {Rules} rules
 * @param {(cell: number) => unknown} markAt
 * @param {number} cell
 */
export function lineThrough({ width, height, win, lines }, markAt, cell) {
  if (lines) {
    const isHeld = (/** @type {number[]} */ line) => line.includes(cell + 1) && line.every(number => markAt(number - 1) === markAt(cell));
    return lines.filter(isHeld).flat().map(number => number - 1);
  }
  const ray = (/** @type {number} */ across, /** @type {number} */ down) => {
    const cells = [];
    for (let x = cell % width + across, y = Math.floor(cell / width) + down; x >= 0 && x < width && y >= 0 && y < height; x += across, y += down) {
      if (markAt(y * width + x) !== markAt(cell)) break;
      cells.push(y * width + x);
    }
    return cells;
  };
  const runs = [[1, 0], [0, 1], [1, 1], [1, -1]].map(([across, down]) => [cell, ...ray(across, down), ...ray(-across, -down)]);
  return runs.filter(run => run.length >= win).flat();
}
