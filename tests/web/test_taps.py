"""No stray tap moves a token, and no meant tap is lost."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.web.dock_changes import PATIENT_MS, game_on_a_phone
from tests.web.pages import SKIP_AHEAD, settled
from tests.web.thumb import sent, spot_on, tap

# How late a tap comes, how far it slides, and how long the page hangs under it.
CLUMSY = ((100, 0, 300), (700, 20, 0), (0, 8, 0), (700, 0, 900), (1500, 0, 0))
HOLD_CONTROLS = "tapage.tapGuard.settleMs = 6e5"
NOTE_SHAKES = """() => {
  window.shaken = []
  Element.prototype.animate = function (_, { id }) { if (id === "shake") shaken.push(this) }
}"""


@pytest.fixture
async def game(browser, dial):
    """The tap guard is off, so only the layout protects a token."""
    async with game_on_a_phone(browser, dial) as game:
        yield game


@pytest.fixture
async def guarded(browser, dial):
    async with game_on_a_phone(browser, dial, guarded=True) as game:
        yield game


async def tap_late(game, spot):
    """Taps from 0.1 to 3 seconds after a change. Returns what that sent."""
    tokens = await game.tokens()
    await sent(game.page)
    for late_ms, slide, stall_ms in CLUMSY:
        await game.wait(late_ms)
        await game.view()
        await tap(game.page, spot, slide=slide, stall_ms=stall_ms)
    assert await game.tokens() == tokens
    return await sent(game.page)


async def start_poing(game, place, mode="spoken", **settings):
    await game.open("poing", mode, **{"lockout_ms": 0} | settings)
    await game.me.do("start_game")
    return await game.pass_turns_until(place)


@pytest.mark.parametrize("place", [1, 2], ids=["challenger", "voter"])
async def test_drumming_past_zero_casts_no_fist_and_concedes_nothing(game, place):
    _, b, c, d = await start_poing(game, place, "typed")
    await b.do("start_countdown", text="a kite")
    await game.wait(1)
    lowest = await spot_on(game.page.locator(".drum"), y=0.98)
    await sent(game.page)
    await tap(game.page, lowest)
    await game.page.wait_for_function("() => commands.some(frame => frame.includes('drum'))")
    await game.wait(PATIENT_MS)
    if b is game.me:
        for voter in (c, d):
            await voter.do("vote", fist=True)
    assert await tap_late(game, lowest) == []


async def test_a_late_fist_launches_nothing_and_proposes_nothing(game):
    a, *_ = await start_poing(game, 1, verdict_ms=500)
    await a.do("propose")
    fist = await spot_on(game.page.locator(".fist"), x=0.8)
    await game.wait(PATIENT_MS)
    assert await tap_late(game, fist) == []
    await expect(game.page.locator(".propose")).to_be_visible()


async def test_a_late_fist_for_a_motion_is_not_one_against_the_next_word(game):
    a, b, *_ = await start_poing(game, 2)
    await b.do("raise_motion", text="No brand names")
    against = await spot_on(game.page.get_by_role("button", name="Against"))
    await game.wait(PATIENT_MS)
    await a.do("propose")
    assert await tap_late(game, against) == []
    await expect(game.page.locator(".fist")).to_have_attribute("aria-pressed", "false")


async def test_conceding_takes_a_second_press_elsewhere_that_names_its_price(game):
    _, b, c, d = await start_poing(game, 1, "typed")
    await b.do("start_countdown", text="a kite")
    await game.wait(1)
    await game.wait(PATIENT_MS)
    for voter in (c, d):
        await voter.do("vote", fist=True)
    assert await tap_late(game, await spot_on(game.page.locator(".first-press"))) == []
    await game.page.get_by_role("button", name="Concede, and take 2 tokens").tap()
    await expect(game.page.locator(".seat .tokens").first).to_contain_text("2 tokens")


async def start_devine_tete(game, mode):
    """The page's player is the first to be asked. Returns the active player and another."""
    await game.open("devine_tete", mode, first="p4")
    await game.me.do("start_game")
    await game.wait(5000)
    return game.players[3], game.players[1]


async def test_a_late_answer_finds_no_card(game):
    active, _ = await start_devine_tete(game, "spoken")
    await active.do("ask")
    no = await spot_on(game.page.locator("button.no"))
    await game.wait(PATIENT_MS)
    assert await tap_late(game, no) == []


async def test_yes_to_a_guess_is_just_a_yes(game):
    active, _ = await start_devine_tete(game, "typed")
    await active.do("guess", text="Am I a man?")
    await game.page.locator("button.yes").tap()
    await active.until(lambda view: view["clues"][active.you])
    assert await game.tokens() == [9] * 4


async def test_the_second_of_two_parents_confirms_nothing(game):
    _, parent = await start_devine_tete(game, "spoken")
    await game.page.get_by_role("button", name="Count it").tap()
    second_press = await spot_on(game.page.locator(".second-press .armed"))
    await parent.do("confirm_guess")
    assert await tap_late(game, second_press) == []


async def test_an_offer_to_count_a_card_outlasts_an_answer_but_not_a_new_question(game):
    active, _ = await start_devine_tete(game, "spoken")
    await active.do("ask")
    await game.view()
    await game.page.get_by_role("button", name="Count it").tap()
    await game.me.do("answer", answer="no")
    await expect(game.page.locator(".question")).to_have_count(0)
    assert await game.page.locator(".second-press").count() == 1
    await active.do("ask")
    await game.page.locator(".question").wait_for()
    assert await game.page.locator(".second-press").count() == 0


@pytest.mark.parametrize("clock", ["the server's", "the page's"])
async def test_early_taps_on_a_countdown_show_and_the_first_in_time_launches(guarded, clock):
    page = guarded.page
    await start_poing(guarded, 1, lockout_ms=PATIENT_MS, dance_after_ms=600_000)
    await page.evaluate(NOTE_SHAKES)
    await sent(page)
    launch = await spot_on(page.locator(".launch.soon"))
    await settled(page)
    for _ in range(3):
        await tap(page, launch)
    await page.wait_for_function("() => shaken.length === 3")
    assert await sent(page) == []
    if clock == "the page's":
        await page.evaluate(
            SKIP_AHEAD, await page.evaluate("room.view.launch_opens_at - room.now()")
        )
    else:
        await guarded.wait(PATIENT_MS)
        await guarded.view()
    await tap(page, launch)
    await page.wait_for_function("() => commands.some(one => one.includes('start_countdown'))")


async def test_said_it_keeps_still_and_a_ballot_counts_from_its_first_instant(guarded):
    page = guarded.page
    _, b, *_ = await start_poing(guarded, 0)
    await settled(page)
    said_it = await spot_on(page.locator(".propose"))
    await b.do("start_countdown")
    await guarded.wait(1)
    await page.locator(".big-ring").wait_for()
    await expect(page.locator(".places [data-settling]")).to_have_count(0, timeout=1)
    await tap(page, said_it)
    await page.locator("[data-phase=voting]").wait_for()
    for _ in range(2):
        await guarded.wait(PATIENT_MS)
    await b.do("propose")
    await tap(page, await spot_on(page.locator(".fist")))
    await expect(page.locator(".fist")).to_have_attribute("aria-pressed", "true")


@pytest.fixture
async def host(guarded):
    """The host's phone in hold mode, with four names to approve."""
    await guarded.open("poing")
    await guarded.me.do("moderate", hold=True)
    await guarded.page.locator(".held").wait_for()
    await settled(guarded.page)
    return guarded.page


async def test_a_row_whose_subject_has_just_changed_ignores_a_tap_and_shows_it(host):
    await host.evaluate(NOTE_SHAKES)
    approve = host.locator(".held .approve")
    await approve.tap()
    await expect(host.locator(".held bdi")).to_have_text("Player 1")
    await host.evaluate(HOLD_CONTROLS)
    await sent(host)
    await tap(host, await spot_on(approve))
    await host.wait_for_function("() => shaken.length === 1")
    assert await sent(host) == []


async def test_the_rows_of_a_sheet_keep_still(guarded, host, dial):
    code = (await guarded.view())["code"]
    await host.get_by_label("Moderation").click()
    rows = host.locator("dialog section .screened")
    await expect(rows).to_have_count(4)
    places = "rows => rows.slice(0, 4).map(row => row.offsetTop)"
    before = await rows.evaluate_all(places)
    await rows.nth(0).get_by_text("Hide").dblclick()
    await rows.nth(1).get_by_text("Approve").click()
    await (await dial(guarded.server.url)).do("join_room", code=code, name="Zoe")
    await expect(rows).to_have_count(5)
    assert await rows.evaluate_all(places) == before
    names = ["•••", "Player 1", "Player 2", "Player 3", "Zoe"]
    await expect(host.locator(".people bdi")).to_have_text(names)


@pytest.mark.parametrize("how", ["tap", "key"])
async def test_a_double_press_passes_no_confirmation_but_a_considered_one_does(host, how):
    await host.get_by_label("Menu").click()
    leave = host.locator("dialog > * > .row > .grave").first
    await leave.wait_for()
    await settled(host)
    if how == "tap":
        await leave.dblclick()
    else:
        await leave.focus()
        await asyncio.gather(*(host.keyboard.press("Enter") for _ in range(2)))
    await settled(host)
    await expect(leave).to_have_text("Sure? Tap again")
    await leave.click()
    await host.get_by_label("Room code").wait_for()
