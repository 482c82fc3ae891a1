// A WebSocket to loopback with as little work as possible, so that one core can run thousands.
// Bytes are held as Latin-1 text.

import { connect } from "node:net";

export const [TEXT, BINARY] = [0x81, 0x82];
const [PING, PONG] = [0x89, 0x8a];
const buffer = Buffer.alloc(2 ** 16);
/** How many pings each side has sent. */
export const pings = { client: 0, server: 0 };
let sockets = 0;

/** Each player has an address of their own, so that limits per address count as in real use. */
function nextAddress() {
  sockets++;
  return `127.1.${sockets >> 8}.${sockets & 255}`;
}

export class LightSocket {
  #socket;
  #unread = "";
  #upgraded;
  onMessage = () => {};

  /** Resolves once the server has accepted it. A connection that closes ends the load. */
  open(port, path) {
    const onread = { buffer, callback: (size) => this.#read(buffer.latin1Slice(0, size)) };
    const localAddress = nextAddress();
    this.#socket = connect({ port, host: "127.0.0.1", localAddress, noDelay: true, onread });
    this.#socket.on("close", () => {
      throw new Error("The server closed a connection.");
    });
    this.#socket.write(
      `GET ${path} HTTP/1.1\r\nHost: 127.0.0.1:${port}\r\n` +
        "Upgrade: websocket\r\nConnection: Upgrade\r\n" +
        "Sec-WebSocket-Key: dGFwYWdlIG9ubG9va2VyIQ==\r\nSec-WebSocket-Version: 13\r\n\r\n",
    );
    return new Promise((resolve) => {
      this.#upgraded = resolve;
    });
  }

  /** Under 64 KiB. A mask of zeros leaves the payload as it is. */
  write(kind, payload) {
    const { length } = payload;
    const header =
      length < 126
        ? String.fromCharCode(kind, 0x80 | length, 0, 0, 0, 0)
        : String.fromCharCode(kind, 0x80 | 126, length >> 8, length & 255, 0, 0, 0, 0);
    this.#socket.write(header + payload, "latin1");
  }

  #read(data) {
    const bytes = this.#unread + data;
    let at = 0;
    if (this.#upgraded && bytes.includes("\r\n\r\n")) {
      if (!bytes.startsWith("HTTP/1.1 101")) throw new Error(`No WebSocket: ${bytes}`);
      at = bytes.indexOf("\r\n\r\n") + 4;
      this.#upgraded();
      this.#upgraded = null;
    }
    while (!this.#upgraded && at + 2 <= bytes.length) {
      const short = bytes.charCodeAt(at + 1);
      if (short > 126) throw new Error("A frame of 64 KiB or more.");
      const start = at + (short < 126 ? 2 : 4);
      const size = short < 126 ? short : bytes.charCodeAt(at + 2) * 256 + bytes.charCodeAt(at + 3);
      if (!(start + size <= bytes.length)) break;
      const [kind, payload] = [bytes.charCodeAt(at), bytes.slice(start, start + size)];
      if (kind === TEXT || kind === BINARY) this.onMessage(payload);
      if (kind === PING) {
        pings.server++;
        this.write(PONG, payload);
      }
      at = start + size;
    }
    this.#unread = bytes.slice(at);
  }
}
