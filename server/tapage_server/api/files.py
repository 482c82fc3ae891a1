"""The pages, their scripts and styles, the JavaScript SDK and the schemas, as files to serve."""

import gzip
import re
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from tapage_protocol.v1.room import Language
from tapage_server.api import page_html, schemas, sources
from tapage_server.api.bundles import Bundles
from tapage_server.site import manifest
from tapage_server.site.site import Site

# No segment can start with a dot, so a path never leaves its folder.
PATH = re.compile(r"(/\w[\w.-]{0,63}){1,6}", re.ASCII)
# An SVG that is opened by itself is a page of this site, and could otherwise run scripts.
_SVG_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"
)


class File(NamedTuple):
    body: bytes
    gzipped: bytes
    headers: dict[str, str]
    version: str


def find(
    path: str, bundles: Bundles | None, site: Site, language: Language | None = None
) -> File | None:
    """The file at a URL's path, bundled if it can be. A page is named without its `.html`."""
    if not PATH.fullmatch(path) or path.endswith(".html"):
        return None
    if path[1:] in schemas.NAMES:
        return _schema(path[1:])
    if path[1:] == manifest.PATH:
        return _file(".webmanifest", manifest.manifest(site, partial(_versioned, bundles, site)))
    if picture := site.folder.pictures.get(path.removeprefix("/site/")):
        return _file(Path(path).suffix, picture)
    if bundles and path.endswith(".js") and (built := bundles.folder / path[1:]).is_file():
        file = _file(".js", built.read_bytes())
        return file._replace(version=bundles.versions.get(path, file.version))
    if (source := sources.source_of(path)) is None:
        return None
    if not source.suffix:
        is_page = source.parent == sources.WEB and source.with_suffix(".html").is_file()
        return _page(source.name, bundles, site, language) if is_page else None
    if source.suffix not in sources.TYPES or not source.is_file():
        return None
    return _file(source.suffix, source.read_bytes())


def _versioned(bundles: Bundles | None, site: Site, path: str) -> str:
    file = find(f"/{path}", bundles, site)
    assert file, f"A page names {path}, which doesn't exist."
    return f"{path}?v={file.version}"


def _page(name: str, bundles: Bundles | None, site: Site, language: Language | None) -> File:
    body, policy = page_html.render(name, site, language, partial(_versioned, bundles, site))
    if hosts := site.config.allowed_avatar_hosts():
        policy = policy.replace("img-src ", f"img-src {' '.join(hosts)} ")
    file = _file(".html", body)
    # A page's address may hold a code or a key.
    headers = {"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}
    return file._replace(headers=file.headers | headers)


@cache
def _schema(name: str) -> File:
    return _file(Path(name).suffix, schemas.document(name))


@lru_cache(maxsize=256)
def _file(suffix: str, body: bytes) -> File:
    version = sources.hash_of(body)
    headers = {
        "Content-Type": sources.TYPES[suffix],
        "ETag": f'W/"{version}"',
        "Vary": "Accept-Encoding, Accept-Language" if suffix == ".html" else "Accept-Encoding",
    }
    if suffix != ".html":
        headers["Access-Control-Allow-Origin"] = "*"
    if suffix == ".svg":
        headers["Content-Security-Policy"] = _SVG_POLICY
    return File(body, gzip.compress(body, mtime=0), headers, version)
