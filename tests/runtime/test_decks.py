"""Custom decks in a room: stored once, played on any node, and as secret as any."""

import asyncio
import base64
import json
import threading

import pytest

from tapage_sdk import Client
from tapage_server.config import Config
from tapage_server.decks import uploads
from tapage_server.hosting.server import Server
from tapage_server.rooms import tokens
from testkit.bare import seat, start
from testkit.http import fetch
from testkit.stage import Stage
from tests.hosting.test_serve import complaint

COLORS = ("green", "pink", "blue", "yellow")


def cards(game, count, word="Card"):
    if game == "poing":
        return "color,text\n" + "".join(f"{COLORS[n % 4]},{word} {n:04}\n" for n in range(count))
    return "".join(f"{word} {n:04}\n" for n in range(count))


async def play_a_little(stage, players):
    await players[0].do("start_game")
    for _ in range(8):
        for player in players:
            if "give_up" in player.view["actions"]:
                await player.do("give_up")
            await player.do("mark_active")
        await stage.wait(92_000)


@pytest.mark.parametrize("game", ["poing", "devine_tete"])
async def test_a_deck_plays_on_every_node_and_only_dealt_cards_leave_the_server(game):
    async with Stage(nodes=2) as stage:
        host, guest, _ = players = await stage.seat(3, game)
        await host.do("configure", deck=cards(game, 2000) + cards(game, 1).splitlines()[-1])
        assert guest.view["deck"]["cards"] == 2000 and len(guest.view["deck"]["notes"]) == 1
        await host.do("transfer_host", player=guest.you)
        await play_a_little(stage, [guest, host, players[2]])
        dealt = {json.dumps(e["card"]) for e in host.events if e.get("card")}
        assert len(dealt) >= 8 and all("Card " in card for card in dealt)
        received = b"".join(host.received)
        assert sum(b"Card %04d" % n in received for n in range(2000)) == len(dealt)

        await guest.do("end_game")
        await guest.do("configure", deck="")
        await guest.do("start_game")
        assert host.view["deck"] is None and b"Card " not in host.received[-1]


@pytest.mark.parametrize("game", ["poing", "devine_tete"])
async def test_a_commit_is_no_bigger_with_2000_cards_than_with_the_built_in_deck(game, monkeypatch):
    async def sizes(text):
        async with Stage() as stage:
            players = await stage.seat(3, game)
            await players[0].do("configure", deck=text)
            commit, seen = stage.store.commit, []
            monkeypatch.setattr(stage.store, "commit", lambda *a: seen.append(a[1]) or commit(*a))
            await play_a_little(stage, players)
            assert not any(commit.attachment for commit in seen)
            return max(len(b"".join([*commit.parts.values(), commit.entry])) for commit in seen)

    built_in, small, huge = [await sizes(t) for t in ("", cards(game, 100), cards(game, 2000))]
    assert huge <= built_in + 25, "Only the deck's label is added."
    assert huge - small <= 2, "Only the count of cards is longer."


async def test_a_node_that_missed_a_change_of_deck_deals_from_the_new_one():
    async with Stage(nodes=2) as stage:
        host, guest = await stage.seat(2, "devine_tete")
        await host.do("configure", deck=cards("devine_tete", 7, "Old"))
        guest.node.services.store.unsubscribe(tokens.room_of(host.token))
        await host.do("configure", deck=cards("devine_tete", 7, "New"))
        await host.do("transfer_host", player=guest.you)
        await guest.do("start_game")
        assert guest.view["cards"]["p1"]["name"].startswith("New")


async def test_a_room_whose_deck_is_damaged_closes_with_a_reason():
    async with Stage(nodes=2) as stage:
        host, guest = await stage.seat(2, "devine_tete")
        await host.do("configure", deck=cards("devine_tete", 7))
        stage.store._shared.rooms[tokens.room_of(host.token)].attachments[""] = b"rubbish"
        assert (await guest.ask("leave_room"))["reason"] == "unreadable_room"
        assert guest.close_code == 1011


async def test_a_deck_outlives_its_server_on_redis(dial, redis_url):
    host = None
    for first in (True, False):
        async with Server(Config(port=0, redis=redis_url)) as server:
            if first:
                host, guest = await dial(server.url), await dial(server.url)
                await host.do(
                    "create_room", game="devine_tete", name="A", deck=cards("devine_tete", 7)
                )
                await guest.do("join_room", code=host.view["code"], name="B")
            else:
                again = await dial(server.url)
                await again.do("rejoin_room", token=host.token)
                await again.do("start_game")
                assert again.view["cards"]["p2"]["name"].startswith("Card")


async def test_a_bad_deck_names_its_row_and_changes_nothing(dial, url):
    host, guest, _ = await seat(dial, [url])
    text = cards("poing", 8) + "mauve-ish,Odd one\n"
    refusal = await host.ask("configure", deck=text, settings={"games": 2})
    assert refusal["reason"] == "bad_deck" and "10" in refusal["message"]
    assert (await guest.ask("configure", deck=cards("poing", 8)))["reason"] == "not_host"
    assert (host.view["deck"], host.view["settings"]["games"]) == (None, 1)


@pytest.mark.parametrize("encoding", ["json", "msgpack"])
async def test_a_deck_file_is_decoded_by_the_server(url, encoding):
    async with Client(url, encoding=encoding) as client:
        file = cards("devine_tete", 7, "Zoé").encode("utf-16")
        host = await client.create_room("devine_tete", name="Ana", deck_file=file)
        assert host.view.deck.cards == 7
        await host.configure(deck_file=cards("devine_tete", 8, "Hélène").encode("cp1252"))
        await client.join_room(host.view.code, "Bob")
        await host.start_game()
        assert host.view.deck.cards == 8 and host.view.cards["p2"].name.startswith("Hélène")


async def test_a_bad_deck_file_is_refused_in_both_languages_and_changes_nothing(dial, url):
    host, *_ = await seat(dial, [url])
    await host.do("configure", deck=cards("poing", 8))
    for file in (b"", b"\xef\xbb\xbf", b"PK\x03\x04\x14\0", bytes(range(256))):
        refusal = await host.ask("configure", deck_file=base64.b64encode(file).decode())
        assert refusal["reason"] == "bad_deck" and refusal["translations"]["fr"]
    assert (await host.ask("configure", deck_file="not base64!"))["reason"] == "bad_field"
    assert "only one" in (await host.ask("configure", deck="", deck_file=""))["message"]
    assert host.view["deck"]["cards"] == 8


async def test_reading_a_deck_holds_up_no_game_and_is_rate_limited(dial, monkeypatch):
    begun, go_on, read_deck = threading.Event(), threading.Event(), uploads.read_deck

    def slowly(*arguments):
        begun.set()
        assert go_on.wait(10)
        return read_deck(*arguments)

    monkeypatch.setattr(uploads, "read_deck", slowly)
    async with Server(Config(port=0, rooms_per_minute=2)) as server:
        host, guest = await seat(dial, [server.url], 2)
        reading = asyncio.create_task(host.do("configure", deck=cards("poing", 8, "Slow")))
        assert await asyncio.to_thread(begun.wait, 10)
        await guest.do("leave_room")
        go_on.set()
        await reading
        assert (await host.ask("configure", deck=cards("poing", 8)))["code"] == "rate_limited"


async def test_an_installed_deck_is_listed_and_chosen_by_name(dial, tmp_path):
    (tmp_path / "Noël.csv").write_text(cards("poing", 4, "Festive"), "utf-16")
    async with Server(Config(port=0, decks=str(tmp_path))) as server:
        listed = json.loads((await fetch(server.port, "/decks.json")).body)
        assert listed == {"poing": ["Noël"], "devine_tete": []}
        host, *_ = players = await seat(dial, [server.url])
        assert (await host.ask("configure", deck_name="../Noël"))["reason"] == "unknown_deck"
        await host.do("configure", deck_name="Noël")
        await start(players)
        assert host.view["deck"]["name"] == "Noël" and host.view["cards_left"] == 3
        assert host.view["table"][0]["text"].startswith("Festive")


@pytest.mark.parametrize("workers", ["1", "2"])
async def test_a_bad_installed_deck_stops_the_server_with_one_line(tmp_path, redis_url, workers):
    (tmp_path / "short.txt").write_text("Only me\n")
    flags = ("--port=0", "--decks", str(tmp_path), "--workers", workers, "--redis", redis_url)
    assert "short.txt" in await complaint(*flags)


async def test_only_the_host_gets_a_preview_and_it_changes_nothing(dial, url):
    host, guest, _ = await seat(dial, [url])
    text = cards("poing", 8, "Unseen")
    before = await host.do("mark_active")
    ack = await host.do("preview_deck", deck=text)
    assert [row["text"] for row in ack["preview"]["rows"]] == [f"Unseen {n:04}" for n in range(8)]
    assert (ack["seq"], host.view["deck"]) == (before["seq"], None)
    assert (await guest.ask("preview_deck", deck=text))["reason"] == "not_host"
    assert "Give one of" in (await host.ask("preview_deck"))["message"]
    assert (await host.ask("preview_deck", deck=" "))["translations"]["fr"]
    await host.do("start_game")
    assert (await host.ask("preview_deck", deck=text))["reason"] == "game_in_progress"


async def test_a_preview_reaches_nobody_else():
    async with Stage(nodes=2) as stage:
        host, guest = await stage.seat(2, "devine_tete")
        await host.do("preview_deck", deck=cards("devine_tete", 7, "Unseen"))
        await guest.do("mark_active")
        assert [b"Unseen" in b"".join(one.received) for one in (host, guest)] == [True, False]


async def test_a_preview_counts_as_a_deck_against_the_rate(dial):
    async with Server(Config(port=0, rooms_per_minute=2)) as server:
        host, _ = await seat(dial, [server.url], 2)
        await host.do("preview_deck", deck=cards("poing", 8))
        assert (await host.ask("preview_deck", deck=cards("poing", 8)))["code"] == "rate_limited"


async def test_every_node_deals_from_the_hosts_latest_choices_in_one_file():
    async with Stage(nodes=2) as stage:
        host, guest = await stage.seat(2, "devine_tete")
        text = "name,role\n" + "".join(f"Actor {n},Role {n}\n" for n in range(9))
        await host.do("configure", deck=text)
        await host.do("transfer_host", player=guest.you)
        await guest.do("start_game")
        await guest.do("end_game")
        await guest.do("transfer_host", player=host.you)
        await host.do("configure", deck=text, deck_column="2", deck_drop=[2, 3])
        await host.do("transfer_host", player=guest.you)
        await guest.do("start_game")
        assert guest.view["deck"]["cards"] == 7
        assert guest.view["cards"]["p1"]["name"].startswith("Role")
