"""The events of Le Poing sur la Table, and its reasons for moving tokens.

`refused`: The active player's proposal was refused.
`interruption_refused`: The proposal that interrupted a countdown was refused.
`challenge_accepted`: The table accepted the challenger's proposal.
`challenge_refused`: The table refused the challenger's proposal.
`danced`: The dance ended the turn.
`timed_out`: The turn reached its limit.
`away`: An absent player was passed over.
"""

from tapage_protocol.v1.message import Event
from tapage_protocol.v1.poing.view import Card, WordWarning
from tapage_protocol.v1.scalars import Millis, Own, PlayerId, Said


class CardRevealed(Event, frozen=True):
    """A turn begins with a new card."""

    player: PlayerId
    """The active player."""
    card: Card
    """The card."""
    covers: Own | None
    """The id of the card that it covers."""


class ProposalMade(Event, frozen=True):
    """A proposal was made, and its vote is open."""

    player: PlayerId
    """Who proposed."""
    text: Said | None
    """The proposal, or null if it was only spoken."""
    warnings: tuple[WordWarning, ...]
    """The server's doubts."""


class FistVote(Event, frozen=True):
    """Someone voted, or changed their vote."""

    player: PlayerId
    """Who voted."""
    fist: bool
    """True for a fist, false for an approval or a withdrawal."""
    fist_count: int
    """How many fists are down now."""
    needed: int
    """How many fists make a majority."""


class DefenseStarted(Event, frozen=True):
    """A majority of fists is down, and the proposer may defend."""

    player: PlayerId
    """The proposer."""
    ends_at: Millis
    """When the proposal is refused, unless enough fists are withdrawn."""


class DefenseMade(Event, frozen=True):
    """The proposer argued."""

    player: PlayerId
    """The proposer."""
    text: Said | None
    """The argument, or null if it was only spoken."""


class ProposalAccepted(Event, frozen=True):
    """The table accepted the proposal."""

    player: PlayerId
    """The proposer."""


class ProposalRefused(Event, frozen=True):
    """The table refused the proposal."""

    player: PlayerId
    """The proposer."""


class CountdownStarted(Event, frozen=True):
    """A countdown is running."""

    player: PlayerId
    """The challenger."""
    ends_at: Millis
    """When it reaches zero."""


class CountdownInterrupted(Event, frozen=True):
    """The active player proposed before zero."""

    player: PlayerId
    """The active player."""
    challenger: PlayerId
    """Who had launched the countdown."""


class CountdownEnded(Event, frozen=True):
    """The countdown reached zero, and the challenger's proposal follows."""

    player: PlayerId
    """The challenger."""


class DanceOpened(Event, frozen=True):
    """The active player is slow, and the others may dance."""

    player: PlayerId
    """The active player."""


class DanceChanged(Event, frozen=True):
    """Someone joined or left the dance."""

    player: PlayerId
    """Who did."""
    on: bool
    """Whether they are dancing."""


class RoundEnded(Event, frozen=True):
    """The visible cards are discarded."""


class MotionRaised(Event, frozen=True):
    """A motion was raised, and its vote is open."""

    player: PlayerId
    """Who raised it."""
    text: Said
    """What they ask for."""


class MotionDecided(Event, frozen=True):
    """The vote on a motion is over, and the turn goes on."""

    player: PlayerId
    """Who raised it."""
    passed: bool
    """False if a majority of fists rejected it."""


class FinalStarted(Event, frozen=True):
    """The players tied for the win play on."""

    finalists: tuple[PlayerId, ...]
    """Who they are."""


class PlayerEliminated(Event, frozen=True):
    """A finalist is out, and still votes."""

    player: PlayerId
    """Who is out."""
