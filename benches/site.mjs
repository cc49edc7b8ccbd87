// How long the page is busy after each action on 100x100, up to the next frame. Run web/build first.
// SITE=FOLDER times another build, as a baseline.
import { test } from 'node:test';
import { open } from '../web/test/browser.js';

const MOVES = Array.from({ length: 100 }, (_, ply) => 4031 + 200 * Math.floor(ply / 10) + 3 * (ply % 10));

/** Runs in the page, and gives the slowest of five. */
async function slowest(/** @type {string} */ action) {
  const press = (/** @type {string} */ selector) => document.querySelector(selector)?.dispatchEvent(new MouseEvent('click', { bubbles: true }));
  const touch = (/** @type {string} */ type, /** @type {number} */ spread) => document.querySelector('#board .viewport')?.dispatchEvent(
    Object.assign(new Event(type, { cancelable: true }), { touches: [{ clientX: 0, clientY: 0 }, { clientX: spread, clientY: 0 }] }));
  const times = [];
  for (let round = 0; round < 5; round++) {
    const start = performance.now();
    if (action === 'zoom') press(`#board .zoom button:nth-child(${1 + round % 2})`);
    if (action === 'pinch') for (const [type, spread] of [['touchstart', 100], ['touchmove', 100], ['touchmove', round % 2 ? 120 : 80]]) touch(String(type), Number(spread));
    if (action === 'undo') press('#undo');
    await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - start);
    await new Promise(resolve => setTimeout(resolve, 300));
  }
  return Math.max(...times);
}

test('100x100 with 100 marks', async context => {
  const page = await open(context, `#size=100&win=5&o=human&moves=${MOVES}`);
  for (const action of ['zoom', 'pinch', 'undo']) context.diagnostic(`${action}: ${Math.round(await page.evaluate(slowest, action))} ms`);
});
