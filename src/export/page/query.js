// Finding states by their name, by their outcome, or by a game that is run through the automata.
import { endingName, stateName } from './diagram.js';
import { parentsOf } from './path.js';
import { cellAt } from './shape.js';

/**
 * @typedef {import('./path.js').Path} Path
 * @typedef {{ start: Path, state: number, path?: Path }} Match `start` is its automaton's empty game.
 * @typedef {{ matches: Match[], remark: string }} Found
 */

export const orderName = (/** @type {Path} */ path) => `${path.machine.first} first`;

/** @type {(start: Path, keep?: (state: number) => boolean) => Match[]} */
export const statesOf = (start, keep = () => true) =>
  [...parentsOf(start.machine).keys()].filter(keep).sort((a, b) => a - b).map(state => ({ start, state }));

/**
 * Follows both sides' moves, of which O's last may be left out. Else it says where they leave the table.
 * @param {Path} start
 * @param {number[]} cells
 * @returns {Path | string}
 */
function follow(start, cells) {
  let path = start;
  for (const [ply, cell] of cells.entries()) {
    const { reply, ending } = path.last;
    if ((ply % 2 === 0) === (start.machine.first === 'O')) {
      if (reply !== cell) return `O plays ${reply === null ? 'nothing' : reply + 1} as move ${ply + 1}, not ${cell + 1}`;
      continue;
    }
    const next = path.after(cell);
    if (!next) return ending ? `the game ends before move ${ply + 1}` : `X cannot play ${cell + 1} as move ${ply + 1}`;
    path = next;
  }
  return path;
}

/** @type {(path: Path) => Match} */
const matchOf = path => ({ start: path.cut(1), state: path.last.state, path });

/** @type {(starts: Path[], cells: number[]) => Found} */
function byGame(starts, cells) {
  const results = starts.map(start => follow(start, cells));
  const games = results.filter(result => typeof result !== 'string');
  if (games.length) return { matches: games.map(matchOf), remark: '' };
  const reasons = results.map((reason, index) => `With ${orderName(starts[index])}, ${reason}.`).join(' ');
  const matches = starts.flatMap(start => start.after(...cells) ?? []).map(matchOf);
  return { matches, remark: matches.length ? `${reasons} These take the cells as X’s moves alone.` : reasons };
}

/**
 * @param {Path[]} starts
 * @param {string} typed
 * @param {import('./shape.js').Shape} shape
 * @returns {Found}
 */
export function find(starts, typed, shape) {
  const query = typed.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ');
  const [, inBrackets, afterWord, history] = query.match(/^(?:state ?)?\( ?(\d+) ?\)|^(?:state|q) ?(\d+)/)?.concat(query.replace(/^[^)]*\)?/, '')) ?? [];
  const named = (/** @type {number} */ state) => starts.filter(start => parentsOf(start.machine).has(state)).map(start => ({ start, state }));
  const cellsIn = (/** @type {string} */ text) => (text.match(/\b[a-z]?\d+/g) ?? []).map(word => {
    const column = word.charCodeAt(0) - 'a'.charCodeAt(0);
    return column < 0 ? Number(word) - 1 : cellAt(shape, column, Number(word.slice(1)) - 1) ?? -1;
  });
  if (inBrackets ?? afterWord) {
    const state = Number(inBrackets ?? afterWord);
    const cells = cellsIn(history);
    const withGame = cells.length ? byGame(starts, cells).matches.filter(match => match.state === state) : [];
    const matches = withGame.length ? withGame : named(state);
    return { matches, remark: matches.length ? '' : `There is no state ${stateName(state)}.` };
  }
  if (/^[\s,;.[\]-]*([a-z]?\d+([\s,;.[\]-]+|$))+$/.test(query)) {
    const byNumber = /^\d+$/.test(query) ? named(Number(query)) : [];
    const { matches, remark } = byGame(starts, cellsIn(query));
    return { matches: [...byNumber, ...matches], remark: byNumber.length ? '' : remark };
  }
  const matches = starts.flatMap(start => statesOf(start, state => {
    const ending = start.machine.ending(state);
    return ending !== null && (ending === query || endingName(ending, 'O').toLowerCase() === query);
  }));
  return { matches, remark: matches.length ? '' : 'Type a state such as (009), moves such as 5,9, or an outcome of the legend.' };
}
