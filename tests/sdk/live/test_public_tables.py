"""Strangers who meet through `quick_play`."""

import pytest

from tapage_sdk import Reason, TapageError
from tapage_sdk.frames import Pulse
from tapage_server.config import Config
from tapage_server.hosting.server import Server
from testkit.backend import API_KEY
from testkit.waiting import until
from tests.sdk.live.waiting import go_offline, record


@pytest.fixture
async def server():
    async with Server(Config(port=0, public=True, api_key=API_KEY)) as server:
        yield server


async def test_a_lost_welcome_and_a_lost_link_both_lead_to_the_same_seat(proxy, direct, distant):
    ana = await direct.quick_play("Ana", "fr")
    proxy.cut_at(b"welcome")
    bob = await distant.quick_play("Bob", "fr")
    you, lines = bob.you, record(bob, "chat_posted")
    await go_offline(proxy, bob)
    await ana.say("Bonjour")
    proxy.accept()
    await bob.ping()
    assert (bob.you, bob.code, bob.view.listed) == (you, ana.code, True)
    assert [player.name for player in bob.view.players] == ["Ana", "Bob"]
    assert [line.text for line in lines] == [line.text for line in bob.view.chat] == ["Bonjour"]

    with pytest.raises(TapageError) as refusal:
        await distant.quick_play("Bob", "fr", game="chess")
    assert refusal.value.reason == Reason.UNKNOWN_GAME


async def test_strangers_react_report_and_vote(direct, distant):
    host = await distant.create_room("poing", name="Ana", listed=True)
    bob, cleo = [await direct.quick_play(name, "en") for name in ("Bob", "Cléo")]
    pulses = record(host, Pulse)
    await bob.react("👏")
    await until(lambda: any(pulse.reactions == {"👏": 1} for pulse in pulses))
    await host.report(cleo.you, reason="Rude")
    await bob.vote_kick(cleo.you)
    await host.wait_for(lambda view: view.kick_votes)
    await host.list_room(False)
    assert not host.view.listed
