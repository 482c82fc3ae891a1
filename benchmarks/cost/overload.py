"""Offer one node twice the votes that it can take, and show what it does with them."""

import argparse

from benchmarks.cost.options import new_parser, run, tools_of, work_of
from benchmarks.cost.report import number, table
from benchmarks.cost.servers import Setup
from benchmarks.cost.trial import Mark, Work, drive


def report(marks: dict[str, Mark]) -> str:
    result, start, end = marks["result"].facts, marks["start"], marks["end"]
    header = ["Load", "Offered/s", "Accepted", "Refused", "Unanswered", "p99", "Peak memory"]
    lines = [
        [
            phase["name"],
            number(phase["offered_rate"]),
            f"{phase['accepted']['count']:,}",
            ", ".join(f"{count:,} {cause}" for cause, count in phase["refused"].items()) or "0",
            f"{phase['unanswered']:,}",
            f"{number(phase['accepted']['p99'] or 0)} ms",
            f"{number(marks[phase['name']].peak / 2**20)} MiB",
        ]
        for phase in result["phases"]
    ]
    busy = (end.cpu["nodes"] - start.cpu["nodes"]) / (end.at - start.at)
    return (
        f"The node takes {result['capacity']:,.0f} votes a second, and is then {busy:.0%} busy. "
        f"The p99 is from an accepted vote to its `ack`.\n\n{table(header, lines)}"
    )


def main(args: argparse.Namespace) -> None:
    work, tools = work_of(args, Work(rooms=200, seconds=4)), tools_of(args, colyseus=False)
    print(report(drive("overload.js", Setup(limits=False), work, tools)))


if __name__ == "__main__":
    run(main, new_parser("benchmarks.cost.overload", __doc__).parse_args())
