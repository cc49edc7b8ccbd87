// The computer's side of a study: its moves, its guarantees and its automaton.
import { position } from 'tictactoe-dfa';
import type { Mark, Position, SavedGame } from 'tictactoe-dfa';
import { hasComputer, isConceded, isWatched, moverAt, seatOf, upTo } from './game.ts';
import { causeOf } from './progress.ts';
import { Remote, Stopped } from './remote.ts';
import { isAtEnd, played, shownOf, withGame } from './study.ts';
import type { Study } from './study.ts';
import type { Guarantees, Trace } from './players.ts';

/** So that a game between two computers can be followed. */
const WATCHING_PAUSE_MS = 600;

export interface Scene {
  study: Study;
  /** The moves that are on the board. */
  shown: SavedGame;
  position: Position;
  isOver: boolean;
  /** Whether the game is being played. Else the visitor moves for both sides. */
  isLive: boolean;
  isComputersTurn: boolean;
}

export interface Audience {
  onScene(scene: Scene): void;
  onGuarantees(scene: Scene, guarantees: Guarantees): void;
  /** Without a trace, nobody follows an automaton. */
  onTrace(scene: Scene, traced?: { mark: Mark; trace: Trace }): void;
  onFailure(scene: Scene, cause: string): void;
}

const isForOnePosition = ([, guarantee]: [string, Guarantees[Mark]]) => guarantee?.kind === 'from_position';

export class Match {
  scene?: Scene;
  readonly #players = new Remote('playing');
  /** As they were last given in this run of play. */
  #guarantees?: Guarantees;
  #isServing = false;

  constructor(private readonly audience: Audience) {}

  /** Ends any search for a move. An illegal game throws, and changes nothing. */
  async show(study: Study, isPlayingOn = false) {
    const shown = shownOf(study);
    const now = await position(shown);
    const isOver = now.outcome !== null || isConceded(shown);
    const isLive = isAtEnd(study) && !(study.isPaused && hasComputer(shown));
    if (this.scene?.isComputersTurn) this.#players.stop();
    if (!isPlayingOn) this.#guarantees = undefined;
    const scene = this.scene = { study, shown, position: now, isOver, isLive, isComputersTurn: isLive && !isOver && seatOf(shown, now.toMove) !== 'human' };
    this.audience.onScene(scene);
    this.audience.onGuarantees(scene, Object.fromEntries(Object.entries(this.#guarantees ?? {}).filter(entry => !isForOnePosition(entry))));
    void this.#serve();
  }

  async play(cell: number) {
    if (this.scene) await this.show(played(this.scene.study, cell), this.scene.isLive);
  }

  /** The plies left by an undo: up to a person's last turn, or one less where the visitor moves for both or for neither. */
  get undoTarget() {
    if (!this.scene || !isAtEnd(this.scene.study)) return undefined;
    const { shown, isLive } = this.scene;
    if (isConceded(shown)) return shown.moves.length;
    return [...shown.moves.keys()].findLast(ply => !isLive || isWatched(shown) || seatOf(shown, moverAt(shown, ply)) === 'human');
  }

  async undo() {
    const plies = this.undoTarget;
    if (!this.scene || plies === undefined) return;
    const { study, shown } = this.scene;
    await this.show({ ...withGame(study, upTo(shown, plies)), isPaused: study.isPaused || isWatched(shown) });
  }

  /** Attends to the latest scene, and skips those that come and go meanwhile. */
  async #serve() {
    if (this.#isServing) return;
    this.#isServing = true;
    for (let served; this.scene && this.scene !== served;) {
      const scene: Scene = served = this.scene;
      await this.#attend(scene).catch(error => error instanceof Stopped || scene !== this.scene || this.audience.onFailure(scene, causeOf(error)));
    }
    this.#isServing = false;
  }

  async #attend(scene: Scene) {
    const { study: { time, certificate }, shown, isLive, isOver, isComputersTurn } = scene;
    const sitting = { game: shown, time, certificate };
    const isStale = !this.#guarantees || !isComputersTurn && Object.entries(this.#guarantees).some(isForOnePosition);
    if (isLive && !isOver && isStale) {
      const guarantees = await this.#players.call('guarantees', sitting);
      if (scene !== this.scene) return;
      this.audience.onGuarantees(scene, this.#guarantees = guarantees);
    }
    const mark = certificate?.mark ?? (['O', 'X'] as const).find(mark => seatOf(shown, mark) === 'best');
    // A state includes its reply, so the picture waits for that.
    if (!mark || !isComputersTurn || scene.position.toMove !== mark) {
      const traced = mark && { mark, trace: await this.#players.call('trace', sitting, mark) };
      if (scene !== this.scene) return;
      this.audience.onTrace(scene, traced);
    }
    if (!isComputersTurn) return;
    const pause = new Promise(resolve => setTimeout(resolve, isWatched(shown) ? WATCHING_PAUSE_MS : 0));
    const [cell] = await Promise.all([this.#players.call('move', sitting), pause]);
    if (scene === this.scene) await this.play(cell);
  }
}
