// The current state between the one before it and those after, for the exported page and the site.
import { otherMark } from '../js/rules.js';
import { arrowsOf, caseLabel } from './arrows.js';
import { html, svg } from './dom.js';
import { keyTo } from './grounds.js';
import { miniature } from './miniature.js';
import { areaOf } from './shape.js';

/**
 * @typedef {import('./board.js').Mark} Mark
 * @typedef {import('./board.js').Marks} Marks
 * @typedef {import('./board.js').Shape} Shape
 * @typedef {'win' | 'draw' | 'loss' | 'open'} Ending The automaton's.
 *
 * @typedef {object} Turn An arrival in a state.
 * @property {number} state From 1.
 * @property {number | null} [from] The state that read the input; in a proof it may be a part of the one before.
 * @property {number | null} input The cell that was read; none at the start.
 * @property {number | null} reply
 * @property {Ending | null} ending
 * @property {boolean} [isFree] Whether any free cell would do as the reply.
 * @property {number} [missed] A cell that would have won at once.
 *
 * @typedef {object} Scene
 * @property {Shape} shape
 * @property {Mark} own The automaton's mark.
 * @property {Marks} marks The board in the current state.
 * @property {Turn} current
 * @property {Turn} [previous]
 * @property {Turn[]} exits
 * @property {import('./grounds.js').Grounds | null} [grounds] In a proof.
 * @property {number} [pending] A cell that is on the board, and is yet to be answered.
 * @property {(cell: number) => void} onInput
 * @property {() => void} onBack
 */

const MAX_EXITS = 16;
const MAX_PICTURED_CELLS = 400;
const [SMALL, LARGE, ROW, REACH, TOP, LEADING] = [52, 84, 88, 158, 70, 13];

/** The one way in which a state is written, as in a state list. */
export const stateName = (/** @type {number} */ state) => `(${String(state).padStart(3, '0')})`;

/**
 * @param {Ending} ending
 * @param {Mark} own
 */
export function endingName(ending, own) {
  return { win: `${own} wins`, draw: 'draw', loss: `${otherMark(own)} wins`, open: 'table ends' }[ending];
}

/** @type {(endings: Ending[], own: Mark, grounds?: Scene['grounds']) => HTMLElement} */
export function legend(endings, own, grounds) {
  const keys = [['current', 'current state'], ...endings.map(ending => [ending, endingName(ending, own)]), ...grounds ? keyTo(grounds) : []];
  return html('ul', { class: 'legend', 'aria-label': 'Legend' }, ...keys.map(([kind, text]) => html('li', {}, html('span', { class: `swatch ${kind}` }), text)));
}

/**
 * Defines the arrowheads `${id}-plain` and `${id}-taken`.
 * @param {string} id
 */
export function arrowheads(id) {
  const size = { viewBox: '0 0 10 10', refX: 8, refY: 5, markerWidth: 9, markerHeight: 9, markerUnits: 'userSpaceOnUse', orient: 'auto' };
  return svg('defs', {}, ...['plain', 'taken'].map(kind =>
    svg('marker', { id: `${id}-${kind}`, class: `head ${kind}`, ...size }, svg('path', { d: 'M0 1L10 5L0 9z' }))));
}

/** @type {(id: string, d: string, kind: 'plain' | 'taken', style?: string) => SVGElement} */
export const arrow = (id, d, kind, style = '') => svg('path', { d, class: `arrow ${kind} ${style}`, 'marker-end': `url(#${id}-${kind})` });

/**
 * @param {Scene} scene
 * @param {Turn} turn
 * @param {Marks} marks
 * @param {[number, number]} centre
 */
function stateBox({ shape, own, current }, turn, marks, [x, y]) {
  const size = turn === current ? LARGE : SMALL;
  const edge = size / 2 + 3;
  const isPictured = areaOf(shape) <= MAX_PICTURED_CELLS;
  return svg('g', { transform: `translate(${x} ${y})` },
    svg('rect', { x: -edge, y: -edge, width: 2 * edge, height: 2 * edge, rx: 7, class: `state ${turn.ending ?? ''} ${turn === current ? 'current' : ''}` }),
    isPictured ? miniature(shape, marks, turn.reply, size) : svg('text', {}, turn.reply === null ? '' : shape.name(turn.reply)),
    svg('text', { y: -edge - 10, class: 'name' }, `${stateName(turn.state)} ${turn.ending ? endingName(turn.ending, own) : ''}`.trim()));
}

/**
 * Its last line is at `y`.
 * @type {(lines: string[], x: number, y: number) => SVGElement[]}
 */
const labelled = (lines, x, y) => lines.map((line, index) => svg('text', { x, y: y - LEADING * (lines.length - 1 - index) }, `${line} `));

/** @type {(label: string, act: () => void, ...parts: SVGElement[]) => SVGElement} */
function pressable(label, act, ...parts) {
  const group = svg('g', { role: 'button', tabindex: 0 }, ...parts);
  // With what is written on it, for those who choose by voice.
  group.setAttribute('aria-label', `${label}: ${group.textContent}`);
  group.onclick = event => event.detail > 1 || act();
  group.onkeydown = event => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    act();
  };
  return group;
}

/**
 * The exits branch off one trunk, two to a row, so that no label or board can cover another.
 * @param {HTMLElement} root
 * @param {Scene} scene
 */
export function drawNeighbourhood(root, scene) {
  const { shape, own, marks, current, previous, pending } = scene;
  const marksWith = (/** @type {Turn} */ { input, reply }, /** @type {Marks} */ [read, played]) =>
    marks.map((mark, cell) => cell === input ? read : cell === reply ? played : mark);
  const { arrows, hasMore } = arrowsOf(scene);
  const loop = arrows.find(({ state }) => state === current.state);
  const onward = arrows.filter(found => found !== loop);
  const drawn = onward.slice(0, MAX_EXITS);
  const [trunkTop, tip, edge] = [TOP + LARGE / 2 + 5, REACH - SMALL / 2 - 6, LARGE / 2 + 5];
  const height = trunkTop + 12 + Math.ceil(drawn.length / 2) * ROW;
  const picture = svg('svg', { viewBox: `-200 0 400 ${height}`, class: 'diagram', role: 'group', 'aria-label': `State ${stateName(current.state)} and its neighbours` }, arrowheads('near'));
  const exit = (/** @type {import('./arrows.js').Arrow} */ { turns, kind }, /** @type {string} */ d, /** @type {SVGElement[]} */ ...parts) =>
    pressable(`Play ${shape.name(turns[0].input ?? 0)}, which leads to ${stateName(turns[0].state)}`, () => scene.onInput(turns[0].input ?? 0),
      arrow('near', d, turns.some(({ input }) => input === pending) ? 'taken' : 'plain', kind), ...parts);

  const before = previous && current.input !== null ? { ...previous, state: current.from ?? previous.state } : current;
  if (before.state !== current.state) {
    picture.append(pressable(`Go back to ${stateName(before.state)}`, scene.onBack,
      arrow('near', `M${-tip} ${TOP}H${-edge - 3}`, 'taken'),
      ...labelled([caseLabel(scene, [current])], -(tip + edge) / 2, TOP - 12),
      stateBox(scene, before, marksWith(current, []), [-REACH, TOP])));
  }
  picture.append(stateBox(scene, current, marks, [0, TOP]));
  if (loop) picture.append(exit(loop, `M${edge} ${TOP - 14}c34 -14 34 42 2 28`, ...labelled(loop.label, 136, TOP + LEADING * (loop.label.length - 1) / 2)));
  drawn.forEach((found, index) => {
    const { state, turns, label, kind } = found;
    const [side, y] = [index % 2 ? 1 : -1, trunkTop + 54 + (index >> 1) * ROW];
    const ending = turns.every(turn => turn.ending === turns[0].ending) ? turns[0].ending : null;
    const shown = kind === 'part' ? { state, input: null, reply: null, ending: null } : { ...turns[0], ending };
    picture.append(exit(found, `M0 ${trunkTop}V${y - 16}q0 16 ${16 * side} 16H${tip * side}`,
      ...labelled(label, side * (tip + 6) / 2, y - 11), stateBox(scene, shown, marksWith(shown, [otherMark(own), own]), [REACH * side, y])));
  });
  const notes = [
    onward.length > drawn.length && `Only the first ${drawn.length} arrows are drawn.`,
    hasMore && 'The other cells are read by other states of the proof.',
  ];
  const hadFocus = root.contains(document.activeElement);
  root.replaceChildren(picture, html('p', { class: 'quiet' }, notes.filter(Boolean).join(' ')));
  root.tabIndex = -1;
  if (hadFocus) root.focus({ preventScroll: true });
}
