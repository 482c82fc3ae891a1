// Carries a session over WebSockets, opening another whenever one is lost.

import { connectionFailed } from "./address.js";
import { backoff } from "./backoff.js";
import { write } from "./codec.js";
import { TapageError, timedOut, tooBig } from "./errors.js";
import { PROBE_MS } from "./heartbeat.js";
import { roomHint, withHint } from "./hint.js";
import { NORMAL, Session, TOO_BIG } from "./session.js";
import { Transport } from "./transport.js";
import { onWake } from "./wake.js";

/** @import { SocketClass } from "./transport.js" */
/** @import { Delivery } from "./notices.js" */
/** @import { Ack } from "./protocol.js" */
/** @import { Command } from "./codec.js" */

/**
 * @typedef {object} ConnectionSettings
 * @property {string[]} urls
 * @property {SocketClass} Socket
 * @property {number} timeoutMs
 * @property {number} heartbeatMs
 * @property {string} [code] The room's, if the entry doesn't tell it and it is known.
 */

const ENTRY_RETRIES = 4;
/** How long a socket must last, if it carries no `ack`, for the backoff to start afresh. */
const STABLE_AFTER_MS = 2000;

const now = () => performance.now();

/** One timer runs at a time: for the backoff, for the welcome, or for the next frame to send. */
export class Connection {
  /** @type {(deliveries: Delivery[]) => void} */
  publish = () => {};
  #settings;
  /** @type {Transport | null} */
  #transport = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {((error?: TapageError) => void) | null} Ends the wait for the first welcome. */
  #entered = null;
  /** @type {(() => void)[] | null} What waits until the caller has had time to add handlers. */
  #held = null;
  #stopWaking = () => {};
  /** @type {number | null} What the timer is set for, if it is set to flush. */
  #flushAt = null;
  #dials = 0;
  #dialsSinceWelcome = 0;
  #dialed = { at: 0, acks: 0 };
  #failures = 0;
  #reached = false;

  /**
   * @param {ConnectionSettings} settings
   * @param {Command} entry
   */
  constructor(settings, entry) {
    this.#settings = settings;
    this.session = new Session(entry, settings.heartbeatMs);
  }

  /** Whether a socket has opened, so that the entry has been sent. */
  get reached() {
    return this.#reached;
  }

  /**
   * Get the first welcome.
   * @returns {Promise<void>}
   */
  enter() {
    return new Promise((resolve, reject) => {
      const { entry } = this.session;
      const { timeoutMs } = this.#settings;
      // What can't be encoded is refused here, where there is a caller to tell.
      write(entry);
      const limit = setTimeout(() => this.#entered?.(timedOut(entry.type, timeoutMs)), timeoutMs);
      this.#entered = (error) => {
        this.#entered = null;
        clearTimeout(limit);
        if (!error) return resolve();
        this.close();
        reject(error);
      };
      this.#stopWaking = onWake(() => this.wake());
      this.#dial();
    });
  }

  /**
   * @param {Command} command
   * @returns {Promise<Ack>}
   */
  send(command) {
    return new Promise((resolve, reject) => {
      const { timeoutMs } = this.#settings;
      const pending = this.session.submit(command, (outcome) => {
        clearTimeout(limit);
        if (outcome instanceof TapageError) reject(outcome);
        else resolve(outcome);
      });
      const limit = setTimeout(() => {
        this.session.outbox.withdraw(pending);
        reject(timedOut(command.type, timeoutMs));
        this.#flush();
      }, timeoutMs);
      this.#flush();
    });
  }

  /** Test the socket now, or open one without waiting. */
  wake() {
    if (this.session.state === "connected") {
      this.session.heartbeat.probe();
      this.#flush();
    } else if (this.session.state === "reconnecting") {
      this.#failures = 0;
      if (!this.#transport || now() - this.#dialed.at > PROBE_MS) this.#dial();
    }
  }

  close() {
    this.#release();
    this.#apply(this.session.close(NORMAL, now()));
  }

  get #hint() {
    return roomHint(this.session.entry, this.session.replica.view?.code ?? this.#settings.code);
  }

  #dial() {
    const { urls, Socket, heartbeatMs } = this.#settings;
    const failedRounds = Math.floor(this.#dialsSinceWelcome++ / urls.length);
    const url = withHint(urls[this.#dials++ % urls.length], this.#hint, failedRounds);
    const giveUp = () => transport.fail("the server doesn't answer");
    const transport = new Transport(Socket, url, {
      opened: () => {
        this.#reached = true;
        this.#after(2 * heartbeatMs, giveUp);
        transport.send(this.session.entryFrame(now()));
      },
      received: (data) =>
        this.#runOrHold(() => transport === this.#transport && this.#receive(transport, data)),
      lost: (code, cause, reason) => {
        this.#runOrHold(() => this.#lost(code, reason, connectionFailed(url, cause)));
      },
    });
    this.#transport?.close();
    this.#transport = transport;
    this.#dialed = { at: now(), acks: this.session.acks };
    this.#after(heartbeatMs, giveUp);
  }

  /**
   * @param {Transport} transport
   * @param {unknown} data
   */
  #receive(transport, data) {
    try {
      const deliveries = this.session.receive(data, now());
      if (this.session.state === "connected") this.#dialsSinceWelcome = 0;
      if (this.#entered && this.session.state === "connected") this.#finishEntry(deliveries);
      else this.#apply(deliveries);
    } catch (error) {
      if (!(error instanceof TapageError))
        return transport.fail("the server's frames can't be read");
      transport.close();
      this.#transport = null;
      if (!this.#entered) this.#apply(this.session.rejoinRefused(error, now()));
      this.#retry(error);
    }
  }

  /**
   * @param {number} closeCode
   * @param {string} reason
   * @param {TapageError} error
   */
  #lost(closeCode, reason, error) {
    const { session } = this;
    const stable = session.acks > this.#dialed.acks || now() - this.#dialed.at > STABLE_AFTER_MS;
    if (session.state === "connected" && stable) this.#failures = 0;
    this.#transport = null;
    this.#apply(session.socketLost(closeCode, now(), reason));
    this.#retry(closeCode === TOO_BIG ? tooBig(session.entry.type) : error);
  }

  /** @param {TapageError} error */
  #retry(error) {
    // A handler may have closed the room, or dialled again.
    if (this.session.state === "closed" || this.#transport) return;
    const servers = this.#settings.urls.length;
    // The wait grows with each round of the servers, so a dead one doesn't delay the next.
    const round = Math.floor(this.#failures++ / servers);
    // Before the first welcome, retry only if some server was reached, or to go without the hint.
    const unhinted = this.#hint === null ? 0 : servers;
    const exhausted = this.#failures >= servers + (this.#reached ? ENTRY_RETRIES : unhinted);
    const temporary = error.code === "connection_failed" || error.code === "unavailable";
    const { token, watchers } = this.session;
    const delay = backoff(round, error.retryAfterMs, token !== null, watchers);
    if (this.#entered && (exhausted || !temporary)) this.#entered(error);
    else this.#after(delay, () => this.#dial());
  }

  /** @param {Delivery[]} deliveries */
  #apply(deliveries) {
    if (this.session.state === "closed") {
      clearTimeout(this.#timer);
      this.#transport?.close();
      this.#stopWaking();
      this.#entered?.(this.session.closedError());
    }
    this.publish(deliveries);
    this.#flush();
  }

  #flush() {
    const { session } = this;
    if (session.state !== "connected") return;
    for (const data of session.outgoing(now())) this.#transport?.send(data);
    const { dueAt } = session;
    // Each frame puts the next ping off. A timer that then fires early is only set again.
    if (this.#flushAt !== null && this.#flushAt <= dueAt) return;
    this.#after(dueAt - now(), () => {
      this.#flushAt = null;
      if (session.heartbeat.givesUp(now())) this.#transport?.fail("the server is silent");
      else this.#flush();
    });
    this.#flushAt = dueAt;
  }

  /**
   * @param {number} delayMs
   * @param {() => void} act
   */
  #after(delayMs, act) {
    clearTimeout(this.#timer);
    this.#flushAt = null;
    this.#timer = setTimeout(act, Math.max(0, Math.ceil(delayMs)));
  }

  /** @param {Delivery[]} deliveries */
  #finishEntry(deliveries) {
    this.#held = [() => this.#apply(deliveries)];
    setTimeout(() => this.#release(), 0);
    this.#entered?.();
  }

  /** @param {() => void} act */
  #runOrHold(act) {
    if (this.#held) this.#held.push(act);
    else act();
  }

  #release() {
    const held = this.#held ?? [];
    this.#held = null;
    for (const act of held) act();
  }
}
