"""`tapage deck check`: read a deck file as the server would, and show its cards."""

import argparse
import json
import sys
from pathlib import Path

import msgspec

from tapage_server.decks.cards import Deck, deck_forms, read_deck
from tapage_server.decks.files import load
from tapage_server.decks.rows import located
from tapage_server.engine.decks.errors import DeckError
from tapage_server.terminal.failure import Failure
from tapage_server.terminal.text import counted, sanitized


def add_arguments(parser: argparse.ArgumentParser) -> None:
    summary = "Read a deck file as the server would, and show its cards."
    actions = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    check = actions.add_parser("check", help=summary, description=summary)
    check.add_argument("file", type=Path, metavar="FILE", help="CSV, JSON or a list of names")
    check.add_argument(
        "--game", required=True, choices=deck_forms(), help="the game that it is for"
    )
    check.add_argument("--json", action="store_true", help="print the cards as a deck in JSON")


def run(args: argparse.Namespace) -> int:
    try:
        text = load(args.file)
        with located(args.file):
            deck = read_deck(args.game, text)
    except DeckError as error:
        raise Failure(sanitized(str(error))) from None
    if args.json:
        _print_json(deck)
    else:
        _print_cards(deck)
        print(f"{counted(len(deck.cards), 'card')} for {args.game}.", flush=True)
    for note in deck.notes:
        print(note, file=sys.stderr)
    return 0


def _print_json(deck: Deck) -> None:
    # Escapes survive an output whose encoding would replace a letter or an emoji.
    escaped = sys.stdout.encoding.lower() != "utf-8"
    print(json.dumps(msgspec.to_builtins(deck.cards), ensure_ascii=escaped, indent=2))


def _print_cards(deck: Deck) -> None:
    for card in deck.cards:
        _id, *fields = msgspec.structs.astuple(card)
        shown = (" | ".join(field) if isinstance(field, tuple) else field for field in fields)
        print(*map(sanitized, filter(None, shown)), sep="  ·  ")
