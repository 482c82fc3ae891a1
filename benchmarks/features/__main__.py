"""`python -m benchmarks.features [WORD ...]`: the CPU that each feature takes. Linux only.

Each line has a server of its own, so its first call pays for whatever loads at first use.
"""

import argparse
import asyncio

from benchmarks.features.rig import Rig
from benchmarks.features.table import FEATURES, Feature


async def measure(feature: Feature, size: int, store: str, rounds: int) -> list[float]:
    """The milliseconds of CPU that each call took."""
    async with Rig(store) as rig:
        calls, costs = feature.prepare(rig, size), []
        for _ in range(rounds):
            call = await anext(calls)
            before = rig.cpu_seconds()
            await call
            await asyncio.sleep(0.01)  # A thread's time is only added up once it rests.
            costs.append((rig.cpu_seconds() - before) * 1000)
        return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the features whose name has one of them")
    parser.add_argument("--rounds", type=int, default=4, choices=range(1, 21), metavar="N")
    args = parser.parse_args()
    print(f"{'ms of CPU':36}{'size':>6}{'store':>8}{'first':>9}{'best':>9}")
    for feature in FEATURES:
        if any(word in feature.name for word in args.words or [""]):
            for size in feature.sizes:
                for store in feature.stores:
                    costs = asyncio.run(measure(feature, size, store, args.rounds))
                    line = f"{feature.name:36}{size or '':6}{store:>8}"
                    print(f"{line}{costs[0]:9.1f}{min(costs):9.1f}", flush=True)


if __name__ == "__main__":
    main()
