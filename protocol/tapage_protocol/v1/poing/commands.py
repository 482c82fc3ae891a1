"""The commands of Le Poing sur la Table."""

from tapage_protocol.v1.message import Command
from tapage_protocol.v1.scalars import Text


class Propose(Command, frozen=True):
    """On your turn, name something that fits every visible card. It interrupts a countdown."""

    text: Text | None = None
    """The proposal. Required in typed mode."""


class StartCountdown(Command, frozen=True):
    """Challenge the active player. If the countdown reaches zero, your text is proposed."""

    text: Text | None = None
    """Your proposal, checked for repeats now and sealed until zero. Required in typed mode."""


class Vote(Command, frozen=True):
    """Vote on the proposal or the motion."""

    fist: bool
    """True puts your fist down. False withdraws it, or approves."""
    shrug: bool = False
    """Without a fist: you can't tell. It counts as an approval, and is shown as a shrug."""


class Defend(Command, frozen=True):
    """Argue for your proposal, once. Voters then have `vote_ms` to withdraw."""

    text: Text | None = None
    """The argument. Required in typed mode."""


class Concede(Command, frozen=True):
    """Give up defending your proposal."""


class Dance(Command, frozen=True):
    """Join or leave the dance of the fists."""

    on: bool
    """Whether you are dancing."""


class Drum(Command, frozen=True):
    """Drum along with a countdown. Beats are counted in `pulse`, and decide nothing."""


class RaiseMotion(Command, frozen=True):
    """Put a dispute to the table, which stops the clocks. One per turn."""

    text: Text
    """What you ask for."""
