"""A viewer goes from the queue to a seat, on a real server."""

from tests.js.test_aborting import passes


async def test_an_offer_gives_a_seat_that_is_kept_for_a_reload(url):
    script = """
        const { key } = await host.createKey({ scope: "audience" });
        await host.openQueue({ open: true });
        const viewer = await client.watchRoom({ key });
        const first = new Promise((done) => viewer.on("queue_place", (f) => f.place && done(f)));
        const offered = new Promise((resolve) => viewer.on("seat_offer", resolve));
        await viewer.joinQueue({ name: "Bob" });
        assert.equal((await first).place, 1);
        await host.seatFromQueue();
        const bob = await spied.rejoinRoom({ token: (await offered).token });
        assert.equal(bob.code, null);
        assert.deepEqual(JSON.parse([...kept.values()][0]), [{ token: bob.token, code: "" }]);
        bob.close();
        assert.equal((await spied.resumeRoom()).you, bob.you);
        spied.close();
    """
    await passes(script, url)
