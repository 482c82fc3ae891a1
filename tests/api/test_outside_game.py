"""What holds for any installed game, whatever its author forgot."""

import json

import pytest

from testkit.backend import ticket
from testkit.bare import seat
from testkit.memory import everything_in


@pytest.fixture
async def api(story, backend):
    return await backend(no_rate_limits=True)


@pytest.fixture
async def host(api, dial):
    (host,) = await seat(dial, [api.ws], 1, "story")
    await host.do("start_game")
    return host


async def test_its_plain_strings_are_held_and_hidden(api, dial, host):
    overlay = await dial(api.ws)
    await host.do("moderate", hold=True)
    await overlay.do("watch_room", key=(await host.do("create_key", scope="overlay"))["key"])
    await host.do("vote", line={"words": ["turnip", "rude"]})
    assert {"turnip", "rude"} <= set(host.view["moderation"]["pending"])
    await host.do("approve_text", text="turnip")
    await overlay.until(lambda view: view["lines"] == [{"words": ["turnip", "•••"]}])
    await host.do("hide_text", text="rude")
    assert host.view["counts"] == {"turnip": 1, "•••": 1}
    await host.do("end_game")
    recap = await api.get(f"/api/results/{host.view['result']['id']}")
    assert "turnip" in recap.text and "rude" not in recap.text + json.dumps(overlay.frames)


async def test_its_plain_strings_are_erased_and_it_plays_on(api, dial):
    (host,), zed = await seat(dial, [api.ws], 1, "story"), await dial(api.ws)
    await zed.do("join_room", ticket=ticket(host.view["code"], "zed", "Zed"))
    await host.do("transfer_host", player=zed.you)
    await zed.do("configure", settings={"theme": "Zebulon's theme"})
    for ending in ("end_game", "mark_active"):
        await zed.do("start_game")
        await zed.do("vote", line={"words": ["Zebulon's word"]})
        await host.do("vote", line={"words": ["a turnip"]})
        await zed.do(ending)
    await api.delete("/api/users/zed")
    await host.do("vote", line={"words": ["a leek"]})
    assert [line["words"] for line in host.view["lines"]] == [["•••"], ["a turnip"], ["a leek"]]
    await api.server.node.settle()
    assert b"Zebulon" not in everything_in(api.server.node.services.store)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["a" * 20_000], "too_long"),
        (["a"] * 21, "too_long"),
        (["a", "\x1b[2J"], "control_character"),
        (["a", "a leek"], "filtered"),
    ],
)
async def test_its_plain_strings_are_limited_and_filtered(host, words, reason):
    await host.do("moderate", word_filter=True, words=["leek"])
    assert (await host.ask("vote", line={"words": words}))["reason"] == reason
    await host.do("vote", line={"words": ["a" * 140] * 20})


@pytest.mark.parametrize(
    ("how", "named"),
    [
        ("type", "`divisor`"),
        ("depth", "`lines[0].words[0]`"),
        ("timer", "`nameless`"),
        ("raise", "logged"),
        ("view", "logged"),
    ],
)
async def test_a_rule_that_fails_gets_a_final_error_and_stores_nothing(api, dial, host, how, named):
    seq, error = host.seq, await host.ask("fail", how=how)
    assert (error["code"], error["reason"]) == ("not_allowed", "rule_failed")
    assert named in error["message"] and "retry_after_ms" not in error
    assert (await host.do("vote", line={"words": []}))["seq"] == seq + 1


async def test_its_message_names_are_its_own(story, backend, api, dial):
    other = await backend(store=api.server.node.services.store.peer())
    players = [await dial(api.ws) for _ in range(3)]
    host = players[0]
    await host.do("create_room", game="story", name="Ana")
    for number, player in enumerate(players[1:]):
        await player.do("join_room", code=host.view["code"], name=f"Guest {number}")
    await host.do("start_game")
    assert "`line`" in (await host.ask("vote", fist=True))["message"]
    await host.do("vote", line={"words": ["a turnip"]})
    for kind, fields in (("end_game", {}), ("change_game", {"game": "poing"}), ("start_game", {})):
        await host.do(kind, **fields)
    players.sort(key=lambda player: player.you != host.view["active"])
    await players[0].do("propose", text="a kite")
    await players[1].do("vote", fist=True)

    watcher = await dial(other.ws)
    await host.do("hide_text", text="a turnip")
    await watcher.do("watch_room", code=host.view["code"], after_seq=0)
    ours, poings = watcher.told("fist_vote")
    assert (ours["words"], poings["fist"]) == (["•••"], True)
