"""Looking into a memory store, and stopping one of its calls halfway."""

import asyncio
import zlib


def everything_in(store):
    """All its bytes, with recaps' logs inflated."""
    shared, records = store._shared, store.records
    values = [value for value, _ in records._values.values()]
    values += [
        zlib.decompress(v) for name, (v, _) in records._values.items() if v and "log:" in name
    ]
    values += [item for kept in shared.lists.values() for item in kept.items]
    for room in shared.rooms.values():
        values += [room.state, *room.parts.values(), *room.history]
    values += [job.payload for queue in store.jobs._queues.values() for _, job in queue.values()]
    return b"".join(values) + repr([list(records._values), records._indexes]).encode()


class Gate:
    """Holds the first call of a method for which `when` is true, until it is opened."""

    def __init__(self, owner, method, when=lambda *_, **__: True):
        self.reached, self._opened, self._error = asyncio.Event(), asyncio.Event(), None
        original = getattr(owner, method)

        async def gated(*arguments, **options):
            if not self.reached.is_set() and when(*arguments, **options):
                self.reached.set()
                await self._opened.wait()
                if self._error:
                    raise self._error
            return await original(*arguments, **options)

        setattr(owner, method, gated)

    async def holding(self, work):
        """Start some work, and return its task once the call is held."""
        task = asyncio.ensure_future(work)
        await asyncio.wait_for(self.reached.wait(), 20)
        return task

    def open(self, error=None):
        """The call goes on, or raises this instead."""
        self._error = error
        self._opened.set()
