"""Check the caller's input once, at the edge, so that the solvers can trust it."""

import math
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg.lapack import dpotrf


def as_numbers(values: ArrayLike, name: str) -> np.ndarray:
    """`values` as an array of finite floats. It may be the caller's own: never write to it."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"it holds values of type {array.dtype}")
        array = array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        if hasattr(values, "toarray"):
            raise ValueError(f"{name} is a sparse matrix. Pass `{name}.toarray()`.") from None
        wanted = "-1 and +1" if name == "y" else "real numbers, in rows of equal length"
        raise ValueError(f"{name} must hold {wanted}, with none missing: {error}") from None
    finite = np.isfinite(array)
    if np.count_nonzero(finite) < array.size:
        place = np.argwhere(~np.atleast_1d(finite))[0]
        what = "NaN" if np.isnan(array[~finite][0]) else "infinity"
        raise ValueError(f"{name} holds {what} at {place.tolist()}. Drop or fill in that entry.")
    return array


def as_rows(values: ArrayLike, name: str, columns: int) -> np.ndarray:
    """New points to score: one row, or a matrix of rows, as wide as the training data."""
    rows = as_numbers(values, name)
    if rows.shape[-1:] != (columns,):
        raise ValueError(f"{name} must have {columns} columns, but its shape is {rows.shape}.")
    return rows


def as_data(X: ArrayLike, y: ArrayLike, name: str = "X") -> tuple[np.ndarray, np.ndarray]:
    """X as floats of shape (n, d), and y as floats of shape (n,) that hold both -1 and +1."""
    X, y = as_numbers(X, name), as_numbers(y, "y")
    if X.ndim != 2 or X.size == 0:
        remedy = f" For one feature, use `np.reshape({name}, (-1, 1))`." if X.ndim == 1 else ""
        raise ValueError(
            f"{name} must be a matrix with a row for each point, but its shape is {X.shape}."
            + (remedy if X.size else " It is empty.")
        )
    entries = X.ravel(order="K")
    if not 1e-200 < np.vdot(entries, entries) < 1e200 and X.any():
        raise ValueError(
            f"The entries of {name} reach a size of {abs(X).max():.0e}, so their squares would be "
            "beyond floating point. Rescale them to between 1e-100 and 1e100."
        )
    if y.ndim != 1:
        raise ValueError(f"y must have shape (n,), but its shape is {y.shape}. Use `np.ravel(y)`.")
    if len(X) != len(y):
        raise ValueError(f"{name} has {len(X)} rows, but y has {len(y)} labels.")
    positives, negatives = np.count_nonzero(y == 1), np.count_nonzero(y == -1)
    if positives + negatives < len(y):
        labels = np.unique(y).tolist()
        held = " and ".join(f"{label:g}" for label in labels[:4]) + " and more" * (len(labels) > 4)
        remedy = "2 * y - 1" if labels == [0, 1] else f"np.where(y == {labels[-1]:g}, 1, -1)"
        raise ValueError(f"y must hold -1 and +1, but it holds {held}. Convert it with `{remedy}`.")
    if not (positives and negatives):
        raise ValueError(f"y holds only one class, {y[0]:+g}. It needs both -1 and +1.")
    return X, y


def as_positive(value: float, name: str, *, zero: bool = False, infinite: bool = False) -> float:
    """A parameter such as C, as a float above 0. The flags also allow 0 and inf."""
    number = value[()] if isinstance(value, np.ndarray) else value
    if not isinstance(number, float | Real):
        raise ValueError(f"{name} must be a single number, but it is {value!r}.")
    if not (number > 0 or (zero and number == 0)):
        raise ValueError(f"{name} must be {'0 or ' * zero}positive, but it is {number}.")
    if number == math.inf and not infinite:
        raise ValueError(f"{name} must be finite, but it is inf.")
    return float(number)


def as_grid(Cs: ArrayLike) -> np.ndarray:
    """A list of values of C, as a new array of positive floats."""
    grid = np.array(as_numbers(Cs, "Cs"))
    if grid.ndim != 1 or grid.size == 0:
        raise ValueError(f"Cs must be a list of one or more values, but its shape is {grid.shape}.")
    as_positive(grid.min(), "Every C")
    return grid


def as_gram(K: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """K as a symmetric matrix with no negative eigenvalue, up to rounding, and y as above."""
    K, y = as_data(K, y, "K")
    if K.shape[0] != K.shape[1]:
        raise ValueError(
            f"K must be a square Gram matrix, but its shape is {K.shape}. "
            "For the linear kernel, pass `X @ X.T`."
        )
    size = abs(K.diagonal()).max() or 1.0  # no entry of a Gram matrix is larger
    rounding = (2e-6 if _is_single_precision(K) else 1e-10) * math.sqrt(len(K)) * size
    if _asymmetry(K) > rounding:
        i, j = divmod(abs(K - K.T).argmax(), len(K))
        raise ValueError(
            f"K is not a Gram matrix: it is not symmetric, as K[{i}, {j}] = {K[i, j]:g} but "
            f"K[{j}, {i}] = {K[j, i]:g}. Its rows and its columns must be the same points."
        )
    # A Cholesky factor exists just if every eigenvalue is positive.
    raised = K.copy()
    np.fill_diagonal(raised, K.diagonal() + rounding)
    _, failed = dpotrf(raised.T, lower=True, overwrite_a=True, clean=False)
    if failed:
        raise ValueError(
            "K is not a Gram matrix: it is not positive semidefinite, as it has the eigenvalue "
            f"{np.linalg.eigvalsh(K)[0]:.3g}. Check the kernel's formula."
        )
    return K, y


def _is_single_precision(K: np.ndarray) -> bool:
    """Whether K seems to have been rounded to float32. Whole numbers need no rounding."""
    fits = all(np.array_equal(rows, rows.astype(np.float32)) for rows in (K[:4], K))
    return fits and not np.array_equal(K, K.round())


def _asymmetry(K: np.ndarray) -> float:
    """The largest |Kᵢⱼ - Kⱼᵢ|, found in strips that fit the processor's cache."""
    starts = range(0, len(K), 64)
    return max(abs(K[i : i + 64, i:] - K[i:, i : i + 64].T).max() for i in starts)
