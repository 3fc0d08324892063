"""How long the commands and the lessons take, each in a new process."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.table import Row, duration, show
from tests.browser import jupyterlab

BIN = Path(sys.executable).parent


def timed(*words: object) -> float:
    start = time.perf_counter()
    subprocess.run([str(word) for word in words], check=True, capture_output=True)
    return time.perf_counter() - start


def against(work: str, ours: float, peer: str, theirs: float) -> Row:
    return Row(work, duration(ours), f"{peer}: {duration(theirs)}", theirs / ours)


def serving(folder: Path, launcher: list[object] | None = None) -> float:
    start = time.perf_counter()
    with jupyterlab(folder, launcher):
        return time.perf_counter() - start


def rows() -> Iterator[Row]:
    command = BIN / "svm-course"
    ours, theirs = (
        min(timed(tool, "--help") for _ in range(3)) for tool in (command, BIN / "nbgrader")
    )
    yield against("`svm-course --help`", ours, "`nbgrader --help`", theirs)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        timed(command, "copy", scratch / "course")
        stock = [BIN / "nbgrader", "generate_assignment", "*"]
        stock.append(f"--config={scratch / 'course/nbgrader_config.py'}")
        ours = timed(command, "release", scratch / "bundle")
        yield against("`release`, all lessons", ours, "`generate_assignment`", timed(*stock))
        for which in ("first", "again"):
            ours = serving(scratch / "mine", [command, "start", scratch / "mine"])
            theirs = serving(scratch / "mine")
            yield against(f"`start` ({which}), until it serves", ours, "`jupyter lab`", theirs)
        yield Row("`site`, all lessons", duration(timed(command, "site", scratch / "site")))
        lessons = sorted((scratch / "bundle").glob("*.ipynb"))
        runs = sorted((timed(BIN / "jupyter-execute", path), path.stem) for path in lessons)
        for which, (seconds, lesson) in [("median", runs[len(runs) // 2]), ("slowest", runs[-1])]:
            yield Row(f"a blank lesson in a new kernel, {which} (`{lesson}`)", duration(seconds))


if __name__ == "__main__":
    show(rows())
