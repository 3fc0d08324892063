"""Lesson 9: subgradients and Pegasos, the pieces of SMO, and the duality gap."""

from typing import Any

import numpy as np

from svmgrade.authoring import Example, Exercise, example
from svmgrade.examples import Array, overlapping, plane, separable
from svmlab.checking.judges.algorithms import Climb, Subgradient, Weights
from svmlab.checking.judges.values import Close

THREE = np.array([[1.0, 1], [3, 1], [4, 3]]), np.array([-1.0, 1, 1])
GRAM = THREE[0] @ THREE[0].T, THREE[1]
WORKED = "the three points of the example"
CLOSE = "three points so close together that η is small"
FAR_APART = "three points so far apart that every step is small"
STEPS = 2000


def margins(X: Array, y: Array, w: Array, b: float) -> Array:
    return y * (X @ w + b)


def gram(X: Array, rbf: bool = False) -> Array:
    return np.round(np.exp(-0.4 * np.sum((X[:, None] - X) ** 2, axis=2)) if rbf else X @ X.T, 8)


def feasible(seed: int, y: Array, C: float) -> Array:
    """A balanced α that is not optimal. Each class has an entry at 0 and an entry at C."""
    rng, alpha = np.random.default_rng([seed, 9]), np.zeros(len(y))
    shares = np.append(1, rng.integers(2, 7, min(np.sum(y > 0), np.sum(y < 0)) - 2) / 8)
    for label in (-1, 1):
        alpha[rng.permutation(np.flatnonzero(y == label))[: len(shares)]] = C * shares
    return alpha


def smooth(seed: int, n: int, d: int, C: float) -> Example:
    """Margins on both sides of 0 and of 1, none of them exactly 1."""
    X, y = overlapping(seed, n, d)
    w = np.round(plane(seed, d)[0] / 4, 2)
    return example(X, y, w, round(0.313 - float(np.median(X @ w)), 3), C, part="smooth")


def cornered(seed: int, n: int, d: int, C: float) -> Example:
    """Three margins are exactly 1. Every number is a multiple of ¼, so nothing is rounded."""
    X, y = overlapping(seed, n, d)
    X, w, b = np.round(2 * X) / 2, np.append(0.5, np.round(plane(seed, d - 1)[0]) / 2), -1.5
    X[:3, 0] += 2 * (y - X @ w - b)[:3]
    return example(X, y, w, b, C, part="corner")


def near_corner(shift: float, C: float) -> Example:
    note = "points whose margins are near 1, but not equal to it"
    return example(*THREE, np.array([1.0, 0]), shift - 2, C, part="smooth", note=note)


hinge_subgradient = Exercise(
    "hinge_subgradient",
    judge=Subgradient(),
    parts={"smooth": "no margin is exactly 1", "corner": "some margins are exactly 1"},
    visible=[
        example(*THREE, np.array([0.5, 0]), -0.75, 2.0, part="smooth", note=WORKED),
        *(smooth(*each) for each in [(1, 8, 2, 0.5), (2, 5, 5, 3.0), (3, 9, 3, 0.3)]),
        example(*THREE, np.array([2.0, 0]), -4.0, 2.0, part="smooth"),
        example(*THREE, np.array([1.0, 0]), -2.0, 2.0, part="corner", note=WORKED),
        *(cornered(*each) for each in [(4, 8, 2, 0.5), (5, 9, 4, 3.0)]),
        near_corner(5e-5, 2.0),
    ],
    hidden=[
        *(smooth(*each) for each in [(101, 12, 2, 0.7), (102, 6, 6, 2.0), (103, 14, 3, 0.2)]),
        *(cornered(*each) for each in [(104, 10, 2, 2.0), (105, 9, 5, 0.25), (106, 12, 3, 4.0)]),
        near_corner(-4e-5, 0.5),
        example(*THREE, np.array([3.0, 1]), -7.0, 0.5, part="smooth"),
    ],
    hints=[
        "Only the points that fall short of their edge contribute. Which are they?",
        "Make an array of the n values θᵢ from the margins. The sum over θᵢyᵢxᵢ is then one matrix "
        "product, and the sum for b is the same without xᵢ. Only g_w has a term from ½‖w‖².",
    ],
)


def pull(X: Array, y: Array, theta: Array, C: float) -> Any:
    return C * X.T @ (theta * y), C * (theta * y).sum()


def slope(X: Array, y: Array, w: Array, theta: Array, C: float) -> Any:
    on_w, on_b = pull(X, y, theta, C)
    return w - on_w, -on_b


@hinge_subgradient.mistake(
    "no_regulariser", "It is a subgradient of the hinge terms alone. What is the gradient of ½‖w‖²?"
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, 0 * w, margins(X, y, w, b) < 1, C)


@hinge_subgradient.mistake(
    "no_half", "Its first term is 2w. What does the ½ in ½‖w‖² do to the gradient?"
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, 2 * w, margins(X, y, w, b) < 1, C)


@hinge_subgradient.mistake(
    "hinge_sign",
    "The hinge terms have the wrong sign. Does the loss rise or fall as a margin grows?",
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, w, margins(X, y, w, b) < 1, -C)


@hinge_subgradient.mistake(
    "descent_direction",
    "It is the direction in which to step, which is minus the subgradient. Which does the "
    "exercise ask for?",
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, -w, margins(X, y, w, b) < 1, -C)


@hinge_subgradient.mistake(
    "only_misclassified",
    "Only the misclassified points contribute, as in the perceptron. Below which margin is the "
    "hinge loss positive?",
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, w, margins(X, y, w, b) < 0, C)


@hinge_subgradient.mistake(
    "every_point",
    "Every point contributes, even those outside the band. What is the slope of the hinge loss "
    "there?",
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, w, np.ones(len(y)), C)


@hinge_subgradient.mistake(
    "wrong_points",
    "The points outside the band contribute, and the others do not. Which ones have a loss?",
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, w, margins(X, y, w, b) > 1, C)


@hinge_subgradient.mistake(
    "mean_for_sum", "It averages the hinge terms. Does the objective have a 1/n?"
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, w, margins(X, y, w, b) < 1, C / len(y))


@hinge_subgradient.mistake("mean_for_sum")
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    theta = margins(X, y, w, b) < 1
    return slope(X, y, w, theta, C / max(1, int(theta.sum())))


@hinge_subgradient.mistake(
    "no_C", "The hinge terms are not multiplied by C. What does a unit of slack cost?"
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, w, margins(X, y, w, b) < 1, 1)


@hinge_subgradient.mistake(
    "no_C_for_b", "g_w is right, but g_b lacks the factor C. Which term of the objective holds b?"
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    g_w, g_b = slope(X, y, w, margins(X, y, w, b) < 1, C)
    return g_w, g_b / C


@hinge_subgradient.mistake("b_penalised", "g_b has an extra b in it. Is b part of ½‖w‖²?")
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    g_w, g_b = slope(X, y, w, margins(X, y, w, b) < 1, C)
    return g_w, g_b + b


@hinge_subgradient.mistake(
    "b_sign", "g_w is right, but g_b has the wrong sign. How does 1 − y(w·x + b) change as b grows?"
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    g_w, g_b = slope(X, y, w, margins(X, y, w, b) < 1, C)
    return g_w, -g_b


@hinge_subgradient.mistake(
    "margin_without_b", "It picks the points by y(w·x), without b. What is a point's margin?"
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, w, y * (X @ w) < 1, C)


@hinge_subgradient.mistake(
    "b_outside_label", "It picks the points by y(w·x) + b. What should the label multiply?"
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, w, y * (X @ w) + b < 1, C)


@hinge_subgradient.mistake(
    "scores_for_margins", "It compares the scores with 1. What turns a score into a margin?"
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, w, X @ w + b < 1, C)


@hinge_subgradient.mistake(
    "weighted_by_slack",
    "Each point is weighted by its slack, as for a squared hinge. Does the slope of the hinge "
    "depend on how far in a point is?",
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, w, np.maximum(0, 1 - margins(X, y, w, b)), C)


@hinge_subgradient.mistake(
    "corner_mismatch",
    "A point exactly on its edge counts in one of g_w and g_b, but not in the other. Do both use "
    "the same θ?",
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    m = margins(X, y, w, b)
    return slope(X, y, w, m < 1, C)[0], slope(X, y, w, m <= 1, C)[1]


@hinge_subgradient.mistake(
    "corner_widened",
    "It treats a margin near 1 as if it were exactly 1. Just beside the corner, how many slopes "
    "has the hinge?",
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, w, margins(X, y, w, b) < 1 - 1e-3, C)


@hinge_subgradient.mistake("corner_widened")
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, w, margins(X, y, w, b) < 1 + 1e-3, C)


@hinge_subgradient.mistake(
    "only_inside_band",
    "It leaves out points that lie far on the wrong side. Does the hinge ever level off on that "
    "side?",
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, w, abs(margins(X, y, w, b)) < 1, C)


@hinge_subgradient.mistake("only_inside_band")
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    return slope(X, y, w, abs(margins(X, y, w, b) - 0.5) < 0.5, C)


@hinge_subgradient.mistake(
    "zero_without_loss",
    "It gives 0 when no point has a loss. Which term of the objective is still there?",
)
def _(X: Array, y: Array, w: Array, b: float, C: float) -> Any:
    theta = margins(X, y, w, b) < 1
    return slope(X, y, w * theta.any(), theta, C)


def walk(seed: int, n: int, d: int, C: float, steps: int, part: str) -> Example:
    order = np.random.default_rng([seed, 10]).integers(0, n, steps)
    X, y = overlapping(seed, n, d)
    return example(np.round(X - 0.8 * X.mean(axis=0), 2), y, C, order, part=part)


def easy_walk(C: float, passes: int) -> Example:
    """A run in which every margin is soon above 1, though w has yet to settle."""
    X = np.array([[-2.1, -0.9], [1.3, 1.1], [2.9, 0.7]])
    return example(X, THREE[1], C, np.tile([2, 0, 1], passes), part="long")


pegasos = Exercise(
    "pegasos",
    judge=Weights(),
    parts={"short": "runs of a few steps", "long": "runs that visit each row many times"},
    visible=[
        example(*THREE, 0.5, np.array([1, 1, 0]), part="short", note=WORKED),
        *(walk(*each, "short") for each in [(1, 6, 2, 0.3, 5), (2, 5, 5, 0.6, 4)]),
        *(walk(*each, "long") for each in [(3, 8, 2, 0.4, 40), (6, 10, 3, 2.0, 60)]),
        walk(5, 9, 3, 0.07, 30, "long"),
        easy_walk(0.7, 6),
    ],
    hidden=[
        *(walk(*each, "short") for each in [(101, 9, 2, 0.2, 6), (102, 6, 6, 0.7, 5)]),
        *(walk(*each, "long") for each in [(103, 12, 2, 0.3, 90), (104, 15, 4, 0.05, 120)]),
        easy_walk(1.1, 9),
    ],
    hints=[
        "Two things change from step to step: the count t, from 1, and the row i, from `order`.",
        "In each step, first find the row's margin with the w that you have. Then shrink w, "
        "whatever the margin was. Then, if it was below 1, add the row's pull.",
    ],
)


def descend(X: Array, y: Array, C: float, order: Array, slip: str = "", first: int = 1) -> Any:
    """Pegasos, with one slip."""
    w, seen = np.zeros(X.shape[1]), []
    for count, i in enumerate(order, first):
        t = {"row": i + 1, "fixed": 1, "passes": (count - 1) % len(y) + 1}.get(slip, count)
        shrunk = (1 - 1 / t) * w
        margin = {"late": y[i] * shrunk @ X[i], "score": w @ X[i]}.get(slip, y[i] * w @ X[i])
        short = {"errors": margin <= 0, "all": True, "flipped": margin >= 1}.get(slip, margin < 1)
        if slip != "never" and (short or slip != "lazy"):
            w = shrunk
        if short:
            label = 1 if slip == "unsigned" else y[i]
            w = w + len(y) * C / (1 if slip == "undivided" else t) * label * X[i]
        if slip == "projected":
            w = w / max(1, np.linalg.norm(w) / np.sqrt(len(y) * C))
        if slip == "content" and margins(X, y, w, 0).min() >= 1:
            break
        seen.append(w)
    return np.mean(seen, axis=0) if slip == "mean" else w


@pegasos.mistake(
    "no_n", "Each row pulls with C, and not nC. How many rows does the chosen one stand for?"
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C / len(y), order)


@pegasos.mistake("steps_for_n", "It takes n from `order`. What does n count?")
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C * len(order) / len(y), order)


@pegasos.mistake("steps_for_n")
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C * len(set(order)) / len(y), order)


@pegasos.mistake("features_for_n", "It takes n to be the number of features. What does n count?")
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C * X.shape[1] / len(y), order)


@pegasos.mistake(
    "lambda_for_C",
    "It treats C as the λ of other books, so a large C pulls less. What multiplies yᵢxᵢ in the "
    "update?",
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, 1 / (C * len(y)), order)


@pegasos.mistake(
    "shrinks_only_when_short",
    "It leaves w alone when the margin is at least 1, as the perceptron does. Which part of the "
    "subgradient is there at every step?",
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, "lazy")


@pegasos.mistake(
    "never_shrinks", "It adds the pulls but never shrinks w. What does ½‖w‖² contribute to a step?"
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, "never")


@pegasos.mistake(
    "margin_after_shrinking",
    "It tests the margin after w has been shrunk. At which w is the subgradient taken?",
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, "late")


@pegasos.mistake(
    "only_misclassified",
    "It adds a row only when that row is misclassified. Below which margin does the hinge pull?",
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, "errors")


@pegasos.mistake("every_point", "Every row pulls, whatever its margin. Which rows have no loss?")
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, "all")


@pegasos.mistake(
    "never_starts",
    "It stays at w = 0. What is every margin there, and does your test let such a row pull?",
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, "flipped")


@pegasos.mistake(
    "scores_for_margins", "It compares the score w·x with 1. What turns a score into a margin?"
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, "score")


@pegasos.mistake(
    "no_label", "It adds xᵢ whatever the label. Which way should a negative point pull?"
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, "unsigned")


@pegasos.mistake(
    "pull_sign", "It subtracts each row's pull. Do you step along the subgradient, or against it?"
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, -C, order)


@pegasos.mistake("count_starts_late", "Its first step has t = 2. Where does your count begin?")
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, first=2)


@pegasos.mistake(
    "count_starts_at_zero",
    "Its first step has t = 0, and divides by it. Where should the count begin?",
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, first=0)


@pegasos.mistake(
    "row_for_count",
    "Its step size comes from the row's number. Is t the row, or the count of steps?",
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, "row")


@pegasos.mistake(
    "count_not_advanced", "Every step has t = 1, so each forgets all the others. Where does t grow?"
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, "fixed")


@pegasos.mistake(
    "pull_not_divided",
    "The shrinking uses the step size, but the pull does not. What does 1/t multiply?",
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, "undivided")


@pegasos.mistake(
    "ignores_order", "It visits the rows from first to last. Which row should step t use?"
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, np.arange(len(y)))


@pegasos.mistake("ignores_order")
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, np.arange(len(order)) % len(y))


@pegasos.mistake("one_step", "It stops after the first step. Is your `return` inside the loop?")
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order[:1])


@pegasos.mistake("last_step_missing", "It stops one step early. Where does your loop end?")
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order[:-1])


@pegasos.mistake(
    "order_off_by_one",
    "It reads past the end of `order`. If t counts from 1, where in `order` is step t's row?",
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, np.array([order[t + 1] for t in range(len(order))]))


@pegasos.mistake(
    "averaged", "It is the average of all the w along the way. Which one does the exercise ask for?"
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, "mean")


@pegasos.mistake("count_restarts", "Its t goes back to 1 after every n steps. What does t count?")
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, "passes")


@pegasos.mistake(
    "projected",
    "It scales w back into a ball, which is an optional step in the paper. Does our update have "
    "that step?",
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, "projected")


@pegasos.mistake(
    "stops_early",
    "It stops once no margin is below 1. Is the widest band reached by then? How many steps does "
    "the statement ask for?",
)
def _(X: Array, y: Array, C: float, order: Array) -> Any:
    return descend(X, y, C, order, "content")


def state(seed: int, n: int, d: int, C: float, rbf: bool = False) -> tuple[Any, ...]:
    """(K, y, alpha, C) part of the way through a run."""
    X, y = overlapping(seed, n, d)
    return gram(X, rbf), y, feasible(seed, y, C), C


def step(K: Array, y: Array, alpha: Array, C: float, i: int, j: int, slip: str = "") -> Any:
    """One step of SMO, with one slip."""
    v = alpha * y
    t = {"unsigned": y - K @ alpha, "scores": -K @ v, "ones": 1 - K @ v}.get(slip, y - K @ v)
    cross = {"single": -1, "plus": 2, "diagonal": 0}.get(slip, -2)
    eta = K[i, i] + K[j, j] + cross * K[i, j]
    if slip == "flat" and eta < 1e-9:
        return alpha.copy()
    eta = {"floor": max(eta, 1e-3), "unit": eta if eta > 1e-9 else 1}.get(slip, eta)
    s = {"back": -1, "half": 0.5}.get(slip, 1) * (t[i] - t[j]) / max(eta, 1e-12)
    cap = np.inf if slip == "uncapped" else C
    low, high = np.minimum(0, cap * y), np.maximum(0, cap * y)
    for_i, for_j = (low[i] - v[i], high[i] - v[i]), (v[j] - high[j], v[j] - low[j])
    limits = {
        "free": [],
        "each": [],
        "only_i": [for_i],
        "only_j": [for_j],
        "above": [(-np.inf, min(for_i[1], for_j[1]))],
        "alike": [for_i, (-for_j[1], -for_j[0])],
    }
    for least, most in limits.get(slip, [for_i, for_j]):
        s = np.clip(s, least, most)
    s = max(s, 0) if slip == "forward" else s
    new = alpha.copy()
    new[i] += s if slip == "no_labels" else y[i] * s
    new[j] -= {"no_labels": s, "same_way": -y[j] * s, "alone": 0}.get(slip, y[j] * s)
    return np.clip(new, 0, C) if slip == "each" else new


def pairs(seed: int, n: int, d: int, C: float, rbf: bool = False) -> list[Example]:
    """A pair of rows for each way in which a step can end, going forwards and going back."""
    K, y, alpha, _ = state(seed, n, d, C, rbf)
    found, other_rows = {}, np.argwhere(~np.eye(n, dtype=bool))
    for i, j in np.random.default_rng(seed).permutation(other_rows).tolist():
        new = step(K, y, alpha, C, i, j)
        ends = np.isclose(new[[i, j]], 0) - 1.0 * np.isclose(new[[i, j]], C)
        s, cut = y[i] * (new - alpha)[i], np.abs(step(K, y, alpha, C, i, j, "free") - new).max()
        if abs(s) > 0.1 and not ends.any():
            found["inside", y[i] * y[j], s > 0] = int(i), int(j)
        elif abs(s) > 0.1 and cut > 0.1 and not ends.all():
            found["clipped", ends.sum() * (1 + abs(ends[1])), s > 0] = int(i), int(j)
    return [example(K, y, alpha, C, i, j, part=kind[0]) for kind, (i, j) in found.items()]


def twins(x: float, C: float, i: int, j: int) -> Example:
    """Rows 0 and 1 are one point with two labels, so that η = 0."""
    X, y = np.array([[x, 1], [x, 1], [4, 3], [0, 2]]), np.array([-1.0, 1, 1, -1])
    alpha, note = C * np.array([0.25, 0.5, 0, 0.25]), "a pair of identical points"
    return example(gram(X), y, alpha, C, i, j, part="clipped", note=note)


smo_step = Exercise(
    "smo_step",
    judge=Close(),
    parts={
        "inside": "the best step stays inside the box",
        "clipped": "the box cuts the step short",
    },
    visible=[
        example(*GRAM, np.zeros(3), 2.0, 1, 0, part="inside", note=WORKED),
        example(*GRAM, np.zeros(3), 0.2, 1, 0, part="clipped", note=WORKED),
        *pairs(1, 9, 2, 2.0),
        twins(2, 2.0, 1, 0),
        twins(2, 12.0, 1, 0),
        example(GRAM[0] / 1e5, GRAM[1], np.zeros(3), 4e4, 1, 0, part="clipped", note=CLOSE),
        example(GRAM[0] * 1e5, GRAM[1], np.zeros(3), 2.0, 1, 0, part="inside", note=FAR_APART),
    ],
    hidden=[
        *pairs(101, 10, 3, 1.5),
        *pairs(102, 10, 2, 3.0, rbf=True),
        twins(3, 0.5, 0, 1),
        twins(1, 20.0, 0, 1),
        example(GRAM[0] / 1e5, GRAM[1], np.zeros(3), 1e4, 2, 0, part="clipped"),
        example(GRAM[0] * 3e4, GRAM[1], np.zeros(3), 1.0, 2, 0, part="inside"),
    ],
    hints=[
        "Work with the signed prices v = αy. Then row i goes up by s and row j goes down by s, "
        "whatever their labels are.",
        "Find t and η, and from them the top of the parabola. Find the least and the greatest s "
        "that keep both rows within their limits. Clip s once, and use it for both rows of a copy.",
    ],
)


@smo_step.mistake(
    "not_clipped",
    "It goes to the top of the parabola even when that is outside the box. Which values of s are "
    "allowed?",
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "free")


@smo_step.mistake(
    "clipped_separately",
    "It clips each α on its own, so they move by different amounts and Σαy is no longer 0. Which "
    "single number should be clipped?",
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "each")


@smo_step.mistake(
    "one_row_clipped",
    "It keeps only one of the two rows within its limits. What stops the other from leaving the "
    "box?",
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "only_i")


@smo_step.mistake("one_row_clipped")
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "only_j")


@smo_step.mistake(
    "one_end_clipped",
    "It clips s from above only, so a negative step can leave the box. What is the least s that "
    "both rows allow?",
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "above")


@smo_step.mistake(
    "limits_not_reversed",
    "It limits s for row j as if that row rose by s. Row j falls by s: which s keep it in its box?",
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "alike")


@smo_step.mistake(
    "no_cap", "It keeps α above 0, but lets it pass C. Where is the other side of the box?"
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "uncapped")


@smo_step.mistake(
    "forwards_only", "It never takes a negative step. Which way is uphill when tᵢ is less than tⱼ?"
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "forward")


@smo_step.mistake(
    "step_sign",
    "It steps downhill. Is the slope tᵢ − tⱼ or the reverse, and is t the label minus the score?",
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "back")


@smo_step.mistake("half_step", "It goes half way to the top. What is the derivative of ½ηs²?")
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "half")


@smo_step.mistake(
    "eta_cross_term",
    "Its η has the wrong term in Kᵢⱼ. What do you get when you multiply out ‖xᵢ − xⱼ‖²?",
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "single")


@smo_step.mistake("eta_cross_term")
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "plus")


@smo_step.mistake("eta_cross_term")
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "diagonal")


@smo_step.mistake(
    "scores_without_labels",
    "Its scores are built from α without the labels. What is w in terms of α?",
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "unsigned")


@smo_step.mistake("t_without_label", "Its t does not start from the point's own label. What is tᵢ?")
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "scores")


@smo_step.mistake(
    "moves_without_labels",
    "It adds s to αᵢ and takes it from αⱼ, whatever their labels. Is it α that moves by s, or αy?",
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "no_labels")


@smo_step.mistake(
    "same_direction",
    "It moves both signed prices the same way, so Σαy is no longer 0. If one rises, what must the "
    "other do?",
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "same_way")


@smo_step.mistake(
    "one_row_moves", "Only one row moves, so Σαy is no longer 0. What must the other do?"
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "alone")


@smo_step.mistake(
    "skips_flat_pair",
    "It does nothing when η = 0. The parabola is then a sloping line: where in the allowed "
    "interval is that highest?",
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "flat")


@smo_step.mistake(
    "returns_signed", "It holds the signed prices αy. How do you get α back from them?"
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return y * step(K, y, alpha, C, i, j)


@smo_step.mistake(
    "returns_pair",
    "It holds only the two entries that moved. What shape does the exercise ask for?",
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j)[[i, j]]


@smo_step.mistake(
    "eta_not_tiny",
    "What it puts in the place of a small η is too large, so the step falls short. How small must"
    " that number be for the step to reach the end of any interval?",
)
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "floor")


@smo_step.mistake("eta_not_tiny")
def _(K: Array, y: Array, alpha: Array, C: float, i: int, j: int) -> Any:
    return step(K, y, alpha, C, i, j, "unit")


def stuck(seed: int, n: int, d: int, C: float) -> Example:
    """Half-way through a run: the prices lie on the points nearest to the other class."""
    X, y = separable(seed, n, d)
    towards = X @ (X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0))
    alpha = np.zeros(n)
    for label in (-1, 1):
        nearest = np.argsort(np.where(y == label, label * towards, np.inf))
        alpha[nearest[:2]] = C, C / 4
    return example(gram(X), y, alpha, C)


def small_prices(seed: int, n: int, d: int) -> Example:
    K, y, alpha, C = state(seed, n, d, 0.5)
    return example(1024 * K, y, alpha / 1024, C / 1024, note="prices that are all small")


worst_pair = Exercise(
    "worst_pair",
    judge=Close(names=("i", "j")),
    visible=[
        example(*GRAM, np.array([0.25, 0, 0.25]), 2.0, note=WORKED),
        *(stuck(*each) for each in [(1, 8, 2, 0.5), (2, 8, 3, 0.04), (3, 9, 2, 0.2)]),
        *(example(*state(seed, 8, 2 + seed % 2, 0.5, seed % 3 == 0)) for seed in range(1, 10)),
        small_prices(1, 8, 3),
    ],
    hidden=[
        *(stuck(*each) for each in [(101, 12, 2, 0.4), (102, 10, 4, 0.08)]),
        *(example(*state(seed, 10, 3, 2.0, seed % 2 == 0)) for seed in range(101, 109)),
        small_prices(109, 10, 2),
    ],
    hints=[
        "Which rows can rise, and which can fall? A free row can do both.",
        "Work out t and the two masks. To search only some rows and still get a row number of the "
        "whole array, give the other rows a value that cannot win.",
    ],
)


def choose(K: Array, y: Array, alpha: Array, C: float, slip: str = "") -> Any:
    """The most violating pair, with one slip."""
    scores = K @ (alpha if slip == "unsigned" else alpha * y)
    t = {"scores": -scores, "errors": scores - y}.get(slip, y - scores)
    near = 1e-3 if slip == "tolerance" else 0
    room, some, every = alpha < C - near, alpha > near, np.ones(len(y), dtype=bool)
    floors, ceilings = np.where(y > 0, room, some), np.where(y > 0, some, room)
    floors, ceilings = {
        "every": (every, every),
        "no_labels": (room, some),
        "by_class": (y > 0, y < 0),
        "swapped": (ceilings, floors),
        "uncapped": ((y > 0) | some, (y < 0) | some),
        "disjoint": (floors, ~floors),
    }.get(slip, (floors, ceilings))
    if slip == "subset":
        return t[floors].argmax(), t[ceilings].argmin()
    if slip == "zeroed":
        return (t * floors).argmax(), (t * ceilings).argmin()
    return np.where(floors, t, -np.inf).argmax(), np.where(ceilings, t, np.inf).argmin()


@worst_pair.mistake(
    "no_limits",
    "It searches all the rows, even those that cannot move the way it wants. Which rows are "
    "floors, and which ceilings?",
)
def _(K: Array, y: Array, alpha: Array, C: float) -> Any:
    return choose(K, y, alpha, C, "every")


@worst_pair.mistake(
    "limits_without_labels",
    "It takes α < C to mean that a row can rise, whatever its label. What are the limits of αy "
    "for a negative point?",
)
def _(K: Array, y: Array, alpha: Array, C: float) -> Any:
    return choose(K, y, alpha, C, "no_labels")


@worst_pair.mistake(
    "one_from_each_class",
    "It takes i from the positive class and j from the negative one. Can a negative point be a "
    "floor?",
)
def _(K: Array, y: Array, alpha: Array, C: float) -> Any:
    return choose(K, y, alpha, C, "by_class")


@worst_pair.mistake(
    "floors_for_ceilings",
    "It looks for i among the ceilings and for j among the floors. Which row has to rise?",
)
def _(K: Array, y: Array, alpha: Array, C: float) -> Any:
    return choose(K, y, alpha, C, "swapped")


@worst_pair.mistake("no_cap", "It lets a row with α = C grow further. Which limit is missing?")
def _(K: Array, y: Array, alpha: Array, C: float) -> Any:
    return choose(K, y, alpha, C, "uncapped")


@worst_pair.mistake(
    "free_rows_not_ceilings",
    "It takes every row that is not a floor to be a ceiling, and no other. What is a free row?",
)
def _(K: Array, y: Array, alpha: Array, C: float) -> Any:
    return choose(K, y, alpha, C, "disjoint")


@worst_pair.mistake(
    "position_in_subset",
    "It gives positions within the selected rows. How do you get back to row numbers of the whole "
    "data?",
)
def _(K: Array, y: Array, alpha: Array, C: float) -> Any:
    return choose(K, y, alpha, C, "subset")


@worst_pair.mistake(
    "masked_with_zero",
    "It gives the excluded rows t = 0, and 0 can win. Which value can never be the highest, and "
    "which never the lowest?",
)
def _(K: Array, y: Array, alpha: Array, C: float) -> Any:
    return choose(K, y, alpha, C, "zeroed")


@worst_pair.mistake(
    "scores_without_labels",
    "Its scores are built from α without the labels. What is w in terms of α?",
)
def _(K: Array, y: Array, alpha: Array, C: float) -> Any:
    return choose(K, y, alpha, C, "unsigned")


@worst_pair.mistake(
    "t_without_label", "Its t does not start from the point's own label. What is tᵢ?"
)
def _(K: Array, y: Array, alpha: Array, C: float) -> Any:
    return choose(K, y, alpha, C, "scores")


@worst_pair.mistake(
    "t_sign", "Its t has the wrong sign. Is it the label minus the score, or the reverse?"
)
def _(K: Array, y: Array, alpha: Array, C: float) -> Any:
    return choose(K, y, alpha, C, "errors")


@worst_pair.mistake(
    "pair_reversed",
    "It has the right rows in the wrong order. Which comes first, the floor or the ceiling?",
)
def _(K: Array, y: Array, alpha: Array, C: float) -> Any:
    return choose(K, y, alpha, C)[::-1]


@worst_pair.mistake(
    "fixed_tolerance",
    "Here every α is small, and your tolerance swallows them all. Does this exercise need a "
    "tolerance?",
)
def _(K: Array, y: Array, alpha: Array, C: float) -> Any:
    return choose(K, y, alpha, C, "tolerance")


@worst_pair.mistake(
    "opposite_labels",
    "It takes j from the class that i is not in. May the two rows have the same label?",
)
def _(K: Array, y: Array, alpha: Array, C: float) -> Any:
    i, t = choose(K, y, alpha, C)[0], y - K @ (alpha * y)
    ceilings = np.where(y > 0, alpha > 0, alpha < C)
    return i, np.where(ceilings & (y != y[i]), t, np.inf).argmin()


def run(seed: int, n: int, d: int, part: str, steps: int = STEPS, rbf: bool = False) -> Example:
    X, y = separable(seed, n, d) if part == "roomy" else overlapping(seed, n, d)
    C = 8.0 if part == "roomy" else 0.75 if rbf else 0.25
    return example(gram(X, rbf), y, C, 1e-4, steps, part=part)


def long_run(seed: int) -> Example:
    """A run that is still far from the optimum after 100 steps, and near it after 400."""
    X, y = overlapping(seed, 10, 3)
    note = "a problem that takes some hundreds of steps"
    return example(gram(X), y, 4.0, 1e-4, STEPS, part="capped", note=note)


def large_run(seed: int) -> Example:
    """Every step is smaller than `tol`, and several are needed."""
    X, y = separable(seed, 8, 3)
    note = "features in the hundreds, so that every step is small"
    return example(gram(100 * X), y, 1.0, 1e-3, STEPS, part="roomy", note=note)


def twin_run(x: float, C: float) -> Example:
    K, y, *_ = twins(x, C, 1, 0).args
    return example(K, y, C, 1e-4, STEPS, part="capped", note="data with one point in both classes")


smo = Exercise(
    "smo",
    judge=Climb(),
    parts={"roomy": "no α reaches C", "capped": "some α reach C"},
    visible=[
        example(*GRAM, 2.0, 1e-4, STEPS, part="roomy", note=WORKED),
        example(*GRAM, 2.0, 1e-4, 1, part="roomy", note="the three points, with one step allowed"),
        run(1, 7, 2, "roomy"),
        run(2, 8, 3, "roomy", rbf=True),
        run(3, 8, 2, "roomy", steps=1, rbf=True),
        example(*GRAM, 2.0, 2.5, STEPS, part="roomy", note="the three points, with a large `tol`"),
        example(*GRAM, 0.2, 1e-4, STEPS, part="capped", note=WORKED),
        run(4, 9, 2, "capped"),
        run(5, 10, 3, "capped", rbf=True),
        run(6, 8, 2, "capped", steps=1, rbf=True),
        example(GRAM[0] * 1e5, GRAM[1], 2.0, 1e-4, STEPS, part="roomy", note=FAR_APART),
        twin_run(2, 2.0),
        long_run(14),
        large_run(15),
    ],
    hidden=[
        run(101, 12, 3, "roomy"),
        run(102, 14, 2, "roomy", rbf=True),
        run(103, 10, 3, "roomy", steps=1, rbf=True),
        example(*run(108, 9, 2, "roomy").args[:3], 3.0, STEPS, part="roomy"),
        run(104, 14, 2, "capped"),
        run(105, 12, 4, "capped"),
        run(106, 16, 2, "capped", rbf=True),
        run(107, 10, 2, "capped", steps=1, rbf=True),
        example(GRAM[0] * 3e4, GRAM[1], 1.0, 1e-4, STEPS, part="roomy"),
        twin_run(3, 0.5),
        long_run(113),
        large_run(114),
    ],
    hints=[
        "You have written both halves already. What is left is a loop, and a reason to leave it.",
        "Start from zeros. Each time round, find t for the present α and choose the worst pair. "
        "Leave if its violation is at most `tol`; otherwise take the step and keep the result.",
    ],
)


def climb(
    K: Array, y: Array, C: float, tol: float, steps: int, pair: str = "", move: str = ""
) -> Any:
    """SMO, with a slip in its choice of pair or in its step."""
    alpha = np.zeros(len(y))
    for _ in range(min(steps, 500)):
        i, j = choose(K, y, alpha, C, pair)
        t = y - K @ (alpha * y)
        before, alpha = alpha, step(K, y, alpha, C, i, j, move)
        progress = np.abs(alpha - before).max() if move == "change" else t[i] - t[j]
        if progress <= tol or np.array_equal(before, alpha):
            return before
        if move == "settled" and np.abs(alpha - before).max() < tol:
            break
    return alpha


@smo.mistake(
    "never_moves",
    "It is still α = 0. Does your stopping test point the right way, does your step go uphill, "
    "and do you keep its result?",
)
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return np.zeros(len(y))


@smo.mistake(
    "one_step",
    "It stops after one step. Is your `return` inside the loop, or is the pair chosen only once, "
    "before it?",
)
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return climb(K, y, C, tol, 1)


@smo.mistake(
    "ignores_max_steps",
    "It runs to the optimum even when `max_steps` is 1. What limits your loop? It must be SMO "
    "that does the work, and not cvxpy.",
)
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return climb(K, y, C, tol, STEPS)


@smo.mistake(
    "stopping_test",
    "It moves even when the violation is already within `tol`. Is it the violation that you "
    "compare with `tol`, and do you do so before the step?",
)
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return climb(K, y, C, 1e-4, max_steps)


@smo.mistake(
    "step_too_many", "It takes one step more than `max_steps`. How many times does your loop run?"
)
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return climb(K, y, C, tol, max_steps + 1)


@smo.mistake(
    "step_too_few", "It takes one step fewer than `max_steps`. How many times does your loop run?"
)
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return climb(K, y, C, tol, max_steps - 1)


@smo.mistake("returns_signed", "It holds the signed prices αy. How do you get α back from them?")
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return y * climb(K, y, C, tol, max_steps)


@smo.mistake(
    "no_cap", "Its α passes C. Do both the choice of pair and the step know about the cap?"
)
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return climb(K, y, C, tol, max_steps, "uncapped", "uncapped")


@smo.mistake("no_cap")
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return climb(K, y, C, tol, max_steps, move="uncapped")


@smo.mistake(
    "stuck_at_cap",
    "It gets stuck when a row reaches C, because it keeps choosing that row. Which limit is "
    "missing from your choice of pair?",
)
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return climb(K, y, C, tol, max_steps, "uncapped")


@smo.mistake(
    "one_from_each_class",
    "It always pairs a positive point with a negative one, and gets stuck. Can a negative point "
    "be a floor?",
)
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return climb(K, y, C, tol, max_steps, "by_class")


@smo.mistake("half_step", "It goes half way to the top. What is the derivative of ½ηs²?")
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return climb(K, y, C, tol, max_steps, move="half")


@smo.mistake(
    "eta_cross_term",
    "Its η has the wrong term in Kᵢⱼ. What do you get when you multiply out ‖xᵢ − xⱼ‖²?",
)
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return climb(K, y, C, tol, max_steps, move="single")


@smo.mistake("eta_cross_term")
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return climb(K, y, C, tol, max_steps, move="plus")


@smo.mistake(
    "stops_on_small_step",
    "It stops when α hardly changes. Far from the optimum a step can still be small. Which number"
    " should be compared with `tol`?",
)
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return climb(K, y, C, tol, max_steps, move="change")


@smo.mistake("stops_on_small_step")
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return climb(K, y, C, tol, max_steps, move="settled")


@smo.mistake(
    "skips_flat_pair",
    "It gets stuck on a pair with η = 0. The gain is then a sloping line: where in the allowed "
    "interval is that highest?",
)
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return climb(K, y, C, tol, max_steps, move="flat")


@smo.mistake(
    "own_limit", "It gives up after a fixed number of steps. What alone should limit your loop?"
)
def _(K: Array, y: Array, C: float, tol: float, max_steps: int) -> Any:
    return climb(K, y, C, tol, min(max_steps, 100))


def both_sides(seed: int, n: int, d: int, C: float) -> Example:
    """A hyperplane and a feasible α that have nothing to do with each other."""
    X, y, w, b, _ = smooth(seed, n, d, C).args
    return example(X, y, w, b, feasible(seed, y, C), C)


duality_gap = Exercise(
    "duality_gap",
    judge=Close(),
    visible=[
        example(*THREE, np.array([0.5, 0]), -1.0, np.array([0.25, 0.25, 0]), 2.0, note=WORKED),
        example(*THREE, np.array([1.0, 0]), -2.0, np.array([0.5, 0.5, 0]), 2.0),
        example(*THREE, np.array([0.5, 0]), -0.75, np.array([0.25, 0.25, 0]), 2.0),
        *(both_sides(*each) for each in [(1, 8, 2, 0.5), (2, 7, 7, 0.25), (3, 10, 3, 2.0)]),
    ],
    hidden=[
        both_sides(*each) for each in [(101, 12, 2, 0.75), (102, 9, 9, 0.5), (103, 15, 4, 3.0)]
    ],
    hints=[
        "Work out the primal value from `w` and `b` alone, and the dual value from `alpha` alone.",
        "There are two vectors here: the given w, and the one that α implies. The first goes with "
        "the slacks, and the second with Σα.",
    ],
)


def terms(X: Array, y: Array, w: Array, b: float, alpha: Array) -> Any:
    """½‖w‖², the slacks, and half the squared length of the w that α implies."""
    return w @ w / 2, np.maximum(0, 1 - margins(X, y, w, b)), np.sum((X.T @ (alpha * y)) ** 2) / 2


@duality_gap.mistake(
    "dual_minus_primal", "It is the dual value minus the primal one. Which of them is the ceiling?"
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, slack, implied = terms(X, y, w, b, alpha)
    return -(size + C * slack.sum() - alpha.sum() + implied)


@duality_gap.mistake(
    "given_w_in_dual",
    "Its dual value uses the given w. Away from the optimum, is that the w which α implies?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, slack, _ = terms(X, y, w, b, alpha)
    return 2 * size + C * slack.sum() - alpha.sum()


@duality_gap.mistake(
    "implied_w_in_primal",
    "Its primal value uses the w that α implies. Which hyperplane are you asked about?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, slack, implied = terms(X, y, X.T @ (alpha * y), b, alpha)
    return size + C * slack.sum() - alpha.sum() + implied


@duality_gap.mistake(
    "no_slack", "Its primal value is ½‖w‖² alone, as for a hard margin. What does the slack cost?"
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, _, implied = terms(X, y, w, b, alpha)
    return size - alpha.sum() + implied


@duality_gap.mistake("no_C", "The slacks are not multiplied by C. What does a unit of slack cost?")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, slack, implied = terms(X, y, w, b, alpha)
    return size + slack.sum() - alpha.sum() + implied


@duality_gap.mistake("mean_for_sum", "It averages the slacks. Does the objective have a 1/n?")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, slack, implied = terms(X, y, w, b, alpha)
    return size + C * slack.mean() - alpha.sum() + implied


@duality_gap.mistake(
    "negative_slack", "Points outside the band earn a refund. Can a slack be negative?"
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, _, implied = terms(X, y, w, b, alpha)
    return size + C * np.sum(1 - margins(X, y, w, b)) - alpha.sum() + implied


@duality_gap.mistake("negative_slack")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, _, implied = terms(X, y, w, b, alpha)
    return size + C * max(0, np.sum(1 - margins(X, y, w, b))) - alpha.sum() + implied


@duality_gap.mistake(
    "largest_slack",
    "It charges for the largest shortfall alone. `np.max(a, 0)` is the largest entry along axis 0: "
    "which function compares each entry with 0?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, _, implied = terms(X, y, w, b, alpha)
    return size + C * np.max(1 - margins(X, y, w, b)) - alpha.sum() + implied


@duality_gap.mistake(
    "points_only",
    "It adds up the points' terms, which is the whole gap only if w is the one that α implies. "
    "Which term is missing?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    short = 1 - margins(X, y, w, b)
    return np.sum(C * np.maximum(0, short) - alpha * short)


@duality_gap.mistake(
    "b_outside_label", "Its margins are y(w·x) + b. What should the label multiply?"
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, _, implied = terms(X, y, w, b, alpha)
    return size + C * np.maximum(0, 1 - y * (X @ w) - b).sum() - alpha.sum() + implied


@duality_gap.mistake(
    "bracket",
    "The dual's squared norm has the wrong sign. When you subtract D, what happens to both of its "
    "terms?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, slack, implied = terms(X, y, w, b, alpha)
    return size + C * slack.sum() - alpha.sum() - implied


@duality_gap.mistake(
    "dual_added",
    "It adds the dual value, or subtracts the form that is minimised. Which form is the floor?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, slack, implied = terms(X, y, w, b, alpha)
    return size + C * slack.sum() + alpha.sum() - implied


@duality_gap.mistake("no_half", "A squared norm is counted in full. What stands in front of each?")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, slack, implied = terms(X, y, w, b, alpha)
    return 2 * size + C * slack.sum() - alpha.sum() + implied


@duality_gap.mistake("no_half")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, slack, implied = terms(X, y, w, b, alpha)
    return size + C * slack.sum() - alpha.sum() + 2 * implied


@duality_gap.mistake("no_half")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, slack, implied = terms(X, y, w, b, alpha)
    return 2 * size + C * slack.sum() - alpha.sum() + 2 * implied


@duality_gap.mistake(
    "dual_without_labels",
    "The w in its dual value is built without the labels. What is w in terms of α?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, slack, implied = terms(X, y, w, b, alpha * y)
    return size + C * slack.sum() - alpha.sum() + implied


@duality_gap.mistake("margin_without_b", "Its slacks leave out b. What is a point's margin?")
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, slack, implied = terms(X, y, w, 0, alpha)
    return size + C * slack.sum() - alpha.sum() + implied


@duality_gap.mistake(
    "relative_gap", "It is the gap as a share of the primal value. Which does the exercise ask for?"
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, slack, implied = terms(X, y, w, b, alpha)
    return (size + C * slack.sum() - alpha.sum() + implied) / (size + C * slack.sum())


@duality_gap.mistake(
    "dual_never_negative",
    "It is right except where D is negative. Can poor prices give a floor below 0?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, slack, implied = terms(X, y, w, b, alpha)
    return size + C * slack.sum() - abs(alpha.sum() - implied)


@duality_gap.mistake(
    "support_vectors_only",
    "It charges only for the slack of points with α > 0. Does the primal value depend on α?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    size, slack, implied = terms(X, y, w, b, alpha)
    return size + C * slack[alpha > 0].sum() - alpha.sum() + implied


@duality_gap.mistake(
    "slack_for_shortfall",
    "Each point's term has αξ where it should have α(1 − m). Are those the same for a point "
    "outside the band?",
)
def _(X: Array, y: Array, w: Array, b: float, alpha: Array, C: float) -> Any:
    slack = terms(X, y, w, b, alpha)[1]
    return np.sum((w - X.T @ (alpha * y)) ** 2) / 2 + (C - alpha) @ slack
