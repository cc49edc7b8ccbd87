// The package as a user gets it: packed, installed in an empty folder, and imported by name.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

const root = join(import.meta.dirname, '../../..');
const file = path => readFileSync(join(root, path));
const away = mkdtempSync(join(tmpdir(), 'package-'));
const run = (program, ...args) => execFileSync(program, args, { cwd: away, encoding: 'utf8', stdio: 'pipe' }).trim();
after(() => rmSync(away, { recursive: true }));

writeFileSync(join(away, 'package.json'), '{"type":"module"}');
run('npm', 'install', '--offline', '--no-audit', `./${run('npm', 'pack', '--silent', join(root, 'bindings/js/pkg'))}`);
writeFileSync(join(away, 'all.js'), 'export * from "tictactoe-dfa";');
const ttt = await import(join(away, 'all.js'));

test('a board gives the same move however it is written', async () => {
  const boards = ['o.x/.x./...', 'O . X\r\n. X .\r\n. . .', [['o', null, 'x'], ['', 'x', ''], ['', '', '']], new Int8Array([-1, 0, 1, 0, 1, 0, 0, 0, 0])];
  for (const board of boards) assert.equal(await ttt.bestMove({ board, win: 3 }), 6);
  assert.equal(await ttt.bestMove({ moves: new Uint8Array([4, 0, 2]) }), 6);
});

test('a bare board keeps the guarantee at one node', async () => {
  const rules = { size: '6x5', win: 4, nodes: 1 };
  const mirrorImages = [8, 20];
  assert.ok(mirrorImages.includes(await ttt.bestMove({ board: '....../....../..ox../....../......', win: 4, nodes: 1 })));
  for (let seed = 0; seed < 10; seed++) {
    const cells = Array(30).fill('.');
    const board = () => cells.join('');
    for (let ply = 0; (await ttt.position({ ...rules, board: board() })).legalMoves.length; ply++) {
      const level = ply % 2 ? 'medium' : 'best';
      cells[await ttt.bestMove({ ...rules, board: board(), level, seed })] = 'xo'[ply % 2];
    }
    assert.equal((await ttt.position({ ...rules, board: board() })).outcome, 'X', board());
  }
});

test('every level plays legally in every kind of game', async () => {
  for (const rules of [{ size: 4 }, { size: '7x6', win: 4 }, { size: 100, win: 5 }, { game: 'gomoku' }, { game: 'ultimate' }, { game: 'strategic', wonBoards: 'open' },
    { game: 'qubic' }, { size: 6, win: 4, misere: true, wrap: true }, { marks: 3 }, { size: 5, makerBreaker: true }]) {
    const { legalMoves } = await ttt.position({ ...rules, moves: [0] });
    for (const level of ['random', 'easy', 'medium', 'hard', 'best', 'skill:30']) {
      assert.ok(legalMoves.includes(await ttt.bestMove({ ...rules, moves: [0], level, nodes: 200 })), `${level} in ${JSON.stringify(rules)}`);
    }
  }
});

test('with vary, best takes every move that holds, and no other', async () => {
  const moves = await Promise.all(Array.from({ length: 40 }, (_, seed) => ttt.bestMove({ moves: [4], vary: true, seed })));
  assert.deepEqual([...new Set(moves)].sort(), [0, 2, 6, 8]);
});

test('the casual levels vary unless they are seeded', async () => {
  for (const level of ['random', 'easy', 'skill:30']) {
    const moves = seed => Promise.all(Array.from({ length: 30 }, () => ttt.bestMove({ moves: [4], level, seed })));
    assert.ok(new Set(await moves()).size > 2);
    assert.equal(new Set(await moves(7)).size, 1);
  }
});

test('a dead draw gets a move, from its moves as from its board', async () => {
  const moves = [4, 0, 8, 2, 1, 7, 6, 3];
  assert.equal((await ttt.position({ moves: moves.slice(0, 7) })).outcome, 'draw');
  assert.deepEqual([await ttt.bestMove({ moves }), await ttt.bestMove({ board: 'oxo/ox./xox' })], [5, 5]);
});

test('a board that was set up is played from, and saved', async () => {
  assert.equal(await ttt.bestMove({ board: 'xx./.../...', toMove: 'O' }), 2);
  const game = await ttt.readRecord('(;GM[4]SZ[5]AB[aa][ba][ca]AW[ee];B[da])');
  assert.deepEqual([game.board, game.toMove, game.moves], ['xxx../...../...../...../....o', 'X', [3]]);
  assert.deepEqual(await ttt.readRecord(await ttt.writeRecord(game)), { playOut: true, ...game });
});

test('the binary files are exported, and may lie anywhere', () => {
  const moveWith = gomoku => run('node', '--input-type=module', '-e', `
    import { readFileSync } from 'node:fs';
    import { bestMove, locateFiles } from 'tictactoe-dfa';
    locateFiles({ engine: readFileSync(new URL(import.meta.resolve('tictactoe-dfa/engine_bg.wasm'))), gomoku: ${gomoku} });
    console.log(await bestMove({ game: 'gomoku', nodes: 1 }));`);
  assert.equal(moveWith("import.meta.resolve('tictactoe-dfa/gomoku.bin')"), '112');
  assert.throws(() => moveWith(JSON.stringify(join(root, 'tables/3.bin'))), /not the gomoku.bin/);
});

test('the downloaded proofs serve large boards and long strips', async () => {
  for (const board of [{ size: 20, win: 5 }, { size: '30x4', win: 4 }]) {
    assert.equal((await ttt.solve({ ...board, nodes: 1000 })).result, 'win');
  }
});

test('the other games have their values, tables and records', async () => {
  for (const [rules, result] of [[{ misere: true }, 'draw'], [{ marks: 3 }, 'win'], [{ wrap: true }, 'win'], [{ size: 4, makerBreaker: true }, 'loss'],
    [{ sets: [[0, 1], [0, 3]] }, 'win'], [{ sets: '1 2\n4 5' }, 'draw'], [{ game: 'qubic' }, 'win']]) {
    const game = { ...rules, moves: [0] };
    assert.equal((await ttt.solve(rules)).result, result, JSON.stringify(rules));
    assert.deepEqual(await ttt.position(await ttt.readRecord(await ttt.writeRecord(game))), await ttt.position(game));
  }
  assert.equal((await ttt.position({ marks: 3, moves: [0, 1, 2, 4, 7, 6] })).vanishing, 0);
  const table = await ttt.readTable((await ttt.generateTable({ game: 'three-marks' })).toBytes());
  assert.deepEqual([table.rules, table.verify().oFirst], [{ size: '3x3', win: 3, marks: 3 }, 'always_wins']);
  await assert.rejects(ttt.solve({ sets: [[0, 9]] }), /sets: 9 is not a cell/);
});

test('a search ends by the clock', async () => {
  const { result, nodes } = await ttt.solve({ size: 8, win: 5, time: 50 });
  assert.equal(result, 'unknown');
  assert.ok(nodes > 0);
});

test('a player keeps its guarantee', async () => {
  for (const rules of [{ size: '6x5', win: 4 }, { game: 'gomoku' }, { game: 'qubic' }, { marks: 3 }]) {
    const game = { ...rules, moves: [] };
    const players = { X: await ttt.createPlayer(game, { nodes: 1 }), O: await ttt.createPlayer(game, { mark: 'O', level: 'hard', nodes: 500 }) };
    assert.match(players.X.guarantee(game).text, /^always wins/);
    let now;
    while (!(now = await ttt.position(game)).outcome) game.moves.push(players[now.toMove].move(game));
    assert.equal(now.outcome, 'X');
  }
});

test('values, hints and reviews count cells from 0', async () => {
  assert.deepEqual((await ttt.analyze({ moves: [4, 1] })).moves[0], { cell: 0, result: 'win', plies: 5 });
  assert.equal(typeof (await ttt.analyze({ game: 'ultimate', nodes: 300 })).moves[0].estimate, 'number');
  assert.equal((await ttt.solve({ size: 4, win: 3 })).result, 'win');
  assert.equal((await ttt.solve({ game: 'gomoku', moves: [112], nodes: 1 })).result, 'loss');
  assert.equal((await ttt.hint({ moves: [0, 4, 1] })).cell, 2);
  const verdicts = (await ttt.review({ moves: [4, 1, 0, 8, 6, 3, 2] })).map(move => move.verdict);
  assert.deepEqual(verdicts, ['ok', 'threw_draw', 'ok', 'ok', 'ok', 'ok', 'ok']);
});

test('tables are made, read, stepped, verified and graded', async () => {
  const table = await ttt.readTable(file('tables/3.bin'));
  assert.deepEqual(table.verify(), { xFirst: 'never_loses', oFirst: 'never_loses' });
  assert.deepEqual(table.step({ first: 'O', moves: [4, 8] }), { state: 9, reply: 0 });
  assert.equal(table.grade().verdict, 'perfect');
  assert.deepEqual(Buffer.from((await ttt.generateTable({ size: 4 })).toBytes()), file('tables/4.bin'));
  assert.equal((await ttt.generateTable({ size: 4, win: 3, proof: true, nodes: 1e6 })).verify().oFirst, 'always_wins');
  assert.equal((await ttt.readTable(file('tests/fixtures/format-2.bin'))).isProof, true);
  for (const text of ['1,4\n1,4,2,5', Buffer.from('\ufeff1,4\r\n1,4,2,5\r\n', 'utf16le')]) {
    const { verdict, counterexample, findings } = (await ttt.readTable(text)).grade();
    assert.ok(findings[0].startsWith(`loses ${counterexample.moves} with`));
    assert.equal(verdict, 'loses');
    assert.equal((await ttt.position(counterexample)).outcome, 'X');
  }
});

test('a record comes back as it was written', async () => {
  for (const name of ['record-1', 'record-1-nested', 'record-1-tiebreak']) {
    const record = file(`tests/fixtures/${name}.txt`);
    assert.equal(await ttt.writeRecord(await ttt.readRecord(record)), String(record));
  }
  const injected = await ttt.writeRecord({ moves: [4], resigned: 'O', forfeit: 'a\nsize: 9', remarks: [[0, 'b\nwin: 9']], programs: { o: 'exec:c\nfirst: O' } });
  assert.equal((await ttt.position(await ttt.readRecord(injected))).marks.join(), ',,,,X,,,,');
});

test('a position is proven with a certificate, which a player then follows', async () => {
  const game = { size: 5, win: 4, moves: [12, 0, 11, 4] };
  const { result, plies, line, certificate } = await ttt.prove({ ...game, time: Infinity });
  assert.deepEqual([result, plies, line.length, certificate.verify().oFirst], ['win', 3, 3, 'always_wins']);
  const player = await ttt.createPlayer(game, { table: certificate.toBytes() });
  assert.equal(player.move(game), line[0]);
  assert.deepEqual(player.grounds({ ...game, moves: [...game.moves, line[0]] }).kind, 'choice');
  await assert.rejects(ttt.createPlayer({ size: 3 }, { table: certificate.toBytes() }), /table: it is for 5x5/);
});

test('the grounds of a pairing block every open line, and its player answers a cell with its partner', async () => {
  const rules = { size: 5, win: 4 };
  const table = (await ttt.generateTable({ ...rules, proof: true, time: 10_000 })).toBytes();
  const player = await ttt.createPlayer(rules, { mark: 'O', table, nodes: 1 });
  const lines = [...Array(25).keys()].flatMap(first => [[1, 0], [0, 1], [1, 1], [-1, 1]]
    .map(([right, down]) => [0, 1, 2, 3].map(step => [first % 5 + step * right, Math.floor(first / 5) + step * down]))
    .filter(line => line.every(([x, y]) => x >= 0 && x < 5 && y < 5)).map(line => line.map(([x, y]) => 5 * y + x)));
  let turned = 0;
  for (let opening = 0; opening < 25; opening++) {
    const game = { ...rules, moves: [] };
    let grounds = { cells: [opening] };
    while (grounds.cells.length && !(await ttt.position(game)).outcome) {
      game.moves.push(grounds.cells.at(-1));
      game.moves.push(player.step(game).reply ?? (await ttt.position(game)).legalMoves[0]);
      grounds = player.grounds(game);
    }
    if (grounds.kind !== 'pairing') continue;
    const { marks } = await ttt.position(game);
    assert.deepEqual(grounds.lines.map(String).sort(), lines.filter(line => line.every(cell => marks[cell] !== 'O')).map(String).sort());
    for (const [one, other] of grounds.pairs) assert.equal(player.step({ ...game, moves: [...game.moves, one] }).reply, other);
    turned += Number(grounds.symmetry !== null);
  }
  assert.ok(turned > 0);
});

test('only the answer of a puzzle keeps its result', async () => {
  for (const { moves, answer, result, line } of await ttt.puzzles({ count: 5, seed: 1 })) {
    const analysis = await ttt.analyze({ moves, lines: 2 });
    assert.deepEqual(analysis.moves.filter(move => move.result === result).map(move => move.cell), [answer]);
    assert.deepEqual([line[0], analysis.lines[0][0], analysis.lines.length], [answer, answer, 2]);
  }
});

test('bad input throws an error that names the cause', async () => {
  const cases = [
    [{ moves: [4, 4] }, /moves\[1\]: B2 is taken/], [{ moves: [9] }, /9 is not a cell; they count from 0 to 8/], [{ moves: [-1] }, /-1 is not a cell/],
    [{ moves: '4' }, /moves: .* array/], [{ board: 'xxx/.../...' }, /board: impossible/], [{ size: 101 }, /size: .*100/], [{ size: 3, win: 9 }, /win: /],
    [{ level: 'genius' }, /level: .*genius/], [{ tiem: 5 }, /tiem: there is no such option/], [{ time: NaN }, /time: "NaN"/], [{ time: -1 }, /time: /],
    [{ game: 'chess' }, /game: .*gomoku/], [{ game: 'ultimate', moves: [40, 0] }, /wrong board/], [{ moves: [0, 3, 1, 4, 2] }, /over/], ['xo.', /object of options/],
  ];
  for (const [options, cause] of cases) await assert.rejects(ttt.bestMove(options), cause);
  await assert.rejects(ttt.readTable(file('tables/3.bin').subarray(0, 99)), /truncated/);
  await assert.rejects(ttt.readTable(42), /Uint8Array/);
  await assert.rejects(ttt.generateTable({ size: 5 }), /memory/);
  assert.equal(await ttt.bestMove({ moves: [0] }), 4);
});

test('renju has forbidden points, and a record keeps its rule, its opening and its result', async () => {
  const game = { game: 'renju', moves: [110, 0, 111, 2, 127, 4, 142, 210] };
  const { forbidden, rowsFrom } = await ttt.position(game);
  assert.deepEqual([forbidden, rowsFrom], [[112], 'bottom']);
  assert.notEqual(await ttt.bestMove({ ...game, nodes: 2000 }), 112);
  const record = file('tests/fixtures/record-2-swap2.txt');
  assert.equal(await ttt.writeRecord(await ttt.readRecord(record)), String(record));
});

test('its types accept good calls and refuse bad ones', () => {
  writeFileSync(join(away, 'use.ts'), `
    import { bestMove } from 'tictactoe-dfa';
    export const cell: number = await bestMove({ board: 'o.x/.x./...', win: 3 });
    // @ts-expect-error
    await bestMove({ level: 'genius' });`);
  run(join(root, 'web/node_modules/.bin/tsc'), '--strict', '--noEmit', '--target', 'es2022', '--module', 'nodenext', 'use.ts');
});
