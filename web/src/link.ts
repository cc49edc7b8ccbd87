// A line of play in an address. Its parameters are a record's lines, so the engine reads and checks them, and three more.
import { readRecord, writeRecord } from 'tictactoe-dfa';
import { bare } from './game.ts';
import { lineOf, studyOf } from './study.ts';
import type { Study } from './study.ts';

export const USUAL_TIME = 1000;
const TIMES = [200, USUAL_TIME, 5000, 30_000];

export async function toFragment(study: Study) {
  const game = lineOf(study);
  const lines = (await writeRecord(bare(game))).matchAll(/^([a-z][\w-]*): (.*)$/gm);
  const own = [
    study.ply < game.moves.length && `at=${study.ply}`, (study.isPaused || study.line > 0) && 'paused=yes', study.time !== USUAL_TIME && `time=${study.time}`,
  ];
  const settings = [...lines].map(([, key, value]) => `${key}=${encodeURIComponent(value)}`);
  return `#${[...settings, `moves=${game.moves.map(cell => cell + 1).join(',')}`, ...own].filter(Boolean).join('&')}`;
}

export async function fromFragment(fragment: string): Promise<Study> {
  const parameters = new URLSearchParams(fragment.slice(1));
  const [at, paused, time] = ['at', 'paused', 'time'].map(key => {
    const value = parameters.get(key);
    parameters.delete(key);
    return value;
  });
  const game = await readRecord([...parameters].map(([key, value]) => `${key}: ${value}`).join('\n') || 'size: 3');
  if (time !== null && !TIMES.includes(Number(time))) throw new Error(`time is one of ${TIMES.join(', ')}`);
  if (at !== null && !(/^\d+$/.test(at) && Number(at) <= game.moves.length)) throw new Error(`at is a number of moves, from 0 to ${game.moves.length}`);
  return { ...studyOf(game, Number(time ?? USUAL_TIME), paused === 'yes'), ply: Number(at ?? game.moves.length) };
}
