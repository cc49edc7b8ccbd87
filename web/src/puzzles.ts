// The page of puzzles: positions with exactly one right move.
import { Board } from '../../src/export/page/board.js';
import type { BoardView } from '../../src/export/page/board.js';
import { byId, enable } from '../../src/export/page/dom.js';
import { shapeOf, viewOf } from './game.ts';
import { say, watch } from './progress.ts';
import { Remote } from './remote.ts';
import type { Tasks } from './worker.ts';

type Puzzle = Awaited<ReturnType<Tasks['puzzle']>>;

const form = byId('choice') as HTMLFormElement;
const field = (name: string) => form.elements.namedItem(name) as HTMLSelectElement;
const worker = new Remote('whole');
const board = new Board(byId('board'), guess);
/** Until its answer is shown. */
let open: Puzzle | undefined;

function draw({ position, moves }: Puzzle, more: Partial<BoardView> = {}) {
  board.show(shapeOf(position), { ...viewOf(position, moves), isPlayable: cell => Boolean(open) && position.legalMoves.includes(cell), ...more });
}

function guess(cell: number) {
  if (!open?.position.legalMoves.includes(cell)) return;
  if (cell === open.answer) return reveal(open, 'Right!');
  say(byId('status'), `${shapeOf(open.position).name(cell)} ${open.result === 'win' ? 'does not win' : 'loses'}. Try again.`, 'failed');
  draw(open, { played: cell });
}

function reveal(puzzle: Puzzle, verdict: string) {
  const { position, line, link, answer } = puzzle;
  const sides = position.toMove === 'X' ? 'XO' : 'OX';
  const notes = new Map(line.map((cell, index) => [cell, { text: String(index + 1), spoken: `in the line, by ${sides[index % 2]}`, tone: `by-${sides[index % 2]}` }]));
  open = undefined;
  draw(puzzle, { notes, hint: answer });
  say(byId('status'), `${verdict} The line is ${line.map(shapeOf(position).name).join(' ')}; the board has its moves in order.`);
  Object.assign(byId('analyse'), { hidden: false, href: `./${link}` });
  enable(byId('answer'), false);
}

/** The address names the puzzle, so that it can be passed on. */
async function follow() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  for (const name of ['board', 'kind']) field(name).selectedIndex = Math.max(0, [...field(name).options].findIndex(({ value }) => value === wanted.get(name)));
  // On a large board a draw is seldom proven.
  const { game = '', winsOnly } = field('board').selectedOptions[0].dataset;
  field('kind').disabled = winsOnly !== undefined;
  if (field('kind').disabled) field('kind').value = 'win';
  const seed = /^\d{1,9}$/.test(wanted.get('seed') ?? '') ? Number(wanted.get('seed')) : newSeed();
  history.replaceState(null, '', addressOf(seed));
  worker.stop();
  open = undefined;
  byId('task').textContent = 'A puzzle';
  byId('analyse').hidden = byId('board').hidden = true;
  enable(byId('answer'), false);
  const puzzle = await watch(byId('status'), 'Looking for a puzzle…', worker.call('puzzle', game, { kind: field('kind').value as 'any', seed }));
  if (!puzzle) return;
  const { position: { toMove, rules }, plies } = open = puzzle;
  const moves = Math.ceil((plies ?? 0) / 2);
  byId('task').textContent = puzzle.result === 'win' ? `${toMove} to move, and win in ${moves} ${moves === 1 ? 'move' : 'moves'}` : `${toMove} to move, and hold the draw`;
  byId('rules').textContent = rules;
  byId('board').hidden = false;
  say(byId('status'), 'Only one move does it. Which?');
  enable(byId('answer'), true);
  draw(puzzle);
}

const newSeed = () => Math.floor(Math.random() * 1e6);
const addressOf = (seed: number) => `#board=${field('board').value}&kind=${field('kind').value}&seed=${seed}`;

byId('next').onclick = form.onchange = () => { location.hash = addressOf(newSeed()); };
byId('answer').onclick = () => open && reveal(open, `The answer is ${shapeOf(open.position).name(open.answer)}.`);
window.onhashchange = follow;
void follow();
