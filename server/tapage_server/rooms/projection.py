"""Following a room's views from commit to commit.

Each section of a view names the parts that it reads, and is worked out again only when a commit has
replaced one of them. Updates and the game's log take the same changes. Besides the room's fields, a
section may name `status`, `tokens`, and `screened`: any public field of a moderated room.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from msgspec import Struct

from tapage_server.engine.contract import Fields
from tapage_server.engine.scene import Viewer
from tapage_server.moderation import text_ids
from tapage_server.rooms import public_fields, view
from tapage_server.rooms.parts import Parts, changes
from tapage_server.rooms.room import AnyRoom, Room, status
from tapage_server.rooms.view import Standpoint

_EVERYTHING = frozenset((*Room.__struct_fields__, "status", "tokens", "screened"))


class Reach(NamedTuple):
    """What some replaced parts put out of date."""

    changed: frozenset[str]
    public_sections: Sequence[Callable[[AnyRoom], Fields]] = ()
    private_sections: Sequence[Callable[[AnyRoom, Standpoint], Fields]] | None = None
    """None if viewers' standpoints read these parts."""


class Projection(Struct, frozen=True):
    """The public fields of one state, before any text is masked."""

    fields: Fields
    changes: Fields
    reach: Reach

    @classmethod
    def of(cls, room: AnyRoom) -> Self:
        fields = public_fields.public_fields(room)
        return cls(fields, fields, Reach(_EVERYTHING))

    @property
    def changed(self) -> frozenset[str]:
        """The parts that led to them."""
        return self.reach.changed

    def after(self, before: AnyRoom, room: AnyRoom, parts: Parts) -> "Projection":
        is_moderated = bool(room.keys or room.screening.hold or room.screening.hidden)
        reach, fresh = _reach(status(room) != status(before), is_moderated, *parts), Fields()
        for section in reach.public_sections:
            fresh |= section(room)
        news = changes(self.fields, fresh)
        return Projection(self.fields | news, news, reach)


class PublicView:
    """The public fields, masked for the room or for its stream."""

    def __init__(self, room: AnyRoom, projection: Projection, viewer: Viewer) -> None:
        self.viewer = viewer
        self.mask = view.masker(room, viewer)
        self.fields = view.masked(room, projection.fields, self.mask)

    def advance(self, room: AnyRoom, projection: Projection) -> Fields:
        """Returns the fields that changed."""
        before, news = self.fields, projection.changes
        if "screening" in projection.reach.changed:
            self.mask, news = view.masker(room, self.viewer), projection.fields
        elif self.mask is None:
            self.fields = projection.fields
            return news
        fresh = view.masked(room, news, self.mask)
        self.fields = before | fresh
        return changes(before, fresh)  # Two texts that differ may be masked alike.


class PrivateView:
    __slots__ = ("_who", "fields", "public_viewer", "viewer")

    def __init__(self, room: AnyRoom, viewer: Viewer) -> None:
        self.viewer = viewer
        self.public_viewer = view.public_viewer(viewer)
        self._who = view.standpoint(room, viewer)
        self.fields = view.seen_from(room, self._who)

    def advance(self, room: AnyRoom, projection: Projection) -> Fields | None:
        """Returns the fields that changed, if any."""
        before, who, sections = self.fields, self._who, projection.reach.private_sections
        if sections is None:
            self._who = view.standpoint(room, self.viewer)
            fresh = view.seen_from(room, self._who)
        else:
            fresh = {}
            for section in sections:
                fresh |= section(room, who)
            if who.role in text_ids.READERS:
                ids = text_ids.updated(before["text_ids"], room, projection.changes | fresh)
                fresh["text_ids"] = ids
            if who.mask:
                fresh = view.masked(room, fresh, who.mask)
        if fresh.items() <= before.items():
            return None
        self.fields = before | fresh
        return changes(before, fresh)


@lru_cache(maxsize=1024)
def _reach(status_changed: bool, is_moderated: bool, *parts: str) -> Reach:
    changed = {name.partition(".")[0] for name in parts}
    if "play.tokens" in parts:
        changed.add("tokens")
    if status_changed:
        changed.add("status")
    public = [section for reads, section in public_fields.SECTIONS if reads & changed]
    if public and is_moderated:
        changed.add("screened")
    private = [section for reads, section in view.SECTIONS if reads & changed]
    return Reach(frozenset(changed), public, None if view.STANDPOINT & changed else private)
