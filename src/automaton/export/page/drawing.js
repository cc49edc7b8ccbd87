// The two pictures: the current state's neighbourhood, and the whole of a small automaton.
const MAX_NEIGHBOURS = 20;
const MAX_PICTURED_CELLS = 25;
const MAX_MAPPED_STATES = 300;

function draw(parent, tag, attributes, text = '') {
  const shape = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = text;
  return parent.appendChild(shape);
}

function drawEdge(svg, [x1, y1], [x2, y2], kind = '') {
  draw(svg, 'line', { x1, y1, x2, y2, pathLength: 1, class: kind });
}

// The last state of a path, as a board where that fits, else as its move.
function drawState(svg, machine, path, [x, y], size, kind = '') {
  const { state } = path.at(-1);
  const outcome = machine.outcome(state);
  const [left, top] = [x - size / 2, y - size / 2];
  draw(svg, 'rect', { x: left - 2, y: top - 2, width: size + 4, height: size + 4, rx: 4, class: `state ${outcome} ${kind}` });
  draw(svg, 'text', { x, y: top - 11, class: 'input' }, `q${state + 1} ${outcome}`);
  if (TABLE.width * TABLE.height > MAX_PICTURED_CELLS) return draw(svg, 'text', { x, y }, machine.moves[state] || '-');
  const side = size / Math.max(TABLE.width, TABLE.height);
  const marks = machine.marks(path);
  for (let cell = 1; cell <= TABLE.width * TABLE.height; cell++) {
    const corner = { x: left + side * ((cell - 1) % TABLE.width), y: top + side * Math.floor((cell - 1) / TABLE.width) };
    draw(svg, 'rect', { ...corner, width: side, height: side, class: cell === machine.moves[state] ? 'square reply' : 'square' });
    draw(svg, 'text', { x: corner.x + side / 2, y: corner.y + side / 2, style: `font-size:${side * 0.9}px` }, marks[cell]);
  }
}

// The current state in the middle; around it the one before, on the left, and those after.
function drawNeighbourhood(svg, machine, path) {
  const { state, input } = path.at(-1);
  const byTarget = new Map();
  for (const [cell, target] of machine.transitions(state)) byTarget.set(target, [...(byTarget.get(target) ?? []), cell]);
  const ring = [...byTarget].slice(0, MAX_NEIGHBOURS).map(([target, cells]) => ({ cells, path: [...path, { state: target, input: cells[0] }] }));
  if (input) ring.unshift({ cells: [input], path: path.slice(0, -1), isPast: true });
  svg.replaceChildren();
  ring.forEach(({ cells, path, isPast }, i) => {
    const angle = Math.PI * (1 + 2 * i / ring.length);
    const at = radius => [radius * Math.cos(angle), radius * Math.sin(angle)];
    drawEdge(svg, at(160), [0, 0], isPast ? 'taken newest' : '');
    drawState(svg, machine, path, at(160), ring.length > 10 ? 34 : 44);
    const [x, y] = at(96);
    draw(svg, 'text', { x, y, class: 'input' }, cells.slice(0, 5).join(',') + (cells.length > 5 ? '…' : ''));
  });
  drawState(svg, machine, path, [0, 0], 72, 'current');
  if (byTarget.size > MAX_NEIGHBOURS) draw(svg, 'text', { x: 0, y: 56, class: 'input' }, `${byTarget.size - MAX_NEIGHBOURS} more not drawn`);
  const exits = [...byTarget].slice(0, MAX_NEIGHBOURS).map(([target, cells]) => `${cells.join(' or ')} leads to state ${target + 1}`);
  svg.setAttribute('aria-label', `State ${state + 1}. ${exits.join('; ') || 'It has no transitions'}.`);
}

// A row a turn. A state goes below everything that leads to it.
function layOut(machine) {
  const depths = machine.moves.map(() => 0);
  const sink = state => machine.transitions(state).forEach(([, target]) => {
    if (depths[target] > depths[state]) return;
    depths[target] = depths[state] + 1;
    sink(target);
  });
  sink(0);
  const rows = [];
  depths.forEach((depth, state) => (rows[depth] ??= []).push(state));
  return depths.map((depth, state) => [1000 * (rows[depth].indexOf(state) + 0.5) / rows[depth].length, 360 * (depth + 0.5) / rows.length]);
}

function drawMap(svg, machine, path) {
  const places = layOut(machine);
  svg.replaceChildren();
  places.forEach((place, state) => {
    for (const target of new Set(machine.transitions(state).map(([, target]) => target))) drawEdge(svg, place, places[target]);
  });
  path.slice(1).forEach(({ state }, i) => drawEdge(svg, places[path[i].state], places[state], i === path.length - 2 ? 'taken newest' : 'taken'));
  places.forEach(([cx, cy], state) => {
    const kind = `state ${machine.outcome(state)} ${state === path.at(-1).state ? 'current' : ''}`;
    draw(draw(svg, 'circle', { cx, cy, r: 5.5, class: kind }), 'title', {}, `(${state + 1})${machine.history(state)}`);
  });
}
