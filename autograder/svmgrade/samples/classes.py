"""A whole generated class, laid out as an instructor would be given it."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import Literal
from zipfile import ZipFile

from svmgrade.course import Course, Lesson
from svmgrade.errors import CourseError
from svmgrade.samples import forms
from svmgrade.samples.notebooks import Sample, Writer

Layout = Literal["folders", "nbgrader", "canvas", "moodle"]

DEADLINE = datetime(2027, 1, 15, 23, 59)
LATE_SHARE = 0.08
FATAL_SHARE = 0.3  # of the damaged files


@dataclass(frozen=True)
class SampleClass:
    submissions: Path  # to give to `grade`
    roster: Path
    samples: list[Sample]


@dataclass(frozen=True)
class Student:
    number: int
    late: bool

    @property
    def name(self) -> str:
        return f"student-{self.number:03}"

    @property
    def lms_id(self) -> str:
        return str(1000 + self.number)


def write_class(
    out: Path,
    course: Course,
    lessons: Sequence[str],
    size: int,
    layout: Layout = "folders",
    seed: int = 0,
    damaged: float = 0.0,
) -> SampleClass:
    """Write `size` students' work on `lessons`, and their roster, into the folder `out`.

    No two submissions are the same. About the share `damaged` arrives in one of the forms of
    `forms`. A seed gives the same answers in every layout and at every size.
    """
    in_lms = layout in ("canvas", "moodle")
    name = "submissions.zip" if in_lms else "submitted" if layout == "nbgrader" else "submissions"
    target, roster = out / name, out / "roster.csv"
    for path in (target, roster):
        if path.exists():
            raise CourseError(f"{path} exists already. Remove it, or choose another folder.")
    out.mkdir(parents=True, exist_ok=True)

    chosen = course.select(lessons)
    writers = [Writer(lesson) for lesson in chosen]
    students = [
        Student(number, in_lms and Random(f"{seed} {number} late").random() < LATE_SHARE)
        for number in range(1, size + 1)
    ]
    samples: list[Sample] = []

    def files() -> Iterator[tuple[str, bytes]]:
        for student in students:
            for writer in writers:
                file, content, sample = _hand_in(student, writer, seed, damaged)
                samples.append(replace(sample, student=student.lms_id) if in_lms else sample)
                if len(writers) > 1 and not file.startswith(sample.lesson):
                    file = f"{len(samples)} {file}"
                yield _place(layout, student, sample.lesson, file, 50_000 + len(samples)), content

    if in_lms:
        with ZipFile(target, "w") as archive:
            for place, content in files():
                forms.add(archive, place, content)
    else:
        for place, content in files():
            (target / place).parent.mkdir(parents=True, exist_ok=True)
            (target / place).write_bytes(content)
    with roster.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows(_roster(layout, students, chosen))
    return SampleClass(target, roster, samples)


def _hand_in(
    student: Student, writer: Writer, seed: int, damaged: float
) -> tuple[str, bytes, Sample]:
    skill = Random(f"{seed} {student.number}").betavariate(5, 2)
    rng = Random(f"{seed} {student.number} {writer.lesson.name}")
    notebook, sample = writer.write(student.name, skill, rng)
    sample = replace(sample, late=student.late)
    if rng.random() >= damaged:
        return *forms.clean(sample.lesson, notebook), sample
    fatal = rng.random() < FATAL_SHARE
    damage, form = rng.choice(list((forms.FATAL if fatal else forms.HARMLESS).items()))
    return *form(sample.lesson, notebook), replace(sample, damage=damage, gradable=not fatal)


def _place(layout: Layout, student: Student, lesson: str, file: str, attachment: int) -> str:
    if layout == "canvas":
        name = student.name.replace("-", "") + ("_LATE" if student.late else "")
        return f"{name}_{student.lms_id}_{attachment}_{file}"
    if layout == "moodle":
        return f"{student.name}_{student.lms_id}_assignsubmission_file/{file}"
    return f"{student.name}/{lesson}/{file}" if layout == "nbgrader" else f"{student.name}/{file}"


def _roster(layout: Layout, students: list[Student], lessons: list[Lesson]) -> Iterator[list[str]]:
    if layout == "canvas":
        titles = [f"{lesson.name} ({number})" for number, lesson in enumerate(lessons, 701)]
        yield ["Student", "ID", "SIS Login ID", "Section", *titles]
        yield ["    Points Possible", "", "", "", *["100.00"] * len(lessons)]
        for student in students:
            yield [student.name, student.lms_id, student.name, "Generated", *[""] * len(lessons)]
    elif layout == "moodle":
        yield [
            *("Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"),
            *("Grade can be changed", "Last modified (submission)", "Last modified (grade)"),
            "Feedback comments",
        ]
        yield from map(_worksheet_row, students)
    else:
        yield ["id", "name", "email"]
        for student in students:
            yield [student.name, student.name, f"{student.name}@example.org"]


def _worksheet_row(student: Student) -> list[str]:
    hours = 2 + student.number % 20
    time = DEADLINE + timedelta(hours=hours if student.late else -hours)
    status = "Submitted for grading" + (f" - {hours} hours late" if student.late else "")
    return [
        *(f"Participant {student.lms_id}", student.name, f"{student.name}@example.org", status),
        *("", "100.00", "Yes", f"{time:%A, %d %B %Y, %I:%M %p}", "-", ""),
    ]
