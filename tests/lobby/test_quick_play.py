"""Which table `quick_play` chooses, and when it is refused."""

import asyncio

import pytest

from tapage_server.admin.policy import Announcement, Ban
from tapage_server.lobby import quick_play
from testkit.backend import API_KEY
from testkit.waiting import until


def code_of(visitor):
    return visitor.view["code"]


def refusal_of(visitor):
    return visitor.reply["code"], visitor.reply["reason"]


async def test_the_first_opens_a_table_with_no_host_and_the_second_joins_it(here, there):
    first, second = await here.play("Ana"), await there.play("Bob")
    assert code_of(first) == code_of(second)
    view = second.view
    assert (view["listed"], view["host"], view["settings"]["language"]) == (True, None, "fr")
    assert [player["name"] for player in view["players"]] == ["Ana", "Bob"]


async def test_the_fullest_table_that_suits_is_chosen(here, there):
    await here.table(2)
    poing, *_ = await here.table(3)
    heads, *_ = await here.table(4, game="devine_tete")
    english, *_ = await here.table(5, language="en")
    await here.table(6, listed=False)
    await here.table(8)

    assert code_of(await there.play()) == code_of(heads)
    assert code_of(await there.play(game="poing")) == code_of(poing)
    assert code_of(await there.play(language="en")) == code_of(english)
    alone = await there.play(language="en", game="devine_tete")
    assert (alone.view["game"], len(alone.view["players"])) == ("devine_tete", 1)


async def test_of_two_tables_as_full_the_one_between_games_is_chosen(here):
    hosts = [(await here.table(3))[0] for _ in range(4)]
    for host in hosts[1:]:
        await host.do("start_game")
    assert code_of(await here.play()) == code_of(hosts[0])


async def test_people_who_come_together_on_two_nodes_fill_their_tables(here, there):
    async def yield_to_the_other_node(_):
        await asyncio.sleep(0)

    here.tap.before = there.tap.before = yield_to_the_other_node
    visitors = [await (here, there)[number % 2].dial() for number in range(24)]
    await asyncio.gather(*(one.do("quick_play", name="Zoé", language="fr") for one in visitors))
    assert len({code_of(one) for one in visitors}) == 3


async def test_a_name_that_is_taken_gets_a_number(here):
    name = "Marie-Charlotte Lefebvre"
    await here.play(name)
    names = [player["name"] for player in (await here.play(name)).view["players"]]
    assert names == [name, "Marie-Charlotte Lefebv 2"]


async def test_a_table_that_has_banned_someone_is_passed_over(here):
    host, *_ = await here.table(3)
    other, *_ = await here.table(2)
    pest = await here.play(address=2)
    await host.do("kick_player", player=pest.you, ban=True)
    assert code_of(await here.play(address=2)) == code_of(other)
    await here.table(1)
    assert code_of(await here.play("Ana", address=2)) == code_of(other)


async def test_someone_whom_every_table_refuses_gets_a_new_one(here, monkeypatch):
    monkeypatch.setattr(quick_play, "MOST_REFUSALS", 2)
    for _ in range(3):
        (host,) = await here.table(1)
        await host.do("moderate", words=["zigomar"])
    here.tap.calls.clear()
    assert [player["name"] for player in (await here.play("Zigomar")).view["players"]] == [
        "Zigomar"
    ]
    assert here.tap.calls.count("versions") == 2


async def test_a_server_that_is_not_public_refuses(site):
    assert refusal_of(await (await site(public=False)).ask()) == ("not_allowed", "not_public")


@pytest.mark.parametrize(
    ("settings", "refusal"),
    [
        ({"create_secret": "sesame"}, ("wrong_password", "create_secret")),
        ({"max_rooms": 1}, ("rate_limited", "too_many_rooms")),
        ({"rooms_per_minute": 1}, ("rate_limited", "rooms_per_minute")),
    ],
)
async def test_a_limit_on_new_rooms_stops_an_opening_and_no_join(site, settings, refusal):
    limited = await site(**settings)
    host = await limited.dial()
    french = {"settings": {"language": "fr"}, "listed": True, "create_secret": "sesame"}
    await host.do("create_room", game="poing", name="Host", **french)
    assert refusal_of(await limited.ask(language="en")) == refusal
    assert code_of(await limited.play()) == code_of(host)


async def test_the_operator_can_stop_new_tables_and_ban_an_address(site, clock):
    managed = await site(api_key=API_KEY)
    first, services = await managed.play("Ana"), managed.node.services
    await services.policy.announce(Announcement("Back soon", refuse_new_rooms=True))
    assert refusal_of(await managed.ask(language="en")) == ("not_allowed", "no_new_rooms")
    assert code_of(await managed.play()) == code_of(first)

    address = services.addresses.hash("127.0.0.2")
    await services.policy.add_ban(Ban("ban", None, address, clock.now + 1000))
    assert refusal_of(await managed.ask(address=2)) == ("not_allowed", "banned")


@pytest.mark.parametrize("tables", [0, 1])
@pytest.mark.parametrize(
    ("fields", "reason", "words"),
    [
        ({"name": "connard"}, "filtered", "filter"),
        ({"name": " "}, "blank", "`name`"),
        ({"name": "Z" * 25}, "too_long", "`name`"),
        ({"name": "Z\u202eoé"}, "control_character", "U+202E"),
        ({"name": None}, "bad_field", "name"),
        ({"language": "de"}, "bad_field", "en, fr"),
        ({"language": None}, "bad_field", "en, fr"),
        ({"game": "chess"}, "unknown_game", "poing"),
        ({"game": ""}, "unknown_game", "poing"),
        ({"game": 3}, "bad_field", "game"),
        ({"secret": "s" * 141}, "too_long", "`secret`"),
    ],
)
async def test_bad_input_is_told_why_and_stores_nothing(here, tables, fields, reason, words):
    for _ in range(tables):
        await here.table(1)
    here.tap.calls.clear()
    visitor = await here.ask(**fields)
    assert visitor.reply["reason"] == reason and words in visitor.reply["message"]
    assert here.tap.calls == []
    await visitor.do("quick_play", name="Zoé", language="fr")
    again = await visitor.ask("quick_play", name="Zoé", language="fr")
    assert again["code"] == "already_in_room"


async def test_someone_who_hangs_up_in_line_takes_no_seat(here):
    first, quitter = await here.play("Ana"), await here.dial()
    line = here.node.seating["fr"]
    async with line:
        await quitter.socket.send('{"type": "quick_play", "name": "Bob", "language": "fr"}')
        await until(lambda: line._waiters)
        quitter.socket.transport.abort()
        await until(lambda: any(one.gone for one in here.server.websockets.connections.values()))
    assert len((await here.play()).view["players"]) == 2 and first.you == "p1"


async def test_a_wait_that_lasts_too_long_ends_in_an_error_to_retry(here, store, monkeypatch):
    monkeypatch.setattr(quick_play, "PATIENCE_SECONDS", 0.02)
    await store.claim("opening:fr", "another node", 1000)
    refused = await here.ask()
    assert refusal_of(refused) == ("unavailable", "overloaded") and refused.reply["retry_after_ms"]
