"""How a room and its history are written in the store. Every later release must open this."""

import operator
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, reduce
from itertools import repeat
from typing import Any, Generic, TypeVar, cast

from msgspec import Raw, Struct, ValidationError, msgpack
from msgspec.structs import astuple, fields, replace

from tapage_protocol.codec import DECODE_ERRORS
from tapage_protocol.v1.catalog import ROOM_EVENTS
from tapage_protocol.v1.message import Event
from tapage_protocol.v1.scalars import Millis
from tapage_server.engine.errors import RuleFailed
from tapage_server.engine.registry import GAMES
from tapage_server.engine.scene import E, Secret
from tapage_server.engine.text_log import TextLog
from tapage_server.rooms.room import FORMAT, AnyRoom, Room
from tapage_server.store.contract import Snapshot

C = TypeVar("C")

_LATER = "it was stored by a later release"
_UNSET = object()
_NEVER_OMITTED = ("members", "settings")
_LASTING = (*_NEVER_OMITTED, "result", "past_games")
_lasting_values = operator.attrgetter(*_LASTING)

encode = msgpack.Encoder().encode


class Entry(Struct, Generic[E], frozen=True, array_like=True):
    """What happened in one commit."""

    seq: int
    commit: str
    at: Millis
    events: tuple[E, ...]
    secrets: tuple[Secret[E], ...]
    game: str = ""
    """Whose events they are. Empty before format 3, when no two games shared a name."""

    @property
    def lost(self) -> bool:
        """Whether it stands for one that can't be read."""
        return not self.commit


History = Sequence[Entry[Event]]


class StoredDeck(Struct, Generic[C], frozen=True, array_like=True):
    """A room's attachment."""

    digest: bytes
    cards: Mapping[str, C]


class Unreadable(Exception):
    """The stored bytes are damaged, or come from a later release. It quotes none of them."""


class RoomWriter:
    """Encodes one room's states, and keeps the bytes of the big fields that seldom change."""

    __slots__ = ("_encoded", "_lasting")

    def __init__(self) -> None:
        self._lasting: object = None
        self._encoded: dict[str, Raw] = {}

    def write(self, room: AnyRoom) -> bytes:
        if (lasting := _lasting_values(room)) != self._lasting:
            self._lasting = lasting
            self._encoded = {
                name: Raw(encode(value))
                for name, value in zip(_LASTING, lasting, strict=True)
                if value or name in _NEVER_OMITTED
            }
        play: Any = room.play
        for name in GAMES[room.game].text_logs:
            if isinstance(log := getattr(play, name, None), TextLog):
                play = replace(play, **{name: log.encoded})
        return encode(replace(room, **self._encoded, play=play))


class _Header(Struct):
    format: int
    game: str


def read_room(state: bytes) -> AnyRoom:
    """Refuses a room that holds anything which this release would erase, or couldn't play."""
    try:
        header = _read_header(state)
        if header.format > FORMAT or header.game not in GAMES:
            raise Unreadable(_LATER)
        room = _room_decoder(header.game)(state)
    except DECODE_ERRORS:
        raise Unreadable("its state is damaged") from None
    check_whole(state, RoomWriter().write(room))
    return check_timers(room)


def upgraded(room: AnyRoom) -> AnyRoom:
    """As it is written. This waits for a commit, so that other nodes are sent the whole state."""
    if room.format == FORMAT:
        return room
    return replace(room, format=FORMAT, has_results=room.result is not None)


def check_play(before: AnyRoom, room: AnyRoom) -> None:
    """Raise RuleFailed unless what a commit changes in the game's state would be read back."""
    game, old, new = GAMES[room.game], before.play, room.play
    if new is old or new is None:
        return
    if type(new) is not game.state:
        raise RuleFailed(f"The state of {room.game} must be a {game.state.__name__}.")
    olds = astuple(old) if old and type(old) is game.state else repeat(_UNSET)
    for (name, decode), was, value in zip(
        field_decoders(cast(Any, game.state)).items(), olds, astuple(new), strict=False
    ):
        if value is not was:
            try:
                check_whole(stored := encode(value), encode(decode(stored)))
            except (*DECODE_ERRORS, TypeError, OverflowError, Unreadable) as error:
                path = name + str(error).partition("`$")[2].rstrip("`")
                message = f"The state of {room.game} doesn't fit its type, at `{path}`."
                raise RuleFailed(message) from error
    if unknown := new.timers.keys() - game.timers.keys():
        raise RuleFailed(f"{room.game} has no rule for `{min(unknown)}`, one of its `timers`.")


@cache
def field_decoders(kind: Any) -> Mapping[str, Callable[[bytes | Raw], Any]]:
    return {field.name: msgpack.Decoder(field.type).decode for field in fields(kind)}


def check_whole(stored: bytes, ours: bytes) -> None:
    """`ours` is what this release would write back, having read `stored`."""
    if ours != stored and _drops(msgpack.decode(stored), msgpack.decode(ours)):
        raise Unreadable(_LATER)


def check_timers(room: AnyRoom) -> AnyRoom:
    if room.play and not room.play.timers.keys() <= GAMES[room.game].timers.keys():
        raise Unreadable(_LATER)
    return room


def _drops(stored: object, ours: object) -> bool:
    """Whether writing a state back would lose any field of it, at any depth."""
    if isinstance(stored, dict) and isinstance(ours, dict):
        return any(key not in ours or _drops(value, ours[key]) for key, value in stored.items())
    if isinstance(stored, list) and isinstance(ours, list):
        return len(stored) > len(ours) or any(map(_drops, stored, ours))
    return False


def read_entry(entry: bytes) -> Entry[Event]:
    try:
        raw = _read_raw_entry(entry)
        events = tuple(read_event(raw.game, event) for event in raw.events)
        secrets = tuple(replace(s, event=read_event(raw.game, s.event)) for s in raw.secrets)
    except DECODE_ERRORS:
        raise Unreadable("its history is damaged") from None
    return Entry(raw.seq, raw.commit, raw.at, events, secrets, raw.game)


def read_event(game: str, event: Raw) -> Any:
    """A later release's event is kept as plain data, for clients that know it."""
    for decode in _event_decoders(game):
        with suppress(ValidationError):
            return decode(event)
    return msgpack.decode(event, type=dict[str, Any])


def read_history(snapshot: Snapshot, now: Millis) -> History:
    """An entry that can't be read keeps its place, empty and `lost`."""
    history: list[Entry[Event]] = []
    first_seq = snapshot.version.seq - len(snapshot.history) + 1
    for seq, entry in enumerate(snapshot.history, first_seq):
        try:
            history.append(read_entry(entry))
        except Unreadable:
            history.append(Entry(seq, "", now, (), ()))
    return history


def read_deck(game: str, attachment: bytes) -> StoredDeck[Any]:
    kind: Any = StoredDeck
    try:
        deck: StoredDeck[Any] = msgpack.decode(attachment, type=kind[GAMES[game].card])
    except DECODE_ERRORS:
        raise Unreadable("its deck is damaged") from None
    return deck


_read_header = msgpack.Decoder(_Header).decode
_read_raw_entry: Callable[[bytes], Entry[Any]] = msgpack.Decoder(cast(Any, Entry)[Raw]).decode


@cache
def _event_decoders(name: str) -> list[Callable[[Raw], Event]]:
    games = [GAMES[name]] if name in GAMES else GAMES.values()
    unions = (reduce(operator.or_, (*ROOM_EVENTS, *game.protocol.events)) for game in games)
    return [msgpack.Decoder(union).decode for union in unions]


@cache
def _room_decoder(name: str) -> Callable[[bytes], AnyRoom]:
    game = GAMES[name]
    return msgpack.Decoder(cast(Any, Room)[game.protocol.settings, game.state]).decode
