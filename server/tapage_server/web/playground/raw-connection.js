/** A bare connection, with all the state logic that the protocol asks for. No SDK hides a frame. */

import { SOCKET_URL } from "../common/address.js";

/** @typedef {Record<string, any>} Fields */
/** @typedef {"sent" | "received" | "note"} Direction */

const REPLIES = ["welcome", "ack", "error", "pong"];

export class RawConnection {
  /** @type {Fields | null} */ view = null;
  /** @type {string | null} */ you = null;
  /** @type {string | null} */ token = null;
  /** @type {number | null} */ seq = null;
  /** @type {WebSocket | null} */ #socket = null;
  /** @type {Promise<unknown>} */ #opened = Promise.resolve();
  /** @type {{type: string, settle: (reply: Fields) => void}[]} */ #awaited = [];
  #sent = 0;
  #isCreator = false;
  #report;

  /** @param {(direction: Direction, text: string, frame: Fields) => void} report */
  constructor(report) {
    this.#report = report;
  }

  /**
   * Send a command, connecting first if need be. Resolves to its reply.
   * @param {Fields} command
   * @returns {Promise<Fields>}
   */
  async send(command) {
    const socket = this.#socket ?? this.#open();
    await this.#opened;
    if (socket.readyState !== WebSocket.OPEN) return { type: "closed" };
    const text = JSON.stringify({ ...command, id: command.id ?? `c${++this.#sent}` });
    socket.send(text);
    this.#report("sent", text, command);
    return new Promise((settle) => this.#awaited.push({ type: command.type, settle }));
  }

  drop() {
    this.#socket?.close();
  }

  #open() {
    const socket = new WebSocket(SOCKET_URL, "tapage.v1.json");
    this.#opened = new Promise((resolve) => {
      socket.onopen = socket.onerror = resolve;
    });
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = ({ code, reason }) => {
      this.#socket = this.view = null;
      for (const { settle } of this.#awaited.splice(0)) settle({ type: "closed" });
      this.#report("note", `Closed with ${code}. ${reason}`, { type: "closed" });
    };
    this.#socket = socket;
    return socket;
  }

  /** @param {string} text */
  #receive(text) {
    const frame = JSON.parse(text);
    if (frame.type === "welcome") {
      ({ view: this.view, you: this.you, token: this.token, seq: this.seq } = frame);
      this.#isCreator = frame.you === frame.view.creator;
    } else if (frame.type === "update") {
      const { game = this.view?.game } = frame.changes;
      this.view = game === this.view?.game ? { ...this.view, ...frame.changes } : frame.changes;
      this.seq = frame.seq;
    }
    // Replies come in the order of their commands.
    const asked = REPLIES.includes(frame.type) ? this.#awaited.shift() : undefined;
    if (asked?.type === "leave_room" && frame.type === "ack") {
      // A creator who leaves keeps the room, and their token still opens it.
      if (!this.#isCreator) this.token = null;
      this.view = null;
    }
    this.#report("received", text, frame);
    asked?.settle(frame);
  }
}
