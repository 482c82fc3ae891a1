"""Copies of this checkout, whose pages can be edited and built without touching it."""

import shutil
import subprocess
from pathlib import Path

from testkit import released
from testkit.process import ServerProcess

ROOT = Path(__file__).parents[1]


class Checkout:
    def __init__(self, root):
        self.root = Path(root)
        ignored = shutil.ignore_patterns("node_modules")
        for folder in ("protocol", "server", "client_sdk", "scripts"):
            shutil.copytree(ROOT / folder, self.root / folder, ignore=ignored)
        shutil.copy(ROOT / "package.json", self.root)
        (self.root / "node_modules").symlink_to(ROOT / "node_modules")

    def edit(self, path, old, new):
        """`path` starts in the server's package."""
        file = self.root / "server/tapage_server" / path
        text = file.read_text("utf-8")
        assert old in text
        file.write_text(text.replace(old, new), "utf-8")
        return self

    def build(self):
        subprocess.run(["node", self.root / "scripts/build-pages.js"], check=True)
        return self

    def server(self, *flags, **options):
        """Its `tapage serve`, to use in a `with`."""
        return ServerProcess(*flags, PYTHONPATH=released.python_path(self.root), **options)
