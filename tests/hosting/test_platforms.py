"""The variables that Kubernetes and hosting platforms set. The image's entry point runs bare."""

import asyncio
import json
import os
import re
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

from testkit.process import ServerProcess
from testkit.redis import free_port
from tests.hosting.processes import ROOT
from tests.hosting.test_serve import configured

SERVICE_LINKS = {
    "TAPAGE_PORT": "tcp://127.0.0.1:80",
    "TAPAGE_PORT_80_TCP": "tcp://127.0.0.1:80",
    "TAPAGE_SERVICE_HOST": "127.0.0.1",
    "TAPAGE_SERVICE_PORT": "80",
    "TAPAGE_REDIS_PORT": "tcp://127.0.0.1:6379",
}


async def run_image(**variables):
    """Its first line and its log. It listens on loopback, unlike the image."""
    dockerfile = (ROOT / "Dockerfile").read_text()
    source, installed = re.search(r"^COPY (deploy/\S+) (\S+)", dockerfile, re.M).groups()
    assert f"!{source}" in (ROOT / ".dockerignore").read_text().split()
    lines = re.findall(r"^(?:ENTRYPOINT|CMD) (.*)", dockerfile.replace(installed, source), re.M)
    command = [word for line in lines for word in json.loads(line)]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "TAPAGE_DRAIN_SECONDS": "0"} | variables
    process = await asyncio.create_subprocess_exec(
        *command, cwd=ROOT, env=env, stdout=PIPE, stderr=PIPE
    )
    try:
        banner = await asyncio.wait_for(process.stdout.readline(), 30)
    finally:
        process.terminate()
        _, log = await process.communicate()
    assert process.returncode == 0, log
    return banner.decode(), log.decode()


def test_the_port_of_a_kubernetes_service_is_ignored():
    assert configured(**SERVICE_LINKS) == configured()


async def test_the_image_obeys_port_and_redis_url(redis_url):
    port = free_port()
    banner, log = await run_image(PORT=str(port), REDIS_URL=redis_url, **SERVICE_LINKS)
    assert f":{port}/ws" in banner and "in Redis" in banner
    assert "REDIS_URL" not in log and "isn't a setting" not in log


async def test_without_redis_the_image_keeps_rooms_in_the_folder_that_its_user_owns(tmp_path):
    dockerfile = (ROOT / "Dockerfile").read_text()
    owned = re.search(r"^RUN install -d -o 10001 .* (\S+)$", dockerfile, re.M)[1]
    (variable,) = re.findall(rf"^ENV .*\b(\w+)={owned}\b", dockerfile, re.M)
    banner, _ = await run_image(PORT="0", **{variable: str(tmp_path)})
    assert f"keeps rooms in {tmp_path}/tapage/0." in banner


async def test_our_own_variables_beat_the_platforms(redis_url):
    port, unused = free_port(), f"redis://127.0.0.1:{free_port()}"
    banner, log = await run_image(
        PORT="none", TAPAGE_PORT=str(port), REDIS_URL=unused, TAPAGE_REDIS=redis_url
    )
    assert f":{port}/ws" in banner
    assert "REDIS_URL is set, and isn't used" in log


def test_an_unused_redis_url_is_warned_of_and_not_shown():
    url = f"redis://:hunter2@127.0.0.1:{free_port()}"
    with ServerProcess("--drain-seconds=0", REDIS_URL=url) as node:
        node.process.terminate()
        node.wait()
        assert "in Redis" not in node.banner
        assert "REDIS_URL is set, and isn't used" in node.log and "hunter2" not in node.log
