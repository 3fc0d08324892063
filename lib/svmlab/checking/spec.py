"""All that a check knows about one exercise. It is data: it holds no solution."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from svmlab.checking import plain
from svmlab.checking.calls import Outcome
from svmlab.checking.judges.base import Case, Judge


@dataclass(frozen=True)
class KnownMistake:
    """What one wrong answer does on each case, up to the first on which it hangs."""

    id: str
    advice: str
    outcomes: tuple[Outcome, ...]


@dataclass(frozen=True)
class Probe:
    """Another value for one argument of a case, which changes the right answer."""

    case: int
    argument: str
    value: Any


@dataclass(frozen=True)
class Spec:
    """One exercise: its cases, its judge, and the evidence for naming mistakes."""

    name: str
    judge: Judge
    cases: tuple[Case, ...]
    parts: dict[str, str] = field(default_factory=dict)  # name: what it tests
    mistakes: tuple[KnownMistake, ...] = ()
    probes: tuple[Probe, ...] = ()
    hints: tuple[str, ...] = ()
    may_borrow: bool = False
    forbidden: Sequence[str] = ()  # solvers that it may not call all the same
    lesson: str = ""
    position: int = 0
    fingerprint: str = ""  # of the source that this was generated from

    def to_json(self) -> str:
        """The text of this exercise's data file, with a line for each case and mistake."""
        data = vars(self) | {
            "judge": self.judge.encode(),
            "cases": [plain.encode(vars(case)) for case in self.cases],
            "probes": [plain.encode(vars(probe)) for probe in self.probes],
            "mistakes": [[m.id, m.advice, [o.encode() for o in m.outcomes]] for m in self.mistakes],
        }
        lines = []
        for key, value in data.items():
            if key in ("cases", "mistakes"):
                lines.append(f'"{key}": [\n' + ",\n".join(map(json.dumps, value)) + "]")
            else:
                lines.append(f'"{key}": {json.dumps(value)}')
        return "{" + ",\n".join(lines) + "}\n"

    @classmethod
    def from_json(cls, text: str) -> "Spec":
        """The inverse of `to_json`."""
        data = json.loads(text)
        data["judge"] = Judge.decode(data["judge"])
        data["hints"] = tuple(data["hints"])
        data["cases"] = tuple(Case(**plain.decode(case)) for case in data["cases"])
        data["probes"] = tuple(Probe(**plain.decode(probe)) for probe in data["probes"])
        data["mistakes"] = tuple(
            KnownMistake(id_, advice, tuple(map(Outcome.decode, outcomes)))
            for id_, advice, outcomes in data["mistakes"]
        )
        return cls(**data)
