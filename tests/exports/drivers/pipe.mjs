// What pipe.c does, for the module that the argument names.
import { createInterface } from 'node:readline';

const { begin } = await import(process.argv[2]);
let game;
for await (const line of createInterface({ input: process.stdin })) {
  const [first, skill, seed] = line.split(' ').map(Number);
  if (seed !== undefined) game = begin(first === 1, { skill, seed });
  const reply = seed === undefined ? game.reply(first - 1) : game.opening;
  const result = [null, 'win', 'draw', 'loss'].indexOf(game.result);
  console.log(`${(reply ?? -1) + 1} ${result} ${game.marks.map(mark => mark ?? '.').join('')}`);
}
