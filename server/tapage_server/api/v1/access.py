"""Who a request comes from: the operator, or the bearer of a room's key."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from hmac import compare_digest

from starlette.requests import Request

from tapage_protocol.v1.errors import Reason
from tapage_server.api.context import context_of
from tapage_server.engine.errors import Refused
from tapage_server.limits.addresses import client_address


def bearer(request: Request) -> str:
    scheme, _, credential = request.headers.get("Authorization", "").partition(" ")
    return credential.strip() if scheme.lower() == "bearer" else ""


def address_of(request: Request) -> str:
    peer = request.client.host if request.client else ""
    proxies = context_of(request).config.proxy_networks()
    return client_address(peer, request.headers.getlist("X-Forwarded-For"), proxies)


def has_api_key(request: Request) -> bool:
    expected = context_of(request).config.api_key
    # Hashed first, so that the time taken doesn't depend on the key's length either.
    digests = (sha256(key.encode()).digest() for key in (bearer(request), expected))
    return compare_digest(*digests) and bool(expected)


def require_api_key(request: Request) -> None:
    context = context_of(request)
    if not context.config.api_key:
        raise no_such_route()
    with throttled(request):
        if not has_api_key(request):
            message = "Give the server's --api-key, as `Authorization: Bearer KEY`."
            raise Refused("bad_token", message, Reason.BAD_API_KEY)
    context.websockets.rates.api.take()


def room_key(request: Request, *, in_query: bool = False) -> str:
    """The key that a request gives, right or wrong. Each has a connection's rate of commands."""
    key = bearer(request) or (request.query_params.get("key", "") if in_query else "")
    websockets = context_of(request).websockets
    websockets.rates.load_shedder.check()
    websockets.rates.requests.of(f"{address_of(request)} {key[:64]}").take()
    return key


def chat_key(request: Request) -> str:
    """The same for a chat's line. Only its address's budget of work limits their pace.

    A tool sends a request for each line, and never sends a refused one again.
    """
    context_of(request).websockets.rates.viewers_load_shedder.check()
    return bearer(request) or request.query_params.get("key", "")


@contextmanager
def throttled(request: Request) -> Iterator[None]:
    """Count a wrong credential against its address. A right one works however many there were."""
    try:
        yield
    except Refused as refusal:
        if refusal.code == "bad_token":
            context_of(request).websockets.rates.failures.of(address_of(request)).take()
        raise


def no_such_route() -> Refused:
    message = (
        "There is no such route: see /openapi.json. Most need the server to have an --api-key."
    )
    return Refused("room_not_found", message, Reason.NO_SUCH_ROUTE)
