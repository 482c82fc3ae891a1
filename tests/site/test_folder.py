"""`--site-dir`, with files as people save them, and with bad ones."""

import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from tapage_server.site.folder import DEFAULT_BACKGROUND, read_folder
from tapage_server.site.pictures import PICTURES
from tapage_server.terminal.failure import Failure
from testkit.site_folder import NIGHT, RED, SVG, THEME, picture, site_folder

NOTICE = "# Mentions légales\n\nÉdité à Besançon par « L’Œuvre », au capital de 100 €.\n"


@pytest.fixture
def read(tmp_path):
    return lambda files: read_folder(Path(site_folder(tmp_path, files)))


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_texts_are_read_however_they_were_saved(read, encoding, newline):
    css = 'h1::after {\n  content: "déjà l’été";\n}\n'
    svg = SVG.replace("<circle", "<title>Le café d’à côté</title>\n<circle")
    declared = f'<?xml version="1.0" encoding="{encoding}"?>{svg}'
    texts = {"Legal.FR.md": NOTICE, "THEME.css": css, "Logo.SVG": declared}
    folder = read({name: t.replace("\n", newline).encode(encoding) for name, t in texts.items()})
    assert (folder.legal, folder.theme) == ({"fr": NOTICE}, css)
    assert folder.pictures == {"logo.svg": svg.encode()}


def test_an_empty_text_counts_as_none(read, caplog):
    folder = read({"legal.en.md": "", "legal.fr.md": "\ufeff \r\n", "theme.css": ""})
    assert (folder.legal, folder.theme) == ({}, "")
    assert [said.endswith(".md' is ignored: it is empty.") for said in caplog.messages] == [
        True
    ] * 2


@pytest.mark.parametrize(
    ("logo", "colour"),
    [
        (picture(), RED),
        (picture((16, 16), (*RED, 255), "RGBA"), RED),
        (picture((3000, 2000), RED, "P"), RED),
        (picture(colour=(*RED, 0), mode="RGBA"), NIGHT),
        (picture(colour=128 * 257, mode="I;16"), (128, 128, 128)),
        (picture(colour="white", kind="JPEG"), (255, 255, 255)),
        (picture(kind="WEBP", lossless=True), RED),
    ],
    ids=["wide", "tiny", "large", "clear", "16 bits", "JPEG", "WebP"],
)
def test_the_icons_and_the_preview_are_the_logo_on_the_themes_background(read, logo, colour):
    pictures = read({"Logo.PNG": logo, "theme.css": THEME}).pictures
    for name, width, height, _ in PICTURES:
        drawn = opened(pictures[name])
        assert drawn.size == (width, height)
        assert drawn.getpixel((width // 2, height // 2)) == colour
        assert drawn.getpixel((0, 0)) == NIGHT
    assert opened(pictures["logo.png"]).height <= 256


def test_a_photo_is_turned_upright_and_loses_its_metadata(read):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "Camille Martin"})
    pictures = read({"logo.png": picture((200, 100), exif=exif)}).pictures
    assert opened(pictures["logo.png"]).size == (100, 200)
    assert not any(b"Camille" in png for png in pictures.values())


def test_a_photo_gives_light_pictures(read):
    grain = [Image.effect_noise((1500, 1000), 30) for _ in "RGB"]
    Image.merge("RGB", grain).save(photo := BytesIO(), "PNG", compress_level=1)
    assert max(map(len, read({"logo.png": photo.getvalue()}).pictures.values())) < 300_000


@pytest.mark.parametrize(
    ("css", "background"),
    [
        (":root{--night:#ABC}", "#ABC"),
        (":root { --night: #111111; --night: #222222 } /* --night: #333333 */", "#222222"),
        (":root { --night: teal }", DEFAULT_BACKGROUND),
    ],
)
def test_the_background_is_the_themes(read, css, background):
    assert read({"theme.css": css}).background == background


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("logo.png", b"", "isn't a PNG picture"),
        ("logo.png", SVG, "isn't a PNG picture"),
        ("logo.png", picture()[:200], "it is damaged"),
        ("logo.png", picture((10_000, 10_000), 0, "1"), "over 40 million pixels"),
        ("logo.svg", SVG[:-3], "isn't an SVG picture"),
        ("logo.svg", "<svg></svg>", "must start with <svg xmlns="),
        ("logo.svg", picture(), "Save it as UTF-8"),
        ("theme.css", " " * 500_001, "over 500 kB"),
        ("legal.fr.md", b"%PDF-1.7\n", "isn't plain text"),
        ("legal.fr.md", b"{\\rtf1 Mentions}", "isn't plain text"),
        ("legal.fr.md", NOTICE.replace("ç", "\ufffd"), "line 3 has a damaged character"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_bad_file_is_named_with_its_fault(read, name, content, cause):
    with pytest.raises(Failure, match=f"--site-dir: can't use .*{name}.*{cause}"):
        read({name: content})


def test_a_folder_in_a_files_place_is_refused(tmp_path):
    (tmp_path / "logo.png").mkdir()
    with pytest.raises(Failure, match=r"logo\.png.*isn't a file"):
        read_folder(tmp_path)


def test_two_spellings_of_a_name_are_refused(read):
    with pytest.raises(Failure, match=r"both Theme\.css and theme\.css"):
        read({"theme.css": "", "Theme.css": ""})


def test_each_file_that_is_ignored_is_named_unless_it_is_hidden(read, caplog):
    ignored = ["legal.de.md", "legal.fr.md.txt", "logo.jpg"]
    read(dict.fromkeys([*ignored, ".DS_Store", "theme.css"], ""))
    assert len(caplog.messages) == len(ignored)
    for name, message in zip(ignored, caplog.messages, strict=True):
        assert f"{name}' is ignored" in message and "logo.png" in message


@pytest.mark.parametrize("flags", [[], ["--workers=2"]])
@pytest.mark.parametrize("folder", ["site", "missing", "site/notes.txt"])
def test_a_bad_folder_stops_the_start_with_one_line(tmp_path, redis_url, flags, folder):
    site_folder(tmp_path, {"logo.png": "?", "notes.txt": ""})
    serve = [sys.executable, "-m", "tapage_server", "serve", "--port=0", f"--redis={redis_url}"]
    command = [*serve, f"--site-dir={tmp_path / folder}", *flags]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (1, "")
    assert "--site-dir: can't" in line and str(tmp_path / folder) in line


def test_a_server_starts_without_the_libraries_for_pictures_and_markdown(tmp_path):
    folder = site_folder(tmp_path, {"legal.fr.md": NOTICE, "logo.svg": SVG})
    code = f"""if True:
        import sys
        from tapage_server.hosting.server import Config, Server
        Server(Config(site_dir={folder!r}))
        print(sys.modules.keys() & {{"PIL", "markdown_it"}})"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
