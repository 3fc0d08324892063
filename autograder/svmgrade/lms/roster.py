"""The LMS's list of students: a Canvas export, a Moodle worksheet, or a plain list."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Literal

from svmgrade.errors import CourseError
from svmgrade.lms.dates import read_time
from svmgrade.lms.sheet import SAVE_AS, Sheet, number, plain, readings
from svmgrade.records import Submission

TITLE_ROWS = 10  # the most rows that may stand above the header
ID_HEADER = re.compile(
    r"(student|user|sis|sisuser|sislogin|login|orgdefined|net|integration)?id(number)?"
    r"|student(number|no)|user(name)?|login|email(address)?"
)
NAME_HEADER = re.compile(r"student|(student|full|first|last|given|family|sur)?name")
PARTICIPANT = re.compile(r"(\D{2,}?) ?(\d+)")  # "Participant 17", "Teilnehmer/in17"
LATE = re.compile(r" [-–—] .*\b(late|laat|tard|später|atrasado)\b", re.I)  # in Moodle's status


@dataclass(frozen=True)
class Person:
    """One student's row."""

    row: int  # its place in `Roster.rows`
    ids: tuple[str, ...]  # the LMS's own first, then logins, addresses and the like
    name: str = ""
    submitted_at: datetime | None = None
    late: bool = False

    def inform(self, submission: Submission) -> Submission:
        """The submission, with what only the roster knows of it."""
        return replace(
            submission,
            name=self.name or submission.name,
            submitted_at=submission.submitted_at or self.submitted_at,
            late=submission.late or self.late,
        )

    def __str__(self) -> str:
        return f"{self.ids[0]} ({self.name})" if self.name else self.ids[0]


@dataclass(frozen=True)
class Column:
    """A column that takes grades."""

    index: int
    title: str
    maximum: float | None


@dataclass(frozen=True)
class Roster:
    path: Path
    kind: Literal["canvas", "moodle", "plain"]
    sheet: Sheet
    rows: list[list[str]]  # the header first; all of one length
    people: list[Person]
    columns: list[Column]

    def match(self, students: Iterable[str]) -> dict[str, Person]:
        """The row of each student who has one row, which is nobody else's.

        One kind of id serves for the whole class, the one that finds the most: a number may be
        one student's id and another's login.
        """
        students = set(students)
        shared = Counter(map(_key, students))
        matches = []
        for ids in zip(*(person.ids for person in self.people), strict=True):
            index = defaultdict(list)
            for id_, person in zip(ids, self.people, strict=True):
                index[_key(id_)].append(person)
            found = {s: index[_key(s)] for s in students if shared[_key(s)] == 1}
            matches.append({s: people[0] for s, people in found.items() if len(people) == 1})
        return max(matches, key=len)


def read_roster(path: Path | str) -> Roster:
    """Read a roster of any of the three kinds. Rows above its header, and empty ones, are lost."""
    path = Path(path)
    for sheet in readings(path):
        for top, header in enumerate(sheet.rows[:TITLE_ROWS]):
            rows = _table(sheet.rows[top:])
            names = list(map(_letters, rows[0]))
            if len(rows) < 2 or len(header) < max(map(_width, rows)) / 2:
                continue
            for read in (_canvas, _moodle, _plain):
                if roster := read(Roster(path, "plain", sheet, rows, [], []), names):
                    _check(roster, sheet.lines[top:])
                    return roster
    raise CourseError(
        f"{path} cannot be read as a roster. It should be Canvas's gradebook export, Moodle's "
        'grading worksheet, or a CSV file with a column headed "id" and a row for each student.'
    )


def describes_student(header: str) -> bool:
    """Whether a column with this header holds ids or names."""
    return any(pattern.fullmatch(_letters(header)) for pattern in (ID_HEADER, NAME_HEADER))


def _letters(header: str) -> str:
    return re.sub(r"[\W_]", "", plain(header).lower())


def _canvas(roster: Roster, names: list[str]) -> Roster | None:
    rows = roster.rows
    points = next((r for r in rows[1:5] if "points possible" in map(_key, r)), None)
    titled = [i for i, cell in enumerate(rows[0]) if re.search(r"\(\d+\)$", plain(cell))]
    if "id" not in names or not (points or (titled and "section" in names)):
        return None
    if points is None:
        raise CourseError(
            f'{roster.path} lacks the row "Points Possible", which holds each assignment\'s '
            "maximum. Export the gradebook from Canvas again."
        )
    columns = [Column(i, plain(rows[0][i]), number(points[i])) for i in titled]
    people = [person for person in _people(rows, names) if person.ids[0]]
    return replace(roster, kind="canvas", people=people, columns=columns)


def _moodle(roster: Roster, names: list[str]) -> Roster | None:
    """Moodle translates the headers, so the columns are known by their order and content."""
    header, *body = roster.rows
    cells = [[plain(cell) for cell in column] for column in zip(*body, strict=True)]
    first = names.index("identifier") if "identifier" in names else 0
    found = [PARTICIPANT.fullmatch(cell) for cell in cells[first]]
    if not found[0] or 2 * sum(map(bool, found)) <= len(body):
        return None
    students = [row for row, participant in enumerate(found) if participant]
    cells = [[column[row] for row in students] for column in cells]

    if "maximumgrade" in names and "grade" in names:
        grade, maximum = names.index("grade"), names.index("maximumgrade")
    elif maxima := [i for i in range(2, len(header) - 2) if _is_maximum(cells, i)]:
        maximum = maxima[-1]
        grade = _grade_column(names, cells, maximum)
    elif "identifier" in names:
        raise CourseError(
            f'{roster.path} has no columns "Grade" and "Maximum Grade". In Moodle, set the '
            "assignment's grade type to Point and download the worksheet again."
        )
    else:
        return None

    # The time of submission is the first of two times; an assignment's own dates come earlier.
    dated = [i for i in range(maximum + 1, len(header)) if _are_times(cells[i])]
    dated.sort(key=lambda i: names[grade] in names[i])
    if "lastmodifiedsubmission" in names:
        dated = [names.index("lastmodifiedsubmission"), maximum]
    others = [i for i, name in enumerate(names) if ID_HEADER.fullmatch(name) and i != first]
    others += [i for i in range(grade) if "@" in cells[i][0] and i not in others]
    name = names.index("fullname") if "fullname" in names else 1
    status = [names.index("status")] if "status" in names else range(grade)
    people = [
        Person(
            row + 1,
            _with_logins([re.sub(r"\D", "", line[first]), *(line[i] for i in others)]),
            line[name] if grade > 2 or "fullname" in names else "",  # blind marking has no names
            read_time(line[dated[0]]) if len(dated) > 1 else None,
            any(LATE.search(line[i]) for i in status),
        )
        for row, line in zip(students, zip(*cells, strict=True), strict=True)
    ]
    values = {number(cell) for cell in cells[maximum]}
    column = Column(grade, plain(header[grade]), values.pop() if len(values) == 1 else None)
    sheet = replace(roster.sheet, separator=",")  # what Moodle's import expects
    return replace(roster, kind="moodle", sheet=sheet, people=people, columns=[column])


def _is_maximum(cells: list[list[str]], i: int) -> bool:
    """One number for everybody, after a column of grades and before one of times."""
    values = set(map(number, cells[i]))
    return (
        len(values) == 1
        and None not in values
        and _are_grades(cells[i - 1])
        and any(map(_are_times, cells[i + 1 :]))
    )


def _grade_column(names: list[str], cells: list[list[str]], maximum: int) -> int:
    """The column before the maximum, unless the headers show that somebody has moved it.

    Its name recurs in other headers, such as the translation of "Last modified (grade)".
    """
    recurring = [
        i
        for i, name in enumerate(names)
        if name and i != maximum and _are_grades(cells[i]) and sum(name in n for n in names) > 1
    ]
    return recurring[0] if len(recurring) == 1 else maximum - 1


def _are_grades(column: list[str]) -> bool:
    return all(cell in ("", "-") or number(cell) is not None for cell in column)


def _are_times(column: list[str]) -> bool:
    return all(cell == "-" or (len(cell) < 80 and re.search(r"\d:\d\d", cell)) for cell in column)


def _plain(roster: Roster, names: list[str]) -> Roster | None:
    people = [person for person in _people(roster.rows, names) if any(person.ids)]
    return replace(roster, people=people) if people else None


def _people(rows: list[list[str]], names: list[str]) -> list[Person]:
    ids = [i for i, name in enumerate(names) if ID_HEADER.fullmatch(name)]
    ids.sort(key=lambda i: (names[i] != "id", "email" in names[i]))
    parts = [i for i, name in enumerate(names) if NAME_HEADER.fullmatch(name)]
    if not ids and "student" in names:
        ids = [parts.pop(parts.index(names.index("student")))]
    return [
        Person(
            place,
            _with_logins([plain(row[i]) for i in ids]),
            plain(" ".join(row[i] for i in parts)),
        )
        for place, row in enumerate(rows[1:], start=1)
    ]


def _with_logins(ids: list[str]) -> tuple[str, ...]:
    """The ids, and each again without an address's domain."""
    return (*ids, *(id_.partition("@")[0] for id_ in ids))


def _key(id_: str) -> str:
    """An id without what spreadsheets add or drop. Brightspace puts "#" before each."""
    key = plain(id_).casefold().lstrip("#'")
    return re.sub(r"^0*(\d+)([.,]0+)?$", r"\1", key)


def _width(row: list[str]) -> int:
    return max((i + 1 for i, cell in enumerate(row) if cell.strip()), default=0)


def _table(rows: list[list[str]]) -> list[list[str]]:
    """The rows at one length, without the empty columns that spreadsheets leave at the sides."""
    right = max(map(_width, rows))
    left = min(next(i for i, cell in enumerate(row) if cell.strip()) for row in rows)
    return [(row + [""] * (right - len(row)))[left:right] for row in rows]


def _check(roster: Roster, lines: list[int]) -> None:
    if not roster.people:
        raise CourseError(f"{roster.path} lists no student.")
    seen: dict[str, int] = {}
    for person in roster.people:
        row, id_, line = roster.rows[person.row], person.ids[0], lines[person.row]
        if re.fullmatch(r"\d([.,]\d+)?E\+\d+", id_, re.I):
            fault = f'a spreadsheet has rounded the id to "{id_}"'
        elif _width(row) > _width(roster.rows[0]):
            fault = "the row has more cells than the header"
        elif roster.kind != "moodle" and any(_holds_a_row(cell, roster) for cell in row):
            fault = "a quotation mark is not closed"
        elif id_ and seen.setdefault(_key(id_), line) != line:
            raise CourseError(
                f'{roster.path} has the id "{id_}" twice, on lines {seen[_key(id_)]} and {line}. '
                "Keep one row for each student."
            )
        else:
            continue
        raise CourseError(f"{roster.path}, line {line}: {fault}. {SAVE_AS}")


def _holds_a_row(cell: str, roster: Roster) -> bool:
    return "\n" in cell and cell.count(roster.sheet.separator) >= len(roster.rows[0]) - 1
