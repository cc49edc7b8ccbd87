// Cells count from 0, row by row and layer by layer. Sentences also name them by their coordinates, such as A1.

export type Mark = 'X' | 'O';
/** A skill runs from 0, which is `random`, to 100, which is `best`. */
export type Level = 'random' | 'easy' | 'medium' | 'hard' | 'best' | `skill:${number}`;
export type Seat = Level | 'human';
export type Result = 'win' | 'draw' | 'loss' | 'unknown';
export type Claim = 'always_wins' | 'never_loses' | null;

export interface Rules {
  /** A game by name, in place of `size` and `win`. */
  game?: 'tic-tac-toe' | 'misere' | 'three-marks' | 'torus' | 'maker-breaker' | 'qubic' | 'gomoku' | 'renju' | 'caro' | 'ultimate' | 'strategic';
  /** Such as `4`, `'7x6'` or `'4x4x4'`; 3 to 100 a side. By default that of `board`, or else 3. */
  size?: number | string;
  /** How many in a row win; by default the shortest side. */
  win?: number;
  /** The winning sets in place of lines. A text is read as the programs read a file, with cells from 1. */
  sets?: string | readonly (readonly number[])[];
  /** Lines run on round the edges. */
  wrap?: boolean;
  /** Only the first player's sets count; the second wins by blocking them all. */
  makerBreaker?: boolean;
  /** Whoever completes a set loses. */
  misere?: boolean;
  /** A side keeps its last so many marks. */
  marks?: number;
  /** With five in a row, what counts as a five; `freestyle` by default. */
  rule?: 'freestyle' | 'standard' | 'caro' | 'caro-overline' | 'renju';
}

export interface Game extends Rules {
  /** Who moves first; X by default. */
  first?: Mark;
  /** A position to start from, such as `'o.x/.x./...'`, or an array of rows or of cells. */
  board?: string | readonly (string | number | null)[] | readonly (readonly (string | number | null)[])[];
  /** Whose turn it is on `board`, whose counts of marks may then be anything. */
  toMove?: Mark;
  /** Both sides' cells, in order. */
  moves?: readonly number[];
  /** Go on past a dead draw, until the board is full. */
  playOut?: boolean;
  /** The house rules of the nested games. */
  drawnBoards?: 'nobody' | 'both';
  wonBoards?: 'closed' | 'open';
  tiebreak?: 'none' | 'boards';
}

/** What a record holds. By default a person plays X, and `best` O. */
export interface SavedGame extends Game {
  /** The marks that were set up, if any. */
  board?: string;
  moves: number[];
  x?: Seat;
  o?: Seat;
  /** The outside programs that played in their place, as the record names them. They are never run. */
  programs?: { x?: string; o?: string };
  /** Its titles and comments, each after so many moves. */
  remarks?: [plies: number, text: string][];
  /** Other lines of play, each from the start. A record has them as comments. */
  variations?: number[][];
  resigned?: Mark;
  /** The reason, if that side did not resign but forfeited. */
  forfeit?: string;
  /** Whether a draw was agreed. */
  drawn?: boolean;
  /** As a record has it: who opened by Swap2, and the stones at the choice. */
  swap2?: string;
}

/** With neither limit, a search takes up to a second. */
export interface Limits {
  /** In milliseconds. With `Infinity`, `solve` and `prove` go on until they have an answer. */
  time?: number;
  /** Without a `time`, the answer is repeatable. */
  nodes?: number;
}

export interface PlayerOptions extends Limits {
  /** `best` by default. */
  level?: Level;
  /** Whether `best` chooses at random among moves that are equally good. It keeps its guarantee. */
  vary?: boolean;
  /** Makes its random choices repeatable. Without it they differ from call to call. */
  seed?: number;
}

export interface Position {
  /** Such as "15x15, 5 in a row". */
  title: string;
  width: number;
  height: number;
  layers: number;
  marks: (Mark | null)[];
  /** The mark that goes with the next move. */
  vanishing: number | null;
  /** In renju, the free cells that the side to move may not play. */
  forbidden: number[];
  /** The edge that has row 1 in the coordinates of its sentences. */
  rowsFrom: 'top' | 'bottom';
  /** How the game is played, in words. */
  rules: string;
  /** What is not as in plain N in a row, in words. */
  unusualRules: string | null;
  /** How the game ended, in words. */
  ending: string | null;
  toMove: Mark;
  legalMoves: number[];
  outcome: Mark | 'draw' | null;
  winningCells: number[];
  /** Those of a nested game, each from its top left cell. */
  innerBoards: { cell: number; side: number; winner: Mark | 'draw' | null }[];
  /** Where a nested game's next move has to go, in words. */
  restriction: string | null;
}

/** What a move is worth to the side that makes it. Every result but `unknown` is proven. */
export interface Assessment {
  cell: number;
  result: Result;
  /** Both sides' moves to the end, this one included, where that is proven. */
  plies: number | null;
  /** From -1 to 1, where the result is unknown. */
  estimate?: number;
}

export interface Analysis {
  best: number | null;
  moves: Assessment[];
  /** If they were asked for: the play expected from each of the best moves on, the best first. */
  lines?: number[][];
}

export interface Solution {
  /** For the side to move. */
  result: Result;
  plies: number | null;
  best: number | null;
  nodes: number;
}

export interface Hint {
  cell: number;
  /** Such as "wins in 3 moves". */
  why: string;
}

export interface ReviewedMove {
  /** From 1. */
  ply: number;
  mark: Mark;
  cell: number;
  verdict: 'ok' | 'threw_win' | 'threw_draw' | 'doubtful';
  best: number;
  proven: boolean;
  /** Such as "did not block C1". */
  why: string | null;
  /** The play expected from `best` on; empty if the verdict is `ok`. */
  line: number[];
  /** X's expected result after the move, from -1 to 1. */
  balance: number;
  isTurningPoint: boolean;
}

export interface Review {
  moves: ReviewedMove[];
  /** A sentence that names it, or says why there is none. */
  turningPoint: string;
}

export interface PuzzleOptions {
  /** 1 by default; there are fewer if no more are found. */
  count?: number;
  kind?: 'any' | 'win' | 'hold';
  /** The length of a win, in both sides' moves. */
  plies?: number;
  seed?: number;
}

export interface Puzzle {
  /** Those that lead to the position, in a game that X began. */
  moves: number[];
  answer: number;
  result: 'win' | 'draw';
  plies: number | null;
  /** From the answer on. */
  line: number[];
}

/** What all the states of a proof that a game is in rely on. */
export interface Grounds {
  /** That of the current state. */
  kind: 'won' | 'choice' | 'pairing' | 'regions' | 'potential' | 'distant';
  /** How the current state lies on the board, such as "turned clockwise". */
  symmetry: string | null;
  /** The free cells that have an answer of their own in the current state. */
  cells: number[];
  pairs: number[][];
  /** The opponent's open lines that a pair or a potential blocks. */
  lines: number[][];
  regions: number[][];
}

export interface Guarantee {
  /** As `guarantee` in the engine's JSON, such as `table` or `best_effort`. */
  kind: string;
  /** Continues a sentence that begins with the player's name. */
  text: string;
}

/** A player's arrival in a state of its automaton. */
export interface Step {
  /** From 1, as in a state list. */
  state: number;
  /** The state that read the input. In a proof it may be a part of the one before. */
  from: number | null;
  /** The opponent's cell; none at the start. */
  input: number | null;
  reply: number | null;
  ending: 'win' | 'draw' | 'loss' | 'open' | null;
  /** Whether any free cell will do as the reply. */
  isFree: boolean;
  /** Whether the state is one of a proof that was made during the game. */
  isImprovised: boolean;
}

export interface Grade {
  verdict: 'perfect' | 'never_loses' | 'loses' | 'incomplete' | 'unreadable';
  findings: string[];
  /** The shortest game that it loses, as O. */
  counterexample: SavedGame | null;
}
