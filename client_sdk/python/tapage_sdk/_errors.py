"""The one exception that the SDK raises."""

from typing import Self

from tapage_protocol.v1.frames import Error
from tapage_protocol.v1.room import Farewell


class TapageError(Exception):
    """A refusal from the server, or a failure to get its answer.

    `code` is one of the protocol's error codes, or one of the SDK's own: `bad_url`,
    `connection_failed`, `timeout`, `too_big` and `closed`. `reason` is a string, which equals a
    member of `Reason` or of a game's own list, unless the server is newer.
    """

    def __init__(
        self,
        code: str,
        message: str,
        reason: str | None = None,
        retry_after_ms: int | None = None,
        translations: dict[str, str] | None = None,
        farewell: Farewell | None = None,
    ) -> None:
        super().__init__(code, message, reason, retry_after_ms, translations, farewell)
        self.code = code
        self.message = message
        self.reason = reason
        self.retry_after_ms = retry_after_ms
        self.translations = translations or {}
        self.farewell = farewell

    def __str__(self) -> str:
        return self.message

    @classmethod
    def _of(cls, frame: Error) -> Self:
        return cls(
            frame.code,
            frame.message,
            frame.reason,
            frame.retry_after_ms,
            frame.translations,
            frame.farewell,
        )


def too_big(command: str) -> TapageError:
    return TapageError("too_big", f"This {command} is larger than the server's limit on a frame.")
