// The arrows that leave a state: one for each state that it leads to, labelled with its cases.
import { areaOf, placeOf } from './shape.js';
/** @import { Scene, Turn } from './diagram.js' */

/**
 * @typedef {object} Arrow
 * @property {number} state
 * @property {Turn[]} turns
 * @property {string[]} label Its lines.
 * @property {'case' | 'other' | 'part'} kind For some cells, for any other cell, or for those that another state reads.
 */

const MAX_INPUTS_LABEL = 9;
const MAX_LABEL_LINES = 3;
/** Beside a state's own arrows, those to so many other states that read cells are drawn. */
const MAX_PARTS = 2;

/** On a larger board, trying every cell would take long and show no more. */
export const MAX_INPUTS = 400;

/**
 * The free cells that are worth trying: those that a state names, and those nearest to the last move.
 * @type {(scene: Pick<Scene, 'shape' | 'grounds'>, free: number[], last?: number | null) => number[]}
 */
export function inputsToTry({ shape, grounds }, free, last) {
  if (!grounds || free.length <= MAX_INPUTS) return free;
  const centre = placeOf(shape, last ?? areaOf(shape) + shape.width >> 1);
  const distances = new Map(free.map(cell => [cell, Math.hypot(placeOf(shape, cell).x - centre.x, placeOf(shape, cell).row - centre.row)]));
  const nearest = free.toSorted((a, b) => Number(distances.get(a)) - Number(distances.get(b))).slice(0, MAX_INPUTS);
  return [...new Set([...grounds.cells, ...nearest])];
}

/** @type {(turns: Turn[], keyOf: (turn: Turn) => unknown) => Turn[][]} */
function grouped(turns, keyOf) {
  /** @type {Map<unknown, Turn[]>} */
  const groups = new Map();
  for (const turn of turns) if (!groups.get(keyOf(turn))?.push(turn)) groups.set(keyOf(turn), [turn]);
  return [...groups.values()];
}

/** @type {(scene: Scene, turns: Turn[]) => string} */
function inputsOf({ shape }, turns) {
  const listed = turns.map(({ input }) => shape.name(input ?? 0)).join(', ');
  return listed.length > MAX_INPUTS_LABEL ? `${turns.length} cells` : listed;
}

/** @type {(scene: Scene, turn: Turn) => string} */
const replyOf = ({ shape }, { reply, isFree }) => isFree ? 'any' : reply === null ? '–' : shape.name(reply);

/**
 * Such as "2, 4 / 7": the cells read, and the cell played.
 * @type {(scene: Scene, turns: Turn[]) => string}
 */
export const caseLabel = (scene, turns) => `${inputsOf(scene, turns)} / ${replyOf(scene, turns[0])}`;

/** @type {(scene: Scene, turns: Turn[], isListed: (turn: Turn) => boolean) => Arrow} */
function ownArrow(scene, turns, isListed) {
  const kind = scene.grounds?.kind;
  const [listed, others] = [turns.filter(isListed), turns.filter(turn => !isListed(turn))];
  const byReply = grouped(listed, turn => replyOf(scene, turn)).map(group => caseLabel(scene, group));
  const cases = listed.length && (kind === 'pairing' || kind === 'distant') ? ['paired cell / partner'] : byReply;
  const other = others.slice(0, 1).map(turn => kind === 'potential' ? 'any cell / heaviest' : `any other / ${replyOf(scene, turn)}`);
  const room = MAX_LABEL_LINES - other.length;
  const shown = cases.length > room ? [...cases.slice(0, room - 1), `${cases.length - room + 1} more cases`] : cases;
  return { state: turns[0].state, turns: [...listed, ...others], label: [...shown, ...other], kind: listed.length ? 'case' : 'other' };
}

/**
 * `hasMore` says that other states read cells which have no arrow.
 * @type {(scene: Scene) => { arrows: Arrow[], hasMore: boolean }}
 */
export function arrowsOf(scene) {
  const { current, exits, grounds } = scene;
  const named = grounds && new Set([...grounds.cells, ...grounds.pairs.flat()]);
  const isListed = (/** @type {Turn} */ { input }) => named?.has(input ?? 0) ?? true;
  const isOwn = (/** @type {Turn} */ { from }) => (from ?? current.state) === current.state;
  const own = grouped(exits.filter(isOwn), turn => turn.state).map(turns => ownArrow(scene, turns, isListed));
  own.sort((a, b) => Number(a.kind === 'other') - Number(b.kind === 'other'));
  const passed = exits.filter(turn => !isOwn(turn));
  const parts = grouped(passed, turn => turn.from).map(turns =>
    /** @type {Arrow} */ ({ state: turns[0].from, turns, label: [`${scene.shape.name(turns[0].input ?? 0)}${turns.length > 1 ? ', …' : ''}: as in`], kind: 'part' }));
  const hasMore = own.length > 0 && parts.length > MAX_PARTS;
  return { arrows: hasMore ? own : [...own, ...parts], hasMore };
}
