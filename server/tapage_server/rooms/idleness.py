"""Members who are connected but do nothing: noticing them, and welcoming them back."""

from msgspec.structs import replace

from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.events import PlayerIdle
from tapage_server.engine.errors import Objection
from tapage_server.engine.scene import Moment
from tapage_server.rooms.room import (
    IDLE_STRIKES,
    AnyRoom,
    Member,
    find,
    status,
    with_member,
)

TURN_STRIKES = 2
"""A turn counts for this many, and a vote or a question for one."""
NUDGE_MS = 30_000

GAME_RUNNING = Objection(Reason.GAME_IN_PROGRESS, "While a game runs, its clocks notice idleness.")
NO_OTHER_HOST = Objection(Reason.NOBODY_ELSE, "Nobody else is the host.")


def count_timeouts(room: AnyRoom, moment: Moment) -> AnyRoom:
    """Take what the game has reported. The very same room, if nobody's count changes."""
    while moment.timeouts:
        player, turn = moment.timeouts.pop(0)
        room = _strike(room, find(room, player), TURN_STRIKES if turn else 1, moment)
    return room


def is_awaited(room: AnyRoom, player: str) -> bool:
    """Whether `mark_active` has anything to clear for this member."""
    if room.nudge_ends_at is not None and player == room.host:
        return True
    return (member := find(room, player)) is not None and member.strikes > 0


def mark_active(room: AnyRoom, member: Member) -> AnyRoom:
    if member.id == room.host:
        room = replace(room, nudge_ends_at=None)
    return with_member(room, replace(member, strikes=0))


def nudge_host(room: AnyRoom, member: Member, moment: Moment) -> AnyRoom:
    if status(room) == "playing":
        raise GAME_RUNNING.refused()
    if room.host in (member.id, None):
        raise NO_OTHER_HOST.refused()
    return room if room.nudge_ends_at else replace(room, nudge_ends_at=moment.now + NUDGE_MS)


def end_nudge(room: AnyRoom, moment: Moment) -> AnyRoom:
    """The host gave no sign."""
    return _strike(replace(room, nudge_ends_at=None), find(room, room.host), IDLE_STRIKES, moment)


def _strike(room: AnyRoom, member: Member | None, strikes: int, moment: Moment) -> AnyRoom:
    if member is None or member.bot or member.idle or not member.connected:
        return room
    member = replace(member, strikes=member.strikes + strikes)
    if member.idle:
        moment.tell(PlayerIdle(member.id))
    return with_member(room, member)
