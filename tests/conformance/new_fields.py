"""Adds to a transcript's `send` frames the defaults of the fields that the protocol has gained."""

from msgspec import to_builtins

from tapage_protocol.v1.catalog import EVENTS
from tapage_sdk._catalog import BUILT_IN
from tapage_sdk._codec import FrameBuilder, view_of


def add_new_fields(steps):
    view, frames = {}, FrameBuilder(BUILT_IN)
    for frame in (step["send"] for step in steps if "send" in step):
        if (typed := frames.build(frame)) is None:
            continue
        whole = to_builtins(typed)
        if "view" in frame:
            view = frame["view"]
            whole["view"] = to_builtins(view_of(view, BUILT_IN))
        if "changes" in frame:
            view = view | frame["changes"]
            fields = to_builtins(view_of(view, BUILT_IN))
            whole["changes"] = {name: fields.get(name) for name in frame["changes"]}
        _fill(frame, whole)


def _fill(part, whole):
    if isinstance(part, list) and isinstance(whole, list | tuple):
        for pair in zip(part, whole, strict=True):
            _fill(*pair)
    elif isinstance(part, dict) and isinstance(whole, dict):
        if "fields" in whole and part.get("type") not in EVENTS:
            return
        for name, value in whole.items():
            _fill(part.setdefault(name, value), value)
