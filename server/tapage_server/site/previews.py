"""What a chat app shows for a link to one of our pages.

It is the same for every room and recap. Their codes follow the link's `#`, which no server is sent.
"""

from html import escape
from typing import NamedTuple

from tapage_protocol.v1.room import Language
from tapage_server.site.languages import Words
from tapage_server.site.pictures import PREVIEW


class Preview(NamedTuple):
    title: Words
    description: Words

    def description_in(self, language: Language | None) -> str:
        """Most chat apps ask for no language, and get both."""
        words = self.description
        return words.in_language(language) if language else f"{words.fr} {words.en}"


PREVIEWS = {
    "index": Preview(
        Words("{}", "{}"),
        Words(
            "Come and play: party games in your browser, with no account.",
            "Viens jouer : des jeux de soirée dans ton navigateur, sans compte.",
        ),
    ),
    "recap": Preview(
        Words("Recap · {}", "Récap · {}"),
        Words("See who won, and watch the replay.", "Découvre qui a gagné, et revois la partie."),
    ),
    "audience": Preview(
        Words("Live · {}", "En direct · {}"),
        Words("Watch the game, and take part.", "Regarde la partie, et participe."),
    ),
    "legal": Preview(
        Words("Legal and privacy · {}", "Mentions légales · {}"),
        Words(
            "What this site keeps, and for how long.", "Ce que ce site garde, et combien de temps."
        ),
    ),
}


def tags(preview: Preview, site_name: str, language: Language | None, image_url: str) -> str:
    """There is no og:url: an app that links to it would drop the room's code from the link."""
    title = preview.title.in_language(language or "fr").format(site_name)
    description = preview.description_in(language)
    open_graph = {
        "type": "website",
        "site_name": site_name,
        "title": title,
        "description": description,
        "image": image_url,
        "image:type": "image/png",
        "image:width": str(PREVIEW.width),
        "image:height": str(PREVIEW.height),
        "image:alt": site_name,
    }
    named = {
        "description": description,
        "twitter:card": "summary_large_image",
        "twitter:title": title,
        "twitter:description": description,
        "twitter:image": image_url,
    }
    return "".join(
        [f'<meta property="og:{key}" content="{escape(text)}">' for key, text in open_graph.items()]
        + [f'<meta name="{key}" content="{escape(text)}">' for key, text in named.items()]
    )
