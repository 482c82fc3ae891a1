"""Those who moderate are told who typed each text that they are shown, and no more."""

from tapage_protocol.v1.commands import CreateKey, HideText, Moderate, Say
from tapage_protocol.v1.devine_tete.commands import FinishWriting, GiveUp, WriteName
from tapage_protocol.v1.poing.commands import Propose
from tapage_server.engine.scene import MODERATOR, OVERLAY
from tapage_server.rooms import view
from tests.games.devine_tete.moves import card_of, devine_tete, exchange
from tests.games.poing.moves import launch, poing


def streamed(table):
    table.send("Ana", CreateKey("overlay"))
    return table


def authors(table, viewer=MODERATOR):
    known = view.view_for(table.room, viewer).moderation.authors
    return {text: table.named(player) for text, player in known.items()}


def test_a_question_and_a_line_on_air_have_their_authors_until_they_are_hidden():
    table = streamed(devine_tete())
    table.send("Cleo", Say("Off the air"))
    table.send("Ana", Moderate(chat_on_air=True))
    table.wait(1)
    exchange(table, "Am I rude?")
    table.send("Bob", Say("Hello"))
    assert (
        authors(table) == authors(table, table.ids["Ana"]) == {"Am I rude?": "Ana", "Hello": "Bob"}
    )
    assert authors(table, OVERLAY) == authors(table, table.ids["Bob"]) == {}
    table.send("Ana", HideText("am i RUDE?"))
    assert authors(table) == {"Hello": "Bob"}


def test_a_held_name_is_its_bearers_and_a_sealed_text_is_nobodys():
    table = streamed(poing(3))
    table.send("Ana", Moderate(hold=True))
    launch(table, "Bob", "A secret")
    assert authors(table) == {"Ana": "Ana", "Bob": "Bob", "Cleo": "Cleo"}
    table.send("Ana", Propose("A sofa"))
    assert authors(table)["A sofa"] == "Ana"


def test_a_written_name_has_no_author_until_its_card_is_shown():
    table = streamed(devine_tete(own_names=1))
    written = {"Wilma Quist": "Ana", "Otto Brandt": "Bob", "Zelda Marsh": "Cleo"}
    for text, name in written.items():
        table.send(name, WriteName(text))
        if "finish_writing" in table.view(name).actions:
            table.send(name, FinishWriting())
        assert authors(table) == authors(table, table.ids["Ana"]) == {}
    card = card_of(table, "Ana").name
    table.send("Ana", GiveUp())
    assert authors(table) == {card: written[card]}
