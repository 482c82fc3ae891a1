// Keeping a seat across reloads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FakeServer, memory, record, settle, VIEW } from "./fake-server.mjs";

test("a reloaded page gets its seat by the room's latest code, and no past event", async (t) => {
  const server = new FakeServer(t, { storage: memory() });
  await server.enter();
  server.link.update(6, [], { code: "ZZZZZZ" });
  const other = { token: "U", view: { ...VIEW, code: "XXXXXX" } };
  await server.enter(server.client.createRoom({ game: "poing" }), other);
  server.client.close();
  const client = server.newClient();
  assert.equal(await client.resumeRoom({ code: "BCDFGH" }), null);
  const resuming = client.resumeRoom({ code: "zzz-zzz" });
  const seen = resuming.then((room) => record(room, "*"));
  await server.enter(resuming, { recovered: false });
  const { token, after_seq } = server.link.last;
  assert.deepEqual([token, after_seq, await seen], ["T", undefined, []]);
});

test("a reload before the welcome joins with the same secret", async (t) => {
  const server = new FakeServer(t, { storage: memory() });
  server.client.joinRoom({ code: "bcd fgh", name: "Ana" }).catch(() => {});
  await settle();
  const { secret } = server.link.open().last;
  await server.enter(server.newClient().joinRoom({ code: "BCDFGH", name: "Ana" }));
  assert.equal(server.link.last.secret, secret);
  await server.enter(server.newClient().joinRoom({ code: "BCDFGH", name: "Bob" }));
  assert.notEqual(server.link.last.secret, secret);
});

const EVERYONE = ["p1", "p2"];
/** Each ending, with the creators of the rooms where p1's token outlasts it. */
const ENDINGS = {
  "being replaced": [EVERYONE, (link) => link.drop(4000)],
  "being kicked": [["p1"], (link) => link.drop(4001)],
  "the room's end": [[], (link) => link.drop(4002)],
  leaving: [["p1"], (link, room) => room.leaveRoom() && link.reply("ack")],
};
for (const [ending, [keepers, end]] of Object.entries(ENDINGS)) {
  for (const creator of EVERYONE) {
    const [whose, kept] = [creator === "p1" ? "creator" : "guest", keepers.includes(creator)];
    test(`a ${whose}'s token is ${kept ? "kept" : "forgotten"} after ${ending}`, async (t) => {
      const server = new FakeServer(t, { storage: memory() });
      const room = await server.enter(undefined, { view: { ...VIEW, creator } });
      // A creator who loses their seat during a game gets another id.
      end(server.link.update(6, [], { creator: "p9" }), room);
      server.client.resumeRoom().catch(() => {});
      await settle();
      assert.equal(server.links.length, kept ? 2 : 1);
    });
  }
}

test("a seat that is gone is forgotten, but not one that is out of reach", async (t) => {
  const server = new FakeServer(t, { storage: memory() });
  (await server.enter()).close();
  const unreachable = server.client.resumeRoom();
  await settle();
  server.link.drop();
  (await server.nextLink()).drop();
  await assert.rejects(unreachable, { code: "connection_failed" });
  const refused = server.client.resumeRoom();
  await settle();
  server.link.open().refuse("bad_token");
  assert.deepEqual([await refused, await server.client.resumeRoom()], [null, null]);
  assert.equal(server.links.length, 4);
});

const FAULTS = { throws: () => assert.fail("denied"), "is garbled": () => '{"a":' };
for (const [fault, method] of Object.entries(FAULTS)) {
  test(`a storage that ${fault} stops nothing`, async (t) => {
    const server = new FakeServer(t, { storage: { getItem: method, setItem: method } });
    assert.equal((await server.enter()).state, "connected");
    assert.equal(await server.client.resumeRoom(), null);
  });
}
