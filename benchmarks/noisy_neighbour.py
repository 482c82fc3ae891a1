"""A room's replies while another address does its worst: `python -m benchmarks.noisy_neighbour`.

Each way gets a new server with the default limits, and a process that sends from 127.0.0.2.
"""

import argparse
import asyncio
import sys
from itertools import cycle
from multiprocessing import get_context
from multiprocessing.synchronize import Event
from statistics import median, quantiles
from time import perf_counter

import uvloop

from benchmarks.noise import NOISES, make_noise, prepare
from testkit.bare import Bare
from testkit.http import metric
from testkit.process import ServerProcess, cpu_seconds

MOST_TIMES_QUIET = 5
COMMANDS_PER_SECOND = 100
ROOM_ADDRESSES = 20
"""The measured commands come from several addresses and rooms, each within its own limits."""
SETUP_SECONDS = 120


async def time_replies(hosts: list[Bare], seconds: float) -> list[float]:
    """Milliseconds to each `ack`. Commands go on a schedule, so a stall counts for all it holds."""

    async def timed(host: Bare, turn: asyncio.Lock) -> float:
        began = perf_counter()
        async with turn:
            await host.do("lock_room", locked=not host.view["locked"])
        return (perf_counter() - began) * 1000

    turns, began, tasks = cycle([(host, asyncio.Lock()) for host in hosts]), perf_counter(), []
    for number in range(int(seconds * COMMANDS_PER_SECOND)):
        await asyncio.sleep(began + number / COMMANDS_PER_SECOND - perf_counter())
        tasks.append(asyncio.create_task(timed(*next(turns))))
    return await asyncio.gather(*tasks)


def p99(delays: list[float]) -> float:
    return quantiles(delays, n=100)[98]


def run_noise(name: str, port: int, target: dict[str, str], ready: Event, seconds: float) -> None:
    uvloop.run(make_noise(name, port, target, ready.set, seconds))


async def measure(name: str, server: ServerProcess, seconds: float, warm_up: float) -> bool:
    target = await prepare(name, server.url)
    hosts = []
    for number in range(ROOM_ADDRESSES):
        hosts.append(await Bare().open(server.url, local_addr=(f"127.0.0.{100 + number}", 0)))
        await hosts[-1].do("create_room", game="poing", name="Host")
    await time_replies(hosts, 1)
    quiet = await time_replies(hosts, seconds)

    context = get_context("spawn")
    ready = context.Event()
    arguments = (name, server.port, target, ready, SETUP_SECONDS + warm_up + seconds)
    noise = context.Process(target=run_noise, args=arguments, daemon=True)
    noise.start()
    try:
        if not await asyncio.to_thread(ready.wait, SETUP_SECONDS):
            raise SystemExit(f"The noise of {name} never started.")
        first = await time_replies(hosts, warm_up)
        before, began = cpu_seconds(server.process.pid), perf_counter()
        noisy = await time_replies(hosts, seconds)
        busy = (cpu_seconds(server.process.pid) - before) / (perf_counter() - began)
        if not noise.is_alive():
            raise SystemExit(f"The noise of {name} stopped early.")
    finally:
        noise.kill()
        noise.join()
    slowed = await metric(server.port, "tapage_slowed_work_total")
    for host in hosts:
        host.socket.transport.abort()
    ratio = p99(noisy) / p99(quiet)
    print(
        f"| {name} | {median(quiet):.1f}, {p99(quiet):.1f} | {median(noisy):.1f}, {p99(noisy):.1f} "
        f"| {ratio:.1f} | {max(first):.0f} | {busy:.0%} | {slowed:.0f} |",
        flush=True,
    )
    return ratio <= MOST_TIMES_QUIET


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--noises", nargs="+", choices=NOISES, default=list(NOISES))
    parser.add_argument("--seconds", type=float, default=20, help="of each measurement")
    parser.add_argument("--warm-up", type=float, default=8, help="seconds to spend the burst")
    parser.add_argument("--no-budget", action="store_true", help="to compare")
    args = parser.parse_args()
    flags = ["--work-ms-per-second=1000000"] if args.no_budget else []
    print("| Noise | Quiet: median, p99 (ms) | Noisy: median, p99 (ms) | Ratio of p99 ", end="")
    print("| Worst in the warm-up (ms) | Server's CPU | Work slowed |\n" + "| --- " * 7 + "|")
    passed = []
    for name in args.noises:
        with ServerProcess("--data=", *flags) as server:
            passed.append(uvloop.run(measure(name, server, args.seconds, args.warm_up)))
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
