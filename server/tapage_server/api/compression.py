"""Compressing the API's large replies."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

# A reply's compressed size shows whether a text in it repeats a secret in it. A room's view and the
# list of rooms hold codes and hidden cards beside what any visitor can type, so they are left out.
# The lobby holds only what anyone may read.
COMPRESSED_PATHS = ("/api/results", "/api/lobby", "/openapi.json")


class Compression:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._gzip = GZipMiddleware(app, compresslevel=5, thread_minimum_size=16 * 1024)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._gzip if scope["path"].startswith(COMPRESSED_PATHS) else self._app
        await app(scope, receive, send)
