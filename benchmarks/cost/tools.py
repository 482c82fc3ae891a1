"""Node and Colyseus, installed by package name in a folder outside the checkout."""

import json
import os
import platform
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tapage-cost"
OLDEST_NODE = 22
# The `colyseus` package only bundles these, and adds a dependency that needs git and GitHub.
NPM = ("@colyseus/core", "@colyseus/ws-transport", "@colyseus/schema", "msgpackr", "express")


class BenchmarkError(Exception):
    """Something kept a measurement from being made."""


@dataclass(frozen=True)
class Tools:
    node: str
    colyseus: Path | None = None
    """Where Colyseus is installed. Tapage can be measured without it."""
    python: tuple[str, ...] = (sys.executable,)
    """What runs Tapage's server."""
    checkout: Path = HERE.parents[1]
    """Where that server's code is."""


def install(cache: Path) -> Tools:
    """What is in `cache` is kept: delete it to get the latest."""
    node, folder = _node(cache), cache / "colyseus"
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(HERE / "colyseus-server.js", folder)
    done, wanted = folder / "installed", " ".join(NPM)
    if not done.exists() or done.read_text() != wanted:
        print(f"Installing Colyseus in {folder}", file=sys.stderr)
        (folder / "package.json").write_text('{"private": true, "type": "module"}')
        path = f"{Path(node).parent}{os.pathsep}{os.environ['PATH']}"
        _output("npm", "install", "--ignore-scripts", "--prefix", folder, *NPM, PATH=path)
        done.write_text(wanted)
    return Tools(node, folder)


def program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise BenchmarkError(f"This needs {name} on the PATH.")
    return path


def versions(tools: Tools) -> dict[str, str]:
    found = {
        "Python": _output(tools.python[0], "--version").split()[1],
        "Node": _output(tools.node, "-p", "process.versions.node"),
    }
    if (tools.checkout / ".git").exists():
        found["Tapage"] = _output("git", "-C", tools.checkout, "describe", "--always", "--dirty")
    if shutil.which("redis-server"):
        found["Redis"] = _output("redis-server", "--version").split("v=")[1].split()[0]
    if tools.colyseus:
        manifest = tools.colyseus / "node_modules/@colyseus/core/package.json"
        found["@colyseus/core"] = json.loads(manifest.read_text())["version"]
    return found


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    cpu = names[0] if names else platform.machine()
    return f"{cpu}, {os.cpu_count()} cores, {memory:.0f} GiB, Linux {platform.release()}"


def _node(cache: Path) -> str:
    own = cache / "node/bin/node"
    for node in map(shutil.which, ("node", str(own))):
        if node and int(_output(node, "--version")[1:].split(".")[0]) >= OLDEST_NODE:
            return node
    if not shutil.which("micromamba"):
        raise BenchmarkError(f"Install Node {OLDEST_NODE} or later, or micromamba to fetch it.")
    # The odd versions of Node get no long-term support.
    _output("micromamba", "create", "-y", "-p", cache / "node", "-c", "conda-forge", "nodejs=24")
    return str(own)


def _output(*command: str | Path, **variables: str) -> str:
    ran = subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)
    if ran.returncode:
        raise BenchmarkError(f"{' '.join(map(str, command))} failed:\n{ran.stdout}{ran.stderr}")
    return ran.stdout.strip()
