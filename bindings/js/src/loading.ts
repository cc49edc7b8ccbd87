// Fetching the engine, and the one large table, each when it is first needed.
import init, { needsGomoku, supplyGomoku } from './engine.js';

interface NodeProcess {
  getBuiltinModule(name: 'fs/promises'): { readFile(url: URL): Promise<Uint8Array> };
}

async function read(url: URL) {
  // Not an import, which bundlers would try to resolve for the browser.
  const { process } = globalThis as { process?: NodeProcess };
  if (process && url.protocol === 'file:') return process.getBuiltinModule('fs/promises').readFile(url);
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`cannot load ${url}: ${response ? `status ${response.status}; serve it beside the script` : 'check the connection'}`);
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

export const loadEngine = once(async () => init({ module_or_path: await read(new URL('engine_bg.wasm', import.meta.url)) }));

const loadGomoku = once(async () => supplyGomoku(await read(new URL('gomoku.bin', import.meta.url))));

/** Loads the engine and any table that these options call for. */
export async function loadTables(options: string, use: 'player' | 'question') {
  await loadEngine();
  if (needsGomoku(options, use === 'player')) await loadGomoku();
}
