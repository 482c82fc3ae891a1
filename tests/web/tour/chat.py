"""The chat: on phones, on a tablet and on a television."""

from tests.web.pages import send
from tests.web.party import PHONE, TELEVISION
from tests.web.tour.guide import PATIENT_MS

SMALL, SIDEWAYS = {"width": 320, "height": 568}, {"width": 640, "height": 360}


async def a_talkative_table(guide):
    television, phones = await guide.table("poing", vote_ms=PATIENT_MS, turn_limit_ms=600_000)
    ana, bob, cleo = phones
    lines = guide.pick(
        ("Hi all!", "Anyone played this before? I only know the one with cards on our heads", "Me"),
        (
            "Salut !",
            "Quelqu’un connaît ? Je n’ai joué qu’à celui avec les cartes sur le front",
            "Moi",
        ),
    )
    for page, text in zip(phones, lines, strict=True):
        await page.evaluate("text => tapage.app.room.say({ text })", text)
    await guide.stop("Chat in the lobby", ana, ".chat-line:nth-child(3)")
    await guide.stop("Chat on a television", television, ".talk .chat-line:nth-child(3)")
    await ana.locator(".to-chat").click()
    await guide.stop_with_keyboard("Typing a line", ana, ".talk")
    await guide.sheet("Every line", ana, ".to-history", ".chat-history")
    await send(television, "moderate", word_filter=True, words=["navet"], chat_on_air=True)
    await ana.locator("[name=chat]").fill("navet")
    await ana.keyboard.press("Enter")
    await guide.stop("A refused line", ana, ".refused")
    await ana.locator("[name=chat]").fill("")

    await send(television, "start_game")
    await guide.stop_with_keyboard("Typing a line in play", ana, ".room:has(.stage) .talk")
    await ana.locator(".to-tray").click()
    await ana.locator(".tray button").first.click()
    await guide.stop("Reacting", ana, ".floating span")
    await guide.stop("Chat beside the table", television, ".chat-column .stage")
    for label, size in (("small", SMALL), ("sideways", SIDEWAYS)):
        await bob.set_viewport_size(size)
        await guide.stop(f"Chat in play, {label}", bob, ".board .chat-line")
    await cleo.set_viewport_size(TELEVISION["viewport"])
    await guide.stop("Chat on a tablet", cleo, ".chat-column")
    await cleo.set_viewport_size(PHONE["viewport"])
    await send(television, "end_game")
    await guide.stop("Chat after a game", cleo, ".room:has(.result) > .chat-log")
    await guide.stop("Chat beside a result", television, ".chat-column .result")
