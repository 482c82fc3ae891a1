"""Each way for one address to keep a server busy spends its own budget, and nobody else's."""

import asyncio
import json
from itertools import count

import pytest

from tapage_server.limits import work_budget
from tapage_server.limits.work_budget import Clocks
from tapage_server.results import game_log
from tapage_server.runtime import slices
from testkit.bare import seat
from testkit.http import fetch, metric
from testkit.waiting import until

NOISY = "192.0.2.1"
API_KEY = "an-operators-own-key"
FAST = dict.fromkeys(("lockout_ms", "countdown_ms", "vote_ms", "verdict_ms", "turn_limit_ms"), 100)
STEPS = 60
"""A budget here pays for this many steps, and never refills."""
TICK = 1 / 64
FILES_IN_A_PAGE = 80


@pytest.fixture
async def server(serve, monkeypatch):
    monkeypatch.setattr(work_budget, "PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(work_budget, "BURST_SECONDS", STEPS / 100)
    server = await serve(trusted_proxies="127.0.0.1", api_key=API_KEY, command_burst=1000)
    ticks = count()
    server.node.services.budgets.clocks = Clocks(lambda: 1.0, lambda: next(ticks) / 1000)
    return server


@pytest.fixture
def noisy(dial):
    return lambda url: dial(url, additional_headers={"X-Forwarded-For": NOISY})


def budget_of(server, address):
    services = server.node.services
    return services.budgets.of(services.addresses.hash(address))


async def get_until_refused(server, path):
    for _ in range(STEPS + 2):
        if (reply := await fetch(server.port, path, X_Forwarded_For=NOISY)).status != 200:
            break
    assert reply.status == 429 and reply.getheader("Retry-After")
    assert json.loads(reply.body)["reason"] == "work_ms_per_second"


async def test_qr_codes(server):
    await get_until_refused(server, "/qr.svg?text=a")
    assert (await fetch(server.port, "/qr.svg?text=a")).status == 200
    assert (await fetch(server.port, "/readyz", X_Forwarded_For=NOISY)).status == 200
    operator = {"X_Forwarded_For": NOISY, "Authorization": f"Bearer {API_KEY}"}
    assert (await fetch(server.port, "/api/rooms", **operator)).status == 200
    assert await metric(server.port, "tapage_slowed_work_total") == 1


async def test_recaps(server, dial):
    host, *_ = await seat(dial, [server.url])
    await host.do("start_game")
    await host.do("end_game")
    path = f"/api/results/{host.view['past_games'][0]['id']}"
    await get_until_refused(server, path)
    assert (await fetch(server.port, path)).status == 200


async def test_replays(server, dial, noisy):
    (host,) = await seat(dial, [server.url], 1)
    watch = {"code": host.view["code"], "after_seq": 1, "id": "again"}
    for _ in range(STEPS + 2):
        if (reply := await (await noisy(server.url)).ask("watch_room", **watch))["type"] == "error":
            break
    assert (reply["reason"], reply["id"]) == ("work_ms_per_second", "again")
    assert "--work-ms-per-second" in reply["message"]
    await (await dial(server.url)).do("watch_room", **watch)


async def bot_room(dial, url):
    (host,) = await seat(dial, [url], 1, **FAST)
    for _ in range(3):
        await host.do("add_bot")
    await host.do("start_game")
    return host


async def test_a_rooms_timers_wait_for_its_owners_budget(server, dial, noisy):
    slowed, other = await bot_room(noisy, server.url), await bot_room(dial, server.url)
    live = server.node.rooms[slowed.token.partition(".")[0]]
    budget = budget_of(server, NOISY)
    while not budget.spent:
        budget.charge(0.001)
    await until(lambda: metric(server.port, "tapage_slowed_work_total"))
    seq = live.replica.seq
    for _ in range(3):
        await other.next("update")
    assert live.replica.seq == seq


async def test_a_rooms_timers_are_charged_to_its_owner(server, noisy):
    await bot_room(noisy, server.url)
    budget = budget_of(server, NOISY)
    for _ in range(STEPS - 15):
        budget.charge(0.001)
    await until(lambda: budget.spent)
    assert budget_of(server, "127.0.0.1").is_full()


async def test_no_rate_limits_lifts_the_budget_and_the_shares(serve):
    services = (await serve(no_rate_limits=True)).node.services
    assert (services.budgets, services.quotas) == (None, None)


async def test_twenty_phones_load_the_page_where_the_clock_ticks_as_on_windows(serve, monkeypatch):
    elapsed = count(step=0.00015)
    monkeypatch.setattr(work_budget, "monotonic", lambda: 1.0)
    monkeypatch.setattr(work_budget, "perf_counter", lambda: next(elapsed))
    monkeypatch.setattr(work_budget, "thread_time", lambda: next(elapsed) // TICK * TICK)
    server = await serve()

    async def load_page():
        for _ in range(FILES_IN_A_PAGE):
            assert (await fetch(server.port, "/")).status == 200

    await asyncio.gather(*(load_page() for _ in range(20)))
    assert await metric(server.port, "tapage_slowed_work_total") == 0


async def test_a_table_on_one_address_opens_a_masked_recap_for_the_work_of_one(
    serve, dial, monkeypatch
):
    server = await serve(command_burst=1000)
    host, *_ = await seat(dial, [server.url])
    await host.do("start_game")
    for number in range(100):
        await host.do("lock_room", locked=number % 2 == 0)
    await host.do("end_game")
    path, masked, walked = f"/api/results/{host.view['result']['id']}", [], game_log.walked
    turns = count()

    def counted(*arguments):
        asyncio.get_running_loop().call_soon(next, turns)
        masked.append(repr(turns))
        return walked(*arguments)

    monkeypatch.setattr(game_log, "walked", counted)
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    for hidden, name in enumerate(("Player 1", "Player 2"), 1):
        await host.do("hide_text", text=name)
        replies = await asyncio.gather(*(fetch(server.port, path) for _ in range(25)))
        assert {(reply.status, name.encode() in reply.body) for reply in replies} == {(200, False)}
        assert len(masked) == hidden * len(json.loads(replies[0].body)["log"])
    assert len(set(masked)) == len(masked), "The loop had a turn between any two slices."
