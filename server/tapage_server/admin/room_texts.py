"""What a room's players have typed, as they typed it, for the operator to judge."""

from collections.abc import Iterator

from msgspec import Struct

from tapage_protocol.v1.events import PlayerJoined, PlayerLeft, PlayerRenamed
from tapage_protocol.v1.scalars import Millis
from tapage_server.moderation import chat_lines
from tapage_server.moderation.erasure import Eraser
from tapage_server.moderation.recent_texts import told
from tapage_server.moderation.screening import MASK
from tapage_server.moderation.texts import texts_in
from tapage_server.rooms.room import AnyRoom
from tapage_server.runtime.codec import History

LATEST = 50


class TypedText(Struct, frozen=True):
    """Something that a player typed, as it was, even if the host has hidden it."""

    at: Millis
    player: str
    text: str


def typed_in(
    room: AnyRoom, history: History, seats: tuple[str, ...] | None = None
) -> list[TypedText]:
    """The latest, after those that the game still holds, oldest first. By default, everyone's."""

    def wanted(texts: Iterator[TypedText]) -> list[TypedText]:
        theirs = (one for one in texts if seats is None or one.player in seats)
        # A guess is told twice, as a guess and as a question, and the chat keeps what it told.
        once = dict.fromkeys(one for one in theirs if one.text != MASK)
        return sorted(once, key=lambda one: one.at)[-LATEST:]

    eraser = Eraser(format_2=room.screening.erased)
    said = wanted(_said(room, history, eraser))
    known = {(one.player, one.text) for one in said}
    held = (one for one in _held_by_game(room, eraser) if (one.player, one.text) not in known)
    return sorted([*wanted(held), *said], key=lambda one: one.at)


def _said(room: AnyRoom, history: History, eraser: Eraser) -> Iterator[TypedText]:
    """A name counts once it has been given up for another, since nothing else then shows it."""
    names: dict[str, TypedText] = {}
    for entry in history:
        events = eraser.of(entry.events)
        for one in told(events):
            if one.player and not one.is_name:
                yield TypedText(entry.at, one.player, one.text)
        for event in events:
            if isinstance(event, PlayerJoined | PlayerRenamed | PlayerLeft):
                if (last := names.get(event.player)) and last.text != event.name:
                    yield last
                names[event.player] = TypedText(entry.at, event.player, event.name)
    for line in chat_lines.kept(room):
        yield TypedText(line.at, line.player, line.text)


def _held_by_game(room: AnyRoom, eraser: Eraser) -> Iterator[TypedText]:
    """Such as names written in secret, which no event tells. They are dated from its start."""
    game = room.record or room.result
    for text, place in texts_in(eraser.of(room.play)) if room.play else ():
        if place.signed and place.seat:
            yield TypedText(game.started_at if game else 0, place.seat, text)
