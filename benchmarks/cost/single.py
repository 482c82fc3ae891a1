"""Play whole turns on one server, and print what a command cost.

By default the load is the human pace, with a window too early to hold Tapage's WebSocket pings.
For the table's own window, add --settle 7 --seconds 15. For its busy load, --rooms 200 --rate 1500.
"""

import argparse
import json

from benchmarks.cost.options import absolute, new_parser, positive, run, tools_of, work_of
from benchmarks.cost.servers import Setup
from benchmarks.cost.trial import Work, play_turns, summary


def parse() -> argparse.Namespace:
    parser = new_parser("benchmarks.cost.single", __doc__)
    add = parser.add_argument
    add("contender", nargs="?", choices=("tapage", "colyseus"), default="tapage")
    add("--store", choices=("memory", "sqlite", "redis"), default="memory")
    add("--nodes", type=int, choices=range(1, 7), default=1, help="each room is spread over them")
    add("--proxy", action="store_true", help="dial the nodes through Caddy, with hints")
    add("--rate", type=positive, help="commands a second, over all the rooms")
    add("--rooms", type=int, choices=range(1, 2501), metavar="N")
    add("--patience", type=positive, help="seconds to await the last update")
    add("--adapter", type=absolute, help="another client for the load")
    add("--json", action="store_true", help="print the raw result")
    args = parser.parse_args()
    if args.nodes > 1 and args.store != "redis":
        parser.error("several nodes need --store redis")
    if args.contender == "colyseus" and (args.store != "memory" or args.proxy):
        parser.error("Colyseus runs as one node in memory, without a proxy")
    return args


def main(args: argparse.Namespace) -> None:
    setup = Setup(args.contender, args.store, args.nodes, args.proxy)
    tools = tools_of(args, colyseus=args.contender == "colyseus")
    result = play_turns(setup, work_of(args, Work()), tools)
    print(json.dumps(result) if args.json else summary(result))


if __name__ == "__main__":
    run(main, parse())
