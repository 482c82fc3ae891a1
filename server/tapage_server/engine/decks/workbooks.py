"""Reading the sheets of an `.xlsx` or `.ods` workbook, within bounds of size and time.

calamine allocates the whole rectangle between a sheet's farthest cells, and aborts its process if
it can't: a file of 2 kB can ask for 3 GB. So it runs in a process of its own.
"""

import subprocess
import sys
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from tapage_server.engine.decks import workbook_process
from tapage_server.engine.decks.errors import DeckError
from tapage_server.engine.decks.headers import MAX_COLUMNS
from tapage_server.engine.decks.rows import MAX_ROWS
from tapage_server.engine.decks.sheets import sheets_of

MAX_UNZIPPED_BYTES = 20_000_000
MAX_TEXT_BYTES = 500_000
TIMEOUT_SECONDS = 10

_MAIN_PARTS = {"xl/workbook.xml", "content.xml"}


def workbook_text(data: bytes) -> str | None:
    """One sheet as tab-separated text, or several for `sheets_of`. None if it is no workbook."""
    try:
        parts = ZipFile(BytesIO(data)).infolist()
    except (BadZipFile, NotImplementedError, ValueError):
        return None
    if not any(part.filename in _MAIN_PARTS for part in parts):
        return None
    if sum(part.file_size for part in parts) > MAX_UNZIPPED_BYTES:
        megabytes = MAX_UNZIPPED_BYTES // 10**6
        raise DeckError(
            f"The workbook unpacks to more than {megabytes} MB: copy the cards to a new one.",
            f"Le classeur décompressé dépasse {megabytes} Mo : copie les cartes dans un nouveau.",
        )
    limits = map(str, (MAX_ROWS, MAX_COLUMNS, MAX_TEXT_BYTES))
    command = [sys.executable, "-P", workbook_process.__file__, *limits]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise DeckError(
            f"The workbook took more than {TIMEOUT_SECONDS} seconds to read: save it as CSV.",
            f"Le classeur a pris plus de {TIMEOUT_SECONDS} secondes à lire : enregistre-le en CSV.",
        ) from None
    text = workbook_process.SHEET_END + done.stdout.decode(errors="replace")
    # A later sheet that can't be read takes nothing from those before it.
    if sheets := sheets_of(text):
        return text if len(sheets) > 1 or done.returncode else sheets[0].text
    if done.returncode == workbook_process.UNREADABLE:
        # Beyond 100 million cells calamine gives up, and says only that the format is unknown.
        raise DeckError(
            "This can't be read as a workbook: look for a stray cell far from the cards, or use"
            ' "Save as" and choose CSV UTF-8.',
            "Impossible de lire ce classeur : cherche une cellule égarée loin des cartes, ou"
            " utilise « Enregistrer sous » et choisis CSV UTF-8.",
        )
    if done.returncode == workbook_process.CRASHED:
        raise RuntimeError(f"The workbook reader failed: {done.stderr.decode(errors='replace')}")
    if done.returncode:
        raise DeckError(
            f"The first sheet goes beyond row {MAX_ROWS:,}, column {MAX_COLUMNS} or"
            f" {MAX_TEXT_BYTES // 1000} kB of text: look for a stray cell, or copy the cards to a"
            " new workbook.",
            f"La première feuille dépasse la ligne {MAX_ROWS}, la colonne {MAX_COLUMNS} ou"
            f" {MAX_TEXT_BYTES // 1000} ko de texte : cherche une cellule égarée, ou copie les"
            " cartes dans un nouveau classeur.",
        )
    raise DeckError("The workbook is empty.", "Le classeur est vide.")
