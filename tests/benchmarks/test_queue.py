"""The benchmark of a queue, on a short one."""

import subprocess
import sys
from pathlib import Path


def test_every_viewer_is_told_their_place():
    command = [sys.executable, "-m", "benchmarks.queue", "--viewers=100", "--rounds=2"]
    # Its exit status also judges a time, which no test does.
    ran = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert "exact place in 2 of 2 rounds" in ran.stdout, ran.stderr
    assert "A draw took" in ran.stdout, ran.stderr
