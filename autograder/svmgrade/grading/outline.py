"""What the results folder keeps of a lesson, so that marking and exporting need no course."""

import json
import re
from dataclasses import asdict, dataclass
from functools import cached_property
from hashlib import sha256
from importlib.metadata import version
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from svmgrade.course import Lesson

MARKER_LINE = re.compile(r"^.*\b(BEGIN|END) (SOLUTION|MARK SCHEME)\b.*$\n?", re.MULTILINE)


def digest(*parts: object) -> str:
    """A name for `parts`, as long as nbgrader's row ids."""
    return sha256(json.dumps(parts, default=str).encode()).hexdigest()[:32]


def marking_key(lesson: "Lesson") -> str:
    """Changes when the lesson's marks might: with its tests, or with a new release's judges."""
    return digest(lesson.fingerprint, version("svm-course"))


@dataclass(frozen=True)
class Entry:
    """One cell of the lesson, as students get it. Only `scheme` is secret."""

    role: str
    id: str
    source: str
    grade_id: str = ""
    points: float = 0.0
    exercise: str = ""
    section: str = ""
    question: str = ""
    scheme: str = ""

    @property
    def graded(self) -> bool:
        return self.role in ("test", "written")

    @property
    def answered(self) -> bool:
        return self.role in ("answer", "written")


@dataclass(frozen=True)
class Outline:
    name: str
    title: str
    fingerprint: str
    cells: tuple[Entry, ...]

    @classmethod
    def of(cls, lesson: "Lesson") -> "Outline":
        cells, above = [], ""
        for cell in lesson.cells:
            written = cell.role == "written"
            cells.append(
                Entry(
                    role=cell.role,
                    id=cell.id,
                    source=cell.released,
                    grade_id=cell.grade_id,
                    points=cell.points,
                    exercise=cell.exercise,
                    section=cell.section,
                    question=above if written else "",
                    scheme=MARKER_LINE.sub("", cell.source).strip() if written else "",
                )
            )
            above = cell.released if cell.role == "text" else ""
        return cls(lesson.name, lesson.title, marking_key(lesson), tuple(cells))

    @classmethod
    def from_json(cls, text: str) -> "Outline":
        fields = json.loads(text)
        return cls(**fields | {"cells": tuple(Entry(**cell) for cell in fields["cells"])})

    @cached_property
    def as_json(self) -> str:
        return json.dumps(asdict(self))

    @cached_property
    def stamp(self) -> str:
        """Changes with anything here, where `fingerprint` changes only with the marks."""
        return digest(self.as_json)

    @cached_property
    def graded(self) -> dict[str, Entry]:
        return {cell.grade_id: cell for cell in self.cells if cell.graded}

    @cached_property
    def answer_ids(self) -> dict[str, str]:
        """The grade id of the cell in which each exercise is answered."""
        return {cell.exercise: cell.grade_id for cell in self.cells if cell.answered}

    def points(self, role: str) -> float:
        return sum(cell.points for cell in self.graded.values() if cell.role == role)
