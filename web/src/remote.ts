// A worker that is started when it is needed, and stopped in the middle of a search.
import type { Tasks } from './worker.ts';

interface Waiter {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

export class Remote {
  #worker?: Worker;
  #waiters: Waiter[] = [];

  call<Name extends keyof Tasks>(name: Name, ...args: Parameters<Tasks[Name]>) {
    return new Promise((resolve, reject) => {
      this.#waiters.push({ resolve, reject });
      (this.#worker ??= this.#start()).postMessage([name, args]);
    }) as ReturnType<Tasks[Name]>;
  }

  /** Calls that are under way never return. A search cannot hear messages, so its worker is ended. */
  stop() {
    if (!this.#waiters.length) return;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#waiters = [];
  }

  #start() {
    const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      const waiter = this.#waiters.shift();
      if ('error' in data) waiter?.reject(new Error(data.error));
      else waiter?.resolve(data.result);
    };
    worker.onerror = () => {
      this.#waiters.forEach(waiter => waiter.reject(new Error('the engine did not start; check the connection and reload')));
      this.stop();
    };
    return worker;
  }
}
