// Stepping one automaton of a plain table. Its states count from 0.
/** @import { Step, Stepper } from './stepper.js' */

/**
 * @typedef {object} Columns Cells count from 1 here, and 0 is none.
 * @property {number[]} moves
 * @property {number[]} outcomes
 * @property {number[]} offsets Where each state's transitions start in `inputs` and `targets`.
 * @property {number[]} inputs
 * @property {number[]} targets
 */

/** @implements {Stepper} */
export class PlainStepper {
  /** @param {Columns} columns */
  constructor(columns) {
    this.columns = columns;
    this.start = this.#arrive(0);
  }

  /** @type {Stepper['step']} */
  step({ state }, input) {
    const { offsets, inputs, targets } = this.columns;
    for (let index = offsets[state]; index < offsets[state + 1]; index++) {
      if (inputs[index] === input + 1) return this.#arrive(targets[index]);
    }
    return undefined;
  }

  /** @type {(state: number) => Step} */
  #arrive(state) {
    const move = this.columns.moves[state];
    return { state, reply: move ? move - 1 : null };
  }
}
