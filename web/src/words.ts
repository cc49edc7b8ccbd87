// The site's sentences about a game.
import type { Assessment, Mark, SavedGame } from 'tictactoe-dfa';
import { otherMark } from '../../src/export/js/rules.js';
import { MARKS, isConceded, moverAt, seatOf, shapeOf } from './game.ts';
import type { Scene } from './match.ts';
import { isAtEnd } from './study.ts';

const isYou = (game: SavedGame, mark: Mark) => MARKS.every(other => (seatOf(game, other) === 'human') === (other === mark));

export function playerName(game: SavedGame, mark: Mark) {
  const seat = seatOf(game, mark);
  const name = isYou(game, mark) ? 'You' : seat === 'human' ? 'A person' : `The computer (${seat})`;
  return game.programs?.[mark === 'X' ? 'x' : 'o'] ? `${name}, in place of an outside program,` : name;
}

export function concessionOf({ resigned, forfeit }: SavedGame) {
  if (!resigned) return 'A draw was agreed.';
  return `${resigned} ${forfeit === undefined ? 'gave up' : `forfeited (${forfeit})`}, so ${otherMark(resigned)} wins.`;
}

/** A result's colour, as the visitor sees it. */
export function toneOf({ shown, position }: Scene) {
  const winner = shown.resigned ? otherMark(shown.resigned) : position.outcome;
  return winner !== 'X' && winner !== 'O' ? 'draw' : isYou(shown, winner) ? 'win' : isYou(shown, otherMark(winner)) ? 'loss' : '';
}

export function statusOf(scene: Scene) {
  const { study, shown, position, isOver, isLive, isComputersTurn } = scene;
  const { toMove, restriction, ending } = position;
  const last = shown.moves.at(-1);
  const played = last === undefined ? '' : `${moverAt(shown, shown.moves.length - 1)} played ${shapeOf(position).name(last)}. `;
  if (isOver) return `${isLive && toneOf(scene) === 'win' ? 'You win! ' : ''}${isConceded(shown) ? concessionOf(shown) : played + ending}`;
  if (isComputersTurn) return `${played}${toMove} is thinking…`;
  const turn = `${isLive && isYou(shown, toMove) ? 'Your move' : `${toMove} to move`}${restriction ? `, in ${restriction}` : ''}.`;
  return played + turn + (isLive ? '' : isAtEnd(study) ? ' Paused: you move for both sides.' : ' Try any move: the game is kept.');
}

export function noteOf({ result, plies, estimate = 0 }: Assessment) {
  if (result === 'unknown') {
    const text = `${estimate > 0 ? '+' : estimate < 0 ? '−' : ''}${Math.round(100 * Math.abs(estimate))}`;
    return { text, spoken: 'an estimate', tone: `guess lean${Math.round(3 * estimate)}` };
  }
  const verb = { win: 'wins', draw: 'draws', loss: 'loses' }[result];
  return { text: result[0].toUpperCase() + (plies ?? ''), spoken: plies ? `${verb} in ${plies} ${plies === 1 ? 'ply' : 'plies'}` : verb, tone: result };
}
