"""The bot that plays Poing. Its tables are built on import, as a server starts, not in a game."""

from typing import get_args

from tapage_protocol.v1.room import Language
from tapage_server.games.dictionary import load_dictionary
from tapage_server.games.poing.bot.criteria import load_criteria
from tapage_server.games.poing.bot.moves import plan
from tapage_server.games.poing.bot.names import recognise
from tapage_server.games.poing.bot.spelling import vocabulary

__all__ = ["plan"]

for _language in get_args(Language):
    load_dictionary(_language)
    load_criteria(_language)
    vocabulary(_language)
    recognise("table", _language)
