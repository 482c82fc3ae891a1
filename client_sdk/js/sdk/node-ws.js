// The `ws` package as a socket for Node 20, which has none. Browsers never load this file.

import { WebSocket } from "ws";

/** @import { IncomingMessage } from "node:http" */

/** By default, closing a dead socket would keep the process alive for 30 seconds. */
const OPTIONS = { closeTimeout: 1000, perMessageDeflate: false };
const QUOTED = 200;

export class NodeSocket extends WebSocket {
  /**
   * @param {string} url
   * @param {string[]} protocols
   */
  constructor(url, protocols) {
    super(url, protocols, OPTIONS);
    this.on("unexpected-response", async (_, response) => {
      this.emit("error", new Error(await refusalIn(response)));
    });
  }
}

/**
 * The status of a refused handshake, and its text, which names the limit that was met.
 * @param {IncomingMessage} response
 */
async function refusalIn(response) {
  const status = `the server answered HTTP ${response.statusCode}`;
  if (!response.headers["content-type"]?.startsWith("text/plain")) return status;
  const chunks = response.setEncoding("utf8")[Symbol.asyncIterator]();
  const { value = "" } = await chunks.next().catch(() => ({ value: "" }));
  const said = value.slice(0, QUOTED).trim();
  return /^\P{C}+$/u.test(said) ? `${status}: ${said}` : status;
}
