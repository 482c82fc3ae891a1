"""A game's `Form` that was written for the latest release still reads decks."""

from dataclasses import replace
from runpy import run_path

import pytest

from tapage_server.decks import cards
from tapage_server.engine.decks.errors import DeckError
from tapage_server.registry import GAMES
from testkit import released


def test_the_released_form_of_a_game_reads_and_refuses_as_todays_does(monkeypatch):
    root = released.checkout(released.LATEST)
    text = (root / "examples/decks/cuisine.csv").read_text("utf-8")
    form = run_path(root / "server/tapage_server/games/poing/deck_form.py")["DECK_FORM"]
    monkeypatch.setattr(cards, "GAMES", {**GAMES, "old": replace(GAMES["poing"], deck_form=form)})
    assert cards.read_deck("old", text) == cards.read_deck("poing", text)
    with pytest.raises(DeckError, match='Row 2: the colour "red"') as refusal:
        cards.read_deck("old", "color,text\nred,Hot")
    assert refusal.value.french.startswith("Ligne 2 : la couleur")
