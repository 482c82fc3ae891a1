"""The operator's Markdown, as HTML that can run nothing."""

import re
from functools import lru_cache

from markdown_it import MarkdownIt

_SCHEME = re.compile(r"([^/?#]*):")
_SAFE_SCHEMES = ("http", "https", "mailto", "tel")


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """The library refuses a few schemes, and we allow a few. A refused link stays as text."""
        scheme = _SCHEME.match(url)
        return scheme is None or scheme[1].lower() in _SAFE_SCHEMES


@lru_cache(maxsize=4)
def to_html(text: str) -> str:
    parser = _Markdown("js-default", {"html": False})
    tokens = parser.parse(text)
    # A table's columns are aligned by a style attribute, which the page's policy refuses.
    for token in tokens:
        if style := token.attrs.pop("style", None):
            token.attrSet("class", str(style).removeprefix("text-align:"))
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html
