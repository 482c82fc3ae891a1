"""What Windows does differently, as far as another system can show it."""

import asyncio
import errno
import subprocess
from asyncio.proactor_events import BaseProactorEventLoop
from types import SimpleNamespace

import pytest

from tapage_server.config import Config
from tapage_server.hosting import event_loop
from tapage_server.hosting.server import Server
from testkit.http import fetch
from testkit.waiting import until
from tests.hosting.processes import ROOT


class AbortingProactor:
    """In place of Windows' own. Its first accept fails as it ends, and its second at once."""

    def __init__(self):
        self.accepts = []

    def accept(self, listener):
        loop = asyncio.get_running_loop()
        aborted = OSError(errno.EINVAL, "The specified network name is no longer available")
        self.accepts.append(future := loop.create_future())
        if len(self.accepts) == 1:
            future.set_exception(aborted)
        elif len(self.accepts) == 2:
            raise aborted
        else:
            self.accepts[-1] = loop.create_task(loop.sock_accept(listener))
        return self.accepts[-1]

    def _stop_serving(self, listener):
        asyncio.get_running_loop().remove_reader(listener)


class ProactorLoop(asyncio.SelectorEventLoop):
    """It accepts with the very code of Python's loop for Windows."""

    _start_serving = BaseProactorEventLoop._start_serving
    _stop_serving = BaseProactorEventLoop._stop_serving

    def __init__(self, proactor):
        super().__init__()
        self._proactor, self._accept_futures = proactor, {}


def test_an_aborted_accept_closes_the_listener_of_pythons_own_loop():
    """Once this fails on every Python that we support, our proactor can go."""

    async def serve():
        listener = await asyncio.start_server(pytest.fail, "127.0.0.1", 0)
        await until(lambda: listener.sockets[0].fileno() == -1)

    with asyncio.Runner(loop_factory=lambda: ProactorLoop(AbortingProactor())) as runner:
        runner.run(serve())


def test_the_server_answers_after_aborted_accepts_and_stops_accepting_when_it_closes(monkeypatch):
    monkeypatch.setattr(event_loop, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(asyncio, "IocpProactor", AbortingProactor, raising=False)
    monkeypatch.setattr(asyncio, "ProactorEventLoop", ProactorLoop, raising=False)

    async def serve():
        accepts = asyncio.get_running_loop()._proactor.accepts
        async with Server(Config(port=0)) as server:
            assert (await fetch(server.port, "/healthz")).status == 200
            await until(lambda: len(accepts) == 4)
        await until(accepts[-1].cancelled)

    with asyncio.Runner(loop_factory=event_loop.new_event_loop) as runner:
        runner.run(serve())


def test_a_clone_with_windows_line_endings_has_the_bytes_that_were_committed(tmp_path):
    def git(*arguments):
        return subprocess.check_output(["git", "-C", tmp_path, *arguments], text=True)

    git("clone", "--quiet", "--config=core.autocrlf=true", ROOT, ".")
    files = [line.split() for line in git("ls-files", "--eol").splitlines()]
    assert ["deploy/entrypoint.sh"] in [file[-1:] for file in files]
    assert [path for stored, written, *_, path in files if stored[2:] != written[2:]] == []
