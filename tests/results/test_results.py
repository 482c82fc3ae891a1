"""A finished game is stored whole, apart from its room, whatever happens to its node."""

import json

import pytest

from tapage_server.runtime.upgrade import renamed
from tapage_server.store.contract import HISTORY, StoreUnavailable
from testkit.memory import everything_in
from testkit.stage import Stage
from tests.runtime.test_decks import cards

DAY_MS = 24 * 3600 * 1000


@pytest.fixture
async def stage():
    async with Stage(nodes=2) as stage:
        yield stage


async def overlay(stage, host):
    watcher = stage.actor(1)
    await watcher.do("watch_room", key=(await host.do("create_key", scope="overlay"))["key"])
    return watcher


async def play_poing(stage, players):
    await players[0].do("start_game")
    while players[0].view["status"] == "playing":
        for player in players:
            if "propose" in player.view["actions"]:
                await player.do("propose", text=f"thing {player.seq:04}")
        for player in players:
            if "vote" in player.view["actions"]:
                await player.do("vote", fist=False)
        await stage.wait(2000)
    return players[0].view["result"]


async def one_guess_from_the_end(stage):
    host, guest = await stage.seat(2, "devine_tete", tokens=1, first="p1")
    await host.do("start_game")
    await host.do("ask", text="Am I rude?")
    await guest.do("answer", answer="no")
    return host, guest, guest.view["cards"]["p1"]["name"]


async def finished(stage):
    host, guest, name = await one_guess_from_the_end(stage)
    await host.do("guess", text=name)
    return host, guest.view["result"]["id"]


async def test_a_long_games_log_is_whole_and_costs_its_last_card_no_more_than_its_first(
    stage, monkeypatch
):
    players = await stage.seat(8, cards_per_color=24)
    watcher, logged, commit = await overlay(stage, players[0]), [], stage.store.commit

    def measured(room, step, ttl_ms):
        if b"proposal_made" in step.entry:
            logged.append(sum(len(append.item) for append in step.appends))
        return commit(room, step, ttl_ms)

    monkeypatch.setattr(stage.store, "commit", measured)
    before = len(watcher.frames)
    result = await play_poing(stage, players)
    await players[0].do("close_room")
    await stage.wait(29 * DAY_MS)

    recap = await stage.recap(result["id"], node=1)
    live = [{"at": f["at"], "events": f["events"]} for f in watcher.frames[before:-1]]
    assert [{"at": step["at"], "events": step["events"]} for step in recap.pop("log")] == live
    assert len(live) > 2 * HISTORY and len(watcher.told("card_revealed")) == 96
    assert recap == result
    assert logged[-1] <= logged[0] + 8, "Only its numbers are longer."
    await stage.wait(DAY_MS)
    assert await stage.recap(result["id"]) is None


async def test_a_text_that_is_hidden_later_is_hidden_in_the_recap_even_once_the_room_is_gone(stage):
    host, result_id = await finished(stage)
    assert "Am I rude?" in json.dumps(await stage.recap(result_id))
    await host.do("start_game")
    for text in ("Am I rude?", "Player 0"):
        await host.do("hide_text", text=text)
    await host.do("close_room")
    await stage.wait(DAY_MS)
    recap = json.dumps(await stage.recap(result_id))
    assert "Player 1" in recap and "rude" not in recap and "Player 0" not in recap


async def test_a_recap_holds_no_code_no_held_text_and_no_way_to_the_rooms_other_games(stage):
    host, first = await finished(stage)
    await host.do("moderate", hold=True)
    await host.do("approve_text", text="Player 0")
    await host.do("start_game")
    await host.do("end_game")
    recap = json.dumps(await stage.recap(host.view["result"]["id"]))
    assert "Player 0" in recap
    for secret in (host.view["code"], host.token.split(".")[0], first, "Player 1"):
        assert secret not in recap


async def test_the_host_deletes_a_recap_or_turns_them_off(stage):
    host, first = await finished(stage)
    await host.do("delete_recap", result=first)
    assert (await host.ask("delete_recap", result=first))["reason"] == "unknown_result"
    await host.do("moderate", recaps=False)
    await host.do("start_game")
    await host.do("end_game")
    await stage.settle()
    assert [game["recap"] for game in host.view["past_games"]] == [False, False]
    assert [await stage.recap(game["id"]) for game in host.view["past_games"]] == [None, None]
    assert not any(":log:" in name for name in stage.store._shared.lists)


class Dying:
    """A node's store, which stops for good just before or just after one of its calls."""

    def __init__(self, target, budget):
        self._target, self._budget = target, budget

    def __getattr__(self, name):
        found = getattr(self._target, name)
        if name in ("records", "jobs"):
            return Dying(found, self._budget)
        if name in ("now", "unsubscribe", "close"):
            return found

        async def call(*arguments, **options):
            self._spend()
            reply = await found(*arguments, **options)
            self._spend()
            return reply

        return call

    def _spend(self):
        self._budget[0] -= 1
        if self._budget[0] < 0:
            raise StoreUnavailable("The node is dead.")


@pytest.mark.parametrize("calls", range(40))
async def test_a_result_that_was_told_outlives_its_node_wherever_that_dies(calls):
    budget = [10**9]
    async with Stage(nodes=2, wrap=lambda store: Dying(store, budget)) as stage:
        host, guest, name = await one_guess_from_the_end(stage)
        budget[0] = calls
        await host.ask("guess", text=name)
        for room in list(host.node.rooms):
            host.node._unload(room)
        await stage.settle()
        assert calls < 39 or budget[0] >= 0, "The ending now takes more calls than are tried."
        told = guest.view["result"]
        # Nobody ever connects to the room again.
        await guest.do("leave_room")
        stage.now += 3000
        await guest.node.check()
        await guest.node.settle()
        stored = await stage.store.records.read_index("results", 0, 10)
        assert [result_id for _, result_id in stored] == ([told["id"]] if told else [])
        assert await stage.store.jobs.count(renamed("outbox")) == 0
        if told:
            log = (await stage.recap(told["id"], node=1))["log"]
            assert (len(log), log[-1]["events"][-1]["result"]) == (4, told)


async def test_a_change_of_game_reaches_every_client_and_each_game_keeps_its_deck(stage):
    host, guest = stage.actor(), stage.actor(1)
    entry = {"game": "poing", "name": "Ana", "deck": cards("poing", 8, "Criterion")}
    await host.do("create_room", **entry)
    await guest.do("join_room", code=host.view["code"], name="Bob")
    await host.do("change_game", game="devine_tete")
    for one in (host, guest):
        assert (one.close_code, one.view["game"], one.view["cards"]) == (None, "devine_tete", {})

    bob = stage.actor(1)
    await bob.do("rejoin_room", token=guest.token, after_seq=0)
    assert (bob.view["game"], bob.view["deck"]) == ("devine_tete", None)
    await host.do("configure", deck=cards("devine_tete", 7, "Cousin"))
    await stage.actor().do("join_room", code=host.view["code"], name="Cleo")
    for game, word in (("poing", "Criterion"), ("devine_tete", "Cousin")):
        await host.do("change_game", game=game)
        await host.do("start_game")
        assert word in json.dumps(bob.events[-3:])
        await host.do("end_game")


async def test_a_seats_new_token_comes_again_on_a_retry_and_is_never_stored(stage):
    host, guest, _ = await stage.seat()
    await guest.drop()
    token = (await host.do("reissue_seat", player=guest.you, id="again"))["token"]
    assert (await host.do("reissue_seat", player=guest.you, id="again"))["token"] == token
    _, secret = token.split(".")
    assert secret.encode() not in everything_in(stage.store)
    assert (await stage.actor().ask("rejoin_room", token=guest.token))["code"] == "bad_token"
    assert (await stage.actor(1).do("rejoin_room", token=token))["you"] == guest.you
