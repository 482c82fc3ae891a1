// One WebSocket, which reports its closure once, and nothing after that.

import { SUBPROTOCOL } from "./codec.js";
import { ABNORMAL, NORMAL } from "./session.js";

const OPEN = 1;

/**
 * The part of the standard WebSocket that the SDK uses.
 * @typedef {object} Socket
 * @property {(type: any, listener: (event: any) => void) => void} addEventListener
 * @property {number} [readyState]
 * @property {(data: string) => void} send
 * @property {(code?: number) => void} close
 */
/** @typedef {new (url: string, protocols: string[]) => Socket} SocketClass */

/**
 * @typedef {object} TransportListener
 * @property {() => void} opened
 * @property {(data: unknown) => void} received
 * @property {(closeCode: number, cause: string, reason: string) => void} lost
 */

/**
 * The platform's WebSocket. Node 20 has none, and gets that of `ws`.
 * @returns {Promise<SocketClass>}
 */
export async function defaultSocketClass() {
  return globalThis.WebSocket ?? (await import("./node-ws.js")).NodeSocket;
}

export class Transport {
  /** @type {Socket | undefined} */
  #socket;
  /** @type {TransportListener | null} */
  #listener;

  /**
   * @param {SocketClass} Socket
   * @param {string} url
   * @param {TransportListener} listener
   */
  constructor(Socket, url, listener) {
    this.#listener = listener;
    try {
      this.#socket = new Socket(url, [SUBPROTOCOL]);
    } catch (error) {
      // A page on HTTPS may not open a ws:// socket, for one.
      queueMicrotask(() => this.fail(/** @type {Error} */ (error).message));
      return;
    }
    this.#socket.addEventListener("open", () => this.#listener?.opened());
    this.#socket.addEventListener("message", ({ data }) => this.#listener?.received(data));
    this.#socket.addEventListener("error", ({ message, error }) => {
      // For a name with several addresses, Node's error has a code but no message.
      if (error?.code === "ECONNREFUSED") this.fail("connection refused");
      else this.fail(message || error?.code || "the connection failed");
    });
    this.#socket.addEventListener("close", ({ code, reason }) => {
      this.fail("the connection was closed before the welcome", code, reason);
    });
  }

  /** @param {string} data */
  send(data) {
    // A closing socket would drop it too, but with an error in the browser's console.
    if (this.#listener && (this.#socket?.readyState ?? OPEN) === OPEN) this.#socket?.send(data);
  }

  /**
   * End the socket and say so now: a dead one may take minutes to report its own closure.
   * @param {string} cause
   * @param {number} [closeCode]
   * @param {string} [reason] The server's, if it closed the transport.
   */
  fail(cause, closeCode = ABNORMAL, reason = "") {
    const listener = this.#listener;
    this.close();
    listener?.lost(closeCode, cause, reason);
  }

  close() {
    if (!this.#listener) return;
    this.#listener = null;
    this.#socket?.close(NORMAL);
  }
}
