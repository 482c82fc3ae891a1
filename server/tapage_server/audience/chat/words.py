"""What a line of chat says: a vote, a guess, or nothing."""

import re
from typing import Any, NamedTuple

from tapage_protocol.v1.commands import LONGEST_RELAYED_TEXT
from tapage_server.engine.contract import Game
from tapage_server.engine.folding import fold, strip_accents
from tapage_server.moderation.confusables import strip_invisible

FIST, APPROVAL, GUESS = "fist", "ok", "guess"

# Emotes as YouTube and Kick write them, the marks of /me, and faces that are drawn with letters.
# Twitch's other emotes are bare words, which its readers take out and a game's judge allows for.
_DECORATION = re.compile(
    r":[A-Za-z_][\w-]*:|\[emote:\d+:[^\]\s]*\]|\x01(?:ACTION)?"
    r"|(?<!\S)(?:o7|D:|[oO][._][oO]|[BR]-?\))(?!\S)"
)
_MENTION = re.compile(r"(?<!\S)@\S+")
# Before it may come emoji, and the name that a reply starts with. A phone puts a space after "!".
_BEFORE_WORD = r"(?:@\S++|[^\w!])*+! ?"
# Anything but a letter may follow, since a viewer must vary a vote to send it twice in 30 seconds.
_AFTER_VOTE = r"(?![^\W\d_])"


class Said(NamedTuple):
    fist: bool = False
    guess: str = ""
    """Empty for a vote."""


def fist_words(game: Game[Any, Any]) -> tuple[str, ...]:
    return *game.chat_words, FIST


def guess_words(game: Game[Any, Any]) -> tuple[str, ...]:
    return (GUESS, *game.guess_along.chat_words) if game.guess_along else ()


class Words:
    """The commands of one game."""

    def __init__(self, game: Game[Any, Any]) -> None:
        votes = "|".join(re.escape(_plain(word)) for word in (*fist_words(game), APPROVAL))
        guesses = "|".join(map(re.escape, guess_words(game) or [GUESS]))
        self._vote = re.compile(rf"{_BEFORE_WORD}({votes}){_AFTER_VOTE}")
        self._guess = re.compile(rf"{_BEFORE_WORD}(?:{guesses})\b[\s:]*(.*)", re.IGNORECASE)

    def read(self, line: str) -> Said | None:
        # Chat clients append an invisible character to repeat a message.
        line = _DECORATION.sub(" ", strip_invisible(line))
        if guess := self._guess.match(line):
            # A card may itself be a handle.
            name = " ".join(_MENTION.sub(" ", guess[1]).split() or guess[1].split())
            return Said(guess=name[:LONGEST_RELAYED_TEXT]) if name else None
        vote = self._vote.match(_plain(line))
        return Said(fist=vote[1] != APPROVAL) if vote else None


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else strip_accents(fold(text))
