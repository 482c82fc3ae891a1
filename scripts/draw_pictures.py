"""Remakes the default pictures in web/site, from web/icon.svg and scripts/preview.svg."""

import asyncio
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from tapage_server.api.sources import WEB
from tapage_server.site.drawing import pictures_of
from tapage_server.site.folder import DEFAULT_BACKGROUND
from tapage_server.site.pictures import PICTURES, PREVIEW
from testkit.chromium import launch


async def as_png(svg: Path, width: int, height: int) -> bytes:
    async with async_playwright() as playwright, await launch(playwright) as browser:
        page = await browser.new_page(viewport={"width": width, "height": height})
        await page.goto(svg.resolve().as_uri())
        return await page.screenshot(omit_background=True)


async def main() -> None:
    drawn = pictures_of(await as_png(WEB / "icon.svg", 1024, 1024), DEFAULT_BACKGROUND)
    preview = Path(__file__).with_name("preview.svg")
    drawn[PREVIEW.name] = await as_png(preview, PREVIEW.width, PREVIEW.height)
    for picture in PICTURES:
        flat = Image.open(BytesIO(drawn[picture.name])).convert("RGB")
        flat.quantize(128, Image.Quantize.MAXCOVERAGE).save(WEB / picture.path, optimize=True)


asyncio.run(main())
