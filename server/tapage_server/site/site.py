"""The site as its settings describe it, read once as the server starts."""

from pathlib import Path
from urllib.parse import urlsplit

from tapage_server.config import Config
from tapage_server.site.folder import Folder, read_folder
from tapage_server.site.pictures import SMALL_ICON


class Site:
    """Raises Failure if its folder is bad."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.name = " ".join(config.site_name.split())
        self.url = _public_url(config)
        """It ends with a slash, unless it is empty."""
        directory = config.site_dir
        self.folder = read_folder(Path(directory).expanduser()) if directory else Folder()

    @property
    def logo(self) -> str | None:
        """Its path, from the base path."""
        names = (name for name in ("logo.svg", "logo.png") if name in self.folder.pictures)
        return next((f"site/{name}" for name in names), None)

    @property
    def icon(self) -> str:
        """A tab's."""
        return SMALL_ICON.path if "logo.png" in self.folder.pictures else self.logo or "icon.svg"

    @property
    def takes_reports(self) -> bool:
        return bool(self.config.api_key or self.config.webhook_url)


def _public_url(config: Config) -> str:
    """A request's Host is never used in its place: a shared cache could keep a forged one."""
    if not config.site_url:
        return ""
    url = urlsplit(config.site_url)
    return f"{url.scheme}://{url.netloc}{url.path.rstrip('/') or config.prefix()}/"
