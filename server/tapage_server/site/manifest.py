"""The web app manifest, by which a browser installs the site on a home screen."""

from collections.abc import Callable

from tapage_protocol.codec import JSON
from tapage_server.site.pictures import LARGE_ICON, MASKABLE_ICON, SMALL_ICON
from tapage_server.site.previews import PREVIEWS
from tapage_server.site.site import Site

PATH = "manifest.webmanifest"


def manifest(site: Site, versioned: Callable[[str], str]) -> bytes:
    """Its addresses are relative, so it holds under any base path."""
    icons = [
        {
            "src": versioned(icon.path),
            "sizes": f"{icon.width}x{icon.height}",
            "type": "image/png",
            "purpose": "maskable" if icon is MASKABLE_ICON else "any",
        }
        for icon in (SMALL_ICON, LARGE_ICON, MASKABLE_ICON)
    ]
    return JSON.encode(
        {
            "name": site.name,
            "short_name": site.name,
            "description": PREVIEWS["index"].description_in(None),
            "start_url": "./",
            "scope": "./",
            "display": "standalone",
            "background_color": site.folder.background,
            "theme_color": site.folder.background,
            "icons": icons,
        }
    )
