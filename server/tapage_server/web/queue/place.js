/** A viewer's place in the queue, and the offer that it ends in. */

import { recall, remember } from "../common/preferences.js";
import { keepOffer, keptOffer } from "./offer.js";

/** @import { Room } from "../sdk/tapage.js" */

/** How long an offer that has passed is worth a word. */
const NEWS_MS = 600_000;

export class Place {
  /** From 1, or null for a viewer who isn't in the queue. @type {number | null} */
  number = null;
  /** How many wait in all. */
  queued = 0;
  /** Whether the place went without this viewer asking, or being offered a seat. */
  isLost = false;
  #room;
  #key;
  #onChange;

  /**
   * @param {Room} room
   * @param {string} key
   * @param {() => void} onChange
   */
  constructor(room, key, onChange) {
    this.#room = room;
    this.#key = key;
    this.#onChange = onChange;
    room.on("queue_place", ({ place }) => {
      this.#moveTo(place);
      if (place !== null && !this.seat) keepOffer(key, null);
      onChange();
    });
    room.on("seat_offer", ({ token, until }) => {
      this.number = null;
      this.isLost = false;
      if (keptOffer(key)?.token !== token) keepOffer(key, { token, until });
      onChange();
    });
    room.on("pulse", ({ queued = 0 }) => {
      this.queued = queued;
    });
    // It may have closed while this page was offline.
    room.on("view_changed", () => {
      if (!room.view.queue_open) this.#moveTo(null);
    });
  }

  /** @param {number | null} number */
  #moveTo(number) {
    this.isLost = number === null && (this.isLost || this.number !== null);
    this.number = number;
  }

  /** The offer that waits for an answer. */
  get offer() {
    const offer = keptOffer(this.#key);
    return offer && !offer.player && this.#room.now() < offer.until ? offer : null;
  }

  /** The offer that was taken, while its seat lasts. */
  get seat() {
    const offer = keptOffer(this.#key);
    const { players } = this.#room.view;
    return players.some(({ id, left }) => id === offer?.player && !left) ? offer : null;
  }

  get missedOffer() {
    const offer = keptOffer(this.#key);
    if (!offer || offer.player || this.offer) return false;
    return this.#room.now() < offer.until + NEWS_MS;
  }

  get lastName() {
    return recall("name");
  }

  /** @param {string} name */
  async join(name) {
    await this.#room.send({ type: "join_queue", name });
    remember("name", name);
  }

  /** Give up the place, or the offer. */
  async leave() {
    await this.#room.send({ type: "leave_queue" });
    this.number = null;
    this.isLost = false;
    keepOffer(this.#key, null);
    this.#onChange();
  }
}
