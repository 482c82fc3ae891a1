"""Viewers queue for a seat, on two nodes."""

import asyncio

import pytest

from tapage_server.admin.policy import Ban
from tapage_server.audience.queue import book, queueing
from tapage_server.engine.scene import SiteRules
from tapage_server.rooms.tokens import room_of
from testkit.queue import Stream, offer, place
from testkit.stage import Stage
from testkit.waiting import until

NAMES = ["Ana", "Bob", "Cleo", "Dan", "Eve", "Fred", "Gus", "Hugo", "Ines", "Jade"]


@pytest.fixture
async def stage(monkeypatch):
    monkeypatch.setattr(queueing, "GATHER_SECONDS", 0)
    monkeypatch.setattr("tapage_server.audience.ledger.GATHER_SECONDS", 0)
    monkeypatch.setattr("tapage_server.runtime.upkeep.leases.LEASE_MS", 10**9)  # Time jumps.
    services = {"api_key": "key", "most_queued_per_address": 3, "site": SiteRules(public=True)}
    async with Stage(nodes=2, **services) as stage:
        yield stage


@pytest.fixture
async def stream(stage):
    return await Stream.open(stage)


async def reason(actor, kind, **fields):
    reply = await actor.ask(kind, **fields)
    assert reply["type"] == "error", reply
    return reply["reason"]


async def farewell(stream, viewer):
    reply = await stream.stage.actor().ask("rejoin_room", token=offer(viewer)["token"])
    return reply["farewell"]["why"]


async def stored(stream):
    return b"".join(await stream.stage.store.read_list(room_of(stream.key), "queue:"))


async def test_each_viewer_is_told_their_place_and_nobody_their_name(stream):
    seq = stream.host.seq
    ana, bob, cleo = viewers = await stream.queue(*NAMES[:3])
    assert [*map(place, viewers)] == [1, 2, 3]
    await until(lambda: stream.host.pulse.get("queued") == ana.pulse.get("queued") == 3)
    await bob.do("join_queue", name="Bobby")
    await ana.do("leave_queue")
    await stream.stage.settle()
    assert [*map(place, viewers)] == [None, 1, 2]
    assert stream.host.seq == seq
    assert not any(b"Bob" in frame for one in (stream.host, cleo) for frame in one.received)
    await stream.seat(count=1)
    assert stream.from_queue == ["Bobby"]


async def test_only_the_chosen_get_an_offer_which_follows_them_and_is_never_stored(stream):
    ana, bob = await stream.queue("Ana", "Bob")
    await stream.seat(count=1)
    assert (place(ana), place(bob), offer(bob)) == (None, 1, None)
    assert stream.host.view["players"][-1]["offered_until"] == offer(ana)["until"]
    assert offer(await stream.watch("Ana", node=0)) == offer(ana)
    snapshot = await stream.stage.store.read(room_of(stream.key), 1)
    everything = b"".join((*snapshot.parts.values(), *snapshot.history, await stored(stream)))
    assert offer(ana)["token"].split(".")[1].encode() not in everything
    assert b"the secret of" not in everything
    seated = await stream.take(ana)
    await stream.let_offers_run_out()
    assert seated.seat(seated.you)["offered_until"] is None
    assert stream.from_queue == ["Ana"]
    assert await reason(ana, "join_queue", name="Again") == "already_seated"


async def test_a_tap_replaces_those_who_have_played_who_may_queue_behind_the_others(stage):
    stream = await Stream.open(stage, players=2, game="devine_tete")
    viewers = await stream.queue(*NAMES[:6])
    await stream.seat()
    seated = [await stream.take(viewer) for viewer in viewers[:4]]
    assert await reason(stream.host, "seat_from_queue") == "no_seat"
    await stream.play()
    await stream.seat()
    assert stream.from_queue == ["Cleo", "Dan", "Eve", "Fred"]
    assert [one for one in (*stream.players, *seated) if one.close_code] == seated[:2]
    assert await farewell(stream, viewers[0]) == "replaced"
    await viewers[0].do("join_queue", name="Ana")
    (late,) = await stream.queue("Late")
    assert (place(late), place(viewers[0])) == (1, 2)
    await stream.seat(count=3, draw=True)
    assert stream.from_queue == ["Dan", "Eve", "Fred", "Late"]


async def test_the_chosen_play_the_next_game_ahead_of_a_bench(stage):
    stream = await Stream.open(stage, players=14, capacity=30)
    await stream.play()
    await stream.bring("Ana", "Bob", "Cleo")
    assert {"Ana", "Bob", "Cleo"} < set(await stream.play())


async def test_bots_make_way_and_a_friend_who_is_away_does_not(stage):
    stream = await Stream.open(stage, players=2, capacity=4)
    for _ in range(2):
        await stream.host.do("add_bot")
    await stream.players[1].drop()
    await stage.wait(70_000)
    await stream.queue(*NAMES[:4])
    await stream.seat(count=30)
    names = [one["name"] for one in stream.host.view["players"]]
    assert names == ["Player 0", "Player 1", "Ana", "Bob"]


async def test_two_taps_at_once_or_a_retry_seat_once(stream):
    viewers = await stream.queue(*NAMES[:6])
    moderator = stream.stage.actor(1)
    await moderator.do(
        "watch_room", key=(await stream.host.do("create_key", scope="moderator"))["key"]
    )
    await asyncio.gather(stream.seat(count=2, id="tap"), moderator.do("seat_from_queue", count=2))
    for viewer in viewers[:2]:
        await stream.take(viewer)
    await stream.play()
    await stream.seat(count=2, id="tap")
    assert stream.from_queue == ["Ana", "Bob"]


async def test_a_draw_can_give_anyone(stream):
    await stream.queue(*NAMES)
    await stream.seat(count=5, draw=True)
    assert len(set(stream.from_queue)) == 5
    assert set(stream.from_queue) - set(NAMES[:5])


async def test_an_offer_passes_on_when_it_runs_out_or_is_declined(stream):
    ana, bob, cleo = await stream.queue(*NAMES[:3])
    await stream.seat(count=1)
    await stream.let_offers_run_out()
    assert (stream.from_queue, await farewell(stream, ana)) == (["Bob"], "offer_passed")
    await bob.do("leave_queue")
    await until(lambda: offer(cleo))
    await stream.let_offers_run_out()
    assert stream.from_queue == []
    assert await reason(stream.host, "seat_from_queue") == "queue_empty"


@pytest.mark.parametrize("game", ["poing", "devine_tete"])
async def test_an_offer_that_runs_out_in_a_game_puts_the_next_viewer_in_it(stage, game):
    stream = await Stream.open(stage, players=2, game=game)
    _, bob = await stream.queue("Ana", "Bob")
    await stream.seat(count=1)
    await stream.host.do("start_game")
    assert "seat_from_queue" not in stream.host.view["actions"]
    assert await reason(stream.host, "seat_from_queue") == "game_in_progress"
    await stream.let_offers_run_out()
    seated = await stream.take(bob)
    assert (seated.view["status"], seated.seat(seated.you)["waiting"]) == ("playing", False)


async def test_viewers_who_have_gone_are_passed_over_then_dropped(stream):
    ana, bob, cleo, dan = await stream.queue(*NAMES[:4])
    await ana.drop()
    await bob.drop()
    await stream.seat(count=1)
    await stream.take(cleo)
    back = await stream.watch("Bob")
    await stream.stage.settle()
    assert (stream.from_queue, place(back), place(dan)) == (["Cleo"], 2, 3)
    await stream.stage.wait(queueing.KEPT_MS)
    await stream.stage.patrol()
    await until(lambda: (place(back), place(dan)) == (1, 2))


async def test_they_get_one_offer_if_nobody_else_is_there(stream):
    ana, bob, cleo = await stream.queue(*NAMES[:3])
    await ana.drop()
    await bob.drop()
    for _ in range(2):
        await stream.seat()
    assert stream.from_queue == ["Cleo"]
    await stream.take(cleo)
    await stream.seat(count=1)
    assert stream.from_queue == ["Cleo", "Ana"]
    await stream.let_offers_run_out()
    assert stream.from_queue == ["Cleo"]


async def test_the_viewers_of_a_dead_node_are_passed_over(stream):
    await stream.queue("Ana", node=1)
    await stream.queue("Bob", node=0)
    (dead := stream.stage.nodes[1])._checking.cancel()
    await stream.stage.store.release(f"node:{dead.services.node}", dead.services.node)
    await stream.seat(count=1)
    assert stream.from_queue == ["Bob"]


async def test_a_rooms_ban_holds_for_the_secret_and_the_address(stream):
    (ana,), (seated,) = await stream.bring("Ana")
    (twin,) = await stream.queue("Twin", address=ana.address)
    await stream.host.do("report", player=seated.you)
    await stream.host.do("kick_player", player=seated.you, ban=True)
    await until(lambda: place(twin) is None)
    for viewer in (twin, await stream.watch("Ana")):
        assert await reason(viewer, "join_queue", name="Other") == "banned"


async def test_a_viewer_who_has_left_and_queued_again_can_be_banned(stream):
    (ana,), (seated,) = await stream.bring("Ana")
    player = seated.you
    await seated.do("leave_room")
    (again,) = await stream.queue("Other", address=ana.address)
    await stream.queue("Bob")
    assert "kick_player" in stream.host.view["actions"]
    assert await reason(stream.host, "kick_player", player=player) == "bad_target"
    await stream.host.do("kick_player", player=player, ban=True)
    await until(lambda: place(again) is None)
    for viewer in (again, await stream.watch("Ana")):
        assert await reason(viewer, "join_queue", name="Other") == "banned"
    await stream.seat()
    assert stream.from_queue == ["Bob"]


async def test_the_operators_ban_holds(stream):
    ana, _ = await stream.queue("Ana", "Bob")
    services = stream.stage.nodes[0].services
    ban = Ban("1", None, services.addresses.hash(ana.address), stream.stage.now + 10**6)
    await services.policy.add_ban(ban)
    await stream.seat()
    assert stream.from_queue == ["Bob"]


async def test_a_name_is_filtered_held_and_made_to_fit(stream):
    await stream.host.do("moderate", word_filter=True, words=["turnip"], hold=True)
    assert await reason(await stream.watch("x"), "join_queue", name="Turnip") == "filtered"
    viewer, _ = await stream.queue("Player 0", "Radish")
    await stream.host.do("moderate", words=["radish"])
    await stream.seat()
    assert stream.from_queue == ["Player 0 2", "Player"]
    assert {one["name"] for one in viewer.view["players"][1:]} == {"•••"}
    await stream.host.do("hide_text", text="Player 0 2")
    assert stream.from_queue == ["•••", "Player"]


async def test_neither_an_address_nor_a_crowd_exceeds_its_bound(stream, monkeypatch):
    monkeypatch.setattr(book, "MOST_QUEUED", 4)
    ana, *_ = await stream.queue(*NAMES[:3], address="192.0.2.200")
    fourth = await stream.watch("Dan", address=ana.address)
    assert await reason(fourth, "join_queue", name="Dan") == "queued_from_address"
    await ana.do("join_queue", name="Anna")
    await ana.do("leave_queue")
    await stream.stage.settle()
    await fourth.do("join_queue", name="Dan")
    await stream.queue("Eve")
    assert await reason(await stream.watch("Fred"), "join_queue", name="Fred") == "queue_full"


async def test_a_list_that_is_rewritten_keeps_its_order(stream, monkeypatch):
    monkeypatch.setattr("tapage_server.audience.ledger.MOST_WASTE", 0)
    (ana,), (seated,) = await stream.bring("Ana")
    await stream.host.do("add_bot")
    await stream.host.do("add_bot")
    await stream.play()
    await seated.do("leave_room")
    await ana.do("join_queue", name="Anna")
    bob, cleo, dan = await stream.queue("Bob", "Cleo", "Dan")
    await cleo.do("leave_queue")
    await stream.stage.settle()
    assert b"Cleo" not in await stored(stream)
    assert [*map(place, (bob, dan, ana))] == [1, 2, 3]


@pytest.mark.parametrize("ending", ["open_queue", "revoke_key", "close_room"])
async def test_its_end_leaves_nothing_stored(stream, ending):
    await stream.queue("Ana", "Bob")
    assert b"Ana" in await stored(stream)
    await stream.host.do(ending, open=False, key=stream.key)
    await stream.stage.settle()
    assert await stored(stream) == b""
    assert ending == "close_room" or not stream.host.view["queue_open"]


async def test_it_is_empty_when_opened_again(stream):
    (ana,) = await stream.queue("Ana")
    await stream.host.do("open_queue", open=True)
    await stream.stage.settle()
    assert place(ana) == 1
    await stream.host.do("open_queue", open=False)
    assert await reason(ana, "join_queue", name="Ana") == "queue_closed"
    assert await reason(stream.host, "seat_from_queue") == "queue_closed"
    await stream.host.do("open_queue", open=True)
    (bob,) = await stream.queue("Bob")
    assert (place(ana), place(bob)) == (None, 1)


async def test_a_revoked_key_takes_only_its_own_viewers(stream):
    leaked = (await stream.host.do("create_key", scope="audience"))["key"]
    await stream.queue("Ana", key=leaked)
    (bob,) = await stream.queue("Bob")
    await stream.host.do("revoke_key", key=leaked)
    await until(lambda: place(bob) == 1)


async def test_a_queue_and_a_public_table_exclude_each_other(stream):
    await stream.bring("Ana")
    await stream.host.do("revoke_key", key=stream.key)
    assert await reason(stream.host, "list_room", listed=True) == "kept_private"
    await stream.host.do("kick_player", player="p2")
    await stream.host.do("list_room", listed=True)
    assert await reason(stream.host, "open_queue", open=True) == "public_table"


async def test_a_room_that_requires_tickets_has_no_queue(stage):
    await (host := stage.actor()).do("create_room", game="poing", require_tickets=True)
    assert await reason(host, "open_queue", open=True) == "ticket_required"


async def test_bad_input_names_its_cause(stream):
    host, viewer = stream.host, await stream.watch("Ana")
    by_code, no_secret = stream.stage.actor(), stream.stage.actor()
    await by_code.do("watch_room", code=host.view["code"], secret="a secret that is long")
    await no_secret.do("watch_room", key=stream.key)
    for actor, kind, fields, expected in [
        (host, "join_queue", {"name": "Ana"}, "wrong_key"),
        (by_code, "join_queue", {"name": "Ana"}, "wrong_key"),
        (by_code, "leave_queue", {}, "wrong_key"),
        (no_secret, "join_queue", {"name": "Ana"}, "secret_required"),
        (viewer, "join_queue", {}, "bad_field"),
        (viewer, "join_queue", {"name": " "}, "blank"),
        (viewer, "join_queue", {"name": "A" * 25}, "too_long"),
        (viewer, "join_queue", {"name": "A\u202eb"}, "control_character"),
        (viewer, "open_queue", {"open": False}, "spectator"),
        (viewer, "seat_from_queue", {}, "spectator"),
        (host, "open_queue", {"open": "yes"}, "bad_field"),
        (host, "seat_from_queue", {"count": 0}, "bad_field"),
        (host, "seat_from_queue", {"count": 31}, "bad_field"),
    ]:
        assert await reason(actor, kind, **fields) == expected
