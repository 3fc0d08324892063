"""The roster with the scores filled in, and the lists of those who got none."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal

from svmgrade.errors import CourseError
from svmgrade.lms.columns import assign
from svmgrade.lms.late import penalised
from svmgrade.lms.roster import Column, Roster
from svmgrade.lms.sheet import as_text, number

LISTED = 20  # the most students that one line of the summary names


@dataclass(frozen=True)
class Grade:
    """One student's result on one lesson."""

    student: str
    lesson: str  # empty for a file that tells none
    code: float | None  # None where the file could not be graded
    code_max: float = 0.0
    written: float | None = 0.0  # None while any written answer is unmarked
    written_max: float = 0.0
    penalty: float = 0.0  # for lateness, as a share of the maximum


@dataclass
class Upload:
    """The file for the LMS. Only the cells of the students in `filled` were changed."""

    coded_only: bool
    content: bytes = b""
    columns: list[str] = field(default_factory=list)  # what went where, in words
    filled: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)  # those of `filled` who had another grade
    unmatched: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    excused: list[str] = field(default_factory=list)
    ungraded: list[str] = field(default_factory=list)
    unmarked: list[str] = field(default_factory=list)
    other_lesson: list[str] = field(default_factory=list)
    incomplete: list[str] = field(default_factory=list)

    def summary(self) -> list[str]:
        """What the instructor should know before uploading, a line for each matter."""
        part = "Scores for the coded part only" if self.coded_only else "Complete scores"
        lines = [f"{part} filled in: {len(self.filled)}. {' '.join(self.columns)}".strip()]
        for students, matter in (
            (self.replaced, "Had another grade, which is replaced"),
            (self.unmarked, "No score until their written answers are marked (or --coded-only)"),
            (self.ungraded, "No score, as their file could not be graded"),
            (self.other_lesson, "No score, as they handed in another lesson"),
            (self.incomplete, "No score, as they handed in only some of the lessons"),
            (self.missing, "No score, as nothing was handed in"),
            (self.excused, "Excused, and left so"),
            (self.unmatched, "Handed in work, but match no row of the roster"),
        ):
            if students:
                more = ", ..." if len(students) > LISTED else ""
                lines.append(f"{matter} ({len(students)}): {', '.join(students[:LISTED])}{more}")
        if self.content.decode(errors="replace").encode() != self.content:
            lines.append("Like the roster, the file is not in UTF-8: say so at the LMS's import.")
        return lines


def fill_roster(
    roster: Roster,
    grades: Iterable[Grade],
    titles: Mapping[str, str],
    column: str | None = None,
    lessons: Sequence[str] = (),
    coded_only: bool = False,
) -> Upload:
    """Put into the roster each score that is final, scaled to the column's maximum.

    `titles` maps the course's lessons to their titles. `lessons` are those that were set (by
    default, `set_lessons`). With `coded_only`, the score is the share earned of the code's
    points, and written answers are left out.
    """
    by_student: dict[str, dict[str, Grade]] = {}
    for grade in grades:
        by_student.setdefault(grade.student, {})[grade.lesson] = grade
    if unknown := [name for name in lessons if name not in titles]:
        raise CourseError(f"There is no lesson {unknown[0]}. Choose from: {', '.join(titles)}.")
    lessons = list(dict.fromkeys(lessons)) or set_lessons(
        lesson for own in by_student.values() for lesson in own
    )
    people = roster.match(by_student)
    work = {person.row: by_student[student] for student, person in people.items()}

    upload = Upload(coded_only, unmatched=sorted(by_student.keys() - people.keys()))
    rows = [list(row) for row in roster.rows]
    assigned = assign(roster, lessons, titles, column) if lessons else []
    comma = _has_decimal_commas(roster)
    for target, of in assigned:
        if target.index == len(rows[0]):
            rows = [[*row, ""] for row in rows]
            rows[0][-1] = as_text(target.title + (" (code only)" if coded_only else ""))
        scale = f", scaled to {target.maximum:g}" if target.maximum else ""
        upload.columns.append(f'"{target.title}" holds {" + ".join(of)}{scale}.')
        for person in roster.people:
            who = f"{person} in {target.title}" if len(assigned) > 1 else str(person)
            old = rows[person.row][target.index].strip()
            handed_in = work.get(person.row, {})
            if (listing := _obstacle(upload, old, handed_in, of, lessons)) is not None:
                listing.append(who)
                continue
            score = _score([handed_in[name] for name in of], target, coded_only)
            rows[person.row][target.index] = score.replace(".", ",") if comma else score
            upload.filled.append(who)
            if old not in ("", "-") and number(old) != float(score):
                upload.replaced.append(f"{who}, was {old}")
    if not assigned:
        upload.ungraded = [str(person) for person in roster.people if person.row in work]
        upload.missing = [str(person) for person in roster.people if person.row not in work]
    upload.content = roster.sheet.encode(rows)
    return upload


def set_lessons(handed_in: Iterable[str]) -> list[str]:
    """The lessons that were set, going by each submission's: over half the commonest's count."""
    counts = Counter(filter(None, handed_in))
    return sorted(name for name, count in counts.items() if 2 * count > max(counts.values()))


def _obstacle(
    upload: Upload, old: str, handed_in: dict[str, Grade], of: list[str], lessons: list[str]
) -> list[str] | None:
    """The list on which a student belongs who has no final score for the lessons `of`."""
    grades = [handed_in[name] for name in of if name in handed_in]
    if old.casefold() in ("ex", "excused"):
        return upload.excused
    if any(grade.code is None for grade in grades) or (len(grades) < len(of) and "" in handed_in):
        return upload.ungraded
    if 0 < len(grades) < len(of):
        return upload.incomplete
    if not grades:
        return upload.other_lesson if handed_in.keys() - lessons else upload.missing
    if not upload.coded_only and any(grade.written is None for grade in grades):
        return upload.unmarked
    return None


def _score(grades: list[Grade], column: Column, coded_only: bool) -> str:
    earned = possible = 0.0
    for grade in grades:
        points, most = grade.code or 0.0, grade.code_max
        if not coded_only:
            points, most = points + (grade.written or 0.0), most + grade.written_max
        earned += penalised(points, most, grade.penalty)
        possible += most
    if column.maximum:
        if not possible:
            raise CourseError(f'There are no points to scale to "{column.title}".')
        earned = column.maximum * min(earned / possible, 1.0)  # Moodle skips a grade out of range
    rounded = Decimal(f"{earned:.8f}").quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{min(float(rounded), column.maximum or float(rounded)):.10g}"


def _has_decimal_commas(roster: Roster) -> bool:
    return any(re.fullmatch(r"\d+,\d\d?", cell.strip()) for row in roster.rows for cell in row)
