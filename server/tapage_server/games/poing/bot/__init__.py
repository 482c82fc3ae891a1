"""The bot that plays Poing. Its tables are built on import, as a server starts, not in a game."""

from typing import get_args

from tapage_protocol.v1.room import Language
from tapage_server.games.poing.bot.criteria import load_criteria
from tapage_server.games.poing.bot.gibberish import is_gibberish
from tapage_server.games.poing.bot.moves import plan
from tapage_server.games.poing.bot.names import recognise

__all__ = ["plan"]

is_gibberish("table")
for _language in get_args(Language):
    load_criteria(_language)
    recognise("table", _language)
