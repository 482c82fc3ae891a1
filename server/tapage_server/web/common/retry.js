/** Trying again, with a server that can't be reached yet. */

const TEMPORARY = ["connection_failed", "timeout", "unavailable"];
const FIRST_DELAY_MS = 200;
const LONGEST_DELAY_MS = 3000;

/** How long to wait before a file that didn't download is asked for again. @param {number} failures */
export const downloadPauseMs = (failures) => Math.min(60_000, 1000 * 2 ** failures);

/**
 * Try until it works, fails for good, or is no longer wanted, which gives null.
 * @template Result
 * @param {() => Promise<Result>} attempt
 * @param {{wanted?: () => boolean, alsoOn?: string[]}} [options] `alsoOn` has more error codes to
 *   retry on.
 * @returns {Promise<Result | null>}
 */
export async function retry(attempt, { wanted = () => true, alsoOn = [] } = {}) {
  for (let failures = 0; wanted(); failures++) {
    try {
      return await attempt();
    } catch (error) {
      const { code, retryAfterMs } = /** @type {import("../sdk/tapage.js").TapageError} */ (error);
      if (![...TEMPORARY, ...alsoOn].includes(code)) throw error;
      // The jitter keeps a stream's viewers from all coming back at once.
      const ceiling = Math.min(LONGEST_DELAY_MS, FIRST_DELAY_MS * 2 ** failures);
      const delayMs = (retryAfterMs ?? 0) + (ceiling * (1 + Math.random())) / 2;
      await new Promise((resolve) => setTimeout(resolve, delayMs));
    }
  }
  return null;
}

/** @type {Map<string, Promise<unknown>>} */
const imports = new Map();

/** A bundle calls this in place of `import()`, to load its second file. @param {string} address */
export function importWithRetries(address) {
  /** @type {(failures: number) => Promise<unknown>} */
  async function attempt(failures) {
    try {
      // A browser never fetches a failed module again under the same address.
      return await import(failures ? `${address}&attempt=${failures}` : address);
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      await new Promise((resolve) => setTimeout(resolve, downloadPauseMs(failures)));
      return attempt(failures + 1);
    }
  }
  if (!imports.has(address)) imports.set(address, attempt(0));
  return imports.get(address);
}
