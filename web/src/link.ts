// A game in an address. Its parameters are a record's lines, so the engine reads and checks them.
import { readRecord, writeRecord } from 'tictactoe-dfa';
import type { SavedGame } from 'tictactoe-dfa';

export async function toFragment(game: SavedGame) {
  const settings = [...(await writeRecord(game)).matchAll(/^([a-z-]+): (.*)$/gm)].map(([, key, value]) => `${key}=${encodeURIComponent(value)}`);
  return `#${settings.join('&')}&moves=${game.moves.map(cell => cell + 1).join(',')}`;
}

export function fromFragment(fragment: string) {
  const lines = [...new URLSearchParams(fragment.slice(1))].map(([key, value]) => `${key}: ${value}`);
  return readRecord(lines.join('\n') || 'size: 3');
}
