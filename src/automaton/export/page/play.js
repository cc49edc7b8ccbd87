// The game: it holds a path through the automaton, and everything shown follows from that.
const MAX_LISTED = 200;
const ENDINGS = { win: 'O wins.', draw: 'A draw: no line can be completed.', loss: 'You win!', open: 'The table ends here (open), with the game unfinished.' };
const byId = id => document.getElementById(id);
let machine, path, histories;

function button(onclick) {
  return Object.assign(document.createElement('button'), { onclick });
}

const cells = Array.from({ length: TABLE.width * TABLE.height }, (_, i) => button(() => play(i + 1)));

function start(first) {
  if (machine?.first !== first) [machine, histories] = [new Machine(first), []];
  show([{ state: 0 }]);
}

function play(input) {
  const { state } = path.at(-1);
  const target = machine.step(state, input);
  const refuse = reason => { byId('status').textContent = reason; };
  if (machine.outcome(state)) refuse(`${ENDINGS[machine.outcome(state)]} Undo, or start a new game.`);
  else if (machine.marks(path)[input]) refuse(`Cell ${input} is taken; choose a free cell.`);
  else if (target === undefined) refuse(`State ${state + 1} has no transition on ${input}: the table has a gap. Try another cell.`);
  else show([...path, { state: target, input }]);
}

function show(newPath) {
  path = newPath;
  const { state, input } = path.at(-1);
  const [marks, move] = [machine.marks(path), machine.moves[state]];
  cells.forEach((cell, i) => {
    const mark = marks[i + 1];
    cell.textContent = mark ?? i + 1;
    cell.className = `${mark ? 'marked' : ''} ${move === i + 1 ? 'last' : ''}`;
    cell.setAttribute('aria-label', `Cell ${i + 1}, row ${Math.floor(i / TABLE.width) + 1}, column ${i % TABLE.width + 1}: ${mark ?? 'free'}`);
    cell.setAttribute('aria-disabled', Boolean(mark || machine.outcome(state)));
  });
  const isOccupied = move === input || machine.marks(path.slice(0, -1))[move];
  const reply = move ? `O plays ${move}${isOccupied ? ', which is occupied: the table is faulty' : ''}. ` : '';
  byId('status').textContent = `${input ? `You played ${input}. ` : ''}State ${state + 1}. ${reply}${ENDINGS[machine.outcome(state)] ?? 'Your move.'}`;
  byId('undo').setAttribute('aria-disabled', path.length === 1);
  drawNeighbourhood(byId('near'), machine, path);
  byId('whole').hidden = machine.size > MAX_MAPPED_STATES;
  if (!byId('whole').hidden) drawMap(byId('map'), machine, path);
  list();
}

function list() {
  const query = byId('search').value.trim().toLowerCase().replace(/[\s,;]+/g, ',').replace(/,$/, '');
  const number = Number(query.match(/^[q(]?(\d+)\)?$/)?.[1]);
  const history = state => histories[state] ??= machine.history(state);
  const matches = state => !query || state + 1 === number || machine.outcome(state) === query || `${history(state)},`.startsWith(`${query},`);
  const found = [...machine.moves.keys()].filter(matches).sort((a, b) => (b + 1 === number) - (a + 1 === number));
  byId('found').textContent = `${found.length} of ${machine.size} states${found.length > MAX_LISTED ? `; the first ${MAX_LISTED} are listed` : ''}`;
  byId('states').replaceChildren(...found.slice(0, MAX_LISTED).map(state => {
    const item = document.createElement('li');
    const go = item.appendChild(button(() => { show(machine.pathTo(state)); focusCell(0); }));
    go.textContent = `(${String(state + 1).padStart(3, '0')})${history(state)} ${machine.outcome(state)}`;
    go.setAttribute('aria-current', state === path.at(-1).state);
    return item;
  }));
}

// The board is one tab stop, with the arrow keys inside it.
function focusCell(index) {
  cells.forEach((cell, i) => { cell.tabIndex = i === index ? 0 : -1; });
  cells[index].focus();
}

byId('board').onkeydown = event => {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -TABLE.width, ArrowDown: TABLE.width }[event.key];
  if (!step) return;
  event.preventDefault();
  const index = cells.indexOf(event.target) + step;
  if (cells[index]) focusCell(index);
};
cells.forEach((cell, i) => { cell.tabIndex = i === 0 ? 0 : -1; });
byId('board').append(...cells);
byId('board').style.cssText = `grid-template-columns: repeat(${TABLE.width}, minmax(2rem, 1fr)); --mark-size: ${Math.max(1.2, 9 / TABLE.width)}rem`;
byId('undo').onclick = () => path.length > 1 && show(path.slice(0, -1));
byId('search').oninput = list;
for (const first of ['X', 'O']) Object.assign(byId(`first-${first}`), { onclick: () => start(first), disabled: !TABLE.automata[first] });
start(Object.keys(TABLE.automata)[0]);
