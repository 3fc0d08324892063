"""Lesson 5: the penalised and the constrained form, and cross-validation."""

from collections.abc import Callable
from typing import Any

import cvxpy as cp
import numpy as np

from svmgrade.authoring import Exercise, example
from svmgrade.examples import NINE_POINTS, Array, overlapping, separable
from svmlab.checking.judges.planes import SoftMargin
from svmlab.checking.judges.regularization import ErrorRate, LeastSlackInBall
from svmlab.checking.judges.values import Close, Length

NOTE = "the example in the statement"
THREE_POINTS = np.array([[1.0, 1], [3, 0], [3, 2]]), np.array([-1.0, 1, 1])

Folds = list[tuple[Array, Array]]


def in_mixed_units(
    seed: int, n: int, d: int, C: float, k: int
) -> tuple[Array, Array, float, Folds]:
    """(X, y, C, folds) with columns on different scales, and one row far out, so a leak shows."""
    X, y = overlapping(seed, n, d)
    X[np.argmax(abs(X[:, 0] - X[:, 0].mean())), 0] *= 4
    rows = np.arange(n)
    folds = [(rows[rows % k != i], rows[rows % k == i]) for i in range(k)]
    return np.round(X * np.resize([4, 0.3, 1], d) + 2, 2), y, C, folds


def in_time_order(seed: int) -> tuple[Array, Array, float, Folds]:
    """As `in_mixed_units`, but each round is fitted only to the rows before its test rows."""
    X, y, C, _ = in_mixed_units(seed, 24, 2, 0.5, 3)
    return X, y, C, [(np.arange(start), np.arange(start, start + 5)) for start in (8, 13)]


def solve(
    X: Array,
    y: Array,
    penalty: Callable[..., Any] = lambda w, b: 0,
    bounds: Callable[..., Any] = lambda w, b: [],
    loss: Callable[..., Any] = lambda m: cp.mean(cp.pos(1 - m)),
    margins: Callable[..., Any] = lambda X, y, w, b: cp.multiply(y, X @ w + b),
) -> Any:
    """The least mean slack, with a penalty or with bounds, and with any piece replaced."""
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    objective = cp.Minimize(penalty(w, b) + loss(margins(X, y, w, b)))
    cp.Problem(objective, bounds(w, b)).solve(cp.CLARABEL)
    return w.value, b.value


def penalised(X: Array, y: Array, lam: float, **pieces: Any) -> Any:
    return solve(X, y, penalty=lambda w, b: lam * cp.sum_squares(w), **pieces)


def bounded(X: Array, y: Array, r: float, **pieces: Any) -> Any:
    return solve(X, y, bounds=lambda w, b: [cp.norm(w) <= r], **pieces)


def like_linear_svc(X: Array, y: Array, lam: float) -> Any:
    """The problem that scikit-learn's LinearSVC solves by default."""
    return solve(
        X,
        y,
        penalty=lambda w, b: lam * (cp.sum_squares(w) + b**2),
        loss=lambda m: cp.mean(cp.pos(1 - m) ** 2),
    )


def with_float(plane: Any) -> Any:
    return plane[0], float(plane[1])


SUM_FOR_MEAN = (
    "It is the fit for the total slack. Does this form take the sum or the mean? If you convert λ "
    "to C, where does n come in?"
)
HALF_KEPT = (
    "It has ½λ‖w‖² for its penalty. Is there a ½ in this form? Check the 2 in the conversion."
)
LAMBDA_AS_C = (
    "λ weighs the slack, as C does, so a larger λ gives a longer w. Which term should λ multiply?"
)
D_FOR_N = "It uses the wrong number for n. Which entry of `X.shape` counts the points?"
LINEAR_SVC = (
    "It is what `LinearSVC` gives, which penalises b and by default squares the slacks. Which of "
    "scikit-learn's classes solves our problem?"
)
SQUARED_SLACK = "The slacks are squared. Should twice the shortfall cost twice as much, or more?"
INTERCEPT_SIGN = "It is the result for the line w·x − b = 0. Which sign does this course give b?"
NO_INTERCEPT = "It is the best line through the origin. Where does b enter the score?"
SHARED_SLACK = (
    "Only the worst point counts, as if one slack served them all. What shape should ξ have?"
)
UNBOUNDED = (
    "Nothing stops a slack from being negative, so the solver is paid for points that are far "
    "beyond the band, often without limit. Which constraint on ξ is missing?"
)

c_from_lambda = Exercise(
    "c_from_lambda",
    judge=Close(tolerance=1e-5),
    visible=[
        example(0.01, 25, note=NOTE),
        example(0.002, 7),
        example(0.3, 4),
        example(2.5, 120),
    ],
    hidden=[
        example(0.004, 11),
        example(0.07, 30),
        example(1.6, 3),
        example(0.003, 569),
    ],
    hints=[
        "Multiplying an objective by a positive number does not move its minimum.",
        "What must you multiply λ‖w‖² by to get ½‖w‖²? Do the same to the mean slack, and see "
        "what stands in front of the sum.",
    ],
)


@c_from_lambda.mistake(
    "recitation_constant",
    "It is 1/λ, the recitation's C′. Which two differences between that form and ours are left?",
)
def _(lam: float, n: int) -> Any:
    return 1 / lam


@c_from_lambda.mistake("two_missing", "It is twice too large. What stands in front of our ‖w‖²?")
def _(lam: float, n: int) -> Any:
    return 1 / (n * lam)


@c_from_lambda.mistake(
    "n_missing", "It ignores n. One form takes a mean: what does the other take?"
)
def _(lam: float, n: int) -> Any:
    return 1 / (2 * lam)


@c_from_lambda.mistake(
    "grows_with_lambda",
    "It grows with λ, and a heavier penalty on w should mean cheaper slack. Is the whole of your "
    "denominator in brackets?",
)
def _(lam: float, n: int) -> Any:
    return 1 / 2 * n * lam


@c_from_lambda.mistake("grows_with_lambda")
def _(lam: float, n: int) -> Any:
    return 2 * n * lam


@c_from_lambda.mistake("grows_with_lambda")
def _(lam: float, n: int) -> Any:
    return lam / (2 * n)


@c_from_lambda.mistake(
    "factor_upside_down",
    "The 2 or the n is on the wrong side of the fraction. With λ fixed, should more points make "
    "each one's slack dearer or cheaper? And which way does the ½ act?",
)
def _(lam: float, n: int) -> Any:
    return n / (2 * lam)


@c_from_lambda.mistake("factor_upside_down")
def _(lam: float, n: int) -> Any:
    return 2 / (n * lam)


@c_from_lambda.mistake("factor_upside_down")
def _(lam: float, n: int) -> Any:
    return 2 * n / lam


tikhonov_svm = Exercise(
    "tikhonov_svm",
    judge=SoftMargin(),
    visible=[
        example(*THREE_POINTS, 0.5, note=NOTE),
        example(*NINE_POINTS, 0.6),
        example(*overlapping(3, 14, 3), 0.12),
        example(*separable(3, 7, 3), 2.5),
        example(*separable(5, 4, 4), 1.2),
    ],
    hidden=[
        example(*overlapping(101, 16), 0.2),
        example(*overlapping(102, 25, 4), 0.4),
        example(*separable(103, 12, 3), 1.5),
    ],
    hints=[
        "The variables and constraints are those of the soft margin. Only the objective is new.",
        "λ multiplies the squared length of w, with no ½. The slacks are averaged.",
    ],
)


@tikhonov_svm.mistake("sum_for_mean", SUM_FOR_MEAN)
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, lam / len(y))


@tikhonov_svm.mistake("sum_for_mean")
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, lam / (2 * len(y)))


@tikhonov_svm.mistake("half_kept", HALF_KEPT)
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, lam / 2)


@tikhonov_svm.mistake("lambda_as_c", LAMBDA_AS_C)
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, 1 / lam)


@tikhonov_svm.mistake("lambda_as_c")
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, 1 / (2 * len(y) * lam))


@tikhonov_svm.mistake(
    "divided_twice", "The slacks are divided by n twice. Does a mean need another 1/n?"
)
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, lam * len(y))


@tikhonov_svm.mistake(
    "norm_not_squared", "The penalty uses the length of w. To which power should it be raised?"
)
def _(X: Array, y: Array, lam: float) -> Any:
    return solve(X, y, penalty=lambda w, b: lam * cp.norm(w))


@tikhonov_svm.mistake(
    "b_penalised",
    "It is what you get when b is penalised along with w. Should moving all the data change the "
    "direction of the boundary?",
)
def _(X: Array, y: Array, lam: float) -> Any:
    return solve(X, y, penalty=lambda w, b: lam * (cp.sum_squares(w) + b**2))


@tikhonov_svm.mistake("squared_hinge", SQUARED_SLACK)
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, lam, loss=lambda m: cp.mean(cp.pos(1 - m) ** 2))


@tikhonov_svm.mistake("no_intercept", NO_INTERCEPT)
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, lam, bounds=lambda w, b: [b == 0])


@tikhonov_svm.mistake("intercept_sign", INTERCEPT_SIGN)
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, lam, margins=lambda X, y, w, b: cp.multiply(y, X @ w - b))


@tikhonov_svm.mistake(
    "zero_w",
    "Your w is 0 on every input, so your problem is content without separating anything. Is each "
    "point asked for a margin of 1 minus its slack? Does each score meet its own label?",
)
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, lam, margins=lambda X, y, w, b: X @ w + b)


@tikhonov_svm.mistake("negative_slack", UNBOUNDED)
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, lam, loss=lambda m: cp.mean(1 - m))


@tikhonov_svm.mistake("negative_slack")
def _(X: Array, y: Array, lam: float) -> Any:
    return with_float(penalised(X, y, lam, loss=lambda m: cp.mean(1 - m)))


@tikhonov_svm.mistake("shared_slack", SHARED_SLACK)
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, lam, loss=lambda m: cp.max(cp.pos(1 - m)))


@tikhonov_svm.mistake("shared_slack")
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, lam * len(y), loss=lambda m: cp.max(cp.pos(1 - m)))


@tikhonov_svm.mistake(
    "dot_product",
    "All the points share one functional margin, the sum of theirs. In cvxpy, `*` between two "
    "vectors is a dot product. Which function multiplies entry by entry?",
)
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, lam, margins=lambda X, y, w, b: y @ (X @ w + b))


@tikhonov_svm.mistake(
    "still_hard",
    "It still demands a functional margin of 1 from every point, so overlapping classes have no "
    "solution. Does ξ appear in the constraint, and does it make the demand easier?",
)
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, lam, bounds=lambda w, b: [cp.multiply(y, X @ w + b) >= 1])


@tikhonov_svm.mistake(
    "lambda_squared", "It is the fit for λ²‖w‖². Is λ inside the square, or outside it?"
)
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, lam**2)


@tikhonov_svm.mistake("d_for_n", D_FOR_N)
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, lam * X.shape[1] / len(y))


@tikhonov_svm.mistake(
    "penalty_averaged",
    "The squares of w's entries are averaged. Does ‖w‖² take their mean or their sum?",
)
def _(X: Array, y: Array, lam: float) -> Any:
    return penalised(X, y, lam / X.shape[1])


ivanov_svm = Exercise(
    "ivanov_svm",
    judge=LeastSlackInBall(),
    parts={
        "binding": "it finds the least slack when the bound holds w back",
        "idle": "it finds the least slack when r is larger than any w needs",
    },
    visible=[
        example(*THREE_POINTS, 0.4, part="binding", note=NOTE),
        example(*overlapping(1, 11), 0.35, part="binding"),
        example(*overlapping(3, 14, 3), 0.6, part="binding"),
        example(*separable(7, 14, gap=0.3), 2.5, part="binding"),
        example(*separable(7, 4, 4), 0.55, part="binding"),
        example(THREE_POINTS[0] / 100, THREE_POINTS[1], 70.0, part="binding"),
        example(*NINE_POINTS, 6.0, part="idle"),
        example(*overlapping(28, 16, 3), 9.0, part="idle"),
    ],
    hidden=[
        example(*overlapping(111, 16), 0.45, part="binding"),
        example(*overlapping(112, 25, 4), 0.3, part="binding"),
        example(*separable(124, 16, 3, gap=0.3), 2.2, part="binding"),
        example(*overlapping(114, 15), 7.0, part="idle"),
        example(*overlapping(115, 22, 3), 8.0, part="idle"),
        example(THREE_POINTS[0] / 100, -THREE_POINTS[1], 60.0, part="binding"),
    ],
    hints=[
        "The objective is the mean slack alone. It has no penalty on w.",
        "Add one constraint on the whole vector w. Either compare its length with r, or its "
        "squared length with the square of r.",
    ],
)


@ivanov_svm.mistake(
    "radius_not_squared",
    "It allows ‖w‖² ≤ r. If you square the length of w, what else must you square?",
)
def _(X: Array, y: Array, r: float) -> Any:
    return bounded(X, y, r**0.5)


@ivanov_svm.mistake(
    "radius_squared", "It allows ‖w‖ ≤ r². Is r² the bound on the length of w, or on its square?"
)
def _(X: Array, y: Array, r: float) -> Any:
    return bounded(X, y, r**2)


@ivanov_svm.mistake(
    "radius_inverted", "It allows ‖w‖ ≤ 1/r. Is 1/r the longest w, or the narrowest margin?"
)
def _(X: Array, y: Array, r: float) -> Any:
    return bounded(X, y, 1 / r)


@ivanov_svm.mistake("half_kept", "It allows ½‖w‖² ≤ r². Is there a ½ in this constraint?")
def _(X: Array, y: Array, r: float) -> Any:
    return bounded(X, y, 2**0.5 * r)


@ivanov_svm.mistake(
    "bound_per_coordinate",
    "It bounds the entries of w one by one, which allows a box and not a ball. What does r bound?",
)
def _(X: Array, y: Array, r: float) -> Any:
    return solve(X, y, bounds=lambda w, b: [cp.abs(w) <= r])


@ivanov_svm.mistake("bound_per_coordinate")
def _(X: Array, y: Array, r: float) -> Any:
    return solve(X, y, bounds=lambda w, b: [w <= r])


@ivanov_svm.mistake("wrong_norm", "It bounds the ℓ₁ norm of w. Which norm sets the band's width?")
def _(X: Array, y: Array, r: float) -> Any:
    return solve(X, y, bounds=lambda w, b: [cp.norm(w, 1) <= r])


@ivanov_svm.mistake(
    "b_bounded", "It bounds b along with w. Does b have any effect on the band's width?"
)
def _(X: Array, y: Array, r: float) -> Any:
    return solve(X, y, bounds=lambda w, b: [cp.norm(cp.hstack([w, b])) <= r])


@ivanov_svm.mistake(
    "penalty_kept",
    "It still charges for ‖w‖², so w can stop short of the radius that it is allowed. What is the "
    "only thing that this problem minimises?",
)
def _(X: Array, y: Array, r: float) -> Any:
    return bounded(X, y, r, penalty=lambda w, b: cp.sum_squares(w) / 2)


@ivanov_svm.mistake("penalty_kept")
def _(X: Array, y: Array, r: float) -> Any:
    return bounded(X, y, r, penalty=lambda w, b: cp.sum_squares(w))


@ivanov_svm.mistake("penalty_kept")
def _(X: Array, y: Array, r: float) -> Any:
    return bounded(X, y, r, penalty=lambda w, b: cp.sum_squares(w) / (2 * len(y)))


@ivanov_svm.mistake(
    "forced_to_the_rim", "It always makes ‖w‖ equal to r. Must w use all the room that it is given?"
)
def _(X: Array, y: Array, r: float) -> Any:
    w, b = bounded(X, y, r)
    return r * w / np.linalg.norm(w), r * b / np.linalg.norm(w)


@ivanov_svm.mistake("squared_hinge", SQUARED_SLACK)
def _(X: Array, y: Array, r: float) -> Any:
    return bounded(X, y, r, loss=lambda m: cp.mean(cp.pos(1 - m) ** 2))


@ivanov_svm.mistake("no_intercept", NO_INTERCEPT)
def _(X: Array, y: Array, r: float) -> Any:
    return solve(X, y, bounds=lambda w, b: [cp.norm(w) <= r, b == 0])


@ivanov_svm.mistake("intercept_sign", INTERCEPT_SIGN)
def _(X: Array, y: Array, r: float) -> Any:
    return bounded(X, y, r, margins=lambda X, y, w, b: cp.multiply(y, X @ w - b))


@ivanov_svm.mistake("negative_slack", UNBOUNDED)
def _(X: Array, y: Array, r: float) -> Any:
    return bounded(X, y, r, loss=lambda m: cp.mean(1 - m))


@ivanov_svm.mistake("negative_slack")
def _(X: Array, y: Array, r: float) -> Any:
    return with_float(bounded(X, y, r, loss=lambda m: cp.mean(1 - m)))


@ivanov_svm.mistake("shared_slack", SHARED_SLACK)
def _(X: Array, y: Array, r: float) -> Any:
    return bounded(X, y, r, loss=lambda m: cp.max(cp.pos(1 - m)))


@ivanov_svm.mistake("penalty_kept")
def _(X: Array, y: Array, r: float) -> Any:
    return bounded(X, y, r, penalty=lambda w, b: 1e-3 * cp.sum_squares(w))


@ivanov_svm.mistake("penalty_kept")
def _(X: Array, y: Array, r: float) -> Any:
    return bounded(X, y, r, penalty=lambda w, b: 1e-4 * cp.sum_squares(w))


@ivanov_svm.mistake("b_bounded")
def _(X: Array, y: Array, r: float) -> Any:
    return solve(X, y, bounds=lambda w, b: [cp.norm(w) <= r, cp.abs(b) <= r])


matching_radius = Exercise(
    "matching_radius",
    judge=Length(),
    may_borrow=True,
    forbidden=["C_to_radius"],
    visible=[
        example(*THREE_POINTS, 0.5, note=NOTE),
        example(*NINE_POINTS, 0.6),
        example(*overlapping(3, 14, 3), 0.12),
        example(*separable(6, 12, 4, gap=0.3), 0.06),
        example(*overlapping(1, 11), 6.0),
        example(*separable(7, 14, gap=0.3), 0.01),
        example(*THREE_POINTS, 9.0),
    ],
    hidden=[
        example(*overlapping(121, 16), 0.15),
        example(*overlapping(122, 25, 4), 0.4),
        example(*separable(123, 12, 3, gap=0.3), 0.05),
        example(*THREE_POINTS, 13.0),
    ],
    hints=[
        "No formula gives r from λ alone. You have to solve one of the two problems.",
        "`svmlab.fit_soft_margin` takes C and not λ, and its result has `.w`. Which number did "
        "the proof call r?",
    ],
)


def radius(X: Array, y: Array, lam: float) -> float:
    return float(np.linalg.norm(penalised(X, y, lam)[0]))


@matching_radius.mistake(
    "radius_squared", "It is ‖w‖². Does r bound the length of w, or its square?"
)
def _(X: Array, y: Array, lam: float) -> Any:
    return radius(X, y, lam) ** 2


@matching_radius.mistake(
    "margin_for_radius", "It is the margin of the fit. How does that relate to r?"
)
def _(X: Array, y: Array, lam: float) -> Any:
    return 1 / radius(X, y, lam)


@matching_radius.mistake(
    "b_included", "It is the length of w and b together. Which of them does the ball hold?"
)
def _(X: Array, y: Array, lam: float) -> Any:
    return np.linalg.norm(np.append(*penalised(X, y, lam)))


@matching_radius.mistake("lambda_as_c", "It fits with C = λ. Which C gives the same line as λ?")
def _(X: Array, y: Array, lam: float) -> Any:
    return radius(X, y, 1 / (2 * len(y) * lam))


@matching_radius.mistake("half_kept", HALF_KEPT)
def _(X: Array, y: Array, lam: float) -> Any:
    return radius(X, y, lam / 2)


@matching_radius.mistake("sum_for_mean", SUM_FOR_MEAN)
def _(X: Array, y: Array, lam: float) -> Any:
    return radius(X, y, lam / len(y))


@matching_radius.mistake(
    "recitation_constant",
    "It fits with C = 1/λ. That is the recitation's C′: which C of ours gives the same line?",
)
def _(X: Array, y: Array, lam: float) -> Any:
    return radius(X, y, lam / (2 * len(y)))


@matching_radius.mistake(
    "formula_without_data", "It does not depend on the data. Can you know ‖w‖ without fitting?"
)
def _(X: Array, y: Array, lam: float) -> Any:
    return 1 / lam


@matching_radius.mistake("formula_without_data")
def _(X: Array, y: Array, lam: float) -> Any:
    return lam**-0.5


@matching_radius.mistake("d_for_n", D_FOR_N)
def _(X: Array, y: Array, lam: float) -> Any:
    return radius(X, y, lam * X.shape[1] / len(y))


@matching_radius.mistake("d_for_n")
def _(X: Array, y: Array, lam: float) -> Any:
    return radius(X, y, lam * X.size / len(y))


@matching_radius.mistake("linear_svc", LINEAR_SVC)
def _(X: Array, y: Array, lam: float) -> Any:
    return np.linalg.norm(like_linear_svc(X, y, lam)[0])


@matching_radius.mistake(
    "zero_w", "Your w is 0 on every input. Does each score meet its own label?"
)
def _(X: Array, y: Array, lam: float) -> Any:
    return 0.0


@matching_radius.mistake(
    "standardised",
    "It standardises the features first, which changes w. Is that part of this problem?",
)
def _(X: Array, y: Array, lam: float) -> Any:
    return radius((X - X.mean(axis=0)) / X.std(axis=0), y, lam)


@matching_radius.mistake("linear_svc")
def _(X: Array, y: Array, lam: float) -> Any:
    w, _ = solve(X, y, penalty=lambda w, b: lam * (cp.sum_squares(w) + b**2))
    return np.linalg.norm(w)


cv_error = Exercise(
    "cv_error",
    judge=ErrorRate(tolerance=1e-4),
    may_borrow=True,
    forbidden=["cross_validate"],
    visible=[
        example(
            np.array([[0.0], [10], [1], [3]]),
            np.array([-1.0, 1, -1, 1]),
            2.0,
            [(np.array([0, 1]), np.array([2, 3])), (np.array([2, 3]), np.array([0, 1]))],
            note=NOTE,
        ),
        # Seeds on which a leak changes the result, and the choice of solver does not.
        example(*in_mixed_units(18, 18, 2, 0.3, 3)),
        example(*in_mixed_units(8, 20, 3, 0.2, 4)),
        example(*in_mixed_units(10, 24, 4, 0.4, 3)),
        example(*in_mixed_units(46, 17, 3, 0.5, 3)),
        example(*in_time_order(12), note="folds that leave some rows unused"),
    ],
    hidden=[
        example(*in_mixed_units(142, 18, 2, 0.3, 3)),
        example(*in_mixed_units(110, 20, 3, 0.2, 4)),
        example(*in_mixed_units(105, 24, 4, 0.4, 3)),
        example(*in_mixed_units(168, 17, 3, 0.5, 3)),
        example(*in_time_order(111)),
    ],
    hints=[
        "Loop over the pairs. Inside the loop, pretend that the test rows do not exist until the "
        "line has been fitted.",
        "Take the mean and the standard deviation of each column of the training rows, with "
        "`axis=0`. Apply those same numbers to both sets of rows.",
        "The result of `svmlab.fit_soft_margin` has a `.predict` method. Collect each round's "
        "share of mistakes, and average them after the loop.",
    ],
)


def standardised(rows: Array, by: Array) -> Array:
    return (rows - by.mean(axis=0)) / by.std(axis=0)


def error_rates(
    X: Array,
    y: Array,
    C: float,
    folds: Any,
    scale: Callable[..., Any] = lambda A, B: (standardised(A, A), standardised(B, A)),
    fit: Callable[..., Any] = penalised,
) -> Array:
    """Each round's share of mistakes. `scale` prepares its training rows and its test rows."""
    rates = []
    for train, test in folds:
        A, B = scale(X[train], X[test])
        w, b = fit(A, y[train], 1 / (2 * len(A) * C))
        scores = np.round(B @ w + b, 6)  # So that a score of 0 is 0 on every machine.
        rates.append(np.mean(np.where(scores >= 0, 1, -1) != y[test]))
    return np.array(rates)


@cv_error.mistake(
    "scaled_before_split",
    "It standardises with all the rows, so the test rows help to shape the fit. Which rows may "
    "the mean and the standard deviation come from?",
)
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return error_rates(standardised(X, X), y, C, folds, lambda A, B: (A, B)).mean()


@cv_error.mistake(
    "test_scaled_by_itself",
    "It standardises the test rows with their own mean and standard deviation. In which units was "
    "the line fitted?",
)
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return error_rates(X, y, C, folds, lambda A, B: (standardised(A, A), standardised(B, B))).mean()


@cv_error.mistake(
    "test_not_scaled",
    "It fits to standardised rows, and then predicts from raw ones. In which units is the line?",
)
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return error_rates(X, y, C, folds, lambda A, B: (standardised(A, A), B)).mean()


@cv_error.mistake(
    "not_scaled",
    "The columns keep their own units, so the one with the largest numbers rules. Do you divide "
    "each column by its own standard deviation?",
)
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return error_rates(X, y, C, folds, lambda A, B: (A, B)).mean()


@cv_error.mistake("not_scaled")
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return error_rates(X, y, C, folds, lambda A, B: (A / A.std(), B / A.std())).mean()


@cv_error.mistake(
    "training_error",
    "It tests each line on rows that it was fitted to. Which rows has it not seen?",
)
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return error_rates(X, y, C, [(train, train) for train, _test in folds]).mean()


@cv_error.mistake("training_error")
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return error_rates(X, y, C, [(np.arange(len(y)), test) for _train, test in folds]).mean()


@cv_error.mistake(
    "train_and_test_swapped", "It fits to the held-out rows. Which comes first in each pair?"
)
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return error_rates(X, y, C, [(test, train) for train, test in folds]).mean()


@cv_error.mistake(
    "folds_skipped",
    "Some rounds do not count. Does your loop reach every pair, keep every result, and return "
    "only after it has finished?",
)
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return error_rates(X, y, C, folds[:-1]).mean()


@cv_error.mistake("folds_skipped")
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return error_rates(X, y, C, folds[:1]).mean()


@cv_error.mistake("folds_skipped")
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return error_rates(X, y, C, folds[-1:]).mean()


@cv_error.mistake("accuracy_for_error", "It is the share that is right. Which share is asked for?")
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return 1 - error_rates(X, y, C, folds).mean()


@cv_error.mistake(
    "not_averaged",
    "It adds up where it should average, over the rounds or over the rows. Can an error rate be "
    "above 1?",
)
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return error_rates(X, y, C, folds).sum()


@cv_error.mistake("not_averaged")
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return np.mean(error_rates(X, y, C, folds) * [len(test) for _train, test in folds])


@cv_error.mistake("not_averaged")
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return error_rates(X, y, C, folds) @ [len(test) for _train, test in folds]


@cv_error.mistake(
    "rounds_pooled",
    "It is the share of all the test rows together, which differs when the folds differ in size. "
    "Should each row count equally, or each round?",
)
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return np.average(error_rates(X, y, C, folds), weights=[len(test) for _train, test in folds])


@cv_error.mistake(
    "variance_for_deviation",
    "It divides each column by its variance. What must you divide by to give it a spread of 1?",
)
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return error_rates(X, y, C, folds, lambda A, B: (A / A.var(0), B / A.var(0))).mean()


@cv_error.mistake("linear_svc", LINEAR_SVC)
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return error_rates(X, y, C, folds, fit=like_linear_svc).mean()


def default_kernel_features(A: Array, B: Array) -> Any:
    """Features in which a hyperplane is the boundary that SVC's default kernel gives."""
    Z = standardised(np.vstack([A, B]), A)
    values, vectors = np.linalg.eigh(np.exp(-np.mean((Z[:, None] - Z) ** 2, axis=2)))
    return np.split(vectors * np.sqrt(abs(values)), [len(A)])


@cv_error.mistake(
    "default_kernel",
    "It is what `SVC` gives by default, and that is a curved boundary. Which of its arguments "
    "asks for a straight one?",
)
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    return error_rates(X, y, C, folds, default_kernel_features).mean()


@cv_error.mistake(
    "train_ignored",
    "It fits to every row that is not held out. Which rows does each pair give for training?",
)
def _(X: Array, y: Array, C: float, folds: Any) -> Any:
    rest = [(np.setdiff1d(np.arange(len(y)), test), test) for _train, test in folds]
    return error_rates(X, y, C, rest).mean()
