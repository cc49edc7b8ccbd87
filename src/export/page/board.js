// The board on screen, for the exported page and the site. Cells count from 0.
import { html } from './dom.js';
import { GroundsPicture } from './grounds.js';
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
 * @property {number | null} [played] The cell that the game went on with.
 * @property {number[]} [attention] The corners of what to keep in sight, in place of the last move.
 * @property {import('./grounds.js').Grounds | null} [grounds]
 * @property {Map<number, Note>} [notes]
 * @property {InnerBoard[]} [innerBoards]
 */

const MAX_SIDE_WITHOUT_ZOOM = 8;
/** A larger board has buttons only for the cells that show something, or it would be slow to zoom. */
const MAX_CELLS_DRAWN = 900;

export class Board {
  #grid = html('div', { class: 'grid', role: 'group', 'aria-label': 'Board; the arrow keys move between cells' });
  #inner = html('div', { 'aria-hidden': true });
  #grounds = new GroundsPicture();
  #viewport = new Viewport(this.#grid, () => this.focus(this.#view.last ?? undefined));
  /** @type {Map<number, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {Shape} */
  #shape = { width: 0, height: 0, layers: 0, name: String };
  /** @type {BoardView} */
  #view = { marks: [], isPlayable: () => false };
  #tabStop = 0;
  /** @type {number | undefined} */
  #pointed;
  #revealed = '';

  /**
   * @param {HTMLElement} root
   * @param {(cell: number) => void} onChoose
   */
  constructor(root, onChoose) {
    root.append(this.#viewport.frame, this.#viewport.controls);
    this.#grid.onclick = event => {
      const cell = this.#cellUnder(event);
      const isDoubleClick = event.detail > 1 && cell === this.#tabStop;
      if (cell === undefined || isDoubleClick) return;
      this.#moveTabStop(cell);
      onChoose(cell);
    };
    this.#grid.onpointermove = event => this.#pointAt(this.#cellUnder(event));
    this.#grid.onpointerleave = () => this.#pointAt(undefined);
    this.#grid.onkeydown = event => this.#onKey(event);
  }

  /**
   * @param {Shape} shape
   * @param {BoardView} view
   */
  show(shape, view) {
    const isNew = /** @type {const} */ (['width', 'height', 'layers']).some(side => shape[side] !== this.#shape[side]);
    [this.#shape, this.#view] = [shape, view];
    if (isNew) this.#rebuild();
    const { hint, played, last, attention, grounds, innerBoards = [] } = view;
    this.#grid.classList.toggle('nested', innerBoards.length > 0);
    this.#drawCells();
    this.#grounds.show(shape, grounds);
    this.#inner.replaceChildren(...innerBoards.map(board => this.#outline(board)), ...this.#layerOutlines());
    const news = [hint ?? played ?? attention ?? last ?? []].flat();
    if (news.length && String(news) !== this.#revealed) this.#reveal(news);
    this.#revealed = String(news);
  }

  /** Gives a cell the keyboard, and brings it into sight. */
  focus(cell = this.#tabStop) {
    this.#moveTabStop(cell);
    this.#viewport.reveal(this.#button(cell), this.#button(cell));
    this.#button(cell).focus({ preventScroll: true });
  }

  #rebuild() {
    const { width, height, layers } = this.#shape;
    const [columns, isSparse] = [columnsOf(this.#shape), areaOf(this.#shape) > MAX_CELLS_DRAWN];
    this.#buttons.clear();
    this.#grid.replaceChildren(this.#grounds.element, this.#inner);
    this.#grid.classList.toggle('layered', layers > 1);
    this.#grid.classList.toggle('sparse', isSparse);
    this.#grid.style.setProperty('--columns', String(columns));
    this.#grid.style.setProperty('--rows', String(height));
    this.#viewport.controls.hidden = Math.max(columns, height) <= MAX_SIDE_WITHOUT_ZOOM;
    this.#viewport.reset(columns);
    this.#pointed = undefined;
    this.#tabStop = Math.max(columns, height) > MAX_SIDE_WITHOUT_ZOOM ? cellAt(this.#shape, width * layers >> 1, height >> 1) ?? 0 : 0;
  }

  /** @param {number} cell */
  #button(cell) {
    let button = this.#buttons.get(cell);
    if (button) return button;
    const { row, x } = placeOf(this.#shape, cell);
    this.#buttons.set(cell, button = html('button', { type: 'button', value: cell }));
    button.style.gridArea = `${row + 1} / ${x + 1}`;
    this.#inner.before(button);
    return button;
  }

  #drawCells() {
    const { marks, notes, hint, played, forbidden = [] } = this.#view;
    const special = new Set([hint, played, this.#tabStop, this.#pointed, ...forbidden]);
    const isSparse = this.#grid.classList.contains('sparse');
    for (let cell = 0; cell < areaOf(this.#shape); cell++) {
      if (!isSparse || marks[cell] || notes?.has(cell) || special.has(cell)) this.#drawCell(cell);
      else if (this.#buttons.has(cell) && this.#button(cell) !== document.activeElement) {
        this.#button(cell).remove();
        this.#buttons.delete(cell);
      }
    }
  }

  /** @param {number} cell */
  #drawCell(cell) {
    const { marks, notes, isPlayable, last, vanishing, hint, played, forbidden = [], line = [] } = this.#view;
    const [element, shape, mark, note] = [this.#button(cell), this.#shape, marks[cell], notes?.get(cell)];
    const states = /** @type {[string, string, boolean][]} */ ([
      ['last', 'last move', cell === last], ['vanishing', 'goes next', cell === vanishing], ['hint', 'suggested', cell === hint],
      ['played', 'played next', cell === played], ['line', 'in the winning line', line.includes(cell)],
    ]).filter(([, , holds]) => holds);
    const content = mark ?? (forbidden.includes(cell) ? 'forbidden' : 'free');
    const words = [content, ...note ? [note.text, note.spoken] : [], ...states.map(([, spoken]) => spoken)];
    const { column, row, layer } = placeOf(shape, cell);
    const label = `Cell ${shape.name(cell)}, ${shape.layers > 1 ? `layer ${layer + 1}, ` : ''}row ${row + 1}, column ${column + 1}: ${words.join(', ')}`;
    const classes = [content, ...note ? ['noted', note.tone] : [], ...states.map(([name]) => name)];
    const wanted = { 'aria-label': label, 'aria-disabled': !isPlayable(cell), class: classes.join(' '), tabindex: cell === this.#tabStop ? 0 : -1 };
    const text = mark ? '' : content === 'forbidden' ? '#' : note?.text ?? shape.name(cell);
    // Whatever is set has to be laid out again, even if it is the same.
    for (const [name, value] of Object.entries(wanted)) if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
    if (element.textContent !== text) element.textContent = text;
  }

  /** @param {MouseEvent} event */
  #cellUnder({ target, x, y }) {
    if (target instanceof HTMLButtonElement) return Number(target.value);
    const [{ width, height }, box] = [this.#shape, this.#grid.getBoundingClientRect()];
    const [across, row] = [(x - box.x) / box.width * columnsOf(this.#shape), (y - box.y) / box.height * height].map(Math.floor);
    const [layer, column] = [Math.floor(across / (width + 1)), across % (width + 1)];
    return column < width ? cellAt(this.#shape, layer * width + column, row) : undefined;
  }

  /** @param {number | undefined} cell */
  #pointAt(cell) {
    if (cell === this.#pointed) return;
    this.#pointed = cell;
    this.#grounds.pointAt(cell);
    if (this.#grid.classList.contains('sparse')) this.#drawCells();
  }

  /**
   * The keyboard's focus goes along, or it would be left out of sight.
   * @param {number[]} corners
   */
  #reveal(corners) {
    const hasScrolled = this.#viewport.reveal(this.#button(corners[0]), this.#button(corners[corners.length - 1]));
    if (hasScrolled && this.#grid.contains(document.activeElement)) this.focus(corners[0]);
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
    const before = this.#tabStop;
    this.#tabStop = cell;
    for (const changed of [before, cell]) this.#drawCell(changed);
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
    this.#button(this.#tabStop).focus();
    this.#pointAt(this.#tabStop);
  }
}
