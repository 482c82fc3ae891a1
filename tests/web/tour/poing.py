"""Each phase of Poing, from each role."""

from itertools import count

from tests.web.pages import send
from tests.web.party import code_on
from tests.web.tour.guide import MENU, MORE_NAMES, NAMES, PATIENT_MS, RULES

SETTINGS = {
    "lockout_ms": 0,
    "verdict_ms": 100,
    "dance_after_ms": 100,
    **dict.fromkeys(("turn_limit_ms", "countdown_ms", "vote_ms", "defense_ms"), PATIENT_MS),
}

# A verdict passes too soon to be looked at, so a page is asked to stop drawing at the next one.
HOLD_VERDICT = """async () => {
    const { app } = tapage;
    const { draw } = app;
    const stop = app.room.subscribe(({ phase }) => {
        if (phase === "verdict") app.draw = () => {};
    });
    window.release = () => { stop(); app.draw = draw; draw(); };
}"""

REPEAT = """text => tapage.send({ type: "propose", text })"""


async def turn(phones):
    """Waits for a turn. Returns the active player's phone, then the others clockwise."""
    for phone in phones:
        await phone.locator("[data-status=playing][data-phase=thinking]").wait_for()
    mine = [await phone.locator(".propose").count() for phone in phones].index(1)
    return phones[mine:] + phones[:mine]


async def verdict(guide, label, pages, phones, *moves):
    """Makes the moves that end a turn, and stops at the verdict on these pages."""
    held = {*pages, *phones}
    for page in held:
        await page.evaluate(HOLD_VERDICT)
    for move in moves:
        await move
    for page in pages:
        await guide.stop(label, page, ".verdict")
    for page in held:
        await page.locator(".verdict").wait_for()
        await page.evaluate("release()")


async def accept(guide, phones, text, label=None, *pages):
    a, b, _ = await turn(phones)
    await send(a, "propose", text=text)
    await verdict(guide, label, pages, phones, send(b, "vote", fist=False))


async def dance(guide, phones, label=None, *pages):
    _, *others = await turn(phones)
    moves = [other.locator(".dance").click() for other in others]
    await verdict(guide, label, pages, phones, *moves)


async def a_game(guide):
    tv, phones = await guide.table("poing", **SETTINGS)
    await send(tv, "start_game")
    teapot = guide.pick("a teapot", "une théière")
    await accept(guide, phones, teapot, "Accepted", phones[0], tv)
    await accept(guide, phones, guide.pick("a pumpkin", "une citrouille"))

    a, b, c = await turn(phones)
    await guide.stop("My turn", a, ".headline.yours")
    await guide.stop_with_keyboard("My turn, keyboard up", a, ".places")
    await guide.stop("Another's turn", b, ".dance")
    await guide.stop("Thinking", tv, "[data-phase=thinking]")
    await a.locator("[name=answer]").fill(teapot)
    await a.evaluate(REPEAT, teapot)
    await guide.stop("A repeat", a, ".places", toast=True)
    await guide.sheet("Already said", a, "[data-key=used]", ".words")
    await guide.sheet("Raising a motion", b, "[data-key=motion]", ".composer")
    await c.locator(".dance").click()
    for label, page in (("Dancing", c), ("Danced at", a), ("Dance", tv)):
        await guide.stop(label, page, ".wiggle")

    await send(a, "propose", text=guide.pick("a teapot lid", "une théière en fonte"))
    await send(b, "vote", fist=True)
    for label, page in (("Vote: proposer", a), ("Vote: fist down", b), ("Vote", tv)):
        await guide.stop(label, page, ".tally .slam")
    await send(c, "vote", fist=True)
    for label, page in (("Defence: defender", a), ("Defence: voter", b), ("Defence", tv)):
        await guide.stop(label, page, "[data-phase=defending]")
    await a.locator(".first-press").click()
    await guide.stop("Conceding", a, ".second-press")
    await a.locator(".second-press .round").click()
    await guide.stop_with_keyboard("Defence, keyboard up", a, ".places")
    await send(a, "defend", text=guide.pick("It’s another thing!", "Ça n’a rien à voir !"))
    for label, page in (("Defended: defender", a), ("Defended: voter", b), ("Defended", tv)):
        await guide.stop(label, page, ".defense")
    await verdict(guide, "Refused", (a, tv), phones, send(a, "concede"))

    a, b, c = await turn(phones)
    await send(b, "start_countdown", text=guide.pick("a kite", "un cerf-volant"))
    roles = (("Countdown: target", a), ("Countdown: challenger", b), ("Countdown: drummer", c))
    for label, page in (*roles, ("Countdown", tv)):
        await guide.stop(label, page, ".countdown")
    await send(a, "propose", text=guide.pick("a sofa", "un canapé"))
    moves = (send(b, "vote", fist=True), send(c, "vote", fist=True), send(a, "concede"))
    await verdict(guide, "Interrupted badly", (a,), phones, *moves)
    await dance(guide, phones, "Too slow", phones[0], tv)


async def a_game_cut_short(guide):
    """It is played aloud, paused, left by a player, and ended."""
    tv, phones = await guide.table(
        "poing", **SETTINGS | {"mode": "spoken", "lockout_ms": PATIENT_MS}
    )
    await send(tv, "start_game")
    a, b, c = await turn(phones)
    await guide.stop("Aloud: my turn", a, ".places")
    await guide.stop("Aloud: too soon for a countdown", b, ".digits")
    await send(b, "raise_motion", text=guide.pick("No brand names", "Pas de noms de marque"))
    for label, page in (("Motion: author", b), ("Motion: voter", c), ("Motion", tv)):
        await guide.stop(label, page, "[data-phase=motion]")
    await send(c, "vote", fist=False)
    await send(tv, "pause_game")
    for label, page in (("Paused", a), ("Paused, hosting", tv)):
        await guide.stop(label, page, "[data-status=paused]")
    await send(tv, "resume_game")
    await turn(phones)
    await send(a, "propose")
    await guide.stop("Aloud: vote", b, ".fist")
    for voter in (b, c):
        await send(voter, "vote", fist=True)
    await guide.stop("Aloud: defender", a, "[data-phase=defending]")
    await send(tv, "kick_player", player=f"p{phones.index(c) + 2}")
    for label, page in (("Too few players", a), ("Too few players, hosting", tv)):
        await guide.stop(label, page, ".room[data-status=paused]:has(.absent)")
    await send(tv, "end_game")
    await guide.stop("Ended by the host", a, ".result")


async def a_series(guide):
    """Each game has four cards. One player loses a challenge, and the others tie."""
    series = {"cards_per_color": 1, "games": 2, "final": True, "countdown_ms": 100}
    tv, phones = await guide.table("poing", **SETTINGS | series)
    answers = (f"{guide.pick('teapot', 'théière')} {number}" for number in count(1))
    await send(tv, "start_game")
    target, loser, voter = await turn(phones)
    await guide.stop("Series: first game", loser, ".places")
    await send(loser, "start_countdown", text=next(answers))
    await guide.stop("Countdown at zero: target", target, ".tally")
    moves = (send(voter, "vote", fist=True), send(loser, "concede"))
    await verdict(guide, "Challenge lost", (loser,), phones, *moves)
    for _ in range(3):
        await accept(guide, phones, next(answers))
    for page in (loser, tv):
        await guide.stop("Series: between games", page, ".result")
    await send(tv, "start_game")
    for _ in range(4):
        await accept(guide, phones, next(answers))

    a, *others = await turn(phones)
    [rival] = [other for other in others if other is not loser]
    for label, page in (("Final: my turn", a), ("Final: onlooker", loser), ("Final", tv)):
        await guide.stop(label, page, ".badge[data-key='🏆']")
    await dance(guide, phones, "Final: eliminated", a, tv)
    for label, page in (("Winner", rival), ("Runner-up", a), ("Winner", tv)):
        await guide.stop(label, page, ".result")
    await tv.locator(".to-settings").click()
    await guide.stop("Settings, after a game", tv, ".settings")


async def a_crowd(guide):
    """Eight players, five cards, an audience, and texts to approve."""
    host = await guide.host("poing", NAMES[0])
    code = await code_on(host)
    tv = await guide.television(f"/#{code}/watch")
    settings = {"cards_per_color": 1, "challenge": True, "verdict_ms": 0, "lockout_ms": PATIENT_MS}
    await send(host, "configure", settings=SETTINGS | settings)
    others = await guide.seat(host, NAMES[1:] + MORE_NAMES)
    await send(host, "start_game")
    chat = await guide.client.watch_room(key=(await send(host, "create_key", scope="chat"))["key"])

    async def propose(cards, text):
        """Returns the voters who have no page."""
        view = await chat.wait_for(lambda view: len(view.table) == cards)
        if proposer := next((other for other in others if other.you == view.active), None):
            await proposer.wait_for(lambda view: "propose" in view.actions)
            await proposer.propose(text)
        else:
            await send(host, "propose", text=text)
        voters = [other for other in others if other is not proposer]
        for room in (chat, *voters):
            await room.wait_for(lambda view: view.vote and len(view.table) == cards)
        return voters

    for cards in range(1, 5):
        voters = await propose(cards, f"{guide.pick('teapot', 'théière')} {cards}")
        await chat.audience_tally(213, 87)
        for voter in voters[:4]:
            await voter.vote(False)
    for page in (host, tv):
        await guide.stop(
            "Eight players, five cards", page, ".stage:has(.slot:nth-child(5)) .audience-tally"
        )
    await guide.sheet("Menu, in a game", host, MENU, ".host")
    await guide.sheet("Rules, in a game", host, RULES, ".rules")
    await send(host, "moderate", hold=True)
    voters = await propose(5, guide.pick("my grandmother’s sofa", "le canapé de ma grand-mère"))
    for voter in voters[:2]:
        await voter.vote(True)
    await guide.stop("Eight players vote, a text held", host, ".hole:nth-child(2) .slam")
    await guide.stop("Eight players vote", tv, ".hole:nth-child(2) .slam")
    for voter in voters[2:6]:
        await voter.vote(False)
    for page in (host, tv):
        await guide.stop("Eight winners", page, ".result")
