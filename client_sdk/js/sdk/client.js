// The client, which creates, joins and watches rooms.

import { untilAborted } from "./abort.js";
import { socketUrl } from "./address.js";
import { commandOf } from "./codec.js";
import { Connection } from "./connection.js";
import { TapageError } from "./errors.js";
import { HEARTBEAT_MS } from "./heartbeat.js";
import { randomHex } from "./random.js";
import { Room } from "./room.js";
import { SeatStore } from "./seats.js";
import { defaultSocketClass } from "./transport.js";

/** @import { Fields } from "./commands.js" */
/** @import { SocketClass } from "./transport.js" */
/** @import { SettingsMap, ViewMap } from "./protocol.js" */
/** @import { SeatStorage } from "./seats.js" */
/** @import { Command } from "./codec.js" */

/**
 * @typedef {object} ClientOptions
 * @property {number} [timeoutMs] How long a call may take, retries included. 20,000 by default.
 * @property {number} [heartbeatMs] The silence before a ping, and its time limit. 4,000 by default.
 * @property {SeatStorage | null} [storage] Where to keep seats for `resumeRoom`.
 * @property {string} [storageKey] Their key in it. By default, it is made from the address.
 * @property {SocketClass} [WebSocket] The class to open sockets with, if not the platform's.
 */

/**
 * @typedef {object} EntryOptions
 * @property {AbortSignal} [signal] Gives up entering. It has no effect once the room is entered.
 */

/** Timers fire at once past 2³¹ ms, and the heartbeat is doubled. */
const LONGEST_MS = 2 ** 30 - 1;

/** Enters rooms on one server, or on any of several that share their rooms. */
export class Client {
  #settings;
  #Socket;
  #seats;
  /** @type {Set<Connection>} */
  #connections = new Set();
  #closed = false;

  /**
   * @param {string | URL | readonly (string | URL)[]} url
   * @param {ClientOptions} [options]
   */
  constructor(url, options = {}) {
    const { timeoutMs = 20_000, heartbeatMs = HEARTBEAT_MS, storage, storageKey } = options;
    const urls = [url].flat().map(socketUrl);
    if (urls.length === 0) {
      throw new TapageError("bad_url", "Give the address of at least one server.");
    }
    if (!(timeoutMs > 0 && heartbeatMs > 0)) {
      throw new RangeError("timeoutMs and heartbeatMs are positive numbers of milliseconds.");
    }
    this.#settings = {
      urls,
      timeoutMs: Math.min(timeoutMs, LONGEST_MS),
      heartbeatMs: Math.min(heartbeatMs, LONGEST_MS),
    };
    this.#Socket = options.WebSocket;
    this.#seats = new SeatStore(storage, storageKey ?? `tapage:${[...urls].sort()[0]}`);
  }

  /**
   * Open a room and host it. Without a `name`, you have no seat.
   * @template {keyof ViewMap} Game
   * @param {Omit<Fields<"create_room">, "game" | "settings">
   *   & { game: Game, settings?: Partial<SettingsMap[Game]> | null }} fields
   * @param {EntryOptions} [options]
   * @returns {Promise<Room<ViewMap[Game]>>}
   */
  async createRoom(fields, { signal } = {}) {
    const entry = commandOf("create_room", fields);
    const undo = entry.secret ? undefined : "close_room";
    // With a secret, a creation that is sent twice opens only one room.
    entry.secret ||= randomHex(16);
    return this.#enter(entry, signal, undo);
  }

  /**
   * Take a seat. Joining again with the same `secret` or `ticket` gets the same one.
   * @param {Fields<"join_room"> & ({ code: string, name: string } | { ticket: string })} fields
   * @param {EntryOptions} [options]
   * @returns {Promise<Room>}
   */
  async joinRoom(fields, { signal } = {}) {
    const entry = commandOf("join_room", fields);
    if (entry.secret || entry.ticket) return this.#enter(entry, signal);
    const { secret, seated } = this.#seats.secret(entry.code, entry.name);
    return this.#enter({ ...entry, secret }, signal, seated ? undefined : "leave_room");
  }

  /**
   * Take a seat at the fullest public table that suits, or at a new one. It needs `--public`.
   * @param {Fields<"quick_play">} fields
   * @param {EntryOptions} [options]
   * @returns {Promise<Room>}
   */
  async quickPlay(fields, { signal } = {}) {
    const entry = commandOf("quick_play", fields);
    if (entry.secret) return this.#enter(entry, signal);
    // Until the welcome brings a code, what was asked for stands in for it.
    const { secret } = this.#seats.secret(`?${entry.language}/${entry.game ?? ""}`, entry.name);
    return this.#enter({ ...entry, secret }, signal, "leave_room");
  }

  /**
   * Follow a room by its code or a key, with the events above `after_seq` if you give it.
   * @param {Fields<"watch_room">} fields
   * @param {EntryOptions} [options]
   * @returns {Promise<Room>}
   */
  async watchRoom(fields, { signal } = {}) {
    const entry = commandOf("watch_room", fields);
    // With a secret, a viewer who reconnects still has only one vote.
    entry.secret ||= randomHex(16);
    return this.#enter(entry, signal);
  }

  /**
   * Take a seat back, with the events above `after_seq` if you give it.
   * @param {Fields<"rejoin_room">} fields
   * @param {EntryOptions} [options]
   * @returns {Promise<Room>}
   */
  async rejoinRoom(fields, { signal } = {}) {
    return this.#enter(commandOf("rejoin_room", fields), signal);
  }

  /**
   * Take back the latest seat kept in `storage`, in the room of this code or in any. No past event
   * is delivered. Gives null if there is no such seat, or if it is gone.
   * @param {{ code?: string | null }} [fields]
   * @param {EntryOptions} [options]
   * @returns {Promise<Room | null>}
   */
  async resumeRoom({ code } = {}, options = {}) {
    const token = this.#seats.token(code);
    if (!token) return null;
    try {
      return await this.rejoinRoom({ token }, options);
    } catch (error) {
      const gone = ["bad_token", "bad_message", "room_not_found"];
      if (!(error instanceof TapageError && gone.includes(error.code))) throw error;
      this.#seats.forget(token);
      return null;
    }
  }

  /** Close every room of this client. Their seats are kept. */
  close() {
    this.#closed = true;
    for (const connection of this.#connections) connection.close();
  }

  /**
   * @param {Command} entry
   * @param {AbortSignal | undefined} signal
   * @param {string} [undo] The command that takes back what the entry makes, if it is aborted.
   * @returns {Promise<Room<any>>}
   */
  async #enter(entry, signal, undo) {
    const Socket = this.#Socket ?? (await defaultSocketClass());
    if (signal?.aborted) throw signal.reason;
    if (this.#closed) throw new TapageError("closed", "This client is closed.");
    const code = this.#seats.code(entry.token);
    const connection = new Connection({ ...this.#settings, Socket, code }, entry);
    const room = new Room(connection);
    room.on("state_changed", ({ state }) => {
      if (state !== "closed") return;
      this.#connections.delete(connection);
      if (room.token && connection.session.seatLost) this.#seats.forget(room.token);
    });
    this.#connections.add(connection);
    const entered = connection.enter();
    try {
      await untilAborted(entered, signal);
    } catch (error) {
      if (signal?.aborted && undo && connection.reached) this.#undo(connection, entered, undo);
      else this.#drop(connection);
      throw error;
    }
    this.#keepSeat(room, entry.secret);
    return room;
  }

  /**
   * The server may have acted on an aborted entry, so see it through and take it back.
   * @param {Connection} connection
   * @param {Promise<void>} entered
   * @param {string} type
   */
  async #undo(connection, entered, type) {
    const { secret } = connection.session.entry;
    /** @param {Connection} other */
    const wantsTheSeat = (other) => other !== connection && other.session.entry.secret === secret;
    try {
      await entered;
      if (![...this.#connections].some(wantsTheSeat)) await connection.send({ type });
    } catch {
      // The caller has given up, so there is nobody to tell.
    }
    this.#drop(connection);
  }

  /** @param {Connection} connection */
  #drop(connection) {
    connection.close();
    this.#connections.delete(connection);
  }

  /**
   * Store a room's seat now, and again whenever its code is rotated.
   * @param {Room} room
   * @param {unknown} secret
   */
  #keepSeat(room, secret) {
    /** @type {string | null | undefined} */
    let kept;
    room.subscribe(({ code }) => {
      if (room.token && code !== kept) this.#seats.keep(room.token, code, secret);
      kept = code;
    });
  }
}
