// Stepping one automaton of a proof table. Its states are patterns, which a symmetry lays on the board.
import { DIRECTIONS, along, heaviest } from './rules.js';
/** @import { Answer, Packed, StateReader } from './packed.js' */
/** @import { MarkAt, Rules } from './rules.js' */
/** @import { Step, Stepper } from './stepper.js' */

/**
 * @typedef {object} Cursor Where a game stands in a state.
 * @property {number} state
 * @property {number} symmetry
 * @property {Record<number, Cursor>} parts The same in each part of the state that it has entered.
 * @property {number[][]} [pairs] In a distant state that has read an input, its pairs on the board.
 */

/** For two marks 1 to 4 steps apart, in steps from the first towards the second. */
const DISTANT_PAIRS = [[[-2, -1], [2, 3]], [[-2, -1], [1, 3], [4, 5]], [[-2, -1], [1, 2], [4, 5]], [[-2, -1], [1, 2], [5, 6]]];

/**
 * The pairs around X's only two marks, if an open line of five holds both. A cell past the edge, or past an O, is -1.
 * @type {(rules: Rules, markAt: MarkAt) => number[][]}
 */
export function distantPairs(rules, markAt) {
  const marks = [];
  for (let cell = 0; cell < rules.width * rules.height; cell++) if (markAt(cell) === 'X') marks.push(cell);
  const [first, second] = marks;
  for (const direction of marks.length === 2 ? DIRECTIONS : []) {
    /** @type {(steps: number) => number} */
    const open = steps => {
      const cell = along(rules, first, direction, steps);
      return markAt(cell) !== 'O' && (steps === 0 || open(steps - Math.sign(steps)) >= 0) ? cell : -1;
    };
    const gap = [1, 2, 3, 4].find(steps => open(steps) === second);
    const isOnALine = gap && [0, 1, 2, 3].some(back => back + gap <= 4 && open(-back) >= 0 && open(4 - back) >= 0);
    if (isOnALine) return DISTANT_PAIRS[gap - 1].map(pair => pair.map(open));
  }
  return [];
}

/** @implements {Stepper} */
export class ProofStepper {
  #rules;
  #packed;

  /**
   * @param {Rules} rules
   * @param {Packed} packed
   * @param {StateReader} reader
   * @param {number} entry
   */
  constructor(rules, packed, reader, entry) {
    this.#rules = rules;
    this.#packed = packed;
    this.reader = reader;
    this.start = this.#take(reader.entry(entry), 0);
  }

  /**
   * The board's cell for one of a state's; -1 off the board.
   * @type {(symmetry: number, cell: number) => number}
   */
  onBoard(symmetry, cell) {
    return this.#packed.images[symmetry][cell] - 1;
  }

  /** @type {Stepper['step']} */
  step({ cursor }, input, markAt) {
    return cursor && this.#read(cursor, input, markAt);
  }

  /** @type {(answer: Answer, inForce: number) => Step & { cursor: Cursor }} */
  #take({ reply, symmetry, target }, inForce) {
    const { composed, named } = this.#packed;
    const cell = this.onBoard(inForce, reply);
    return { state: target, reply: cell < 0 ? null : cell, cursor: { state: target, symmetry: composed[inForce * named + symmetry], parts: {} } };
  }

  /** @type {(cursor: Cursor, input: number, markAt: MarkAt) => Step & { cursor: Cursor }} */
  #read(cursor, input, markAt) {
    const { symmetry, parts } = cursor;
    const state = this.reader.state(cursor.state);
    const onBoard = (/** @type {number[]} */ cells) => cells.map(cell => this.onBoard(symmetry, cell));
    const read = this.#packed.images[symmetry].indexOf(input + 1);
    const isAmong = (/** @type {number[]} */ cells) => cells.includes(read);
    const stay = (/** @type {number | null} */ reply) => ({ from: cursor.state, state: cursor.state, reply, cursor });
    const passOn = (/** @type {number} */ offset, /** @type {number} */ target) => {
      const inner = this.#read(parts[offset] ?? { state: target, symmetry, parts: {} }, input, markAt);
      return { ...inner, cursor: { ...cursor, parts: { ...parts, [offset]: inner.cursor } } };
    };
    const byPairs = (/** @type {number[][]} */ pairs, /** @type {number} */ rest) => {
      const partner = pairs.find(pair => pair.includes(input))?.find(cell => cell !== input);
      if (partner !== undefined) return stay(partner < 0 ? null : partner);
      return rest ? passOn(1, rest) : stay(null);
    };
    switch (state.kind) {
      case 'choice': {
        const answer = state.cases.find(({ inputs }) => isAmong(inputs)) ?? state.otherwise;
        return { ...this.#take(answer, symmetry), from: cursor.state };
      }
      case 'pairing': return byPairs(state.pairs.map(onBoard), state.rest);
      case 'distant': {
        const pairs = cursor.pairs ?? distantPairs(this.#rules, cell => cell === input ? null : markAt(cell));
        const next = byPairs(pairs, state.rest);
        return { ...next, cursor: { ...next.cursor, pairs } };
      }
      case 'regions': {
        const region = state.regions.find(({ cells }) => isAmong(cells));
        return region ? passOn(region.offset, region.target) : stay(null);
      }
      case 'potential': return stay(heaviest(this.#rules, state.sets.map(onBoard), markAt, ['O']));
      case 'won': return stay(null);
    }
  }
}
