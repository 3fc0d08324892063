"""Lesson 8: feature maps, kernels, and the SVM that sees only a Gram matrix."""

from typing import Any

import cvxpy as cp
import numpy as np

from svmgrade.authoring import Example, Exercise, example
from svmgrade.examples import Array, overlapping, points
from svmlab.checking.judges.dual import Multipliers
from svmlab.checking.judges.features import QuadraticFeatures
from svmlab.checking.judges.values import Close

# The points -1, 0 and 1 of a line, under the kernel (1 + ab)².
GRAM = np.array([[4.0, 1, 0], [1, 1, 1], [0, 1, 4]])
LABELS = np.array([1.0, -1, 1])
PAIR, TRIO = np.array([[1.0, 2], [0, 1]]), np.array([[1.0, 0], [1, 1], [-1, 2]])

quadratic_features = Exercise(
    "quadratic_features",
    judge=QuadraticFeatures(),
    parts={
        "plane": "it works for points with two features",
        "any": "it works for any number of features",
    },
    visible=[
        example(np.array([[1.0, 2], [3, -1], [0, 1]]), part="plane", note="the example's points"),
        example(points(1, 7), part="plane"),
        example(points(2, 8, 3), part="any"),
        example(points(3, 5, 5), part="any"),
        example(points(4, 4, 1), part="any"),
    ],
    hidden=[
        *(example(points(seed, n), part="plane") for seed, n in [(101, 9), (102, 2)]),
        *(example(points(*each), part="any") for each in [(103, 12, 4), (104, 6, 6), (105, 5, 1)]),
    ],
    hints=[
        "Multiply out (1 + a₁b₁ + a₂b₂)². Each of the six terms is something about a, times the "
        "same thing about b.",
        "A term with a coefficient of 2 must share that 2 evenly between its two factors.",
        "For any d, put a 1 in front of x, so that the kernel is a plain squared dot product. Then "
        "look again at the double sum in the text, which needs no √2 at all.",
    ],
)


def expansion(
    X: Array, constant: float = 1, linear: float = 2, square: float = 1, cross: float = 2
) -> Array:
    """Features whose dot products have these coefficients."""
    i, j = np.triu_indices(X.shape[1], 1)
    blocks = [(constant, X[:, :1] ** 0), (linear, X), (square, X**2), (cross, X[:, i] * X[:, j])]
    return np.hstack([np.sqrt(weight) * block for weight, block in blocks])


@quadratic_features.mistake(
    "no_cross_term",
    "No feature multiplies two different coordinates. What is the middle term of (a₁b₁ + a₂b₂)²?",
)
def _(X: Array) -> Any:
    return expansion(X, cross=0)


@quadratic_features.mistake(
    "no_constant_term", "Your dot products are all 1 too small. Which feature gives the 1?"
)
def _(X: Array) -> Any:
    return expansion(X, constant=0)


@quadratic_features.mistake(
    "no_linear_term", "Your dot products are 1 + (a·b)². What else does (1 + a·b)² hold?"
)
def _(X: Array) -> Any:
    return expansion(X, linear=0)


@quadratic_features.mistake(
    "homogeneous",
    "These are the features of (a·b)², the kernel in the text. Which terms does the 1 add?",
)
def _(X: Array) -> Any:
    return expansion(X, constant=0, linear=0)


@quadratic_features.mistake(
    "wrong_factor",
    "You have the right kinds of feature, but not the right factors. If a feature has a factor c, "
    "what factor does the dot product get? Which terms of the expansion have a 2?",
)
def _(X: Array) -> Any:
    return expansion(X, linear=1, cross=1)


@quadratic_features.mistake("wrong_factor")
def _(X: Array) -> Any:
    return expansion(X, linear=4, cross=4)


@quadratic_features.mistake("wrong_factor")
def _(X: Array) -> Any:
    return expansion(X, linear=1)


@quadratic_features.mistake("wrong_factor")
def _(X: Array) -> Any:
    return expansion(X, cross=1)


@quadratic_features.mistake(
    "cross_counted_twice",
    "The cross terms are twice too large. Do you have both a₁a₂ and a₂a₁, and a factor as well?",
)
def _(X: Array) -> Any:
    return expansion(X, cross=4)


@quadratic_features.mistake(
    "returns_kernel",
    "It returns the Gram matrix itself. Which matrix, times its transpose, is that?",
)
def _(X: Array) -> Any:
    return (1 + X @ X.T) ** 2


def two_sets(seed: int, m: int, n: int, d: int, parameter: float) -> Example:
    return example(points(seed, m, d) / 2, points(seed + 50, n, d) / 2, parameter)


polynomial_kernel = Exercise(
    "polynomial_kernel",
    forbidden=["polynomial_kernel"],
    judge=Close(),
    visible=[
        example(PAIR, TRIO, 2, note="the example's points"),
        *(two_sets(*each) for each in [(5, 4, 4, 2, 3), (6, 3, 3, 3, 2), (7, 5, 2, 4, 4)]),
        example(PAIR, -TRIO, 3),
        example(PAIR[:1], -TRIO, 1),
    ],
    hidden=[
        *(two_sets(*each) for each in [(106, 6, 9, 2, 5), (107, 4, 4, 4, 3), (108, 1, 7, 3, 2)]),
        example(TRIO, -PAIR, 1),
    ],
    hints=[
        "One matrix product gives the dot product of every row of `A` with every row of `B`.",
        "After that, everything happens entry by entry.",
    ],
)


@polynomial_kernel.mistake("no_one", "It is (a·b) to the power. What is added first?")
def _(A: Array, B: Array, degree: int) -> Any:
    return (A @ B.T) ** degree


@polynomial_kernel.mistake("one_outside", "It adds the 1 after the power. What is in brackets?")
def _(A: Array, B: Array, degree: int) -> Any:
    return 1 + (A @ B.T) ** degree


@polynomial_kernel.mistake("always_squared", "It squares, whatever the degree. Where is `degree`?")
def _(A: Array, B: Array, degree: int) -> Any:
    return (1 + A @ B.T) ** 2


@polynomial_kernel.mistake("times_degree", "It multiplies by the degree. How is a power written?")
def _(A: Array, B: Array, degree: int) -> Any:
    return (1 + A @ B.T) * degree


@polynomial_kernel.mistake(
    "matrix_power", "It multiplies the matrix by itself. Does one entry depend on any other pair?"
)
def _(A: Array, B: Array, degree: int) -> Any:
    return np.linalg.matrix_power(1 + A @ B.T, degree)


@polynomial_kernel.mistake(
    "one_set_only", "It compares `A` with itself. Which points do the columns belong to?"
)
def _(A: Array, B: Array, degree: int) -> Any:
    return (1 + A @ A.T) ** degree


@polynomial_kernel.mistake(
    "two_vectors_only",
    "It would work for two single points, but `A` and `B` hold a point in each row. Which product "
    "pairs rows with rows?",
)
def _(A: Array, B: Array, degree: int) -> Any:
    return (1 + A @ B) ** degree


@polynomial_kernel.mistake("two_vectors_only")
def _(A: Array, B: Array, degree: int) -> Any:
    return (1 + np.dot(A, B)) ** degree


@polynomial_kernel.mistake("two_vectors_only")
def _(A: Array, B: Array, degree: int) -> Any:
    return (1 + A.T @ B) ** degree


@polynomial_kernel.mistake(
    "scaled_dot_product",
    "It divides a·b by the number of features, as scikit-learn does by default. Does our formula?",
)
def _(A: Array, B: Array, degree: int) -> Any:
    return (1 + A @ B.T / A.shape[1]) ** degree


@polynomial_kernel.mistake(
    "never_negative",
    "It is right except where 1 + a·b is negative. May a kernel have a negative value?",
)
def _(A: Array, B: Array, degree: int) -> Any:
    return np.abs(1 + A @ B.T) ** degree


@polynomial_kernel.mistake("never_negative")
def _(A: Array, B: Array, degree: int) -> Any:
    return np.maximum(0, 1 + A @ B.T) ** degree


@polynomial_kernel.mistake(
    "squared_repeatedly",
    "It squares again and again, which gives the powers 2, 4, 8. What should each round multiply "
    "by?",
)
def _(A: Array, B: Array, degree: int) -> Any:
    return (1 + A @ B.T) ** 2 ** (degree - 1)


def squared_distances(A: Array, B: Array) -> Array:
    return np.sum((A[:, None] - B) ** 2, axis=2)


def gram(seed: int, n: int, d: int, kernel: str, C: float) -> Example:
    """(K, y, C). No K is singular, or rounding would decide whether `quad_form` takes it."""
    X, y = overlapping(seed, n, d)
    X = X / 2
    kernels = {
        "linear": X @ X.T,
        "quadratic": (1 + X @ X.T) ** 2 / 4,
        "rbf": np.exp(-0.8 * squared_distances(X, X)),
    }
    return example(kernels[kernel] + 0.01 * np.eye(n), y, C)


kernel_dual_svm = Exercise(
    "kernel_dual_svm",
    judge=Multipliers(),
    visible=[
        example(GRAM, LABELS, 5.0, note="the example's Gram matrix"),
        gram(8, 8, 2, "rbf", 2.0),
        gram(9, 10, 2, "quadratic", 0.7),
        gram(10, 9, 3, "linear", 0.8),
        gram(11, 12, 3, "rbf", 0.6),
        example(2500 * GRAM, LABELS, 1.0, note="a Gram matrix so large that every α is small"),
        example(GRAM / 50, LABELS, 500.0, note="a Gram matrix so small that every α is large"),
    ],
    hidden=[
        gram(109, 16, 2, "rbf", 1.5),
        gram(110, 14, 2, "quadratic", 0.5),
        gram(111, 12, 4, "linear", 0.4),
        gram(112, 20, 4, "rbf", 0.9),
        example(2200 * GRAM, -LABELS, 0.5),
        example(GRAM / 40, -LABELS, 300.0),
    ],
    hints=[
        "Start from your `dual_svm` of lesson 6. The variable and the constraints do not change.",
        "The double sum is vᵀKv, where v holds the products αᵢyᵢ. Build v with `cp.multiply`.",
    ],
)


def solve(K: Array, y: Array, C: float, floor: float = 0, balanced: bool = True) -> Any:
    alpha = cp.Variable(len(y))
    gain = cp.sum(alpha) - cp.quad_form(alpha, cp.psd_wrap(K * np.outer(y, y))) / 2
    constraints = [alpha >= floor, alpha <= C, y @ alpha == 0]
    cp.Problem(cp.Maximize(gain), constraints[: 2 + balanced]).solve(cp.CLARABEL)
    return alpha.value


@kernel_dual_svm.mistake(
    "gram_as_points",
    "It treats the rows of `K` as points, and so takes dot products of dot products. What does "
    "Kᵢⱼ already stand for?",
)
def _(K: Array, y: Array, C: float) -> Any:
    return solve(K @ K, y, C)


@kernel_dual_svm.mistake(
    "no_labels",
    "The quadratic term has no labels, or they cancel: `y * K * y` multiplies each column by its "
    "label twice. What multiplies αᵢαⱼKᵢⱼ in the double sum?",
)
def _(K: Array, y: Array, C: float) -> Any:
    return solve(K * np.outer(y, y), y, C)


@kernel_dual_svm.mistake(
    "labels_as_number",
    "The quadratic term is multiplied by y·y, which is the number n. For a flat array, `y @ y.T` "
    "is a dot product. How do you get the matrix of all the yᵢyⱼ?",
)
def _(K: Array, y: Array, C: float) -> Any:
    return solve(len(y) * K * np.outer(y, y), y, C)


@kernel_dual_svm.mistake("no_half", "The quadratic term is twice too large. What stands before it?")
def _(K: Array, y: Array, C: float) -> Any:
    return solve(2 * K, y, C)


@kernel_dual_svm.mistake("half_twice", "The quadratic term has ¼ for ½. Is your ½ there twice?")
def _(K: Array, y: Array, C: float) -> Any:
    return solve(K / 2, y, C)


@kernel_dual_svm.mistake(
    "no_balance", "It solves the dual for b = 0. Which constraint did minimising over b leave?"
)
def _(K: Array, y: Array, C: float) -> Any:
    return solve(K, y, C, balanced=False)


@kernel_dual_svm.mistake("no_lower_bound", "It lets α go below 0. How many sides has the box?")
def _(K: Array, y: Array, C: float) -> Any:
    return solve(K, y, C, floor=-np.inf)


@kernel_dual_svm.mistake(
    "no_upper_bound", "It solves the hard margin, which may have no solution. Where does C enter?"
)
def _(K: Array, y: Array, C: float) -> Any:
    return solve(K, y, np.inf)


@kernel_dual_svm.mistake(
    "cap_over_n", "It caps α at C/n, which belongs to a mean of slacks. What is our cap?"
)
def _(K: Array, y: Array, C: float) -> Any:
    return solve(K, y, C / len(y))


@kernel_dual_svm.mistake(
    "all_zero",
    "Every α is 0. Has Σα the wrong sign, or labels in it? Is the balance asked of each αᵢyᵢ, and "
    "not of their sum?",
)
def _(K: Array, y: Array, C: float) -> Any:
    return np.zeros(len(y))


@kernel_dual_svm.mistake(
    "signed_alpha", "It returns αᵢyᵢ, like scikit-learn's `dual_coef_`. Can an α be negative?"
)
def _(K: Array, y: Array, C: float) -> Any:
    return solve(K, y, C) * y


@kernel_dual_svm.mistake(
    "rounded",
    "It rounds α, or sets its small entries to 0. When the kernel's values are large, every α is "
    "small. Can you return the solver's values as they are?",
)
def _(K: Array, y: Array, C: float) -> Any:
    return solve(K, y, C).round(3)


@kernel_dual_svm.mistake("rounded")
def _(K: Array, y: Array, C: float) -> Any:
    alpha = solve(K, y, C)
    return alpha * (alpha > 1e-3)


@kernel_dual_svm.mistake(
    "diagonal_raised",
    "It adds so much to the diagonal of `K` that it solves another problem. How else can you get "
    "cvxpy to accept a Gram matrix?",
)
def _(K: Array, y: Array, C: float) -> Any:
    return solve(K + 0.01 * np.eye(len(y)), y, C)


@kernel_dual_svm.mistake(
    "factor_transposed",
    "It uses a Cholesky factor of `K` the wrong way round. If K = LLᵀ, is vᵀKv the squared length"
    " of Lv, or of Lᵀv?",
)
def _(K: Array, y: Array, C: float) -> Any:
    factor = np.linalg.cholesky(K + 1e-6 * np.eye(len(y)))
    return solve(factor.T @ factor, y, C)


def to_score(seed: int, m: int, n: int, b: float) -> Example:
    X, y = overlapping(seed, n)
    alpha = np.round(np.random.default_rng([seed, 8]).uniform(-0.5, 2, n), 1).clip(0)
    alpha = alpha * np.where(y > 0, alpha[y < 0].sum(), alpha[y > 0].sum()) / 2
    return example(np.exp(-0.2 * squared_distances(points(seed + 50, m), X)), y, alpha, b)


def magnified(case: Example) -> Example:
    """The same scores, from a kernel with large values, as a polynomial of high degree has."""
    K_new, y, alpha, b = case.args
    return example(1e6 * K_new, y, alpha / 1e6, b, note="a kernel so large that every α is small")


kernel_scores = Exercise(
    "kernel_scores",
    judge=Close(),
    visible=[
        example(
            np.array([[1.0, 1, 9], [0.25, 1, 2.25]]),
            LABELS,
            np.array([1.0, 2, 1]),
            -1.0,
            note="the example's two new points",
        ),
        *(to_score(*each) for each in [(12, 6, 6, 0.7), (13, 3, 8, -1.4), (14, 9, 7, 2.2)]),
        magnified(to_score(18, 3, 6, 0.9)),
    ],
    hidden=[
        *(to_score(*each) for each in [(113, 12, 9, -0.6), (114, 8, 8, 1.8), (115, 1, 10, 0.4)]),
        magnified(to_score(119, 4, 7, -1.2)),
    ],
    hints=[
        "Each training point has one signed coefficient, which is the same for every new point.",
        "Row i of `K_new` belongs to new point i. Its score is a dot product with those "
        "coefficients, and then one more step.",
    ],
)


@kernel_scores.mistake(
    "no_intercept",
    "Every score is off by b. Is b missing, or inside the sum, where the balance cancels it?",
)
def _(K_new: Array, y: Array, alpha: Array, b: float) -> Any:
    return K_new @ (alpha * y)


@kernel_scores.mistake("b_sign", "It subtracts b. What is the score in this course?")
def _(K_new: Array, y: Array, alpha: Array, b: float) -> Any:
    return K_new @ (alpha * y) - b


@kernel_scores.mistake("b_in_sum", "It adds b once for each training point. Is b inside the sum?")
def _(K_new: Array, y: Array, alpha: Array, b: float) -> Any:
    return np.sum(K_new * alpha * y + b, axis=1)


@kernel_scores.mistake("b_in_sum")
def _(K_new: Array, y: Array, alpha: Array, b: float) -> Any:
    return K_new @ (alpha * y + b)


@kernel_scores.mistake(
    "no_labels", "Every training point votes for +1. What gives a vote its sign?"
)
def _(K_new: Array, y: Array, alpha: Array, b: float) -> Any:
    return K_new @ alpha + b


@kernel_scores.mistake("no_alpha", "Every training point has an equal vote. What weighs them?")
def _(K_new: Array, y: Array, alpha: Array, b: float) -> Any:
    return K_new @ y + b


@kernel_scores.mistake("sign_applied", "It returns predicted labels. What is asked for?")
def _(K_new: Array, y: Array, alpha: Array, b: float) -> Any:
    return np.sign(K_new @ (alpha * y) + b)


@kernel_scores.mistake(
    "wrong_axis", "It sums over the rows of `K_new`. Along which axis do the training points lie?"
)
def _(K_new: Array, y: Array, alpha: Array, b: float) -> Any:
    return (alpha * y) @ K_new + b


@kernel_scores.mistake("wrong_axis")
def _(K_new: Array, y: Array, alpha: Array, b: float) -> Any:
    return np.sum(K_new * alpha * y, axis=0) + b


@kernel_scores.mistake(
    "summed_over_all", "It adds up over the new points too. Which axis should remain?"
)
def _(K_new: Array, y: Array, alpha: Array, b: float) -> Any:
    return np.sum(K_new * alpha * y) + b


@kernel_scores.mistake(
    "labels_on_new_points",
    "It multiplies by `y` after summing. `@` and `*` are done from left to right: whose labels "
    "are these, and where do the brackets go?",
)
def _(K_new: Array, y: Array, alpha: Array, b: float) -> Any:
    return K_new @ alpha * y + b


@kernel_scores.mistake(
    "small_alpha_dropped",
    "It leaves out the points whose α is below a fixed size. Does the sum need a threshold at all?",
)
def _(K_new: Array, y: Array, alpha: Array, b: float) -> Any:
    return K_new @ (alpha * y * (alpha > 1e-3)) + b


rbf_kernel = Exercise(
    "rbf_kernel",
    forbidden=["rbf_kernel"],
    judge=Close(),
    visible=[
        example(PAIR, TRIO, 0.5, note="the example's points"),
        *(two_sets(*each) for each in [(15, 4, 4, 2, 0.3), (16, 3, 3, 3, 0.2), (17, 5, 2, 4, 0.1)]),
        example(TRIO / 2, TRIO / 2, 1.7),
    ],
    hidden=[
        two_sets(*each) for each in [(116, 6, 9, 2, 1.4), (117, 4, 4, 4, 0.3), (118, 1, 7, 3, 0.6)]
    ],
    hints=[
        "First build the (m, n) matrix of squared distances. Two loops are fine.",
        "Without loops, give `A` a new middle axis so that subtracting `B` gives shape (m, n, d), "
        "and sum the squares over the last axis. Or use ‖a − b‖² = ‖a‖² − 2a·b + ‖b‖².",
    ],
)


@rbf_kernel.mistake("distance_not_squared", "It has ‖a − b‖ in the exponent. Where is the square?")
def _(A: Array, B: Array, gamma: float) -> Any:
    return np.exp(-gamma * np.sqrt(squared_distances(A, B)))


@rbf_kernel.mistake("squared_twice", "It has ‖a − b‖⁴. Is a sum of squares already squared?")
def _(A: Array, B: Array, gamma: float) -> Any:
    return np.exp(-gamma * squared_distances(A, B) ** 2)


@rbf_kernel.mistake(
    "gamma_divides",
    "It divides by γ, as if that were the width σ. Should a larger γ make the bump wider or "
    "narrower?",
)
def _(A: Array, B: Array, gamma: float) -> Any:
    return np.exp(-squared_distances(A, B) / gamma)


@rbf_kernel.mistake("gamma_divides")
def _(A: Array, B: Array, gamma: float) -> Any:
    return np.exp(-squared_distances(A, B) / (2 * gamma**2))


@rbf_kernel.mistake("gamma_squared", "It squares γ along with the distance. What is in brackets?")
def _(A: Array, B: Array, gamma: float) -> Any:
    return np.exp(-(gamma**2) * squared_distances(A, B))


@rbf_kernel.mistake("extra_half", "The exponent is half what it should be. Has our formula a ½?")
def _(A: Array, B: Array, gamma: float) -> Any:
    return np.exp(-gamma * squared_distances(A, B) / 2)


@rbf_kernel.mistake("no_minus", "It grows with distance. Should far points be more alike, or less?")
def _(A: Array, B: Array, gamma: float) -> Any:
    return np.exp(gamma * squared_distances(A, B))


@rbf_kernel.mistake(
    "two_vectors_only",
    "It subtracts `B` from `A` as wholes, which would do for two single points. How can you meet "
    "every row of `A` with every row of `B`?",
)
def _(A: Array, B: Array, gamma: float) -> Any:
    return np.exp(-gamma * np.sum((A - B) ** 2))


@rbf_kernel.mistake("two_vectors_only")
def _(A: Array, B: Array, gamma: float) -> Any:
    return np.exp(-gamma * np.sum((A - B) ** 2, axis=1))


@rbf_kernel.mistake(
    "expansion_wrong", "The a·b term of your squared distance is off. What is (a − b)·(a − b)?"
)
def _(A: Array, B: Array, gamma: float) -> Any:
    return np.exp(-gamma * (squared_distances(A, B) + A @ B.T))


@rbf_kernel.mistake("expansion_wrong")
def _(A: Array, B: Array, gamma: float) -> Any:
    return np.exp(-gamma * squared_distances(A, -B))


@rbf_kernel.mistake(
    "sum_then_square", "It adds the coordinates' differences and then squares. Which comes first?"
)
def _(A: Array, B: Array, gamma: float) -> Any:
    return np.exp(-gamma * np.sum(A[:, None] - B, axis=2) ** 2)


@rbf_kernel.mistake(
    "one_set_only", "It compares `A` with itself. Which points do the columns belong to?"
)
def _(A: Array, B: Array, gamma: float) -> Any:
    return np.exp(-gamma * squared_distances(A, A))


@rbf_kernel.mistake("other_norm", "It measures distance in the ℓ₁ norm. Which norm is ‖·‖?")
def _(A: Array, B: Array, gamma: float) -> Any:
    return np.exp(-gamma * np.abs(A[:, None] - B).sum(axis=2) ** 2)


@rbf_kernel.mistake("other_norm")
def _(A: Array, B: Array, gamma: float) -> Any:
    return np.exp(-gamma * np.abs(A[:, None] - B).sum(axis=2))


@rbf_kernel.mistake(
    "mean_for_sum",
    "It divides the squared distance by the number of features. Is a squared length a mean or a "
    "sum?",
)
def _(A: Array, B: Array, gamma: float) -> Any:
    return np.exp(-gamma * squared_distances(A, B) / A.shape[1])
