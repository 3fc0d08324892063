"""The least slack within a ball."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq

from ..watch import watched
from .inputs import as_data, as_positive
from .margins import fit_soft_margin
from .results import Fit


@watched
def fit_ivanov(X: ArrayLike, y: ArrayLike, r: float) -> Fit:
    """Minimise mean(ξ) subject to ‖w‖ ≤ r."""
    X, y = as_data(X, y)
    r = as_positive(r, "r")
    fit = fit_soft_margin(X, y, 1e9 / X.var(0).sum())
    if 1 / fit.margin > r:
        low = np.log(r / abs(X - X.mean(0)).sum() / 2)
        t = brentq(lambda t: 1 / fit_soft_margin(X, y, np.exp(t)).margin - r, low, np.log(fit.C))
        fit = fit_soft_margin(X, y, np.exp(t))
    loss = float(fit.slack.mean())
    pull = np.linalg.norm((X - X.mean(0)).T @ (fit.alpha * y))
    dual = max(0, (fit.alpha.sum() - r * pull) / (len(y) * fit.C))
    return replace(fit, objective=loss, gap=float(abs(loss - dual) / (loss if loss > 1e-12 else 1)))
