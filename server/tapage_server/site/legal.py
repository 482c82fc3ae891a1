"""The legal page: the operator's text, then the account of what is stored."""

from html import escape

from tapage_protocol.v1.room import Language
from tapage_server.site.languages import Words, other_than
from tapage_server.site.previews import PREVIEWS
from tapage_server.site.site import Site
from tapage_server.site.stored_data import account

_OTHER_LANGUAGE = Words("Français", "English")


def title(site: Site, language: Language) -> str:
    return PREVIEWS["legal"].title.in_language(language).format(site.name)


def body(site: Site, language: Language, logo_url: str | None) -> str:
    # The library is loaded for the first visitor of this page.
    from tapage_server.site.markdown import to_html

    other, texts = other_than(language), site.folder.legal
    written_in = language if language in texts else other
    notice = f'<article lang="{written_in}">{to_html(texts[written_in])}</article>' if texts else ""
    logo = f'<img src="{logo_url}" alt="">' if logo_url else ""
    return (
        f'<header><a class="home" href="./?lang={language}">{logo}{escape(site.name)}</a>'
        f'<a href="legal?lang={other}" lang="{other}">{_OTHER_LANGUAGE.in_language(language)}</a>'
        f'</header><main>{notice}<article id="stored">{to_html(account(site, language))}</article>'
        "</main>"
    )
