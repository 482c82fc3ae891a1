"""Strangers who meet through `quickPlay`, on a real server."""

import pytest

from tapage_server.config import Config
from tapage_server.hosting.server import Server
from testkit.backend import API_KEY
from testkit.proxy import Proxy
from tests.js.node import run_script
from tests.js.test_aborting import PRELUDE, passes


@pytest.fixture
async def server():
    async with Server(Config(port=0, public=True, api_key=API_KEY)) as server:
        yield server


async def test_a_lost_welcome_and_a_lost_link_both_lead_to_the_same_seat(url):
    script = """
        let socket;
        class Noted extends (await defaultSocketClass()) {
          constructor(...args) {
            super(...args);
            socket = this;
          }
        }
        const distant = new Client(args[1], { WebSocket: Noted });
        const ana = await client.quickPlay({ name: "Ana", language: "fr" });
        const bob = await distant.quickPlay({ name: "Bob", language: "fr" });
        const { you } = bob;
        const heard = new Promise((resolve) => bob.on("chat_posted", resolve));
        socket.close(3000);
        await ana.say({ text: "Bonjour" });
        await Promise.all([heard, bob.ping()]);
        assert.deepEqual([bob.you, bob.code, bob.view.listed], [you, ana.code, true]);
        assert.deepEqual(bob.view.players.map(({ name }) => name), ["Ana", "Bob"]);
        assert.deepEqual(bob.view.chat.map(({ text }) => text), ["Bonjour"]);
        const chess = client.quickPlay({ name: "Bob", language: "fr", game: "chess" });
        await assert.rejects(chess, { reason: "unknown_game" });
        client.close();
        distant.close();
    """
    async with Proxy(url) as proxy:
        proxy.cut_at(b'"welcome"')
        assert await run_script(PRELUDE + script, url, proxy.url) == ""
        assert proxy.accepted == 3


async def test_a_seat_is_given_back_when_aborted_and_kept_for_a_reload_otherwise(url):
    script = """
        await host.listRoom({ listed: true });
        const left = new Promise((resolve) => host.on("player_left", resolve));
        await abortOnceSent("quickPlay", { name: "Bob", language: "en" });
        assert.equal((await left).name, "Bob");
        const bob = await spied.quickPlay({ name: "Bob", language: "en" });
        bob.close();
        assert.equal((await spied.resumeRoom({ code })).you, bob.you);
        spied.close();
    """
    await passes(script, url)


async def test_strangers_react_report_and_vote(url):
    script = """
        const open = await client.createRoom({ game: "poing", name: "Ana", listed: true });
        const bob = await client.quickPlay({ name: "Bob", language: "en" });
        const cleo = await client.quickPlay({ name: "Cléo", language: "en" });
        const pulsed = new Promise((resolve) => open.on("pulse", resolve));
        await bob.react({ emoji: "👏" });
        assert.deepEqual((await pulsed).reactions, { "👏": 1 });
        await open.report({ player: cleo.you, reason: "Rude" });
        await bob.voteKick({ player: cleo.you });
        assert.deepEqual(bob.view.kick_votes, [{ player: cleo.you, voters: [bob.you], needed: 2 }]);
    """
    await passes(script, url)
