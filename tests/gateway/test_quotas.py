"""An address's share of the store: rooms, decks and games, on two nodes together."""

import asyncio
from contextlib import AsyncExitStack
from importlib.resources import files
from types import SimpleNamespace

import httpx
import pytest

from tapage_server.config import Config
from tapage_server.hosting.server import Server
from tapage_server.limits import quotas, room_quota
from tapage_server.runtime.codec import read_room
from tapage_server.store.memory import MemoryStore
from testkit.bare import seat
from testkit.http import fetch
from testkit.memory import Gate

HOUR = 3_600_000
DECK = (files("tapage_server.games.poing.cards") / "classic.en.csv").read_text()
ELSEWHERE = {"additional_headers": {"X-Forwarded-For": "192.0.2.2"}}


@pytest.fixture
def clock():
    return SimpleNamespace(now=1_800_000_000_000)


@pytest.fixture
def store(clock):
    return MemoryStore(lambda: clock.now)


@pytest.fixture
async def nodes(store):
    async def nodes(**settings):
        config = Config(port=0, trusted_proxies="127.0.0.1", **settings)
        return [await stack.enter_async_context(Server(config, store.peer())) for _ in range(2)]

    async with AsyncExitStack() as stack:
        yield nodes


async def create(dial, server, options=None, **fields):
    """The host, and the reason if they were refused."""
    host = await dial(server.url, **(options or {}))
    return host, (await host.ask("create_room", game="poing", name="Ana", **fields)).get("reason")


def room_id(host):
    return host.token.partition(".")[0]


async def test_rooms_opened_at_once_on_two_nodes_share_one_limit(
    serve, dial, redis_url, monkeypatch
):
    monkeypatch.setattr(quotas, "LOCK_MS", HOUR)
    monkeypatch.setattr(quotas, "PATIENCE_SECONDS", 20)
    servers = [await serve(max_rooms_per_address=5, redis=f"{redis_url}/11") for _ in range(2)]
    outcomes = await asyncio.gather(*(create(dial, server) for server in servers * 10))
    reasons = [reason for _, reason in outcomes]
    assert (reasons.count(None), reasons.count("max_rooms_per_address")) == (5, 15)
    assert len(await servers[0].node.services.store.list_rooms("", 100)) == 5


async def test_closing_a_room_or_its_expiry_gives_the_share_back(nodes, dial, clock):
    one, two = await nodes(max_rooms_per_address=1)
    host, _ = await create(dial, one)
    assert (await create(dial, two))[1] == "max_rooms_per_address"
    assert (await create(dial, two, ELSEWHERE))[1] is None
    await host.do("close_room")
    host, reason = await create(dial, two)
    assert reason is None
    clock.now += 5 * HOUR
    await host.do("lock_room", locked=True)
    clock.now += 5 * HOUR
    assert (await create(dial, one))[1] == "max_rooms_per_address"
    clock.now += 2 * HOUR
    assert (await create(dial, one))[1] is None


async def test_a_room_that_a_full_server_refuses_takes_no_share(nodes, dial):
    one, _ = await nodes(max_rooms=1, max_rooms_per_address=1)
    await create(dial, one, ELSEWHERE)
    assert [(await create(dial, one))[1] for _ in range(2)] == ["too_many_rooms"] * 2


async def test_the_apis_key_has_no_share(nodes):
    one, _ = await nodes(max_rooms_per_address=1, api_key="an-operators-own-key")
    headers = {"Authorization": "Bearer an-operators-own-key"}
    async with httpx.AsyncClient(headers=headers, trust_env=False) as api:
        for _ in range(3):
            reply = await api.post(f"http://127.0.0.1:{one.port}/api/rooms", json={"game": "poing"})
            assert reply.status_code == 201


async def test_decks_count_until_their_room_is_closed(nodes, dial, store):
    first, _ = await create(dial, (await nodes())[0], deck=DECK)
    size = len(await store.attachment(room_id(first)))
    one, two = await nodes(max_deck_bytes_per_address=2 * size + 100)
    second, _ = await create(dial, one, deck=DECK)
    await second.do("configure", deck=DECK + "\n")
    assert (await create(dial, two, deck=DECK))[1] == "max_deck_bytes_per_address"
    third, _ = await create(dial, two)
    assert (await third.ask("configure", deck=DECK))["reason"] == "max_deck_bytes_per_address"
    assert await store.attachment(room_id(third)) is None
    await first.do("close_room")
    await third.do("configure", deck=DECK)


async def test_an_address_starts_only_so_many_games_a_day(nodes, dial, clock):
    urls = [server.url for server in await nodes(games_per_day=6)]
    hosts = [(await seat(dial, [url]))[0] for url in urls]
    for host in hosts * 3:
        await host.do("start_game")
        await host.do("end_game")
    refusal = await host.ask("start_game")
    assert refusal["reason"] == "games_per_day"
    assert refusal["retry_after_ms"] == pytest.approx(4 * HOUR)
    clock.now += 4 * HOUR
    await host.do("start_game")


async def test_an_endless_game_goes_on_but_its_log_is_dropped(nodes, dial, store, monkeypatch):
    monkeypatch.setattr(room_quota, "COMMITS_PER_GAME", 4)
    host, *_ = await seat(dial, [(await nodes(games_per_day=2))[0].url])
    await host.do("start_game")
    record = read_room(await store.read(room_id(host))).record
    logged = []
    for number in range(30):
        await host.do("lock_room", locked=number % 2 == 0)
        logged.append(len(await store.read_list(room_id(host), f"log:{record.id}")))
    assert 12 <= max(logged) <= 17 and not any(
        await store.read_list(room_id(host), f"log:{record.id}")
    )
    await host.do("end_game")
    assert host.view["result"] and not host.view["past_games"][0]["recap"]


@pytest.mark.parametrize("use", ["none", "code", "key", "http", "play"])
async def test_a_keyed_room_lasts_long_only_once_it_is_used(nodes, dial, store, clock, use):
    one, two = await nodes()
    host, *_ = await seat(dial, [one.url])
    key = (await host.do("create_key", scope="overlay"))["key"]
    match use:
        case "code":
            await (await dial(two.url)).do("watch_room", code=host.view["code"])
        case "key":
            await (await dial(two.url)).do("watch_room", key=key)
        case "http":
            await fetch(two.port, f"/api/view?key={key}")
        case "play":
            await host.do("start_game")
    clock.now += 7 * HOUR
    assert (await store.read(room_id(host)) is not None) == (use not in ("none", "code"))


async def test_a_room_with_an_owner_holds_no_address(nodes, dial, store):
    host, _ = await create(dial, (await nodes())[0], ELSEWHERE)
    stored = await store.read(room_id(host))
    assert read_room(stored).owner and b"192.0.2.2" not in b"".join(stored.parts.values())


async def test_a_keyed_room_of_the_release_keeps_its_long_expiry(nodes, dial, store):
    one, _ = await nodes()
    host, _ = await create(dial, one)
    await host.do("create_key", scope="overlay")
    stored = await store.read(room_id(host))
    del stored.parts["owner"], stored.parts["never_played_or_watched"]
    assert one.node.services.ttl_ms(read_room(stored)) == 30 * 24 * HOUR


@pytest.mark.parametrize("outcome", ["loses to another commit", "is then refused"])
async def test_a_start_is_charged_once_and_only_if_it_is_stored(nodes, dial, outcome):
    one, two = await nodes(games_per_day=2)
    host, _, _ = await seat(dial, [one.url])
    moderator = await dial(two.url)
    await moderator.do("watch_room", key=(await host.do("create_key", scope="moderator"))["key"])
    gate = Gate(one.node.services.store, "commit")
    starting = await gate.holding(host.ask("start_game"))
    if outcome == "loses to another commit":
        await moderator.do("lock_room", locked=True)
    else:
        await moderator.do("kick_player", player="p3")
    gate.open()
    if (await starting)["type"] == "error":
        await host.do("add_bot")
        await host.do("start_game")
    await host.do("end_game")
    await host.do("start_game")
    await host.do("end_game")
    assert (await host.ask("start_game"))["reason"] == "games_per_day"
