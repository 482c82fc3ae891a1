"""The bot on the page about writing one."""

import asyncio
import re
import sys
from pathlib import Path

from testkit.bare import seat

PAGE = Path(__file__).parents[2] / "docs/build/python-sdk.md"


async def test_it_answers_guesses_gives_up_and_stops_with_the_game(dial, url):
    section = PAGE.read_text("utf-8").split("## Writing a bot")[1]
    source = re.search(r"```python\n(.*?)```", section, re.DOTALL)[1]
    (host,) = await seat(dial, [url], 1, "devine_tete", language="fr", tokens=9)
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", source, host.view["code"], url)
    await host.until(lambda view: "start_game" in view["actions"])
    await host.do("start_game", first="p2")
    while host.view["active"] == "p2":
        await (host.do("answer", answer="no") if "answer" in host.view["actions"] else host.next())
    await host.do("ask", text="Am I tall?")
    await host.until(lambda view: view["clues"]["p1"])
    assert host.view["clues"]["p1"][0]["answer"] == "maybe" and host.told("card_given_up")
    await host.do("end_game")
    assert await bot.wait() == 0
