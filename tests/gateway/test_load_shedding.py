"""An overloaded node refuses clearly, then recovers."""

from itertools import count

import pytest
from websockets.frames import Frame, Opcode

from tapage_server.engine.errors import Refused
from tapage_server.limits import load_shedder
from testkit.bare import seat


async def test_it_takes_both_many_commands_and_a_long_run(monkeypatch):
    now = 0
    monkeypatch.setattr(load_shedder, "monotonic", lambda: now)
    quick, stalled = load_shedder.LoadShedder(100), load_shedder.LoadShedder(100)
    for _ in range(10_000):
        quick.check()
    stalled.check()
    now = 60
    for _ in range(load_shedder.FLOOR - 1):
        stalled.check()
    with pytest.raises(Refused, match="--max-busy-ms"):
        stalled.check()


async def test_what_is_refused_changes_nothing_and_can_be_sent_again(dial, url, monkeypatch):
    (host,) = await seat(dial, [url], 1)
    ticks = count()
    monkeypatch.setattr(load_shedder, "monotonic", lambda: next(ticks) * 1e9)
    command = Frame(Opcode.TEXT, b'{"type":"lock_room","locked":true}').serialize(mask=True)
    before = host.seq
    host.socket.transport.write(command * 1000)
    replies = [await host.next("ack", "error") for _ in range(1000)]
    errors = [reply for reply in replies if reply["type"] == "error"]
    assert {(e["code"], e["reason"], e["retry_after_ms"]) for e in errors} == {
        ("unavailable", "overloaded", 500)
    }
    assert host.seq - before == 1000 - len(errors) > 0
    await host.do("lock_room", locked=False)
