"""What a full store refuses, and all that it still does."""

import shutil

import pytest

from tapage_server.store.contract import Cursor, Job, ListPush, StoreUnavailable
from tapage_server.store.sqlite import SqliteStore
from tests.store.commits import TTL, listen, play, step


@pytest.fixture(params=["sqlite", "redis", "cluster"])
def limited(request, monkeypatch, tmp_path):
    """A place for rooms, and a function that fills it."""
    if request.param == "sqlite":
        no_room = shutil.disk_usage(tmp_path)._replace(free=0)
        yield (
            SqliteStore(tmp_path).peer,
            lambda: monkeypatch.setattr(shutil, "disk_usage", lambda path: no_room),
        )
        return
    if request.param == "redis":
        url, admins = request.getfixturevalue("url"), [request.getfixturevalue("admin")]
    else:
        cluster = request.getfixturevalue("cluster")
        url, admins = cluster.url, [master.admin for master in cluster.masters]
    yield lambda: url, lambda: [admin.config_set("maxmemory", 1) for admin in admins]
    for admin in admins:
        admin.config_set("maxmemory", 0)


async def test_a_full_store_refuses_only_commits_and_records_that_can_wait(opened, limited):
    place, fill = limited
    here = await opened(place())
    await play(here, 1)
    await here.records.put("old", b"old", TTL)
    assert await here.fullness() < 1
    fill()
    store = await opened(place())
    await store.probe()
    assert await store.fullness() == 1

    for refused in (
        store.commit("room", step(2), TTL),
        store.records.put("new", b"", TTL),
        store.follow_list("room", "votes", Cursor(), b"item"),
    ):
        with pytest.raises(StoreUnavailable, match=r"maxmemory|full"):
            await refused
    listener = await listen(here)
    closing = step(2)._replace(appends=[ListPush("log", b"item", TTL)], even_if_full=True)
    assert await store.commit("room", closing, TTL)
    await store.signal("room", b"signal")
    await listener.hears(step(2), b"signal")
    assert (await store.read("room")).version == closing.version
    assert await store.read_list("room", "log") == [b"item"]
    await store.compact_list("room", "log", Cursor(1, b"item"), [b"less"])
    assert await store.follow_list("room", "log", Cursor()) == (0, [b"less"])
    await store.delete_list("room", "log")

    records, jobs, job = store.records, store.jobs, Job("id", b"payload")
    await records.put("new", b"first", TTL, even_if_full=True)
    await records.put("new", b"late", TTL, overwrite=False, even_if_full=True)
    assert await records.replace("new", b"first", b"second")
    await records.delete("old")
    assert [await records.get("old"), await records.get("new")] == [None, b"second"]
    await records.add_to_index("index", "new", TTL)
    assert len(await records.read_index("index", 0, 9)) == 1
    await records.remove_from_index("index", "new")
    await jobs.put("queue", job, 0)
    assert await jobs.take("queue", TTL, 9) == [job]
    await jobs.finish("queue", job)
    assert await jobs.count("queue") == 0
    assert await store.claim("name", "holder", TTL) and await store.count_room("room", TTL)
    await store.release("name", "holder")
    await store.purge()


async def test_a_cluster_is_as_full_as_its_fullest_master(opened, cluster):
    store, admin = await opened(cluster.url), cluster.masters[-1].admin
    assert await store.fullness() == 0
    admin.config_set("maxmemory", 2 * admin.info("memory")["used_memory"])
    try:
        assert 0.3 < await store.fullness() < 0.7
    finally:
        admin.config_set("maxmemory", 0)


@pytest.mark.parametrize(
    ("total", "free", "expected"),
    [(500, 50, 0), (500, 2.5, 0.5), (500, 0.5, 0.9), (1, 0.9, 0.1), (1, 0.01, 1), (0, 0, 0)],
)
async def test_a_disk_is_judged_by_its_free_gigabytes(
    opened, tmp_path, monkeypatch, total, free, expected
):
    disk = shutil.disk_usage(tmp_path)._replace(total=total * 10**9, free=int(free * 10**9))
    monkeypatch.setattr(shutil, "disk_usage", lambda path: disk)
    store = await opened(SqliteStore(tmp_path))
    assert await store.fullness() == pytest.approx(expected, abs=0.02)
