"""The view of Le Poing sur la Table, and its parts."""

from typing import Literal

from msgspec import Struct

from tapage_protocol.v1.poing.settings import PoingSettings
from tapage_protocol.v1.room import RoomView
from tapage_protocol.v1.scalars import Millis, Own, PlayerId, Said, SaidByAuthor

Color = Literal["green", "pink", "blue", "yellow", "purple"]
Phase = Literal["thinking", "countdown", "voting", "defending", "motion", "verdict"]
Stake = Literal["turn", "interruption", "challenge"]
WarningKind = Literal[
    "accent", "spelling", "gender", "plural", "variation", "quotes_card", "missing_letter"
]
Outcome = Literal[
    "accepted",
    "refused",
    "interruption_accepted",
    "interruption_refused",
    "challenge_accepted",
    "challenge_refused",
    "danced",
    "timed_out",
]


class Card(Struct, frozen=True):
    """A criterion."""

    id: Own
    """Names the card within its deck."""
    color: Color
    """A card covers the visible one of its colour."""
    text: Own
    """What the answer must evoke."""


class WordWarning(Struct, frozen=True):
    """A doubt about a proposal, for the fists to settle."""

    kind: WarningKind
    """A near repeat by `accent` (pâté, pâte), `gender` (une moule, un moule), `plural`, `spelling`
    (lapin, la pin) or `variation` (un dé rouge, un dé), or a text that `quotes_card` or has a
    `missing_letter`."""
    about: SaidByAuthor
    """The earlier proposal, the card's text or the missing letter."""

    @property
    def quotes_a_player(self) -> bool:
        return self.kind not in ("quotes_card", "missing_letter")


class Proposal(Struct, frozen=True):
    """What is being voted on."""

    player: PlayerId
    """Who proposed it."""
    text: Said | None
    """The proposal, or null if it was only spoken."""
    stake: Stake
    """An ordinary turn, the interruption of a countdown, or the challenger's answer at zero."""
    warnings: tuple[WordWarning, ...]
    """The server's doubts."""
    defense: Said | None = None
    """The proposer's argument, if one was typed."""
    defended: bool = False
    """Whether the proposer has argued, in text or aloud."""


class Tally(Struct, frozen=True, omit_defaults=True):
    """A vote on a proposal or a motion. Silence approves."""

    voters: tuple[PlayerId, ...]
    """Who may vote."""
    fists: tuple[PlayerId, ...]
    """Who has a fist down, in the order they fell."""
    approvals: tuple[PlayerId, ...]
    """Who approved, or withdrew a fist."""
    needed: int
    """How many fists make a majority."""
    shrugs: tuple[PlayerId, ...] = ()
    """Those of `approvals` who can't tell, and let it pass. Left out when there are none."""


class Countdown(Struct, frozen=True):
    """A running countdown."""

    player: PlayerId
    """The challenger."""
    ends_at: Millis
    """When it reaches zero."""


class OpenDance(Struct, frozen=True):
    """The dance of the fists, once it is open."""

    dancers: tuple[PlayerId, ...]
    """Who is dancing."""
    needed: int
    """How many dancers end the turn."""


class Motion(Struct, frozen=True):
    """A dispute put to the table."""

    player: PlayerId
    """Who raised it."""
    text: Said
    """What they ask for."""


class Verdict(Struct, frozen=True):
    """How a turn ended."""

    outcome: Outcome
    """What happened. It is also the `reason` of the tokens that moved."""
    player: PlayerId
    """Who proposed, or who ran out of time."""
    cards: tuple[Card, ...]
    """The cards that were visible, which may since have been discarded."""
    giver: PlayerId | None = None
    """Who gave tokens, or null for the reserve."""
    receiver: PlayerId | None = None
    """Who took tokens, if anyone did."""
    count: int = 0
    """How many tokens moved."""
    eliminated: PlayerId | None = None
    """In a Poing Final, who is out instead of taking tokens."""


class Series(Struct, frozen=True):
    """The games that the scores add up over."""

    game: int
    """The number of this game, from 1."""
    games: int
    """How many games there are."""
    totals: dict[PlayerId, int]
    """Each player's tokens over the series, this game included."""


class PoingView(RoomView, frozen=True, kw_only=True):
    """What one viewer may see of a room that plays Le Poing sur la Table."""

    game: Literal["poing"]
    settings: PoingSettings
    phase: Phase | None
    table: tuple[Card, ...] = ()
    """The visible cards, one per colour at most."""
    cards_left: int = 0
    """How many cards are still face down."""
    proposal: Proposal | None = None
    """The proposal, from when it is made until the next card."""
    vote: Tally | None = None
    """The vote on a motion, or on the proposal until the next card."""
    countdown: Countdown | None = None
    """The running countdown."""
    sealed_text: Said | None = None
    """The text of your own launch, while nobody else can see it."""
    launch_opens_at: Millis | None = None
    """When countdowns may be launched, until they may."""
    dance_opens_at: Millis | None = None
    """When the dance opens, until it does."""
    dance: OpenDance | None = None
    """The dance, while it is open."""
    motion: Motion | None = None
    """The motion being voted on."""
    verdict: Verdict | None = None
    """The outcome on show."""
    finalists: tuple[PlayerId, ...] = ()
    """Who is still in the Poing Final. Empty outside one."""
    series: Series | None = None
    """The scores so far, once a game has started."""
    used_words: tuple[Said, ...] = ()
    """The last 500 proposals made in this room, oldest first."""
    speaking_until: Millis | None = None
    """While a challenger must answer aloud: when the vote's own `vote_ms` starts to run."""
    poll_cards: tuple[Card, ...] = ()
    """The cards that the `poll`'s proposal was made for, from its verdict to the next proposal."""
