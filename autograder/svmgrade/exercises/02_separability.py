"""Predictions, margins, and two ways to find a separating hyperplane."""

from collections.abc import Callable
from typing import Any

import cvxpy as cp
import numpy as np

from svmgrade.authoring import Example, Exercise, example
from svmgrade.examples import FOUR_POINTS, XOR, Array, overlapping, plane, points, separable
from svmlab.checking.judges.geometry import RowByRow, Strip
from svmlab.checking.judges.separators import AnySeparator, SeparatorInTime
from svmlab.checking.judges.values import Close

W, B = np.array([3.0, 4.0]), -10.0
THREE_POINTS = np.array([[6.0, 3], [1, -2], [4, 2]])
NOTE = "the three points of the example"

NO_B = "You leave b out, so your hyperplane passes through the origin. What is the whole score?"
MINUS_B = "You subtract b. With which sign does it enter the score in this course?"
NO_LABELS = (
    "You use the scores without the labels. Is a negative score bad for a point labelled −1?"
)
ABSOLUTE = (
    "You use the size of each score, so a point on the wrong side looks as good as one on the "
    "right side. What tells the two apart?"
)
LABEL_MISSES_B = "The label multiplies w·x, but not b. Where do the brackets go?"


def _tied(seed: int, d: int) -> Example:
    """Whole numbers, so that row 2 scores exactly 0; the next two rows are just beside it."""
    X, w = np.round(points(seed, 7, d)), np.round(plane(seed, d)[0])
    X[3:5] = X[2] + np.outer([1, -1], np.eye(d)[0]) / (1024 if d == 3 else 8)
    return example(X, w, -float(X[2] @ w))


def _labelled(seed: int, n: int, d: int, worst: int, wrong: int = 0) -> Example:
    """(X, y, w, b) with `wrong` points on the wrong side and the least margin in row `worst`."""
    X, w = points(seed, n, d), plane(seed, d)[0]
    b = -round(float(np.sort(X @ w)[n // 2 - 1 : n // 2 + 1] @ [0.7, 0.3]), 2)
    y = np.sign(X @ w + b)
    X = np.round(X + 0.4 * np.outer(y, np.sign(w)), 1)
    y[:wrong] *= -1
    order = np.roll(np.argsort(y * (X @ w + b), kind="stable"), worst)
    return example(X[order], y[order], w, b)


predict = Exercise(
    "predict",
    judge=RowByRow(),
    visible=[
        example(np.array([[6.0, 3], [2, 1], [1, -2]]), W, B, note=NOTE),
        *(_tied(seed, d) for seed, d in [(31, 2), (32, 3), (33, 7)]),
    ],
    hidden=[
        *(_tied(200 + d, d) for d in (2, 3, 4, 5)),
    ],
    hints=[
        "Start from the scores of all the rows. What should a score of exactly 0 give?",
        "`np.where` chooses between two values, entry by entry, according to a condition.",
    ],
)


@predict.mistake(
    "predicts_zero",
    "A point on the hyperplane gets 0, as `np.sign` gives. Is 0 one of the two labels?",
)
def _(X: Array, w: Array, b: float) -> Any:
    return np.sign(X @ w + b)


@predict.mistake(
    "tie_is_negative",
    "A point on the hyperplane gets −1. Which label does the course give to a score of exactly 0?",
)
def _(X: Array, w: Array, b: float) -> Any:
    return np.where(X @ w + b > 0, 1, -1)


@predict.mistake(
    "zero_one_labels", "Your labels are 1 and 0 (or True and False). Which two does the course use?"
)
def _(X: Array, w: Array, b: float) -> Any:
    return X @ w + b >= 0


@predict.mistake("zero_one_labels")
def _(X: Array, w: Array, b: float) -> Any:
    return X @ w + b > 0


@predict.mistake("returns_scores", "These are the scores. How does a score become a label?")
def _(X: Array, w: Array, b: float) -> Any:
    return X @ w + b


@predict.mistake("b_missing", NO_B)
def _(X: Array, w: Array, b: float) -> Any:
    return np.where(X @ w >= 0, 1, -1)


@predict.mistake("b_sign", MINUS_B)
def _(X: Array, w: Array, b: float) -> Any:
    return np.where(X @ w >= b, 1, -1)


@predict.mistake(
    "sides_swapped",
    "The two labels have changed places. Which one belongs on the side to which w points?",
)
def _(X: Array, w: Array, b: float) -> Any:
    return np.where(X @ w + b >= 0, -1, 1)


@predict.mistake("sides_swapped")
def _(X: Array, w: Array, b: float) -> Any:
    return np.where(X @ w + b <= 0, 1, -1)


@predict.mistake(
    "wrong_threshold",
    "Points with a small positive score get −1. At which score does the label change?",
)
def _(X: Array, w: Array, b: float) -> Any:
    return np.where(X @ w + b >= 1, 1, -1)


@predict.mistake(
    "rounded_scores",
    "Points with a small negative score get +1. Do you round the scores, or add to them, "
    "before you compare them?",
)
def _(X: Array, w: Array, b: float) -> Any:
    return np.where(np.round(X @ w + b, 2) >= 0, 1, -1)


@predict.mistake("rounded_scores")
def _(X: Array, w: Array, b: float) -> Any:
    return np.where(np.trunc(X @ w + b) >= 0, 1, -1)


@predict.mistake(
    "first_row_only", "You return one label, that of the first row. Is your `return` inside a loop?"
)
def _(X: Array, w: Array, b: float) -> Any:
    return 1 if X[0] @ w + b >= 0 else -1


functional_margins = Exercise(
    "functional_margins",
    judge=RowByRow(),
    visible=[
        example(THREE_POINTS, np.array([1.0, -1, -1]), W, B, note=NOTE),
        _labelled(41, 6, 2, worst=2, wrong=2),
        _labelled(42, 4, 4, worst=1, wrong=1),
        _labelled(43, 7, 3, worst=4),
    ],
    hidden=[_labelled(210 + d, 8, d, worst=d, wrong=d % 3) for d in (2, 3, 4, 5)],
    hints=[
        "You need two arrays of shape (n,): the labels and the scores.",
        "Multiply them entry by entry. The label multiplies the whole score.",
    ],
)


@functional_margins.mistake("labels_missing", NO_LABELS)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return X @ w + b


@functional_margins.mistake("absolute_value", ABSOLUTE)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.abs(X @ w + b)


@functional_margins.mistake("label_misses_b", LABEL_MISSES_B)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return y * (X @ w) + b


@functional_margins.mistake(
    "normalised",
    "You divide by ‖w‖, which gives distances. Does the functional margin divide by anything?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return y * (X @ w + b) / np.linalg.norm(w)


@functional_margins.mistake(
    "minimum_taken", "You return only the least of the margins. How many does the exercise ask for?"
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w + b))


@functional_margins.mistake(
    "summed",
    "You return the sum of the margins. Between two vectors, what does `@` do that `*` does not?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return y @ (X @ w + b)


@functional_margins.mistake(
    "signs_only",
    "You keep only whether each point is right or wrong. Does the label multiply the prediction, "
    "or the score?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return y * np.sign(X @ w + b)


@functional_margins.mistake(
    "true_or_false", "You say whether each margin is positive. What are the margins themselves?"
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return y * (X @ w + b) > 0


@functional_margins.mistake("b_missing", NO_B)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return y * (X @ w)


@functional_margins.mistake("b_sign", MINUS_B)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return y * (X @ w - b)


@functional_margins.mistake(
    "never_negative", "None of your margins is negative. What should a point on the wrong side get?"
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, y * (X @ w + b))


geometric_margin = Exercise(
    "geometric_margin",
    judge=Strip(),
    visible=[
        example(THREE_POINTS, np.array([1.0, -1, 1]), W, B, note=NOTE),
        example(THREE_POINTS, np.array([1.0, -1, -1]), W, B, note="the example with a wrong side"),
        _labelled(51, 8, 2, worst=0),
        _labelled(52, 9, 3, worst=0, wrong=3),
        _labelled(53, 6, 4, worst=3),
        _labelled(54, 7, 3, worst=-1, wrong=2),
        example(1e4 * THREE_POINTS, np.array([1.0, -1, 1]), W, 1e4 * B, note="points far apart"),
        example(THREE_POINTS, np.array([1.0, -1, 1]), W / 10, B / 10, note="a w shorter than 1"),
        example(THREE_POINTS, np.array([1.0, -1, 1]), W, -20.0, note="a point on the hyperplane"),
    ],
    hidden=[
        *(_labelled(220 + i, 9, 2 + i % 3, worst=i - 1, wrong=2 * (i % 2)) for i in range(6)),
        example(3e4 * THREE_POINTS, np.array([1.0, -1, 1]), W, 3e4 * B),
        example(THREE_POINTS, np.array([1.0, -1, 1]), W / 8, -1.0),
        example(THREE_POINTS, np.array([1.0, -1, 1]), W, 5.0),
    ],
    hints=[
        "Give each point a distance that is positive on its own side and negative on the other.",
        "The functional margins have those signs. Turn them into distances, and pick the worst.",
    ],
)


@geometric_margin.mistake(
    "not_normalised",
    "Yours is the least functional margin, which doubles when w and b do. What turns a score "
    "into a distance?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w + b))


@geometric_margin.mistake("absolute_value", ABSOLUTE)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(np.abs(X @ w + b)) / np.linalg.norm(w)


@geometric_margin.mistake(
    "never_negative",
    "Your result is never negative. What should it be when a point is on the wrong side?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return abs(np.min(y * (X @ w + b))) / np.linalg.norm(w)


@geometric_margin.mistake("never_negative")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return max(0, np.min(y * (X @ w + b))) / np.linalg.norm(w)


@geometric_margin.mistake(
    "nearest_not_worst",
    "You pick the point that is nearest to the hyperplane. If some are on the wrong side, which "
    "has the least margin?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    margins = y * (X @ w + b) / np.linalg.norm(w)
    return margins[np.abs(margins).argmin()]


@geometric_margin.mistake("labels_missing", NO_LABELS)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(X @ w + b) / np.linalg.norm(w)


@geometric_margin.mistake("label_misses_b", LABEL_MISSES_B)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w) + b) / np.linalg.norm(w)


@geometric_margin.mistake(
    "no_minimum",
    "You return a number for each point. Which one of them is the margin of the hyperplane?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return y * (X @ w + b) / np.linalg.norm(w)


@geometric_margin.mistake(
    "maximum", "You pick the safest point. Which point limits the width of an empty strip?"
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.max(y * (X @ w + b)) / np.linalg.norm(w)


@geometric_margin.mistake(
    "mean", "You average over the points. Can distant points make up for one that is very close?"
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.mean(y * (X @ w + b)) / np.linalg.norm(w)


@geometric_margin.mistake(
    "full_width",
    "Yours is twice the margin: the width of the whole strip. From where to where is the margin "
    "measured?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return 2 * np.min(y * (X @ w + b)) / np.linalg.norm(w)


@geometric_margin.mistake(
    "gap_between_classes",
    "You combine the room on both sides. Which single distance is the margin?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    margins = y * (X @ w + b) / np.linalg.norm(w)
    return margins[y > 0].min() + margins[y < 0].min()


@geometric_margin.mistake(
    "assumes_margin_one",
    "Yours depends on w alone. That formula holds only when the least functional margin is 1. Is "
    "it here?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return 1 / np.linalg.norm(w)


@geometric_margin.mistake("assumes_margin_one")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return 2 / np.linalg.norm(w)


@geometric_margin.mistake(
    "norm_squared", "You divide by ‖w‖². Should the margin change when w and b are both doubled?"
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w + b)) / (w @ w)


@geometric_margin.mistake(
    "counts_entries", "You divide by the number of entries of w, which `len` gives. How long is w?"
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w + b)) / len(w)


@geometric_margin.mistake(
    "halved_for_root", "You divide by half of ‖w‖². In `a ** 1 / 2`, which operation comes first?"
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w + b)) / (w @ w / 2)


@geometric_margin.mistake(
    "b_in_norm",
    "You divide by the length of (w, b) together. Which vector is perpendicular to the hyperplane?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w + b)) / np.linalg.norm([*w, b])


@geometric_margin.mistake("b_missing", NO_B)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w)) / np.linalg.norm(w)


@geometric_margin.mistake("b_sign", MINUS_B)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.min(y * (X @ w - b)) / np.linalg.norm(w)


@geometric_margin.mistake("nearest_not_worst")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    margins = y * (X @ w + b) / np.linalg.norm(w)
    return np.abs(margins).min() * np.sign(margins.min())


@geometric_margin.mistake("gap_between_classes")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    margins = y * (X @ w + b) / np.linalg.norm(w)
    return (margins[y > 0].min() + margins[y < 0].min()) / 2


@geometric_margin.mistake(
    "minimum_starts_low",
    "Your result never exceeds some fixed number. With which value does your search for the "
    "least begin? Is there one that no margin can exceed?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return min(0, np.min(y * (X @ w + b)) / np.linalg.norm(w))


@geometric_margin.mistake("minimum_starts_low")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return min(100, np.min(y * (X @ w + b)) / np.linalg.norm(w))


@geometric_margin.mistake("minimum_starts_low")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return min(1000, np.min(y * (X @ w + b)) / np.linalg.norm(w))


@geometric_margin.mistake(
    "zero_skipped",
    "You pass over a point that is exactly on the hyperplane. How far from it is that point?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    margins = y * (X @ w + b) / np.linalg.norm(w)
    return margins[margins != 0].min()


def _shifted(seed: int, n: int, d: int, gap: float = 1.2) -> tuple[Array, Array]:
    """Separable data with the origin amid one class, so that b must have that class's sign."""
    X, y = separable(seed, n, d, gap)
    label = (-1) ** seed
    return np.round(X - X[y == label].mean(axis=0), 2), y


def _feasible(X: Array, constraints: Callable[..., list[Any]], shortest: bool = False) -> Any:
    """Any (w, b) that meets `constraints(w, b)`, or None."""
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    cp.Problem(cp.Minimize(cp.sum_squares(w) if shortest else 0), constraints(w, b)).solve()
    return None if w.value is None else (w.value, b.value)


# A hyperplane through the origin separates these, and its w has a negative entry.
ROUND_THE_ORIGIN = np.array([[2.0, -1], [-1, 1], [-1, -2], [3, 2]]), np.array([1.0, -1, 1, -1])

find_separator = Exercise(
    "find_separator",
    judge=AnySeparator(),
    parts={
        "separable": "it finds a separating hyperplane",
        "inseparable": "it returns None just when there is none",
    },
    visible=[
        example(*FOUR_POINTS, part="separable", note="the four points of the example"),
        example(*ROUND_THE_ORIGIN, part="separable"),
        example(THREE_POINTS, np.array([1.0, -1, -1]), part="separable"),
        example(FOUR_POINTS[0] - 3, FOUR_POINTS[1], part="separable"),
        example(*_shifted(61, 12, 2), part="separable"),
        example(*_shifted(62, 14, 3), part="separable"),
        example(*_shifted(63, 20, 4, gap=0.3), part="separable"),
        example(FOUR_POINTS[0] / 1000, FOUR_POINTS[1], part="separable", note="a narrow gap"),
        example(THREE_POINTS / 100, np.array([1.0, -1, -1]), part="separable"),
        example(*XOR, part="inseparable", note="four points at the corners of a square"),
        example(*overlapping(64, 12, 3), part="inseparable"),
        example(*_shifted(66, 16, 2, gap=0.1), part="inseparable"),
    ],
    hidden=[
        *(example(*_shifted(230 + d, 18, d), part="separable") for d in (2, 3, 5)),
        *(example(*overlapping(240 + d, 15, d), part="inseparable") for d in (2, 4)),
        *(example(*_shifted(250 + d, 15, d, gap=0.2), part="inseparable") for d in (2, 3)),
        example(THREE_POINTS[:, ::-1] / 100, np.array([1.0, -1, -1]), part="separable"),
    ],
    hints=[
        "Follow the baker's problem of lesson 0. Here there are two variables: a vector with an "
        "entry for each feature, and a single number.",
        "One comparison between vectors states all n constraints. How does cvxpy multiply the "
        "labels by the scores, entry by entry?",
        "After solving, look at the problem's status, or at whether w has a value, before you "
        "decide what to return.",
    ],
)


@find_separator.mistake(
    "all_zero",
    "Your w and b are 0, or nearly, which separates nothing. Does the right-hand side of your "
    "constraints rule that answer out? And what should you return when there is no separator?",
)
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [cp.multiply(y, X @ w + b) >= 0])


@find_separator.mistake("all_zero")
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [cp.multiply(y, X @ w + b) >= 1e-9])


@find_separator.mistake("all_zero")
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [cp.multiply(y, X @ w + b) >= 1]) or (
        np.zeros(X.shape[1]),
        0.0,
    )


@find_separator.mistake(
    "no_intercept",
    "You find a separator only when one passes through the origin. Is b a variable, and is it in "
    "the constraints?",
)
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [cp.multiply(y, X @ w) >= 1, b == 0])


@find_separator.mistake("label_misses_b", LABEL_MISSES_B)
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [cp.multiply(y, X @ w) + b >= 1])


@find_separator.mistake(
    "star_for_multiply",
    "Your n constraints have become one, on their sum: in cvxpy, `*` between vectors is the dot "
    "product. Which function multiplies entry by entry?",
)
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [y @ (X @ w + b) >= 1])


@find_separator.mistake("star_for_multiply")
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [y @ (X @ w + b) >= 1], shortest=True)


@find_separator.mistake(
    "labels_missing",
    "You ask for a high score at every point, whatever its label. What should a point labelled "
    "−1 score?",
)
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [X @ w + b >= 1])


@find_separator.mistake(
    "label_as_floor",
    "You ask each score to be at least its label. For a point labelled −1, should −1 be a floor "
    "or a ceiling?",
)
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [X @ w + b >= y])


@find_separator.mistake(
    "sides_swapped", "Every point is on the wrong side. Which sign should y(w·x + b) have?"
)
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [cp.multiply(y, X @ w + b) <= -1])


@find_separator.mistake(
    "inequality_reversed",
    "Your constraints put a ceiling on each y(w·x + b). Should they be a ceiling or a floor?",
)
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [cp.multiply(y, X @ w + b) <= 1])


@find_separator.mistake(
    "equality",
    "You ask every functional margin to be exactly 1. May a point be further away than that?",
)
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [cp.multiply(y, X @ w + b) == 1])


@find_separator.mistake(
    "b_sign",
    "Your constraints subtract b, so the b that you return has the wrong sign. What is the score "
    "in this course?",
)
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [cp.multiply(y, X @ w - b) >= 1])


@find_separator.mistake(
    "sign_restricted",
    "You miss the separators in which b, or an entry of w, is negative. Should these variables "
    "be restricted? (The `linprog` of scipy restricts them unless told not to.)",
)
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [cp.multiply(y, X @ w + b) >= 1, w >= 0])


@find_separator.mistake("sign_restricted")
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [cp.multiply(y, X @ w + b) >= 1, b >= 0])


@find_separator.mistake("sign_restricted")
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [cp.multiply(y, X @ w + b) >= 1, w >= 0, b >= 0])


@find_separator.mistake(
    "always_none",
    "You return None on every input. Do you solve the problem before you look at it, and return "
    "the pair? If so, check that the constraint has shape (n,): a column against a flat array "
    "pairs every label with every point.",
)
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [cp.multiply(y[:, None], (X @ w + b)[None, :]) >= 1])


@find_separator.mistake(
    "none_in_result",
    "You return a pair of Nones where there is no separator. What does the exercise ask for then?",
)
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [cp.multiply(y, X @ w + b) >= 1]) or (None, None)


@find_separator.mistake(
    "returns_variable",
    "You return cvxpy's variables, which are symbols. Where are their numbers once the problem "
    "is solved?",
)
def _(X: Array, y: Array) -> Any:
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    cp.Problem(cp.Minimize(0), [cp.multiply(y, X @ w + b) >= 1]).solve()
    return None if w.value is None else (w, b)


@find_separator.mistake(
    "strict_inequality",
    "cvxpy does not allow `>`. Which constraint with `>=` has a solution just when the strict "
    "one has?",
)
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [cp.multiply(y, X @ w + b) > 0])


@find_separator.mistake(
    "misses_narrow_gap",
    "You give up when the gap is narrow. Do you limit the size of w, or a number of steps? "
    "Which method can show that there is no separator?",
)
def _(X: Array, y: Array) -> Any:
    return _feasible(X, lambda w, b: [cp.multiply(y, X @ w + b) >= 1, cp.abs(w) <= 100])


@find_separator.mistake(
    "least_squares",
    "You fit the scores to the labels by least squares, which can miss a separator. Must a "
    "score be near its label, or only on the right side of 0?",
)
def _(X: Array, y: Array) -> Any:
    u = np.linalg.lstsq(np.column_stack([X, np.ones(len(y))]), y)[0]
    return (u[:-1], u[-1]) if (y * (X @ u[:-1] + u[-1]) > 0).all() else None


@find_separator.mistake("misses_narrow_gap")
def _(X: Array, y: Array) -> Any:
    return _passes(X, y, 1000)


@find_separator.mistake(
    "shortfall_allowed",
    "You give up on data that a hyperplane separates. Does your problem only charge for a "
    "functional margin below 1, or forbid it?",
)
def _(X: Array, y: Array) -> Any:
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    margins = cp.multiply(y, X @ w + b)
    cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + cp.sum(cp.pos(1 - margins)))).solve()
    return (w.value, b.value) if (margins.value > 0).all() else None


def _passes(
    X: Array,
    y: Array,
    epochs: int,
    is_mistake: Callable[..., Any] = lambda label, product, b: label * (product + b) <= 0,
    step: Callable[..., Any] = lambda label, x: (label * x, label),
    gives_up: bool = True,
    start: float = 0.0,
) -> Any:
    """The perceptron, with its start, its test or its update replaced."""
    w, b = np.full(X.shape[1], start), start
    for _ in range(epochs):
        updates = 0
        for x, label in zip(X, y, strict=True):
            if is_mistake(label, w @ x, b):
                change = step(label, x)
                w, b, updates = w + change[0], b + change[1], updates + 1
        if not updates:
            return w, b
    return None if gives_up else (w, b)


def _by_epochs(X: Array, y: Array, epochs: int, used: slice) -> Any:
    """Finds the mistakes once an epoch, and updates at those that `used` picks."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        rows = np.flatnonzero(y * (X @ w + b) <= 0)[used]
        if not rows.size:
            return w, b
        w, b = w + y[rows] @ X[rows], b + y[rows].sum()
    return None


def _narrow(start: float) -> tuple[Array, Array]:
    """Separable, but so narrowly and so far from the origin that it takes hundreds of epochs."""
    X = start + np.array([[0, 0], [0.2, 0], [0, 1], [0.2, 1], [0, -1], [0.2, -1]])
    return X, np.resize([-1.0, 1.0], 6)


# After the first update, the second point lies exactly on the hyperplane.
TWO_POINTS = np.array([[1.0, 0], [-1, 2]]), np.array([-1.0, 1])
# No feature reaches 1, so a w that holds whole numbers never moves.
SMALL_FEATURES = np.array([[0.5, 0.75], [-0.75, 0.25], [0.75, -0.5]]), np.array([1.0, -1, 1])
# Three epochs are enough for these in every order. They are too few with one update an epoch
# (the first), or with the scores worked out once an epoch (the second).
MANY_UPDATES = (
    np.array([[-3.0, -2, 4], [-3, 4, 3], [-3, 1, -2], [0, 1, 4]]),
    np.array([1.0, -1, -1, 1]),
)
FRESH_SCORES = np.array([[-4.0, 0], [-1, 2], [4, -4], [4, -2]]), np.array([1.0, -1, -1, -1])
# In any order these take more than ten epochs, but fewer than a limit written into the code.
SLOW_PAIR = np.array([[2.0, 1], [3, 1]]), np.array([-1.0, 1])
JUST_IN_TIME = [(*TWO_POINTS, 2), (*MANY_UPDATES, 3), (*FRESH_SCORES, 3)]

perceptron = Exercise(
    "perceptron",
    judge=SeparatorInTime(),
    parts={
        "separable": "it finds a separating hyperplane",
        "gives_up": "it returns None just when the epochs run out",
    },
    visible=[
        example(*TWO_POINTS, 100, part="separable", note="the two points of the example"),
        example(*ROUND_THE_ORIGIN, 100, part="separable"),
        example(np.array([[2.0, 1], [-2, -3]]), np.array([-1.0, 1]), 100, part="separable"),
        example(*FOUR_POINTS, 200, part="separable"),
        example(*_shifted(71, 12, 2), 200, part="separable"),
        example(*_shifted(72, 14, 3), 200, part="separable"),
        example(*_shifted(73, 16, 4), 200, part="separable"),
        example(*SMALL_FEATURES, 100, part="separable"),
        example(*XOR, 20, part="gives_up", note="four points that no line separates"),
        example(*overlapping(74, 10, 3), 30, part="gives_up"),
        example(*_narrow(3), 3, part="gives_up", note="a narrow gap, with only 3 epochs"),
        example(*SLOW_PAIR, 2, part="gives_up", note="two close points, with only 2 epochs"),
        example(*_shifted(76, 10, 2), 200, part="gives_up"),
        *(
            example(*each, part="gives_up", note="points with few epochs, but enough")
            for each in JUST_IN_TIME
        ),
    ],
    hidden=[
        *(example(*_shifted(260 + d, 15, d), 200, part="separable") for d in (2, 3, 5)),
        example(*overlapping(270, 12), 25, part="gives_up"),
        example(*_narrow(4), 4, part="gives_up"),
        example(SLOW_PAIR[0][:, ::-1], SLOW_PAIR[1], 3, part="gives_up"),
        *(example(*_shifted(270 + d, 12, d), 200, part="gives_up") for d in (2, 3)),
        # A mirror image takes the same number of epochs.
        *(example(X[:, ::-1], y, epochs, part="gives_up") for X, y, epochs in JUST_IN_TIME),
    ],
    hints=[
        "You need one loop over the epochs, and inside it one over the rows.",
        "Keep a note of whether this epoch has made an update. Clear it when an epoch starts, and "
        "read it when the epoch ends.",
        "There are two ways out: with (w, b) after an epoch that had no mistake, and with None "
        "after the outer loop. Start w as floats, and count a functional margin of 0 as a mistake.",
    ],
)


@perceptron.mistake(
    "all_zero",
    "You return the w = 0 and b = 0 that you started with. Every score is 0 there: does your "
    "test count that as a mistake?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(X, y, max_epochs, lambda label, product, b: label * (product + b) < 0)


@perceptron.mistake(
    "tie_accepted",
    "You stop with a point exactly on the hyperplane. Its prediction may be right, but is its "
    "functional margin positive?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(
        X, y, max_epochs, lambda label, product, b: label != (1 if product + b >= 0 else -1)
    )


@perceptron.mistake("tie_accepted")
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(
        X, y, max_epochs, lambda label, product, b: label != (1 if product + b > 0 else -1)
    )


@perceptron.mistake("tie_accepted")
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(
        X,
        y,
        max_epochs,
        lambda label, product, b: label != (1 if product + b >= 0 else -1),
        lambda label, x: (2 * label * x, 2 * label),
    )


@perceptron.mistake(
    "never_stops_clean",
    "You return None on every input. Do you update at the mistakes, and move the score towards "
    "the label? Is your note of mistakes cleared at the start of each epoch? And does a clean "
    "epoch reach a `return` with the pair?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(X, y, max_epochs, step=lambda label, x: (-label * x, -label))


@perceptron.mistake(
    "no_intercept",
    "You succeed only when a hyperplane through the origin will do. Is b updated along with w, "
    "and used in the score?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(X, y, max_epochs, step=lambda label, x: (label * x, 0.0))


@perceptron.mistake(
    "b_not_in_test",
    "Your test for a mistake leaves b out, though you update it. What is the whole score?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(X, y, max_epochs, lambda label, product, b: label * product <= 0)


@perceptron.mistake(
    "label_misses_b", "In your test the label multiplies w·x, but not b. Where do the brackets go?"
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(X, y, max_epochs, lambda label, product, b: label * product + b <= 0)


@perceptron.mistake(
    "b_step_without_label",
    "You add 1 to b at every mistake. Which way should b move when the label is −1?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(X, y, max_epochs, step=lambda label, x: (label * x, 1.0))


@perceptron.mistake(
    "w_step_without_label",
    "You add the point to w whatever its label. Which way should w move when the label is −1?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(X, y, max_epochs, step=lambda label, x: (x, label))


@perceptron.mistake(
    "b_step_reversed",
    "Your b moves against the label. After a mistake on a point labelled +1, should its score "
    "rise or fall?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(X, y, max_epochs, step=lambda label, x: (label * x, -label))


@perceptron.mistake(
    "test_without_label",
    "Your test looks at the score alone. For a point labelled −1, is a negative score a mistake?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(X, y, max_epochs, lambda label, product, b: product + b <= 0)


@perceptron.mistake(
    "one_pass",
    "You return after one pass through the rows. Can a later update spoil an earlier point? When "
    "do you know that none is spoilt?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(X, y, 1, gives_up=False)


@perceptron.mistake(
    "misses_inseparable",
    "When the epochs run out you return the last (w, b), which does not separate. What does the "
    "exercise ask for then?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(X, y, max_epochs, gives_up=False)


@perceptron.mistake(
    "returns_at_first_success",
    "You return as soon as one row is right. How many rows in a pass must be right?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    w, b = np.zeros(X.shape[1]), 0.0
    for i in list(range(len(y))) * max_epochs:
        if y[i] * (w @ X[i] + b) > 0:
            return w, b
        w, b = w + y[i] * X[i], b + y[i]
    return None


@perceptron.mistake(
    "last_row_decides",
    "You stop when the last row of a pass is right. Is your note of mistakes cleared for each "
    "row, or once for each epoch?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(max_epochs):
        for x, label in zip(X, y, strict=True):
            if wrong := label * (w @ x + b) <= 0:
                w, b = w + label * x, b + label
        if not wrong:
            return w, b
    return None


@perceptron.mistake(
    "ignores_max_epochs",
    "You go on for longer than `max_epochs` passes. What limits your outer loop?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(X, y, 1000)


@perceptron.mistake(
    "one_epoch_short",
    "One more epoch would have been enough. How often does your outer loop run when `max_epochs` "
    "is 2? If twice, do w and b start at 0?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(X, y, max_epochs - 1)


@perceptron.mistake(
    "one_update_an_epoch",
    "Each update uses up a whole epoch, so the epochs run out too soon. After an update, which "
    "row comes next? And does `max_epochs` count updates, or passes?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _by_epochs(X, y, max_epochs, slice(1))


@perceptron.mistake(
    "needs_more_epochs",
    "You need more epochs than the perceptron does. Is each row judged by the latest w and b, and "
    "not by those that the epoch began with? Do both start at 0? And is a row left alone whenever "
    "its functional margin is positive?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _by_epochs(X, y, max_epochs, slice(None))


@perceptron.mistake("needs_more_epochs")
def _(X: Array, y: Array, max_epochs: int) -> Any:
    return _passes(X, y, max_epochs, start=1.0)


@perceptron.mistake(
    "whole_number_w",
    "Your w holds only whole numbers, so each update loses its fractions. Which dtype does w "
    "start with?",
)
def _(X: Array, y: Array, max_epochs: int) -> Any:
    w, b = np.zeros(X.shape[1], dtype=int), 0.0
    for _ in range(max_epochs):
        clean = True
        for x, label in zip(X, y, strict=True):
            if label * (w @ x + b) <= 0:
                w[:], b, clean = w + label * x, b + label, False
        if clean:
            return w, b
    return None


mistake_bound = Exercise(
    "mistake_bound",
    judge=Close(),
    visible=[
        example(6.0, 0.5, note="the numbers of the example"),
        example(5.0, 2.0),
        example(3.5, 0.3),
        example(0.9, 0.4),
        example(1.3, 1.1),
    ],
    hidden=[example(7.0, 3.0), example(2.2, 0.15), example(0.8, 0.25), example(40.0, 1.5)],
    hints=[
        "The proof ends with a floor that is no higher than a ceiling. Solve that for k.",
        "Divide both sides by √k and by the margin. What is left to do?",
    ],
)


@mistake_bound.mistake("not_squared", "Yours is the bound on √k. How do you get k from it?")
def _(radius: float, margin: float) -> Any:
    return radius / margin


@mistake_bound.mistake(
    "root_for_square",
    "You take a root of the ratio. If √k is at most that ratio, what is k at most?",
)
def _(radius: float, margin: float) -> Any:
    return np.sqrt(radius / margin)


@mistake_bound.mistake(
    "inverted", "Your bound falls as the margin shrinks. Should a narrower gap be easier?"
)
def _(radius: float, margin: float) -> Any:
    return (margin / radius) ** 2


@mistake_bound.mistake("inverted")
def _(radius: float, margin: float) -> Any:
    return margin / radius


@mistake_bound.mistake(
    "half_squared",
    "Only one of the two numbers is squared. Should the bound change if both lengths are doubled?",
)
def _(radius: float, margin: float) -> Any:
    return radius**2 / margin


@mistake_bound.mistake("half_squared")
def _(radius: float, margin: float) -> Any:
    return radius / margin**2


@mistake_bound.mistake(
    "product", "You multiply by the margin. Should a wider margin allow more mistakes, or fewer?"
)
def _(radius: float, margin: float) -> Any:
    return (radius * margin) ** 2


@mistake_bound.mistake("rounded", "You round to a whole number. Does the exercise ask for that?")
def _(radius: float, margin: float) -> Any:
    return np.floor((radius / margin) ** 2)


@mistake_bound.mistake("rounded")
def _(radius: float, margin: float) -> Any:
    return np.ceil((radius / margin) ** 2)


@mistake_bound.mistake("rounded")
def _(radius: float, margin: float) -> Any:
    return round((radius / margin) ** 2)


@mistake_bound.mistake(
    "lifted_twice", "You add 1 for the extra feature. Does `radius` include it already?"
)
def _(radius: float, margin: float) -> Any:
    return (radius**2 + 1) / margin**2


@mistake_bound.mistake("rounded")
def _(radius: float, margin: float) -> Any:
    return (radius // margin) ** 2
