// In a worker: the computer's players. Each call says all that they depend on, so the worker may be ended at any time.
import { createPlayer, position } from 'tictactoe-dfa';
import type { Grounds, Guarantee, Mark, Player, SavedGame, Step } from 'tictactoe-dfa';
import { inputsToTry } from '../../src/export/page/arrows.js';
import { MARKS, bare, moverAt, seatOf, shapeOf, upTo } from './game.ts';
import type { Study } from './study.ts';

export type Sitting = { game: SavedGame } & Pick<Study, 'time' | 'certificate'>;
export type Guarantees = Partial<Record<Mark, Guarantee | null>>;

export interface Trace {
  /** An arrival for each of the player's turns that was in a table. */
  path: Step[];
  /** The same as the last of the path, unless the game has left the table. */
  current: Step | null;
  exits: Step[];
  marks: (Mark | null)[];
  grounds: Grounds | null;
  /** The opponent's last cell, if it is yet to be answered. The rest is from before it. */
  pending?: number;
}

const seated = new Map<Mark, { key: string; player: Player }>();

/** A player is kept for as long as it fits, since it may make a proof that it then follows. */
async function playerOf({ game, time, certificate }: Sitting, mark: Mark) {
  const [level, table] = [seatOf(game, mark), certificate?.mark === mark ? certificate.table : undefined];
  if (level === 'human') throw new Error(`no computer plays ${mark}`);
  // A table's header has its checksum.
  const key = JSON.stringify([{ ...bare(upTo(game, 0)), playOut: undefined }, time, table?.slice(0, 32)]);
  const known = seated.get(mark);
  if (known?.key === key) return known.player;
  const player = await createPlayer(game, { mark, level, time, table, seed: Math.floor(Math.random() * 2 ** 32) });
  known?.player.free();
  seated.set(mark, { key, player });
  return player;
}

export async function guarantees(sitting: Sitting) {
  const given: Guarantees = {};
  for (const mark of MARKS.filter(mark => seatOf(sitting.game, mark) !== 'human')) given[mark] = (await playerOf(sitting, mark)).guarantee(sitting.game);
  return given;
}

export async function move(sitting: Sitting) {
  const { game } = sitting;
  return (await playerOf(sitting, moverAt(game, game.moves.length))).move(game);
}

export async function trace(sitting: Sitting, mark: Mark): Promise<Trace> {
  const [player, { toMove, outcome }] = [await playerOf(sitting, mark), await position(sitting.game)];
  const isPending = toMove === mark && !outcome;
  const game = isPending ? upTo(sitting.game, sitting.game.moves.length - 1) : sitting.game;
  const { moves } = game;
  const stepAt = (plies: number) => {
    const step = player.step(upTo(game, plies));
    return step && { ...step, reply: plies > 0 && moverAt(game, plies - 1) === mark ? moves[plies - 1] : null };
  };
  const current = stepAt(moves.length);
  const now = await position(game);
  const { legalMoves, marks, toMove: next } = now;
  const earlier = [...moves.keys()].filter(plies => moverAt(game, plies) !== mark).flatMap(plies => stepAt(plies) ?? []);
  if (!current || next === mark && !outcome) return { path: earlier, current, exits: [], marks, grounds: null };
  const grounds = outcome ? null : player.grounds(game);
  const inputs = inputsToTry({ shape: shapeOf(now), grounds }, legalMoves, moves.at(-1));
  const exits = inputs.flatMap(cell => player.step({ ...game, moves: [...moves, cell] }) ?? []);
  return { path: [...earlier, current], current, exits, marks, grounds, pending: isPending ? sitting.game.moves.at(-1) : undefined };
}
