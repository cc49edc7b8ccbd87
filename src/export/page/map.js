// The whole of a small automaton, a row a turn.
import { arrow, arrowheads, endingName, stateName } from './diagram.js';
import { svg } from './dom.js';

export const MAX_MAPPED_STATES = 300;
const [MAP_WIDTH, MAP_ROW, RADIUS] = [1100, 84, 7];

/**
 * A state goes below everything that leads to it.
 * @param {import('./path.js').Machine} machine
 */
function layOut(machine) {
  /** @type {Map<number, number>} */
  const depths = new Map();
  // Where the machine may have cycles, a state stays at the depth of the shortest way to it.
  const sink = (/** @type {number} */ state, /** @type {number} */ depth) => {
    if (depths.has(state) && (machine.rules.kept ? depth >= Number(depths.get(state)) : depth <= Number(depths.get(state)))) return;
    depths.set(state, depth);
    for (const target of machine.targets(state)) sink(target, depth + 1);
  };
  sink(machine.start.state, 0);
  /** @type {number[][]} */
  const rows = [];
  for (const [state, depth] of [...depths].sort((a, b) => a[0] - b[0])) (rows[depth] ??= []).push(state);
  /** @type {number[][]} */
  const places = [];
  rows.forEach((row, depth) => row.forEach((state, index) => {
    const zigzag = MAP_WIDTH / row.length < 2.5 * RADIUS ? 2 * RADIUS * (index % 2) : 0;
    places[state] = [MAP_WIDTH * (index + 0.5) / row.length, MAP_ROW * (depth + 0.5) + zigzag];
  }));
  return { places, height: MAP_ROW * rows.length };
}

/**
 * @param {HTMLElement} root
 * @param {import('./path.js').Path} game
 * @param {(state: number) => void} onChoose
 */
export function drawMap(root, { machine, turns, last }, onChoose) {
  const { places, height } = layOut(machine);
  const link = (/** @type {number} */ from, /** @type {number} */ to, /** @type {'plain' | 'taken'} */ kind) => {
    const [[x1, y1], [x2, y2]] = [places[from], places[to]];
    const middle = (y1 + y2) / 2;
    return arrow('map', `M${x1} ${y1}C${x1} ${middle} ${x2} ${middle - 16} ${x2} ${y2 - RADIUS - 3}`, kind);
  };
  const links = places.flatMap((_, state) => [...new Set(machine.targets(state))].map(target => link(state, target, 'plain')));
  const taken = turns.slice(1).flatMap(({ state }, index) => state === turns[index].state ? [] : link(turns[index].state, state, 'taken'));
  const dots = places.flatMap(([cx, cy], state) => {
    const ending = machine.ending(state);
    const dot = svg('circle', { cx, cy, r: RADIUS, class: `state ${ending ?? ''} ${state === last.state ? 'current' : ''}` },
      svg('title', {}, `${stateName(state)} ${ending ? endingName(ending, 'O') : ''}`.trim()));
    dot.onclick = () => onChoose(state);
    return dot;
  });
  const [x, y] = places[last.state];
  root.replaceChildren(svg('svg', { viewBox: `0 0 ${MAP_WIDTH} ${height}`, class: 'diagram', role: 'img', 'aria-label': 'Every state, with this game’s path lit' },
    arrowheads('map'), svg('g', { opacity: 0.3 }, ...links), ...taken, ...dots,
    svg('text', { x: Math.min(Math.max(x, 24), MAP_WIDTH - 24), y: y + 2.8 * RADIUS, class: 'name halo' }, stateName(last.state))));
  root.scrollLeft = root.scrollWidth * x / MAP_WIDTH - root.clientWidth / 2;
}
