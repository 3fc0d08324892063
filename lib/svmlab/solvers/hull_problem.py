"""The closest points of the two classes' convex hulls, as a `Problem`.

    minimise ½‖Σ αᵢyᵢxᵢ‖²   over weights 0 ≤ αᵢ ≤ cap that sum to 1 within each class

This is the dual in `problem.py` again, with t = 0 and an intercept for each class: v = (w, b₊, b₋),
zᵢ is (xᵢ, 1, 0) or (-xᵢ, 0, 1), and c = (0, -1, -1). At the optimum, w = p - q.
"""

from dataclasses import dataclass

import numpy as np

from .frame import Frame
from .problem import EPSILON, TIE_BREAK, Problem, Solution, extent
from .solve import solve_from


@dataclass
class HullProblem(Problem):
    """The problem above. `rounding` says how near 0 each entry of Zα + c counts as 0."""

    rounding: np.ndarray

    t = 0.0
    intercepts = 2

    def score_scale(self, v: np.ndarray) -> float:
        """The width of the band, ‖w‖², but never less than a tenth of how large a score can be."""
        w = v[:-2]
        return float(w.dot(w) + abs(w).dot(self.rounding[:-2]) / TIE_BREAK / 10) or 1.0

    def is_plainly_solved(self, alpha: np.ndarray) -> bool:
        """Whether p = q: nothing can be closer than that."""
        met = abs(self.Z.dot(alpha) + self.c) <= self.rounding
        return np.count_nonzero(met) == len(met)


def solve_hulls(frame: Frame, cap: float) -> Solution:
    """v = (p - q, b₊, b₋) in the solver's coordinates, and the weights. v = 0 if the hulls meet."""
    y, d = frame.y, len(frame.Z) - 1
    Z = np.empty((d + 2, len(y)))
    Z[:d], Z[d], Z[d + 1] = frame.Z[:d], y > 0, y < 0
    rounding = TIE_BREAK * extent(Z)
    # Points far from the origin have lost digits already, and new coordinates spread the loss.
    if d == len(frame.centre):
        rounding[:d] += 2 * EPSILON * abs(frame.centre)
    else:
        rounding[:d] += 2 * EPSILON * (abs(frame.centre).max() + abs(Z[:d]).max())
    if cap < 1:
        return _solve_reduced(Z, cap, rounding)
    few = 200 + 10 * d
    return _solve(Z, cap, rounding) if len(y) < 3 * few else _solve_growing(Z, few, rounding)


def _solve_reduced(Z: np.ndarray, cap: float, rounding: np.ndarray) -> Solution:
    """A class whose weights must all be at the cap leaves no interior. Its hull is its mean."""
    Z, chosen, weights = Z.copy(), np.ones(Z.shape[1], dtype=bool), np.full(Z.shape[1], cap)
    pinned = np.zeros_like(chosen)
    for side in Z[-2:] > 0:
        if cap * np.count_nonzero(side) < 1 + 1e-12:
            first = side.argmax()  # stands in for the class, at a weight of cap/2
            Z[:, first] = 2 * Z.dot(side)
            pinned |= side
            chosen &= ~side
            chosen[first] = True
    v, weights[chosen] = _solve(Z[:, chosen] if pinned.any() else Z, cap, rounding)
    weights[pinned] = cap
    return Solution(v, weights)


def _solve_growing(Z: np.ndarray, few: int, rounding: np.ndarray) -> Solution:
    """Only a few points of a whole hull matter, so solve for some and add those that stick out."""
    points, sides = Z[:-2], Z[-2:] > 0
    between_means = points.dot((1 / sides.sum(axis=1)).dot(Z[-2:]))
    depth, chosen = between_means.dot(points), np.zeros(Z.shape[1], dtype=bool)
    while True:
        for side in sides:
            others = np.flatnonzero(side & ~chosen)
            chosen[others[depth[others].argsort()[: few // 2]]] = True
        v, part = _solve(Z[:, chosen], 1.0, rounding)
        depth = v.dot(Z)
        if not depth[~chosen].min(initial=0) < -TIE_BREAK * v[:-2].dot(v[:-2]):
            weights = np.zeros(len(chosen))
            weights[chosen] = part
            return Solution(v, weights)
        few += few // 2


def _solve(Z: np.ndarray, cap: float, rounding: np.ndarray) -> Solution:
    h = np.ones(len(Z))
    h[-2:] = 0.0
    # A cap of 1 follows from the sums. Saying it twice would only make ties.
    problem = HullProblem(Z, h, h - 1, cap if cap < 1 else 2.0, rounding)
    # Start at w = 0, with intercepts that give the points of a class about equal weights.
    counts, points = Z[-2:].sum(axis=1), Z[:-2]
    softness = 2 * (float(np.vdot(points, points)) or 1.0) / (problem.C * counts.sum() ** 2)
    v = np.zeros(len(Z))
    v[-2:] = softness * (problem.C * counts / 2 - 1)
    v, weights = solve_from(problem, v, softness)
    return Solution(0 * h if problem.is_plainly_solved(weights) else v, weights)
