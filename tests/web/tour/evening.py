"""One room for the evening: changing game, past games, seats that come back, and idle people."""

from tests.web.pages import hold_toasts, send
from tests.web.party import code_on, enter, seat_link_on
from tests.web.tour.guide import MENU, MORE_NAMES, NAMES, PATIENT_MS, close_sheet


async def two_games(guide):
    for name in (NAMES[0], None):
        host = await guide.host("devine_tete", name)
        code = await code_on(host)
        winner, *others = await guide.seat(host, MORE_NAMES[: 3 if name else 4])
        await send(host, "configure", settings={"tokens": 1, "answer_ms": PATIENT_MS})
        await guide.stop("Lobby", host, ".dock .primary")
        await send(host, "start_game", first=winner.you)
        await guide.stop("Playing", host, ".stage")
        await win(winner, others)
        await guide.stop("Result", host, ".evening .wins")
        await guide.sheet("Sharing the recap", host, ".share-recap", ".shared-link")
        await send(host, "change_game", game="poing")
        await guide.seat(host, (*NAMES[1:], MORE_NAMES[-1]))
        last = await guide.guest(code, "Noé")
        await send(host, "start_game")
        await guide.stop("Eight playing", host, ".stage")
        await send(host, "end_game")
        await host.locator(".to-past-games").click()
        await guide.sheet("Past games", host, ".past-game:first-child .grave", ".armed")
        await host.locator(".change-game").click()
        await guide.stop("Eight, and a game for six", host, "dialog .sitting-out")
        await host.locator("dialog .game").click()
        await guide.stop("Two sit out", host, ".coming-games", scroll=bool(name))
        if name:
            await guide.stop("Sitting out", last, ".coming-games .yours", scroll=True)


async def win(winner, others):
    await winner.guess("Tarzan")
    await others[-1].confirm_guess()


async def start_on(player, host):
    """Deal until this player starts, since the host's own turn would close the host's sheets."""
    while True:
        await send(host, "start_game")
        await player.ping()
        if player.view.active == player.you:
            return
        await send(host, "end_game")


async def a_seat_comes_back(guide):
    for name in (NAMES[0], None):
        host = await guide.host("poing", name)
        code = await code_on(host)
        stayer, *_, leaver = await guide.seat(host, NAMES[1:] if name else NAMES)
        await start_on(stayer, host)
        await hold_toasts(host)
        await host.locator(MENU).click()
        await host.locator(".host li:last-child .grave").last.click()
        await guide.stop("Removing a needed player", host, "dialog .toast.alarming", toast=True)
        await leaver.leave_room()
        await guide.stop("Menu, with an empty seat", host, ".host .hand-over", scroll=True)
        await guide.sheet("Giving a seat", host, ".host .hand-over", ".to-bot")
        await guide.stop("Paused for an empty seat", host, ".awaited-seats")
        phone = await guide.phone(f"/#{code}")
        await enter(phone, name=NAMES[-1])
        await guide.stop("Name taken", phone, ".problem")
        await host.locator(".dock .reissue").click()
        await guide.stop("A seat's link", host, ".shared-link")
        await phone.goto(await seat_link_on(host))
        await guide.stop("The seat is taken", host, ".seat-taken")
        await close_sheet(host)
    await send(host, "end_game")
    await guide.stop("A dead link", await guide.phone("/#seat=0.0"), ".shut [role=alert]")


async def a_streamer_gives_a_seat(guide):
    for name in (NAMES[0], None):
        host = await guide.host("poing", name)
        *_, leaver = await guide.seat(host, NAMES[1:] if name else NAMES)
        await host.locator(".to-streaming").click()
        await host.get_by_role("switch").first.click()
        await close_sheet(host)
        await send(host, "start_game")
        await leaver.leave_room()
        await host.locator(".dock .reissue").click()
        await guide.stop("A seat's link, in streamer mode", host, ".shared-link .veil")


async def nobody_answers(guide):
    television = await guide.host("poing")
    code = await code_on(television)
    idler, other = [await guide.guest(code, name) for name in NAMES[:2]]
    await guide.seat(television, NAMES[2:])
    await other.locator(MENU).click()
    await guide.stop("Guest: menu", other, ".nudge")
    await other.locator(".nudge").click()
    await guide.stop("Waiting for the host", other, ".nudge-countdown")
    await guide.stop("Nudged", television, ".show-up")
    await television.locator(".show-up").click()
    await other.locator(".nudge-countdown").wait_for(state="detached")
    await send(television, "configure", settings={"turn_limit_ms": 300})
    await send(television, "start_game")
    await guide.stop("Idle", idler, ".show-up")
    await guide.stop("Idle players", television, ".seat.absent")
