// Tapage, through light clients that send what the JavaScript SDK sends.

import { randomHex } from "../../../client_sdk/js/sdk/random.js";
import { until } from "./pace.js";
import { LightSocket, TEXT } from "./socket.js";

const HEARTBEAT_MS = 4000;
const UPDATE = '{"type":"update"';

class LightClient {
  #socket = new LightSocket();
  #prefix = randomHex(6);
  #commands = 0;
  #replies = new Map();
  /** Is given each update, unparsed. */
  onUpdate = () => {};

  /** Connect, and create or join a room. Gives the welcome. */
  async enter(port, path, entry) {
    this.#socket.onMessage = (text) => this.#receive(text);
    await this.#socket.open(port, path);
    // The heartbeat is part of what a player costs.
    const beat = () => this.send({ type: "ping" });
    setTimeout(() => setInterval(beat, HEARTBEAT_MS), Math.random() * HEARTBEAT_MS);
    const follows = { follows_appends: true };
    const command = { ...entry, secret: randomHex(16), ...follows };
    return new Promise((resolve) => this.request(command, resolve));
  }

  /** Send once. `onReply` may get an error. */
  send(command, onReply) {
    command.id ??= `${this.#prefix}-${++this.#commands}`;
    if (onReply) this.#replies.set(command.id, onReply);
    this.#socket.write(TEXT, JSON.stringify(command));
  }

  /** Send until it is accepted. A refusal that isn't worth a retry ends the load. */
  request(command, onAccepted) {
    this.send(command, (reply) => {
      if (reply.type !== "error") return onAccepted(reply);
      if (reply.code !== "unavailable") throw new Error(`${command.type}: ${reply.message}`);
      setTimeout(() => this.request(command, onAccepted), reply.retry_after_ms ?? 100);
    });
  }

  #receive(text) {
    if (text.startsWith(UPDATE)) return this.onUpdate(text);
    const reply = JSON.parse(text);
    const onReply = this.#replies.get(reply.id);
    this.#replies.delete(reply.id);
    onReply?.(reply);
  }
}

export async function open(job, settings, saw) {
  const clients = Array.from({ length: job.players }, () => new LightClient());
  const path = job.hints ? `/ws?room=${randomHex(4)}` : "/ws";
  const first = Math.floor(Math.random() * job.ports.length);
  const [ids, seqs] = [[], []];
  let view;
  for (const [seat, client] of clients.entries()) {
    client.onUpdate = (text) => {
      seqs[seat] = JSON.parse(text).seq;
    };
    const entry = seat
      ? { type: "join_room", code: view.code }
      : { type: "create_room", game: "poing", settings };
    const port = job.ports[(first + seat) % job.ports.length];
    const welcome = await client.enter(port, path, { ...entry, name: `Player ${seat}` });
    [ids[seat], view] = [welcome.you, welcome.view];
    seqs[seat] ??= welcome.seq;
  }
  await until(() => seqs.every((seq) => seq === seqs[0]), job.patience);
  for (const [seat, client] of clients.entries()) {
    client.onUpdate = (text) => {
      if (seat === 0) Object.assign(view, JSON.parse(text).changes);
      saw(seat);
    };
  }
  return {
    clients,
    look: () => ({
      phase: view.status === "playing" ? view.phase : "lobby",
      step: view.step,
      active: ids.indexOf(view.active),
      votes: view.vote?.approvals.length ?? 0,
    }),
  };
}
