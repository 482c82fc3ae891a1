// Estimates the server's clock from round trips timed on a monotonic one.

/** How long a round trip is kept, and the estimate trusted without any sign that it is right. */
const FRESH_MS = 30_000;
const TOLERANCE_MS = 25;
/** On a link too slow to meet the tolerance, the best of this many round trips will do. */
const ENOUGH_TRIPS = 3;

/** Local times come from a monotonic clock, so the device's date doesn't matter. */
export class ServerClock {
  /** When it will want another round trip. */
  trustedUntil = -Infinity;
  /** @type {{ trip: number, offset: number, at: number }[]} The quickest first. */
  #samples = [];

  /**
   * @param {number} serverNow
   * @param {number} sentAt
   * @param {number} now
   */
  observe(serverNow, sentAt, now) {
    const trip = now - sentAt;
    const offset = serverNow - (sentAt + now) / 2;
    // Two samples that can't both be true mean that our clock stood still while the device slept.
    const kept = this.#samples.filter(
      (old) =>
        now - old.at < FRESH_MS && Math.abs(old.offset - offset) <= (old.trip + trip) / 2 + 1,
    );
    // An estimate is off by half its round trip at most, so the quickest is the best.
    this.#samples = [...kept, { trip, offset, at: now }].sort((a, b) => a.trip - b.trip);
    const exact = this.#samples[0].trip <= 2 * TOLERANCE_MS || this.#samples.length >= ENOUGH_TRIPS;
    this.trustedUntil = exact ? now + FRESH_MS : -Infinity;
  }

  /**
   * An update that comes on time confirms the estimate, and one that comes early refutes it. A
   * late one says nothing: it may have been held up.
   * @param {number} happenedAt
   * @param {number} now
   */
  check(happenedAt, now) {
    const late = this.read(now) - happenedAt - this.#samples[0].trip / 2;
    if (late < -TOLERANCE_MS) this.trustedUntil = -Infinity;
    else if (late <= TOLERANCE_MS && now < this.trustedUntil) this.trustedUntil = now + FRESH_MS;
  }

  /** @param {number} now */
  read(now) {
    return Math.round(now + this.#samples[0].offset);
  }
}
