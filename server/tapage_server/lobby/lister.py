"""Keeping a room's place in the index of public tables true to the room."""

from tapage_server.lobby.standing import INDEXED_MS, Standing, standing_of
from tapage_server.runtime.follower import Follower
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.replica import Transition
from tapage_server.runtime.services import Services

RENEW_MS = INDEXED_MS // 3


class Lister(Follower):
    """Each node that sees a change writes it, so one that is late or dead leaves nothing wrong."""

    def __init__(self, live: LiveRoom, services: Services) -> None:
        self._room_id, self._node, self._store = live.id, services.node, services.store
        self._standing: Standing | None = None
        self._rankings: set[str] = set()
        """Those that may hold the room."""
        self._renew_at = 0
        self._writing = live.background(self._write)

    def follow(self, transition: Transition) -> None:
        if (standing := standing_of(transition.room)) != self._standing:
            self._standing = standing
            if standing:
                self._rankings.add(standing.ranking)
            self._writing.request()

    def catch_up(self) -> None:
        self._renew_at = 0  # The store may have lost its place too.

    def check(self) -> None:
        is_ours = self._standing and self._node in self._standing.nodes
        if is_ours and self._renew_at <= self._store.now():
            self._writing.request()

    async def _write(self) -> None:
        records = self._store.records
        for ranking in list(self._rankings):
            if self._standing and self._standing.ranking == ranking:
                await self._standing.write(records)
            else:
                await records.remove_score(ranking, self._room_id)
                if not (self._standing and self._standing.ranking == ranking):
                    self._rankings.remove(ranking)
        self._renew_at = self._store.now() + RENEW_MS
