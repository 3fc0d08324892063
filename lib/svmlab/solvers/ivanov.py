"""The least mean slack that a w of length at most r allows.

The soft margin's ‖w‖ never falls as C rises, and it stops rising once the slack is as low as
any hyperplane can make it. So raise C until ‖w‖ = r, or until it has stopped.

The certificate: any a with 0 ≤ a ≤ 1 and Σ aᵢyᵢ = 0 gives Σξᵢ ≥ Σaᵢ - r‖Σ aᵢyᵢxᵢ‖.
"""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq

from ..watch import watched
from .arithmetic import steady
from .certificate import check_gap, lower_bound, place, score_rounding, unless_dust
from .errors import NotCertifiedError
from .frame import Frame
from .inputs import as_data, as_positive
from .problem import Solution, extent
from .results import Fit
from .solve import solve_soft, solve_soft_near


@watched
@steady
def fit_ivanov(X: ArrayLike, y: ArrayLike, r: float) -> Fit:
    """Minimise the mean slack subject to ‖w‖ ≤ r. Of several minimisers, give the shortest w.

    The result's `.objective` is the mean slack. Its `.C` and `.alpha` are those of a soft margin
    that has the same w.

    Args:
        X: the points, shape (n, d).
        y: their labels, -1 or +1, shape (n,).
        r: the longest that w may be, from 0 to `np.inf`.

    >>> fit = fit_ivanov([[-1], [1]], [-1, 1], r=0.5)
    >>> fit.w, round(fit.objective, 9), round(fit.C, 9)
    (array([0.5]), 0.5, 0.25)
    """
    X, y = as_data(X, y)
    r, frame = as_positive(r, "r", zero=True, infinite=True), Frame(X, y)
    if r == 0:
        C, w, alpha = 0.0, np.zeros(X.shape[1]), np.zeros(len(y))
        bound = len(y) - abs(y.sum())  # a = 1 on the smaller class, and on as many of the other
    else:
        C, (v, alpha), bound = _search(frame, r)
        w = unless_dust(frame, v, alpha)
        w *= r / max(r, math.sqrt(w.dot(w))) if r < math.inf else 1.0

    w, b, slack = place(X.dot, w, y, hard=False)
    total, rounding = slack.sum(), lambda: len(y) * score_rounding(X, w)
    no_slack = total < 1e-6 and total < 1e7 * rounding()  # too near 0 for a relative gap
    against = len(y) if no_slack else total
    gap = check_gap((total - max(bound, 0)) / against, lambda: rounding() / against)
    slack *= alpha == C
    return Fit(w, b, alpha, slack, C, float(slack.mean()), gap)


def _search(frame: Frame, r: float) -> tuple[float, Solution, float]:
    """The C that matches r, the soft margin there, and a lower bound on the total slack."""
    solutions: dict[float, Solution] = {}  # by log C

    def miss(t: float) -> float:
        """log(‖w‖/r) at C = eᵗ, or exactly 0 if that is as near as matters."""
        if t not in solutions:
            problem = frame.problem(math.exp(t))
            near = min(solutions, key=lambda other: abs(other - t), default=None)
            solutions[t] = (
                solve_soft(problem)
                if near is None
                else solve_soft_near(problem, math.exp(near), solutions[near])
            )
        w = solutions[t].v[:-1]
        excess = math.log(math.hypot(*w.tolist()) or 1e-300) - math.log(r)
        return excess if abs(excess) > 1e-13 else 0.0

    n, points = len(frame.y), frame.Z[:-1]
    spread = math.sqrt(np.vdot(points, points) / n) or 1.0
    last = t = math.log(min(r, 4 / spread)) + math.log(10 / (n * spread))  # any guess would do
    while abs(t) < 600 and miss(t) and (miss(t) < 0) == (miss(last) < 0):
        C = math.exp(t)
        if miss(t) < 0 and (a := _proof_of_least_slack(frame, C, solutions[t])) is not None:
            return C, solutions[t], lower_bound(a, frame.y, 0.0)
        last, t = t, t + (min(1.5 - 3 * miss(t), 5) if miss(t) < 0 else -1 - miss(t))
    if not abs(t) < 600:
        raise NotCertifiedError(math.inf)
    if miss(t):
        t = brentq(miss, last, t, xtol=1e-13, maxiter=200, disp=False)
    C, alpha = math.exp(t), solutions[t].alpha
    return C, solutions[t], lower_bound(alpha, frame.y, r * math.hypot(*frame.combine(alpha))) / C


def _proof_of_least_slack(frame: Frame, C: float, solution: Solution) -> np.ndarray | None:
    """An a with Σ aᵢzᵢ = 0 and the kinds of α, if there is one: then no w has less slack.

    Take a = α/C, and change it at the free points, as little as will cancel the sum.
    """
    a = solution.alpha / C
    if a.max() < 1:
        return 0 * a
    free = (a > 0) & (a < 1)
    units = extent(frame.Z) + 1e-300
    a[free] -= np.linalg.lstsq(frame.Z[:, free] / units[:, None], frame.Z.dot(a) / units)[0]
    a = np.clip(a, 0, 1)
    return a if np.all(abs(frame.Z.dot(a)) <= 1e-13 * a.sum() * units) else None
