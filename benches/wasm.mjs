// Nodes a second in WebAssembly beside one native thread, on the same searches in turn. It counts
// processor time, which other work on the machine disturbs least:
//   cargo build --release && bindings/js/build && node benches/wasm.mjs [ENGINE]
import { spawnSync } from 'node:child_process';
import { solve } from '../bindings/js/pkg/index.js';

const engine = process.argv[2] ?? `${import.meta.dirname}/../target/release/engine`;
const ROUNDS = 3;
const SEARCHES = [
  { size: '8x8', win: 5, moves: [], nodes: 100_000 },
  { size: '15x15', win: 5, moves: [96, 97, 82, 110], nodes: 500_000 },
  { game: 'ultimate', moves: [], nodes: 300_000 },
];

function native({ moves, ...options }) {
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  if (moves.length) flags.push('--moves', moves.map(cell => cell + 1).join(','));
  const timed = ['-c', 'TIMEFORMAT="%U %S"; time "$0" "$@"', engine, 'solve', '--json', '--threads', '1', ...flags];
  const { stdout, stderr } = spawnSync('bash', timed, { encoding: 'utf8' });
  const [user, system] = stderr.trim().split(/\s+/).slice(-2).map(Number);
  return Math.round(JSON.parse(stdout).nodes / (user + system));
}

async function wasm(search) {
  const before = process.cpuUsage();
  const { nodes } = await solve(search);
  const { user, system } = process.cpuUsage(before);
  return Math.round(1e6 * nodes / (user + system));
}

for (const search of SEARCHES) {
  const best = { native: 0, wasm: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    best.native = Math.max(best.native, native(search));
    best.wasm = Math.max(best.wasm, await wasm(search));
  }
  console.log(JSON.stringify({ search: search.game ?? search.size, ...best, ratio: Number((best.wasm / best.native).toFixed(2)) }));
}
