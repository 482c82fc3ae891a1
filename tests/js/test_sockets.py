"""Node's sockets against real servers: that of `ws`, and the one that Node 22 has built in."""

import pytest
from websockets.asyncio.server import serve

from tapage_server.config import Config
from tapage_server.hosting.server import Server
from tests.js.node import run_script

WS = ["--no-experimental-websocket"]
BUILT_IN = ["--experimental-websocket", "--no-warnings"]


def url_of(server):
    return f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}/ws"


@pytest.mark.parametrize("flags", [WS, BUILT_IN], ids=["ws", "built_in"])
async def test_refusals_limits_and_close_codes_reach_the_caller(url, flags):
    script = """
        const trueNow = Date.now;
        Date.now = () => trueNow() + 600_000;
        const client = new Client(args[0]);
        const host = await client.createRoom({ game: "devine_tete", name: "Zoé 🎲" });
        assert.equal(host.view.players[0].name, "Zoé 🎲");
        assert.ok(Math.abs(host.msUntil(trueNow() + 60_000) - 60_000) < 5000);

        const { code } = host;
        await assert.rejects(client.joinRoom({ code, name: "zoé 🎲" }), { code: "name_taken" });
        await assert.rejects(host.vote({ fist: true }), { code: "not_allowed" });
        for (const text of ["x".repeat(200), "x".repeat(70_000), "\\ud800"]) {
          await assert.rejects(host.guess({ text }), { code: "bad_message" });
        }
        await assert.rejects(host.guess({ text: "x".repeat(270_000) }), { code: "too_big" });

        await assert.rejects(host.addBot({ level: "expert" }), { code: "bad_message" });
        const guest = await client.joinRoom({ code, name: "Ana" });
        const again = await client.rejoinRoom({ token: guest.token });
        const stream = await client.watchRoom(await host.createKey({ scope: "overlay" }));
        await host.kickPlayer({ player: guest.you });
        await again.waitClosed();
        await host.closeRoom();
        const rooms = [guest, again, stream, host];
        await Promise.all(rooms.map((room) => room.waitClosed()));
        console.log(rooms.map((room) => room.closeCode).join());
    """
    assert await run_script(script, url, flags=flags) == "4000,4001,4002,4002\n"


async def test_node_20_says_why_it_cannot_connect():
    script = "await new Client(args[0]).watchRoom({}).catch((error) => console.log(error.message));"

    def refuse(socket, _):
        return socket.respond(404, "")

    async with serve(None, "127.0.0.1", 0, process_request=refuse) as server:
        url = url_of(server)
        output = await run_script(script, url, flags=WS)
    assert output == f"Can't connect to {url}: the server answered HTTP 404.\n"
    output = await run_script(script, url, flags=WS)
    assert output == f"Can't connect to {url}: connection refused.\n"


@pytest.mark.parametrize("flags", [WS, BUILT_IN], ids=["ws", "built_in"])
async def test_the_reason_is_the_servers_own(flags):
    script = """
        const room = await new Client(args[0]).createRoom({ game: "poing" });
        await room.waitClosed();
        console.log(room.closeReason);
    """
    async with Server(Config(port=0, room_ttl_seconds=1)) as server:
        assert await run_script(script, server.url, flags=flags) == "The room has expired.\n"


async def test_node_20_names_the_limit_that_refused_it(dial):
    script = "await new Client(args[0]).watchRoom({}).catch((error) => console.log(error.message));"
    async with Server(Config(port=0, max_connections=1)) as server:
        await dial(server.url)
        output = await run_script(script, server.url, flags=WS)
    assert output.endswith("HTTP 503: This server has its 1 connections (--max-connections).\n")
