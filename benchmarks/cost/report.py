"""The results of several runs, as Markdown."""

from collections.abc import Iterable
from statistics import median

from benchmarks.cost.rows import Row
from benchmarks.cost.trial import Result

Run = dict[str, Result]
"""By trial. One that didn't finish has only its `faults`."""


def markdown(rows: list[Row], runs: list[Run]) -> str:
    header = ["Measure", "Tapage", "Colyseus", "Ratio"]
    notes = [
        f"- Run {count}, {trial}: {fault}."
        for count, run in enumerate(runs, 1)
        for trial, result in run.items()
        for fault in result["faults"]
    ]
    return "\n".join([table(header, (_cells(row, runs) for row in rows)), "", *notes]).strip()


def table(header: list[str], lines: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(line)} |" for line in (header, ["---"] * len(header), *lines))


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _cells(row: Row, runs: list[Run]) -> list[str]:
    """A ratio is taken within each run, since the machine's speed drifts between them."""
    found = (
        [run.get(trial, {}).get(row.figure) for trial in (row.trial, row.against)] for run in runs
    )
    if not (pairs := [(ours, theirs) for ours, theirs in found if ours and theirs]):
        return [row.title, "–", "–", "–"]
    ratios = [ours / theirs for ours, theirs in pairs]
    ends = f" ({min(ratios):.2f}–{max(ratios):.2f})" if len(ratios) > 1 else ""
    medians = [f"{number(median(side))} {row.unit}" for side in zip(*pairs, strict=True)]
    return [row.title, *medians, f"{median(ratios):.2f}{ends}"]
