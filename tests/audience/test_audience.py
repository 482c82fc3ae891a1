"""The audience's advisory vote, across two nodes."""

import asyncio

import pytest
from msgspec import msgpack

from tapage_server.audience import ledger
from tapage_server.audience import pulse as audience
from tapage_server.audience import votes as audience_votes
from tapage_server.engine.play import AUDIENCE_LAG_MS
from tapage_server.store.contract import Cursor, StoreUnavailable
from testkit.stage import Stage
from testkit.waiting import until
from tests.audience.lists import stored


class Show:
    async def open(self, stage):
        self.stage = stage
        self.players = await stage.seat(3)
        self.host = self.players[0]
        scopes = ("audience", "chat", "overlay")
        self.keys = {s: (await self.host.do("create_key", scope=s))["key"] for s in scopes}
        await self.host.do("start_game")
        return self

    async def viewer(self, node, scope="audience", **fields):
        viewer = self.stage.actor(node)
        ticket = {"key": self.keys[scope]} if scope else {"code": self.host.view["code"]}
        await viewer.do("watch_room", **ticket, **fields)
        return viewer

    async def propose(self, text):
        await next(p for p in self.players if "propose" in p.view["actions"]).do(
            "propose", text=text
        )

    async def all_see(self, fists, approvals):
        wanted = {"step": self.host.view["poll"]["step"], "fists": fists, "approvals": approvals}
        await until(lambda: all(player.pulse.get("audience") == wanted for player in self.players))


@pytest.fixture
async def show(monkeypatch):
    monkeypatch.setattr(audience, "PULSE_SECONDS", 0.005)
    monkeypatch.setattr(ledger, "GATHER_SECONDS", 0.001)
    async with Stage(nodes=2) as stage:
        yield await Show().open(stage)


async def test_a_connection_with_no_secret_has_one_vote_and_nothing_is_committed(show):
    viewers = [await show.viewer(0), await show.viewer(1), await show.viewer(1, None)]
    assert (await viewers[0].ask("audience_vote", fist=True))["reason"] == "no_poll"
    await show.propose("a lamp")
    seq = show.host.seq
    for viewer in viewers * 2:
        await viewer.do("audience_vote", fist=True)
    await show.all_see(3, 0)
    await viewers[1].do("audience_vote", fist=False)
    await viewers[2].drop()
    await show.all_see(2, 1)
    assert (show.host.seq, show.host.view["vote"]["fists"]) == (seq, [])


@pytest.mark.parametrize("nodes", [(0, 0, 0), (0, 1, 0), (1, 0, 1)])
async def test_a_viewer_has_one_vote_on_whichever_nodes_they_come_back_to(show, nodes):
    await show.propose("a lamp")
    seq = show.host.seq
    await (await show.viewer(0, secret="another")).do("audience_vote", fist=True)
    for node, fist in zip(nodes, (True, False, True), strict=True):
        viewer = await show.viewer(node, secret="mine")
        await viewer.do("audience_vote", fist=fist)
        await viewer.drop()
        await show.all_see(1 + fist, 1 - fist)
    assert show.host.seq == seq


async def test_the_later_of_two_tabs_counts(show):
    await show.propose("a lamp")
    first, second = [await show.viewer(node, secret="mine") for node in (0, 1)]
    await first.do("audience_vote", fist=True)
    await second.do("audience_vote", fist=False)
    await show.all_see(0, 1)


async def test_a_node_that_missed_a_signal_catches_up(show, monkeypatch):
    await show.propose("a lamp")
    viewer, lost = await show.viewer(0), []

    async def lose(room, signal):
        lost.append(signal)

    with monkeypatch.context() as patch:
        patch.setattr(show.stage.store, "signal", lose)
        await viewer.do("audience_vote", fist=True)
        await show.stage.settle()
    assert b"votes" in lost
    assert show.players[1].pulse.get("audience") is None
    await show.stage.patrol()
    await show.all_see(1, 0)


async def test_a_full_vote_takes_changes_but_no_new_viewer(show, monkeypatch):
    monkeypatch.setattr(audience_votes, "MOST_VOTERS", 2)
    await show.propose("a lamp")
    first, second, third = [await show.viewer(node) for node in (0, 1, 0)]
    for viewer in (first, second):
        await viewer.do("audience_vote", fist=True)
    await show.all_see(2, 0)
    assert (await third.ask("audience_vote", fist=True))["reason"] == "too_many_voters"
    await first.do("audience_vote", fist=False)
    await show.all_see(1, 1)


async def test_of_an_earlier_releases_signals_only_the_watchers_count(show):
    await show.propose("a lamp")
    await (await show.viewer(0)).do("audience_vote", fist=True)
    count = {"step": show.host.view["poll"]["step"], "fists": 3, "approvals": 2, "chats": {}}
    guesses = {"seq": 1, "guesses": [], "outcomes": [], "asks_for_all": True}
    for signal in (guesses, {"node": "old", "watchers": 5, "drums": 0, "count": count}):
        await show.stage.store.peer().signal(show.stage.rooms()[0].id, msgpack.encode(signal))
    await until(lambda: show.host.pulse.get("watchers") == 6)
    await show.all_see(1, 0)


async def test_a_crowds_votes_share_writes_and_are_answered_once_stored(show, monkeypatch):
    await show.propose("a lamp")
    viewers = [await show.viewer(0) for _ in range(300)]
    await show.stage.settle()
    follow_list, writes, slow_disk = show.stage.store.follow_list, [], asyncio.Event()

    async def held(room, name, after, item):
        writes.extend(filter(None, [item]))
        await slow_disk.wait()
        return await follow_list(room, name, after, item)

    monkeypatch.setattr(show.stage.store, "follow_list", held)
    votes = [asyncio.create_task(viewer.do("audience_vote", fist=True)) for viewer in viewers]
    await until(lambda: writes)
    await show.host.do("lock_room", locked=True)  # The players don't wait behind it.
    assert not any(vote.done() for vote in votes)
    slow_disk.set()
    await asyncio.gather(*votes)
    assert len(writes) == 2
    await show.all_see(300, 0)


async def test_a_vote_that_the_store_fails_is_refused_and_may_be_sent_again(show, monkeypatch):
    async def fail(*_):
        raise StoreUnavailable("down")

    await show.propose("a lamp")
    viewer = await show.viewer(0)
    with monkeypatch.context() as outage:
        outage.setattr(show.stage.store, "follow_list", fail)
        reply = await viewer.ask("audience_vote", fist=True)
    assert (reply["code"], reply["reason"]) == ("unavailable", "store")
    assert not stored(show.stage)
    await viewer.do("audience_vote", fist=True)
    await show.all_see(1, 0)


async def test_the_end_of_a_store_is_kept_for_the_players(show, monkeypatch):
    async def nearly_full():
        return 0.8

    viewer = await show.viewer(0)
    monkeypatch.setattr(show.stage.store, "fullness", nearly_full)
    await show.stage.patrol()
    await show.propose("a lamp")
    reply = await viewer.ask("audience_vote", fist=True)
    assert (reply["code"], reply["reason"]) == ("unavailable", "store")
    assert "nearly full" in reply["message"] and not stored(show.stage)


@pytest.mark.parametrize("limit", ["MOST_ITEMS", "MOST_WASTE"])
async def test_changing_a_vote_for_ever_stores_no_more(show, monkeypatch, limit):
    monkeypatch.setattr(ledger, limit, 10)
    await show.propose("a lamp")
    await (await show.viewer(0, "chat")).do("audience_tally", fists=10, approvals=5)
    one_vote, viewers = len(stored(show.stage)), [await show.viewer(node) for node in (0, 1)]
    for turn in range(60):
        await asyncio.gather(*(one.do("audience_vote", fist=turn % 2 == 1) for one in viewers))
        assert len(stored(show.stage)) < 16 * one_vote
    await show.all_see(12, 5)


async def test_a_damaged_item_costs_only_its_own_votes(show):
    await show.propose("a lamp")
    await (await show.viewer(0)).do("audience_vote", fist=True)
    live = show.stage.rooms()[0]
    name = f"votes:{live.replica.room.incarnation}"
    assert (await show.stage.store.follow_list(live.id, name, Cursor(), b"\xc1" * 20)).items[1]
    await (await show.viewer(1)).do("audience_vote", fist=False)
    await show.all_see(1, 1)


@pytest.mark.parametrize("ending", ["next proposal", "close_room"])
async def test_votes_go_with_their_poll_or_their_room(show, ending):
    await show.propose("a lamp")
    await (await show.viewer(0)).do("audience_vote", fist=True)
    await show.all_see(1, 0)
    if ending == "close_room":
        await show.host.do("close_room")
    else:
        await show.stage.wait(8000 + AUDIENCE_LAG_MS)
        await show.propose("a spoon")
        await until(lambda: show.host.pulse["audience"] is None)
    await until(lambda: not stored(show.stage))


async def test_the_vote_outlasts_the_verdict_but_never_lands_on_the_next_proposal(show):
    viewer = await show.viewer(1)
    await show.propose("a lamp")
    step = viewer.view["step"]
    await show.stage.wait(8000 + AUDIENCE_LAG_MS - 1)
    assert (viewer.view["phase"], viewer.view["poll"]["accepted"]) == ("thinking", True)
    await viewer.do("audience_vote", fist=True, step=step)
    await show.all_see(1, 0)
    await show.stage.wait(1)
    assert (await viewer.ask("audience_vote", fist=True))["reason"] == "no_poll"
    await show.propose("a spoon")
    assert (await viewer.ask("audience_vote", fist=True, step=step))["code"] == "stale_step"
    await viewer.do("audience_vote", fist=False)
    await show.all_see(0, 1)


async def test_a_chat_is_counted_once_on_any_node_and_until_its_key_is_revoked(show):
    await show.propose("a lamp")
    await (await show.viewer(0)).do("audience_vote", fist=True)
    await (await show.viewer(0, "chat")).do("audience_tally", fists=10, approvals=5)
    await show.all_see(11, 5)
    await show.stage.wait(1)
    await (await show.viewer(1, "chat")).do("audience_tally", fists=9, approvals=7)
    await show.all_see(10, 7)
    await show.host.do("revoke_key", key=show.keys["chat"])
    await show.stage.patrol()
    await show.all_see(1, 0)


async def test_each_way_of_watching_has_only_its_own_vote(show):
    await show.propose("a lamp")
    overlay, chat, viewer = [await show.viewer(0, s) for s in ("overlay", "chat", "audience")]
    for actor in (overlay, chat, show.host):
        assert (await actor.ask("audience_vote", fist=True))["reason"] == "wrong_key"
    for actor in (overlay, viewer, show.host):
        assert (await actor.ask("audience_tally", fists=1, approvals=0))["reason"] == "wrong_key"
    await viewer.do("audience_vote", fist=True)
    await show.all_see(1, 0)
    assert show.host.pulse["watchers"] == 1
