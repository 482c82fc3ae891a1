"""A room as named parts. A commit is the parts that it replaced.

    members                 a field of the room
    play.turn               a field of its game's state
    play.used_words.12      a run of one of that game's text logs
    receipts.p3             one seat's receipts
    chat.57                 one line of the chat

The store writes those parts and no others, other nodes are sent the same bytes, and views work out
again only what reads them. A part that has its default value may be missing, so defaults belong
to the stored format, as names are.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain, compress, filterfalse
from operator import is_not
from typing import Any

from msgspec import NODEFAULT, Struct
from msgspec.structs import astuple, fields, replace

from tapage_server.engine.text_log import TextLog
from tapage_server.moderation.screening import reuse_cached_verdicts
from tapage_server.registry import GAMES
from tapage_server.rooms.room import AnyRoom, Room, rules

Parts = dict[str, Any]
Run = tuple[int, tuple[str, ...]]
"""Some texts of a log, after the number of the first."""

GONE: Any = object()
"""Stands for a part that was removed."""
RUN = 16
_BY_KEY = ("receipts", "chat")
"""The dicts of which each item is a part."""


def starts_afresh(before: AnyRoom, room: AnyRoom) -> bool:
    """Whether the earlier parts are of other types, so that all must be replaced."""
    is_cleared = room.play is None and before.play is not None
    return is_cleared or room.game != before.game or room.format != before.format


def replaced(before: AnyRoom | None, room: AnyRoom) -> Parts:
    """All of them, if there is no room before."""
    parts: Parts = {}
    for name, old, new in _other_objects(before, room):
        if name == "play":
            logs = rules(room).text_logs
            for field, was, now in _other_objects(old, new):
                if field in logs:
                    parts |= _replaced_runs(f"play.{field}.", was, TextLog.of(now))
                elif now != was:
                    parts["play." + field] = now
        elif name in _BY_KEY:
            for key, item in changes(old, new).items():
                parts[f"{name}.{key}"] = item
            for key in old.keys() - new.keys():
                parts[f"{name}.{key}"] = GONE
        elif new != old:
            parts[name] = new
    return parts


def joined(before: AnyRoom | None, parts: Parts) -> AnyRoom:
    """The room with these parts. The others stay the very same objects."""
    own, play, logs, dicts = Parts(), Parts(), dict[str, Parts](), dict[str, Parts]()
    for name, value in parts.items():
        match name.split("."):
            case [field]:
                own[field] = value
            case ["play", field]:
                play[field] = value
            case [field, key]:
                dicts.setdefault(field, {})[key] = value
            case [_, field, number]:
                logs.setdefault(field, {})[number] = value
    old = before and before.play
    for name, runs in logs.items():
        play[name] = _with_runs(TextLog.of(getattr(old, name, ())), runs)
    if play:
        game = rules(before) if before else GAMES[own["game"]]
        own["play"] = replace(old, **play) if old else game.state(**play)
    for name, items in dicts.items():
        own[name] = _updated(getattr(before, name, {}), items)
    if before and "screening" in own:
        reuse_cached_verdicts(before.screening, own["screening"])
    return replace(before, **own) if before else Room(**own)


def changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    """The items that are new or different. Those that are the same object aren't compared."""
    return dict(filterfalse(before.items().__contains__, after.items()))


def _other_objects(before: Struct | None, after: Struct) -> Iterator[tuple[str, Any, Any]]:
    """Each field that isn't the very same object, with its old value and its new one."""
    kind: Any = type(after)
    olds, news = _defaults(kind) if before is None else astuple(before), astuple(after)
    return compress(zip(after.__struct_fields__, olds, news), map(is_not, olds, news))  # noqa: B905


def _updated(old: Mapping[Any, Any], parts: Parts) -> Parts:
    return {key: value for key, value in {**old, **parts}.items() if value is not GONE}


def _replaced_runs(prefix: str, texts: Any, log: TextLog) -> Parts:
    """A log that has only moved on keeps all its runs but those at its two ends."""
    old = TextLog.of(() if texts is NODEFAULT else texts)
    if log.since(old, old.start):
        numbers = chain(range(old.start, log.start), range(old.end, log.end))
    else:
        numbers = chain(range(old.start, old.end), range(log.start, log.end))
    runs = {number // RUN for number in numbers}
    return {f"{prefix}{n}": new for n in sorted(runs) if (new := _run(log, n)) != _run(old, n)}


def _run(log: TextLog, number: int) -> Run:
    first, end = max(number * RUN, log.start), min((number + 1) * RUN, log.end)
    run: Run = (first, log[first - log.start : end - log.start]) if first < end else GONE
    return run


def _with_runs(log: TextLog, parts: Parts) -> tuple[str, ...]:
    old = {str(number): _run(log, number) for number in range(log.start // RUN, log.end // RUN + 1)}
    runs = sorted(_updated(old, parts).values())
    return log.followed_by(chain(*(texts for _, texts in runs)), runs[0][0]) if runs else ()


@cache
def _defaults(kind: Any) -> tuple[Any, ...]:
    return tuple(
        field.default if field.default_factory is NODEFAULT else field.default_factory()
        for field in fields(kind)
    )
