"""What the benchmark's commands share: their flags, and how they fail."""

import argparse
import shlex
import sys
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

from benchmarks.cost.tools import CACHE, BenchmarkError, Tools, install, program
from benchmarks.cost.trial import Work


def positive(text: str) -> float:
    if not 0 < float(text) <= 100_000:
        raise argparse.ArgumentTypeError(f"{text} isn't above 0 and at most 100,000")
    return float(text)


def absolute(text: str) -> Path:
    return Path(text).resolve()


def checkout(text: str) -> Path:
    if not Path(text, "server/tapage_server").is_dir():
        raise argparse.ArgumentTypeError(f"{text} isn't a checkout of Tapage")
    return absolute(text)


def new_parser(module: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"python -m {module}", description=description)
    add = parser.add_argument
    add("--warmup", type=positive, help="seconds at 1,500 commands a second")
    add("--settle", type=positive, help="seconds at the trial's own rate, before the window")
    add("--seconds", type=positive, help="of the window")
    add("--checkout", type=checkout, default=Tools.checkout, help="whose server is measured")
    add(
        "--python",
        type=shlex.split,
        default=Tools.python,
        metavar="COMMAND",
        help="what runs Tapage's server, such as 'python -m cProfile -o server.prof'",
    )
    add("--cache", type=absolute, default=CACHE, help="for Colyseus and the results (%(default)s)")
    return parser


def work_of(args: argparse.Namespace, work: Work) -> Work:
    """This work, but for what the flags change."""
    given = {name: vars(args).get(name) for name in asdict(work)}
    return replace(work, **{name: value for name, value in given.items() if value is not None})


def tools_of(args: argparse.Namespace, *, colyseus: bool) -> Tools:
    tools = install(args.cache) if colyseus else Tools(program("node"))
    return replace(tools, python=tuple(args.python), checkout=args.checkout)


def run(main: Callable[[argparse.Namespace], int | None], args: argparse.Namespace) -> None:
    try:
        sys.exit(main(args))
    except (BenchmarkError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
