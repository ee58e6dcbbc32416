// The stopwatch that every scene uses.
//
// A file in races/ exports `scenes`: [{ name, run }]. `run` checks the answers (and throws if the product's are wrong),
// then resolves to { rows?, notes? }:
//   rows:  [{ work, ours, peer, theirs, target? }]   times in ms; `target` is the least theirs / ours that is wanted
//   notes: further figures, as lines of text

export function quantile(values, share) {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}

export const median = (values) => quantile(values, 0.5);

let timeOffTheClock = 0;

/** The scene, with its own motion left out of every contender's time: that is the game's work, not theirs. */
export function offTheClock(scene) {
  const untimed = (name) => () => {
    const start = performance.now();
    const result = scene[name]?.();
    timeOffTheClock += performance.now() - start;
    return result;
  };
  return Object.create(scene, { step: { value: untimed('step') }, churn: { value: untimed('churn') } });
}

export function timeOf(work) {
  const start = performance.now() - timeOffTheClock;
  work();
  return performance.now() - timeOffTheClock - start;
}

/**
 * Lets the contenders ({ name: work }) take turns. A turn is `calls` calls in a row, so that occasional work such as a
 * rebuild or a collection is counted. Returns each one's milliseconds a call, as the median of the rounds.
 */
export function race(contenders, { rounds = 9, warmUp = 2, calls = 1 } = {}) {
  const entries = Object.entries(contenders).map(([name, work]) => ({ name, work, times: [] }));
  for (let round = -warmUp; round < rounds; round++) {
    for (const { work, times } of entries) {
      const time = timeOf(() => {
        for (let call = 0; call < calls; call++) work();
      });
      if (round >= 0) times.push(time / calls);
    }
    globalThis.process?.stderr.write('.');
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)]));
}

/** Bytes in use once the garbage is gone, typed arrays and WebAssembly memory included. */
export function memoryInUse() {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

export const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 6 });
