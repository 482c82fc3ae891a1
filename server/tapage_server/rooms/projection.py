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
from tapage_server.rooms.parts import Parts
from tapage_server.rooms.room import AnyRoom, Room, status

_EVERYTHING = frozenset((*Room.__struct_fields__, "status", "tokens", "screened"))


class Projection(NamedTuple):
    """The public fields of one state, before any text is masked."""

    fields: Fields
    changes: Fields
    changed: frozenset[str]
    """The parts that led to them."""

    @classmethod
    def of(cls, room: AnyRoom) -> Self:
        fields = public_fields.public_fields(room)
        return cls(fields, fields, _EVERYTHING)

    def after(self, before: AnyRoom, room: AnyRoom, parts: Parts) -> "Projection":
        names = {name.partition(".")[0] for name in parts}
        if "play.tokens" in parts:
            names.add("tokens")
        if status(room) != status(before):
            names.add("status")
        changed, fresh = frozenset(names), Fields()
        for section in _stale(public_fields.SECTIONS, changed):
            fresh |= section(room)
        changes = view.changes(self.fields, fresh)
        if changes and (room.keys or room.screening.hold or room.screening.hidden):
            changed |= {"screened"}
        return Projection(self.fields | changes, changes, changed)


class PublicView:
    """The public fields, masked for the room or for its stream."""

    def __init__(self, room: AnyRoom, projection: Projection, viewer: Viewer) -> None:
        self.viewer = viewer
        self.fields = view.masked(room, projection.fields, viewer)

    def advance(self, room: AnyRoom, projection: Projection) -> Fields:
        """Returns the fields that changed."""
        whole, news, changed = projection
        fresh = view.masked(room, whole if "screening" in changed else news, self.viewer)
        # Two texts that differ may be masked alike.
        changes = news if fresh is news else view.changes(self.fields, fresh)
        self.fields = self.fields | fresh
        return changes


class PrivateView:
    __slots__ = ("_who", "fields", "public_viewer", "viewer")

    def __init__(self, room: AnyRoom, viewer: Viewer) -> None:
        self.viewer = viewer
        self.public_viewer = view.public_viewer(viewer)
        self._who, self.fields = view.standpoint(room, viewer), view.private_view(room, viewer)

    def advance(self, room: AnyRoom, projection: Projection) -> Fields:
        """Returns the fields that changed."""
        before, who, changed = self.fields, self._who, projection.changed
        if not view.STANDPOINT.isdisjoint(changed):
            self._who = view.standpoint(room, self.viewer)
            self.fields = view.private_view(room, self.viewer)
            return view.changes(before, self.fields)
        fresh = Fields()
        for section in _stale(view.SECTIONS, changed):
            fresh |= section(room, who)
        if who.role in text_ids.READERS:
            fresh["text_ids"] = text_ids.updated(
                before["text_ids"], room, projection.changes | fresh
            )
        fresh = view.masked(room, fresh, who.viewer)
        if fresh.items() <= before.items():
            return {}
        self.fields = before | fresh
        return view.changes(before, fresh)


@lru_cache(maxsize=1024)
def _stale(
    sections: tuple[tuple[frozenset[str], Callable[..., Fields]], ...], changed: frozenset[str]
) -> list[Any]:
    return [section for reads, section in sections if not reads.isdisjoint(changed)]
