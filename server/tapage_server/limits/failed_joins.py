"""The limit on wrong codes, passwords and secrets, which right ones never meet."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from tapage_protocol.v1.errors import Reason
from tapage_server.engine.errors import Refused
from tapage_server.limits.buckets import Bucket, Buckets


@dataclass(slots=True)
class _Undecided:
    """An address's attempts that are being checked."""

    count: int = 0
    one_decided: asyncio.Event = field(default_factory=asyncio.Event)


class FailedJoinLimiter:
    """An attempt takes its token first, or many connections could guess before one was counted.

    A right one gives it back. So an attempt that finds no token waits for those ahead of it, and
    is refused only if they turn out wrong.
    """

    def __init__(self, failures: Buckets[Bucket]) -> None:
        self._failures = failures
        self._undecided: dict[str, _Undecided] = {}

    @asynccontextmanager
    async def attempt(self, address: str) -> AsyncIterator[None]:
        bucket, wrong = await self._take(address), False
        undecided = self._undecided.setdefault(address, _Undecided())
        undecided.count += 1
        try:
            yield
        except Refused as refusal:
            wrong = _is_wrong_guess(refusal)
            raise
        finally:
            if not wrong:
                bucket.give_back()
            undecided.count -= 1
            undecided.one_decided.set()
            undecided.one_decided.clear()
            if not undecided.count:
                del self._undecided[address]

    async def _take(self, address: str) -> Bucket:
        while True:
            bucket = self._failures.of(address)
            try:
                bucket.take()
            except Refused:
                if address not in self._undecided:
                    raise
            else:
                return bucket
            await self._undecided[address].one_decided.wait()


def _is_wrong_guess(refusal: Refused) -> bool:
    """Someone who is asked for a password gave the right code, and has guessed nothing."""
    return (
        refusal.code in ("room_not_found", "wrong_password")
        and refusal.reason != Reason.PASSWORD_REQUIRED
    )
