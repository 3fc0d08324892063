"""The soft margin from a Gram matrix."""

import numpy as np
from numpy.typing import ArrayLike

from ..watch import watched
from .inputs import as_data
from .margins import fit_soft_margin
from .results import KernelFit


@watched
def fit_kernel(K: ArrayLike, y: ArrayLike, C: float) -> KernelFit:
    """Solve the dual with Kᵢⱼ in place of xᵢ·xⱼ."""
    K, y = as_data(K, y, "K")
    values, vectors = np.linalg.eigh(K)
    if values[0] < -1e-6 * values[-1]:
        raise ValueError("K is not a Gram matrix: it has a negative eigenvalue.")
    keep = values > 1e-14 * values[-1]
    fit = fit_soft_margin(vectors[:, keep] * np.sqrt(values[keep]), y, C)
    return KernelFit(fit.alpha, y.copy(), fit.b, fit.slack, fit.C, fit.objective, fit.gap)
