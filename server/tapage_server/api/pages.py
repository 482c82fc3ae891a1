"""The route that serves files: compressed, and only when the client's copy is out of date."""

from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tapage_server.api import bundles, files, other_releases, sources
from tapage_server.api.context import context_of
from tapage_server.api.replies import redirect, reply
from tapage_server.limits.work_budget import in_thread
from tapage_server.registry import GAMES
from tapage_server.site import manifest
from tapage_server.site.languages import first_known

FOR_GOOD = "public, max-age=31536000, immutable"
FOR_A_DAY = "public, max-age=86400"

# Its own, so that no slow work in the default ones keeps a page waiting.
_THREADS = ThreadPoolExecutor(2, "pages")


async def page_or_file(request: Request) -> Response:
    return await in_thread(_THREADS, lambda: _answer(request))


def _answer(request: Request) -> Response:
    site, path = context_of(request).site, request.scope["path"]
    path = "/index" if path == "/" else path
    if not files.PATH.fullmatch(path.removesuffix("/")) or (
        path == "/admin" and not site.config.api_key
    ):
        raise HTTPException(HTTPStatus.NOT_FOUND)
    asked = request.query_params.get("lang", "")
    if path == "/legal" and asked and not first_known(asked):
        return reply(HTTPStatus.BAD_REQUEST, "Give ?lang=en or ?lang=fr.")
    language = first_known(f"{asked},{request.headers.get('Accept-Language', '')}")
    built = bundles.current()
    if built and (response := other_releases.answer(path, request, built)):
        return response
    if file := files.find(path, built, site, language):
        return _send(file, request)
    if path.endswith("/") and files.find(path[:-1], built, site):
        # Pages name their files by relative paths, which a final slash would shift.
        return redirect(f"../{path.split('/')[-2]}", request.scope["query_string"])
    raise HTTPException(HTTPStatus.NOT_FOUND)


def _send(file: files.File, request: Request) -> Response:
    headers = file.headers | {"Cache-Control": _lifetime(request, file)}
    if headers["ETag"] in "".join(request.headers.getlist("If-None-Match")):
        return reply(HTTPStatus.NOT_MODIFIED, b"", headers)
    if "gzip" in "".join(request.headers.getlist("Accept-Encoding")):
        return reply(HTTPStatus.OK, file.gzipped, headers | {"Content-Encoding": "gzip"})
    return reply(HTTPStatus.OK, file.body, headers)


def _lifetime(request: Request, file: files.File) -> str:
    # An installed app looks for its manifest where it first found it, so that has no version.
    if request.scope["path"] == f"/{manifest.PATH}":
        return FOR_A_DAY
    return FOR_GOOD if _names_its_version(request, file) else "no-cache"


def _names_its_version(request: Request, file: files.File) -> bool:
    in_game = sources.GAME_FILE.fullmatch(request.scope["path"])
    if in_game and (folder := GAMES[in_game["game"]].web):
        return in_game["number"] == sources.folder_version(folder)
    return request.query_params.get("v") == file.version


ROUTES = [Route("/{path:path}", page_or_file)]
