import numpy as np
import pytest
from pytest import approx
from sklearn.svm import NuSVC

from svmlab import convert, fit_soft_margin
from tests.svmlab.solvers.problems import awkward, clouds, some_C


def test_the_formulas():
    assert convert.C_to_recitation(0.5, n=10) == 10
    assert convert.recitation_to_C(10, n=10) == 0.5
    assert convert.C_to_lambda(0.5, n=10) == 0.1
    assert convert.lambda_to_C(0.1, n=10) == 0.5


def test_r_and_nu_lead_back_to_the_same_hyperplane():
    for seed in range(150):
        (X, y), C = awkward(seed), some_C(seed, -2, 2)
        fit = fit_soft_margin(X, y, C)
        if not fit.w.any():
            continue
        by_radius = convert.radius_to_C(X, y, convert.C_to_radius(X, y, C))
        by_nu = convert.nu_to_C(X, y, nu := convert.C_to_nu(X, y, C))
        assert fit_soft_margin(X, y, by_radius).w == approx(fit.w, abs=1e-6)
        assert convert.C_to_nu(X, y, by_nu) == approx(nu)


def test_nu_is_scikit_learns():
    X, y = clouds()
    model = NuSVC(nu=0.61, kernel="linear", tol=1e-9).fit(X, y)
    assert convert.nu_to_C(X, y, 0.61) == approx(np.abs(model.dual_coef_).max(), rel=1e-4)


@pytest.mark.parametrize(("nu", "cause"), [(0.9, "at most 0.6"), (0.01, "meet"), (0, "positive")])
def test_an_impossible_nu_is_refused(nu, cause):
    with pytest.raises(ValueError, match=cause):
        convert.nu_to_C(*clouds(share=0.3, distance=1), nu)
