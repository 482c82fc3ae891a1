"""Bots in a room: seated by the host, moved by deadlines, and gone quiet when people are."""

import pytest

from tapage_server.rooms import bots
from testkit.stage import TTL_MS, Stage
from tests.runtime.test_decks import cards

GAMES = ["poing", "devine_tete"]
MINUTE = 60_000


@pytest.fixture
async def stage():
    async with Stage(nodes=2) as stage:
        yield stage


async def with_bots(stage, game, count=2, **settings):
    (host,) = await stage.seat(1, game, **settings)
    for _ in range(count):
        await host.do("add_bot")
    return host


def moves_by_bots(actor):
    kinds = ("proposal_made", "fist_vote", "question_asked", "question_answered")
    return [event for event in actor.events if event["type"] in kinds and event["player"] != "p1"]


async def test_bots_take_free_seats_under_free_names_and_never_host(stage):
    host = stage.actor()
    await host.do("create_room", game="devine_tete", name="bip")
    for _ in range(5):
        await host.do("add_bot")
    assert (await host.ask("add_bot"))["reason"] == "no_seat"
    seats = host.view["players"]
    assert len({seat["name"].lower() for seat in seats}) == 6
    assert [seat["bot"] for seat in seats] == [False] + [True] * 5
    assert (await host.ask("transfer_host", player="p2"))["code"] == "not_allowed"
    await host.do("kick_player", player="p2")
    heir = stage.actor()
    await heir.do("join_room", code=host.view["code"], name="Ana")
    await host.do("leave_room")
    await stage.patrol()
    assert heir.view["host"] == heir.you and all(seat["connected"] for seat in heir.view["players"])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("timer_ms", [100, None])
async def test_bots_act_within_any_timers(stage, game, timer_ms):
    timers = {"poing": ("turn_limit_ms", "vote_ms", "defense_ms"), "devine_tete": ("answer_ms",)}
    host = stage.actor()
    await host.do(
        "create_room", game=game, settings=dict.fromkeys(timers[game] if timer_ms else (), timer_ms)
    )
    for _ in range(3):
        await host.do("add_bot")
    await host.do("start_game")
    await stage.wait(120 * MINUTE)
    assert host.view["winners"] and not host.told("question_passed")
    assert "timed_out" not in [event["reason"] for event in host.told("tokens_moved")]


@pytest.mark.parametrize("game", GAMES)
async def test_bots_go_on_when_the_room_moves_to_another_node(stage, game):
    host = await with_bots(stage, game)
    await host.do("start_game")
    while not stage.rooms()[0].replica.room.bot_moves:
        await stage.wait(100)
    # As after kill -9: the node's memory is gone, and it has stored nothing more.
    host.node._unload(stage.rooms()[0].id)
    again = stage.actor(1)
    await again.do("rejoin_room", token=host.token)
    await stage.wait(5 * MINUTE)
    assert len(moves_by_bots(again)) > 3


@pytest.mark.parametrize("game", GAMES)
async def test_bots_never_keep_an_abandoned_room_alive(stage, game):
    host = await with_bots(stage, game, 4)
    watcher = stage.actor()
    await watcher.do("watch_room", code=host.view["code"])
    await host.do("start_game")
    await host.drop()
    await stage.wait(MINUTE)
    assert watcher.view["paused_by"] == "absence"
    await stage.wait(TTL_MS)
    await stage.patrol()
    assert watcher.close_code == 4002


async def test_a_bot_is_given_nothing_but_its_own_view(stage, monkeypatch):
    next_move, seen = bots.next_move, []
    monkeypatch.setattr(bots, "next_move", lambda *args: seen.append(args) or next_move(*args))
    host = await with_bots(stage, "devine_tete")
    await host.do("start_game")
    await stage.wait(2 * MINUTE)
    assert seen and all(view.cards[you] is None and view.cards["p1"] for view, you in seen)


async def test_a_move_that_is_refused_is_not_tried_for_ever(stage, monkeypatch):
    monkeypatch.setattr("tapage_server.moderation.screening.offends", lambda *_: True)
    host = await with_bots(stage, "devine_tete", 1)
    await host.do("moderate", word_filter=True)
    seq = (await host.do("start_game", first="p2"))["seq"]
    await stage.wait(MINUTE)
    assert (host.seq, moves_by_bots(host)) == (seq + 1, [])


@pytest.mark.parametrize("game", GAMES)
async def test_bots_say_that_they_cannot_play_a_custom_deck(stage, game):
    host = await with_bots(stage, game)
    await host.do("configure", deck=cards(game, 40))
    for name in ("add_bot", "start_game"):
        assert "built-in cards" in (await host.ask(name))["message"]
    await host.do("configure", deck="")
    await host.do("start_game")
