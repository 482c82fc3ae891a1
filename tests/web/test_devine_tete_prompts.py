"""What a phone shows to whoever answers and tells whoever guesses, in both languages."""

import csv
from pathlib import Path

import pytest
from playwright.async_api import expect

from tapage_server.games import devine_tete
from tests.web.dock_changes import game_on_a_phone
from tests.web.test_places import EDGES, overlap, resize
from tests.web.thumb import sent

COUNT_IT = {"en": "Count it", "fr": "Valider"}
ALOUD = {"en": "aloud", "fr": "à voix haute"}
LONG = "Am I mostly known for having been in a lot of very famous American films in the nineties?"
PACKS = Path(devine_tete.__file__).parent / "cards"
# The deal is random, so each card's words are tried in the place of the one that was dealt.
CUT_CARDS = """(board, cards) => cards.filter(({ name, description }) => {
  board.querySelector(".active b").textContent = name
  board.querySelector(".active p").textContent = description
  const bottom = one => one.getBoundingClientRect().bottom
  return [...board.querySelectorAll(".forehead")].some(one => bottom(one) > bottom(board))
})"""


@pytest.fixture(params=COUNT_IT)
def locale(request):
    return request.param


@pytest.fixture
async def game(browser, dial, locale):
    async with game_on_a_phone(browser, dial, locale=locale, reduced_motion="reduce") as game:
        yield game


async def test_whoever_answers_sees_the_question_and_the_card_whole(game, locale):
    page = game.page
    packs = [path.read_text("utf-8") for path in PACKS.glob(f"*.{locale}.csv")]
    cards = [card for pack in packs for card in csv.DictReader(pack.splitlines())]
    assert cards
    await game.open("devine_tete", first="p4", language=locale)
    await game.me.do("start_game")
    await game.players[3].do("ask", text=LONG)
    await page.locator("button.yes").wait_for()
    for size in ((320, 568), (360, 640), (740, 360)):
        await resize(page, *size)
        words, ring = [
            await page.locator(one).evaluate(EDGES) for one in (".said", ".bubble .ring")
        ]
        assert not overlap(words, ring)
        await expect(page.locator(".question")).to_be_in_viewport(ratio=0.99)
        assert await page.locator(".board").evaluate(CUT_CARDS, cards) == []


async def test_a_yes_to_a_guess_tells_the_guesser_what_finds_the_card(game, locale):
    await game.open("devine_tete")
    await game.me.do("start_game")
    for kind, opponent, told in (("guess", 1, True), ("ask", 2, False)):
        await game.me.do(kind, text="that one with the hat")
        await game.players[opponent].until(lambda view: view["question"])
        await game.players[opponent].do("answer", answer="yes")
        await expect(game.page.locator(".clue")).to_have_count(opponent)
        assert (COUNT_IT[locale] in await game.page.locator("h1").inner_text()) == told


async def test_a_guesser_who_talks_is_told_to_say_the_name_aloud(game, locale):
    page = game.page
    await game.open("devine_tete", "spoken")
    await game.me.do("start_game")
    await expect(page.locator("h1")).to_contain_text(ALOUD[locale])
    await sent(page)
    await page.locator("[data-key=guess]").tap()
    await expect(page.locator(".toast", has_text=ALOUD[locale])).to_contain_text(COUNT_IT[locale])
    assert await sent(page) == []
