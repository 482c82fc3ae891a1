"""`python -m benchmarks.old_rooms`: the server's CPU for a turn in an old room, and in a fresh one.

A turn is a proposal, three approvals and the next card, in a room of 6. An old room has the word
filter on, and has played until it holds 500 used words. A fresh room is in its first game, with no
filter. Both kinds play whole games on the same server, in alternation.
"""

import argparse
import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import median
from typing import Any

import redis
import uvloop

from tapage_server.moderation.word_filter import offends
from testkit.bare import Bare
from testkit.process import ServerProcess, cpu_seconds
from testkit.redis import RedisServer

STORES = ("memory", "redis")
ROOMS = 20
WORDS = 500
ROUNDS = 5
SEATS = 6
SEATS_WHILE_AGEING = 3
"""The fewest that can play, which makes the wait shorter. The others join afterwards."""

_NO_HURRY = ("vote_ms", "lockout_ms", "dance_after_ms", "turn_limit_ms")
_SETTINGS = {"verdict_ms": 0, **dict.fromkeys(_NO_HURRY, 600_000)}
_AS_THE_SDKS_DO = {"follows_appends": True}


@dataclass(frozen=True)
class TurnCosts:
    """Microseconds of CPU for a turn, Redis's included. Each is the median of the rounds."""

    store: str
    fresh_us: float
    old_us: float

    @property
    def ratio(self) -> float:
        return self.old_us / self.fresh_us


class PlayedRoom:
    """One room, and a socket for each of its players."""

    def __init__(self, url: str, proposals: Iterator[str]) -> None:
        self._url = url
        self._proposals = proposals
        self.players: list[Any] = []

    async def seat(self, count: int) -> None:
        while (number := len(self.players)) < count:
            player = await Bare().open(self._url, max_queue=None, ping_interval=None)
            entry = {"name": f"Player {number}", **_AS_THE_SDKS_DO}
            if self.players:
                await player.do("join_room", code=self.players[0].view["code"], **entry)
            else:
                await player.do("create_room", game="poing", settings=_SETTINGS, **entry)
            self.players.append(player)

    async def age(self, words: int) -> None:
        await self.seat(SEATS_WHILE_AGEING)
        host = self.players[0]
        await host.do("moderate", word_filter=True)
        while len(host.view["used_words"]) < words:
            await self.start_game()
            await self.play_game()

    async def start_game(self) -> None:
        await self._send(self.players[0], "start_game")

    async def play_game(self) -> int:
        """Returns how many turns it had."""
        host, turns = self.players[0], 0
        while host.view["status"] == "playing":
            voters = [player for player in self.players if player.you != host.view["active"]]
            (active,) = set(self.players) - set(voters)
            await self._send(active, "propose", text=next(self._proposals))
            while host.view["phase"] == "voting":
                await self._send(voters.pop(), "vote", fist=False)
            turns += 1
        return turns

    async def close(self) -> None:
        await self.players[0].do("close_room")
        await asyncio.gather(*(player.socket.close() for player in self.players))

    async def _send(self, sender: Any, kind: str, **fields: object) -> None:
        """Returns once every player has the command's update."""
        seq = (await sender.do(kind, **fields))["seq"]
        for player in self.players:
            while player.seq < seq:
                await player.next()
            player.frames.clear()
            player.events.clear()


def _proposals() -> Iterator[str]:
    """Made-up things such as "a boluki ramo", never the same twice."""
    random, said = Random(0), set()

    def word(syllables: int) -> str:
        return "".join(
            random.choice("bdfgklmnprtv") + random.choice("aeiou") for _ in range(syllables)
        )

    while True:
        text = f"a {word(3)} {word(2)}"
        if text not in said and not offends(text):
            said.add(text)
            yield text


async def _play(
    url: str, spent: Callable[[], float], rooms: int, words: int, rounds: int
) -> tuple[float, float]:
    proposals = _proposals()

    async def each(group: list[PlayedRoom], act: Callable[[PlayedRoom], Awaitable[Any]]) -> Any:
        return await asyncio.gather(*map(act, group))

    async def micros_per_turn(group: list[PlayedRoom]) -> float:
        await each(group, lambda room: room.seat(SEATS))
        await each(group, PlayedRoom.start_game)
        before = spent()
        turns: int = sum(await each(group, PlayedRoom.play_game))
        return (spent() - before) / turns * 1e6

    old = [PlayedRoom(url, proposals) for _ in range(rooms)]
    await each(old, lambda room: room.age(words))
    fresh_costs, old_costs = [], []
    for _ in range(rounds):
        fresh = [PlayedRoom(url, proposals) for _ in range(rooms)]
        fresh_costs.append(await micros_per_turn(fresh))
        await each(fresh, PlayedRoom.close)
        old_costs.append(await micros_per_turn(old))
    await each(old, PlayedRoom.close)
    return median(fresh_costs), median(old_costs)


def measure(store: str, rooms: int = ROOMS, words: int = WORDS, rounds: int = ROUNDS) -> TurnCosts:
    """Start a server on one of `STORES`, and play on it. It runs its own event loop."""
    with ExitStack() as stack:
        flags = ["--no-rate-limits", "--data="]
        if store == "redis":
            flags += ["--redis", stack.enter_context(RedisServer()).url]
        node = stack.enter_context(ServerProcess(*flags))
        pids = [node.process.pid]
        if store == "redis":
            with redis.Redis.from_url(flags[-1]) as admin:
                pids.append(admin.info("server")["process_id"])

        spent = partial(cpu_seconds, *pids)
        return TurnCosts(store, *uvloop.run(_play(node.url, spent, rooms, words, rounds)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", choices=STORES, help="default: both")
    parser.add_argument("--rooms", type=int, default=ROOMS, choices=range(1, 101), metavar="N")
    parser.add_argument("--words", type=int, default=WORDS, choices=range(WORDS + 1), metavar="N")
    parser.add_argument("--rounds", type=int, default=ROUNDS, choices=range(1, 51), metavar="N")
    args = parser.parse_args()
    for store in [args.store] if args.store else STORES:
        costs = measure(store, args.rooms, args.words, args.rounds)
        print(
            f"{store}: a turn takes {costs.fresh_us:.0f} µs in a fresh room, "
            f"and {costs.old_us:.0f} µs in an old one: {costs.ratio:.2f} times as much."
        )


if __name__ == "__main__":
    main()
