"""What the pages that read a Twitch chat are told and allowed."""

from urllib.parse import urlsplit

from tapage_server.audience.chat.words import FIST, GUESS
from tapage_server.config import Config
from tapage_server.registry import GAMES

PAGES = ("index", "chat")


def allow_chat(policy: str, config: Config) -> str:
    """The Content-Security-Policy, with the chat's origin among those to connect to."""
    if not config.twitch_chat_url:
        return policy
    url = urlsplit(config.twitch_chat_url)
    return policy.replace("connect-src 'self'", f"connect-src 'self' {url.scheme}://{url.netloc}")


def settings(config: Config) -> dict[str, object]:
    """For `web/twitch/config.js`. The words are only for a streamer to tell their chat."""
    own_words = {}
    for name, game in GAMES.items():
        guess = game.guess_along.chat_words if game.guess_along else ()
        own = {"fist": game.chat_words, "guess": guess}
        own_words[name] = {meaning: typed[0] for meaning, typed in own.items() if typed}
    words = {"fist": FIST, "guess": GUESS}
    return {"url": config.twitch_chat_url, "words": words, "own_words": own_words}
