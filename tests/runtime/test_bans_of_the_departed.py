"""A ban reaches anyone whom the room remembers, except its creator."""

import pytest

from testkit.stage import Stage

SECRET = "the secret of a rude guest"


@pytest.fixture
async def stage():
    async with Stage() as stage:
        yield stage


async def join(stage, host, name, secret):
    guest = stage.actor()
    return guest, await guest.ask("join_room", code=host.view["code"], name=name, secret=secret)


@pytest.mark.parametrize("in_game", [False, True])
@pytest.mark.parametrize("how", ["left", "removed", "lent", "handed_over"])
async def test_a_ban_holds_however_they_went(stage, how, in_game):
    host, *_ = await stage.seat(3, "poing")
    rude, _ = await join(stage, host, "Rude", SECRET)
    player = rude.you
    if in_game:
        await host.do("start_game")
    if how == "left":
        await rude.do("leave_room")
    elif how == "removed":
        await host.do("kick_player", player=player)
    else:
        await rude.drop()
        if how == "lent":
            await host.do("add_bot", seat=player)
        else:
            await host.do("reissue_seat", player=player)
    for _ in range(2):
        await host.do("kick_player", player=player, ban=True)
    assert (await join(stage, host, "Other", SECRET))[1]["reason"] == "banned"
    assert (await join(stage, host, "Kind", "the secret of a kind guest"))[1]["type"] == "welcome"


@pytest.mark.parametrize("in_game", [False, True])
async def test_a_creator_who_has_left_cannot_be_banned(stage, in_game):
    creator, heir, *_ = await stage.seat(4, "poing")
    player = creator.you
    if in_game:
        await creator.do("start_game")
    await creator.do("transfer_host", player=heir.you)
    await creator.do("leave_room")
    assert (await heir.ask("kick_player", player=player, ban=True))["reason"] == "bad_target"
