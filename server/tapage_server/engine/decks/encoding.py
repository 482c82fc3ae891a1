"""Turning a deck file's bytes into text."""

from tapage_server.engine.decks.errors import DeckError
from tapage_server.engine.decks.workbooks import workbook_text

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman"),
)
_ZIP = b"PK\x03\x04"
# Other zips (numbers, docx), old Office, PDF and RTF. The last two can be valid text.
_DOCUMENTS = (_ZIP, b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")
_SAVE_AS = 'use "Save as" or "Export", and choose CSV UTF-8.'
_SAVE_AS_FR = "utilise « Enregistrer sous » ou « Exporter », et choisis CSV UTF-8."


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, Windows-1252 or Mac Roman, or of a workbook."""
    import chardet

    if data.startswith(_ZIP) and (text := workbook_text(data)) is not None:
        return text
    if data.startswith(_DOCUMENTS):
        raise DeckError(
            f"This is neither plain text nor a sound .xlsx or .ods workbook: {_SAVE_AS}",
            f"Ce n’est ni du texte brut, ni un classeur .xlsx ou .ods intact : {_SAVE_AS_FR}",
        )
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        raise DeckError(
            f"This is not text in UTF-8, UTF-16, Windows-1252 or Mac Roman: {_SAVE_AS}",
            f"Ce n’est pas du texte en UTF-8, UTF-16, Windows-1252 ou Mac Roman : {_SAVE_AS_FR}",
        )
    # The card that has lost a letter is then refused, with its row.
    return data.decode(found["encoding"], errors="replace")
