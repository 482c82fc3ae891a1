"""Events are told in words, and players' text stays text."""

import pytest

from tapage_protocol.v1 import events
from tapage_protocol.v1.catalog import EVENTS, GAMES
from tapage_protocol.v1.devine_tete.view import Celebrity
from tapage_protocol.v1.poing.events import ProposalMade
from tapage_protocol.v1.poing.view import Card, WordWarning
from tapage_server.tools.narration import Narrator
from tapage_server.tools.shows import show_for
from tests.tools.views import TRICKY, TRICKY_SHOWN, player, view

CARDS = {"poing": Card("g1", "green", "shiny"), "devine_tete": Celebrity("c1", "Marie Curie")}
SAMPLES = {
    "warnings": (),
    "winners": ("a",),
    "finalists": ("a", "b"),
    "count": 1,
}


def told(event, **changes):
    return Narrator(view(**changes)).tell(event, view(**changes)).plain.strip()


def test_every_game_can_be_shown():
    assert all(show_for(game).pitch and show_for(game).title != game for game in GAMES)


@pytest.mark.parametrize("kind", EVENTS.values(), ids=EVENTS)
def test_every_event_has_a_sentence(kind):
    game = "devine_tete" if kind in GAMES["devine_tete"].events else "poing"
    samples = SAMPLES | {"card": CARDS[game]}
    event = kind(**{field: samples.get(field, "a") for field in kind.__struct_fields__})
    assert told(event, game=game)


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (events.GameEnded(("b",)), "Bob wins!"),
        (events.GameEnded(("a", "b", "c")), "Ana, Bob and Cléo share the win!"),
        (events.GameEnded(()), "The game ends with no winner."),
        (events.TokensMoved(None, "b", 2, "refused"), "Bob takes 2 tokens from the reserve."),
        (events.TokensMoved("a", "b", 1, "refused"), "Bob takes 1 token from Ana."),
        (events.PlayerLeft("z", "Zoé", kicked=True), "Zoé is removed."),
        (events.ChatPosted("b", TRICKY), f'Bob says "{TRICKY_SHOWN}".'),
        (ProposalMade("a", None, ()), "Ana proposes something out loud."),
        (
            ProposalMade("a", "un dé rouge", (WordWarning("variation", "un dé"),)),
            'Ana proposes "un dé rouge". Warning: it may be a variation of "un dé".',
        ),
    ],
)
def test_an_event_is_told_with_names(event, sentence):
    assert told(event) == sentence


def test_markup_emoji_codes_and_escapes_stay_text():
    sentence = told(ProposalMade("a", TRICKY, ()), players=(player(TRICKY, id="a"),))
    assert sentence == f'{TRICKY_SHOWN} proposes "{TRICKY_SHOWN}".'
