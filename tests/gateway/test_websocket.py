"""Frames on a WebSocket: cut anywhere, malformed, too many, or none at all."""

import asyncio
import json
from random import Random

import pytest
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode

from tapage_server.gateway import keep_alive, websocket
from tapage_server.gateway.short_frames import short_message
from testkit.bare import seat
from testkit.waiting import until


def frame(opcode, payload, fin=True, mask=True):
    return Frame(opcode, payload, fin).serialize(mask=mask)


def ping(id_, padding=0):
    return json.dumps({"type": "ping", "id": id_, "padding": "x" * padding}).encode()


@pytest.mark.parametrize("seed", range(10))
async def test_messages_arrive_whole_and_in_order_in_any_pieces(dial, server, seed):
    client, dice, stream = await dial(server.url), Random(seed), b""
    await client.do("ping")
    for number in range(30):
        message = ping(str(number), dice.choice([0, 80, 200, 70_000]))
        if dice.random() < 0.6:
            stream += frame(dice.choice([Opcode.TEXT, Opcode.BINARY]), message)
        else:
            cut = dice.randrange(len(message))
            stream += frame(Opcode.TEXT, message[:cut], fin=False) + frame(Opcode.PING, b"hi")
            stream += frame(Opcode.CONT, message[cut:])
    (connection,) = server.websockets.connections.values()
    while stream:
        size = dice.choice([1, 1, 2, 3, 7, 100, 50_000])
        connection.socket.data_received(stream[:size])
        stream = stream[size:]
    assert [(await client.next("pong"))["id"] for _ in range(30)] == list(map(str, range(30)))


@pytest.mark.parametrize(
    ("stream", "close_code"),
    [
        (frame(Opcode.TEXT, ping("unmasked"), mask=False), 1002),
        (b"\xc1" + frame(Opcode.TEXT, ping("reserved bit"))[1:], 1002),
        (frame(Opcode.CONT, ping("no beginning")), 1002),
        (frame(Opcode.TEXT, b"{", fin=False) + frame(Opcode.TEXT, ping("intruder")), 1002),
        (frame(Opcode.TEXT, b"\xff"), 1007),
        (frame(Opcode.TEXT, b"\xc3", fin=False) + frame(Opcode.CONT, b"("), 1007),
        (b"\x81\xff" + (2**62).to_bytes(8), 1009),
        (frame(Opcode.TEXT, b" " * 200_000, fin=False) + frame(Opcode.CONT, b" " * 200_000), 1009),
    ],
    ids=range(8),
)
async def test_a_bad_frame_fails_the_connection_and_nothing_after_it_runs(
    dial, url, stream, close_code
):
    client = await dial(url)
    client.socket.transport.write(stream + frame(Opcode.TEXT, ping("after")))
    assert await client.closed() == close_code
    assert client.frames == []


async def test_a_flood_is_read_a_little_at_a_time_and_loses_nothing(dial, url):
    client = await dial(url)
    client.socket.transport.write(
        b"".join(frame(Opcode.TEXT, ping(str(n), 300)) for n in range(3000))
    )
    assert [(await client.next())["id"] for _ in range(3000)] == list(map(str, range(3000)))


async def test_a_silent_peer_is_dropped_and_one_that_answers_pings_is_not(dial, url, monkeypatch):
    monkeypatch.setattr(keep_alive, "SILENCE_SECONDS", 0.5)
    host, silent = await seat(dial, [url], 2)
    silent.socket.transport.pause_reading()
    await host.until(lambda _: not host.seat(silent.you)["connected"])
    await asyncio.wait_for(await host.socket.ping(), 10)
    await host.do("ping")


async def test_a_character_may_be_split_between_fragments(dial, url):
    client, message = await dial(url), '{"type":"ping","id":"é"}'.encode()
    stream = frame(Opcode.TEXT, message[:-3], fin=False) + frame(Opcode.CONT, message[-3:])
    client.socket.transport.write(stream)
    assert (await client.next("pong"))["id"] == "é"


async def test_a_binary_frame_that_is_not_utf8_is_only_a_bad_message(dial, url):
    client = await dial(url)
    await client.socket.send(b'{"type":"ping","id":"\xff"}')
    assert (await client.next())["code"] == "bad_message"


async def test_a_peer_that_ignores_our_close_is_dropped(dial, server, monkeypatch):
    monkeypatch.setattr(websocket, "CLOSE_SECONDS", 0.05)
    client = await dial(server.url)
    client.socket.transport.pause_reading()
    server.websockets.close_all()
    await until(lambda: not server.websockets.connections, 10)
    assert server.websockets.limiter.total == 0


async def test_an_upgrade_elsewhere_is_not_found(dial, url):
    with pytest.raises(InvalidStatus, match="404"):
        await dial(f"{url}/other")


def test_the_fast_path_reads_only_one_whole_short_frame():
    for size in range(126):
        payload = Random(size).randbytes(size)
        whole = frame(Opcode.BINARY, payload)
        assert short_message(whole) == payload
        assert short_message(whole[:-1]) is short_message(whole + b"a") is None
    others = [
        frame(Opcode.TEXT, bytes(126)),
        frame(Opcode.TEXT, b"unmasked", mask=False),
        frame(Opcode.TEXT, b"begun", fin=False),
        frame(Opcode.PING, b"control"),
    ]
    assert [short_message(other) for other in others] == [None] * 4


async def test_bytes_inside_a_frame_are_never_taken_for_a_frame(dial, server):
    client, inner = await dial(server.url), frame(Opcode.TEXT, ping("inner"))
    (connection,) = server.websockets.connections.values()
    for piece in (bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0]), inner):
        connection.socket.data_received(piece)
    assert (await client.next())["code"] == "bad_message"


@pytest.mark.parametrize(
    ("pieces", "close_code"),
    [
        ([frame(Opcode.TEXT, b"\xff")], 1007),
        ([frame(Opcode.TEXT, b"", fin=False)], 1002),
    ],
    ids=["not UTF-8", "in a fragmented message"],
)
async def test_the_fast_path_lets_no_bad_frame_through(dial, server, pieces, close_code):
    client = await dial(server.url)
    (connection,) = server.websockets.connections.values()
    for piece in (*pieces, frame(Opcode.TEXT, ping("after"))):
        connection.socket.data_received(piece)
    assert await client.closed() == close_code
    assert client.frames == []
