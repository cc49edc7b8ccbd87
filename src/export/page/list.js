// The list of states: those around the current one, or those that a search finds.
import { MAX_INPUTS } from './arrows.js';
import { endingName, stateName } from './diagram.js';
import { button, byId, currentIn, html, refill } from './dom.js';
import { find, orderName, statesOf } from './query.js';

/** @typedef {import('./path.js').Path} Path */

const MAX_LISTED = 200;

/**
 * @param {import('./query.js').Match} match
 * @param {Path} game
 * @param {(path: Path) => void} onVisit
 */
function listRow({ start, state, path: given }, game, onVisit) {
  const isCurrent = start.machine === game.machine && state === game.last.state && (given ?? game).history === game.history;
  // On a large board an example takes long to find, so that waits until it is chosen.
  const isPutOff = game.marks.length > MAX_INPUTS && !given && !isCurrent;
  const path = given ?? (isCurrent ? game : isPutOff ? undefined : start.exampleOf(state));
  const ending = start.machine.ending(state);
  const choose = () => onVisit(path ?? start.exampleOf(state) ?? game);
  return html('li', {}, button({ 'aria-current': isCurrent, 'aria-disabled': !path && !isPutOff }, choose,
    html('span', {}, stateName(state) + (path?.history ?? '')), ' ',
    ending ? html('span', { class: `tag ${ending}` }, endingName(ending, 'O')) : '', ' ',
    html('span', { class: 'quiet' }, isCurrent ? 'this game' : path || isPutOff ? orderName(start) : 'part of another state')));
}

/**
 * @param {Path[]} starts
 * @param {Path} game
 * @param {import('./shape.js').Shape} shape
 * @param {(path: Path) => void} onVisit
 */
export function listStates(starts, game, shape, onVisit) {
  const typed = /** @type {HTMLInputElement} */ (byId('search')).value.trim();
  const { matches, remark } = typed ? find(starts, typed, shape) : { matches: statesOf(game.cut(1)), remark: '' };
  const current = typed ? 0 : matches.findIndex(match => match.state === game.last.state);
  const from = Math.max(0, Math.min(current - MAX_LISTED / 2, matches.length - MAX_LISTED));
  const count = `${matches.length} ${matches.length === 1 ? 'state' : 'states'}`;
  const scope = typed ? `found in ${starts.length > 1 ? 'the two automata' : 'the automaton'}` : `with ${orderName(game)}`;
  const part = matches.length > MAX_LISTED ? `; ${typed ? `the first ${MAX_LISTED}` : 'those near the current one'} are listed` : '';
  byId('found').textContent = `${count} ${scope}${part}. ${remark}`;

  const rows = matches.slice(from, from + MAX_LISTED).map(match => listRow(match, game, onVisit));
  const row = currentIn(rows);
  refill(byId('states'), rows, { centred: row, focused: row });
}
