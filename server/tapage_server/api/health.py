"""What a proxy and Prometheus ask: `/healthz`, `/readyz` and `/metrics`."""

from http import HTTPStatus

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tapage_server.api.context import context_of
from tapage_server.api.replies import reply
from tapage_server.api.v1.access import has_api_key
from tapage_server.gateway.endpoint import STOPPING
from tapage_server.limits.addresses import is_private, is_proxy

PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")
"""How the names begin of the headers that a proxy adds."""
METRICS_REFUSAL = (
    "Metrics are for a private address that isn't in --trusted-proxies, with no proxy between. "
    "From elsewhere, give the server's --api-key, as `Authorization: Bearer KEY`."
)


async def alive(_: Request) -> Response:
    return reply(HTTPStatus.OK, "ok")


async def ready(request: Request) -> Response:
    context = context_of(request)
    if context.draining:
        return reply(HTTPStatus.SERVICE_UNAVAILABLE, STOPPING)
    if not await context.node.store_health.is_ready():
        return reply(HTTPStatus.SERVICE_UNAVAILABLE, "The store can't serve games: see the log.")
    return reply(HTTPStatus.OK, "ready")


async def metrics(request: Request) -> Response:
    if not (_is_direct_and_private(request) or has_api_key(request)):
        return reply(HTTPStatus.FORBIDDEN, METRICS_REFUSAL)
    text = context_of(request).node.services.metrics.render()
    return reply(HTTPStatus.OK, text, {"Content-Type": CONTENT_TYPE_LATEST})


def _is_direct_and_private(request: Request) -> bool:
    """A proxy's own address is private, whoever it speaks for."""
    peer = request.client.host if request.client else ""
    # Every program of this machine comes from loopback, so there only the headers tell a proxy.
    proxies = [net for net in context_of(request).config.proxy_networks() if not net.is_loopback]
    return (
        is_private(peer)
        and not is_proxy(peer, proxies)
        and not any(name.startswith(PROXY_HEADERS) for name in request.headers)
    )


ROUTES = [Route("/healthz", alive), Route("/readyz", ready), Route("/metrics", metrics)]
