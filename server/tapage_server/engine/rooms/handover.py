"""Giving a seat that has lost its player to someone else, or to a bot."""

from msgspec.structs import replace

from tapage_protocol.v1.events import SeatReissued
from tapage_protocol.v1.room import BotLevel
from tapage_server.engine.rooms import presence, retries, seats
from tapage_server.engine.rooms.room import (
    AnyRoom,
    Member,
    current_play,
    rules,
    scene,
    with_member,
)
from tapage_server.engine.scene import Moment


def vacant(room: AnyRoom) -> list[Member]:
    """The seats that are disconnected, or were left during this game."""
    in_game = current_play(room) is not None
    return [m for m in room.members if m.name and not m.connected and (in_game or not m.left)]


def reissue(room: AnyRoom, seat: Member, token_hash: bytes, moment: Moment) -> AnyRoom:
    """The seat stays disconnected until its new token is used."""
    if any(m.user == seat.user and m.id != seat.id and not m.left for m in room.members):
        seat = replace(seat, user=None, avatar=None)  # They have come back to another seat.
    new = replace(
        seat,
        token_hash=token_hash,
        link=seats.NO_LINK,
        dropped_at=moment.now if seat.dropped_at is None else seat.dropped_at,
        away=seat.away or seat.left,
        bot=False,
        level=None,
    )
    return _hand_over(room, seat, new, moment)


def to_bot(room: AnyRoom, seat: Member, level: BotLevel | None, moment: Moment) -> AnyRoom:
    new = replace(
        seat,
        token_hash=b"",
        link=seats.NO_LINK,
        dropped_at=None,
        away=False,
        bot=True,
        level=level,
        user=None,
        avatar=None,
    )
    return _hand_over(room, seat, new, moment)


def _hand_over(room: AnyRoom, old: Member, new: Member, moment: Moment) -> AnyRoom:
    moment.tell(SeatReissued(old.id))
    room = retries.forget(with_member(room, replace(new, left=False, strikes=0)), old.id)
    if old.id == room.creator:
        # Whoever hosts in the creator's absence can hand over their seat, but not the room.
        room = seats.keep_creator(room, old, new_id=True)
    if (play := current_play(room)) and old.playing:
        room = replace(room, play=rules(room).hand_over(play, old.id, scene(room, moment)))
    return presence.settle(room, moment)
