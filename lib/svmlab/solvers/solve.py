"""Put the steps together: screen the points, approach the optimum, and land on it."""

import math
from itertools import islice

import numpy as np

from .errors import NotCertifiedError
from .interior import FIRST_SOFTNESS, guesses, solve_ridge
from .landing import land
from .problem import TIE_BREAK, Problem, Solution
from .screening import rough_fit

SCREEN_FROM = 300  # points


def solve_from(problem: Problem, v: np.ndarray, softness: float) -> Solution:
    """Approach the optimum from v, and try to land from each guess on the way."""
    k, n = problem.Z.shape
    for attempt, guess in enumerate(islice(guesses(problem, v, softness), 10)):
        if solution := land(problem, guess, max_steps=20 + 5 * attempt):
            return solution
    if solution := land(problem, guess, max_steps=200 + 10 * k + 3 * min(n, 1000)):
        return solution
    raise NotCertifiedError(math.inf)


def solve_soft(problem: Problem) -> Solution:
    """Solve a soft margin."""
    Z = problem.Z
    k, n = Z.shape
    few = int(math.sqrt(n * k)) + 3 * k
    if n < max(SCREEN_FROM, 1.5 * few):
        # Start from the ridge regression that pulls every zᵢ·v towards 2.
        _, v = solve_ridge(Z.dot(Z.T), problem.h * (4 / problem.C), Z.dot(np.full(n, 2.0)))
        return solve_from(problem, v, FIRST_SOFTNESS)

    v, u, tau = rough_fit(problem, few)
    distance = abs(u)
    few = max(few, np.count_nonzero(distance < tau / 2))
    while 1.5 * few < n:
        if solution := _solve_among(distance.argpartition(few)[:few], problem, v, u, tau / 10):
            return solution
        few *= 3
    return solve_from(problem, v, FIRST_SOFTNESS)


def solve_soft_near(problem: Problem, other_C: float, other: Solution) -> Solution:
    """Solve a soft margin, given its solution at another C. If that is close, just land."""
    ratio, capped = problem.C / other_C, other.alpha == other_C
    count = np.count_nonzero(capped)
    if count * abs(math.log(ratio)) <= 8:  # roughly, how many points will change their kind
        scaled = other.alpha * (ratio if count else 1.0)
        alpha = np.where(capped, problem.C, np.minimum(scaled, problem.C))
        if solution := land(problem, Solution(other.v, alpha), max_steps=15):
            return solution
    return solve_soft(problem)


def _solve_among(
    doubtful: np.ndarray, problem: Problem, v: np.ndarray, u: np.ndarray, softness: float
) -> Solution | None:
    """Solve for the doubtful points, taking the others' kinds from u. None if that was rash."""
    alpha = (u > 0.0) * problem.C
    alpha[doubtful] = 0.0
    # A capped point adds C(1 - zᵢ·v) to the objective, so all of them together are a linear term.
    part = Problem(problem.Z[:, doubtful], problem.h, problem.Z.dot(alpha), problem.C)
    labels, surplus = part.Z[-1], part.c[-1] / part.C
    if abs(2 * surplus + labels.sum()) > len(labels) - 1:
        return None  # the doubtful points cannot restore Σ αᵢyᵢ = 0
    v, alpha[doubtful] = solve_from(part, v, softness)

    u = problem.shortfall(v, alpha)
    misjudged = np.where(alpha, -u, u) > TIE_BREAK
    misjudged[doubtful] = False
    count = np.count_nonzero(misjudged)
    if count == 0:
        return Solution(v, alpha)
    return land(problem, Solution(v, alpha), max_steps=30) if count < 10 else None
