"""Two nodes on one store, when hints are lost, replies are lost and time passes."""

import pytest

from tapage_server.rooms import codes, tokens
from tapage_server.runtime import replica
from tapage_server.runtime.upkeep.registration import room_with_code
from tapage_server.store.contract import HISTORY, StoreUnavailable
from testkit.memory import everything_in
from testkit.stage import TTL_MS, Stage


@pytest.fixture
async def stage():
    async with Stage(nodes=2) as stage:
        yield stage


def deafen(node):
    """Pub/sub dies without a word."""
    for room_id in node.rooms:
        node.services.store.unsubscribe(room_id)


def lose_next_reply(node, monkeypatch):
    store = node.services.store
    commit = store.commit

    async def commit_in_silence(*arguments):
        monkeypatch.undo()
        await commit(*arguments)
        raise StoreUnavailable("The reply was lost.")

    monkeypatch.setattr(store, "commit", commit_in_silence)


async def test_a_command_is_one_call_to_the_store_and_one_encoding(stage, monkeypatch):
    host, guest, _ = await stage.seat()
    watchers = [stage.actor() for _ in range(5)]
    calls, packed = [], []

    def pack(frame):
        packed.append(frame)
        return host.pack(frame)

    for watcher in watchers:
        watcher.pack = pack
        await watcher.do("watch_room", code=host.view["code"])
    for name in ("commit", "read", "versions", "claim", "count_room", "signal"):
        method = getattr(stage.store, name)
        monkeypatch.setattr(
            stage.store, name, lambda *a, m=method, n=name: calls.append(n) or m(*a)
        )
    packed.clear()
    await host.do("lock_room", locked=True)
    assert (calls, len(packed)) == (["commit"], 1)
    assert all(actor.view["locked"] for actor in (guest, *watchers))


async def test_a_node_that_heard_nothing_catches_up_on_patrol(stage):
    host, guest, _ = await stage.seat()
    deafen(guest.node)
    await host.do("lock_room", locked=True)
    await host.do("start_game")
    assert guest.view["status"] == "lobby"
    await stage.patrol()
    first, last = guest.frames[-2:]
    assert first["changes"] == {}
    assert (last["changes"]["locked"], last["changes"]["status"]) == (True, "playing")


async def test_a_stale_node_checks_before_it_refuses(stage):
    host, guest, _ = await stage.seat()
    deafen(guest.node)
    await host.do("transfer_host", player=guest.you)
    await guest.do("start_game")


async def test_a_stale_node_decides_again_after_a_conflict(stage):
    host, guest, _ = await stage.seat()
    await host.do("transfer_host", player=guest.you)
    deafen(guest.node)
    await host.do("leave_room")
    assert (await guest.ask("start_game"))["reason"] == "not_enough_players"


async def test_a_node_too_far_behind_starts_its_connections_again(stage):
    host, guest, _ = await stage.seat()
    deafen(guest.node)
    for number in range(HISTORY + 1):
        await host.do("lock_room", locked=bool(number % 2))
    await stage.patrol()
    assert guest.close_code == 1013
    welcome = await stage.actor().do("rejoin_room", token=guest.token, after_seq=guest.seq)
    assert (welcome["recovered"], welcome["missed"]) == (False, [])


async def test_someone_kicked_never_learns_the_next_code(stage):
    host, guest, _ = await stage.seat()
    watcher = stage.actor(1)
    await watcher.do("watch_room", code=host.view["code"])
    deafen(guest.node)
    await host.do("kick_player", player=guest.you)
    await host.do("rotate_code")
    await stage.patrol()
    assert (guest.close_code, watcher.close_code) == (4001, 4001)
    assert host.view["code"].encode() not in b"".join(guest.received + watcher.received)


async def test_a_retry_after_a_lost_reply_is_applied_once(stage, monkeypatch):
    host, guest, _ = await stage.seat()
    lose_next_reply(host.node, monkeypatch)
    assert (await host.ask("start_game", id="go"))["code"] == "unavailable"
    ack = await host.do("start_game", id="go")
    assert ack["seq"] == host.seq == guest.seq
    assert len(host.told("game_started")) == len(guest.told("game_started")) == 1


async def test_a_join_whose_reply_was_lost_leaves_no_ghost(stage, monkeypatch):
    host, *_ = await stage.seat()
    late = stage.actor()
    lose_next_reply(late.node, monkeypatch)
    join = {"code": host.view["code"], "name": "Late", "secret": "s3cret"}
    assert (await late.ask("join_room", **join))["code"] == "unavailable"
    await stage.settle()
    assert not host.seat("p4")["connected"]
    assert (await late.do("join_room", **join))["you"] == "p4"


async def test_a_deadline_fires_once_though_both_nodes_wait_for_it(stage):
    host, guest, _ = await stage.seat()
    await host.do("start_game")
    await stage.wait(30_000)
    assert len(host.told("dance_opened")) == len(guest.told("dance_opened")) == 1


async def test_an_empty_room_does_no_work_and_plays_no_turns(stage):
    actors = await stage.seat(away_ms=600_000)
    await actors[0].do("start_game")
    for actor in actors:
        await actor.drop()
    assert stage.rooms() == []
    await stage.wait(500_000)
    view = (await stage.actor().do("rejoin_room", token=actors[0].token))["view"]
    assert (view["phase"], view["cards_left"]) == ("thinking", 31)


async def test_an_idle_room_expires_with_its_code(stage):
    host, guest, _ = await stage.seat()
    await stage.wait(TTL_MS)
    await stage.patrol()
    assert (host.close_code, guest.close_code, stage.rooms()) == (4002, 4002, [])
    refusal = await stage.actor().ask("join_room", code=host.view["code"], name="Late")
    assert refusal["code"] == "room_not_found"
    assert (await stage.actor().ask("rejoin_room", token=host.token))["code"] == "bad_token"


async def test_an_active_room_keeps_its_code(stage):
    host, *_ = await stage.seat()
    for _ in range(5):
        await stage.wait(TTL_MS - 1)
        await host.do("lock_room", locked=False)
    await stage.wait(TTL_MS - 1)
    await stage.actor().do("watch_room", code=host.view["code"])


async def test_a_code_in_use_is_never_given_out(stage, monkeypatch):
    first, second = stage.actor(), stage.actor()
    draws = iter(["BBBBBB", "BBBBBB", "CCCCCC", "BBBBBB", "DDDDDD"])
    monkeypatch.setattr(codes, "draw", lambda _: next(draws))
    for actor in (first, second):
        await actor.do("create_room", game="poing")
    assert second.view["code"] == "CCCCCC"
    await second.do("rotate_code")
    assert second.view["code"] == "DDDDDD"
    assert await room_with_code(stage.store, "BBBBBB") == tokens.room_of(first.token)


async def test_the_store_holds_neither_tokens_nor_passwords(stage):
    host = stage.actor()
    await host.do("create_room", game="poing", name="Ana", password="sésame ouvre-toi")
    _, secret = host.token.split(".")
    state = everything_in(stage.store)
    assert b"Ana" in state
    assert all(word not in state for word in (secret.encode(), bytes.fromhex(secret), b"ouvre"))


@pytest.mark.parametrize("drawn", [0, 2**48 - 1])
async def test_luck_never_changes_the_size_of_a_commit(stage, monkeypatch, drawn):
    monkeypatch.setattr(replica, "getrandbits", lambda _: drawn)
    await stage.seat(1)
    assert [len(live.replica.version.commit) for live in stage.rooms()] == [12]
