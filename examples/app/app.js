// A game in a web page, against the player in player.js.
import { begin, width } from './player.js';

const element = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const RESULTS = { win: 'I win.', draw: 'A draw.', loss: 'You win!' };

function start() {
  const game = begin(element('first').checked, { skill: element('skill').valueAsNumber });
  const buttons = game.marks.map((_, cell) => {
    const button = document.createElement('button');
    button.onclick = () => {
      game.reply(cell);
      show();
    };
    return button;
  });
  const show = () => {
    game.marks.forEach((mark, cell) => { buttons[cell].textContent = mark ?? '·'; });
    element('status').textContent = game.result ? RESULTS[game.result] : 'Your move.';
  };
  element('board').replaceChildren(...buttons);
  show();
}

element('board').style.setProperty('--width', String(width));
element('start').onclick = start;
start();
