// Colyseus, through light clients that send what its SDK's `request` sends.
// That SDK has no heartbeat: the server sends WebSocket pings, which the socket answers.

import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { BINARY, LightSocket } from "./socket.js";

const [JOIN_ROOM, STATE, PATCH, REQUEST, RESPONSE] = [10, 14, 15, 21, 22];
const PATCH_MS = 50;

class LightClient {
  #socket = new LightSocket();
  #library;
  #requests = 0;
  #replies = new Map();
  #decoder;
  onUpdate = () => {};

  constructor(library) {
    this.#library = library;
  }

  /** The room's state, for a client that decodes it. */
  get state() {
    return this.#decoder.state;
  }

  /** Take a seat through the matchmaker, and wait for the whole state. Gives the reservation. */
  async enter(port, method, options, decodes) {
    const response = await fetch(`http://127.0.0.1:${port}/matchmake/${method}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(options),
    });
    if (!response.ok) throw new Error(`${method}: ${await response.text()}`);
    const seat = await response.json();
    await new Promise((resolve) => {
      this.onUpdate = resolve;
      this.#socket.onMessage = (bytes) => this.#receive(bytes, decodes);
      this.#socket.open(port, `/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`);
    });
    return seat;
  }

  request({ type, ...fields }, onAccepted) {
    const { encode, pack } = this.#library;
    const [header, it, id] = [Buffer.allocUnsafe(32), { offset: 1 }, this.#requests++];
    header[0] = REQUEST;
    encode.number(header, id, it);
    encode.string(header, type, it);
    this.#replies.set(id, onAccepted);
    this.#socket.write(BINARY, header.latin1Slice(0, it.offset) + pack(fields).latin1Slice());
  }

  #receive(text, decodes) {
    const code = text.charCodeAt(0);
    if (code === STATE || code === PATCH) {
      if (decodes) this.#decoder.decode(Buffer.from(text, "latin1"), { offset: 1 });
      return this.onUpdate();
    }
    const { decode, Reflection } = this.#library;
    const [bytes, it] = [Buffer.from(text, "latin1"), { offset: 1 }];
    if (code === JOIN_ROOM) {
      // A reconnection token and the serializer's name come before the schema.
      for (const _ of ["token", "serializer"]) it.offset += 1 + bytes[it.offset];
      const size = decode.number(bytes, it);
      if (decodes) this.#decoder = Reflection.decode(bytes.subarray(0, it.offset + size), it);
      return this.#socket.write(BINARY, String.fromCharCode(JOIN_ROOM));
    }
    const id = decode.number(bytes, it);
    if (code !== RESPONSE || bytes[it.offset] !== 0) throw new Error(`Refused: ${text}`);
    this.#replies.get(id)();
    this.#replies.delete(id);
  }
}

export async function open(job, settings, saw) {
  const require = createRequire(`${job.modules}/`);
  const library = { ...require("@colyseus/schema"), pack: require("msgpackr").pack };
  const clients = Array.from({ length: job.players }, () => new LightClient(library));
  const seats = [];
  for (const [seat, client] of clients.entries()) {
    const name = `Player ${seat}`;
    const [method, options] = seat
      ? [`joinById/${seats[0].roomId}`, { name }]
      : ["create/poing", { name, settings }];
    seats.push(await client.enter(job.ports[0], method, options, seat === 0));
  }
  // Patches have no number, so they are counted from when the last arrival's has reached everyone.
  const { state } = clients[0];
  do await sleep(2 * PATCH_MS);
  while (state.players.size < job.players);
  for (const [seat, client] of clients.entries()) client.onUpdate = () => saw(seat);
  return {
    clients,
    look: () => ({
      phase: state.phase,
      step: state.step,
      active: seats.findIndex(({ sessionId }) => sessionId === state.active),
      votes: state.fists.size,
    }),
  };
}
