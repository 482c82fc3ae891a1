"""Why Devine Tête Célébrités refuses a command."""

from enum import auto

from tapage_protocol.v1.errors import ErrorReason


class DevineTeteReason(ErrorReason):
    NOT_ASKED = auto()
    """`not_allowed`: The question is for someone else."""
    NO_MISSED_GUESS = auto()
    """`not_allowed`: Nothing needs confirming."""
    JUST_DEALT = auto()
    """`not_allowed`: It is too soon after a deal or a change of turn."""
    JUNIOR_ONLY = auto()
    """`not_allowed`: Only the junior variant has answers with `text`."""
    TOO_MANY_NAMES = auto()
    """`not_allowed`: You have written all your names."""
    NO_NAMES = auto()
    """`not_allowed`: You have no name to withdraw."""
    FINISHED_WRITING = auto()
    """`not_allowed`: You have already finished writing."""
