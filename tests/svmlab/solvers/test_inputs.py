import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import sparse

import svmlab
from svmlab.watch import watching
from tests.svmlab.solvers.problems import clouds

SOLVERS = {
    "fit_hard_margin": (),
    "fit_soft_margin": (1,),
    "fit_ivanov": (1,),
    "closest_hull_points": (),
    "fit_path": (np.array([2.0, 1.0]),),
    "cross_validate": (np.array([2.0, 1.0]), 2),
}
X, Y = [[0, 0], [1, 3], [4, 1], [5, 5]], [-1, -1, 1, 1]


@pytest.mark.parametrize("name", SOLVERS)
@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([[0, 0], [1, np.nan], [4, 1], [5, 5]], Y, r"X holds NaN at \[1, 1\]"),
        ([[0, 0], [1, None], [4, 1], [5, 5]], Y, "NaN"),
        ([[np.inf, 0], [1, 3], [4, 1], [5, 5]], Y, "infinity"),
        ([[0, 0], [1], [4, 1], [5, 5]], Y, "equal length"),
        (np.array(X) * 1e200, Y, "Rescale"),
        (np.array(X) * 1e-200, Y, "Rescale"),
        (np.array(X) * 1j, Y, "real numbers"),
        (sparse.csr_array(X), Y, "toarray"),
        ([0, 1, 4, 5], Y, "reshape"),
        (np.zeros((0, 2)), [], "empty"),
        (X, [0, 0, 1, 1], r"holds 0 and 1. Convert it with `2 \* y - 1`"),
        (X, [3, 3, 8, 8], r"np.where\(y == 8, 1, -1\)"),
        (X, ["a", "a", "b", "b"], r"-1 and \+1"),
        (X, [1, 1, 1, 1], "only one class"),
        (X, [-1, 1, 1], "4 rows, but y has 3"),
        (X, np.array(Y)[:, None], "ravel"),
    ],
)
def test_bad_data_is_refused_with_its_cause(name, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(svmlab, name)(X, y, *SOLVERS[name])


@pytest.mark.parametrize("C", [0, -1, np.nan, "1", None, [1, 2]])
def test_a_bad_parameter_is_refused(C):
    with pytest.raises(ValueError, match="C must be"):
        svmlab.fit_soft_margin(X, Y, C)
    with pytest.raises(ValueError, match="C must be"):
        svmlab.fit_kernel(np.eye(4), Y, C)
    with pytest.raises(ValueError, match="cap must be"):
        svmlab.closest_hull_points(X, Y, C)


def test_a_negative_radius_is_refused():
    with pytest.raises(ValueError, match="r must be 0 or positive, but it is -1"):
        svmlab.fit_ivanov(X, Y, -1)


@pytest.mark.parametrize("Cs", [[], [1, 0], [1, np.nan], 1, [[1]]])
def test_a_bad_grid_is_refused(Cs):
    with pytest.raises(ValueError, match="C"):
        svmlab.fit_path(X, Y, Cs)


@pytest.mark.parametrize(
    "convert",
    [np.int8, np.float32, np.asfortranarray, lambda a: pd.DataFrame(a, dtype="Int64").squeeze()],
)
def test_other_types_give_the_same_fit(convert):
    fit = svmlab.fit_soft_margin(convert(X), convert(Y), np.float32(2))
    assert fit.w == approx(svmlab.fit_soft_margin(X, Y, 2).w, rel=1e-13)
    assert fit.predict(convert(X)).tolist() == Y


def test_new_points_must_have_the_same_features():
    with pytest.raises(ValueError, match="2 columns"):
        svmlab.fit_soft_margin(X, Y, 1).predict([[1, 2, 3]])


@pytest.mark.parametrize("name", [*SOLVERS, "fit_kernel"])
@pytest.mark.parametrize("d", [2, 30])
def test_a_call_is_watched_and_leaves_its_arguments_alone(name, d):
    X, y = clouds(12, d, distance=9)
    arguments = [X @ X.T if name == "fit_kernel" else X, 1.0 * y, *SOLVERS.get(name, (1,))]
    arrays = [argument for argument in arguments if isinstance(argument, np.ndarray)]
    copies = [array.copy() for array in arrays]
    with watching() as calls:
        getattr(svmlab, name)(*arguments)
    assert calls[0] == f"svmlab's {name}"
    assert name in calls[0]
    for array, copy in zip(arrays, copies, strict=True):
        assert np.array_equal(array, copy)
        assert array.flags.writeable
