import cvxpy as cp
import numpy as np
import pytest
from pytest import approx

from svmlab import fit_hard_margin, fit_ivanov, fit_soft_margin
from tests.svmlab.solvers.problems import assert_kkt, awkward, clarabel, clouds, hinge, some_C


@pytest.mark.parametrize(
    ("r", "w"), [(0, 0), (1e-6, 1e-6), (0.5, 0.5), (1, 1), (7, 1), (np.inf, 1)]
)
def test_two_points_by_hand(r, w):
    fit = fit_ivanov([[-1], [1]], [-1, 1], r)
    assert [*fit.w, fit.b, fit.objective] == approx([w, 0, 1 - w])


def test_a_wide_ball_on_separable_data_gives_the_hard_margin():
    X, y = clouds(distance=8)
    fit = fit_ivanov(X, y, 1000)
    assert fit.w == approx(fit_hard_margin(X, y).w, rel=1e-10)
    assert fit.objective == 0


@pytest.mark.parametrize("r", [100, 1e12, np.inf])
def test_of_many_minimisers_the_shortest(r):
    """The pair at 0 costs 2 whatever happens; every w ≥ 1/2 frees the other two."""
    fit = fit_ivanov([[-2], [0], [0], [2]], [-1, -1, 1, 1], r)
    assert fit.objective == approx(0.5)
    assert [*fit.w, fit.b] == approx([0.5, 0])


def test_every_C_has_its_r():
    for seed in range(250):
        X, y = awkward(seed)
        soft = fit_soft_margin(X, y, some_C(seed, -3, 3))
        fit = fit_ivanov(X, y, np.linalg.norm(soft.w))
        assert fit.w == approx(soft.w, rel=1e-6, abs=1e-6)
        assert fit.objective == approx(soft.slack.mean(), abs=1e-9)


def test_it_is_the_soft_margin_at_its_C():
    for seed in range(250):
        (X, y), r = awkward(seed), some_C(seed, -2, 3)
        fit = fit_ivanov(X, y, r)
        assert np.linalg.norm(fit.w) <= r * (1 + 1e-15)
        assert_kkt(X, y, fit.C, fit)


@pytest.mark.parametrize("r", [0.5, 1e3])
def test_one_huge_feature(r):
    for seed in range(2, 150, 5):
        X, y = awkward(seed)
        X[:, 0] *= 1e6
        assert fit_ivanov(X, y, r).gap <= 1e-8


def test_agrees_with_clarabel():
    for seed in range(60):
        (X, y), r = awkward(seed), some_C(seed, -1, 1)
        w, slack = hinge(X, y)
        least = clarabel(slack / len(y), [cp.norm(w) <= r])
        assert fit_ivanov(X, y, r).objective == approx(least, abs=1e-6)
