import pickle

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from sklearn.datasets import load_breast_cancer
from sklearn.preprocessing import scale

from svmlab import NotSeparableError, fit_hard_margin
from tests.svmlab.solvers.problems import (
    SQUARE,
    XOR_LABELS,
    assert_in_both_hulls,
    assert_kkt,
    awkward,
    clouds,
)


def test_the_textbook_example():
    fit = fit_hard_margin([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    assert [*fit.w, fit.b, fit.margin] == approx([0.5, 0.5, -2, np.sqrt(2)], rel=1e-12)
    assert fit.alpha == approx([0.25, 0, 0.25], rel=1e-12, abs=0)
    assert not fit.slack.any()


def test_xor_is_refused_with_its_centre():
    with pytest.raises(NotSeparableError, match="convex hull of both") as caught:
        fit_hard_margin(SQUARE + 5, XOR_LABELS)
    assert pickle.loads(pickle.dumps(caught.value)).point == approx([5, 5])


@pytest.mark.parametrize("shift", [0, 1e5])
def test_a_point_on_the_other_hulls_edge_is_not_separable(shift):
    X, y = np.array([[0, 0], [0.3, 0.9], [0.1, 0.3], [-1, 1]]) + shift, [1, 1, -1, -1]
    with pytest.raises(NotSeparableError) as caught:
        fit_hard_margin(X, y)
    assert caught.value.point == approx(X[2], abs=1e-9)


def test_a_very_thin_margin_is_still_found():
    fit = fit_hard_margin([[-1, 0], [1, 0], [0.3, 2e-7], [0, 1]], [-1, -1, 1, 1])
    assert fit.margin == approx(1e-7)


@pytest.mark.parametrize("units", [1e-6, 1e6, [1e6, 1], [1e-6, 1]])
def test_units_do_not_change_separability(units):
    X, y = clouds(distance=8)
    assert_kkt(X * units, y, np.inf, fit_hard_margin(X * units, y))
    X, y = clouds(distance=2)
    with pytest.raises(NotSeparableError) as caught:
        fit_hard_margin(X * units, y)
    assert_in_both_hulls(X * units, y, caught.value)


def test_breast_cancer_is_just_separable():
    X, y = load_breast_cancer(return_X_y=True)
    assert fit_hard_margin(scale(X), 2 * y - 1).margin == approx(0.0014, abs=5e-5)
    assert_kkt(X, 2 * y - 1, np.inf, fit_hard_margin(X, 2 * y - 1))


@pytest.mark.parametrize(("count", "sizes"), [(800, (2, 3, 5, 12, 80)), (60, (1000, 3000))])
def test_every_answer_comes_with_its_proof(count, sizes):
    refused = 0
    for seed in range(count):
        X, y = awkward(seed, sizes)
        try:
            fit = fit_hard_margin(X, y)
        except NotSeparableError as error:
            assert_in_both_hulls(X, y, error)
            refused += 1
        else:
            assert_kkt(X, y, np.inf, fit)
            assert np.all(y * fit.decision_function(X) >= 1)
    assert 0 < refused < count


def test_agrees_with_a_linear_programme_on_what_is_separable():
    for seed in range(2, 300, 5):  # the lattices
        X, y = awkward(seed)
        rows = -y[:, None] * np.c_[X, np.ones(len(y))]
        if linprog(0 * rows[0], rows, -np.ones(len(y)), bounds=(None, None)).success:
            assert fit_hard_margin(X, y).margin > 0
        else:
            with pytest.raises(NotSeparableError):
                fit_hard_margin(X, y)


@pytest.mark.parametrize("width", [1e-6, 1e-7, 2e-8])
def test_a_thin_band_between_jittered_rows_of_a_lattice(width):
    for seed in range(60):
        random = np.random.default_rng(seed)
        X, y = random.integers(-2, 3, (100, 3)) * 1.0, np.resize([-1, 1], 100)
        level = X.sum(axis=1) == 0
        y[~level] = np.sign(X.sum(axis=1))[~level]
        X[level] += width * y[level, None] * random.uniform(0.2, 1, (level.sum(), 3))
        fit = fit_hard_margin(X, y)
        assert np.all(y * fit.decision_function(X) >= 1)
        assert fit.margin >= 0.3 * width
        assert fit.alpha.sum() == approx(fit.w @ fit.w, rel=1e-5)
