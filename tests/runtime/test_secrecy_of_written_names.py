"""Two games that differ only in a written name are the same to whoever mustn't know it."""

import asyncio
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tapage_protocol.codec import JSON, MSGPACK
from tapage_protocol.v1.catalog import COMMANDS
from tapage_server.engine.errors import Refused
from tapage_server.games.devine_tete.rules import view, written_names
from tapage_server.rooms import tokens
from tapage_server.runtime.codec import read_room
from testkit.stage import Stage, StoredStage
from tests.runtime.test_secrecy import leak_in_an_event, leak_in_the_chat, with_rules

SECRETS = ("Gertrude Pommier", "Великий Бобёр из Омска")
OTHERS = ["Oscar Pommier", "Tonton Fernand", "Capitaine Flam", "Wilma Quist", "Le facteur"]
SCOPES = ("overlay", "spoiler", "audience", "chat", "moderator")
STEPS = 50
WEIGHTS = {
    **dict.fromkeys(["write_name", "ask", "guess", "answer", "resume_game"], 1),
    **dict.fromkeys(["finish_writing", "withdraw_name", "hide_text", "approve_text"], 0.3),
    **dict.fromkeys(["confirm_guess", "give_up", "pause_game"], 0.1),
}


class Twin:
    """One of the two games. No choice in it depends on what the secret name is."""

    def __init__(self, seed, encoding, secret, until_the_deal, stage):
        self.dice, self.encoding, self.secret = Random(seed), encoding, secret
        self.until_the_deal = until_the_deal
        self.stage = stage(nodes=2, seed=seed)
        self.received, self.webhooks, self.spoilers = {}, [], []

    async def play(self):
        """What each connection received before it might know, then the webhooks and the recap."""
        async with self.stage:
            await self.open()
            for _ in range(STEPS):
                await self.step()
                play = await self.peek()
                shown = any(last.card.id == self.card for last in play.last_cards.values())
                if shown or (self.until_the_deal and play.phase != "writing"):
                    return self.received
                self.note(play)
            await self.moderator.ask("end_game")
            await self.stage.settle()
            self.note(await self.peek())
            assert self.webhooks[-1].type == "game_ended"
            recap = await self.stage.recap(self.moderator.view["result"]["id"])
            return self.received, self.webhooks, recap

    async def open(self):
        dice = self.dice
        for node in self.stage.nodes:
            node.services.outbox.handlers.append(self.on_webhook)
        chosen = {"mode": dice.choice(["typed", "spoken"]), "own_names": dice.randint(1, 3)}
        self.players = await self.stage.seat(
            dice.randint(2, 5), "devine_tete", self.encoding, turn_ms=20_000, tokens=20, **chosen
        )
        self.actors, host = list(self.players), self.players[0]
        keys = [{"key": (await host.do("create_key", scope=scope))["key"]} for scope in SCOPES]
        self.spoiler_key, self.tickets = keys[1], [{"code": host.view["code"]}, *keys]
        *_, self.moderator = [await self.watch(ticket) for ticket in self.tickets]
        await host.do("moderate", hold=dice.random() < 0.5, word_filter=dice.random() < 0.5)
        await host.do("moderate", chat_on_air=dice.random() < 0.5)
        await host.do("start_game")
        await self.enter("join_room", code=host.view["code"], name="Latecomer")
        author = dice.choice(self.players)
        await author.do("write_name", text=self.secret)
        (card,) = author.view["your_names"]
        assert card["name"] == self.secret
        self.author_token, self.card, self.wearer = author.token, card["id"], None

    async def on_webhook(self, message):
        self.webhooks.append(message)

    async def peek(self):
        stored = await self.stage.store.read(tokens.room_of(self.author_token))
        play = read_room(stored).play
        for player, forehead in play.foreheads.items():
            if forehead.card.id == self.card:
                self.wearer = player
        return play

    def note(self, play):
        for number, actor in enumerate(self.actors):
            sees_cards = actor in self.spoilers or actor.you in play.tokens.keys() - {self.wearer}
            if not (actor.token == self.author_token or (self.wearer and sees_cards)):
                self.received[number] = list(actor.received)

    async def step(self):
        dice, roll = self.dice, self.dice.random()
        index = dice.randrange(len(self.players))
        player, connected = self.players[index], [a for a in self.actors if a.close_code is None]
        if roll < 0.58:
            moves = [(actor, name) for actor in connected for name in actor.view["actions"]]
            if moves := [move for move in moves if dice.random() < WEIGHTS.get(move[1], 0)]:
                await self.send(*dice.choice(moves))
        elif roll < 0.68:
            await self.chat(dice.choice([actor for actor in connected if actor.you]))
        elif roll < 0.75:
            await self.send(dice.choice(connected), dice.choice(sorted(WEIGHTS)))
        elif roll < 0.83:
            await self.stage.wait(dice.choice([100, 8000, 120_000]))
        elif roll < 0.95:
            await player.drop()
            token, host = player.token, self.moderator.view["host"]
            if roll < 0.88 and player.you not in (host, "p1"):
                giver = next(actor for actor in connected if actor.you == host)
                token = (await giver.do("reissue_seat", player=player.you))["token"]
            self.players[index] = await self.enter("rejoin_room", token=token, after_seq=0)
        else:
            await self.watch(dice.choice(self.tickets))

    async def chat(self, actor):
        """Whoever is shown the name tries to give it away, and anyone else tries either secret."""
        cards = (*actor.view["your_names"], *actor.view["cards"].values())
        is_shown = any(card and card["id"] == self.card for card in cards)
        guess = self.dice.choice(SECRETS)
        # Once the name may be hidden, or the game is over, whoever remembers it is free to say it.
        if not is_shown or (
            actor.view["phase"] and not self.moderator.view["moderation"]["hidden"]
        ):
            await actor.ask("say", text=f"Maybe {self.secret if is_shown else guess}?")

    async def send(self, actor, name):
        """Anyone may try either secret, but for a wearer, who would find it in one game only."""
        texts = [*OTHERS, "Am I alive?", " or ".join(SECRETS)]
        if name == "write_name":
            texts = OTHERS + [*SECRETS] * (self.until_the_deal and actor.token != self.author_token)
        elif actor.you != self.wearer:
            texts += [*SECRETS, "Pommier", "Pommier"]
        own = [card["id"] for card in actor.view["your_names"]]
        fields = {
            "text": self.dice.choice(texts),
            "card": self.dice.choice([self.card, *own]),
            "answer": "yes",
        }
        known = set(COMMANDS[name].__struct_fields__) - {"text" if name == "answer" else ""}
        await actor.ask(name, **{key: value for key, value in fields.items() if key in known})

    async def watch(self, ticket):
        actor = await self.enter("watch_room", after_seq=0, **ticket)
        if ticket == self.spoiler_key:
            self.spoilers.append(actor)
        return actor

    async def enter(self, kind, **fields):
        self.actors.append(actor := self.stage.actor(self.dice.randrange(2), self.encoding))
        await actor.do(kind, **fields)
        return actor


def twins(seed, encoding, until_the_deal, stage=Stage):
    games = (Twin(seed, encoding, secret, until_the_deal, stage) for secret in SECRETS)
    return [asyncio.run(game.play()) for game in games]


@settings(max_examples=30)
@given(st.integers(0, 2**32), st.sampled_from([JSON, MSGPACK]))
def test_no_byte_depends_on_a_written_name(seed, encoding):
    one, other = twins(seed, encoding, until_the_deal=False)
    assert one == other


@settings(max_examples=20)
@given(st.integers(0, 2**32), st.sampled_from([JSON, MSGPACK]))
def test_whoever_writes_the_same_name_learns_nothing_of_it_before_the_deal(seed, encoding):
    one, other = twins(seed, encoding, until_the_deal=True)
    assert one == other


@pytest.mark.parametrize("store", ["sqlite", "redis"])
@settings(max_examples=3)
@given(seed=st.integers(0, 2**32))
def test_no_byte_depends_on_it_on_a_real_store(store, seed):
    one, other = twins(seed, JSON, False, partial(StoredStage, store))
    assert one == other


def leak_in_the_view(monkeypatch):
    def private_view(state, viewer):
        everyones = tuple(name.card for name in state.written) if viewer == "spoiler" else ()
        return view.private_view(state, viewer) | ({"your_names": everyones} if everyones else {})

    with_rules(monkeypatch, private_view=private_view)


def leak_in_the_pending_texts(monkeypatch):
    def pending(room):
        return tuple(name.card.name for name in room.play.written) if room.play else ()

    monkeypatch.setattr("tapage_server.moderation.view._pending", pending)


def leak_in_a_refusal(monkeypatch):
    identify = written_names.identify

    def refusing(card, earlier, deck):
        if any(name.card.name == card.name for name in earlier):
            raise Refused("not_allowed", "Someone has written that.")
        return identify(card, earlier, deck)

    monkeypatch.setattr(written_names, "identify", refusing)


@pytest.mark.parametrize(
    ("plant", "until_the_deal"),
    [
        (leak_in_the_view, False),
        (leak_in_the_pending_texts, False),
        (leak_in_an_event, False),
        (leak_in_the_chat, False),
        (leak_in_a_refusal, True),
    ],
)
def test_a_planted_leak_is_caught(plant, until_the_deal, monkeypatch):
    plant(monkeypatch)
    pairs = (twins(seed, JSON, until_the_deal) for seed in range(40))
    assert any(one != other for one, other in pairs)
