"""Judges for the exercises on regularization."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svmlab.checking.judges.base import Case, Fault
from svmlab.checking.judges.planes import VIOLATION, Plane, SoftMargin, margins
from svmlab.checking.judges.values import Close

# Solvers at their default settings reach the least mean slack to well within this.
EXCESS_SLACK = 2e-3


@dataclass(frozen=True)
class LeastSlackInBall(SoftMargin):
    """Any (w, b) with ‖w‖ ≤ r that needs as little slack as the best. There may be many."""

    def examine_plane(self, answer: Plane, best: Plane, case: Case) -> None:
        length, r = np.linalg.norm(answer[0]), case.args["r"]
        if not length <= r * (1 + VIOLATION):
            raise Fault(
                f"your w has length {length:.3g}, which is more than r = {r:g}. What does your "
                "constraint on w say?",
                "infeasible",
            )
        ours, least = (np.maximum(0, 1 - margins(line, case)).mean() for line in (answer, best))
        if not ours <= least + EXCESS_SLACK:
            raise Fault(
                f"your w is short enough, but the mean slack is {ours:.3g} where {least:.3g} is "
                "possible. Do you minimise anything else, or constrain more than you need to?",
                "not_optimal",
            )


@dataclass(frozen=True)
class ErrorRate(Close):
    """A share of the rows. Two rates differ by whole rows, so their distance is counted in rows."""

    def distance(self, answer: Any, other: Any, case: Case) -> float:
        return super().distance(answer, other, case) * len(case.args["y"])
