"""What a phone shows to whoever answers and tells whoever guesses, in both languages."""

import pytest
from playwright.async_api import expect

from tests.web.dock_changes import game_on_a_phone
from tests.web.test_places import EDGES, overlap, resize
from tests.web.thumb import sent

COUNT_IT = {"en": "Count it", "fr": "Valider"}
ALOUD = {"en": "aloud", "fr": "à voix haute"}
LONG = "Am I mostly known for having been in a lot of very famous American films in the nineties?"


@pytest.fixture(params=COUNT_IT)
def locale(request):
    return request.param


@pytest.fixture
async def game(browser, dial, locale):
    async with game_on_a_phone(browser, dial, locale=locale, reduced_motion="reduce") as game:
        yield game


async def test_whoever_answers_sees_the_question_and_the_card_whole(game, locale):
    page = game.page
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
        for part in await page.locator(".question, .forehead").all():
            await expect(part).to_be_in_viewport(ratio=0.99, timeout=2000)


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
