"""Write the schemas, the reference pages, and the SDKs' types, methods and lists of names."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from tapage_protocol.schema.compatibility import breaking_changes
from tapage_protocol.schema.files import FROZEN, generate
from tapage_protocol.schema.json_schema import json_schema
from tapage_protocol.schema.nodes import as_json


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tapage_protocol.schema", description=__doc__)
    parser.add_argument(
        "--freeze",
        action="store_true",
        help=f"also promise today's schema to clients, in {FROZEN}, unless it would break them",
    )
    parser.add_argument(
        "--root",
        type=Path,
        default=Path(__file__).resolve().parents[3],
        help="the checkout to write in (default: the one that holds this package)",
    )
    args = parser.parse_args(arguments)
    if not (args.root / FROZEN).is_file():
        parser.error(f"{args.root} isn't a checkout of Tapage: it has no {FROZEN}.")

    schema = json_schema()
    breaks = breaking_changes(json.loads((args.root / FROZEN).read_bytes()), schema)
    files = generate(schema)
    if args.freeze and not breaks:
        files[FROZEN] = as_json(schema)
    for path, text in files.items():
        if _refresh(args.root / path, text.encode()):
            print(f"Wrote {path}")
    if breaks:
        refusal = ", so nothing was frozen" if args.freeze else ""
        print(f"This would break v1 clients{refusal}:", *breaks, sep="\n  ", file=sys.stderr)
    return 1 if breaks else 0


def _refresh(file: Path, content: bytes) -> bool:
    """Write a file unless it is up to date. Returns whether it was written."""
    if file.is_file() and file.read_bytes() == content:
        return False
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    return True


if __name__ == "__main__":
    sys.exit(main())
