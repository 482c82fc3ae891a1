"""What really crosses a socket fits the schema, and doctored frames don't."""

import argparse
import json

import msgspec
import pytest
from jsonschema import Draft202012Validator
from websockets.asyncio.connection import Connection
from websockets.frames import Opcode

from tapage_protocol.schema.json_schema import json_schema
from tapage_protocol.schema.nodes import ref
from tapage_protocol.v1.catalog import FRAMES, GAMES
from tapage_server.admin.policy import Announcement
from tapage_server.gateway.websocket import WebSocket
from tapage_server.tools import demo
from testkit.bare import seat, start

DEFINITIONS = json_schema()["$defs"]


def fits(frame, union):
    return Draft202012Validator({"$defs": DEFINITIONS} | ref(union)).is_valid(frame)


@pytest.fixture
def tapped(monkeypatch):
    """Each distinct frame that reaches either end of a socket, by the union that it must fit."""
    frames = {"Command": {}, "Frame": {}}
    codecs = {Opcode.TEXT: msgspec.json, Opcode.BINARY: msgspec.msgpack}
    receive, deliver = Connection.process_event, WebSocket._deliver

    def tap(connection, frame):
        if frame.opcode in codecs:
            frames["Frame"][bytes(frame.data)] = codecs[frame.opcode].decode(frame.data)
        receive(connection, frame)

    def tap_server(socket, message, is_text):
        codec = msgspec.msgpack if socket.subprotocol == "tapage.v1.msgpack" else msgspec.json
        frames["Command"][message] = codec.decode(message)
        deliver(socket, message, is_text)

    monkeypatch.setattr(WebSocket, "_deliver", tap_server)
    monkeypatch.setattr(Connection, "process_event", tap)
    return frames


def misfits(tapped):
    return [frame for union in tapped for frame in tapped[union].values() if not fits(frame, union)]


@pytest.mark.parametrize("game", GAMES)
async def test_every_frame_of_a_whole_game_fits(game, url, tapped):
    args = argparse.Namespace(game=game, url=url, fast=True, language="en")
    await demo._demo(args)

    events = {
        event["type"] for frame in tapped["Frame"].values() for event in frame.get("events", ())
    }
    assert {"game_started", "tokens_moved", "game_ended"} <= events
    assert len(tapped["Command"]) > 10
    assert misfits(tapped) == []


@pytest.mark.parametrize("encoding", ["json", "msgpack"])
async def test_every_kind_of_frame_fits(encoding, server, url, dial, tapped):
    host, *_ = players = await seat(dial, [url], mode="spoken")
    await start(players)
    key = (await host.do("create_key", scope="audience"))["key"]
    watcher = await dial(url, encoding)
    assert (await watcher.do("watch_room", key=key, after_seq=1))["missed"]
    await watcher.do("ping", id="a")
    assert (await watcher.ask("end_game"))["reason"]
    await watcher.next("pulse")
    await server.node.services.policy.announce(Announcement("Back soon", None, False))
    await watcher.next("notice")
    host, *_ = await seat(dial, [url], game="devine_tete", first="p1")
    await host.do("start_game")
    guesser = await dial(url, encoding)
    await guesser.do("watch_room", code=host.view["code"])
    await guesser.do("audience_guess", text="Zorro")
    await guesser.next("guess_score")
    await host.do("give_up")
    await guesser.next("guess_tally")
    await host.do("end_game")
    await host.do("open_queue", open=True)
    key = (await host.do("create_key", scope="audience"))["key"]
    viewer = await dial(url, encoding)
    await viewer.do("watch_room", key=key, secret="a long random string")
    await viewer.do("join_queue", name="Vic")
    if not any(frame["type"] == "queue_place" for frame in viewer.frames):
        await viewer.next("queue_place")
    await host.do("seat_from_queue")
    await viewer.next("seat_offer")

    assert {frame["type"] for frame in tapped["Frame"].values()} == FRAMES.keys()
    assert misfits(tapped) == []


async def test_a_doctored_frame_does_not_fit(url, dial):
    welcome = await (await dial(url)).do("create_room", game="poing", name="Camille")
    view = welcome["view"]
    update = {"type": "update", "seq": 1, "at": 0, "events": [], "changes": {}}
    assert fits(welcome, "Frame")
    assert fits(update | {"a_later_field": 1}, "Frame")
    for frame in (
        welcome | {"seq": "1"},
        welcome | {"view": view | {"game": "devine_tete"}},
        welcome | {"view": {key: view[key] for key in view if key != "table"}},
        welcome | {"view": view | {"settings": {}}},
        update | {"events": [{"type": "fist_vote", "player": "p1"}]},
        update | {"changes": {"table": [{"id": "a"}]}},
        {"type": "ack", "seq": 1},
        {"type": "error", "id": None, "code": "oops", "message": "Oops."},
        {"type": "ping"},
    ):
        assert not fits(frame, "Frame"), frame


@pytest.mark.parametrize(
    "command",
    [
        {"type": "vote"},
        {"type": "vote", "fist": "yes"},
        {"type": "ping", "step": -1},
        {"type": "create_room", "game": "chess"},
        {"type": "create_room", "game": "poing", "settings": {"vote_sm": 1000}},
        {"type": "create_room", "game": "poing", "settings": {"games": 0}},
    ],
)
async def test_the_schema_and_the_server_refuse_the_same_command(command, url, dial):
    assert not fits(command, "Command")
    reply = await (await dial(url)).ask_raw(json.dumps(command))
    assert reply["code"] == "bad_message"
