// The list of moves with its variations, and stepping through it.
import type { SavedGame } from 'tictactoe-dfa';
import { button, byId, currentIn, enable, html, refill } from '../../src/export/page/dom.js';
import { isConceded, moverAt, shapeOf } from './game.ts';
import type { Scene } from './match.ts';
import { sharedPlies, stepped, switched } from './study.ts';
import type { Study } from './study.ts';
import { concessionOf } from './words.ts';

/** Goes so many plies into a line of play from the start. */
export type Visit = (moves: number[], ply: number) => void;

const STEPS: Record<string, (study: Study) => Study> = {
  Home: study => stepped(study, -Infinity),
  ArrowLeft: study => stepped(study, -1),
  ArrowRight: study => stepped(study, 1),
  End: study => stepped(study, Infinity),
  ArrowUp: study => switched(study, -1),
  ArrowDown: study => switched(study, 1),
};
const stepButtons = [...byId('steps').querySelectorAll('button')];

function moveButton({ position }: Scene, game: SavedGame, ply: number, onChoose: () => void) {
  return button({ class: `move ${moverAt(game, ply)}`, tabindex: -1 }, onChoose, html('small', {}, `${ply + 1}.`), shapeOf(position).name(game.moves[ply]));
}

/** For play that goes on from the board. */
export function lineButtons(scene: Scene, line: number[], onVisit: Visit) {
  const [start, moves] = [scene.shown.moves.length, [...scene.shown.moves, ...line]];
  const buttons = line.map((_, index) => moveButton(scene, { ...scene.shown, moves }, start + index, () => onVisit(moves, start + index + 1)));
  buttons[0]?.removeAttribute('tabindex');
  return buttons;
}

export function showMoves(scene: Scene, onStudy: (study: Study) => void) {
  const { study } = scene;
  const rows = study.lines.map((game, line) => {
    // A variation starts where it leaves those above it.
    const from = Math.max(0, ...study.lines.slice(0, line).map(other => sharedPlies(game.moves, other.moves)));
    const remarks = (plies: number) => (line ? [] : game.remarks ?? []).filter(([at]) => Math.min(at, game.moves.length) === plies).map(([, text]) => html('q', {}, text));
    const moves = [...game.moves.keys()].slice(from).flatMap(ply => {
      const choice = moveButton(scene, game, ply, () => onStudy({ ...study, line, ply: ply + 1 }));
      if (ply + 1 === study.ply && sharedPlies(game.moves, scene.shown.moves) > ply) choice.setAttribute('aria-current', 'true');
      return [choice, ...remarks(ply + 1)];
    });
    return html('li', {}, ...remarks(0), ...moves, isConceded(game) ? html('span', { class: 'quiet' }, concessionOf(game)) : '');
  });
  refill(byId('moves'), rows, { centred: currentIn(rows) });
  for (const step of stepButtons) {
    const next = STEPS[step.value](study);
    enable(step, next.line !== study.line || next.ply !== study.ply);
  }
}

/** The keys work wherever they mean nothing else. Up and down scroll the page, so they need the focus here. */
export function onStep(change: (step: (study: Study) => Study) => void) {
  for (const step of stepButtons) step.onclick = () => step.getAttribute('aria-disabled') === 'true' || change(STEPS[step.value]);
  document.addEventListener('keydown', event => {
    const { key, target, altKey, ctrlKey, metaKey, defaultPrevented } = event;
    const isIn = (selector: string) => target instanceof Element && target.closest(selector);
    const scrolls = !['ArrowLeft', 'ArrowRight'].includes(key) && !isIn('#moves, #steps');
    if (!(key in STEPS) || altKey || ctrlKey || metaKey || defaultPrevented || scrolls || isIn('input, select, textarea')) return;
    event.preventDefault();
    change(STEPS[key]);
  });
}
