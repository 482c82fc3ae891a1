"""A listed room, where strangers meet: what it must be like, and how it runs with no host."""

from msgspec.structs import replace

from tapage_protocol.v1.commands import ListRoom
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.room import Language, Listing
from tapage_server.engine.errors import Objection
from tapage_server.engine.scene import Moment
from tapage_server.moderation import chat_lines
from tapage_server.moderation import screening as moderation
from tapage_server.rooms import departures, games, kick_votes, presence, seats
from tapage_server.rooms.keys import has_spoilers
from tapage_server.rooms.room import (
    NOBODY,
    AnyRoom,
    Member,
    admits_viewers,
    current_play,
    find,
    is_hostless,
    rules,
    seated,
    seated_people,
    status,
)
from tapage_server.rooms.substitution import substitute

WAIT_MS = 15_000
"""For more people to come, or to read the last game's result."""
FULL_WAIT_MS = 8000
AWAY_MS = 30_000
FILLED = 4
"""Bots make a table up to this many players."""

NOT_PUBLIC = Objection(Reason.NOT_PUBLIC, "This server has no public tables (--public).")
KEPT_PRIVATE = Objection(
    Reason.KEPT_PRIVATE,
    "A room with a password, tickets, a lock, a key, a queue or hold mode can't be a public table.",
)
PUBLIC_TABLE = Objection(
    Reason.PUBLIC_TABLE,
    "A public table is typed, with the word filter, built-in cards, no spoiler key and no pause.",
)
FILTERED_NAME = Objection(Reason.FILTERED, "A public table's word filter refuses a name here.")


def open_hostless(
    game: str, language: Language, first: seats.Newcomer, moment: Moment, *, room_id: str, code: str
) -> AnyRoom:
    chosen = {"language": language, "away_ms": AWAY_MS}
    room = seats.create(game, chosen, first, moment, room_id=room_id, code=code)
    room = list_room(replace(room, creator=NOBODY, host=None), ListRoom(listed=True), moment)
    return tend(room, moment)


def can_list(room: AnyRoom) -> Objection | None:
    return None if room.on_public_site else NOT_PUBLIC


def list_room(room: AnyRoom, command: ListRoom, moment: Moment) -> AnyRoom:
    """Listing gives out the code, which a key is there to keep off the air."""
    if not command.listed:
        return presence.settle(replace(room, listed=False, starts_at=None, kick_votes={}), moment)
    is_private = admits_viewers(room) or (room.keys and not room.listed)
    if objection := can_list(room) or (KEPT_PRIVATE if is_private else None):
        raise objection.refused()
    if not room.listed:
        room = chat_lines.cleared(room, moment.now)  # It was said among friends.
    room = moderation.with_screening(replace(room, listed=True), word_filter=True)
    if any(moderation.is_filtered(room.screening, one.name or "") for one in seated(room)):
        raise FILTERED_NAME.refused()
    return checked(room)


def checked(room: AnyRoom) -> AnyRoom:
    """Refuse whatever would leave a listed room unfit for strangers."""
    if not room.listed:
        return room
    if room.password_hash or room.require_tickets or room.locked or room.screening.hold:
        raise KEPT_PRIVATE.refused()
    is_playable = room.settings.mode == "typed" and not (room.pause and room.pause.by == "host")
    if room.deck or has_spoilers(room) or not (is_playable and room.screening.word_filter):
        raise PUBLIC_TABLE.refused()
    if objection := rules(room).bot_objection(room.settings):
        raise Objection(Reason.PUBLIC_TABLE, objection.message).refused()
    return room


def listing(room: AnyRoom) -> Listing | None:
    """None unless a stranger would find someone there."""
    people = [person for person in seated_people(room) if not person.away]
    if room.closed or not room.listed or not any(person.connected for person in people):
        return None
    language, capacity = room.settings.language, games.places(room)
    return Listing(room.code, room.game, language, status(room), len(people), capacity)


def tend(room: AnyRoom, moment: Moment) -> AnyRoom:
    """Do what a host would, after any change to a listed room."""
    while absent := next((p for p in seated_people(room) if p.idle or p.away), None):
        room = seats.remove(room, absent, moment, by="idleness")
    while unwanted := kick_votes.voted_out(room):
        room = seats.expel(departures.ban(room, unwanted.id), unwanted, moment, "vote")
    people = seated_people(room)
    if not people and is_hostless(room):
        return replace(room, closed=True, starts_at=None)
    if people and current_play(room):
        room = _fill_vacancies(room, moment)
    room = _without_bots_over(games.places(room), room, moment)
    starts_at = _next_start(room, moment)
    return room if starts_at == room.starts_at else replace(room, starts_at=starts_at)


def start(room: AnyRoom, moment: Moment) -> AnyRoom:
    """The countdown has run out."""
    room = _without_bots_over(_filled(room), replace(room, starts_at=None), moment)
    while rules(room).bot and len(seated(room)) < _filled(room):
        room = seats.add_bot(room, moment, "normal")
    return games.start(room, rules(room).fresh_start, moment)


def _filled(room: AnyRoom) -> int:
    return min(max(FILLED, rules(room).min_players), games.places(room))


def _next_start(room: AnyRoom, moment: Moment) -> int | None:
    game, people = rules(room), seated_people(room)
    is_enough = game.bot or len(people) >= game.min_players
    if current_play(room) or not (is_enough and any(person.connected for person in people)):
        return None
    at = moment.now + (FULL_WAIT_MS if len(people) >= games.places(room) else WAIT_MS)
    return min(at, room.starts_at or at)


def _fill_vacancies(room: AnyRoom, moment: Moment) -> AnyRoom:
    """Whoever waits takes a seat that was left, or a bot's. A bot keeps a small game going."""
    while current_play(room):
        players = [member for member in room.members if member.playing]
        left = [seat for seat in players if seat.left]
        waiting = [one for one in seated_people(room) if one.connected and not one.playing]
        # Not the seat that they left: that would be a way to be rid of a card.
        free = (*left, *(seat for seat in players if seat.bot and not seat.left))
        pairs = ((s, p) for p in waiting for s in free if s.id not in p.former_ids)
        if pair := next(pairs, None):
            room = _take_over(room, *pair, moment)
        elif left and rules(room).bot and len(players) - len(left) < _filled(room):
            room = seats.add_bot(room, moment, "normal")
            room = _take_over(room, left[0], room.members[-1], moment)
        else:
            break
    return room


def _take_over(room: AnyRoom, seat: Member, member: Member, moment: Moment) -> AnyRoom:
    room = substitute(room, seat, member, moment)
    benched = find(room, seat.id)
    return seats.remove(room, benched, moment) if benched else room


def _without_bots_over(most: int, room: AnyRoom, moment: Moment) -> AnyRoom:
    bots = [member for member in seated(room) if member.bot]
    while bots and len(seated(room)) > most:
        room = seats.remove(room, bots.pop(), moment)
    return room
