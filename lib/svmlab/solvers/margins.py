"""The hard and the soft margin."""

import numpy as np
from numpy.typing import ArrayLike

from ..watch import watched
from .core import solve
from .errors import NotCertifiedError, NotSeparableError
from .hulls import closest_hull_points
from .inputs import as_data, as_positive
from .problem import Problem
from .results import Fit


@watched
def fit_soft_margin(X: ArrayLike, y: ArrayLike, C: float) -> Fit:
    """Minimise ½‖w‖² + C Σξ."""
    X, y = as_data(X, y)
    C = as_positive(C, "C", infinite=True)
    if np.isinf(C):
        return fit_hard_margin(X, y)
    centred = X - X.mean(0)
    scale = abs(centred).max(0)
    scale[scale < 1e-12] = 1
    Z = y[:, None] * np.c_[centred / scale, np.ones(len(y))]
    v, alpha = solve(Problem(Z, np.r_[scale**-2, 0], np.zeros(Z.shape[1]), 1, np.full(len(y), C)))
    w = v[:-1] / scale * (abs(v[:-1]).max() > 1e-14)
    dual = alpha.sum() - 0.5 * np.sum((centred.T @ (alpha * y)) ** 2)
    for stretch in (0, 1e-14, 1e-12, 1e-10):
        w = w * (1 + stretch)
        p = np.count_nonzero(y > 0)
        b = float(np.sort(y - X @ w)[p - 1 : p + 1].mean())
        slack = np.maximum(0, 1 - y * (X @ w + b))
        objective = float(0.5 * w @ w + C * slack.sum())
        gap = float(abs(objective - dual) / objective)
        if gap <= 1e-8:
            return Fit(w, b, alpha, slack, C, objective, gap)
    raise NotCertifiedError(gap)


@watched
def fit_hard_margin(X: ArrayLike, y: ArrayLike) -> Fit:
    """Minimise ½‖w‖² subject to yᵢ(w·xᵢ + b) ≥ 1."""
    hulls = closest_hull_points(X, y)
    if hulls.distance == 0:
        raise NotSeparableError(hulls.positive, hulls.weights)
    fit = fit_soft_margin(X, y, 8 / hulls.distance**2)
    return Fit(fit.w, fit.b, fit.alpha, 0 * fit.slack, np.inf, fit.objective, fit.gap)
