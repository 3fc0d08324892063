"""Lesson 4: slack, the soft-margin objective, and two ways to write the problem."""

from collections.abc import Callable
from typing import Any

import cvxpy as cp
import numpy as np

from svmgrade.authoring import Exercise, example
from svmgrade.examples import FOUR_POINTS, NINE_POINTS, Array, overlapping, separable
from svmlab.checking.judges.planes import SoftMargin
from svmlab.checking.judges.rows import RowKinds, RowSlacks
from svmlab.checking.judges.values import Close

# The statements' examples. The functional margins are 2, 0.5, 1 and -2.
BY_HAND = (
    np.array([[3.0, 3], [2, 1], [0, 0], [4, 2]]),
    np.array([1.0, 1, -1, -1]),
    np.array([0.5, 0.5]),
    -1.0,
)
THREE_POINTS = np.array([[1.0, 1], [3, 0], [3, 2]]), np.array([-1.0, 1, 1])
# The best w is so short that rounding it shows.
WIDE_LINE = np.array([[-20.0], [4], [12], [28], [36]]), np.array([-1.0, -1, 1, -1, 1])
NOTE = "the example in the statement"


def placed(seed: int, d: int, margins: list[float]) -> tuple[Array, Array, Array, float]:
    """(X, y, w, b) with these functional margins. Every number is exact in floating point."""
    rng = np.random.default_rng(seed)
    w = np.append(rng.choice([-1.5, -0.5, 0.5, 1.5], d - 1), rng.choice([-2.0, 2.0]))
    b = float(rng.choice([-2.5, -1.5, 1.5, 2.5]))
    y = np.resize([1.0, -1, -1, 1, 1], len(margins))
    free = np.column_stack([rng.permutation(len(y)) - 3 for _ in range(d - 1)]) / 2
    last = (y * margins - b - free @ w[:-1]) / w[-1]
    order = rng.permutation(len(y))
    return np.column_stack([free, last])[order], y[order], w, b


def scattered(seed: int, n: int, d: int = 2) -> tuple[Array, Array, Array, float]:
    """(X, y, w, b) with points across the line, inside the band and beyond it."""
    return placed(seed, d, [-1.75, 2.5, 0.375, -0.625, 1.5, 0.75, 1, 0, 3.25][:n])


def near_edges(seed: int, d: int, tol: float) -> tuple[Array, Array, Array, float, float]:
    """(X, y, w, b, tol) with points on, and to either side of, each border between kinds."""
    near = [1 + k * tol for k in (-1.25, -1, -0.5, 0, 0.5, 1, 1.25)]
    return *placed(seed, d, [0, 0, -tol / 2, tol / 2, -1, -2.5, 2.5, *near]), tol


def margins_of(X: Array, y: Array, w: Array, b: float) -> Array:
    return y * (X @ w + b)


def hinge_of(X: Array, y: Array, w: Array, b: float) -> Array:
    return np.maximum(0, 1 - y * (X @ w + b))


NO_LABELS = "It treats every point as a +1. Which edge of the band belongs to a point labelled −1?"
NO_INTERCEPT = "It is the result for b = 0. Where does b enter the score?"
INTERCEPT_SIGN = "It is the result for the line w·x − b = 0. Which sign does this course give b?"
LABEL_MISSES_B = "The label multiplies w·x but not b. What should the brackets hold?"
NO_FLOOR = (
    "Points beyond the band count with a negative slack. What does a point that has cleared its "
    "edge need?"
)
NO_ONE = (
    "It measures slack from the line, so points inside the band get none. Which functional "
    "margin is each point asked to reach?"
)
DISTANCE = (
    "It divides by ‖w‖, which turns a score into a distance. Is the 1 of the constraint a "
    "distance or a score?"
)
ONLY_MISTAKES = (
    "Only the points across the line get any slack. What about a point that is on its own side, "
    "but inside the band?"
)
HALF_SQUARED = "‖w‖² has half the weight that it should. Is the ½ inside the square, or outside it?"
TWO_SIDED = (
    "Points beyond their edge pay too, as if every functional margin should be exactly 1. What "
    "should a point with room to spare cost?"
)
SQUARED_SLACK = "The slacks are squared. Should twice the shortfall cost twice as much, or more?"
MEAN_SLACK = "The slacks are averaged, as if C were C/n. Does this objective take a mean or a sum?"
NOT_SQUARED = "The first term uses the length of w. To which power should that length be raised?"
HALF_MISSING = "‖w‖² has twice the weight that it should. Which constant stands in front of it?"
C_ON_NORM = (
    "C weighs ‖w‖² and not the slack, so a larger C means a softer margin. What is C the price of?"
)
B_PENALISED = (
    "It is what you get when b is penalised along with w. Should moving all the data change the "
    "direction of the boundary?"
)

slacks = Exercise(
    "slacks",
    judge=RowSlacks(),
    visible=[
        example(*BY_HAND, note=NOTE),
        example(*scattered(1, 9)),
        example(*scattered(2, 3, 3)),
        example(*scattered(3, 8, 5)),
        example(
            *placed(8, 2, [1 - 2**-14, 1 + 2**-14, 1 - 2**-7, 0.5]),
            note="points very near their edge",
        ),
    ],
    hidden=[
        *(example(*scattered(100 + d, n, d)) for n, d in [(9, 2), (7, 3), (4, 4), (9, 6)]),
        example(*placed(108, 3, [2, 1 - 2**-15, -1, 1])),
    ],
    hints=[
        "Start from the functional margins, one for each row. By how much does each miss 1?",
        "A slack is never negative. numpy has one function for the largest entry of an array, "
        "and another that compares two arrays entry by entry.",
    ],
)


@slacks.mistake("negative_slack", NO_FLOOR)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return 1 - margins_of(X, y, w, b)


@slacks.mistake("hinge_without_one", NO_ONE)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, -margins_of(X, y, w, b))


@slacks.mistake("only_mistakes_pay", ONLY_MISTAKES)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return hinge_of(X, y, w, b) * (margins_of(X, y, w, b) < 0)


@slacks.mistake("only_mistakes_pay")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return hinge_of(X, y, w, b) * (margins_of(X, y, w, b) <= 0)


@slacks.mistake("labels_missing", NO_LABELS)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - (X @ w + b))


@slacks.mistake("no_intercept", NO_INTERCEPT)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return hinge_of(X, y, w, 0)


@slacks.mistake("intercept_sign", INTERCEPT_SIGN)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return hinge_of(X, y, w, -b)


@slacks.mistake("label_misses_b", LABEL_MISSES_B)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - (y * (X @ w) + b))


@slacks.mistake("label_misses_b")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - y * (X @ w) + b)


@slacks.mistake("slack_as_distance", DISTANCE)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return hinge_of(X, y, w, b) / np.linalg.norm(w)


@slacks.mistake("slack_as_distance")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - margins_of(X, y, w, b) / np.linalg.norm(w))


@slacks.mistake(
    "absolute_value",
    "An absolute value hides which side a point is on. Which points should pay: those short of "
    "their edge, or those beyond it?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.abs(1 - margins_of(X, y, w, b))


@slacks.mistake("absolute_value")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - np.abs(X @ w + b))


@slacks.mistake(
    "surplus_for_slack",
    "It charges the points that have room to spare. Does slack measure how far a point gets "
    "past its edge, or how far it falls short?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, margins_of(X, y, w, b) - 1)


@slacks.mistake("surplus_for_slack")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.minimum(0, 1 - margins_of(X, y, w, b))


@slacks.mistake("surplus_for_slack")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 + margins_of(X, y, w, b))


@slacks.mistake(
    "one_number",
    "It is one number for all the points: their total, or the largest. How do you keep one slack "
    "for each row? `np.max` and `np.maximum` do different jobs.",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.max(1 - margins_of(X, y, w, b), 0)


@slacks.mistake("one_number")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return hinge_of(X, y, w, b).sum()


@slacks.mistake(
    "slack_capped",
    "No slack of yours is above 1. How far short is a point that is across the line?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.clip(1 - margins_of(X, y, w, b), 0, 1)


@slacks.mistake(
    "prediction_for_score",
    "It uses the predicted label, −1 or +1, where the score belongs. Can a label say how far a "
    "point is from the edge?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.maximum(0, 1 - y * np.sign(X @ w + b))


@slacks.mistake("squared_hinge", SQUARED_SLACK)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return hinge_of(X, y, w, b) ** 2


@slacks.mistake(
    "point_on_line_missed",
    "A point exactly on the line gets no slack. Do your cases cover a functional margin of 0?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return hinge_of(X, y, w, b) * (margins_of(X, y, w, b) != 0)


soft_margin_objective = Exercise(
    "soft_margin_objective",
    judge=Close(),
    visible=[
        example(*BY_HAND, 2.0, note=NOTE),
        example(*scattered(4, 9), 0.3),
        example(*scattered(5, 3, 3), 4.0),
        example(*scattered(6, 8, 5), 0.6),
        example(*placed(7, 2, [1.5, 3, 2, 1.25]), 5.0),
    ],
    hidden=[
        example(*scattered(110 + d, n, d), C)
        for n, d, C in [(9, 2, 0.4), (7, 3, 3.0), (4, 4, 0.7), (9, 6, 2.5)]
    ],
    hints=[
        "There are two terms. The first depends on w alone, and the second on the slacks.",
        "Find the slacks as in the last exercise and add them up. C multiplies only that total.",
    ],
)


@soft_margin_objective.mistake("half_missing", HALF_MISSING)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w + C * hinge_of(X, y, w, b).sum()


@soft_margin_objective.mistake("norm_not_squared", NOT_SQUARED)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return np.linalg.norm(w) / 2 + C * hinge_of(X, y, w, b).sum()


@soft_margin_objective.mistake("norm_not_squared")
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return np.linalg.norm(w) + C * hinge_of(X, y, w, b).sum()


@soft_margin_objective.mistake("mean_slack", MEAN_SLACK)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * hinge_of(X, y, w, b).mean()


@soft_margin_objective.mistake("mean_slack")
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w + C * hinge_of(X, y, w, b).mean()


@soft_margin_objective.mistake("c_on_norm", C_ON_NORM)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return C * (w @ w) / 2 + hinge_of(X, y, w, b).sum()


@soft_margin_objective.mistake(
    "constant_on_both_terms",
    "C, or the ½, multiplies both terms. Which term does each belong to? Look at your brackets.",
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return C * (w @ w / 2 + hinge_of(X, y, w, b).sum())


@soft_margin_objective.mistake("constant_on_both_terms")
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return (w @ w + C * hinge_of(X, y, w, b).sum()) / 2


@soft_margin_objective.mistake("negative_slack", NO_FLOOR)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.sum(1 - margins_of(X, y, w, b))


@soft_margin_objective.mistake("negative_slack")
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * max(0, np.sum(1 - margins_of(X, y, w, b)))


@soft_margin_objective.mistake("hinge_without_one", NO_ONE)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.maximum(0, -margins_of(X, y, w, b)).sum()


@soft_margin_objective.mistake("squared_hinge", SQUARED_SLACK)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.sum(hinge_of(X, y, w, b) ** 2)


@soft_margin_objective.mistake("b_penalised", B_PENALISED)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return (w @ w + b**2) / 2 + C * hinge_of(X, y, w, b).sum()


@soft_margin_objective.mistake(
    "slacks_not_summed", "It has an entry for each point. How do n slacks become one cost?"
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * hinge_of(X, y, w, b)


@soft_margin_objective.mistake(
    "norm_term_missing", "It is the cost of the slack alone. What does a narrow band cost?"
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return C * hinge_of(X, y, w, b).sum()


@soft_margin_objective.mistake(
    "counts_points",
    "It counts the points that fall short. Should it matter how far short they are?",
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.sum(margins_of(X, y, w, b) < 1)


@soft_margin_objective.mistake("no_intercept", NO_INTERCEPT)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * hinge_of(X, y, w, 0).sum()


@soft_margin_objective.mistake("intercept_sign", INTERCEPT_SIGN)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * hinge_of(X, y, w, -b).sum()


@soft_margin_objective.mistake("labels_missing", NO_LABELS)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.maximum(0, 1 - (X @ w + b)).sum()


@soft_margin_objective.mistake("label_misses_b", LABEL_MISSES_B)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.maximum(0, 1 - (y * (X @ w) + b)).sum()


@soft_margin_objective.mistake("label_misses_b")
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w) + b).sum()


@soft_margin_objective.mistake("slack_as_distance", DISTANCE)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * hinge_of(X, y, w, b).sum() / np.linalg.norm(w)


@soft_margin_objective.mistake("only_mistakes_pay", ONLY_MISTAKES)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * hinge_of(X, y, w, b)[margins_of(X, y, w, b) < 0].sum()


@soft_margin_objective.mistake("half_squared", HALF_SQUARED)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 4 + C * hinge_of(X, y, w, b).sum()


@soft_margin_objective.mistake(
    "squares_not_summed",
    "The first term is not half the sum of the squares of w's entries. Do you square each entry "
    "first, and then add them up?",
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w.sum() ** 2 / 2 + C * hinge_of(X, y, w, b).sum()


@soft_margin_objective.mistake("squares_not_summed")
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w**2 / 2 + C * hinge_of(X, y, w, b).sum()


@soft_margin_objective.mistake(
    "worst_point_only",
    "Only the worst point is paid for. `np.max` and `np.maximum` do different jobs: which keeps a "
    "slack for each row?",
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.max(1 - margins_of(X, y, w, b), 0)


@soft_margin_objective.mistake(
    "length_of_slacks",
    "The second term uses the Euclidean length of the slacks. How does the objective combine them?",
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return w @ w / 2 + C * np.linalg.norm(hinge_of(X, y, w, b))


def solve(
    X: Array,
    y: Array,
    C: float,
    penalty: Callable[..., Any] = lambda w, b: cp.sum_squares(w) / 2,
    loss: Callable[..., Any] = lambda m: cp.sum(cp.pos(1 - m)),
    margins: Callable[..., Any] = lambda X, y, w, b: cp.multiply(y, X @ w + b),
    constraints: Callable[..., Any] = lambda m: [],
    nonneg_b: bool = False,
) -> Any:
    """The soft margin, with any of its pieces replaced."""
    w, b = cp.Variable(X.shape[1]), cp.Variable(nonneg=nonneg_b)
    m = margins(X, y, w, b)
    cp.Problem(cp.Minimize(penalty(w, b) + C * loss(m)), constraints(m)).solve(cp.CLARABEL)
    return w.value, b.value


def or_none(plane: Any) -> Any:
    return None if plane[0] is None else plane


def with_float(plane: Any) -> Any:
    return plane[0], float(plane[1])


UNBOUNDED = (
    "Nothing stops a slack from being negative, so the solver is paid for points that are far "
    "beyond the band, often without limit. Which constraint on ξ is missing?"
)
STILL_HARD = (
    "It still demands a functional margin of 1 from every point, so overlapping classes have no "
    "solution. Does ξ appear in the constraint, and does it make the demand easier?"
)
ZERO_W = (
    "Your w is 0 on every input, so your problem is content without separating anything. Is each "
    "point asked for a margin of at least 1 minus its slack? Does each score meet its own label "
    "(a column `y` pairs every label with every score)?"
)
DOT_PRODUCT = (
    "All the points share one functional margin, the sum of theirs. In cvxpy, `*` between two "
    "vectors is a dot product. Which function multiplies entry by entry?"
)
SHARED_SLACK = (
    "Only the worst point is paid for, as if one slack served them all. What shape should ξ have?"
)
B_NOT_NEGATIVE = (
    "It never has a negative b. Which variables must be at least 0, and which are free?"
)

soft_margin_svm = Exercise(
    "soft_margin_svm",
    judge=SoftMargin(),
    parts={
        "trade_off": "it strikes the right balance between margin and slack",
        "limit": "with a high price on separable data, it finds the hard margin",
    },
    visible=[
        example(*THREE_POINTS, 0.2, part="trade_off", note=NOTE),
        example(*NINE_POINTS, 0.1, part="trade_off"),
        example(*overlapping(3, 14, 3), 0.3, part="trade_off"),
        example(*separable(5, 4, 4), 0.11, part="trade_off"),
        example(*WIDE_LINE, 0.5, part="trade_off", note="one feature in large units"),
        example(*FOUR_POINTS, 8.0, part="limit"),
        example(*separable(1, 7, 3, gap=2.5), 6.0, part="limit"),
    ],
    hidden=[
        example(*overlapping(105, 16), 0.2, part="trade_off"),
        example(*overlapping(106, 25, 4), 0.05, part="trade_off"),
        example(*separable(107, 12, 3), 0.15, part="trade_off"),
        example(*separable(108, 6, gap=2.5), 7.0, part="limit"),
        example(*separable(109, 7, 4, gap=2.5), 9.0, part="limit"),
        example(WIDE_LINE[0] + 6, -WIDE_LINE[1], 0.8, part="trade_off"),
    ],
    hints=[
        "Start from the hard margin. What is new is one more variable, with an entry for each "
        "point, and one more term in the objective.",
        "There are two sets of constraints: each functional margin is at least 1 − ξ, and each "
        "ξ is at least 0. Or use no constraints at all, and `cp.pos`.",
        "Use `cp.sum_squares` for ‖w‖² and `cp.multiply` for the labels. Solve, then return the "
        "`.value` of w and of b.",
    ],
)


@soft_margin_svm.mistake("mean_slack", MEAN_SLACK)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C / len(y))


@soft_margin_svm.mistake("mean_slack")
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C / (2 * len(y)))


@soft_margin_svm.mistake("half_missing", HALF_MISSING)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C / 2)


@soft_margin_svm.mistake("norm_not_squared", NOT_SQUARED)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, penalty=lambda w, b: cp.norm(w) / 2)


@soft_margin_svm.mistake("norm_not_squared")
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, penalty=lambda w, b: cp.norm(w))


@soft_margin_svm.mistake("c_on_norm", C_ON_NORM)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, 1 / C)


@soft_margin_svm.mistake("squared_hinge", SQUARED_SLACK)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, loss=lambda m: cp.sum_squares(cp.pos(1 - m)))


@soft_margin_svm.mistake("squared_hinge")
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, loss=lambda m: cp.norm(cp.pos(1 - m)))


@soft_margin_svm.mistake("b_penalised", B_PENALISED)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, penalty=lambda w, b: (cp.sum_squares(w) + b**2) / 2)


@soft_margin_svm.mistake("no_intercept", NO_INTERCEPT)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, margins=lambda X, y, w, b: cp.multiply(y, X @ w))[0], 0.0


@soft_margin_svm.mistake("intercept_sign", INTERCEPT_SIGN)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, margins=lambda X, y, w, b: cp.multiply(y, X @ w - b))


@soft_margin_svm.mistake("zero_w", ZERO_W)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, margins=lambda X, y, w, b: X @ w + b)


@soft_margin_svm.mistake("dot_product", DOT_PRODUCT)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C * len(y), margins=lambda X, y, w, b: y @ (X @ w + b))


@soft_margin_svm.mistake("dot_product")
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, margins=lambda X, y, w, b: y @ (X @ w + b))


@soft_margin_svm.mistake("shared_slack", SHARED_SLACK)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, loss=lambda m: cp.max(cp.pos(1 - m)))


@soft_margin_svm.mistake("negative_slack", UNBOUNDED)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, loss=lambda m: cp.sum(1 - m))


@soft_margin_svm.mistake("negative_slack")
def _(X: Array, y: Array, C: float) -> Any:
    return with_float(solve(X, y, C, loss=lambda m: cp.sum(1 - m)))


@soft_margin_svm.mistake("negative_slack")
def _(X: Array, y: Array, C: float) -> Any:
    return or_none(solve(X, y, C, loss=lambda m: cp.sum(1 - m)))


@soft_margin_svm.mistake("still_hard", STILL_HARD)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, constraints=lambda m: [m >= 1])


@soft_margin_svm.mistake("still_hard")
def _(X: Array, y: Array, C: float) -> Any:
    return with_float(solve(X, y, C, constraints=lambda m: [m >= 1]))


@soft_margin_svm.mistake("still_hard")
def _(X: Array, y: Array, C: float) -> Any:
    return or_none(solve(X, y, C, constraints=lambda m: [m >= 1]))


@soft_margin_svm.mistake(
    "equality_constraint",
    "No point is allowed beyond its edge of the band. Must a margin equal 1 − ξ, or only reach it?",
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, constraints=lambda m: [m <= 1])


@soft_margin_svm.mistake("half_squared", HALF_SQUARED)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, 2 * C)


@soft_margin_svm.mistake("two_sided_loss", TWO_SIDED)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, loss=lambda m: cp.norm(1 - m, 1))


@soft_margin_svm.mistake("two_sided_loss")
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, loss=lambda m: cp.sum_squares(1 - m))


@soft_margin_svm.mistake(
    "slack_capped",
    "No slack may be above 1, so no point is allowed across the line. Does the problem put any "
    "upper limit on ξ?",
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, constraints=lambda m: [m >= 0])


@soft_margin_svm.mistake(
    "hard_when_possible",
    "It is the hard margin whenever there is one. If slack is cheap, can it pay to let points "
    "into the band although they could be kept out?",
)
def _(X: Array, y: Array, C: float) -> Any:
    hard = solve(X, y, C, constraints=lambda m: [m >= 1])
    return or_none(hard) or solve(X, y, C)


@soft_margin_svm.mistake("b_not_negative", B_NOT_NEGATIVE)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, nonneg_b=True)


point_kinds = Exercise(
    "point_kinds",
    judge=RowKinds(),
    visible=[
        example(*BY_HAND, 0.01, note=NOTE),
        example(*near_edges(1, 2, 0.25)),
        example(*near_edges(2, 3, 0.125)),
        example(*near_edges(3, 5, 2**-7)),
    ],
    hidden=[
        example(*near_edges(120 + d, d, tol)) for d, tol in [(2, 0.125), (3, 2**-8), (4, 0.25)]
    ],
    hints=[
        "The kind depends on the functional margin alone. Find those first.",
        "A margin just below 1 is both within `tol` of the edge and less than 1. Which test "
        "must therefore come first?",
    ],
)


def words(edge: Array, outside: Array, wrong: Array) -> Any:
    return np.select([edge, outside, wrong], ["edge", "outside", "wrong"], "inside")


def words_for(m: Array, tol: float) -> Any:
    return words(abs(m - 1) <= tol, m > 1, m < 0)


@point_kinds.mistake(
    "exact_equality",
    "It finds the edge only where the margin is exactly 1, which a solver seldom gives. Where "
    "does `tol` come in?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return words_for(margins_of(X, y, w, b), 0)


@point_kinds.mistake(
    "one_sided_tolerance",
    "It allows `tol` on one side of the edge only. Rounding can go either way: is the test for "
    "the edge made before the other tests can claim the point?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    m = margins_of(X, y, w, b)
    return words((m <= 1) & (m >= 1 - tol), m > 1, m < 0)


@point_kinds.mistake("one_sided_tolerance")
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    m = margins_of(X, y, w, b)
    return words((m >= 1) & (m <= 1 + tol), m > 1, m < 0)


@point_kinds.mistake(
    "strict_tolerance",
    "It misses the points that are exactly `tol` from 1. Is `tol` itself allowed?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    m = margins_of(X, y, w, b)
    return words(abs(m - 1) < tol, m > 1, m < 0)


@point_kinds.mistake(
    "line_counts_as_wrong",
    "It errs only on points that are exactly on the line. What does the table call a margin of 0?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    m = margins_of(X, y, w, b)
    return words(abs(m - 1) <= tol, m > 1, m <= 0)


@point_kinds.mistake("line_counts_as_wrong")
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    m = margins_of(X, y, w, b)
    return words(abs(m - 1) <= tol, m > 1, np.where(X @ w + b >= 0, 1, -1) != y)


@point_kinds.mistake(
    "tolerance_at_the_line",
    "It lets points that are just across the line count as inside. Which border is `tol` for?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    m = margins_of(X, y, w, b)
    return words(abs(m - 1) <= tol, m > 1, m < -tol)


@point_kinds.mistake(
    "never_wrong",
    "It never says `wrong`. An absolute value hides the side, and a negative margin is also less "
    "than 1. Can a point across the line reach your test for it?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return words_for(abs(X @ w + b), tol)


@point_kinds.mistake("never_wrong")
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return words_for(np.maximum(0, margins_of(X, y, w, b)), tol)


@point_kinds.mistake(
    "zero_slack_is_edge",
    "It never says `outside`. Points on the edge and points beyond it all have slack 0. Which "
    "number tells them apart?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return words_for(1 - hinge_of(X, y, w, b), tol)


@point_kinds.mistake("labels_missing", NO_LABELS)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return words_for(X @ w + b, tol)


@point_kinds.mistake("no_intercept", NO_INTERCEPT)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return words_for(y * (X @ w), tol)


@point_kinds.mistake("geometric_for_functional", DISTANCE)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return words_for(margins_of(X, y, w, b) / np.linalg.norm(w), tol)


@point_kinds.mistake(
    "other_edge",
    "It says `edge` for a point that lies on the other class's edge. What is that point's "
    "functional margin?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    m = margins_of(X, y, w, b)
    return words(abs(abs(m) - 1) <= tol, m > 1, m < 0)


@point_kinds.mistake(
    "words_cut_short",
    "The longer words have lost their endings. A numpy array of text has a fixed width, set when "
    "it is made, and cuts whatever you store in it to fit. Would a list do?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return words_for(margins_of(X, y, w, b), tol).astype("U1")


@point_kinds.mistake("words_cut_short")
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return words_for(margins_of(X, y, w, b), tol).astype("U4")


@point_kinds.mistake("words_cut_short")
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return words_for(margins_of(X, y, w, b), tol).astype("U5")


@point_kinds.mistake("words_cut_short")
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return words_for(margins_of(X, y, w, b), tol).astype("U6")


@point_kinds.mistake(
    "relative_tolerance",
    "It allows more than `tol` on at least one side of the edge. Is your tolerance a fixed "
    "amount, or does it grow with the numbers compared? Look at the arguments of `isclose`.",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    m = margins_of(X, y, w, b)
    return words(abs(m - 1) <= tol * np.maximum(1, abs(m)), m > 1, m < 0)


@point_kinds.mistake("relative_tolerance")
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return words_for(margins_of(X, y, w, b), 2 * tol)


recitation_svm = Exercise(
    "recitation_svm",
    judge=SoftMargin(),
    visible=[
        example(*THREE_POINTS, 1.2, note=NOTE),
        example(*NINE_POINTS, 1.8),
        example(*overlapping(3, 14, 3), 8.0),
        example(*separable(5, 4, 4), 0.9),
        example(*separable(2, 7, 3), 0.15),
    ],
    hidden=[
        example(*overlapping(131, 15), 6.0),
        example(*overlapping(132, 22, 4), 2.5),
        example(*separable(133, 12, 3), 3.0),
    ],
    hints=[
        "The constraints are those of the soft margin. Only the two constants in the objective "
        "change.",
        "n is the number of rows. Either write the new objective as it stands, or divide it by 2 "
        "and read off the course's C.",
    ],
)


def price(C: float, y: Array) -> float:
    return C / (2 * len(y))


@recitation_svm.mistake(
    "half_kept",
    "It is the fit for ½‖w‖² + (C/n) Σξ. Does the recitation's form have a ½? If you convert C, "
    "where has the 2 gone?",
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C / len(y))


@recitation_svm.mistake(
    "not_converted",
    "It is the course's soft margin with this same C. Which two constants differ in this form?",
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C)


@recitation_svm.mistake(
    "sum_for_mean", "It is the fit for ‖w‖² + C Σξ. Where does the number of points come in?"
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C / 2)


@recitation_svm.mistake(
    "converted_backwards",
    "A factor has gone to the wrong side of the fraction. You are given the recitation's constant: "
    "is the course's C for the same line larger or smaller, and by which two factors? "
    "Is your whole denominator in brackets?",
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, 2 * len(y) * C)


@recitation_svm.mistake("converted_backwards")
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, 2 * C / len(y))


@recitation_svm.mistake("converted_backwards")
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C / 2 * len(y))


@recitation_svm.mistake(
    "divided_twice", "The slacks are divided by n twice. Does a mean need another 1/n?"
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, price(C, y) / len(y))


@recitation_svm.mistake(
    "d_for_n", "It uses the wrong number for n. Which entry of `X.shape` counts the points?"
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C / (2 * X.shape[1]))


@recitation_svm.mistake("norm_not_squared", NOT_SQUARED)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, price(C, y), penalty=lambda w, b: cp.norm(w) / 2)


@recitation_svm.mistake("squared_hinge", SQUARED_SLACK)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, price(C, y), loss=lambda m: cp.sum_squares(cp.pos(1 - m)))


@recitation_svm.mistake("b_penalised", B_PENALISED)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, price(C, y), penalty=lambda w, b: (cp.sum_squares(w) + b**2) / 2)


@recitation_svm.mistake("intercept_sign", INTERCEPT_SIGN)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, price(C, y), margins=lambda X, y, w, b: cp.multiply(y, X @ w - b))


@recitation_svm.mistake("dot_product", DOT_PRODUCT)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C / 2, margins=lambda X, y, w, b: y @ (X @ w + b))


@recitation_svm.mistake("negative_slack", UNBOUNDED)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, price(C, y), loss=lambda m: cp.sum(1 - m))


@recitation_svm.mistake("negative_slack")
def _(X: Array, y: Array, C: float) -> Any:
    return with_float(solve(X, y, price(C, y), loss=lambda m: cp.sum(1 - m)))


@recitation_svm.mistake("zero_w", ZERO_W)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, price(C, y), margins=lambda X, y, w, b: X @ w + b)


@recitation_svm.mistake("still_hard", STILL_HARD)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, price(C, y), constraints=lambda m: [m >= 1])


@recitation_svm.mistake("shared_slack", SHARED_SLACK)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, price(C, y), loss=lambda m: cp.max(cp.pos(1 - m)))


@recitation_svm.mistake(
    "converted_twice",
    "It is the fit for ‖w‖² + (C/2n) Σξ. Either drop the ½ from the objective, or convert C: have "
    "you done both?",
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, price(C, y) / 2)


@recitation_svm.mistake("no_intercept", NO_INTERCEPT)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, price(C, y), margins=lambda X, y, w, b: cp.multiply(y, X @ w))[0], 0.0


@recitation_svm.mistake("two_sided_loss", TWO_SIDED)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, price(C, y), loss=lambda m: cp.norm(1 - m, 1))


@recitation_svm.mistake("b_not_negative", B_NOT_NEGATIVE)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, price(C, y), nonneg_b=True)


@recitation_svm.mistake("d_for_n")
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C / (2 * X.size))
