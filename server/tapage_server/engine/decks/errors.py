"""How a deck is refused, in words that the page can show in either of its languages."""

from typing import NamedTuple


class Phrase(NamedTuple):
    en: str
    fr: str


class DeckError(ValueError):
    """One sentence that gives the place and the cause. What only a terminal shows has no French."""

    def __init__(self, english: str, french: str | None = None) -> None:
        super().__init__(english)
        self.french = french
