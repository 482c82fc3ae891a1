"""An address's budget of work. The clocks are fake, so each test counts what was let through."""

import asyncio
from itertools import count
from time import perf_counter
from types import SimpleNamespace

import pytest

from tapage_server.engine.errors import Refused
from tapage_server.limits import work_budget
from tapage_server.limits.buckets import SWEEP_FROM
from tapage_server.limits.work_budget import Clocks, WorkBudgets, in_thread
from testkit.waiting import until

MILLISECOND = 2**-10
"""Nearly, and exact as a float."""


@pytest.fixture
def clock():
    return SimpleNamespace(wall=1024.0, processor=0.0)


@pytest.fixture
def budgets(clock):
    return WorkBudgets(125, lambda: None, Clocks(lambda: clock.wall, lambda: clock.processor))


def steps_until_spent(budget, seconds):
    steps = 0
    while not budget.spent:
        budget.charge(seconds)
        steps += 1
    return steps


def test_an_address_gets_its_burst_then_its_rate(budgets, clock):
    assert steps_until_spent(budgets.of("a"), MILLISECOND) == 20 * 128 + 1
    assert not budgets.of("b").spent
    clock.wall += 1
    assert steps_until_spent(budgets.of("a"), MILLISECOND) == 128


def test_a_long_step_costs_only_its_time(budgets):
    assert steps_until_spent(budgets.of("a"), 128 * MILLISECOND) == 20 + 1


def test_steps_are_timed_by_the_processors_clock_only_where_it_is_fine(monkeypatch):
    def processor_clock(tick):
        microseconds = count()
        monkeypatch.setattr(work_budget, "thread_time", lambda: next(microseconds) // tick * tick)
        return WorkBudgets(100, lambda: None).clocks.processor

    assert processor_clock(tick=1) is work_budget.thread_time
    assert processor_clock(tick=15_625) is perf_counter


def test_quiet_addresses_are_forgotten_and_one_in_debt_is_not(budgets):
    quiet = budgets.of("quiet")
    budgets.of("busy").charge(10)
    for number in range(SWEEP_FROM):
        budgets.of(str(number))
    assert budgets.of("busy").spent and budgets.of("quiet") is not quiet


async def test_what_runs_while_work_waits_is_not_charged_to_it(budgets, clock):
    async def neighbour():
        clock.processor += 100

    async def work(seconds):
        await asyncio.create_task(neighbour())
        clock.processor += seconds
        return "done"

    assert await budgets.of("a").metered(work(0)) == "done"
    await budgets.of("b").metered(work(10))
    assert budgets.of("a").is_full() and budgets.of("b").spent


async def test_work_that_fails_is_charged_and_work_can_be_cancelled(budgets, clock):
    begun = asyncio.Event()

    async def work():
        try:
            begun.set()
            await asyncio.Future()
        finally:
            clock.processor += 10

    async def run():
        await budgets.of("a").metered(work())

    task = asyncio.create_task(run())
    await begun.wait()
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled() and budgets.of("a").spent


async def test_waiters_go_one_at_a_time_as_the_debt_is_paid(budgets, clock):
    budget, served = budgets.of("a"), []
    steps_until_spent(budget, MILLISECOND)

    async def work(number):
        await budget.wait()
        budget.charge(MILLISECOND)
        served.append(number)

    tasks = [asyncio.create_task(work(number)) for number in range(10)]
    clock.wall += 3 * 8 * MILLISECOND
    await until(lambda: served)
    assert served == [0, 1, 2]
    clock.wall += 1
    await asyncio.gather(*tasks)
    assert served == list(range(10))


async def test_an_address_that_spends_its_savings_lets_others_go_between_its_steps(budgets):
    served = []

    async def request(address):
        await budgets.of(address).wait_or_refuse()
        budgets.of(address).charge(3 * MILLISECOND)
        served.append(address)

    await asyncio.gather(*map(request, ["noisy"] * 50 + ["quiet"]))
    assert served == ["noisy", "quiet"] + ["noisy"] * 49


async def test_threads_run_one_at_a_time_and_are_charged(budgets, clock, monkeypatch):
    monkeypatch.setattr(work_budget, "PATIENCE_SECONDS", 0.05)

    def slow():
        clock.processor += 10

    async def request():
        await budgets.of("a").metered(in_thread(None, slow))

    outcomes = await asyncio.gather(*(request() for _ in range(10)), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None)] + [Refused] * 9


async def test_a_thread_is_charged_only_its_time(budgets, clock):
    def slow():
        clock.processor += 2.25  # Of the 2.5 seconds that an address may save up.

    await budgets.of("a").in_thread(None, slow)
    assert steps_until_spent(budgets.of("a"), MILLISECOND) == 256 + 1


async def test_the_line_of_waiters_is_bounded(budgets, monkeypatch):
    monkeypatch.setattr(work_budget, "MAX_WAITING", 3)
    budgets.of("a").charge(10)
    tasks = [asyncio.create_task(budgets.of("a").wait_or_refuse()) for _ in range(5)]
    refused, waiting = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    assert [task.exception().reason for task in refused] == ["work_ms_per_second"] * 2
    for task in waiting:
        task.cancel()
