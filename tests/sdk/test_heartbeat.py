"""How many pings are sent, and what they keep right. tests/js/heartbeat.test.mjs has the same."""

import json
from math import inf

import pytest

from tapage_protocol.codec import JSON
from tapage_sdk._session import Session
from tapage_sdk.commands import JoinRoom, Vote
from tests.sdk.frames import NOW, ack, update, welcome

TICK_MS = 10


class Game:
    """A session over a link that takes `up_ms` and `down_ms`, to a server whose clock may drift."""

    def __init__(self, down_ms=10, drift=0, held_ms=0):
        self.up_ms, self.down_ms, self.drift, self.held_ms = 10, down_ms, drift, held_ms
        self.skew_ms = self.pings = 0
        self.alive, self.seq, self.travelling = True, 10, []
        self.session = Session(JoinRoom("BCDFGH", "Camille"), JSON, heartbeat=4)
        self.session.entry_frame(0)
        self.ms = self.up_ms + down_ms
        self.hear(welcome(now=NOW + self.up_ms))

    @property
    def now(self):
        return round(NOW + self.ms * (1 + self.drift) + self.skew_ms)

    @property
    def error_ms(self):
        return abs(self.session.heartbeat.clock.read(self.ms / 1000) - self.now)

    def play(self, seconds, *, silent=False, slow=False):
        """With an update every 2 s, unless it is `silent`. Commands get an `ack`, unless `slow`."""
        for ms in range(TICK_MS, round(seconds * 1000) + 1, TICK_MS):
            self.alive = self.alive and not self.session.heartbeat.gives_up(self.ms / 1000)
            for command in map(json.loads, self.session.outgoing(self.ms / 1000)):
                self.pings += command["type"] == "ping"
                if command["type"] == "ping" or not slow:
                    self.travelling.append((self.ms + self.up_ms, self.answer, command))
            self.ms += TICK_MS
            if not silent and ms % 2000 == 0:
                self.seq += 1
                self.say(update(self.seq) | {"at": self.now - self.held_ms})
            for item in [item for item in self.travelling if item[0] <= self.ms]:
                self.travelling.remove(item)
                item[1](item[2])

    def answer(self, command):
        pong = {"type": "pong", "id": command["id"], "now": self.now}
        self.say(pong if command["type"] == "ping" else ack(command, self.seq))

    def say(self, frame):
        self.travelling.append((self.ms + self.down_ms, self.hear, frame))

    def hear(self, frame):
        self.session.receive(json.dumps(frame).encode(), self.ms / 1000)

    def vote(self):
        self.session.submit(self.session.with_id_and_step(Vote(fist=True)), lambda _: None)


def test_ten_minutes_of_play_take_no_ping():
    game = Game()
    for _ in range(60):
        game.vote()
        game.play(10)
    assert (game.pings, game.error_ms, game.alive) == (0, 0, True)


def test_a_slow_link_takes_two_pings_to_set_the_clock_and_then_none():
    game = Game(down_ms=900)
    game.up_ms = game.down_ms = 80
    game.play(600)
    assert (game.pings, game.error_ms) == (2, 0)


def test_silence_takes_a_ping_every_four_seconds():
    game = Game()
    game.play(41, silent=True)
    assert (game.pings, game.alive) == (10, True)


def test_a_slow_command_takes_a_ping_every_four_seconds_and_keeps_its_link():
    game = Game()
    game.vote()
    game.play(13, slow=True)
    assert (game.pings, game.alive) == (3, True)


@pytest.mark.parametrize("dead", ["up_ms", "down_ms"])
def test_a_link_that_is_dead_one_way_is_given_up_eight_seconds_after_a_command(dead):
    game = Game()
    setattr(game, dead, inf)
    game.vote()
    game.play(7.9)
    assert game.alive
    game.play(0.2)
    assert (game.pings, game.alive) == (2, False)


def test_the_first_update_after_a_sleep_brings_one_ping_which_sets_the_clock():
    game = Game()
    game.play(20)
    game.skew_ms = 600_000
    game.play(2.1)
    assert (game.pings, game.error_ms) == (1, 0)
    game.play(120)
    assert game.pings == 1


@pytest.mark.parametrize("drift", [1e-4, -1e-4])
def test_a_clock_that_drifts_stays_in_step_for_an_hour(drift):
    game = Game(drift=drift)
    for _ in range(360):
        game.play(10)
        assert game.error_ms <= 30
    assert game.pings <= 15


def test_a_viewer_whose_updates_are_delayed_reads_the_clock_every_thirty_seconds():
    game = Game(held_ms=5000)
    game.play(125)
    assert (game.pings, game.error_ms) == (4, 0)
