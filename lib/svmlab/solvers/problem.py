"""The one problem that every solver here reduces to."""

from typing import NamedTuple

import numpy as np


class Problem(NamedTuple):
    """minimise ½ Σ hⱼvⱼ² + c·v + Σ Cᵢ max(0, t - zᵢ·v) over v."""

    Z: np.ndarray
    h: np.ndarray
    c: np.ndarray
    t: float
    C: np.ndarray
