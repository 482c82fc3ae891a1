"""The check that holds the sources to our oldest browsers, and the message for older ones."""

import re

import pytest
from playwright.async_api import expect

from tests.js.node import ROOT, run
from tests.web.pages import check_page, open_page
from tests.web.party import PHONE

CHECK = ("node", ROOT / "scripts/browser-support/check.js")
PAGES = ("/", "/audience", "/chat", "/moderate", "/playground", "/recap")
# What Safari lacked before iOS 15.4.
OLD_SAFARI = "delete Object.hasOwn; delete window.structuredClone; delete window.HTMLDialogElement"

UNPARSABLE = {"body": "/(?<*)/", "content_type": "text/javascript"}

# A line of source, and the end of the feature that the check must name, or None.
SCRIPT = {
    "export const lookbehind = /(?<=a)b/;": "lookbehind_assertion",
    "new RegExp(`(?<!${lookbehind})b`);": "lookbehind_assertion",
    "/[a--b]/v;": "unicodeSets",
    "[2, 1].toSorted();": "Array.toSorted",
    "export const untyped = (list) => list.toReversed();": "Array.toReversed",
    "Promise.withResolvers();": "Promise.withResolvers",
    "const { groupBy } = Object;": "Object.groupBy",
    "new Map().values().map(String);": "Iterator.map",
    "new Intl.DurationFormat();": "Intl.DurationFormat",
    "AbortSignal.timeout(1);": "AbortSignal.timeout_static",
    'document.createElement("form").requestSubmit();': "HTMLFormElement.requestSubmit",
    "document.body.checkVisibility();": "Element.checkVisibility",
    "navigator.vibrate(1);": "Navigator.vibrate",
    "requestIdleCallback(String);": "Window.requestIdleCallback",
    "window.requestIdleCallback(String);": "Window.requestIdleCallback",
    'new CompressionStream("gzip");': "api.CompressionStream",
    'import.meta.resolve("a");': "import_meta.resolve",
    "class A { static {} }": "initialization_blocks",
    "class B { field = lookbehind[(0)]; }": "public_class_fields",
    'h("div", { inert: true });': "global_attributes.inert",
    "class C { field = () => (1); toSorted() {} }; new C().toSorted();": None,
    '[1].at(-1); Object.hasOwn({}, "(?<=a)"); /(?<name>a)(?=b)\\(?<=/u;': None,
    "navigator.vibrate?.(1); window.requestIdleCallback?.(String);": None,
}
STYLE = {
    "a { color: color-mix(in srgb, red, blue) }": "color-mix",
    "a { --tint: oklch(0.5 0.1 90) }": "oklch",
    "a { color: rgb(from red r g b) }": "relative_syntax",
    "a { user-select: none }": "user-select",
    "a { translate: 1px }": "properties.translate",
    "a { overflow: clip }": "overflow.clip",
    "a { height: 1dvh }": "viewport_percentage_units_dynamic",
    "a { width: 1cqw }": "container_query_length_units",
    "a { width: round(1px, 2px) }": "types.round",
    "a:has(b) { color: red }": "selectors.has",
    "a:nth-child(1 of b) { color: red }": "of_syntax",
    "a { & b { color: red } }": "nesting",
    "a { .b { color: red } }": "nesting",
    "@container (min-width: 1px) { a { color: red } }": "at-rules.container",
    "@media (width > 1px) { a { color: red } }": "range_syntax",
    "a { -webkit-user-select: none; user-select: none }": None,
    "a { height: 1vh; height: 1dvh }": None,
    "@supports (width: 1cqw) { a { width: 1cqw } }": None,
    "@media (min-width: 1px) { a:is(b) { inset: 0; width: min(1px, 1vw) } }": None,
}


async def test_the_sources_use_nothing_that_our_oldest_browsers_lack():
    output = await run(*CHECK)
    scripts, styles = map(int, re.findall(r"\d+", output))
    assert scripts > 50 and styles > 10


async def test_the_check_names_each_line_that_is_too_new_and_no_other(tmp_path):
    sources = {"page.js": SCRIPT, "page.css": STYLE}
    (folder := tmp_path / "games/new/web").mkdir(parents=True)
    for name, lines in sources.items():
        (folder / name).write_text("\n".join(lines))
    output = await run(*CHECK, tmp_path, succeeds=False)
    assert "lookbehind_assertion needs Safari on iOS 16.4" in output

    wrong = {}
    for name, lines in sources.items():
        for number, (line, feature) in enumerate(lines.items(), 1):
            named = re.findall(rf"{name}:{number}: (\S+)", output)
            if not any(one.endswith(feature) for one in named) if feature else named:
                wrong[line] = named
    assert wrong == {}


@pytest.mark.parametrize("folder", ["web", "built"])
async def test_the_script_of_the_message_is_es5(built, folder):
    script = built.root / "server/tapage_server" / folder / "common/old-browser.js"
    await run(ROOT / "node_modules/.bin/acorn", "--ecma5", "--silent", script)


async def as_old_safari(page):
    await page.add_init_script(OLD_SAFARI)
    await page.reload()


@pytest.mark.parametrize("path", PAGES)
async def test_an_old_browser_gets_a_message_in_both_languages(browser, server, path):
    page = await open_page(browser, server.port, path, locale="fr-FR", **PHONE)
    await expect(page.locator("h1")).to_be_visible()
    await expect(page.locator("main.old-browser")).to_have_count(0)
    await as_old_safari(page)
    await expect(page.locator("p")).to_contain_text(["trop ancien", "too old"])
    for sentence in await page.locator("p").all():
        await expect(sentence).to_be_in_viewport(ratio=1)


async def test_a_module_that_does_not_parse_gets_the_message_too(browser, server):
    page = await open_page(browser, server.port, **PHONE)
    await page.route("**/play/main.js*", lambda route: route.fulfill(**UNPARSABLE))
    await page.reload()
    await expect(page.locator("p")).to_contain_text(["too old", "trop ancien"])
    page.problems.clear()
    await check_page(page)


async def test_the_overlay_puts_no_message_on_the_stream(browser, server):
    page = await open_page(browser, server.port, "/overlay")
    await as_old_safari(page)
    assert await page.locator("body").inner_text() == ""
    page = await open_page(browser, server.port, "/overlay", java_script_enabled=False)
    assert await page.locator("body").inner_text() == ""


@pytest.mark.parametrize("path", PAGES)
async def test_a_browser_with_javascript_off_gets_a_message(browser, server, path):
    page = await open_page(browser, server.port, path, java_script_enabled=False, **PHONE)
    sentences = await page.locator("noscript p").all()
    assert [await one.get_attribute("lang") for one in sentences] == ["fr", "en"]
    for sentence in sentences:
        box = await sentence.bounding_box()
        assert 0 <= box["y"] < box["y"] + box["height"] <= PHONE["viewport"]["height"]
