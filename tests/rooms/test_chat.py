"""The chat: who reads a line, what it costs, and what it leaves alone."""

import json
from dataclasses import replace

import pytest

from tapage_server.engine.give_away import quotes_a_secret
from tapage_server.engine.scene import SiteRules
from tapage_server.moderation import chat_lines
from tapage_server.registry import GAMES
from tapage_server.rooms import chat, tokens
from tapage_server.store.contract import HISTORY
from testkit.stage import TTL_MS, Stage

MASK = "•••"
ON_AIR = ("overlay", "spoiler", "audience", "chat")


@pytest.fixture
async def stage():
    async with Stage(nodes=2) as stage:
        yield stage


async def say(stage, actor, *texts):
    for text in texts:
        await actor.do("say", text=text)
        await stage.wait(chat.WINDOW_MS // chat.LINES_PER_WINDOW)


async def watch(stage, host, scope, **fields):
    if scope:
        fields["key"] = (await host.do("create_key", scope=scope))["key"]
    else:
        fields["code"] = host.view["code"]
    await (actor := stage.actor(1)).do("watch_room", **fields)
    return actor


def shown(actor):
    return [line["text"] for line in actor.view["chat"]]


def told(actor):
    return [event["text"] for event in actor.told("chat_posted")]


async def test_members_chat_in_the_lobby_in_play_in_a_pause_and_after(stage):
    host, guest, _ = await stage.seat(3)
    readers = [host, guest, await watch(stage, host, None), await watch(stage, host, "moderator")]
    texts = ["start_game", "pause_game", "end_game", "mark_active"]
    for text in texts:
        await say(stage, guest, text)
        await host.do(text)
    assert all(shown(one) == told(one) == texts for one in readers)
    for watcher in readers[2:]:
        assert (await watcher.ask("say", text="hello"))["reason"] == "spectator"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "bad_field"),
        ({"text": 7}, "bad_field"),
        ({"text": " \u200b "}, "blank"),
        ({"text": "a" * 141}, "too_long"),
        ({"text": "two\nlines"}, "control_character"),
    ],
)
async def test_a_bad_line_is_told_why(stage, fields, reason):
    (host,) = await stage.seat(1)
    reply = await host.ask("say", **fields)
    assert (reply["reason"], "text`" in reply["message"], shown(host)) == (reason, True, [])


async def test_the_host_turns_it_off_for_all_to_see(stage):
    host, guest = await stage.seat(2)
    overlay = await watch(stage, host, "overlay")
    await host.do("moderate", chat=False)
    assert not any(one.view["moderation"]["chat"] for one in (host, guest, overlay))
    assert (await guest.ask("say", text="hello"))["reason"] == "chat_off"
    await host.do("moderate", chat=True)
    await guest.do("say", text="hello")


async def test_a_stand_in_neither_airs_the_chat_nor_reopens_the_creators(stage):
    host, guest = await stage.seat(2)
    await host.do("transfer_host", player=guest.you)
    assert (await guest.ask("moderate", chat_on_air=True))["reason"] == "protected"
    await guest.do("moderate", chat=False)
    await guest.do("moderate", chat=True)
    await host.do("moderate", chat=False)
    assert (await guest.ask("moderate", chat=True))["reason"] == "protected"
    assert guest.view["moderation"]["protected"] == ["chat", "chat_on_air"]


async def test_a_line_is_filtered_and_hidden_like_any_text(stage):
    host, guest = await stage.seat(2)
    await say(stage, guest, "ananas", "Rude", "fine")
    await host.do("moderate", word_filter=True, words=["ananas"])
    assert (await guest.ask("say", text="an ANANAS"))["reason"] == "filtered"
    await host.do("hide_text", text="rude")
    replay = await watch(stage, host, None, after_seq=0)
    assert shown(guest) == shown(replay) == told(replay) == [MASK, MASK, "fine"]
    (hidden,) = host.view["moderation"]["hidden"]
    assert (hidden["player"], hidden["initial"], hidden["length"]) == (guest.you, "R", 4)


@pytest.mark.parametrize("scope", ON_AIR)
async def test_a_key_gets_only_what_is_said_while_the_chat_is_on_air(stage, scope):
    host, guest = await stage.seat(2)
    live = await watch(stage, host, scope)
    await guest.do("say", text="private")  # In the very millisecond before.
    await host.do("moderate", chat_on_air=True)
    await stage.wait(1)
    await say(stage, guest, "aired")
    await host.do("approve_text", text="aired")
    await host.do("moderate", chat_on_air=True)
    replay = await watch(stage, host, scope, after_seq=0)
    assert all(shown(one) == told(one) == ["aired"] for one in (live, replay))

    await host.do("moderate", chat_on_air=False)
    await say(stage, guest, "private again")
    off = await watch(stage, host, scope, after_seq=0)
    assert shown(live) == [] and b'"aired"' not in b"".join(off.received)
    await host.do("moderate", chat_on_air=True)
    again = await watch(stage, host, scope, after_seq=0)
    assert all(b"private" not in b"".join(one.received) for one in (live, replay, off, again))


async def test_strangers_do_not_read_what_was_said_before_the_room_was_listed():
    async with Stage(nodes=2, site=SiteRules(public=True)) as stage:
        (host,) = await stage.seat(1)
        await host.do("say", text="between us")
        await host.do("list_room", listed=True)
        await stage.wait(1)
        await say(stage, host, "welcome")
        await host.do("list_room", listed=True)
        stranger = await watch(stage, host, None, after_seq=0)
        assert shown(stranger) == told(stranger) == ["welcome"]


async def test_the_code_can_be_said_only_off_the_air(stage):
    (host,) = await stage.seat(1)
    line = f"come to {'-'.join(host.view['code'].lower())}!"
    await host.do("say", text=line)
    await host.do("moderate", chat_on_air=True)
    assert (await host.ask("say", text=line))["reason"] == "gives_away"


async def test_chat_that_is_off_the_air_awaits_no_approval(stage):
    host, guest = await stage.seat(2)
    await watch(stage, host, "overlay")
    await host.do("moderate", hold=True)
    before = host.view["moderation"]
    await say(stage, guest, "hello")
    assert host.view["moderation"] == before


async def test_an_overlay_holds_approves_and_withdraws_a_line_by_its_id(stage):
    host, guest = await stage.seat(2)
    overlay = await watch(stage, host, "overlay")
    await host.do("moderate", hold=True, chat_on_air=True)
    await say(stage, guest, "hello")
    text_id = overlay.view["text_ids"]["/chat/0/text"]
    assert shown(overlay) == told(overlay) == [MASK]
    await say(stage, guest, *map(str, range(chat_lines.SHOWN)))
    assert "hello" not in shown(guest)
    assert host.view["moderation"]["pending"][:3] == ["Player 0", "Player 1", "hello"]
    await host.do("approve_text", text="hello")
    assert overlay.view["moderation"]["approved"] == {text_id: "hello"}
    await host.do("hide_text", text="hello")
    assert text_id in overlay.view["moderation"]["withheld"]


async def test_a_line_that_a_delay_still_holds_does_not_count_as_aired(stage):
    host, guest = await stage.seat(2)
    await host.do("moderate", chat_on_air=True)
    overlay = await watch(stage, host, "overlay", delay_ms=10_000)
    await say(stage, guest, "old")
    await stage.wait(10_000)
    await say(stage, guest, "new")
    await host.do("moderate", hold=True)
    await host.do("approve_aired")
    assert shown(overlay) == ["old", MASK]


async def test_chat_on_air_pushes_no_other_text_out_of_the_hosts_lists(stage):
    host, guest, leaver = await stage.seat(3)
    await watch(stage, host, "overlay")
    await host.do("moderate", hold=True, chat_on_air=True)
    await leaver.do("leave_room")
    await say(stage, guest, *map(str, range(2 * chat_lines.KEPT)))
    lists = host.view["moderation"]
    assert "Player 2" in lists["pending"] and "Player 2" in lists["recent"]


async def test_a_seat_has_a_rate_that_neither_reconnecting_nor_leaving_resets(stage):
    (host,) = await stage.seat(1)
    entry = {"code": host.view["code"], "name": "Bob", "secret": "a long secret of Bob's"}
    await (bob := stage.actor(0)).do("join_room", **entry)
    for _ in range(chat.LINES_PER_WINDOW):
        await bob.do("say", text="hello")
    await (again := stage.actor(1)).do("rejoin_room", token=bob.token)
    assert (await again.ask("say", text="hello"))["reason"] == "chat_rate"
    await again.do("leave_room")
    await again.do("join_room", **entry)
    refusal = await again.ask("say", text="hello")
    assert (refusal["code"], refusal["retry_after_ms"]) == ("rate_limited", chat.WINDOW_MS)
    await host.do("say", text="hello")
    await stage.wait(refusal["retry_after_ms"])
    await again.do("say", text="hello")


async def test_whoever_keeps_taking_new_seats_meets_the_rooms_rate(stage):
    (host,) = await stage.seat(1)
    replies, guest = [], stage.actor()
    for _ in range(chat_lines.KEPT + 1):
        await guest.do("join_room", code=host.view["code"], name="Bob")
        replies.append((await guest.ask("say", text="hello")).get("reason"))
        await guest.do("leave_room")
    assert replies == [None] * chat_lines.KEPT + ["chat_rate"]


async def test_a_full_table_at_full_speed_leaves_a_minute_of_history(stage):
    host, *others = await stage.seat(8)
    seq = host.seq
    for _ in range(60):
        for player in (host, *others) * 2:
            await player.ask("say", text="hello")
        await stage.wait(1000)
    assert HISTORY // 2 < host.seq - seq < HISTORY


async def test_a_line_stores_itself_alone_and_a_view_holds_the_last_few():
    commits = []

    def recording(store):
        commit = store.commit
        store.commit = lambda room, one, ttl_ms: commits.append(one) or commit(room, one, ttl_ms)
        return store

    async with Stage(nodes=2, wrap=recording) as stage:
        host, guest = await stage.seat(2)
        texts = [f"line {number:03}" for number in range(3 * chat_lines.KEPT)]
        await say(stage, host, *texts)
        assert [b"line" in part for part in commits[-1].parts.values()] == [True, False]
        stored = await stage.store.read(tokens.room_of(host.token))
        assert sum(b"line" in part for part in stored.parts.values()) == chat_lines.KEPT
        assert shown(guest) == texts[-chat_lines.SHOWN :]


async def test_a_recap_is_the_same_with_chat_or_without():
    async def recap(texts):
        async with Stage() as stage:
            host, *_ = await stage.seat(3)
            await host.do("moderate", chat_on_air=True)
            await host.do("start_game")
            for text in texts:
                await host.do("say", text=text)
            await host.do("end_game")
            await stage.settle()
            return json.dumps(await stage.recap(host.view["result"]["id"]))

    assert "game_started" in await recap([]) == await recap(["hello", "again"])


@pytest.mark.parametrize("commands", [(), ("start_game", "pause_game")], ids=["lobby", "paused"])
async def test_chat_does_not_keep_a_room_from_expiring(stage, commands):
    host, guest, _ = await stage.seat(3)
    for command in commands:
        await host.do(command)
    room_id = tokens.room_of(host.token)
    await stage.wait(TTL_MS // 2)
    await host.do("lock_room", locked=True)
    for speaker in (host, guest, host):
        await stage.wait(TTL_MS // 3 - 1)
        await speaker.do("say", text="still here")
    assert await stage.store.read(room_id)
    await stage.wait(4)
    assert await stage.store.read(room_id) is None


async def test_whoever_only_chats_becomes_idle(stage):
    host, guest = await stage.seat(2, "devine_tete", turn_ms=10_000)
    await host.do("start_game")
    for _ in range(25):
        await host.do("mark_active")
        await say(stage, guest, "hello")
    assert [seat["idle"] for seat in guest.view["players"]] == [False, True]


async def test_a_card_is_refused_only_from_those_who_see_it_and_only_in_play(stage):
    host, wearer = await stage.seat(2, "devine_tete")
    await host.do("start_game")
    await (waiting := stage.actor()).do("join_room", code=host.view["code"], name="Late")
    line = f"you are not {host.view['cards'][wearer.you]['name'].upper()} lol"
    assert (await host.ask("say", text=line))["reason"] == "gives_away"
    await host.do("pause_game")
    assert (await host.ask("say", text=line))["reason"] == "gives_away"
    assert told(wearer) == []
    await wearer.do("say", text=line)
    await waiting.do("say", text=line)
    await host.do("end_game")
    await host.do("say", text=line)


async def test_a_written_name_is_refused_from_whoever_is_shown_it(stage):
    author, other = await stage.seat(2, "devine_tete", own_names=1)
    await author.do("start_game")
    await author.do("write_name", text="Gertrude Pommier")
    line = "I put gertrude pomier"
    assert (await author.ask("say", text=line))["reason"] == "gives_away"
    await other.do("say", text=line)
    for player in (author, other):
        await player.do("finish_writing")
    assert (await author.ask("say", text=line))["reason"] == "gives_away"
    await author.do("hide_text", text="Gertrude Pommier")
    await author.do("say", text=line)  # Or whoever sees ••• could try names until one is refused.


async def test_a_sealed_answer_is_refused_from_its_author_until_it_is_shown(stage):
    players = await stage.seat(3, lockout_ms=0, launch_window_ms=0)
    await players[0].do("start_game")
    author, other = (one for one in players if one.you != one.view["active"])
    await author.do("start_countdown", text="a fire truck")
    for line in ("Fire trucks!", "try a firetruck", "truck, for a fire"):
        assert (await author.ask("say", text=line))["reason"] == "gives_away"
    await author.do("say", text="you're on fire")
    await other.do("say", text="a fire truck")
    await stage.wait(author.view["countdown"]["ends_at"] - stage.now)
    await author.do("say", text="a fire truck")


async def test_a_game_with_no_rule_of_its_own_refuses_a_quoted_private_string(stage, monkeypatch):
    plain = replace(GAMES["devine_tete"], gives_away=type(GAMES["poing"]).gives_away)
    monkeypatch.setitem(GAMES.loaded, "devine_tete", plain)
    host, wearer = await stage.seat(2, "devine_tete")
    await host.do("start_game")
    line = f"it's {host.view['cards'][wearer.you]['name'].lower()}!"
    assert (await host.ask("say", text=line))["reason"] == "gives_away"
    await wearer.do("say", text=line)
    await host.do("say", text=f"good luck {wearer.you}")


@pytest.mark.parametrize(
    ("text", "refused"),
    [("un ÉTÉ chaud", True), ("e t e", True), ("🐱!", True), ("la planète", False), ("or", False)],
)
def test_that_default_wants_whole_words(text, refused):
    assert quotes_a_secret(text, {"hand": [{"word": "été"}, "or", "🐱", 3]}, None) == refused
