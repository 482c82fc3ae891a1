"""Which of the API's replies are compressed."""

import asyncio
import gzip
import json
from threading import current_thread

import pytest
from starlette.middleware.gzip import GZipResponder

from tapage_sdk import Client
from tapage_server.config import Config
from tapage_server.hosting.server import Server
from testkit.http import fetch
from tests.api.test_off_the_loop import threads_calling

API_KEY = "k" * 32


@pytest.fixture
async def server():
    async with Server(Config(port=0, no_rate_limits=True, api_key=API_KEY)) as server:
        yield server


@pytest.fixture
async def host(server):
    async with Client(server.url) as client:
        host = await client.create_room("poing", name="Ana")
        for command in (host.add_bot, host.add_bot, host.start_game, host.end_game):
            await command()
        for name in ("Bob", "Cleo", "Dan", "Eve"):
            await client.create_room("poing", name=name)
        while (await fetch(server.port, f"/api/results/{host.view.result.id}")).status != 200:
            await host.ping()
        yield host


async def test_a_recap_is_compressed_for_those_who_accept_it(server, host):
    path = f"/api/results/{host.view.result.id}"
    plain = await fetch(server.port, path)
    small = await fetch(server.port, path, Accept_Encoding="gzip")
    assert gzip.decompress(small.body) == plain.body
    assert len(small.body) < len(plain.body) / 2
    assert "Accept-Encoding" in small.headers["Vary"]


async def test_a_large_reply_is_compressed_off_the_event_loop(server, monkeypatch):
    threads = threads_calling(monkeypatch, GZipResponder, "_compress_body")
    await fetch(server.port, "/openapi.json", Accept_Encoding="gzip")
    assert threads and current_thread() not in threads


async def test_no_reply_with_a_live_rooms_secrets_and_its_texts_is_compressed(server, host):
    key = (await host.create_key(scope="overlay")).key
    for path, secret in (
        ("/api/rooms", API_KEY),
        (f"/api/rooms/{host.code}", API_KEY),
        ("/api/view", key),
    ):
        headers = {"Accept_Encoding": "gzip", "Authorization": f"Bearer {secret}"}
        response = await fetch(server.port, path, **headers)
        assert b"Ana" in response.body and len(response.body) > 500, path


async def test_the_lobby_is_compressed():
    config = Config(port=0, no_rate_limits=True, public=True)
    async with Server(config) as server, Client(server.url) as client:
        for _ in range(8):
            await client.create_room("poing", name="Ana", listed=True)
        while len(json.loads((await fetch(server.port, "/api/lobby")).body)["rooms"]) < 8:
            await asyncio.sleep(0)
        small = await fetch(server.port, "/api/lobby", Accept_Encoding="gzip")
        assert len(json.loads(gzip.decompress(small.body))["rooms"]) == 8
