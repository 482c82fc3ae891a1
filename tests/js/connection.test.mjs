// Links: entering, heartbeat, backoff, resending and closing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FakeServer, missed, record, SERVER_NOW, settle } from "./fake-server.mjs";

test("a silent link is replaced after two heartbeats, and resumes by token", async (t) => {
  const server = new FakeServer(t);
  const room = await server.enter();
  const states = record(room, "state_changed", ({ state }) => state);
  const link = (await server.nextLink()).open();
  assert.ok(link.at > 8000 && link.at < 8200 && server.links[0].closed);
  const { id: _, ...greeting } = link.last;
  assert.deepEqual(greeting, {
    type: "rejoin_room",
    token: "T",
    after_seq: 5,
    follows_game_changes: true,
    follows_appends: true,
  });
  link.welcome();
  assert.deepEqual(states, ["reconnecting", "connected"]);
});

test("a silent link is replaced though commands keep coming", async (t) => {
  const server = new FakeServer(t, { heartbeatMs: 100 });
  const room = await server.enter();
  for (let beat = 0; beat < 15; beat++) {
    room.drum().catch(() => {});
    await server.pass(20);
  }
  assert.equal(room.state, "reconnecting");
});

test("a hidden tab whose timers run once a minute keeps its link", async (t) => {
  const server = new FakeServer(t);
  const room = await server.enter();
  for (let minute = 0; minute < 3; minute++) {
    server.elapsed += 56_000;
    await server.pass(4000);
    server.link.reply("pong", { now: SERVER_NOW + server.elapsed });
  }
  assert.deepEqual([room.state, server.links.length], ["connected", 1]);
});

for (const [who, enter, token, later] of [
  ["a seat", (client) => client.rejoinRoom({ token: "T" }), "T", [1000, 1000, 1000]],
  ["a spectator", (client) => client.watchRoom({ code: "BCDFGH" }), null, [1600, 3200, 5000, 5000]],
]) {
  test(`${who}'s waits double up to ${later.at(-1)} ms, even if each link is welcomed`, async (t) => {
    const server = new FakeServer(t);
    await server.enter(enter(server.client), { token });
    for (const ceiling of [100, 200, 400, 800, ...later]) {
      const droppedAt = server.elapsed;
      server.link.drop();
      const wait = (await server.nextLink()).at - droppedAt;
      assert.ok(wait >= ceiling / 2 && wait <= ceiling + 5, `${wait} ms for ${ceiling}`);
      server.link.open().welcome({ token });
    }
    await server.pass(2500);
    const droppedAt = server.elapsed;
    server.link.drop();
    assert.ok((await server.nextLink()).at - droppedAt <= 100);
  });
}

test("waking skips the wait, and gives a stalled link 1.5 s", async (t) => {
  const server = new FakeServer(t);
  const room = await server.enter();
  room.wake();
  assert.equal(server.link.last.type, "ping");
  await server.pass(1560);
  assert.deepEqual([room.state, server.links.length], ["reconnecting", 1]);
  room.wake();
  room.wake();
  assert.equal(server.links.length, 2);
});

test("the clock follows the server's after the device has slept", async (t) => {
  const server = new FakeServer(t);
  const room = await server.enter();
  assert.equal(room.msUntil(SERVER_NOW + 5000), 5000);
  room.wake();
  await server.pass(200);
  server.link.reply("pong", { now: SERVER_NOW + 600_100 });
  assert.equal(room.now(), SERVER_NOW + 600_200);
  assert.equal(room.msUntil(SERVER_NOW), 0);
});

test("a command is resent unchanged, ahead of the next one", async (t) => {
  const server = new FakeServer(t);
  const room = await server.enter();
  const replies = [room.vote({ fist: true }), room.lockRoom({ locked: true })];
  const first = server.link.last;
  assert.deepEqual(first, { type: "vote", fist: true, step: 3, id: first.id });
  server.link.update(6, [], { step: 4 }).drop();
  (await server.nextLink()).open().welcome({ seq: 6 });
  for (const code of ["unavailable", "rate_limited"]) {
    server.link.refuse(code, { retry_after_ms: 300 });
    await server.pass(800);
  }
  assert.deepEqual(server.link.sent.slice(1), [first, first, first]);
  server.link.reply("ack", { seq: 6 });
  assert.deepEqual(Object.keys(server.link.last).sort(), ["id", "locked", "type"]);
  server.link.refuse("rate_limited", { reason: "slow", retry_after_ms: 40 });
  assert.equal((await replies[0]).seq, 6);
  await assert.rejects(replies[1], { code: "rate_limited", reason: "slow", retryAfterMs: 40 });
});

test("a rule that failed isn't tried again", async (t) => {
  const server = new FakeServer(t);
  const reply = (await server.enter()).vote({ fist: true });
  server.link.refuse("not_allowed", { reason: "rule_failed" });
  await assert.rejects(reply, { code: "not_allowed", reason: "rule_failed" });
  await server.pass(3000);
  assert.equal(server.link.sent.filter(({ type }) => type === "vote").length, 1);
});

test("a watcher says how late it is on every socket", async (t) => {
  const server = new FakeServer(t);
  const watching = server.client.watchRoom({ key: "K", delayMs: 5000 });
  await server.enter(watching, { you: null, token: null });
  server.link.drop();
  (await server.nextLink()).open();
  assert.deepEqual(
    server.links.map(({ sent }) => sent[0].delay_ms),
    [5000, 5000],
  );
});

test("a command that timed out isn't sent again", async (t) => {
  const server = new FakeServer(t, { timeoutMs: 1000 });
  const room = await server.enter();
  const failed = assert.rejects(room.drum(), { code: "timeout" });
  await server.pass(1000);
  await failed;
  server.link.drop();
  assert.equal((await server.nextLink()).open().welcome().sent.length, 1);
});

for (const code of [4000, 4001, 4002, 4099]) {
  test(`close code ${code} is final`, async (t) => {
    const server = new FakeServer(t);
    const room = await server.enter();
    const failed = assert.rejects(room.drum(), { code: "closed" });
    server.link.drop(code);
    room.wake();
    await server.pass(30_000);
    await Promise.all([failed, room.waitClosed()]);
    assert.deepEqual([room.state, room.closeCode, server.links.length], ["closed", code, 1]);
    await assert.rejects(room.drum(), { code: "closed" });
  });
}

test("a refused rejoin is final, unless the refusal passes", async (t) => {
  const server = new FakeServer(t);
  const room = await server.enter();
  server.link.drop();
  (await server.nextLink()).open().refuse("unavailable");
  (await server.nextLink()).open().refuse("bad_token");
  assert.deepEqual([room.closeCode, room.closeReason], [null, "It is bad_token."]);
});

test("a refused rejoin tells what became of the seat", async (t) => {
  const server = new FakeServer(t);
  const room = await server.enter();
  const farewell = { why: "closed", by: "operator", reason: "Closing time", recaps: [] };
  assert.equal(room.farewell, null);
  server.link.drop();
  (await server.nextLink()).open().refuse("bad_token", { farewell });
  assert.deepEqual(room.farewell, farewell);
  await assert.rejects(room.drum(), { code: "closed", farewell });
});

test("leaving succeeds though its ack was lost", async (t) => {
  const server = new FakeServer(t);
  const room = await server.enter();
  const left = room.leaveRoom();
  server.link.drop();
  (await server.nextLink()).open().refuse("bad_token");
  assert.deepEqual([(await left).type, room.closeCode], ["ack", 1000]);
});

test("a gap is filled by a new link, whose events are marked as replayed", async (t) => {
  const server = new FakeServer(t);
  const room = await server.enter();
  const seen = record(room, "*", ({ type }, { seq, at, replayed }) => [type, seq, at, replayed]);
  server.link.update(6, ["a"]).update(6, ["a"]).update(8, ["c"]);
  const history = [missed(6, ["a"]), missed(7, ["b"]), missed(8, ["c"])];
  (await server.nextLink()).open().welcome({ seq: 8, missed: history }).update(9, ["d"]);
  assert.deepEqual(seen, [
    ["a", 6, 600, false],
    ["b", 7, 700, true],
    ["c", 8, 800, true],
    ["d", 9, 900, false],
  ]);
});

test("entering tries each server once, then names the last", async (t) => {
  const server = new FakeServer(t, { urls: ["one:1", "https://me:secret@two/game/"] });
  const message = /^Can't connect to wss:\/\/two\/game\/ws: /;
  const failed = assert.rejects(server.client.watchRoom({ key: "K" }), { message });
  await settle();
  assert.equal(server.link.drop().url, "ws://one:1/ws");
  (await server.nextLink()).drop();
  await failed;
});

test("a join whose welcome was lost is retried with the same secret", async (t) => {
  const server = new FakeServer(t);
  const joining = server.client.joinRoom({ code: "BCDFGH", name: "Ana" });
  await settle();
  const { secret } = server.link.open().drop().last;
  await server.nextLink();
  await server.enter(joining);
  assert.deepEqual([server.link.last.secret, secret.length], [secret, 32]);
});

test("closing the client ends an entry under way", async (t) => {
  const server = new FakeServer(t);
  const joining = server.client.watchRoom({ code: "BCDFGH" });
  await settle();
  server.client.close();
  await assert.rejects(joining, { code: "closed" });
  assert.ok(server.link.closed);
});
