"""A list of players' texts that only grows at its end and is cut at its start.

Each text keeps its number as the list moves on, so only what is new is stored, sent and indexed.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

Keys = Callable[..., Iterable[Hashable]]
"""Given a text, and perhaps more arguments, the keys that it is to be found under."""


class TextLog(tuple[str, ...]):
    """A tuple, whose versions share their indexes. One that is out of date is mended when read."""

    start: int
    """The number of its first text."""
    end: int
    """That of the next."""
    _indexes: dict[Any, Any]

    @classmethod
    def of(cls, texts: Sequence[str]) -> "TextLog":
        """These very texts if they are a log already, or else a new log."""
        return texts if isinstance(texts, TextLog) else cls._make(texts, 0, {})

    def appended(self, text: str, *, most: int) -> "TextLog":
        dropped = max(len(self) + 1 - most, 0)
        return self.followed_by((*self[dropped:], text), self.start + dropped)

    def followed_by(self, texts: Iterable[str], start: int) -> "TextLog":
        return self._make(texts, start, self._indexes)

    def edited(self, edit: Callable[[str], str]) -> "TextLog":
        if (texts := tuple(map(edit, self))) == self:
            return self
        return self._make(texts, self.start, self._indexes.setdefault("edited", {}))

    def since(self, old: Sequence[str], start: int) -> tuple[int, tuple[str, ...]] | None:
        """How many texts to drop from `old`, and which to append. None if that won't make this."""
        dropped = self.start - start
        if 0 <= dropped < len(old) and old[dropped:] == self[: (kept := len(old) - dropped)]:
            return dropped, self[kept:]
        return None

    def indexed_by(self, keys: Keys, *arguments: Hashable) -> "TextIndex":
        """An index by `keys(text, *arguments)`. It holds until another version asks for it."""
        if (name := (keys, *arguments)) not in self._indexes:
            self._indexes[name] = TextIndex(lambda text: keys(text, *arguments))
        index: TextIndex = self._indexes[name]
        index.follow(self)
        return index

    @classmethod
    def _make(cls, texts: Iterable[str], start: int, indexes: dict[Any, Any]) -> "TextLog":
        log = cls(texts)
        log.start, log.end, log._indexes = start, start + len(log), indexes
        return log


class TextIndex:
    """Finds the texts of a log by their keys."""

    def __init__(self, keys_of: Callable[[str], Iterable[Hashable]]) -> None:
        self._keys_of = keys_of
        self._texts: tuple[str, ...] = ()
        self._start = 0
        self._keys: deque[tuple[Hashable, ...]] = deque()
        self._numbers: dict[Hashable, tuple[int, ...]] = {}

    def count(self, key: Hashable) -> int:
        return len(self._numbers.get(key, ()))

    def find(self, keys: Iterable[Hashable]) -> list[str]:
        """The texts that have any of these keys, latest first."""
        numbers = {number for key in keys for number in self._numbers.get(key, ())}
        return [self._texts[number - self._start] for number in sorted(numbers, reverse=True)]

    def follow(self, log: TextLog) -> None:
        dropped, added = log.since(self._texts, self._start) or (len(self._texts), log)
        added_keys = [tuple(set(self._keys_of(text))) for text in added]
        for _ in range(dropped):
            for key in self._keys.popleft():
                if later := self._numbers.pop(key)[1:]:
                    self._numbers[key] = later
        for number, keys in enumerate(added_keys, log.start + len(self._keys)):
            for key in keys:
                self._numbers[key] = (*self._numbers.get(key, ()), number)
        self._keys += added_keys
        # A plain tuple, since the log holds this index.
        self._texts, self._start = tuple(log), log.start
