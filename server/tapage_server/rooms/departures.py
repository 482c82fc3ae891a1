"""Remembering those who have gone: their wins for when they come back, and why they went."""

from collections.abc import Collection
from hmac import compare_digest

from msgspec.structs import replace

from tapage_protocol.v1.room import Authority, Farewell, Parting, RecapLink
from tapage_server.rooms.room import AnyRoom, Departure, Member

KEPT = 64
IDS_KEPT = 4


def note(room: AnyRoom, member: Member, why: Parting, by: Authority | None = None) -> AnyRoom:
    if member.bot and not member.lent:
        return room
    ids = (*member.former_ids, member.id)[-IDS_KEPT:]
    gone = [
        *room.departures,
        Departure(member.identity, member.token_hash, ids, member.wins, why, by, member.sat_out),
    ]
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
