"""The closest points of the two classes' convex hulls."""

import numpy as np
from numpy.typing import ArrayLike

from ..watch import watched
from .core import solve
from .inputs import as_data, as_positive
from .problem import Problem
from .results import HullPoints


@watched
def closest_hull_points(X: ArrayLike, y: ArrayLike, cap: float = 1) -> HullPoints:
    """The closest points of the hulls, with no weight above `cap`."""
    X, y = as_data(X, y)
    cap = min(as_positive(cap, "cap", infinite=True), 1)
    if cap * min(np.sum(y > 0), np.sum(y < 0)) < 1 - 1e-12:
        raise ValueError(f"cap must be at least 1 over the smaller class's size, but it is {cap}.")
    centred = X - X.mean(0)
    scale = abs(centred).max() or 1
    Z = np.c_[y[:, None] * centred / scale, y > 0, y < 0]
    h = np.r_[np.ones(X.shape[1]), 0, 0]
    v, weights = solve(Problem(Z, h, 1 - h, 0, np.full(len(y), cap * (1 + 1e-12))))
    weights = np.minimum(weights, cap)
    p, q = (weights * (y > 0)) @ X, (weights * (y < 0)) @ X
    distance = float(np.linalg.norm(p - q))
    if distance < 1e-10 * scale:
        return HullPoints(p, p, 0.0, weights, distance**2 / 2)
    dual = -(0.5 * h @ v**2 + (1 - h) @ v + cap * np.maximum(0, -Z @ v).sum()) * scale**2
    return HullPoints(p, q, distance, weights, float(abs(1 - 2 * dual / distance**2)))
