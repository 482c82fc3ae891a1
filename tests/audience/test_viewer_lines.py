"""A crowd of viewers shares its work, and never stands in the players' way."""

import asyncio
from collections import Counter

import pytest

from tapage_protocol.v1.frames import Pulse
from tapage_server.audience.viewer_line import SLICE
from tapage_server.runtime.broadcast import viewer_group
from tapage_server.runtime.entry import welcomes
from testkit.stage import Stage
from testkit.waiting import until

CROWD = 3 * SLICE


class SlowReads:
    """Counts a store's reads, and while `open` is clear holds back their answers."""

    def __init__(self, store, monkeypatch):
        self.calls = Counter()
        self.open = asyncio.Event()
        self.open.set()
        for name in ("read", "holder", "versions", "attachment"):
            monkeypatch.setattr(store, name, self._slowed(name, getattr(store, name)))

    def _slowed(self, name, read):
        async def slowed(*arguments):
            self.calls[name] += 1
            answer = await read(*arguments)
            await asyncio.sleep(0)
            await self.open.wait()
            return answer

        return slowed


@pytest.fixture
async def stage():
    async with Stage(nodes=2) as stage:
        yield stage


@pytest.fixture
async def host(stage):
    host, *_ = await stage.seat()
    await host.do("create_key", scope="audience")
    return host


@pytest.fixture
def reads(stage, host, monkeypatch):
    return SlowReads(stage.store, monkeypatch)


@pytest.fixture(params=["code", "key"])
def credential(request, stage, host):
    room = stage.rooms()[0].replica.room
    return {"code": room.code} if request.param == "code" else {"key": room.keys[0].key}


def arrive(crowd, **fields):
    return asyncio.gather(*(viewer.ask("watch_room", **fields) for viewer in crowd))


async def test_a_slice_shares_its_reads_and_its_welcome(
    stage, host, reads, credential, monkeypatch
):
    await stage.actor().do("watch_room", **credential)
    reads.calls.clear()
    replays, replay = [], welcomes.replay
    monkeypatch.setattr(welcomes, "replay", lambda *a: replays.append(1) or replay(*a))
    crowd = [stage.actor() for _ in range(CROWD)]
    replies = await arrive(crowd, after_seq=1, **credential)
    assert {(r["recovered"], len(r["missed"])) for r in replies} == {(True, host.seq - 1)}
    assert reads.calls == Counter(read=3, holder=3 * ("code" in credential))
    assert len(replays) == 3


async def test_each_viewer_of_a_slice_gets_its_own_replay(stage, host):
    positions = [None, *range(host.seq + 2)]
    replies = await asyncio.gather(
        *(
            stage.actor().do("watch_room", id=str(seq), code=host.view["code"], after_seq=seq)
            for seq in positions
        )
    )
    for seq, reply in zip(positions, replies, strict=True):
        recovered = seq is not None and seq <= host.seq
        missed = list(range(seq + 1, host.seq + 1)) if recovered else []
        assert (reply["id"], reply["recovered"]) == (str(seq), recovered)
        assert [update["seq"] for update in reply["missed"]] == missed


async def test_players_are_answered_while_the_viewers_read(stage, host, reads):
    reads.open.clear()
    key = stage.rooms()[0].replica.room.keys[0].key
    arriving = arrive([stage.actor() for _ in range(CROWD)], key=key, after_seq=1)
    await until(lambda: reads.calls)
    await asyncio.wait_for(host.do("lock_room", locked=True), 10)
    reads.open.set()
    assert all(reply["recovered"] and reply["view"]["locked"] for reply in await arriving)


async def test_a_seat_passes_the_viewers_who_came_before_it(stage, host, reads, credential):
    crowd = [stage.actor() for _ in range(CROWD)]
    reads.open.clear()
    arriving = arrive(crowd, **credential)
    await until(lambda: reads.calls)
    reads.open.set()
    await stage.actor().do("rejoin_room", token=host.token, after_seq=1)
    assert sum(bool(viewer.received) for viewer in crowd) <= SLICE
    await arriving


async def test_those_who_have_gone_cost_no_read_and_get_no_welcome(stage, reads, credential):
    crowd = [stage.actor() for _ in range(CROWD)]
    reads.open.clear()
    arriving = arrive(crowd, **credential)
    await until(lambda: reads.calls)
    for viewer in crowd:
        viewer.gone = True
    reads.open.set()
    assert {reply["type"] for reply in await arriving} == {"error"}
    assert reads.calls.total() == 1


async def test_a_rejoin_whose_socket_has_gone_takes_no_seat(stage, host):
    abandoned = stage.actor()
    abandoned.gone = True
    assert (await abandoned.ask("rejoin_room", token=host.token))["type"] == "error"
    assert host.close_code is None


async def test_a_read_that_began_earlier_lets_nobody_in(stage, host, reads, credential):
    elsewhere = stage.actor(1)
    await stage.actor().do("watch_room", **credential)
    await elsewhere.do("rejoin_room", token=host.token)
    await stage.settle()
    (live,) = stage.nodes[0].rooms.values()
    stage.store.unsubscribe(live.id)  # Only a read can now tell this node of the change.
    reads.calls.clear()
    reads.open.clear()
    early = arrive([stage.actor()], key=live.replica.room.keys[0].key)
    await until(lambda: reads.calls)
    if "key" in credential:
        await elsewhere.do("revoke_key", **credential)
    else:
        await elsewhere.do("rotate_code")
    late = arrive([stage.actor()], **credential)
    await asyncio.sleep(0)
    reads.open.set()
    await early
    assert (await late)[0]["code"] in ("bad_token", "room_not_found")


async def test_a_crowd_is_written_to_by_slices_and_a_newcomer_adds_no_write(
    stage, host, monkeypatch
):
    monkeypatch.setattr(viewer_group, "SLICE_SECONDS", 3600)
    crowd = [stage.actor() for _ in range(3 * viewer_group.SLICE)]
    await arrive(crowd, code=host.view["code"])
    await host.do("lock_room", locked=True)
    await stage.actor().do("watch_room", code=host.view["code"])
    assert sum(viewer.view["locked"] for viewer in crowd) <= viewer_group.SLICE


async def test_every_slice_and_a_newcomer_get_the_updates_and_the_pulses_among_them(stage, host):
    *early, newcomer = crowd = [stage.actor() for _ in range(3 * viewer_group.SLICE + 1)]
    await arrive(early, code=host.view["code"])
    await host.do("lock_room", locked=True)
    await newcomer.do("watch_room", code=host.view["code"])
    stage.rooms()[0].broadcaster.announce(Pulse(watchers=len(crowd), drums=0, audience=None))
    await host.do("lock_room", locked=False)
    await until(lambda: all(viewer.seq == host.seq for viewer in crowd))
    seen = {(viewer.pulse["watchers"], viewer.view["locked"]) for viewer in crowd}
    assert seen == {(len(crowd), False)}
