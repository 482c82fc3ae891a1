"""A public table's vote to remove someone."""

from msgspec.structs import replace

from tapage_protocol.v1.commands import VoteKick
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.room import KickVote
from tapage_server.engine.errors import Objection
from tapage_server.engine.scene import Moment
from tapage_server.rooms.room import AnyRoom, KickBallot, Member, find, seated_people

BALLOTS_KEPT = 30

NOT_LISTED = Objection(Reason.NOT_LISTED, "Only a public table votes someone out: ask the host.")
NO_SEAT = Objection(Reason.NOT_PLAYING, "Only those who are seated may vote.")
BAD_TARGET = Objection(Reason.BAD_TARGET, "`player` must be another person who is seated.")
TOO_FEW = Objection(Reason.NOT_ENOUGH_PLAYERS, "A vote to remove someone takes three people.")


def vote(room: AnyRoom, voter: Member, command: VoteKick, moment: Moment) -> AnyRoom:
    people = {person.id: person for person in seated_people(room)}
    if not room.listed:
        raise NOT_LISTED.refused()
    if voter.id not in people:
        raise NO_SEAT.refused()
    if command.player == voter.id or command.player not in people:
        raise BAD_TARGET.refused()
    if len(people) < 3:
        raise TOO_FEW.refused()
    earlier = room.kick_votes.get(command.player)
    voters = (*(one for one in (earlier.voters if earlier else ()) if one in people), voter.id)
    ballot = KickBallot(people[command.player].address, tuple(dict.fromkeys(voters)))
    ballots = [*room.kick_votes.items(), (command.player, ballot)]
    return replace(room, kick_votes=dict(ballots[-BALLOTS_KEPT:]))


def has_fled(room: AnyRoom, address: bytes) -> bool:
    """Whether someone at this address has left while a vote against them was open."""
    ballots = room.kick_votes.items()
    return any(ballot.address == address and not find(room, one) for one, ballot in ballots)


def voted_out(room: AnyRoom) -> Member | None:
    """Someone's leaving can make a majority too."""
    for one in open_votes(room):
        addresses = {member.address for member in room.members if member.id in one.voters}
        if len(one.voters) >= one.needed and len(addresses) > 1:
            return find(room, one.player)
    return None


def open_votes(room: AnyRoom) -> tuple[KickVote, ...]:
    """Whoever has left has no vote. Whoever is offline isn't waited for."""
    people = seated_people(room) if room.kick_votes else []
    here, votes = {person.id for person in people}, []
    for target, ballot in room.kick_votes.items():
        voters = tuple(voter for voter in ballot.voters if voter in here)
        counted = [one for one in people if one.connected or one.id in (target, *voters)]
        if target in here and voters:
            votes.append(KickVote(target, voters, len(counted) // 2 + 1))
    return tuple(votes)
