"""A long game's log holds each clue a hundred times, so a walk must do little for each."""

import cProfile
from unittest.mock import Mock

from tapage_protocol.v1.devine_tete.view import Clue
from tapage_server.moderation import screening
from tapage_server.moderation.erasure import Eraser
from tapage_server.moderation.texts import Editor
from testkit.steps import steps

CLUES = tuple(Clue(f"Question {n}?", "yes", "Hint", "p2", guess=False) for n in range(100))


def functions_called(work):
    """Python's own are left out."""
    work()
    with cProfile.Profile() as profile:
        work()
    return sum(row.callcount for row in profile.getstats() if not isinstance(row.code, str))


def test_masking_a_clue_with_two_texts_takes_eight_calls():
    assert functions_called(lambda: Editor(str).of(CLUES)) < 9 * len(CLUES)


def test_an_erasure_digests_a_text_once_however_often_it_is_repeated(monkeypatch):
    monkeypatch.setattr(screening, "digest_of", digest_of := Mock(wraps=screening.digest_of))
    erased = Eraser({"p2"}).of(CLUES * 20)
    assert {clue.text for clue in erased} == {screening.MASK}
    assert digest_of.call_count == len(CLUES) + 1


def test_a_read_with_nobody_erased_looks_at_no_text():
    eraser = Eraser()
    assert steps(lambda: eraser.of(CLUES)) == steps(lambda: eraser.of(CLUES[:1]))
