import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { PHONE, count, drop, isFirefox, isInSight, keepPicture, lost, open, play, root, see, start, textOf } from './browser.js';

const generator = process.env.GENERATOR ?? join(root, 'target/debug/generator');
const focused = page => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.id);
const style = (page, selector, name) => page.$eval(selector, (element, name) => getComputedStyle(element)[name], name);

/** From now on the page lists what it asks of its workers, and each that it ends. */
const overhear = page => page.evaluate(() => {
  window.heard = [];
  for (const [method, noted] of [['terminate', () => 'ended'], ['postMessage', ([task, [{ time }]]) => `${task} ${time}`]]) {
    const original = Worker.prototype[method];
    Worker.prototype[method] = function (...args) {
      window.heard.push(noted(...args));
      original.apply(this, args);
    };
  }
});
const hear = (page, what) => page.waitForFunction(what => window.heard.at(-1) === what, { polling: 50 }, what);

test('Pause ends the search, and the game stays paused over a reload', async context => {
  const page = await open(context, '#game=ultimate&x=best&o=best&time=30000&paused=yes');
  await overhear(page);
  await page.click('#pause');
  await hear(page, 'move 30000');
  await page.click('#pause');
  await page.waitForFunction(() => window.heard.includes('ended'));
  await page.select('#time', '200');
  await page.reload();
  await see(page, '#status', /Paused/);
  await sleep(1500);
  assert.equal(await count(page, '#board .X'), 0);
});

test('the thinking time counts at once, and survives a reload', async context => {
  const page = await open(context, '#game=ultimate&time=30000');
  await overhear(page);
  await play(page, 'E5');
  await hear(page, 'move 30000');
  await page.select('#time', '200');
  await see(page, '#status', /O played/);
  await page.reload();
  await see(page, '#status', /O played/);
  assert.equal(await page.$eval('#time', ({ value }) => value), '200');
});

test('Play again takes what was changed in the form, and gives the board the focus', async context => {
  const page = await open(context, '#moves=1,5,2,3,4,7');
  await page.select('[name=o]', 'easy');
  await page.focus('#again');
  await page.keyboard.press('Enter');
  await see(page, '#players', /easy/);
  assert.match(await focused(page), /^Cell/);
});

test('Values and Hint work side by side, and each says that it does', async context => {
  const page = await open(context, '#game=gomoku&o=human&moves=h8,i9&time=5000');
  await overhear(page);
  await page.click('#hint');
  await page.click('#values');
  assert.deepEqual(await page.$$eval('[data-tone=working]', found => found.map(({ id }) => id)), ['advice', 'valuing']);
  await page.waitForSelector('#board .hint');
  await page.waitForSelector('#board .noted');
  assert.deepEqual(await page.evaluate(() => window.heard.filter(task => !task.startsWith('guarantees'))), ['hint 5000', 'analyze 5000']);
});

test('the focus follows a distant reply', async context => {
  const page = await open(context, '#size=100&win=5&o=random&time=200');
  await page.focus('#board [tabindex="0"]');
  await page.keyboard.press('Enter');
  await see(page, '#status', /O played/);
  assert.ok(await isInSight(page, ':focus') && await isInSight(page, '#board .last'));
});

test('the focus shows on a hinted cell', async context => {
  const page = await open(context, '#o=human&moves=2,5,3');
  await page.focus('#hint');
  await page.keyboard.press('Enter');
  await page.waitForSelector('#board .hint');
  await page.keyboard.down('Shift');
  for (const key of ['Tab', 'Tab']) await page.keyboard.press(key);
  assert.match(await focused(page), /^Cell A1.*suggested/);
  assert.ok(!(await style(page, '#board .hint', 'boxShadow')).includes(await style(page, '#board .hint', 'outlineColor')));
  assert.equal(await style(page, '#board .hint', 'outlineStyle'), 'solid');
});

test('100x100 draws only the cells that show something, and has a way back to the last move', async context => {
  const page = await open(context, '#size=100&win=5&o=human&moves=1,9999');
  assert.ok(await count(page, '#board .grid button') < 10);
  await page.$eval('#board .viewport', frame => frame.scrollTo(0, 0));
  assert.ok(!await isInSight(page, '#board .last'));
  await page.click('#board .zoom ::-p-text(Last move)');
  assert.ok(await isInSight(page, '#board .last'));
});

test('on a phone New game is at the top, values can be read, and Start shows the board', async context => {
  const page = await open(context, '', PHONE);
  assert.ok(await isInSight(page, '#new-game') && await isInSight(page, '#board'));
  await start(page, { game: 'gomoku', o: 'human' });
  await see(page, '#title', /15x15/);
  assert.ok(await isInSight(page, ':focus'));
  await play(page, 'C3');
  await page.click('#values');
  await page.waitForSelector('#board .guess');
  assert.ok(parseFloat(await style(page, '#board .guess', 'fontSize')) >= 11);
  const tints = await page.$$eval('#board .guess', cells => new Set(cells.map(found => getComputedStyle(found).backgroundColor)).size);
  assert.ok(tints > 1);
  await keepPicture(page, 'phone-values');
});

test('on a phone Strategic shows the board that is played in next', async context => {
  const page = await open(context, '#game=strategic&o=human&moves=i9', PHONE);
  await see(page, '#status', /O to move/);
  for (const open of await page.$$('#board [aria-disabled=false]')) assert.ok(await open.isIntersectingViewport({ threshold: 0.95 }));
  await keepPicture(page, 'phone-strategic');
});

test('the end of a game is explained, and each game has its rules', async context => {
  const page = await open(context, '#o=human&moves=5,1,2,8,7,3,4,6');
  await see(page, '#status', /neither side can complete a line/);
  await see(page, '#rules', /3 in a row win/);
  const flags = '--game ultimate --tiebreak boards --x random --o random --games 20 --first x --seed 1 --json'.split(' ');
  const games = execFileSync(join(generator, '../engine'), ['match', ...flags], { encoding: 'utf8' }).trim().split('\n').slice(0, -1).map(JSON.parse);
  const endings = [];
  for (const { moves } of games) {
    await page.goto(page.url().replace(/#.*/, `#game=ultimate&tiebreak=boards&o=human&moves=${moves}`));
    await see(page, '#moves .move:last-child', new RegExp(`^${moves.length}\\.`));
    endings.push(await textOf(page, '#status'));
  }
  assert.match(endings.join('\n'), /wins with more boards, since nobody has three in a line/);
  await see(page, '#rules', /sends the other side.*more boards wins/);
});

test('a win of your own is green, and a hint does not name its cell twice', async context => {
  const page = await open(context, '#o=random&moves=1,4,2,5,3');
  await see(page, '#status.win', /You win!/);
  await page.goto(page.url().replace(/#.*/, '#o=human&moves=1,5,2'));
  await see(page, '#status', /O to move/);
  await page.click('#hint');
  await see(page, '#advice', /^C1 blocks a line(?!.*C1)/);
});

test('a download that fails says so, and its message goes when a retry succeeds', async context => {
  lost.add('qubic.bin');
  const page = await open(context, '#game=qubic&first=O');
  await see(page, '#problem', /The file qubic.bin could not be downloaded/);
  assert.equal(await textOf(page, '#status'), 'O cannot move.');
  lost.clear();
  await page.click('#retry');
  await see(page, '#status', /O played/);
  assert.equal(await textOf(page, '#problem'), '');
  lost.add('whole.wasm');
  await page.click('#hint');
  await see(page, '#advice', /could not be downloaded/);
  lost.clear();
  await page.click('#hint');
  await page.waitForSelector('#board .hint');
});

test('an engine that does not arrive is not blamed on the link', async context => {
  lost.add('engine_bg.wasm');
  const page = await open(context, '#moves=5', { ready: '#retry:not([hidden])' });
  await see(page, '#problem', /^The file engine_bg.wasm could not/);
  lost.clear();
  await page.click('#retry');
  await see(page, '#status', /O played A1/);
});

test('after a bad link, Copy link gives the game on the board', async context => {
  const page = await open(context, '#moves=5,1');
  await page.evaluate(() => {
    navigator.clipboard.writeText = async text => { window.copied = text; };
    location.hash = '#size=banana';
  });
  await see(page, '#problem', /The link is not a game/);
  await page.click('#copy');
  await see(page, '#kept', /copied/);
  assert.match(await page.evaluate(() => window.copied), /#size=3x3&.*moves=5,1$/);
});

test('grading is told K and who starts, says its rules, and keeps its verdicts', async context => {
  const page = await open(context, '#moves=5,1');
  const folder = mkdtempSync(join(tmpdir(), 'grading'));
  context.after(() => rmSync(folder, { recursive: true }));
  const listed = (...flags) => {
    execFileSync(generator, [...flags, '-o', join(folder, 'table')]);
    return execFileSync(generator, ['dump', join(folder, 'table'), '--histories', '--first', 'o'], { encoding: 'utf8' }).replace(/^#.*x.*\n/gm, '');
  };
  await drop(page, { 'one.txt': listed('--size', '3') });
  await see(page, '#grades', /one.txt incomplete.*3x3, 3 in a row, whoever starts. If it is for one starting order/);
  await page.select('#grading-rules [name=first]', 'O');
  await see(page, '#grades', /one.txt perfect.*in the games that O starts/);
  await page.select('#grading-rules [name=first]', '');
  await drop(page, { 'faulty.txt': '# x first\n1,5,2' });
  await see(page, '#grades', /one.txt incomplete[^]*faulty.txt unreadable[^]*Open it as a game/);
  assert.match(page.url(), /moves=5,1$/);
  await page.click('#clear-grades');
  await page.$eval('#grading-rules', form => { [form.size.value, form.win.value, form.first.value] = ['4x4', '3', 'O']; });
  await drop(page, { 'four.txt': listed('--size', '4', '--win', '3') });
  await see(page, '#grades', /four.txt perfect.*4x4, 3 in a row/);
});

test('a folder is graded file by file', { skip: isFirefox && 'Firefox cannot be told to drop one' }, async context => {
  const page = await open(context);
  const folder = join(mkdtempSync(join(tmpdir(), 'grading')), 'class');
  context.after(() => rmSync(join(folder, '..'), { recursive: true }));
  mkdirSync(join(folder, 'ann'), { recursive: true });
  for (const [name, contents] of [['ann/a.bin', readFileSync(join(root, 'tables/3.bin'))], ['bob.txt', '1,4\n1,4,2,5'], ['.hidden', 'x']]) writeFileSync(join(folder, name), contents);
  const session = await page.createCDPSession();
  for (const type of ['dragEnter', 'dragOver', 'drop']) await session.send('Input.dispatchDragEvent', { type, x: 300, y: 100, data: { items: [], files: [folder], dragOperationsMask: 1 } });
  await see(page, '#grades', /^class\/ann\/a.bin perfect[^]*class\/bob.txt loses/);
  assert.equal(await count(page, '#grades article'), 2);
  await keepPicture(page, 'folder');
});
