// The exported page. It holds a path through the automaton, and everything shown follows from that.
import { breakerOf, completedWith } from '../js/rules.js';
import { Board } from './board.js';
import { drawNeighbourhood, legend, stateName } from './diagram.js';
import { byId, enable } from './dom.js';
import { listStates } from './list.js';
import { machinesOf } from './machines.js';
import { MAX_MAPPED_STATES, drawMap } from './map.js';
import { Path, parentsOf } from './path.js';

/** @type {import('./machines.js').PageTable} */
const table = JSON.parse(byId('table').textContent ?? '');
const shape = { width: table.width, height: table.height, layers: table.layers, name: (/** @type {number} */ cell) => String(cell + 1) };
const ORDERS = /** @type {const} */ (['X', 'O']);
const RESULTS = {
  win: 'O wins.',
  draw: 'A draw: no line can be completed.',
  loss: 'You win!',
  open: 'The table ends here, with the game unfinished: it was made for the first moves only.',
};

const starts = machinesOf(table).map(machine => new Path(machine));
const board = new Board(byId('board'), play);
let game = starts[0];
/**
 * The visitor's own game, while they look at another.
 * @type {Path | undefined}
 */
let kept;
let pendingFrame = 0;

/** @param {number} input */
function play(input) {
  const next = game.after(input);
  if (next) return show(next);
  byId('notice').textContent = game.last.ending ? 'This game is over.'
    : game.marks[input] ? `Cell ${input + 1} is taken; choose a free cell.`
      : `State ${stateName(game.last.state)} has no transition on ${input + 1}: the table has a gap. Try another cell.`;
}

function undo() {
  show(game.cut(game.turns.length - 1));
}

/** @param {Path} path */
function visit(path) {
  if (encode(path) === encode(game)) return;
  if (game.inputs.length) kept ??= game;
  show(path);
}

/** @param {Path} path */
function adopt(path) {
  kept = undefined;
  show(path);
}

function narrate() {
  const { state, input, reply, isFree, ending } = game.last;
  const before = game.cut(game.turns.length - 1);
  const isOccupied = reply !== null && (reply === input || game.turns.length > 1 && before.marks[reply] && reply !== before.vanishing);
  const why = isOccupied ? ', which is occupied: the table is faulty' : isFree ? ', though any free cell would do' : '';
  byId('status').textContent = [
    input !== null && `You played ${input + 1}.`, `State ${stateName(state)}.`, reply !== null && `O plays ${reply + 1}${why}.`, !ending && 'Your move.',
  ].filter(Boolean).join(' ');
  byId('result').textContent = ending ? `${RESULTS[ending]} Undo to try another move, or start a new game.` : '';
  byId('result').className = `banner ${ending ?? ''}`;
  byId('notice').textContent = '';
  byId('rule').textContent = ending ? '' : game.machine.rule(state);
}

/** @param {Path} path */
function show(path) {
  game = path;
  const { marks, last, turns } = game;
  const lastMove = last.reply ?? last.input;
  const hasLine = lastMove !== null && (last.ending === 'win' || last.ending === 'loss') && marks[lastMove] !== breakerOf(table, game.machine.first);
  const line = hasLine ? completedWith(table, cell => marks[cell], lastMove, marks[lastMove] ?? 'O') : [];
  board.show(shape, { marks, line, last: lastMove, vanishing: game.vanishing, isPlayable: cell => !marks[cell] && !last.ending });
  narrate();
  enable(byId('undo'), turns.length > 1);
  byId('visiting').hidden = !kept;
  drawNeighbourhood(byId('near'), { shape, own: 'O', marks, current: last, previous: turns.at(-2), exits: game.exits(), onInput: play, onBack: undo });
  cancelAnimationFrame(pendingFrame);
  pendingFrame = requestAnimationFrame(showOverview);
  remember();
}

/** The slow parts, drawn at most once a frame. */
function showOverview() {
  byId('whole').hidden = parentsOf(game.machine).size > MAX_MAPPED_STATES;
  if (!byId('whole').hidden) drawMap(byId('map'), game, state => state === game.last.state || visit(game.exampleOf(state) ?? game));
  listStates(starts, game, shape, visit);
}

/** @param {Path} path */
function encode(path) {
  return [path.machine.first, ...path.inputs.map(shape.name)].join(',');
}

/** The games go in the address, so that they survive a reload. */
function remember() {
  try {
    history.replaceState(null, '', `#${[game, kept ?? []].flat().map(encode).join('/')}`);
  } catch {
    // A sandboxed frame may not change its address, and still plays.
  }
}

function recall() {
  const [shown, own] = location.hash.slice(1).split('/').map(text => {
    const [first, ...numbers] = text.split(',');
    return starts.find(start => start.machine.first === first)?.after(...numbers.map(number => Number(number) - 1));
  });
  const isForeign = !shown && location.hash.length > 1;
  kept = own;
  show(shown ?? starts[0]);
  if (isForeign) byId('notice').textContent = 'The game in the address is not one that this table plays.';
}

const endings = new Set(starts.flatMap(({ machine }) => [...parentsOf(machine).keys()].map(state => machine.ending(state))));
if ('proof' in table) endings.add(table.breaker ? 'win' : 'draw');
byId('legend').append(legend(/** @type {const} */ (['win', 'draw', 'loss', 'open']).filter(ending => endings.has(ending)), 'O'));
byId('about-proof').hidden = !('proof' in table);
byId('about-orders').hidden = starts.length < 2;
byId('about-bound').hidden = !endings.has('open');
byId('undo').onclick = undo;
byId('return').onclick = () => adopt(kept ?? game);
byId('stay').onclick = () => adopt(game);
byId('search').oninput = () => listStates(starts, game, shape, visit);
for (const first of ORDERS) {
  const start = starts.find(found => found.machine.first === first);
  Object.assign(byId(`first-${first}`), { onclick: () => start && adopt(start), disabled: !start });
}
window.onhashchange = recall;
recall();
