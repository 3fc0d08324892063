"""Lesson 3: the canonical form, the quadratic program, and margins in other norms."""

from collections.abc import Callable
from typing import Any

import cvxpy as cp
import numpy as np

from svmgrade.authoring import Exercise, example
from svmgrade.examples import FOUR_POINTS, XOR, Array, overlapping, plane, points, separable
from svmlab.checking.judges.hard_margin import CanonicalForm, QuadraticProgram, WidestBand
from svmlab.checking.judges.rows import RowNumbers
from svmlab.checking.judges.values import Length

NOTE = "the example in the statement"
TWO_POINTS = np.array([[1.0, 2], [4, 6]]), np.array([-1.0, 1])
# The +1 is much nearer to the segment between the other two than to either of them.
TRIANGLE = np.array([[-2.0, 2], [7, 0], [3, 4]]), np.array([-1.0, -1, 1])
# The best line passes through the origin.
MIRRORED = np.array([[-1.0, -2], [1, 2]]), np.array([-1.0, 1])
# With many features, norms whose p is nearly the same give different lengths.
DIAGONAL = np.outer([1.0, 2], np.ones(16)), np.array([-1.0, 1])


def separated(seed: int, n: int, d: int, scale: float) -> tuple[Array, Array, Array, float]:
    """(X, y, w, b) that separates. The sign of `scale` says which class is which."""
    w, b = plane(seed, d)
    X = points(seed, 4 * n, d)
    b -= round(float(np.median(X @ w + b)), 1)
    X = X[abs(X @ w + b) > 1.2][:n]
    return X, np.sign(scale * (X @ w + b)), scale * w, scale * b


def around_edges(seed: int, d: int, tol: float) -> tuple[Array, Array, Array, float, float]:
    """(X, y, w, b, tol) with points at, near and far from each edge, all exact in binary."""
    rng = np.random.default_rng(seed)
    w, b = np.append(rng.choice([-1.5, 0.5], d - 1), 2.0), float(rng.choice([-2.5, 1.5]))
    margins = 1 + tol * np.array([0, 1, -1.25, 0.5, 1.25, -1, 2 / tol, -2 / tol, -0.5, 0])
    margins[1:-1] = rng.permutation(margins[1:-1])
    y = np.resize([1.0, -1], len(margins))
    free = np.column_stack([rng.permutation(len(y)) - 3 for _ in range(d - 1)]) / 2
    return np.column_stack([free, (y * margins - b - free @ w[:-1]) / 2]), y, w, b, tol


def spread_out(X: Array, y: Array, w: Array, b: float, tol: float) -> tuple[Any, ...]:
    """The same functional margins, from a w shorter than 1."""
    return 4 * X, y, w / 4, b, tol


def narrow(seed: int, n: int, d: int) -> tuple[Array, Array]:
    """(X, y) with a margin of about 0.01, so that only a long w meets the constraints."""
    X, y = separable(seed, n, d)
    return np.round(X / 100, 4), y


def margins_of(X: Array, y: Array, w: Array, b: float) -> Array:
    return y * (X @ w + b)


def divided(w: Array, b: float, c: float) -> Any:
    return w / c, b / c


B_PENALISED = (
    "It is what you get when b is penalised along with w. Should moving all the data change the "
    "direction of the boundary?"
)
NO_LABELS = "It treats every point as a +1. What makes a correct −1 point's margin positive?"
INTERCEPT_SIGN = "It is the result for the line w·x − b = 0. Which sign does this course give b?"
DOT_PRODUCT = (
    "It meets one constraint, the sum of them all. In cvxpy, `*` between two vectors is a dot "
    "product. Which function multiplies entry by entry?"
)

canonical_form = Exercise(
    "canonical_form",
    judge=CanonicalForm(),
    visible=[
        example(*FOUR_POINTS, np.array([3.0, 4]), -11.0, note=NOTE),
        example(*separated(1, 8, 2, 0.2)),
        example(*separated(1, 8, 2, -1.5)),
        example(*separated(2, 4, 4, 2.0)),
        example(*separated(3, 9, 3, -0.1)),
    ],
    hidden=[
        *(
            example(*separated(100 + d, n, d, sign * scale))
            for n, d, scale in [(10, 2, 0.1), (7, 3, 3.0), (12, 5, 0.7)]
            for sign in (-1, 1)
        ),
    ],
    hints=[
        "What is the least functional margin now? What should it be afterwards?",
        "Multiplying w and b by one number multiplies every functional margin by that number.",
    ],
)


@canonical_form.mistake(
    "unit_length", "It makes ‖w‖ equal to 1. Which quantity does the canonical form set to 1?"
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return divided(w, b, float(np.linalg.norm(w)))


@canonical_form.mistake(
    "b_not_scaled", "It rescales w and leaves b, which moves the line. What keeps the line still?"
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return w / margins_of(X, y, w, b).min(), b


@canonical_form.mistake(
    "geometric_for_functional",
    "It rescales by the geometric margin. Is the 1 that you want a distance or a score?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return divided(w, b, margins_of(X, y, w, b).min() / np.linalg.norm(w))


@canonical_form.mistake(
    "scaled_backwards",
    "It rescales the wrong way. If the least functional margin is 4, should w grow or shrink?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return divided(w, b, 1 / margins_of(X, y, w, b).min())


@canonical_form.mistake(
    "not_the_nearest",
    "It gives a margin of 1 to the furthest point, or to the average one. Which point should the "
    "band touch?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return divided(w, b, margins_of(X, y, w, b).max())


@canonical_form.mistake("not_the_nearest")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return divided(w, b, margins_of(X, y, w, b).mean())


@canonical_form.mistake("labels_missing", NO_LABELS)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return divided(w, b, (X @ w + b).min())


@canonical_form.mistake("labels_missing")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return divided(w, b, abs((X @ w + b).min()))


@canonical_form.mistake("no_intercept", "It finds the margins without b. What is a point's score?")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return divided(w, b, margins_of(X, y, w, 0).min())


@canonical_form.mistake(
    "one_class_only",
    "It looks at the points of one class alone. Can the nearest point be in the other?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return divided(w, b, margins_of(X, y, w, b)[y > 0].min())


@canonical_form.mistake("one_class_only")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return divided(w, b, margins_of(X, y, w, b)[y < 0].min())


@canonical_form.mistake(
    "only_scales_up",
    "It leaves (w, b) alone when every margin is already above 1. Should the least be at least 1, "
    "or exactly 1?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return divided(w, b, min(1, margins_of(X, y, w, b).min()))


@canonical_form.mistake(
    "only_scales_down",
    "It leaves (w, b) alone when the least functional margin is below 1. Can rescaling raise it "
    "too?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return divided(w, b, max(1, margins_of(X, y, w, b).min()))


@canonical_form.mistake(
    "line_moved",
    "It slides the line to the middle of the gap. That is a better line, but is it the same one?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    low, high = (X[y < 0] @ w).max(), (X[y > 0] @ w).min()
    return divided(w, -(low + high) / 2, (high - low) / 2)


@canonical_form.mistake("labels_missing")
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    return divided(w, b, min(X @ w + b, key=abs))


@canonical_form.mistake(
    "half_the_gap",
    "It rescales by half the gap between the two classes. If the line is not in the middle, "
    "which point must get a margin of 1?",
)
def _(X: Array, y: Array, w: Array, b: float) -> Any:
    m = margins_of(X, y, w, b)
    return divided(w, b, (m[y > 0].min() + m[y < 0].min()) / 2)


qp_matrices = Exercise(
    "qp_matrices",
    judge=QuadraticProgram(),
    visible=[
        example(*TWO_POINTS, note=NOTE),
        example(*FOUR_POINTS),
        example(*separable(1, 4, 3)),
        example(*separable(2, 7, 4)),
    ],
    hidden=[example(*separable(110 + d, n, d)) for n, d in [(8, 2), (3, 3), (9, 5)]],
    hints=[
        "Write the score as one dot product: v with the point, followed by one more number.",
        "The constraint has ≥ and the standard form has ≤. What happens to both sides when you "
        "turn it round?",
        "P is diagonal, and one entry of its diagonal differs from the rest. To multiply each "
        "row by its label, make `y` a column.",
    ],
)


def program(X: Array, G: Any, h: float = -1, last: float = 0, q: float = 0) -> Any:
    n, d = X.shape
    return np.diag([1.0] * d + [last]), np.full(d + 1, q), G, np.full(n, h)


def signed_rows(X: Array, y: Array) -> Array:
    return np.column_stack([y[:, None] * X, y])


@qp_matrices.mistake(
    "b_penalised",
    "Your objective is ½‖w‖² + ½b². Which entry of P belongs to b, and should b cost?",
)
def _(X: Array, y: Array) -> Any:
    return program(X, -signed_rows(X, y), last=1)


@qp_matrices.mistake(
    "inequality_not_turned",
    "Your Gv ≤ h says that each functional margin is at most 1. How do you turn a ≥ into a ≤?",
)
def _(X: Array, y: Array) -> Any:
    return program(X, signed_rows(X, y), h=1)


@qp_matrices.mistake(
    "one_side_negated",
    "Only one of G and h has changed sign. When you multiply an inequality by −1, what happens to "
    "each side?",
)
def _(X: Array, y: Array) -> Any:
    return program(X, -signed_rows(X, y), h=1)


@qp_matrices.mistake("one_side_negated")
def _(X: Array, y: Array) -> Any:
    return program(X, signed_rows(X, y))


@qp_matrices.mistake(
    "right_side_zero",
    "It asks for margins of at least 0, which w = 0 meets. What should they reach?",
)
def _(X: Array, y: Array) -> Any:
    return program(X, -signed_rows(X, y), h=0)


@qp_matrices.mistake(
    "label_misses_b", "The last column of G does not depend on the label. Does y multiply b too?"
)
def _(X: Array, y: Array) -> Any:
    return program(X, -np.column_stack([y[:, None] * X, np.ones(len(y))]))


@qp_matrices.mistake("label_misses_b")
def _(X: Array, y: Array) -> Any:
    return program(X, np.column_stack([-y[:, None] * X, np.ones(len(y))]))


@qp_matrices.mistake(
    "intercept_sign",
    "The last column of G has the wrong sign. Does the minus reach b as well as w?",
)
def _(X: Array, y: Array) -> Any:
    return program(X, np.column_stack([-y[:, None] * X, y]))


@qp_matrices.mistake("labels_missing", NO_LABELS)
def _(X: Array, y: Array) -> Any:
    return program(X, -signed_rows(X, abs(y)))


@qp_matrices.mistake("b_first", "It puts b before w. In which order does the statement stack them?")
def _(X: Array, y: Array) -> Any:
    P, q, G, h = program(X, -signed_rows(X, y))
    return P[::-1, ::-1], q, np.roll(G, 1, axis=1), h


@qp_matrices.mistake("no_intercept", "There is no place for b. How many entries does v have?")
def _(X: Array, y: Array) -> Any:
    P, q, G, h = program(X, -signed_rows(X, y))
    return P[:-1, :-1], q[:-1], G[:, :-1], h


@qp_matrices.mistake(
    "labels_along_columns",
    "A flat `y` times a matrix multiplies its columns, and each label belongs to a row. Which "
    "shape must `y` have?",
)
def _(X: Array, y: Array) -> Any:
    return program(X, -y * signed_rows(X, abs(y)))


@qp_matrices.mistake("labels_along_columns")
def _(X: Array, y: Array) -> Any:
    return program(X, -np.column_stack([y * X, y]))


@qp_matrices.mistake(
    "labels_in_h",
    "Your h holds the labels, though G has them already. Once a row is multiplied by its label, "
    "what is on the right of every constraint?",
)
def _(X: Array, y: Array) -> Any:
    return (*program(X, -signed_rows(X, y))[:3], -y)


hard_margin_svm = Exercise(
    "hard_margin_svm",
    judge=WidestBand(),
    parts={
        "separable": "it finds the widest margin",
        "inseparable": "it returns None just when no hyperplane separates",
    },
    visible=[
        example(*FOUR_POINTS, part="separable", note=NOTE),
        example(*separable(1, 12, 3), part="separable"),
        example(*separable(4, 4, 4), part="separable"),
        example(*separable(3, 11), part="separable"),
        example(*narrow(6, 8, 2), part="separable"),
        example(*MIRRORED, part="separable", note="two points whose best b is 0"),
        example(*XOR, part="inseparable"),
        example(*overlapping(5, 12, 3), part="inseparable"),
        example(*separable(2, 10), part="inseparable"),
    ],
    hidden=[
        example(*separable(101, 15), part="separable"),
        example(*separable(102, 20, 4), part="separable"),
        example(*separable(105, 6, 3, gap=2.5), part="separable"),
        example(*narrow(107, 9, 3), part="separable"),
        example(*overlapping(103, 12), part="inseparable"),
        example(*overlapping(106, 18, 4), part="inseparable"),
        example(*separable(104, 9), part="inseparable"),
        example(MIRRORED[0] * [3, -1], MIRRORED[1], part="separable"),
    ],
    hints=[
        "You need two cvxpy variables: a vector with an entry for each feature, and a number.",
        "All n constraints fit in one line. Use `cp.multiply` for the labels, and "
        "`cp.sum_squares` for ‖w‖².",
        "After `solve()`, look at the problem's `status`, or at whether w has a `.value`.",
    ],
)


def solve(
    X: Array,
    y: Array,
    penalty: Callable[..., Any] = lambda w, b: cp.sum_squares(w),
    constraint: Callable[..., Any] = lambda X, y, w, b: cp.multiply(y, X @ w + b) >= 1,
) -> Any:
    """The hard margin, or None, with either of its pieces replaced."""
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    cp.Problem(cp.Minimize(penalty(w, b)), [constraint(X, y, w, b)]).solve(cp.CLARABEL)
    return None if w.value is None else (w.value, 0.0 if b.value is None else float(b.value))


@hard_margin_svm.mistake("b_penalised", B_PENALISED)
def _(X: Array, y: Array) -> Any:
    return solve(X, y, lambda w, b: cp.sum_squares(w) + b**2)


@hard_margin_svm.mistake(
    "no_intercept",
    "It only considers lines through the origin, and gives up if none of those separates. Where "
    "does b enter the constraint?",
)
def _(X: Array, y: Array) -> Any:
    return solve(X, y, constraint=lambda X, y, w, b: cp.multiply(y, X @ w) >= 1)


@hard_margin_svm.mistake("intercept_sign", INTERCEPT_SIGN)
def _(X: Array, y: Array) -> Any:
    return solve(X, y, constraint=lambda X, y, w, b: cp.multiply(y, X @ w - b) >= 1)


@hard_margin_svm.mistake("dot_product", DOT_PRODUCT)
def _(X: Array, y: Array) -> Any:
    return solve(X, y, constraint=lambda X, y, w, b: y @ (X @ w + b) >= 1)


@hard_margin_svm.mistake(
    "zero_w",
    "Your w is 0 on every input, so your constraints can be met without separating anything. Do "
    "they ask for at least 1, and not 0? Does the label multiply the whole score, b included?",
)
def _(X: Array, y: Array) -> Any:
    return solve(X, y, constraint=lambda X, y, w, b: cp.multiply(y, X @ w) + b >= 1)


@hard_margin_svm.mistake(
    "returns_nothing",
    "It returns None even when a line separates. Do you call `solve()`, and then reach a `return` "
    "with the answer? If so, your constraints contradict each other: a column `y` against flat "
    "scores pairs every label with every point. What shape has your constraint?",
)
def _(X: Array, y: Array) -> Any:
    return None


@hard_margin_svm.mistake(
    "equality_constraint",
    "It asks every point to lie exactly on an edge of the band. What about the points further off?",
)
def _(X: Array, y: Array) -> Any:
    return solve(X, y, constraint=lambda X, y, w, b: cp.multiply(y, X @ w + b) == 1)


@hard_margin_svm.mistake(
    "wrong_norm",
    "It minimises the ℓ₁ or the ℓ∞ norm of w. Which norm gives the ordinary distance?",
)
def _(X: Array, y: Array) -> Any:
    return solve(X, y, lambda w, b: cp.norm(w, 1))


@hard_margin_svm.mistake("wrong_norm")
def _(X: Array, y: Array) -> Any:
    return solve(X, y, lambda w, b: cp.norm(w, "inf"))


@hard_margin_svm.mistake(
    "unit_length",
    "The line is right, but it is rescaled so that ‖w‖ = 1. In the canonical form, what equals 1?",
)
def _(X: Array, y: Array) -> Any:
    found = solve(X, y)
    return found and divided(found[0], found[1], float(np.linalg.norm(found[0])))


@hard_margin_svm.mistake(
    "misses_inseparable",
    "It is right whenever a line separates, but not when none does. After `solve()`, how can you "
    "tell that there was no solution? The result should then be a single None.",
)
def _(X: Array, y: Array) -> Any:
    return solve(X, y) or (None, None)


@hard_margin_svm.mistake("misses_inseparable")
def _(X: Array, y: Array) -> Any:
    return solve(X, y) or (np.zeros(X.shape[1]), 0.0)


@hard_margin_svm.mistake("misses_inseparable")
def _(X: Array, y: Array) -> Any:
    found: Any = solve(X, y) or (None, None)
    return found[0], float(found[1])


@hard_margin_svm.mistake(
    "soft_for_hard",
    "It lets points into the band when the gap is narrow. Does your problem only charge for a "
    "margin below 1, or forbid it?",
)
def _(X: Array, y: Array) -> Any:
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    shortfall = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b)))
    cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + 1000 * shortfall)).solve(cp.CLARABEL)
    return solve(X, y) and (w.value, b.value)


@hard_margin_svm.mistake(
    "zero_taken_for_none",
    "It returns None when b is 0. In an `if`, the number 0 counts as false too. How do you test "
    "for None alone?",
)
def _(X: Array, y: Array) -> Any:
    found = solve(X, y)
    return found if found and abs(found[1]) > 1e-9 else None


@hard_margin_svm.mistake(
    "centred_data",
    "Your w is right, but your b belongs to the points after their mean is subtracted. Which "
    "points must the line separate?",
)
def _(X: Array, y: Array) -> Any:
    return solve(X - X.mean(axis=0), y)


@hard_margin_svm.mistake(
    "sign_restricted",
    "It only considers lines whose b is not negative. Should that variable be restricted?",
)
def _(X: Array, y: Array) -> Any:
    return solve(
        X, y, constraint=lambda X, y, w, b: cp.hstack([cp.multiply(y, X @ w + b), b + 1]) >= 1
    )


on_margin = Exercise(
    "on_margin",
    judge=RowNumbers(),
    visible=[
        example(*FOUR_POINTS, np.array([0.6, 0.8]), -2.4, 0.001, note=NOTE),
        example(*around_edges(1, 2, 0.25)),
        example(*spread_out(*around_edges(2, 3, 0.125))),
        example(*around_edges(3, 5, 2**-7)),
        example(*FOUR_POINTS, np.array([3.0, 4]), -11.0, 0.01),
    ],
    hidden=[
        *(
            example(*around_edges(120 + d, d, tol))
            for d, tol in [(2, 2**-8), (3, 0.25), (4, 0.125)]
        ),
        example(*separated(124, 8, 2, 3.0), 0.01),
    ],
    hints=[
        "Find the functional margins, then how far each is from 1, in either direction.",
        "A comparison gives True or False for each row. Look up `np.flatnonzero`.",
    ],
)


def within(m: Array, tol: float) -> Array:
    return np.flatnonzero(abs(m - 1) <= tol)


@on_margin.mistake(
    "exact_equality",
    "It keeps only margins of exactly 1, which a solver seldom gives. Where does `tol` come in?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return within(margins_of(X, y, w, b), 0)


@on_margin.mistake(
    "one_sided_tolerance",
    "It bounds the margin on one side only, so it also lists points far from the edge. How do you "
    "measure a difference in either direction?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return np.flatnonzero(margins_of(X, y, w, b) <= 1 + tol)


@on_margin.mistake("one_sided_tolerance")
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return np.flatnonzero(margins_of(X, y, w, b) < 1 + tol)


@on_margin.mistake("one_sided_tolerance")
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return np.flatnonzero(margins_of(X, y, w, b) >= 1 - tol)


@on_margin.mistake(
    "strict_tolerance",
    "It misses the points that are exactly `tol` from 1. Is `tol` itself allowed?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return np.flatnonzero(abs(margins_of(X, y, w, b) - 1) < tol)


@on_margin.mistake(
    "labels_missing", "It finds the points of one edge only. What is the other's score?"
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return within(X @ w + b, tol)


@on_margin.mistake(
    "absolute_value",
    "It also lists a point that lies on the other class's edge. What tells you a point's own side?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return within(abs(X @ w + b), tol)


@on_margin.mistake(
    "geometric_for_functional",
    "It looks for points at distance 1 from the line. Is the 1 a distance or a score?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return within(margins_of(X, y, w, b) / np.linalg.norm(w), tol)


@on_margin.mistake(
    "nearest_points",
    "It lists the points with the least margin, whatever that is. Which value marks the edge?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    m = margins_of(X, y, w, b)
    return np.flatnonzero(m - m.min() <= tol)


@on_margin.mistake(
    "points_for_indices", "It returns the points themselves. What does the statement ask for?"
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return X[within(margins_of(X, y, w, b), tol)]


@on_margin.mistake("counts_from_one", "Each row number is one too high. Where does Python start?")
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return within(margins_of(X, y, w, b), tol) + 1


@on_margin.mistake(
    "relative_tolerance",
    "It allows more than `tol` on at least one side of the edge. Is your tolerance a fixed "
    "amount, or does it grow with the numbers compared? Look at the arguments of `isclose`. "
    "Or do you square the difference, but not `tol`?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    m = margins_of(X, y, w, b)
    return np.flatnonzero(abs(m - 1) <= tol * np.maximum(1, abs(m)))


@on_margin.mistake("relative_tolerance")
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return within(margins_of(X, y, w, b), 2 * tol)


@on_margin.mistake(
    "tolerance_as_distance",
    "It compares `tol` with the distance to the edge. Is `tol` a distance or a score?",
)
def _(X: Array, y: Array, w: Array, b: float, tol: float) -> Any:
    return within(margins_of(X, y, w, b), tol * float(np.linalg.norm(w)))


max_margin_in_norm = Exercise(
    "max_margin_in_norm",
    judge=Length(),
    parts={"between": "it is right for p between 1 and ∞", "ends": "it is right for p = 1 and ∞"},
    visible=[
        example(*TWO_POINTS, 2.0, part="between", note=NOTE),
        example(*separable(1, 9, 3, gap=3), 3.0, part="between"),
        example(*separable(2, 5, 5, gap=3), 1.5, part="between"),
        example(*TRIANGLE, 4.0, part="between"),
        example(*TWO_POINTS, 1.0, part="ends", note=NOTE),
        example(*separable(3, 10, 5, gap=3), 1.0, part="ends"),
        example(*separable(4, 8, 4, gap=4), np.inf, part="ends"),
        example(*TRIANGLE, 1.0, part="ends"),
        example(*DIAGONAL, 4.0, part="between"),
        example(*DIAGONAL, 1.0, part="ends"),
    ],
    hidden=[
        example(*separable(131, 12, gap=3), 4.0, part="between"),
        example(*separable(132, 10, 4, gap=3), 1.25, part="between"),
        example(*separable(133, 11, 4, gap=3), 1.0, part="ends"),
        example(*separable(134, 9, 3, gap=4), np.inf, part="ends"),
        example(DIAGONAL[0] / 4, DIAGONAL[1], 1.0, part="ends"),
    ],
    hints=[
        "Only the objective of the hard margin changes. Which norm of w divides a score to give "
        "an ℓp distance?",
        "Solve 1/p + 1/q = 1 for q, and treat p = 1 and p = ∞ on their own. `cp.norm` takes q as "
        "its second argument, and accepts `np.inf`.",
    ],
)


def dual(p: float) -> float:
    return np.inf if p == 1 else 1 if p == np.inf else p / (p - 1)


def shortest(X: Array, y: Array, q: float, measured_in: float | None = None) -> float:
    """The length of the feasible w that is shortest in ℓq."""
    w, _ = solve(X, y, lambda w, b: cp.norm(w, q))
    return float(np.linalg.norm(w, measured_in or q))


@max_margin_in_norm.mistake(
    "same_norm", "It measures w in ℓp itself. Which norm of w turns a score into an ℓp distance?"
)
def _(X: Array, y: Array, p: float) -> Any:
    return 1 / shortest(X, y, p)


@max_margin_in_norm.mistake(
    "always_euclidean", "It is the ordinary margin, whatever p is. Where should p come in?"
)
def _(X: Array, y: Array, p: float) -> Any:
    return 1 / shortest(X, y, 2)


@max_margin_in_norm.mistake(
    "euclidean_line",
    "It finds the ordinary SVM's line, and only then measures in the new norm. Is that line still "
    "the best one?",
)
def _(X: Array, y: Array, p: float) -> Any:
    return 1 / shortest(X, y, 2, dual(p))


@max_margin_in_norm.mistake(
    "measured_in_another_norm",
    "It finds the right line, then measures w in another norm. Which norm did you minimise?",
)
def _(X: Array, y: Array, p: float) -> Any:
    return 1 / shortest(X, y, dual(p), 2)


@max_margin_in_norm.mistake("measured_in_another_norm")
def _(X: Array, y: Array, p: float) -> Any:
    return 1 / shortest(X, y, dual(p), p)


@max_margin_in_norm.mistake(
    "norm_for_margin", "It is the length of w. Does a longer w mean a wider band or a narrower one?"
)
def _(X: Array, y: Array, p: float) -> Any:
    return shortest(X, y, dual(p))


@max_margin_in_norm.mistake(
    "full_width", "It is the width of the whole band. From where to where does the margin run?"
)
def _(X: Array, y: Array, p: float) -> Any:
    return 2 / shortest(X, y, dual(p))


@max_margin_in_norm.mistake(
    "objective_for_norm",
    "It divides by the square of the length of w. Is the value of your objective the norm itself?",
)
def _(X: Array, y: Array, p: float) -> Any:
    return 1 / shortest(X, y, dual(p)) ** 2


@max_margin_in_norm.mistake("objective_for_norm")
def _(X: Array, y: Array, p: float) -> Any:
    return 2 / shortest(X, y, dual(p)) ** 2


@max_margin_in_norm.mistake(
    "ends_mishandled",
    "It is right between 1 and ∞, but not at both ends. What does q approach as p falls to 1, and "
    "as p grows without limit?",
)
def _(X: Array, y: Array, p: float) -> Any:
    return 1 / shortest(X, y, p / (p - 1))


@max_margin_in_norm.mistake("ends_mishandled")
def _(X: Array, y: Array, p: float) -> Any:
    return 1 / shortest(X, y, 1 / (1 - 1 / p))


@max_margin_in_norm.mistake("ends_mishandled")
def _(X: Array, y: Array, p: float) -> Any:
    return 1 / shortest(X, y, np.inf if p == 1 else p / (p - 1))


@max_margin_in_norm.mistake("ends_mishandled")
def _(X: Array, y: Array, p: float) -> Any:
    return 1 / shortest(X, y, p if p in (1, np.inf) else dual(p))


@max_margin_in_norm.mistake(
    "nearest_pair",
    "It is half the distance between the nearest two points with opposite labels. No margin can "
    "be larger, but can the other points force it to be smaller?",
)
def _(X: Array, y: Array, p: float) -> Any:
    return min(np.linalg.norm(X[y > 0] - x, p, axis=1).min() for x in X[y < 0]) / 2


@max_margin_in_norm.mistake("b_penalised", B_PENALISED)
def _(X: Array, y: Array, p: float) -> Any:
    w, _ = solve(X, y, lambda w, b: cp.norm(cp.hstack([w, b]), dual(p)))
    return 1 / np.linalg.norm(w, dual(p))


@max_margin_in_norm.mistake(
    "q_rounded", "Your q is always a whole number. Solve 1/p + 1/q = 1 for p = 3: is it one?"
)
def _(X: Array, y: Array, p: float) -> Any:
    return 1 / shortest(X, y, np.floor(dual(p) + 1e-9))


@max_margin_in_norm.mistake(
    "only_three_norms", "Between the ends it is the ordinary margin. Which q goes with p = 3?"
)
def _(X: Array, y: Array, p: float) -> Any:
    return 1 / shortest(X, y, dual(p) if p in (1, np.inf) else 2)
