// Everything that may take long, off the page's thread.
import { analyze, hint, locateFiles, position, prove, puzzles, readTable, reviewInFull } from 'tictactoe-dfa';
import type { Mark, PuzzleOptions, Rules, SavedGame } from 'tictactoe-dfa';
import { fromFragment, toFragment } from './link.ts';
import { guarantees, move, trace } from './players.ts';

if (self.name === 'whole') locateFiles({ engine: new URL('whole.wasm', import.meta.url) });

async function grade(bytes: Uint8Array, rules: Rules, first?: Mark) {
  const table = await readTable(bytes, { ...rules, first });
  const found = table.grade({ first, cellsFrom: 1 });
  table.free();
  return { ...found, title: (await position(table.rules)).title };
}

async function proveToTheEnd(game: SavedGame) {
  const { certificate, ...proof } = await prove({ ...game, time: Infinity });
  const written = certificate && { states: certificate.states, table: certificate.toBytes() };
  certificate?.free();
  return { ...proof, certificate: written };
}

async function pageOf(bytes: Uint8Array) {
  const table = await readTable(bytes);
  try {
    return table.export('html');
  } finally {
    table.free();
  }
}

/** `game` is as a link has it. */
async function puzzle(game: string, options: PuzzleOptions) {
  const { lines: [empty], ...study } = await fromFragment(`#${game}`);
  const [found] = await puzzles({ ...empty, ...options });
  if (!found) throw new Error('No puzzle of this kind was found on this board. Choose another.');
  const link = await toFragment({ ...study, lines: [{ ...empty, moves: [...found.moves, ...found.line] }], ply: found.moves.length, isPaused: true });
  return { ...found, link, position: await position({ ...empty, moves: found.moves }) };
}

const tasks = { guarantees, move, trace, analyze, hint, review: reviewInFull, prove: proveToTheEnd, pageOf, grade, puzzle };
export type Tasks = typeof tasks;

// One at a time and in order, though a task may wait for a download.
let queue = Promise.resolve();
self.onmessage = ({ data: [name, args] }: MessageEvent<[keyof Tasks, unknown[]]>) => {
  const task = tasks[name] as (...args: unknown[]) => Promise<unknown>;
  queue = queue.then(() => task(...args)).then(
    result => self.postMessage({ result }),
    (error: Error) => self.postMessage({ error: error.message }));
};
