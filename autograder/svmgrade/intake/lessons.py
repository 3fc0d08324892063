"""Which lesson is this? Its content tells; a file's name counts only where nothing else is left."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from svmgrade.intake.limits import MB
from svmgrade.records import Cell

if TYPE_CHECKING:
    from svmgrade.course import Lesson

DEFINITION = re.compile(r"^def +(\w+) *\(", re.M)
TELLING_LENGTH = 25  # shorter lines turn up in anybody's notebook
FUNCTION_WEIGHT = 10


class Catalogue:
    """What sets each of a course's lessons apart: lines, grade ids and exercises' names."""

    def __init__(self, lessons: Mapping[str, "Lesson"]) -> None:
        self.lessons = lessons
        owners: dict[str, set[str]] = {}
        for name in lessons:
            for feature in _features(self.released(name)):
                owners.setdefault(feature, set()).add(name)
        for name, lesson in lessons.items():
            for exercise in lesson.exercises:
                owners.setdefault(f"def {exercise}", set()).add(name)
        self._owner = {feature: names.pop() for feature, names in owners.items() if len(names) == 1}

    def released(self, lesson: str, answers: bool = True) -> list[Cell]:
        """The cells that students are given, or those of them that they are not to fill in."""
        master = self.lessons[lesson]
        return [
            Cell(
                "code" if blank.cell_type == "code" else "markdown",
                cell.released,
                "",
                cell.grade_id,
            )
            for cell, blank in zip(master.cells, master.blank.cells, strict=True)
            if answers or cell.role not in ("answer", "written")
        ]

    def identify(self, cells: Sequence[Cell]) -> list[str]:
        """The lesson that the cells are, or several if they were pasted together."""
        functions = {f"def {name}" for cell in cells for name in DEFINITION.findall(cell.source)}
        clues: Counter[str] = Counter()
        weights: Counter[str] = Counter()
        for feature in (functions | _features(cells)) & self._owner.keys():
            clues[self._owner[feature]] += 2 if feature in functions else 1
            weights[self._owner[feature]] += FUNCTION_WEIGHT if feature in functions else 1
        # One function's name, or two lines, can be chance.
        likely = [name for name in self.lessons if clues[name] >= 3]
        most = max((weights[name] for name in likely), default=0)
        return [name for name in likely if 2 * weights[name] > most]

    def guess(self, path: str, content: bytes) -> str:
        """The lesson that a file without legible cells seems to be, or an empty string."""
        content = content[: 5 * MB]
        found = Counter(
            {
                name: sum(f"def {exercise}(".encode() in content for exercise in lesson.exercises)
                + (lesson.title.encode() in content[:2000])
                + (name in path)
                for name, lesson in self.lessons.items()
            }
        )
        (best, count), (_, second), *_ = [*found.most_common(2), ("", 0), ("", 0)]
        return best if count > second else ""

    def untouched(self, lesson: str, cells: Sequence[Cell]) -> bool:
        """Whether every answer is still as it was given, and none stands in another cell."""
        master = self.lessons[lesson]
        blanks = Counter(_bare(c.released) for c in master.cells if c.role in ("answer", "written"))
        given = {_bare(cell.released) for cell in master.cells}
        sources = [_bare(cell.source) for cell in cells]
        new_code = [
            cell.source
            for cell, source in zip(cells, sources, strict=True)
            if cell.kind == "code" and source not in given
        ]
        return (
            blanks <= Counter(sources)
            and _count_prose(cells) <= _count_prose(self.released(lesson))
            and not any(name in source for name in master.exercises for source in new_code)
        )


def _features(cells: Iterable[Cell]) -> set[str]:
    features = set()
    for cell in cells:
        if cell.grade_id:
            features.add(f"grade id {cell.grade_id}")
        for line in cell.source.split("\n"):
            if len(line) >= TELLING_LENGTH or line.startswith("def "):
                features.add(line.strip())
    return features


def _bare(source: str) -> str:
    return "".join(source.split())


def _count_prose(cells: Iterable[Cell]) -> int:
    return sum(cell.kind == "markdown" and bool(cell.source.strip()) for cell in cells)
