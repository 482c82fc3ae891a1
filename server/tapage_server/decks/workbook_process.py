"""The process that turns a workbook on standard input into tab-separated text.

Each visible sheet is its name, a line for each row, and `SHEET_END`. The arguments are the most
rows, columns and bytes. To start quickly, it imports nothing of ours.
"""

import sys
from io import BytesIO

# Its exit statuses. Being killed at a limit of memory or time means the same as TOO_BIG.
CRASHED = 1
UNREADABLE = 3
TOO_BIG = 4

# No cell holds it: to `str.split`, it is a space.
SHEET_END = "\x1c"
MAX_SHEETS = 100
MAX_TITLE = 60

MAX_MEMORY_BYTES = 256 * 2**20
MAX_PROCESSOR_SECONDS = 2


def main(max_rows: int, max_columns: int, max_bytes: int) -> int:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    _limit_resources()
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
        shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        names = [s.name for s in workbook.sheets_metadata if (s.typ, s.visible) == shown]
        for name in names[:MAX_SHEETS]:
            sheet = workbook.get_sheet_by_name(name)
            top, _ = sheet.start or (0, 0)
            bottom, right = sheet.end or (0, 0)
            if bottom >= max_rows or right >= max_columns:
                return TOO_BIG
            lines = ["\t".join(map(_cell, row)).rstrip("\t") for row in sheet.to_python()]
            text = ("\n" * top + "\n".join(lines)).encode()
            if (max_bytes := max_bytes - len(text)) < 0:
                return TOO_BIG
            title = " ".join(name[:MAX_TITLE].split())
            sys.stdout.buffer.write(f"{title}\n".encode() + text + SHEET_END.encode())
            # The next sheet may be the one that gets this process killed.
            sys.stdout.buffer.flush()
    except MemoryError:
        return TOO_BIG
    # A panic in Rust isn't an `Exception`.
    except BaseException:
        return UNREADABLE
    return 0


def _limit_resources() -> None:
    if sys.platform == "linux":
        from resource import RLIMIT_AS, RLIMIT_CORE, RLIMIT_CPU, setrlimit

        setrlimit(RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
        setrlimit(RLIMIT_CPU, (MAX_PROCESSOR_SECONDS, MAX_PROCESSOR_SECONDS))
        setrlimit(RLIMIT_CORE, (0, 0))


def _cell(value: object) -> str:
    """Quoted and on one line. A workbook keeps 1789 as 1789.0."""
    text = f"{value:.15g}" if isinstance(value, float) else " ".join(str(value).split())
    return text and '"{}"'.format(text.replace('"', '""'))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
