"""`tapage loadtest`: many rooms of bots on one server, and a report of how it coped."""

import argparse
import json
from collections.abc import Callable
from contextlib import suppress

import msgspec

from tapage_sdk import TapageError
from tapage_server.hosting.open_files import allow_open_files
from tapage_server.registry import GAMES, games_with_bots
from tapage_server.terminal.failure import INTERRUPTED, Failure
from tapage_server.terminal.text import Terminal, line
from tapage_server.tools.loadtest.load import (
    MAX_CONNECTIONS,
    MAX_ROOMS,
    MAX_SECONDS,
    MAX_SPEED,
    Load,
)
from tapage_server.tools.loadtest.load_run import LoadRun
from tapage_server.tools.loadtest.report import LIFT_LIMITS, Report, rows, summarize
from tapage_server.tools.session import run_client

_SPARE_FILES = 64


def add_arguments(parser: argparse.ArgumentParser) -> None:
    def option(flag: str, about: str, parse: Callable[[str], object], default: object) -> None:
        parser.add_argument(flag, type=parse, default=default, help=f"{about} (default: {default})")

    games = games_with_bots()
    option("--url", "a server of your own", str, "ws://127.0.0.1:8765/ws")
    parser.add_argument("--game", choices=games, default=games[0], help="default: %(default)s")
    option("--rooms", f"how many rooms, up to {MAX_ROOMS}", _up_to(MAX_ROOMS, int), 10)
    option("--players", "in each room, with a connection each", int, 6)
    option("--seconds", f"how long to play, up to {MAX_SECONDS}", _up_to(MAX_SECONDS, float), 30)
    option("--speed", f"times a human pace, up to {MAX_SPEED}", _up_to(MAX_SPEED, float), 10)
    parser.add_argument("--create-secret", metavar="SECRET", help="the server's, if it has one")
    parser.add_argument("--json", action="store_true", help="print the report as one JSON object")


def _up_to(most: int, kind: Callable[[str], float]) -> Callable[[str], float]:
    def parse(text: str) -> float:
        with suppress(ValueError):
            if 1 <= (value := kind(text)) <= most:
                return value
        noun = "whole number" if kind is int else "number"
        raise argparse.ArgumentTypeError(f"{text!r} isn't a {noun} from 1 to {most}")

    return parse


def run(args: argparse.Namespace) -> int:
    load = Load(args.game, args.rooms, args.players, args.seconds, args.speed)
    _check(load)
    load_run = LoadRun(load)
    run_client(_run(load_run, args))
    report = summarize(load, load_run.measurements)
    if args.json:
        print(json.dumps(msgspec.to_builtins(report)))
    else:
        _show(report)
    if report.failures:
        return 1
    return INTERRUPTED if report.interrupted else 0


def _check(load: Load) -> None:
    game = GAMES[load.game]
    if not game.min_players <= load.players <= game.max_players:
        seats = f"{game.min_players} to {game.max_players}"
        raise Failure(f"A room of {load.game} takes {seats} players, not {load.players}.")
    if load.connections > MAX_CONNECTIONS:
        raise Failure(
            f"{load.rooms} rooms of {load.players} players make {load.connections} connections,"
            f" and the limit is {MAX_CONNECTIONS}."
        )
    if allow_open_files(needed := load.connections + _SPARE_FILES) < needed:
        raise Failure(f"This load needs {needed} open files, more than `ulimit -n` allows.")


async def _run(load_run: LoadRun, args: argparse.Namespace) -> None:
    """Run the load. If no room opens, fail with the reason instead of making a report."""
    await load_run.run(args.url, args.create_secret)
    measurements = load_run.measurements
    if measurements.errors and not measurements.rooms_opened:
        code, message = next(iter(measurements.examples.items()))
        if measurements.rate_limited:
            raise Failure(line(message, " ", LIFT_LIMITS).plain)
        if code == "wrong_password":
            raise Failure(line(message, " Give it with --create-secret.").plain)
        raise TapageError(code, message)


def _show(report: Report) -> None:
    terminal = Terminal()
    for label, figure in rows(report):
        terminal.say(line(line(f"{label:<13}", style="bold"), figure))
    for advice in report.advice:
        terminal.say(line(advice, style="yellow"))
