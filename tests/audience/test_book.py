"""What a list of guesses or of votes adds up to, and how it is stored."""

from random import Random

import pytest
from msgspec import msgpack

from tapage_server.audience.guess_along import book
from tapage_server.audience.guess_along.book import CardGone, Entry, Guess, GuessBook, Mark, Outcome
from tapage_server.audience.votes import Vote


def random_entries(dice):
    """As several nodes might store them: some late, some twice, over three games."""
    for now in range(3, 150):
        seq = now - dice.choice([0, 0, 0, 1, 2])
        game, player, card = f"game {seq // 50}", dice.choice(["p1", "p2"]), dice.choice("ab")
        voter, roll = dice.choice([b"ana", b"bob", b"cid"]), dice.random()
        if roll < 0.8:
            yield Guess(game, seq, player, card, seq, voter, dice.choice("vwxyz"), b"")
        elif roll < 0.92:
            yield CardGone(game, seq, player, "ab"[seq % 2], seq, dice.choice([b"", b"state"]))
        else:
            yield Outcome(game, seq - seq % 5, player, True, seq, 3, frozenset([voter]))


def contents(one):
    return one.game, one.seq, len(one), one.hidden, one.unjudged, one.scores, one.latest


def rebuilt(old):
    new = GuessBook()
    for entry in msgpack.decode(msgpack.encode(list(old)), type=list[Entry]):
        new.take(entry)
    return new


@pytest.mark.parametrize("seed", range(30))
def test_compacting_at_any_point_changes_nothing_and_leaves_nothing_to_compact(seed, monkeypatch):
    monkeypatch.setattr(book, "MAX_GUESSES", 15)
    monkeypatch.setattr(book, "MAX_CARDS", 4)
    plain, compacted = GuessBook(), GuessBook()
    for entry in random_entries(Random(seed)):
        assert str(plain.take(entry)) == str(compacted.take(entry))
        compacted = rebuilt(compacted)
        assert contents(compacted) == contents(plain)
        assert not compacted.must_compact


def test_entries_are_read_as_they_were_first_stored():
    stored = [
        [0, "game", 1],
        [1, "game", 2, "p1", "card", 20, b"voter", "text", b"chat"],
        [2, "game", 3, "p1", "card", 30, b"state", True, [b"chat"]],
        [3, "game", 3, "p1", True, 30, 2, [b"voter"]],
    ]
    where = {"game": "game", "player": "p1"}
    assert msgpack.decode(msgpack.encode(stored), type=list[Entry]) == [
        Mark(game="game", seq=1),
        Guess(**where, seq=2, card="card", at=20, voter=b"voter", text="text", chat=b"chat"),
        CardGone(**where, seq=3, card="card", at=30, state=b"state", found=True, chats={b"chat"}),
        Outcome(**where, seq=3, found=True, at=30, guessers=2, right={b"voter"}),
    ]
    assert msgpack.decode(msgpack.encode([4, b"key", 10, 5, True]), type=Vote) == Vote(
        step=4, voter=b"key", fists=10, approvals=5, is_chat=True
    )
