"""No byte that is sent to someone from the viewers' queue holds the room's code."""

import msgspec
import pytest

from testkit.queue import Stream
from testkit.stage import Stage


@pytest.fixture
async def stage(monkeypatch):
    monkeypatch.setattr("tapage_server.runtime.upkeep.leases.LEASE_MS", 10**9)  # Time jumps.
    async with Stage(nodes=2, api_key="reports have a reader") as stage:
        yield stage


async def evening(stage, game):
    """The codes that the room had, and all that its viewers were sent or could fetch."""
    host, friend = await stage.seat(2, game, capacity=30)
    codes = [host.view["code"]]
    await friend.do("say", text=f"Tell the others: {codes[0]}")
    stream = await Stream.of(stage, [host, friend])
    viewers, (ana, bob) = await stream.bring("Ana", "Bob")
    await friend.ask("say", text=f"It is {codes[0].lower()}")
    await host.do("rotate_code")
    codes.append(host.view["code"])
    await host.do("start_game")
    await friend.drop()
    await stage.wait(70_000)
    late = await stream.queue("Cleo")
    await bob.drop()
    token = (await host.do("reissue_seat", player=bob.you))["token"]
    await (heir := stage.actor()).do("rejoin_room", token=token, after_seq=0)
    await host.ask("transfer_host", player=ana.you)

    await host.drop()
    await stage.wait(70_000)
    for kind in ("rotate_code", "reissue_seat", "create_key", "claim_seat", "report", "take_seat"):
        await ana.ask(kind, player=friend.you, scope="moderator", name="Ana")
    assert ana.view["host"] == host.you
    await (host := stage.actor()).do("rejoin_room", token=stream.host.token)
    stream.host = host

    await host.do("end_game")
    recap = await stage.recap(host.view["result"]["id"])
    await host.do("change_game", game="poing" if game == "devine_tete" else "devine_tete")
    await stream.seat(count=1)
    cleo = await stream.take(late[0], after_seq=0)
    await host.do("kick_player", player=cleo.you)
    callers = [stage.actor() for _ in range(3)]
    for caller, gone in zip(callers, (bob, cleo, heir), strict=True):
        if gone is heir:
            await host.do("close_room")
        assert (await caller.ask("rejoin_room", token=gone.token))["farewell"]
    everyone = (*viewers, *late, ana, bob, heir, cleo, *callers)
    sent = b"".join(frame for one in everyone for frame in one.received)
    return codes, (sent + msgspec.json.encode(recap)).decode().upper()


@pytest.mark.parametrize("game", ["poing", "devine_tete"])
async def test_no_route_gives_it(stage, game):
    codes, sent = await evening(stage, game)
    assert not any(code in sent for code in codes)


@pytest.mark.parametrize(
    ("target", "leak"),
    [
        ("rooms.chat.admits_viewers", lambda room: False),
        ("rooms.viewer_seats.admits_viewers", lambda room: True),
    ],
)
async def test_a_planted_leak_is_caught(stage, monkeypatch, target, leak):
    monkeypatch.setattr(f"tapage_server.{target}", leak)
    codes, sent = await evening(stage, "poing")
    assert codes[0] in sent


async def test_the_chat_confirms_no_guess_at_it(stage):
    stream = await Stream.open(stage)
    _, (ana,) = await stream.bring("Ana")
    await stream.host.do("moderate", chat_on_air=True)
    await ana.do("say", text=stream.host.view["code"])


async def test_a_viewers_secret_opens_another_room_and_not_this_one(stage):
    stream = await Stream.open(stage)
    await stream.bring("Ana")
    await (ana := stage.actor()).do("create_room", game="poing", secret="the secret of Ana")
    assert ana.view["code"] != stream.host.view["code"]
