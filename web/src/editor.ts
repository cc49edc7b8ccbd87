// Setting marks up by hand, on a board of its own.
import { position } from 'tictactoe-dfa';
import type { Mark, SavedGame } from 'tictactoe-dfa';
import { Board } from '../../src/export/page/board.js';
import { byId } from '../../src/export/page/dom.js';
import { bare, shapeOf, upTo } from './game.ts';
import type { Scene } from './match.ts';
import { causeOf, say } from './progress.ts';

const form = byId('editor') as HTMLFormElement;
const choice = (name: string) => form.elements.namedItem(name) as RadioNodeList;
let onCell = (cell: number): unknown => cell;
const board = new Board(byId('editor-board'), cell => onCell(cell));

export function closeEditor() {
  [form.hidden, byId('playing').hidden] = [true, false];
}

/** It starts from the marks on the board. `onDone` gets no game if it is cancelled. */
export function openEditor({ shown, position: now }: Scene, onDone: (game?: SavedGame) => void) {
  if (now.innerBoards.length || shown.marks) throw new Error('In this game the marks alone do not say how play goes on. Type its moves instead.');
  const marks = [...now.marks];
  const draw = () => board.show(shapeOf(now), { marks, isPlayable: () => true });
  [form.hidden, byId('playing').hidden] = [false, true];
  choice('toMove').value = now.toMove;
  say(byId('editor-problem'), '');
  onCell = cell => {
    const mark = choice('brush').value as Mark;
    marks[cell] = marks[cell] === mark ? null : mark;
    draw();
  };
  byId('editor-clear').onclick = () => {
    marks.fill(null);
    draw();
  };
  byId('editor-cancel').onclick = () => onDone();
  form.onsubmit = event => {
    event.preventDefault();
    const rows = marks.map((mark, cell) => (cell && cell % now.width === 0 ? '/' : '') + (mark ?? '.')).join('');
    const game = { ...bare(upTo(shown, 0)), board: rows, toMove: choice('toMove').value as Mark };
    position(game).then(() => onDone(game), error => say(byId('editor-problem'), causeOf(error).replace(/^board: i/, 'I'), 'failed'));
  };
  draw();
  board.focus();
  form.scrollIntoView({ block: 'nearest' });
}
