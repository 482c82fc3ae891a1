"""Seats for viewers from the queue, which itself is kept beside the room, in `audience/queue`.

An offer is a disconnected seat with a deadline. Its token is made from the viewer's secret.
"""

from msgspec.structs import replace

from tapage_protocol.v1.commands import OpenQueue, SeatFromQueue
from tapage_protocol.v1.errors import Reason
from tapage_server.engine.errors import Objection
from tapage_server.engine.scene import Applicant, Moment
from tapage_server.moderation import chat_lines
from tapage_server.rooms import games, presence, seats
from tapage_server.rooms.room import (
    AnyRoom,
    Member,
    ViewerQueue,
    admits_viewers,
    current_play,
    seated,
)
from tapage_server.rooms.substitution import substitute

OFFER_MS = 20_000

CLOSED = Objection(Reason.QUEUE_CLOSED, "The host hasn't opened the queue.")
EMPTY = Objection(Reason.QUEUE_EMPTY, "Nobody is in the queue.")
LISTED = Objection(Reason.PUBLIC_TABLE, "A public table has no queue: anyone may sit at it.")
NO_PLACE = Objection(
    Reason.NO_SEAT, "The next game has no place left, and no viewer who has played holds one."
)


def can_open(room: AnyRoom) -> Objection | None:
    if room.listed:
        return LISTED
    return seats.TICKET_REQUIRED if room.require_tickets else None


def open_queue(room: AnyRoom, command: OpenQueue, moment: Moment) -> AnyRoom:
    if not command.open:
        return replace(room, queue=room.queue.closed())
    if not admits_viewers(room):
        room = chat_lines.cleared(room, moment.now)  # Friends may have typed the code there.
    opened = ViewerQueue(room.queue.opening + 1, is_open=True)
    return replace(room, queue=room.queue if room.queue.is_open else opened)


def can_seat(room: AnyRoom) -> Objection | None:
    if not room.queue.is_open:
        return CLOSED
    return None if _most(room) > 0 else NO_PLACE


def seat(room: AnyRoom, command: SeatFromQueue, moment: Moment) -> AnyRoom:
    """Open offers count as made, so that a second tap adds nobody."""
    if command.count is None:
        friends = sum(not (one.from_queue or one.bot or one.away) for one in seated(room))
        wanted = max(games.places(room) - friends, 1) - len(_yet_to_play(room))
    else:
        wanted = command.count - len(offers(room))
    if wanted > 0 and not (moment.applicants or offers(room)):
        raise EMPTY.refused()
    for applicant in moment.applicants[: max(min(wanted, _most(room)), 0)]:
        room = _offer(_make_way(room, moment), applicant, moment)
    return replace(room, queue=replace(room.queue, to_pass_on=0, draws=command.draw))


def offers(room: AnyRoom) -> list[Member]:
    return [one for one in room.members if one.offer_ends_at is not None and not one.left]


def withdraw_offer(room: AnyRoom, member: Member, moment: Moment) -> AnyRoom:
    """It ran out, or was declined. Whoever follows the queue then calls `pass_on`."""
    room = presence.settle(seats.give_away(room, member, "offer_passed", moment), moment)
    if not room.queue.is_open:
        return room
    return replace(room, queue=replace(room.queue, to_pass_on=room.queue.to_pass_on + 1))


def pass_on(room: AnyRoom, moment: Moment) -> AnyRoom:
    """If the game has started meanwhile, the next viewer takes over the seat that was dealt in."""
    if not room.queue.to_pass_on:
        return room
    for applicant in moment.applicants[: min(room.queue.to_pass_on, _free_seats(room))]:
        room = _offer(room, applicant, moment)
        untaken = (one for one in room.members if one.left and one.offer_ends_at is not None)
        member = seats.holder(room, applicant.token_hash)
        if current_play(room) and member and not member.playing and (old := next(untaken, None)):
            room = substitute(room, old, replace(member, owed_game=False), moment)
    return replace(room, queue=replace(room.queue, to_pass_on=0))


def _offer(room: AnyRoom, applicant: Applicant, moment: Moment) -> AnyRoom:
    name, token_hash, address, name_length = applicant
    newcomer = seats.Newcomer(name, token_hash, seats.NO_LINK, address=address)
    newcomer = seats.with_free_name(room, newcomer, name_length)
    return seats.offer(room, newcomer, moment.now + OFFER_MS, moment)


def _make_way(room: AnyRoom, moment: Moment) -> AnyRoom:
    """Nobody who came by the code loses their seat, even if they are away."""
    leaving = _replaceable(room)
    if not _free_seats(room) or len(games.line(room)) >= games.places(room):
        leaving += _bots(room)
    return seats.give_away(room, leaving[0], "replaced", moment) if leaving else room


def _most(room: AnyRoom) -> int:
    """How many more could have a seat, and play the next game. A place is left for the host."""
    places = games.places(room) - (room.host in games.line(room)) - len(_yet_to_play(room))
    return min(places, _free_seats(room) + len(_replaceable(room)) + len(_bots(room)))


def _free_seats(room: AnyRoom) -> int:
    return max(seats.capacity(room) - len(seated(room)), 0)


def _yet_to_play(room: AnyRoom) -> list[Member]:
    return [one for one in seated(room) if one.owed_game and not one.away]


def _replaceable(room: AnyRoom) -> list[Member]:
    """The viewers who have gone, then those who have played, longest seated first."""
    viewers = (one for one in seated(room) if one.from_queue and (one.away or not one.owed_game))
    return sorted(viewers, key=lambda one: not one.away)


def _bots(room: AnyRoom) -> list[Member]:
    return [one for one in seated(room) if one.bot and not one.from_queue]
