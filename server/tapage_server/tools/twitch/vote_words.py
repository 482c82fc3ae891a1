"""The words with which a chat votes."""

from collections.abc import Iterable

from tapage_server.registry import GAMES

APPROVAL = "ok"


def fist_words(games: Iterable[str]) -> tuple[str, ...]:
    """The words that vote against in these games: their own, then the protocol's."""
    own = (word for name in games if name in GAMES for word in GAMES[name].chat_words)
    return tuple(dict.fromkeys((*own, "fist")))


def as_typed(words: Iterable[str]) -> str:
    return " or ".join(f"!{word}" for word in words)


def how_to_repeat(word: str) -> str:
    return f"Twitch refuses the same message twice in 30 seconds, so add anything: !{word} 2"
