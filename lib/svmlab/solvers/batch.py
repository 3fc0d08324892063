"""The interior-point method for many values of C at once.

On small data a step's time goes on calling numpy, not on arithmetic. So give every array a row
for each C, and make each call once.
"""

from collections.abc import Callable

import numpy as np

from .frame import Frame
from .interior import FIRST_SOFTNESS, MAX_STEPS, MOST_CUT, Interior


def worth_batching(frame: Frame, Cs: np.ndarray) -> bool:
    """Whether the data is small enough, and the values many enough, for a batch to be quicker."""
    k, n = frame.Z.shape
    return len(Cs) >= 4 and frame.X.shape[1] <= n and n * k * k <= 300_000 and n <= 1000 and k <= 32


class Batch(Interior):
    """An `Interior` point for each C. v is (len(Cs), k), and U and V are (2, len(Cs), n)."""

    signs = Interior.signs[:, None]

    def __init__(self, frame: Frame, Cs: np.ndarray) -> None:
        problem, Z = frame.problem(Cs[:, None]), frame.Z  # type: ignore[arg-type]
        self.squares = (Z[:, None] * Z).reshape(-1, Z.shape[1]).T  # row i is zᵢzᵢᵀ, flattened
        # Each starts from a ridge regression, as in `solve_soft`.
        self.M = _add_ridge(Z.dot(Z.T) * Cs[:, None, None] / 4, problem.h)
        v = np.linalg.solve(self.M, np.outer(Cs, Z.sum(axis=1) / 2)[..., None])[..., 0]
        super().__init__(problem, v, FIRST_SOFTNESS)

    def regress(self, q: np.ndarray, new_weights: bool) -> np.ndarray:
        Z, h = self.problem.Z, self.problem.h
        if new_weights:
            self.M = _add_ridge(self.D.dot(self.squares).reshape(-1, len(h), len(h)), h)
        right = self.residual + (self.D * q).dot(Z.T)
        return np.linalg.solve(self.M, right[..., None])[..., 0]

    @staticmethod
    def longest(growth: np.ndarray) -> np.ndarray:
        return -MOST_CUT / np.minimum(*growth).min(axis=1, initial=-MOST_CUT, keepdims=True)

    @staticmethod
    def total(U: np.ndarray, V: np.ndarray) -> np.ndarray:
        return np.vecdot(U, V).sum(axis=0)[:, None]

    def keep(self, rows: np.ndarray) -> None:
        """Go on with only some of the values of C."""
        self.problem.C = self.problem.C[rows]  # type: ignore[index]
        self.v, self.U, self.V = self.v[rows], self.U[:, rows], self.V[:, rows]


def _add_ridge(M: np.ndarray, h: np.ndarray) -> np.ndarray:
    diagonals = M.reshape(len(M), -1)[:, :: len(h) + 1]
    diagonals += h + 1e-14 * diagonals
    return M


def approach_all(
    frame: Frame, Cs: np.ndarray, enough: Callable[[np.ndarray], np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """v and α for each C, once its gap is below `enough(v)` or as low as it will usefully go."""
    batch, going = Batch(frame, Cs), np.arange(len(Cs))
    v, alpha = batch.v.copy(), batch.U[0].copy()
    for _ in range(MAX_STEPS):
        batch.predict()
        batch.correct()
        gap = batch.total(batch.U, batch.V)[:, 0]
        on = gap > np.maximum(enough(batch.v), 1e-11 * batch.U[0].sum(axis=1))
        if not on.all():
            v[going], alpha[going] = batch.v, batch.U[0]
            going = going[on]
            batch.keep(on)
            if not len(going):
                break
    return v, alpha
