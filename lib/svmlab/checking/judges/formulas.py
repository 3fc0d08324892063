"""Judges for a formula that may be nearly right: rounded, or blind to small numbers."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svmlab.checking.judges.base import Case, Fault
from svmlab.checking.judges.values import Close

# A w that is shorter than this is in an example only to test that its length does not matter.
SHORT_W = 1e-2


@dataclass(frozen=True)
class Formula(Close):
    """`Close`, which also says why a nearly right answer is wrong.

    An example with a very short w must come last, so that whoever fails it has passed the others.
    """

    def examine(self, answer: Any, case: Case) -> None:
        try:
            super().examine(answer, case)
        except Fault as fault:
            raise self._explained(answer, case) or fault from None

    def _explained(self, answer: Any, case: Case) -> Fault | None:
        values = answer, self.read(case.expected, case)
        ours, right = (np.hstack(v) if self.names else np.ravel(v) for v in values)
        if np.linalg.norm(case.args.get("w", 1)) < SHORT_W:
            return Fault(
                "the result is wrong, though it is right for a longer w. Do you add a small "
                "number to be safe, or treat small numbers as 0? Is anything small for every w?",
                "small_taken_for_zero",
            )
        for places in range(2, 6):
            if ours.any() and np.allclose(ours, np.round(right, places), rtol=1e-12, atol=0):
                return Fault(
                    f"the result is the right one rounded to {places} decimal places. Does the "
                    "exercise ask for that?",
                    "rounded",
                )
        # One number could be the whole part of the right one by chance.
        if ours.size > 2 and ours.any() and np.array_equal(ours, np.trunc(right)):
            return Fault(
                "the result has lost its fractions. Do you store it in an array of whole numbers?",
                "whole_numbers",
            )
        return None


@dataclass(frozen=True)
class Length(Formula):
    """A length that a solver finds. It may be small, so its tolerance is a share of it."""

    tolerance: float = 1e-2

    def examine(self, answer: Any, case: Case) -> None:
        if self.distance(answer, case.expected, case) > self.tolerance:
            raise self._explained(answer, case) or Fault("the result is not the expected one.")

    def distance(self, answer: Any, other: Any, case: Case) -> float:
        """The gap relative to `other`, or to 0.05 where `other` is less than that."""
        return float(abs(answer - other) / max(abs(other), 0.05))
