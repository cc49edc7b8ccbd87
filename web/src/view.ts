// The game's board, with whatever the panels draw on it.
import { Board } from '../../src/export/page/board.js';
import type { BoardView } from '../../src/export/page/board.js';
import { byId } from '../../src/export/page/dom.js';
import { shapeOf, viewOf } from './game.ts';
import type { Scene } from './match.ts';

type Decoration = Pick<BoardView, 'hint' | 'played' | 'notes' | 'grounds'>;

export class GameView {
  readonly #board: Board;
  #scene?: Scene;
  #decoration: Decoration = {};

  constructor(onChoose: (cell: number) => void) {
    this.#board = new Board(byId('board'), onChoose);
  }

  show(scene: Scene, decoration: Decoration) {
    [this.#scene, this.#decoration] = [scene, {}];
    this.decorate(decoration);
  }

  /** It lasts until the next scene. */
  decorate(decoration: Decoration) {
    if (!this.#scene) return;
    const { position, shown, isOver, isComputersTurn } = this.#scene;
    const playable = new Set(isOver || isComputersTurn ? [] : position.legalMoves);
    this.#decoration = { ...this.#decoration, ...decoration };
    this.#board.show(shapeOf(position), { ...viewOf(position, shown.moves), ...this.#decoration, isPlayable: cell => playable.has(cell) });
  }

  focus() {
    this.#board.focus();
    byId('board').scrollIntoView({ block: 'nearest' });
  }
}
