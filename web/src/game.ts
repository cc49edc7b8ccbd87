// Small facts about a saved game.
import type { Mark, Position, SavedGame, Seat } from 'tictactoe-dfa';
import { otherMark } from '../../src/export/page/diagram.js';
import { placeOf } from '../../src/export/page/shape.js';

export const MARKS = ['X', 'O'] as const;

export const seatOf = (game: SavedGame, mark: Mark): Seat => mark === 'X' ? game.x ?? 'human' : game.o ?? 'best';

export const isWatched = (game: SavedGame) => MARKS.every(mark => seatOf(game, mark) !== 'human');

export function moverAt({ first = 'X', toMove = first }: SavedGame, ply: number): Mark {
  return ply % 2 ? otherMark(toMove) : toMove;
}

export const upTo = (game: SavedGame, plies: number): SavedGame =>
  ({ ...game, moves: game.moves.slice(0, plies), resigned: undefined });

/** Cells are called A1 to CV100, as in the engine's messages. The letters run on through the layers. */
export function shapeOf({ width, height, layers }: Position) {
  const letters = (column: number): string => (column < 26 ? '' : letters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + column % 26);
  const name = (cell: number) => {
    const { column, row, layer } = placeOf({ width, height }, cell);
    return letters(layer * width + column) + (row + 1);
  };
  return { width, height, layers, name };
}

/** What the board shows of any position. */
export function viewOf({ marks, winningCells, innerBoards, vanishing }: Position, moves: number[]) {
  return { marks, line: winningCells, innerBoards, vanishing, last: moves.at(-1) };
}
