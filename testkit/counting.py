"""Counts the bytecodes and the Python calls that a server spends on a command of Poing.

The count runs from the socket to the six updates, with default limits and the memory store. Unlike
a time, it doesn't depend on what else the machine is doing.
"""

import asyncio
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from queue import SimpleQueue
from random import Random
from statistics import median_low
from threading import Thread
from types import FrameType
from typing import Any, NamedTuple, TypeVar

from tapage_server.config import Config
from tapage_server.hosting.event_loop import new_event_loop
from tapage_server.hosting.server import Server
from testkit.bare import Bare, seat, start

T = TypeVar("T")

TURN = ("propose", "vote", "vote", "last vote")


class Count(NamedTuple):
    """By function."""

    bytecodes: Counter[str]
    calls: Counter[str]


class CountedServer:
    """A server in a thread of its own, so that its clients' work isn't counted."""

    def __init__(self) -> None:
        self._loop = new_event_loop()
        self._thread = Thread(target=self._loop.run_forever)
        self._count = Count(Counter(), Counter())

    async def __aenter__(self) -> "CountedServer":
        self._thread.start()
        self.server = Server(Config(port=0))
        # Counting makes a command so slow that its address would be made to wait.
        budgets = self.server.node.services.budgets
        assert budgets is not None
        budgets.clocks = budgets.clocks._replace(processor=float)
        await self._run(self.server.__aenter__())
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._run(self.server.__aexit__())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def count(self, act: Callable[[], Awaitable[object]]) -> Count:
        self._count = Count(Counter(), Counter())
        self._set_trace(self._trace)
        await act()
        self._set_trace(None)
        return self._count

    def _set_trace(self, trace: Any) -> None:
        done = SimpleQueue[None]()
        self._loop.call_soon_threadsafe(sys.settrace, trace)
        self._loop.call_soon_threadsafe(done.put, None)
        done.get()

    def _run(self, work: Coroutine[Any, Any, T]) -> Awaitable[T]:
        return asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        frame.f_trace_opcodes = True
        if event in ("call", "opcode"):
            name = f"{frame.f_globals['__name__']}:{frame.f_code.co_qualname}"
            (self._count.calls if event == "call" else self._count.bytecodes)[name] += 1
        return self._trace


async def count_turn(turns: int = 9) -> list[Count]:
    """For each command of a turn, its median over these turns, which leaves out periodic work."""
    async with CountedServer() as counted:
        players = await seat(lambda url: Bare().open(url), [counted.server.url], 6, verdict_ms=0)
        await start(players)
        random, counts = Random(0), list[Count]()

        async def send(kind: str, **fields: object) -> None:
            sender = next(player for player in players if _is_awaited(player, kind))

            async def act() -> None:
                ack = await sender.do(kind, id=str(len(counts)), step=sender.view["step"], **fields)
                for player in players:
                    await player.until(lambda _, player=player: player.seq >= ack["seq"])

            counts.append(await counted.count(act))

        for _ in range(turns):
            await send("propose", text="".join(random.choices("bcdfghjklm", k=9)))
            for _ in TURN[1:]:
                await send("vote", fist=False)
        for player in players:
            await player.socket.close()
    return [_median(counts[place :: len(TURN)]) for place in range(len(TURN))]


def _is_awaited(player: Any, kind: str) -> bool:
    has_voted = kind == "vote" and player.you in player.view["vote"]["approvals"]
    return kind in player.view["actions"] and not has_voted


def _median(counts: list[Count]) -> Count:
    middle = median_low(count.bytecodes.total() for count in counts)
    return next(count for count in counts if count.bytecodes.total() == middle)
