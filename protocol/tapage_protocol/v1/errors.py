"""Why a command was refused, and why a connection was closed."""

from enum import IntEnum, StrEnum, auto
from typing import Literal

ErrorCode = Literal[
    "bad_message",
    "unknown_command",
    "not_in_room",
    "already_in_room",
    "room_not_found",
    "room_full",
    "room_locked",
    "name_taken",
    "wrong_password",
    "bad_token",
    "not_allowed",
    "stale_step",
    "word_already_used",
    "rate_limited",
    "unavailable",
]


class ErrorReason(StrEnum):
    """A stable word for the cause of an error. Each game lists its own in a subclass."""


class Reason(ErrorReason):
    """The reasons that any room may give."""

    UNDECODABLE = auto()
    NOT_AN_OBJECT = auto()
    NO_TYPE = auto()
    BAD_FIELD = auto()
    TOO_LONG = auto()
    BLANK = auto()
    CONTROL_CHARACTER = auto()
    HALF_A_CHARACTER = auto()
    TEXT_REQUIRED = auto()
    UNKNOWN_GAME = auto()
    UNKNOWN_SETTING = auto()
    BAD_SETTING = auto()
    CODE_OR_KEY = auto()
    MALFORMED_CODE = auto()
    PASSWORD_REQUIRED = auto()
    CREATE_SECRET = auto()
    UNKNOWN_KEY = auto()
    SPECTATOR = auto()
    NOT_PLAYING = auto()
    NOT_HOST = auto()
    NOT_CREATOR = auto()
    OTHER_GAME = auto()
    NO_GAME = auto()
    GAME_IN_PROGRESS = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    NOT_ENOUGH_PLAYERS = auto()
    NOBODY_ELSE = auto()
    BAD_TARGET = auto()
    ALREADY_SEATED = auto()
    NOT_WAITING = auto()
    BANNED = auto()
    NO_NEW_ROOMS = auto()
    UNKNOWN_BAN = auto()
    BAD_TICKET = auto()
    TICKET_REQUIRED = auto()
    BAD_API_KEY = auto()
    API_REQUESTS_PER_SECOND = auto()
    TOO_BIG = auto()
    IDEMPOTENCY_CONFLICT = auto()
    NO_SUCH_ROUTE = auto()
    TOO_MANY_CONNECTIONS = auto()
    SAME_GAME = auto()
    UNKNOWN_RESULT = auto()
    TOO_MANY_KEYS = auto()
    NO_KEYS = auto()
    BAD_DECK = auto()
    UNKNOWN_DECK = auto()
    NO_SEAT = auto()
    NO_BOTS = auto()
    BOTS_NEED_BUILTIN_DECK = auto()
    FILTERED = auto()
    TOO_MANY_HIDDEN = auto()
    HIDDEN = auto()
    NOT_HIDDEN = auto()
    NOTHING_AIRED = auto()
    PROTECTED = auto()
    WRONG_KEY = auto()
    NO_POLL = auto()
    NO_CARD = auto()
    NO_TRIES = auto()
    SPOILERS = auto()
    TOO_MANY_GUESSES = auto()
    TOO_MANY_VOTERS = auto()
    WRONG_PHASE = auto()
    NOT_YOUR_TURN = auto()
    YOUR_OWN_TURN = auto()
    COMMANDS_PER_SECOND = auto()
    ROOMS_PER_MINUTE = auto()
    FAILED_JOINS_PER_MINUTE = auto()
    GAMES_PER_DAY = auto()
    WORK_MS_PER_SECOND = auto()
    MAX_ROOMS_PER_ADDRESS = auto()
    MAX_DECK_BYTES_PER_ADDRESS = auto()
    TOO_MANY_ROOMS = auto()
    STORE = auto()
    UNREADABLE_ROOM = auto()
    INTERNAL_ERROR = auto()
    RULE_FAILED = auto()
    OVERLOADED = auto()
    REPLACED = auto()
    CLOSING = auto()


class CloseCode(IntEnum):
    """The WebSocket close codes that the server uses."""

    NORMAL = 1000
    TOO_BIG = 1009
    INTERNAL_ERROR = 1011
    RESTARTING = 1012
    SEQUENCE_BROKEN = 1013
    REPLACED = 4000
    KICKED = 4001
    ROOM_CLOSED = 4002


def is_final(close_code: int) -> bool:
    """Whether this close code means "don't reconnect"."""
    return 4000 <= close_code <= 4099
