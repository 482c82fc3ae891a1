"""A streamer's page and a dock, which read a mock of Twitch's chat. None dials the real one."""

import re
import shlex
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from tapage_sdk import Client
from tapage_server.config import Config
from tapage_server.hosting.server import Server
from testkit.chromium import LAN_HOST
from testkit.http import fetch
from testkit.proxy import Proxy
from testkit.twitch import MockTwitch, bans, deletes, says
from testkit.waiting import until
from tests.web.pages import check_page, hold_toasts, open_page, send
from tests.web.party import code_on, create
from tests.web.stream import NAMES, PATIENT, Show
from tests.web.test_streamer import copied, press

DOCK = {"viewport": {"width": 220, "height": 320}}
# As in a hidden tab at its worst: no timer that is set from now on ever runs.
STOP_TIMERS = "() => { window.realTimeout = setTimeout; window.setTimeout = () => 1 }"
NOTE_WAITS_AND_SKIP_THEM = """() => {
  const real = setTimeout
  Math.random = () => 0.5
  window.waits = []
  window.setTimeout = (action, ms) =>
    `${action}`.includes("redial") && waits.push(ms) ? real(action) : real(action, ms)
}"""


@pytest.fixture
async def twitch():
    async with MockTwitch() as twitch:
        yield twitch


@pytest.fixture
async def server(twitch):
    async with Server(Config(port=0, no_rate_limits=True, twitch_chat_url=twitch.url)) as server:
        yield server


@pytest.fixture
async def show(server):
    async with Client(server.url) as client:
        yield await Show().open(client, "poing")


async def in_state(page, state):
    await expect(page.locator(".chat-state")).to_have_attribute("data-state", state)


async def hurry(page, **timing):
    await page.evaluate("t => Object.assign(tapage.twitchTiming, t)", timing)


async def read(page, typed):
    await page.get_by_label("Your channel").fill(typed)
    await press(page, "Read my chat")


async def open_dock(browser, server, key, channel="ana"):
    path = f"/chat#key={key}&twitch={channel}"
    return await open_page(browser, server.port, path, outages=True, **DOCK)


def path_of(link):
    return re.sub("^http://[^/]+", "", link)


async def test_from_the_home_page_to_chats_votes_and_guesses_on_air(browser, server, twitch):
    host = await create(browser, server.port, "poing")
    code, logged = await code_on(host), []
    await hold_toasts(host)
    await press(host, "Streaming")
    await read(host, "https://www.twitch.tv/Ana?sr=a")
    await expect(host.locator(".chat-state")).to_contain_text("Reading #ana")
    assert (await copied(host, "Copy this for chat")).startswith("Vote with !fist or !ok.")
    link = await copied(host, "Copy dock link")
    key = re.fullmatch(rf"http://{LAN_HOST}:\d+/chat#key=(.+)&twitch=ana", link)[1]
    dock = await open_page(browser, server.port, path_of(link), **DOCK)
    overlay = await open_page(
        browser, server.port, path_of(await copied(host, "Copy overlay link"))
    )
    for page in (host, dock):
        page.on("console", lambda said: logged.append(said.text))
    await press(host, "Close")
    await in_state(dock, "reading")
    for _ in (host, dock):
        await twitch.joins.get()
    tally = overlay.locator(".shares b")

    async with Client(server.url) as client:
        show = Show()
        show.players = [await client.join_room(code, name) for name in NAMES]
        show.host = show.players[0]
        await send(host, "configure", settings=PATIENT)
        await press(host, "Start the game")
        await show.propose("a teapot")
        for page in (host, overlay):
            await expect(page.locator("body")).to_contain_text("a teapot")
        await twitch.send(
            says("zorglub", "!fist"),
            says("cy", "!POING 2", id="regretted"),
            says("di", "!ok"),
            says("ed", "what a fist, zorglub"),
            says("flo", "!fist"),
        )
        await expect(tally).to_have_text(["3", "1"])
        await expect(dock.locator("dd")).to_have_text(["4", "👊 3 👍 1"])
        await twitch.send(deletes("cy", "regretted"), bans("flo"))
        await expect(tally).to_have_text(["1", "1"])

        await twitch.drop()
        await expect(host.locator(".toast")).to_contain_text("Lost the chat")
        for _ in (host, dock):
            await twitch.joins.get()
        await twitch.send(says("zorglub", "!fist again"), says("gus", "!ok"))
        await expect(tally).to_have_text(["1", "2"])

        # From here on the streamer's page reads alone, with its sheet closed.
        await press(dock, "Stop")
        await in_state(dock, "stopped")
        await send(host, "end_game")
        await send(host, "change_game", game="devine_tete")
        await host.reload()
        await expect(host.locator(".to-streaming")).to_contain_text("Reading #ana")
        await send(host, "configure", settings={"turn_ms": 600_000})
        await send(host, "start_game", first=show.host.you)
        view = await show.players[1].wait_for(lambda view: getattr(view, "cards", None))
        card = view.cards[show.host.you].name
        await expect(overlay.locator("body")).to_contain_text("Camille")
        await twitch.send(says("zorglub", f"!guess Kappa {card}", emotes="25:7-11"))
        await host.get_by_label("Menu").click()
        await press(host, "Streaming")
        await expect(host.locator(".chat-counts dd").first).to_have_text("1")

        # Three tries each, although both readers pass each of them on.
        await press(dock, "Read my chat")
        await in_state(dock, "reading")
        for count, name in enumerate(("Nobody", "No one", card), start=1):
            await twitch.send(says("di", f"!devine {name}"), says("ed", "!guess Somebody"))
            await expect(dock.locator("dd").first).to_have_text(f"{2 * count}")
        await expect(host.locator(".chat-counts dd").first).to_have_text("7")
        await show.host.guess(card)
        await expect(overlay.locator(".guess-tally")).to_contain_text("2 of 3")
    for page in (host, dock):
        await expect(page.locator(".chat-counts [data-key=card] dd")).to_have_text("2 of 3")
        shown = await page.locator("body").inner_text()
        assert key not in shown and code not in await dock.content()
        assert not re.search("zorglub|Somebody", await page.content() + "".join(logged))
        await check_page(page)


async def test_a_wrong_channel_is_corrected_and_reading_ends_for_good(browser, server, twitch):
    host = await create(browser, server.port, "poing", "Ana")
    await hold_toasts(host)
    await press(host, "Streaming")
    await read(host, "two words")
    await expect(host.locator(".toast")).to_contain_text("Type your channel’s name")
    await read(host, "@Gone")
    await expect(host.locator(".chat-state")).to_contain_text("Can’t join #gone")
    await hurry(host, replyMs=500)
    await read(host, "#nobody")
    await expect(host.locator(".chat-state")).to_contain_text("Can’t join #nobody")
    await hurry(host, replyMs=10_000)
    await read(host, " Ana ")
    socket = await twitch.joins.get()
    [key] = await host.evaluate("tapage.app.room.view.keys.map(({ key }) => key)")
    await host.get_by_text("YouTube, Kick or a terminal").click()
    assert await copied(host, "Copy the chat key") == key
    url = f"ws://{LAN_HOST}:{server.port}/ws"
    command = ["tapage", "twitch", "ana", "--key", key, "--url", url]
    assert shlex.split(await copied(host, "Copy the command")) == command

    await press(host, "Stop")
    await socket.wait_closed()
    await host.reload()
    await press(host, "Streaming")
    await expect(host.get_by_label("Your channel")).to_have_value("ana")
    await press(host, "Read my chat")
    socket = await twitch.joins.get()
    await press(host.locator(".for-chat"), "Revoke")
    await press(host, "Sure?")
    await in_state(host, "revoked")
    await socket.wait_closed()
    await press(host, "Read my chat")
    socket = await twitch.joins.get()
    await host.go_back()
    await socket.wait_closed()
    assert host.problems == []


async def test_a_dock_outlasts_twitchs_troubles_and_its_own(browser, server, twitch, show):
    twitch.refusals = 1
    key = await show.key("chat")
    dock, loads = await open_dock(browser, server, key), []
    dock.on("load", loads.append)
    await in_state(dock, "unreachable")
    await hurry(dock, firstDelayMs=10)
    await twitch.joins.get()
    await twitch.send("PING :tmi.twitch.tv")
    assert await twitch.pongs.get() == ":tmi.twitch.tv"
    await twitch.send(":tmi.twitch.tv RECONNECT")
    await twitch.joins.get()

    await hurry(dock, quietMs=20, replyMs=1000)
    await twitch.send("PING :to start the shorter wait")
    for _ in range(2):
        await twitch.pings.get()
    assert twitch.joins.empty()
    twitch.answers_pings = False
    await twitch.joins.get()
    twitch.answers_pings = True
    await hurry(dock, quietMs=30_000, replyMs=10_000)

    await dock.evaluate("document.dispatchEvent(new Event('resume'))")
    await expect(dock.locator(".problem")).to_contain_text("put this page to sleep")
    await twitch.joins.get()
    await in_state(dock, "reading")
    await dock.evaluate(STOP_TIMERS)
    lines = 450
    await twitch.send(*(says(f"v{number}", "!fist") for number in range(lines)))
    # Only chat's other lines drive the reader now.
    while await dock.locator("dd").first.inner_text() != f"{lines}":
        await twitch.send(says("bo", "hello"))
    await dock.evaluate("() => { window.setTimeout = realTimeout }")

    for address, state in (
        (f"key={await show.key('overlay')}&twitch=ana", "wrong_key"),
        (f"key={key}", "incomplete"),
        (f"key={key}&twitch=%23Ana", "reading"),
    ):
        await dock.evaluate("hash => { location.hash = hash }", address)
        await in_state(dock, state)
    await show.host.close_room()
    await in_state(dock, "closed")
    assert loads == [] and dock.problems == []


async def test_commands_wait_for_the_game_and_keep_to_their_proposal(browser, server, twitch, show):
    await show.host.start_game()
    await show.propose("a teapot")
    async with Proxy(server.url) as proxy:
        path = f"/chat#key={await show.key('chat')}&twitch=ana"
        dock = await open_page(browser, urlsplit(proxy.url).port, path, outages=True)
        commands, vote = dock.locator("dd").first, dock.locator("[data-key=poll] dd")
        await in_state(dock, "reading")

        async def cut_off_then_say(line):
            proxy.refuse()
            proxy.cut()
            await in_state(dock, "offline")
            await twitch.send(line, "PING :read")
            await twitch.pongs.get()

        await cut_off_then_say(says("bo", "!fist"))
        proxy.accept()
        await expect(vote).to_have_text("👊 1 👍 0")

        await cut_off_then_say(says("cy", "!fist"))
        await show.host.end_game()
        await show.host.start_game()
        await show.propose("a kettle")
        proxy.accept()
        await expect(commands).to_have_text("2")
        await twitch.send(says("di", "!ok"))
        await expect(vote).to_have_text("👊 0 👍 1")


async def test_the_wait_doubles_up_to_a_ceiling(browser, server, twitch, show):
    page = await open_page(browser, server.port, "/chat")
    await hurry(page, firstDelayMs=100, longestDelayMs=9000)
    await page.evaluate(NOTE_WAITS_AND_SKIP_THEM)
    await page.goto(f"{page.url}#key={await show.key('chat')}&twitch=ana")
    for _ in range(9):
        await twitch.joins.get()
        await twitch.send(":tmi.twitch.tv RECONNECT")
    await twitch.joins.get()
    assert await page.evaluate("waits") == [75, 150, 300, 600, 1200, 2400, 4800, 6750, 6750]


async def test_only_commands_leave_the_page(browser, server, twitch, show):
    dock, sent = await open_page(browser, server.port, "/chat"), []
    dock.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    await dock.goto(f"{dock.url}#key={await show.key('chat')}&twitch=ana")
    await in_state(dock, "reading")
    await twitch.send(
        says("bo", "private chatter !ok"),
        says("bo", "\x01ACTION !guess 🎩 Kappa Zorro :)\x01", emotes="25:9-13"),
        says("cy", "@ana !ok\u2028:x!x@x PRIVMSG #ana :!fist", id="copy", source_id="original"),
        says("di", "!guess " + "🎩" * 400),
        deletes("cy", "copy"),
    )
    await expect(dock.locator("dd").first).to_have_text("3")
    await until(lambda: "".join(sent).count('"id":"original"') == 2)
    frames = "".join(sent)
    assert '"text":"!guess 🎩  Zorro :)"' in frames
    assert "chatter" not in frames and '"viewer":"x"' not in frames


async def test_only_two_pages_may_connect_to_the_chat(server, twitch):
    for path in ("/", "/chat", "/overlay", "/audience", "/moderate", "/recap", "/playground"):
        policy = (await fetch(server.port, path)).headers["Content-Security-Policy"]
        allowed = re.search("connect-src ([^;]+)", policy)[1].split()
        assert allowed == (["'self'", twitch.url] if path in ("/", "/chat") else ["'self'"])


async def test_an_operator_turns_reading_off(browser):
    async with Server(Config(port=0, no_rate_limits=True, twitch_chat_url="")) as server:
        for path in ("/", "/chat"):
            policy = (await fetch(server.port, path)).headers["Content-Security-Policy"]
            assert "connect-src 'self';" in policy
        await in_state(await open_dock(browser, server, "any"), "off")
        host = await create(browser, server.port, "poing", "Ana")
        await press(host, "Streaming")
        await expect(host.locator(".for-chat button")).to_have_text(
            ["Copy this for chat", "Copy the chat key"]
        )
        await expect(host.get_by_label("Your channel")).to_have_count(0)
        for game, word in (("poing", "!poing"), ("devine_tete", "!devine")):
            french = await create(browser, server.port, game, "Ana", locale="fr")
            await press(french, "Streaming")
            await expect(french.locator(".for-chat q")).to_contain_text(word)
