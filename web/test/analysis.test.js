import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PHONE, cell, checkAccessibility, count, downloaded, drop, isInSight, keepPicture, open, play, root, see, textOf } from './browser.js';

const generator = process.env.GENERATOR ?? join(root, 'target/debug/generator');
const marks = page => page.$$eval('#board .grid > :is(.X, .O)', found => found.map(({ ariaLabel }) => ariaLabel.replace(/Cell (\w+),.*: (.).*/, '$2$1')).sort().join(' '));
const lines = page => page.$$eval('#moves li', rows => rows.map(row => row.textContent));

async function paste(page, text) {
  await page.$eval('#typed', (box, text) => { box.value = text; }, text);
  await page.click('#show-typed');
}

test('the box takes moves, a drawn board and a record, and the game then waits', async context => {
  const page = await open(context);
  for (const [text, title, expected] of [
    [' X | O | \n---+---+---\n   | X | \n---+---+---\n   |   | ', /3x3/, 'OB1 XA1 XB2'],
    ['5, 1, 9', /3x3/, 'OA1 XB2 XC3'],
    ['h8i9j10', /15x15, 5 in a row/, 'OI9 XH8 XJ10'],
    ['tictactoe-dfa record 1\nsize: 5x4\nwin: 4\n\n1. C2', /5x4/, 'XC2'],
    ['(;GM[4]SZ[15];B[hh])', /15x15/, 'XH8'],
  ]) {
    await paste(page, text);
    await see(page, '#typed-result', title);
    await see(page, '#status', /O to move. Paused/);
    assert.equal(await marks(page), expected);
  }
  await paste(page, 'h8 h8');
  await see(page, '#typed-result', /H8.*taken/);
  await page.click('#pause');
  await see(page, '#status', /O played/);
});

test('marks are set up by hand', async context => {
  const page = await open(context);
  const put = async (...names) => { for (const name of names) await page.click(`#editor-board [aria-label^="Cell ${name},"]`); };
  await page.click('#set-up');
  await put('A1', 'B1', 'C1');
  await page.click('#editor .primary');
  await see(page, '#editor-problem', /Impossible position/);
  await put('C1');
  await page.click('[name=brush][value=O]');
  await put('C3');
  await page.click('[name=toMove][value=O]');
  await checkAccessibility(page);
  await keepPicture(page, 'editor');
  await page.click('#editor .primary');
  await see(page, '#status', /O to move. Paused/);
  await page.reload();
  await see(page, '#status', /O to move. Paused/);
  assert.equal(await marks(page), 'OC3 XA1 XB1');
});

test('neither Undo nor a move that is tried loses anything, even over a reload', async context => {
  const page = await open(context);
  await play(page, 'A1');
  await see(page, '#status', /O played B2/);
  await play(page, 'B1');
  await see(page, '#status', /O played C1/);
  await page.click('#undo');
  await play(page, 'A2');
  await see(page, '#status', /O played A3/);
  for (let step = 0; step < 3; step++) await page.keyboard.press('ArrowLeft');
  await see(page, '#status', /X played A1. O to move. Try any move/);
  await play(page, 'C3', 'C1');
  await page.reload();
  await see(page, '#status', /X played C1/);
  assert.deepEqual(await lines(page), ['1.A12.B23.A24.A3', '3.B14.C1', '2.C33.C1']);
  await checkAccessibility(page);
  await keepPicture(page, 'variations');
  const record = await downloaded(page, '#save');
  assert.match(String(record), /2\. A2 A3\n# variation from move 3: B1 C1\n# variation from move 2: C3 C1/);
  await page.focus('#moves');
  for (const key of ['ArrowUp', 'End']) await page.keyboard.press(key);
  await see(page, '#status', /O played C1/);
  await page.click('#steps [value=Home]');
  assert.equal(await marks(page), '');
  await page.click('#resume');
  await see(page, '#status', /O played A3. Your move/);
  await drop(page, { 'game.txt': record });
  await see(page, '#status', /Paused/);
  assert.deepEqual(await lines(page), ['1.A12.B23.A24.A3', '3.B14.C1', '2.C33.C1']);
});

test('every record that is opened is saved as it was, even after a reload', async context => {
  const page = await open(context);
  const fixtures = readdirSync(join(root, 'tests/fixtures')).filter(name => name.startsWith('record'));
  const byProgram = 'tictactoe-dfa record 1\n# Round <b>two</b>\nsize: 3x3\nwin: 3\nfirst: X\nx: human\no: exec:python3 bot.py\n\n1. B2\nforfeited: O, it crashed\n';
  for (const record of [...fixtures.map(name => readFileSync(join(root, 'tests/fixtures', name), 'utf8')), byProgram]) {
    const before = await textOf(page, '#moves');
    await drop(page, { 'game.txt': record });
    await page.waitForFunction(before => document.querySelector('#moves').textContent !== before, {}, before);
    await page.reload();
    await page.waitForSelector('#moves button');
    // A board that was set up is always played to its last cell.
    assert.equal(String(await downloaded(page, '#save')).replace('play-out: yes\nboard', 'board'), record);
  }
  await see(page, '#status', /O forfeited \(it crashed\)/);
  await see(page, '#moves', /Round <b>two/);
  assert.doesNotMatch(page.url(), /bot\.py/);
});

test('the best moves come with their lines, which can be followed', async context => {
  const page = await open(context, '#moves=1,2&o=human');
  await page.click('#analysis');
  await see(page, '#best-lines', /^(W5(\d\.\w\d){5}){3}$/);
  await page.click('#best-lines li .move:last-child');
  await see(page, '#status', /X wins with/);
  assert.equal((await lines(page))[0], '1.A12.B1');
});

test('Prove offers a certificate that verifies, and that can be played against', async context => {
  const page = await open(context, '#size=5&win=4&moves=13,1,12,5&paused=yes');
  await page.click('#analysis');
  await page.click('#prove');
  await see(page, '#proving', /Proven: after move 4, X wins in 3 plies.*has been checked/);
  await checkAccessibility(page);
  await keepPicture(page, 'proof');
  const input = await downloaded(page, '#proof ::-p-text(Save the certificate)');
  assert.match(execFileSync('sh', ['-c', 'cat | "$0" verify /dev/stdin --json', generator], { input, encoding: 'utf8' }), /"o_first":"always_wins"/);
  assert.match(String(await downloaded(page, '#proof ::-p-text(as a page)')), /always wins, within 3 plies/);
  await page.click('#proof .primary');
  await see(page, '#players', /X The computer \(best\) always wins: it follows a checked proof/);
  await see(page, '#status', /X played D3. Your move/);
  await play(page, 'A3');
  await see(page, '#status', /X wins with/);
});

test('Prove runs past the thinking time, until it is stopped', async context => {
  const page = await open(context, '#size=12&win=5&time=200');
  await page.click('#analysis');
  await page.click('#prove');
  await see(page, '#prove', /Stop \(2 s\)/);
  await page.click('#prove');
  await see(page, '#proving', /Stopped, with nothing proven/);
});

test('an unfinished game is reviewed beside the board, with a graph and the played move', async context => {
  const page = await open(context, '#moves=1,2,5&paused=yes');
  await page.click('#review');
  await see(page, '#review-summary', /The turning point is move 2, O's B1: it threw away the draw/);
  for (const part of ['#board', '#review-summary', '#review-graph svg']) assert.ok(await isInSight(page, part), part);
  await page.click('#review-graph g:nth-child(2)');
  await page.waitForSelector(`${cell('B1')}.played`);
  assert.equal(await count(page, `${cell('B2')}.hint`), 1);
  await keepPicture(page, 'review-graph');
});

test('the automaton is not a move ahead of a position that is looked back at', async context => {
  const page = await open(context, '#moves=5,1,9,3&at=3');
  await see(page, '#about', /yet to answer C3/);
  assert.equal(await textOf(page, '#trail'), '(001) → (006)');
  assert.equal(await count(page, '#near .arrow.taken'), 2);
});

test('a change of proof is shown as that, with no arrow that nobody took', async context => {
  const page = await open(context, '#size=5&win=4&moves=1,7,5,13&time=30000');
  await see(page, '#trail', /^\(001\) ⇒ another proof: \(001\)$/);
  assert.equal(await count(page, '#near [aria-label^="Go back"]'), 0);
  await page.goto(page.url().replace(/#.*/, '#size=5&win=4&moves=13,17'));
  await see(page, '#about', /has left the automaton after \(001\)/);
  assert.equal(await count(page, '#near .arrow'), 0);
});

test('the board shows why the proof holds', async context => {
  const page = await open(context, '#size=5&win=4&time=200');
  await see(page, '#rule', /an answer for each cell that matters.*Its pattern lies/);
  await page.waitForSelector('#board .grounds .matters');
  await play(page, 'A1');
  await see(page, '#status', /O played/);
  await keepPicture(page, 'grounds');
  await page.click('#undo');
  await page.waitForSelector('#board .grounds .matters');
  await page.click('#grounds');
  assert.equal(await count(page, '#board .grounds *'), 0);
});

test('what is said of a position goes when the position does', async context => {
  const page = await open(context, '#x=best&o=human&first=O&moves=1,2,6');
  await see(page, '#status', /X played/);
  await see(page, '#players', /proven win from this position|from this position/);
  await page.click('#steps [value=Home]');
  assert.doesNotMatch(await textOf(page, '#players'), /from this position/);
  await page.click('#resume');
  for (let undone = 0; undone < 2; undone++) await page.click('#undo');
  await see(page, '#players', /never loses/);
  await page.reload();
  await see(page, '#players', /never loses/);
});

for (const screen of [{}, PHONE]) {
  test(`a puzzle has one answer, and then shows its line, at ${screen.width ?? 'full'} width`, async context => {
    const page = await open(context, 'puzzles.html#board=5x5&kind=win&seed=1', screen);
    await see(page, '#task', /to move, and win in \d/);
    const free = await page.$$eval('#board [aria-disabled=false]', cells => cells.map(({ textContent }) => textContent));
    await page.click('#answer');
    const [, answer] = (await textOf(page, '#status')).match(/The answer is (\w+)\. The line is \1 /);
    await page.reload();
    await see(page, '#status', /Only one move/);
    await page.click(cell(free.find(name => name !== answer)));
    await see(page, '#status', /does not win/);
    await page.click(cell(answer));
    await see(page, '#status', /^Right!/);
    await checkAccessibility(page);
    await keepPicture(page, `puzzle-${screen.width}`);
    await Promise.all([page.waitForNavigation(), page.click('#analyse')]);
    await see(page, '#status', /Try any move/);
    await page.click('#resume');
    await see(page, '#status', /wins with/);
  });
}
