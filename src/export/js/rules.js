// The rules of a table's game. Cells count from 0.

/**
 * @typedef {'X' | 'O'} Mark
 * @typedef {(cell: number) => Mark | null | undefined} MarkAt
 *
 * @typedef {object} Rules
 * @property {number} width
 * @property {number} height
 * @property {number} layers
 * @property {number} win
 * @property {number[][] | null} sets The winning sets, unless they are the lines of a flat board.
 * @property {boolean} isMisere Whether completing one loses.
 * @property {'first' | 'second' | null} breaker The side that wins by blocking them all.
 * @property {number | null} kept The most marks that a side keeps.
 * @property {number[][]} setUp The cells that the first and the second to move start with.
 */

/** Across, down, and the two diagonals, as steps right and down. */
export const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [-1, 1]];

/** @type {(mark: Mark) => Mark} */
export const otherMark = mark => mark === 'X' ? 'O' : 'X';

/** @type {(rules: Rules, first: Mark) => Mark | null} */
export const breakerOf = ({ breaker }, first) => breaker && (breaker === 'first' ? first : otherMark(first));

/** @type {(rules: Rules, first: Mark) => (Mark | null)[]} */
export function startMarks({ width, height, layers, setUp }, first) {
  const marks = Array(width * height * layers).fill(null);
  setUp.forEach((cells, side) => cells.forEach(cell => { marks[cell] = side ? otherMark(first) : first; }));
  return marks;
}

/**
 * The cell that lies so many steps from another; -1 off the board.
 * @type {(rules: Rules, cell: number, direction: number[], steps: number) => number}
 */
export function along({ width, height }, cell, [right, down], steps) {
  const column = cell % width + steps * right;
  const row = Math.floor(cell / width) + steps * down;
  return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : -1;
}

/** @type {(rules: Rules) => number[][]} */
export function setsOf(rules) {
  const from = (/** @type {number} */ first) => DIRECTIONS
    .filter(direction => along(rules, first, direction, rules.win - 1) >= 0)
    .map(direction => Array.from({ length: rules.win }, (_, steps) => along(rules, first, direction, steps)));
  return rules.sets ?? [...Array(rules.width * rules.height).keys()].flatMap(from);
}

/**
 * The cells of the sets that `mark` holds, or would hold, with `cell`.
 * @type {(rules: Rules, markAt: MarkAt, cell: number, mark: Mark) => number[]}
 */
export function completedWith(rules, markAt, cell, mark) {
  if (rules.sets) return rules.sets.filter(set => set.includes(cell) && set.every(on => on === cell || markAt(on) === mark)).flat();
  const cells = [];
  for (const direction of DIRECTIONS) {
    let [low, high] = [0, 0];
    while (markAt(along(rules, cell, direction, low - 1)) === mark) low--;
    while (markAt(along(rules, cell, direction, high + 1)) === mark) high++;
    if (high - low + 1 >= rules.win) while (low <= high) cells.push(along(rules, cell, direction, low++));
  }
  return cells;
}

/**
 * Whether `mark` ends the game by taking `cell`.
 * @type {(rules: Rules, breaker: Mark | null, markAt: MarkAt, cell: number, mark: Mark) => boolean}
 */
export function finishes(rules, breaker, markAt, cell, mark) {
  if (mark !== breaker) return completedWith(rules, markAt, cell, mark).length > 0;
  return setsOf(rules).every(set => set.some(on => on === cell || markAt(on) === mark));
}

/**
 * The lowest of the free cells on the most weight. For each of `blockers` that has no mark in it, a
 * set weighs 2^-(its free cells).
 * @type {(rules: Rules, sets: number[][], markAt: MarkAt, blockers: Mark[]) => number | null}
 */
export function heaviest({ win }, sets, markAt, blockers) {
  /** @type {bigint[]} */
  const weights = [];
  for (const blocker of blockers) {
    for (const set of sets.filter(set => set.every(cell => markAt(cell) !== blocker))) {
      const free = set.filter(cell => !markAt(cell));
      const weight = 1n << BigInt(win - free.length);
      for (const cell of free) weights[cell] = (weights[cell] ?? 0n) + weight;
    }
  }
  return weights.reduce((/** @type {number | null} */ best, weight, cell) => best === null || weight > weights[best] ? cell : best, null);
}
