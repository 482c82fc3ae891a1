"""A token that no longer holds a seat is told what happened, and who did it."""

import pytest

from testkit.backend import ticket
from testkit.bare import seat


@pytest.fixture
async def players(api, dial):
    players = await seat(dial, [api.ws], 3, "devine_tete")
    for kind in ("start_game", "end_game") * 2:
        await players[0].do(kind)
    players[1].socket.transport.abort()
    await players[0].until(lambda view: not view["players"][1]["connected"])
    return players


async def farewell(api, dial, token):
    error = await (await dial(api.ws)).ask("rejoin_room", token=token)
    assert error["code"] == "bad_token"
    return error.get("farewell")


async def test_a_closed_room_gives_its_reason_and_its_recaps_long_after(api, dial, players):
    host, asleep, _ = players
    kept, deleted = ({"id": one["id"], "game": one["game"]} for one in host.view["past_games"])
    await api.delete(f"/api/rooms/{host.view['code']}", params={"reason": "Closing time"})
    assert (await host.closed(), host.view["closed_by"]) == (4002, "operator")
    await api.delete(f"/api/results/{deleted['id']}")
    expected = {"why": "closed", "by": "operator", "reason": "Closing time", "recaps": [kept]}
    assert await farewell(api, dial, asleep.token) == expected
    api.server.node.services.store._shared.rooms.clear()
    assert await farewell(api, dial, asleep.token) == expected
    assert await farewell(api, dial, f"{asleep.token[:17]}{'0' * 32}") is None


@pytest.mark.parametrize(
    ("command", "why", "recaps"),
    [
        ({"type": "reissue_seat", "player": "p2"}, "handed_over", 2),
        ({"type": "add_bot", "seat": "p2"}, "lent", 2),
        ({"type": "kick_player", "player": "p2"}, "removed", 0),
    ],
)
@pytest.mark.parametrize("by", ["host", "operator"])
async def test_a_seat_that_was_taken_says_how(api, dial, players, command, why, recaps, by):
    host, asleep, _ = players
    if by == "host":
        await host.do(command["type"], **command)
    else:
        await api.post(f"/api/rooms/{host.view['code']}/commands", json=command)
    told = await farewell(api, dial, asleep.token)
    assert (told["why"], told["by"], len(told["recaps"])) == (why, by, recaps)


async def test_a_substitutes_result_is_never_the_absent_users(api, dial):
    (host,), alex = await seat(dial, [api.ws], 1, "devine_tete"), await dial(api.ws)
    own = ticket(host.view["code"], "u1", "Alex")
    await alex.do("join_room", ticket=own)
    await host.do("start_game")
    alex.socket.transport.abort()
    await host.until(lambda view: not view["players"][1]["connected"])
    token = (await host.do("reissue_seat", player=alex.you))["token"]
    await (await dial(api.ws)).do("rejoin_room", token=token)
    for expected in ((None, True), ("u1", False)):
        await host.do("end_game")
        standing = host.view["result"]["standings"][1]
        assert (standing["user"], standing["substitute"]) == expected
        await (await dial(api.ws)).do("join_room", ticket=own)
        await host.do("start_game")
