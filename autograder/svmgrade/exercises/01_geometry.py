"""Components, sides, distances and projections."""

from typing import Any

import numpy as np

from svmgrade.authoring import Example, Exercise, example
from svmgrade.examples import Array, plane, points
from svmlab.checking.judges.geometry import Foot, Reach, RowByRow, Shadow, TwoLines

W, B = np.array([3.0, 4.0]), -10.0
THREE_POINTS = example(
    np.array([[6.0, 3], [2, 1], [1, -2]]), W, B, note="the three points of the example"
)

B_MISSING = "Yours is the result for a hyperplane through the origin. Where does b come in?"
B_SIGN = "Yours is the result for w·x = b. Which equation does this course use for a hyperplane?"
B_IN_NORM = "You count b as a part of the length of w. Does sliding the hyperplane stretch w?"
NORM_SQUARED = "You divide by ‖w‖², so doubling w and b would halve your result. What should it do?"
WRONG_NORM = "You divide by the sum of the sizes of w's entries. Is that its Euclidean length?"
COUNTS_ENTRIES = "You divide by the number of entries of w, which `len` gives. How long is w?"
HALVED_FOR_ROOT = "You divide by half of ‖w‖². In `a ** 1 / 2`, which operation comes first?"
ONLY_PRODUCT_DIVIDED = "You divide w·x by the length of w, but not b. What is the whole numerator?"
ONLY_B_DIVIDED = "Only b is divided by the length of w. Which brackets are missing?"


def _point_and_plane(seed: int, d: int) -> tuple[Array, Array, float]:
    """(z, w, b), with z on the positive side for an even seed and the negative for an odd one."""
    z, (w, b) = points(seed, 1, d)[0], plane(seed, d)
    sign = np.sign(w @ z + b) * (-1) ** seed
    return z, sign * w, float(sign * b)


def _with_a_point_on_it(seed: int, n: int, d: int) -> Example:
    """Quarters, on which arithmetic is exact: one row scores 0, and one very little."""
    X, w = np.round(4 * points(seed, n, d)) / 4, np.round(2 * plane(seed, d)[0]) / 2
    X[-1] = X[1] + np.eye(d)[0] * (-1) ** seed * np.sign(w[0]) / (1024 if d == 3 else 8)
    return example(X, w, float(-w @ X[1]))


component = Exercise(
    "component",
    judge=Shadow(),
    visible=[
        example(np.array([4.0, 2.0]), W, note="the vectors of the example"),
        example(np.array([-5.0, 0.0]), W),
        *(example(*_point_and_plane(seed, d)[:2]) for seed, d in [(1, 3), (2, 4)]),
        example(np.array([1.0, 3.0]), W / 10, note="a w shorter than 1"),
        example(np.zeros(3), plane(3, 3)[0], note="a v of length 0"),
    ],
    hidden=[
        *(example(*_point_and_plane(100 + i, 2 + i % 3)[:2]) for i in range(6)),
        example(np.zeros(2), W),
        example(np.array([2.0, -5.0]), W / 8),
    ],
    hints=[
        "Only the direction of w matters. Which vector of length 1 has that direction?",
        "You need one dot product and one length. Whose length?",
    ],
)


@component.mistake(
    "not_normalised", "Yours is the dot product. Should a longer w make the shadow of v longer?"
)
def _(v: Array, w: Array) -> Any:
    return v @ w


@component.mistake(
    "norm_squared",
    "You divide by ‖w‖², which counts the shadow in copies of w. How long is one copy?",
)
def _(v: Array, w: Array) -> Any:
    return v @ w / (w @ w)


@component.mistake(
    "arguments_swapped",
    "Yours is the component of w in the direction of v. Which of the two gives the direction?",
)
def _(v: Array, w: Array) -> Any:
    return v @ w / np.linalg.norm(v)


@component.mistake(
    "cosine",
    "You divide by both lengths, which leaves the cosine of the angle. Should a longer v cast a "
    "longer shadow?",
)
def _(v: Array, w: Array) -> Any:
    return v @ w / (np.linalg.norm(v) * np.linalg.norm(w))


@component.mistake(
    "absolute_value", "Your result is never negative. What should it be when v points against w?"
)
def _(v: Array, w: Array) -> Any:
    return abs(v @ w) / np.linalg.norm(w)


@component.mistake(
    "returns_vector",
    "Yours is the shadow itself, a vector. Which single number is its signed length?",
)
def _(v: Array, w: Array) -> Any:
    return (v @ w) / (w @ w) * w


@component.mistake("returns_vector")
def _(v: Array, w: Array) -> Any:
    return (v @ w) / np.linalg.norm(w) * w


@component.mistake(
    "not_summed",
    "You multiply entry by entry, and never add up. Which operator gives a dot product?",
)
def _(v: Array, w: Array) -> Any:
    return v * w / np.linalg.norm(w)


@component.mistake("wrong_norm", WRONG_NORM)
def _(v: Array, w: Array) -> Any:
    return v @ w / np.abs(w).sum()


@component.mistake(
    "times_norm", "You multiply by the length of w. What makes a vector of length 1 from w?"
)
def _(v: Array, w: Array) -> Any:
    return v @ w * np.linalg.norm(w)


@component.mistake("counts_entries", COUNTS_ENTRIES)
def _(v: Array, w: Array) -> Any:
    return v @ w / len(w)


@component.mistake("halved_for_root", HALVED_FOR_ROOT)
def _(v: Array, w: Array) -> Any:
    return v @ w / (w @ w / 2)


@component.mistake(
    "divides_by_v",
    "It fails only when v is 0. Do you divide by the length of v? Does the formula need to?",
)
def _(v: Array, w: Array) -> Any:
    length = np.linalg.norm(v)
    return length * (v @ w / (length * np.linalg.norm(w)))


side = Exercise(
    "side",
    judge=RowByRow(),
    visible=[
        THREE_POINTS,
        *(_with_a_point_on_it(*each) for each in [(1, 6, 2), (2, 7, 3), (3, 4, 4)]),
    ],
    hidden=[
        *(_with_a_point_on_it(100 + i, 8, 2 + i % 3) for i in range(4)),
    ],
    hints=[
        "First get the scores of all the rows. Which product of `X` and `w` has shape (n,)?",
        "Only the sign of each score matters, and numpy has a function for that.",
    ],
)


@side.mistake("returns_scores", "These are the scores. Which part of a score tells the side?")
def _(X: Array, w: Array, b: float) -> Any:
    return X @ w + b


@side.mistake(
    "returns_distances", "These are the signed distances. Which part of one tells the side?"
)
def _(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / np.linalg.norm(w)


@side.mistake(
    "no_zero",
    "A point on the hyperplane is given to one of the sides. What should a score of 0 give?",
)
def _(X: Array, w: Array, b: float) -> Any:
    return np.where(X @ w + b >= 0, 1, -1)


@side.mistake("no_zero")
def _(X: Array, w: Array, b: float) -> Any:
    return np.where(X @ w + b > 0, 1, -1)


@side.mistake(
    "true_or_false",
    "Your result has only two values, 1 and 0 (or True and False). How many cases are there?",
)
def _(X: Array, w: Array, b: float) -> Any:
    return X @ w + b > 0


@side.mistake("true_or_false")
def _(X: Array, w: Array, b: float) -> Any:
    return X @ w + b >= 0


@side.mistake("b_missing", B_MISSING)
def _(X: Array, w: Array, b: float) -> Any:
    return np.sign(X @ w)


@side.mistake("b_sign", B_SIGN)
def _(X: Array, w: Array, b: float) -> Any:
    return np.sign(X @ w - b)


@side.mistake("b_outside", "You add b after taking the sign. Of which number do you need the sign?")
def _(X: Array, w: Array, b: float) -> Any:
    return np.sign(X @ w) + b


@side.mistake(
    "wide_zero",
    "Points that are near the hyperplane, but not on it, get 0. Do you round the scores, or "
    "compare them with 1?",
)
def _(X: Array, w: Array, b: float) -> Any:
    return np.sign(np.trunc(X @ w + b))


@side.mistake("wide_zero")
def _(X: Array, w: Array, b: float) -> Any:
    return np.sign(np.round(X @ w + b))


@side.mistake("wide_zero")
def _(X: Array, w: Array, b: float) -> Any:
    return np.sign(np.round(X @ w + b, 2))


@side.mistake(
    "clipped", "Scores between −1 and 1 come back as they are. Which three values may you return?"
)
def _(X: Array, w: Array, b: float) -> Any:
    return np.clip(X @ w + b, -1, 1)


@side.mistake(
    "first_row_only",
    "You return one number, the side of the first row. Is your `return` inside a loop?",
)
def _(X: Array, w: Array, b: float) -> Any:
    return np.sign(X[0] @ w + b)


signed_distance = Exercise(
    "signed_distance",
    judge=RowByRow(),
    visible=[
        THREE_POINTS,
        *(example(points(s, n, d), *plane(s, d)) for s, n, d in [(4, 5, 2), (5, 3, 3), (6, 6, 4)]),
        example(points(7, 4, 2), W / 10, B / 10, note="a w shorter than 1"),
    ],
    hidden=[
        *(example(points(110 + d, 7, d), *plane(110 + d, d)) for d in (2, 3, 4, 5)),
        example(points(117, 5, 2), W / 8, 1.5),
    ],
    hints=[
        "The score has the right sign already. What happens to it when w and b are doubled?",
        "Work out all n scores, then divide the whole of each by one length.",
    ],
)


@signed_distance.mistake(
    "not_normalised",
    "These are the scores. Doubling w and b moves nothing, so should it double a distance?",
)
def _(X: Array, w: Array, b: float) -> Any:
    return X @ w + b


@signed_distance.mistake(
    "absolute_value", "None of your distances is negative. How would you tell the two sides apart?"
)
def _(X: Array, w: Array, b: float) -> Any:
    return np.abs(X @ w + b) / np.linalg.norm(w)


@signed_distance.mistake("norm_squared", NORM_SQUARED)
def _(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / (w @ w)


@signed_distance.mistake("only_product_divided", ONLY_PRODUCT_DIVIDED)
def _(X: Array, w: Array, b: float) -> Any:
    return X @ w / np.linalg.norm(w) + b


@signed_distance.mistake("only_b_divided", ONLY_B_DIVIDED)
def _(X: Array, w: Array, b: float) -> Any:
    return X @ w + b / np.linalg.norm(w)


@signed_distance.mistake("b_missing", B_MISSING)
def _(X: Array, w: Array, b: float) -> Any:
    return X @ w / np.linalg.norm(w)


@signed_distance.mistake("b_sign", B_SIGN)
def _(X: Array, w: Array, b: float) -> Any:
    return (X @ w - b) / np.linalg.norm(w)


@signed_distance.mistake("b_in_norm", B_IN_NORM)
def _(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / np.linalg.norm(np.append(w, b))


@signed_distance.mistake("wrong_norm", WRONG_NORM)
def _(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / np.abs(w).sum()


@signed_distance.mistake(
    "norm_of_points",
    "You divide by a length taken from `X`. Which vector gives the direction in which the "
    "distance is measured?",
)
def _(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / np.linalg.norm(X, axis=1)


@signed_distance.mistake("norm_of_points")
def _(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / np.linalg.norm(X)


@signed_distance.mistake(
    "vertical_gap",
    "You measure along the last axis. In which direction is the way to the hyperplane shortest?",
)
def _(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / w[-1]


@signed_distance.mistake("vertical_gap")
def _(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / abs(w[-1])


@signed_distance.mistake("counts_entries", COUNTS_ENTRIES)
def _(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / len(w)


@signed_distance.mistake("halved_for_root", HALVED_FOR_ROOT)
def _(X: Array, w: Array, b: float) -> Any:
    return (X @ w + b) / (w @ w / 2)


project = Exercise(
    "project",
    judge=Foot(tolerance=1e-4),
    visible=[
        example(np.array([6.0, 3.0]), W, B, note="the point of the example"),
        example(np.array([1.0, -2.0]), W, B),
        *(example(*_point_and_plane(seed, d)) for seed, d in [(7, 3), (8, 4)]),
        example(np.array([2.0, 1.0]), W, B, note="a point that is on the hyperplane already"),
        example(np.array([5.0, 5.0]), W / 10, B / 10, note="a w shorter than 1"),
    ],
    hidden=[
        *(example(*_point_and_plane(120 + i, 2 + i % 3)) for i in range(6)),
        example(np.array([-2.0, 4.0]), W, B),
        example(np.array([-3.0, 1.0]), W / 8, -1.5),
    ],
    hints=[
        "Start at z. In which direction do you walk, and how far?",
        "The step is the signed distance times a vector of length 1, so ‖w‖ comes in twice. To "
        "test your point, work out its score: it should be 0.",
    ],
)


@project.mistake(
    "divided_once",
    "Your step is ‖w‖ times too long. One ‖w‖ turns the score into a distance. What turns w into "
    "a vector of length 1?",
)
def _(z: Array, w: Array, b: float) -> Any:
    return z - (w @ z + b) / np.linalg.norm(w) * w


@project.mistake("divided_once")
def _(z: Array, w: Array, b: float) -> Any:
    return z - abs(w @ z + b) / np.linalg.norm(w) * w


@project.mistake("divided_once")
def _(z: Array, w: Array, b: float) -> Any:
    return z + (w @ z + b) / np.linalg.norm(w) * w


@project.mistake(
    "not_normalised",
    "Your step is the score times w, which is ‖w‖² times too long. How far away is the "
    "hyperplane, and how long is w?",
)
def _(z: Array, w: Array, b: float) -> Any:
    return z - (w @ z + b) * w


@project.mistake(
    "divided_too_often",
    "Your step is too short by a power of ‖w‖. How many times do you divide by that length?",
)
def _(z: Array, w: Array, b: float) -> Any:
    return z - (w @ z + b) / np.linalg.norm(w) ** 3 * w


@project.mistake("divided_too_often")
def _(z: Array, w: Array, b: float) -> Any:
    return z - (w @ z + b) / (w @ w) ** 2 * w


@project.mistake(
    "walks_away",
    "You walk the right distance away from the hyperplane. If the score is positive, must you go "
    "along w or against it?",
)
def _(z: Array, w: Array, b: float) -> Any:
    return z + (w @ z + b) / (w @ w) * w


@project.mistake(
    "absolute_value",
    "It is right on one side of the hyperplane only. Should the step go the same way from both "
    "sides?",
)
def _(z: Array, w: Array, b: float) -> Any:
    return z - abs(w @ z + b) / (w @ w) * w


@project.mistake("absolute_value")
def _(z: Array, w: Array, b: float) -> Any:
    return z + abs(w @ z + b) / (w @ w) * w


@project.mistake("b_missing", B_MISSING)
def _(z: Array, w: Array, b: float) -> Any:
    return z - (w @ z) / (w @ w) * w


@project.mistake("b_sign", B_SIGN)
def _(z: Array, w: Array, b: float) -> Any:
    return z - (w @ z - b) / (w @ w) * w


@project.mistake(
    "returns_step",
    "Yours is the step between z and the hyperplane. Where does it start, and where does it end?",
)
def _(z: Array, w: Array, b: float) -> Any:
    return (w @ z + b) / (w @ w) * w


@project.mistake("returns_step")
def _(z: Array, w: Array, b: float) -> Any:
    return -(w @ z + b) / (w @ w) * w


@project.mistake(
    "onto_w",
    "You project z onto the line through w. Does the hyperplane run along w, or across it?",
)
def _(z: Array, w: Array, b: float) -> Any:
    return (w @ z) / (w @ w) * w


@project.mistake(
    "no_direction",
    "You subtract the same number from every coordinate. Along which vector should you move?",
)
def _(z: Array, w: Array, b: float) -> Any:
    return z - (w @ z + b) / np.linalg.norm(w)


@project.mistake("no_direction")
def _(z: Array, w: Array, b: float) -> Any:
    return z - (w @ z + b) / (w @ w)


@project.mistake(
    "not_summed", "You multiply z and w entry by entry. Is a score a vector, or one number?"
)
def _(z: Array, w: Array, b: float) -> Any:
    return z - (w * z + b) / (w @ w) * w


@project.mistake(
    "reflects", "You go twice as far, to the mirror image of z. Where should you stop?"
)
def _(z: Array, w: Array, b: float) -> Any:
    return z - 2 * (w @ z + b) / (w @ w) * w


@project.mistake("only_product_divided", ONLY_PRODUCT_DIVIDED)
def _(z: Array, w: Array, b: float) -> Any:
    unit = w / np.linalg.norm(w)
    return z - (unit @ z + b) * unit


@project.mistake(
    "one_side_only",
    "Points on one side stay where they are. Is a point with a negative score on the hyperplane "
    "already?",
)
def _(z: Array, w: Array, b: float) -> Any:
    return z - max(w @ z + b, 0) / (w @ w) * w


def _pairs(seed: int) -> list[Example]:
    """Pairs that are the same and pairs that are not, in each of the ways that they can be."""
    (w, b), (v, a), (u, c) = plane(seed, 2), plane(seed + 1, 3), plane(seed + 2, 9)
    gapped, turned = v * [0, 1, 1], v * [1, 1, -1]
    balanced = v[0] * np.array([1, 1, -2])
    return [
        example(v, a, 4 * v, 4 * a),
        example(w, b, -0.5 * w, -0.5 * b),
        example(w, b, 2 * w, b),
        example(v, a, v, 3 * a),
        example(w, b, -w, b),
        example(w, b, 2 * w, 6 * b),
        example(v, a, turned, a),
        example(w, b, np.array([-w[1], w[0]]), b),
        example(w, b, np.array([-w[1], w[0]]), 3 * b),
        example(gapped, a, 2 * gapped, 2 * a, note="a pair with a 0 in w"),
        example(gapped, a, 2 * v, 2 * a, note="a pair with a 0 in w"),
        example(-abs(gapped), a, -3 * abs(gapped), 3 * a, note="a pair with a 0 in w"),
        example(gapped, a, gapped * [1, 1, 3], a, note="a pair with a 0 in w"),
        example(balanced, a, 2 * balanced, 2 * a, note="a pair whose w adds up to 0"),
        example(balanced, a, balanced, 3 * a, note="a pair whose w adds up to 0"),
        example(v, 0.0, 2 * v, 0.0, note="a pair through the origin"),
        example(w, 0.0, -2 * w, 0.0, note="a pair through the origin"),
        example(v, 0.0, v * [1, 3, 1], 0.0, note="a pair through the origin"),
        example(u, c, 0.7 * u, 0.7 * c, note="a pair whose factor, 0.7, causes rounding errors"),
    ]


def _unit(w: Array, b: float) -> Array:
    return np.append(w, b) / np.linalg.norm(w)


def _up_to_sign(u: Array, v: Array) -> bool:
    return bool(np.allclose(u, v) or np.allclose(u, -v))


same_hyperplane = Exercise(
    "same_hyperplane",
    judge=TwoLines(),
    visible=[example(W, B, -2 * W, -2 * B, note="the first pair of the example"), *_pairs(11)],
    hidden=[*_pairs(131), *_pairs(141)],
    hints=[
        "Put w and b together in one vector of d + 1 numbers. How are two such vectors related "
        "when they describe one hyperplane?",
        "Dividing one vector by the other fails at zeros. Give both the same length instead. "
        "Which two possibilities are left?",
    ],
)


@same_hyperplane.mistake(
    "no_scaling",
    "You accept only equal numbers. Does multiplying an equation by 2 change its solutions?",
)
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    return np.allclose(w1, w2) and np.isclose(b1, b2)


@same_hyperplane.mistake(
    "positive_factor_only",
    "You accept a positive factor, but not a negative one. Which points satisfy −w·x − b = 0?",
)
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    return np.allclose(_unit(w1, b1), _unit(w2, b2))


@same_hyperplane.mistake(
    "b_ignored", "You accept hyperplanes that are only parallel. What must be true of b as well?"
)
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    return _up_to_sign(_unit(w1, 0), _unit(w2, 0))


@same_hyperplane.mistake("b_ignored")
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    return np.allclose(_unit(w1, 0), _unit(w2, 0))


@same_hyperplane.mistake(
    "b_not_scaled",
    "You rescale w, but compare the b's as they came. If w is doubled, what must happen to b?",
)
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    return _up_to_sign(_unit(w1, 0), _unit(w2, 0)) and np.isclose(b1, b2)


@same_hyperplane.mistake("b_not_scaled")
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    return np.allclose(_unit(w1, 0), _unit(w2, 0)) and np.isclose(b1, b2)


@same_hyperplane.mistake("b_not_scaled")
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    return _up_to_sign(
        np.append(w1 / np.linalg.norm(w1), b1), np.append(w2 / np.linalg.norm(w2), b2)
    )


@same_hyperplane.mistake(
    "signs_apart",
    "You let the numbers change sign separately. Must the same factor serve for all of w and for "
    "b?",
)
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    return np.allclose(np.abs(_unit(w1, b1)), np.abs(_unit(w2, b2)))


@same_hyperplane.mistake("signs_apart")
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    u, v = _unit(w1, b1), _unit(w2, b2)
    return _up_to_sign(u[:-1], v[:-1]) and np.isclose(abs(u[-1]), abs(v[-1]))


@same_hyperplane.mistake("signs_apart")
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    u, v = _unit(w1, b1), _unit(w2, b2)
    return _up_to_sign(u[:-1], v[:-1]) and np.isclose(u[-1], v[-1])


@same_hyperplane.mistake(
    "divides_by_zero",
    "It fails where b, or an entry of w, is 0. Do you divide by a number that may be 0? Which "
    "number about w is never 0?",
)
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    ratios = np.append(w2, b2) / np.append(w1, b1)
    return np.allclose(ratios, ratios[0])


@same_hyperplane.mistake("divides_by_zero")
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    c = w2[0] / w1[0]
    return np.allclose(c * w1, w2) and np.isclose(c * b1, b2)


@same_hyperplane.mistake("divides_by_zero")
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    return np.allclose(w1 / b1, w2 / b2)


@same_hyperplane.mistake("divides_by_zero")
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    c = b2 / b1
    return np.allclose(c * w1, w2)


@same_hyperplane.mistake("divides_by_zero")
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    ratios = w2 / w1
    return np.allclose(ratios, ratios[0]) and np.isclose(ratios[0] * b1, b2)


@same_hyperplane.mistake("divides_by_zero")
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    return np.allclose(w2 / w1, b2 / b1)


@same_hyperplane.mistake(
    "exact_comparison",
    "It fails only where rounding changes the last digit. Is `==` safe on computed floats?",
)
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    u, v = _unit(w1, b1), _unit(w2, b2)
    return np.array_equal(u, v) or np.array_equal(u, -v)


@same_hyperplane.mistake(
    "offset_only",
    "You compare only how far the hyperplanes are from the origin. Could they face different ways?",
)
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    return np.isclose(abs(_unit(w1, b1)[-1]), abs(_unit(w2, b2)[-1]))


@same_hyperplane.mistake(
    "all_through_origin",
    "You accept any two hyperplanes through the origin. When both b's are 0, what is left of your "
    "test?",
)
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    return np.allclose(b2 * w1, b1 * w2)


@same_hyperplane.mistake("divides_by_zero")
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    c = w2[w1.argmax()] / w1.max()
    return np.allclose(c * w1, w2) and np.isclose(c * b1, b2)


@same_hyperplane.mistake("divides_by_zero")
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    c = w2.sum() / w1.sum()
    return np.allclose(c * w1, w2) and np.isclose(c * b1, b2)


@same_hyperplane.mistake(
    "zeros_skipped",
    "You skip the places where the first pair has a 0. What must the second pair have there?",
)
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    u, v = np.append(w1, b1), np.append(w2, b2)
    ratios = v[u != 0] / u[u != 0]
    return np.allclose(ratios, ratios[0])


@same_hyperplane.mistake("divides_by_zero")
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    return np.allclose(np.append(w1, b1) / w1.sum(), np.append(w2, b2) / w2.sum())


@same_hyperplane.mistake(
    "multiplies_by_zero",
    "You accept any two hyperplanes whose w's both start with 0. If you multiply both sides by "
    "that entry, what is left of your test?",
)
def _(w1: Array, b1: float, w2: Array, b2: float) -> Any:
    return np.allclose(w2[0] * np.append(w1, b1), w1[0] * np.append(w2, b2))


def _in_norms(seed: int, part: str, ps: list[float]) -> list[Example]:
    return [example(*_point_and_plane(seed + i, 2 + i % 3), p, part=part) for i, p in enumerate(ps)]


def _dual(p: float) -> float:
    return np.inf if p == 1 else 1 / (1 - 1 / p)


STEEP = np.array([2.0, 2.0]), np.array([3.0, 1.0]), -1.0

distance_in_norm = Exercise(
    "distance_in_norm",
    judge=Reach(tolerance=1e-3),
    parts={"between": "it is right for 1 < p < ∞", "ends": "it is right for p = 1 and p = ∞"},
    visible=[
        example(*STEEP, 2.0, part="between", note="the example with p = 2"),
        *_in_norms(21, "between", [3.0, 1.5, 4.0]),
        example(STEEP[0], W / 10, 1.0, 3.0, part="between", note="a w shorter than 1"),
        example(*STEEP, 1.0, part="ends", note="the example with p = 1"),
        example(*STEEP, np.inf, part="ends", note="the example with p = ∞"),
        example(np.array([1.0, 3, 2]), np.array([2.0, -4, 1]), -3.0, 1.0, part="ends"),
        example(np.array([1.0, 3, 2]), np.array([2.0, -4, 1]), -3.0, np.inf, part="ends"),
    ],
    hidden=[
        *_in_norms(150, "between", [1.25, 2.0, 3.0, 5.0]),
        example(STEEP[0], W / 8, 0.5, 1.5, part="between"),
        *_in_norms(160, "ends", [1.0, 1.0, np.inf, np.inf, 1.0, np.inf]),
    ],
    hints=[
        "The step from z is measured in the ℓp norm. In which norm is w measured?",
        "Find q from 1/p + 1/q = 1, and try your formula on p = 1 and p = ∞ by hand. The second "
        "argument of `np.linalg.norm` may be any q from 1 to `np.inf`.",
    ],
)


@distance_in_norm.mistake(
    "same_norm",
    "You measure w in the ℓp norm too, which is right only for p = 2. Which norm says how much "
    "the score can change in a step of ℓp length 1?",
)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return abs(w @ z + b) / np.linalg.norm(w, p)


@distance_in_norm.mistake(
    "always_euclidean", "Yours is the Euclidean distance, whatever p is. Where should p come in?"
)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return abs(w @ z + b) / np.linalg.norm(w)


@distance_in_norm.mistake(
    "signed", "Your result is negative on one side. Can the radius of a ball be negative?"
)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return (w @ z + b) / np.linalg.norm(w, _dual(p))


@distance_in_norm.mistake(
    "p_is_one",
    "It fails at p = 1, where the formula for q divides by zero. Which norm is the dual of ℓ₁?",
)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return abs(w @ z + b) / np.linalg.norm(w, 1 / (1 - 1 / p))


@distance_in_norm.mistake("p_is_one")
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return abs(w @ z + b) / np.linalg.norm(w, 1 if p == np.inf else p / (p - 1))


@distance_in_norm.mistake(
    "p_is_infinite", "It fails at p = ∞, where p/(p − 1) is ∞/∞. Which norm is the dual of ℓ∞?"
)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return abs(w @ z + b) / np.linalg.norm(w, np.inf if p == 1 else p / (p - 1))


@distance_in_norm.mistake(
    "ends_missing",
    "It fails at both p = 1 and p = ∞, where p/(p − 1) has no value. What is q in those two cases?",
)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return abs(w @ z + b) / np.linalg.norm(w, p / (p - 1))


@distance_in_norm.mistake(
    "ends_swapped",
    "At p = 1 and p = ∞ you measure w in that same norm. Which is the dual of which?",
)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return abs(w @ z + b) / np.linalg.norm(w, p if p in (1, np.inf) else _dual(p))


@distance_in_norm.mistake(
    "max_without_sizes",
    "You use the entries of w with their signs. Can a large negative entry change the score as "
    "fast as a large positive one?",
)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return abs(w @ z + b) / (w.max() if p == 1 else np.linalg.norm(w, _dual(p)))


@distance_in_norm.mistake("max_without_sizes")
def _(z: Array, w: Array, b: float, p: float) -> Any:
    size = w.max() if p == 1 else w.sum() if p == np.inf else np.linalg.norm(w, _dual(p))
    return abs(w @ z + b) / size


@distance_in_norm.mistake("max_without_sizes")
def _(z: Array, w: Array, b: float, p: float) -> Any:
    q = _dual(p)
    return abs(w @ z + b) / (w.max() if p == 1 else np.sum(w**q) ** (1 / q))


@distance_in_norm.mistake("max_without_sizes")
def _(z: Array, w: Array, b: float, p: float) -> Any:
    q = _dual(p)
    return abs(w @ z + b) / (np.linalg.norm(w, q) if q in (1, np.inf) else np.sum(w**q) ** (1 / q))


@distance_in_norm.mistake(
    "q_is_zero",
    "Your q is 0 for every p between the ends, and numpy then counts the entries of w. Does your "
    "formula for q need brackets?",
)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return abs(w @ z + b) / np.linalg.norm(w, _dual(p) if p in (1, np.inf) else 0)


@distance_in_norm.mistake(
    "euclidean_foot",
    "You take the ℓp length of the perpendicular. In another norm, is the nearest point still at "
    "its foot?",
)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return np.linalg.norm((w @ z + b) / (w @ w) * w, p)


@distance_in_norm.mistake(
    "q_inverted", "You use 1/q where q belongs. Solve 1/p + 1/q = 1 again: can q be less than 1?"
)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return abs(w @ z + b) / np.linalg.norm(w, _dual(p) if p in (1, np.inf) else 1 - 1 / p)


@distance_in_norm.mistake(
    "no_root", "You add up the q-th powers of w's entries, and stop. Which step makes that a norm?"
)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    q = _dual(p)
    return abs(w @ z + b) / np.linalg.norm(w, q) ** (1 if p == 1 else q)


@distance_in_norm.mistake("b_missing", B_MISSING)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return abs(w @ z) / np.linalg.norm(w, _dual(p))


@distance_in_norm.mistake("b_sign", B_SIGN)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return abs(w @ z - b) / np.linalg.norm(w, _dual(p))


@distance_in_norm.mistake(
    "q_rounded", "Your q is always a whole number. Solve 1/p + 1/q = 1 for p = 3: is it one?"
)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return abs(w @ z + b) / np.linalg.norm(w, np.floor(_dual(p) + 1e-9))


@distance_in_norm.mistake(
    "only_three_norms",
    "Between the ends, yours is the Euclidean distance. Which q goes with p = 3?",
)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return abs(w @ z + b) / np.linalg.norm(w, _dual(p) if p in (1, np.inf) else 2)


@distance_in_norm.mistake(
    "dual_at_the_ends_only",
    "Between the ends you measure w in the ℓp norm itself. Which q goes with p = 3?",
)
def _(z: Array, w: Array, b: float, p: float) -> Any:
    return abs(w @ z + b) / np.linalg.norm(w, _dual(p) if p in (1, np.inf) else p)


@distance_in_norm.mistake("max_without_sizes")
def _(z: Array, w: Array, b: float, p: float) -> Any:
    q = _dual(p)
    return abs(w @ z + b) / (abs(w).max() if p == 1 else np.sum(w**q) ** (1 / q))
