/** Keeping a phone's screen on. Plain HTTP has no such lock. */

/** @type {Promise<WakeLockSentinel | undefined>} */
let wakeLock = Promise.resolve(undefined);

/** Take the lock or give it back. A hidden page loses it, so call this again. @param {() => boolean} isWanted */
export function keepAwake(isWanted) {
  wakeLock = wakeLock.then(async (held) => {
    if (!isWanted()) return void held?.release();
    if ((held && !held.released) || document.hidden) return held;
    return navigator.wakeLock?.request("screen").catch(() => undefined);
  });
}
