"""A state machine that plays any game at random, on two nodes, and checks the promises."""

import asyncio
from itertools import count
from random import Random

import msgspec
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tapage_protocol.codec import JSON, MSGPACK
from tapage_protocol.v1.catalog import COMMANDS
from tapage_protocol.v1.message import wire_name
from tapage_server.engine.errors import Refused
from tapage_server.engine.scene import SPECTATOR, Applicant, Moment
from tapage_server.registry import GAMES
from tapage_server.rooms import commands, tokens, view
from tapage_server.rooms.host_commands import HOST_COMMANDS
from tapage_server.rooms.room import find
from tapage_server.runtime import codec as serialization
from testkit.stage import Stage

DICE = st.integers(0, 2**32).map(Random)
DISRUPTIVE = {"close_room", "end_game", "kick_player", "leave_room", "pause_game"}


class RandomPlay(RuleBasedStateMachine):
    """A game's test gives `game`, `draw_settings`, `game_fields`, and so on."""

    game = None

    def __init__(self):
        super().__init__()
        self.loop = asyncio.Runner()
        self.run = self.loop.run
        self.stage = None
        self.numbers = count()
        self.rules = GAMES[self.game]
        self.listed = [wire_name(kind) for kind in (*HOST_COMMANDS, *self.rules.protocol.commands)]

    @initialize(dice=DICE)
    def open_room(self, dice):
        self.stage = self.run(Stage(nodes=2, seed=dice.random()).__aenter__())
        players = dice.randint(self.rules.min_players, self.rules.max_players)
        self.actors = self.run(self.stage.seat(players, self.game, **self.draw_settings(dice)))
        self.room_id = tokens.room_of(self.actors[0].token)
        self.after_opening()
        self.run(self.actors[0].do("start_game"))

    def after_opening(self):
        """For a test to prepare the room before its first game."""

    @rule(dice=DICE)
    def play_on(self, dice):
        """Mostly legal moves, so that games get far."""
        for _ in range(12):
            moves = [
                (actor, name)
                for actor in self.inside()
                for name in actor.view["actions"]
                if name == "start_game" or COMMANDS[name] not in HOST_COMMANDS
            ]
            if moves and dice.random() < 0.7:
                self.send(*dice.choice(moves), dice)
            else:
                self.run(self.stage.wait(dice.choice([1, 100, 300, 1000, 3000])))
            self.promises_hold()

    @rule(dice=DICE)
    def send_anything(self, dice):
        for name in dice.sample(sorted(COMMANDS.keys() - {"close_room"}), 4):
            if inside := self.inside():
                self.send(dice.choice(inside), name, dice)

    @rule(dice=DICE)
    def use_a_power(self, dice):
        for actor in self.inside():
            if powers := [n for n in actor.view["actions"] if COMMANDS[n] in HOST_COMMANDS]:
                name = dice.choice(powers)
                if name != "close_room" and (name not in DISRUPTIVE or dice.random() < 0.4):
                    self.send(actor, name, dice)

    @rule(ms=st.sampled_from([1, 250, 2000, 10_000, 70_000]))
    def wait(self, ms):
        self.run(self.stage.wait(ms))

    @rule(dice=DICE)
    def drop(self, dice):
        if inside := self.inside():
            self.run(dice.choice(inside).drop())

    @rule(dice=DICE)
    def rejoin(self, dice):
        old = dice.choice([actor for actor in self.actors if actor.token])
        reply = self.enter(dice, "rejoin_room", token=old.token, after_seq=old.seq)
        if reply["type"] == "welcome" and reply["recovered"]:
            assert reply["missed"][-1]["seq"] == reply["seq"]

    @rule(dice=DICE, seated=st.booleans())
    def arrive(self, dice, seated):
        code = self.stored().code
        if seated:
            self.enter(dice, "join_room", code=code, name=f"Late {next(self.numbers)}")
        else:
            self.enter(dice, "watch_room", code=code, after_seq=0)

    @rule(dice=DICE)
    def use_a_key(self, dice):
        if keys := self.stored().keys:
            self.enter(dice, "watch_room", key=dice.choice(keys).key, after_seq=0)

    @invariant()
    def promises_hold(self):
        room = self.stored()
        assert all(live.replica.room == room for live in self.stage.rooms() if live.broadcaster)
        for actor in self.inside():
            viewer = actor.session._membership.subscriber.viewer
            fresh = view.view_for(room, viewer)
            assert actor.view == msgspec.json.decode(msgspec.json.encode(fresh))
            assert set(actor.view["actions"]) == self.that_succeed(room, actor.you or SPECTATOR)
        assert all(actor.close_code != 1011 for actor in self.actors)
        self.check_secrets(room)

    def teardown(self):
        with self.loop:
            if self.stage is not None:
                try:
                    self.the_game_can_end()
                finally:
                    self.run(self.stage.__aexit__())

    def the_game_can_end(self):
        """Once everyone is back it ends with a winner, unless too many have left for good."""
        for token in {actor.token: None for actor in self.actors if actor.token}:
            self.enter(Random(0), "rejoin_room", token=token)
        for actor in self.inside():
            if "resume_game" in actor.view["actions"]:
                self.run(actor.do("resume_game"))
        room = self.stored()
        if room.play.phase is None or not self.inside():
            return
        if room.pause:
            assert sum(m.playing and not m.left for m in room.members) < self.rules.min_players
            assert any("end_game" in actor.view["actions"] for actor in self.inside())
        else:
            self.play_to_the_end()
            assert self.stored().play.winners
            self.promises_hold()

    def inside(self):
        return [
            a
            for a in self.actors
            if a.session._membership and a.session._membership.subscriber.present
        ]

    def stored(self):
        return serialization.read_room(self.run(self.stage.store.read(self.room_id)))

    def enter(self, dice, kind, **fields):
        self.actors.append(self.stage.actor(dice.randrange(2), dice.choice([JSON, MSGPACK])))
        reply = self.run(self.actors[-1].ask(kind, **fields))
        assert reply.get("code") != "unavailable", reply
        return reply

    def send(self, actor, name, dice):
        if name == "change_game":
            return
        # A command wakes an idle sender, whatever becomes of it.
        self.run(actor.ask("mark_active"))
        before, listed = self.stored(), name in actor.view["actions"]
        fields = dice.choice(self.fields_for(name, before, dice))
        reply = self.run(actor.ask(name, id=f"c{next(self.numbers)}", **fields))
        self.run(self.stage.settle())
        assert reply.get("code") != "unavailable", reply
        if reply["type"] == "error":
            assert self.stored() == before
        elif name in self.listed:
            assert listed
        if reply.get("token"):
            self.enter(dice, "rejoin_room", token=reply["token"], after_seq=0)
        self.sent(actor, name, fields, reply)

    def sent(self, actor, name, fields, reply):
        """For a game's test to keep track of what is secret."""

    def fields_for(self, name, room, dice):
        """Fields to try. If the command can succeed, it does with one of them."""
        match name:
            case "change_game":
                # Only checked, never sent: each game's test knows its own game alone.
                return [{"game": next(name for name in GAMES if name != room.game)}]
            case "delete_recap":
                return [{"result": game.id} for game in room.past_games] or [{"result": "x"}]
            case "add_bot":
                return [{}, *({"seat": member.id} for member in room.members)]
            case "kick_player":
                ids = [f"p{number}" for number in range(room.joined + 1)]
                return [{"player": id_, "ban": ban} for id_ in ids for ban in (False, True)]
            case "transfer_host" | "reissue_seat":
                return [{"player": member.id} for member in room.members] or [{"player": "p0"}]
            case "take_seat":
                return [{"name": f"Seated {room.joined}"}]
            case "say":
                return [{"text": f"Hello {dice.randrange(99)}"}]
            case "react":
                return [{"emoji": "👏"}]
            case "vote_kick" | "report":
                return [{"player": member.id} for member in room.members] or [{"player": "p0"}]
            case "list_room":
                return [{"listed": False}]
            case "open_queue":
                return [{"open": True}, {"open": False}]
            case "seat_from_queue":
                return [{}, {"count": 1, "draw": True}]
            case "join_queue":
                return [{"name": "Viewer"}]
            case "lock_room":
                return [{"locked": False}, {"locked": True}]
            case "create_key":
                return [{"scope": scope} for scope in ("overlay", "spoiler", "audience", "chat")]
            case "moderate":
                loose = {"hold": dice.random() < 0.5, "word_filter": dice.random() < 0.5}
                loose |= {"chat": dice.random() < 0.8, "chat_on_air": dice.random() < 0.5}
                return [loose, {"hold": True}]
            case "hide_text" | "approve_text":
                return [{"text": "x"}, *({"text": m.name} for m in room.members if m.name)]
            case "unhide_text":
                hidden = view.view_for(room, "moderator").moderation.hidden
                return [{"text_id": one.id} for one in hidden] or [{"text_id": "none"}]
            case "approve_aired":
                return [{}]
            case "audience_vote":
                return [{"fist": True}]
            case "audience_tally":
                return [{"fists": 1, "approvals": 2}]
            case "audience_guess":
                return [{"text": "Zorro"}]
            case "relay_guesses":
                return [{"guesses": [{"viewer": "ana", "text": "Zorro"}]}]
            case "revoke_key":
                return [{"key": key.key} for key in room.keys] or [{"key": "none"}]
            case "configure":
                return [{"settings": self.draw_settings(dice)}]
        return self.game_fields(name, room, dice)

    def that_succeed(self, room, viewer):
        member, dice = find(room, viewer), Random(0)

        def succeeds(name, fields):
            command = msgspec.convert(fields, COMMANDS[name])
            moment = Moment(self.stage.now, dice)
            # `actions` can't know whether the queue, which is kept beside the room, is empty.
            moment.applicants = [Applicant("Viewer", b"token", b"address", 24)]
            try:
                commands.decide(room, 1, member, command, moment)
            except Refused:
                return False
            return True

        return {
            name
            for name in (self.listed if member else ())
            if any(succeeds(name, fields) for fields in self.fields_for(name, room, dice))
        }


def as_test(machine, examples=30):
    machine.TestCase.settings = settings(
        max_examples=examples,
        stateful_step_count=30,
        # Shrinking whole games takes many minutes, and gigabytes.
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    return machine.TestCase


def strings_in(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return {string for item in value for string in strings_in(item)}
    return {value} if isinstance(value, str) else set()
