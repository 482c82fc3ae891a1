"""Backing up a running server and restoring it, as docs/host/storage.md says to."""

import asyncio
import shutil
import subprocess
from itertools import count
from pathlib import Path

import pytest
import redis

from tapage_server.config import Config
from tapage_server.hosting.server import Server
from tapage_server.store.contract import StoreUnavailable
from tapage_server.store.sqlite import SqliteStore
from tapage_server.store.sqlite.backup import back_up
from tapage_server.store.sqlite.folder import DATABASE
from testkit.bare import seat
from testkit.command import ending, tapage
from testkit.redis import RedisServer
from testkit.waiting import until
from tests.store.commits import TTL, step


async def game_in_progress(dial, server):
    host, _ = await seat(dial, [server.url], 2, "devine_tete", first="p1")
    await host.do("start_game")
    return host


async def assert_restored(dial, config, host):
    """The question that was asked after the backup is gone, so it can be asked again."""
    async with Server(config) as server:
        back, watcher = await dial(server.url), await dial(server.url)
        await back.do("rejoin_room", token=host.token)
        await watcher.do("watch_room", code=host.view["code"])
        assert back.view["cards"] == host.view["cards"]
        await back.do("ask", text="Am I late?")


async def test_a_data_folder_is_copied_while_its_server_runs(tmp_path, dial):
    data, copy = str(tmp_path / "data"), str(tmp_path / "backups/monday")
    async with Server(Config(port=0, data=data)) as server:
        host = await game_in_progress(dial, server)
        async with tapage("backup", data, copy) as process:
            assert (await ending(process))[::2] == (0, "")
        await host.do("ask", text="Am I late?")
    assert [path.name for path in Path(copy).iterdir()] == [DATABASE]
    await assert_restored(dial, Config(port=0, data=copy), host)


async def test_a_copy_made_during_commits_is_of_one_instant(tmp_path):
    store, copy = SqliteStore(tmp_path / "data"), SqliteStore(tmp_path / "copy")
    await store.open()
    await store.commit("room", step(1), TTL)
    copying = asyncio.create_task(asyncio.to_thread(back_up, tmp_path / "data", tmp_path / "copy"))
    for seq in count(2):
        assert await store.commit("room", step(seq), TTL)
        if copying.done():
            break
    await asyncio.gather(copying, store.close(), copy.open())
    version, state, history, _ = await copy.read("room", 0)
    await copy.close()
    assert (state, history[-1]) == (step(version.seq).state, step(version.seq).entry)


def test_a_backup_overwrites_nothing_and_leaves_no_bad_copy(tmp_path):
    with pytest.raises(StoreUnavailable, match="isn't a data folder"):
        back_up(tmp_path, tmp_path / "copy")
    (tmp_path / DATABASE).write_text("Not a database.")
    with pytest.raises(StoreUnavailable, match="isn't empty"):
        back_up(tmp_path, tmp_path)
    with pytest.raises(StoreUnavailable, match="is damaged"):
        back_up(tmp_path, tmp_path / "copy")
    assert not list((tmp_path / "copy").iterdir())


async def test_redis_is_restored_from_a_snapshot_and_keeps_it_in_its_append_only_file(
    tmp_path, dial
):
    cli = shutil.which("redis-cli") or shutil.which("valkey-cli")
    with RedisServer("--repl-diskless-sync-delay", "0") as old:
        async with Server(Config(port=0, redis=old.url)) as server:
            host = await game_in_progress(dial, server)
            command = [cli, "-u", old.url, "--rdb", tmp_path / "dump.rdb"]
            await asyncio.to_thread(subprocess.run, command, check=True, capture_output=True)
            await host.do("ask", text="Am I late?")

    with RedisServer("--dir", tmp_path) as new, redis.Redis.from_url(new.url) as admin:
        admin.config_set("appendonly", "yes")
        busy = ("aof_rewrite_in_progress", "aof_rewrite_scheduled")
        await until(lambda: not any(map(admin.info("persistence").get, busy)))
    (tmp_path / "dump.rdb").unlink()
    with RedisServer("--dir", tmp_path, "--appendonly", "yes") as restarted:
        await assert_restored(dial, Config(port=0, redis=restarted.url), host)
