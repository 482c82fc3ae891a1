// A room's handlers, iterators and view, and the mistakes that callers make.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "../../client_sdk/js/sdk/tapage.js";
import { FakeServer, missed, record, settle } from "./fake-server.mjs";

test("a handler added on entering misses nothing that came with the welcome", async (t) => {
  const server = new FakeServer(t);
  const entering = server.client.watchRoom({ code: "BCDFGH", afterSeq: 4 });
  await settle();
  server.link.open().welcome({ token: null, missed: [missed(5, ["a"])] });
  server.link.update(6, ["b"]);
  const seen = record(await entering, "*");
  await server.pass(1);
  assert.deepEqual(seen, ["a", "b"]);
});

test("an append is presented as the whole list", async (t) => {
  const server = new FakeServer(t);
  const room = await server.enter();
  const updates = record(room, "update", (update) => update);
  const update = { type: "update", seq: 7, at: 0, events: [] };
  server.link.update(6, [], { used_words: ["a", "b"] });
  server.link.say({ ...update, changes: {}, appends: { used_words: { drop: 1, items: ["c"] } } });
  await server.pass(1);
  assert.deepEqual(updates[1], { ...update, changes: { used_words: ["b", "c"] } });
  assert.deepEqual(room.view.used_words, ["b", "c"]);
  assert.throws(() => room.view.used_words.push("d"), TypeError);
});

test("the view is a frozen snapshot that changes only when the room does", async (t) => {
  const server = new FakeServer(t);
  const { subscribe, getSnapshot } = await server.enter();
  const views = [];
  const off = subscribe((view) => views.push(view));
  server.link.update(6, ["a"]).update(7, [], { step: 4 });
  assert.equal(getSnapshot(), views[1]);
  assert.equal(views[0].players, views[1].players);
  assert.throws(() => views[1].players.push({}), TypeError);
  assert.throws(() => Object.assign(views[1], { step: 0 }), TypeError);
  off();
  server.link.update(8, [], { step: 5 });
  assert.deepEqual([...views.map(({ step }) => step), getSnapshot().step], [3, 4, 5]);
});

test("a handler that throws or lingers holds up no other", async (t) => {
  const server = new FakeServer(t);
  const room = await server.enter();
  const logged = t.mock.method(console, "error", () => {});
  const slow = [];
  room.on("*", () => assert.fail("a faulty handler"));
  room.on("*", async ({ type }) => {
    slow.push(type);
    await room.waitFor((view) => view.step === 4);
  });
  const seen = record(room, "*");
  server.link.update(6, ["a", "b"]);
  assert.deepEqual([seen, slow, logged.mock.callCount()], [["a", "b"], ["a"], 2]);
  server.link.update(7, [], { step: 4 });
  await settle();
  assert.deepEqual(slow, ["a", "b"]);
});

test("notices go to their own handlers, and garbage to none", async (t) => {
  const server = new FakeServer(t);
  const room = await server.enter();
  const seen = ["*", "pulse", "update"].map((topic) => record(room, topic));
  for (const data of ["{", "null", "7", '{"type":"new"}']) server.link.emit("message", { data });
  server.link.say({ type: "pulse", watchers: 1, drums: 0 }).update(6, ["a"]);
  assert.deepEqual(seen, [["a"], ["pulse"], ["update"]]);
});

test("iterators go on without a gap, and end after a handler closes the room", async (t) => {
  const server = new FakeServer(t);
  const room = await server.enter();
  room.on("b", () => room.close());
  server.link.update(6, ["a", "b", "c"]);
  assert.equal((await room.events().next()).value.type, "a");
  const rest = [];
  for await (const event of room.events()) rest.push(event.type + room.originOf(event).seq);
  assert.deepEqual(rest, ["b6", "c6"]);
});

test("an iterator that fell behind is told", async (t) => {
  const server = new FakeServer(t);
  const events = (await server.enter()).events();
  server.link.update(6, ["lost", "kept", ...Array(4095).fill("later")]);
  assert.deepEqual((await events.next()).value, { type: "events_lost", reason: "overflow" });
  assert.equal((await events.next()).value.type, "kept");
});

test("waitFor ends with its signal, or with the room", async (t) => {
  const room = await new FakeServer(t).enter();
  const controller = new AbortController();
  const aborted = room.waitFor(() => false, controller);
  const closed = room.waitFor(() => false);
  controller.abort();
  room.close();
  await assert.rejects(aborted, { name: "AbortError" });
  await assert.rejects(closed, { code: "closed" });
});

test("mistakes are named", async (t) => {
  const server = new FakeServer(t);
  const room = await server.enter();
  assert.throws(() => room.on("cardRevealed", () => {}), /"card_revealed"/);
  await assert.rejects(room.propose("A giraffe"), /fields of propose as one object/);
  await assert.rejects(room.send({ fist: true }), { code: "bad_message" });
  await assert.rejects(room.vote({ fist: 1n }), /can't be encoded/);
  await assert.rejects(server.client.watchRoom({ code: 1n }), /can't be encoded/);
  for (const url of ["", undefined, [], "ftp://one", "a b", "/ws"]) {
    assert.throws(() => new Client(url), { name: "TapageError", code: "bad_url" });
  }
});

test("a misspelt name is warned of", async (t) => {
  const room = await new FakeServer(t).enter();
  const warn = t.mock.method(console, "warn", () => {});
  for (const name of ["card_reveal", "card_revealed", "*", "pulse"]) room.on(name, () => {});
  assert.deepEqual(
    warn.mock.calls.map((call) => call.arguments[1]),
    ["card_reveal"],
  );
});

test("the operator's notice reaches a handler added on entering", async (t) => {
  const server = new FakeServer(t);
  const entering = server.client.watchRoom({ code: "BCDFGH" });
  await settle();
  const notice = { type: "notice", text: "Restart at ten", until: 5000 };
  server.link.open().welcome({ token: null });
  server.link.say(notice);
  const seen = [];
  (await entering).on("notice", (frame) => seen.push(frame));
  await server.pass(1);
  assert.deepEqual(seen, [notice]);
});

test("a game's event that is named like a notice isn't taken for it", async (t) => {
  const server = new FakeServer(t);
  const room = await server.enter();
  const [notices, events] = [record(room, "notice"), record(room, "*")];
  server.link.update(6, ["notice"]);
  assert.deepEqual([notices, events], [[], ["notice"]]);
});

test("a replay whose result was deleted starts in the game last seen, or in none", async (t) => {
  const server = new FakeServer(t);
  const events = [{ type: "fist_vote" }, { type: "game_ended", result: null }];
  events.push({ type: "game_changed", game: "dice" });
  const welcome = { seq: 6, missed: [{ seq: 6, at: 0, events }], view: { game: "dice" } };
  const games = (room) => record(room, "*", (_, { game }) => game);
  const resumed = games(await server.enter());
  server.link.drop();
  (await server.nextLink()).open().welcome(welcome);
  const watching = server.client.watchRoom({ code: "BCDFGH", after_seq: 5 });
  const fresh = watching.then(games);
  await server.enter(watching, welcome);
  assert.deepEqual(resumed, ["poing", "poing", "dice"]);
  assert.deepEqual(await fresh, [null, null, "dice"]);
});
