// The state of one client in one room, across reconnections: what to send, and what frames mean.
//
// There is no I/O here. Times are arguments, in milliseconds on a monotonic clock. A socket begins
// with `entryFrame`, is fed to `receive`, is drained by `outgoing`, and ends with `socketLost`.

import { read, write } from "./codec.js";
import { carriesStep } from "./commands.js";
import { closedError, refusalOf } from "./errors.js";
import { Heartbeat } from "./heartbeat.js";
import { PUSHED_FRAMES } from "./names.js";
import { notice } from "./notices.js";
import { Outbox } from "./outbox.js";
import { randomHex } from "./random.js";
import { Replica } from "./replica.js";

/** @import { Delivery, NoticeMap, State } from "./notices.js" */
/** @import { Outcome, Pending } from "./outbox.js" */
/** @import { TapageError } from "./errors.js" */
/** @import { Ack, Farewell, FrameMap, Welcome } from "./protocol.js" */
/** @import { Command } from "./codec.js" */

export const NORMAL = 1000;
export const ABNORMAL = 1006;
export const TOO_BIG = 1009;
const SEQUENCE_BROKEN = 1013;
const REPLACED = 4000;
const KICKED = 4001;
const ROOM_CLOSED = 4002;

/** @type {Map<number | null, string>} */
const CLOSE_REASONS = new Map([
  [NORMAL, "You are no longer in this room."],
  [REPLACED, "Another connection took this seat."],
  [KICKED, "You were removed from the room."],
  [ROOM_CLOSED, "The room was closed."],
]);

/** @type {Map<string | undefined, number>} */
const DEPARTURES = new Map([
  ["leave_room", NORMAL],
  ["close_room", ROOM_CLOSED],
]);

/** Methods that return deliveries return those that handlers must be given, in order. */
export class Session {
  /** @type {State} */
  state = "reconnecting";
  /** @type {number | null} */
  closeCode = null;
  /** @type {string | null} */
  closeReason = null;
  /** @type {Farewell | null} */
  farewell = null;
  /** @type {string | null} */
  you = null;
  /** @type {string | null} */
  token = null;
  /** Whether the token is now of no use, which a closed room's may still be. */
  seatLost = false;
  acks = 0;
  watchers = 0;
  outbox = new Outbox();
  // The server remembers this seat's ids from earlier sessions, so ours get a random prefix.
  #prefix = randomHex(6);
  #count = 0;
  #leaveIds = new Set();
  /** A creator who loses their seat keeps the room, and their token still opens it. */
  #isCreator = false;
  #heartbeatMs;
  #enteredAt = 0;

  /**
   * @param {Command} entry
   * @param {number} heartbeatMs
   */
  constructor(entry, heartbeatMs) {
    this.entry = entry;
    this.#heartbeatMs = heartbeatMs;
    this.heartbeat = new Heartbeat(heartbeatMs, 0);
    this.replica = new Replica(/** @type {number | null} */ (entry.after_seq) ?? undefined);
  }

  /** When there will next be something to do, if nothing happens first. */
  get dueAt() {
    if (this.state !== "connected") return Infinity;
    return Math.min(this.outbox.dueAt, this.heartbeat.dueAt);
  }

  /**
   * The first frame of a socket.
   * @param {number} now
   */
  entryFrame(now) {
    const entry = this.token === null ? this.entry : { type: "rejoin_room", token: this.token };
    const { afterSeq } = this.replica;
    this.#enteredAt = now;
    // Without the first, a server of version 0.1 would hang up at a change of game.
    const follows = { follows_game_changes: true, follows_appends: true };
    return write({ ...entry, after_seq: afterSeq, ...follows, id: this.#nextId() });
  }

  /**
   * Queue a command, with the `id` and the `step` that it lacks.
   * @param {Command} fields
   * @param {(outcome: Outcome) => void} settle
   * @returns {Pending}
   */
  submit(fields, settle) {
    if (this.state === "closed") throw this.closedError();
    /** @type {Command} */
    const command = { ...fields, id: fields.id ?? this.#nextId() };
    if (carriesStep(command.type)) command.step ??= this.replica.step;
    const pending = { command, data: write(command), settle, attempts: 0, dueAt: -Infinity };
    if (command.type === "leave_room") this.#leaveIds.add(command.id);
    this.outbox.add(pending);
    return pending;
  }

  /** @param {number} now */
  outgoing(now) {
    if (this.state !== "connected") return [];
    const frames = this.outbox.takeDue(now);
    if (frames.length > 0) this.heartbeat.sent(this.outbox.inFlight?.command.id ?? null);
    const ping = this.heartbeat.takePing(now);
    return ping ? [...frames, write(ping)] : frames;
  }

  /**
   * Throws a `TapageError` if the entry is refused, and another error if the socket is unusable.
   * @param {unknown} data
   * @param {number} now
   * @returns {Delivery[]}
   */
  receive(data, now) {
    const frame = read(data);
    if (frame?.type === "pulse") this.watchers = frame.watchers;
    if (this.state === "connected") this.heartbeat.heard(frame, now);
    if (frame && this.state === "connected") return this.#handleFrame(frame, now);
    if (this.state === "closed") return [];
    if (frame?.type === "error") throw refusalOf(frame);
    return frame?.type === "welcome" ? this.#handleWelcome(frame, now) : [];
  }

  /**
   * @param {number} closeCode
   * @param {number} now
   * @param {string} [reason] The server's.
   */
  socketLost(closeCode, now, reason) {
    if (closeCode === ROOM_CLOSED) this.#confirmDeparture();
    this.seatLost ||= closeCode === ROOM_CLOSED || (closeCode === KICKED && !this.#isCreator);
    if (closeCode >= 4000 && closeCode < 4100) return this.close(closeCode, now, reason);
    if (closeCode === SEQUENCE_BROKEN && this.replica.view) this.replica.forgetPosition();
    this.outbox.socketLost(closeCode === TOO_BIG);
    return this.state === "connected" ? this.#setState("reconnecting", now) : [];
  }

  /**
   * Close for good, unless the refusal is temporary.
   * @param {TapageError} refusal
   * @param {number} now
   */
  rejoinRefused({ code, message, retryAfterMs, farewell }, now) {
    if (code === "unavailable" || code === "rate_limited" || retryAfterMs !== null) return [];
    this.seatLost = true;
    this.farewell = farewell;
    const closeCode = this.#confirmDeparture();
    return closeCode ? this.close(closeCode, now) : this.close(null, now, message);
  }

  /**
   * @param {number | null} code
   * @param {number} now
   * @param {string} [reason]
   */
  close(code, now, reason) {
    if (this.state === "closed") return [];
    this.closeCode = code;
    this.closeReason =
      reason || CLOSE_REASONS.get(code) || `The server closed the connection with code ${code}.`;
    this.outbox.failAll(this.closedError());
    return this.#setState("closed", now);
  }

  closedError() {
    return closedError(this);
  }

  /**
   * @param {Welcome} welcome
   * @param {number} now
   */
  #handleWelcome(welcome, now) {
    const resumed = this.replica.view !== null;
    const deliveries = this.replica.restart(welcome);
    this.you = welcome.you ?? null;
    this.token = welcome.token ?? this.token;
    this.#isCreator = this.you === welcome.view.creator;
    // This may be another server, with a clock of its own.
    this.heartbeat = new Heartbeat(this.#heartbeatMs, this.#enteredAt);
    this.heartbeat.heard(welcome, now);
    const connected = this.#setState("connected", now);
    return resumed ? [...connected, ...deliveries] : deliveries;
  }

  /**
   * @param {FrameMap[keyof FrameMap]} frame
   * @param {number} now
   */
  #handleFrame(frame, now) {
    switch (frame.type) {
      case "update":
        return this.replica.advance(frame);
      case "pong":
        this.outbox.answer(this.#ack(frame.id), now);
        return [];
      case "error":
        this.outbox.answer(frame, now);
        return [];
      case "ack":
        this.acks += 1;
        this.outbox.answer(frame, now);
        if (!this.#leaveIds.has(frame.id)) return [];
        this.seatLost = !this.#isCreator;
        return this.close(NORMAL, now);
      case "welcome":
        return [];
      default:
        return PUSHED_FRAMES.includes(frame.type) ? this.#notice(frame, now) : [];
    }
  }

  /** If `leave_room` or `close_room` is in flight, losing the room counts as its `ack`. */
  #confirmDeparture() {
    const command = this.outbox.inFlight?.command;
    const closeCode = DEPARTURES.get(command?.type);
    if (closeCode) this.outbox.settle(this.#ack(command?.id));
    return closeCode;
  }

  /**
   * @param {string | null | undefined} id
   * @returns {Ack}
   */
  #ack(id) {
    return { type: "ack", id: id ?? null, seq: this.replica.seq };
  }

  #nextId() {
    this.#count += 1;
    return `${this.#prefix}-${this.#count}`;
  }

  /**
   * @param {State} state
   * @param {number} now
   */
  #setState(state, now) {
    this.state = state;
    return this.replica.view ? this.#notice({ type: "state_changed", state }, now) : [];
  }

  /**
   * @param {NoticeMap[keyof NoticeMap]} message
   * @param {number} now
   */
  #notice(message, now) {
    const { seq, game } = this.replica;
    return [notice(message, { seq, at: this.heartbeat.clock.read(now), replayed: false, game })];
  }
}
