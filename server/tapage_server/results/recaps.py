"""A finished game as its recap shows it: the stored log, less what has been erased or hidden."""

import asyncio
from collections import OrderedDict
from hashlib import blake2s
from typing import Any

from msgspec import Raw, json
from msgspec.structs import asdict

from tapage_protocol.v1.recap import Recap, RecapUpdate
from tapage_server.limits.work_budget import current_payer
from tapage_server.moderation import screening as moderation
from tapage_server.moderation.erasure import Eraser
from tapage_server.moderation.texts import Editor
from tapage_server.results import game_log
from tapage_server.results.archive import Archive, StoredResult, Withheld
from tapage_server.results.journal import Journal
from tapage_server.runtime.slices import sliced
from tapage_server.store.contract import Store

KEPT = 8
"""A table opens its recap all at once, so the latest few are worked out once for all."""


class Recaps:
    """A log is kept under all that it was made from, so a kept one is never out of date."""

    def __init__(self, store: Store, archive: Archive) -> None:
        self._store = store
        self._archive = archive
        self._logs: OrderedDict[tuple[bytes, Withheld], asyncio.Task[Any]] = OrderedDict()

    async def read(self, result_id: str) -> Recap | None:
        stored = await self._archive.as_stored(result_id)
        if stored is None:
            return None
        withheld = await self._archive.withheld(stored.room)
        if (packed := await self._archive.packed_log(stored)) is None:
            return None
        if (key := (blake2s(packed).digest(), withheld)) not in self._logs:
            work, payer = self._log(stored, packed, withheld), current_payer()
            self._logs[key] = asyncio.ensure_future(payer.metered(work) if payer else work)
            if len(self._logs) > KEPT:
                self._logs.popitem(last=False)
        try:
            log = await asyncio.shield(self._logs[key])
        except Exception:
            self._logs.pop(key, None)
            raise
        return Recap(**asdict(withheld.from_result(stored.result, held=True)), log=log)

    async def _log(self, stored: StoredResult, packed: bytes, withheld: Withheld) -> Raw:
        """Encoded as JSON."""
        game, (screening, seats) = stored.result.game, withheld
        entries = game_log.unpack(packed)
        mask = moderation.masker(screening, game, for_key=True)
        eraser = Eraser(seats, format_2=screening.erased)
        if seats:
            journal = await Journal.read(self._store, stored.room)
            await journal.learn_from_log(game, entries)
            eraser.authors = journal.authors
        updates = []
        async for one in sliced(entries):
            entry = game_log.typed(game, one) if mask or seats else game_log.as_stored(one)
            if seats or screening.erased:
                entry = game_log.walked(game, entry, eraser.as_of(entry.at))
            if mask:
                entry = game_log.walked(game, entry, Editor(mask))
            updates.append(json.encode(RecapUpdate(entry.at, entry.events, entry.changes)))
        return Raw(b"[%b]" % b",".join(updates))
