"""Each contender's server, pinned to one core, and what it has used according to /proc."""

import os
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from benchmarks.cost.tools import HERE, BenchmarkError, Tools, program
from testkit.process import cpu_seconds
from testkit.redis import free_port

LOAD_CORE, SERVER_CORE = min(os.sched_getaffinity(0)), max(os.sched_getaffinity(0))
TIMEOUT_SECONDS = 30
PACKAGES = ("protocol", "server", "client_sdk/python")
CADDYFILE = HERE.parents[1] / "deploy/Caddyfile"


@dataclass(frozen=True)
class Setup:
    """What is run."""

    contender: Literal["tapage", "colyseus"] = "tapage"
    store: Literal["memory", "sqlite", "redis"] = "memory"
    nodes: int = 1
    proxy: bool = False
    """Dial through Caddy, with hints. Without it, each room's players are dealt over the nodes."""
    limits: bool = True


@dataclass(frozen=True)
class RunningServer:
    ports: list[int]
    """What clients dial."""
    pids: dict[str, list[int]]
    """The processes of each part: `nodes`, `redis` and `proxy`."""

    def cpu_seconds(self) -> dict[str, float]:
        return {part: cpu_seconds(*pids) for part, pids in self.pids.items()}

    def memory(self, field: str = "VmRSS") -> int:
        """Of the nodes, in bytes."""
        statuses = [Path(f"/proc/{pid}/status").read_text() for pid in self.pids["nodes"]]
        return sum(int(status.split(f"{field}:")[1].split()[0]) * 1024 for status in statuses)


@contextmanager
def serve(setup: Setup, tools: Tools) -> Iterator[RunningServer]:
    with ExitStack() as stack:
        # /tmp is often in memory, where a sync costs nothing.
        folder = stack.enter_context(tempfile.TemporaryDirectory(dir="/var/tmp"))
        pids: dict[str, list[int]] = {"nodes": [], "redis": [], "proxy": []}
        flags = ["--drain-seconds=0", f"--data={folder if setup.store == 'sqlite' else ''}"]
        if not setup.limits:
            flags.append("--no-rate-limits")
        if setup.proxy:
            flags.append("--trusted-proxies=127.0.0.1")
        code = {"PYTHONPATH": os.pathsep.join(str(tools.checkout / part) for part in PACKAGES)}
        if setup.store == "redis":
            port = free_port()
            redis = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port)]
            redis += ["--save", "", "--dir", folder]
            pids["redis"].append(stack.enter_context(_listening(redis, port)))
            flags.append(f"--redis=redis://127.0.0.1:{port}")
        ports = []
        for _ in range(setup.nodes):
            ports.append(port := free_port())
            node = [*tools.python, "-m", "tapage_server", "serve", f"--port={port}", *flags]
            if setup.contender == "colyseus":
                node = [tools.node, f"{tools.colyseus}/colyseus-server.js", str(port)]
            pids["nodes"].append(stack.enter_context(_listening(node, port, variables=code)))
        if setup.proxy:
            port = free_port()
            pids["proxy"].append(stack.enter_context(_caddy(port, ports, folder)))
            ports = [port]
        yield RunningServer(ports, pids)


def _caddy(port: int, nodes: list[int], home: str) -> AbstractContextManager[int]:
    """The shipped Caddyfile, on loopback and without TLS. It shares the load's core."""
    variables = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), home) | {
        "PROXY_SITE": f"http://127.0.0.1:{port}",
        "PROXY_OPTIONS": "default_bind 127.0.0.1\nauto_https off",
        "PROXY_SERVERS": " ".join(f"127.0.0.1:{node}" for node in nodes),
    }
    command = [program("caddy"), "run", "--config", str(CADDYFILE), "--adapter", "caddyfile"]
    return _listening(command, port, LOAD_CORE, variables)


def pinned(core: int, command: Sequence[str]) -> list[str]:
    return ["taskset", "--cpu-list", str(core), *command]


def environment() -> dict[str, str]:
    """Production mode, without any setting that could point a server somewhere else."""
    settings = ("TAPAGE_", "COLYSEUS_", "REDIS_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(settings)}
    return kept | {"NODE_ENV": "production"}


@contextmanager
def _listening(
    command: Sequence[str],
    port: int,
    core: int = SERVER_CORE,
    variables: dict[str, str] | None = None,
) -> Iterator[int]:
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen(
            pinned(core, command), stdout=log, stderr=log, env=environment() | (variables or {})
        )
        pid = process.pid
        try:
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while not _accepts(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    output = Path(log.name).read_text(errors="replace")
                    raise BenchmarkError(f"{' '.join(command)} didn't start:\n{output}")
                time.sleep(0.02)
            pid = _innermost(pid)
            yield pid
        finally:
            # Only Tapage gets to stop cleanly, so that a profiler around it can write its report.
            if process.poll() is None:
                os.kill(pid, signal.SIGTERM if "tapage_server" in command else signal.SIGKILL)
            with suppress(subprocess.TimeoutExpired):
                process.wait(TIMEOUT_SECONDS)
            process.kill()
            process.wait()


def _innermost(pid: int) -> int:
    """The server itself, when a profiler started it."""
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # It has just ended.
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                return _innermost(int(stat.parent.name))
    return pid


def _accepts(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
