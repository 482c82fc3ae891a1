// A room, as a program sees it: its view, its events and its commands.

import { commandOf } from "./codec.js";
import { CommandMethods } from "./commands.js";
import { TapageError } from "./errors.js";
import { EventLog } from "./event-log.js";
import { Handlers } from "./handlers.js";

/** @import { RoomCommand } from "./commands.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Delivery, Origin, RoomEvent, State, Topics } from "./notices.js" */
/** @import { Ack, RoomView, ViewMap } from "./protocol.js" */

/**
 * A seat or a spectator's place, with its own connection. `Client` makes these.
 * @template {RoomView} [V=ViewMap[keyof ViewMap]]
 */
export class Room extends CommandMethods {
  #connection;
  #session;
  #handlers = new Handlers();
  #log = new EventLog();
  /** @type {Delivery[] | null} What is being delivered. */
  #queue = null;

  /** @param {Connection} connection */
  constructor(connection) {
    super();
    this.#connection = connection;
    this.#session = connection.session;
    connection.publish = (deliveries) => this.#publish(deliveries);
  }

  /**
   * All that you may see of the room, now. It is frozen, and each change makes a new one.
   * @returns {V}
   */
  get view() {
    return /** @type {V} */ (/** @type {RoomView} */ (this.#session.replica.view));
  }

  /**
   * Whether the room plays this game now. In TypeScript, it narrows the view and the methods.
   * @template {keyof ViewMap & V["game"]} Game
   * @param {Game} game
   * @returns {this is Room<ViewMap[Game]>}
   */
  plays(game) {
    return this.view.game === game;
  }

  /** Your player id, or null for a spectator. */
  get you() {
    return this.#session.you;
  }

  /** The secret that `rejoinRoom` takes, or null for a spectator. */
  get token() {
    return this.#session.token;
  }

  /**
   * The code to join with, or null if you watch by key.
   * @returns {string | null}
   */
  get code() {
    return this.view.code;
  }

  /** The number of the last update that `view` includes. */
  get seq() {
    return this.#session.replica.seq;
  }

  /**
   * `connected`, `reconnecting`, or `closed` for good.
   * @returns {State}
   */
  get state() {
    return this.#session.state;
  }

  /** 1000 if you closed or left, or the server's code. Null if open, or if a rejoin was refused. */
  get closeCode() {
    return this.#session.closeCode;
  }

  /** Once the room is closed, a sentence that says why. */
  get closeReason() {
    return this.#session.closeReason;
  }

  /** If a rejoin was refused, what became of the seat, as far as the server knows. */
  get farewell() {
    return this.#session.farewell;
  }

  /**
   * The current view. It needs no `this`.
   * @type {() => V}
   */
  getSnapshot = () => this.view;

  /**
   * Call a listener with the view, now and after each change. It needs no `this`, and returns the
   * function that undoes it.
   * @type {(listener: (view: V) => void) => () => void}
   */
  subscribe = (listener) => {
    let last = this.view;
    listener(last);
    return this.on("view_changed", () => {
      if (last === this.view) return;
      last = this.view;
      listener(last);
    });
  };

  /** The server's clock, in milliseconds since the epoch. */
  now() {
    return this.#session.heartbeat.clock.read(performance.now());
  }

  /**
   * The time left before an instant of the server's, or 0 if it has passed.
   * @param {number} instant
   */
  msUntil(instant) {
    return Math.max(0, instant - this.now());
  }

  /**
   * Send any command. It gives the `ack`, or rejects with a `TapageError`.
   * @param {RoomCommand} command
   * @returns {Promise<Ack>}
   */
  async send(command) {
    if (typeof command?.type !== "string") {
      throw new TapageError("bad_message", "A command is an object with a type.");
    }
    return this.#connection.send(commandOf(command.type, command));
  }

  /**
   * Call a plain or async handler with each event or notice of this name, or every event for `"*"`.
   * Returns the function that undoes it.
   * @template {keyof Topics} Name
   * @param {Name} name
   * @param {(event: Topics[Name], origin: Origin) => unknown} handler
   * @returns {() => void}
   */
  on(name, handler) {
    return this.#handlers.add(name, handler, this.#session.replica.view?.game);
  }

  /** The events from the first that no iterator has yielded, until the room closes. */
  events() {
    return this.#log.read();
  }

  /**
   * What a handler gets as its second argument, for an event that came from `events()`.
   * @param {RoomEvent} event
   * @returns {Origin | undefined}
   */
  originOf(event) {
    return this.#log.origins.get(event);
  }

  /**
   * The first view, from the current one on, of which `predicate` is true.
   * @param {(view: V) => unknown} predicate
   * @param {{ signal?: AbortSignal }} [options]
   * @returns {Promise<V>}
   */
  waitFor(predicate, { signal } = {}) {
    return new Promise((resolve, reject) => {
      const check = () => {
        try {
          if (signal?.aborted) throw signal.reason;
          if (predicate(this.view)) resolve(this.view);
          else if (this.state === "closed") throw this.#session.closedError();
          else return;
        } catch (error) {
          reject(error);
        }
        for (const off of offs) off();
        signal?.removeEventListener("abort", check);
      };
      const offs = [this.on("view_changed", check), this.on("state_changed", check)];
      signal?.addEventListener("abort", check);
      check();
    });
  }

  /**
   * Wait until the room is closed for good. `closeCode` and `closeReason` say why.
   * @returns {Promise<void>}
   */
  async waitClosed() {
    await this.waitFor(() => this.state === "closed");
  }

  /** Test the socket now, or reconnect without waiting. In a browser, waking does this by itself. */
  wake() {
    this.#connection.wake();
  }

  /** Disconnect, and keep the seat: `rejoinRoom` or `resumeRoom` takes it back. */
  close() {
    this.#connection.close();
  }

  /** @param {Delivery[]} deliveries */
  #publish(deliveries) {
    // What a handler causes, by closing the room for one, waits behind what came before.
    if (this.#queue) return void this.#queue.push(...deliveries);
    this.#queue = deliveries;
    for (const delivery of deliveries) {
      if (delivery.isEvent) this.#log.append(delivery);
      this.#handlers.dispatch(delivery);
    }
    this.#queue = null;
    if (this.state === "closed") this.#log.close();
  }
}
