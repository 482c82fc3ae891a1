"""What an operator does about abuse: notices, bans, erasure, and the traces that they leave."""

import json
import logging
import zlib

import pytest

from testkit.backend import ticket
from testkit.bare import seat
from testkit.http import fetch, metric

ELSEWHERE = {"local_addr": ("127.0.0.9", 0)}


@pytest.fixture
async def nodes(backend):
    """Two nodes, on one memory store."""
    first = await backend()
    return first, await backend(store=first.server.node.services.store.peer())


def everything_in(store):
    shared, records = store._shared, store.records
    values = [value for value, _ in records._values.values()]
    values += [
        zlib.decompress(v) for name, (v, _) in records._values.items() if v and "log:" in name
    ]
    values += [item for kept in shared.lists.values() for item in kept.items]
    values += [room.state for room in shared.rooms.values()]
    return b"".join(values) + repr([list(records._values), records._indexes]).encode()


async def test_a_notice_reaches_every_node_and_can_stop_new_rooms_while_games_go_on(nodes, dial):
    api, other = nodes
    host, _ = await seat(dial, [other.ws], 2, "devine_tete")
    until = api.server.node.services.store.now() + 60_000
    notice = {"text": "Restart at <b>ten</b>", "until": until}
    await api.post("/api/notice", json=notice | {"refuse_new_rooms": True})
    assert await host.next("notice") == {"type": "notice"} | notice
    late = await dial(other.ws)
    assert (await late.ask("create_room", game="poing"))["reason"] == "no_new_rooms"
    await late.do("join_room", code=host.view["code"], name="Late")
    assert (await late.next("notice"))["text"] == notice["text"]
    await host.do("start_game")
    assert json.loads((await fetch(other.server.port, "/api/notice")).body)["until"] == until

    withdrawn = await api.post("/api/notice", json={"text": " ", "refuse_new_rooms": True})
    assert withdrawn.json() == {"text": "", "until": None, "refuse_new_rooms": False}
    await (await dial(other.ws)).do("create_room", game="poing")
    assert (await late.next("notice"))["text"] == ""
    assert (await api.post("/api/notice", json={"text": "x", "until": 1800})).status_code == 400


async def test_an_address_is_banned_on_every_node_until_its_ban_expires(nodes, dial):
    api, other = nodes
    (host,), rude = await seat(dial, [api.ws], 1), await dial(other.ws, **ELSEWHERE)
    code = host.view["code"]
    await rude.do("join_room", code=code, name="Rude")
    await rude.do("ping")
    ban = await api.post("/api/bans", json={"room": code, "player": rude.you, "seconds": 60})
    assert (ban.status_code, await rude.closed()) == (201, 4001)
    assert (await other.get("/api/bans")).json() == {"bans": [ban.json()]}
    assert b"127.0.0.9" not in everything_in(api.server.node.services.store)
    for node in nodes:
        again = await dial(node.ws, **ELSEWHERE)
        assert (await again.ask("create_room", game="poing"))["reason"] == "banned"
        assert (await again.ask("rejoin_room", token=rude.token))["reason"] == "banned"
        assert (await again.ask("watch_room", code=code))["reason"] == "banned"
    await host.do("lock_room", locked=False)

    store = other.server.node.services.store
    store.now = lambda: ban.json()["until"]
    await again.do("create_room", game="poing")


async def test_a_user_is_banned_from_any_address_until_the_ban_is_lifted(nodes, dial):
    api, other = nodes
    (host,), rude = await seat(dial, [api.ws], 1), await dial(other.ws)
    own = ticket(host.view["code"], "u/1", "Rude")
    await rude.do("join_room", ticket=own)
    ban = (await api.post("/api/bans", json={"user": "u/1"})).json()
    again = await dial(other.ws, **ELSEWHERE)
    assert (await again.ask("join_room", ticket=own))["reason"] == "banned"
    assert (await again.ask("rejoin_room", token=rude.token))["reason"] == "banned"
    assert await rude.closed() == 4001
    statuses = [(await api.delete(f"/api/bans/{ban['id']}")).status_code for _ in range(2)]
    assert statuses == [200, 404]
    await again.do("join_room", ticket=own)


async def test_the_operator_reads_recent_texts_and_can_remove_even_the_creator(api, dial, caplog):
    caplog.set_level(logging.INFO, "tapage_server")
    host, guest = await seat(dial, [api.ws], 2, "devine_tete", first="p1")
    path = f"/api/rooms/{host.view['code']}"
    await host.do("start_game")
    await host.do("guess", text="Something rude")
    await host.do("hide_text", text="Something rude")
    texts = (await api.get(f"{path}/texts")).json()["texts"]
    assert [(one["player"], one["text"]) for one in texts] == [("p1", "Something rude")]
    await api.post(f"{path}/commands", json={"type": "kick_player", "player": "p1"})
    assert await host.closed() == 4001
    assert (await (await dial(api.ws)).ask("rejoin_room", token=host.token))["code"] == "bad_token"
    assert (await api.get("/api/totals")).json()["rooms"] == 1
    await api.delete(path)

    room_id = guest.token.partition(".")[0]
    assert [line for line in caplog.messages if room_id in line] == [
        f"Room {room_id} opened, for devine_tete.",
        f"The operator sent POST /api/rooms/{{code}}/commands: kick_player in room {room_id}.",
        f"Room {room_id} closed.",
        f"The operator sent DELETE /api/rooms/{{code}}: close_room in room {room_id}.",
    ]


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


async def test_labelled_metrics_start_at_zero_and_count_games_and_stored_rooms(api, dial):
    text = (await api.get("/metrics")).text
    for sample in (
        'tapage_commands_total{outcome="unavailable"}',
        'tapage_dropped_clients_total{reason="max_connections"}',
        'tapage_games_finished_total{game="poing"}',
    ):
        assert f"{sample} 0.0" in text
    host, *_ = await seat(dial, [api.ws])
    for kind in ("start_game", "end_game", "start_game"):
        await host.do(kind)
    await api.server.node.check()
    samples = [f'tapage_games_{kind}_total{{game="poing"}}' for kind in ("started", "finished")]
    values = [await metric(api.server.port, one) for one in (*samples, "tapage_stored_rooms")]
    assert values == [2, 1, 1]
