// The exported page. It holds a path through the automaton, and everything shown follows from that.
import { breakerOf, completedWith } from '../js/rules.js';
import { inputsToTry } from './arrows.js';
import { Board } from './board.js';
import { drawNeighbourhood, legend, stateName } from './diagram.js';
import { byId, enable } from './dom.js';
import { inWords } from './grounds.js';
import { listStates } from './list.js';
import { machinesOf } from './machines.js';
import { MAX_MAPPED_STATES, drawMap } from './map.js';
import { Path, parentsOf } from './path.js';
/** @import { Ending } from './diagram.js' */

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

/** A result is coloured as the visitor sees it. */
const TONES = { win: 'loss', draw: 'draw', loss: 'win', open: 'open' };

const starts = machinesOf(table).map(machine => new Path(machine));
const endings = possibleEndings();
const board = new Board(byId('board'), play);
let game = starts[0];
/** Whether the game that is shown is one that the visitor has not played in. */
let isExample = false;
/**
 * The other games that they have played in, the latest last.
 * @type {Path[]}
 */
let kept = [];
let pendingFrame = 0;

/** A proof of a draw has no states for its endings, and may still win by the way. */
function possibleEndings() {
  if (table.proof) return /** @type {Ending[]} */ (table.alwaysWins ? ['win'] : ['win', 'draw']);
  const reached = new Set(starts.flatMap(({ machine }) => [...parentsOf(machine).keys()].map(state => machine.ending(state))));
  return /** @type {Ending[]} */ (['win', 'draw', 'loss', 'open']).filter(ending => reached.has(ending));
}

/** @param {number} input */
function play(input) {
  const next = game.after(input);
  isExample &&= !next;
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
  kept.push(...ownGame());
  isExample = true;
  show(path);
}

function ownGame() {
  return isExample || !game.inputs.length ? [] : [game];
}

function goBack() {
  const latest = kept.pop();
  kept.unshift(...ownGame());
  isExample = false;
  show(latest ?? game);
}

/** @param {Path} path */
function adopt(path) {
  [kept, isExample] = [[], false];
  show(path);
}

function narrate() {
  const { state, input, reply, isFree, missed, ending } = game.last;
  const before = game.cut(game.turns.length - 1);
  const isOccupied = reply !== null && (reply === input || game.turns.length > 1 && before.marks[reply] && reply !== before.vanishing);
  const why = isOccupied ? ', which is occupied: the table is faulty' : isFree ? ', though any free cell would do' : '';
  byId('status').textContent = [
    input !== null && `You played ${input + 1}.`, `State ${stateName(state)}.`, reply !== null && `O plays ${reply + 1}${why}.`,
    missed !== undefined && `It passes over a win at ${missed + 1}, since the proof has no need of it.`, !ending && 'Your move.',
  ].filter(Boolean).join(' ');
  byId('result').textContent = ending ? `${RESULTS[ending]} Undo to try another move, or start a new game.` : '';
  byId('result').className = `banner ${ending ? TONES[ending] : ''}`;
  byId('notice').textContent = '';
}

/** @param {Path} path */
function show(path) {
  game = path;
  const { marks, last, turns } = game;
  const lastMove = last.reply ?? last.input;
  const hasLine = lastMove !== null && (last.ending === 'win' || last.ending === 'loss') && marks[lastMove] !== breakerOf(table, game.machine.first);
  const line = hasLine ? completedWith(table, cell => marks[cell], lastMove, marks[lastMove] ?? 'O') : [];
  const grounds = game.machine.grounds(last, marks);
  board.show(shape, { marks, line, grounds, last: lastMove, vanishing: game.vanishing, isPlayable: cell => !marks[cell] && !last.ending });
  narrate();
  enable(byId('undo'), turns.length > 1);
  byId('visiting').hidden = !kept.length;
  byId('kept').textContent = isExample ? 'This is an example game. Yours is kept.' : 'An earlier game of yours is kept.';
  byId('rule').textContent = grounds ? inWords(grounds) : '';
  byId('legend').replaceChildren(legend(endings, 'O', grounds));
  const exits = inputsToTry({ shape, grounds }, game.free, lastMove).flatMap(cell => game.exit(cell) ?? []);
  drawNeighbourhood(byId('near'), { shape, own: 'O', marks, current: last, previous: turns.at(-2), exits, grounds, onInput: play, onBack: undo });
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
    history.replaceState(null, '', `#${isExample ? '~' : ''}${[game, ...kept].map(encode).join('/')}`);
  } catch {
    // A sandboxed frame may not change its address, and still plays.
  }
}

function recall() {
  const [shown, ...own] = location.hash.replace(/^#~?/, '').split('/').map(text => {
    const [first, ...numbers] = text.split(',');
    return starts.find(start => start.machine.first === first)?.after(...numbers.map(number => Number(number) - 1));
  });
  const isForeign = !shown && location.hash.length > 1;
  kept = own.flatMap(path => path ?? []);
  isExample = location.hash.startsWith('#~');
  show(shown ?? starts[0]);
  if (isForeign) byId('notice').textContent = 'The game in the address is not one that this table plays.';
}

byId('about-proof').hidden = !('proof' in table);
byId('about-orders').hidden = starts.length < 2;
byId('about-bound').hidden = !endings.includes('open');
byId('undo').onclick = undo;
byId('return').onclick = goBack;
byId('stay').onclick = () => adopt(game);
byId('search').oninput = () => listStates(starts, game, shape, visit);
for (const first of ORDERS) {
  const start = starts.find(found => found.machine.first === first);
  Object.assign(byId(`first-${first}`), { onclick: () => start && adopt(start), disabled: !start });
}
window.onhashchange = recall;
recall();
