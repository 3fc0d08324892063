"""The closest points of the two classes' convex hulls.

    minimise ½‖Σ αᵢyᵢxᵢ‖²   over weights 0 ≤ αᵢ ≤ cap that sum to 1 within each class

This is the dual in `problem.py` again, with t = 0 and an intercept for each class: v = (w, b₊, b₋),
zᵢ is (xᵢ, 1, 0) or (-xᵢ, 0, 1), and c = (0, -1, -1). At the optimum, w = p - q.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..watch import watched
from .certificate import check_gap
from .errors import NotCertifiedError
from .frame import Frame
from .inputs import as_data, as_positive
from .problem import EPSILON, TIE_BREAK, Problem, Solution
from .results import HullPoints
from .solve import solve_from


@watched
@np.errstate(all="ignore")
def closest_hull_points(X: ArrayLike, y: ArrayLike, cap: float = 1) -> HullPoints:
    """The point of each class's convex hull that is closest to the other hull.

    Args:
        X: the points, shape (n, d).
        y: their labels, -1 or +1, shape (n,).
        cap: the largest weight that one point may have. Below 1 it gives the *reduced* hulls,
            which shrink towards the class means.

    >>> hulls = closest_hull_points([[0, 1], [-1, -1], [1, -1]], [1, -1, -1])
    >>> round(hulls.distance, 9), hulls.weights
    (2.0, array([1. , 0.5, 0.5]))
    """
    X, y = as_data(X, y)
    cap = min(as_positive(cap, "cap", infinite=True), 1.0)
    smaller = min(np.count_nonzero(y > 0), np.count_nonzero(y < 0))
    if cap * smaller < 1 - 1e-12:
        raise ValueError(
            f"cap must be at least 1/{smaller}, or the weights of the {smaller} points of the "
            f"smaller class cannot sum to 1, but it is {cap:g}."
        )
    frame, cap = Frame(X, y), max(cap, 1 / smaller)
    v, weights = solve_hulls(frame, cap)
    weights = np.minimum(weights, cap)
    if not abs(weights.sum() - 2) + abs(weights.dot(y)) < 1e-10:
        raise NotCertifiedError(math.inf)
    positive, negative = hull_points(frame, weights)
    between = frame.combine(weights)
    half_square = between.dot(between) / 2
    if not v.any():
        return HullPoints(positive, positive, 0.0, weights, float(half_square))

    # For any w, ½‖p - q‖² ≥ w·(p - q) - ½‖w‖², and w·(p - q) is least if the lowest scores of
    # each class get all the weight that they may have.
    w = frame.lift(v[:-2])
    scores = y * (X - frame.centre).dot(w)
    heaviest_first = np.clip(1 - cap * np.arange(len(y)), 0.0, cap)
    sides = np.sort(scores[y > 0]), np.sort(scores[y < 0])
    bound = sum(side.dot(heaviest_first[: len(side)]) for side in sides) - w.dot(w) / 2
    distance = math.sqrt(2 * half_square)
    if distance < 1e-9 * abs(frame.Z[:-1]).max():  # too near 0 for a relative gap
        gap = float(abs(half_square - max(bound, 0.0)))
    else:
        gap = check_gap(
            1 - bound / half_square,
            rounding=lambda: TIE_BREAK * abs(X - frame.centre).dot(abs(w)).max() / half_square,
        )
    return HullPoints(positive, negative, distance, weights, gap)


def hull_points(frame: Frame, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The weighted mean of the positive points, and that of the negative points."""
    positive = weights * (frame.y > 0)
    return frame.centre + frame.combine(positive), frame.centre - frame.combine(weights - positive)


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
    rounding = TIE_BREAK * np.maximum(Z.max(axis=1), -Z.min(axis=1))
    if d == len(frame.centre):  # points far from the origin have lost digits already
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
