// One way to step a table of either kind. The computer is O.
import { StateReader } from './packed.js';
import { PlainStepper } from './plain.js';
import { ProofStepper } from './proof.js';
/** @import { Packed } from './packed.js' */
/** @import { Columns } from './plain.js' */
/** @import { Cursor } from './proof.js' */
/** @import { Mark, MarkAt, Rules } from './rules.js' */

/**
 * @typedef {Rules & { automata?: Record<string, Columns>, proof?: Packed }} Table
 *
 * @typedef {object} Step An arrival in a state.
 * @property {number} state
 * @property {number} [from] In a proof, the state that read the input.
 * @property {number | null} reply In a proof, none or a cell that is taken means any free cell.
 * @property {Cursor} [cursor]
 *
 * @typedef {object} Stepper One automaton.
 * @property {Step} start
 * @property {(from: Step, input: number, markAt: MarkAt) => Step | undefined} step The input is on the board already.
 */

/**
 * A table's automata, by who moves first.
 * @type {(table: Table) => Record<Mark, PlainStepper | ProofStepper | undefined>}
 */
export function steppersOf(table) {
  const { automata, proof } = table;
  const reader = proof && new StateReader(proof);
  const stepper = (/** @type {Mark} */ first) => reader && proof.entries[first]
    ? new ProofStepper(table, proof, reader, proof.entries[first])
    : automata?.[first] && new PlainStepper(automata[first]);
  return { X: stepper('X'), O: stepper('O') };
}
