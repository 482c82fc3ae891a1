"""What can never reach a key, in random games of both kinds, and what a key can never do."""

import asyncio
from itertools import count
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tapage_protocol.codec import JSON, MSGPACK
from tapage_protocol.v1.catalog import COMMANDS
from tapage_server.moderation import texts
from tapage_server.rooms import tokens, view
from testkit.stage import Stage

TIMERS = ("countdown_ms", "vote_ms", "defense_ms")
QUICK = {
    "poing": {"lockout_ms": 0, "verdict_ms": 0} | dict.fromkeys(TIMERS, 300),
    "devine_tete": {"junior": True, "tokens": 20},
}
MOVES = ("propose", "start_countdown", "defend", "raise_motion", "vote", "ask", "guess", "answer")
NEVER_STORED = {("audience", "react"), ("chat", "relay_chat")}
GUESSES_ALONG = {
    ("devine_tete", "audience", "audience_guess"),
    ("devine_tete", "chat", "relay_guesses"),
}
"""Accepted from a key, but never stored."""


def fields_for(name, /, **values):
    return {key: values[key] for key in COMMANDS[name].__struct_fields__ if key in values}


class Broadcast:
    """Every text is unique, so a search of the bytes finds it wherever it hides."""

    def __init__(self, seed, game, hold, encoding):
        self.dice, self.game, self.hold, self.encoding = Random(seed), game, hold, encoding
        self.stage = Stage(nodes=2, seed=seed)
        self.numbers = count()
        self.approved, self.hidden = set(), set()
        self.read = {}

    async def play(self):
        async with self.stage:
            self.players = await self.stage.seat(4, self.game, **QUICK[self.game])
            self.host = host = self.players[0]
            self.typed = [player["name"] for player in host.view["players"]]
            self.codes = {host.view["code"]}
            await host.do("moderate", hold=self.hold, words=["forbiddenword"])
            self.key = (await host.do("create_key", scope="overlay"))["key"]
            self.overlays = []
            await self.reopen_overlay()
            await host.do("start_game")
            self.approved.add("Player 1")
            await host.do("approve_text", text="Player 1")
            self.check()
            for _ in range(80):
                await self.step()
                self.check()
            shown = b"".join(data for overlay in self.overlays for data in overlay.received)
            return [text for text in self.typed if text.encode() in shown]

    async def step(self):
        dice, host, roll = self.dice, self.host, self.dice.random()
        moves = [(p, name) for p in self.players for name in p.view["actions"] if name in MOVES]
        if roll < 0.6 and moves:
            player, name = dice.choice(moves)
            # Sharing a word with an earlier text makes a warning that quotes it.
            earlier = dice.choice(["", *host.view.get("used_words", [])[-1:]])
            self.typed.append(text := f"{earlier[:60]} word{next(self.numbers)}x".strip())
            fields = fields_for(name, text=text, fist=dice.random() < 0.8, answer="yes")
            await player.do(name, **fields)
        elif roll < 0.7:
            await self.stage.wait(dice.choice([300, 2000]))
        elif roll < 0.8:
            self.approved.add(text := dice.choice(self.typed[-6:]))
            reply = await host.ask("approve_text", text=text)
            assert reply.get("reason") == ("hidden" if text in self.hidden else None)
        elif roll < 0.9:
            self.hidden.add(text := dice.choice(self.typed))
            await host.do("hide_text", text=text)
        elif roll < 0.93:
            await host.do("rotate_code")
            self.codes.add(host.view["code"])
        else:
            await self.reopen_overlay()

    async def reopen_overlay(self):
        self.overlays.append(self.stage.actor(self.dice.randrange(2), self.encoding))
        await self.overlays[-1].do("watch_room", key=self.key, after_seq=0)

    def check(self):
        worn = {c["id"] for p in self.players for c in p.view.get("cards", {}).values() if c}
        held = set(self.typed) - self.approved if self.hold else set()
        for actor in self.overlays + self.players:
            fresh = b"".join(actor.received[self.read.get(actor, 0) :])
            self.read[actor] = len(actor.received)
            secrets = set(self.hidden)
            if actor in self.overlays:
                secrets |= self.codes | held | {"forbiddenword", self.key}
                assert not [card for card in worn if self.encoding.encode(card) in fresh]
            assert not [secret for secret in secrets if actor.encoding.encode(secret) in fresh]
            if actor.session.in_room:
                live, subscriber = actor.session._membership
                afresh = view.view_for(live.replica.room, subscriber.viewer)
                assert actor.view == msgspec.json.decode(msgspec.json.encode(afresh))


@settings(max_examples=30)
@given(
    st.integers(0, 2**32),
    st.sampled_from(sorted(QUICK)),
    st.booleans(),
    st.sampled_from([JSON, MSGPACK]),
)
def test_no_frame_to_a_key_holds_a_code_a_card_or_a_withheld_text(seed, game, hold, encoding):
    assert asyncio.run(Broadcast(seed, game, hold, encoding).play()), "No text ever got through."


def test_that_check_fails_when_a_field_is_taken_for_the_games_own(monkeypatch):
    fields = texts._fields
    monkeypatch.setattr(
        texts, "_fields", lambda *of: {n: f for n, f in fields(*of).items() if n != "about"}
    )
    with pytest.raises(AssertionError, match="word"):
        for seed in range(20):
            asyncio.run(Broadcast(seed, "poing", True, JSON).play())


@pytest.mark.parametrize("game", QUICK)
@pytest.mark.parametrize("scope", ["overlay", "spoiler", "audience", "chat"])
async def test_a_key_can_change_nothing(game, scope):
    async with Stage() as stage:
        host, *_ = await stage.seat(3, game)
        key = (await host.do("create_key", scope=scope))["key"]
        await host.do("start_game")
        bearer, room_id = stage.actor(), tokens.room_of(key)
        await bearer.do("watch_room", key=key)
        before = await stage.store.read(room_id)
        values = {"text": "x", "player": "p2", "fist": True, "on": True, "locked": True}
        values |= {"scope": "spoiler", "key": key, "answer": "yes", "fists": 1, "approvals": 1}
        values |= {"game": game, "code": "x", "name": "x", "token": key, "result": "x", "card": "x"}
        values |= {"text_id": "x", "guesses": [{"viewer": "v", "text": "x"}]}
        values |= {"listed": True, "emoji": "👍", "language": "en", "open": True}
        values |= {"messages": [{"viewer": "v", "text": "x"}]}
        for name in sorted(COMMANDS.keys() - {"ping", "leave_room"}):
            reply = await bearer.ask(name, **fields_for(name, **values))
            if (game, scope, name) in GUESSES_ALONG or (scope, name) in NEVER_STORED:
                assert reply["type"] == "ack"
            else:
                assert reply["code"] in ("not_allowed", "already_in_room"), name
        await bearer.do("leave_room")
        assert await stage.store.read(room_id) == before
