"""A busy chat through two readers, under the default limits: `python -m benchmarks.chat_relay`.

Each reader is a `tapage twitch` with its own key, on its own node, and the second is 3 s behind.
A tool also sends `POST /api/chat`, a request a line. It exits with 1 unless every count is exact.
"""

import argparse
import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, suppress
from functools import partial
from random import Random
from time import perf_counter

import httpx
import uvloop

from benchmarks.guess_along import catch_up
from tapage_protocol.v1.frames import GuessTally
from tapage_sdk import Client, Pulse, Room
from testkit.command import tapage
from testkit.process import ServerProcess, cpu_seconds
from testkit.redis import RedisServer
from testkit.twitch import MockTwitch, bans, deletes, says
from testkit.waiting import until

LINES_PER_SECOND = 1000
REQUESTS_PER_SECOND = 100
TICKS_PER_SECOND = 20
LAG_SECONDS = 3
SETTLE_SECONDS = 2
"""A count is read this long after the last line, so a reader that falls behind makes it wrong."""

Count = tuple[int, int]
Send = Callable[..., Coroutine[None, None, None]]


def votes(viewers: int) -> tuple[list[str], Count]:
    """All vote, half of them vote again, and some of those lines are deletions and bans instead."""
    dice, lines, last = Random(0), [], dict[int, bool]()
    for number, viewer in enumerate([*range(viewers), *dice.sample(range(viewers), viewers // 2)]):
        roll = dice.random() if viewer in last else 1
        if roll < 0.1:
            del last[viewer]
            lines.append(deletes(f"v{viewer}", viewer) if roll < 0.05 else bans(f"v{viewer}"))
        else:
            last[viewer] = dice.random() < 0.6
            lines.append(says(f"v{viewer}", "!poing" if last[viewer] else "!ok 2", id=number))
    return lines, (sum(last.values()), len(last) - sum(last.values()))


def guesses(viewers: int, card: str) -> tuple[list[str], Count]:
    texts = [f"{card} Kappa @ana" if n % 4 == 0 else f"Nobody {n}" for n in range(viewers)]
    lines = [says(f"v{n}", f"!guess {text}") for n, text in enumerate(texts)]
    return lines, (len(texts[::4]), viewers)


async def pace(send: Send, lines: Sequence[str], per_second: int, lag: float = 0) -> None:
    began, size = perf_counter() + lag, per_second // TICKS_PER_SECOND
    async with asyncio.TaskGroup() as group:
        for start in range(0, len(lines), size):
            await asyncio.sleep(began + start / per_second - perf_counter())
            group.create_task(send(*lines[start : start + size]))


class Stream:
    def __init__(self, nodes: list[ServerProcess], players: list[Room]) -> None:
        self.nodes, self.players, self.host = nodes, players, players[0]
        self.readers: list[Send] = []
        self.pulses: list[Pulse] = []
        self.tallies: list[GuessTally] = []
        self.host.on(Pulse, self.pulses.append)
        self.host.on(GuessTally, self.tallies.append)

    async def timed(self, label: str, size: int, *work: Awaitable[None]) -> None:
        pids = [node.process.pid for node in self.nodes]
        await asyncio.sleep(1)  # The readers hear of the poll or the card.
        began, cpu = perf_counter(), cpu_seconds(*pids)
        await asyncio.gather(*work)
        seconds, each = perf_counter() - began, (cpu_seconds(*pids) - cpu) / size * 1e6
        print(f"{label}: {size} lines in {seconds:.1f} s, {each:.0f} µs of the nodes' CPU each.")
        await asyncio.sleep(SETTLE_SECONDS)

    async def chat(self, label: str, lines: list[str]) -> None:
        lagging = zip(self.readers, (0, LAG_SECONDS), strict=True)
        paced = (pace(send, lines, LINES_PER_SECOND, lag) for send, lag in lagging)
        await self.timed(label, len(lines), *paced)

    def vote(self) -> Count:
        vote = self.pulses[-1].audience if self.pulses else None
        return (vote.fists, vote.approvals) if vote else (0, 0)

    async def count_votes(self, viewers: int) -> bool:
        await catch_up(self.players, (await self.host.start_game()).seq)
        await next(one for one in self.players if "propose" in one.view.actions).propose("a kite")
        lines, wanted = votes(viewers)
        await self.chat("Votes", lines)
        return is_exact("fists and approvals", self.vote(), wanted)

    async def count_requests(self, seconds: int) -> bool:
        (fists, approvals), size = self.vote(), seconds * REQUESTS_PER_SECOND
        key = (await self.host.create_key("chat")).key
        async with httpx.AsyncClient(base_url=self.nodes[0].http, trust_env=False) as http:

            async def send(*names: str) -> None:
                lines = ({"viewer": name, "text": "!fist", "id": name} for name in names)
                await asyncio.gather(*(http.post(f"/api/chat?key={key}", json=j) for j in lines))

            names = [f"youtube:{n}" for n in range(size)]
            await self.timed("POST /api/chat", size, pace(send, names, REQUESTS_PER_SECOND))
        return is_exact("fists and approvals", self.vote(), (fists + size, approvals))

    async def count_guesses(self, viewers: int) -> bool:
        await self.host.end_game()
        await self.host.change_game("devine_tete", settings={"first": "p1", "turn_ms": 600_000})
        await self.host.start_game()
        view = await self.players[1].wait_for(lambda view: getattr(view, "cards", None))
        lines, wanted = guesses(viewers, view.cards[self.host.you].name)  # type: ignore[index, union-attr]
        await self.chat("Guesses", lines)
        began = perf_counter()
        await self.host.give_up()
        with suppress(TimeoutError):
            await until(lambda: self.tallies, seconds=120)
        print(f"The tally came {perf_counter() - began:.1f} s after the reveal.")
        got = (self.tallies[0].right, self.tallies[0].guessers) if self.tallies else (0, 0)
        return is_exact("right and guessers", got, wanted)


def is_exact(what: str, got: Count, wanted: Count) -> bool:
    print(f"  {what}: {got}, {'exact' if got == wanted else f'NOT {wanted}'}.")
    return got == wanted


async def measure(nodes: list[ServerProcess], viewers: int) -> bool:
    async with Client(nodes[0].url) as client, MockTwitch() as twitch, AsyncExitStack() as stack:
        host = await client.create_room("poing", name="Ana", settings={"vote_ms": 600_000})
        guests = [await client.join_room(str(host.code), name) for name in ("Bob", "Cid")]
        stream = Stream(nodes, [host, *guests])
        for node in nodes:
            key = (await host.create_key("chat")).key
            flags = f"--key={key}", f"--url={node.url}", f"--chat-url={twitch.url}"
            await stack.enter_async_context(tapage("twitch", "ana", *flags, no_proxy="127.0.0.1"))
            joined = await asyncio.wait_for(twitch.joins.get(), 60)
            stream.readers.append(partial(twitch.send_to, joined))
        exact = [
            await stream.count_votes(viewers),
            await stream.count_requests(max(1, viewers // 2000)),
            await stream.count_guesses(viewers),
        ]
        return all(exact)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    sizes = range(100, 40_001)
    parser.add_argument("--viewers", type=int, default=20_000, choices=sizes, metavar="N")
    viewers = parser.parse_args().viewers
    with RedisServer() as redis:
        flags = "--redis", redis.url
        with ServerProcess(*flags) as one, ServerProcess(*flags) as two:
            return 0 if uvloop.run(measure([one, two], viewers)) else 1


if __name__ == "__main__":
    raise SystemExit(main())
