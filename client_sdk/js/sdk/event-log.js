// The latest events of a room, kept for its iterators.

import { eventsLost } from "./notices.js";

/** @import { Delivery, Origin, RoomEvent } from "./notices.js" */

const CAPACITY = 4096;

/**
 * A position counts events from the first one ever appended. Origins are kept as plain numbers,
 * since each object that lingers here lengthens the garbage collector's pauses.
 */
export class EventLog {
  /** @type {Delivery["message"][]} A ring buffer. */
  #events = [];
  /** @type {number[]} Beside it, each event's `seq`, `at` and `replayed`. */
  #numbers = [];
  /** @type {Origin["game"][]} And its `game`. */
  #games = [];
  /** @type {WeakMap<object, Origin>} Only of those yielded: weak entries slow every collection. */
  origins = new WeakMap();
  #end = 0;
  #firstUnread = 0;
  #closed = false;
  /** @type {((value?: unknown) => void)[]} */
  #waiting = [];

  /** @param {Delivery} event */
  append({ message, origin }) {
    const slot = this.#end++ % CAPACITY;
    this.#events[slot] = message;
    this.#games[slot] = origin.game;
    this.#numbers[3 * slot] = origin.seq;
    this.#numbers[3 * slot + 1] = origin.at;
    this.#numbers[3 * slot + 2] = Number(origin.replayed);
    if (this.#waiting.length > 0) this.#wake();
  }

  close() {
    this.#closed = true;
    this.#wake();
  }

  /** @returns {AsyncIterableIterator<RoomEvent>} */
  read() {
    return this.#from(this.#firstUnread);
  }

  /** @param {number} position */
  async *#from(position) {
    while (position < this.#end || !this.#closed) {
      if (position === this.#end) {
        await new Promise((resolve) => this.#waiting.push(resolve));
        continue;
      }
      const oldest = this.#end - CAPACITY;
      const event = position < oldest ? eventsLost("overflow") : this.#take(position);
      position = Math.max(position + 1, oldest);
      this.#firstUnread = Math.max(this.#firstUnread, position);
      yield event;
    }
  }

  /** @param {number} position */
  #take(position) {
    const slot = position % CAPACITY;
    const message = this.#events[slot];
    const [seq, at, replayed] = this.#numbers.slice(3 * slot, 3 * slot + 3);
    const game = this.#games[slot];
    this.origins.set(message, Object.freeze({ seq, at, replayed: replayed === 1, game }));
    return /** @type {RoomEvent} */ (message);
  }

  #wake() {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
