"""Two small exercises, on which to learn how the checks work."""

from typing import Any

import numpy as np

from svmgrade.authoring import Exercise, example
from svmgrade.examples import Array, plane, points
from svmlab.checking.judges.values import Close

vector_length = Exercise(
    "vector_length",
    judge=Close(tolerance=2e-4),  # A guard of 1e-8 under the root adds up to 1e-4.
    visible=[
        example(np.array([3.0, -4.0]), note="the vector of the example"),
        *(example(plane(seed, d)[0]) for seed, d in [(1, 2), (2, 3), (3, 5)]),
        example(np.array([-2.5])),
        example(np.zeros(3)),
    ],
    hidden=[
        *(example(plane(100 + d, d)[0]) for d in (2, 3, 4, 6)),
        example(np.array([-0.7])),
    ],
    hints=[
        "Read the formula from the inside out: square, add up, take the root.",
        "numpy squares a whole array at once, and has functions for a sum and a square root.",
    ],
)


@vector_length.mistake(
    "no_root", "Yours is the square of the length. Which step of the formula comes last?"
)
def _(v: Array) -> Any:
    return np.sum(v**2)


@vector_length.mistake(
    "counts_entries",
    "Yours is the number of entries, which Python also calls a length. How long is the arrow?",
)
def _(v: Array) -> Any:
    return len(v)


@vector_length.mistake(
    "adds_sizes",
    "Yours is the sum of the entries' sizes. Does the root come before the sum, or after it?",
)
def _(v: Array) -> Any:
    return np.sum(np.abs(v))


@vector_length.mistake(
    "not_summed", "Yours has a number for each entry. Where are the squares added up?"
)
def _(v: Array) -> Any:
    return np.abs(v)


@vector_length.mistake(
    "sum_then_square", "You add the entries before you square them. Which should come first?"
)
def _(v: Array) -> Any:
    return abs(np.sum(v))


@vector_length.mistake(
    "mean_for_sum", "You average the squares. Does the formula divide by the number of entries?"
)
def _(v: Array) -> Any:
    return np.sqrt(np.mean(v**2))


@vector_length.mistake(
    "halved_for_root",
    "Yours is half the sum of the squares. In `a ** 1 / 2`, which operation does Python do first?",
)
def _(v: Array) -> Any:
    return np.sum(v**2) / 2


@vector_length.mistake(
    "two_dimensions_only", "You use only the first two entries. How many may `v` have?"
)
def _(v: Array) -> Any:
    return np.linalg.norm(v[:2])


@vector_length.mistake("two_dimensions_only")
def _(v: Array) -> Any:
    return np.hypot(v[0], v[1])


@vector_length.mistake(
    "not_squared",
    "You take the root of the sum of the entries themselves, which may be negative. What "
    "happens to each entry first?",
)
def _(v: Array) -> Any:
    return np.sqrt(np.sum(v))


@vector_length.mistake("sum_then_square")
def _(v: Array) -> Any:
    return np.sqrt(np.sum(v)) ** 2


centred = Exercise(
    "centred",
    judge=Close(),
    visible=[
        example(np.array([[1.0, 10], [2, 20], [6, 30]]), note="the three points of the example"),
        *(example(points(seed, n, d)) for seed, n, d in [(1, 4, 2), (2, 3, 3), (3, 5, 4)]),
        example(points(4, 4, 1), note="points with one feature"),
        example(points(5, 1, 3), note="a single point"),
    ],
    hidden=[
        *(example(points(100 + n, n, d)) for n, d in [(6, 2), (4, 4), (7, 3)]),
        example(points(104, 6, 1)),
        example(points(105, 1, 2)),
    ],
    hints=[
        "You need one mean for each column. What does the `axis` of `np.mean` choose?",
        "numpy subtracts an array of shape (d,) from every row of an (n, d) array. Make a new "
        "array that way, and return it.",
    ],
)


@centred.mistake(
    "one_mean",
    "You subtract one number, the mean of the whole table. How do you get one for each column?",
)
def _(X: Array) -> Any:
    return X - X.mean()


@centred.mistake("row_means", "You take the mean of each row. Along which axis does a column run?")
def _(X: Array) -> Any:
    return X - X.mean(axis=1, keepdims=True)


@centred.mistake("row_means")
def _(X: Array) -> Any:
    return X - X.mean(axis=1)


@centred.mistake("returns_means", "These are the means themselves. What is to be done with them?")
def _(X: Array) -> Any:
    return X.mean(axis=0)


@centred.mistake(
    "standardised", "You also divide each column by its spread. Does the exercise ask for that?"
)
def _(X: Array) -> Any:
    return (X - X.mean(axis=0)) / X.std(axis=0)


@centred.mistake(
    "unchanged", "This is `X` as it came. Do you return the new array, or the old one?"
)
def _(X: Array) -> Any:
    return X


@centred.mistake(
    "not_the_mean",
    "You subtract another kind of middle value. Which kind makes each column add up to 0?",
)
def _(X: Array) -> Any:
    return X - np.median(X, axis=0)


@centred.mistake("not_the_mean")
def _(X: Array) -> Any:
    return X - (X.min(axis=0) + X.max(axis=0)) / 2
