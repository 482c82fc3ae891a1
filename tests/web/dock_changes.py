"""A game with one player on a page, and each state that their dock goes through."""

from contextlib import asynccontextmanager

from tapage_server.config import Config
from tapage_server.hosting.server import Server
from testkit.bare import seat
from tests.web.pages import open_page
from tests.web.party import PHONE
from tests.web.server_clock import ServerClock
from tests.web.thumb import RECORDER

PATIENT_MS = 60_000
SETTINGS = {
    "poing": {
        **dict.fromkeys(("countdown_ms", "vote_ms", "defense_ms", "verdict_ms"), PATIENT_MS),
        "lockout_ms": 20_000,
        "dance_after_ms": 40_000,
        "turn_limit_ms": 600_000,
        "launch_window_ms": 0,
        "challenge": True,
    },
    "devine_tete": {"answer_ms": PATIENT_MS, "turn_ms": 600_000, "tokens": 9, "first": "p1"},
}
TAKE_SEAT = """async token => {
  const { showRoom } = await tapage.app.later
  showRoom(await tapage.client.rejoinRoom({ token }))
  window.room = tapage.app.room
}"""
# The first reply brings the page up to the room's step, which the command then carries.
SEND = """async command => {
  await room.send({ type: "mark_active" })
  if (command.type !== "mark_active") await room.send(command)
}"""


class OnPage:
    """The player whose commands go through the page's own SDK client."""

    def __init__(self, page, you):
        self.page, self.you = page, you

    async def do(self, kind, **fields):
        await self.page.evaluate(SEND, {"type": kind, **fields})


class Game:
    """The host is on the page, and the others on bare sockets. The clock can be put forward."""

    def __init__(self, page, server, dial):
        self.page, self.server, self._dial = page, server, dial
        self.wait = ServerClock(server).forward

    async def open(self, name, mode="typed", count=4, **settings):
        settings = SETTINGS[name] | {"mode": mode, "away_ms": 600_000} | settings
        host, *guests = await seat(self._dial, [self.server.url], count, name, **settings)
        await self.page.evaluate(TAKE_SEAT, host.token)
        self.me, self._mode = OnPage(self.page, host.you), mode
        self.players = [self.me, *guests]

    async def view(self):
        """The room as it is now, once the page has caught up with it."""
        await self.me.do("mark_active")
        return await self.page.evaluate("room.view")

    async def from_active(self):
        first = [player.you for player in self.players].index((await self.view())["active"])
        return self.players[first:] + self.players[:first]

    async def tokens(self):
        return [player["tokens"] for player in (await self.view())["players"]]

    def text(self, text):
        return {"text": text} if self._mode == "typed" else {}

    async def pass_turns_until(self, place):
        """At Poing, until the page's player is this many seats after the active one."""
        while (players := await self.from_active())[place] is not self.me:
            await players[0].do("propose", text=f"thing {(await self.view())['step']}")
            await self.wait(PATIENT_MS)
            await self.wait(PATIENT_MS)
        return players


@asynccontextmanager
async def game_on_a_phone(browser, dial, **options):
    async with Server(Config(port=0, no_rate_limits=True)) as server:
        page = await open_page(browser, server.port, **PHONE | options)
        # Until its home screen, the page has no game's controls, and would drop a seat given to it.
        await page.locator("a.game").first.wait_for()
        await page.evaluate(RECORDER)
        yield Game(page, server, dial)
        assert page.problems == []
        await page.close()


async def poing_states(game):
    """Four turns, so that the page's player has each part in turn."""
    for turn in range(4):
        _, b, c, d = await game.from_active()
        yield "lockout"
        for _ in range(2):  # The countdown opens, and then the dance.
            await game.wait(20_000)
            yield "thinking"
        await b.do("raise_motion", text="No brand names")
        yield "motion"
        await game.wait(PATIENT_MS)
        await b.do("start_countdown", **game.text(f"kite {turn}"))
        await game.wait(1)
        yield "countdown"
        await game.wait(PATIENT_MS)
        yield "zero"
        await game.wait(5000)
        for voter in (c, d):
            await voter.do("vote", fist=True)
        yield "defending"
        await b.do("defend", **game.text("It flies"))
        yield "defended"
        await b.do("concede")
        yield "verdict"
        await game.wait(PATIENT_MS)


async def devine_tete_states(game):
    """The names are written, and then each player has a turn."""
    yield "writing"
    for name in ("Zorro", "Tante Jo"):
        await game.me.do("write_name", text=name)
        yield "written"
    for player in game.players:
        await player.do("finish_writing")
    for _ in range(4):
        a, b, c, _ = await game.from_active()
        yield "asking"
        await game.wait(5000)
        await a.do("ask", **game.text("Am I alive?"))
        yield "question"
        await b.do("answer", answer="no")
        await a.do("guess", text="Am I a man?")
        yield "guess"
        await c.do("confirm_guess")
        yield "found"
        await a.do("give_up")


async def room_states(game):
    """What the room itself puts in the dock, and above the board."""
    await game.me.do("moderate", hold=True)
    yield "held"
    await game.me.do("pause_game")
    yield "paused"
    await game.me.do("resume_game")
    for guest in game.players[2:]:
        await guest.do("leave_room")
    yield "left"
    await game.me.do("end_game")
    yield "finished"
