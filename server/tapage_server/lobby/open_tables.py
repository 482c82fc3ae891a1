"""Reading the fullest open tables. The index only says where to look: the room itself decides."""

import asyncio
from collections import OrderedDict
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple, get_args

from tapage_protocol.v1.room import Language
from tapage_server.lobby.standing import Standing, ranking_of, standing_of
from tapage_server.registry import GAMES, game_named
from tapage_server.runtime.codec import Unreadable, read_room
from tapage_server.runtime.services import Services
from tapage_server.store.contract import Version

MOST_CHECKED = 200
"""In one go. What is found wrong is removed, so the next search starts further on."""
REMEMBERED = 1000


class _Entry(NamedTuple):
    """They sort fullest first, and the same on every node."""

    minus_score: int
    room_id: str
    ranking: str


def rankings_for(language: Language | None, game: str | None) -> list[str]:
    """None stands for any. An unknown game is refused."""
    games = list(GAMES) if game is None else [game_named(game).protocol.name]
    languages = get_args(Language) if language is None else [language]
    return [ranking_of(language, game) for language in languages for game in games]


class OpenTables:
    def __init__(self, services: Services) -> None:
        self._store, self._leases = services.store, services.leases
        self._read: OrderedDict[str, tuple[Version, Standing | None]] = OrderedDict()
        """A room is decoded once for each of its versions, however many visitors ask."""

    async def fullest(
        self, rankings: Sequence[str], limit: int, but: Collection[str] = ()
    ) -> list[Standing]:
        """As they stand in the store now, leaving out the rooms whose ids are in `but`."""
        count = limit
        while True:
            entries = await self._top(rankings, count, but)
            tables = await self._checked(entries)
            if len(tables) >= limit or len(entries) < count or count == MOST_CHECKED:
                return sorted(tables, key=lambda table: (-table.score, table.room_id))[:limit]
            count = min(4 * count, MOST_CHECKED)

    async def _top(self, rankings: Sequence[str], count: int, but: Collection[str]) -> list[_Entry]:
        top_scores = self._store.records.top_scores
        tops = await asyncio.gather(*(top_scores(one, count + len(but)) for one in rankings))
        entries = (
            _Entry(-score, room_id, ranking)
            for ranking, top in zip(rankings, tops, strict=True)
            for score, room_id in top
            if room_id not in but
        )
        return sorted(entries)[:count]

    async def _checked(self, entries: Sequence[_Entry]) -> list[Standing]:
        """The tables that are open as the index says. The others are taken out of it."""
        standings = await self._standings([entry.room_id for entry in entries])
        nodes = {node for standing in standings if standing for node in standing.nodes}
        alive = {node for node in nodes if await self._leases.is_alive(node)}
        tables, wrong = [], []
        for entry, standing in zip(entries, standings, strict=True):
            if standing and standing.ranking == entry.ranking and standing.nodes & alive:
                tables.append(standing)
            else:
                wrong.append(entry)
        remove_score = self._store.records.remove_score
        await asyncio.gather(*(remove_score(entry.ranking, entry.room_id) for entry in wrong))
        return tables

    async def _standings(self, ids: Sequence[str]) -> list[Standing | None]:
        versions = dict(zip(ids, await self._store.versions(ids), strict=True))
        known = {id_: self._read[id_] for id_ in ids if id_ in self._read}
        found = {id_: one for id_, (version, one) in known.items() if version == versions[id_]}
        changed = [id_ for id_ in versions if id_ not in found]
        found |= zip(changed, await asyncio.gather(*map(self._read_room, changed)), strict=True)
        return [found[id_] for id_ in ids]

    async def _read_room(self, room_id: str) -> Standing | None:
        snapshot, standing = await self._store.read(room_id), None
        if snapshot is None:
            return None
        with suppress(Unreadable):
            standing = standing_of(read_room(snapshot))
        self._read[room_id] = snapshot.version, standing
        if len(self._read) > REMEMBERED:
            self._read.popitem(last=False)
        return standing
