"""docker-compose.yml, as Compose itself reads it. No container is run."""

import json
import re
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from ipaddress import ip_address, ip_network
from textwrap import dedent

import httpx
import pytest
from redis import Redis

from tapage_sdk import Client
from tapage_server.hosting.flags import add_flags, read_config
from testkit.backend import API_KEY, TICKET_SECRET, WEBHOOK_SECRET
from testkit.process import ServerProcess
from testkit.redis import RedisServer
from testkit.site_folder import MANUAL
from testkit.waiting import until
from tests.hosting.caddy import Caddy
from tests.hosting.processes import ROOT

SERVERS = ("server-1", "server-2")


@pytest.fixture
def resolve(path, tmp_path):
    """The whole configuration, given the text of a .env. It works on a copy, away from yours."""

    def run(*command, **variables):
        env = {"PATH": path, "HOME": str(tmp_path.home()), **variables}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    def resolve(dot_env=None, **variables):
        shutil.copy(ROOT / "docker-compose.yml", tmp_path)
        if dot_env:
            (tmp_path / ".env").write_text(dot_env)
        for compose in (["docker-compose"], ["docker", "compose"]):
            if shutil.which(compose[0], path=path):
                version = run(*compose, "version", "--short")
                if version.returncode == 0 and not version.stdout.startswith("1."):
                    result = run(*compose, "config", "--format", "json", **variables)
                    assert (result.returncode, result.stderr) == (0, "")
                    return json.loads(result.stdout)
        pytest.fail("This test needs Docker Compose 2.24 or later. scripts/test installs it.")

    return resolve


def settings_of(service):
    parser = ArgumentParser()
    add_flags(parser)
    return read_config(parser.parse_args([]), service["environment"])


def test_only_the_proxy_is_published_and_only_to_this_machine(resolve):
    services = resolve()["services"]
    assert services.keys() == {"proxy", "redis", "redis-rewrite", *SERVERS}
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert {port["host_ip"] for port in services["proxy"]["ports"]} == {"127.0.0.1"}
    assert not services["proxy"]["networks"].keys() & services["redis"]["networks"].keys()
    assert "--appendonly yes" in " ".join(services["redis"]["command"])


def test_the_servers_are_not_root_and_trust_the_proxy_alone(resolve):
    project = resolve()
    proxy = project["services"]["proxy"]
    address = proxy["networks"]["front"]["ipv4_address"]
    (front,) = project["networks"]["front"]["ipam"]["config"]
    assert ip_address(address) in ip_network(front["subnet"])
    assert ip_address(address) not in ip_network(front["ip_range"])
    for name in SERVERS:
        server = project["services"][name]
        config = settings_of(server)
        assert f"USER {server['user']}\n" in (ROOT / "Dockerfile").read_text()
        assert int(server["user"]) > 0
        assert config.proxy_networks() == [ip_network(address)]
        assert f"{name}:{config.port}" in proxy["environment"]["PROXY_SERVERS"].split()


def test_the_proxy_gets_every_variable_that_its_file_reads(resolve):
    read = re.findall(r"\{\$(\w+)\}", (ROOT / "deploy/Caddyfile").read_text())
    assert resolve()["services"]["proxy"]["environment"].keys() == set(read)


async def test_the_manuals_steps_make_a_public_site(resolve, path, tmp_path, monkeypatch):
    """Its shell commands are run. Then so is what Compose would start, but natively."""
    (tmp_path / "deploy/site").mkdir(parents=True)
    for commands in re.findall(r"   ```sh\n(.*?) *```", MANUAL, re.S):
        subprocess.run(["sh", "-ec", dedent(commands)], cwd=tmp_path, check=True)
    services = resolve()["services"]
    ports = [(port.get("host_ip"), port["published"]) for port in services["proxy"]["ports"]]
    assert ports == [(None, "80"), (None, "443")]
    assert services["proxy"]["environment"]["PROXY_SITE"] == "play.example.org"
    assert services["server-1"] == services["server-2"]
    variables, (mount,) = (services["server-1"][part] for part in ("environment", "volumes"))
    assert mount["target"] == variables["TAPAGE_SITE_DIR"] and mount["read_only"]

    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer(*services["redis"]["command"][1:]))
        here = ("--host=127.0.0.1", "--redis", redis.url, "--site-dir", mount["source"])
        nodes = [stack.enter_context(ServerProcess(*here, **variables)) for _ in SERVERS]
        proxy = stack.enter_context(Caddy(path, tmp_path, nodes, ""))
        await until(lambda: proxy.status("/readyz") == 200)
        monkeypatch.setenv("SSL_CERT_FILE", str(proxy.authority))
        web = stack.enter_context(httpx.Client(base_url=f"https://127.0.0.1:{proxy.port}"))

        home = web.get("/").text
        assert "<title>Le Salon de Camille<" in home and '"https://play.example.org/site/' in home
        assert "mailto:contact@example.org" in web.get("/legal").text
        assert web.get("/admin").status_code == 200
        async with Client(proxy.url) as one, Client(proxy.url) as other:
            first = await one.quick_play(name="Ana", language="fr")
            second = await other.quick_play(name="Bob", language="fr")
            assert first.code == second.code
            await first.report(second.you)
            private = await one.create_room("poing", name="Ana")
            assert private.view.moderation.word_filter
        key = {"Authorization": f"Bearer {variables['TAPAGE_API_KEY']}"}
        await until(lambda: web.get("/api/reports", headers=key).json()["reports"])
        assert not re.search("WARNING|ERROR", "".join(node.log for node in nodes), re.I)


def test_the_sites_folder_is_the_one_that_is_named(resolve, tmp_path):
    (mount,) = resolve("TAPAGE_SITE_DIR=./mine")["services"]["server-1"]["volumes"]
    assert mount["source"] == str(tmp_path / "mine")
    assert not mount["bind"].get("create_host_path")
    assert (ROOT / "deploy/site").is_dir()


def test_redis_is_bounded_and_evicts_nothing(resolve):
    _, *arguments = resolve("REDIS_MAXMEMORY=64mb")["services"]["redis"]["command"]
    with RedisServer(*arguments) as server, Redis.from_url(server.url) as admin:
        memory = admin.info("memory")
    assert (memory["maxmemory"], memory["maxmemory_policy"]) == (64 * 2**20, "noeviction")


async def test_redis_syncs_each_commit_and_its_file_forgets_what_was_deleted(resolve):
    services = resolve()["services"]
    _, *arguments = services["redis"]["command"]
    with RedisServer(*arguments) as server, Redis.from_url(server.url) as admin:
        assert admin.config_get("appendfsync") == {"appendfsync": "always"}
        admin.set("name", "Camille")
        admin.delete("name")

        def is_in_the_files():
            with suppress(FileNotFoundError):  # A rewrite is replacing them.
                files = server.directory.glob("appendonlydir/*")
                return any(b"Camille" in file.read_bytes() for file in files)
            return True

        assert is_in_the_files()
        command = " ".join(services["redis-rewrite"]["command"])
        command = command.replace("-h redis", f"-h 127.0.0.1 -p {server.port}")
        with subprocess.Popen(command.split()) as rewriter:
            try:
                await until(lambda: not is_in_the_files())
                assert rewriter.poll() is None
            finally:
                rewriter.kill()


def test_the_proxys_network_can_have_ipv6(resolve):
    assert not resolve()["networks"]["front"].get("enable_ipv6")
    assert resolve("PROXY_IPV6=true")["networks"]["front"]["enable_ipv6"] is True


def test_a_sites_and_a_backends_settings_are_passed_on_from_the_shell(resolve):
    given = {
        "TAPAGE_PUBLIC": "true",
        "TAPAGE_WORD_FILTER": "true",
        "TAPAGE_SITE_NAME": "L’Été",
        "TAPAGE_SITE_URL": "https://play.example.org",
        "TAPAGE_API_KEY": API_KEY,
        "TAPAGE_TICKET_SECRET": TICKET_SECRET,
        "TAPAGE_AVATAR_HOSTS": "cdn.example.org",
        "TAPAGE_WEBHOOK_URL": "http://127.0.0.1/hook",
        "TAPAGE_WEBHOOK_SECRET": WEBHOOK_SECRET,
    }
    services = resolve(**given)["services"]
    for name in SERVERS:
        assert services[name]["environment"].items() >= given.items()
        assert settings_of(services[name]).api_key == API_KEY


async def test_the_health_check_passes_only_on_a_ready_server(resolve):
    _, _, *arguments = resolve()["services"]["server-1"]["healthcheck"]["test"]
    with ServerProcess("--drain-seconds=5") as node:
        check, env = [sys.executable, *arguments], {"TAPAGE_PORT": str(node.port)}
        assert subprocess.call(check, env=env) == 0
        node.process.terminate()
        await until(lambda: "Draining" in node.log)
        assert subprocess.call(check, env=env) == 1
