// A game, as a path through an automaton of either kind.
import { startMarks } from '../js/rules.js';

/**
 * @typedef {import('./board.js').Marks} Marks
 * @typedef {import('./diagram.js').Turn} Turn
 *
 * @typedef {object} Machine One automaton. It plays O.
 * @property {import('./board.js').Mark} first
 * @property {import('../js/rules.js').Rules} rules
 * @property {Turn} start
 * @property {(turn: Turn, input: number, marks: Marks) => Turn | undefined} step
 * @property {(state: number) => number[]} targets
 * @property {(state: number) => Turn['ending']} ending
 * @property {(turn: Turn, marks: Marks) => import('./grounds.js').Grounds | null} grounds In a proof, while play goes on.
 */

/** @type {WeakMap<Machine, Map<number, number>>} */
const trees = new WeakMap();

/**
 * Every state that can be reached, with the first that leads to it; 0 for the start.
 * @param {Machine} machine
 */
export function parentsOf(machine) {
  let parents = trees.get(machine);
  if (parents) return parents;
  trees.set(machine, parents = new Map([[machine.start.state, 0]]));
  for (const state of parents.keys()) {
    for (const target of machine.targets(state)) if (!parents.has(target)) parents.set(target, state);
  }
  return parents;
}

export class Path {
  /**
   * @param {Machine} machine
   * @param {Turn[]} turns
   */
  constructor(machine, turns = [machine.start]) {
    this.machine = machine;
    this.turns = turns;
    this.last = turns[turns.length - 1];
    /** @type {Marks} */
    this.marks = startMarks(machine.rules, machine.first);
    const moves = turns.flatMap(({ input, reply }) => /** @type {const} */ ([[input, 'X'], [reply, 'O']])).filter(([cell]) => cell !== null);
    const standing = moves.slice(-2 * (machine.rules.kept ?? Infinity));
    for (const [cell, mark] of standing) this.marks[Number(cell)] ??= mark;
    /** The mark that goes with X's next move. */
    this.vanishing = standing.length === 2 * (machine.rules.kept ?? Infinity) && !this.last.ending ? standing[0][0] : null;
  }

  get inputs() {
    return this.turns.flatMap(({ input }) => input ?? []);
  }

  /** Both sides' moves as a state list writes them, such as "5,9,1". */
  get history() {
    return this.turns.flatMap(({ input, reply }) => [input ?? [], reply ?? []].flat()).map(cell => cell + 1).join(',');
  }

  /** @param {number} input */
  exit(input) {
    return this.marks[input] === null && !this.last.ending ? this.machine.step(this.last, input, this.marks) : undefined;
  }

  get free() {
    return [...this.marks.keys()].filter(cell => !this.marks[cell]);
  }

  /**
   * Nothing, unless every input has a transition.
   * @param {number[]} inputs
   * @returns {Path | undefined}
   */
  after(...inputs) {
    return inputs.reduce((/** @type {Path | undefined} */ path, input) => {
      const turn = path?.exit(input);
      return path && turn && new Path(this.machine, [...path.turns, turn]);
    }, this);
  }

  /** @param {number} length */
  cut(length) {
    return new Path(this.machine, this.turns.slice(0, Math.max(1, length)));
  }

  /**
   * A shortest game that reaches a state. A proof may have states that this finds none for, since
   * one input can pass through several.
   * @param {number} state
   */
  exampleOf(state) {
    const parents = parentsOf(this.machine);
    const route = [];
    for (let at = state; at; at = parents.get(at) ?? 0) route.unshift(at);
    /** @type {Path | undefined} */
    let path = this.cut(1);
    while (path && path.last.state !== state) {
      /** @type {Path} */
      const from = path;
      const ahead = route.slice(route.indexOf(from.last.state) + 1);
      path = from.after(from.marks.findIndex((_, cell) => ahead.includes(from.exit(cell)?.state ?? 0)));
    }
    return path;
  }
}
