// The current state between the one before it and those after, for the exported page and the site.
import { otherMark } from '../js/rules.js';
import { html, svg } from './dom.js';
import { areaOf, placeOf } from './shape.js';

/**
 * @typedef {import('./board.js').Mark} Mark
 * @typedef {import('./board.js').Marks} Marks
 * @typedef {import('./board.js').Shape} Shape
 * @typedef {'win' | 'draw' | 'loss' | 'open'} Ending The automaton's.
 *
 * @typedef {object} Turn An arrival in a state.
 * @property {number} state From 1.
 * @property {number | null} input The cell that was read; none at the start.
 * @property {number | null} reply
 * @property {Ending | null} ending
 * @property {boolean} [isFree] Whether any free cell would do as the reply.
 *
 * @typedef {object} Scene
 * @property {Shape} shape
 * @property {Mark} own The automaton's mark.
 * @property {Marks} marks The board in the current state.
 * @property {Turn} current
 * @property {Turn} [previous]
 * @property {Turn[]} exits
 * @property {(cell: number) => void} onInput
 * @property {() => void} onBack
 */

const MAX_EXITS = 16;
const MAX_PICTURED_CELLS = 400;
const MAX_INPUTS_LABEL = 9;
const [SMALL, LARGE, ROW, REACH, TOP] = [52, 84, 88, 150, 70];

/** The one way in which a state is written, as in a state list. */
export const stateName = (/** @type {number} */ state) => `(${String(state).padStart(3, '0')})`;

/**
 * @param {Ending} ending
 * @param {Mark} own
 */
export function endingName(ending, own) {
  return { win: `${own} wins`, draw: 'draw', loss: `${otherMark(own)} wins`, open: 'table ends' }[ending];
}

/**
 * @param {Ending[]} endings
 * @param {Mark} own
 */
export function legend(endings, own) {
  const item = (/** @type {string} */ kind, /** @type {string} */ text) => html('li', {}, html('span', { class: `swatch ${kind}` }), text);
  return html('ul', { class: 'legend', 'aria-label': 'Legend' },
    item('current', 'current state'), ...endings.map(ending => item(ending, endingName(ending, own))));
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

/** @type {(id: string, d: string, kind: 'plain' | 'taken') => SVGElement} */
export const arrow = (id, d, kind) => svg('path', { d, class: `arrow ${kind}`, 'marker-end': `url(#${id}-${kind})` });

/**
 * @param {Shape} shape
 * @param {Marks} marks
 * @param {number | null} reply
 * @param {number} size
 */
function miniature(shape, marks, reply, size) {
  // Layers go in rows here, so that the picture stays about square.
  const [across, pitch] = [Math.ceil(Math.sqrt(shape.layers)), [shape.width + 0.5, shape.height + 0.5]];
  const [width, height] = [across * pitch[0] - 0.5, Math.ceil(shape.layers / across) * pitch[1] - 0.5];
  const scale = size / Math.max(width, height);
  const picture = svg('g', { class: 'miniature', transform: `scale(${scale}) translate(${-width / 2} ${-height / 2})` });
  const corner = (/** @type {number} */ cell) => {
    const { column, row, layer } = placeOf(shape, cell);
    return { x: layer % across * pitch[0] + column, y: Math.floor(layer / across) * pitch[1] + row };
  };
  if (reply !== null) picture.append(svg('rect', { ...corner(reply), width: 1, height: 1, class: 'reply' }));
  for (let layer = 0; layer < shape.layers; layer++) {
    const { x, y } = corner(layer * shape.width * shape.height);
    const columns = Array.from({ length: shape.width - 1 }, (_, i) => `M${x + i + 1} ${y}v${shape.height}`);
    const rows = Array.from({ length: shape.height - 1 }, (_, i) => `M${x} ${y + i + 1}h${shape.width}`);
    picture.append(svg('path', { d: [...columns, ...rows].join(''), class: 'rules' }));
  }
  marks.forEach((mark, cell) => {
    const { x, y } = corner(cell);
    if (mark === 'X') picture.append(svg('path', { d: `M${x + 0.25} ${y + 0.25}l.5 .5m0 -.5l-.5 .5`, class: 'cross' }));
    if (mark === 'O') picture.append(svg('circle', { cx: x + 0.5, cy: y + 0.5, r: 0.27, class: 'ring' }));
  });
  return picture;
}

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
 * Such as "2, 4 / 7": the cells read, and the cell played.
 * @param {Shape} shape
 * @param {Turn[]} turns
 */
function transitionLabel({ name }, turns) {
  const [{ reply, isFree }] = turns;
  const listed = turns.map(({ input }) => name(input ?? 0)).join(', ');
  const inputs = listed.length > MAX_INPUTS_LABEL ? `${turns.length} cells` : listed;
  return `${inputs} / ${isFree ? 'any' : reply === null ? '–' : name(reply)} `;
}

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
 * Exits with one target and one reply share an arrow.
 * @param {Turn[]} exits
 */
function bundled(exits) {
  /** @type {Map<string, Turn[]>} */
  const bundles = new Map();
  for (const exit of exits) {
    const key = `${exit.state} ${exit.ending} ${exit.isFree ? 'any' : exit.reply}`;
    if (!bundles.get(key)?.push(exit)) bundles.set(key, [exit]);
  }
  return [...bundles.values()];
}

/**
 * The exits branch off one trunk, two to a row, so that no label or board can cover another.
 * @param {HTMLElement} root
 * @param {Scene} scene
 */
export function drawNeighbourhood(root, scene) {
  const { shape, own, marks, current, previous } = scene;
  const marksWith = (/** @type {Turn} */ { input, reply }, /** @type {Marks} */ [read, played]) =>
    marks.map((mark, cell) => cell === input ? read : cell === reply ? played : mark);
  const bundles = bundled(scene.exits);
  const drawn = bundles.slice(0, MAX_EXITS);
  const [trunkTop, tip] = [TOP + LARGE / 2 + 5, REACH - SMALL / 2 - 6];
  const height = trunkTop + 12 + Math.ceil(drawn.length / 2) * ROW;
  const picture = svg('svg', { viewBox: `-200 0 400 ${height}`, class: 'diagram', role: 'group', 'aria-label': `State ${stateName(current.state)} and its neighbours` }, arrowheads('near'));
  if (previous) {
    picture.append(pressable(`Go back to ${stateName(previous.state)}`, scene.onBack,
      arrow('near', `M${-tip} ${TOP}H${-LARGE / 2 - 8}`, 'taken'),
      svg('text', { x: -(tip + LARGE / 2) / 2 - 4, y: TOP - 12 }, transitionLabel(shape, [current])),
      stateBox(scene, previous, marksWith(current, []), [-REACH, TOP])));
  }
  picture.append(stateBox(scene, current, marks, [0, TOP]));
  drawn.forEach((turns, index) => {
    const [exit] = turns;
    const [side, y] = [index % 2 ? 1 : -1, trunkTop + 54 + (index >> 1) * ROW];
    picture.append(pressable(`Play ${shape.name(exit.input ?? 0)}, which leads to ${stateName(exit.state)}`, () => scene.onInput(exit.input ?? 0),
      arrow('near', `M0 ${trunkTop}V${y - 16}q0 16 ${16 * side} 16H${tip * side}`, 'plain'),
      svg('text', { x: side * (tip + 10) / 2, y: y - 11 }, transitionLabel(shape, turns)),
      stateBox(scene, exit, marksWith(exit, [otherMark(own), own]), [REACH * side, y])));
  });
  const hadFocus = root.contains(document.activeElement);
  root.replaceChildren(picture);
  if (bundles.length > drawn.length) root.append(html('p', { class: 'quiet' }, `${bundles.length - drawn.length} more arrows are not drawn.`));
  root.tabIndex = -1;
  if (hadFocus) root.focus({ preventScroll: true });
}
