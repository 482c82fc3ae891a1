"""What a stand-in, a host who isn't the creator, may do to a room's moderation.

They may add any restriction, and lift those that a stand-in added. Every other one is protected:
it was set by the creator, a moderator or the operator, and only they can lift it.
"""

from collections.abc import Callable
from typing import Any

from tapage_protocol.v1.commands import ApproveAired, ApproveText, HideText, Moderate, UnhideText
from tapage_protocol.v1.errors import Reason
from tapage_server.engine.errors import Objection
from tapage_server.engine.scene import MODERATOR, OPERATOR, Moment
from tapage_server.moderation import commands as moderation_commands
from tapage_server.moderation.screening import digest_of, with_screening
from tapage_server.rooms.room import AnyRoom

Apply = Callable[[AnyRoom, Any, Moment], AnyRoom]

SWITCHES = ("hold", "word_filter", "recaps", "chat", "chat_on_air")
_APPROVALS = "approvals"
"""Noted once a stand-in has approved anything."""

PROTECTED = Objection(
    Reason.PROTECTED, "Only the room's creator or a moderator may loosen what they have set."
)


def is_trusted(room: AnyRoom, sender: str) -> bool:
    return sender in (room.creator, MODERATOR, OPERATOR)


def of_word(word: str) -> str:
    return f"word {word}"


def of_hidden(digest: bytes) -> str:
    return f"hidden {digest.hex()}"


def is_protected(room: AnyRoom, restriction: str) -> bool:
    """Of a restriction that is in force."""
    return restriction not in room.screening.by_stand_in


def protected_switches(room: AnyRoom) -> tuple[str, ...]:
    return tuple(name for name in _switches(room) if is_protected(room, name))


def can_air(room: AnyRoom) -> Objection | None:
    """Why a stand-in can't put a text on air."""
    return PROTECTED if "hold" in protected_switches(room) else None


def can_approve_aired(room: AnyRoom) -> Objection | None:
    return can_air(room) or moderation_commands.can_approve_aired(room)


def can_unhide(room: AnyRoom) -> Objection | None:
    hidden = moderation_commands.restorable(room)
    if hidden and all(is_protected(room, of_hidden(digest)) for digest in hidden):
        return PROTECTED
    return moderation_commands.can_unhide(room)


def guarded(apply: Apply) -> Apply:
    """A moderation command as a stand-in sends it."""

    def by_stand_in(room: AnyRoom, command: Any, moment: Moment) -> AnyRoom:
        after, own = apply(room, command, moment), room.screening.by_stand_in
        old, new = _restrictions(room), _restrictions(after)
        if old - new - own:
            raise PROTECTED.refused()
        approves = isinstance(command, ApproveText | ApproveAired | UnhideText)
        if _APPROVALS in own or (approves and not can_air(room)):
            new.add(_APPROVALS)
        return with_screening(after, by_stand_in=frozenset(new - (old - own)))

    return by_stand_in


def protecting(apply: Apply) -> Apply:
    """A command whose restrictions become protected, even those that a stand-in had set first."""

    def by_trusted(room: AnyRoom, command: Moderate | HideText, moment: Moment) -> AnyRoom:
        room, asked = apply(room, command, moment), _asked_by(command)
        own = room.screening.by_stand_in - asked
        if "hold" in asked and _APPROVALS in own:
            # A stand-in may have approved, in advance, what they mean to type next.
            room, own = with_screening(room, approved=(), aired_approved=False), own - {_APPROVALS}
        return with_screening(room, by_stand_in=own)

    return by_trusted


def _switches(room: AnyRoom) -> list[str]:
    screening, off_air = room.screening, room.chat_aired_from is None
    strict = (screening.hold, screening.word_filter, not room.recaps, room.chat_off, off_air)
    return [name for name, is_on in zip(SWITCHES, strict, strict=True) if is_on]


def _restrictions(room: AnyRoom) -> set[str]:
    screening = room.screening
    return {*_switches(room), *map(of_word, screening.words), *map(of_hidden, screening.hidden)}


def _asked_by(command: Moderate | HideText) -> set[str]:
    if isinstance(command, HideText):
        return {of_hidden(digest_of(command.text))}
    off = (switch is False for switch in (command.recaps, command.chat, command.chat_on_air))
    strict = (command.hold, command.word_filter, *off)
    switches = (name for name, is_on in zip(SWITCHES, strict, strict=True) if is_on)
    return {*switches, *map(of_word, command.words or ())}
