// Saying that work is under way, and why it failed.
import { Stopped } from './remote.ts';

/** The package words a failed download for a programmer, and this for a visitor. */
export function causeOf(error: unknown) {
  const message = error instanceof Error ? error.message : String(error);
  const [, file] = message.match(/^cannot load \S*\/(\S+):/) ?? [];
  return file ? `The file ${file} could not be downloaded. Check the connection, and try again.` : message;
}

export function say(line: HTMLElement, text: string, tone: '' | 'working' | 'failed' = '') {
  line.textContent = text;
  line.dataset.tone = tone;
}

/** Has a line of text tell of a task. It gives nothing if the task fails, or is stopped by whoever takes the line over. */
export async function watch<Result>(line: HTMLElement, doing: string, task: Promise<Result>) {
  say(line, doing, 'working');
  try {
    const result = await task;
    say(line, '');
    return result;
  } catch (error) {
    if (!(error instanceof Stopped)) say(line, causeOf(error), 'failed');
    return undefined;
  }
}
