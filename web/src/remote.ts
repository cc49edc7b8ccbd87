// A worker that is started when it is needed, and stopped in the middle of a search.
import type { Tasks } from './worker.ts';

interface Waiter {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** What a call ends with if its worker is stopped. It is no failure. */
export class Stopped extends Error {}

export class Remote {
  #worker?: Worker;
  #waiters: Waiter[] = [];

  /** The `whole` engine is a download of its own, for what a game does not need. */
  constructor(private readonly engine: 'playing' | 'whole') {}

  call<Name extends keyof Tasks>(name: Name, ...args: Parameters<Tasks[Name]>) {
    return new Promise((resolve, reject) => {
      this.#waiters.push({ resolve, reject });
      (this.#worker ??= this.#start()).postMessage([name, args]);
    }) as ReturnType<Tasks[Name]>;
  }

  /** A search cannot hear messages, so its worker is ended. */
  stop(why: Error = new Stopped()) {
    if (!this.#waiters.length) return;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#waiters.splice(0).forEach(waiter => waiter.reject(why));
  }

  #start() {
    const address = new URL('worker.js', import.meta.url);
    const worker = new Worker(address, { type: 'module', name: this.engine });
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      const waiter = this.#waiters.shift();
      if ('error' in data) waiter?.reject(new Error(data.error));
      else waiter?.resolve(data.result);
    };
    worker.onerror = () => this.stop(new Error(`cannot load ${address}: it did not start`));
    return worker;
  }
}
