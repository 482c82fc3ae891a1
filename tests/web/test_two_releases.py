"""Pages that are open through an upgrade, or whose files come from two releases."""

import asyncio
import random
from contextlib import asynccontextmanager, suppress

import pytest
from playwright.async_api import expect

from testkit import released
from testkit.checkouts import Checkout
from tests.web.pages import open_page
from tests.web.party import PHONE, create, enter

FLAGS = ("--no-rate-limits",)


@pytest.fixture(scope="module")
def following(tmp_path_factory):
    """The release after today's, in which both files of the play page differ."""
    checkout = Checkout(tmp_path_factory.mktemp("following"))
    checkout.edit("web/play/app.js", "export const timing", "export const added = [], timing")
    checkout.edit("web/play/room.js", "{ app, change,", "{ added, app, change,")
    return checkout.edit("web/play/room.js", "brand()", '"Next", added').build()


@pytest.fixture(params=["released to today", "today to next"])
def releases(request, built, following):
    """What starts a server of the older, and of the newer."""
    pair = (released, built) if request.param == "released to today" else (built, following)
    return [one.server for one in pair]


@asynccontextmanager
async def balancer(choose):
    """The port of a proxy that sends each request to the server that `choose(path)` gives."""
    links = []

    async def pipe(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        links.append(writer)
        with suppress(OSError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            server = choose(head.split()[1].decode().partition("?")[0])
            from_server, to_server = await asyncio.open_connection("127.0.0.1", server.port)
            to_server.write(head.replace(b"Connection: keep-alive", b"Connection: close"))
            await asyncio.gather(pipe(reader, to_server), pipe(from_server, writer))

    proxy = await asyncio.start_server(relay, "127.0.0.1", 0)
    yield proxy.sockets[0].getsockname()[1]
    proxy.close()
    for link in links:
        link.transport.abort()


async def open_the_menu(page):
    """A tap is lost if the page reloads instead, so it is made again."""
    while not await page.locator("dialog").count():
        await page.get_by_label("Menu").click()
        with suppress(AssertionError):
            await expect(page.locator("dialog")).to_be_visible(timeout=2000)


async def reach_a_styled_room(browser, port):
    page = await open_page(browser, port, "/#new/poing", **PHONE)
    # An older page may reload on the way, and then asks for the name again.
    while not await page.locator(".lobby").count():
        if await page.locator("[name=name]").count():
            await enter(page, name="Ana")
        with suppress(AssertionError):
            await expect(page.locator(".lobby")).to_be_visible(timeout=2000)
        assert not await page.locator("main.old-browser, .unplayable").count(), page.problems
    await expect(page.locator(".room")).not_to_have_css("display", "block")
    await expect(page.locator("link[data-styles-of=poing][media=all]")).to_have_count(2)
    await open_the_menu(page)


async def test_a_page_stays_in_its_room_through_an_upgrade(browser, releases, tmp_path):
    older, newer = releases
    with older(*FLAGS, "--data", tmp_path) as server:
        page = await create(browser, server.port, "poing", "Ana")
    with newer(*FLAGS, "--data", tmp_path, port=server.port):
        await open_the_menu(page)
        await page.get_by_label("Close").click()
        await page.get_by_role("button", name="Add a bot").first.click()
        await expect(page.locator(".person:not(.free)")).to_have_count(2)


async def test_a_page_whose_second_file_is_gone_moves_to_the_new_release(browser, built, following):
    with built.server(*FLAGS) as older, following.server(*FLAGS) as newer:
        nodes = [older]

        def upgrade_midway(path):
            if path.endswith("later.js"):
                nodes.append(newer)
            return nodes[-1]

        async with balancer(upgrade_midway) as port:
            page = await open_page(browser, port, "/#new/poing", **PHONE)
            await page.wait_for_function("() => window.tapage?.send")
            await enter(page, name="Ana")
            await expect(page.locator(".logo")).to_have_text("Next")


async def test_the_html_of_either_release_works_with_the_others_files(browser, releases):
    with releases[0](*FLAGS) as older, releases[1](*FLAGS) as newer:
        for html, rest in ((older, newer), (newer, older)):
            async with balancer(lambda path, a=html, b=rest: a if path == "/" else b) as port:
                await reach_a_styled_room(browser, port)


async def test_each_request_may_reach_either_release(browser, releases):
    with releases[0](*FLAGS) as older, releases[1](*FLAGS) as newer:
        for html in (older, newer):
            # The script that a page starts from decides the most, so each of them serves it once.
            for script in (older, newer):
                first = {"/": [html], "/play/main.js": [script]}

                def choose(path, first=first):
                    return (
                        newer if path == "/ws" else random.choice(first.pop(path, [older, newer]))
                    )

                async with balancer(choose) as port:
                    await reach_a_styled_room(browser, port)
