"""A real server on a Redis at its `maxmemory`, and on a disk that another program has filled."""

import errno
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from redis import Redis

from testkit.backend import API_KEY, TICKET_SECRET, ticket
from testkit.bare import seat, start
from testkit.http import fetch, metric
from testkit.process import ServerProcess
from testkit.redis import RedisServer
from testkit.waiting import until

MEGABYTE = 2**20
SECRETS = {"TAPAGE_API_KEY": API_KEY, "TAPAGE_TICKET_SECRET": TICKET_SECRET}


class SmallRedis:
    def __init__(self, server, admin):
        self.node = ServerProcess("--redis", server.url, **SECRETS)
        self._admin = admin

    def fill(self, share):
        used = self._admin.info("memory")["used_memory"]
        self._admin.config_set("maxmemory", int(used / share) if share < 1 else used // 2)


class SmallDisk:
    """A real file system of 100 MB, which only the server and this test can see."""

    def __init__(self, folder, holder):
        python = folder.with_name("python")
        inside = f"nsenter --target {holder} --user --mount --preserve-credentials --wd=."
        python.write_text(f'#!/bin/sh\nexec {inside} {sys.executable} "$@"\n')
        python.chmod(0o700)
        self.node = ServerProcess("--data", folder / "data", python=python, **SECRETS)
        self._filler = Path(f"/proc/{holder}/root{folder}/filler")

    def fill(self, share):
        """The store counts its reserve and its floor, of 24 MB, as used."""
        if share < 1:
            self._filler.write_bytes(bytes(max(int(100 * share) - 24, 0) * MEGABYTE))
            return
        with pytest.raises(OSError, match=f"Errno {errno.ENOSPC}"):
            self._filler.write_bytes(bytes(100 * MEGABYTE))


@pytest.fixture(params=["redis", "disk"])
def small(request, tmp_path):
    if request.param == "redis":
        with RedisServer() as server, Redis.from_url(server.url) as admin:
            yield SmallRedis(server, admin)
        return
    (folder := tmp_path / "disk").mkdir()
    script = f"mount -t tmpfs -o size=100m tmpfs {folder} && echo mounted && cat"
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script]
    if sys.platform != "linux" or subprocess.call([*command[:3], "true"]):
        pytest.skip("A small disk needs Linux, with user namespaces.")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"mounted\n"
        yield SmallDisk(folder, holder.pid)


async def finish_a_game(dial, node):
    host, guest = await start(await seat(dial, [node.url], 2, "devine_tete", tokens=1, first="p1"))
    await host.do("guess", text=guest.view["cards"]["p1"]["name"])
    return host


async def test_recaps_stop_first_and_a_full_store_still_starts_and_obeys_its_operator(small, dial):
    async def is_full():
        return await metric(node.port, "tapage_store_fullness") == 1

    async def was_measured():
        return await metric(node.port, "tapage_store_fullness") > 0

    small.fill(0.2)
    with small.node as node:
        await until(was_measured)
        early = await finish_a_game(dial, node)
        result, code = f"/api/results/{early.view['result']['id']}", early.view["code"]
        await (await dial(node.url)).do("join_room", ticket=ticket(code, "zed", "Zebulon"))
        small.fill(0.85)
        await until(lambda: "games that end now get no recap" in node.log)
        assert await metric(node.port, "tapage_recaps_paused") == 1
        host = await finish_a_game(dial, node)
        assert not host.view["past_games"][0]["recap"]
        assert (await fetch(node.port, f"/api/results/{host.view['result']['id']}")).status == 404

        node.kill()
        small.fill(1)
        node.start()
        await until(is_full)
        late = await dial(node.url)
        assert (await late.ask("create_room", game="poing"))["reason"] == "store"
        authorised = {"Authorization": f"Bearer {API_KEY}"}
        async with httpx.AsyncClient(base_url=node.http, headers=authorised) as api:
            replies = [
                await api.get("/readyz"),
                await api.get(result),
                await api.post("/api/notice", json={"text": "Back soon"}),
                await api.post("/api/bans", json={"user": "rude", "seconds": 60}),
                erasure := await api.delete("/api/users/zed"),
                await api.delete(result),
                await api.delete(f"/api/rooms/{code}"),
            ]
            assert erasure.json()["rooms"] == 1 and (await api.get(result)).status_code == 404
        assert [reply.text for reply in replies if not reply.is_success] == []

        small.fill(0.2)
        await until(lambda: "recaps are kept again" in node.log)
        await late.do("create_room", game="poing")
        assert "Traceback" not in node.log
