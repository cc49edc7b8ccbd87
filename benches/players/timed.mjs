// What timed.c does, for the module that the argument names.
const { begin, width } = await import(process.argv[2]);
const step = () => Math.floor(Math.random() * 7) - 3;
/** @type {number[]} */
const times = [];
while (times.length < 50_000) {
  const game = begin(true);
  for (let last = game.opening; !game.result;) {
    const cell = last + step() * width + step();
    if (!game.isLegal(cell)) continue;
    const start = performance.now();
    last = game.reply(cell);
    times.push(1000 * (performance.now() - start));
  }
}
times.sort((a, b) => a - b);
console.log(`a median of ${times[25_000].toFixed(0)} us, and 99% within ${times[49_500].toFixed(0)} us`);
