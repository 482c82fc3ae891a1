"""Copying a data folder as it stands at one instant, while its server runs."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tapage_server.store.contract import StoreUnavailable
from tapage_server.store.sqlite.file_format import check, damaged, is_damage, written_whole
from tapage_server.store.sqlite.folder import DATABASE, cause


def back_up(folder: Path, copy: Path) -> None:
    """Make `copy` a data folder of one checked file, or raise StoreUnavailable."""
    source = folder / DATABASE
    try:
        if not source.is_file() or not source.stat().st_size:
            raise StoreUnavailable(f"{folder} isn't a data folder: it has no {DATABASE} to copy.")
        copy.mkdir(mode=0o700, parents=True, exist_ok=True)
        if any(copy.iterdir()):
            raise StoreUnavailable(f"{copy} isn't empty. Name a new folder.")
        reader = sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)
        with closing(reader), written_whole(copy / DATABASE) as draft:
            reader.execute("VACUUM INTO ?", (str(draft.absolute()),))
            check(draft, every_page=True)
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise damaged(source, cause(error)) from None
        raise StoreUnavailable(f"Can't copy {folder} to {copy}: {cause(error)}.") from None
