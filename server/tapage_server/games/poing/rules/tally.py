"""Counting fists, for a proposal or a motion."""

from collections.abc import Sequence

from msgspec.structs import replace

from tapage_protocol.v1.poing.commands import Vote
from tapage_protocol.v1.poing.errors import PoingReason
from tapage_protocol.v1.poing.events import FistVote
from tapage_protocol.v1.poing.view import Tally
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.errors import Objection
from tapage_server.games.poing.rules.state import PoingScene, PoingState

NOT_A_VOTER = Objection(PoingReason.NOT_A_VOTER, "You have no vote on this.")


def majority(voters: Sequence[PlayerId]) -> int:
    return len(voters) // 2 + 1


def open_tally(voters: Sequence[PlayerId]) -> Tally:
    return Tally(tuple(voters), fists=(), approvals=(), needed=majority(voters))


def current(state: PoingState) -> Tally:
    assert state.turn.vote is not None
    return state.turn.vote


def only_voters(state: PoingState, player: PlayerId) -> Objection | None:
    vote = state.turn.vote
    return None if vote and player in vote.voters else NOT_A_VOTER


def cast(tally: Tally, player: PlayerId, vote: Vote, scene: PoingScene) -> Tally:
    """Only a change of side is an event. A shrug is on the side of the approvals."""
    fist, shrugs = vote.fist, tally.shrugs
    if (vote.shrug and not fist) != (player in shrugs):
        shrugs = _without(player, shrugs) if player in shrugs else (*shrugs, player)
    joined, other = (tally.fists, tally.approvals) if fist else (tally.approvals, tally.fists)
    if player in joined:
        return replace(tally, shrugs=shrugs)
    joined, other = (*joined, player), _without(player, other)
    fists, approvals = (joined, other) if fist else (other, joined)
    scene.tell(FistVote(player, fist, len(fists), tally.needed))
    return Tally(tally.voters, fists, approvals, tally.needed, shrugs)


def _without(player: PlayerId, group: Sequence[PlayerId]) -> tuple[PlayerId, ...]:
    return tuple([voter for voter in group if voter != player])


def among(tally: Tally, players: Sequence[PlayerId]) -> Tally:
    """The same vote without those who aren't in `players`, and with its majority counted again."""
    voters, fists, approvals, shrugs = (
        tuple(voter for voter in group if voter in players)
        for group in (tally.voters, tally.fists, tally.approvals, tally.shrugs)
    )
    return Tally(voters, fists, approvals, majority(voters), shrugs)


def has_majority(tally: Tally) -> bool:
    return len(tally.fists) >= tally.needed


def out_of_reach(tally: Tally) -> bool:
    return len(tally.voters) - len(tally.approvals) < tally.needed


def note_silence(tally: Tally, scene: PoingScene) -> None:
    """The vote has run out. Aloud, saying nothing is the usual way to approve."""
    if scene.settings.mode == "typed":
        for voter in tally.voters:
            if voter not in tally.fists and voter not in tally.approvals:
                scene.timed_out(voter)
