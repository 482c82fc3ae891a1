"""A public site: finding a table, sitting with strangers, and losing the seat."""

from tests.web.party import TELEVISION, code_on, enter
from tests.web.public_site import public_site
from tests.web.tour.guide import MENU, MORE_NAMES, NAMES, close_sheet


def looks(guide):
    return {"locale": guide.language, "reduced_motion": "reduce"}


async def finding_a_table(guide):
    async with public_site(guide.browser, site_name="Les Jeux du Dimanche") as site:
        phone = await site.visitor(**looks(guide))
        television = await site.visitor(
            is_mobile=False, has_touch=False, **TELEVISION, **looks(guide)
        )
        await guide.stop("No table is open", phone, ".open-tables > p")
        games = ("poing", "devine_tete", "poing", "devine_tete")
        hosts = [await site.hosted(NAMES[0], game, language=guide.language) for game in games]
        for page in (phone, television):
            await guide.stop("Open tables", page, ".open-tables .link")
        await phone.evaluate("code => { location.hash = `play/${code}` }", "BBBBBB")
        await guide.stop("A table that has gone", phone, ".shut .play-now")
        await phone.locator(".shut .quiet").click()
        await phone.locator("[name=name]").fill(NAMES[0])
        await phone.locator(".open-table").first.click()
        await guide.stop("Name taken at a table", phone, ".quick-play .problem")
        await enter(phone, name=NAMES[1])
        await guide.stop("A guest in a listed room", phone, ".countdown-to-start")
        assert await code_on(phone) in [host.view["code"] for host in hosts]


async def at_a_table(guide):
    async with public_site(guide.browser) as site:
        yuna = await site.table(MORE_NAMES[0], language=guide.language)
        phone = await site.player(NAMES[1], **looks(guide))
        path, screen = f"/#{await code_on(phone)}/watch", {"is_mobile": False, "has_touch": False}
        television = await site.visitor(path, **screen, **TELEVISION, **looks(guide))
        for page in (phone, television):
            await guide.stop("A public table", page, ".countdown-to-start")
        await site.start()
        late = await site.player(NAMES[2], **looks(guide))
        await guide.stop("Taking a bot's seat", late, ".toast", toast=True)

        target = await late.evaluate("tapage.app.room.you")
        await yuna.do("vote_kick", player=target)
        await guide.stop("A vote to remove", phone, ".vote-mark", toast=True)
        await guide.stop("A vote to remove", television, ".vote-mark")
        await guide.sheet("The menu", phone, MENU, ".to-people")
        await phone.locator(MENU).click()
        await phone.locator(".to-people").click()
        await guide.stop("The other people", phone, ".others")
        await phone.locator(".others .person:has(.vote-mark) button").click()
        await guide.stop("Behind a name", phone, ".kick-vote")
        await phone.locator(".to-report").click()
        await guide.stop("Reporting", phone, ".report")
        await phone.locator(".report .primary").click()
        await guide.stop("Reported", phone, ".report-sent")
        await close_sheet(phone)
        await phone.evaluate("player => tapage.send({ type: 'vote_kick', player })", target)
        await guide.stop("Voted out", late, ".shut .play-now")

        async def shows(selector):
            await yuna.do("mark_active")
            await phone.evaluate("tapage.app.room?.ping().catch(() => {})")
            return await phone.locator(selector).count()

        await site.run_until(lambda: shows(".show-up"))
        await guide.stop("About to be dropped", phone, ".show-up")
        await site.run_until(lambda: shows(".shut"))
        await guide.stop("Dropped", phone, ".shut .play-now")

        await late.goto("about:blank")
        watcher = await site.player(NAMES[0], **looks(guide))

        async def is_over():
            await watcher.evaluate("tapage.app.room.send({ type: 'mark_active' })")
            await yuna.do("mark_active")
            return yuna.view["status"] == "finished"

        await site.run_until(is_over, step_ms=10_000)
        for page in (watcher, television):
            await guide.stop("Between two games", page, ".result")


async def a_host_lists_a_room(guide):
    async with public_site(guide.browser) as site:
        for device in ({}, TELEVISION | {"is_mobile": False, "has_touch": False}):
            host = await site.visitor("/#new/poing", **device, **looks(guide))
            await host.locator("[name=name]").fill(NAMES[0])
            await host.locator("form .quiet" if device else "form .primary").click()
            await guide.stop("A room that could be listed", host, ".listing", scroll=not device)
            await host.locator(".listing button").click()
            await host.locator(".listing [aria-checked=true]").wait_for()
            await site.stranger("join_room", code=await code_on(host), name=NAMES[1])
            await guide.stop("A listed room", host, ".countdown-to-start")
