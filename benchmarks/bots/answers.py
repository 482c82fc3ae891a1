"""How well bots answer people's questions: `python -m benchmarks.bots.answers`."""

from typing import get_args

from tapage_protocol.v1.room import Language
from testkit.quality.held_out_sets import questions_answered

if __name__ == "__main__":
    for language in get_args(Language):
        results = questions_answered(language)
        kinds = ("right", "maybe", "shrug", "wrong")
        print(language, *(f"{results[kind]} {kind}" for kind in kinds))
