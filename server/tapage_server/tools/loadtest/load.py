"""The load that was asked for, and its limits."""

from typing import cast

from msgspec import Struct, inspect

from tapage_protocol.v1.room import Settings
from tapage_server.registry import GAMES

MAX_ROOMS = 2500
MAX_CONNECTIONS = 15_000
MAX_SECONDS = 600
MAX_SPEED = 100

_SHORTEST_TIMER_MS = 100


class Load(Struct, frozen=True):
    game: str
    rooms: int
    players: int
    seconds: float
    speed: float

    @property
    def connections(self) -> int:
        return self.rooms * self.players

    def default_settings(self) -> Settings:
        return GAMES[self.game].protocol.settings()

    def timers(self) -> dict[str, object]:
        """The game's own timers, sped up like its players, so that the mix of commands holds."""
        defaults = self.default_settings()
        info = cast(inspect.StructType, inspect.type_info(type(defaults)))
        return {
            field.name: max(_shortest(field.type), round(default / self.speed))
            for field in info.fields
            if field.name.endswith("_ms")
            and field.name not in Settings.__struct_fields__
            and isinstance(default := getattr(defaults, field.name), int)
        }


def _shortest(timer: inspect.Type) -> int:
    """The shortest time that a load test may give this setting."""
    if isinstance(timer, inspect.Metadata):
        return _shortest(timer.type)
    minimum = timer.ge if isinstance(timer, inspect.IntType) else None
    return max(_SHORTEST_TIMER_MS, minimum or 0)
