"""The benchmark of finding a table, among few."""

import re
import subprocess
import sys
from pathlib import Path


def test_each_call_is_timed_on_each_store():
    command = [sys.executable, "-m", "benchmarks.lobby", "--tables", "60", "120", "--rounds=2"]
    said = subprocess.check_output(command, cwd=Path(__file__).parents[2], encoding="utf-8")
    stores = re.findall(r"(?m)^\| (\w+) \|.*\d ms \|.*\d ms \|", said)
    assert stores == 3 * ["Memory"] + 3 * ["SQLite"] + 3 * ["Redis"]
