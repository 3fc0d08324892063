"""Many values of C."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from ..watch import watched
from .inputs import as_data, as_grid
from .margins import fit_soft_margin
from .results import CrossValidation, Fit


@watched
def fit_path(X: ArrayLike, y: ArrayLike, Cs: ArrayLike) -> tuple[Fit, ...]:
    """The soft margin at each value of C, in the order given."""
    return tuple(fit_soft_margin(X, y, C) for C in as_grid(Cs))


@watched
def cross_validate(
    X: ArrayLike, y: ArrayLike, Cs: ArrayLike, folds: int | Iterable = 5, *, scale: bool = False
) -> CrossValidation:
    """The error of each C on held-out points."""
    from sklearn.model_selection import StratifiedKFold

    X, y = as_data(X, y)
    Cs = as_grid(Cs)
    columns = []
    for train, test in folds if isinstance(folds, Iterable) else StratifiedKFold(folds).split(X, y):
        spread = X[train].std(0)
        A = X / np.where(spread > 0, spread, 1) if scale else X
        fits = fit_path(A[train], y[train], Cs)
        columns.append([np.mean(fit.predict(A[test]) != y[test]) for fit in fits])
    errors = np.transpose(columns)
    error = errors.mean(1)
    return CrossValidation(Cs, errors, error, float(Cs[error <= error.min() + 1e-12].min()))
