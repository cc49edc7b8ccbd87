// Reading the states of a proof table from its bytes. A state is named by where it starts in those.

/**
 * @typedef {object} Packed
 * @property {Record<string, number>} entries Where the first answer is, by who moves first; 0 for none.
 * @property {number} named How many symmetries the answers name.
 * @property {number[]} composed For each symmetry in force and each that is named, the one in force after that.
 * @property {number[][]} images For each symmetry, the board's cell from 1 for each of a state's; 0 off the board.
 * @property {number[]} spans How far the second cell of a pair may be from its first.
 * @property {number} spanBits
 * @property {string} states In base 64: numbers of seven bits a byte.
 *
 * @typedef {{ reply: number, symmetry: number, target: number }} Answer
 * @typedef {{ kind: 'won' }
 *   | { kind: 'choice', cases: (Answer & { inputs: number[] })[], otherwise: Answer }
 *   | { kind: 'pairing', pairs: number[][], rest: number }
 *   | { kind: 'regions', regions: { cells: number[], offset: number, target: number }[] }
 *   | { kind: 'potential', sets: number[][] }
 *   | { kind: 'distant', rest: number }} ProofState
 */

export class StateReader {
  #packed;
  #bytes;
  /** @type {Map<number, ProofState>} */
  #known = new Map();
  #start = 0;
  #at = 0;

  /** @param {Packed} packed */
  constructor(packed) {
    this.#packed = packed;
    this.#bytes = atob(packed.states);
  }

  /** @param {number} place */
  entry(place) {
    this.#start = this.#at = place;
    return this.#answer();
  }

  /** @param {number} place */
  state(place) {
    const state = this.#known.get(place) ?? this.#read(place);
    this.#known.set(place, state);
    return state;
  }

  /** @type {(place: number) => ProofState} */
  #read(place) {
    this.#start = this.#at = place;
    switch (this.#number()) {
      case 1: return { kind: 'choice', cases: this.#lists(inputs => ({ inputs, ...this.#answer() })), otherwise: this.#answer() };
      case 2: return { kind: 'pairing', pairs: this.#pairs(), rest: this.#target() };
      case 3: return { kind: 'regions', regions: this.#lists(cells => ({ cells, offset: this.#number(), target: this.#target() })) };
      case 4: return { kind: 'potential', sets: this.#lists(cells => cells) };
      case 5: return { kind: 'distant', rest: this.#target() };
      default: return { kind: 'won' };
    }
  }

  #number() {
    for (let number = 0, shift = 0; ; shift += 7) {
      const byte = this.#bytes.charCodeAt(this.#at++);
      number |= (byte & 127) << shift;
      if (byte < 128) return number;
    }
  }

  #list() {
    const numbers = [];
    for (let count = this.#number(); count; count--) numbers.push(this.#number());
    return numbers;
  }

  /**
   * Up to an empty one, each with what `read` finds after it.
   * @type {<T>(read: (list: number[]) => T) => T[]}
   */
  #lists(read) {
    const found = [];
    for (let list = this.#list(); list.length; list = this.#list()) found.push(read(list));
    return found;
  }

  /** Each is the step to its first cell, and the place of its span. */
  #pairs() {
    const { spans, spanBits } = this.#packed;
    let first = 0;
    return this.#list().map(pair => [first += pair >> spanBits, first + spans[pair % (1 << spanBits)]]);
  }

  /** 0 for none. */
  #target() {
    const back = this.#number();
    return back && this.#start - back;
  }

  #answer() {
    return { reply: this.#number(), symmetry: this.#number(), target: this.#target() };
  }
}
