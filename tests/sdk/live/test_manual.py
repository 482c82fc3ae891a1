"""The examples of docs/build/python-sdk.md run as printed."""

import ast
import asyncio
import re
import sys
from asyncio.subprocess import PIPE, STDOUT
from pathlib import Path

MANUAL = Path(__file__).parents[3] / "docs/build/python-sdk.md"
QUICK_START, VIEWS, KEYS, *_ = re.findall(
    r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL
)


async def python(*args):
    process = await asyncio.create_subprocess_exec(
        sys.executable, *args, stdout=PIPE, stderr=STDOUT
    )
    try:
        output, _ = await asyncio.wait_for(process.communicate(), 30)
    finally:
        if process.returncode is None:
            process.kill()
    assert process.returncode == 0, output.decode()
    return output.decode()


async def test_the_quick_start_plays_a_proposal(url):
    assert "ws://localhost:8765/ws" in QUICK_START
    output = await python("-c", QUICK_START.replace("ws://localhost:8765/ws", url))
    assert re.fullmatch(r"Card: .+\nAccepted!\n", output)


async def test_the_key_example_makes_a_room_where_the_view_example_sees_the_cards(direct, capsys):
    host = await direct.create_room("devine_tete", name="Ana")
    bob = await direct.join_room(host.code, "Bob")
    await host.start_game()
    names = {"host": host, "client": direct}
    await eval(compile(KEYS, MANUAL, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
    exec(VIEWS, {"room": host})
    card = names["stream"].view.cards[bob.you]
    assert capsys.readouterr().out == f"Ana ?\nBob {card.name}\n"
