"""Two games that differ only in one player's card are the same to whoever mustn't see it."""

import asyncio
from dataclasses import replace
from functools import partial
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tapage_protocol.codec import JSON, MSGPACK
from tapage_protocol.v1.catalog import COMMANDS
from tapage_server.engine.errors import Refused
from tapage_server.engine.scene import Scene
from tapage_server.games.devine_tete.cards import builtin_deck
from tapage_server.games.devine_tete.rules import dealing as cards
from tapage_server.games.devine_tete.rules import questions, view
from tapage_server.registry import GAMES
from testkit.stage import Stage, StoredStage

DECK = list(builtin_deck("en").values())
STEPS = 60
ENDS_THE_SECRET = ("card_found", "card_given_up")
WEIGHTS = {
    **dict.fromkeys(["ask", "guess", "answer", "resume_game"], 1),
    **dict.fromkeys(["confirm_guess", "give_up", "pause_game"], 0.05),
    "end_game": 0.01,
}


class Twin:
    """One of the two games. Every choice in it comes from the seed and from public facts."""

    def __init__(self, seed, encoding, secret, stage, has_bench):
        self.dice, self.encoding, self.secret = Random(seed), encoding, secret
        self.stage = stage(nodes=2, seed=seed, api_key="reports have a reader")
        self.outsiders, self.has_bench = [], has_bench

    async def play(self):
        """What each connection of the wearer, the bench, a spectator or an overlay received."""
        dice = self.dice
        async with self.stage:
            chosen = {"mode": dice.choice(["typed", "spoken"]), "junior": dice.random() < 0.5}
            host, bench = await self.seat(turn_ms=20_000, **chosen)
            self.wearer = dice.choice(self.players).you
            self.outsiders += [player for player in self.players if player.you == self.wearer]
            self.code, self.key = (
                host.view["code"],
                (await host.do("create_key", scope="overlay"))["key"],
            )
            await host.do("moderate", chat_on_air=dice.random() < 0.5)
            await self.enter("watch_room", code=self.code)
            await self.enter("watch_room", key=self.key)
            self.outsiders += bench
            with self.rigged_deck():
                await host.do("start_game")
                await self.enter("join_room", code=self.code, name="Latecomer")
                for one in bench[:2]:
                    await self.enter("rejoin_room", token=one.token, after_seq=0)
                received = self.received()
                for _ in range(STEPS):
                    await self.step()
                    if self.is_shown():
                        break
                    received = self.received()
            if not self.is_shown():
                received = [*await self.end(), *self.received()]
            assert any(self.secret.name.encode() in b"".join(p.received) for p in self.players)
            return received

    async def seat(self, **chosen):
        """The host, and the bench, who all played the last game."""
        count = 9 if self.has_bench else self.dice.randint(2, 5)
        chosen |= {"capacity": 30} if self.has_bench else {}
        seated = await self.stage.seat(count, "devine_tete", self.encoding, **chosen)
        if self.has_bench:
            await seated[0].do("start_game")
            await seated[0].do("end_game")
        bench = [one for one in seated if seated[0].seat(one.you)["waiting"]]
        assert len(bench) == (3 if self.has_bench else 0)
        self.players = [one for one in seated if one not in bench]
        return seated[0], bench

    async def end(self):
        """The game's result and log, while the card is still a secret."""
        host = self.host()
        await host.ask("end_game")
        return [await self.stage.recap(host.view["result"]["id"])]

    def host(self):
        """The latecomer may have become it, or someone on the bench."""
        everyone = (one for one in (*self.players, *self.outsiders) if one.close_code is None)
        return next(one for one in everyone if one.you == self.outsiders[1].view["host"])

    async def hand_over(self, index):
        """Whoever gets the wearer's seat learns nothing of its cards, past or new."""
        player, host = self.players[index], self.outsiders[1].view["host"]
        if player.you in (host, "p1") or not self.outsiders[1].view["phase"]:
            return
        await player.drop()
        token = (await self.host().do("reissue_seat", player=player.you))["token"]
        inside = player.you != self.wearer
        self.players[index] = await self.enter("rejoin_room", inside, token=token, after_seq=0)

    def rigged_deck(self):
        """The wearer's first card is the secret, and nothing else about the deal changes."""
        deal, dealt = cards.deal, []
        others = {card.id: card for card in DECK[2:]}

        def rigged(state, player, scene):
            deck = others
            if player == self.wearer and not dealt:
                dealt.append(player)
                deck = dict.fromkeys(others, self.secret)
            with patch.object(cards, "cards_of", lambda _: deck):
                return deal(state, player, scene)

        return patch.object(cards, "deal", rigged)

    async def step(self):
        dice, roll = self.dice, self.dice.random()
        index = dice.randrange(len(self.players))
        player = self.players[index]
        if roll < 0.15:
            await self.chat(dice.choice([a for a in self.talkers() if a.close_code is None]))
        elif roll < 0.58:
            moves = [
                (p, name)
                for p in self.players
                for name in p.view["actions"]
                if p.close_code is None
            ]
            moves = [(p, name) for p, name in moves if dice.random() < WEIGHTS.get(name, 0)]
            if moves:
                await self.send(*dice.choice(moves))
        elif roll < 0.61:
            await self.report(dice.choice([a for a in self.outsiders if a.close_code is None]))
        elif roll < 0.7:
            outsider = dice.choice([a for a in self.outsiders if a.close_code is None])
            await self.send(outsider, dice.choice(sorted(WEIGHTS)))
        elif roll < 0.8:
            await self.stage.wait(dice.choice([100, 8000, 20_000]))
        elif roll < 0.9:
            await player.drop()
            await self.stage.wait(dice.choice([0, 70_000]))
            self.players[index] = await self.enter(
                "rejoin_room", token=player.token, after_seq=0, inside=player.you != self.wearer
            )
        elif roll < 0.92:
            await self.hand_over(index)
        else:
            ticket = dice.choice([{"code": self.code}, {"key": self.key}])
            await self.enter("watch_room", after_seq=0, **ticket)

    def talkers(self):
        return [*self.players, *(one for one in self.outsiders if one.you)]

    async def chat(self, actor):
        """Whoever can't see the card tries both secrets. Whoever can tries to give it away."""
        if actor.view["phase"] and (card := actor.view["cards"].get(self.wearer)):
            await actor.ask("say", text=self.dice.choice([f"psst, {card['name']}", "Good luck"]))
        else:
            await actor.ask("say", text=f"I bet on {self.dice.choice(DECK[:2]).name}")

    async def report(self, actor):
        """Their reply tells them nothing, and nobody else is sent a byte."""
        everyone = [one for one in (*self.players, *self.outsiders) if one is not actor]
        await self.stage.settle()
        before = [len(one.received) for one in everyone]
        target = self.dice.choice([one for one in self.players if one.you != actor.you])
        await actor.do("report", player=target.you, reason=self.dice.choice(DECK[:2]).name)
        await self.stage.settle()
        assert [len(one.received) for one in everyone] == before

    async def send(self, actor, name):
        # Near misses of both secrets, the wrong celebrity, and plain questions.
        texts = [card.name.split()[0] for card in DECK[:2]] + [f"{DECK[0].name} or {DECK[1].name}"]
        text = self.dice.choice([*texts, self.dice.choice(DECK[2:]).name, "Am I alive?"])
        fields = {"text": text, "answer": self.dice.choice(["yes", "no", "maybe"])}
        if name == "answer" and self.dice.random() < 0.7:
            del fields["text"]
        known = COMMANDS[name].__struct_fields__
        await actor.ask(name, **{key: value for key, value in fields.items() if key in known})

    async def enter(self, kind, inside=False, **fields):
        actor = self.stage.actor(self.dice.randrange(2), self.encoding)
        await actor.do(kind, **fields)
        if not inside:
            self.outsiders.append(actor)
        return actor

    def is_shown(self):
        events = self.outsiders[1].events
        return any(e["type"] in ENDS_THE_SECRET and e["player"] == self.wearer for e in events)

    def received(self):
        return [list(actor.received) for actor in self.outsiders]


def twins(seed, encoding, stage=Stage, has_bench=False):
    return [asyncio.run(Twin(seed, encoding, card, stage, has_bench).play()) for card in DECK[:2]]


@settings(max_examples=60)
@given(st.integers(0, 2**32), st.sampled_from([JSON, MSGPACK]))
def test_no_byte_depends_on_a_hidden_card(seed, encoding):
    one, other = twins(seed, encoding)
    assert one == other


@settings(max_examples=6)
@given(st.integers(0, 2**32))
def test_nor_does_any_that_the_bench_gets(seed):
    one, other = twins(seed, JSON, has_bench=True)
    assert one == other


@pytest.mark.parametrize("store", ["sqlite", "redis"])
@settings(max_examples=4)
@given(seed=st.integers(0, 2**32))
def test_nor_does_any_on_a_real_store(store, seed):
    one, other = twins(seed, JSON, partial(StoredStage, store))
    assert one == other


def with_rules(monkeypatch, **fields):
    monkeypatch.setitem(GAMES.loaded, "devine_tete", replace(GAMES["devine_tete"], **fields))


def leak_in_the_view(monkeypatch):
    with_rules(monkeypatch, private_view=lambda state, _: view.private_view(state, "spoiler"))


def leak_in_an_event(monkeypatch):
    monkeypatch.setattr(Scene, "confide", lambda self, event, *_, **__: self.tell(event))


def leak_in_a_replay(monkeypatch):
    def replay(room, viewer, entries):
        return [{"events": [secret.event for secret in entry.secrets]} for entry in entries]

    monkeypatch.setattr("tapage_server.runtime.entry.welcomes.replay", replay)


def leak_in_a_log(monkeypatch):
    monkeypatch.setattr("tapage_server.results.game_log.OVERLAY", "spoiler")


def leak_in_an_error(monkeypatch):
    def names(text, card, deck, asked):
        if text == card.name.split()[0]:
            raise Refused("bad_message", "So close!")
        return False

    monkeypatch.setattr(questions, "names", names)


def leak_in_the_chat(monkeypatch):
    with_rules(monkeypatch, gives_away=lambda *_: False)


def leak_in_a_refused_line(monkeypatch):
    def gives_away(room, _, text):
        return room.play and view.gives_away(text, view.private_view(room.play, "spoiler"), None)

    monkeypatch.setattr("tapage_server.rooms.chat._gives_away", gives_away)


def leak_in_a_report(monkeypatch):
    async def handle(self, sender, command):
        play = self._live.replica.room.play
        if any(worn.card.name == command.reason for worn in play.foreheads.values()):
            sender.peer.received.append(b"That is a card.")

    monkeypatch.setattr("tapage_server.admin.reporting.Reporting.handle", handle)


def leak_in_a_length(monkeypatch):
    def public_view(state, chosen):
        size = sum(len(forehead.card.description) for forehead in state.foreheads.values())
        return view.public_view(state, chosen) | {"sample_questions": (" " * size,)}

    with_rules(monkeypatch, public_view=public_view)


@pytest.mark.parametrize(
    "plant",
    [
        leak_in_the_view,
        leak_in_a_log,
        leak_in_an_event,
        leak_in_a_replay,
        leak_in_an_error,
        leak_in_the_chat,
        leak_in_a_refused_line,
        leak_in_a_report,
        leak_in_a_length,
    ],
)
def test_a_planted_leak_is_caught(plant, monkeypatch):
    plant(monkeypatch)
    assert any(one != other for one, other in (twins(seed, JSON) for seed in range(20)))


def test_a_leak_to_the_last_games_players_is_caught(monkeypatch):
    def private_view(state, viewer):
        has_played = viewer in {f"p{n}" for n in range(1, 7)} and viewer not in state.foreheads
        return view.private_view(state, "spoiler" if has_played else viewer)

    with_rules(monkeypatch, private_view=private_view)
    twinned = (twins(seed, JSON, has_bench=True) for seed in range(5))
    assert any(one != other for one, other in twinned)
