"""Answers that are not unique: α, an intercept, a pair of nearest points and a feature map."""

import numpy as np
import pytest

from svmlab.checking.judges.base import Case
from svmlab.checking.judges.dual import Intercept, Multipliers
from svmlab.checking.judges.features import QuadraticFeatures
from svmlab.checking.judges.hulls import Bisector, Membership, NearestPoints
from svmlab.checking.plain import Opaque

X, y = np.array([[0.0, 0], [0, 2], [2, 0], [2, 2]]), np.array([-1.0, -1, 1, 1])
ALPHA = Case({"X": X, "y": y, "C": np.inf}, np.full(4, 0.25))
INTERCEPT = Case({"X": X, "y": y, "alpha": np.full(4, 0.05), "C": 0.05}, -0.2)
PAIR = Case({"X": X, "y": y}, (np.array([2.0, 1]), np.array([0.0, 1])))
P = np.array([[1.0, 2], [3, -1], [0, 1], [2, 2]])
TERMS = np.column_stack([np.ones(4), P, P**2, P.prod(axis=1)])
FACTORS = np.sqrt([1, 2, 2, 1, 1, 2])
FEATURES = Case({"X": P}, TERMS * FACTORS)


def test_every_optimal_alpha_is_accepted():
    for t in np.linspace(0, 0.5, 6):
        assert Multipliers().fault([t, 0.5 - t, t, 0.5 - t], ALPHA) is None


def test_the_right_w_does_not_excuse_a_negative_alpha():
    assert Multipliers().fault([0.6, -0.1, 0.6, -0.1], ALPHA).mistake == "outside_box"


def test_a_feasible_alpha_with_the_right_w_can_still_fall_short():
    # The last two points coincide, so their α add to the dual and cancel in w.
    args = {"X": np.array([[-1.0], [1], [0], [0]]), "y": np.array([-1.0, 1, -1, 1]), "C": 1.0}
    case = Case(args, np.array([0.5, 0.5, 1, 1]))
    assert Multipliers().fault([0.5, 0.5, 0, 0], case).mistake == "not_optimal"


def test_the_whole_interval_of_intercepts_is_accepted():
    accepted = [Intercept().fault(b, INTERCEPT) is None for b in (-1.05, -1, 0, 0.6, 0.65)]
    assert accepted == [False, True, True, True, False]


def test_a_shortest_bridge_may_slide_but_not_off_its_hulls():
    judge = NearestPoints()
    assert judge.fault(([2, 0.3], [0, 0.3]), PAIR) is None
    assert judge.fault(([2, -0.3], [0, -0.3]), PAIR).mistake == "outside_hull"
    assert judge.fault(([2, 0], [0, 1]), PAIR).mistake == "not_optimal"
    reduced = Case(PAIR.args | {"cap": 0.6}, PAIR.expected)
    assert judge.fault(([2, 0.9], [0, 0.9]), reduced) is None
    assert judge.fault(([2, 0.3], [0, 0.3]), reduced).mistake == "outside_hull"


def test_a_rotated_feature_map_is_accepted():
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(9, 6)))[0].T
    assert QuadraticFeatures().fault(FEATURES.expected @ rotation, FEATURES) is None


@pytest.mark.parametrize(
    ("factors", "mistake"),
    [([0, 1, 1, 1, 1, 1], "no_constant_term"), ([1, 1, 1, 2, 2, 1], "wrong_factor")],
)
def test_the_term_at_fault_is_named(factors, mistake):
    assert QuadraticFeatures().fault(FEATURES.expected * factors, FEATURES).mistake == mistake


@pytest.mark.parametrize(
    ("judge", "case"),
    [
        (Multipliers(), ALPHA),
        (Intercept(), INTERCEPT),
        (NearestPoints(), PAIR),
        (QuadraticFeatures(), FEATURES),
        (Membership(), Case({"z": X[0], "P": X}, True)),
        (Bisector(), Case({"p": X[2], "q": X[0]}, (np.array([1.0, 0]), -1.0))),
    ],
)
def test_nonsense_is_refused_without_a_crash(judge, case):
    huge = [np.full(shape, 1e308) for shape in [(), 4, (2, 2), (4, 6)]]
    odd = [None, "yes", {}, {1, 2}, [], [[1], [2, 3]], (None, None), Opaque("cvxpy Variable")]
    for value in [*huge, *odd, np.nan, np.empty((4, 0)), ("a", "b")]:
        assert judge.fault(value, case) is not None, value
        assert not judge.apart(value, case.expected, case) <= judge.tolerance, value
