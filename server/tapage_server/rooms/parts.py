"""A room as named parts. A commit is the parts that it replaced.

    members                 a field of the room
    play.turn               a field of its game's state
    play.used_words.12      a run of one of that game's text logs
    receipts.p3             one seat's receipts

The store writes those parts and no others, other nodes are sent the same bytes, and views work out
again only what reads them. A part that has its default value may be missing, so defaults belong
to the stored format, as names are.
"""

from collections.abc import Mapping
from functools import cache
from itertools import chain, compress, filterfalse, pairwise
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


def starts_afresh(before: AnyRoom, room: AnyRoom) -> bool:
    """Whether the earlier parts are of other types, so that all must be replaced."""
    is_cleared = room.play is None and before.play is not None
    return is_cleared or room.game != before.game or room.format != before.format


def replaced(before: AnyRoom | None, room: AnyRoom) -> Parts:
    """All of them, if there is no room before."""
    parts = _changed(before, room)
    if (play := parts.pop("play", None)) is not None:
        old = before and before.play
        for name, value in _changed(old, play).items():
            if name in rules(room).text_logs:
                parts |= _differences(f"play.{name}.", _runs(getattr(old, name, ())), _runs(value))
            else:
                parts["play." + name] = value
    if (receipts := parts.pop("receipts", None)) is not None:
        parts |= _differences("receipts.", before.receipts if before else {}, receipts)
    return parts


def joined(before: AnyRoom | None, parts: Parts) -> AnyRoom:
    """The room with these parts. The others stay the very same objects."""
    own, play, logs, receipts = Parts(), Parts(), dict[str, Parts](), Parts()
    for name, value in parts.items():
        match name.split("."):
            case [field]:
                own[field] = value
            case ["receipts", seat]:
                receipts[seat] = value
            case [_, field]:
                play[field] = value
            case [_, field, number]:
                logs.setdefault(field, {})[number] = value
    old = before and before.play
    for name, runs in logs.items():
        play[name] = _with_runs(TextLog.of(getattr(old, name, ())), runs)
    if play:
        game = rules(before) if before else GAMES[own["game"]]
        own["play"] = replace(old, **play) if old else game.state(**play)
    if receipts:
        own["receipts"] = _updated(before.receipts if before else {}, receipts)
    if before and "screening" in own:
        reuse_cached_verdicts(before.screening, own["screening"])
    return replace(before, **own) if before else Room(**own)


def changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    """The items that are new or different. Those that are the same object aren't compared."""
    return dict(filterfalse(before.items().__contains__, after.items()))


def _changed(before: Struct | None, after: Struct) -> Parts:
    kind: Any = type(after)
    olds, news = _defaults(kind) if before is None else astuple(before), astuple(after)
    others = compress(
        zip(after.__struct_fields__, olds, news, strict=True), map(is_not, olds, news)
    )
    return {name: new for name, old, new in others if new != old}


def _differences(prefix: str, old: Mapping[Any, Any], new: Mapping[Any, Any]) -> Parts:
    gone = {prefix + key: GONE for key in old.keys() - new.keys()}
    return gone | {prefix + key: value for key, value in changes(old, new).items()}


def _updated(old: Mapping[Any, Any], parts: Parts) -> Parts:
    return {key: value for key, value in {**old, **parts}.items() if value is not GONE}


def _runs(texts: tuple[str, ...]) -> dict[str, Run]:
    start = TextLog.of(texts).start
    edges = [0, *range(RUN - start % RUN, len(texts), RUN), len(texts)] if texts else []
    return {str((start + a) // RUN): (start + a, texts[a:b]) for a, b in pairwise(edges)}


def _with_runs(log: TextLog, parts: Parts) -> tuple[str, ...]:
    runs = sorted(_updated(_runs(log), parts).values())
    return log.followed_by(chain(*(texts for _, texts in runs)), runs[0][0]) if runs else ()


@cache
def _defaults(kind: Any) -> tuple[Any, ...]:
    return tuple(
        field.default if field.default_factory is NODEFAULT else field.default_factory()
        for field in fields(kind)
    )
