"""Late work: always flagged, and penalised only as the instructor's policy says."""

import math
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any, Self

from svmgrade.errors import CourseError

WAIVED = "waived"


def penalised(score: float, max_score: float, penalty: float) -> float:
    """The score less a share of the maximum, but not below 0."""
    return max(0.0, score - penalty * max_score)


@dataclass(frozen=True)
class Lateness:
    late: bool = False
    penalty: float = 0.0  # a share of the maximum
    note: str = ""

    def apply(self, score: float, max_score: float) -> float:
        return penalised(score, max_score, self.penalty)


@dataclass(frozen=True)
class LatePolicy:
    """The keys of the policy's TOML file. Penalties are in percent of the maximum."""

    deadline: datetime | None = None
    grace_minutes: float = 0
    penalty: float = 0  # once, for being late at all
    penalty_per_day: float = 0  # for each day that has begun
    max_penalty: float = 100
    extensions: dict[str, datetime | None] = field(default_factory=dict)  # None: never late

    @classmethod
    def read(cls, path: Path | str) -> Self:
        try:
            table = tomllib.loads(Path(path).read_text("utf-8-sig"))
            return cls(**{key: _value(key, value) for key, value in table.items()})
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise CourseError(f"The late policy {path} cannot be used: {cause}.") from None

    def unknown(self, students: Iterable[str]) -> list[str]:
        """The extensions that are for none of these students: mistyped, perhaps."""
        return sorted(self.extensions.keys() - set(students))

    def judge(self, student: str, submitted_at: datetime | None, flagged: bool) -> Lateness:
        """A time against a deadline decides where there are both, and else the LMS's flag."""
        deadline = self.extensions.get(student, self.deadline)
        extended = student in self.extensions
        if deadline and submitted_at:
            # A deadline of 23:59 lasts until that minute ends.
            delay = submitted_at.replace(second=0, microsecond=0) - deadline
            if delay <= timedelta(minutes=self.grace_minutes):
                return Lateness(note="In time, by an extension." if extended else "")
            days = math.ceil(delay / timedelta(days=1))
            return self._late(days, f"Late: handed in {submitted_at:%Y-%m-%d %H:%M}, on day {days}")
        if not flagged:
            unchecked = deadline and (self.penalty or self.penalty_per_day)
            return Lateness(note="No time is known, so taken as in time." if unchecked else "")
        if not extended:
            once = ", counted as one day" if self.penalty_per_day else ""
            return self._late(1, f"Late by the LMS's flag{once}")
        if deadline:
            return Lateness(True, note="Late by the LMS's flag; has an extension, so no penalty.")
        return Lateness(note="In time, by an extension.")

    def _late(self, days: int, note: str) -> Lateness:
        percent = min(self.penalty + days * self.penalty_per_day, self.max_penalty)
        cost = f"{percent:g}% of the maximum is taken off" if percent else "no penalty"
        return Lateness(True, percent / 100, f"{note}; {cost}.")


def _value(key: str, value: object) -> Any:
    keys = [known.name for known in fields(LatePolicy)]
    if key not in keys:
        raise ValueError(f'"{key}" is not one of its keys, which are {", ".join(keys)}')
    if key == "deadline":
        return _time(key, value)
    if key == "extensions":
        if not isinstance(value, dict):
            raise ValueError("extensions must be a table: [extensions], then a line a student")
        return {
            student: None if until == WAIVED else _time(f'the extension "{student}"', until)
            for student, until in value.items()
        }
    most = 10**6 if key == "grace_minutes" else 100
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= most:
        raise ValueError(f"{key} must be a number from 0 to {most}, but it is {value!r}")
    if key != "grace_minutes" and 0 < value < 1:
        raise ValueError(f"{key} is in percent: for {value:.0%} write {100 * value:g}, not {value}")
    return value


def _time(what: str, value: object) -> datetime:
    if isinstance(value, datetime):
        if value.tzinfo:
            raise ValueError(f"{what} has a time zone. Write it as the LMS shows it, without one")
        return value
    if isinstance(value, date):
        return datetime.combine(value, time(23, 59))
    raise ValueError(
        f"{what} is {value!r}. Write a time such as 2027-01-15 23:59:00, without quotation marks "
        "(an id with a dot in it needs them)"
    )
