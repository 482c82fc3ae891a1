"""Drawing the site's pictures from its logo."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps

from tapage_server.site.pictures import PICTURES, Picture

MOST_PIXELS = 40_000_000
FULL_COLOUR_BYTES = 50_000
ON_PAGES = (768, 256)
"""The logo is scaled down to fit this, which is sharp on a phone."""


def pictures_of(logo_file: bytes, background: str) -> dict[str, bytes]:
    """Each as a PNG, by file name. Raises ValueError if the logo can't be read."""
    logo = _open(logo_file)
    pictures = {picture.name: _png(_draw(picture, logo, background)) for picture in PICTURES}
    logo.thumbnail(ON_PAGES)
    return pictures | {"logo.png": _png(logo)}


def _open(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            # People rename a photo, or a picture that they saved from the web.
            image: Image.Image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        image = ImageOps.exif_transpose(image)
    except Image.DecompressionBombError:
        raise ValueError(f"it has over {MOST_PIXELS // 10**6} million pixels") from None
    except (OSError, SyntaxError, ValueError):
        raise ValueError("it isn't a PNG picture, or it is damaged") from None
    if image.mode == "I;16":
        # Converting 16-bit greys would clip them to white.
        image = image.point(lambda grey: grey / 257)
    logo = image.convert("RGBA")
    logo.thumbnail((1200, 1200))
    # A file's metadata may name its author, or the place of a photo.
    logo.info = {}
    return logo


def _draw(picture: Picture, logo: Image.Image, background: str) -> Image.Image:
    scale = picture.filled * min(picture.width / logo.width, picture.height / logo.height)
    width, height = (max(1, round(side * scale)) for side in logo.size)
    scaled = logo.resize((width, height), Image.Resampling.LANCZOS)
    # iOS and some chat apps would fill what is transparent with black.
    canvas = Image.new("RGB", (picture.width, picture.height), background)
    canvas.paste(scaled, ((picture.width - width) // 2, (picture.height - height) // 2), scaled)
    return canvas


def _png(image: Image.Image) -> bytes:
    image.save(file := BytesIO(), "PNG")
    # A photo would slow the first screen, and some chat apps skip a heavy picture.
    if file.tell() > FULL_COLOUR_BYTES:
        image.quantize(256, Image.Quantize.FASTOCTREE).save(file := BytesIO(), "PNG")
    return file.getvalue()
