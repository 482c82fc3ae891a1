"""What chat apps and home screens read: the pages' tags, the manifest and their pictures."""

import json
from html.parser import HTMLParser
from io import BytesIO
from urllib.parse import urljoin

import pytest
from PIL import Image

from tapage_sdk import Client
from testkit.http import fetch
from testkit.site_folder import AWKWARD_NAME, RED, SVG, THEME, picture


class Tags(HTMLParser):
    """A page's `meta` contents and `link` addresses, by name."""

    def __init__(self, html):
        super().__init__()
        self.found = {}
        self.feed(html.decode(errors="ignore"))

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = given.get("property") or given.get("name") or given.get("rel")
        self.found[name] = given.get("content") or given.get("href")


async def tags_of(port, path, **headers):
    """Of the page's first 4 kB, since some apps read no further than its start."""
    return Tags((await fetch(port, path, **headers)).body[:4000]).found


async def png_at(port, path):
    response = await fetch(port, path)
    assert response.headers["Content-Type"] == "image/png" and len(response.body) < 300_000
    assert "immutable" in response.headers["Cache-Control"]
    return Image.open(BytesIO(response.body), formats=["PNG"]).convert("RGB")


@pytest.mark.parametrize(
    ("path", "title"), [("/", ""), ("/recap", "Recap · "), ("/audience", "Live · ")]
)
async def test_a_link_unfolds_with_a_title_a_description_and_a_picture(serve, path, title):
    port = await serve(site_name=AWKWARD_NAME, site_url="https://play.example.org")
    tags = await tags_of(port, path, Accept_Language="en")
    assert tags["og:title"] == tags["twitter:title"] == title + AWKWARD_NAME
    assert tags["og:description"] == tags["twitter:description"] == tags["description"] != ""
    assert tags["twitter:card"] == "summary_large_image" and "og:url" not in tags
    assert tags["og:image"] == tags["twitter:image"]
    image = await png_at(port, tags["og:image"].removeprefix("https://play.example.org"))
    assert image.size == (int(tags["og:image:width"]), int(tags["og:image:height"])) == (1200, 630)


async def test_the_description_is_in_the_language_asked_for_or_in_both(server):
    french = (await tags_of(server.port, "/?lang=fr", Accept_Language="en"))["description"]
    english = (await tags_of(server.port, "/?lang=de", Accept_Language="en"))["description"]
    assert french.startswith("Viens jouer") and english.startswith("Come and play")
    assert (await tags_of(server.port, "/"))["description"] == f"{french} {english}"


async def test_a_page_is_the_same_whichever_room_it_is_for_and_whichever_host_is_claimed(server):
    before = (await fetch(server.port, "/")).body
    async with Client(server.url) as client:
        room = await client.create_room("poing", name="Camille")
        forged = dict.fromkeys(("Host", "X_Forwarded_Host", "Forwarded"), "other.example")
        assert (await fetch(server.port, f"/?code={room.code}", **forged)).body == before
    assert Tags(before).found["og:image"].startswith("site/preview.png?v=")


@pytest.mark.parametrize(
    "url", ["https://example.org", "https://example.org/", "https://example.org/party/"]
)
async def test_the_base_path_is_in_the_pictures_address_once(serve, url):
    port = await serve(base_path="/party", site_url=url)
    image = (await tags_of(port, "/party/recap"))["og:image"]
    assert image.startswith("https://example.org/party/site/preview.png?v=")
    await png_at(port, image.removeprefix("https://example.org"))


@pytest.mark.parametrize(
    "files", [{}, {"logo.svg": SVG}, {"logo.png": picture()}], ids=["ours", "svg", "png"]
)
async def test_the_manifest_and_its_icons(serve, files):
    port = await serve(files | {"theme.css": THEME}, site_name=AWKWARD_NAME, base_path="/party")
    tags = await tags_of(port, "/party/")
    response = await fetch(port, address := urljoin("/party/", tags["manifest"]))
    manifest = json.loads(response.body)
    assert address == "/party/manifest.webmanifest"
    assert response.headers["Content-Type"] == "application/manifest+json"
    assert manifest["name"] == AWKWARD_NAME
    assert urljoin(address, manifest["start_url"]) == "/party/"
    assert manifest["theme_color"] == tags["theme-color"] == "#0b2b26"
    icons = [(icon["src"], icon["sizes"]) for icon in manifest["icons"]]
    assert {"192x192", "512x512"} == {sizes for _, sizes in icons}
    for path, sizes in (*icons, (tags["apple-touch-icon"], "180x180")):
        icon = await png_at(port, urljoin(address, path))
        assert f"{icon.width}x{icon.height}" == sizes
        assert (icon.getpixel((icon.width // 2, icon.height // 2)) == RED) == ("logo.png" in files)


async def test_nothing_else_of_the_folder_is_served(serve):
    port = await serve({"notes.json": "{}", "legal.fr.md": "Camille", "logo.svg": SVG})
    for name in ("notes.json", "legal.fr.md", "logo.png", "../site/logo.svg", "%00", ""):
        assert (await fetch(port, f"/site/{name}")).status == 404
