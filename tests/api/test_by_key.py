"""What `curl` can do with a room's key."""

import json
from contextlib import asynccontextmanager

import pytest

from tapage_sdk import Client
from testkit.backend import bearer
from testkit.bare import seat, start
from testkit.waiting import until


async def key_of(host, scope):
    return (await host.do("create_key", scope=scope))["key"]


@asynccontextmanager
async def stream(api, key, query=None, **headers):
    """Gives a function that reads the next event, as its id or else its name, and its data."""
    params = {"key": key} | (query or {})
    request = api.stream("GET", "/api/events", params=params, headers=bearer(key) | headers)
    async with request as response:
        assert response.headers["Content-Type"] == "text/event-stream"
        lines = (line async for line in response.aiter_lines() if line[:1] not in ("", ":"))

        async def read():
            field, _, value = (await anext(lines)).partition(": ")
            return int(value) if field == "id" else value, json.loads((await anext(lines))[6:])

        yield read


async def test_a_stream_follows_resumes_and_ends_with_its_key(api, dial):
    host, _ = await seat(dial, [api.ws], 2, "devine_tete")
    key = await key_of(host, "overlay")
    async with stream(api, key) as read:
        seq, welcome = await read()
        await host.next("update")  # The first use of a key is stored.
        assert (seq, welcome["type"], welcome["view"]["code"]) == (host.seq, "welcome", None)
        await host.do("start_game")
        seq, update = await read()
        assert (seq, update["changes"]["cards"]) == (host.seq, {"p1": None, "p2": None})
    await until(lambda: api.server.websockets.limiter.total == 2)

    await host.do("pause_game")
    async with stream(api, key, **{"Last-Event-ID": str(seq)}) as read:
        _, welcome = await read()
        assert [missed["events"][0]["type"] for missed in welcome["missed"]] == ["game_paused"]
        await host.do("revoke_key", key=key)
        name, data = await read()
        assert (name, data["code"]) == ("closed", 4001)
    assert (await api.get("/api/view", headers=bearer(key))).status_code == 401


async def test_streams_count_as_connections_and_end_when_the_server_stops(backend, dial):
    api = await backend(max_connections_per_address=2)
    (host,) = await seat(dial, [api.ws], 1)
    key = await key_of(host, "overlay")
    async with stream(api, key) as read:
        await read()
        assert (await api.get("/api/events", headers=bearer(key))).status_code == 429
        await api.server.__aexit__()
        assert (await read())[1]["code"] == 1012


@pytest.mark.parametrize("name", ["lastEventId", "evs_last_event_id"])
async def test_a_polyfill_resumes_by_its_query(api, dial, name):
    host, _ = await seat(dial, [api.ws], 2, "devine_tete")
    key, seq = await key_of(host, "overlay"), host.seq
    await host.do("start_game")
    query = {name: seq, "evs_buffer_size_limit": 262144, "evs_preamble": 2056, "r": "0123"}
    async with stream(api, key, query) as read:
        assert (await read())[1]["missed"][0]["seq"] == seq + 1


async def test_a_head_of_the_stream_ends_and_frees_its_connection(api, dial):
    (host,) = await seat(dial, [api.ws], 1)
    head = await api.head("/api/events", headers=bearer(await key_of(host, "overlay")))
    assert (head.status_code, head.headers["Content-Type"]) == (200, "text/event-stream")
    assert (await api.head("/api/events", headers=bearer("wrong"))).status_code == 401
    assert api.server.websockets.limiter.total == 1


async def test_a_moderator_acts_while_the_host_stays_and_sees_no_card_and_no_code(api, dial):
    host, _, rude = await seat(dial, [api.ws], 3, "devine_tete")
    key = await key_of(host, "moderator")
    await host.do("moderate", hold=True)
    await host.do("start_game")

    async def send(kind, **fields):
        return await api.post("/api/commands", json={"type": kind, **fields}, headers=bearer(key))

    view = (await api.get("/api/view", params={"key": key}, headers=bearer(key))).json()["view"]
    assert (view["code"], view["keys"], set(view["cards"].values())) == (None, [], {None})
    assert view["moderation"]["pending"] == ["Player 0", "Player 1", "Player 2"]
    assert (await send("approve_text", text="Player 0")).status_code == 200
    assert (await send("hide_text", text="Player 2")).status_code == 200
    assert (await send("kick_player", player=rude.you)).status_code == 200
    assert await rude.closed() == 4001
    for kind, fields in (("close_room", {}), ("reissue_seat", {"player": rude.you})):
        assert kind not in view["actions"] and (await send(kind, **fields)).status_code == 403

    friend = await dial(api.ws)
    await friend.do("watch_room", key=key)
    await friend.do("pause_game")
    await host.until(lambda view: view["status"] == "paused")
    assert (host.view["host"], host.view["moderation"]["pending"]) == (host.you, ["Player 1"])


async def test_a_chat_key_sends_a_tally_to_a_node_that_has_nobody_in_the_room(
    backend, redis_url, dial
):
    api, other = [await backend(redis=redis_url) for _ in range(2)]
    players = await seat(dial, [other.ws])
    key = await key_of(players[0], "chat")
    await (await start(players))[0].do("propose", text="a kite")
    tally = {"type": "audience_tally", "fists": 7, "approvals": 2}
    assert (await api.post("/api/commands", json=tally, headers=bearer(key))).status_code == 200
    assert (await players[0].next("pulse"))["audience"]["fists"] == 7


async def test_a_chat_key_relays_guesses_through_a_node_that_has_nobody_in_the_room(
    backend, redis_url
):
    api, other = [await backend(redis=redis_url) for _ in range(2)]
    async with Client(other.ws) as client:
        host = await client.create_room("devine_tete", name="Ana", settings={"first": "p1"})
        bob = await client.join_room(host.code, "Bob")
        headers, tallies = bearer((await host.create_key("chat")).key), []
        host.on("guess_tally", lambda tally: tallies.append((tally.right, tally.guessers)))
        await host.start_game()
        card = (await bob.wait_for(lambda view: view.cards)).cards[host.you].name
        guesses = [{"viewer": "cy", "text": card}, {"viewer": "di", "text": "Nobody"}]
        command = {"type": "relay_guesses", "guesses": guesses}
        assert (await api.post("/api/commands", json=command, headers=headers)).status_code == 200
        await host.give_up()
        await until(lambda: (1, 2) in tallies)
