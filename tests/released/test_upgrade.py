"""The latest release is killed in mid-evening, and today's server carries on from its store."""

import json
from contextlib import ExitStack

import httpx
import pytest

from testkit import released
from testkit.backend import API_KEY, TICKET_SECRET, WebhookReceiver, bearer, ticket
from testkit.process import ServerProcess
from testkit.redis import RedisServer
from testkit.waiting import until
from tests.released.sources import released_text
from tests.stored.test_stored_rooms import as_known

RUDE = "Zut alors"
LONG = 600_000
SETTINGS = {
    "poing": {"cards_per_color": 1, "verdict_ms": 0, "vote_ms": LONG, "turn_limit_ms": LONG},
    "devine_tete": {"tokens": 2, "turn_ms": LONG, "answer_ms": LONG},
}
DECKS = {"poing": "examples/decks/cuisine.csv", "devine_tete": "examples/decks/composers.csv"}
STAYS = {"follows_game_changes": True}
"""Or else that release hangs up at a change of game."""
SPEECH = {"poing": "propose", "devine_tete": "ask"}


class Table:
    """Three players and an overlay, who have all heard of each command before the next is sent."""

    async def open(self, dial, url, game):
        *self.players, self.overlay = [await dial(url) for _ in range(4)]
        self.host, guest, member = self.players
        deck = released_text(DECKS[game])
        room = {"game": game, "settings": SETTINGS[game], "deck": deck}
        await self.host.do("create_room", name="Ana", **room, **STAYS)
        code = self.host.view["code"]
        await guest.do("join_room", code=code, name="猫", **STAYS)
        await member.do("join_room", ticket=ticket(code, "zoe", "Zoé"), **STAYS)
        self.key = (await self.host.do("create_key", scope="overlay"))["key"]
        await self.overlay.do("watch_room", key=self.key, **STAYS)
        return self

    async def come_back(self, dial, url):
        """Each resumes as a client would, from its own view."""
        for one in (*self.players, self.overlay):
            one.socket = (await dial(url)).socket
            entry = {"token": one.token} if one.token else {"key": self.key}
            kind = "rejoin_room" if one.token else "watch_room"
            assert (await one.do(kind, after_seq=one.seq, **entry))["recovered"]
        await self.catch_up(self.overlay.seq)

    async def do(self, player, kind, **fields):
        ack = await player.do(kind, **fields)
        await self.catch_up(ack["seq"])
        return ack

    async def catch_up(self, seq):
        for one in (*self.players, self.overlay):
            await one.until(lambda _, one=one: one.seq >= seq)

    def who_may(self, action):
        return [one for one in self.players if action in one.view["actions"]]

    async def play_to_a_winner(self):
        while (view := self.host.view)["status"] != "finished":
            if proposers := self.who_may("propose"):
                await self.do(proposers[0], "propose", text=f"Word {view['step']}")
            elif voters := self.who_may("vote"):
                voter = next(one for one in voters if one.you not in view["vote"]["approvals"])
                await self.do(voter, "vote", fist=False)
            elif answerers := self.who_may("answer"):
                await self.do(answerers[0], "answer", answer="yes")
            elif guessers := self.who_may("guess"):
                other = next(one for one in self.players if one is not guessers[0])
                await self.do(
                    guessers[0], "guess", text=other.view["cards"][view["active"]]["name"]
                )
            else:
                await self.catch_up(self.host.seq + 1)
        assert view["winners"]
        return view["result"]["id"]


def api_of(node):
    return httpx.AsyncClient(base_url=node.http, headers=bearer(API_KEY), trust_env=False)


def kinds(events):
    return [event["type"] for event in events]


@pytest.fixture(params=["sqlite", "redis"])
def store(request, tmp_path):
    with ExitStack() as stack:
        if request.param == "redis":
            yield "--redis", stack.enter_context(RedisServer()).url
        else:
            yield "--data", tmp_path


async def play_one_game_and_begin_another(table, api, second):
    await table.do(table.host, "start_game")
    result_id = await table.play_to_a_winner()
    table.recap = (await api.get(f"/api/results/{result_id}")).json()
    table.first = table.host.view
    await table.do(table.host, "change_game", game=second, settings=SETTINGS[second])
    await table.do(table.host, "configure", deck=released_text(DECKS[second]))
    table.began = len(table.overlay.events)
    await table.do(table.host, "start_game")
    (table.speaker,) = table.who_may(SPEECH[second])
    table.ack = await table.do(table.speaker, SPEECH[second], text=RUDE, id="again")
    await table.do(table.host, "hide_text", text=RUDE)


async def assert_goes_on(table, api, dial, url):
    views = [one.view for one in table.players]
    await table.come_back(dial, url)
    for player, view in zip(table.players, views, strict=True):
        # The clocks are moved on by the time that the server was down.
        lasting = {name: view[name] for name in view.keys() - {"deadline", "actions"}}
        assert as_known(player.view, lasting) == lasting
        assert set(view["actions"]) <= set(player.view["actions"])
    retry = await table.speaker.do(SPEECH[view["game"]], text=RUDE, id="again")
    assert retry["seq"] == table.ack["seq"]
    read = (await api.get(f"/api/results/{table.recap['id']}")).json()
    assert as_known(read, table.recap) == table.recap

    result_id = await table.play_to_a_winner()
    recap = await api.get(f"/api/results/{result_id}")
    assert RUDE not in recap.text and "•••" in recap.text
    log, replayed = recap.json()["log"], {}
    logged = [event for update in log for event in update["events"]]
    assert kinds(logged) == kinds(table.overlay.events[table.began :])
    for update in log:
        replayed |= update["changes"]
    del replayed["past_games"]
    assert as_known(table.overlay.view, replayed) == replayed

    first = table.first["game"]
    await table.do(table.host, "change_game", game=first)
    saved = {name: table.first[name] for name in ("settings", "deck")}
    assert as_known(table.host.view, saved) == saved
    await table.do(table.host, "start_game")
    view = table.host.view
    if first == "poing":
        assert view["used_words"] == table.first["used_words"] != []
    card = view["table"][-1]["text"] if first == "poing" else view["cards"]["p2"]["name"]
    assert card in released_text(DECKS[first])
    return table.recap["id"], result_id


async def test_rooms_results_webhooks_and_bans_open_whole(store, dial):
    async with WebhookReceiver() as receiver:
        secrets = ("--api-key", API_KEY, "--ticket-secret", TICKET_SECRET)
        flags = (*store, *secrets, *receiver.flags, "--no-rate-limits")
        receiver.status, tables = 503, []
        with released.server(*flags) as node:
            async with api_of(node) as api:
                for first, second in (("poing", "devine_tete"), ("devine_tete", "poing")):
                    tables.append(await Table().open(dial, node.url, first))
                    await play_one_game_and_begin_another(tables[-1], api, second)
                ban = (await api.post("/api/bans", json={"user": "troll", "reason": "Spam"})).json()
                notice = (await api.post("/api/notice", json={"text": "Back soon"})).json()

        receiver.status = 200
        with ServerProcess(*flags) as node:
            async with api_of(node) as api:
                results = [await assert_goes_on(table, api, dial, node.url) for table in tables]
                assert (await api.get("/api/bans")).json() == {"bans": [ban]}
                assert (await api.get("/api/notice")).json() == notice
                listed = (await api.get("/api/results")).json()["results"]
            banned = ticket(tables[0].host.view["code"], "troll", "Troll")
            refusal = await (await dial(node.url)).ask("join_room", ticket=banned)
            assert refusal["reason"] == "banned"

            ids = {result_id for pair in results for result_id in pair}
            assert {result["id"] for result in listed} == ids
            await until(lambda: len(receiver.delivered("game_ended")) == len(ids))
            assert {one["result"]["id"] for one in receiver.delivered("game_ended").values()} == ids
            assert RUDE not in json.dumps(receiver.attempts)
            async with api_of(node) as api:
                assert (await api.delete("/api/users/zoe")).json() == {"rooms": 2, "results": 4}
                for result_id in ids:
                    assert "Zoé" not in (await api.get(f"/api/results/{result_id}")).text
            assert "Traceback" not in node.log
