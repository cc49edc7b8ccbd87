// Stepping one automaton of a plain table.
import { otherMark } from './diagram.js';

/**
 * @typedef {import('./diagram.js').Turn} Turn
 * @typedef {import('./path.js').Machine} Machine
 *
 * @typedef {object} Columns As html.rs writes them: cells count from 1, and states from 0.
 * @property {number[]} moves
 * @property {number[]} outcomes
 * @property {number[]} offsets
 * @property {number[]} inputs
 * @property {number[]} targets
 */

const ENDINGS = /** @type {const} */ ([null, 'win', 'draw', 'loss', 'open']);

/** @implements {Machine} */
export class PlainMachine {
  #columns;
  /** @type {import('./board.js').Marks} */
  startMarks = [];

  /**
   * @param {import('./board.js').Mark} first
   * @param {Columns} columns
   * @param {import('./lines.js').Rules} rules
   */
  constructor(first, columns, rules) {
    this.first = first;
    this.kept = rules.marks;
    /** @type {import('./board.js').Mark | undefined} */
    this.breaker = rules.maker_breaker ? otherMark(first) : undefined;
    this.#columns = columns;
    this.start = this.#arrive(1, null);
  }

  /**
   * @param {Turn} turn
   * @param {number} input
   */
  step({ state }, input) {
    const { offsets, inputs, targets } = this.#columns;
    for (let index = offsets[state - 1]; index < offsets[state]; index++) {
      if (inputs[index] === input + 1) return this.#arrive(targets[index] + 1, input);
    }
    return undefined;
  }

  /** @param {number} state */
  targets(state) {
    const { offsets, targets } = this.#columns;
    return targets.slice(offsets[state - 1], offsets[state]).map(target => target + 1);
  }

  /** @param {number} state */
  ending(state) {
    return ENDINGS[this.#columns.outcomes[state - 1]];
  }

  rule() {
    return '';
  }

  /** @type {(state: number, input: number | null) => Turn} */
  #arrive(state, input) {
    const move = this.#columns.moves[state - 1];
    return { state, input, reply: move ? move - 1 : null, ending: this.ending(state) };
  }
}
