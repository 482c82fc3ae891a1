"""What a million players would need: arithmetic on one trial, on Redis and behind Caddy."""

import argparse

from benchmarks.cost.options import new_parser, run, tools_of, work_of
from benchmarks.cost.report import number, table
from benchmarks.cost.servers import Setup
from benchmarks.cost.trial import HUMAN_PACE, Result, play_turns

PLAYERS = 1_000_000
COMMANDS_A_SECOND = HUMAN_PACE.rate * PLAYERS / (HUMAN_PACE.rooms * HUMAN_PACE.players)
CPU_PARTS = {"Servers": "nodes_cpu_us", "Redis": "redis_cpu_us", "Caddy": "proxy_cpu_us"}


def estimate(result: Result) -> str:
    lines = []
    for part, figure in CPU_PARTS.items():
        working = f"{number(COMMANDS_A_SECOND)} commands a second × {number(result[figure])} µs"
        lines.append([part, working, f"{COMMANDS_A_SECOND * result[figure] / 1e6:.0f} busy cores"])
    kib = result["connection_kib"]
    working = f"{PLAYERS:,} connections × {number(kib)} KiB"
    lines.append(["Servers' memory", working, f"{PLAYERS * kib / 2**20:.0f} GiB"])
    return table(["For a million players", "Working", "Needs"], lines)


def main(args: argparse.Namespace) -> None:
    setup = Setup(store="redis", proxy=True)
    result = play_turns(setup, work_of(args, HUMAN_PACE), tools_of(args, colyseus=False))
    print(estimate(result), *result["faults"], sep="\n\n")


if __name__ == "__main__":
    run(main, new_parser("benchmarks.cost.estimate", __doc__).parse_args())
