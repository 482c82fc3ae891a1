"""Finds how `watch` and `demo` present a game."""

from dataclasses import replace
from functools import cache
from pkgutil import resolve_name
from typing import Any

from tapage_server.registry import GAMES
from tapage_server.terminal.show import Show


@cache
def show_for(name: str) -> Show[Any]:
    """The game's own `Show`, or the default one if it has none or isn't installed here."""
    game = GAMES.get(name)
    show: Show[Any] = resolve_name(game.terminal) if game and game.terminal else Show()
    return replace(show, title=show.title or (game.title if game else "") or name)
