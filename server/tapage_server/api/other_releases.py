"""Scripts that are asked for by a page of another release, during or after an upgrade.

A page must never get a mix of two releases' modules. So the request is sent round the proxy again,
to reach a node that has the script. If none does, the page is moved on to this release.
"""

from http import HTTPStatus
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response

from tapage_server.api import sources
from tapage_server.api.bundles import Bundles
from tapage_server.api.replies import reply

# Browsers follow at least 16 redirects.
MOST_HOPS = 15
_SCRIPT = {"Content-Type": sources.TYPES[".js"]}
_RELOAD = "location.reload(); await new Promise(() => {});"


def answer(path: str, request: Request, bundles: Bundles) -> Response | None:
    """None if the file is to be served as this node has it."""
    query = request.query_params
    source, version = sources.source_of(path), bundles.versions.get(path)
    if version:
        is_ours = query.get("v") == version
    else:
        is_ours = (
            not (source and bundles.stand_in_for(source)) or (bundles.folder / path[1:]).is_file()
        )
    if is_ours:
        return None
    # The browser's copy is of that release. And Chromium takes a 304 after a redirect as empty.
    if "If-None-Match" in request.headers:
        return reply(HTTPStatus.NOT_MODIFIED, b"", _SCRIPT | {"Cache-Control": "no-cache"})
    name, hops = path.rpartition("/")[2], query.get("hops", "")
    if len(hops) < MOST_HOPS:
        again = urlencode({**query, "hops": f"{hops}x"})
        return reply(HTTPStatus.TEMPORARY_REDIRECT, b"", {"Location": f"{name}?{again}"})
    if path.startswith(("/sdk/", "/games/")):
        return None
    if name == "main.js":
        return _script(f'import "./main.js?v={version}";')
    if version:
        return _script(_RELOAD)
    # On one of our own pages, only a board that imports more than the kit asks for a module.
    return _script(f'if (window.tapage) throw Error("Only the kit can be imported."); {_RELOAD}')


def _script(code: str) -> Response:
    return reply(HTTPStatus.OK, code, _SCRIPT)
