"""The route that serves files: compressed, and only when the client's copy is out of date."""

from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tapage_server.api import files
from tapage_server.api.context import context_of
from tapage_server.api.replies import redirect, reply


async def page_or_file(request: Request) -> Response:
    path = request.scope["path"]
    if path == "/admin" and not context_of(request).config.api_key:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    if file := await files.fetch(path):
        return _send(
            files.allowing_images(file, context_of(request).config.allowed_avatar_hosts()), request
        )
    if path.endswith("/") and await files.fetch(path[:-1]):
        # Pages name their files by relative paths, which a final slash would shift.
        return redirect(f"../{path.split('/')[-2]}", request.scope["query_string"])
    raise HTTPException(HTTPStatus.NOT_FOUND)


def _send(file: files.File, request: Request) -> Response:
    if file.headers["ETag"] in "".join(request.headers.getlist("If-None-Match")):
        return reply(HTTPStatus.NOT_MODIFIED, b"", file.headers)
    if "gzip" in "".join(request.headers.getlist("Accept-Encoding")):
        return reply(HTTPStatus.OK, file.gzipped, file.headers | {"Content-Encoding": "gzip"})
    return reply(HTTPStatus.OK, file.body, file.headers)


ROUTES = [Route("/{path:path}", page_or_file)]
