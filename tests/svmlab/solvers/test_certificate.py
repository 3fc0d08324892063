"""The certificate must refuse what is not optimal, whoever found it."""

import numpy as np
import pytest

from svmlab import NotCertifiedError
from svmlab.solvers.certificate import certified_fit
from svmlab.solvers.frame import Frame
from svmlab.solvers.landing import land
from svmlab.solvers.problem import Solution
from svmlab.solvers.solve import solve_soft
from tests.svmlab.solvers.problems import assert_kkt, awkward, clouds, some_C


@pytest.mark.parametrize(
    "flaw", ["w turned", "w longer", "alpha smaller", "alpha unbalanced", "NaN"]
)
def test_a_slightly_wrong_answer_is_refused(flaw):
    X, y = clouds()
    frame = Frame(X, 1.0 * y)
    v, alpha = solve_soft(frame.problem(1.0))
    assert certified_fit(frame, 1.0, v, alpha).gap < 1e-12
    spoiled = {
        "w turned": (v + np.array([1e-3, -1e-3, 0]), alpha),
        "w longer": (v * 1.001, alpha),
        "alpha smaller": (v, alpha * 0.9999),
        "alpha unbalanced": (v, alpha * np.where(y > 0, 1 - 1e-8, 1)),
        "NaN": (v * np.nan, alpha),
    }[flaw]
    with pytest.raises(NotCertifiedError):
        certified_fit(frame, 1.0, *spoiled)


def test_landing_needs_no_good_guess():
    for seed in range(150):
        (X, y), C = awkward(seed), some_C(seed, -2, 3)
        frame = Frame(X, 1.0 * y)
        nothing = Solution(np.zeros(len(frame.Z)), np.zeros(len(y)))
        with np.errstate(all="ignore"):
            solution = land(frame.problem(C), nothing, max_steps=2000)
        assert_kkt(X, y, C, certified_fit(frame, C, *solution))
