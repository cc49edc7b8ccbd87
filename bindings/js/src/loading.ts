// Fetching the engine, and its tables, each when it is first needed.
import init, { neededTable, supplyTable } from './engine.js';

interface NodeProcess {
  getBuiltinModule(name: 'fs/promises'): { readFile(path: URL | string): Promise<Uint8Array> };
}

/** Where the package's binary files are, if not beside its script. */
export interface Files {
  /** `tictactoe-dfa/engine_bg.wasm`, by its address or as its contents. */
  engine?: string | URL | Uint8Array;
  /** `tictactoe-dfa/gomoku.bin`, likewise. */
  gomoku?: string | URL | Uint8Array;
  /** `tictactoe-dfa/qubic.bin`, likewise. */
  qubic?: string | URL | Uint8Array;
  /** `tictactoe-dfa/strips.bin`, likewise. */
  strips?: string | URL | Uint8Array;
  /** `tictactoe-dfa/renju.bin`, likewise. */
  renju?: string | URL | Uint8Array;
}

const located: Files = {};

/** Says where the binary files are. Call it before anything else. */
export function locateFiles(files: Files) {
  Object.assign(located, files);
}

/** Vite's development server moves the script to a folder of its own, and leaves the files behind. */
const besideScript = (url: URL) => url.href.replace('/.vite/deps/', '/tictactoe-dfa/');

async function read(source: string | URL | Uint8Array) {
  if (source instanceof Uint8Array) return source;
  // Not an import, which bundlers would try to resolve for the browser.
  const { process } = globalThis as { process?: NodeProcess };
  const url = String(source);
  const isOnDisk = url.startsWith('file:') || !('location' in globalThis) && !url.includes('://');
  if (process && isOnDisk) return process.getBuiltinModule('fs/promises').readFile(url.startsWith('file:') ? new URL(url) : url);
  const response = await fetch(url).catch(() => undefined);
  if (!response) throw new Error(`cannot load ${url}: check the connection`);
  // Many servers answer an unknown address with their front page.
  if (!response.ok || response.headers.get('content-type')?.startsWith('text/html')) {
    throw new Error(`cannot load ${url}: ${response.ok ? 'it is a page' : `status ${response.status}`}; serve it beside the script, or call locateFiles`);
  }
  return new Uint8Array(await response.arrayBuffer());
}

/** Runs a task once, but again after a failure. */
function once(task: () => Promise<unknown>) {
  let running: Promise<unknown> | undefined;
  return () => running ??= task().catch(error => {
    running = undefined;
    throw error;
  });
}

export const loadEngine = once(async () => init({ module_or_path: await read(located.engine ?? besideScript(new URL('engine_bg.wasm', import.meta.url))) }));

const table = (name: keyof Files, url: () => URL) => once(async () => supplyTable(name, await read(located[name] ?? besideScript(url()))));

/** Each address is written out, for bundlers to find. */
const tables: Record<string, () => Promise<unknown>> = {
  gomoku: table('gomoku', () => new URL('gomoku.bin', import.meta.url)),
  qubic: table('qubic', () => new URL('qubic.bin', import.meta.url)),
  strips: table('strips', () => new URL('strips.bin', import.meta.url)),
  renju: table('renju', () => new URL('renju.bin', import.meta.url)),
};

/** Loads the engine and any table that these options call for. */
export async function loadTables(options: string, use: 'player' | 'question') {
  await loadEngine();
  const needed = neededTable(options, use === 'player');
  if (needed) await tables[needed]();
}
