"""Watching by key, over real sockets."""

import pytest

from tapage_server.rooms.keys import MOST_KEYS
from testkit.bare import seat, start
from testkit.stage import KEYED_TTL_MS, Stage


async def watch(dial, url, creator, scope):
    watcher = await dial(url)
    await watcher.do("watch_room", key=(await creator.do("create_key", scope=scope))["key"])
    return watcher


async def test_only_a_spoiler_key_shows_the_cards_and_everyone_sees_that_it_exists(dial, url):
    host, guest = players = await seat(dial, [url], 2, "devine_tete")
    overlay = await watch(dial, url, host, "overlay")
    assert not overlay.view["spoilers"]
    spoiler = await watch(dial, url, host, "spoiler")
    await start(players)
    for viewer in (overlay, spoiler):
        await viewer.until(lambda view: view["status"] == "playing")
        assert (viewer.view["code"], viewer.view["keys"]) == (None, [])
    assert overlay.view["cards"] == {"p1": None, "p2": None}
    assert spoiler.view["cards"] == {
        "p1": guest.view["cards"]["p1"],
        "p2": host.view["cards"]["p2"],
    }
    assert all(event["card"] for event in spoiler.told("card_dealt"))
    assert guest.view["spoilers"] and guest.told("spoilers_changed")
    assert ([key["scope"] for key in host.view["keys"]], guest.view["keys"]) == (
        ["overlay", "spoiler"],
        [],
    )


async def test_revoking_a_key_closes_its_connections_alone(dial, url):
    (host,) = await seat(dial, [url], 1)
    kept, revoked = [await watch(dial, url, host, scope) for scope in ("overlay", "spoiler")]
    key = host.view["keys"][1]["key"]
    await host.do("revoke_key", key=key)
    assert await revoked.closed() == 4001
    assert not host.view["spoilers"]
    assert (await (await dial(url)).ask("watch_room", key=key))["code"] == "bad_token"
    assert (await host.ask("revoke_key", key=key))["code"] == "bad_token"
    await host.do("rotate_code")
    await kept.until(lambda _: kept.seq == host.seq)


async def test_a_key_needs_no_password_and_is_neither_a_token_nor_a_code(dial, url):
    host, other = await dial(url), await dial(url)
    await host.do("create_room", game="poing", password="secret")
    key = (await host.do("create_key", scope="overlay"))["key"]
    assert (await other.ask("rejoin_room", token=key))["code"] == "bad_token"
    for wrong in (host.token, host.view["code"], "clé"):
        assert (await other.ask("watch_room", key=wrong))["code"] == "bad_token"
    assert (await other.ask("watch_room", code=key))["code"] == "room_not_found"
    await other.do("watch_room", key=key)


@pytest.mark.parametrize("fields", [{}, {"code": "BCDFGH", "key": "k"}])
async def test_watching_takes_a_code_or_a_key(dial, url, fields):
    assert (await (await dial(url)).ask("watch_room", **fields))["reason"] == "code_or_key"


async def test_keys_are_the_creators_and_a_retry_makes_no_second_one(dial, url):
    creator, guest = await seat(dial, [url], 2)
    await creator.do("transfer_host", player=guest.you)
    assert (await guest.ask("create_key", scope="overlay"))["reason"] == "not_creator"
    assert "spoiler" in (await creator.ask("create_key", scope="admin"))["message"]
    acks = [await creator.do("create_key", scope="overlay", id="k") for _ in range(2)]
    assert acks[0] == acks[1] and len(creator.view["keys"]) == 1
    for _ in range(MOST_KEYS - 1):
        await creator.do("create_key", scope="overlay")
    assert (await creator.ask("create_key", scope="overlay"))["reason"] == "too_many_keys"


async def test_a_room_with_a_key_lasts_thirty_days():
    async with Stage() as stage:
        (host,) = await stage.seat(1)
        key = (await host.do("create_key", scope="overlay"))["key"]
        await stage.wait(KEYED_TTL_MS - 1)
        await stage.actor().do("watch_room", key=key)
        await stage.actor().do("watch_room", code=host.view["code"])
        await stage.wait(1)
        assert (await stage.actor().ask("watch_room", key=key))["code"] == "bad_token"
