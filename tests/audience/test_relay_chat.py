"""`relay_chat`: readers on any node, however late, count each viewer once. And the bench's part."""

from random import Random

import pytest

from tapage_server.audience import ledger, pulse, votes
from tapage_server.audience.chat import sightings
from tapage_server.audience.guess_along import reports
from tapage_server.engine.play import AUDIENCE_LAG_MS
from testkit.stage import Stage
from testkit.waiting import until
from tests.audience import test_audience, test_guess_along
from tests.audience.lists import follower, stored
from tests.audience.test_guess_along import sees


@pytest.fixture
async def stage(monkeypatch):
    monkeypatch.setattr(pulse, "PULSE_SECONDS", 0.002)
    monkeypatch.setattr(ledger, "GATHER_SECONDS", 0.001)
    monkeypatch.setattr(reports, "GATHER_SECONDS", 0.001)
    async with Stage(nodes=3) as stage:
        yield stage


@pytest.fixture
async def poing(stage):
    show = await test_audience.Show().open(stage)
    await show.propose("a lamp")
    return show


@pytest.fixture
async def devine(stage):
    return await test_guess_along.Show(stage).open()


async def reader(show, node, key=None):
    actor = show.stage.actor(node)
    await actor.do("watch_room", key=key or show.keys["chat"])
    return actor


async def second_key(show):
    return (await show.host.do("create_key", scope="chat"))["key"]


@pytest.fixture(params=["one key", "two keys"])
async def readers(poing, request):
    key = await second_key(poing) if request.param == "two keys" else None
    return await reader(poing, 0), await reader(poing, 1, key)


def line(viewer, text, id_=None, at=None):
    return {"viewer": viewer, "text": text, "id": id_, "at": at}


async def send(actor, *items, **fields):
    messages, withdrawn = ([i for i in items if ("text" in i) is kind] for kind in (True, False))
    await actor.do("relay_chat", messages=messages, withdrawn=withdrawn, **fields)


async def count(show):
    """The tally, once all that was sent is in it."""
    await show.stage.settle()
    (live,) = show.stage.nodes[0].rooms.values()
    voting = follower(live, votes.Voting)
    await voting.append([])
    total = voting.book.total(live.replica.room.keys)
    return total and (total.fists, total.approvals)


async def next_proposal(show):
    for player in show.players:
        if "vote" in player.view["actions"]:
            await player.do("vote", fist=False)
    while show.host.view["phase"] != "thinking":
        await show.stage.wait(500)
    await show.propose("a kite")


async def test_a_viewers_last_vote_counts_once_and_nothing_is_committed(poing, readers):
    seq = poing.host.seq
    lines = line("bo", "!fist", "1"), line("Bo", "!ok", "2"), line("cy", "!poing"), line("di", "hi")
    for one in readers:
        await send(one, *lines)
    await send(readers[1], lines[0])
    await (await poing.viewer(2)).do("audience_vote", fist=True)
    await poing.all_see(2, 1)
    assert poing.host.seq == seq


async def test_a_late_copy_brings_back_no_withdrawn_vote(poing, readers):
    lines = [line(viewer, "!fist", viewer) for viewer in ("bo", "cy", "di", "ed")]
    await send(readers[0], *lines, {"id": "bo"}, {"id": "cy", "viewer": "cy"}, {"viewer": "DI"})
    await send(readers[1], *lines)
    await poing.all_see(1, 0)
    await send(readers[0], {}, {"id": "unseen"})
    await send(readers[1], *lines, line("al", "!fist", "unseen"), line("bo", "!ok", "new"))
    await poing.all_see(0, 1)


async def test_deleting_an_earlier_message_leaves_the_later_vote(poing, readers):
    await send(readers[0], line("bo", "!fist", "old"), line("bo", "!ok", "new"), {"id": "old"})
    await poing.all_see(0, 1)


async def test_two_chats_may_use_the_same_ids(poing, readers):
    await send(readers[0], line("bo", "!fist", "1"))
    await send(readers[1], line("cy", "!ok", "1"))
    await poing.all_see(1, 1)


@pytest.mark.parametrize("seed", range(4))
async def test_readers_that_lag_and_miss_lines_give_the_chats_count(
    poing, readers, seed, monkeypatch
):
    monkeypatch.setattr(ledger, "MOST_ITEMS", 5)
    dice, chat, expected = Random(seed), [], {}
    for at in range(1, 120):
        viewer, roll = dice.choice("abcdefghijkl"), dice.random()
        if roll < 0.75:
            expected[viewer] = line(viewer, dice.choice(["!fist", "!ok"]), str(at), at)
            chat.append(expected[viewer])
        elif roll < 0.88 and viewer in expected:
            chat.append({"viewer": viewer, "id": expected.pop(viewer)["id"]})
        elif roll < 0.98:
            expected.pop(viewer, None)
            chat.append({"viewer": viewer, "at": at})
        else:
            expected.clear()
            chat.append({"at": at})
    left = {readers[0]: [item for item in chat if dice.random() < 0.8], readers[1]: chat}
    while any(left.values()):
        one, size = dice.choices(readers, [3, 1])[0], dice.randrange(1, 9)
        await send(one, *left[one][:size])
        left[one] = left[one][size:]
    fists = sum(vote["text"] == "!fist" for vote in expected.values())
    assert await count(poing) == (fists, len(expected) - fists)


async def test_a_line_counts_only_for_the_proposal_that_it_first_met(poing, readers):
    step = poing.host.view["step"]
    await send(readers[0], line("bo", "!fist", "1"))
    await next_proposal(poing)
    await send(readers[1], line("bo", "!fist", "1"), line("di", "!ok", "3"))
    await send(readers[1], line("cy", "!fist", "2"), step=step)
    await send(readers[0], line("cy", "!fist", "2"))
    assert await count(poing) == (0, 1)


async def test_a_line_with_nothing_open_is_ignored_for_good(stage):
    show = await test_audience.Show().open(stage)
    lines = line("bo", "!fist", "1"), line("bo", "!guess Zorro", "2"), {"viewer": "cy"}, {}
    await send(await reader(show, 0), *lines)
    await show.propose("a lamp")
    await send(await reader(show, 1), *lines[:2], line("di", "!ok", "3"))
    assert await count(show) == (0, 1)


async def test_a_vote_lasts_while_any_key_that_relayed_it_does(poing):
    key = await second_key(poing)
    one, two = await reader(poing, 0), await reader(poing, 1, key)
    await send(one, line("bo", "!fist", "1"), line("cy", "!fist", "2"))
    await send(two, line("bo", "!fist", "1"), line("di", "!ok", "3"))
    await poing.all_see(2, 1)
    await poing.host.do("revoke_key", key=poing.keys["chat"])
    await poing.all_see(1, 1)
    await poing.host.do("revoke_key", key=key)
    assert await count(poing) is None


async def test_clearing_one_chat_leaves_the_votes_of_another(poing):
    one, two = await reader(poing, 0), await reader(poing, 1, await second_key(poing))
    await send(one, line("bo", "!fist"))
    await send(two, line("cy", "!ok"), line("di", "!ok"))
    await send(one, {})
    await poing.all_see(0, 2)


async def test_the_memory_of_lines_and_a_poll_are_bounded(poing, monkeypatch):
    monkeypatch.setattr(sightings, "MOST_LINES", 6)
    monkeypatch.setattr(sightings, "LINES_KEPT", 4)
    monkeypatch.setattr(votes, "MOST_VOTERS", 8)
    one = await reader(poing, 0)
    lines = [line(f"v{n}", "!fist", str(n)) for n in range(9)]
    assert (await one.ask("relay_chat", messages=lines))["reason"] == "too_many_voters"
    await send(one, line("v0", "!ok"), {"viewer": "v1"})
    await poing.all_see(6, 1)
    (live,) = poing.stage.nodes[0].rooms.values()
    seen = follower(live, sightings.Sightings)
    assert 4 <= len(seen.book) <= 6
    poing.stage.now += sightings.FORGET_MS + 1
    seen.check()
    await until(lambda: not seen.book)


@pytest.mark.parametrize("scope", ["audience", "overlay", None])
async def test_only_a_chat_key_relays(poing, scope):
    for actor in (await poing.viewer(0, scope), poing.host):
        assert (await actor.ask("relay_chat", messages=[]))["reason"] == "wrong_key"


async def test_two_readers_cost_no_second_try_and_no_name_is_stored(devine):
    one, two = await reader(devine, 0), await reader(devine, 2, await second_key(devine))
    texts = ["Nobody", "Somebody", f"{devine.card()} Kappa @streamer"]
    lines = [line("viewer-bo", f"!guess {text}", text) for text in texts]
    lines += [line("viewer-cy", f"!devine {text}", text) for text in ("Anybody", *texts)]
    await send(one, *lines, line("viewer-di", f"!guess {devine.card()}"))
    await send(two, *lines, {"viewer": "viewer-bo"})
    assert b"viewer-" not in stored(devine.stage) and b"streamer" not in stored(devine.stage)
    await devine.host.do("revoke_key", key=devine.keys["chat"])
    await devine.find()
    await devine.tally_becomes(1, 2)
    await until(lambda: b"Nobody" not in stored(devine.stage))


async def test_a_late_guess_never_lands_on_another_card(devine):
    one, two, first = await reader(devine, 0), await reader(devine, 1), devine.active
    step, right = devine.host.view["step"], f"!guess {devine.card()}"
    await send(one, line("bo", right, "1"))
    await first.do("ask", text="Am I alive?")
    await next(p for p in devine.players if "answer" in p.view["actions"]).do("answer", answer="no")
    while devine.active is first:
        await devine.stage.wait(500)
    await devine.stage.wait(AUDIENCE_LAG_MS + 1)
    await send(two, line("bo", right, "1"), line("di", f"!guess {devine.card()}", "3"))
    await send(two, line("cy", right, "2"), step=step)
    await send(await reader(devine, 2), line("ed", right, "4"), step=step)
    await devine.find()
    await devine.tally_becomes(1, 1)
    while devine.active is not first:
        await devine.active.do("give_up")
    await devine.find()
    await devine.tally_becomes(2, 2)


async def latecomer(show, node):
    actor = show.stage.actor(node)
    return actor, await actor.do("join_room", code=show.host.view["code"], name="Late")


async def test_the_bench_votes_once_each_and_the_table_does_not(poing):
    bench, welcome = await latecomer(poing, 0)
    await bench.do("audience_vote", fist=True)
    await poing.all_see(1, 0)
    again = poing.stage.actor(1)
    await again.do("rejoin_room", token=welcome["token"])
    await again.do("audience_vote", fist=False)
    await poing.all_see(0, 1)
    for player in poing.players:
        assert (await player.ask("audience_vote", fist=True))["reason"] == "wrong_key"
    assert (await again.ask("audience_tally", fists=9, approvals=0))["reason"] == "wrong_key"


async def test_the_bench_guesses_with_the_audience_and_keeps_its_tries_and_score(devine):
    (bench, welcome), wearer = await latecomer(devine, 1), devine.active.you
    await bench.do("audience_guess", text=devine.card())
    await sees(bench, "guess_score", tries_left={wearer: 2})
    await (await devine.viewer(0)).do("audience_guess", text="Nobody")
    again = devine.stage.actor(2)
    await again.do("rejoin_room", token=welcome["token"])
    await sees(again, "guess_score", tries_left={wearer: 2})
    for player in devine.players:
        assert (await player.ask("audience_guess", text="Nobody"))["reason"] == "wrong_key"
    await devine.find()
    await devine.tally_becomes(1, 2, again)
    await sees(again, "guess_score", score=1, right=True)
