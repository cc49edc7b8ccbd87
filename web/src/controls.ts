// The words and buttons under the board.
import { byId, enable, html } from '../../src/export/page/dom.js';
import { MARKS, hasComputer } from './game.ts';
import type { Scene } from './match.ts';
import type { Guarantees } from './players.ts';
import { say } from './progress.ts';
import { isAtEnd } from './study.ts';
import { playerName, statusOf, toneOf } from './words.ts';

export function showControls(scene: Scene, canUndo: boolean) {
  const { study, shown, position, isOver, isComputersTurn } = scene;
  byId('title').textContent = position.title;
  byId('rules').textContent = position.rules;
  document.title = `${position.title} · tictactoe-dfa`;
  say(byId('status'), statusOf(scene), isComputersTurn ? 'working' : '');
  byId('status').className = isOver ? `banner ${toneOf(scene)}` : '';
  byId('problem').textContent = byId('kept').textContent = '';
  byId('pause').textContent = study.isPaused ? 'Go on' : 'Pause';
  (byId('time') as HTMLSelectElement).value = String(study.time);
  const isCurrent = isAtEnd(study);
  const shows = { again: isCurrent && isOver, pause: isCurrent && !isOver && hasComputer(shown), undo: isCurrent, resume: !isCurrent, adopt: !isCurrent, retry: false };
  const focused = document.activeElement;
  for (const [id, isShown] of Object.entries(shows)) byId(id).hidden = !isShown;
  if (focused instanceof HTMLElement && focused.hidden) byId('moves').focus({ preventScroll: true });
  enable(byId('undo'), canUndo);
  enable(byId('hint'), !isOver && !isComputersTurn);
}

export function showPlayers({ shown, position, isOver }: Scene, guarantees: Guarantees) {
  byId('players').replaceChildren(...MARKS.map(mark => html('li', { 'aria-current': !isOver && mark === position.toMove },
    html('b', { class: mark }, mark), ` ${playerName(shown, mark)} ${guarantees[mark]?.text ?? ''}`.replace(/, $/, ''))));
}

export function complain(message: string) {
  byId('problem').textContent = message;
  byId('problem').scrollIntoView({ block: 'nearest' });
}

export function showFailure(status: string, cause: string) {
  say(byId('status'), status);
  complain(cause);
  byId('retry').hidden = false;
}
