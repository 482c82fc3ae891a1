"""A mock of Twitch's chat. No test dials the real one."""

import pytest

from testkit.twitch import MockTwitch


@pytest.fixture
async def twitch(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    async with MockTwitch() as twitch:
        yield twitch
