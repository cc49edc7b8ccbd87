// The site's sentences about a game.
import type { Assessment, Mark, SavedGame } from 'tictactoe-dfa';
import { otherMark } from '../../src/export/js/rules.js';
import { MARKS, moverAt, seatOf, shapeOf } from './game.ts';
import type { Scene } from './match.ts';

const isYou = (game: SavedGame, mark: Mark) => MARKS.every(other => (seatOf(game, other) === 'human') === (other === mark));

export function playerName(game: SavedGame, mark: Mark) {
  const seat = seatOf(game, mark);
  return isYou(game, mark) ? 'You' : seat === 'human' ? 'A person' : `The computer (${seat})`;
}

export function statusOf({ game, shown, position, isOver, isPaused, isHumansTurn }: Scene) {
  const { outcome, toMove, restriction } = position;
  const [plies, last] = [shown.moves.length, shown.moves.at(-1)];
  if (shown !== game) return `Before move ${plies + 1}, with ${toMove} to move.`;
  const played = last === undefined ? '' : `${moverAt(game, plies - 1)} played ${shapeOf(position).name(last)}. `;
  if (isOver) {
    const winner = game.resigned ? otherMark(game.resigned) : outcome;
    const result = winner === 'X' || winner === 'O' ? isYou(game, winner) ? 'You win!' : `${winner} wins.` : 'It is a draw.';
    const explained = position.unusualRules && position.ending?.replace(/^. wins(?=[ :,])/, wins => result === 'You win!' ? 'You win' : wins);
    return `${game.resigned ? `${game.resigned} gave up. ` : played}${explained ?? result} Review the game, or play again.`;
  }
  if (!isHumansTurn) return played + (isPaused ? 'Paused.' : `${toMove} is thinking…`);
  return `${played}${isYou(game, toMove) ? 'Your move' : `${toMove} to move`}${restriction ? `, in ${restriction}` : ''}.`;
}

export function noteOf({ result, plies, estimate = 0 }: Assessment) {
  if (result === 'unknown') {
    const text = `${estimate > 0 ? '+' : estimate < 0 ? '−' : ''}${Math.round(100 * Math.abs(estimate))}`;
    return { text, spoken: 'an estimate', tone: 'guess' };
  }
  const verb = { win: 'wins', draw: 'draws', loss: 'loses' }[result];
  return { text: result[0].toUpperCase() + (plies ?? ''), spoken: plies ? `${verb} in ${plies} ${plies === 1 ? 'ply' : 'plies'}` : verb, tone: result };
}
