"""The session's logic, with no event loop."""

import json

import pytest

from tapage_protocol.codec import JSON
from tapage_sdk import Ack, EventsLost, StateChanged, TapageError, UnknownEvent, ViewChanged
from tapage_sdk._backoff import LONGEST_DELAY, backoff
from tapage_sdk._replica import SequenceGap
from tapage_sdk._session import Session
from tapage_sdk.commands import CloseRoom, JoinRoom, LeaveRoom, PauseGame, Propose, Vote, WatchRoom
from tapage_sdk.events import CardRevealed, FistVote, PlayerJoined
from tapage_sdk.views import Card, RoomView
from tests.sdk.frames import NOW, VIEW, ack, error, joined, missed, update, welcome


class Script:
    def __init__(self, entry=None, heartbeat=100, **fields):
        self.session = Session(entry or JoinRoom("BCDFGH", "Camille"), JSON, heartbeat)
        self.outcomes = []
        self.session.entry_frame(0)
        self.feed(welcome(**fields))

    def feed(self, frame, now=0):
        return self.session.receive(json.dumps(frame).encode(), now)

    def call(self, command):
        return self.session.submit(self.session.with_id_and_step(command), self.outcomes.append)

    def sent(self, now=0):
        return [json.loads(data) for data in self.session.outgoing(now)]

    def drop(self, code=1006):
        self.session.socket_lost(code)
        return json.loads(self.session.entry_frame(0))


@pytest.fixture
def script():
    return Script()


def test_an_update_makes_a_new_view_and_leaves_the_old_one(script):
    before = script.session.replica.view
    notices = script.feed(update(11, joined("Ana"), locked=True))
    assert [notice.type for notice in notices] == ["update", "player_joined", "view_changed"]
    assert (before.locked, script.session.replica.view.locked) == (False, True)


def test_an_append_is_presented_as_the_whole_list(script):
    assert script.drop()["follows_appends"]
    script.feed(welcome(view=VIEW | {"used_words": ["a", "b"]}))
    told, _ = script.feed(update(11) | {"appends": {"used_words": {"drop": 1, "items": ["c"]}}})
    assert (told.changes, told.appends) == ({"used_words": ["b", "c"]}, {})
    assert script.session.replica.view.used_words == ("b", "c")


def test_a_repeated_update_is_dropped_and_a_gap_is_refused(script):
    assert script.feed(update(10, joined("Ana"))) == []
    with pytest.raises(SequenceGap):
        script.feed(update(12))
    assert script.drop()["after_seq"] == 10


def test_a_resume_gives_the_missed_events_once(script):
    assert script.drop().items() >= {"type": "rejoin_room", "token": "secret"}.items()
    history = [missed(10, joined("Ana")), missed(11, joined("Bob"))]
    assert script.feed(welcome(11, missed=history, recovered=True)) == [
        StateChanged("connected"),
        PlayerJoined("bob", "Bob"),
        ViewChanged(11),
    ]


def test_a_spectator_resumes_with_its_code_and_password():
    script = Script(WatchRoom(code="BCDFGH", password="chut"), you=None, token=None)
    expected = {"type": "watch_room", "code": "BCDFGH", "password": "chut", "after_seq": 10}
    assert script.drop().items() >= expected.items()


def test_a_resume_that_is_not_recovered_says_so(script):
    script.drop()
    assert EventsLost("not_recovered") in script.feed(welcome(900))


def test_after_1013_no_rejoin_has_after_seq_until_one_is_welcomed(script):
    assert "after_seq" not in script.drop(1013)
    assert "after_seq" not in script.drop(1006)
    assert EventsLost("sequence_broken") in script.feed(welcome(7))
    assert script.drop()["after_seq"] == 7


@pytest.mark.parametrize(
    ("command", "step"), [(Vote(True), 3), (Vote(True, step=0), 0), (PauseGame(), None)]
)
def test_only_game_commands_get_the_step_unasked(script, command, step):
    assert script.session.with_id_and_step(command).step == step


def test_two_sessions_share_no_id():
    ids = {
        script.session.with_id_and_step(Vote(True)).id
        for script in (Script(), Script())
        for _ in "ab"
    }
    assert len(ids) == 4


def test_commands_go_one_at_a_time_and_are_resent_unchanged(script):
    script.call(Vote(True))
    script.call(Vote(False))
    [first] = script.sent()
    assert script.sent() == []
    script.drop()
    assert script.sent() == []
    script.feed(welcome(10, view=VIEW | {"step": 4}, recovered=True))
    assert script.sent() == [first]
    script.feed(ack(first))
    assert script.outcomes == [Ack(first["id"], 10)]
    assert [(vote["fist"], vote["step"]) for vote in script.sent()] == [(False, 3)]


def test_a_command_in_doubt_is_retried_no_sooner_than_asked(script):
    script.call(Vote(True))
    [vote] = script.sent()
    script.feed(error(vote, "unavailable", retry_after_ms=1000))
    assert (script.sent(1), script.sent(2)) == ([], [vote])
    script.feed(error(vote, "rate_limited", retry_after_ms=1000), now=2)
    assert (script.sent(3), script.sent(4), script.outcomes) == ([], [vote], [])


def test_a_watcher_says_how_late_it_is_on_every_socket():
    script = Script(WatchRoom(key="K", delay_ms=5000), you=None, token=None)
    assert script.drop()["delay_ms"] == 5000


def test_a_replay_is_never_read_as_another_games_when_its_result_was_deleted():
    vote = {"type": "fist_vote", "card": 1}
    ended = {"type": "game_ended", "winners": [], "result": None}
    replay = [missed(11, vote, ended), missed(12, {"type": "game_changed", "game": "poing"})]
    frame = welcome(12, missed=replay, recovered=True)
    fresh = Session(WatchRoom("BCDFGH", after_seq=10), JSON, heartbeat=100)
    assert fresh.receive(json.dumps(frame).encode(), 0)[0] == UnknownEvent(vote)

    replay[1]["events"][0]["game"], frame["view"] = "dice", VIEW | {"game": "dice"}
    script = Script()
    script.drop()
    assert isinstance(script.feed(frame)[1], FistVote)


def test_a_rule_that_failed_is_not_tried_again(script):
    script.call(Vote(True))
    [vote] = script.sent()
    script.feed(error(vote, "not_allowed", reason="rule_failed"))
    assert ([outcome.reason for outcome in script.outcomes], script.sent(60)) == (
        ["rule_failed"],
        [],
    )


def test_the_reply_to_a_withdrawn_command_settles_no_other(script):
    pending = script.call(Vote(True))
    script.call(Vote(False))
    [first] = script.sent()
    script.session.outbox.withdraw(pending)
    assert len(script.sent()) == 1
    script.feed(ack(first))
    assert script.outcomes == []


def test_a_withdrawn_oversized_command_fails_no_other(script):
    big = script.call(Propose("x" * 9999))
    script.call(Vote(True))
    script.sent()
    script.session.outbox.withdraw(big)
    vote = script.sent()
    script.drop(1009)
    script.feed(welcome(recovered=True))
    assert (script.sent(), script.outcomes) == (vote, [])


@pytest.mark.parametrize(
    ("command", "outcome", "close_code"),
    [(LeaveRoom(), Ack, 1000), (CloseRoom(), Ack, 4002), (Vote(True), TapageError, None)],
)
def test_a_refused_rejoin_confirms_only_a_departure(script, command, outcome, close_code):
    script.call(command)
    script.sent()
    script.drop()
    script.session.rejoin_refused(TapageError("bad_token", "No."))
    assert [type(one) for one in script.outcomes] == [outcome]
    assert (script.session.state, script.session.close_code) == ("closed", close_code)


def test_the_clock_follows_the_quickest_round_trip():
    script = Script(heartbeat=4)
    script.drop()
    script.feed(welcome(), now=2)
    assert script.session.heartbeat.clock.read(2) == NOW + 1000
    for sent_at, trip, server_now in [(4, 0.2, 404_000), (9, 3, 409_000)]:
        [ping] = script.sent(sent_at)
        script.feed({"type": "pong", "id": ping["id"], "now": server_now}, now=sent_at + trip)
    assert script.session.heartbeat.clock.read(300.1) == 700_000


def test_after_an_outage_a_crowd_spreads_out_but_its_players_do_not():
    assert 5 < max(backoff(1, watchers=10**6) for _ in range(100)) <= 10.2
    assert backoff(0, watchers=10**6) <= 0.1
    assert backoff(1, seated=True, watchers=10**6) <= 0.2


def test_the_backoff_starts_small_is_jittered_and_is_capped():
    first = {backoff(0) for _ in range(50)}
    assert len(first) > 1
    assert max(first) <= 0.1
    assert LONGEST_DELAY / 2 <= backoff(10**6) <= LONGEST_DELAY
    assert 0.5 <= backoff(10**6, seated=True) <= 1
    assert backoff(10**6, 500, seated=True) >= 0.5 + LONGEST_DELAY / 2


@pytest.mark.parametrize("data", [b'{"type":"confetti"}', b"[1]", b"\xff", b'{"type":[]}'])
def test_an_unknown_frame_is_ignored(script, data):
    assert script.session.receive(data, 0) == []


def test_unknown_events_fields_and_values_pass(script):
    card = {"id": "c", "color": "gold", "text": "Rare", "shine": 1}
    revealed = {"type": "card_revealed", "player": "p1", "card": card, "covers": None, "new": 1}
    proposal = {"player": "p1", "text": "x", "stake": "duel", "warnings": []}
    changes = {"phase": "duel", "table": [card], "proposal": proposal, "weather": "fine"}
    _, known, unknown, _ = script.feed(update(11, revealed, {"type": "hat", "size": 7}, **changes))
    assert known == CardRevealed("p1", Card("c", "gold", "Rare"), None)
    assert (type(unknown), unknown.type, unknown.size) == (UnknownEvent, "hat", 7)
    assert not hasattr(unknown, "brim")
    view = script.session.replica.view
    assert (view.phase, view.table, view.proposal.stake) == ("duel", (known.card,), "duel")
    assert (view.proposal.warnings, view.used_words) == ((), ())


def test_an_unknown_game_has_the_view_that_all_rooms_share():
    view = Script(view=VIEW | {"game": "belote", "trump": "hearts"}).session.replica.view
    assert (isinstance(view, RoomView), view.game, view.code) == (True, "belote", "BCDFGH")
