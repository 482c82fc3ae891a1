"""The settings of Le Poing sur la Table."""

from typing import Annotated, Literal

from msgspec import Meta

from tapage_protocol.v1.room import Settings
from tapage_protocol.v1.scalars import Delay, Duration

PoingPack = Literal["classic", "sharp"]


class PoingSettings(Settings, frozen=True, kw_only=True):
    """The settings of Le Poing sur la Table."""

    challenge: bool = False
    """Add the purple cards, each a letter that the answer must contain."""
    final: bool = False
    """Settle a tie with a Poing Final."""
    games: Annotated[int, Meta(ge=1, le=100)] = 1
    """How many games make a series, over which the scores add up."""
    cards_per_color: Annotated[int, Meta(ge=1, le=24)] = 8
    """How many cards of each colour a game uses (8 purple at most)."""
    lockout_ms: Delay = 8000
    """How long after a reveal no countdown may be launched. 3000 in spoken mode."""
    launch_window_ms: Delay = 250
    """Launches this close to the first one are simultaneous."""
    countdown_ms: Duration = 5000
    """The length of a countdown."""
    vote_ms: Duration = 8000
    """The length of a vote on a proposal or a motion. 4000 in spoken mode."""
    defense_ms: Duration = 20_000
    """How long a proposer has to defend."""
    verdict_ms: Delay = 2000
    """How long an outcome stays on show."""
    dance_after_ms: Duration = 30_000
    """How long after a reveal the dance opens."""
    turn_limit_ms: Duration = 90_000
    """How long after a reveal an idle turn ends by itself."""
    pack: PoingPack = "classic"
    """The built-in cards, unless the room has a custom deck. The page starts on `sharp`, which is
    harder."""
