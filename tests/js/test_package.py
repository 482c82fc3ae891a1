"""The npm package, as someone who installs it gets it."""

import asyncio
import json
import re
import shutil

import pytest

from tapage_protocol.v1 import catalog
from tests.js.node import PACKAGE, ROOT, run, run_script

TSC = ROOT / "node_modules/.bin/tsc"
WS = ROOT / "node_modules/ws"
"""Installed from here, so that no test needs a registry."""
STRICT = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"]

TYPED = """\
import { Client, type Room, TapageError } from "tapage-sdk";
import type { PoingView, RoomView, View } from "tapage-sdk/protocol";
import { useRoom } from "tapage-sdk/react";

const client = new Client(["a:1", "b:1"], { storage: sessionStorage, WebSocket });
const room: Room<PoingView> = await client.createRoom({ game: "poing", settings: { games: 2 } });
room.on("fist_vote", (event, { replayed }) => replayed || event.fist_count > 1);
room.subscribe((view) => view.table.map((card) => card.text));
await room.startGame();
await room.vote({ fist: true }).catch((e) => e instanceof TapageError && e.code === "stale_step");
await room.send({ type: "lock_room", locked: true });
const { view } = await client.watchRoom({ key: "K" });
if (view.game === "devine_tete") console.log(view.question?.to);
for await (const event of room.events()) if (event.type === "game_ended") event.winners.length;
const guessing = await client.createRoom({ game: "devine_tete" });
await guessing.ask({ text: "Am I alive?" });
const joined = await client.joinRoom({ code: "BCDFGH", name: "Ana" }, { signal: undefined });
if (joined.view.actions.includes("vote")) await joined.vote({ fist: true });
await (await client.joinRoom({ ticket: "T" })).drum();
const rooms: Room[] = [room, guessing, joined];
const loose: Room<RoomView>[] = rooms;
const approve = <V extends View>(any: Room<V>) => any.vote({ fist: false });
const mocked = (some: Pick<Room, "vote">) => some.vote({ fist: false });
const bound = room.vote.bind(room)({ fist: true });
const can = (action: string) => view.actions.includes(action);
const actions: readonly string[] = view.actions;
const invented: View = { ...view, actions: ["vote"] };
const evening: Room = room;
await evening.changeGame({ game: "devine_tete" });
if (evening.plays("devine_tete")) await evening.ask({ text: `${evening.view.question}` });
else await evening.vote({ fist: true });
const hooked = useRoom((signal) => client.createRoom({ game: "poing" }, { signal }), []);
hooked.view?.table.length;
useRoom(joined).error?.message;
"""
OTHER_GAME = """\
import { Client, type ErrorReason } from "tapage-sdk";
import type { RoomView } from "tapage-sdk/protocol";

declare module "tapage-sdk/protocol" {
  interface ViewMap { hilo: RoomView & { game: "hilo"; low: number; high: number } }
  interface SettingsMap { hilo: { turn_ms: number } }
  interface CommandMap { pick: { type: "pick"; number: number } }
  interface EventMap { number_picked: { type: "number_picked"; number: number } }
  interface CommandMap { HiloVote: { type: "vote"; number: number } }
  interface EventMap { HiloFistVote: { type: "fist_vote"; number: number } }
}
const room = await new Client("a:1").createRoom({ game: "hilo", settings: { turn_ms: 500 } });
room.on("number_picked", (event) => event.number + 1);
await room.send({ type: "pick", number: room.view.low });
room.view.actions.includes("pick");
await room.send({ type: "vote", number: 1 });
room.on("fist_vote", (event) => ("number" in event ? event.number : event.fist_count) + 1);
// @ts-expect-error: it may be either game's.
room.on("fist_vote", (event) => event.fist_count);
// @ts-expect-error: only Tapage's own commands have methods.
room.pick;
const reason: ErrorReason = "not_your_turn";
"""
MISTAKES = [
    'room.on("fist_voted", () => {});',
    'room.on("fist_vote", (event) => event.fist_cuont);',
    "room.vote({ fits: true });",
    "room.vote();",
    "room.startGaem();",
    'room.send({ type: "vote", fist: "yes" });',
    "room.view.question;",
    "room.view.step = 1;",
    "view.table;",
    'client.createRoom({ game: "poing", settings: { vote_sm: 1 } });',
    'client.joinRoom({ code: "BCDFGH" });',
    "guessing.vote({ fist: true });",
    'room.ask({ text: "Am I alive?" });',
    'if (joined.plays("devine_tete")) joined.vote({ fist: true });',
    'joined.plays("pong");',
    'view.actions.includes("voet");',
    'room.view.actions.includes("voet");',
    "hooked.room?.giveUp();",
    "hooked.view.table;",
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    offline = ["--offline", "--no-audit", "--no-update-notifier", "--cache", folder / ".cache"]

    async def install():
        await run("npm", "pack", PACKAGE, WS, *offline, cwd=folder)
        await run("npm", "install", "--prefix", folder, *folder.glob("*.tgz"), *offline, cwd=folder)

    asyncio.run(install())
    return folder


async def test_the_tarball_runs_the_node_example(project, url):
    shutil.copy(ROOT / "examples/node_script.mjs", project)
    output = await run("node", "node_script.mjs", url, cwd=project)
    assert re.fullmatch(r"(Card: .+\n)+Accepted!\n", output)
    licence = project / "node_modules/tapage-sdk/LICENSE"
    assert licence.read_text() == (ROOT / "LICENSE").read_text()


async def test_the_repositorys_git_url_installs_the_sdk_and_needs_only_ws(tmp_path):
    repository, folder = tmp_path / "repository", tmp_path / "project"
    shutil.copytree(PACKAGE, repository / "client_sdk/js")
    for name in ("package.json", "package-lock.json", "pyproject.toml", "LICENSE"):
        shutil.copy(ROOT / name, repository)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "Add the SDK"]):
        await run("git", *command, cwd=repository)
    offline = ["--offline", "--no-audit", "--no-update-notifier", "--cache", tmp_path / "cache"]
    sources = (f"git+{repository.as_uri()}", "--install-links", WS)
    await run("npm", "install", "--prefix", folder, *sources, *offline)

    assert {path.name for path in (folder / "node_modules").glob("[!.]*")} == {"tapage-sdk", "ws"}
    assert not (folder / "node_modules/tapage-sdk/pyproject.toml").exists()
    script = 'import { Client } from "tapage-sdk"; new Client("a:1");'
    await run("node", "--input-type=module", "-e", script, cwd=folder)
    (folder / "good.mts").write_text(TYPED)
    await run(TSC, *STRICT, "good.mts", cwd=folder)


def test_bundlers_for_browsers_are_told_to_skip_every_file_that_needs_node():
    needs_node = re.compile(r'^import .* from "(ws|node:.*)";|import\("(ws|node:.*)"\)', re.M)
    files = [one for one in PACKAGE.glob("sdk/*.js") if needs_node.search(one.read_text("utf-8"))]
    manifest = json.loads((PACKAGE / "package.json").read_text())
    assert manifest["browser"] == {f"./sdk/{one.name}": False for one in files} != {}
    assert manifest["dependencies"].keys() == {"ws"}


def test_the_root_manifest_describes_the_same_package():
    text = (ROOT / "package.json").read_text().replace("client_sdk/js/", "")
    root, sdk = json.loads(text), json.loads((PACKAGE / "package.json").read_text())
    for key in sdk.keys() - {"scripts"}:
        assert root[key] == sdk[key], key


async def test_typescript_accepts_good_code_and_refuses_each_mistake(project):
    (project / "good.mts").write_text(TYPED)
    await run(TSC, *STRICT, "good.mts", cwd=project)
    (project / "bad.mts").write_text(TYPED + "\n".join(MISTAKES))
    output = await run(TSC, *STRICT, "bad.mts", cwd=project, succeeds=False)
    lines = {int(line) for line in re.findall(r"^bad\.mts\((\d+),", output, re.MULTILINE)}
    assert [(TYPED.splitlines() + MISTAKES)[line - 1] for line in sorted(lines)] == MISTAKES


async def test_typescript_can_be_told_of_another_game(project):
    (project / "hilo.mts").write_text(OTHER_GAME)
    await run(TSC, *STRICT, "hilo.mts", cwd=project)


async def test_the_declarations_are_those_of_the_source(tmp_path):
    await run(TSC, "-p", PACKAGE / "tsconfig.types.json", "--outDir", tmp_path)
    fresh, kept = (
        {path.name: path.read_text() for path in folder.iterdir() if path.name != "protocol.d.ts"}
        for folder in (tmp_path, PACKAGE / "types")
    )
    assert kept == fresh, "Run `npm run types` in client_sdk/js."


async def test_the_commands_that_carry_a_step_are_those_of_the_games_and_the_audience():
    script = f"""
        import {{ carriesStep }} from "{(PACKAGE / "sdk/commands.js").as_uri()}";
        console.log(args.filter(carriesStep).join(" "));
    """
    stepped = (await run_script(script, *catalog.COMMANDS, "pick")).split()
    of_games = catalog.by_name(kind for game in catalog.GAMES.values() for kind in game.commands)
    assert set(stepped) == {*of_games, "audience_vote", "audience_tally", "audience_guess", "pick"}
