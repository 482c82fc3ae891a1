"""The features. Each prepares a call and yields it to be timed, as often as it is asked."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from benchmarks.features.rig import STORES, Rig
from testkit.backend import API_KEY

Calls = AsyncIterator[Awaitable[object]]
Prepare = Callable[[Rig, int], Calls]

TAPAGE = (sys.executable, "-m", "tapage_server")
SERVE = (*TAPAGE, "serve", "--port=0", "--data={new}")
CHECK_DECK = (*TAPAGE, "deck", "check", "--game=devine_tete", "{deck}")
NODE = ("node", "--input-type=module", "-e")
JS_SDK = (Path(__file__).parents[2] / "client_sdk/js/sdk/tapage.js").as_uri()
# Each follows a room, and prints a line when it has entered and at each hundredth answer.
PYTHON_WATCHER = """
import asyncio, sys, tapage_sdk
async def main():
    room, answers = await tapage_sdk.Client(sys.argv[1]).watch_room(sys.argv[2]), 0
    print(flush=True)
    async for event in room.events():
        room.view
        if event.type == "question_answered" and (answers := answers + 1) % 100 == 0:
            print(flush=True)
asyncio.run(main())
"""
JS_WATCHER = f"""
import {{ Client }} from "{JS_SDK}";
const room = await new Client(process.argv[1]).watchRoom({{ code: process.argv[2] }});
let answers = 0;
room.subscribe(() => {{}});
room.on("question_answered", () => ++answers % 100 || console.log());
console.log();
"""


def command(*words: str, until_a_line: bool = False) -> Prepare:
    """`{deck}`, `{data}` and `{new}` stand for a deck of that size, a data folder and a new one."""

    async def run(rig: Rig) -> None:
        paths = {"deck": rig.folder / "deck.csv", "data": rig.folder / "data"}
        line = [word.format(**paths, new=rig.folder / next(rig.texts)) for word in words]
        if until_a_line:
            process = await rig.run(*line, stdout=asyncio.subprocess.PIPE)
            assert await process.stdout.readline()
            rig.payers.append(process.pid)
        else:
            assert await (await rig.run(*line)).wait() == 0

    async def calls(rig: Rig, size: int) -> Calls:
        (rig.folder / "deck.csv").write_text(rig.deck("devine_tete", size))
        while True:
            rig.payers.clear()
            yield run(rig)

    return calls


def sdk(*watcher: str) -> Prepare:
    async def calls(rig: Rig, updates: int) -> Calls:
        table = await rig.played(updates)
        process = await rig.run(
            *watcher, rig.server.url, table.code, stdout=asyncio.subprocess.PIPE
        )
        assert await process.stdout.readline()
        rig.payers = [process.pid]
        while True:
            yield asyncio.gather(table.play(200), process.stdout.readline())

    return calls


def get(path: str, *, as_overlay: bool = False) -> Prepare:
    """`{code}` is that of a room with that many updates."""

    async def calls(rig: Rig, updates: int) -> Calls:
        table = await rig.played(updates)
        key = (await table.send(table.host, "create_key", scope="overlay"))["key"]
        while True:
            yield rig.call(path.format(code=table.code), key=key if as_overlay else API_KEY)

    return calls


def deck(kind: str, game: str) -> Prepare:
    async def calls(rig: Rig, cards: int) -> Calls:
        table = await rig.table(game)
        while True:
            yield table.host.do(kind, deck=rig.deck(game, cards))

    return calls


def bots(game: str) -> Prepare:
    """Starting a game, for which each bot plans its first move."""

    async def calls(rig: Rig, seats: int) -> Calls:
        while True:
            await (host := await rig.dial()).do("create_room", game=game)
            for _ in range(seats):
                await host.do("add_bot")
            yield host.do("start_game")
            await host.do("close_room")

    return calls


async def create(rig: Rig, _: int) -> Calls:
    while True:
        yield (await rig.dial()).do("create_room", game="poing", name="Host")


async def join(rig: Rig, updates: int) -> Calls:
    table = await rig.played(updates)
    while True:
        yield (guest := await rig.dial()).do("join_room", code=table.code, name=next(rig.texts))
        await guest.do("leave_room")


async def resume(rig: Rig, missed: int) -> Calls:
    table = await rig.played(missed)
    while True:
        yield (await rig.dial()).do(
            "watch_room", code=table.code, after_seq=table.host.seq - missed
        )


async def guess(rig: Rig, cards: int) -> Calls:
    table = await rig.table(deck=rig.deck("devine_tete", cards))
    await table.send(table.host, "start_game")
    while True:
        yield table.play(2, "guess")


async def write_name(rig: Rig, cards: int) -> Calls:
    table = await rig.table(deck=rig.deck("devine_tete", cards), own_names=10)
    await table.send(table.host, "start_game")
    for player in table.players * 9:
        yield table.send(player, "write_name", text=next(rig.texts))


async def set_filter(rig: Rig, updates: int) -> Calls:
    table = await rig.played(updates)
    while True:
        words = [name.split()[0] for name in islice(rig.texts, 100)]
        yield table.send(table.host, "moderate", word_filter=True, words=words)


async def hide(rig: Rig, updates: int) -> Calls:
    table = await rig.played(updates)
    while True:
        yield table.send(table.host, "hide_text", text=next(rig.texts))


async def erase(rig: Rig, updates: int) -> Calls:
    while True:
        table = await rig.played(updates)
        await table.finish()
        yield rig.call(f"/api/users/{quote(table.host.view['players'][1]['name'])}", "DELETE")


def recap(*, masked: bool) -> Prepare:
    """Its first reader, who pays for the others."""

    async def calls(rig: Rig, updates: int) -> Calls:
        while True:
            table = await rig.played(updates)
            await table.send(table.host, "moderate", word_filter=masked)
            result = await table.finish()
            await rig.call(f"/api/results?room={table.code}")
            yield rig.call(f"/api/results/{result}")

    return calls


async def list_results(rig: Rig, results: int) -> Calls:
    table = await rig.table()
    for _ in range(results):
        await table.send(table.host, "start_game")
        await table.finish()
    while True:
        yield rig.call("/api/results?limit=200")


async def list_rooms(rig: Rig, rooms: int) -> Calls:
    for _ in range(rooms):
        await rig.call("/api/rooms", "POST", game="poing")
    while True:
        yield rig.call("/api/rooms?limit=200")


async def stream(rig: Rig, updates: int) -> Calls:
    table = await rig.played(updates)
    key = (await table.send(table.host, "create_key", scope="overlay"))["key"]

    async def welcome() -> None:
        async with rig.http.stream("GET", f"/api/events?key={key}") as response:
            async for line in response.raise_for_status().aiter_lines():
                if line.startswith("data:"):
                    return

    while True:
        yield welcome()


async def qr_code(rig: Rig, length: int) -> Calls:
    while True:
        yield rig.call(f"/qr.svg?text={quote((next(rig.texts) * 20)[:length])}")


class Feature(NamedTuple):
    name: str
    prepare: Prepare
    sizes: tuple[int, ...] = (0,)
    stores: tuple[str, ...] = ("memory",)


CARDS, UPDATES = (12, 2000), (20, 2000)
FEATURES = [
    Feature("tapage --help", command(*TAPAGE, "--help")),
    Feature("tapage serve, until it listens", command(*SERVE, until_a_line=True)),
    Feature("tapage deck, cards", command(*CHECK_DECK), CARDS),
    Feature("tapage backup", command(*TAPAGE, "backup", "{data}", "{new}"), stores=("sqlite",)),
    Feature("tapage demo, first line", command(*TAPAGE, "demo", until_a_line=True)),
    Feature("import tapage_sdk", command(sys.executable, "-c", "import tapage_sdk")),
    Feature("Python SDK, 200 more updates", sdk(sys.executable, "-c", PYTHON_WATCHER), UPDATES),
    Feature("JavaScript SDK, 200 more updates", sdk(*NODE, JS_WATCHER), UPDATES),
    Feature("create_room", create, stores=STORES),
    Feature("join_room, updates", join, UPDATES, STORES),
    Feature("resume, updates missed", resume, (10, 200), STORES),
    Feature("Poing deck, cards", deck("configure", "poing"), CARDS),
    Feature("Devine Tête deck, cards", deck("configure", "devine_tete"), CARDS),
    Feature("preview_deck, cards", deck("preview_deck", "devine_tete"), CARDS),
    Feature("guess and answer, cards", guess, CARDS),
    Feature("write_name, cards", write_name, CARDS),
    Feature("Poing bots, seats", bots("poing"), (6,)),
    Feature("Devine Tête bots, seats", bots("devine_tete"), (6,)),
    Feature("word filter, updates", set_filter, UPDATES),
    Feature("hide_text, updates", hide, UPDATES),
    Feature("erasure, updates", erase, UPDATES, STORES),
    Feature("recap, updates", recap(masked=False), UPDATES),
    Feature("masked recap, updates", recap(masked=True), UPDATES),
    Feature("/api/results, results", list_results, (5, 200), STORES),
    Feature("/api/rooms, rooms", list_rooms, (5, 1000), STORES),
    Feature("/api/rooms/CODE, updates", get("/api/rooms/{code}"), UPDATES),
    Feature("/api/rooms/CODE/texts, updates", get("/api/rooms/{code}/texts"), UPDATES),
    Feature("/api/view, updates", get("/api/view", as_overlay=True), UPDATES),
    Feature("/api/events, updates", stream, UPDATES),
    Feature("/api/totals", get("/api/totals"), stores=STORES),
    Feature("/api/bans", get("/api/bans")),
    Feature("/qr.svg, characters", qr_code, (30, 200)),
    *(Feature(path, get(path)) for path in ("/schema.json", "/openapi.json", "/metrics")),
]
