"""What players have said in public lately. A view soon forgets it, but a delayed stream doesn't."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tapage_protocol.v1.events import ChatPosted, GameEnded, PlayerJoined, PlayerLeft, PlayerRenamed
from tapage_protocol.v1.message import Event
from tapage_protocol.v1.scalars import Millis, PlayerId
from tapage_server.engine.contract import Fields
from tapage_server.engine.scene import Moment
from tapage_server.moderation import chat_lines
from tapage_server.moderation import screening as moderation
from tapage_server.moderation.screening import MASK
from tapage_server.moderation.texts import Edit, Found, texts_in, texts_in_fields
from tapage_server.rooms.public_fields import public_fields
from tapage_server.rooms.room import AnyRoom, RecentText, rules

TEXTS_KEPT = 50


def note(before: AnyRoom, room: AnyRoom, moment: Moment) -> AnyRoom:
    """Called at each commit. The moment's events are in the form that holds no secret."""
    if not room.keys:
        return room
    digests, erased = moderation.digests(room.screening), room.screening.erased
    # The name that someone has just given up may still be on its way to the air.
    renamed = {event.player for event in moment.events if isinstance(event, PlayerRenamed)}
    names = (RecentText(m.name, m.id, True) for m in before.members if m.name and m.id in renamed)
    # The chat keeps its own lines, so that it pushes out none of these.
    texts = told(event for event in moment.events if type(event) is not ChatPosted)
    if new := {one.text: one for one in (*names, *texts) if digests[one.text] not in erased}:
        older = (one for one in room.recent_texts if one.text not in new)
        room = replace(room, recent_texts=(*older, *new.values())[-TEXTS_KEPT:])
    if room.delay_ms:
        fresh = {*_shown(room), *new}.difference(_shown(before), (MASK,))
        unaired = {digests[text]: moment.now + room.delay_ms for text in fresh}
        room = replace(room, unaired=unaired | _unexpired(room.unaired, moment.now))
    if room.retracted:
        room = replace(room, retracted=_unexpired(room.retracted, moment.now))
    return room


def told(events: Iterable[object]) -> Iterator[RecentText]:
    """The texts that are new in these events. The view keeps showing the names in the others."""
    for event in events:
        if isinstance(event, Event) and not isinstance(event, PlayerJoined | GameEnded):
            for text, place in texts_in(event):
                if text != MASK and not place.quoted:
                    player = PlayerId(place.seat) if place.seat else None
                    yield RecentText(
                        text, player, is_name=isinstance(event, PlayerLeft | PlayerRenamed)
                    )


def recent(room: AnyRoom) -> list[str]:
    """What a delayed stream may be about to show, unmasked. The chat comes last."""
    texts = [one.text for one in room.recent_texts]
    return list(dict.fromkeys(texts + [line.text for line in chat_lines.on_air(room)]))


def public_texts(room: AnyRoom) -> list[str]:
    """Those of the view, then the other recent ones, unmasked. None is a secret from anybody."""
    fields = public_fields(room)
    texts = [text for text, _ in outside_logs(room, fields)]
    for name in rules(room).text_logs:
        texts += fields.get(name, ())
    return list(dict.fromkeys(texts + recent(room)))


def authors(room: AnyRoom) -> dict[str, PlayerId]:
    """Who last typed each public text, as everyone was told: a secret author is never among them.

    In the view only a signature counts, since the seat beside a text may have changed hands.
    """
    found = outside_logs(room, public_fields(room))
    signed = ((text, place.seat) for text, place in found if place.signed)
    said = ((one.text, one.player) for one in room.recent_texts)
    chat = ((line.text, line.player) for line in chat_lines.on_air(room))
    return {text: PlayerId(seat) for text, seat in (*signed, *said, *chat) if seat}


def outside_logs(room: AnyRoom, fields: Fields, mask: Edit = str) -> list[Found]:
    """The texts in some fields of the view, apart from the game's text logs, which are long."""
    game = rules(room)
    short = {name: value for name, value in fields.items() if name not in game.text_logs}
    return texts_in_fields(game.protocol.view, short, mask)


def _shown(room: AnyRoom) -> set[str]:
    chat = (line.text for line in chat_lines.on_air(room))
    return {text for text, _ in outside_logs(room, public_fields(room))}.union(chat)


def _unexpired(instants: dict[bytes, Millis], now: Millis) -> dict[bytes, Millis]:
    return {digest: until for digest, until in instants.items() if now < until}
