"""Land on the optimum exactly, from a guess at which points are free: an active-set method.

Put the free points on the margin by solving their equations. If an α would leave the box on the
way, stop there: that point is free no longer. If none does, look for a point on the wrong side
of the margin for its α, and free it. When there is none, the KKT conditions hold.

Each move raises the dual objective, so this would work from any guess. From a good one it takes
a step or two, and it leaves α exactly 0 or exactly C at every point that is not free.
"""

from typing import Protocol

import numpy as np

from .problem import TIE_BREAK, Solution


class Landable(Protocol):
    """What landing needs of a problem. `Problem` explains each part."""

    C: float

    def shortfall(self, v: np.ndarray, alpha: np.ndarray) -> np.ndarray: ...
    def score_scale(self, v: np.ndarray) -> float: ...
    def is_plainly_solved(self, alpha: np.ndarray) -> bool: ...
    def step_to_margin(
        self, F: np.ndarray, v: np.ndarray, alpha: np.ndarray, u: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]: ...


def land(problem: Landable, guess: Solution, max_steps: int) -> Solution | None:
    """The optimum, or None if it is more than `max_steps` away."""
    C, v, alpha = problem.C, guess.v, guess.alpha.copy()
    free = (alpha > 0.0) & (alpha < C)
    tolerance, swept = TIE_BREAK, False
    freed: list[int] = []
    u = problem.shortfall(v, alpha)
    for _ in range(max_steps):
        if problem.is_plainly_solved(alpha):
            return Solution(v, alpha)

        F = free.nonzero()[0]
        dv, dalpha = problem.step_to_margin(F, v, alpha, u)
        old = alpha[F]
        new = old + dalpha
        room = np.minimum(new, C - new)  # to the nearer wall of the box; negative beyond it
        least_room = room.item(room.argmin()) if len(F) else C
        size = _largest(alpha)
        if -1e-11 * size < least_room < 0 and freed[-1:] == [F[room.argmin()]]:
            new = new.clip(
                0.0, C
            )  # only rounding can push a point just freed back through its wall
        elif least_room < 0:
            walls = np.where(dalpha > 0.0, C, 0.0)
            steps = (walls - old) / dalpha
            steps[room >= 0.0] = np.inf
            first = steps.argmin()
            v, alpha[F] = v + steps[first] * dv, (old + steps[first] * dalpha).clip(0.0, C)
            alpha[F[first]], free[F[first]] = walls[first], False
            u = problem.shortfall(v, alpha)
            continue

        v, alpha[F] = v + dv, new
        u, scale = problem.shortfall(v, alpha), problem.score_scale(v)
        wrong = np.where(alpha, -u, u)
        wrong[F] = abs(u[F])
        worst = int(wrong.argmax())
        if wrong.item(worst) > tolerance * scale:
            if free[worst] or freed.count(worst) > 1:  # rounding is in the way: ask for less
                tolerance *= 2
            free[worst] = True
            freed.append(worst)
        elif size > 100 * _largest(alpha) or abs(dv[-1]) > 100 * (scale + abs(v[-1])):
            continue  # so long a step has lost digits: take another
        elif least_room < 1e-11 * size and not swept:
            # An α this near a wall may be rounding. Put it there: if it matters, it comes back.
            dust, swept = F[room < 1e-11 * size], True
            alpha[dust], free[dust] = np.where(alpha[dust] > C / 2, C, 0.0), False
            u = problem.shortfall(v, alpha)
        else:
            return Solution(v, alpha)
    return None


def _largest(values: np.ndarray) -> float:
    return values.item(values.argmax())  # on short arrays, several times as fast as .max()
