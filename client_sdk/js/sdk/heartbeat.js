// When to ping, and when to give a socket up. No I/O.

import { ServerClock } from "./clock.js";

/** @import { FrameMap } from "./protocol.js" */

export const HEARTBEAT_MS = 4000;
/** The longest that a socket gets to answer a ping after the device wakes. */
export const PROBE_MS = 1500;
/** After the program was busy, the answer that seems late may be waiting to be read. */
const SECOND_LOOK_MS = 50;

/**
 * One socket's, from its welcome on. It pings when nothing has proved the link for an interval, or
 * when the clock is in doubt. Any frame proves the link, but while a command awaits its reply only
 * a reply does, since the link may be dead one way.
 *
 * Only an unanswered ping ends a socket. Silence alone can't: a hidden tab's timers may run once
 * a minute, and nothing is asked in between.
 */
export class Heartbeat {
  clock = new ServerClock();
  #intervalMs;
  #patienceMs;
  #askedAt;
  #pings = 0;
  #pingAt = Infinity;
  #deadAt = Infinity;
  #overdue = false;
  /** @type {string | null} */
  #awaited = null;

  /**
   * @param {number} intervalMs
   * @param {number} enteredAt When the entry was sent.
   */
  constructor(intervalMs, enteredAt) {
    this.#intervalMs = this.#patienceMs = intervalMs;
    this.#askedAt = enteredAt;
  }

  get dueAt() {
    return Math.min(this.#nextPingAt, this.#deadAt);
  }

  /** @param {string | null} id A command's. */
  sent(id) {
    this.#awaited = id;
  }

  /**
   * @param {FrameMap[keyof FrameMap] | null} frame Null if it can't be read.
   * @param {number} now
   */
  heard(frame, now) {
    if (frame?.type === "update") this.clock.check(frame.at, now);
    if (frame?.type === "welcome" || (frame?.type === "pong" && frame.id === this.#pingId)) {
      this.clock.observe(frame.now, this.#askedAt, now);
    }
    if (frame?.type === "ack" || frame?.type === "error" || frame?.type === "pong") {
      if (frame.id === this.#awaited) this.#awaited = null;
    } else if (this.#awaited !== null) {
      return;
    }
    this.#pingAt = now + this.#intervalMs;
    this.#deadAt = Infinity;
    this.#overdue = false;
  }

  /** Ask at once, and wait less than usual. */
  probe() {
    this.#pingAt = -Infinity;
    this.#patienceMs = Math.min(this.#intervalMs, PROBE_MS);
  }

  /**
   * The ping to send now, if any.
   * @param {number} now
   */
  takePing(now) {
    if (now < this.#nextPingAt) return null;
    this.#deadAt = Math.min(this.#deadAt, now + this.#patienceMs);
    this.#patienceMs = this.#intervalMs;
    this.#pingAt = now + this.#intervalMs;
    this.#askedAt = now;
    this.#pings += 1;
    return { type: "ping", id: this.#pingId };
  }

  /** @param {number} now */
  givesUp(now) {
    if (now < this.#deadAt) return false;
    if (this.#overdue) return true;
    this.#overdue = true;
    this.#deadAt = now + SECOND_LOOK_MS;
    return false;
  }

  get #pingId() {
    return `heartbeat-${this.#pings}`;
  }

  get #nextPingAt() {
    const forTheClock = Math.max(this.clock.trustedUntil, this.#askedAt + this.#intervalMs);
    return Math.min(this.#pingAt, forTheClock);
  }
}
