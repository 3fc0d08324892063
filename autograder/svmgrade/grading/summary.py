"""What the terminal says while grading and at the end. Students' text is never markup here."""

import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.text import Text

from svmgrade.grading.exporting import Track
from svmgrade.grading.report import Report
from svmgrade.pages.rendering import count, points

CASES_SHOWN = 10


def say(text: str, style: str = "") -> None:
    harmless = "".join(c if c.isprintable() or c == "\n" else " " for c in text)
    Console().print(Text(harmless, style), soft_wrap=True)


@contextmanager
def progress_bars() -> Iterator[Track]:
    """Shows a bar with the time left, on a terminal.

    `Progress.track` is not used: left unfinished by an error, it keeps Python from exiting.
    """
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, transient=True, disable=not Console().is_terminal) as progress:

        def track(items: Iterable[Any], total: int, doing: str) -> Iterator[Any]:
            task = progress.add_task(doing, total=total)
            for item in items:
                yield item
                progress.advance(task)
            progress.remove_task(task)

        yield track


def summarise(report: Report, out: Path) -> None:
    for name, lesson in report.lessons.items():
        spread = lesson.spread()
        say(
            f"{name}: {len(spread.scores)} graded, median {points(spread.median)} of "
            f"{points(spread.out_of)}{' for the code' if lesson.code_only else ''}"
        )

    if report.needs_attention:
        say("\nNeeds your attention", "bold yellow")
    else:
        say("\nNothing needs your attention.", "bold green")
    if report.unmarked:
        say(f"{count(report.unmarked, 'written answer')} to mark:", "bold")
        say(f"  svm-course mark {shlex.quote(str(out))}")
    for concern, cases in report.cases.items():
        if cases and concern.urgent:
            say(f"{concern.heading} ({len(cases)}):", "bold")
            for case in cases[:CASES_SHOWN]:
                say(f"  {case.who.label}: {case.text}")
            if len(cases) > CASES_SHOWN:
                say(f"  and {len(cases) - CASES_SHOWN} more")
    if rest := [f"{c.heading}: {len(n)}." for c, n in report.cases.items() if n and not c.urgent]:
        say(" ".join(rest))

    if report.uploads:
        say("\nFor the LMS", "bold red" if report.upload_failed else "bold")
        for line in report.uploads:
            say(f"  {line}")
    say(f"\nThe class report is {out / 'report.html'}, beside grades.csv and exercises.csv.")
