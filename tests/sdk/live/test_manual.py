"""The examples of the SDKs' pages run as printed."""

import ast
import re
import sys

import pytest

from tests.js.node import PACKAGE, ROOT, running


def snippets(language, page):
    text = (ROOT / "docs/build" / page).read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


PYTHON_FISTS, KEYS, VIEWS, *_ = snippets("python", "python-sdk.md")
NODE_FISTS, *_ = snippets("js", "javascript-sdk.md")
SDK = (PACKAGE / "sdk/tapage.js").as_uri()


@pytest.mark.parametrize(
    ("program", "name", "source"),
    [
        ([sys.executable, "-u"], "fists.py", PYTHON_FISTS),
        (["node"], "fists.mjs", NODE_FISTS.replace("tapage-sdk", SDK)),
    ],
    ids=["python", "javascript"],
)
async def test_the_first_example_prints_a_fist(program, name, source, direct, url, tmp_path):
    host = await direct.create_room("poing", name="Ana")
    seats = [host, *[await direct.join_room(host.code, guest) for guest in ("Bob", "Cléo")]]
    (tmp_path / name).write_text(source.replace("ws://localhost:8765/ws", url), "utf-8")
    async with running(*program, name, host.code, cwd=tmp_path) as script:
        assert (await script.stdout.readline()).decode().strip() == f"Watching {host.code}"
        await host.start_game()
        active, voter, _ = sorted(seats, key=lambda seat: seat.you != host.view.active)
        await active.wait_for(lambda view: "propose" in view.actions)
        await active.propose("A giraffe")
        await voter.wait_for(lambda view: "vote" in view.actions)
        await voter.vote(fist=True)
        assert (await script.stdout.readline()).decode().strip() == "Fists: 1 of 2"


async def test_the_key_example_makes_a_room_where_the_view_example_sees_the_cards(direct, capsys):
    host = await direct.create_room("devine_tete", name="Ana")
    bob = await direct.join_room(host.code, "Bob")
    names = {"host": host, "client": direct}
    await eval(compile(KEYS, "python-sdk.md", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
    await host.start_game()
    await names["stream"].wait_for(lambda view: view.cards)
    exec(VIEWS, {"room": host})
    card = names["stream"].view.cards[bob.you]
    assert capsys.readouterr().out == f"Ana ?\nBob {card.name}\n"
