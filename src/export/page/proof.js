// Stepping one automaton of a proof table, in the JSON that docs/proof-tables.md describes.
import { otherMark } from './diagram.js';
import { lineThrough } from './lines.js';

/**
 * @typedef {import('./board.js').Marks} Marks
 * @typedef {import('./path.js').Machine} Machine
 * @typedef {{ reply: number | null, symmetry: string, target: number }} Answer
 * @typedef {{ kind: 'won', line: number[] }
 *   | { kind: 'choice', cases: (Answer & { inputs: number[] })[], any_other_cell: Answer }
 *   | { kind: 'pairing', pairs: number[][], any_other_cell: number | null }
 *   | { kind: 'regions', regions: { cells: number[], target: number }[] }
 *   | { kind: 'distant', any_other_cell: number }
 *   | { kind: 'potential', sets: number[][] }} ProofState
 * @typedef {import('./lines.js').Rules & {
 *   proof: true, start: { mover: number[], waiter: number[], mover_breaks?: boolean }, entries: Record<string, Answer>, states: ProofState[],
 *   symmetries?: Record<string, number[]>,
 * }} ProofTable
 *
 * @typedef {(number: number) => number} Placing Takes a state's cell, from 1, to the board's, from 0.
 * @typedef {{ state: number, place: Placing, parts: Record<number, Cursor>, pairs?: number[][] }} Cursor
 * @typedef {{ cursor: Cursor, state: number, reply?: number }} Reading
 * @typedef {import('./diagram.js').Turn & { cursor?: Cursor }} ProofTurn
 * @typedef {(cell: number) => Marks[number]} MarkAt
 */

/** @type {Record<string, (c: number, r: number, right: number, bottom: number) => number[]>} */
const SYMMETRIES = {
  'as it is': (c, r) => [c, r],
  'mirrored left to right': (c, r, right) => [right - c, r],
  'mirrored top to bottom': (c, r, _, bottom) => [c, bottom - r],
  'turned halfway': (c, r, right, bottom) => [right - c, bottom - r],
  'mirrored in the falling diagonal': (c, r) => [r, c],
  'turned anticlockwise': (c, r, right) => [r, right - c],
  'turned clockwise': (c, r, _, bottom) => [bottom - r, c],
  'mirrored in the rising diagonal': (c, r, right, bottom) => [bottom - r, right - c],
};

/**
 * The free cell on the most weight, where a set without an O weighs 2^-(its free cells).
 * @param {number[][]} sets
 * @param {MarkAt} markAt
 */
function heaviest(sets, markAt) {
  /** @type {Map<number, number>} */
  const weights = new Map();
  for (const set of sets.filter(set => set.every(cell => markAt(cell) !== 'O'))) {
    const free = set.filter(cell => !markAt(cell));
    for (const cell of free) weights.set(cell, (weights.get(cell) ?? 0) + 2 ** -free.length);
  }
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** For two marks 1 to 4 steps apart, in steps from the first towards the second. */
const DISTANT_PAIRS = [[[-2, -1], [2, 3]], [[-2, -1], [1, 3], [4, 5]], [[-2, -1], [1, 2], [4, 5]], [[-2, -1], [1, 2], [5, 6]]];

/**
 * The pairs around two marks on an open line of five. A cell past the edge, or past an O, is -1.
 * @param {import('./lines.js').Rules} rules
 * @param {number[]} marks Ascending.
 * @param {MarkAt} markAt
 */
function distantPairs({ width, height }, [first, second], markAt) {
  for (const [right, down] of [[1, 0], [0, 1], [1, 1], [-1, 1]]) {
    /** @type {(steps: number) => number} */
    const along = steps => {
      const [column, row] = [first % width + steps * right, Math.floor(first / width) + steps * down];
      const isOpen = column >= 0 && column < width && row >= 0 && row < height && markAt(row * width + column) !== 'O';
      return isOpen && (steps === 0 || along(steps - Math.sign(steps)) >= 0) ? row * width + column : -1;
    };
    const gap = [1, 2, 3, 4].find(steps => along(steps) === second);
    const isOnALine = gap && [0, 1, 2, 3].some(back => back + gap <= 4 && along(-back) >= 0 && along(4 - back) >= 0);
    if (isOnALine) return DISTANT_PAIRS[gap - 1].map(pair => pair.map(along));
  }
  return [];
}

/** @type {(marks: Marks, added: number | null, mark: Marks[number]) => MarkAt} */
const withMark = (marks, added, mark) => cell => cell === added ? mark : marks[cell];

/** @implements {Machine} */
export class ProofMachine {
  #table;
  #cells;
  /** @type {WeakMap<Marks, { free: number[], winning: number[] }>} */
  #surveys = new WeakMap();
  /** @type {Marks} */
  startMarks = [];

  /**
   * @param {import('./board.js').Mark} first
   * @param {ProofTable} table
   * @param {Answer} entry
   */
  constructor(first, table, entry) {
    this.first = first;
    this.#table = table;
    this.breaker = table.maker_breaker ? table.start.mover_breaks ? first : otherMark(first) : undefined;
    this.#cells = [...Array(table.width * table.height * (table.layers ?? 1)).keys()];
    for (const number of table.start.mover) this.startMarks[number - 1] = first;
    for (const number of table.start.waiter) this.startMarks[number - 1] = otherMark(first);
    const reading = this.#take(entry, number => number - 1);
    /** @type {ProofTurn} */
    this.start = first === 'O'
      ? this.#answer(reading, null, this.startMarks)
      : { ...reading, input: null, reply: null, ending: null };
  }

  /**
   * @param {ProofTurn} turn
   * @param {number} input
   * @param {Marks} marks
   */
  step({ cursor }, input, marks) {
    return cursor && this.#answer(this.#read(cursor, input, withMark(marks, input, 'X')), input, marks);
  }

  /** @param {number} id */
  targets(id) {
    const state = this.#table.states[id - 1];
    switch (state.kind) {
      case 'choice': return [...state.cases, state.any_other_cell].map(answer => answer.target);
      case 'pairing': case 'distant': return state.any_other_cell ? [state.any_other_cell] : [];
      case 'regions': return state.regions.map(region => region.target);
      default: return [];
    }
  }

  /** @param {number} id */
  ending(id) {
    return this.#table.states[id - 1].kind === 'won' ? 'win' : null;
  }

  /** @param {number} id */
  rule(id) {
    return {
      won: '',
      choice: 'It has an answer for each cell that matters, and one for all the rest.',
      pairing: 'It keeps cells in pairs, and answers one with its partner.',
      distant: 'It pairs the cells around two distant marks of X’s, and goes on with its attack.',
      regions: 'It splits the board into regions, each with its own automaton.',
      potential: 'It takes the cell on which X’s open lines weigh most.',
    }[this.#table.states[id - 1].kind];
  }

  /** @type {(answer: Answer, place: Placing) => Reading} */
  #take({ reply, symmetry, target }, place) {
    const { width, height, symmetries } = this.#table;
    /** @type {Placing} */
    const composed = number => {
      if (symmetries) return place(symmetries[symmetry]?.[number - 1] ?? number);
      const [column, row] = SYMMETRIES[symmetry]((number - 1) % width, Math.floor((number - 1) / width), width - 1, height - 1);
      return place(row * width + column + 1);
    };
    return { cursor: { state: target, place: composed, parts: {} }, state: target, reply: reply ? place(reply) : undefined };
  }

  /** @type {(cursor: Cursor, input: number, markAt: MarkAt) => Reading} */
  #read(cursor, input, markAt) {
    const { place, parts } = cursor;
    const state = this.#table.states[cursor.state - 1];
    const isInput = (/** @type {number} */ number) => place(number) === input;
    const stay = (/** @type {number | undefined} */ reply) => ({ cursor, state: cursor.state, reply });
    const passOn = (/** @type {number} */ part, /** @type {number} */ target) => {
      const inner = this.#read(parts[part] ?? { state: target, place, parts: {} }, input, markAt);
      return { ...inner, cursor: { ...cursor, parts: { ...parts, [part]: inner.cursor } } };
    };
    switch (state.kind) {
      case 'choice': return this.#take(state.cases.find(found => found.inputs.some(isInput)) ?? state.any_other_cell, place);
      case 'pairing': {
        const partner = state.pairs.find(pair => pair.some(isInput))?.map(place).find(cell => cell !== input);
        return partner === undefined && state.any_other_cell ? passOn(0, state.any_other_cell) : stay(partner);
      }
      case 'distant': {
        const pairs = cursor.pairs ?? distantPairs(this.#table, this.#cells.filter(cell => cell !== input && markAt(cell) === 'X'), markAt);
        const partner = pairs.find(pair => pair.includes(input))?.find(cell => cell !== input);
        const next = partner === undefined ? passOn(0, state.any_other_cell) : stay(partner < 0 ? undefined : partner);
        return { ...next, cursor: { ...next.cursor, pairs } };
      }
      case 'regions': {
        const part = state.regions.findIndex(region => region.cells.some(isInput));
        return part < 0 ? stay(undefined) : passOn(part, state.regions[part].target);
      }
      case 'potential': return stay(heaviest(state.sets.map(set => set.map(place)), markAt));
      case 'won': return stay(undefined);
    }
  }

  /**
   * A board's free cells and those that win for O, which every input on it asks for.
   * @param {Marks} marks
   */
  #survey(marks) {
    let survey = this.#surveys.get(marks);
    if (survey) return survey;
    const free = this.#cells.filter(cell => !marks[cell]);
    this.#surveys.set(marks, survey = { free, winning: free.filter(cell => this.#wins(marks, cell, 'O')) });
    return survey;
  }

  /** @type {(marks: Marks, cell: number, mark: import('./board.js').Mark) => boolean} */
  #wins(marks, cell, mark) {
    const markAt = withMark(marks, cell, mark);
    if (mark !== this.breaker) return lineThrough(this.#table, markAt, cell).length > 0;
    return (this.#table.lines ?? []).every(line => line.some(number => markAt(number - 1) === mark));
  }

  /**
   * Where any cell will do it takes one that wins, or else the lowest. The board decides the ending.
   * @type {(reading: Reading, input: number | null, marks: Marks) => ProofTurn}
   */
  #answer({ cursor, state, reply: wanted }, input, marks) {
    const turn = { cursor, state, input };
    if (input !== null && this.#wins(marks, input, 'X')) return { ...turn, reply: null, ending: 'loss' };
    const { free, winning } = this.#survey(marks);
    const isOpen = (/** @type {number} */ cell) => cell !== input && !marks[cell];
    const reply = wanted !== undefined && isOpen(wanted) ? wanted : winning.find(isOpen) ?? free.find(isOpen);
    if (reply === undefined) return { ...turn, reply: null, ending: 'draw' };
    const isFull = free.length === (input === null ? 1 : 2);
    return { ...turn, reply, isFree: wanted === undefined || !isOpen(wanted), ending: winning.includes(reply) ? 'win' : isFull ? 'draw' : null };
  }
}
