"""A public table's vote to remove someone."""

from msgspec.structs import replace

from tapage_protocol.v1.commands import VoteKick
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.room import KickVote
from tapage_server.engine.errors import Objection
from tapage_server.engine.scene import Moment
from tapage_server.rooms.room import AnyRoom, Member, find, seated_people

NOT_LISTED = Objection(Reason.NOT_LISTED, "Only a public table votes someone out: ask the host.")
NO_SEAT = Objection(Reason.NOT_PLAYING, "Only those who are seated may vote.")
BAD_TARGET = Objection(Reason.BAD_TARGET, "`player` must be another person who is seated.")
TOO_FEW = Objection(Reason.NOT_ENOUGH_PLAYERS, "A vote to remove someone takes three people.")


def vote(room: AnyRoom, voter: Member, command: VoteKick, moment: Moment) -> AnyRoom:
    people = {person.id for person in seated_people(room)}
    if not room.listed:
        raise NOT_LISTED.refused()
    if voter.id not in people:
        raise NO_SEAT.refused()
    if command.player == voter.id or command.player not in people:
        raise BAD_TARGET.refused()
    if len(people) < 3:
        raise TOO_FEW.refused()
    votes = {one.player: one.voters for one in open_votes(room)}
    voters = tuple(dict.fromkeys((*votes.get(command.player, ()), voter.id)))
    return replace(room, kick_votes=votes | {command.player: voters})


def voted_out(room: AnyRoom) -> Member | None:
    """Someone's leaving can make a majority too."""
    for one in open_votes(room):
        addresses = {member.address for member in room.members if member.id in one.voters}
        if len(one.voters) >= one.needed and len(addresses) > 1:
            return find(room, one.player)
    return None


def open_votes(room: AnyRoom) -> tuple[KickVote, ...]:
    """Whoever has left has no vote, and none against them."""
    here = {person.id for person in seated_people(room)} if room.kick_votes else ()
    votes = (
        KickVote(target, tuple(voter for voter in voters if voter in here), _needed(room))
        for target, voters in room.kick_votes.items()
        if target in here
    )
    return tuple(one for one in votes if one.voters)


def _needed(room: AnyRoom) -> int:
    return len(seated_people(room)) // 2 + 1
