// Hints, the value of each cell, and the best moves with their lines. A hint has its own worker, so neither waits for the other.
import type { Analysis } from 'tictactoe-dfa';
import { byId, html } from '../../src/export/page/dom.js';
import { shapeOf } from './game.ts';
import type { Scene } from './match.ts';
import { lineButtons } from './moves.ts';
import type { Visit } from './moves.ts';
import { say, watch } from './progress.ts';
import { Remote } from './remote.ts';
import type { GameView } from './view.ts';
import { noteOf } from './words.ts';

const LINES = 3;
/** On a larger board only the best cells get their values, since the rest are all alike. */
const MAX_NOTES = 400;

export class Adviser {
  readonly #hinter = new Remote('whole');
  readonly #analyst = new Remote('whole');
  #scene?: Scene;
  #analysis?: Promise<Analysis | undefined>;
  #showsValues = false;
  #showsLines = false;

  constructor(private readonly view: GameView, private readonly onVisit: Visit) {}

  show(scene: Scene) {
    [this.#scene, this.#analysis] = [scene, undefined];
    this.#hinter.stop();
    this.#analyst.stop();
    for (const id of ['advice', 'valuing', 'best-lines']) say(byId(id), '');
    void this.#value();
  }

  toggleValues() {
    this.#showsValues = !this.#showsValues;
    byId('values').setAttribute('aria-pressed', String(this.#showsValues));
    byId('key').hidden = !this.#showsValues;
    if (!this.#showsValues) this.view.decorate({ notes: undefined });
    void this.#value();
  }

  showLines(isWanted: boolean) {
    this.#showsLines = isWanted;
    void this.#value();
  }

  async hint({ shown, study, position }: Scene) {
    this.#hinter.stop();
    const hint = await watch(byId('advice'), 'Looking for a hint…', this.#hinter.call('hint', { ...shown, time: study.time }));
    if (!hint) return;
    say(byId('advice'), `${shapeOf(position).name(hint.cell)} ${hint.why}.`);
    this.view.decorate({ hint: hint.cell });
  }

  async #value() {
    const scene = this.#scene;
    if (!scene || scene.isOver || scene.isComputersTurn || !this.#showsValues && !this.#showsLines) return;
    this.#analysis ??= watch(byId('valuing'), 'Working out the values…', this.#analyst.call('analyze', { ...scene.shown, time: scene.study.time, lines: LINES }));
    const analysis = await this.#analysis;
    if (scene !== this.#scene) return;
    if (!analysis) return void (this.#analysis = undefined);
    const worth = ({ result, estimate = 0 }: Analysis['moves'][number]) => ({ win: 1, draw: 0, loss: -1, unknown: estimate })[result];
    const best = analysis.moves.toSorted((a, b) => worth(b) - worth(a)).slice(0, MAX_NOTES);
    if (this.#showsValues) this.view.decorate({ notes: new Map(best.map(move => [move.cell, noteOf(move)])) });
    const rows = (analysis.lines ?? []).flatMap(line => analysis.moves.filter(move => move.cell === line[0]).map(noteOf).map(note =>
      html('li', {}, html('span', { class: `tag ${note.tone}`, title: note.spoken }, note.text), ...lineButtons(scene, line, this.onVisit))));
    byId('best-lines').replaceChildren(...rows);
  }
}
