"""The latest release, taken from the repository's history."""

import atexit
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from testkit.process import ServerProcess

LATEST = "fefb0bd"
PACKAGES = ("protocol", "server", "client_sdk/python")


@cache
def checkout(commit=LATEST):
    """The folder that holds its files, until this process ends."""
    folder = Path(tempfile.mkdtemp(prefix="tapage-released-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    git = ["git", "-C", Path(__file__).parents[1], "archive", commit]
    archive = subprocess.run(git, capture_output=True)
    assert archive.returncode == 0, f"This needs a clone with its history: {archive.stderr}"
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder


def python_path(root=None):
    """A PYTHONPATH that runs the release, or the copy of the source at `root`."""
    return os.pathsep.join(str((root or checkout()) / package) for package in PACKAGES)


def server(*flags, **options):
    """Its `tapage serve`, to use in a `with`."""
    return ServerProcess(*flags, PYTHONPATH=python_path(), **options)
