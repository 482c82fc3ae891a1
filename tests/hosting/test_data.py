"""`tapage serve --data`, and the folder that a server chooses without it."""

import os
import pwd
import re
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tapage_server.hosting.default_data import CHECKOUT, serve_from_default_folder
from tapage_server.store.sqlite.folder import DATABASE, lock
from tapage_server.terminal.failure import Failure
from testkit.command import tapage
from testkit.process import ServerProcess
from testkit.redis import free_port
from tests.hosting.processes import ROOT
from tests.hosting.test_serve import complaint, configured


def kept_in(banner):
    return re.search(r"keeps rooms in (.*)\.$", banner)[1]


async def refusal(folder):
    return await complaint("--port=0", f"--data={folder}")


async def test_a_folder_that_is_held_damaged_or_a_file_stops_the_start_in_one_line(tmp_path):
    with closing(lock(tmp_path)):
        assert f"Another server is using {tmp_path}." in await refusal(tmp_path)
    (tmp_path / DATABASE).write_text("Not a database.")
    assert "is damaged" in await refusal(tmp_path)
    assert "Can't use the data folder" in await refusal(tmp_path / DATABASE)
    assert (tmp_path / DATABASE).read_text() == "Not a database."


@pytest.mark.parametrize("flag", ["--redis=redis://127.0.0.1", "--workers=2"])
def test_a_folder_goes_with_neither_redis_nor_workers(flag):
    with pytest.raises(Failure, match=f"--data .*{flag.partition('=')[0]}"):
        configured("--data=rooms", flag)


async def test_plain_serve_keeps_its_rooms_in_the_users_data_folder_and_says_where(tmp_path, dial):
    variables = {"HOME": str(tmp_path), "XDG_DATA_HOME": "", "TAPAGE_DATA": ""}
    with ServerProcess(port=free_port(), **variables) as node:
        assert kept_in(node.banner) == f"{tmp_path}/.local/share/tapage/{node.port}"
        host = await dial(node.url)
        await host.do("create_room", game="poing", name="Anne")
        node.kill()
        node.start()
        await (await dial(node.url)).do("rejoin_room", token=host.token)


async def test_each_port_has_its_own_folder(tmp_path):
    home = {"XDG_DATA_HOME": str(tmp_path)}
    with (
        ServerProcess(port=free_port(), **home) as one,
        ServerProcess(port=free_port(), **home) as two,
    ):
        for node in (one, two):
            assert kept_in(node.banner) == f"{tmp_path}/tapage/{node.port}"
        line = await complaint(f"--port={one.port}", **home)
    assert f"using port {one.port}" in line and "another --port" in line


async def test_servers_that_start_together_on_any_port_get_a_folder_each():
    with closing(lock(Path(os.environ["XDG_DATA_HOME"], "tapage/0"))):
        async with tapage("serve", "--port=0") as one, tapage("serve", "--port=0") as two:
            folders = {kept_in((await node.stdout.readline()).decode()) for node in (one, two)}
    assert len(folders) == 2 and all(Path(folder).name.startswith("0-") for folder in folders)


def test_a_store_that_is_chosen_leaves_the_users_folder_alone(tmp_path, redis_url):
    home, mine = tmp_path / "home", str(tmp_path / "mine")
    for flags, variables, place in [
        (["--data", ""], {}, "memory, until it stops"),
        (["--data="], {"TAPAGE_DATA": mine, CHECKOUT: str(home)}, "memory, until it stops"),
        ([], {"TAPAGE_DATA": mine}, mine),
        ([], {"TAPAGE_REDIS": redis_url}, "Redis"),
    ]:
        with ServerProcess(*flags, XDG_DATA_HOME=str(home), **variables) as node:
            assert kept_in(node.banner) == place
    assert not home.exists()


async def test_a_home_that_cannot_be_written_is_named_with_the_way_out(tmp_path):
    (home := tmp_path / "file").touch()
    line = await complaint("--port=0", HOME=str(home), XDG_DATA_HOME="")
    assert f"Can't use the data folder {home}/.local/share/tapage/0: Not a directory." in line
    assert "--data DIR" in line and '--data ""' in line


def test_a_user_with_no_home_is_told_the_way_out(monkeypatch):
    for variable in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    with pytest.raises(Failure, match=r"no home .* --data DIR"):
        serve_from_default_folder(configured(), pytest.fail)


def test_the_script_names_its_checkout_and_git_ignores_the_folder(tmp_path):
    scripts = tmp_path / "scripts"
    scripts.mkdir()
    (scripts / "serve").write_bytes((ROOT / "scripts/serve").read_bytes())
    (scripts / "venv.sh").write_text("venv=$root; prepare_venv() { :; }")
    (tmp_path / "bin").mkdir()
    command = tmp_path / "bin/tapage"
    command.write_text(f"#!/bin/sh\nprintenv {CHECKOUT}")
    command.chmod(0o755)
    assert subprocess.check_output(["sh", scripts / "serve"]).strip() == os.fsencode(tmp_path)
    assert "/.data/" in (ROOT / ".gitignore").read_text().split()
