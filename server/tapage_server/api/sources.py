"""Where the source of each file of the pages is, by its URL's path."""

import hashlib
import re
from functools import lru_cache
from pathlib import Path

from tapage_server.registry import GAMES

WEB = Path(__file__).parents[1] / "web"
# A wheel carries the SDK among the pages. A checkout keeps it in its own folder.
IS_CHECKOUT = not (WEB / "sdk").is_dir()
_SDK_PARENT = WEB.parents[2] / "client_sdk" / "js" if IS_CHECKOUT else WEB

TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".ts": "text/plain; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}

GAME_FILE = re.compile(r"/games/(?P<game>[^/]+)/web(?:\.(?P<number>\d+))?/(?P<file>.+)")
"""`web.N` is the same folder as `web`. N is its version, or counts a page's failed downloads."""


def source_of(path: str) -> Path | None:
    """It may not exist."""
    if in_game := GAME_FILE.fullmatch(path):
        game = GAMES.get(in_game["game"])
        return game.web / in_game["file"] if game and game.web else None
    return (_SDK_PARENT if path.startswith("/sdk/") else WEB) / path[1:]


def hash_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def hash_of_file(file: Path) -> str:
    return _hash_of_file(file, file.stat().st_mtime_ns)


@lru_cache(maxsize=1024)
def _hash_of_file(file: Path, modified: int) -> str:
    """`modified` is only part of the cache's key, so that an edited file is read again."""
    return hash_of(file.read_bytes())


def folder_version(folder: Path) -> str:
    """It changes with any file that is served from there. It is in digits, to fit in `web.N`."""
    files = sorted(file for file in folder.rglob("*") if file.suffix in TYPES and file.is_file())
    listing = [(file.relative_to(folder).as_posix(), hash_of_file(file)) for file in files]
    return str(int(hash_of(repr(listing).encode()), 16))
