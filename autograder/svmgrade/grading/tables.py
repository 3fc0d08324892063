"""grades.csv and exercises.csv."""

import csv
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from svmgrade.grading.folder import Folder
from svmgrade.grading.outline import Outline
from svmgrade.grading.results import Result
from svmgrade.lms import Person, as_text
from svmgrade.pages.rendering import count

GRADES = [
    *("student", "lesson", "status", "score", "max_score", "note", "name"),
    *("code_score", "code_max", "written_score", "written_max"),
    *("late", "penalty", "submitted_at", "file"),
]
EXERCISES = [
    *("student", "lesson", "exercise", "status", "score", "max_score"),
    *("mistake", "message", "comment"),
]


class Tables:
    def __init__(self, grades: csv.DictWriter, exercises: csv.DictWriter) -> None:
        self._grades, self._exercises = grades, exercises

    def add(self, result: Result) -> None:
        submission, outline = result.submission, result.outline
        whose = {"student": submission.student, "lesson": submission.lesson}
        waiting = result.unmarked and (
            f"The score lacks {count(len(result.unmarked), 'written answer')}, not marked yet."
        )
        notes = (result.problem, waiting, *result.changes, result.lateness.note, *result.notes)
        _write(
            self._grades,
            **whose,
            status=result.status,
            score=result.score,
            max_score=outline and result.max_score,
            note=" ".join(note for note in notes if note),
            name=submission.name,
            code_score=result.code_score,
            code_max=outline and outline.points("test"),
            written_score=result.written_score,
            written_max=outline and outline.points("written"),
            late="yes" if result.lateness.late else "no",
            penalty=None if result.problem else result.penalty,
            submitted_at=submission.submitted_at and submission.submitted_at.isoformat(" "),
            file=submission.origin,
        )
        for exercise in result.exercises:
            _write(
                self._exercises,
                **whose,
                exercise=exercise.name,
                status=exercise.status,
                score=exercise.score,
                max_score=exercise.max_score,
                mistake=exercise.telling.mistake,
                message=exercise.telling.message,
                comment=exercise.comment,
            )

    def add_absent(self, person: Person, outline: Outline, excused: bool) -> None:
        _write(
            self._grades,
            student=person.ids[0],
            lesson=outline.name,
            status="excused" if excused else "missing",
            max_score=outline.points("test") + outline.points("written"),
            note="Excused in the roster." if excused else "In the roster, but no file was found.",
            name=person.name,
        )


@contextmanager
def writing(folder: Folder) -> Iterator[Tables]:
    """Both files take the place of the earlier ones when the block ends without an error."""
    with ExitStack() as drafts, ExitStack() as files:
        writers = []
        for name, columns in (("grades.csv", GRADES), ("exercises.csv", EXERCISES)):
            draft = drafts.enter_context(folder.replacing(folder.root / name))
            file = files.enter_context(
                draft.open("w", encoding="utf-8", errors="replace", newline="")
            )
            writers.append(csv.DictWriter(file, columns))
            writers[-1].writeheader()
        yield Tables(*writers)


def _write(writer: csv.DictWriter, **cells: object) -> None:
    writer.writerow({column: _cell(value) for column, value in cells.items()})


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{round(value, 4):.10g}"
    return as_text(value.replace("\0", "")) if isinstance(value, str) else value
