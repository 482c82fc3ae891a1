"""A page's HTML as it is served: with all that it needs to draw, apart from its script."""

import base64
import hashlib
import re
from collections.abc import Callable

from tapage_protocol.codec import JSON
from tapage_server.api.game_list import game_list
from tapage_server.api.sources import WEB

_STYLE_SHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)">')
_ADDRESS = re.compile(r'(<script [^>]*src|<link rel="icon" href)="([^"]+)"')
_GAMES = '<script type="application/json" id="games">'

# Trusted types make the browser refuse innerHTML, so a player's text can't become markup.
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; "
)
_PAGE_POLICY = _POLICY + "style-src 'self' {}; frame-src 'self'; frame-ancestors 'self'"
# OBS injects a streamer's CSS as a style element, and other studios frame their sources. The
# overlay has nothing to click, so a frame around it can trick nobody.
_OVERLAY_POLICY = _POLICY + "style-src 'self' 'unsafe-inline'; font-src data:"


def render(name: str, version_of: Callable[[str], str]) -> tuple[bytes, str]:
    """The page and its Content-Security-Policy. `version_of` takes a file's path."""
    allowed_styles = []

    def inline(link: re.Match[str]) -> str:
        css = (WEB / link[1]).read_text("utf-8")
        digest = base64.b64encode(hashlib.sha256(css.encode()).digest()).decode()
        allowed_styles.append(f"'sha256-{digest}'")
        # The empty link keeps the sheet's place, since the games' own are inserted by it.
        return f'<style>{css}</style><link rel="stylesheet" data-from="{link[1]}">'

    html = (WEB / f"{name}.html").read_text("utf-8")
    html = _ADDRESS.sub(lambda tag: f'{tag[1]}="{tag[2]}?v={version_of("/" + tag[2])}"', html)
    html = _STYLE_SHEET.sub(inline, html)
    # Without a `<`, no game's title can end the element.
    html = html.replace(_GAMES, _GAMES + JSON.encode(game_list()).decode().replace("<", "\\u003c"))
    policy = _OVERLAY_POLICY if name == "overlay" else _PAGE_POLICY.format(" ".join(allowed_styles))
    return html.encode(), policy
