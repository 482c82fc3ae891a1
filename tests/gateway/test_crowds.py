"""Many people behind one address, who have done nothing wrong."""

import asyncio
import hashlib
from collections import Counter

import pytest

from tapage_server.config import PER_ADDRESS, Config
from tapage_server.hosting.open_files import allow_open_files
from testkit.bare import seat, start
from testkit.http import metric


@pytest.fixture
def hashes(monkeypatch):
    """An item for each password that is hashed."""
    hashed, scrypt = [], hashlib.scrypt
    monkeypatch.setattr(hashlib, "scrypt", lambda *a, **k: hashed.append(1) or scrypt(*a, **k))
    return hashed


async def at_once(crowd, kind, **fields):
    replies = await asyncio.gather(*(person.ask(kind, **fields) for person in crowd))
    return Counter(reply.get("code", reply["type"]) for reply in replies)


@pytest.mark.parametrize("password", [None, "right"])
async def test_thirty_right_answers_at_once_all_get_in(serve, dial, redis_url, hashes, password):
    url = (await serve(redis=f"{redis_url}/12")).url
    host, *crowd = [await dial(url) for _ in range(31)]
    await host.do("create_room", game="poing", password=password)
    code = host.view["code"]
    if password:  # A page finds out that it must ask for one by trying without.
        assert await at_once(crowd, "watch_room", code=code) == {"wrong_password": 30}
    assert await at_once(crowd, "watch_room", code=code, password=password) == {"welcome": 30}
    assert len(hashes) == (2 if password else 0)


async def test_a_right_password_is_hashed_once_however_it_is_typed(url, dial, hashes):
    host = await dial(url)
    await host.do("create_room", game="poing", password="été")
    for typed in ("été", "été ", "  été", "e\u0301te\u0301"):
        await (await dial(url)).do("watch_room", code=host.view["code"], password=typed)
    assert len(hashes) == 2


async def test_a_crowd_of_guessers_gets_no_more_guesses(serve, dial, hashes):
    url = (await serve(failed_joins_per_minute=3)).url
    host, guest, *crowd = [await dial(url) for _ in range(32)]
    await host.do("create_room", game="poing", password="right")
    await guest.do("watch_room", code=host.view["code"], password="right")
    outcomes = await at_once(crowd, "watch_room", code=host.view["code"], password="wrong")
    assert outcomes == {"wrong_password": 3, "rate_limited": 27}
    assert len(hashes) == 2 + 3


def test_one_setting_scales_every_limit_per_address():
    home, school = Config(), Config(people_per_address=300)
    assert {name for name in Config.__struct_fields__ if name.endswith("_per_address")} <= {
        "people_per_address",
        *PER_ADDRESS,
    }
    assert {school.limit(name) / home.limit(name) for name in PER_ADDRESS} == {6}
    assert school.limit("commands_per_second") == home.commands_per_second


async def test_a_school_of_300_plays_by_one_setting(serve, dial):
    allow_open_files(2000)
    server = await serve(people_per_address=300)

    async def table():
        await (await dial(server.url)).ask("join_room", code="a typo", name="Late")
        await start(await seat(dial, [server.url], 6))

    await asyncio.gather(*(table() for _ in range(50)))
    assert await metric(server.port, "tapage_slowed_work_total") == 0
