"""The two ways in which a solver declines to answer."""

import numpy as np


class NotSeparableError(ValueError):
    """No hyperplane has one class strictly on each side, so there is no hard margin.

    The proof is `point`, shape (d,), which lies in the convex hull of both classes. `weights`,
    shape (n,), are not negative, sum to 1 within each class, and average each class to `point`.
    """

    def __init__(self, point: np.ndarray, weights: np.ndarray) -> None:
        super().__init__(point, weights)
        self.point = point
        self.weights = weights

    def __str__(self) -> str:
        point = np.array2string(self.point, precision=4, threshold=8, suppress_small=True)
        return (
            f"No hyperplane separates the classes: the point {point} lies in the convex hull "
            "of both. Allow some slack with `fit_soft_margin(X, y, C)`."
        )


class NotCertifiedError(ArithmeticError):
    """Rounding kept the solver from proving its answer optimal, so it gives none."""

    def __init__(self, gap: float) -> None:
        super().__init__(gap)
        self.gap = gap

    def __str__(self) -> str:
        how_far = f" (relative duality gap {self.gap:.1e})" if np.isfinite(self.gap) else ""
        return (
            f"No answer could be proved optimal{how_far}: it needs more digits than floating point "
            "has. Standardise the features, or choose a less extreme C. If the classes all but "
            "touch, use a soft margin."
        )
