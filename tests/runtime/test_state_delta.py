"""What a commit costs the other nodes of its room: a few bytes, and no read."""

from itertools import count

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from tapage_server.runtime.codec import RoomWriter, Unreadable, read_room
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.state_delta import apply_delta
from testkit.stage import Stage

WORDS = ("lamp", "otter", "bridge", "violin", "carrot", "kettle")


@pytest.fixture
async def stage():
    async with Stage(nodes=3) as stage:
        yield stage


async def play_turns(stage, players, words):
    ids = map(str, count())
    for word in words:
        (active,) = [player for player in players if "propose" in player.view["actions"]]
        await active.do("propose", text=word, id=next(ids))
        for player in players:
            if "vote" in player.view["actions"]:
                await player.do("vote", fist=False, id=next(ids))
        await stage.wait(active.view["deadline"] - stage.now)


async def test_a_turn_publishes_a_fraction_of_the_state_and_nobody_reads(stage, monkeypatch):
    host, *_ = players = await stage.seat(6)
    await host.do("start_game")
    heard, reads, on_commit = [], [], LiveRoom.on_commit
    monkeypatch.setattr(LiveRoom, "on_commit", lambda r, c: heard.append(c) or on_commit(r, c))
    for node in stage.nodes:
        monkeypatch.setattr(node.services.store, "read", reads.append)
    await play_turns(stage, players, WORDS)
    monkeypatch.undo()

    state = (await stage.store.read(stage.rooms()[0].id)).state
    assert len(heard) == 2 * 5 * len(WORDS)
    assert (
        sum(len(commit.state) + len(commit.delta) for commit in heard) < len(heard) * len(state) / 4
    )
    assert reads == []
    assert all(player.view["used_words"] == list(WORDS) for player in players)


@pytest.mark.parametrize(
    "delta",
    [
        [{"weather": "rain"}, {}, {}, {}],
        [{}, {"weather": "rain"}, {}, {}],
        [{}, {"turn": {"weather": "rain"}}, {}, {}],
        [{}, {"timers": {"rain": 1}}, {}, {}],
        [{}, {}, {}, {"weather": {"drop": 0, "items": ["rain"]}}],
        [{}, {}, {}, {}, {"weather": "rain"}],
    ],
)
async def test_a_later_release_s_delta_is_refused_rather_than_trimmed(stage, delta):
    host, *_ = await stage.seat()
    await host.do("start_game")
    with pytest.raises(Unreadable):
        apply_delta(stage.rooms()[0].replica.room, msgpack.encode(delta))


async def test_a_room_that_everyone_has_left_can_still_be_read(stage):
    await stage.seat(1)
    empty = replace(stage.rooms()[0].replica.room, members=())
    assert read_room(RoomWriter().write(empty)) == empty
