/** Staying in a channel's chat, anonymously, through drops and silences. */

import { expose } from "../common/expose.js";
import { parse } from "./irc.js";

/** @import { Line } from "./irc.js" */
/** @typedef {"joining" | "reading" | "dropped" | "unreachable" | "no_channel"} LinkState */

const timing = {
  /** How long Twitch has to answer. It says nothing when a join fails. */
  replyMs: 10_000,
  /** How long a silence lasts before a PING is sent. */
  quietMs: 30_000,
  firstDelayMs: 1000,
  longestDelayMs: 30_000,
};
expose({ twitchTiming: timing });

/**
 * It never gives up, since nobody would reload a dock.
 *
 * A hidden tab's timers may run only once a minute, unless they were set by an event rather than by
 * a chain of timers. So each socket event sets the one timer anew, and silence alone ends nothing:
 * only a question that got no answer does.
 */
export class Link {
  /** @type {LinkState} */
  state = "joining";
  /** @type {WebSocket | null} */
  #socket = null;
  /** When this socket joined the channel. @type {number | null} */
  #joinedAt = null;
  #failures = 0;
  #timer = 0;
  #url;
  #channel;
  #onLine;
  #onChange;

  /** @param {{url: string, channel: string, onLine: (line: Line) => void, onChange: () => void}} options */
  constructor({ url, channel, onLine, onChange }) {
    this.#url = url;
    this.#channel = channel;
    this.#onLine = onLine;
    this.#onChange = onChange;
    this.redial();
  }

  /** Test the socket now, or reconnect without waiting. */
  wake() {
    if (!this.#socket) this.redial();
    else if (this.#joinedAt !== null) this.#ping();
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket?.close();
    this.#socket = this.#joinedAt = null;
  }

  /** Open another socket. What the last one hasn't delivered yet is lost. */
  redial() {
    this.close();
    try {
      this.#socket = new WebSocket(this.#url);
    } catch {
      // A secure page may not open a `ws:` address.
      return this.#after(0, () => this.#lose());
    }
    this.#socket.onopen = () => {
      this.#send("CAP REQ :twitch.tv/tags twitch.tv/commands");
      this.#send(`NICK justinfan${10_000 + Math.floor(Math.random() * 90_000)}`);
    };
    this.#socket.onmessage = ({ data }) => this.#receive(String(data));
    this.#socket.onclose = () => this.#lose();
    this.#after(timing.replyMs, () => this.#lose());
  }

  /** @param {string} frame */
  #receive(frame) {
    const socket = this.#socket;
    for (const line of parse(frame)) {
      if (socket !== this.#socket) return;
      if (line.command === "RECONNECT") return this.#lose();
      if (line.command === "PING") this.#send(`PONG :${line.params.join(" ")}`);
      else if (this.#joinedAt !== null) this.#onLine(line);
      else if (line.command === "NOTICE") return this.#lose(line.params[0] === `#${this.#channel}`);
      else this.#join(line);
    }
    if (this.#joinedAt !== null) this.#after(timing.quietMs, () => this.#ping());
  }

  /** @param {Line} line */
  #join({ command }) {
    if (command === "001") {
      this.#send(`JOIN #${this.#channel}`);
      this.#after(timing.replyMs, () => this.#lose(true));
    } else if (command === "366" || command === "ROOMSTATE") {
      this.#joinedAt = performance.now();
      this.#become("reading");
    }
  }

  #ping() {
    this.#send("PING :tapage");
    this.#after(timing.replyMs, () => this.#lose());
  }

  /** @param {boolean} [refused] Whether Twitch was there, and didn't let us into the channel. */
  #lose(refused = false) {
    // Keep backing off if the connection drops soon after each join.
    if (performance.now() - (this.#joinedAt ?? Infinity) > timing.longestDelayMs)
      this.#failures = 0;
    const ceiling = Math.min(timing.longestDelayMs, timing.firstDelayMs * 2 ** this.#failures++);
    this.close();
    this.#after((ceiling * (1 + Math.random())) / 2, () => this.redial());
    const hasRead = this.state === "reading" || this.state === "dropped";
    this.#become(hasRead ? "dropped" : refused ? "no_channel" : "unreachable");
  }

  /** @param {LinkState} state */
  #become(state) {
    this.state = state;
    this.#onChange();
  }

  /** @param {string} line */
  #send(line) {
    this.#socket?.send(`${line}\r\n`);
  }

  /** @type {(ms: number, action: () => void) => void} */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(action, ms);
  }
}
