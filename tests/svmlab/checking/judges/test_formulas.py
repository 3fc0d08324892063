"""Nearly right answers to a formula are refused, and told why."""

import numpy as np
import pytest

from svmlab.checking.judges.base import Case
from svmlab.checking.judges.formulas import Formula, Length

RIGHT = np.array([1.234567, -2.718282, 0.577216])


@pytest.mark.parametrize(
    ("answer", "w", "mistake"),
    [
        (RIGHT.round(2), [3.0, 4], "rounded"),
        (RIGHT.round(4), [3.0, 4], "rounded"),
        (RIGHT.astype(int), [3.0, 4], "whole_numbers"),
        (RIGHT / 30, [3e-10, 4e-10], "small_taken_for_zero"),
        (RIGHT + 0.004, [3.0, 4], ""),
        (np.zeros(3), [3.0, 4], ""),
    ],
)
def test_the_cause_is_named_only_when_the_values_show_it(answer, w, mistake):
    case = Case({"w": np.array(w)}, RIGHT)
    assert Formula().fault(RIGHT, case) is None
    assert Formula().fault(answer, case).mistake == mistake


def test_truth_values_and_pairs_can_be_judged():
    assert Formula().fault(False, Case({}, True)).mistake == ""
    pair = Formula(names=("w", "b"))
    assert pair.fault((RIGHT.round(3), 0.333), Case({}, (RIGHT, 1 / 3))).mistake == "rounded"


def test_a_small_length_is_held_to_a_share_of_itself():
    case = Case({}, 0.0745)
    assert Length().fault(0.075, case) is None
    assert Length().fault(0.08, case).mistake == ""
    assert Length().fault(0.07, case).mistake == "rounded"
