// N-in-a-row for browsers and Node. A search runs on the caller's thread: in a page, use a worker.
import * as engine from './engine.js';
import { loadEngine, loadTables } from './loading.js';
import type {
  Analysis, Claim, Game, Grade, Grounds, Guarantee, Hint, Limits, Mark, PlayerOptions, Position, Puzzle, PuzzleOptions, Review, Rules, SavedGame,
  Solution, Step,
} from './types.js';

export { locateFiles } from './loading.js';
export type * from './types.js';

/** JSON would turn NaN into null, which means "not given", and a typed array into an object. */
function encode(options: unknown): string {
  return JSON.stringify(options ?? null, (_, value) => {
    if (ArrayBuffer.isView(value)) return Array.from(value as Int8Array);
    const isForeign = typeof value === 'number' ? !Number.isFinite(value) : ['bigint', 'function', 'symbol'].includes(typeof value);
    return isForeign ? String(value) : value;
  });
}

function bytesOf(data: Uint8Array | ArrayBuffer | string) {
  if (typeof data === 'string') return new TextEncoder().encode(data);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  throw new TypeError("give a file's contents as a string, a Uint8Array or an ArrayBuffer");
}

async function ask<Answer>(question: (options: string) => string, options: unknown): Promise<Answer> {
  const encoded = encode(options);
  await loadTables(encoded, 'question');
  return JSON.parse(question(encoded));
}

/** The board after a game's moves. An illegal one throws. */
export async function position(game: Game = {}): Promise<Position> {
  const encoded = encode(game);
  await loadEngine();
  return JSON.parse(engine.position(encoded));
}

/** The value of every legal move: proven, or else estimated. So many of the best get their `lines`. */
export const analyze = (options: Game & Limits & { lines?: number } = {}) => ask<Analysis>(engine.analyze, options);

/** A move to suggest to a person, and why; `null` once the game is over. */
export const hint = (options: Game & Limits = {}) => ask<Hint | null>(engine.hint, options);

/** A verdict on each of a game's moves. The limits are for each move. */
export const review = async (options: Game & Limits) => (await reviewInFull(options)).moves;

/** The same, with a sentence on the turning point. */
export const reviewInFull = (options: Game & Limits) => ask<Review>(engine.review, options);

/** Positions with exactly one right move. The same seed gives the same ones. */
export const puzzles = (options: Rules & PuzzleOptions = {}) => ask<Puzzle[]>(engine.puzzles, options);

/** The value of a position, if it can be proven within the limits. */
export const solve = (options: Game & Limits = {}) => ask<Solution>(engine.solve, options);

/** The same with the line of play, and the checked table that proves it. Only games with proof tables have that. */
export async function prove(options: Game & Limits = {}): Promise<Solution & { line: number[]; certificate: Table | null }> {
  const encoded = encode(options);
  await loadTables(encoded, 'question');
  const proof = engine.Proof.find(encoded);
  const [facts, table] = [JSON.parse(proof.facts()), proof.certificate()];
  return { ...facts, certificate: table ? wrap(table) : null };
}

async function seat(options: Game & PlayerOptions, table?: Uint8Array) {
  const isVaried = options?.vary || !['best', 'skill:100'].includes(options?.level ?? 'best');
  const encoded = encode(isVaried ? { ...options, seed: options.seed ?? Math.floor(Math.random() * 2 ** 53) } : options);
  await loadTables(encoded, 'player');
  return new engine.Player(encoded, table && bytesOf(table));
}

/** The cell that the computer takes. */
export async function bestMove(options: Game & PlayerOptions = {}): Promise<number> {
  const player = await seat(options);
  try {
    return player.choose(encode(options));
  } finally {
    player.free();
  }
}

/** The computer, for a whole game: it also tells its guarantee and its state. */
export interface Player {
  /** The cell that it takes for the side to move. */
  move(game: Game): number;
  /** What it promises from here on, if anything. */
  guarantee(game: Game): Guarantee | null;
  /** Where it stands in its automaton; `null` if it has none, or the game has left it. */
  step(game: Game): Step | null;
  /** Why the proof that it follows holds in this position; `null` if it follows none. */
  grounds(game: Game): Grounds | null;
  /** Gives its memory back at once, without waiting for the garbage collector. */
  free(): void;
}

/** A player for games with the rules of `game`. It plays `mark`, by default the side to move. `best` follows `table`, a table file's contents. */
export async function createPlayer(game: Game, options: PlayerOptions & { mark?: Mark; table?: Uint8Array } = {}): Promise<Player> {
  const player = await seat({ ...game, ...{ ...options, table: undefined } }, options?.table);
  return {
    move: game => player.choose(encode(game)),
    guarantee: game => JSON.parse(player.guarantee(encode(game))),
    step: game => JSON.parse(player.step(encode(game))),
    grounds: game => JSON.parse(player.grounds(encode(game))),
    free: () => player.free(),
  };
}

/** A plain table or a proof table. It plays O. */
export interface Table {
  readonly size: string;
  readonly win: number;
  /** The options that give its game. */
  readonly rules: Rules;
  readonly states: number;
  readonly isProof: boolean;
  /** What is proven for each starting order. A proof table that fails throws. */
  verify(): { xFirst: Claim; oFirst: Claim };
  /** How it fares against every opponent, in the games that `first` starts or else in all. `cellsFrom` is for its findings. */
  grade(options?: { first?: Mark; cellsFrom?: 0 | 1 }): Grade;
  /** The state after both sides' moves; `null` if they leave it. A proof gives no reply where any will do. */
  step(game?: Pick<Game, 'first' | 'moves'>): { state: number; reply: number | null } | null;
  /** As `generator dump` prints it. `c` and `js` give a player, and `html` a page that plays it. */
  export(format: 'states' | 'transitions' | 'json' | 'dot' | 'svg' | 'jflap' | 'c' | 'js' | 'html'): string;
  /** The file that the programs read. */
  toBytes(): Uint8Array;
  /** Gives its memory back at once, without waiting for the garbage collector. */
  free(): void;
}

function wrap(table: engine.Table): Table {
  const facts = JSON.parse(table.facts());
  return {
    ...facts,
    verify: () => JSON.parse(table.verify()),
    grade: (options = {}) => JSON.parse(table.grade(encode(options))),
    step: game => JSON.parse(table.step(encode({ ...game, ...facts.rules, playOut: true }))),
    export: format => table.export(String(format)),
    toBytes: () => table.bytes(),
    free: () => table.free(),
  };
}

/** Reads a table file, or a strategy in any text format. `rules` hold for a text that names no board, and `first` says whose games it is for. */
export async function readTable(data: Uint8Array | ArrayBuffer | string, rules: Rules & { first?: Mark } = {}) {
  await loadEngine();
  return wrap(engine.Table.read(bytesOf(data), encode(rules)));
}

/** Makes the complete table of a small board, or a proof table within the limits. */
export async function generateTable(options: Rules & Limits & { proof?: boolean } = {}) {
  await loadEngine();
  return wrap(engine.Table.generate(encode(options)));
}

/** Reads a record, SGF or a Piskvork game; of several, the first. */
export async function readRecord(data: Uint8Array | ArrayBuffer | string): Promise<SavedGame> {
  await loadEngine();
  return JSON.parse(engine.readRecord(bytesOf(data)));
}

/** Reads moves, a drawn board or a record, as people paste them. `usual` gives the rules for a text that names none. */
export async function readPosition(text: string, usual: Omit<Game, 'board' | 'moves' | 'toMove'> = {}): Promise<SavedGame> {
  await loadEngine();
  return JSON.parse(engine.readPosition(String(text), encode(usual)));
}

/** The text of a record, which `engine --load` resumes. */
export async function writeRecord(game: SavedGame) {
  await loadEngine();
  return engine.writeRecord(encode(game));
}
