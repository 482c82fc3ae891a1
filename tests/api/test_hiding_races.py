"""What is hidden stays off the air, whatever arrives after the hide."""

import pytest

from testkit.bare import seat
from testkit.memory import Gate


@pytest.mark.parametrize("approval", ["in flight", "resent after a reconnection"])
async def test_a_hide_wins_over_an_approval_and_the_approver_is_told(nodes, dial, approval):
    one, other = nodes
    host, _ = await seat(dial, [one.ws], 2, "devine_tete", first="p1")
    moderator, overlay = await dial(other.ws), await dial(one.ws)
    key = (await host.do("create_key", scope="moderator"))["key"]
    await moderator.do("watch_room", key=key)
    await overlay.do("watch_room", key=(await host.do("create_key", scope="overlay"))["key"])
    await host.do("moderate", hold=True)
    await host.do("start_game")
    await host.do("ask", text="Something rude")

    if approval == "in flight":
        gate = Gate(other.server.node.services.store, "commit")
        approving = await gate.holding(moderator.ask("approve_text", text="Something rude"))
        await host.do("hide_text", text="something RUDE")
        gate.open()
    else:
        await host.do("hide_text", text="Something rude")
        await (moderator := await dial(other.ws)).do("watch_room", key=key)
        approving = moderator.ask("approve_text", text="Something rude")
    assert (await approving)["reason"] == "hidden"
    await host.do("approve_text", text="Player 1")
    await overlay.until(lambda _: overlay.seq == host.seq)
    assert "Something rude" not in str(overlay.frames)

    await host.do("unhide_text", text_id=host.view["moderation"]["hidden"][0]["id"])
    await moderator.do("approve_text", text="Something rude")
    await overlay.until(lambda view: view["question"]["text"] == "Something rude")


async def test_what_a_delay_still_holds_was_not_on_air(api, dial):
    store = api.server.node.services.store
    now = store.now()
    store.now = lambda: now
    host, guest = await seat(dial, [api.ws], 2, "devine_tete", first="p1", turn_ms=600_000)
    overlay, key = await dial(api.ws), (await host.do("create_key", scope="overlay"))["key"]
    await overlay.do("watch_room", key=key, delay_ms=5000)
    await host.do("start_game")
    await host.do("ask", text="Long aired?")
    await guest.do("answer", answer="no")
    now += 5000
    await host.do("ask", text="Still delayed?")
    await (await dial(api.ws)).do("join_room", code=host.view["code"], name="Newcomer")
    now += 4999

    await host.do("moderate", hold=True)
    await host.do("approve_aired")
    assert set(host.view["moderation"]["pending"]) == {"Still delayed?", "Newcomer"}
    await overlay.until(lambda _: overlay.seq == host.seq)
    assert overlay.view["clues"]["p1"][0]["question"] == "Long aired?"
    assert overlay.view["question"]["text"] == "•••"


async def test_a_creator_who_leaves_keeps_their_socket_and_their_token(api, dial):
    host, _ = await seat(dial, [api.ws], 2)
    key, token = (await host.do("create_key", scope="overlay"))["key"], host.token
    await host.do("leave_room")
    assert (await host.ask("lock_room", locked=True))["code"] == "not_in_room"
    await host.do("rejoin_room", token=token)
    await host.do("revoke_key", key=key)
