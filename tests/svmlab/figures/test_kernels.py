"""The kernels' figures hold what lesson 8 says that they show."""

import numpy as np
import pytest
from sklearn.svm import SVC

from svmlab import datasets, plots
from svmlab.figures import kernels

TRAIN, FRESH = datasets.moons(80, seed=2, noise=0.3), datasets.moons(2000, seed=100, noise=0.3)


def test_any_lift_parts_the_hulls():
    slider = kernels.lift_slider()
    for height in slider.controls["height"].values:
        has_band = any(isinstance(layer, plots.Band) for layer in slider.at(height=height).layers)
        assert has_band == (height > 0)


@pytest.mark.parametrize("gamma", [0.7, 1, 30])
def test_the_bumps_add_up_to_the_score_and_stay_in_view(gamma):
    scene = kernels.bumps(gamma)
    *bumps, score = (layer.y for layer in scene.layers if isinstance(layer, plots.Curve))
    assert sum(bumps) + scene.layers[0].y == pytest.approx(score)
    assert np.abs(bumps).max() < scene.ylim[1]


def test_the_scores_are_those_of_scikit_learn():
    theirs = SVC(gamma=2, C=5, tol=1e-8).fit(*TRAIN).decision_function(FRESH.X)
    assert kernels.rbf_fit(*TRAIN, 2, 5)[1](FRESH.X) == pytest.approx(theirs, abs=1e-3)


def test_the_training_error_points_to_a_corner_that_the_valley_avoids():
    training, fresh = (scene.layers[0].values for scene in kernels.error_map(TRAIN, FRESH).scenes)
    assert training[0, -1] == 0
    assert fresh[0, -1] > 2 * fresh.min()
    best_gamma_as_C_falls = fresh.argmin(axis=1)
    assert (np.diff(best_gamma_as_C_falls) >= 0).all()
    assert best_gamma_as_C_falls[0] < best_gamma_as_C_falls[-1]
