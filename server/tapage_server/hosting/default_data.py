"""Where a server keeps its rooms when no store is named: a data folder for each port."""

import os
from collections.abc import Callable
from itertools import count
from pathlib import Path

from msgspec.structs import replace
from platformdirs import user_data_path

from tapage_server.config import Config
from tapage_server.store.contract import StoreUnavailable
from tapage_server.store.sqlite.folder import FolderInUse
from tapage_server.terminal.failure import Failure

CHECKOUT = "TAPAGE_CHECKOUT"
"""`scripts/serve` sets this variable to the checkout's path."""

_ADVICE = 'Name a folder with --data DIR, or keep rooms in memory with --data "".'


def serve_from_default_folder(config: Config, serve: Callable[[Config], int]) -> int:
    """Any number of servers can ask for port 0, so each takes the first folder that is free."""
    folder = _parent_folder() / str(config.port)
    numbers = count(2)
    while True:
        try:
            return serve(replace(config, data=str(folder)))
        except FolderInUse:
            if config.port:
                problem = f"Another server is using port {config.port} and its folder, {folder}"
                raise Failure(f"{problem}. Stop it, or give another --port or --data.") from None
            folder = folder.with_name(f"0-{next(numbers)}")
        except StoreUnavailable as error:
            raise Failure(f"{error} {_ADVICE}") from None


def _parent_folder() -> Path:
    if checkout := os.environ.get(CHECKOUT):
        return Path(checkout, ".data")
    try:
        return user_data_path("tapage", appauthor=False)
    except RuntimeError:
        raise Failure(f"This user has no home to keep rooms in. {_ADVICE}") from None
