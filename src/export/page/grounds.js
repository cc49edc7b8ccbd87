// Why a proof holds in a position: drawn under the board's cells, and in words.
import { svg } from './dom.js';
import { columnsOf, placeOf } from './shape.js';
/** @import { Shape } from './shape.js' */

/**
 * @typedef {object} Grounds What all the states that a game is in rely on.
 * @property {keyof typeof RULES} kind That of the current state.
 * @property {string | null} symmetry How the current state lies on the board, unless that is as it is.
 * @property {number[]} cells The free cells that have an answer of their own in the current state.
 * @property {number[][]} pairs
 * @property {number[][]} lines The opponent's open lines that a pair or a potential blocks.
 * @property {number[][]} regions
 */

const RULES = {
  won: 'holds a line',
  choice: 'has an answer for each cell that matters, and one for any other cell',
  pairing: 'answers one cell of a pair with the other, so no line with a pair on it can be completed',
  distant: 'pairs the cells around two distant marks, and goes on with its attack',
  regions: 'splits the board into regions, and holds each with states of its own',
  potential: 'takes the cell on which the open lines weigh most, and so blocks each in time',
};
/** More than these would hide the board, so they are drawn only where the visitor points. */
const MAX_LINES_AT_ONCE = 24;
const REGION_TONES = 4;

/** @type {(grounds: Grounds) => string} */
export function inWords({ kind, symmetry, lines }) {
  const laid = symmetry ? `Its pattern lies ${symmetry} on the board.` : 'Its pattern lies on the board as it is.';
  return `This state ${RULES[kind]}. ${laid}${lines.length > MAX_LINES_AT_ONCE ? ' Point at a cell to see the lines that are blocked there.' : ''}`;
}

/**
 * A swatch's class and its meaning, for each kind of thing that is drawn.
 * @type {(grounds: Grounds) => string[][]}
 */
export function keyTo({ cells, pairs, lines, regions }) {
  const keys = [['matters', 'a cell that matters'], ['pair', 'a pair'], ['blocked', 'a line that is sure to be blocked'], ['region', 'a region']];
  return keys.filter((_, index) => [cells, pairs, lines, regions][index].length);
}

/** A picture with a unit for each cell. One path holds all of a kind, so that ten thousand stay quick. */
export class GroundsPicture {
  element = svg('svg', { class: 'grounds', 'aria-hidden': true, preserveAspectRatio: 'none' });
  #pointed = svg('path', { class: 'blocked pointed' });
  /** @type {Shape} */
  #shape = { width: 0, height: 0, layers: 0, name: String };
  /** @type {Grounds | null | undefined} */
  #grounds;

  /** @type {(shape: Shape, grounds?: Grounds | null) => void} */
  show(shape, grounds) {
    if (grounds === this.#grounds) return;
    [this.#shape, this.#grounds] = [shape, grounds];
    this.element.setAttribute('viewBox', `0 0 ${columnsOf(shape)} ${shape.height}`);
    this.pointAt(undefined);
    if (!grounds) return this.element.replaceChildren();
    const { cells, pairs, lines, regions } = grounds;
    const path = (/** @type {string} */ kind, /** @type {string[]} */ parts) => parts.length ? svg('path', { class: kind, d: parts.join('') }) : '';
    const squares = (/** @type {number} */ tone) => regions.filter((_, index) => index % REGION_TONES === tone).flat().map(cell => `M${this.#at(cell, -0.5)}h1v1h-1z`);
    this.element.replaceChildren(
      ...Array.from({ length: REGION_TONES }, (_, tone) => path(`region tone-${tone}`, squares(tone))),
      path('border', regions.flatMap(region => this.#border(region))),
      ...(lines.length > MAX_LINES_AT_ONCE ? [] : lines).map(line => path('blocked', [this.#through(line)])),
      this.#pointed,
      path('matters', cells.map(cell => `M${this.#at(cell, -0.39)}h.78v.78h-.78z`)),
      path('pair', pairs.map(pair => this.#link(pair))));
  }

  /**
   * Lights the lines that a cell's pair blocks, or without a pair those through the cell.
   * @param {number | undefined} cell
   */
  pointAt(cell = -1) {
    const { pairs = [], lines = [] } = this.#grounds ?? {};
    const cells = pairs.find(pair => pair.includes(cell)) ?? [cell];
    this.#pointed.setAttribute('d', lines.filter(line => cells.every(on => line.includes(on))).map(line => this.#through(line)).join(''));
  }

  /** @type {(cell: number, fromCentre?: number) => number[]} */
  #at(cell, fromCentre = 0) {
    const { x, row } = placeOf(this.#shape, cell);
    return [x + 0.5 + fromCentre, row + 0.5 + fromCentre];
  }

  /** @param {number[]} line */
  #through(line) {
    return `M${line.map(cell => this.#at(cell)).join('L')}`;
  }

  /**
   * It stops short of the cells' names, and bows round any cell between them.
   * @param {number[]} pair
   */
  #link(pair) {
    const [[x1, y1], [x2, y2]] = pair.map(cell => this.#at(cell));
    const length = Math.hypot(x2 - x1, y2 - y1);
    const [right, down, bow] = [(x2 - x1) / length, (y2 - y1) / length, length < 2 ? 0 : 0.7];
    const point = (/** @type {number} */ along, /** @type {number} */ aside) =>
      [x1 + right * along - down * aside, y1 + down * along + right * aside].map(value => value.toFixed(2));
    return `M${point(0.22, bow / 8)}Q${point(length / 2, bow)} ${point(length - 0.22, bow / 8)}`;
  }

  /** @param {number[]} region */
  #border(region) {
    const corners = new Set(region.map(cell => String(this.#at(cell, -0.5))));
    return region.flatMap(cell => {
      const [x, y] = this.#at(cell, -0.5);
      const sides = [[x, y - 1, `M${x} ${y}h1`], [x, y + 1, `M${x} ${y + 1}h1`], [x - 1, y, `M${x} ${y}v1`], [x + 1, y, `M${x + 1} ${y}v1`]];
      return sides.filter(([column, row]) => !corners.has(`${column},${row}`)).map(([, , side]) => String(side));
    });
  }
}
