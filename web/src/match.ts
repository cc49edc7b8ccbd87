// The game in progress: whose turn it is, the computers' moves, and looking back at earlier plies.
import { position } from 'tictactoe-dfa';
import type { Guarantee, Mark, Position, SavedGame } from 'tictactoe-dfa';
import { isConceded, isWatched, moverAt, seatOf, upTo } from './game.ts';
import { Remote } from './remote.ts';
import type { Trace } from './worker.ts';

/** So that a game between two computers can be followed. */
const WATCHING_PAUSE_MS = 600;

export interface Scene {
  /** The whole game, and the part of it that is on the board. */
  game: SavedGame;
  shown: SavedGame;
  position: Position;
  isOver: boolean;
  isPaused: boolean;
  isHumansTurn: boolean;
}

export interface Audience {
  onScene(scene: Scene): void;
  onGuarantees(guarantees: Partial<Record<Mark, Guarantee | null>>): void;
  /** Without a trace, nobody follows an automaton. */
  onTrace(scene: Scene, traced?: { mark: Mark; trace: Trace }): void;
  thinkingTime(): number;
}

export class Match {
  scene?: Scene;
  readonly #players = new Remote();

  constructor(private readonly audience: Audience) {}

  /** Takes up another game, which ends any search. A bad one throws, and changes nothing. */
  async load(game: SavedGame, isPaused = false) {
    await position(game);
    this.#players.stop();
    this.audience.onGuarantees({});
    const seating = this.#players.call('seat', game, this.audience.thinkingTime());
    void seating.then(guarantees => this.audience.onGuarantees(guarantees));
    await this.#show(game, game, isPaused);
  }

  async play(cell: number) {
    if (!this.scene) return;
    const game = { ...this.scene.game, moves: [...this.scene.game.moves, cell] };
    await this.#show(game, game, this.scene.isPaused);
  }

  /** The plies left by an undo: up to a person's last turn, or one less between computers. */
  get undoTarget() {
    if (!this.scene) return undefined;
    const { game } = this.scene;
    if (isConceded(game)) return game.moves.length;
    return [...game.moves.keys()].findLast(ply => isWatched(game) || seatOf(game, moverAt(game, ply)) === 'human');
  }

  async undo() {
    const plies = this.undoTarget;
    if (this.scene && plies !== undefined) await this.load(upTo(this.scene.game, plies), isWatched(this.scene.game));
  }

  async pause(isPaused: boolean) {
    if (this.scene) await this.#show(this.scene.game, this.scene.game, isPaused);
  }

  /** Puts an earlier position on the board, and keeps the game. */
  async lookBack(plies: number) {
    if (this.scene) await this.#show(this.scene.game, upTo(this.scene.game, plies), this.scene.isPaused);
  }

  async #show(game: SavedGame, shown: SavedGame, isPaused: boolean) {
    const now = await position(shown);
    const isOver = now.outcome !== null || isConceded(shown);
    const isLive = shown === game && !isOver;
    const isHumansTurn = isLive && seatOf(game, now.toMove) === 'human';
    const scene = this.scene = { game, shown, position: now, isOver, isPaused, isHumansTurn };
    this.audience.onScene(scene);
    void this.#trace(scene);
    if (isLive && !isHumansTurn && !isPaused) void this.#think(scene);
  }

  async #trace(scene: Scene) {
    const mark = (['O', 'X'] as const).find(mark => seatOf(scene.game, mark) === 'best');
    if (!mark) return this.audience.onTrace(scene);
    // A state includes its reply, so the picture waits for that.
    const plies = scene.shown.moves.length + Number(scene.position.toMove === mark && scene.position.outcome === null);
    if (plies > scene.game.moves.length) return;
    const trace = await this.#players.call('trace', upTo(scene.game, plies), mark);
    this.audience.onTrace(scene, { mark, trace });
  }

  async #think(scene: Scene) {
    const pause = new Promise(resolve => setTimeout(resolve, isWatched(scene.game) ? WATCHING_PAUSE_MS : 0));
    const [cell] = await Promise.all([this.#players.call('move', scene.game), pause]);
    if (scene === this.scene) await this.play(cell);
  }
}
