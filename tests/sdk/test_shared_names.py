"""An installed game has a `vote` and a `fist_vote` of its own, in a room that also plays Poing."""

import json

import pytest
from playwright.async_api import expect

from tapage_sdk import Client, UnknownEvent
from tapage_sdk.events import FistVote
from testkit import referendum
from testkit.command import ending, tapage
from testkit.process import ServerProcess
from testkit.referendum import WINNING, Card
from tests.js.node import run_script
from tests.sdk.live.waiting import catch_up, record
from tests.web.pages import check_page, open_page
from tests.web.stream import PATIENT, Show
from tests.web.test_playground import send


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return {"PYTHONPATH": referendum.path_with_referendum(tmp_path_factory.mktemp("site"))}


@pytest.fixture(scope="module")
def node(installed):
    with ServerProcess("--no-rate-limits", "--data=", **installed) as node:
        yield node


async def play_referendum_poing_referendum(show):
    await show.host.start_game()
    await show.host.send(referendum.Vote(WINNING))
    await show.host.change_game("poing", settings=PATIENT)
    await show.host.start_game()
    await (await show.propose("a sofa"))[0].vote(fist=True)
    await show.host.end_game()
    await show.host.change_game("referendum")
    await show.host.start_game()
    await show.host.send({"type": "vote", "choice": 2})


@pytest.mark.parametrize("encoding", ["json", "msgpack"])
async def test_python_builds_each_event_as_its_own_games_live_and_replayed(node, encoding):
    async with (
        Client(node.url, encoding=encoding) as untold,
        Client(node.url, encoding=encoding, games=[referendum.PROTOCOL]) as told,
    ):
        show = await Show().open(untold, "referendum")
        host, key = show.host, await show.key()
        start = host.seq

        async def watch(client, after_seq=None):
            room = await client.watch_room(key=key, after_seq=after_seq)
            return room, record(room, "fist_vote"), record(room, FistVote)

        live = [await watch(told), await watch(untold)]
        await play_referendum_poing_referendum(show)
        # The replay starts in one game, and the welcome's view is that of another.
        await host.end_game()
        await host.change_game("poing")
        replayed = [await watch(told, start), await watch(untold, start)]
        for room, _, _ in live + replayed:
            await catch_up(room, host)
            await room.ping()

    for _, (first, poings, last), by_class in (live[0], replayed[0]):
        assert [first, last] == [referendum.FistVote(host.you, Card(n)) for n in (WINNING, 2)]
        assert by_class == [poings] and poings.fist
    for _, (first, poings, last), by_class in (live[1], replayed[1]):
        assert (type(first), first.card) == (UnknownEvent, {"choice": WINNING})
        assert (type(last), last.card) == (UnknownEvent, {"choice": 2})
        assert by_class == [poings] and poings.fist


async def test_javascript_tells_each_events_game_live_and_replayed(node):
    script = """
        const client = new Client(args[0]);
        const host = await client.createRoom({ game: "referendum", name: "Ana" });
        const { code, seq } = host;
        const guests = [];
        for (const name of ["Bob", "Cid"]) guests.push(await client.joinRoom({ code, name }));
        const listen = (room) => {
          const heard = [];
          room.on("fist_vote", (event, { game }) => heard.push([game, event.card ?? event.fist]));
          return heard;
        };
        const live = listen(host);

        await host.startGame();
        await assert.rejects(host.vote({ fist: true }), { code: "bad_message" });
        await host.vote({ choice: 9 });
        await host.changeGame({ game: "poing", settings: JSON.parse(args[1]) });
        await host.startGame();
        const active = [host, ...guests].find(({ you }) => you === host.view.active);
        const voter = guests.find((room) => room !== active);
        await active.waitFor(({ actions }) => actions.includes("propose"));
        await active.propose({ text: "a sofa" });
        await voter.waitFor(({ actions }) => actions.includes("vote"));
        await assert.rejects(voter.vote({ choice: 9 }), { code: "bad_message" });
        await voter.vote({ fist: true });
        await host.ping();

        const late = await client.watchRoom({ code, after_seq: seq });
        const replayed = listen(late);
        const iterated = [];
        for await (const event of late.events()) {
          if (event.type === "fist_vote") iterated.push(late.originOf(event).game);
          if (iterated.length === 2) break;
        }
        client.close();
        console.log(JSON.stringify([live, replayed, iterated]));
    """
    live, replayed, iterated = json.loads(await run_script(script, node.url, json.dumps(PATIENT)))
    assert live == replayed == [["referendum", {"choice": WINNING}], ["poing", True]]
    assert iterated == ["referendum", "poing"]


async def test_bots_play_it_and_watch_prints_it_whole_where_it_is_not_installed(node, installed):
    async with Client(node.url) as client:
        host = await client.create_room("referendum")
        async with (
            tapage("bots", host.code, "--url", node.url, **installed),
            tapage("watch", host.code, "--url", node.url, "--json") as watcher,
        ):
            view = json.loads(await watcher.stdout.readline())["view"]
            await host.wait_for(lambda view: "start_game" in view.actions)
            await host.start_game()
            (bot,) = (await host.wait_for(lambda view: view.winners)).winners
            await host.close_room()
            _, stdout, _ = await ending(watcher)
    assert view.keys() == host.view.fields.keys()
    events = [event for line in stdout.splitlines() for event in json.loads(line)["events"]]
    assert {"type": "fist_vote", "player": bot, "card": {"choice": WINNING}} in events


async def test_the_playground_offers_the_vote_of_the_rooms_game(node, browser):
    page = await open_page(browser, node.port, "/playground")
    panel = page.get_by_role("region")
    await send(panel, "create_room", game="referendum")
    await send(panel, "start_game")
    await send(panel, "vote", choice=str(WINNING))
    await expect(panel.locator(".frames")).to_contain_text('"card":{"choice":9}')
    await check_page(page)
    await send(panel, "change_game", game="poing")
    await expect(panel.locator(".view")).to_contain_text('"game": "poing"')
    await panel.get_by_label("Any command").select_option("vote")
    await expect(panel.locator("[name=fist]")).to_be_visible()
    await expect(panel.locator("[name=choice]")).to_have_count(0)
