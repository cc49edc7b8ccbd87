// The player: it keeps the board, and follows the table as far as its skill lets it.
import { breakerOf, finishes, heaviest, otherMark, setsOf, startMarks } from './rules.js';
/** @import { Mark, Rules } from './rules.js' */
/** @import { Step, Stepper } from './stepper.js' */

/**
 * @typedef {object} Options
 * @property {number} [skill] From 0, which is random, to 100, the default, which keeps the guarantee.
 * @property {number} [seed] Makes the mistakes of a lower skill repeatable.
 */

/** Where marks vanish, a game of so many plies is a draw. */
const MAX_PLIES = 1000;

/** @type {WeakMap<Rules, number[][]>} */
const knownSets = new WeakMap();

export class Game {
  /** @type {'win' | 'draw' | 'loss' | null} The computer's, once the game is over. */
  result = null;
  #rules;
  #breaker;
  /** @type {(Mark | null)[]} */
  #marks;
  /** @type {number[]} */
  #moves = [];
  #stepper;
  /** @type {Step | undefined} None once the game has left the table. */
  #step;
  #skill;
  #seed;

  /**
   * @param {Rules} rules
   * @param {Mark} first
   * @param {Stepper | undefined} stepper
   * @param {Options} options
   */
  constructor(rules, first, stepper, { skill = 100, seed = skill < 100 ? Math.random() * 2 ** 32 : 0 }) {
    if (!(skill >= 0 && skill <= 100)) throw new RangeError(`a skill is a number from 0 to 100, not ${skill}`);
    this.#rules = rules;
    this.#breaker = breakerOf(rules, first);
    this.#marks = startMarks(rules, first);
    this.#stepper = stepper;
    this.#step = stepper?.start;
    this.#skill = skill;
    this.#seed = seed >>> 0;
    if (!this.#marks.includes(null)) this.result = 'draw';
    /** The computer's first cell, if it starts. */
    this.opening = first === 'O' ? this.#takeTurn() : null;
  }

  /** A copy of the board. */
  get marks() {
    return [...this.#marks];
  }

  /**
   * Whether the opponent may take a cell.
   * @param {number} cell
   */
  isLegal(cell) {
    return !this.result && Number.isInteger(cell) && this.#marks[cell] === null;
  }

  /**
   * Takes the opponent's cell, and gives the computer's. There is none if that move was illegal, or the last.
   * @param {number} cell
   */
  reply(cell) {
    if (!this.isLegal(cell)) return null;
    this.#play(cell, 'X');
    this.#step &&= this.#stepper?.step(this.#step, cell, cell => this.#marks[cell]);
    return this.#takeTurn();
  }

  #takeTurn() {
    if (this.result) return null;
    const reply = this.#step?.reply ?? null;
    const wanted = reply !== null && this.isLegal(reply) ? reply : null;
    const cell = this.#choose(wanted);
    if (wanted !== null && cell !== wanted) this.#step = undefined;
    this.#play(cell, 'O');
    return cell;
  }

  /** @param {number | null} wanted The table's cell. */
  #choose(wanted) {
    const wantsSets = !this.#rules.isMisere;
    const free = [...this.#marks.keys()].filter(cell => !this.#marks[cell]);
    return (wantsSets && this.#notices(8) ? free.find(this.#finishes('O')) : null)
      ?? (this.#notices(1) ? wanted : null)
      ?? (wantsSets && this.#notices(4) ? free.find(this.#finishes('X')) : null)
      ?? (wantsSets && this.#notices(2) ? this.#byEye() : null)
      ?? this.#any(free);
  }

  /** The cell on the most weight of both sides' open sets. */
  #byEye() {
    const sets = knownSets.get(this.#rules) ?? setsOf(this.#rules);
    knownSets.set(this.#rules, sets);
    return heaviest(this.#rules, sets, cell => this.#marks[cell], this.#breaker ? [this.#breaker] : ['X', 'O']);
  }

  /**
   * In misere it shuns the cells that lose on the spot, if it notices them.
   * @param {number[]} free
   */
  #any(free) {
    const place = this.#random(free.length);
    const loses = this.#finishes('O');
    const others = this.#rules.isMisere && this.#notices(4) ? [...free.slice(place), ...free] : [];
    return others.find(cell => !loses(cell)) ?? free[place];
  }

  /**
   * Each chance succeeds as often as the skill says. The plainer a thing is, the more it gets.
   * @param {number} chances
   */
  #notices(chances) {
    while (chances && this.#random(100) >= this.#skill) chances--;
    return chances > 0;
  }

  /** @param {number} limit */
  #random(limit) {
    let bits = this.#seed = this.#seed + 0x9e3779b9 >>> 0;
    bits = Math.imul(bits ^ bits >>> 16, 0x21f0aaad);
    bits = Math.imul(bits ^ bits >>> 15, 0x735a2d97);
    return (bits >>> 16) * limit >>> 16;
  }

  /**
   * The mark that goes with a side's next move.
   * @param {Mark} mark
   */
  #vanishing(mark) {
    const { kept } = this.#rules;
    const standing = kept ? this.#moves.slice(-2 * kept).filter(cell => this.#marks[cell] === mark) : [];
    return standing.length === kept ? standing[0] : -1;
  }

  /** @type {(mark: Mark) => (cell: number) => boolean} */
  #finishes(mark) {
    const vanishing = this.#vanishing(mark);
    return cell => finishes(this.#rules, this.#breaker, on => on === vanishing ? null : this.#marks[on], cell, mark);
  }

  /** @type {(cell: number, mark: Mark) => void} */
  #play(cell, mark) {
    const isFinished = this.#finishes(mark)(cell);
    const vanishing = this.#vanishing(mark);
    if (vanishing >= 0) this.#marks[vanishing] = null;
    this.#marks[cell] = mark;
    this.#moves.push(cell);
    if (isFinished) this.result = (this.#rules.isMisere ? otherMark(mark) : mark) === 'O' ? 'win' : 'loss';
    else if (!this.#marks.includes(null) || this.#isRepeated()) this.result = 'draw';
  }

  /** Whether the position stands for the third time, with the same ages, or the game is as long as it may be. */
  #isRepeated() {
    const [moves, standing] = [this.#moves, 2 * (this.#rules.kept ?? Infinity)];
    const upTo = (/** @type {number} */ end) => String(moves.slice(end - standing, end));
    let times = 0;
    for (let end = moves.length; end >= standing; end -= 2) times += Number(upTo(end) === upTo(moves.length));
    return times >= 3 || times > 0 && moves.length >= MAX_PLIES;
  }
}
