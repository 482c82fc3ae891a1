"""Count the bytecodes and the Python calls that a server spends on each command of Poing's turn."""

import argparse
import asyncio
from collections import Counter

from testkit.counting import TURN, count_turn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", type=int, default=0, metavar="N", help="list N functions")
    functions = parser.parse_args().profile
    counts = asyncio.run(count_turn())
    for name, count in zip(TURN, counts, strict=True):
        print(f"{name:10} {count.bytecodes.total():6} bytecodes {count.calls.total():4} calls")
    bytecodes, calls = (sum(column, Counter[str]()) for column in zip(*counts, strict=True))
    mean = [total.total() // len(TURN) for total in (bytecodes, calls)]
    print(f"{'mean':10} {mean[0]:6} bytecodes {mean[1]:4} calls")
    for name, number in bytecodes.most_common(functions):
        print(f"{number // len(TURN):17} {calls[name] / len(TURN):14.1f}  {name}")


if __name__ == "__main__":
    main()
