"""Following a room's views from commit to commit.

Each section of a view names the parts that it reads, and is worked out again only when a commit has
replaced one of them. Updates and the game's log take the same changes. Besides the room's fields, a
section may name `status`, `tokens`, and `screened`: any public field of a moderated room.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, Self

from tapage_server.engine.contract import Fields
from tapage_server.engine.scene import Viewer
from tapage_server.moderation import text_ids
from tapage_server.rooms import public_fields, view
from tapage_server.rooms.parts import Parts, changes
from tapage_server.rooms.room import AnyRoom, Room, status

_EVERYTHING = frozenset((*Room.__struct_fields__, "status", "tokens", "screened"))


class Projection(NamedTuple):
    """The public fields of one state, before any text is masked."""

    fields: Fields
    changes: Fields
    changed: frozenset[str]
    """The parts that led to them."""
    private_sections: list[Any] | None = None
    """Those that read any of these parts. None if viewers' standpoints do."""

    @classmethod
    def of(cls, room: AnyRoom) -> Self:
        fields = public_fields.public_fields(room)
        return cls(fields, fields, _EVERYTHING)

    def after(self, before: AnyRoom, room: AnyRoom, parts: Parts) -> "Projection":
        changed, fresh = _fields_of(*parts), Fields()
        if status(room) != status(before):
            changed |= {"status"}
        for section in _stale(public_fields.SECTIONS, changed):
            fresh |= section(room)
        news = changes(self.fields, fresh)
        if news and (room.keys or room.screening.hold or room.screening.hidden):
            changed |= {"screened"}
        private = _stale(view.SECTIONS, changed) if view.STANDPOINT.isdisjoint(changed) else None
        return Projection(self.fields | news, news, changed, private)


class PublicView:
    """The public fields, masked for the room or for its stream."""

    def __init__(self, room: AnyRoom, projection: Projection, viewer: Viewer) -> None:
        self.viewer = viewer
        self.fields = view.masked(room, projection.fields, viewer)

    def advance(self, room: AnyRoom, projection: Projection) -> Fields:
        """Returns the fields that changed."""
        before, (whole, news, changed, _) = self.fields, projection
        fresh = view.masked(room, whole if "screening" in changed else news, self.viewer)
        self.fields = before | fresh
        # Two texts that differ may be masked alike.
        return news if fresh is news else changes(before, fresh)


class PrivateView:
    __slots__ = ("_who", "fields", "public_viewer", "viewer")

    def __init__(self, room: AnyRoom, viewer: Viewer) -> None:
        self.viewer = viewer
        self.public_viewer = view.public_viewer(viewer)
        self._who, self.fields = view.standpoint(room, viewer), view.private_view(room, viewer)

    def advance(self, room: AnyRoom, projection: Projection) -> Fields:
        """Returns the fields that changed."""
        before, who = self.fields, self._who
        if projection.private_sections is None:
            self._who = view.standpoint(room, self.viewer)
            self.fields = view.private_view(room, self.viewer)
            return changes(before, self.fields)
        fresh: Fields = {}
        for section in projection.private_sections:
            fresh |= section(room, who)
        if who.role in text_ids.READERS:
            fresh["text_ids"] = text_ids.updated(
                before["text_ids"], room, projection.changes | fresh
            )
        fresh = view.masked(room, fresh, who.viewer)
        if fresh.items() <= before.items():
            return {}
        self.fields = before | fresh
        return changes(before, fresh)


@lru_cache(maxsize=1024)
def _fields_of(*parts: str) -> frozenset[str]:
    tokens = {"tokens"} if "play.tokens" in parts else ()
    return frozenset((*(name.partition(".")[0] for name in parts), *tokens))


@lru_cache(maxsize=1024)
def _stale(
    sections: tuple[tuple[frozenset[str], Callable[..., Fields]], ...], changed: frozenset[str]
) -> list[Any]:
    return [section for reads, section in sections if not reads.isdisjoint(changed)]
