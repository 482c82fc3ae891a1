"""The Starlette app: every HTTP route, and what is answered when none applies."""

from http import HTTPStatus

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from tapage_server.api import catalog, health, pages, qr
from tapage_server.api.base_path import BasePath
from tapage_server.api.compression import Compression
from tapage_server.api.context import Context
from tapage_server.api.metering import Metering
from tapage_server.api.replies import reply
from tapage_server.api.v1.access import no_such_route
from tapage_server.api.v1.endpoint import error_reply
from tapage_server.api.v1.event_stream import RetryInStream
from tapage_server.api.v1.routes import ApiCors
from tapage_server.api.v1.routes import routes as api_routes
from tapage_server.engine.errors import Refused
from tapage_server.gateway.endpoint import NOT_FOUND, SOCKET_PATH


def create_app(context: Context) -> Starlette:
    app = Starlette(
        routes=[
            Route(SOCKET_PATH, _upgrade_required),
            *health.ROUTES,
            *catalog.ROUTES,
            *qr.ROUTES,
            *api_routes(),
            # Last, since it matches any path.
            *pages.ROUTES,
        ],
        middleware=[
            Middleware(BasePath, context.config),
            # These two come before the metering, since they apply to its refusals too.
            Middleware(ApiCors, context.config),
            Middleware(RetryInStream),
            Middleware(Metering),
            Middleware(Compression),
        ],
        exception_handlers={
            HTTPException: _http_error,
            ClientDisconnect: _incomplete_body,
            Refused: _refused,
        },
        max_body_size=context.config.max_frame_bytes,
    )
    app.state.context = context
    return app


async def _upgrade_required(_: Request) -> Response:
    """A real handshake never reaches the app: uvicorn hands its socket to the gateway."""
    message = "This is a WebSocket. Open it with a WebSocket client."
    return reply(HTTPStatus.UPGRADE_REQUIRED, message, {"Upgrade": "websocket"})


async def _http_error(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    # A path that holds a line break matches no pattern, not even the API's last.
    if error.status_code == HTTPStatus.NOT_FOUND and request.scope["path"].startswith("/api/"):
        return error_reply(no_such_route())
    if error.status_code == HTTPStatus.METHOD_NOT_ALLOWED and error.headers:
        methods = sorted(error.headers["Allow"].split(", "))
        return reply(error.status_code, f"Use {methods[0]}.", {"Allow": ", ".join(methods)})
    message = NOT_FOUND if error.status_code == HTTPStatus.NOT_FOUND else error.detail
    return reply(error.status_code, message, error.headers)


async def _refused(_: Request, error: Exception) -> Response:
    """Work that waits for a thread is refused if its address's budget stays spent."""
    assert isinstance(error, Refused)
    return error_reply(error)


async def _incomplete_body(_: Request, error: Exception) -> Response:
    """Nobody reads this reply. Without it, a client that hangs up would be logged as a failure."""
    return reply(HTTPStatus.BAD_REQUEST, "The body is incomplete.")
