"""The games whose views and events a client can build as typed structs."""

from collections.abc import Iterable

from tapage_protocol.v1 import catalog
from tapage_protocol.v1.message import Event
from tapage_protocol.v1.room import GameProtocol

_ROOM_EVENTS = catalog.by_name(catalog.ROOM_EVENTS)


class Catalog:
    """Tapage's own games, and those that the program brings."""

    def __init__(self, extra_games: Iterable[GameProtocol] = ()) -> None:
        self.games = dict(catalog.GAMES)
        for game in extra_games:
            if not isinstance(game, GameProtocol):
                raise TypeError(f"Give each game's GameProtocol, not a {type(game).__name__}.")
            self.games[game.name] = game
        self._events = {
            name: catalog.by_name(catalog.ROOM_EVENTS, game.events)
            for name, game in self.games.items()
        }

    @property
    def events(self) -> set[type[Event]]:
        """Those of any room, and of all these games."""
        return {kind for events in self._events.values() for kind in events.values()}

    def event(self, game: str, name: str) -> type[Event] | None:
        """The class that a name stands for in a room of this game."""
        return self._events.get(game, _ROOM_EVENTS).get(name)


BUILT_IN = Catalog()
