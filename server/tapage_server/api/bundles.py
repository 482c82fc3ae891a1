"""The scripts that `npm run bundle` made. They are served unless a source has changed since."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from tapage_server.api import sources

BUILT = Path(__file__).parents[1] / "built"


class Manifest(msgspec.Struct):
    versions: dict[str, str]
    sources: dict[str, str]


class Bundles(NamedTuple):
    folder: Path
    versions: dict[str, str]
    """By path, for the pages' scripts. Files that import each other have the same."""
    sources: dict[Path | None, str]
    """The hash that each had."""

    def stand_in_for(self, source: Path) -> bool:
        """Whether this is a script from one of the folders that were bundled."""
        return source.suffix == ".js" and any(
            other and other.suffix == ".js" and other.parent == source.parent
            for other in self.sources
        )


def current() -> Bundles | None:
    """None if the sources have changed. Pages then load those, module by module."""
    return _check() if sources.IS_CHECKOUT else _check_once()


def _check() -> Bundles | None:
    try:
        bundles = _read(BUILT, sources.hash_of_file(BUILT / "manifest.json"))
        hashes = bundles.sources.items()
        same = all(file and sources.hash_of_file(file) == built for file, built in hashes)
    except FileNotFoundError:
        return None
    return bundles if same and bundles.sources.keys() >= set(sources.WEB.glob("*.html")) else None


_check_once = cache(_check)


@lru_cache(maxsize=1)
def _read(folder: Path, manifest_hash: str) -> Bundles:
    """The hash is only part of the cache's key."""
    manifest = msgspec.json.decode((folder / "manifest.json").read_bytes(), type=Manifest)
    hashes = {sources.source_of(path): built for path, built in manifest.sources.items()}
    return Bundles(folder, manifest.versions, hashes)
