// The review of a line of play: its graph, its turning point, and a row a move.
import type { Review, ReviewedMove } from 'tictactoe-dfa';
import { button, byId, currentIn, html, refill } from '../../src/export/page/dom.js';
import { shapeOf } from './game.ts';
import { graphOf } from './graph.ts';
import type { Scene } from './match.ts';
import type { Visit } from './moves.ts';
import { say, watch } from './progress.ts';
import { Remote } from './remote.ts';
import { lineOf, startsWith } from './study.ts';

/** A long game gets less time for each move, so that the whole takes about this long. */
const WHOLE_MS = 15_000;
const MOVE_MS = 300;
const FAULTS = { threw_win: 'threw away a win', threw_draw: 'threw away a draw', doubtful: 'doubtful' };

export class Reviewer {
  readonly #worker = new Remote('whole');
  #moves: number[] = [];
  #review?: Review;

  constructor(private readonly onVisit: Visit) {}

  clear() {
    this.#worker.stop();
    [this.#moves, this.#review] = [[], undefined];
    for (const id of ['review-summary', 'review-graph', 'review-moves']) say(byId(id), '');
  }

  /** Reviews the line that is on the board, unless that has been done. It says whether there is a new review. */
  async open({ study }: Scene) {
    const game = lineOf(study);
    if (game.moves.length && String(game.moves) === String(this.#moves)) return false;
    this.clear();
    if (!game.moves.length) return void say(byId('review-summary'), 'There is no move to review yet.');
    const time = Math.min(MOVE_MS, WHOLE_MS / game.moves.length);
    const moves = this.#moves = game.moves;
    const review = await watch(byId('review-summary'), 'Going through the moves…', this.#worker.call('review', { ...game, time }));
    if (moves !== this.#moves) return false;
    [this.#moves, this.#review] = [review ? moves : [], review];
    return Boolean(review);
  }

  /** Draws the review, and gives what it adds to the board: the move that came next, and a better one. */
  show({ position, shown, study }: Scene) {
    if (!this.#review) return {};
    const { moves, turningPoint } = this.#review;
    const { name } = shapeOf(position);
    const current = startsWith(this.#moves, shown.moves) ? moves.at(shown.moves.length) : undefined;
    const choose = (move: ReviewedMove) => this.onVisit(this.#moves, move.ply - 1);
    const row = (move: ReviewedMove) => html('li', {}, button({ 'aria-current': move === current }, () => choose(move),
      `${move.ply}. ${move.mark} ${name(move.cell)} `,
      move.verdict === 'ok' ? '' : html('span', { class: `tag ${move.proven ? 'loss' : 'open'}` }, FAULTS[move.verdict]),
      move.isTurningPoint ? html('b', {}, ' Turning point.') : '',
      move.why ? ` It ${move.why}.` : '',
      betterThan(move) === undefined ? '' : ` ${name(move.best)} ${move.proven ? 'was' : 'looks'} better.`));
    const isBehind = !startsWith(this.#moves, lineOf(study).moves);
    say(byId('review-summary'), `${turningPoint} ${isBehind ? 'Press Review again for the moves since.' : ''}`);
    byId('review-graph').replaceChildren(graphOf(moves, current, choose));
    const rows = moves.map(row);
    const chosen = currentIn(rows);
    refill(byId('review-moves'), rows, { centred: chosen ?? rows[moves.findIndex(move => move.isTurningPoint)], focused: chosen });
    return { played: current?.cell, hint: current && betterThan(current) };
  }
}

function betterThan({ verdict, isTurningPoint, cell, best }: ReviewedMove) {
  return (verdict !== 'ok' || isTurningPoint) && best !== cell ? best : undefined;
}
