// Replaying the game that a strategy loses.
import { position } from 'tictactoe-dfa';
import type { SavedGame } from 'tictactoe-dfa';
import { Board } from '../../src/export/page/board.js';
import { byId } from '../../src/export/page/dom.js';
import { moverAt, shapeOf, upTo, viewOf } from './game.ts';

const REPLAY_MS = 700;

const board = new Board(byId('replay-board'), () => {});
const slider = byId('replay-ply') as HTMLInputElement;
let timer: number | undefined;

export function closeReplay() {
  clearTimeout(timer);
  byId('replay').hidden = true;
}

export function replay(name: string, game: SavedGame) {
  const show = async (plies: number) => {
    const shown = upTo(game, plies);
    const now = await position(shown);
    const shape = shapeOf(now);
    board.show(shape, { ...viewOf(now, shown.moves), isPlayable: () => false });
    slider.valueAsNumber = plies;
    byId('replay-status').textContent = plies === 0 ? 'The strategy is O.'
      : `Move ${plies}: ${moverAt(game, plies - 1)} plays ${shape.name(game.moves[plies - 1])}${now.outcome === 'X' ? ' and wins' : ''}.`;
  };
  const run = (plies: number) => {
    void show(plies);
    if (plies < game.moves.length) timer = setTimeout(run, REPLAY_MS, plies + 1);
  };
  clearTimeout(timer);
  byId('replay').hidden = false;
  byId('replay-title').textContent = `How ${name} loses`;
  slider.max = String(game.moves.length);
  slider.oninput = () => {
    clearTimeout(timer);
    void show(slider.valueAsNumber);
  };
  run(matchMedia('(prefers-reduced-motion: reduce)').matches ? game.moves.length : 0);
}
