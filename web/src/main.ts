// Joins the page's controls to the match.
import { position, readRecord, writeRecord } from 'tictactoe-dfa';
import type { SavedGame } from 'tictactoe-dfa';
import { byId, enable, html } from '../../src/export/page/dom.js';
import { AdvisedBoard } from './advice.ts';
import { clearAutomaton, showAutomaton } from './automaton.ts';
import { bytesOf, download, onChosen, onDropped } from './files.ts';
import { MARKS, isWatched, upTo } from './game.ts';
import { gradeFiles } from './grading.ts';
import { fromFragment, toFragment } from './link.ts';
import { Match } from './match.ts';
import type { Audience, Scene } from './match.ts';
import { closeReview, openReview } from './review.ts';
import { fillSetup, onSetup, thinkingTime } from './setup.ts';
import { playerName, statusOf } from './words.ts';

const board = new AdvisedBoard(play);
let guarantees: Parameters<Audience['onGuarantees']>[0] = {};
let previous: SavedGame | undefined;

const match = new Match({
  thinkingTime,
  onScene,
  onTrace: (scene, traced) => showAutomaton(scene, traced, { onInput: play, onBack: () => void (scene.shown === scene.game && match.undo()) }),
  onGuarantees(given) {
    guarantees = given;
    if (match.scene) showPlayers(match.scene);
  },
});

function complain(message: string) {
  byId('problem').textContent = message;
  byId('problem').scrollIntoView({ block: 'nearest' });
}

function play(cell: number) {
  if (!match.scene?.isHumansTurn) return;
  match.play(cell).catch((error: Error) => { byId('advice').textContent = `${error.message.replace(/^moves\[\d+\]: /, '')}.`; });
}

function showPlayers({ game, position, isOver }: Scene) {
  byId('players').replaceChildren(...MARKS.map(mark => html('li', { 'aria-current': !isOver && mark === position.toMove },
    html('b', { class: mark }, mark), ` ${playerName(game, mark)} ${guarantees[mark]?.text ?? ''}`)));
}

function onScene(scene: Scene) {
  const { game, shown, position, isOver, isPaused, isHumansTurn } = scene;
  if (game !== previous) closeReview();
  previous = game;
  board.show(scene);
  showPlayers(scene);
  byId('title').textContent = position.title;
  byId('rules').textContent = position.unusualRules;
  document.title = `${position.title} · tictactoe-dfa`;
  Object.assign(byId('status'), { textContent: statusOf(scene), className: isOver ? 'banner' : '' });
  Object.assign(byId('pause'), { textContent: isPaused ? 'Go on' : 'Pause', hidden: !isWatched(game) || isOver || shown !== game });
  byId('problem').textContent = byId('kept').textContent = '';
  byId('again').hidden = !isOver;
  byId('resume').hidden = shown === game;
  enable(byId('undo'), shown === game && match.undoTarget !== undefined);
  enable(byId('hint'), isHumansTurn);
  enable(byId('review'), isOver && game.moves.length > 0);
  void toFragment(game).then(fragment => history.replaceState(null, '', fragment));
}

async function load(game: SavedGame) {
  clearAutomaton('Any states appear after the computer’s next move.');
  fillSetup(game, await position(game));
  await match.load(game);
}

/** The game before it stays in the browser's history, so that Back returns to it. */
async function start(game: SavedGame) {
  await position(game);
  if (match.scene?.game.moves.length) history.pushState(null, '', location.href);
  await load(game);
  byId('title').scrollIntoView({ block: 'nearest' });
}

async function followLink() {
  try {
    await load(await fromFragment(location.hash));
  } catch (error) {
    if (!match.scene) await load(await fromFragment(''));
    complain(`The link is not a game: ${(error as Error).message}`);
  }
}

/** A button that does nothing until there is a game, or while it is dimmed. */
function onPress(id: string, act: (scene: Scene) => unknown) {
  byId(id).onclick = () => void (match.scene && byId(id).getAttribute('aria-disabled') !== 'true' && act(match.scene));
}

onPress('undo', () => match.undo());
onPress('hint', () => board.hint());
onPress('values', () => board.toggleValues());
onPress('pause', scene => match.pause(!scene.isPaused));
onPress('resume', scene => match.pause(scene.isPaused));
onPress('again', scene => start(upTo(scene.game, 0)));
onPress('review', scene => openReview(scene, async move => {
  await match.lookBack(move.ply - 1);
  board.suggest(move.verdict === 'ok' ? move.cell : move.best, move.verdict === 'ok' ? 'was played' : 'is better than the move played');
}));
onPress('save', async scene => download('game.txt', await writeRecord(scene.game)));
onPress('copy', async () => {
  // A page that is not served securely has no clipboard.
  const isCopied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  byId('kept').textContent = isCopied ? 'The link is copied.' : `Copy this address: ${location.href}`;
});
onSetup(game => start(game).catch((error: Error) => complain(error.message)));
onChosen(byId('open'), byId('record-file'), ([file]) =>
  bytesOf(file).then(readRecord).then(start).catch((error: Error) => complain(`${file.name}: ${error.message}`)));
onChosen(byId('choose'), byId('strategy-files'), files => gradeFiles(files, start));
onDropped(files => gradeFiles(files, start));
window.onunhandledrejection = ({ reason }) => complain(reason instanceof Error ? reason.message : String(reason));
window.onhashchange = followLink;
void followLink();
