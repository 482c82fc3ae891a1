// A room from before it is entered until after it is closed, as one value for a UI to render.

import { closedError } from "./errors.js";
import { NORMAL } from "./session.js";

/** @import { TapageError } from "./errors.js" */
/** @import { State } from "./notices.js" */
/** @import { RoomView } from "./protocol.js" */
/** @import { Room } from "./room.js" */

/**
 * @template {RoomView} V
 * @typedef {object} RoomSnapshot
 * @property {Room<V> | null} room Null until it is entered.
 * @property {V | null} view The latest view, which stays once the room is closed.
 * @property {State | "idle" | "connecting"} state `idle` if there is no room to enter.
 * @property {TapageError | Error | null} error Why entering failed, or why the room was closed.
 */

const IDLE = /** @type {const} */ ({ room: null, view: null, state: "idle", error: null });
const CONNECTING = /** @type {const} */ ({ ...IDLE, state: "connecting" });

/**
 * Making one has no effect, so a render may make it and throw it away.
 * @template {RoomView} V
 */
export class RoomStore {
  #source;
  /** @type {RoomSnapshot<V>} */
  #snapshot;
  /** @type {Set<() => void>} */
  #listeners = new Set();

  /** @param {((signal: AbortSignal) => Promise<Room<V> | null>) | Room<V> | null} [source] */
  constructor(source) {
    this.#source = source;
    this.#snapshot = typeof source === "function" ? CONNECTING : snapshotOf(source);
  }

  /** @type {() => RoomSnapshot<V>} */
  getSnapshot = () => this.#snapshot;

  /** @type {(listener: () => void) => () => void} */
  subscribe = (listener) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  /** Enter or follow the room. Returns the function that undoes it. */
  open() {
    const source = this.#source;
    const controller = new AbortController();
    if (typeof source === "function") this.#enter(source, controller.signal);
    else if (source) this.#follow(source, controller.signal);
    return () => controller.abort();
  }

  /**
   * @param {(signal: AbortSignal) => Promise<Room<V> | null>} enter
   * @param {AbortSignal} signal
   */
  async #enter(enter, signal) {
    this.#set(CONNECTING);
    // StrictMode opens, undoes and opens again in one go. After this wait, only the last enters.
    await null;
    if (signal.aborted) return;
    try {
      const room = await enter(signal);
      if (signal.aborted) return room?.close();
      if (!room) return this.#set(IDLE);
      this.#follow(room, signal);
      signal.addEventListener("abort", () => room.close());
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      if (!signal.aborted) this.#set({ ...IDLE, state: "closed", error });
    }
  }

  /**
   * @param {Room<V>} room
   * @param {AbortSignal} signal
   */
  #follow(room, signal) {
    const refresh = () => {
      const { view, state } = this.#snapshot;
      if (view !== room.view || state !== room.state) this.#set(snapshotOf(room));
    };
    for (const off of [room.on("view_changed", refresh), room.on("state_changed", refresh)]) {
      signal.addEventListener("abort", off);
    }
    refresh();
  }

  /** @param {RoomSnapshot<V>} snapshot */
  #set(snapshot) {
    this.#snapshot = snapshot;
    for (const listener of this.#listeners) listener();
  }
}

/**
 * @template {RoomView} V
 * @param {Room<V> | null | undefined} room
 * @returns {RoomSnapshot<V>}
 */
function snapshotOf(room) {
  if (!room) return IDLE;
  const { view, state, closeCode } = room;
  const unasked = state === "closed" && closeCode !== NORMAL;
  const error = unasked ? closedError(room) : null;
  return { room, view, state, error };
}
