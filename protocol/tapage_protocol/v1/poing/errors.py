"""Why Le Poing sur la Table refuses a command."""

from enum import auto

from tapage_protocol.v1.errors import ErrorReason


class PoingReason(ErrorReason):
    LOCKOUT = auto()
    """`not_allowed`: It is too soon after the reveal for a countdown."""
    LAUNCH_PENDING = auto()
    """`not_allowed`: A countdown is about to start."""
    ALREADY_LAUNCHED = auto()
    """`not_allowed`: You have already launched your countdown."""
    NOT_A_VOTER = auto()
    """`not_allowed`: You have no vote on this."""
    NOT_THE_PROPOSER = auto()
    """`not_allowed`: It is for the proposer."""
    NOT_A_FINALIST = auto()
    """`not_allowed`: It is for those in the Poing Final."""
    ALREADY_DEFENDED = auto()
    """`not_allowed`: A proposal is defended only once."""
    ONE_MOTION_PER_TURN = auto()
    """`not_allowed`: A motion has already been raised this turn."""
    DANCE_NOT_OPEN = auto()
    """`not_allowed`: It is too soon to dance."""
    REPEAT = auto()
    """`word_already_used`: It has already been said in this room."""
