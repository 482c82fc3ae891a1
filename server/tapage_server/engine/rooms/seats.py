"""Opening a room, and taking, holding and giving up a seat in it."""

from collections.abc import Iterator, Mapping
from hmac import compare_digest
from itertools import chain, count, islice
from typing import NamedTuple

from msgspec.structs import replace

from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.events import (
    PlayerDisconnected,
    PlayerJoined,
    PlayerLeft,
    PlayerReconnected,
)
from tapage_protocol.v1.room import BotLevel
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.bots import bot_names
from tapage_server.engine.confusables import look_alike
from tapage_server.engine.errors import Objection, Refused
from tapage_server.engine.registry import game_named
from tapage_server.engine.rooms import keys, moderation, presence, retries, settings, tokens
from tapage_server.engine.rooms.room import (
    FORMAT,
    AnyRoom,
    ConnectionId,
    Member,
    Room,
    current_play,
    find,
    rules,
    seated,
    with_member,
    without_member,
)
from tapage_server.engine.scene import Moment

BANS_KEPT = 200
NO_LINK = ConnectionId("", 0)

BANNED = Objection(Reason.BANNED, "The host has banned you from this room.")
TICKET_REQUIRED = Objection(Reason.TICKET_REQUIRED, "This room seats only those with a ticket.")
NAME_TAKEN = (
    "Someone in this room already has this name. If it is you, ask the host for your seat's link."
)


class Newcomer(NamedTuple):
    name: str | None
    token_hash: bytes
    link: ConnectionId
    user: str | None = None
    """From a ticket, as is the avatar."""
    avatar: str | None = None
    bot: bool = False
    level: BotLevel | None = None


def create(
    game: str,
    chosen: Mapping[str, object],
    creator: Newcomer,
    moment: Moment,
    *,
    room_id: str,
    code: str,
    password_hash: str | None = None,
    require_tickets: bool = False,
) -> AnyRoom:
    room: AnyRoom = Room(
        format=FORMAT,
        id=room_id,
        game=game,
        code=code,
        password_hash=password_hash,
        require_tickets=require_tickets,
        settings=settings.resolve(game_named(game), chosen),
        chosen=tuple(chosen),
        creator=_player_id(1),
        host=_player_id(1),
    )
    return _admit(room, creator, moment)


def join(room: AnyRoom, newcomer: Newcomer, moment: Moment) -> AnyRoom:
    if holder(room, newcomer.token_hash):
        room = rejoin(room, newcomer.token_hash, newcomer.link, moment)
        member = holder(room, newcomer.token_hash)
        # A creator who gave up their seat kept their token, and is asking for another.
        if member and member.name is None and newcomer.name is not None:
            return take_seat(room, member, newcomer.name, moment)
        return room
    if newcomer.token_hash in room.bans:
        raise BANNED.refused()
    if room.require_tickets:
        raise TICKET_REQUIRED.refused()
    if room.locked:
        raise Refused("room_locked", "The host has locked this room.")
    moderation.screen(room, newcomer.name)
    room = _make_room_for(room, newcomer.name, moment)
    return presence.settle(_admit(room, newcomer, moment), moment)


def join_by_ticket(room: AnyRoom, newcomer: Newcomer, name_length: int, moment: Moment) -> AnyRoom:
    """A user has one seat, past any lock. They can't retype their name, so it is made to fit."""
    assert newcomer.user is not None and newcomer.name is not None
    if member := next((m for m in room.members if m.user == newcomer.user and not m.left), None):
        room = with_member(room, replace(member, token_hash=newcomer.token_hash))
        return rejoin(room, newcomer.token_hash, newcomer.link, moment)
    if tokens.hash_user(newcomer.user) in room.bans:
        raise BANNED.refused()
    name = _ticket_name(room, newcomer.name, name_length)
    room = _make_room_for(room, name, moment)
    return presence.settle(_admit(room, newcomer._replace(name=name), moment), moment)


def _ticket_name(room: AnyRoom, wanted: str, length: int) -> str:
    """A number makes another text of a name, so it is never put on one that is kept off the air."""

    def forms(name: str) -> Iterator[str]:
        for end in chain([""], (f" {number}" for number in count(2))):
            yield name[: max(length - len(end), 1)].rstrip(" \u200d") + end

    def first_free(name: str) -> str:
        return next(form for form in forms(name) if not _is_taken(room, form))

    screening, name = room.screening, first_free(wanted)
    known = (wanted, *islice(forms(wanted), len(room.members) + rules(room).max_players))
    unmasks = not moderation.is_hidden(screening, name) and any(
        moderation.is_hidden(screening, form) for form in known
    )
    return first_free("Player") if unmasks or moderation.is_filtered(screening, wanted) else name


def take_seat(room: AnyRoom, member: Member, name: str, moment: Moment) -> AnyRoom:
    """Seat a member who had none, after everyone else."""
    moderation.screen(room, name)
    room = without_member(_make_room_for(room, name, moment), member)
    moment.tell(PlayerJoined(member.id, name))
    room = replace(room, members=(*room.members, replace(member, name=name)))
    return presence.settle(room, moment)


def add_bot(room: AnyRoom, moment: Moment, level: BotLevel | None = None) -> AnyRoom:
    name = next(name for name in bot_names() if not _namesakes(room, name))
    # No token hashes to nothing.
    bot = Newcomer(name, b"", NO_LINK, bot=True, level=level)
    room = _admit(_make_room_for(room, name, moment), bot, moment)
    return presence.settle(room, moment)


def holder(room: AnyRoom, token_hash: bytes) -> Member | None:
    """The member whose token this is."""
    members = (member for member in room.members if not member.left)
    return next((m for m in members if compare_digest(m.token_hash, token_hash)), None)


def rejoin(room: AnyRoom, token_hash: bytes, link: ConnectionId, moment: Moment) -> AnyRoom:
    member = holder(room, token_hash)
    if member is None:
        raise unknown_token()
    if not member.connected:
        moment.tell(PlayerReconnected(member.id))
    strikes = 0 if member.away else member.strikes
    room = with_member(
        room, replace(member, link=link, dropped_at=None, away=False, strikes=strikes)
    )
    if member.away and member.id == room.creator:
        room = presence.make_host(room, member.id, moment)
    return presence.settle(room, moment)


def unknown_token() -> Refused:
    return Refused("bad_token", "This token opens no seat: it is wrong, or its seat is gone.")


def disconnect(room: AnyRoom, player: PlayerId, link: ConnectionId, moment: Moment) -> AnyRoom:
    """A connection ended. That means nothing if another has taken its seat."""
    member = find(room, player)
    if member is None or member.link != link or not member.connected:
        return room
    moment.tell(PlayerDisconnected(player))
    return with_member(room, replace(member, dropped_at=moment.now))


def remove(room: AnyRoom, member: Member, moment: Moment, *, kicked: bool) -> AnyRoom:
    room = _vacate(room, member, moment, kicked=kicked)
    if member.id == room.creator:
        # Somebody must be able to revoke the room's keys, and to close it.
        gone = replace(member, link=NO_LINK, dropped_at=member.dropped_at or moment.now)
        room = keep_creator(room, gone, new_id=member.playing)
    return presence.settle(room, moment)


def expel(room: AnyRoom, member: Member, moment: Moment) -> AnyRoom:
    """The operator's kick. A creator loses the room too, and so their keys go with them."""
    if member.id == room.creator:
        room = keys.revoke_all(room, moment)
    return presence.settle(_vacate(room, member, moment, kicked=True), moment)


def ban(room: AnyRoom, member: Member) -> AnyRoom:
    """A token is made from the secret that it was joined with, so its hash stands for that."""
    users = () if member.user is None else (tokens.hash_user(member.user),)
    return replace(room, bans=(*room.bans, member.token_hash, *users)[-BANS_KEPT:])


def keep_creator(room: AnyRoom, creator: Member, *, new_id: bool) -> AnyRoom:
    """Put back a creator who has lost their seat, with a new id if the seat keeps the old one."""
    if new_id:
        room = replace(room, creator=_player_id(room.joined + 1), joined=room.joined + 1)
    if creator.left:
        return room
    seatless = replace(creator, id=room.creator, name=None, playing=False, away=True)
    return replace(room, members=(seatless, *room.members))


def has_free_seat(room: AnyRoom) -> bool:
    """Those who are away give up their seats when they are needed."""
    return sum(not member.away for member in seated(room)) < rules(room).max_players


def _vacate(room: AnyRoom, member: Member, moment: Moment, *, kicked: bool) -> AnyRoom:
    if member.name is not None:
        moment.tell(PlayerLeft(member.id, member.name, kicked))
    room = retries.forget(room, member.id)
    if member.playing:
        # The game still speaks of them.
        return with_member(room, replace(member, left=True, away=False))
    return without_member(room, member)


def _make_room_for(room: AnyRoom, name: str | None, moment: Moment) -> AnyRoom:
    """Free a seat and this name, or refuse. A player who left gives up theirs between games."""
    if not has_free_seat(room):
        raise Refused("room_full", f"This game seats {rules(room).max_players} players at most.")
    if _is_taken(room, name):
        raise Refused("name_taken", NAME_TAKEN)
    for namesake in _namesakes(room, name):
        room = without_member(room, namesake)
    while len(seated(room)) >= rules(room).max_players:
        away = [member for member in seated(room) if member.away]
        ghost = min(away, key=lambda member: (member.playing, member.dropped_at))
        room = _vacate(room, ghost, moment, kicked=False)
        if ghost.id == room.creator:
            room = keep_creator(room, ghost, new_id=ghost.playing)
    return room


def _admit(room: AnyRoom, newcomer: Newcomer, moment: Moment) -> AnyRoom:
    member = Member(_player_id(room.joined + 1), **newcomer._asdict())
    if member.name is not None:
        moment.tell(PlayerJoined(member.id, member.name))
    return replace(room, members=(*room.members, member), joined=room.joined + 1)


def _player_id(number: int) -> PlayerId:
    return PlayerId(f"p{number}")


def _is_taken(room: AnyRoom, name: str | None) -> bool:
    return any(current_play(room) or not member.left for member in _namesakes(room, name))


def _namesakes(room: AnyRoom, name: str | None) -> list[Member]:
    return [m for m in room.members if name and m.name and look_alike(m.name, name)]
