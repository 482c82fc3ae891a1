"""The README's example runs, and the docs' links lead somewhere."""

import asyncio
import re
import sys
from pathlib import Path

import pytest

from tapage_server.games.poing.cards import builtin_deck

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


async def test_the_sdk_example_prints_a_card(url):
    (example,) = re.findall(r"```python\n(.*?)```", PAGES[0].read_text("utf-8"), re.DOTALL)
    script = example.replace("ws://localhost:8765/ws", url)
    assert script != example
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-X", "utf8", "-c", script, stdout=asyncio.subprocess.PIPE
    )
    stdout, _ = await process.communicate()
    assert process.returncode == 0
    card = stdout.decode().strip().partition(": ")[2]
    assert card in {card.text for card in builtin_deck("en").values()}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
