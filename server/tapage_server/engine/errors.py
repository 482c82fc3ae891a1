"""How any layer says no to a command."""

from typing import Literal, NamedTuple, get_args, get_origin

from msgspec import Struct, structs

from tapage_protocol.v1.errors import ErrorCode, ErrorReason
from tapage_protocol.v1.frames import Error
from tapage_protocol.v1.room import Farewell


class Refused(Exception):
    """The command has no effect, and its sender gets this error."""

    def __init__(
        self,
        code: ErrorCode,
        message: str,
        reason: ErrorReason | None = None,
        retry_after_ms: int | None = None,
        translations: dict[str, str] | None = None,
        farewell: Farewell | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.reason = reason
        self.retry_after_ms = retry_after_ms
        self.translations = translations
        self.farewell = farewell

    def frame(self, command_id: str | None) -> Error:
        return Error(
            command_id,
            self.code,
            self.message,
            self.reason,
            self.retry_after_ms,
            self.translations,
            self.farewell,
        )


class RuleFailed(Exception):
    """A game's code raised, or made what can't be stored. Nothing was, and a retry would fail too.

    Its text is for the sender, so it quotes nothing of the state.
    """


def explain(error: Exception, kind: type[Struct]) -> str:
    """Why msgspec refused to make a `kind`, with the values that it would have taken."""
    text = str(error)
    for field in structs.fields(kind):
        if text.endswith(f"`$.{field.name}`") and get_origin(field.type) is Literal:
            return f"`{field.name}` must be one of: {', '.join(get_args(field.type))}."
    return f"{text[:200]}."


class Objection(NamedTuple):
    """Why the rules don't allow a command now. A value, since `actions` asks all the time."""

    reason: ErrorReason
    message: str

    def refused(self) -> Refused:
        return Refused("not_allowed", self.message, self.reason)


def no_such_room() -> Refused:
    return Refused("room_not_found", "No room has this code. It may have closed or expired.")
