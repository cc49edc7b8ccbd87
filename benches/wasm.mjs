// Nodes a second in WebAssembly beside one native thread, on the same searches in turn:
//   cargo build --release && bindings/js/build && node benches/wasm.mjs [ENGINE]
import { execFileSync } from 'node:child_process';
import { solve } from '../bindings/js/pkg/index.js';

const engine = process.argv[2] ?? `${import.meta.dirname}/../target/release/engine`;
const ROUNDS = 3;
const SEARCHES = [
  { size: '7x7', win: 5, moves: [], nodes: 300_000 },
  { size: '15x15', win: 5, moves: [112, 113, 98, 126], nodes: 1_000_000 },
  { game: 'ultimate', moves: [], nodes: 200_000 },
];

function native({ moves, ...options }) {
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  if (moves.length) flags.push('--moves', moves.map(cell => cell + 1).join(','));
  try {
    return JSON.parse(execFileSync(engine, ['solve', '--json', '--threads', '1', ...flags]));
  } catch (error) {
    return JSON.parse(error.stdout);
  }
}

async function rate(search) {
  const start = performance.now();
  const { nodes } = await search();
  return Math.round(1000 * nodes / (performance.now() - start));
}

await solve();
for (const search of SEARCHES) {
  const best = { native: 0, wasm: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    best.native = Math.max(best.native, await rate(() => native(search)));
    best.wasm = Math.max(best.wasm, await rate(() => solve(search)));
  }
  console.log(JSON.stringify({ search: search.game ?? search.size, ...best, ratio: Number((best.wasm / best.native).toFixed(2)) }));
}
