// Proving the position on the board, for as long as it takes, and offering the certificate.
import type { Mark, SavedGame } from 'tictactoe-dfa';
import { otherMark } from '../../src/export/js/rules.js';
import { button, byId, html } from '../../src/export/page/dom.js';
import { download } from './files.ts';
import type { Scene } from './match.ts';
import { lineButtons } from './moves.ts';
import type { Visit } from './moves.ts';
import { say, watch } from './progress.ts';
import { Remote } from './remote.ts';
import type { Study } from './study.ts';
import type { Tasks } from './worker.ts';

type Proof = Awaited<ReturnType<Tasks['prove']>>;

export class Prover {
  readonly #worker = new Remote('whole');
  #clock?: number;

  constructor(private readonly onVisit: Visit, private readonly onChallenge: (game: SavedGame, certificate: Study['certificate']) => void) {}

  get isRunning() {
    return this.#clock !== undefined;
  }

  /** With the words that are left in its place. */
  stop(words = '') {
    this.#worker.stop();
    this.#stopClock();
    say(byId('proving'), words);
    byId('proof').replaceChildren();
  }

  async start(scene: Scene) {
    const { length } = scene.shown.moves;
    const [where, started] = [length ? `after move ${length}` : 'at the start', Date.now()];
    this.stop();
    byId('prove').textContent = 'Stop';
    const clock = this.#clock = setInterval(() => { byId('prove').textContent = `Stop (${Math.round((Date.now() - started) / 1000)} s)`; }, 1000);
    const proof = await watch(byId('proving'), `Proving the position ${where}. It goes on until you stop it…`, this.#worker.call('prove', scene.shown));
    if (clock === this.#clock) this.#stopClock();
    if (proof) this.#show(scene, proof, where);
  }

  #stopClock() {
    clearInterval(this.#clock);
    this.#clock = undefined;
    byId('prove').textContent = 'Prove';
  }

  #show(scene: Scene, { result, plies, line, certificate }: Proof, where: string) {
    if (result === 'unknown') return say(byId('proving'), `The search ended without a proof of the position ${where}.`);
    const { toMove } = scene.position;
    // In a draw the visitor gets the move.
    const mark: Mark = result === 'win' ? toMove : otherMark(toMove);
    const value = result === 'draw' ? 'it is a draw' : `${mark} wins${plies ? ` in ${plies} ${plies === 1 ? 'ply' : 'plies'}` : ''}`;
    const evidence = certificate ? `Its certificate has ${certificate.states.toLocaleString('en')} ${certificate.states === 1 ? 'state' : 'states'}, and has been checked.` : 'This game has no certificates.';
    say(byId('proving'), `Proven: ${where}, ${value}. ${evidence}`);
    byId('proof').replaceChildren(html('div', { class: 'line' }, ...lineButtons(scene, line, this.onVisit)), certificate ? this.#offers(scene.shown, mark, certificate.table) : '');
  }

  #offers(game: SavedGame, mark: Mark, table: Uint8Array) {
    const saving = html('p', { role: 'status', class: 'quiet' }, mark === 'X' ? 'A table always plays O, so in these files the marks are swapped.' : '');
    const savePage = async () => {
      const page = await watch(saving, 'Writing the page…', this.#worker.call('pageOf', table));
      if (page) download('proof.html', page);
    };
    const seats = { x: mark === 'X' ? 'best' : 'human', o: mark === 'O' ? 'best' : 'human' } as const;
    return html('div', {}, html('div', { class: 'buttons' },
      button({ class: 'primary' }, () => this.onChallenge({ ...game, ...seats }, { mark, table }), `Play ${otherMark(mark)} against it`),
      button({}, () => download('proof.bin', table), 'Save the certificate'),
      button({}, savePage, 'Save it as a page')), saving);
  }
}
