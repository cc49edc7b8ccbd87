// A game with its variations, and the place in them that is on the board. No change here loses a move.
import type { Mark, SavedGame } from 'tictactoe-dfa';
import { isConceded, upTo } from './game.ts';

export interface Study {
  /** Each from the start. The first is the game itself. */
  lines: SavedGame[];
  line: number;
  ply: number;
  /** Whether the computer waits, so that the visitor moves for both sides. */
  isPaused: boolean;
  /** For a search, in milliseconds. */
  time: number;
  /** A proof that one side follows. */
  certificate?: { mark: Mark; table: Uint8Array };
}

export function studyOf({ variations = [], ...game }: SavedGame, time: number, isPaused = false): Study {
  return { lines: [game, ...variations.map(moves => ({ ...upTo(game, 0), moves }))], line: 0, ply: game.moves.length, isPaused, time };
}

export const lineOf = ({ lines, line }: Study) => lines[line];

export const shownOf = (study: Study) => study.ply < lineOf(study).moves.length ? upTo(lineOf(study), study.ply) : lineOf(study);

/** Whether the board shows the game as it stands. */
export const isAtEnd = ({ lines, line, ply }: Study) => line === 0 && ply === lines[0].moves.length;

export const atEnd = (study: Study): Study => ({ ...study, line: 0, ply: study.lines[0].moves.length });

export function sharedPlies(one: readonly number[], other: readonly number[]) {
  const first = one.findIndex((cell, ply) => cell !== other[ply]);
  return first < 0 ? one.length : first;
}

export const startsWith = (moves: readonly number[], start: readonly number[]) => sharedPlies(start, moves) === start.length;

/** Goes so far into a line of play, which becomes a variation unless it is known. */
export function visited(study: Study, moves: number[], ply = moves.length): Study {
  const { lines } = study;
  const known = [study.line, ...lines.keys()].find(line => startsWith(lines[line].moves, moves));
  if (known !== undefined) return { ...study, line: known, ply };
  const longer = { ...upTo(lineOf(study), sharedPlies(moves, lineOf(study).moves)), moves };
  const extended = lines.findIndex((game, line) => line > 0 && !isConceded(game) && startsWith(moves, game.moves));
  return extended < 0 ? { ...study, lines: [...lines, longer], line: lines.length, ply } : { ...study, lines: lines.with(extended, longer), line: extended, ply };
}

/** Makes this the game, and keeps the one before as a variation. */
export function withGame(study: Study, game: SavedGame): Study {
  const others = study.lines.filter(other => other !== game && (isConceded(other) || !startsWith(game.moves, other.moves)));
  return atEnd({ ...study, lines: [game, ...others] });
}

export function played(study: Study, cell: number): Study {
  const shown = shownOf(study);
  const moves = [...shown.moves, cell];
  return isAtEnd(study) ? withGame(study, { ...shown, moves }) : visited(study, moves);
}

/** Some plies on or back. At the end of a line it goes on in one that is longer. */
export function stepped(study: Study, plies: number): Study {
  const { moves } = lineOf(study);
  const isAtLast = study.ply === moves.length && plies > 0;
  const longer = study.lines.findIndex(other => other.moves.length > moves.length && startsWith(other.moves, moves));
  const line = isAtLast && longer >= 0 ? longer : study.line;
  return { ...study, line, ply: Math.max(0, Math.min(study.ply + plies, study.lines[line].moves.length)) };
}

/** To the next or the previous line, at the first move that sets it apart. */
export function switched(study: Study, by: 1 | -1): Study {
  const line = (study.line + by + study.lines.length) % study.lines.length;
  const { moves } = study.lines[line];
  return line === study.line ? study : { ...study, line, ply: Math.min(sharedPlies(moves, lineOf(study).moves) + 1, moves.length) };
}
