// The automaton beside the board.
import type { Mark, Step } from 'tictactoe-dfa';
import { drawNeighbourhood, legend, stateName } from '../../src/export/page/diagram.js';
import { byId } from '../../src/export/page/dom.js';
import { inWords } from '../../src/export/page/grounds.js';
import { shapeOf } from './game.ts';
import type { Scene } from './match.ts';
import type { Trace } from './players.ts';

const MAX_TRAIL = 8;

export function clearAutomaton(why: string) {
  byId('about').textContent = why;
  for (const id of ['legend', 'trail', 'near', 'rule']) byId(id).replaceChildren();
  byId('draws-grounds').hidden = true;
}

/** The numbers of two proofs' states have nothing to do with each other. */
const changesProof = (step: Step, before?: Step) => before && (step.input === null || step.isImprovised !== before.isImprovised);

function trailOf(path: Step[]) {
  const words = path.map((step, index) => {
    const [before, name] = [path[index - 1], stateName(step.state)];
    return changesProof(step, before) ? `⇒ another proof: ${name}` : !before ? name : step.state === before.state ? '↺' : `→ ${name}`;
  });
  return (words.length > MAX_TRAIL ? '… ' : '') + words.slice(-MAX_TRAIL).join(' ');
}

export function showAutomaton(
  { position }: Scene,
  traced: { mark: Mark; trace: Trace } | undefined,
  actions: { onInput(cell: number): void; onBack(): void },
) {
  if (position.innerBoards.length) return clearAutomaton('This game is too large for an automaton, so the computer searches a tree of moves instead.');
  if (!traced) return clearAutomaton('Only the level “best” follows an automaton. Start a game against it, and its states appear here.');
  const { mark: own, trace: { path, current, exits, marks, grounds, pending } } = traced;
  if (!current) {
    const lack = path.length ? `The game has left the automaton after ${stateName(path[path.length - 1].state)}` : 'There is no automaton for this position';
    return clearAutomaton(`${lack}, so ${own} works out each move. Under Analysis, Prove makes one that it will keep to.`);
  }
  if (!path.length) return clearAutomaton(`The first state appears with ${own}’s move.`);
  const shape = shapeOf(position);
  byId('about').textContent = [
    `${own} reads a cell, changes state, and answers. An arrow reads “cell / reply”.`,
    current.isImprovised && 'These states are of a proof that it made during this game.',
    pending !== undefined && `It is yet to answer ${shape.name(pending)}.`,
  ].filter(Boolean).join(' ');
  const endings = (['win', 'draw', 'loss'] as const).filter(ending => [current, ...exits].some(step => step.ending === ending));
  const previous = changesProof(current, path.at(-2)) ? undefined : path.at(-2);
  byId('rule').textContent = grounds ? inWords(grounds) : '';
  byId('draws-grounds').hidden = !grounds;
  byId('legend').replaceChildren(legend(endings, own, grounds));
  byId('trail').textContent = trailOf(path);
  drawNeighbourhood(byId('near'), { shape, own, marks, current, previous, exits, grounds, pending, ...actions });
}
