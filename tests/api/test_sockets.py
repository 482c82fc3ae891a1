"""Bodies, streams, and the limits and deadlines of HTTP sockets."""

import asyncio
import logging
import re
import socket
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import pytest
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from tapage_server.api import http_socket
from tapage_server.config import Config
from tapage_server.hosting import server as hosting
from tapage_server.limits.sockets import SOCKETS_PER_CONNECTION
from testkit.http import fetch, metric
from testkit.waiting import until

HALF_A_HEAD = b"GET /healthz HTTP/1.1\r\nHost: loc"


def get(path):
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


def post(path, body, length=None):
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length or len(body)}"
    return f"{head}\r\n\r\n".encode() + body


def add_routes(server):
    """`/echo` returns its body, and `/stream` sends whatever is put in the returned queue."""
    queue = asyncio.Queue()

    async def echo(request):
        return Response(await request.body())

    async def chunks():
        yield b"begun"
        while True:
            yield await queue.get()

    async def stream(_):
        return StreamingResponse(chunks())

    server.app.routes[:0] = [Route("/echo", echo, methods=["POST"]), Route("/stream", stream)]
    return queue


class RawClient:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    async def until(self, ending):
        return await asyncio.wait_for(self.reader.readuntil(ending), 20)

    async def closed(self):
        with suppress(ConnectionError):
            await asyncio.wait_for(self.reader.read(), 20)


@pytest.fixture
async def send():
    """Opens a socket to a server, and writes these bytes on it."""
    clients = []

    async def send(server, data):
        clients.append(RawClient(*await asyncio.open_connection("127.0.0.1", server.port)))
        clients[-1].writer.write(data)
        return clients[-1]

    yield send
    for client in clients:
        client.writer.transport.abort()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(http_socket, "CLIENT_SECONDS", 0.5)


@pytest.fixture(autouse=True)
def nothing_is_logged(caplog):
    yield
    assert [r for r in caplog.get_records("call") if r.levelno >= logging.WARNING] == []


async def test_a_post_with_a_body_gets_a_reply_and_its_socket_serves_again(server, send):
    add_routes(server)
    client = await send(server, post("/healthz", b'{"a": 1}'))
    refusal = await client.until(b"Use GET.\n")
    assert refusal.startswith(b"HTTP/1.1 405") and b"allow: GET, HEAD" in refusal
    client.writer.write(post("/echo", b'{"b": 2}'))
    assert (await client.until(b'{"b": 2}')).startswith(b"HTTP/1.1 200")


async def test_a_body_or_a_head_that_is_too_large_is_refused(server, send):
    add_routes(server)
    body = await send(server, post("/echo", b"", length=server.config.max_frame_bytes + 1))
    assert (await body.until(b"\r\n")).startswith(b"HTTP/1.1 413")
    head = await send(server, HALF_A_HEAD + b"a" * 66_000)
    assert (await head.until(b"\r\n")).startswith(b"HTTP/1.1 4")


@pytest.mark.parametrize(
    "data",
    [b"", HALF_A_HEAD, get("/healthz") + HALF_A_HEAD, post("/echo", b"{", length=1000)],
    ids=["nothing", "head", "second head", "body"],
)
async def test_a_half_sent_request_is_cut_off_though_it_trickles(server, send, impatient, data):
    add_routes(server)
    client = await send(server, data)
    closed = asyncio.create_task(client.closed())
    while not (await asyncio.wait([closed], timeout=0.1))[0]:
        client.writer.write(b"a" if data else b"")
    await closed
    await until(lambda: not server.http.requests and not server.http.sockets)


async def test_a_stream_and_a_websocket_outlive_that_deadline(server, send, dial, impatient):
    queue = add_routes(server)
    listener, player = await send(server, get("/stream")), await dial(server.url)
    await listener.until(b"begun")
    await (await send(server, HALF_A_HEAD)).closed()
    queue.put_nowait(b"later")
    await listener.until(b"later")
    await player.do("ping")


async def test_a_stream_that_is_not_read_is_cut_off(server, send, impatient):
    queue = add_routes(server)
    listener = await send(server, get("/stream"))
    listener.writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    await listener.until(b"begun")
    for chunk in [bytes(2**20)] * 32:
        queue.put_nowait(chunk)
    await until(lambda: not server.http.requests and not server.http.sockets)


async def test_a_stream_does_not_hold_up_a_stop(send, monkeypatch):
    monkeypatch.setattr(hosting, "STOP_SECONDS", 0.05)
    async with hosting.Server(Config(port=0)) as server:
        add_routes(server)
        listener = await send(server, get("/stream"))
        await listener.until(b"begun")
    await listener.closed()
    await until(lambda: not server.http.requests)


async def test_idle_sockets_make_way_for_websockets_from_their_address(serve, send, dial):
    server = await serve(max_connections_per_address=2)
    queue = add_routes(server)
    listener = await send(server, get("/stream"))
    await listener.until(b"begun")
    for _ in range(3 * SOCKETS_PER_CONNECTION):
        await (await send(server, get("/healthz"))).until(b"ok\n")
    assert len(server.http.sockets) <= 2 * SOCKETS_PER_CONNECTION
    for _ in range(2):
        await (await dial(server.url)).do("ping")
    queue.put_nowait(b"later")
    await listener.until(b"later")
    listener.writer.close()


async def test_an_address_whose_sockets_are_all_being_answered_gets_no_more(serve, send):
    server = await serve(max_connections_per_address=1)
    add_routes(server)
    for _ in range(SOCKETS_PER_CONNECTION):
        await (await send(server, get("/stream"))).until(b"begun")
    await (await send(server, get("/stream"))).closed()
    assert len(server.http.requests) == SOCKETS_PER_CONNECTION
    server.http.abort_all()


async def test_a_trusted_proxy_is_held_only_to_the_total(serve, send, dial, monkeypatch):
    monkeypatch.setattr(hosting, "SPARE_SOCKETS", 10)
    server = await serve(
        trusted_proxies="127.0.0.1", max_connections_per_address=1, max_connections=10
    )
    player = await dial(server.url)
    oldest, *_ = [await send(server, HALF_A_HEAD) for _ in range(19)]
    await until(lambda: len(server.http.sockets) == 19)
    assert (await fetch(server.port, "/healthz")).status == 200
    await oldest.closed()
    await player.do("ping")
    assert await metric(server.port, 'tapage_dropped_clients_total{reason="max_connections"}') >= 1


def upgrade(path, version=13):
    headers = "Connection: Upgrade\r\nUpgrade: websocket\r\n"
    headers += f"Sec-WebSocket-Version: {version}\r\nSec-WebSocket-Key: {'A' * 22}=="
    return get(path).replace(b"\r\n\r\n", f"\r\n{headers}\r\n\r\n".encode())


REQUESTS = {
    "page": (get("/"), 200),
    "stream": (get("/stream"), 200),
    "redirect": (get("/playground/"), 308),
    "unknown": (get("/api/nothing"), 404),
    "wrong method": (post("/healthz", b"x"), 405),
    "large body": (post("/echo", b"x", 10**9), 413),
    "failure": (get("/fail"), 500),
    "malformed": (b"Hello?\r\n\r\n", 400),
    "upgrade": (upgrade("/ws"), 101),
    "upgrade elsewhere": (upgrade("/nothing"), 404),
    "old upgrade": (upgrade("/ws", version=8), 400),
}


@pytest.mark.parametrize(("data", "status"), REQUESTS.values(), ids=REQUESTS)
async def test_every_reply_has_one_date_which_is_now(server, send, caplog, data, status):
    if status == 500:
        caplog.set_level(logging.CRITICAL, "uvicorn.error")
    add_routes(server)
    server.app.routes.insert(0, Route("/fail", lambda _: 1 / 0))
    before = int(time.time())
    head = (await (await send(server, data)).until(b"\r\n\r\n")).decode()
    assert head.startswith(f"HTTP/1.1 {status} ")
    (date,) = re.findall(r"^date: (.* GMT)", head, re.I | re.M)
    assert before <= parsedate_to_datetime(date).timestamp() <= time.time()
