"""The pictures that other programs show for the site. Ours are in web/site, by the same names."""

from typing import NamedTuple


class Picture(NamedTuple):
    name: str
    width: int
    height: int
    filled: float
    """How much of its width and height the logo may take."""

    @property
    def path(self) -> str:
        return f"site/{self.name}"


PREVIEW = Picture("preview.png", 1200, 630, 0.7)
APPLE_ICON = Picture("icon-180.png", 180, 180, 0.8)
SMALL_ICON = Picture("icon-192.png", 192, 192, 0.9)
LARGE_ICON = Picture("icon-512.png", 512, 512, 0.9)
# Android may crop it to a circle of 80% of its width, and this is the square inside that circle.
MASKABLE_ICON = Picture("icon-maskable.png", 512, 512, 0.56)
PICTURES = (PREVIEW, APPLE_ICON, SMALL_ICON, LARGE_ICON, MASKABLE_ICON)
