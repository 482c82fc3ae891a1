"""Telling whether what a player typed names their card."""

from tapage_server.games.devine_tete.rules.guesses.give_away import names_any
from tapage_server.games.devine_tete.rules.guesses.lookup import NameIndex
from tapage_server.games.devine_tete.rules.guesses.matching import names
from tapage_server.games.devine_tete.rules.guesses.resemblance import mentions, offers_a_part

__all__ = ["NameIndex", "mentions", "names", "names_any", "offers_a_part"]
