"""The pages, the JavaScript SDK and the schemas, as files to serve."""

import gzip
import hashlib
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from tapage_server.api import schemas
from tapage_server.limits.work_budget import in_thread
from tapage_server.registry import GAMES

_WEB = Path(__file__).parents[1] / "web"
# A wheel carries the SDK among the pages. A checkout keeps it in its own folder.
_SDK_PARENT = _WEB if (_WEB / "sdk").is_dir() else _WEB.parents[2] / "client_sdk" / "js"

# No segment can start with a dot, so a path never leaves its folder.
_PATH = re.compile(r"(/\w[\w.-]{0,63}){1,6}", re.ASCII)
# `web.1`, `web.2` and so on are the same folder, for a page that retries a failed download.
_GAME_FILE = re.compile(r"/games/(?P<game>[^/]+)/web(?:\.\d+)?/(?P<file>.+)")
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".ts": "text/plain; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}

# Trusted types make the browser refuse innerHTML, so a player's text can't become markup.
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; "
)
_PAGE_POLICY = _POLICY + "style-src 'self'; frame-src 'self'; frame-ancestors 'self'"
# OBS injects a streamer's CSS as a style element, and other studios frame their sources. The
# overlay has nothing to click, so a frame around it can trick nobody.
_OVERLAY_POLICY = _POLICY + "style-src 'self' 'unsafe-inline'; font-src data:"


class File(NamedTuple):
    body: bytes
    gzipped: bytes
    headers: dict[str, str]


async def fetch(path: str) -> File | None:
    """As `find`, but a schema is generated off the event loop, since that takes a while."""
    return await in_thread(None, lambda: find(path)) if path[1:] in schemas.NAMES else find(path)


def find(path: str) -> File | None:
    """The file at a URL's path. A page is named without its `.html`."""
    path = "/index" if path == "/" else path
    if not _PATH.fullmatch(path) or path.endswith(".html"):
        return None
    if path[1:] in schemas.NAMES:
        return _schema(path[1:])
    if in_game := _GAME_FILE.fullmatch(path):
        game = GAMES.get(in_game["game"])
        if game is None or game.web is None:
            return None
        source = game.web / in_game["file"]
    else:
        source = (_SDK_PARENT if path.startswith("/sdk/") else _WEB) / path[1:]
    source = source if source.suffix else source.with_suffix(".html")
    if source.suffix not in _TYPES or not source.is_file():
        return None
    return _load(source, source.stat().st_mtime_ns)


@cache
def _schema(name: str) -> File:
    return _file(Path(name), schemas.document(name))


def allowing_images(file: File, hosts: list[str]) -> File:
    """A page that may also load pictures from these hosts."""
    if not hosts or (policy := file.headers.get("Content-Security-Policy")) is None:
        return file
    policy = policy.replace("img-src ", f"img-src {' '.join(hosts)} ")
    return file._replace(headers=file.headers | {"Content-Security-Policy": policy})


@lru_cache(maxsize=256)
def _load(source: Path, modified: int) -> File:
    """`modified` is only part of the cache's key, so that an edited file is read again."""
    return _file(source, source.read_bytes())


def _file(source: Path, body: bytes) -> File:
    headers = {
        "Content-Type": _TYPES[source.suffix],
        "Cache-Control": "no-cache",
        "ETag": f'W/"{hashlib.sha256(body).hexdigest()[:16]}"',
        "Vary": "Accept-Encoding",
    }
    if source.suffix == ".html":
        policy = _OVERLAY_POLICY if source.stem == "overlay" else _PAGE_POLICY
        # A page's address may hold a code or a key.
        headers |= {"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}
    else:
        headers["Access-Control-Allow-Origin"] = "*"
    return File(body, gzip.compress(body, mtime=0), headers)
