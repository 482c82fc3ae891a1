"""Measure the cost against Colyseus, then the page, for docs/internals/figures.md."""

import argparse
import asyncio
import json
import sys
import time
from pathlib import Path

from benchmarks import page
from benchmarks.cost.options import new_parser, run, tools_of, work_of
from benchmarks.cost.report import Run, markdown
from benchmarks.cost.rows import ROWS, TRIALS, Row
from benchmarks.cost.servers import LOAD_CORE, SERVER_CORE
from benchmarks.cost.tools import BenchmarkError, hardware, versions
from benchmarks.cost.trial import play_turns, summary


def parse() -> argparse.Namespace:
    parser = new_parser("benchmarks.cost", __doc__)
    add, ours = parser.add_argument, list(dict.fromkeys(row.trial for row in ROWS))
    add("--rows", nargs="+", choices=ours, default=ours)
    add("--runs", type=int, choices=range(1, 21), default=3, metavar="N", help="default: 3")
    add("--replay", type=Path, metavar="JSON", help="report on saved results, measuring nothing")
    return parser.parse_args()


def measure(rows: list[Row], args: argparse.Namespace) -> Path:
    """Return the file of raw results, which is saved after each trial."""
    if LOAD_CORE == SERVER_CORE:
        raise BenchmarkError("This needs two cores: one for the server and one for the load.")
    tools = tools_of(args, colyseus=True)
    trials = [name for name in TRIALS if any(name in (row.trial, row.against) for row in rows)]
    runs: list[Run] = [{} for _ in range(args.runs)]
    record = {"versions": versions(tools), "hardware": hardware(), "runs": runs}
    saved = Path(args.cache, time.strftime("results-%Y%m%d-%H%M%S.json"))
    print(f"Raw results go to {saved}", file=sys.stderr)
    # The trials take turns, so that a slow minute of the machine's doesn't fall on one alone.
    for count, results in enumerate(runs, 1):
        for name in trials:
            setup, work = TRIALS[name]
            try:
                results[name] = play_turns(setup, work_of(args, work), tools)
                print(f"Run {count}, {name}: {summary(results[name])}", file=sys.stderr)
            except BenchmarkError as error:
                results[name] = {"faults": [str(error)]}
            saved.write_text(json.dumps(record, indent=1))
    return saved


def main(args: argparse.Namespace) -> int:
    """Fails if a trial didn't finish, or lost an update."""
    rows = [row for row in ROWS if row.trial in args.rows]
    record = json.loads((args.replay or measure(rows, args)).read_text())
    used = ", ".join(f"{name} {version}" for name, version in record["versions"].items())
    machine = f"- **Hardware:** {record['hardware']}.\n- **Versions:** {used}."
    print(markdown(rows, record["runs"]), machine, sep="\n\n", flush=True)
    if not args.replay and len(rows) == len(ROWS):
        print("\n" + page.table(asyncio.run(page.measure())))
    return any(result.get("missing") != 0 for one in record["runs"] for result in one.values())


if __name__ == "__main__":
    run(main, parse())
