"""The benchmark of the features still runs."""

import re
import subprocess
import sys
from pathlib import Path

# The benchmark itself starts a server for each line, which takes minutes.
ON_ONE_SERVER = """
import asyncio
from benchmarks.features.rig import Rig
from benchmarks.features.table import FEATURES

async def main():
    async with Rig("sqlite") as rig:
        for feature in FEATURES:
            await (await anext(feature.prepare(rig, feature.sizes[0])))
            print(feature.name)

asyncio.run(main())
"""


def python(*arguments):
    root = Path(__file__).parents[2]
    return subprocess.check_output([sys.executable, *arguments], cwd=root, encoding="utf-8")


def test_each_feature_can_be_called_on_its_small_input():
    assert python("-Xutf8", "-c", ON_ONE_SERVER).splitlines()[-1] == "/metrics"


def test_a_word_picks_the_lines_to_measure():
    _, line = python("-m", "benchmarks.features", "bans").splitlines()
    assert re.fullmatch(r"/api/bans +memory +[\d.]+ +[\d.]+", line)
