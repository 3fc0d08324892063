"""Lesson 6: the Lagrangian, the dual, its optimality conditions, and the way back to (w, b)."""

from typing import Any

import cvxpy as cp
import numpy as np

import svmlab
from svmgrade.authoring import Example, Exercise, example
from svmgrade.examples import FOUR_POINTS, NINE_POINTS, Array, overlapping, plane, separable
from svmlab.checking.judges.dual import Intercept, Multipliers
from svmlab.checking.judges.values import Close

# The lesson's own example: α = (0.5, 0.5, 0), w = (1, 0), b = -2.
THREE = np.array([[1.0, 1], [3, 1], [4, 3]]), np.array([-1.0, 1, 1])
# Many α are optimal here.
RECTANGLE = np.array([[1.0, 1], [1, 4], [3, 1], [3, 4], [5, 2]]), np.array([-1.0, -1, 1, 1, 1])
# With C = 0.15, only the negative class has free support vectors.
LOPSIDED = np.array([[1.0, 3], [4, 0], [4, 4], [8, 7]]), np.array([-1.0, -1, 1, 1])
WORKED = "the three points of the example"
FAR_APART = "three points that are far apart, so that every α is small"
SMALL_ALPHA = (
    "It leaves out the points whose α is below a fixed size. When the coordinates are large, "
    "every α is small. Does the sum need a threshold at all?"
)


def prices(seed: int, n: int, low: float = 0.1) -> Array:
    """An α that is neither optimal nor balanced."""
    return np.round(np.random.default_rng([seed, 6]).uniform(low, 0.9, n), 2)


def with_alpha(seed: int, n: int, d: int) -> Example:
    """(X, y, alpha) for a balanced α."""
    X, y = overlapping(seed, n, d)
    alpha = prices(seed, n)
    return example(X, y, alpha * np.where(y > 0, alpha[y < 0].sum() / alpha[y > 0].sum(), 1))


def with_plane(seed: int, n: int, d: int, low: float = 0.1) -> Example:
    """(X, y, w, b, alpha), with nothing optimal about them."""
    return example(*separable(seed, n, d), *plane(seed, d), prices(seed, n, low))


def spread_out(case: Example) -> Example:
    """(X, ..., alpha) in much smaller units, in which X is large and every α is small."""
    X, *others, alpha = case.args
    return example(1e5 * X, *others, alpha / 1e5, note="points so far apart that every α is small")


def margins(X: Array, y: Array, w: Array, b: float) -> Array:
    return y * (X @ w + b)


def squared(v: Array) -> float:
    return float(np.sum(v**2))


lagrangian = Exercise(
    "lagrangian",
    judge=Close(),
    visible=[
        example(*THREE, np.array([2.0, 0]), -5.0, np.array([1.0, 3, 0.5]), note=WORKED),
        example(*THREE, np.array([0.5, 0.5]), -1.5, np.array([0.2, 0.4, 0.1])),
        *(with_plane(seed, n, d) for seed, n, d in [(1, 6, 2), (2, 4, 4), (3, 7, 3)]),
        spread_out(example(*THREE, np.array([2.0, 0]), -5.0, np.array([0.6, 0.2, 0.4]))),
    ],
    hidden=[
        *(with_plane(*each) for each in [(101, 9, 2), (102, 5, 5), (103, 12, 3), (104, 6, 1)]),
        spread_out(with_plane(130, 6, 3)),
    ],
    hints=[
        "There are two parts: the primal objective, and a bill with one line for each point.",
        "Work out all n functional margins as one array. A point's line on the bill is its α times "
        "the amount by which its margin falls short of 1, which may be negative.",
    ],
)


@lagrangian.mistake(
    "bill_sign",
    "The sum over the points has the wrong sign. Should a broken constraint raise L or lower it?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 - alpha @ (1 - margins(X, y, w, b))


@lagrangian.mistake("no_half", "It has ‖w‖² in full. What is the primal objective, exactly?")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w + alpha @ (1 - margins(X, y, w, b))


@lagrangian.mistake("norm_not_squared", "Its first term is ½‖w‖. Where has the square gone?")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return np.linalg.norm(w) / 2 + alpha @ (1 - margins(X, y, w, b))


@lagrangian.mistake(
    "no_one", "It prices the margins themselves. What does the constraint compare a margin with?"
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 - alpha @ margins(X, y, w, b)


@lagrangian.mistake(
    "one_misplaced",
    "The 1 enters in the wrong place. Is each point's α multiplied by the whole of 1 − y(w·x + b)?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 - alpha @ (y * (X @ w + b - 1))


@lagrangian.mistake("one_misplaced")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 - np.sum(alpha * margins(X, y, w, b) - 1)


@lagrangian.mistake("one_misplaced")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + 1 - alpha @ margins(X, y, w, b)


@lagrangian.mistake(
    "hinge",
    "It charges for shortfalls but gives no refund for room to spare, as the hinge loss does. Is "
    "there a max(0, ·) in the Lagrangian?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + alpha @ np.maximum(0, 1 - margins(X, y, w, b))


@lagrangian.mistake("no_labels", "It uses scores for margins. Where do the labels come in?")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + alpha @ (1 - (X @ w + b))


@lagrangian.mistake("b_outside_label", "The label multiplies w·x but not b. What is in brackets?")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + alpha @ (1 - (y * (X @ w) + b))


@lagrangian.mistake("b_sign", "It subtracts b. What is the score of a point in this course?")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + alpha @ (1 - margins(X, y, w, -b))


@lagrangian.mistake("mean_for_sum", "It averages over the points. Is there a 1/n in the formula?")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + np.mean(alpha * (1 - margins(X, y, w, b)))


@lagrangian.mistake("not_summed", "It has an entry for each point. What makes L one number?")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + alpha * (1 - margins(X, y, w, b))


@lagrangian.mistake("small_alpha_dropped", SMALL_ALPHA)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return w @ w / 2 + (alpha * (alpha > 1e-3)) @ (1 - margins(X, y, w, b))


dual_objective = Exercise(
    "dual_objective",
    judge=Close(),
    visible=[
        example(*THREE, np.array([0.25, 0.25, 0]), note=WORKED),
        *(with_alpha(seed, n, d) for seed, n, d in [(4, 6, 2), (5, 5, 5), (6, 8, 3)]),
        spread_out(example(*THREE, np.array([0.6, 0.2, 0.4]))),
        example(*THREE, np.array([2.0, 0.5, 1.5])),
    ],
    hidden=[
        *(with_alpha(*each) for each in [(105, 9, 2), (106, 6, 6), (107, 14, 4), (108, 7, 1)]),
        spread_out(with_alpha(131, 6, 3)),
    ],
    hints=[
        "The form with the norm is the easier one to code: it needs no double sum.",
        "First build the vector Σ αᵢyᵢxᵢ, which has d entries. Then you need its squared length, "
        "and the sum of α.",
    ],
)


@dual_objective.mistake(
    "minimised_form",
    "It is −D(α), the form that one hands to a minimiser. Which form is a lower bound on ½‖w‖²?",
)
def _(X: Array, y: Array, alpha: Array) -> Any:
    return squared(X.T @ (alpha * y)) / 2 - alpha.sum()


@dual_objective.mistake("terms_added", "It adds the quadratic term. Could that have a maximum?")
def _(X: Array, y: Array, alpha: Array) -> Any:
    return alpha.sum() + squared(X.T @ (alpha * y)) / 2


@dual_objective.mistake("no_half", "The quadratic term is twice too large. What is ½‖w‖² − ‖w‖²?")
def _(X: Array, y: Array, alpha: Array) -> Any:
    return alpha.sum() - squared(X.T @ (alpha * y))


@dual_objective.mistake(
    "half_twice", "The quadratic term has ¼ for ½. Is your ½ there twice, or inside the square?"
)
def _(X: Array, y: Array, alpha: Array) -> Any:
    return alpha.sum() - squared(X.T @ (alpha * y)) / 4


@dual_objective.mistake("no_labels", "The quadratic term has no labels. What is w in terms of α?")
def _(X: Array, y: Array, alpha: Array) -> Any:
    return alpha.sum() - squared(X.T @ alpha) / 2


@dual_objective.mistake("no_labels")
def _(X: Array, y: Array, alpha: Array) -> Any:
    return alpha.sum() - (y @ y) * squared(X.T @ alpha) / 2


@dual_objective.mistake("no_labels")
def _(X: Array, y: Array, alpha: Array) -> Any:
    return alpha.sum() - squared(X.T @ alpha)


@dual_objective.mistake(
    "features_added",
    "It adds up the entries of Σ αᵢyᵢxᵢ, and squares that one number. Does your sum over the "
    "points name an axis? It should leave a vector with d entries.",
)
def _(X: Array, y: Array, alpha: Array) -> Any:
    return alpha.sum() - np.sum(X.T * (alpha * y)) ** 2 / 2


@dual_objective.mistake("norm_not_squared", "It takes half the length of w. Where is the square?")
def _(X: Array, y: Array, alpha: Array) -> Any:
    return alpha.sum() - np.linalg.norm(X.T @ (alpha * y)) / 2


@dual_objective.mistake(
    "diagonal_only",
    "It squares each αᵢyᵢxᵢ and then adds, so it has only the terms with i = j. Which comes first, "
    "the sum or the square?",
)
def _(X: Array, y: Array, alpha: Array) -> Any:
    return alpha.sum() - squared(X.T * (alpha * y)) / 2


@dual_objective.mistake(
    "no_linear_term",
    "It is the quadratic term alone. Have you left out the first sum, or put labels in it, which "
    "makes it 0?",
)
def _(X: Array, y: Array, alpha: Array) -> Any:
    return -squared(X.T @ (alpha * y)) / 2


@dual_objective.mistake("small_alpha_dropped", SMALL_ALPHA)
def _(X: Array, y: Array, alpha: Array) -> Any:
    alpha = alpha * (alpha > 1e-3)
    return alpha.sum() - squared(X.T @ (alpha * y)) / 2


@dual_objective.mistake(
    "never_negative",
    "It is right except where D is negative. Can poor prices give a floor below 0?",
)
def _(X: Array, y: Array, alpha: Array) -> Any:
    return abs(alpha.sum() - squared(X.T @ (alpha * y)) / 2)


@dual_objective.mistake("never_negative")
def _(X: Array, y: Array, alpha: Array) -> Any:
    return max(0, alpha.sum() - squared(X.T @ (alpha * y)) / 2)


@dual_objective.mistake(
    "pairs_once",
    "Its double sum counts each pair of different points once. Do i and j each run over all the "
    "points?",
)
def _(X: Array, y: Array, alpha: Array) -> Any:
    pulls = X.T * (alpha * y)
    return alpha.sum() - np.triu(pulls.T @ pulls).sum() / 2


@dual_objective.mistake("pairs_once")
def _(X: Array, y: Array, alpha: Array) -> Any:
    pulls = X.T * (alpha * y)
    return alpha.sum() - np.triu(pulls.T @ pulls, 1).sum() / 2


weights_from_dual = Exercise(
    "weights_from_dual",
    judge=Close(),
    visible=[
        example(*THREE, np.array([0.5, 0.5, 0]), note=WORKED),
        *(with_alpha(seed, n, d) for seed, n, d in [(7, 6, 2), (8, 5, 5), (9, 8, 3)]),
        spread_out(example(*THREE, np.array([0.6, 0.2, 0.4]))),
    ],
    hidden=[
        *(with_alpha(*each) for each in [(109, 9, 2), (110, 6, 6), (111, 14, 4), (112, 7, 1)]),
        spread_out(with_alpha(132, 6, 3)),
    ],
    hints=[
        "Look at the equation that came from setting the gradient in w to zero.",
        "Each row of `X` gets one signed coefficient. Adding up the rows with those coefficients "
        "is one matrix product.",
    ],
)


@weights_from_dual.mistake(
    "no_labels", "It is Σ αᵢxᵢ, so both classes pull the same way. What tells them apart?"
)
def _(X: Array, y: Array, alpha: Array) -> Any:
    return alpha @ X


@weights_from_dual.mistake("no_alpha", "It is Σ yᵢxᵢ. Should every point count the same?")
def _(X: Array, y: Array, alpha: Array) -> Any:
    return y @ X


@weights_from_dual.mistake("no_alpha")
def _(X: Array, y: Array, alpha: Array) -> Any:
    return (y * (alpha > 0)) @ X


@weights_from_dual.mistake("small_alpha_dropped", SMALL_ALPHA)
def _(X: Array, y: Array, alpha: Array) -> Any:
    return (alpha * y * (alpha > 1e-3)) @ X


@weights_from_dual.mistake("mean_for_sum", "It is w divided by n. Is w a mean or a sum?")
def _(X: Array, y: Array, alpha: Array) -> Any:
    return (alpha * y) @ X / len(y)


@weights_from_dual.mistake(
    "normalised", "It has the direction of w and length 1. What would its margin 1/‖w‖ be?"
)
def _(X: Array, y: Array, alpha: Array) -> Any:
    w = (alpha * y) @ X
    return w / np.linalg.norm(w)


@weights_from_dual.mistake(
    "wrong_axis", "It adds up the features of a point. Along which axis of `X` do the points lie?"
)
def _(X: Array, y: Array, alpha: Array) -> Any:
    return (alpha * y) * X.sum(axis=1)


@weights_from_dual.mistake("wrong_axis")
def _(X: Array, y: Array, alpha: Array) -> Any:
    return np.sum((alpha * y) @ X)


@weights_from_dual.mistake(
    "not_summed", "It has a row αᵢyᵢxᵢ for each point. What is left to do with those rows?"
)
def _(X: Array, y: Array, alpha: Array) -> Any:
    return (alpha * y)[:, None] * X


def too_cautious(seed: int, n: int, d: int) -> Example:
    """Every constraint holds with room to spare, and every α is positive."""
    X, y = separable(seed, n, d)
    fit = svmlab.fit_hard_margin(X, y)
    return example(X, y, np.round(3 * fit.w, 2), round(3 * fit.b, 2), prices(seed, n, low=0.3))


def nearly_optimal(error: float) -> Example:
    """No condition quite holds, as when a solver stops early."""
    w, alpha = np.array([1 + error, 0]), np.array([0.5 + error, 0.5, -error])
    note = "a nearly optimal solution, whose residuals are small but not 0"
    return example(*THREE, w, -2 - 5 * error, alpha, note=note)


kkt_residuals = Exercise(
    "kkt_residuals",
    judge=Close(names=("stationarity", "balance", "primal", "dual", "slackness")),
    visible=[
        example(*THREE, np.array([1.0, 0]), -2.5, np.array([1.0, 0.5, 0]), note=WORKED),
        example(*THREE, np.array([1.0, 0]), -2.0, np.array([0.5, 0.5, 0]), note="the optimum"),
        too_cautious(10, 6, 2),
        *(with_plane(*each, low=-0.9) for each in [(11, 7, 2), (12, 4, 4), (13, 9, 3), (14, 8, 3)]),
        example(*THREE, np.array([1.0, 0]), -2.5, np.array([0.5, 0.25, -2])),
        nearly_optimal(1e-5),
    ],
    hidden=[
        too_cautious(113, 10, 3),
        example(*FOUR_POINTS, np.array([0.6, 0.8]), -2.4, np.array([0.5, 0, 0.5, 0])),
        *(with_plane(*each, low=-0.9) for each in [(114, 9, 2), (115, 5, 5), (116, 12, 4)]),
        nearly_optimal(2e-5),
    ],
    hints=[
        "Compute the array of functional margins once. Two of the five numbers use it.",
        "No residual is ever negative. An equation can fail in either direction, so it takes a "
        "norm or an absolute value. An inequality fails in one direction only, and counts as 0 "
        "when it holds.",
    ],
)


def residuals(X: Array, y: Array, w: Array, b: float, alpha: Array, **changes: Any) -> Any:
    """The five residuals, with some of them replaced."""
    short = 1 - margins(X, y, w, b)
    right = {
        "stationarity": np.linalg.norm(w - X.T @ (alpha * y)),
        "balance": abs(alpha @ y),
        "primal": max(0, short.max()),
        "dual": max(0, -alpha.min()),
        "slackness": np.abs(alpha * short).max(),
    }
    return tuple((right | changes).values())


@kkt_residuals.mistake(
    "no_labels", "Your `stationarity` compares w with Σ αᵢxᵢ. What is missing from that sum?"
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, stationarity=np.linalg.norm(w - alpha @ X))


@kkt_residuals.mistake(
    "other_norm", "Your `stationarity` measures the right vector in another way. Which is ‖·‖?"
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, stationarity=squared(w - (alpha * y) @ X))


@kkt_residuals.mistake("other_norm")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, stationarity=np.abs(w - (alpha * y) @ X).max())


@kkt_residuals.mistake(
    "signed_balance", "Your `balance` can be negative. Is −0.5 any nearer to 0 than 0.5 is?"
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, balance=alpha @ y)


@kkt_residuals.mistake(
    "not_clipped",
    "Your `primal` or `dual` is not 0 where its inequality holds with room to spare. By how much "
    "is a true inequality broken? Note that the 0 in `np.max(v, 0)` is an axis, and not a floor.",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, primal=1 - margins(X, y, w, b).min(), dual=-alpha.min())


@kkt_residuals.mistake("not_clipped")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, primal=1 - margins(X, y, w, b).min())


@kkt_residuals.mistake("not_clipped")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, dual=-alpha.min())


@kkt_residuals.mistake("not_clipped")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, primal=np.abs(1 - margins(X, y, w, b)).max())


@kkt_residuals.mistake("not_clipped")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, dual=abs(alpha.min()))


@kkt_residuals.mistake("not_clipped")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, primal=abs(1 - margins(X, y, w, b).min()))


@kkt_residuals.mistake(
    "inequality_reversed",
    "Your `primal` or `dual` measures the room to spare, and not the shortfall. On which side "
    "does each inequality fail?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, primal=max(0, margins(X, y, w, b).max() - 1))


@kkt_residuals.mistake("inequality_reversed")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, dual=max(0, alpha.max()))


@kkt_residuals.mistake(
    "sum_for_max", "It adds up over the points where it should report the worst. Which entry is it?"
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, slackness=abs(alpha @ (1 - margins(X, y, w, b))))


@kkt_residuals.mistake("sum_for_max")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, primal=np.maximum(0, 1 - margins(X, y, w, b)).sum())


@kkt_residuals.mistake(
    "signed_slackness",
    "Your `slackness` misses products of one sign. Which comes first, the absolute value or the "
    "maximum?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, slackness=np.max(alpha * (margins(X, y, w, b) - 1)))


@kkt_residuals.mistake("signed_slackness")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, slackness=np.max(alpha * (1 - margins(X, y, w, b))))


@kkt_residuals.mistake("signed_slackness")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, slackness=abs(np.max(alpha * (1 - margins(X, y, w, b)))))


@kkt_residuals.mistake("signed_slackness")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, slackness=abs(np.max(alpha * (margins(X, y, w, b) - 1))))


@kkt_residuals.mistake(
    "slackness_clipped",
    "Your `slackness` counts only the points with a margin below 1. May a point with room to "
    "spare have a positive price?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    short = np.maximum(0, 1 - margins(X, y, w, b))
    return residuals(X, y, w, b, alpha, slackness=np.abs(alpha * short).max())


@kkt_residuals.mistake(
    "no_one", "Your `slackness` multiplies α by the margin. What is 0 on the edge of the band?"
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, slackness=np.abs(alpha * margins(X, y, w, b)).max())


@kkt_residuals.mistake(
    "signed_alpha",
    "Your `slackness` misses the points whose α is negative. Is the absolute value taken of the "
    "whole product?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    return residuals(X, y, w, b, alpha, slackness=np.max(alpha * abs(1 - margins(X, y, w, b))))


dual_svm = Exercise(
    "dual_svm",
    judge=Multipliers(),
    parts={
        "soft": "it solves the dual for a finite C",
        "hard": "it solves the dual for C = inf",
    },
    visible=[
        example(*THREE, 0.2, part="soft", note=WORKED),
        example(*overlapping(14, 10), 0.1, part="soft"),
        example(*overlapping(15, 12, 3), 0.4, part="soft"),
        example(*separable(16, 8, 4), 0.05, part="soft"),
        example(*THREE, np.inf, part="hard", note=WORKED),
        example(*RECTANGLE, np.inf, part="hard"),
        example(*separable(17, 9, 3, gap=0.6), np.inf, part="hard"),
        example(THREE[0] / 50, THREE[1], np.inf, part="hard"),
        example(THREE[0] * 30, THREE[1], np.inf, part="hard", note=FAR_APART),
    ],
    hidden=[
        example(*overlapping(117, 16), 0.2, part="soft"),
        example(*overlapping(118, 20, 4), 0.05, part="soft"),
        example(*separable(119, 10, 3), 0.15, part="soft"),
        example(*separable(120, 12), np.inf, part="hard"),
        example(*separable(121, 10, 4), np.inf, part="hard"),
        example(FOUR_POINTS[0] / 3, FOUR_POINTS[1], np.inf, part="hard"),
        example(FOUR_POINTS[0] * 25, FOUR_POINTS[1], np.inf, part="hard"),
    ],
    hints=[
        "There is one variable, a vector with an entry for each point. Neither w nor b is a "
        "variable here.",
        "Build the expression Σ αᵢyᵢxᵢ with `cp.multiply` and `@`, and give it to "
        "`cp.sum_squares`. cvxpy can see that this is convex, which it cannot for a double sum.",
        "Maximise D. List the lower bound and the balance as constraints, add the upper bound if "
        "`C` is finite, solve, and return the variable's value.",
    ],
)


def solve(
    X: Array,
    y: Array,
    C: float,
    *,
    quadratic: Any = lambda w: cp.sum_squares(w) / 2,
    linear: Any = cp.sum,
    labels: Any = None,
    floor: bool = True,
    balance: Any = lambda alpha, y: [y @ alpha == 0],
) -> Any:
    """The dual, with any one of its pieces replaced."""
    alpha = cp.Variable(len(y))
    w = X.T @ cp.multiply(y if labels is None else labels, alpha)
    constraints = balance(alpha, y) + [alpha >= 0] * floor + [alpha <= C] * bool(np.isfinite(C))
    cp.Problem(cp.Maximize(linear(alpha) - quadratic(w)), constraints).solve(cp.CLARABEL)
    return alpha.value


@dual_svm.mistake(
    "no_balance",
    "It solves the dual of an SVM whose b is fixed at 0. Which constraint did minimising over b "
    "leave behind?",
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, balance=lambda alpha, y: [])


@dual_svm.mistake(
    "balance_inequality", "It lets one class outweigh the other. Is the balance an inequality?"
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, balance=lambda alpha, y: [y @ alpha >= 0])


@dual_svm.mistake("balance_inequality")
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, balance=lambda alpha, y: [y @ alpha <= 0])


@dual_svm.mistake(
    "all_zero",
    "Every α is 0. That happens when the balance is asked of each αᵢyᵢ and not of their sum, when "
    "it has no labels, or when Σα has labels, has the wrong sign or is missing. What rewards a "
    "positive α in your problem, and what allows one?",
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, balance=lambda alpha, y: [cp.multiply(y, alpha) == 0])


@dual_svm.mistake(
    "no_labels", "The quadratic term has Σ αᵢxᵢ for w. What makes the two classes pull apart?"
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, labels=np.ones(len(y)))


@dual_svm.mistake(
    "no_half", "It maximises Σα − ‖w‖², so α comes out too small. What stands before the square?"
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, quadratic=cp.sum_squares)


@dual_svm.mistake(
    "half_twice", "It maximises Σα − ¼‖w‖². Is your ½ there twice, or inside the square?"
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, quadratic=lambda w: cp.sum_squares(w) / 4)


@dual_svm.mistake(
    "norm_not_squared", "It maximises Σα − ½‖w‖. Which cvxpy function gives the squared length?"
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, quadratic=lambda w: cp.norm(w) / 2)


@dual_svm.mistake("mean_for_sum", "It rewards the mean of α. Is there a 1/n in the dual?")
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, linear=cp.mean)


@dual_svm.mistake(
    "no_lower_bound", "It lets α go below 0. What would a negative price on a constraint reward?"
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C, floor=False)


@dual_svm.mistake(
    "no_upper_bound",
    "It solves the hard-margin dual whatever C is, and that has no maximum when the classes "
    "overlap. Where does C enter the dual?",
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, np.inf)


@dual_svm.mistake(
    "cap_over_n", "It caps α at C/n, which belongs to a mean of slacks. What is our cap?"
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C / len(y))


@dual_svm.mistake(
    "cap_on_sum", "It keeps the total of α below C. Is the cap on the total, or on each point?"
)
def _(X: Array, y: Array, C: float) -> Any:
    cap = min(C, 1e3)
    return solve(X, y, C, balance=lambda alpha, y: [y @ alpha == 0, cp.sum(alpha) <= cap])


@dual_svm.mistake(
    "finite_cap",
    "It puts a fixed number in the place of an infinite C. The closer the classes are, the higher "
    "the prices must go. Does the hard margin need an upper bound at all?",
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, min(C, 1000))


@dual_svm.mistake("finite_cap")
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, min(C, 100))


@dual_svm.mistake(
    "rounded",
    "It rounds α, or sets its small entries to 0. When the classes are far apart, every α is "
    "small. Can you return the solver's values as they are?",
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C).round(3)


@dual_svm.mistake("rounded")
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C).round(2)


@dual_svm.mistake("rounded")
def _(X: Array, y: Array, C: float) -> Any:
    alpha = solve(X, y, C)
    return alpha * (alpha > 1e-3)


@dual_svm.mistake(
    "signed_alpha", "It returns αᵢyᵢ, like scikit-learn's `dual_coef_`. Can an α be negative?"
)
def _(X: Array, y: Array, C: float) -> Any:
    return solve(X, y, C) * y


@dual_svm.mistake("returns_w", "It returns w. Which vector does the exercise ask for?")
def _(X: Array, y: Array, C: float) -> Any:
    return X.T @ (solve(X, y, C) * y)


def solved(X: Array, y: Array, C: float, part: str) -> Example:
    """(X, y, alpha, C), with the optimal α as a solver leaves it: never quite on a bound."""
    alpha = np.clip(svmlab.fit_soft_margin(X, y, C).alpha, 2e-9, C - 2e-9)
    return example(X, y, alpha, C, part=part, note="the α below, which has errors of about 1e-9")


intercept_from_dual = Exercise(
    "intercept_from_dual",
    judge=Intercept(),
    parts={
        "free": "it finds b from the free support vectors",
        "interval": "it finds an optimal b when every α is 0 or C",
    },
    visible=[
        example(*THREE, np.array([0.5, 0.5, 0]), 2.0, part="free", note=WORKED),
        solved(*NINE_POINTS, 0.1, "free"),
        solved(*overlapping(18, 12, 3), 0.3, "free"),
        solved(*separable(19, 9, 4), np.inf, "free"),
        solved(*overlapping(20, 10), 0.7, "free"),
        solved(*LOPSIDED, 0.15, "free"),
        solved(10 * NINE_POINTS[0], NINE_POINTS[1], 0.001, "free"),
        example(*THREE, np.array([0.2, 0.2, 0]), 0.2, part="interval", note=WORKED),
        solved(*NINE_POINTS, 0.01, "interval"),
        solved(*overlapping(23, 12), 0.05, "interval"),
        solved(*overlapping(28, 12, 3), 0.03, "interval"),
        solved(*separable(33, 12, 3), 0.03, "interval"),
    ],
    hidden=[
        solved(*overlapping(122, 16), 0.6, "free"),
        solved(*overlapping(123, 20, 4), 0.3, "free"),
        solved(*separable(124, 12, 3), np.inf, "free"),
        solved(*overlapping(126, 12), 0.05, "interval"),
        solved(*overlapping(125, 12, 3), 0.03, "interval"),
        solved(*separable(149, 14, 4), 0.02, "interval"),
    ],
    hints=[
        "Start with w, and with the array t of the intercepts that would put each point exactly on "
        "its own edge of the band.",
        "Make a mask of the free points, with the tolerance at both ends of the box. If it selects "
        "anything, you are one step from done.",
        "Otherwise make a mask of the floors from the table: the positive points at 0 and the "
        "negative points at C. All the others are ceilings. Return a number between the highest "
        "floor and the lowest ceiling.",
    ],
)


def edges(X: Array, y: Array, alpha: Array) -> Array:
    """The b that puts each point on its edge of the band."""
    return y - X @ (X.T @ (alpha * y))


def is_free(alpha: Array, C: float) -> Array:
    return (alpha > 1e-6) & (alpha < C - 1e-6)


def intercept(t: Array, y: Array, alpha: Array, C: float, used: Any = None) -> Any:
    """The mean of t over the points `used`, or else the middle of the interval."""
    used = is_free(alpha, C) if used is None else used
    floors = (y > 0) == (alpha < 1e-6)
    return t[used].mean() if used.any() else (t[floors].max() + t[~floors].min()) / 2


@intercept_from_dual.mistake(
    "all_support_vectors",
    "It averages over the support vectors at C as well. Those may lie inside the band. Which "
    "points are sure to be on its edge, and does your test of α < C allow for rounding?",
)
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return edges(X, y, alpha)[alpha > 1e-6].mean()


@intercept_from_dual.mistake("all_support_vectors")
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return intercept(edges(X, y, alpha), y, alpha, C, (alpha > 1e-6) & (alpha < C))


@intercept_from_dual.mistake(
    "no_tolerance",
    "It counts points whose α is only rounding error. A solver returns 2e-09 where it means 0. "
    "How far from 0 and from C must α be before you call the point free?",
)
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return intercept(edges(X, y, alpha), y, alpha, C, (alpha > 0) & (alpha < C))


@intercept_from_dual.mistake("no_tolerance")
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return edges(X, y, alpha)[(alpha > 0) & (alpha < C)].mean()


@intercept_from_dual.mistake("no_tolerance")
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return edges(X, y, alpha)[alpha > 0].mean()


@intercept_from_dual.mistake(
    "tolerance_from_cap",
    "It goes wrong only when C is infinite. Is your tolerance a multiple of C? What else could "
    "set its size?",
)
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    t, above_zero, below_cap = edges(X, y, alpha), alpha > 1e-3 * C, alpha < C - 1e-3 * C
    free, floors = above_zero & below_cap, np.where(y > 0, below_cap, above_zero)
    return t[free].mean() if free.any() else (t[floors].max() + t[~floors].min()) / 2


@intercept_from_dual.mistake(
    "fixed_tolerance",
    "Here every α is small, and your tolerance swallows them all. Should a tolerance be a fixed "
    "number, or follow the size of α?",
)
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    t, at_zero, at_cap = edges(X, y, alpha), alpha <= 1e-3, alpha >= C - 1e-3
    free, floors = ~at_zero & ~at_cap, np.where(y > 0, at_zero, at_cap)
    return t[free].mean() if free.any() else (t[floors].max() + t[~floors].min()) / 2


@intercept_from_dual.mistake("fixed_tolerance")
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    t, at_zero = edges(X, y, alpha), alpha <= 1e-3
    free, floors = ~at_zero & (alpha < C - 1e-3), (y > 0) == at_zero
    return t[free].mean() if free.any() else (t[floors].max() + t[~floors].min()) / 2


@intercept_from_dual.mistake(
    "one_support_vector",
    "It trusts one support vector, even when that one's α is at C. Must such a point be on the "
    "edge of the band?",
)
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return edges(X, y, alpha)[alpha > 1e-6][0]


@intercept_from_dual.mistake("one_support_vector")
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return edges(X, y, alpha)[alpha.argmax()]


@intercept_from_dual.mistake(
    "no_interval",
    "It is right whenever some α is strictly inside the box, but here none is. What do the points "
    "at 0 and at C still tell you about b?",
)
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return edges(X, y, alpha)[is_free(alpha, C)].mean()


@intercept_from_dual.mistake("no_interval")
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return next(iter(edges(X, y, alpha)[is_free(alpha, C)]), None)


@intercept_from_dual.mistake("no_interval")
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    free = is_free(alpha, C)
    return edges(X, y, alpha)[free].mean() if free.any() else 0.0


@intercept_from_dual.mistake("no_interval")
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    free = is_free(alpha, C)
    return edges(X, y, alpha)[free if free.any() else alpha > 1e-6].mean()


@intercept_from_dual.mistake(
    "b_sign", "It returns −b. If w·x + b = y at a free support vector, what is b?"
)
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return -intercept(edges(X, y, alpha), y, alpha, C)


@intercept_from_dual.mistake("b_sign")
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return -edges(X, y, alpha)[is_free(alpha, C)].mean()


@intercept_from_dual.mistake(
    "one_for_label", "It gives every point a score of +1. What is the score on the negative edge?"
)
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return intercept(edges(X, y, alpha) - y + 1, y, alpha, C)


@intercept_from_dual.mistake("one_for_label")
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return (edges(X, y, alpha) - y + 1)[is_free(alpha, C)].mean()


@intercept_from_dual.mistake("no_labels", "It builds w as Σ αᵢxᵢ. What is missing from that sum?")
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return intercept(edges(X, y, alpha * y), y, alpha, C)


@intercept_from_dual.mistake("no_labels")
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return edges(X, y, alpha * y)[is_free(alpha, C)].mean()


@intercept_from_dual.mistake(
    "sign_applied", "It returns only the sign of b. Is an intercept a label, or any number?"
)
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return np.sign(intercept(edges(X, y, alpha), y, alpha, C))


@intercept_from_dual.mistake(
    "bounded_points_only",
    "It finds the interval from the points at C alone. Must the points at 0 stay out of the band?",
)
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    used = alpha > 1e-6
    return intercept(edges(X, y, alpha)[used], y[used], alpha[used], C)


@intercept_from_dual.mistake(
    "wrong_ends",
    "It takes the middle of the lowest floor and the highest ceiling. Which floor and which "
    "ceiling confine b the most, and which points give floors?",
)
def _(X: Array, y: Array, alpha: Array, C: float) -> Any:
    return intercept(edges(X, y, alpha), -y, alpha, C)
