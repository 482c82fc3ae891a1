"""Who may read `/metrics`."""

import httpx
import pytest

from testkit.backend import API_KEY, bearer
from testkit.http import fetch

PRIVATE = ["127.0.0.1", "10.1.2.3", "172.30.87.130", "192.168.1.9", "::1", "fd00::7", "fe80::1%lo"]
PUBLIC = ["203.0.113.7", "172.32.0.1", "100.64.0.1", "2001:db8::1", "2001::1", "2002:a00:1::", ""]


async def status(server, peer, headers=None):
    """Loopback has no other address to come from, so the app is called with no socket."""
    transport = httpx.ASGITransport(server.app, client=(peer, 1234))
    async with httpx.AsyncClient(transport=transport) as client:
        reply = await client.get("http://127.0.0.1/metrics", headers=headers)
    assert ("tapage_connections" in reply.text) == (reply.status_code == 200)
    return reply.status_code


async def test_a_private_address_needs_no_key(server):
    for peer in [*PRIVATE, "::ffff:10.1.2.3"]:
        assert await status(server, peer) == 200, peer


async def test_any_other_needs_the_key(api):
    for peer in [*PUBLIC, "::ffff:203.0.113.7"]:
        assert await status(api.server, peer) == 403, peer
        assert await status(api.server, peer, bearer("a-wrong-key")) == 403, peer
        assert await status(api.server, peer, bearer(API_KEY)) == 200, peer


async def test_an_empty_key_does_not_open_a_server_that_has_none(server):
    assert await status(server, PUBLIC[0], bearer("")) == 403


@pytest.mark.parametrize(
    "header", ["Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Via"]
)
async def test_a_request_through_a_proxy_needs_the_key_whatever_address_it_names(api, header):
    for value in ("127.0.0.1", ""):
        refusal = await fetch(api.server.port, "/metrics", **{header: value})
        assert refusal.status == 403 and b"--api-key" in refusal.body
        assert (await api.get("/metrics", headers={header: value})).status_code == 200


async def test_a_trusted_proxy_needs_the_key_and_its_neighbours_do_not(backend):
    server = (await backend(trusted_proxies="172.30.87.2")).server
    for proxy in ("172.30.87.2", "::ffff:172.30.87.2"):
        assert await status(server, proxy) == 403
        assert await status(server, proxy, bearer(API_KEY)) == 200
    assert await status(server, "172.30.87.130") == 200


async def test_prometheus_needs_no_key_on_a_machine_that_also_runs_the_proxy(backend):
    port = (await backend(trusted_proxies="127.0.0.1")).server.port
    assert (await fetch(port, "/metrics")).status == 200
    assert (await fetch(port, "/metrics", X_Forwarded_For="203.0.113.7")).status == 403
