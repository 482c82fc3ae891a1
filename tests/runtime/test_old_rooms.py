"""A turn in a room with 500 used words takes the work that it takes in a new one."""

import re
from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from tapage_server.games.poing.bot import answers
from tapage_server.games.poing.rules import words
from tapage_server.games.poing.rules.proposal import WORDS_KEPT
from tapage_server.moderation import screening as moderation
from tapage_server.moderation.texts import TextWalk
from tapage_server.runtime.broadcast.viewer_group import LARGE_GROUP
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.store.memory import MemoryStore
from testkit.stage import Stage
from testkit.waiting import until

OLD_WORDS = tuple(f"old{number}" for number in range(WORDS_KEPT))
MINUTE = 60_000


@pytest.fixture
async def stage():
    async with Stage(nodes=2) as stage:
        yield stage


@pytest.fixture
def studied(monkeypatch):
    """How often each text was given to a function that reads it, by the function's name."""
    counts = {}

    def count(module, name):
        function, calls = getattr(module, name), counts.setdefault(name, Counter())

        def counted(text, *arguments):
            calls[text] += 1
            return function(text, *arguments)

        monkeypatch.setattr(module, name, counted)

    count(moderation, "offends")
    count(moderation, "digest_of")
    count(words, "_phrase")
    count(answers, "recognise")
    return counts


def forget(studied):
    for calls in studied.values():
        calls.clear()


def old_words_in(studied):
    return {name for name, calls in studied.items() if not calls.keys().isdisjoint(OLD_WORDS)}


async def open_room(stage, used=OLD_WORDS, *, bots=0, follows_appends=True):
    """Four players on two nodes, in a game with the filter on."""
    host, *guests = players = [stage.actor(number) for number in range(4)]
    entry = {"follows_appends": follows_appends}
    await host.do("create_room", game="poing", name="Host", settings={"verdict_ms": 0}, **entry)
    for number, guest in enumerate(guests):
        await guest.do("join_room", code=host.view["code"], name=f"Guest {number}", **entry)
    for _ in range(bots):
        await host.do("add_bot")
    await host.do("moderate", word_filter=True)
    await host.do("start_game")
    await stage.settle()

    def age(room, moment):
        return replace(room, play=replace(room.play, used_words=used))

    live = host.session._membership.room
    async with live.queue:
        await live.apply(age)
    await stage.settle()
    return players


async def play_turn(stage, players, text):
    (active,) = [player for player in players if player.you == player.view["active"]]
    await active.do("propose", text=text)
    await stage.settle()
    for voter in players:
        if "vote" in voter.view["actions"] and voter.view["phase"] == "voting":
            await voter.do("vote", fist=False)
            await stage.settle()
    assert active.view["phase"] == "thinking"


async def play_round(stage, players, name):
    """Each player proposes, and so each node does. Returns what they said."""
    texts = [f"{name}{number}" for number in range(len(players))]
    for text in texts:
        await play_turn(stage, players, text)
    return texts


async def bytes_for_a_round(stage, players):
    for player in players:
        player.received.clear()
    await play_round(stage, players, "new")
    return sum(len(frame) for player in players for frame in player.received)


@pytest.mark.parametrize("hold", [False, True])
async def test_each_node_screens_a_text_once_and_never_reads_the_old_ones(stage, studied, hold):
    players = await open_room(stage)
    await players[0].do("moderate", hold=hold)
    await players[0].do("hide_text", text="old250")
    await play_round(stage, players, "first")
    assert studied["offends"]["old100"] == len(stage.nodes)

    forget(studied)
    texts = await play_round(stage, players, "second")
    assert studied["offends"] == dict.fromkeys(texts, len(stage.nodes))
    assert old_words_in(studied) == set()


async def test_a_streamed_room_is_searched_for_texts_no_more_when_old_or_on_hold(
    stage, monkeypatch
):
    searched = []
    walk = TextWalk._walk
    monkeypatch.setattr(TextWalk, "_walk", lambda *given: searched.append(given) or walk(*given))

    async def values_searched(used, *, hold):
        host, *_ = players = await open_room(stage, used)
        key = (await host.do("create_key", scope="overlay"))["key"]
        await stage.actor().do("watch_room", key=key)
        await host.do("moderate", hold=hold)
        await stage.settle()
        searched.clear()
        await play_round(stage, players, "new")
        return len(searched)

    on_hold = await values_searched(("old0",), hold=True)
    assert await values_searched(OLD_WORDS, hold=True) < 1.1 * on_hold
    assert on_hold < 2 * await values_searched(("old0",), hold=False)


async def test_hiding_a_text_screens_no_other_again_but_new_filter_words_do(stage, studied):
    host, guest, *_ = await open_room(stage)
    forget(studied)
    await host.do("hide_text", text="old1")
    await stage.settle()
    assert not studied["offends"]
    await host.do("moderate", words=["old2"])
    await stage.settle()
    assert guest.view["used_words"][:4] == ["old0", "•••", "•••", "old3"]


async def test_bots_never_read_the_old_words_again(stage, studied):
    host, *guests = await open_room(stage, bots=2)
    await host.do("end_game")
    for guest in guests[1:]:
        await guest.do("leave_room")

    async def play_game():
        await host.do("start_game")
        await stage.settle()
        while host.view["status"] == "playing":
            for player in (host, guests[0]):
                if player.view["active"] == player.you and "propose" in player.view["actions"]:
                    await player.do("propose", text=f"new{player.seq}")
                    await stage.settle()
            await stage.wait(5000)
        return [text for text in host.view["used_words"] if not text.startswith(("old", "new"))]

    said_by_bots = await play_game()
    assert "recognise" in old_words_in(studied)
    forget(studied)
    assert len(await play_game()) > len(said_by_bots)
    assert old_words_in(studied) == set()


async def test_a_round_sends_as_many_bytes_as_in_a_new_room(stage):
    new = await bytes_for_a_round(stage, await open_room(stage, ("old0",)))
    assert await bytes_for_a_round(stage, await open_room(stage)) < 1.1 * new


async def test_a_vote_writes_and_publishes_under_1_kb_however_old_the_room(stage, monkeypatch):
    written, heard = [], []
    commit, on_commit = MemoryStore.commit, LiveRoom.on_commit
    monkeypatch.setattr(MemoryStore, "commit", lambda *a: written.append(a[2]) or commit(*a))
    monkeypatch.setattr(LiveRoom, "on_commit", lambda r, c: heard.append(c) or on_commit(r, c))

    def state_bytes(commits):
        return [len(c.state) + sum(len(n) + len(p) for n, p in c.parts.items()) for c in commits]

    async def bytes_of_each_vote(used, games):
        host, *_ = players = await open_room(stage, used)
        for command in ("end_game", "start_game") * games:
            await host.do(command)
        await stage.settle()
        assert (len(host.view["past_games"]), host.view["used_words"]) == (games, list(used))
        (active,) = [player for player in players if player.you == host.view["active"]]
        await active.do("propose", text="new")
        await stage.settle()
        written.clear()
        heard.clear()
        for voter in players:
            if "vote" in voter.view["actions"]:
                await voter.do("vote", fist=False, id="mine")
                await stage.settle()
        assert state_bytes(written) == state_bytes(heard)
        return state_bytes(written)

    fresh, old = await bytes_of_each_vote((), 0), await bytes_of_each_vote(OLD_WORDS, 20)
    assert len(fresh) > 1 and max(old) < 1000
    assert old == pytest.approx(fresh, abs=16), "Only numbers and the deal differ."


@pytest.mark.parametrize(("follows_appends", "hold"), list(product([False, True], repeat=2)))
async def test_every_client_has_the_same_words_and_only_those_who_ask_get_appends(
    stage, follows_appends, hold
):
    players = await open_room(stage, follows_appends=follows_appends)
    await players[0].do("moderate", hold=hold)
    await players[0].do("hide_text", text="old9")
    texts = await play_round(stage, players, "new")
    expected = ["•••" if text == "old9" else text for text in (*OLD_WORDS, *texts)][-WORDS_KEPT:]
    for player in players:
        assert player.view["used_words"] == expected
        appends = [frame for frame in player.frames if "appends" in frame]
        assert len(appends) == (len(texts) if follows_appends else 0)


async def test_a_room_with_no_words_yet_is_read_by_the_other_node(stage):
    host, guest, _ = players = await stage.seat(3, mode="spoken")
    await host.do("start_game")
    await stage.settle()
    (active,) = [player for player in players if player.you == host.view["active"]]
    await active.do("propose")
    await stage.settle()
    assert (guest.view["phase"], guest.view["used_words"]) == ("voting", [])
    assert [player.close_code for player in players] == [None] * 3


async def test_a_large_audience_gets_its_backlog_in_the_form_that_each_asked_for(stage):
    players = await open_room(stage)
    code = players[0].view["code"]
    short, *_, whole = watchers = [stage.actor() for _ in range(LARGE_GROUP)]
    for watcher in watchers:
        await watcher.do("watch_room", code=code, follows_appends=watcher is short)
        watcher.received.clear()
    texts = await play_round(stage, players, "new")
    await until(lambda: short.seq == whole.seq == players[0].seq)
    assert b"".join(whole.received).count(b'"old499"') == len(texts)
    appended = re.findall(rb'"drop":1,"items":\["(\w+)"]', b"".join(short.received))
    assert appended == [text.encode() for text in texts]
    assert b"old499" not in b"".join(short.received)
