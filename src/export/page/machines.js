// A table's automata as the page shows them: numbered states, and turns that know how the game stands.
import { PlainStepper } from '../js/plain.js';
import { breakerOf, finishes, startMarks } from '../js/rules.js';
import { steppersOf } from '../js/stepper.js';
import { groundsOf } from './parts.js';
/** @import { ProofStepper } from '../js/proof.js' */
/** @import { Mark, Rules } from '../js/rules.js' */
/** @import { Step, Table } from '../js/stepper.js' */
/** @import { Marks } from './board.js' */
/** @import { Turn } from './diagram.js' */
/** @import { Machine } from './path.js' */

/**
 * @typedef {object} Shown What only the page needs of a table.
 * @property {boolean} alwaysWins
 * @property {number[]} places Where each state of a proof starts.
 * @property {string[]} symmetries Their names.
 *
 * @typedef {Table & Shown} PageTable
 */

const ENDINGS = /** @type {const} */ ([null, 'win', 'draw', 'loss', 'open']);

/** @type {(table: PageTable) => Machine[]} */
export function machinesOf(table) {
  const steppers = steppersOf(table);
  return /** @type {const} */ (['X', 'O']).flatMap(first => {
    const stepper = steppers[first];
    if (!stepper) return [];
    return stepper instanceof PlainStepper ? new PlainMachine(first, table, stepper) : new ProofMachine(first, table, stepper);
  });
}

/** @implements {Machine} */
class PlainMachine {
  #stepper;

  /**
   * @param {Mark} first
   * @param {Rules} rules
   * @param {PlainStepper} stepper
   */
  constructor(first, rules, stepper) {
    this.first = first;
    this.rules = rules;
    this.#stepper = stepper;
    this.start = this.#turn(stepper.start, null);
  }

  /** @type {Machine['step']} */
  step({ state }, input, marks) {
    const step = this.#stepper.step({ state: state - 1, reply: null }, input, cell => marks[cell]);
    return step && this.#turn(step, input);
  }

  /** @param {number} state */
  targets(state) {
    const { offsets, targets } = this.#stepper.columns;
    return targets.slice(offsets[state - 1], offsets[state]).map(target => target + 1);
  }

  /** @param {number} state */
  ending(state) {
    return ENDINGS[this.#stepper.columns.outcomes[state - 1]];
  }

  grounds() {
    return null;
  }

  /** @type {(step: Step, input: number | null) => Turn} */
  #turn({ state, reply }, input) {
    return { state: state + 1, input, reply, ending: this.ending(state + 1) };
  }
}

/** @implements {Machine} */
class ProofMachine {
  #stepper;
  #places;
  #ids;
  /** @type {WeakMap<Marks, { free: number[], winning: number[] }>} */
  #surveys = new WeakMap();

  /**
   * @param {Mark} first
   * @param {PageTable} table
   * @param {ProofStepper} stepper
   */
  constructor(first, table, stepper) {
    this.first = first;
    this.rules = table;
    this.#stepper = stepper;
    this.#places = table.places;
    this.#ids = new Map(table.places.map((place, index) => [place, index + 1]));
    const { start } = stepper;
    /** @type {Turn & { step?: Step }} */
    this.start = first === 'O'
      ? this.#turn(start, null, startMarks(table, first))
      : { step: start, state: this.#id(start.state), input: null, reply: null, ending: null };
  }

  /** @type {(turn: Turn & { step?: Step }, input: number, marks: Marks) => Turn | undefined} */
  step({ step }, input, marks) {
    const next = step && this.#stepper.step(step, input, cell => cell === input ? 'X' : marks[cell]);
    return next && this.#turn(next, input, marks);
  }

  /** @param {number} id */
  targets(id) {
    const state = this.#state(id);
    const answers = state.kind === 'choice' ? [...state.cases, state.otherwise] : state.kind === 'regions' ? state.regions : [];
    return ('rest' in state && state.rest ? [state.rest] : answers.map(({ target }) => target)).map(place => this.#id(place));
  }

  /** @param {number} id */
  ending(id) {
    return this.#state(id).kind === 'won' ? 'win' : null;
  }

  /** @type {(turn: Turn & { step?: Step }, marks: Marks) => ReturnType<Machine['grounds']>} */
  grounds({ step, ending }, marks) {
    return step?.cursor && !ending ? groundsOf(this.rules, this.#stepper, step.cursor, step.state, marks) : null;
  }

  /** @param {number} place */
  #id(place) {
    return this.#ids.get(place) ?? 0;
  }

  /** @param {number} id */
  #state(id) {
    return this.#stepper.reader.state(this.#places[id - 1]);
  }

  /** @type {(marks: Marks, cell: number, mark: Mark) => boolean} */
  #wins(marks, cell, mark) {
    return finishes(this.rules, breakerOf(this.rules, this.first), on => marks[on], cell, mark);
  }

  /**
   * A board's free cells and those that win for O, which every input on it asks for.
   * @param {Marks} marks
   */
  #survey(marks) {
    let survey = this.#surveys.get(marks);
    if (survey) return survey;
    const free = [...marks.keys()].filter(cell => !marks[cell]);
    this.#surveys.set(marks, survey = { free, winning: free.filter(cell => this.#wins(marks, cell, 'O')) });
    return survey;
  }

  /**
   * Where any cell will do it takes one that wins, or else the lowest. The board decides the ending.
   * @type {(step: Step, input: number | null, marks: Marks) => Turn & { step: Step }}
   */
  #turn(step, input, marks) {
    const turn = { step, state: this.#id(step.state), from: step.from && this.#id(step.from), input };
    if (input !== null && this.#wins(marks, input, 'X')) return { ...turn, reply: null, ending: 'loss' };
    const { free, winning } = this.#survey(marks);
    const isOpen = (/** @type {number} */ cell) => cell !== input && !marks[cell];
    const wanted = step.reply !== null && isOpen(step.reply) ? step.reply : undefined;
    const reply = wanted ?? winning.find(isOpen) ?? free.find(isOpen);
    if (reply === undefined) return { ...turn, reply: null, ending: 'draw' };
    const isFull = free.length === (input === null ? 1 : 2);
    const ending = winning.includes(reply) ? 'win' : isFull ? 'draw' : null;
    return { ...turn, reply, isFree: wanted === undefined, ending, missed: ending ? undefined : winning.find(isOpen) };
  }
}
