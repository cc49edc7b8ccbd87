import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { cell, checkAccessibility, count, downloaded, drop, extras, isFirefox, keepPicture, open, root, see, served, start, textOf } from './browser.js';

test('the automaton moves with a game played by keyboard, which survives a reload', async context => {
  const page = await open(context);
  await see(page, '#players', /never loses: it follows a verified automaton/);
  await see(page, '#trail', /^\(001\)$/);
  const [brotli, gzip] = [brotliCompressSync, gzipSync].map(compress => [...served.values()].reduce((sum, body) => sum + compress(body).length, 0));
  context.diagnostic(`the first download is ${brotli} bytes with Brotli, and ${gzip} with gzip`);
  assert.ok(brotli < 500_000);
  await page.focus(cell('A1'));
  for (const key of ['ArrowRight', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await see(page, '#status', /O played A1. Your move/);
  await see(page, '#trail', /^\(001\) → \(006\)$/);
  await page.reload();
  await see(page, '#trail', /\(006\)$/);
  await page.click('#near [aria-label^="Play C3"] .state');
  await see(page, '#status', /O played C1/);
  await page.click('#undo');
  await see(page, '#status', /O played A1/);
  assert.equal(await count(page, '#board .X'), 1);
});

test('hints and values are shown, and a finished game is reviewed', async context => {
  const page = await open(context, '#x=human&o=human&moves=5,2,1,9,7,4');
  await page.click('#hint');
  await see(page, '#advice', /C1 wins at once/);
  await page.click('#values');
  await see(page, cell('C1'), /W1/);
  await page.click(cell('C1'));
  await see(page, '#status', /X wins/);
  assert.equal(await count(page, '#board .line'), 3);
  await page.click('#review');
  await see(page, '#review-moves li:nth-child(2)', /O B1 threw away a draw/);
  await page.click('#review-moves li:nth-child(2) button');
  await see(page, cell('B1'), /L6/);
  await checkAccessibility(page);
  await keepPicture(page, 'review');
  await page.click('#resume');
  await see(page, '#status', /X wins/);
});

test('a skill is chosen in the form, and survives a reload', async context => {
  const page = await open(context);
  await start(page, { o: 'skill', oSkill: 35, first: 'O' });
  await see(page, '#status', /O played/);
  await page.reload();
  await see(page, '#players', /skill:35/);
  assert.equal(await page.$eval('[name=oSkill]', input => input.value), '35');
});

test('two computers play a game out', async context => {
  const page = await open(context);
  await start(page, { x: 'best', o: 'best' });
  await see(page, '#status', /draw/);
});

test('a new game stops a search, and Back returns to the old game', async context => {
  const page = await open(context);
  await page.evaluate(() => {
    const { terminate } = Worker.prototype;
    Worker.prototype.terminate = function () {
      document.body.append('a worker was ended');
      terminate.call(this);
    };
  });
  await page.select('#time', '30000');
  await start(page, { game: 'ultimate' });
  await see(page, '#about', /too large/);
  await page.click(cell('E5'));
  await see(page, '#status', /thinking/);
  await start(page, { game: '' });
  await see(page, 'body', /a worker was ended/);
  await see(page, '#trail', /\(001\)/);
  await page.evaluate(() => history.back());
  await see(page, '#status', /X played E5/);
});

test('a nested game says where to play', async context => {
  const page = await open(context, '#game=ultimate&o=human&moves=e5,d4,b2,e4,e2,f4');
  await page.click(cell('A9'));
  await see(page, '#advice', /wrong board; play in the top right board/);
  assert.equal(await count(page, '#board [aria-disabled=false]'), 9);
  await keepPicture(page, 'ultimate');
});

test('the gomoku table is not fetched until it is needed', async context => {
  const page = await open(context, '#game=gomoku');
  await see(page, '#players', /can be beaten/);
  assert.ok(!served.has('gomoku.bin'));
  await start(page, { first: 'O' });
  await see(page, '#status', /O played/);
  assert.ok(served.has('gomoku.bin'));
  await keepPicture(page, 'gomoku');
});

test('a cube has its layers side by side, and Qubic is won from its own download', async context => {
  const page = await open(context);
  await start(page, { game: 'qubic', first: 'O' });
  await see(page, '#players', /always wins/);
  await see(page, '#status', /O played/);
  assert.ok(served.has('qubic.bin'));
  const [first, last] = await Promise.all(['A1', 'P1'].map(async name => (await page.$(cell(name))).boundingBox()));
  assert.ok(first.y === last.y && last.x > first.x + 15 * first.width);
  await page.click(cell('P4'));
  await page.waitForSelector(`${cell('P4')}.X`);
  await checkAccessibility(page);
  await keepPicture(page, 'qubic');
});

test('the mark that goes next is dimmed, and then goes', async context => {
  const page = await open(context, '#marks=3&o=human&moves=1,2,3,5,8,7');
  await see(page, '#rules', /keeps its last 3 marks/);
  assert.equal(await count(page, `${cell('A1')}.vanishing`), 1);
  await keepPicture(page, 'three-marks');
  await page.click(cell('A2'));
  await see(page, '#status', /X played A2/);
  assert.deepEqual([await count(page, '#board .X'), await count(page, `${cell('B1')}.vanishing`)], [3, 1]);
});

test('sets of your own are typed into the form, and survive a reload', async context => {
  const page = await open(context);
  await page.click('#more-rules summary');
  await start(page, { sets: 'a1 b1\n1, 44' });
  await see(page, '#problem', /line 2/);
  await start(page, { sets: 'a1 b1\n1, 4', first: 'O' });
  await see(page, '#status', /O played A1/);
  await page.reload();
  await see(page, '#rules', /The sets are A1 B1, A1 A2/);
  await page.click(cell('B1'));
  await see(page, '#status', /wins/);
  await checkAccessibility(page);
  await keepPicture(page, 'sets');
});

test('a 100x100 board pans and zooms', async context => {
  const page = await open(context, '#size=100&win=5&o=easy');
  const frame = () => page.$eval('#board .viewport', ({ scrollLeft, scrollWidth, clientWidth }) => ({ scrollLeft, zoom: scrollWidth / clientWidth }));
  const before = await frame();
  assert.ok(before.zoom > 2);
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(200, 300, { steps: 2 });
  await page.mouse.up();
  assert.ok((await frame()).scrollLeft > before.scrollLeft + 50);
  assert.equal(await count(page, '#board .X'), 0);
  await page.mouse.click(300, 300);
  await see(page, '#status', /O played/);
  assert.ok(await (await page.$('#board .last')).isIntersectingViewport());
  await page.click('#board .zoom ::-p-text(Whole board)');
  assert.equal((await frame()).zoom, 1);
});

test('a game is saved as a record, which opens again', async context => {
  const page = await open(context, '#size=5x4&win=4&o=human&moves=8,7');
  const record = String(await downloaded(page, '#save'));
  assert.match(record, /^tictactoe-dfa record 1\nsize: 5x4\n[^]*1\. C2 B2/);
  await start(page, { game: 'strategic' });
  await see(page, '#title', /Strategic/);
  await keepPicture(page, 'strategic');
  await drop(page, { 'game.txt': record });
  await see(page, '#status', /O played B2/);
});

test('dropped strategies are graded, and their text stays text', async context => {
  const page = await open(context);
  await drop(page, { '<i>ann</i>.txt': '1,4\n1,4,2,5', 'good.bin': readFileSync(join(root, 'tables/3.bin')), 'bad.txt': '1,5\n2,<i>x</i>' });
  await see(page, '#grades', /<i>ann<\/i>.txt loses[^]*good.bin perfect[^]*bad.txt unreadable[^]*<i>x/);
  await see(page, '#replay-status', /X plays C1 and wins/);
  assert.equal(await count(page, 'i'), 0);
  await checkAccessibility(page);
  await keepPicture(page, 'grading');
});

test('renju marks a forbidden point, says why, and counts rows from the bottom', async context => {
  const page = await open(context, '#rule=renju&o=hard&moves=f8,a1,g8,c1,h6,e1,h7,a15');
  await see(page, cell('H8'), /#/);
  await see(page, '#status', /O played A15/);
  await page.click(cell('H8'));
  await see(page, '#advice', /H8 is forbidden, since it makes a double three/);
  await checkAccessibility(page);
  await keepPicture(page, 'renju');
  await page.click(cell('I8'));
  await see(page, '#status', /O played (?!A15)/);
  await page.select('[name=rule]', 'standard');
  await page.click('#start');
  await see(page, '#title', /15x15, 5 in a row, standard/);
});

test('a bad link is explained in text, and the site still plays', async context => {
  const page = await open(context, '#size=3&o=<i>x</i>');
  await see(page, '#problem', /The link is not a game.*<i>x/);
  assert.equal(await count(page, 'i'), 0);
  assert.equal(await textOf(page, '#status'), 'Your move.');
});

for (const [width, theme] of [[1280, 'light'], [1280, 'dark'], [340, 'light'], [340, 'dark']]) {
  const skip = isFirefox && theme === 'dark' && 'Firefox cannot be told the theme';
  test(`the site is accessible and fits at ${width} pixels, ${theme}`, { skip }, async context => {
    const page = await open(context, '#moves=5,1', { width, theme });
    await page.click('#values');
    await see(page, cell('B1'), /D/);
    await see(page, '#trail', /\(006\)/);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth) <= width);
    await checkAccessibility(page);
    await keepPicture(page, `site-${width}-${theme}`);
  });

  test(`the exported page is accessible at ${width} pixels, ${theme}`, { skip }, async context => {
    const generator = process.env.GENERATOR ?? join(root, 'target/debug/generator');
    extras.set('page.html', execFileSync(generator, ['dump', join(root, 'tables/3.bin'), '--format', 'html']));
    const page = await open(context, 'page.html', { width, theme });
    await page.click(cell(5));
    await see(page, '#states [aria-current=true]', /\(006\)5,1/);
    await checkAccessibility(page);
  });
}
