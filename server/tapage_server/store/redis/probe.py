"""Trying all that play needs from Redis, on scratch keys that are deleted afterwards."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tapage_server.store.contract import Commit, StoreUnavailable, Version
from tapage_server.store.redis import layout, scripts
from tapage_server.store.redis.deployment import Deployment

DELIVERY_SECONDS = 2.0
TTL_MS = 5000
"""If the process dies in mid-probe, its scratch room goes after this long."""


class _Delivery:
    """A listener that only notes that a commit has arrived."""

    def __init__(self) -> None:
        self.arrived = asyncio.Event()

    def on_commit(self, commit: Commit) -> None:
        self.arrived.set()

    def on_signal(self, signal: bytes) -> None:
        pass

    def mark_stale(self) -> None:
        pass


async def probe(redis: Deployment) -> None:
    """Raise StoreUnavailable, naming the command, unless Redis does all that the store asks."""
    # It is also a node's name, so that the commit is published as another node's would be.
    stranger = layout.new_node()
    name = f"probe:{stranger.decode()}"
    await _try_commands(redis, name)
    room, delivery = layout.room_key(name), _Delivery()
    with _trying("SSUBSCRIBE"):
        await redis.subscribe(room, delivery)
    try:
        with _trying("EVALSHA"):
            commit = Commit(None, Version(1, "probe"), b"state", b"")
            keys, arguments = layout.pack_commit(name, commit, TTL_MS, stranger)
            await scripts.COMMIT_EVEN_IF_FULL.run(redis, keys, *arguments)
            await scripts.READ.run(redis, [room], layout.RING, 1)
        try:
            await asyncio.wait_for(delivery.arrived.wait(), DELIVERY_SECONDS)
        except TimeoutError:
            raise StoreUnavailable("Redis takes SPUBLISH, and delivers nothing.") from None
    finally:
        redis.unsubscribe(room)
        with suppress(StoreUnavailable):
            await redis.call(room, (b"DEL", room))


async def _try_commands(redis: Deployment, name: str) -> None:
    room = layout.room_key(name)
    keys = (
        room,
        layout.list_key(name, "list"),
        layout.record_key(name),
        layout.index_keys(name)[0],
        layout.job_keys(name)[1],
        layout.name_key(name),
        layout.ranking_keys(name)[0],
    )
    # On the connection for subscriptions, a refusal of the last two would cut off every room.
    for command in ((b"TIME",), (b"PING",), (b"SUNSUBSCRIBE", room)):
        with _trying(command[0].decode()):
            await redis.call(room, command)
    with _trying("EVAL"):
        failure = await redis.call(room, (b"EVAL", scripts.PROBE.source, len(keys), *keys))
    if failure:
        refused, why = (" ".join(part.decode(errors="replace").split()) for part in failure)
        with _trying(refused):
            raise StoreUnavailable(f"Redis refused it: {why.rstrip('.')}.")


@contextmanager
def _trying(command: str) -> Iterator[None]:
    try:
        yield
    except StoreUnavailable as error:
        raise StoreUnavailable(f"Play needs {command}. {error}") from None
