"""Finding which card a text names, without trying every card of a large deck."""

from collections.abc import Mapping

from tapage_protocol.v1.devine_tete.view import Celebrity
from tapage_server.games.devine_tete.rules.guesses.distance import nearest
from tapage_server.games.devine_tete.rules.guesses.forms import forms
from tapage_server.games.devine_tete.rules.guesses.matching import names
from tapage_server.games.devine_tete.rules.guesses.offers import offers

_SHORTLIST = 4
_LOOKUPS = 4
"""A text may offer dozens of names. Exact ones come first, then those with the least wrapping."""


class NameIndex:
    """Every form of every name in a deck."""

    def __init__(self, deck: Mapping[str, Celebrity]) -> None:
        pairs = [("".join(form.words), card) for card in deck.values() for form in forms(card)]
        self._deck = deck
        self._keys = [key for key, _ in pairs]
        self._exact = frozenset(self._keys)
        self._cards = [card for _, card in pairs]

    def find(self, text: str) -> Celebrity | None:
        """The card that `text` names, among those that are spelt most like it."""
        offered = ["".join(offer.words) for offer in offers(text)]
        offered.sort(key=lambda letters: (letters not in self._exact, len(letters)))
        shortlist = dict.fromkeys(
            self._cards[at]
            for letters in offered[:_LOOKUPS]
            for at in nearest(letters, self._keys, _SHORTLIST)
        )
        return next((card for card in shortlist if names(text, card, self._deck)), None)
