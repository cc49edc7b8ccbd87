// Joins the page's controls and panels to the match.
import { position, readPosition, readRecord, writeRecord } from 'tictactoe-dfa';
import type { Grounds, SavedGame } from 'tictactoe-dfa';
import { byId } from '../../src/export/page/dom.js';
import { Adviser } from './advice.ts';
import { clearAutomaton, showAutomaton } from './automaton.ts';
import { complain, showControls, showFailure, showPlayers } from './controls.ts';
import { closeEditor, openEditor } from './editor.ts';
import { bytesOf, download, onChosen, onDropped } from './files.ts';
import { bare, upTo } from './game.ts';
import { Grader } from './grading.ts';
import { USUAL_TIME, fromFragment, toFragment } from './link.ts';
import { Match } from './match.ts';
import type { Scene } from './match.ts';
import { onStep, showMoves } from './moves.ts';
import { causeOf, say } from './progress.ts';
import { Prover } from './proving.ts';
import { Reviewer } from './review.ts';
import { fillSetup, gameInForm, onSetup, submitIfEdited } from './setup.ts';
import { atEnd, stepped, studyOf, visited, withGame } from './study.ts';
import type { Study } from './study.ts';
import { onTab, openTab, showTab } from './tabs.ts';
import { GameView } from './view.ts';

const isNarrow = matchMedia('(max-width: 48rem)').matches;
const input = (id: string) => byId(id) as HTMLInputElement;

const view = new GameView(play);
const adviser = new Adviser(view, visit);
const reviewer = new Reviewer(visit);
const prover = new Prover(visit, challenge);
const grader = new Grader(open);
let grounds: Grounds | null | undefined;

const match = new Match({
  onScene(scene) {
    grounds = null;
    closeEditor();
    view.show(scene, panelDecoration(scene));
    adviser.show(scene);
    showControls(scene, match.undoTarget !== undefined);
    showMoves(scene, study => match.show(study));
    void remember(scene.study);
  },
  onTrace(scene, traced) {
    const isPending = traced?.trace.pending !== undefined;
    const onInput = (cell: number) => isPending ? visit([...scene.shown.moves.slice(0, -1), cell], scene.shown.moves.length) : play(cell);
    showAutomaton(scene, traced, { onInput, onBack: () => scene.isLive ? match.undo() : change(study => stepped(study, isPending ? -3 : -2)) });
    grounds = traced?.trace.grounds;
    if (openTab === 'automaton') view.decorate(panelDecoration(scene));
  },
  onGuarantees: showPlayers,
  onFailure: ({ position, isComputersTurn }, cause) => showFailure(isComputersTurn ? `${position.toMove} cannot move.` : byId('status').textContent ?? '', cause),
});

/** What the open panel draws on the board. */
function panelDecoration(scene: Scene) {
  const drawn = openTab === 'automaton' && input('grounds').checked ? grounds : null;
  return { grounds: drawn, ...openTab === 'review' ? reviewer.show(scene) : { played: null } };
}

function change(edit: (study: Study) => Study) {
  if (match.scene) void match.show(edit(match.scene.study));
}

function visit(moves: number[], ply: number) {
  change(study => visited(study, moves, ply));
}

function play(cell: number) {
  if (!match.scene || match.scene.isOver || match.scene.isComputersTurn) return;
  match.play(cell).catch((error: Error) => say(byId('advice'), `${error.message.replace(/^moves\[\d+\]: /, '')}.`));
}

/** The address holds the line on the board, and the browser's history the whole study. */
async function remember(study: Study) {
  const fragment = await toFragment(study);
  try {
    history.replaceState(study, '', fragment);
  } catch {
    // A browser refuses this when it comes very often. The next time makes up for it.
  }
}

async function load(study: Study) {
  fillSetup(study.lines[0], await position(study.lines[0]));
  clearAutomaton('Any states appear after the computer’s next move.');
  reviewer.clear();
  prover.stop();
  if (openTab === 'review') showTab('automaton');
  await match.show(study);
}

/** The study before it stays in the browser's history, so that Back returns to it. */
async function start(game: SavedGame, more: Partial<Study> = {}) {
  await position(game);
  const before = match.scene?.study;
  if (before?.lines.some(line => line.moves.length || line.board)) history.pushState(before, '', location.href);
  await load({ ...studyOf(game, before?.time ?? USUAL_TIME), ...more });
  if (isNarrow) byId('new-game').removeAttribute('open');
  view.focus();
}

/** A game that is brought here waits. */
function open(game: SavedGame) {
  return start(game, { isPaused: true }).then(() => byId('moves').focus({ preventScroll: true }));
}

function challenge(game: SavedGame, certificate: Study['certificate']) {
  byId('automaton').click();
  void start(bare(game), { certificate });
}

async function followLink() {
  try {
    await load(history.state ?? await fromFragment(location.hash));
  } catch (error) {
    const isLoaded = await position().then(() => true, () => false);
    if (!isLoaded) return showFailure('The engine did not start.', causeOf(error));
    await (match.scene ? remember(match.scene.study) : load(await fromFragment('')));
    complain(`The link is not a game: ${causeOf(error)}`);
  }
}

async function readTyped() {
  try {
    const usual = gameInForm();
    const game = await readPosition(input('typed').value, usual);
    await open(game.programs ? game : { x: usual.x, o: usual.o, ...game });
    const { title, rowsFrom } = await position(game);
    say(byId('typed-result'), `It was read as ${title}, and row 1 is at the ${rowsFrom} here. For other rules, choose them under New game and show it again.`);
  } catch (error) {
    say(byId('typed-result'), `${causeOf(error)}. If it is for other rules, choose them under New game first.`, 'failed');
  }
}

/** A button that does nothing until there is a game, or while it is dimmed. */
function onPress(id: string, act: (scene: Scene) => unknown) {
  byId(id).onclick = () => void (match.scene && byId(id).getAttribute('aria-disabled') !== 'true' && act(match.scene));
}

onPress('undo', () => match.undo());
onPress('hint', scene => adviser.hint(scene));
onPress('values', () => adviser.toggleValues());
onPress('pause', () => change(study => ({ ...study, isPaused: !study.isPaused })));
onPress('resume', () => change(atEnd));
onPress('adopt', ({ shown }) => change(study => ({ ...withGame(study, shown), isPaused: false })));
onPress('again', ({ shown }) => submitIfEdited() || start(bare(upTo(shown, 0))));
onPress('prove', scene => prover.isRunning ? prover.stop('Stopped, with nothing proven.') : prover.start(scene));
onPress('show-typed', readTyped);
onPress('set-up', async scene => {
  await match.show({ ...scene.study, isPaused: true });
  say(byId('typed-result'), '');
  openEditor(scene, game => game ? open(game) : match.show(scene.study).then(() => view.focus()));
});
onPress('save', async ({ study: { lines: [game, ...others] } }) => download('game.txt', await writeRecord({ ...game, variations: others.map(other => other.moves) })));
onPress('copy', async ({ study }) => {
  const link = new URL(await toFragment(study), location.href).href;
  // A page that is not served securely has no clipboard.
  const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  byId('kept').textContent = isCopied ? 'The link is copied.' : `Copy this address: ${link}`;
});
onTab(async tab => {
  adviser.showLines(tab === 'analysis');
  if (match.scene) view.decorate({ hint: null, ...panelDecoration(match.scene) });
  if (match.scene && tab === 'review' && await reviewer.open(match.scene)) view.decorate(panelDecoration(match.scene));
});
onStep(change);
onSetup(game => start(game).catch(error => complain(causeOf(error))));
onChosen(byId('open'), byId('record-file'), ([file]) => bytesOf(file).then(readRecord).then(open).catch(error => complain(`${file.name}: ${causeOf(error)}`)));
onChosen(byId('choose'), byId('strategy-files'), files => grader.receive(files));
onChosen(byId('choose-folder'), byId('strategy-folder'), files => grader.receive(files));
onDropped(files => grader.receive(files));
byId('retry').onclick = () => match.scene ? change(study => study) : followLink();
byId('time').onchange = () => change(study => ({ ...study, time: Number(input('time').value) }));
byId('grounds').onchange = () => match.scene && view.decorate(panelDecoration(match.scene));
// After a click the arrow keys step through the moves. Whoever came by keyboard stays on the board.
byId('board').onclick = ({ detail, target }) => detail && (target as Element).closest('.grid') && byId('moves').focus({ preventScroll: true });
byId('to-grading').onclick = () => byId('choose').focus();
byId('new-game').toggleAttribute('open', !isNarrow);
// On a phone the moves and the panels have to be near the board.
if (isNarrow) byId('study').append(byId('terms'));
window.onunhandledrejection = ({ reason }) => complain(causeOf(reason));
window.onpopstate = followLink;
void followLink();
