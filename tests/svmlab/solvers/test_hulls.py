import cvxpy as cp
import numpy as np
import pytest
from pytest import approx

from svmlab import closest_hull_points, fit_hard_margin
from tests.svmlab.solvers.problems import SQUARE, XOR_LABELS, awkward, clarabel, clouds


def some_cap(seed, y):
    smaller = min(np.sum(y > 0), np.sum(y < 0))
    return 1 / [1, smaller, (smaller + 1) // 2, (1 + smaller) / 2.0][seed % 4]


def test_the_hulls_are_closer_than_the_nearest_pair():
    hulls = closest_hull_points([[0, 1], [-1, -1], [1, -1]], [1, -1, -1])
    assert [*hulls.positive, *hulls.negative, hulls.distance] == approx([0, 1, 0, -1, 2])
    assert hulls.weights == approx([1, 0.5, 0.5])


def test_hulls_that_meet_are_exactly_zero_apart():
    hulls = closest_hull_points(SQUARE, XOR_LABELS)
    assert hulls.distance == 0
    assert hulls.positive.tolist() == hulls.negative.tolist() == approx([0, 0])


@pytest.mark.parametrize("shape", [(40, 2), (2000, 3), (20, 50)])
def test_the_distance_is_twice_the_margin(shape):
    X, y = clouds(*shape, distance=9)
    assert closest_hull_points(X, y).distance == approx(2 * fit_hard_margin(X, y).margin)


def test_the_least_cap_gives_the_class_means():
    X, y = clouds(98)
    hulls = closest_hull_points(X, y, cap=1 / 49)
    assert hulls.positive == approx(X[y > 0].mean(axis=0))
    assert hulls.negative == approx(X[y < 0].mean(axis=0))


def test_a_cap_too_low_for_a_class_is_refused():
    with pytest.raises(ValueError, match="at least 1/2"):
        closest_hull_points(SQUARE, XOR_LABELS, cap=0.4)


def test_weights_give_the_points_on_awkward_data():
    for seed in range(800):
        X, y = awkward(seed)
        hulls = closest_hull_points(X, y, cap := some_cap(seed, y))
        assert hulls.gap <= 1e-8
        assert 0 <= hulls.weights.min() <= hulls.weights.max() <= cap
        for side, point in ((y > 0, hulls.positive), (y < 0, hulls.negative)):
            assert hulls.weights[side].sum() == approx(1, abs=1e-10)
            assert hulls.weights[side] @ X[side] == approx(point, abs=1e-10)
        assert np.linalg.norm(hulls.positive - hulls.negative) == approx(hulls.distance, abs=1e-10)


def test_many_points_with_one_huge_feature():
    for seed in range(60):
        X, y = awkward(seed, sizes=(250, 1500))
        X[:, 0] *= 1e6
        hulls = closest_hull_points(X, y, some_cap(seed, y))
        assert hulls.gap <= 1e-8
        assert np.linalg.norm((hulls.weights * y) @ X) == approx(hulls.distance, abs=1e-6)


def test_agrees_with_clarabel():
    for seed in range(60):
        X, y = awkward(seed)
        cap, weights = some_cap(seed, y), cp.Variable(len(y), nonneg=True)
        rules = [weights <= cap, (y > 0) @ weights == 1, (y < 0) @ weights == 1]
        square = clarabel(cp.sum_squares((X.T * y) @ weights), rules)
        assert closest_hull_points(X, y, cap).distance ** 2 == approx(square, rel=1e-6, abs=1e-7)


@pytest.mark.parametrize(("rare", "spread_over"), [(2000, 2000), (2000, 200), (40, 40), (40, 27)])
def test_many_unbalanced_points_whose_reduced_hulls_meet(rare, spread_over):
    for seed in range(4):
        X, y = clouds(20_000, 10, distance=0.3, seed=seed, share=rare / 20_000)
        hulls = closest_hull_points(X, y, cap=1 / spread_over)
        assert hulls.distance == 0
        assert hulls.weights.max() <= 1 / spread_over
        assert (hulls.weights * y) @ X == approx(np.zeros(10), abs=1e-11)
