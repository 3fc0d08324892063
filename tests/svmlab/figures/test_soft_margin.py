"""The figures of lesson 4 show what its text says they show."""

import cvxpy as cp
import numpy as np
import pytest

from svmlab.figures import soft_margin
from svmlab.plots import Segments


def test_the_slacks_are_drawn_in_margin_widths():
    (drawn,) = (layer for layer in soft_margin.slack().layers if isinstance(layer, Segments))
    lengths = np.linalg.norm(drawn.starts - drawn.ends, axis=1)
    assert sorted(lengths[lengths > 1e-6]) == pytest.approx([0.5, 1, 1.5, 3])


def test_each_point_is_of_one_kind():
    assert [len(scene.layers[-1].X) for scene in soft_margin.kinds().scenes] == [8, 4, 2, 2]


def test_one_term_rises_and_the_other_falls_until_both_are_level():
    for scene, sign in zip(soft_margin.both_terms().scenes, (1, -1), strict=True):
        steps = sign * np.diff(scene.layers[0].y)
        assert steps.min() > -1e-6 and steps.sum() > 1
        assert steps[-5:] == pytest.approx(0, abs=1e-6)


def test_the_fit_with_b_penalised_solves_that_problem():
    X, y = soft_margin.clouds()
    w, b = cp.Variable(2), cp.Variable()
    slack = cp.sum(cp.pos(1 - cp.multiply(y, (X + 4) @ w + b)))
    cp.Problem(cp.Minimize((cp.sum_squares(w) + b**2) / 2 + 0.3 * slack)).solve(cp.CLARABEL)
    found = np.append(*soft_margin.with_b_penalised(X + 4, y, 0.3))
    assert found == pytest.approx(np.append(w.value, b.value), abs=1e-4)
