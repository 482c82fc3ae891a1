"""Nodes and their store, as real processes on loopback, and the ways to break them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from testkit.backend import API_KEY
from testkit.process import ServerProcess
from testkit.proxy import Proxy
from testkit.redis import RedisServer

Store = Literal["redis", "sqlite", "memory"]
NODES: dict[Store, int] = {"redis": 3, "sqlite": 1, "memory": 1}
MEAN_PAUSE_SECONDS = 0.6

Kind = Literal["kill_node", "crash_redis", "cut_links", "lose_ack"]
KINDS: tuple[Kind, ...] = ("kill_node", "crash_redis", "cut_links", "lose_ack")
SURVIVED: dict[Store, tuple[Kind, ...]] = {
    "redis": KINDS,
    "sqlite": ("kill_node", "cut_links", "lose_ack"),
    "memory": ("cut_links", "lose_ack"),
}


class Fault(NamedTuple):
    pause: float
    """Seconds of play before it."""
    kind: Kind
    node: int


def plan(seed: int, count: int, store: Store = "redis") -> list[Fault]:
    """The kinds come in shuffled rounds, so that even a short run has them all."""
    random = Random(seed)
    possible = SURVIVED[store]
    kinds: list[Kind] = []
    while len(kinds) < count:
        kinds += random.sample(possible, len(possible))
    return [
        Fault(random.uniform(0, 2 * MEAN_PAUSE_SECONDS), kind, random.randrange(NODES[store]))
        for kind in kinds[:count]
    ]


class Deployment:
    """Clients reach each node through a proxy of its own."""

    def __init__(self, redis: RedisServer | None, nodes: list[ServerProcess], proxies: list[Proxy]):
        self.urls: list[str] = [proxy.url for proxy in proxies]
        self.api_url: str = nodes[0].http
        self._redis = redis
        self._nodes = nodes
        self._proxies = proxies
        self._starting: list[asyncio.Task[object]] = []

    async def inject(self, fault: Fault) -> None:
        await asyncio.sleep(fault.pause)
        node, proxy = self._nodes[fault.node], self._proxies[fault.node]
        match fault.kind:
            case "kill_node":
                await self.wait_for_nodes()
                await asyncio.to_thread(node.kill)
                self._starting.append(asyncio.create_task(asyncio.to_thread(node.start)))
                if len(self._nodes) == 1:
                    await self.wait_for_nodes()  # Until then, another fault would hit nothing.
            case "crash_redis":
                assert self._redis is not None
                await self.wait_for_nodes()  # A node refuses to start without its Redis.
                await asyncio.to_thread(self._redis.kill)
                await asyncio.to_thread(self._redis.start)
            case "cut_links":
                proxy.cut()
            case "lose_ack":
                proxy.cut_at(b'"type":"ack"')

    async def wait_for_nodes(self) -> None:
        """Wait until every node is up."""
        while self._starting:
            await asyncio.shield(self._starting[-1])
            self._starting.pop()

    def exceptions(self) -> int:
        """How many tracebacks the nodes have logged."""
        return sum(node.log.count("Traceback") for node in self._nodes)


@asynccontextmanager
async def open_deployment(store: Store, *more_flags: str) -> AsyncIterator[Deployment]:
    async with AsyncExitStack() as stack:
        if store == "redis":
            redis = RedisServer("--appendonly", "yes", "--appendfsync", "always")
            place = f"--redis={stack.enter_context(redis).url}"
        else:
            folder = stack.enter_context(TemporaryDirectory()) if store == "sqlite" else ""
            redis, place = None, f"--data={folder}"
        flags = ("--host=127.0.0.1", "--workers=1", place, "--no-rate-limits")
        api = (f"--api-key={API_KEY}", *more_flags)
        nodes = [stack.enter_context(ServerProcess(*flags, *api)) for _ in range(NODES[store])]
        proxies = [await stack.enter_async_context(Proxy(node.url)) for node in nodes]
        deployment = Deployment(redis, nodes, proxies)
        stack.push_async_callback(deployment.wait_for_nodes)
        yield deployment
