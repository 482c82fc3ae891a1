"""Reads the lines of IRC, with their tags, that Twitch's chat sends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_LINE = re.compile(r"(?:@(\S*) +)?(?::([^ !]*)\S* +)?(\w+)((?: .*)?)")
_EMOTE_PLACE = re.compile(r"[:,](\d{1,4})-(\d{1,4})\b")
_ESCAPES = {":": ";", "s": " ", "r": "\r", "n": "\n"}


@dataclass(frozen=True, slots=True)
class Line:
    tags: dict[str, str]
    sender: str
    command: str
    params: tuple[str, ...]

    @property
    def text(self) -> str:
        """What follows the channel: a message, a notice, or the name of who is banned."""
        return self.params[-1] if len(self.params) > 1 else ""

    @property
    def sent_at(self) -> int | None:
        """By Twitch's clock, in milliseconds."""
        stamp = self.tags.get("tmi-sent-ts", "")
        return int(stamp) if stamp.isdecimal() and len(stamp) < 16 else None

    @property
    def without_emotes(self) -> str:
        """`text` less the emotes that its tag places, in code points from after the mark of /me."""
        characters = list(self.text.removeprefix("\x01ACTION ").removesuffix("\x01"))
        for first, last in _EMOTE_PLACE.findall(self.tags.get("emotes", "")):
            place = slice(int(first), int(last) + 1)
            characters[place] = [""] * len(characters[place])
        return "".join(characters)


def parse(frame: str | bytes) -> Iterator[Line]:
    """The lines of a frame. Those that aren't IRC are skipped."""
    text = frame if isinstance(frame, str) else frame.decode(errors="replace")
    # Not splitlines(): a viewer could type U+2028, then a line of their own making.
    for raw in text.split("\r\n"):
        if found := _LINE.fullmatch(raw):
            tags, sender, command, rest = found.groups("")
            middle, colon, trailing = rest.partition(" :")
            params = (*middle.split(), trailing) if colon else tuple(middle.split())
            yield Line(_tags(tags), sender.lower(), command, params)


def _tags(text: str) -> dict[str, str]:
    pairs = (tag.partition("=") for tag in text.split(";") if tag)
    return {name: re.sub(r"\\(.?)", _unescape, value) for name, _, value in pairs}


def _unescape(escape: re.Match[str]) -> str:
    return _ESCAPES.get(escape[1], escape[1])
