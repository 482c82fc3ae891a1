// Time, for a load: a fixed rate, percentiles, and the marks that the harness measures between.

import { setTimeout as sleep } from "node:timers/promises";

const AT_ONCE = 100;

/** Tell the harness that a moment has come, with what is known of it. */
export function mark(name, facts = {}) {
  console.log(JSON.stringify({ mark: name, ...facts }));
}

/** Call `act` at a fixed rate, whatever the server does. Gives how late each call was, in ms. */
export async function offer(rate, seconds, act) {
  const began = performance.now();
  const total = Math.round(rate * seconds);
  const late = [];
  while (late.length < total) {
    const early = began + (late.length * 1000) / rate - performance.now();
    if (early > 0) {
      await sleep(early);
    } else {
      late.push(-early);
      act();
      // A load that is behind must still read its sockets.
      if (late.length % 512 === 0) await new Promise(setImmediate);
    }
  }
  await sleep(Math.max(0, began + seconds * 1000 - performance.now()));
  return late;
}

export async function until(condition, seconds) {
  const deadline = performance.now() + seconds * 1000;
  while (!condition() && performance.now() < deadline) await sleep(5);
}

/** Make `count` things, a few at a time, so that no listen queue overflows. */
export async function several(count, make) {
  const made = [];
  let next = 0;
  const work = async () => {
    while (next < count) {
      const index = next++;
      made[index] = await make(index);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return made;
}

export function percentiles(values) {
  const sorted = Float64Array.from(values).sort();
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1] ?? null;
  return { count: sorted.length, p50: at(0.5), p99: at(0.99), max: at(1) };
}
