"""The events of Devine Tête Célébrités, and its reasons for moving tokens.

`found`: A player named their card.
`gave_up`: A player gave up on their card.
"""

from tapage_protocol.v1.devine_tete.view import Celebrity, Reply
from tapage_protocol.v1.message import Event
from tapage_protocol.v1.scalars import Millis, PlayerId, Said


class CardDealt(Event, frozen=True):
    """A player has a new card."""

    player: PlayerId
    """Who wears it."""
    card: Celebrity | None
    """The card, or null if it is hidden from you."""


class TurnStarted(Event, frozen=True):
    """A player's timer is running."""

    player: PlayerId
    """The active player."""
    ends_at: Millis
    """When their time runs out."""


class QuestionAsked(Event, frozen=True):
    """A question is open."""

    player: PlayerId
    """Who asks."""
    to: PlayerId
    """Who must answer."""
    text: Said | None
    """The question, or null if it was only spoken."""


class QuestionAnswered(Event, frozen=True):
    """The question has its answer."""

    player: PlayerId
    """Who answered."""
    answer: Reply
    """The answer."""
    text: Said | None
    """What they added, in the junior variant."""
    shrug: bool = False
    """Whether a `maybe` only means that they didn't understand."""


class QuestionPassed(Event, frozen=True):
    """The question went unanswered, and moved on."""

    player: PlayerId
    """Who didn't answer."""
    to: PlayerId
    """Who must answer now. With two players, the same one."""


class GuessMade(Event, frozen=True):
    """The active player guessed. `card_found` follows if it is right, else `question_asked`."""

    player: PlayerId
    """Who guessed."""
    text: Said
    """The guess."""


class CardFound(Event, frozen=True):
    """A player named their card."""

    player: PlayerId
    """Who wore it."""
    card: Celebrity
    """The card."""


class CardGivenUp(Event, frozen=True):
    """A player gave up on their card."""

    player: PlayerId
    """Who wore it."""
    card: Celebrity
    """The card."""


class TurnEnded(Event, frozen=True):
    """A turn is over, and the next one follows."""

    player: PlayerId
    """Whose turn it was."""
    timed_out: bool = False
    """Whether their time ran out."""


class WritingStarted(Event, frozen=True):
    """The game opens with everyone writing names, as the setting `own_names` asks."""

    ends_at: Millis
    """When the cards are dealt, at the latest."""


class NameWritten(Event, frozen=True):
    """A player wrote a name, which stays secret. They count as still writing."""

    player: PlayerId
    """Who wrote it."""


class NameWithdrawn(Event, frozen=True):
    """A player took back a name. They count as still writing."""

    player: PlayerId
    """Who took it back."""


class WritingFinished(Event, frozen=True):
    """A player has no more names to write."""

    player: PlayerId
    """Who is ready."""
