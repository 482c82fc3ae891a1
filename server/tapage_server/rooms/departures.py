"""Remembering those who have gone: their wins, why they went, and what would keep them out."""

from collections.abc import Collection
from hmac import compare_digest

from msgspec.structs import replace

from tapage_protocol.v1.room import Authority, Farewell, Parting, RecapLink
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.rooms.room import AnyRoom, Departure, Member, is_stranger
from tapage_server.rooms.tokens import hash_user

KEPT = 64
IDS_KEPT = 4
BANS_KEPT = 200


def note(room: AnyRoom, member: Member, why: Parting, by: Authority | None = None) -> AnyRoom:
    if member.bot and not member.lent:
        return room
    ids = (*member.former_ids, member.id)[-IDS_KEPT:]
    address = _address_to_ban(room, member)
    departure = Departure(
        member.identity, member.token_hash, ids, member.wins, why, by, member.sat_out, address
    )
    gone = [*room.departures, departure]
    if len(gone) > KEPT:
        # A crowd that comes and goes mustn't push out anyone's wins.
        gone.remove(min(gone[:-1], key=lambda one: one.wins > 0))
    return replace(room, departures=tuple(gone))


def welcome_back(room: AnyRoom, member: Member) -> tuple[AnyRoom, Member]:
    """Give someone who is sitting down the wins that they had, and the ids that they went by."""
    earlier = [one for one in room.departures if one.identity == member.identity]
    if not earlier:
        return room, member
    ids = dict.fromkeys(id_ for one in earlier for id_ in one.ids if id_ != member.id)
    wins = max(member.wins, *(one.wins for one in earlier))
    room = replace(
        room,
        departures=tuple(one for one in room.departures if one not in earlier),
        members=tuple(replace(m, wins=0) if m.id in ids and m.left else m for m in room.members),
    )
    # Leaving and coming back is no way to jump the line.
    sat_out = min(member.sat_out, earlier[-1].sat_out)
    return room, replace(member, wins=wins, sat_out=sat_out, former_ids=tuple(ids)[-IDS_KEPT:])


def bannable(room: AnyRoom) -> list[Departure]:
    """Neither the host nor the creator, under any id that they have had."""
    kept = {m.identity for m in room.members if m.id in (room.host, room.creator)}
    return [o for o in room.departures if o.identity not in kept and room.creator not in o.ids]


def ban(room: AnyRoom, player: PlayerId) -> AnyRoom:
    """Keep out whoever has this id, and whoever had it.

    A token is made from the secret that it was joined with, so its hash stands for that.
    """
    hashes: list[bytes] = []
    for one in bannable(room):
        if player in one.ids:
            hashes += one.token_hash, one.identity, one.address
    for member in room.members:
        if member.id == player and not (member.left or member.bot):
            user = hash_user(member.user) if member.user else b""
            hashes += member.token_hash, user, _address_to_ban(room, member)
    new = dict.fromkeys(filter(None, hashes))
    return replace(room, bans=(*(old for old in room.bans if old not in new), *new)[-BANS_KEPT:])


def _address_to_ban(room: AnyRoom, member: Member) -> bytes:
    """A stranger would only come back with another secret."""
    return member.address if is_stranger(room, member) else b""


def forget(room: AnyRoom, seats: Collection[str | None]) -> AnyRoom:
    """Leave nothing that would recognise whoever sat in these seats."""
    return replace(
        room,
        departures=tuple(one for one in room.departures if not any(i in seats for i in one.ids)),
        members=tuple(replace(m, lender=b"") if m.id in seats else m for m in room.members),
    )


def farewell(room: AnyRoom, token_hash: bytes) -> Farewell | None:
    """What to tell the bearer of a token that holds no seat."""
    for one in reversed(room.departures):
        if compare_digest(one.token_hash, token_hash):
            return Farewell(one.why, one.by, recaps=() if one.why == "removed" else recaps(room))
    return None


def recaps(room: AnyRoom) -> tuple[RecapLink, ...]:
    return tuple(RecapLink(game.id, game.game) for game in room.past_games if game.recap)
