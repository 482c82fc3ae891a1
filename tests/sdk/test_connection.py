"""Commands and reconnection, over real sockets."""

import asyncio

import pytest

from tapage_sdk import Client, TapageError, _connection
from testkit.proxy import Proxy
from tests.sdk.fake_server import fake_server
from tests.sdk.frames import ack, error, joined, missed, update, welcome


async def code_of(call):
    with pytest.raises(TapageError) as failure:
        await call
    return failure.value.code


async def test_a_command_is_resent_to_the_next_server(fake):
    async with fake_server() as other, Client([fake.url, other.url]) as client:
        room, peer = await fake.admit(client.join_room("BCDFGH", "Camille"))
        states = []
        room.on("state_changed", lambda change: states.append(change.state))
        voting = asyncio.create_task(room.vote(fist=True))
        vote = await peer.receive()
        peer.drop()
        peer = await other.accept(welcome(recovered=True))
        assert await peer.receive() == vote
        await peer.send(ack(vote, seq=9))
        assert (await voting).seq == 9
    assert states == ["reconnecting", "connected", "closed"]


async def test_the_step_is_that_of_the_call(seated):
    room, peer = seated
    call = room.vote(fist=True)
    await peer.send(update(11, step=4))
    await room.wait_for(lambda view: view.step == 4)
    voting = asyncio.create_task(call)
    vote = await peer.receive()
    await peer.send(error(vote, "stale_step"))
    assert (vote["step"], await code_of(voting)) == (3, "stale_step")


async def test_unavailable_is_retried_until_the_timeout(fake):
    async with Client(fake.url, timeout=2) as client:
        room, peer = await fake.admit(client.join_room("BCDFGH", "Camille"))
        voting = asyncio.create_task(room.vote(fist=True))
        vote = await peer.receive()
        await peer.send(error(vote, "unavailable"))
        assert await peer.receive() == vote
        assert await code_of(voting) == "timeout"


async def test_a_cancelled_call_holds_up_no_other(seated):
    room, peer = seated
    first, second, third = (asyncio.create_task(room.propose(text)) for text in "abc")
    await peer.receive()
    first.cancel()
    second.cancel()
    proposal = await peer.receive()
    await peer.send(ack(proposal))
    assert (proposal["text"], (await third).id) == ("c", proposal["id"])


async def test_an_oversized_or_unencodable_command_fails_alone(fake, seated):
    room, _ = seated
    assert await code_of(room.configure({"games": object()})) == "bad_message"
    assert await code_of(room.propose("\ud800")) == "bad_message"
    assert await code_of(room.propose("x" * 5000)) == "too_big"
    await fake.accept(welcome(recovered=True))
    assert (await room.ping()).seq == 10


@pytest.mark.parametrize("frame", [update(12), {"type": "update"}])
async def test_a_gap_or_an_unreadable_update_is_a_reason_to_resume(fake, seated, frame):
    room, peer = seated
    await peer.send(frame)
    peer = await fake.accept(welcome(11, missed=[missed(11, joined("Ana"))], recovered=True))
    assert peer.greeting["after_seq"] == 10
    assert (await anext(room.events())).name == "Ana"


async def test_a_silent_link_is_replaced(fake):
    async with Proxy(fake.url) as proxy, Client(proxy.url, heartbeat=0.25) as client:
        room, _ = await fake.admit(client.join_room("BCDFGH", "Camille"))
        proxy.stall()
        await fake.accept(welcome(50))
        assert (await anext(room.events())).type == "events_lost"


async def test_a_link_that_only_brings_frames_is_replaced(fake):
    async with Client(fake.url, heartbeat=0.25) as client:
        room, peer = await fake.admit(client.join_room("BCDFGH", "Camille"))
        peer.socket.transport.pause_reading()
        voting = asyncio.create_task(room.vote(fist=True))
        pulse = {"type": "pulse", "watchers": 0, "drums": 1, "audience": None}
        room.on("pulse", lambda _: peer.send(pulse))
        await peer.send(pulse)
        again = await fake.accept(welcome(recovered=True))
        await again.send(ack(await again.receive()))
        assert (await voting).seq == 10
        peer.drop()


async def test_the_backoff_grows_while_links_drop_after_their_welcome(fake, seated, monkeypatch):
    failures = []
    monkeypatch.setattr(_connection, "backoff", lambda count, *_: failures.append(count) or 0)
    _, peer = seated
    for _ in range(3):
        await peer.socket.close(1011)
        peer = await fake.accept(welcome(recovered=True))
    assert failures == [0, 1, 2]


async def test_only_a_final_refusal_ends_the_rejoining(fake, seated):
    room, peer = seated
    peer.drop()
    for code in ("unavailable", "rate_limited", "bad_token"):
        peer = await fake.accept()
        await peer.send(error(peer.greeting, code, message=code, farewell={"why": "lent"}))
    await room.wait_closed()
    assert room.farewell.why == "lent"
    assert (room.state, room.close_code, room.close_reason) == ("closed", None, "bad_token")


async def test_a_final_close_code_ends_everything_that_waits(seated):
    room, peer = seated
    voting = asyncio.create_task(room.vote(fist=True))
    waiting = asyncio.create_task(room.wait_for(lambda view: view.winners))
    await peer.receive()
    await peer.send(update(11, joined("Ana")))
    await peer.socket.close(4001)
    assert [event.name async for event in room.events()] == ["Ana"]
    assert [await code_of(call) for call in (voting, waiting, room.drum())] == ["closed"] * 3
    assert room.close_code == 4001


async def test_leaving_closes_the_room_and_its_socket(seated):
    room, peer = seated
    leaving = asyncio.create_task(room.leave_room())
    await peer.send(ack(await peer.receive()))
    await leaving
    await peer.socket.wait_closed()
    assert (room.state, room.close_code) == ("closed", 1000)


async def test_closing_while_reconnecting_leaves_no_task(fake, seated):
    room, peer = seated
    peer.drop()
    await fake.accept()
    await room.close()
    assert not [task for task in asyncio.all_tasks() if task.get_name().startswith("tapage")]
