// Where a board's cells are drawn. Cells count from 0, and layers stand side by side, a column apart.

/** @typedef {{ width: number, height: number, layers: number, name: (cell: number) => string }} Shape */

export const areaOf = (/** @type {Shape} */ { width, height, layers }) => width * height * layers;

/** With those between the layers. */
export const columnsOf = (/** @type {Shape} */ { width, layers }) => (width + 1) * layers - 1;

/**
 * @param {Pick<Shape, 'width' | 'height'>} shape
 * @param {number} cell
 */
export function placeOf({ width, height }, cell) {
  const [column, row, layer] = [cell % width, Math.floor(cell / width) % height, Math.floor(cell / width / height)];
  return { column, row, layer, x: layer * (width + 1) + column };
}

/**
 * The cell in a row and in a column that counts on through the layers, if there is one.
 * @param {Shape} shape
 * @param {number} column
 * @param {number} row
 */
export function cellAt({ width, height, layers }, column, row) {
  const isInside = column >= 0 && column < width * layers && row >= 0 && row < height;
  return isInside ? (Math.floor(column / width) * height + row) * width + column % width : undefined;
}
