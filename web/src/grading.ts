// Grading the files that a visitor brings.
import { readRecord } from 'tictactoe-dfa';
import type { Grade, Mark, SavedGame } from 'tictactoe-dfa';
import { button, byId, html } from '../../src/export/page/dom.js';
import { bytesOf } from './files.ts';
import { causeOf } from './progress.ts';
import { Remote, Stopped } from './remote.ts';
import { closeReplay, replay } from './replay.ts';

const VERDICTS = {
  perfect: ['win', 'perfect'], never_loses: ['draw', 'never loses'], loses: ['loss', 'loses'],
  incomplete: ['open', 'incomplete'], unreadable: ['open', 'unreadable'],
};
/** How the files begin that can only be games. */
const GAME = /^\s*(tictactoe-dfa record|\(\s*;|piskvor)/i;

const form = byId('grading-rules') as HTMLFormElement;

export class Grader {
  readonly #worker = new Remote('whole');
  /** By name, so that a file that has been mended takes its own place. */
  readonly #entries = new Map<string, { file: File; article: HTMLElement }>();

  constructor(private readonly onGame: (game: SavedGame) => void) {
    form.onchange = form.onsubmit = (event: Event) => {
      event.preventDefault();
      this.#worker.stop();
      void this.grade([...this.#entries.values()].map(({ file }) => file));
    };
    byId('clear-grades').onclick = () => {
      this.#worker.stop();
      this.#entries.clear();
      this.#list();
    };
  }

  /** A single file that is plainly a game is opened instead. */
  async receive(files: File[]) {
    const isGame = files.length === 1 && GAME.test(await files[0].slice(0, 100).text());
    if (isGame) return this.onGame(await readRecord(await bytesOf(files[0])));
    const graded = this.grade(files);
    this.#entries.get(files[0]?.name)?.article.scrollIntoView({ block: 'center' });
    await graded;
  }

  async grade(files: File[]) {
    const entries = files.map(file => ({ file, article: html('article', {}, html('h3', { 'data-tone': 'working' }, `${file.name} is being graded…`)) }));
    for (const entry of entries) this.#entries.set(entry.file.name, entry);
    this.#list();
    for (const { file, article } of entries) if (article.isConnected) article.replaceChildren(...await this.#report(file));
  }

  #list() {
    closeReplay();
    byId('grades').replaceChildren(...[...this.#entries.values()].map(({ article }) => article));
    byId('clear-grades').hidden = !this.#entries.size;
  }

  async #report(file: File) {
    const { size, win, first } = Object.fromEntries(new FormData(form)) as Record<string, string>;
    const rules = { size: size.trim() || 3, win: win ? Number(win) : undefined };
    try {
      const { title, ...grade } = await this.#worker.call('grade', await bytesOf(file), rules, first as Mark || undefined);
      const games = first ? `in the games that ${first} starts` : 'whoever starts';
      const hint = grade.verdict === 'incomplete' && !first ? ' If it is for one starting order only, choose that above.' : '';
      if (grade.counterexample && byId('replay').hidden) replay(file.name, grade.counterexample);
      return report(file.name, grade, `Graded as O on ${title}, ${games}.${hint}`);
    } catch (error) {
      if (error instanceof Stopped) return [];
      const game = await bytesOf(file).then(readRecord).catch(() => undefined);
      const offer = game?.moves.length ? [button({}, () => this.onGame(game), 'Open it as a game')] : [];
      return [...report(file.name, { verdict: 'unreadable', findings: [causeOf(error)], counterexample: null }, ''), ...offer];
    }
  }
}

function report(name: string, { verdict, findings, counterexample }: Grade, rules: string) {
  const [tone, words] = VERDICTS[verdict];
  return [
    html('h3', {}, `${name} `, html('span', { class: `tag ${tone}` }, words)),
    html('p', { class: 'quiet' }, rules),
    findings.length ? html('ul', {}, ...findings.map(finding => html('li', {}, finding))) : '',
    counterexample ? button({}, () => replay(name, counterexample), 'Replay the lost game') : '',
  ];
}
