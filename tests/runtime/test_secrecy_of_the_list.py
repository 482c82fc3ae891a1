"""Two sites that differ in their private rooms, names and cards are the same to a stranger."""

import asyncio
from unittest.mock import patch

import pytest
from msgspec import json
from msgspec.structs import replace

from tapage_server.engine.scene import SiteRules
from tapage_server.games.devine_tete.cards import builtin_deck
from tapage_server.games.devine_tete.rules import dealing
from tapage_server.lobby.open_tables import rankings_for
from tapage_server.lobby.standing import standing_of
from tapage_server.rooms import codes, public_table
from testkit.stage import Stage

DECK = list(builtin_deck("en").values())
SECRETS = (("BBBBB", "Gertrude", DECK[:10]), ("CCCCC", "Fernand", DECK[10:20]))
"""How private rooms' codes start, the hosts' name, and the cards."""


async def visit(code_start, name, cards):
    """The list, and all that is sent to someone whom `quick_play` seats."""
    async with Stage(nodes=2, site=SiteRules(public=True)) as stage:

        async def open_room(language, **fields):
            host, settings = stage.actor(), {"language": language}
            await host.do("create_room", game="devine_tete", name=name, settings=settings, **fields)
            return host

        with patch.object(codes, "draw", side_effect=[code_start + end for end in "DFGH"]):
            await open_room("fr")
            await open_room("fr", password="sesame")
            await (await open_room("fr")).do("create_key", scope="overlay")
            await (await open_room("fr", listed=True)).do("list_room", listed=False)
        with patch.object(dealing, "cards_of", lambda _: {card.id: card for card in cards}):
            host = await open_room("en", listed=True)
            await stage.wait(public_table.WAIT_MS)
        assert any(
            card and card["id"] in {c.id for c in cards} for card in host.view["cards"].values()
        )

        await stage.patrol()
        tables = await stage.nodes[1].open_tables.fullest(rankings_for(None, None), 50)
        assert host.view["code"] in [table.listing.code for table in tables]
        await (stranger := stage.actor(1)).do("quick_play", name="Zoé", language="fr")
        return json.encode([table.listing for table in tables]), stranger.received


def twins():
    return [asyncio.run(visit(*secrets)) for secrets in SECRETS]


def test_no_byte_depends_on_a_private_code_a_name_or_a_card():
    one, other = twins()
    assert one == other


def leak_of_a_code(room):
    return standing_of(replace(room, listed=True))


def leak_of_a_name(room):
    return with_status(room, room.members[0].name)


def leak_of_a_card(room):
    return with_status(room, room.play and str(room.play.foreheads))


def with_status(room, status):
    standing = standing_of(room)
    return standing and standing._replace(listing=replace(standing.listing, status=status))


@pytest.mark.parametrize("leak", [leak_of_a_code, leak_of_a_name, leak_of_a_card])
def test_a_planted_leak_is_caught(leak, monkeypatch):
    for module in ("lister", "open_tables", "quick_play"):
        monkeypatch.setattr(f"tapage_server.lobby.{module}.standing_of", leak)
    one, other = twins()
    assert one != other
