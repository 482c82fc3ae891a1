"""An operator's `--site-dir`."""

import re
from io import BytesIO
from pathlib import Path

from PIL import Image

MANUAL = (Path(__file__).parents[1] / "docs/host/public-site.md").read_text("utf-8")
THEME = re.search(r"```css\n(.*?)```", MANUAL, re.S)[1]
NIGHT = (0x0B, 0x2B, 0x26)
RED = (200, 30, 40)
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>'
)
AWKWARD_NAME = """L'été </script><b>"&amp;" {0} \\1 Tapage"""


def picture(size=(600, 300), colour=RED, mode="RGB", kind="PNG", **options):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def site_folder(parent, files):
    """Its path, as the setting takes it. A text is saved in UTF-8."""
    (folder := parent / "site").mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return str(folder)
