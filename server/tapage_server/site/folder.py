"""Reading `--site-dir`. Whatever is wrong with it raises a Failure that names the file."""

import logging
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar
from xml.etree import ElementTree

from tapage_protocol.v1.room import Language
from tapage_server.decks.files import decode
from tapage_server.engine.decks.errors import DeckError
from tapage_server.site.languages import LANGUAGES
from tapage_server.terminal.failure import Failure

T = TypeVar("T")

LEGAL_NAMES = {language: f"legal.{language}.md" for language in LANGUAGES}
NAMES = ("logo.png", "logo.svg", "theme.css", *LEGAL_NAMES.values())
MOST_PNG_BYTES = 10_000_000
MOST_TEXT_BYTES = 500_000
"""Visitors download a text as it is, where a PNG is scaled down first."""
DEFAULT_BACKGROUND = "#1d1147"

_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_BACKGROUND = re.compile(r"--night\s*:\s*(#(?:[0-9a-fA-F]{3}){1,2})\b")
_XML_DECLARATION = re.compile(r"\A\s*<\?xml\s.*?\?>", re.DOTALL)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Folder:
    theme: str = ""
    background: str = DEFAULT_BACKGROUND
    """The theme's `--night`, for what no style sheet reaches: icons, and the browser's bars."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    """By file name. They stand in for those of web/site."""
    legal: dict[Language, str] = field(default_factory=dict)
    """In Markdown."""


def read_folder(directory: Path) -> Folder:
    paths, ignored = _sort_out(directory)

    def read(name: str, parse: Callable[[bytes], T], most: int = MOST_TEXT_BYTES) -> T | None:
        return _read(paths[name], parse, most) if name in paths else None

    theme = read("theme.css", _style_sheet) or ""
    background = [DEFAULT_BACKGROUND, *_BACKGROUND.findall(_CSS_COMMENT.sub("", theme))][-1]
    pictures = read("logo.png", lambda png: _pictures(png, background), MOST_PNG_BYTES) or {}
    if svg := read("logo.svg", _svg):
        pictures["logo.svg"] = svg
    legal = {language: read(name, _text) for language, name in LEGAL_NAMES.items()}
    for language, text in legal.items():
        if text == "":
            log.warning("%r is ignored: it is empty.", str(paths[LEGAL_NAMES[language]]))
    for path in ignored:
        log.warning("%r is ignored. --site-dir may hold %s.", str(path), ", ".join(NAMES))
    return Folder(theme, background, pictures, {key: text for key, text in legal.items() if text})


def _sort_out(directory: Path) -> tuple[dict[str, Path], list[Path]]:
    """Our files by their name in lower case, and the others."""
    try:
        # macOS, git and Kubernetes leave hidden files beside the real ones.
        entries = sorted(path for path in directory.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise Failure(f"--site-dir: can't read {str(directory)!r}: {error.strerror}.") from None
    paths: dict[str, Path] = {}
    for path in entries:
        if (name := path.name.lower()) in NAMES and paths.setdefault(name, path) != path:
            raise Failure(f"--site-dir has both {paths[name].name} and {path.name}: keep one.")
    return paths, [path for path in entries if path.name.lower() not in NAMES]


def _read(path: Path, parse: Callable[[bytes], T], most_bytes: int) -> T:
    try:
        if not path.is_file():
            raise ValueError("it isn't a file")
        if path.stat().st_size > most_bytes:
            raise ValueError(f"it is over {most_bytes // 1000:,} kB")
        return parse(path.read_bytes())
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Failure(f"--site-dir: can't use {str(path)!r}: {cause}.") from None


def _text(data: bytes) -> str:
    try:
        text = re.sub("\r\n?", "\n", decode(data))
    except DeckError:
        raise ValueError("it isn't plain text. Save it as UTF-8") from None
    if damage := re.search("[\0\ufffd]", text):
        line = text.count("\n", 0, damage.start()) + 1
        raise ValueError(f"line {line} has a damaged character. Type it again, and save as UTF-8")
    return text if text.strip() else ""


def _style_sheet(data: bytes) -> str:
    """It goes inside a page. CSS reads `\\/` as a slash, and HTML sees no closing tag in it."""
    return _text(data).replace("</", "<\\/")


def _svg(data: bytes) -> bytes:
    # It is served in UTF-8, whichever encoding it declared.
    svg = _XML_DECLARATION.sub("", _text(data)).encode()
    try:
        root = ElementTree.fromstring(svg)
    except ElementTree.ParseError as error:
        raise ValueError(f"it isn't an SVG picture ({error})") from None
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise ValueError('it must start with <svg xmlns="http://www.w3.org/2000/svg">')
    return svg


def _pictures(png: bytes, background: str) -> dict[str, bytes]:
    # Pillow weighs several megabytes, which a server with no logo needn't carry.
    from tapage_server.site.drawing import pictures_of

    return pictures_of(png, background)
