"""What takes a while to make is made in another thread than the event loop's."""

from threading import current_thread

import segno

from tapage_server.api import files
from testkit.http import fetch


def threads_calling(monkeypatch, module, name):
    threads, real = [], getattr(module, name)

    def noting(*arguments, **options):
        threads.append(current_thread())
        return real(*arguments, **options)

    monkeypatch.setattr(module, name, noting)
    return threads


async def test_a_qr_code(server, monkeypatch):
    threads = threads_calling(monkeypatch, segno, "make_qr")
    assert b"<svg" in (await fetch(server.port, "/qr.svg?text=a")).body
    assert threads and current_thread() not in threads


async def test_a_schema(server, monkeypatch):
    threads = threads_calling(monkeypatch, files, "_schema")
    assert b"create_room" in (await fetch(server.port, "/schema.json")).body
    assert threads and current_thread() not in threads
