"""What comes or goes as plain data: settings by name, and the messages of an unknown game."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, cast

from msgspec import defstruct, structs

from tapage_protocol.v1.message import Command, Event
from tapage_protocol.v1.room import RoomView, Settings

SettingsLike = Mapping[str, object] | Settings
"""Some settings by name, or all of them, as in `view.settings`."""


class UnknownEvent(Event, frozen=True):
    """An event of another game, or from a newer server. Its fields can be read as attributes."""

    fields: dict[str, Any]
    """The event as it was sent, `type` included."""

    @property
    def type(self) -> str:
        return str(self.fields.get("type"))

    def __getattr__(self, name: str) -> Any:
        return _field(self.fields, name, f"This {self.type} event")


class UnknownSettings(Settings, frozen=True, kw_only=True):
    """The settings of another game. Its own can be read as attributes too."""

    fields: dict[str, Any]
    """The settings as they were sent."""

    def __getattr__(self, name: str) -> Any:
        return _field(self.fields, name, "This game's `settings`")


class UnknownView(RoomView, frozen=True, kw_only=True):
    """The view of another game. Its own fields can be read as attributes too, as plain data."""

    settings: UnknownSettings
    fields: dict[str, Any]
    """The view as it was sent."""

    def __getattr__(self, name: str) -> Any:
        return _field(self.fields, name, f"This {self.game} view")


def _field(fields: dict[str, Any], name: str, owner: str) -> Any:
    try:
        return fields[name]
    except KeyError:
        raise AttributeError(f"{owner} has no field {name!r}.") from None


def as_patch(settings: SettingsLike | None) -> dict[str, object] | None:
    if isinstance(settings, UnknownSettings):
        return dict(settings.fields)
    if isinstance(settings, Settings):
        return structs.asdict(settings)
    return None if settings is None else dict(settings)


def command_of(fields: Mapping[str, object]) -> Command:
    """A struct that is sent as this mapping would be, and can be given an `id` and a `step`."""
    own = dict(fields)
    name = own.pop("type", None)
    if not isinstance(name, str):
        raise TypeError('A command that is a mapping needs a "type", such as "pick".')
    shared: dict[str, Any] = {key: own.pop(key) for key in Command.__struct_fields__ if key in own}
    return _command_class(name, tuple(own))(*own.values(), **shared)


@lru_cache(maxsize=256)
def _command_class(name: str, keys: tuple[str, ...]) -> type[Command]:
    # A key on the wire needn't be a Python identifier.
    rename = {f"field_{index}": key for index, key in enumerate(keys)}
    kind = defstruct("UnknownCommand", list(rename), bases=(Command,), tag=name, rename=rename)
    return cast(type[Command], kind)
