"""A server to call, and the rooms and inputs that the features need."""

import asyncio
import os
import resource
from collections.abc import Iterator
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, Self

import httpx
import redis

from tapage_server.moderation.word_filter import offends
from testkit.backend import API_KEY, TICKET_SECRET, bearer, ticket
from testkit.bare import Bare
from testkit.process import ServerProcess, cpu_seconds
from testkit.redis import RedisServer

STORES = ("memory", "sqlite", "redis")
NO_HURRY = {"turn_ms": 600_000, "answer_ms": 600_000}


class Rig(AsyncExitStack):
    def __init__(self, store: str) -> None:
        super().__init__()
        self.store = store
        self.texts = _made_up_names()
        self.payers: list[int] = []
        """The processes whose CPU is counted, besides the commands that have run to their end."""

    async def __aenter__(self) -> Self:
        self.folder = Path(self.enter_context(TemporaryDirectory()))
        flags = [f"--data={self.folder / 'data' if self.store == 'sqlite' else ''}"]
        if self.store == "redis":
            flags += ["--redis", self.enter_context(RedisServer()).url]
            with redis.Redis.from_url(flags[-1]) as admin:
                self.payers.append(admin.info("server")["process_id"])
        secrets = ("--api-key", API_KEY, "--ticket-secret", TICKET_SECRET)
        self.server = self.enter_context(ServerProcess("--no-rate-limits", *secrets, *flags))
        self.payers.append(self.server.process.pid)
        self.http = httpx.AsyncClient(base_url=self.server.http, trust_env=False, timeout=60)
        await self.enter_async_context(self.http)
        return self

    def cpu_seconds(self) -> float:
        ended = resource.getrusage(resource.RUSAGE_CHILDREN)
        running: float = cpu_seconds(*self.payers)
        return running + ended.ru_utime + ended.ru_stime

    async def call(self, path: str, method: str = "GET", key: str = API_KEY, **body: object) -> Any:
        response = await self.http.request(method, path, headers=bearer(key), json=body or None)
        return response.raise_for_status()

    async def run(self, *command: object, stdout: int = asyncio.subprocess.DEVNULL) -> Any:
        env = os.environ | {"XDG_DATA_HOME": str(self.folder)}
        process = await asyncio.create_subprocess_exec(*map(str, command), stdout=stdout, env=env)
        self.push_async_callback(_end, process)
        return process

    async def dial(self) -> Any:
        client = await Bare().open(self.server.url, max_queue=None, ping_interval=None)
        self.callback(client.socket.transport.abort)
        return client

    async def table(self, game: str = "devine_tete", deck: str = "", **settings: object) -> "Table":
        """Of three. Each guest is a user, whose id is their name."""
        host, *guests = players = [await self.dial() for _ in range(3)]
        settings |= NO_HURRY if game == "devine_tete" else {"cards_per_color": 1}
        await host.do("create_room", game=game, name="Host", settings=settings, deck=deck)
        for guest, name in zip(guests, self.texts, strict=False):
            await guest.do("join_room", ticket=ticket(host.view["code"], name, name))
        await host.until(lambda view: len(view["players"]) == len(players))
        return Table(players, self.texts)

    async def played(self, updates: int) -> "Table":
        """A game of Devine Tête in progress, with this many updates."""
        table = await self.table()
        await table.send(table.host, "start_game")
        await table.play(updates)
        return table

    def deck(self, game: str, cards: int) -> str:
        colors = ("green,", "pink,", "blue,", "yellow,") if game == "poing" else ("",)
        rows = (colors[n % len(colors)] + next(self.texts) for n in range(cards))
        return "\n".join(["color,text" if game == "poing" else "name", *rows])


class Table:
    def __init__(self, players: list[Any], texts: Iterator[str]) -> None:
        self.players, self.host, self._texts = players, players[0], texts
        self.code: str = self.host.view["code"]

    async def send(self, sender: Any, kind: str, **fields: object) -> Any:
        """Returns the `ack`, once every player has the command's update."""
        ack = await sender.do(kind, **fields)
        for player in self.players:
            while player.seq < ack["seq"]:
                await player.next()
            player.frames.clear()
        return ack

    async def play(self, updates: int, kind: str = "ask") -> None:
        """Each question gets a yes, so the turn goes on."""
        for _ in range(updates // 2):
            await self.send(self._who_may(kind), kind, text=f"Am I {next(self._texts)}?")
            await self.send(self._who_may("answer"), "answer", answer="yes")

    async def finish(self) -> str:
        """Returns the result's id."""
        await self.send(self.host, "end_game")
        return str(self.host.view["result"]["id"])

    def _who_may(self, kind: str) -> Any:
        return next(player for player in self.players if kind in player.view["actions"])


async def _end(process: asyncio.subprocess.Process) -> None:
    if process.returncode is None:
        process.kill()
    await process.communicate()


def _made_up_names() -> Iterator[str]:
    """Such as "Boluki Ramodu", so that the server has met none of them."""
    random = Random(0)

    def word() -> str:
        return "".join(random.choice("bdfgklmnprtv") + random.choice("aeiou") for _ in range(3))

    while True:
        if not offends(name := f"{word()} {word()}".title()):
            yield name
