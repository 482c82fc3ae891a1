"""The bot that plays Devine Tête. Its tables are built on import, as a server starts."""

from typing import get_args

from tapage_protocol.v1.room import Language
from tapage_server.games.devine_tete.bot.answering import answer
from tapage_server.games.devine_tete.bot.asking import best_moves
from tapage_server.games.devine_tete.bot.naming import named
from tapage_server.games.devine_tete.bot.playing import plan
from tapage_server.games.dictionary import load_dictionary

__all__ = ["answer", "plan"]

for _language in get_args(Language):
    load_dictionary(_language)
    best_moves((), frozenset(), frozenset(), _language)
    named("Einstein", _language)
