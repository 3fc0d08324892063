"""Run one function on one exercise's cases, each case at most once."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from svmlab.checking.borrowing import refused
from svmlab.checking.calls import SECONDS, STOPPED, TIMEOUT, Outcome, call
from svmlab.checking.spec import Spec


@dataclass
class Trial:
    """A function under test. Cases are known by their index in `spec.cases`."""

    function: Any
    spec: Spec
    seconds: float | None = SECONDS
    _outcomes: dict[int, Outcome] = field(default_factory=dict)

    def outcome(self, i: int) -> Outcome:
        """What the function does on case `i`."""
        if i not in self._outcomes:
            self._outcomes[i] = call(self.function, self.spec.cases[i].args, self.seconds)
        return self._outcomes[i]

    def outcomes(self) -> Iterator[Outcome]:
        """What it does on each case in turn, up to the first on which it hangs or crashes."""
        for i in range(len(self.spec.cases)):
            yield (outcome := self.outcome(i))
            if outcome.failure and outcome.failure.kind in (TIMEOUT, STOPPED):
                return

    def is_right(self, outcome: Outcome, i: int) -> bool:
        """Whether `outcome` holds a right value for case `i`."""
        case = self.spec.cases[i]
        return outcome.failure is None and self.spec.judge.fault(outcome.value, case) is None

    def borrowed(self, i: int) -> tuple[str, ...]:
        """The ready-made solvers that it called on case `i`, where that is not allowed."""
        return refused(self.outcome(i).borrowed, self.spec.may_borrow, self.spec.forbidden)

    def first_failing(self, part: str | None) -> int | None:
        """The first case of `part` (or of any part) that the function does not pass."""
        if part is not None and part not in self.spec.parts:
            parts = ", ".join(self.spec.parts) or "none"
            raise ValueError(f"{self.spec.name} has no part {part!r}. Its parts: {parts}.")
        for i, case in enumerate(self.spec.cases):
            if part in (None, case.part):
                outcome = self.outcome(i)
                if outcome.changed or self.borrowed(i) or not self.is_right(outcome, i):
                    return i
        return None
