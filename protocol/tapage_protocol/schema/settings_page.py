"""The reference page of a room's settings."""

import json
from collections.abc import Iterable

from tapage_protocol.schema.markdown import page, table, type_in_words
from tapage_protocol.schema.nodes import Schema
from tapage_protocol.v1.catalog import GAMES
from tapage_protocol.v1.room import Settings

_INTRODUCTION = """\
The host chooses these in the lobby. A program gives them to `create_room`, `configure` or
`change_game`, with the common ones and the game's in one flat object:

```json
{"type": "configure", "settings": {"mode": "spoken", "vote_ms": 6000}}
```

Only the keys given change, and a setting that the host never chose follows the default of the
current mode. An unknown key or a value out of bounds is a `bad_message` that names it. A name that
ends in `_ms` is a time in milliseconds. The view's `settings` holds every current value."""


def settings_page(schema: Schema) -> str:
    games = {name: schema["$defs"][game.settings.__name__] for name, game in GAMES.items()}
    common = Settings.__struct_fields__
    blocks = [_INTRODUCTION, "## Common settings", _table(next(iter(games.values())), common)]
    for name, settings in games.items():
        own = [field for field in settings["properties"] if field not in common]
        blocks += [f"## `{name}`", settings["description"], _table(settings, own)]
    return page("Settings", *blocks)


def _table(settings: Schema, names: Iterable[str]) -> str:
    rows = (_row(name, settings["properties"][name]) for name in names)
    return table(("Setting", "Default", "Values", "Meaning"), rows)


def _row(name: str, node: Schema) -> tuple[str, ...]:
    default = json.dumps(node.get("default"))
    return f"`{name}`", f"`{default}`", type_in_words(node), node["description"]
