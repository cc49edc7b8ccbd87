// The form for a new game.
import type { Position, SavedGame } from 'tictactoe-dfa';
import { byId } from '../../src/export/page/dom.js';
import { MARKS, seatOf } from './game.ts';

const SEATS = { human: 'A person', random: 'Random', easy: 'Easy', medium: 'Medium', hard: 'Hard', best: 'Best', skill: 'A skill…' };
const SIDES = ['x', 'o'] as const;

const SWITCHES = ['wrap', 'misere', 'makerBreaker'] as const;

const form = byId('setup') as HTMLFormElement;
const field = (name: string) => form.elements.namedItem(name) as HTMLInputElement;

/** A disabled fieldset is left out of the form's data. */
function showRules() {
  const game = field('game').value;
  const isFive = game ? game === 'gomoku' : field('win').value === '5';
  for (const [id, applies] of [['line-rules', !game], ['five-rule', isFive], ['house-rules', game === 'ultimate' || game === 'strategic']] as const) {
    Object.assign(byId(id), { hidden: !applies, disabled: !applies });
  }
  for (const side of SIDES) byId(`${side}-skill`).hidden = field(`${side}Skill`).disabled = field(side).value !== 'skill';
  field('win').max = String(Math.max(3, ...['width', 'height', 'layers'].map(side => field(side).valueAsNumber)));
  field('win').disabled = field('sets').value.trim() !== '';
}

let isEdited = false;

export function fillSetup(game: SavedGame, { width, height, layers }: Position) {
  const sets = typeof game.sets === 'object' ? game.sets.map(set => set.map(cell => cell + 1).join(' ')).join('\n') : game.sets ?? '';
  const rules = game.game ? {} : { width, height, layers, sets, marks: game.marks ?? '' };
  const [[x, xSkill], [o, oSkill]] = MARKS.map(mark => seatOf(game, mark).split(':'));
  const values = { game: '', first: 'X', rule: 'freestyle', ...game, x, xSkill, o, oSkill, ...rules };
  for (const [name, value] of Object.entries(values)) if (field(name) && value !== undefined) field(name).value = String(value);
  for (const name of SWITCHES) field(name).checked = game[name] ?? false;
  (byId('more-rules') as HTMLDetailsElement).open ||= !game.game && Boolean(layers > 1 || sets || game.marks || SWITCHES.some(name => game[name]));
  showRules();
  isEdited = false;
}

/** The rules in the form, for a game that is not named. */
function rulesOf(data: FormData) {
  const [width, height, layers, win, marks] = ['width', 'height', 'layers', 'win', 'marks'].map(name => Number(data.get(name)) || undefined);
  const switches = Object.fromEntries(SWITCHES.filter(name => data.has(name)).map(name => [name, true]));
  return { size: `${width}x${height}x${layers}`, win, marks, sets: String(data.get('sets')).trim() || undefined, ...switches };
}

/** The empty game that the form describes. */
export function gameInForm() {
  const data = new FormData(form);
  const [x, o] = SIDES.map(side => data.get(side) === 'skill' ? `skill:${data.get(`${side}Skill`)}` : data.get(side));
  const { game, first, rule, drawnBoards, wonBoards, tiebreak } = Object.fromEntries(data);
  return { x, o, first, rule, ...game ? { game, drawnBoards, wonBoards, tiebreak } : rulesOf(data), moves: [] } as SavedGame;
}

/** Starts its game if the visitor has changed it, and says whether they have. */
export function submitIfEdited() {
  if (isEdited) form.requestSubmit();
  return isEdited;
}

export function onSetup(start: (game: SavedGame) => void) {
  for (const side of SIDES) field(side).append(...Object.entries(SEATS).map(([value, text]) => new Option(text, value)));
  form.oninput = () => {
    isEdited = true;
    showRules();
  };
  form.onsubmit = event => {
    event.preventDefault();
    start(gameInForm());
  };
}
