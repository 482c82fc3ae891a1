// Tapage, through light clients that send what the JavaScript SDK sends.

import { HEARTBEAT_MS, Heartbeat } from "../../../client_sdk/js/sdk/heartbeat.js";
import { randomHex } from "../../../client_sdk/js/sdk/random.js";
import { until } from "./pace.js";
import { LightSocket, pings, TEXT } from "./socket.js";

class LightClient {
  #socket = new LightSocket();
  #prefix = randomHex(6);
  #commands = 0;
  #replies = new Map();
  #enteredAt;
  #heartbeat;
  #timer;
  #timerAt = Infinity;
  onUpdate = () => {};

  /** Connect, and create or join a room. Gives the welcome. */
  async enter(port, path, entry) {
    this.#socket.onMessage = (text) => this.#receive(text);
    await this.#socket.open(port, path);
    const follows = { follows_game_changes: true, follows_appends: true };
    const command = { ...entry, secret: randomHex(16), ...follows };
    this.#enteredAt = performance.now();
    return new Promise((resolve) => this.request(command, resolve));
  }

  /** Send once. `onReply` may get an error. */
  send(command, onReply) {
    command.id ??= `${this.#prefix}-${++this.#commands}`;
    this.#replies.set(command.id, onReply);
    this.#heartbeat?.sent(command.id);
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
    const frame = JSON.parse(text);
    if (frame.type === "welcome") this.#heartbeat = new Heartbeat(HEARTBEAT_MS, this.#enteredAt);
    this.#heartbeat?.heard(frame, performance.now());
    if (this.#heartbeat?.dueAt < this.#timerAt) this.#beat();
    if (frame.type === "update") return this.onUpdate(frame);
    const onReply = this.#replies.get(frame.id);
    this.#replies.delete(frame.id);
    onReply?.(frame);
  }

  /** Do what the SDK's heartbeat asks, and come back when it may ask again. */
  #beat() {
    const now = performance.now();
    if (this.#heartbeat.givesUp(now)) throw new Error("The server didn't answer a ping.");
    const ping = this.#heartbeat.takePing(now);
    if (ping) {
      pings.client++;
      this.#socket.write(TEXT, JSON.stringify(ping));
    }
    clearTimeout(this.#timer);
    this.#timerAt = this.#heartbeat.dueAt;
    this.#timer = setTimeout(() => this.#beat(), Math.ceil(this.#timerAt - now));
  }
}

export async function open(job, settings, saw) {
  const clients = Array.from({ length: job.players }, () => new LightClient());
  const path = job.hints ? `/ws?room=${randomHex(4)}` : "/ws";
  const first = Math.floor(Math.random() * job.ports.length);
  const [ids, seqs] = [[], []];
  let view;
  for (const [seat, client] of clients.entries()) {
    client.onUpdate = ({ seq }) => {
      seqs[seat] = seq;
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
    client.onUpdate = ({ changes }) => {
      if (seat === 0) Object.assign(view, changes);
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
