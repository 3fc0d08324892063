from functools import partial
from math import sqrt

import numpy as np
import pytest

from svmgrade.samples.standalone import NotStandalone, standalone

SHIFT = np.array([1.0, 2.0])
LARGE = np.inf
OPAQUE = object()


def _length(v: np.ndarray, moved=lambda v: v + SHIFT, square=np.square) -> float:
    return sqrt(sum(square(part) for part in moved(v)))


def uses_helpers(v, cap=LARGE):
    """A docstring that would give the mistake away."""
    return min(_length(v), cap)


def scaled_by(factor):
    def scaled(v):
        return factor * _length(v)

    return scaled


def uses_an_object(v):
    return OPAQUE


@pytest.mark.parametrize(("function", "expected"), [(uses_helpers, 5), (scaled_by(2), 10)])
def test_the_source_runs_alone_under_the_new_name(function, expected):
    source, names = standalone(function, "norm"), {}
    exec(source, names)
    assert names["norm"](np.array([2.0, 2.0])) == expected
    assert "docstring" not in source
    assert not {"_length", "SHIFT", function.__name__} & names.keys()


@pytest.mark.parametrize("function", [uses_an_object, partial(uses_helpers, cap=1), lambda v: v])
def test_what_cannot_be_typed_is_refused(function):
    with pytest.raises(NotStandalone):
        standalone(function, "norm")
