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
FEW_LINES = 5
FUNCTION_WEIGHT = 10


class Catalogue:
    """What sets each of a course's lessons apart: lines, grade ids and exercises' names."""

    def __init__(self, lessons: Mapping[str, "Lesson"]) -> None:
        self.lessons = lessons
        features = {name: _features(self.released(name)) for name in lessons}
        uses = Counter(feature for own in features.values() for feature in own)
        self._features = {
            name: {feature for feature in own if uses[feature] == 1}
            for name, own in features.items()
        }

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
        defined = {name for cell in cells for name in DEFINITION.findall(cell.source)}
        features = _features(cells)
        prose = _features(cell for cell in cells if cell.kind == "markdown")
        weights = {}
        for name, own in self._features.items():
            exercises = self.lessons[name].exercises
            functions, lines = len(defined.intersection(exercises)), len(features & own)
            # Set-up lines and a function's name also occur in lessons that this course leaves out.
            its_text = lines > len(own) * (0.25 if functions else 0.6)
            its_code = functions >= 2 and 2 * functions >= len(exercises)
            only_code = functions and functions + lines >= 2 and len(prose - own) < FEW_LINES
            if its_text or its_code or only_code:
                weights[name] = FUNCTION_WEIGHT * functions + lines
        return [name for name, weight in weights.items() if 2 * weight > max(weights.values())]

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
