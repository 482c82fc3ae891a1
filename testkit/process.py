"""A real `tapage serve`, in a process of its own."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path


class ServerProcess:
    """`with ServerProcess("--redis", url) as node:` serves at `node.url`, even after a restart.

    Its user's data folder is a temporary one, which lasts until the end of the block.
    """

    def __init__(self, *flags, port=0, python=sys.executable, **variables):
        self.python = python
        self.flags = [str(flag) for flag in flags]
        self.port = port
        self.variables = variables
        self.process = None

    def __enter__(self):
        self._log = tempfile.NamedTemporaryFile(prefix="tapage-log-")
        self._data_home = tempfile.TemporaryDirectory(prefix="tapage-data-")
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self._log.close()
        self._data_home.cleanup()

    def start(self):
        self.process = subprocess.Popen(
            [self.python, "-m", "tapage_server", "serve", f"--port={self.port}", *self.flags],
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
            env=os.environ | {"XDG_DATA_HOME": self._data_home.name} | self.variables,
            start_new_session=True,
        )
        self.banner = self.process.stdout.readline()
        address = re.search(r"ws://\S+:(\d+)/\S*ws", self.banner)
        assert address, f"The server didn't start: {self.banner}{self.log}"
        self.url, self.port = address[0], int(address[1])
        self.http = f"http://127.0.0.1:{self.port}"
        return self

    @property
    def log(self):
        # Opened anew: rewinding the file that the server shares would have it overwrite its lines.
        return Path(self._log.name).read_text(errors="replace")

    def kill(self):
        """kill -9, of all its processes."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.wait()

    def wait(self, timeout=None):
        status = self.process.wait(timeout)
        self.process.stdout.close()
        return status


def cpu_seconds(*pids):
    """Of all their threads, from Linux's scheduler, which counts finer than `stat`'s 10 ms."""
    threads = (stat for pid in pids for stat in Path(f"/proc/{pid}/task").glob("*/schedstat"))
    return sum(int(stat.read_text().split()[0]) for stat in threads) / 1e9
