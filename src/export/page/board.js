// The board on screen, for the exported page and the site. Cells count from 0.
import { html } from './dom.js';
import { areaOf, cellAt, columnsOf, placeOf } from './shape.js';
import { Viewport } from './viewport.js';

/**
 * @typedef {'X' | 'O'} Mark
 * @typedef {(Mark | null | undefined)[]} Marks
 * @typedef {import('./shape.js').Shape} Shape
 * @typedef {{ text: string, spoken: string, tone: string }} Note
 * @typedef {{ cell: number, side: number, winner: Mark | 'draw' | null }} InnerBoard From its top left cell.
 *
 * @typedef {object} BoardView
 * @property {Marks} marks
 * @property {(cell: number) => boolean} isPlayable
 * @property {number | null} [last]
 * @property {number | null} [vanishing] The mark that goes with the next move.
 * @property {number[]} [forbidden] The free cells that may not be played.
 * @property {number[]} [line] The winning cells.
 * @property {number | null} [hint]
 * @property {Map<number, Note>} [notes]
 * @property {InnerBoard[]} [innerBoards]
 */

const MAX_SIDE_WITHOUT_ZOOM = 8;
const MAX_SIDE_SHOWN_WHOLE = 27;
const ZOOMED_CELL_PIXELS = 30;

export class Board {
  #grid = html('div', { class: 'grid', role: 'group', 'aria-label': 'Board; the arrow keys move between cells' });
  #inner = html('div', { 'aria-hidden': true });
  #viewport = new Viewport(this.#grid);
  /** @type {HTMLButtonElement[]} */
  #cells = [];
  /** @type {Shape} */
  #shape = { width: 0, height: 0, layers: 0, name: String };
  #tabStop = 0;
  /** @type {number | null | undefined} */
  #revealed;

  /**
   * @param {HTMLElement} root
   * @param {(cell: number) => void} onChoose
   */
  constructor(root, onChoose) {
    root.append(this.#viewport.frame, this.#viewport.controls);
    this.#grid.onclick = event => {
      const cell = this.#cells.findIndex(found => found === event.target);
      const isDoubleClick = event.detail > 1 && cell === this.#tabStop;
      if (cell < 0 || isDoubleClick) return;
      this.#moveTabStop(cell);
      onChoose(cell);
    };
    this.#grid.onkeydown = event => this.#onKey(event);
  }

  /**
   * @param {Shape} shape
   * @param {BoardView} view
   */
  show(shape, { marks, isPlayable, last, vanishing, forbidden = [], line = [], hint, notes, innerBoards = [] }) {
    if (/** @type {const} */ (['width', 'height', 'layers']).some(side => shape[side] !== this.#shape[side])) this.#rebuild(shape);
    this.#grid.classList.toggle('nested', innerBoards.length > 0);
    const winning = new Set(line);
    this.#cells.forEach((element, cell) => {
      const [mark, note, canPlay] = [marks[cell], notes?.get(cell), isPlayable(cell)];
      const classes = [mark, note?.tone, cell === last && 'last', cell === vanishing && 'vanishing', forbidden.includes(cell) && 'forbidden', cell === hint && 'hint', winning.has(cell) && 'line'];
      const words = [mark ?? (forbidden.includes(cell) ? 'forbidden' : 'free'), note && `${note.text}, ${note.spoken}`, cell === last && 'last move', cell === vanishing && 'goes next', cell === hint && 'suggested', winning.has(cell) && 'in the winning line'];
      const { column, row, layer } = placeOf(shape, cell);
      const label = `Cell ${shape.name(cell)}, ${shape.layers > 1 ? `layer ${layer + 1}, ` : ''}row ${row + 1}, column ${column + 1}: ${words.filter(Boolean).join(', ')}`;
      // Ten thousand cells stay quick if only those that changed are touched.
      if (element.getAttribute('aria-disabled') !== String(!canPlay)) element.setAttribute('aria-disabled', String(!canPlay));
      if (element.getAttribute('aria-label') === label) return;
      element.setAttribute('aria-label', label);
      element.className = classes.filter(Boolean).join(' ');
      element.textContent = mark ? '' : forbidden.includes(cell) ? '#' : note?.text ?? shape.name(cell);
    });
    this.#inner.replaceChildren(...innerBoards.map(board => this.#outline(board)), ...this.#layerOutlines());
    const news = hint ?? last;
    if (typeof news === 'number' && news !== this.#revealed) this.#viewport.reveal(this.#cells[news]);
    this.#revealed = news;
  }

  /** @param {Shape} shape */
  #rebuild(shape) {
    const { width, height, layers } = this.#shape = shape;
    const side = Math.max(columnsOf(shape), height);
    this.#cells = Array.from({ length: areaOf(shape) }, () => html('button', { type: 'button', tabindex: -1 }));
    for (const [cell, element] of layers > 1 ? this.#cells.entries() : []) {
      const { row, x } = placeOf(shape, cell);
      element.style.gridArea = `${row + 1} / ${x + 1}`;
    }
    this.#grid.replaceChildren(...this.#cells, this.#inner);
    this.#grid.classList.toggle('layered', layers > 1);
    this.#grid.style.setProperty('--columns', String(columnsOf(shape)));
    this.#grid.style.setProperty('--rows', String(height));
    this.#viewport.controls.hidden = side <= MAX_SIDE_WITHOUT_ZOOM;
    this.#viewport.reset(columnsOf(shape), side > MAX_SIDE_SHOWN_WHOLE ? ZOOMED_CELL_PIXELS : 0);
    this.#tabStop = 0;
    this.#moveTabStop(side > MAX_SIDE_SHOWN_WHOLE ? cellAt(shape, width * layers >> 1, height >> 1) ?? 0 : 0);
  }

  #layerOutlines() {
    const { width, height, layers } = this.#shape;
    return Array.from({ length: layers > 1 ? layers : 0 }, (_, layer) => {
      const outline = html('div', { class: 'inner' });
      outline.style.gridArea = `1 / ${layer * (width + 1) + 1} / span ${height} / span ${width}`;
      return outline;
    });
  }

  /** @param {InnerBoard} board */
  #outline({ cell, side, winner }) {
    const { width } = this.#shape;
    const [row, column] = [Math.floor(cell / width) + 1, cell % width + 1];
    const outline = html('div', { class: `inner side-${side} ${winner ?? ''}` });
    outline.style.gridArea = `${row} / ${column} / span ${side} / span ${side}`;
    outline.style.setProperty('--side', String(side));
    return outline;
  }

  /**
   * The board is one tab stop, with the arrow keys inside it.
   * @param {number} cell
   */
  #moveTabStop(cell) {
    this.#cells[this.#tabStop].tabIndex = -1;
    this.#cells[this.#tabStop = cell].tabIndex = 0;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { width, layers } = this.#shape;
    const place = placeOf(this.#shape, this.#tabStop);
    const [column, row] = [place.layer * width + place.column, place.row];
    const target = {
      ArrowLeft: [column - 1, row], ArrowRight: [column + 1, row], ArrowUp: [column, row - 1], ArrowDown: [column, row + 1],
      Home: [0, row], End: [width * layers - 1, row],
    }[event.key];
    if (target === undefined || event.altKey) return;
    event.preventDefault();
    this.#moveTabStop(cellAt(this.#shape, target[0], target[1]) ?? this.#tabStop);
    this.#cells[this.#tabStop].focus();
  }
}
