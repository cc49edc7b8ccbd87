// Small facts about a saved game.
import type { Mark, Position, SavedGame, Seat } from 'tictactoe-dfa';
import { otherMark } from '../../src/export/js/rules.js';
import { placeOf } from '../../src/export/page/shape.js';

export const MARKS = ['X', 'O'] as const;

export const seatOf = (game: SavedGame, mark: Mark): Seat => mark === 'X' ? game.x ?? 'human' : game.o ?? 'best';

/** Whether it was ended by the players, not by the board. */
export const isConceded = (game: SavedGame) => game.resigned !== undefined || game.drawn === true;

export const isWatched = (game: SavedGame) => MARKS.every(mark => seatOf(game, mark) !== 'human');

export const hasComputer = (game: SavedGame) => MARKS.some(mark => seatOf(game, mark) !== 'human');

export function moverAt({ first = 'X', toMove = first }: SavedGame, ply: number): Mark {
  return ply % 2 ? otherMark(toMove) : toMove;
}

export const upTo = (game: SavedGame, plies: number): SavedGame =>
  ({ ...game, moves: game.moves.slice(0, plies), resigned: undefined, forfeit: undefined, drawn: undefined, swap2: plies > 4 ? game.swap2 : undefined });

/** The same moves, without what people and programs have added to the record. */
export const bare = (game: SavedGame): SavedGame => ({ ...game, remarks: undefined, programs: undefined });

/** Cells are called A1 to CV100, as in the engine's messages. The letters run on through the layers. */
export function shapeOf({ width, height, layers, rowsFrom }: Position) {
  const letters = (column: number): string => (column < 26 ? '' : letters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + column % 26);
  const name = (cell: number) => {
    const { column, row, layer } = placeOf({ width, height }, cell);
    return letters(layer * width + column) + (rowsFrom === 'top' ? row + 1 : height - row);
  };
  return { width, height, layers, name };
}

/** In a nested game, the corners of the smallest board that holds all the legal moves. */
function boardToPlayIn({ width, innerBoards, legalMoves }: Position) {
  const holds = (corner: number, side: number, cell: number) => (cell - corner) % width < side && cell >= corner && cell < corner + side * width;
  const found = innerBoards.find(({ cell, side }) => legalMoves.length && legalMoves.every(move => holds(cell, side, move)));
  return found && [found.cell, found.cell + (found.side - 1) * (width + 1)];
}

/** What the board shows of any position. */
export function viewOf(position: Position, moves: number[]) {
  const { marks, winningCells, innerBoards, vanishing, forbidden } = position;
  return { marks, line: winningCells, innerBoards, vanishing, forbidden, attention: boardToPlayIn(position), last: moves.at(-1) };
}
