// How many pings are sent, and what they keep right. tests/sdk/test_heartbeat.py has the same cases.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FakeServer, SERVER_NOW } from "./fake-server.mjs";

const TICK_MS = 10;

/** A room over a link that takes `upMs` and `downMs`, to a server whose clock gains `drift`. */
class Game {
  upMs = 10;
  downMs = 10;
  drift = 0;
  skewMs = 0;
  heldMs = 0;
  #seq = 5;
  #read = 1;
  #travelling = [];

  static async start(t, conditions = {}) {
    const game = Object.assign(new Game(), { server: new FakeServer(t) }, conditions);
    const { server } = game;
    const entering = server.client.joinRoom({ code: "BCDFGH", name: "Ana" });
    await server.pass(0);
    server.link.open();
    await server.pass(game.upMs);
    const now = game.now;
    await server.pass(game.downMs);
    server.link.welcome({ now });
    game.room = await entering;
    server.timers.tick(1);
    return game;
  }

  get now() {
    return Math.round(SERVER_NOW + this.server.elapsed * (1 + this.drift) + this.skewMs);
  }

  get pings() {
    return this.server.links[0].sent.filter(({ type }) => type === "ping").length;
  }

  get errorMs() {
    return Math.abs(this.room.now() - this.now);
  }

  /** With an update every 2 s, unless it is `silent`. Commands get an `ack`, unless `slow`. */
  play(seconds, { silent = false, slow = false } = {}) {
    const { server } = this;
    const [link] = server.links;
    const later = (ms, act) => this.#travelling.push({ at: server.elapsed + ms, act });
    const say = (frame) => later(this.downMs, () => link.say(frame));
    for (let ms = TICK_MS; ms <= seconds * 1000; ms += TICK_MS) {
      for (const { type, id } of link.sent.slice(this.#read)) {
        if (type === "ping") later(this.upMs, () => say({ type: "pong", id, now: this.now }));
        else if (!slow) later(this.upMs, () => say({ type: "ack", id, seq: this.#seq }));
      }
      this.#read = link.sent.length;
      server.elapsed += TICK_MS;
      server.timers.tick(TICK_MS);
      if (!silent && ms % 2000 === 0) {
        const at = this.now - this.heldMs;
        say({ type: "update", seq: ++this.#seq, at, events: [], changes: {} });
      }
      const arrived = this.#travelling.filter(({ at }) => at <= server.elapsed);
      this.#travelling = this.#travelling.filter(({ at }) => at > server.elapsed);
      for (const { act } of arrived) act();
    }
  }

  vote() {
    this.room.vote({ fist: true }).catch(() => {});
  }
}

test("ten minutes of play take no ping", async (t) => {
  const game = await Game.start(t);
  for (let turn = 0; turn < 60; turn++) {
    game.vote();
    game.play(10);
  }
  assert.deepEqual([game.pings, game.errorMs, game.room.state], [0, 0, "connected"]);
});

test("a slow link takes two pings to set the clock, and then none", async (t) => {
  const game = await Game.start(t, { downMs: 900 });
  Object.assign(game, { upMs: 80, downMs: 80 });
  game.play(600);
  assert.deepEqual([game.pings, game.errorMs], [2, 0]);
});

test("silence takes a ping every 4 s", async (t) => {
  const game = await Game.start(t);
  game.play(41, { silent: true });
  assert.deepEqual([game.pings, game.room.state], [10, "connected"]);
});

test("a slow command takes a ping every 4 s, and keeps its link", async (t) => {
  const game = await Game.start(t);
  game.vote();
  game.play(13, { slow: true });
  assert.deepEqual([game.pings, game.room.state], [3, "connected"]);
});

for (const dead of ["upMs", "downMs"]) {
  test(`a link whose ${dead} is endless is given up 8 s after a command`, async (t) => {
    const game = Object.assign(await Game.start(t), { [dead]: Infinity });
    game.vote();
    game.play(7.9);
    assert.equal(game.room.state, "connected");
    game.play(0.2);
    assert.deepEqual([game.pings, game.room.state], [2, "reconnecting"]);
  });
}

test("the first update after a sleep brings one ping, which sets the clock", async (t) => {
  const game = await Game.start(t);
  game.play(20);
  game.skewMs = 600_000;
  game.play(2.1);
  assert.deepEqual([game.pings, game.errorMs], [1, 0]);
  game.play(120);
  assert.equal(game.pings, 1);
});

for (const drift of [1e-4, -1e-4]) {
  test(`a clock that drifts by ${drift} stays in step for an hour`, async (t) => {
    const game = await Game.start(t, { drift });
    for (let count = 0; count < 360; count++) {
      game.play(10);
      assert.ok(game.errorMs <= 30, `${game.errorMs} ms off`);
    }
    assert.ok(game.pings <= 15, `${game.pings} pings`);
  });
}

test("a viewer whose updates are delayed reads the clock every 30 s", async (t) => {
  const game = await Game.start(t, { heldMs: 5000 });
  game.play(125);
  assert.deepEqual([game.pings, game.errorMs], [4, 0]);
});
