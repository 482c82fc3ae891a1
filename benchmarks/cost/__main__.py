"""Measure the table of docs/internals/figures.md, on Linux with two cores."""

import argparse
import json
import resource
import sys
import time
import traceback
from pathlib import Path

from benchmarks.cost.estimate import estimate
from benchmarks.cost.options import new_parser
from benchmarks.cost.report import FAILED, Run, markdown
from benchmarks.cost.rows import ROWS, SOURCES, Source, sources_of
from benchmarks.cost.servers import LOAD_CORE, SERVER_CORE
from benchmarks.cost.tools import BenchmarkError, Tools, hardware, install, program, versions
from benchmarks.cost.trial import Result, Work


def parse() -> argparse.Namespace:
    parser = new_parser("benchmarks.cost", __doc__)
    add = parser.add_argument
    add("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    add("--runs", type=int, choices=range(1, 21), default=3, metavar="N", help="default: 3")
    add("--replay", type=Path, metavar="JSON", help="report on saved results, measuring nothing")
    return parser.parse_args()


def attempt(source: Source, work: Work, tools: Tools) -> dict[str, Result]:
    """A trial that fails is reported as a fault, and the others still run."""
    try:
        return source(work, tools)
    except Exception as error:
        traceback.print_exc()
        return {FAILED: {"faults": [repr(error)]}}


def measure(sources: list[str], args: argparse.Namespace) -> Path:
    """Return the file of raw results, which is saved after each measurement."""
    if LOAD_CORE == SERVER_CORE:
        raise BenchmarkError("This needs two cores: one for the server and one for the load.")
    if {"proxy", "human-pace"} & {*sources}:
        program("caddy")  # Better to fail now than minutes from now.
    tools, work = install(args.cache), Work(warmup=args.warmup, seconds=args.seconds)
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    runs: list[Run] = [{} for _ in range(args.runs)]
    record = {"versions": versions(tools), "hardware": hardware(), "runs": runs}
    saved = Path(args.cache, time.strftime("results-%Y%m%d-%H%M%S.json"))
    print(f"Raw results go to {saved}", file=sys.stderr)
    # The sources take turns, so that a slow minute of the machine's doesn't fall on one alone.
    for count, run in enumerate(runs, 1):
        for source in sources:
            began = time.monotonic()
            run[source] = attempt(SOURCES[source], work, tools)
            saved.write_text(json.dumps(record, indent=1))
            print(f"Run {count}, {source}: {time.monotonic() - began:.0f} s", file=sys.stderr)
    return saved


def main() -> int:
    args = parse()
    lines = [line for row in ROWS if row in args.rows for line in ROWS[row]]
    try:
        record = json.loads((args.replay or measure(sources_of(lines), args)).read_text())
    except (BenchmarkError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    runs: list[Run] = record["runs"]
    used = ", ".join(f"{name} {version}" for name, version in record["versions"].items())
    machine = f"- **Hardware:** {record['hardware']}.\n- **Versions:** {used}."
    print("\n\n".join(filter(None, [markdown(lines, runs), estimate(runs), machine])))
    results = [item for run in runs for named in run.values() for item in named.items()]
    return 1 if any(name == FAILED or result.get("missing") for name, result in results) else 0


if __name__ == "__main__":
    raise SystemExit(main())
