"""Print the matcher's rates: `python -m benchmarks.guesses`."""

from collections import Counter

from testkit.quality.guess_rates import measure

if __name__ == "__main__":
    totals = measure()
    totals["both"] = sum(totals.values(), Counter[str]())
    totals["asked"] = sum(measure(asked=True).values(), Counter[str]())
    for deck, counts in totals.items():
        found, right, let_in, wrong = (counts[key] for key in ("found", "right", "let_in", "wrong"))
        print(
            f"{deck:8} found {found} of {right} right guesses ({found / right:.1%}),",
            f"let in {let_in} of {wrong} wrong ones ({let_in / wrong:.1%})",
        )
