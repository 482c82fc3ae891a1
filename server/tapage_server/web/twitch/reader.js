/** Passes a channel's commands on to a room, which counts them. It keeps and shows none of them. */

import { SOCKET_URL } from "../common/address.js";
import { retry } from "../common/retry.js";
import { Client } from "../sdk/tapage.js";
import { Backlog } from "./backlog.js";
import { config } from "./config.js";
import { Link } from "./link.js";

/** @import { Audience, GuessTally } from "../sdk/protocol.js" */
/** @import { Room, TapageError } from "../sdk/tapage.js" */
/** @typedef {"stopped" | "revoked" | "wrong_key" | "closed"} Ending */
/** @typedef {import("./link.js").LinkState | "offline" | Ending} State */

/** A connection may send 10 commands a second. */
const BETWEEN_BATCHES_MS = 120;
const TICK_MS = 5000;
/** A hidden tab's timers run at least once a minute, unless the page is asleep. */
const ASLEEP_MS = 90_000;
const ROOM_CLOSED = 4002;

export class Reader {
  /** How many commands the server has taken. */
  commands = 0;
  /** @type {Audience | null} */
  vote = null;
  /** @type {GuessTally | null} */
  card = null;
  /** Whether the browser has suspended the page, and so lost some of the chat. */
  slept = false;
  /** @type {Ending | null} */
  #ending = null;
  #client = new Client(SOCKET_URL);
  /** @type {Room | null} */
  #room = null;
  /** @type {Link | null} */
  #link = null;
  #backlog = new Backlog();
  #listening = new AbortController();
  #entries = 0;
  #sendAt = 0;
  #sendTimer = 0;
  #awakeAt = Date.now();
  #ticker = window.setInterval(() => this.#checkSleep(), TICK_MS);
  #onChange;

  /**
   * @param {string} key A `chat` key.
   * @param {string} channel
   * @param {() => void} onChange
   */
  constructor(key, channel, onChange) {
    this.channel = channel;
    this.#onChange = onChange;
    this.#persist(() => this.#enter(key)).catch(() => this.#end("revoked"));
  }

  get running() {
    return this.#ending === null;
  }

  /** @returns {State} */
  get state() {
    if (this.#ending) return this.#ending;
    const isOffline = this.#room ? this.#room.state === "reconnecting" : this.#entries > 1;
    return isOffline ? "offline" : (this.#link?.state ?? "joining");
  }

  stop() {
    this.#end("stopped");
  }

  /** @param {() => Promise<unknown>} attempt */
  #persist(attempt) {
    return retry(attempt, { wanted: () => this.running, alsoOn: ["rate_limited", "room_full"] });
  }

  /** @param {string} key */
  async #enter(key) {
    if (++this.#entries > 1) this.#onChange();
    const room = await this.#client.watchRoom({ key });
    if (!this.running) return;
    this.#room = room;
    room.on("state_changed", ({ state }) => {
      if (state === "closed")
        return this.#end(room.closeCode === ROOM_CLOSED ? "closed" : "revoked");
      this.#onChange();
      this.#pass();
    });
    room.on("pulse", ({ audience }) => {
      if (!audience || JSON.stringify(audience) === JSON.stringify(this.vote)) return;
      this.vote = audience;
      this.#onChange();
    });
    room.on("guess_tally", (tally) => {
      this.card = tally;
      this.#onChange();
    });
    // Only a batch tells what kind a key is. Learn it now, and not at the first vote on air.
    await this.#send();
    if (this.running) this.#read(room);
  }

  /** @param {Room} room */
  #read(room) {
    const link = new Link({
      url: config.url,
      channel: this.channel,
      onChange: this.#onChange,
      onLine: (line) => {
        if (this.#checkSleep()) return;
        this.#backlog.add(line, room.view.step);
        this.#pass();
      },
    });
    this.#link = link;
    const { signal } = this.#listening;
    addEventListener("online", () => link.wake(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || link.wake(), { signal });
    document.addEventListener("resume", () => this.#wakeUp(), { signal });
  }

  /** Each line and each reply calls it, so a hidden tab's slow timer delays only the last few. */
  #pass() {
    if (this.#backlog.isEmpty || this.#room?.state !== "connected") return;
    const waitMs = this.#sendAt - performance.now();
    if (waitMs <= 0) this.#send();
    else if (waitMs < Infinity)
      this.#sendTimer ||= window.setTimeout(() => {
        this.#sendTimer = 0;
        this.#pass();
      }, waitMs);
  }

  async #send() {
    const batch = this.#backlog.takeBatch();
    const sentAt = performance.now();
    this.#sendAt = Infinity;
    const relay = () => /** @type {Room} */ (this.#room).relayChat(batch);
    try {
      await this.#persist(relay);
      this.commands += batch.messages.length;
    } catch (error) {
      // Any other refusal, such as that of a vote that is full, is of this batch alone.
      if (/** @type {TapageError} */ (error).reason === "wrong_key") this.#end("wrong_key");
    }
    if (!this.running) return;
    this.#sendAt = sentAt + BETWEEN_BATCHES_MS;
    this.#onChange();
    this.#pass();
  }

  /** Whether the page has just woken. */
  #checkSleep() {
    const hasSlept = Date.now() - this.#awakeAt > ASLEEP_MS;
    this.#awakeAt = Date.now();
    if (hasSlept) this.#wakeUp();
    return hasSlept;
  }

  /** What the old socket still holds was typed about something that has passed. */
  #wakeUp() {
    this.slept = true;
    this.#awakeAt = Date.now();
    this.#link?.redial();
    this.#onChange();
  }

  /** @param {Ending} ending */
  #end(ending) {
    if (!this.running) return;
    this.#ending = ending;
    clearInterval(this.#ticker);
    this.#listening.abort();
    this.#link?.close();
    this.#client.close();
    this.#onChange();
  }
}
