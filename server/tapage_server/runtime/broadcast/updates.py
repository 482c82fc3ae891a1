"""The forms that one commit's update takes, each encoded once for all who get it."""

from tapage_protocol.v1.frames import Append, Update
from tapage_protocol.v1.message import Event
from tapage_server.engine.contract import Fields
from tapage_server.engine.scene import Viewer
from tapage_server.engine.text_log import TextLog
from tapage_server.rooms import view
from tapage_server.rooms.projection import PrivateView, Projection, PublicView
from tapage_server.rooms.room import AnyRoom
from tapage_server.runtime.broadcast.viewer_group import EncodedFrames
from tapage_server.runtime.codec import HistoryEntry


class Updates:
    """For the viewers who share a public view. It advances the views that it is given."""

    __slots__ = ("_appends", "_entry", "_events", "_forms", "_projection", "_room", "_shared")

    def __init__(
        self, room: AnyRoom, entry: HistoryEntry[Event], projection: Projection, public: PublicView
    ) -> None:
        self._room, self._entry, self._projection = room, entry, projection
        shown, self._shared = public.fields, public.advance(room, projection)
        self._appends = _appends_in(self._shared, shown)
        self._events = None if entry.secrets else events_of(room, public.viewer, entry)
        """None if they differ from one viewer to the next."""
        self._forms: list[tuple[tuple[Event, ...], Fields, EncodedFrames]] = []

    def for_viewer(self, private: PrivateView) -> EncodedFrames:
        room, entry, events = self._room, self._entry, self._events
        if events is None:
            events = events_of(room, private.viewer, entry)
        own = private.advance(room, self._projection)
        for their_events, their_own, encoded in self._forms:
            if their_own == own and (their_events is events or their_events == events):
                return encoded
        update = Update(entry.seq, entry.at, events, self._shared | own)
        encoded = EncodedFrames.of_update(update, self._appends)
        self._forms.append((events, own, encoded))
        return encoded


def events_of(room: AnyRoom, viewer: Viewer, entry: HistoryEntry[Event]) -> tuple[Event, ...]:
    return view.events_for(room, viewer, entry.events, entry.secrets)


def _appends_in(changes: Fields, before: Fields) -> dict[str, Append]:
    """Those of the changed fields that are text logs which have only moved on."""
    appends = {}
    for name, log in changes.items():
        if type(log) is TextLog:
            old = TextLog.of(before.get(name, ()))
            if moved := log.since(old, old.start):
                appends[name] = Append(*moved)
    return appends
