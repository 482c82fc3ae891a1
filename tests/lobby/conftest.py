"""Public servers on one memory store, whose calls to it can be counted, held up or failed."""

import inspect
import json
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from tapage_server.config import Config
from tapage_server.hosting.server import Server
from tapage_server.store.contract import StoreUnavailable
from tapage_server.store.memory import MemoryStore
from testkit.http import fetch


class Tapped:
    """A store, or its records, that awaits `tap.before(name)` ahead of each call."""

    def __init__(self, inner, tap):
        self._inner, self._tap = inner, tap

    def __getattr__(self, name):
        found = getattr(self._inner, name)
        if name == "records":
            return Tapped(found, self._tap)
        if name in ("open", "close") or not inspect.iscoroutinefunction(found):
            return found

        async def call(*arguments, **options):
            await self._tap.before(name)
            self._tap.calls.append(name)
            result = await found(*arguments, **options)
            self._tap.rows += len(result) if isinstance(result, list) else 1
            return result

        return call


class Tap:
    def __init__(self):
        self.calls, self.rows = [], 0

    async def before(self, name):
        pass

    def fail_from(self, is_last):
        """As if the node had died, just ahead of the first call of which this is true."""
        dead = False

        async def before(name):
            nonlocal dead
            if dead := dead or is_last(name):
                raise StoreUnavailable("This node is dead.")

        self.before = before


@pytest.fixture
def clock():
    """It stands still until a test moves it, so no countdown runs out."""
    return SimpleNamespace(now=1_800_000_000_000)


@pytest.fixture
def store(clock):
    return MemoryStore(lambda: clock.now)


@pytest.fixture
async def site(store, dial):
    """Opens a node. It makes its periodic checks only when a test calls `node.check`."""
    async with AsyncExitStack() as stack:

        async def site(**settings):
            tap, config = Tap(), Config(port=0, **{"public": True} | settings)
            server = await stack.enter_async_context(Server(config, Tapped(store.peer(), tap)))
            server.node._checking.cancel()
            stack.callback(vars(tap).pop, "before", None)
            return Site(server, tap, dial)

        yield site


class Site:
    def __init__(self, server, tap, dial):
        self.server, self.node, self.tap, self._dial = server, server.node, tap, dial

    def dial(self, address=1):
        return self._dial(self.server.url, local_addr=(f"127.0.0.{address}", 0))

    async def ask(self, name="Zoé", address=1, **fields):
        """A visitor, with the `reply` to their `quick_play`."""
        visitor = await self.dial(address)
        visitor.reply = await visitor.ask("quick_play", name=name, **{"language": "fr"} | fields)
        return visitor

    async def play(self, *arguments, **fields):
        visitor = await self.ask(*arguments, **fields)
        assert visitor.reply["type"] == "welcome", visitor.reply
        await self.node.settle()
        return visitor

    async def table(self, people, game="poing", language="fr", listed=True):
        """A table that a host has opened. Returns its people, the host first."""
        host, *guests = [await self.dial() for _ in range(people)]
        settings = {"language": language}
        await host.do("create_room", game=game, name="Host", settings=settings, listed=listed)
        for number, guest in enumerate(guests):
            await guest.do("join_room", code=host.view["code"], name=f"Guest {number}")
        await self.node.settle()
        return [host, *guests]

    async def get(self, query=""):
        response = await fetch(self.server.port, f"/api/lobby{query}")
        return response.status, json.loads(response.body)

    async def codes(self, query=""):
        status, body = await self.get(query)
        assert status == 200, body
        return [room["code"] for room in body["rooms"]]


@pytest.fixture
async def here(site):
    return await site(no_rate_limits=True)


@pytest.fixture
async def there(site):
    return await site(no_rate_limits=True)
