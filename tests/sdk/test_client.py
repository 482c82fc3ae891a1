"""Finding a server and entering a room."""

import asyncio
import socket

import pytest

from tapage_sdk import Client, TapageError
from tapage_sdk._dialer import socket_url
from tests.sdk.frames import VIEW, error, welcome


@pytest.fixture
def dead_url():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"ws://127.0.0.1:{bound.getsockname()[1]}/ws"


@pytest.mark.parametrize(
    ("given", "endpoint"),
    [
        ("localhost:8765", "ws://localhost:8765/ws"),
        (" http://localhost:8765/ ", "ws://localhost:8765/ws"),
        ("HTTPS://example.org/games", "wss://example.org/games/ws"),
        ("ws://[::1]:8765/ws/", "ws://[::1]:8765/ws"),
    ],
)
def test_an_address_can_be_written_as_people_do(given, endpoint):
    assert socket_url(given) == endpoint


@pytest.mark.parametrize("url", ["", [], "ftp://localhost", "ws://localhost:port", "ws://[oops"])
def test_a_bad_address_is_refused_at_once(url):
    with pytest.raises(TapageError) as refusal:
        Client(url)
    assert refusal.value.code == "bad_url"


async def test_no_server_gives_one_line_without_credentials(dead_url):
    with pytest.raises(TapageError) as failure:
        await Client(dead_url.replace("//", "//me:chut@")).watch_room("BCDFGH")
    assert failure.value.code == "connection_failed"
    assert str(failure.value) == f"Can't connect to {dead_url}: connection refused."


@pytest.mark.parametrize("encoding", ["json", "msgpack"])
async def test_a_dead_server_and_the_proxy_are_passed_over(fake, dead_url, monkeypatch, encoding):
    monkeypatch.setenv("https_proxy", dead_url.replace("ws:", "http:").removesuffix("/ws"))
    monkeypatch.setenv("no_proxy", "")
    big = welcome(view=VIEW | {"used_words": ["x" * 2_000_000]})
    async with Client([dead_url, fake.url], encoding=encoding) as client:
        room, peer = await fake.admit(client.create_room("poing", name="Camille"), big)
        assert (room.code, room.you, room.token, room.seq) == ("BCDFGH", "p1", "secret", 10)
        assert peer.socket.subprotocol == f"tapage.v1.{encoding}"
        assert not peer.socket.protocol.extensions
    await peer.socket.wait_closed()
    assert (room.state, room.close_code, peer.socket.close_code) == ("closed", 1000, 1000)


async def test_a_join_whose_welcome_was_lost_is_retried_with_the_same_secret(fake, client):
    joining = asyncio.create_task(client.join_room("BCDFGH", "Camille"))
    first = await fake.accept()
    first.drop()
    second = await fake.accept(welcome())
    assert (await joining).state == "connected"
    assert first.greeting["secret"] == second.greeting["secret"]


async def test_a_refused_entry_raises_and_hangs_up(fake, client):
    joining = asyncio.create_task(client.join_room("BCDFGH", "Camille"))
    peer = await fake.accept()
    details = {"reason": "hot", "retry_after_ms": 5, "translations": {"fr": "Non."}}
    await peer.send(error(peer.greeting, "room_on_fire", **details))
    with pytest.raises(TapageError) as refusal:
        await joining
    assert refusal.value.args == ("room_on_fire", "No.", "hot", 5, {"fr": "Non."}, None)
    await peer.socket.wait_closed()


async def test_an_oversized_entry_fails(client):
    with pytest.raises(TapageError) as failure:
        await client.join_room("BCDFGH", "x" * 5000)
    assert failure.value.code == "too_big"


async def test_a_closed_client_enters_no_room(client):
    await client.close()
    with pytest.raises(TapageError, match="client is closed"):
        await client.watch_room("BCDFGH")
