"""One load against one fresh server, and what was measured."""

import json
import os
import resource
import subprocess
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from threading import Timer
from typing import Any, NamedTuple

from benchmarks.cost.servers import LOAD_CORE, Setup, environment, pinned, serve
from benchmarks.cost.tools import HERE, BenchmarkError, Tools

Result = dict[str, Any]

SETUP_SECONDS = 120
MOST_STOLEN = 0.05


@dataclass(frozen=True)
class Work:
    rooms: int = 1000
    players: int = 6
    rate: float = 500
    """Commands a second, over all the rooms."""
    warmup: float = 8
    """In seconds: 12,000 commands, which is about what V8 needs to finish compiling Colyseus."""
    settle: float = 0
    """How long it plays at its own rate before the window."""
    seconds: float = 6
    """The length of the window: whole rounds of Colyseus's pings, which come every 3 s."""
    patience: float = 10
    """How long the last updates are waited for."""
    adapter: Path | None = None
    """A client other than the contender's own."""


HUMAN_PACE = Work(settle=7, seconds=15)
"""Tapage looks at each socket every 15 s, and pings a quiet one from the second look on."""
BUSY = Work(rooms=200, rate=1500)


class Mark(NamedTuple):
    cpu: dict[str, float]
    memory: int
    peak: int
    at: float
    stolen: float
    facts: Result


def play_turns(setup: Setup, work: Work, tools: Tools) -> Result:
    marks = drive("turns.js", setup, work, tools)
    start, end, window = marks["start"], marks["end"], marks["result"].facts
    used = {part: end.cpu[part] - start.cpu[part] for part in end.cpu}
    each = 1e6 / max(1, window["commands"])
    grown = marks["connected"].memory - marks["idle"].memory
    result = {
        **window,
        **end.facts,
        **{f"{part}_cpu_us": seconds * each for part, seconds in used.items()},
        **{f"{kind}_p99_ms": window[f"{kind}_ms"]["p99"] for kind in ("update", "reply")},
        "cpu_us": (used["nodes"] + used["redis"]) * each,
        "server_cpu": (used["nodes"] + used["redis"]) / window["seconds"],
        "connection_kib": grown / (work.rooms * work.players) / 1024,
        "stolen": (end.stolen - start.stolen) / (end.at - start.at),
    }
    return result | {"faults": _faults(result)}


def summary(result: Result) -> str:
    def delays(kind: str) -> str:
        return f"{result[kind]['p50'] or 0:.1f} ms (p99 {result[kind]['p99'] or 0:.1f})"

    parts = [(part, result[f"{part}_cpu_us"]) for part in ("redis", "proxy")]
    return (
        f"{result['rate']:,.0f}/s: {result['cpu_us']:,.0f} µs a command"
        + "".join(f", {part} {cost:.0f} µs" for part, cost in parts if cost)
        + f", update {delays('update_ms')}, reply {delays('reply_ms')}, "
        f"{result['updates_per_command']:.2f} updates a command, "
        f"{result['client_pings']:,} pings from clients, {result['server_pings']:,} to them, "
        f"{result['connection_kib']:.1f} KiB a connection, "
        f"server {result['server_cpu']:.0%} busy, load {result['load_cpu']:.0%}"
        + "".join(f"; {fault}" for fault in result["faults"])
    )


def _faults(result: Result) -> list[str]:
    """Why this window's figures can't be trusted."""
    late, held = result["send_lateness_ms"]["p99"] or 0, result["commands"] / result["seconds"]
    checks = {
        f"{result['missing']} commands never reached every player": result["missing"] > 0,
        f"the load couldn't keep the rate (p99 {late:.0f} ms late)": late > 100,
        f"only {held:,.0f} commands a second were played": held < 0.95 * result["rate"],
        f"the host took {result['stolen']:.0%} of the time": result["stolen"] > MOST_STOLEN,
    }
    return [fault for fault, found in checks.items() if found]


def _stolen_seconds() -> float:
    """Per processor, since boot."""
    ticks = int(Path("/proc/stat").read_text().split()[8])
    return ticks / os.sysconf("SC_CLK_TCK") / (os.cpu_count() or 1)


def drive(program: str, setup: Setup, work: Work, tools: Tools) -> dict[str, Mark]:
    """Run a load program, and read the server's use at each mark that it prints."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with serve(setup, tools) as server:

        def read(facts: Result) -> Mark:
            cpu, now = server.cpu_seconds(), time.monotonic()
            return Mark(cpu, server.memory(), server.memory("VmHWM"), now, _stolen_seconds(), facts)

        time.sleep(work.warmup / 10)
        marks = {"idle": read({})}
        job = asdict(work) | {
            "ports": server.ports,
            "hints": setup.proxy,
            "adapter": (work.adapter or HERE / f"load/{setup.contender}.js").as_uri(),
            "modules": tools.colyseus and str(tools.colyseus),
        }
        # A large young generation keeps the load's own collections out of the latencies.
        node = [tools.node, "--min-semi-space-size=32", "--max-semi-space-size=32"]
        command = pinned(LOAD_CORE, [*node, str(HERE / "load" / program), json.dumps(job)])
        longest = SETUP_SECONDS + 3 * (work.warmup + work.settle + work.seconds)
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment()) as load:
            watchdog = Timer(longest, load.kill)
            watchdog.start()
            try:
                for line in load.stdout or ():
                    if line.startswith(b'{"mark"'):
                        facts = json.loads(line)
                        marks[facts.pop("mark")] = read(facts)
            finally:
                watchdog.cancel()
                load.kill()
    if "result" not in marks:
        raise BenchmarkError(f"The load on {setup.contender} stopped after “{[*marks][-1]}”.")
    return marks
