"""What every benchmark reports, and the one table that shows it."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """One measurement. `ratio` is the peer's time over ours, so more is better."""

    work: str
    ours: str
    peer: str = ""
    ratio: float | None = None
    target: float | str | None = None


def duration(seconds: float) -> str:
    """A time with three digits, in milliseconds or seconds."""
    return f"{1000 * seconds:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def show(rows: Iterable[Row]) -> None:
    """Print `rows` as a Markdown table, each as soon as it is measured."""
    print("| Work | svm-course | Against | Ratio | Target |\n|---|---|---|---|---|")
    for row in rows:
        cells = [row.work, row.ours, row.peer, _times(row.ratio), _times(row.target)]
        print(f"| {' | '.join(cells)} |", flush=True)


def _times(value: float | str | None) -> str:
    if isinstance(value, int | float):
        return f"{value:.3g}×" if value < 999.5 else f"{value:,.0f}×"
    return value or ""
