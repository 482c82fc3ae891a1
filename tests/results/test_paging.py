"""Paging backwards through indexes that can only be read forwards."""

from random import Random
from types import SimpleNamespace

import pytest

from tapage_server.results import paging
from tapage_server.store.memory import MemoryStore

YEAR_MS = 365 * 24 * 3600 * 1000


@pytest.mark.parametrize("order", ["oldest", "newest"])
@pytest.mark.parametrize("limit", [1, 7, 200])
async def test_each_name_that_is_left_comes_once_and_in_order(monkeypatch, order, limit):
    monkeypatch.setattr(paging, "ENTRIES_AT_ONCE", 3)
    clock, random = SimpleNamespace(now=1_800_000_000_000), Random(1)
    store, names = MemoryStore(lambda: clock.now), [str(number) for number in range(120)]
    for name in names:
        clock.now += random.choice((0, 0, 0, 1, 60_000, 3600_000, YEAR_MS // 100))
        await store.records.add_to_index(random.choice("ab"), name, YEAR_MS)

    async def unless_gone(name):
        return None if name.endswith("3") else name

    seen, cursor, found = [], 0, True
    while found:
        found, cursor = await paging.page(store, "ab", unless_gone, cursor, limit, order)
        assert len(found) <= limit
        seen += found
    left = [name for name in names if not name.endswith("3")]
    assert seen == (left if order == "oldest" else left[::-1])
