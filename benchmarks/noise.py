"""The ways in which one address can keep a server busy, within its limits on rates and counts."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import Random

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from testkit.bare import Bare

SOURCE = ("127.0.0.2", 0)
NOISES = ("bots", "names", "qr", "replays", "recaps")
BOT_ROOMS = 30
BOTS = 7
CLIENTS = 50
WRITING_ROOMS = 4
WRITERS = 6
DECK_CARDS = 2000
RECAP_UPDATES = 2000
HISTORY_UPDATES = 250
FASTEST = {"games": 100, "lockout_ms": 0, "launch_window_ms": 0, "verdict_ms": 0} | dict.fromkeys(
    ("countdown_ms", "vote_ms", "defense_ms", "dance_after_ms", "turn_limit_ms"), 100
)


async def prepare(name: str, url: str) -> dict[str, str]:
    """A long game to read again and again. It is played from other addresses, to save time."""
    if name not in ("replays", "recaps"):
        return {}
    host = await Bare().open(url, local_addr=("127.0.0.3", 0))
    await host.do("create_room", game="poing", name="Host")
    for _ in range(2):
        await host.do("add_bot")
    # With a text hidden, every text of a replay or a recap has to be looked at.
    await host.do("hide_text", text="hidden")
    await host.do("start_game")
    token, code = host.token, host.view["code"]
    for number in range((RECAP_UPDATES if name == "recaps" else HISTORY_UPDATES) // 30):
        host = await Bare().open(url, local_addr=(f"127.0.0.{10 + number}", 0))
        await host.do("rejoin_room", token=token)
        for command in ("pause_game", "resume_game") * 15:
            await host.do(command)
    seq = (await host.do("end_game"))["seq"]
    await host.socket.close()
    result = host.view["past_games"][0]["id"]
    return {"code": code, "result": result, "after_seq": str(max(1, seq - HISTORY_UPDATES))}


async def make_noise(
    name: str, port: int, target: dict[str, str], ready: Callable[[], None], seconds: float
) -> None:
    url = f"ws://127.0.0.1:{port}/ws"
    clients: list[Awaitable[None]]
    if name == "bots":
        hosts = [await _bot_room(url) for _ in range(BOT_ROOMS)]
        clients = [_keep_playing(host.socket) for host in hosts]
    elif name == "names":
        rooms = [await _writing_room(url, Random(seed)) for seed in range(WRITING_ROOMS)]
        clients = [_keep_writing(writer) for room in rooms for writer in room]
    elif name == "replays":
        clients = [_replay(url, target["code"], int(target["after_seq"])) for _ in range(CLIENTS)]
    else:
        path = (
            f"/api/results/{target['result']}" if name == "recaps" else f"/qr.svg?text={'x' * 200}"
        )
        clients = [_get(port, path) for _ in range(CLIENTS)]
    ready()
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*clients), seconds)


async def _bot_room(url: str) -> Bare:
    host: Bare = await Bare().open(url, local_addr=SOURCE, ping_interval=None)
    await host.do("create_room", game="poing", name="Host", settings=FASTEST)
    for _ in range(BOTS):
        await host.do("add_bot")
    return host


async def _keep_playing(host: ClientConnection) -> None:
    await host.send('{"type":"start_game"}')
    async for frame in host:
        if '"game_ended"' in str(frame) or '"rate_limited"' in str(frame):
            await host.send('{"type":"start_game"}')


def _name(random: Random) -> str:
    syllables = [random.choice("bcdfglmnprst") + random.choice("aeéiou") for _ in range(7)]
    return f"{''.join(syllables[:3])} {''.join(syllables[3:])}".title()


async def _writing_room(url: str, random: Random) -> list[Bare]:
    host, *guests = [await Bare().open(url, local_addr=SOURCE) for _ in range(WRITERS)]
    deck = "\n".join(_name(random) for _ in range(DECK_CARDS))
    settings = {"own_names": 10, "write_ms": 600_000}
    await host.do("create_room", game="devine_tete", name="Host", settings=settings, deck=deck)
    for number, guest in enumerate(guests):
        await guest.do("join_room", code=host.view["code"], name=f"Guest {number}")
    await host.do("start_game")
    return [host, *guests]


async def _keep_writing(writer: Bare) -> None:
    """A name that is written again replaces the first, so the writer never runs out."""
    name = _name(Random(writer.you))
    while True:
        await writer.ask("write_name", text=name)


async def _replay(url: str, code: str, after_seq: int) -> None:
    watch = json.dumps({"type": "watch_room", "code": code, "after_seq": after_seq})
    while True:
        with suppress(WebSocketException):
            async with connect(url, local_addr=SOURCE, proxy=None, ping_interval=None) as socket:
                while True:
                    for command in (watch, '{"type":"leave_room"}'):
                        await socket.send(command)
                        while '"type":"pulse"' in str(await socket.recv())[:30]:
                            pass


async def _get(port: int, path: str) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=SOURCE)
    while True:
        writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head, re.IGNORECASE)
        assert length and head.split()[1] in (b"200", b"429"), head
        await reader.readexactly(int(length[1]))
