// The states of a proof that a game is in, laid on the board.
import { distantPairs } from '../js/proof.js';
import { setsOf } from '../js/rules.js';
/** @import { Cursor, ProofStepper } from '../js/proof.js' */
/** @import { Marks } from './board.js' */
/** @import { Grounds } from './grounds.js' */
/** @import { PageTable } from './machines.js' */

/** @type {number[][] | undefined} */
let allSets;

/**
 * A cursor with its state, and then the same for each of its parts, entered or not.
 * @param {ProofStepper} stepper
 * @param {Cursor} cursor
 * @returns {{ cursor: Cursor, state: import('../js/packed.js').ProofState }[]}
 */
function withParts(stepper, cursor) {
  const state = stepper.reader.state(cursor.state);
  const parts = state.kind === 'regions' ? state.regions : 'rest' in state && state.rest ? [{ offset: 1, target: state.rest }] : [];
  const cursors = parts.map(({ offset, target }) => cursor.parts[offset] ?? { state: target, symmetry: cursor.symmetry, parts: {} });
  return [{ cursor, state }, ...cursors.flatMap(part => withParts(stepper, part))];
}

/**
 * `current` is the state of `outermost`, or of one of its parts.
 * @type {(table: PageTable, stepper: ProofStepper, outermost: Cursor, current: number, marks: Marks) => Grounds}
 */
export function groundsOf(table, stepper, outermost, current, marks) {
  /** @type {Grounds} */
  const grounds = { kind: 'won', symmetry: null, cells: [], pairs: [], lines: [], regions: [] };
  for (const { cursor, state } of withParts(stepper, outermost)) {
    const laid = (/** @type {number[]} */ cells) => cells.map(cell => stepper.onBoard(cursor.symmetry, cell));
    if (cursor.state === current) Object.assign(grounds, { kind: state.kind, symmetry: cursor.symmetry ? table.symmetries[cursor.symmetry] : null });
    if (state.kind === 'choice' && cursor.state === current) grounds.cells.push(...state.cases.flatMap(({ inputs }) => laid(inputs)));
    if (state.kind === 'pairing') grounds.pairs.push(...state.pairs.map(laid));
    if (state.kind === 'distant') grounds.pairs.push(...cursor.pairs ?? distantPairs(table, cell => marks[cell]));
    if (state.kind === 'regions') grounds.regions.push(...state.regions.map(({ cells }) => laid(cells)));
    if (state.kind === 'potential') grounds.lines.push(...state.sets.map(laid));
  }
  const isFree = (/** @type {number} */ cell) => marks[cell] === null;
  const pairs = grounds.pairs.filter(pair => pair.every(isFree));
  const partners = new Map(pairs.map(([first, second]) => [first, second]));
  const blocked = (allSets ??= setsOf(table)).filter(set => set.some(cell => set.includes(partners.get(cell) ?? -1)));
  const lines = [...grounds.lines, ...blocked].filter(line => line.every(cell => marks[cell] !== 'O'));
  return { ...grounds, cells: grounds.cells.filter(isFree), pairs, lines };
}
