"""Tells the events of Devine Tête Célébrités."""

from rich.text import Text

from tapage_protocol.v1.devine_tete import events
from tapage_protocol.v1.devine_tete.view import Celebrity, Reply
from tapage_protocol.v1.message import Message
from tapage_server.terminal.names import Names
from tapage_server.terminal.text import line, quoted, said

_REPLY_COLORS = {"yes": "green", "no": "red", "maybe": "yellow"}


def face(card: Celebrity | None) -> Text:
    if card is None:
        return line("[hidden]", style="dim")
    label = f"{card.emoji} {card.name}" if card.emoji else card.name
    return line(f"[{label}]", style="bold black on gold1")


def replied(answer: Reply, text: str | None) -> Text:
    word = line(f"{answer}.", style=f"bold {_REPLY_COLORS.get(answer, 'default')}")
    return line(word, " ", quoted(text)) if text else word


def narrate(event: Message, who: Names) -> Text | None:
    """A turn's first line starts at the margin, and what follows from it is indented."""
    if isinstance(event, events.TurnStarted):
        return line("It is ", who(event.player), "'s turn.")
    if isinstance(event, events.WritingStarted):
        return line("Everyone writes names in secret.")
    sentence = _within_turn(event, who)
    return line("  ", sentence) if sentence else None


def _within_turn(event: Message, who: Names) -> Text | None:
    match event:
        case events.NameWritten():
            return line(who(event.player), " writes a name.", style="dim")
        case events.NameWithdrawn():
            return line(who(event.player), " takes a name back.", style="dim")
        case events.WritingFinished():
            return line(who(event.player), " is ready.")
        case events.CardDealt():
            return line(who(event.player), " puts on a card: ", face(event.card))
        case events.QuestionAsked():
            return line(who(event.player), " asks ", who(event.to), " ", said(event.text))
        case events.QuestionAnswered(shrug=True):
            return line(who(event.player), " didn't understand.")
        case events.QuestionAnswered():
            return line(who(event.player), " says ", replied(event.answer, event.text))
        case events.QuestionPassed() if event.to == event.player:
            return line(who(event.player), " still hasn't answered.")
        case events.QuestionPassed():
            return line(who(event.player), " doesn't answer. Over to ", who(event.to), ".")
        case events.GuessMade():
            return line(who(event.player), " guesses ", quoted(event.text))
        case events.CardFound():
            found = line("Found!", style="bold green")
            return line(found, " ", who(event.player), " was ", face(event.card), ".")
        case events.CardGivenUp():
            gives_up = line(" gives up", style="bold red")
            return line(who(event.player), gives_up, ", and was ", face(event.card), ".")
        case events.TurnEnded():
            return line(who(event.player), "'s turn is over.", style="dim")
    return None
