"""`/api/lobby`, and the index behind it: what it gives out, and what it costs."""

import json

import pytest

from tapage_server.lobby.lister import RENEW_MS
from tapage_server.lobby.standing import INDEXED_MS
from tapage_server.runtime.upkeep.leases import LEASE_MS
from testkit.bare import start
from testkit.http import fetch
from testkit.waiting import until

RANKING = "lobby:fr:poing"
WRITES = {"set_score", "remove_score"}


async def indexed(store):
    return await store.records.top_scores(RANKING, 1000)


async def test_open_tables_are_listed_fullest_first(here, there):
    small, *_ = await here.table(1)
    heads, *_ = await here.table(3, game="devine_tete")
    english, *_ = await here.table(2, language="en")
    await here.table(2, listed=False)
    await here.table(8)
    small, heads, english = (host.view["code"] for host in (small, heads, english))

    assert await there.codes() == await there.codes("?language=&game=") == [heads, english, small]
    assert await there.codes("?language=fr") == [heads, small]
    assert await there.codes("?game=poing") == [english, small]
    assert await there.codes("?game=devine_tete&language=en") == []
    listing = {"code": heads, "game": "devine_tete", "language": "fr", "status": "lobby"}
    assert await there.get("?game=devine_tete") == (
        200,
        {"rooms": [listing | {"players": 3, "capacity": 6}]},
    )


@pytest.mark.parametrize(
    ("query", "words"),
    [("lang=fr", "`language`"), ("language=de", "language"), ("game=chess", "poing")],
)
async def test_a_bad_query_is_told_why(here, query, words):
    status, error = await here.get(f"?{query}")
    assert (status, error["code"]) == (400, "bad_message") and words in error["message"]


async def test_it_is_described_and_needs_a_public_server(site):
    private = await site(public=False)
    status, error = await private.get()
    assert (status, error["reason"]) == (404, "not_public")
    paths = json.loads((await fetch(private.server.port, "/openapi.json")).body)["paths"]
    operation = paths["/api/lobby"]["get"]
    assert [one["name"] for one in operation["parameters"]] == ["language", "game"]
    assert operation["security"] == []


async def test_the_index_follows_a_table_with_nobody_reading_it(here, store):
    host, *guests = await here.table(8, listed=False)

    async def places_after(person, command, **fields):
        await person.do(command, **fields)
        await here.node.settle()
        top = store.records.top_scores
        return [len(await top(f"lobby:{one}", 9)) for one in ("fr:poing", "en:poing")]

    assert await places_after(host, "list_room", listed=True) == [0, 0]
    assert await places_after(guests[0], "leave_room") == [1, 0]
    assert await places_after(host, "configure", settings={"language": "en"}) == [0, 1]
    assert await places_after(host, "list_room", listed=False) == [0, 0]
    assert await places_after(host, "list_room", listed=True) == [0, 1]
    assert await places_after(host, "close_room") == [0, 0]


@pytest.mark.parametrize("reader", ["lobby", "quick_play"])
@pytest.mark.parametrize(
    ("command", "fields"),
    [("list_room", {"listed": False}), ("close_room", {}), ("rotate_code", {})],
)
async def test_a_code_is_withheld_though_its_node_died_before_telling_the_index(
    here, there, store, reader, command, fields
):
    (host,) = await here.table(1)
    code = host.view["code"]
    assert await there.codes() == [code]
    here.tap.fail_from(WRITES.__contains__)
    await host.do(command, **fields)
    assert await indexed(store)

    if reader == "lobby":
        assert await there.codes() == ([host.view["code"]] if command == "rotate_code" else [])
    else:
        assert (await there.play()).view["code"] != code
    assert code not in await there.codes()


async def test_a_room_that_is_unlisted_just_after_it_was_chosen_is_not_joined(here, there):
    (host,) = await here.table(1)

    async def unlist(name):
        if name == "commit" and host.view["listed"]:
            await host.do("list_room", listed=False)

    there.tap.before = unlist
    assert (await there.play()).view["code"] != host.view["code"]


async def test_a_table_whose_people_have_gone_is_dropped_until_one_is_back(here, store):
    visitor = await here.play()
    await visitor.socket.close()

    async def is_dropped():
        return not await indexed(store)

    await until(is_dropped)
    await (await here.dial()).do("rejoin_room", token=visitor.token)
    assert await here.codes() == [visitor.view["code"]]


async def test_the_tables_of_a_dead_node_are_dropped_until_someone_is_back(
    here, there, store, clock
):
    orphans = [(await here.table(2))[0] for _ in range(6)]
    (host,) = await there.table(1)
    here.tap.fail_from(lambda _: True)
    clock.now += LEASE_MS
    assert (await there.play()).view["code"] == host.view["code"]
    assert len(await indexed(store)) == 1
    await (await there.dial()).do("rejoin_room", token=orphans[0].token)
    assert set(await there.codes()) == {host.view["code"], orphans[0].view["code"]}


async def test_a_place_that_the_store_has_lost_is_written_again(here, store, clock):
    assert RENEW_MS < INDEXED_MS
    visitor = await here.play()
    ((_, room_id),) = await indexed(store)
    await store.records.remove_score(RANKING, room_id)
    clock.now += RENEW_MS
    await here.node.check()
    assert await here.codes() == [visitor.view["code"]]


async def test_a_move_costs_the_index_nothing(here):
    active, *others = await start(await here.table(4))
    await here.node.settle()
    here.tap.calls.clear()
    await active.do("propose", text="un cerf-volant")
    for other in others[:2]:
        await other.do("vote", fist=False)
    await here.node.check()
    await here.node.settle()
    assert here.tap.calls.count("commit") == 3 and not WRITES & set(here.tap.calls)


async def test_finding_a_table_reads_no_more_when_there_are_more(here, site):
    async def costs(tables):
        for _ in range(tables):
            await here.table(1)
        lister, seater = await site(), await site()
        for node in (lister, seater):
            node.tap.calls, node.tap.rows = [], 0
        assert len(await lister.codes()) == 50
        visitor = await seater.play(secret=f"secret {tables}")
        spent = [(list(node.tap.calls), node.tap.rows) for node in (lister, seater)]
        await visitor.do("leave_room")
        return spent

    assert await costs(51) == await costs(150)


async def test_a_room_that_has_not_changed_is_not_read_again(here):
    tables = [await here.table(1) for _ in range(3)]
    await here.codes()
    await tables[0][0].do("rotate_code")
    here.tap.calls.clear()
    assert tables[0][0].view["code"] in await here.codes()
    assert here.tap.calls.count("read") == 1
