"""Put the steps together: screen the points, approach the optimum, and land on it."""

import math
from itertools import islice

import numpy as np

from ..watch import watched
from .errors import NotCertifiedError
from .interior import FIRST_SOFTNESS, guesses, solve_ridge
from .landing import land
from .problem import TIE_BREAK, Problem, Solution, violation
from .screening import few_points, rough_fit, worth_screening


@watched
def solve_from(problem: Problem, v: np.ndarray, softness: float) -> Solution:
    """Approach the optimum from v, and try to land from each guess on the way."""
    k, n = problem.Z.shape
    for attempt, guess in enumerate(islice(guesses(problem, v, softness), 10)):
        if solution := land(problem, guess, max_steps=20 + 5 * attempt):
            return solution
    if solution := land(problem, guess, max_steps=200 + 10 * k + 3 * min(n, 1000)):
        return solution
    raise NotCertifiedError(math.inf)


@watched
def solve_soft(problem: Problem) -> Solution:
    """Solve a soft margin."""
    if worth_screening(problem):
        return _solve_screened(problem, *rough_fit(problem))
    # Start from the ridge regression that pulls every zᵢ·v towards 2.
    Z = problem.Z
    targets = np.full(Z.shape[1], 2.0)
    _, v = solve_ridge(Z.dot(Z.T), problem.h * (4 / problem.C), Z.dot(targets))
    return solve_from(problem, v, FIRST_SOFTNESS)


@watched
def solve_soft_near(problem: Problem, other_C: float, other: Solution) -> Solution:
    """Solve a soft margin, given its solution at another C. The nearer, the more steps we skip."""
    ratio = problem.C / other_C
    distance = abs(math.log(ratio))
    capped = other.alpha == other_C
    count = np.count_nonzero(capped)
    if count * distance <= 8:  # roughly, how many points will change their kind
        scaled = other.alpha * ratio if count else other.alpha
        alpha = np.where(capped, problem.C, np.minimum(scaled, problem.C))
        if solution := land(problem, Solution(other.v, alpha), max_steps=15):
            return solution
    if distance > 1:
        return solve_soft(problem)
    doubt = 0.02 + 0.2 * distance  # roughly, how far the shortfalls will move
    if worth_screening(problem):
        return _solve_screened(problem, other.v, problem.shortfall(*other), tau=doubt)
    return solve_from(problem, other.v, softness=doubt)


def _solve_screened(problem: Problem, v: np.ndarray, u: np.ndarray, tau: float) -> Solution:
    """Solve for the points nearest the margin of a rough v, taking in more until that is enough."""
    distance = abs(u)
    count = max(few_points(problem), int(np.count_nonzero(distance < tau / 2)))
    while 1.5 * count < len(u):
        nearest = distance.argpartition(count)[:count]
        if solution := _solve_among(nearest, problem, v, u, softness=tau / 10):
            return solution
        count *= 3
    return solve_from(problem, v, FIRST_SOFTNESS)


def _solve_among(
    doubtful: np.ndarray, problem: Problem, v: np.ndarray, u: np.ndarray, softness: float
) -> Solution | None:
    """Solve for the doubtful points, taking the others' kinds from u. None if that was rash."""
    alpha = (u > 0.0) * problem.C
    alpha[doubtful] = 0.0
    # A capped point adds C(1 - zᵢ·v) to the objective, so all of them together are a linear term.
    part = Problem(problem.Z[:, doubtful], problem.h, problem.Z.dot(alpha), problem.C)
    y, surplus = part.Z[-1], round(part.c[-1] / part.C)  # of capped positives over negatives
    if not -np.count_nonzero(y > 0) < surplus < np.count_nonzero(y < 0):
        return None  # the doubtful points cannot restore Σ αᵢyᵢ = 0
    try:
        v, alpha[doubtful] = solve_from(part, v, softness)
    except NotCertifiedError:  # wrong kinds can make the part far more extreme than the whole
        return None

    misjudged = violation(problem.shortfall(v, alpha), alpha) > TIE_BREAK
    misjudged[doubtful] = False
    count = np.count_nonzero(misjudged)
    if count == 0:
        return Solution(v, alpha)
    return land(problem, Solution(v, alpha), max_steps=30) if count < 10 else None
