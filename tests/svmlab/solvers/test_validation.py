import numpy as np
import pytest
from pytest import approx
from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from svmlab import SVMClassifier, cross_validate, fit_path, fit_soft_margin
from tests.svmlab.solvers.problems import assert_kkt, awkward, clouds

CS = np.logspace(-3, 5, 9)


def test_a_path_is_the_single_fits_in_the_order_given():
    Cs = [1, 1e6, 0.01, 1.1, 1, 0.011, 30]
    for seed in range(100):
        X, y = awkward(seed)
        for C, fit in zip(Cs, fit_path(X, y, Cs), strict=True):
            assert_kkt(X, y, C, fit)
            assert [*fit.w, fit.b] == approx(
                [*(single := fit_soft_margin(X, y, C)).w, single.b], rel=1e-6, abs=1e-6
            )


def test_errors_are_those_of_the_exact_fits():
    for seed in range(60):
        X, y = awkward(seed, sizes=(30, 80))
        if min(np.sum(y > 0), np.sum(y < 0)) < 3:
            continue
        errors = cross_validate(X, y, CS, folds=3).fold_errors
        for fold, (train, test) in enumerate(StratifiedKFold(3).split(X, y)):
            for error, C in zip(errors[:, fold], CS, strict=True):
                margins = y[test] * fit_soft_margin(X[train], y[train], C).decision_function(
                    X[test]
                )
                # A point on the hyperplane itself goes whichever way rounding sends it.
                assert np.mean(margins < -1e-8) <= error <= np.mean(margins < 1e-8)


@pytest.mark.parametrize("shape", [(60, 3), (30, 50)], ids=["batched", "wide"])
@pytest.mark.parametrize("scale", [False, True])
def test_agrees_with_a_grid_search(shape, scale):
    X, y = clouds(*shape, share=0.4)
    X[:, 0] *= 100
    X[:, 1] = 0.1
    pipeline = make_pipeline(StandardScaler() if scale else None, SVMClassifier())
    search = GridSearchCV(pipeline, {"svmclassifier__C": CS}, cv=4).fit(X, y)
    result = cross_validate(X, y, CS, folds=4, scale=scale)
    assert result.error == approx(1 - search.cv_results_["mean_test_score"])
    assert result.best_C == search.best_params_["svmclassifier__C"]


def test_folds_may_be_a_generator_lists_or_masks():
    X, y = clouds()
    pairs = list(KFold(4).split(X))
    expected = cross_validate(X, y, CS, iter(pairs)).error.tolist()
    lists = [(train.tolist(), test.tolist()) for train, test in pairs]
    masks = [[np.isin(np.arange(len(y)), rows) for rows in pair] for pair in pairs]
    assert cross_validate(X, y, CS, lists).error.tolist() == expected
    assert cross_validate(X, y, CS, masks).error.tolist() == expected


def test_of_equally_good_values_the_smallest_is_best():
    result = cross_validate(*clouds(distance=20), [100, 1, 10])
    assert (result.error.tolist(), result.best_C) == ([0, 0, 0], 1)


@pytest.mark.parametrize(
    ("folds", "cause"),
    [
        (1, "at least 2"),
        (3, "smaller class, 2"),
        (2.5, "whole number"),
        ([], "empty"),
        ([([0, 1], [2, 3])], "both -1 and \\+1"),
        ([([0, 2], [9])], "out of bounds"),
        ([([0, 2], np.arange(0))], "some to test on"),
    ],
)
def test_bad_folds_are_refused(folds, cause):
    with pytest.raises(ValueError, match=cause):
        cross_validate([[0], [1], [2], [3]], [-1, -1, 1, 1], [1], folds)


def test_a_fine_path_on_many_points():
    X, y = clouds(3000, 4)
    for fit in fit_path(X, y, np.logspace(-4, 1, 25)):
        assert_kkt(X, y, fit.C, fit)
