"""What an operator does about abuse: notices, bans, and the traces that they leave."""

import json
import logging

from tapage_server.admin import room_finder
from tapage_server.store.contract import HISTORY
from testkit.backend import ticket
from testkit.bare import seat
from testkit.http import fetch, metric
from testkit.memory import everything_in

ELSEWHERE = {"local_addr": ("127.0.0.9", 0)}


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


async def test_the_operator_reads_written_names_and_hidden_names(api, dial):
    host, guest = await seat(dial, [api.ws], 2, "devine_tete", own_names=1)
    await host.do("start_game")
    await guest.do("write_name", text="Vile Name")
    await host.do("hide_text", text="Player 1")
    seen = (await api.get(f"/api/rooms/{host.view['code']}/texts")).json()
    assert [(one["player"], one["text"]) for one in seen["texts"]] == [("p2", "Vile Name")]
    assert [one["name"] for one in seen["players"]] == ["Player 0", "Player 1"]
    for query, name in (({}, "•••"), ({"unmasked": "true"}, "Player 1")):
        assert (await api.get("/api/rooms", params=query)).json()["rooms"][0]["names"][1] == name


async def test_someone_kicked_long_ago_is_banned_by_name_and_room_and_marked(backend, dial):
    api = await backend(no_rate_limits=True)
    (host,), rude = await seat(dial, [api.ws], 1), await dial(api.ws, **ELSEWHERE)
    code = host.view["code"]
    await rude.do("join_room", code=code, name="Rude")
    await host.do("kick_player", player="p2")
    for number in range(HISTORY + 100):
        await host.do("lock_room", locked=number % 2 == 0)
    ban = (await api.post("/api/bans", json={"room": code, "player": "p2"})).json()
    assert (ban["name"], ban["player"], ban["room"]) == ("Rude", "p2", code)
    people = (await api.get(f"/api/rooms/{code}/texts")).json()["players"]
    assert [(one["name"], one["removed_by"], one["banned"]) for one in people] == [
        ("Player 0", None, False),
        ("Rude", "host", True),
    ]


async def test_a_room_id_stands_for_its_code_on_any_node(nodes, dial, monkeypatch):
    monkeypatch.setattr(room_finder, "IDS_AT_ONCE", 2)
    api, other = nodes
    for room in [(await api.post("/api/rooms", json={"game": "poing"})).json() for _ in range(5)]:
        path = f"/api/rooms/{room['room_id']}"
        code = (await other.post(f"{path}/commands", json={"type": "rotate_code"})).json()["code"]
        assert (await api.get(path)).json()["view"]["code"] == code != room["code"]
        assert (await other.delete(path)).status_code == 200
        assert (await api.get(path)).status_code == 404
    assert (await api.get(f"/api/rooms/{'0' * 24}")).json()["code"] == "room_not_found"


async def test_results_are_listed_by_user_and_newest_first(api, dial):
    games = []
    for users in (["a/1"], ["b"], ["a/1", "b"]):
        host, _ = await seat(dial, [api.ws], 2, "devine_tete")
        for user in users:
            await (await dial(api.ws)).do("join_room", ticket=ticket(host.view["code"], user, user))
        await host.do("start_game")
        await host.do("end_game")
        await api.server.node.settle()
        games.append(host.view["result"]["id"])

    async def listed(**query):
        results = (await api.get("/api/results", params=query)).json()["results"]
        return [games.index(one["id"]) for one in results]

    assert await listed(user="a/1") == [0, 2]
    assert await listed(user="b", order="newest") == [2, 1]
    assert await listed(user="b", room=host.view["code"]) == [2]
    assert await listed(order="newest", limit=2) == [2, 1]
    assert await listed(user="nobody") == []
    for query in ({"user": ""}, {"usr": "b"}):
        assert (await api.get("/api/results", params=query)).status_code == 400
    assert (await api.get("/api/users/a/1")).json() == {"known": True}
    await api.delete("/api/users/a/1")
    await api.server.node.settle()
    assert (await listed(user="a/1"), await listed(user="b")) == ([], [1, 2])
    assert (await api.get("/api/users/a/1")).json() == {"known": False}
