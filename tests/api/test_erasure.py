"""Erasing a user and deleting a result are final, whatever happens at the same time."""

import json

import pytest

from tapage_server.store.contract import StoreUnavailable
from testkit.backend import WEBHOOK_SECRET, WebhookReceiver, ticket
from testkit.bare import seat
from testkit.memory import Gate, everything_in
from testkit.waiting import until

NAMES = ("Zebulon", "Yolanda", "Cleo")
QUICK = {"lockout_ms": 0, "launch_window_ms": 0, "verdict_ms": 0, "countdown_ms": 600_000}


class Party:
    """A room that the operator runs, whose players have tickets."""

    def __init__(self, api, dial):
        self.api, self.dial, self.store = api, dial, api.server.node.services.store

    async def open(self, game="devine_tete", names=NAMES, headers=None, **settings):
        body = {"game": game, "settings": settings}
        self.code = (await self.api.post("/api/rooms", json=body, headers=headers)).json()["code"]
        self.players = [await self.join(name) for name in names]
        return self

    async def join(self, name, user=None):
        player, user = await self.dial(self.api.ws), user or f"id/{name}"
        avatar = f"https://cdn.example/{user}.png"
        await player.do("join_room", ticket=ticket(self.code, user, name, avatar=avatar))
        return player

    async def send(self, kind, **fields):
        path = f"/api/rooms/{self.code}/commands"
        ack = (await self.api.post(path, json={"type": kind, **fields})).raise_for_status().json()
        self.code = ack.get("code") or self.code
        return ack

    async def view(self):
        return (await self.api.get(f"/api/rooms/{self.code}")).json()["view"]

    async def play(self, *questions):
        """One game for each player and question. Returns the last result's id."""
        for player, text in questions:
            await self.send("start_game", first=player.you)
            await player.do("ask", text=text)
            await self.send("end_game")
        await self.api.server.node.settle()
        return (await self.view())["result"]["id"]

    async def erase(self, name, api=None):
        return (await (api or self.api).delete(f"/api/users/id/{name}")).raise_for_status().json()

    async def recap(self, result_id):
        return (await self.api.get(f"/api/results/{result_id}")).json()

    async def replay(self):
        return await (await self.dial(self.api.ws)).do("watch_room", code=self.code, after_seq=0)

    async def readable(self):
        """All that any route or a replay gives."""
        results = (await self.api.get("/api/results")).json()["results"]
        paths = [f"results/{result['id']}" for result in results]
        paths += ["rooms", "bans", f"rooms/{self.code}", f"rooms/{self.code}/texts"]
        seen = [(await self.api.get(f"/api/{path}")).json() for path in paths]
        watcher = await self.dial(self.api.ws)
        replay = await watcher.ask("watch_room", code=self.code, after_seq=0)
        return json.dumps([results, seen, replay], ensure_ascii=False)

    async def assert_gone(self, *words):
        readable = await self.readable()
        await self.api.server.node.settle()
        stored = everything_in(self.store)
        assert [word for word in words if word in readable or word.encode() in stored] == []


@pytest.fixture
def party(api, dial):
    return Party(api, dial)


def told(recap, kind):
    events = (event for update in recap["log"] for event in update["events"])
    return [(event["player"], event["text"]) for event in events if event["type"] == kind]


@pytest.mark.parametrize("record", ["log:", "result:"])
async def test_two_users_erased_at_once_both_go(nodes, dial, record):
    party = await Party(nodes[0], dial).open()
    zebulon, yolanda, _ = party.players
    await party.play((zebulon, "Zebulon's secret?"), (yolanda, "Yolanda's secret?"))
    gate = Gate(party.store.records, "replace", lambda name, *_: name.startswith(record))
    first = await gate.holding(party.erase("Zebulon"))
    assert await party.erase("Yolanda", nodes[1]) == {"rooms": 1, "results": 2}
    gate.open()
    await first
    await party.assert_gone("Zebulon", "Yolanda")
    assert "id/Cleo" in await party.readable()
    assert await party.erase("Zebulon") == {"rooms": 0, "results": 0}


async def test_every_read_obeys_an_erasure_that_is_cut_short_and_another_node_ends_it(nodes, dial):
    party = await Party(nodes[0], dial).open()
    await party.play((party.players[0], "Zebulon's secret?"))
    gate = Gate(party.store.records, "replace", lambda name, *_: name.startswith("log:"))
    request = await gate.holding(party.api.delete("/api/users/id/Zebulon"))
    assert b"Zebulon" in everything_in(party.store) and "Zebulon" not in await party.readable()
    gate.open(StoreUnavailable("The node is dead."))
    assert (await request).status_code == 503

    async def is_done():
        await nodes[1].server.node.check()
        return not await party.store.jobs.count("removals")

    await until(is_done)
    await party.assert_gone("Zebulon")


@pytest.mark.parametrize("record", ["log:", "result:"])
async def test_a_result_deleted_during_an_erasure_stays_deleted(party, record):
    await party.open()
    result_id = await party.play((party.players[2], "Cleo's question?"))
    gate = Gate(party.store.records, "replace", lambda name, *_: name.startswith(record))
    erasure = await gate.holding(party.erase("Zebulon"))
    (await party.api.delete(f"/api/results/{result_id}")).raise_for_status()
    gate.open()
    await erasure
    assert (await party.recap(result_id))["reason"] == "unknown_result"
    assert result_id not in await party.readable()


@pytest.mark.parametrize("held", ["the ending", "the erasure", "the result"])
async def test_an_erasure_that_lands_as_a_game_ends_reaches_its_result(nodes, dial, held):
    party = await Party(nodes[0], dial).open()
    await party.send("start_game", first=party.players[0].you)
    await party.players[0].do("ask", text="Zebulon's secret?")
    work = [party.send("end_game"), party.erase("Zebulon", nodes[1])]
    if held == "the result":
        gate = Gate(party.store.records, "put", lambda name, *_, **__: name.startswith("log:"))
    elif held == "the ending":
        gate = Gate(party.store, "commit")
    else:
        gate = Gate(nodes[1].server.node.services.store, "commit")
        work.reverse()
    first = await gate.holding(work[0])
    await work[1]
    gate.open()
    await first
    await party.assert_gone("Zebulon")
    assert told(await party.recap((await party.view())["result"]["id"]), "question_asked") == [
        ("p2", "•••")
    ]


async def test_a_waiting_player_is_found_once_the_code_has_changed_and_the_room_is_gone(party):
    await party.open(names=NAMES[1:])
    await party.send("start_game")
    await party.join("Zebulon")
    await party.send("rotate_code")
    await party.send("end_game")
    await party.send("rotate_code")
    await party.send("close_room")
    await party.api.server.node.settle()
    party.store._shared.rooms.clear()
    assert "Zebulon" in await party.readable()
    await party.erase("Zebulon")
    await party.assert_gone("Zebulon")


async def test_a_sealed_challenge_goes_and_so_do_words_from_a_game_with_no_recap(party):
    await party.open("poing", (*NAMES, "Dan"), **QUICK)
    zebulon = party.players[0]
    await party.send("moderate", recaps=False)
    for kind, text in (("propose", "Zebulon's word"), ("start_countdown", "Zebulon's seal")):
        await party.send("start_game")
        while ((await party.view())["active"] == zebulon.you) != (kind == "propose"):
            await party.send("end_game")
            await party.send("start_game")
        await zebulon.do(kind, text=text)
        if kind == "propose":
            await party.send("end_game")
    # The history no longer says who typed either.
    for room in party.store._shared.rooms.values():
        while len(room.history) > 1:
            room.history.popleft()
    await party.erase("Zebulon")
    await party.assert_gone("Zebulon")
    assert (await party.view())["used_words"] == ["•••"]


async def test_the_same_words_and_the_same_name_from_someone_else_stay(party):
    await party.open()
    zebulon, yolanda, cleo = party.players
    await party.send("configure", settings={"junior": True})
    results = []
    for asker, answerer in ((zebulon, yolanda), (cleo, zebulon)):
        await party.send("start_game", first=asker.you)
        await asker.do("ask", text="Am I a plumber?")
        await answerer.do("answer", answer="maybe", text="Sort of")
        await asker.do("ask", text="Cleo")
        await party.send("end_game")
        results.append((await party.view())["result"]["id"])
    await zebulon.do("leave_room")
    namesake = await party.join("Zebulon", user="another")
    await party.erase("Zebulon")

    first, second = [await party.recap(one) for one in results]
    assert told(first, "question_asked") == [(zebulon.you, "•••")] * 2
    assert told(second, "question_asked") == [(cleo.you, "Am I a plumber?"), (cleo.you, "Cleo")]
    assert told(first, "question_answered") == [(yolanda.you, "Sort of")]
    assert told(second, "question_answered") == [(zebulon.you, "•••")]
    assert "Am I a plumber?" not in json.dumps(first) and "Sort of" not in json.dumps(second)
    assert "Cleo" in [one["name"] for one in first["standings"]]

    await namesake.do("leave_room")
    returned = await party.join("Zebulon")
    later = await party.recap(await party.play((returned, "Am I a plumber?")))
    assert told(later, "question_asked") == [(returned.you, "Am I a plumber?")]
    assert {"name": "Zebulon", "user": "id/Zebulon"}.items() <= later["standings"][-1].items()
    joined = [e for u in (await party.replay())["missed"] for e in u["events"] if "name" in e]
    assert {e["player"] for e in joined if e["name"] == "Zebulon"} == {namesake.you, returned.you}


async def test_a_winner_goes_from_the_past_games_and_a_namesake_who_won_stays(party):
    await party.open(names=("Cleo",), tokens=1)
    (cleo,) = party.players
    for user in ("id/Zebulon", "another"):
        winner = await party.join("Zebulon", user)
        await party.send("start_game", first=winner.you)
        await cleo.until(lambda view, you=winner.you: view["cards"].get(you))
        await winner.do("guess", text=cleo.view["cards"][winner.you]["name"])
        await winner.do("leave_room")
    await party.erase("Zebulon")
    assert [game["winners"] for game in (await party.view())["past_games"]] == [
        ["•••"],
        ["Zebulon"],
    ]


async def test_one_erasure_never_writes_back_a_winner_whom_another_has_erased(nodes, dial):
    party = await Party(nodes[0], dial).open(tokens=1, first="p2")
    winner, yolanda, _ = party.players
    await party.send("start_game")
    await yolanda.until(lambda view: view["cards"].get(winner.you))
    await winner.do("guess", text=yolanda.view["cards"][winner.you]["name"])
    gate = Gate(party.store.records, "replace", lambda name, *_: name.startswith("log:"))
    first = await gate.holding(party.erase("Zebulon"))
    await party.erase("Yolanda", nodes[1])
    gate.open()
    await first
    await party.assert_gone("Zebulon", "Yolanda")


async def test_a_winner_goes_from_the_past_games_after_their_result_has_expired(party):
    await party.open(names=("Zebulon", "Cleo"), tokens=1, first="p2")
    winner, cleo = party.players
    await party.send("start_game")
    await cleo.until(lambda view: view["cards"].get(winner.you))
    await winner.do("guess", text=cleo.view["cards"][winner.you]["name"])
    await party.api.server.node.settle()
    for kind in ("result", "log"):
        await party.store.records.delete(f"{kind}:{winner.view['result']['id']}")
    await party.erase("Zebulon")
    await party.assert_gone("Zebulon")


async def test_a_room_opened_again_by_the_same_key_shares_nothing_with_the_first(party):
    headers = {"Idempotency-Key": "friday"}
    await party.open(headers=headers)
    first = await party.play((party.players[0], "Something rude"))
    await party.send("hide_text", text="Something rude")
    await party.send("close_room")
    party.store._shared.rooms.clear()

    await party.open(names=("Walter", "Xavier"), headers=headers)
    second = await party.play((party.players[0], "Am I Walter?"))
    assert told(await party.recap(first), "question_asked") == [("p2", "•••")]
    await party.erase("Zebulon")
    await party.assert_gone("Zebulon")
    assert told(await party.recap(second), "question_asked") == [("p2", "Am I Walter?")]
    assert (await party.view())["players"][0]["name"] == "Walter"


async def test_a_ban_outlasts_an_erasure_without_naming_its_user(party):
    await party.open()
    await party.api.post("/api/bans", json={"user": "id/Zebulon", "reason": "Zebulon was rude"})
    await party.erase("Zebulon")
    await party.assert_gone("Zebulon")
    again = await party.dial(party.api.ws)
    refusal = await again.ask("join_room", ticket=ticket(party.code, "id/Zebulon", "Z"))
    assert refusal["reason"] == "banned"
    await party.join("Dan")


async def test_a_queued_webhook_gives_nothing_erased_hidden_or_deleted(backend, dial):
    async with WebhookReceiver() as receiver:
        receiver.status = 503
        api = await backend(webhook_url=receiver.url, webhook_secret=WEBHOOK_SECRET)
        party = await Party(api, dial).open()
        deleted, kept = [await party.play((party.players[2], "Hello?")) for _ in range(2)]
        await party.erase("Zebulon")
        await party.send("hide_text", text="Yolanda")
        await api.delete(f"/api/results/{deleted}")
        await party.assert_gone("Zebulon")
        receiver.status = 200

        async def is_sent():
            return not await party.store.jobs.count("deliveries")

        await until(is_sent)
        (sent,) = receiver.delivered("game_ended").values()
    assert sent["result"]["id"] == kept
    assert [one["name"] for one in sent["result"]["standings"]] == ["•••", "•••", "Cleo"]


async def test_a_deleted_result_leaves_its_room_and_the_others_stay(party):
    await party.open()
    kept, deleted = [await party.play((party.players[0], "Hello?")) for _ in range(2)]
    await party.api.delete(f"/api/results/{deleted}")
    view = await party.view()
    assert (view["result"], [game["id"] for game in view["past_games"]]) == (None, [kept])
    assert deleted not in await party.readable()
    await party.send("hide_text", text="Hello?")
    assert told(await party.recap(kept), "question_asked") == [("p2", "•••")]


@pytest.mark.parametrize("stored", [True, False])
async def test_a_recap_is_deleted_if_and_only_if_the_hosts_command_is_stored(nodes, dial, stored):
    host, guest = await seat(dial, [node.ws for node in nodes], 2, "devine_tete")
    for kind in ("start_game", "end_game"):
        await host.do(kind)
    result_id, store = host.view["result"]["id"], nodes[0].server.node.services.store
    await nodes[0].server.node.settle()
    if stored:
        gate = Gate(store.records, "put", lambda name, *_, **__: name.startswith("log:"))
        await host.do("delete_recap", result=result_id)
    else:
        gate = Gate(store, "commit")
        deleting = await gate.holding(host.ask("delete_recap", result=result_id))
        path = f"/api/rooms/{host.view['code']}/commands"
        await nodes[1].post(path, json={"type": "transfer_host", "player": guest.you})
        gate.open()
        assert (await deleting)["reason"] == "not_host"
        await nodes[0].server.node.settle()
    reply = await nodes[1].get(f"/api/results/{result_id}", headers={"Authorization": ""})
    assert reply.status_code == (404 if stored else 200)
    gate.open()


async def test_erasing_a_user_leaves_nothing_of_them_in_rooms_results_or_the_game_under_way(
    api, dial
):
    code = (await api.post("/api/rooms", json={"game": "devine_tete"})).json()["code"]
    players = [await dial(api.ws) for _ in range(3)]
    for player, name in zip(players, ("Zebulon", "Bob", "Cleo"), strict=True):
        claims = {"avatar": f"https://cdn.example/{name}.png"}
        await player.do("join_room", ticket=ticket(code, f"id/of/{name}", name, **claims))
    zebulon, bob, _ = players

    async def send(kind, **fields):
        await api.post(f"/api/rooms/{code}/commands", json={"type": kind, **fields})

    for text in ("Is Zebulon my first secret?", "Is Zebulon my second secret?"):
        await send("end_game")
        await send("start_game", first=zebulon.you)
        await zebulon.do("ask", text=text)
        await bob.do("answer", answer="no")
    await api.server.node.settle()
    assert (await api.delete("/api/users/id/of/Zebulon")).json() == {"rooms": 1, "results": 1}
    assert await zebulon.closed() == 4001
    await send("approve_text", text="Zebulon")
    await send("end_game")
    await api.server.node.settle()

    results = (await api.get("/api/results")).json()["results"]
    seen = [(await api.get(f"/api/results/{result['id']}")).text for result in results]
    seen += [json.dumps(results), (await api.get(f"/api/rooms/{code}/texts")).text]
    seen.append(json.dumps(await (await dial(api.ws)).do("watch_room", code=code, after_seq=0)))
    assert len(results) == 2 and "id/of/Bob" in seen[0]
    assert [text for text in seen if "Zebulon" in text] == []
    assert b"Zebulon" not in everything_in(api.server.node.services.store)

    assert (await api.delete(f"/api/results/{results[0]['id']}")).status_code == 200
    assert (await api.get(f"/api/results/{results[0]['id']}")).status_code == 404
    assert (await api.get("/api/results")).json()["results"] == results[1:]


@pytest.mark.parametrize("erased_during_the_game", [True, False])
@pytest.mark.parametrize("handed_to_a_bot", [True, False])
async def test_erasure_finds_a_user_whose_seat_is_gone_or_was_handed_to_a_bot(
    api, dial, handed_to_a_bot, erased_during_the_game
):
    host, _ = await seat(dial, [api.ws], 2, "devine_tete")
    code, zebulon = host.view["code"], await dial(api.ws)
    if not handed_to_a_bot:
        await host.do("start_game")
    await zebulon.do("join_room", ticket=ticket(code, "u1", "Zebulon"))
    if handed_to_a_bot:
        await host.do("start_game")
    await zebulon.do("leave_room")
    if handed_to_a_bot:
        await host.do("add_bot", seat=zebulon.you)
    if erased_during_the_game:
        await api.delete("/api/users/u1")
    await host.do("end_game")
    await api.server.node.settle()
    if not erased_during_the_game:
        await api.delete("/api/users/u1")

    paths = ("results", f"results/{host.view['result']['id']}", "rooms", f"rooms/{code}")
    seen = [(await api.get(f"/api/{path}")).raise_for_status().text for path in paths]
    seen.append(json.dumps(await (await dial(api.ws)).do("watch_room", code=code, after_seq=0)))
    assert [text for text in seen if "Zebulon" in text] == []


@pytest.mark.parametrize(
    "then", [[], ["end_game"], ["end_game", "start_game"], ["end_game", "poing"]]
)
async def test_erasure_reaches_the_names_that_a_user_wrote_shown_worn_or_never_dealt(
    api, dial, then
):
    host, bob = await seat(dial, [api.ws], 2, "devine_tete")
    code, zebulon = host.view["code"], await dial(api.ws)
    await zebulon.do("join_room", ticket=ticket(code, "u1", "Zed"))
    await host.do("configure", settings={"own_names": 4, "first": host.you})
    await host.do("start_game")
    for first_name in ("Oscar", "Gertrude", "Fernand", "Wilma"):
        await zebulon.do("write_name", text=f"{first_name} Zebulon")
    for player in (zebulon, bob, host):
        await player.do("finish_writing")
    await host.do("give_up")
    assert "Zebulon" in host.view["last_cards"][host.you]["card"]["name"]
    for kind in then:
        await (host.do("change_game", game=kind) if kind == "poing" else host.do(kind))
    await api.server.node.settle()
    await api.delete("/api/users/u1")
    await api.post(f"/api/rooms/{code}/commands", json={"type": "end_game"})
    await api.server.node.settle()

    results = (await api.get("/api/results")).json()["results"]
    seen = [(await api.get(f"/api/results/{result['id']}")).text for result in results]
    welcome = await (await dial(api.ws)).do("rejoin_room", token=bob.token, after_seq=0)
    assert "card_given_up" in seen[0] and "card_dealt" in json.dumps(welcome)
    assert [text for text in (*seen, json.dumps(welcome)) if "Zebulon" in text] == []
    assert b"Zebulon" not in everything_in(api.server.node.services.store)


async def test_erasure_finds_a_user_who_came_and_left_before_any_game(api, dial):
    (host,), zebulon = await seat(dial, [api.ws], 1), await dial(api.ws)
    await zebulon.do("join_room", ticket=ticket(host.view["code"], "u1", "Zebulon"))
    await zebulon.do("leave_room")
    await api.delete("/api/users/u1")
    welcome = await (await dial(api.ws)).do("watch_room", code=host.view["code"], after_seq=0)
    assert "player_joined" in json.dumps(welcome) and "Zebulon" not in json.dumps(welcome)
