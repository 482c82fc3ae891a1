"""The pages, their scripts and styles, the JavaScript SDK and the schemas, as files to serve."""

import gzip
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from tapage_server.api import page_html, schemas, sources
from tapage_server.api.bundles import Bundles

# No segment can start with a dot, so a path never leaves its folder.
PATH = re.compile(r"(/\w[\w.-]{0,63}){1,6}", re.ASCII)


class File(NamedTuple):
    body: bytes
    gzipped: bytes
    headers: dict[str, str]
    version: str


def find(path: str, bundles: Bundles | None) -> File | None:
    """The file at a URL's path, bundled if it can be. A page is named without its `.html`."""
    if not PATH.fullmatch(path) or path.endswith(".html"):
        return None
    if path[1:] in schemas.NAMES:
        return _schema(path[1:])
    if bundles and path.endswith(".js") and (built := bundles.folder / path[1:]).is_file():
        file = _file(".js", built.read_bytes())
        return file._replace(version=bundles.versions.get(path, file.version))
    if (source := sources.source_of(path)) is None:
        return None
    if not source.suffix:
        is_page = source.parent == sources.WEB and source.with_suffix(".html").is_file()
        return _page(source.name, bundles) if is_page else None
    if source.suffix not in sources.TYPES or not source.is_file():
        return None
    return _file(source.suffix, source.read_bytes())


def _page(name: str, bundles: Bundles | None) -> File:
    def version_of(path: str) -> str:
        file = find(path, bundles)
        assert file, f"{name}.html names {path}, which doesn't exist."
        return file.version

    body, policy = page_html.render(name, version_of)
    file = _file(".html", body)
    # A page's address may hold a code or a key.
    headers = {"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}
    return file._replace(headers=file.headers | headers)


@cache
def _schema(name: str) -> File:
    return _file(Path(name).suffix, schemas.document(name))


def allowing_images(file: File, hosts: list[str]) -> File:
    """A page that may also load pictures from these hosts."""
    if not hosts or (policy := file.headers.get("Content-Security-Policy")) is None:
        return file
    policy = policy.replace("img-src ", f"img-src {' '.join(hosts)} ")
    return file._replace(headers=file.headers | {"Content-Security-Policy": policy})


@lru_cache(maxsize=256)
def _file(suffix: str, body: bytes) -> File:
    version = sources.hash_of(body)
    headers = {
        "Content-Type": sources.TYPES[suffix],
        "ETag": f'W/"{version}"',
        "Vary": "Accept-Encoding",
    }
    if suffix != ".html":
        headers["Access-Control-Allow-Origin"] = "*"
    return File(body, gzip.compress(body, mtime=0), headers, version)
