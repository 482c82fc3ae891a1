"""Each name that the latest release's manual shows to a programmer still works."""

import json
import re

import pytest

from testkit.http import fetch
from tests.js.node import ROOT, run_script
from tests.released.sources import PROGRAMS, javascript_sdk, python, released_text, root_of
from tests.web.pages import open_page

VERSIONS = ("released", "today")
MODULES = [
    *(f"tapage_sdk{name}" for name in ("", ".commands", ".events", ".frames", ".views")),
    *(f"tapage_protocol.v1.{n}" for n in ("commands", "errors", "message", "room", "scalars")),
    *(f"tapage_server.engine.{n}" for n in ("contract", "errors", "plan", "play", "scene")),
]
"""Those that its manual names, or that its example game imports."""
NOT_PROMISED = {"shared_changes", "format_2_names", "Moment"}
"""Two hooks that the changelog retires, and a class that its manual doesn't show."""
JAVASCRIPT_NAMES = """
    for (const url of args) {
      const sdk = await import(url);
      const names = Object.keys(sdk);
      for (const name of ["Client", "Room"]) {
        for (let on = sdk[name].prototype; on; on = Object.getPrototypeOf(on)) {
          names.push(...Object.getOwnPropertyNames(on).map((member) => `${name}.${member}`));
        }
      }
      console.log(JSON.stringify(names));
    }
"""


def section(title):
    """Of its guide to adding a game."""
    return released_text("docs/adding-a-game.md").split(f"# {title}\n")[1].split("\n#")[0]


def quoted_names(text):
    return set(re.findall(r"`(\w+)[`(]", text))


async def test_every_python_name_and_argument_is_still_offered():
    before, today = [
        json.loads(await python(version, PROGRAMS / "public_names.py", *MODULES))
        for version in VERSIONS
    ]
    assert len(before["tapage_sdk.Room.answer"]) == 4
    before = {path: old for path, old in before.items() if NOT_PROMISED.isdisjoint(path.split("."))}
    assert before.keys() - today.keys() == set()
    for path, old in before.items():
        if not (old := [one for one in old if one["name"] not in NOT_PROMISED]):
            continue
        # An argument that was required may have become optional.
        required = {one["name"] for one in old if not one["default"]}
        new = [one | {"default": None} if one["name"] in required else one for one in today[path]]
        positional = [one for one in old if one["positional"]]
        assert new[: len(positional)] == positional, path
        assert [one for one in old if one not in new] == [], path
        assert all(one["default"] for one in new if one not in old), path


async def test_every_javascript_export_and_method_is_still_offered():
    output = await run_script(JAVASCRIPT_NAMES, *map(javascript_sdk, VERSIONS))
    before, today = (set(json.loads(line)) for line in output.splitlines())
    assert "Room.raiseMotion" in before
    assert before - today == set()


@pytest.mark.parametrize("file", ["sdk/protocol.d.ts", "types/tapage.d.ts", "types/react.d.ts"])
def test_every_typescript_type_is_still_offered(file):
    exported = re.compile(r"^export (?:type|interface|declare function) (\w+)", re.MULTILINE)
    before, today = (
        set(exported.findall((root_of(version) / "client_sdk/js" / file).read_text("utf-8")))
        for version in VERSIONS
    )
    assert before and before - today == set()


async def test_the_modules_that_a_board_imports_have_all_their_names(server, browser):
    rows = re.findall(r"^\| `[./]+(kit/\w+\.js)` \|(.*)", section("What to import"), re.MULTILINE)
    assert len(rows) == 3
    of_a_translator = {"t", "say", "has"}
    shared = quoted_names(rows[0][1]) - of_a_translator
    page = await open_page(browser, server.port, "/")
    for module, text in rows:
        exported = await page.evaluate("url => import(url).then(Object.keys)", f"/{module}")
        assert (shared | quoted_names(text)) - of_a_translator - set(exported) == set(), module
    script = 'import("/kit/board.js").then((kit) => Object.keys(kit.translator({ en: {} })))'
    assert of_a_translator <= set(await page.evaluate(script))


@pytest.mark.parametrize("title", ["The board", "Controls", "Recap"])
def test_the_pages_still_know_each_export_of_a_board(title):
    hooks = quoted_names(" ".join(re.findall(r"^\| (`[^|]+)\|", section(title), re.MULTILINE)))
    sources = (ROOT / "server/tapage_server/web").rglob("*.js")
    known = {name for one in sources for name in re.findall(r"\w+", one.read_text("utf-8"))}
    assert hooks and hooks - known == set()


async def test_the_files_that_it_names_are_still_served(server):
    documents = ("schema", "asyncapi", "openapi", "decks", "games")
    for path in ("/sdk/tapage.js", *(f"/{name}.json" for name in documents)):
        assert (await fetch(server.port, path)).status == 200, path


async def test_todays_javascript_sdk_takes_every_released_option(url):
    script = """
        const kept = new Map();
        const storage = { getItem: (key) => kept.get(key) ?? null, setItem: kept.set.bind(kept) };
        const options = { timeoutMs: 20000, heartbeatMs: 4000, storage, storageKey: "seats" };
        const client = new Client([args[0]], options);
        const password = "open";
        const host = await client.createRoom({ game: "poing", name: "Ana", password });
        const { code } = host;
        const guest = await client.joinRoom({ code, name: "Bob", password, secret: "my secret" });
        const watcher = await client.watchRoom({ code, password, after_seq: 0 });
        await client.watchRoom({ key: (await host.createKey({ scope: "overlay" })).key });
        await watcher.waitFor((view) => view.players.length === 2, {
          signal: AbortSignal.timeout(20000),
        });
        const { subscribe, getSnapshot } = watcher;
        subscribe((view) => assert.equal(view, getSnapshot()))();
        await client.rejoinRoom({ token: guest.token, after_seq: guest.seq });
        await guest.waitClosed();
        assert.equal(guest.closeCode, 4000);
        assert.equal((await client.resumeRoom({ code })).you, guest.you);
        assert.deepEqual([...kept.keys()], ["seats"]);
        client.close();
    """
    assert await run_script(script, url) == ""
