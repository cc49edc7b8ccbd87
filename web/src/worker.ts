// Everything that may take long, off the page's thread.
import { analyze, createPlayer, hint, locateFiles, position, readTable, review } from 'tictactoe-dfa';
import type { Guarantee, Mark, Player, Rules, SavedGame, Step } from 'tictactoe-dfa';
import { MARKS, moverAt, seatOf, upTo } from './game.ts';

export interface Trace {
  /** An arrival for each of the player's turns that was in a table. */
  path: Step[];
  /** The same as the last of the path, unless the game has left the table. */
  current: Step | null;
  exits: Step[];
  marks: (Mark | null)[];
}

const players = new Map<Mark, Player>();

/** Seats the computers. They are kept, since one may make a proof that it then follows. */
async function seat(game: SavedGame, time: number) {
  players.forEach(player => player.free());
  players.clear();
  const guarantees: Partial<Record<Mark, Guarantee | null>> = {};
  for (const mark of MARKS) {
    const level = seatOf(game, mark);
    if (level === 'human') continue;
    const player = await createPlayer(game, { mark, level, time, seed: Math.floor(Math.random() * 2 ** 32) });
    players.set(mark, player);
    guarantees[mark] = player.guarantee(game);
  }
  return guarantees;
}

function seated(mark: Mark) {
  const player = players.get(mark);
  if (!player) throw new Error(`no computer plays ${mark}; start a new game`);
  return player;
}

async function trace(game: SavedGame, mark: Mark): Promise<Trace> {
  const { moves } = game;
  const stepAt = (plies: number) => {
    const step = seated(mark).step(upTo(game, plies));
    return step && { ...step, reply: plies > 0 && moverAt(game, plies - 1) === mark ? moves[plies - 1] : null };
  };
  const current = stepAt(moves.length);
  const { legalMoves, marks } = await position(game);
  if (!current) return { path: [], current, exits: [], marks };
  const earlier = [...moves.keys()].filter(plies => moverAt(game, plies) !== mark).flatMap(plies => stepAt(plies) ?? []);
  const exits = legalMoves.flatMap(cell => seated(mark).step({ ...game, moves: [...moves, cell] }) ?? []);
  return { path: [...earlier, current], current, exits, marks };
}

/** It needs the whole engine, and so a worker that does nothing else. */
async function grade(bytes: Uint8Array, rules: Rules) {
  locateFiles({ engine: new URL('grader.wasm', import.meta.url) });
  const table = await readTable(bytes, rules);
  const found = table.grade({ cellsFrom: 1 });
  table.free();
  return found;
}

const move = async (game: SavedGame) => seated(moverAt(game, game.moves.length)).move(game);
const tasks = { seat, move, trace, analyze, hint, review, grade };
export type Tasks = typeof tasks;

// One at a time and in order, though a task may wait for a download.
let queue = Promise.resolve();
self.onmessage = ({ data: [name, args] }: MessageEvent<[keyof Tasks, unknown[]]>) => {
  const task = tasks[name] as (...args: unknown[]) => Promise<unknown>;
  queue = queue.then(() => task(...args)).then(
    result => self.postMessage({ result }),
    (error: Error) => self.postMessage({ error: error.message }));
};
