"""The project's figures show what the lesson says."""

import re

import numpy as np
import pytest
from sklearn.svm import SVC

from svmlab import datasets
from svmlab.figures import project


def counts(scene):
    return [int(number) for number in re.findall(r"\d+", scene.caption)]


def test_the_threshold_marks_its_own_point_of_the_roc_curve():
    y, scores = np.array([-1, -1, 1, -1, 1]), np.array([-2, -0.5, -0.5, 0.5, 1.5])
    scene = project.threshold_slider(y, scores).at(threshold=0.5)
    assert counts(scene) == [1, 1]
    assert scene.scenes[1].layers[1].X[0] == pytest.approx([1 / 3, 1 / 2])


def test_a_heavier_weight_trades_misses_for_false_alarms():
    slider = project.weight_slider(*datasets.breast_cancer())
    missed, alarms = np.transpose([counts(slider.at(weight=weight)) for weight in (0.1, 1, 20)])
    assert (np.diff(missed) < 0).all() and (np.diff(alarms) > 0).all()


def test_the_evidence_has_three_voices_on_each_side():
    X, y = datasets.digits()
    svc = SVC(gamma=0.3).fit(X[:200] / 16, y[:200])
    gallery = project.evidence_slider(svc, X[200:] / 16).at(image=5)
    assert [scene.title[0] for scene in gallery.scenes[1:]] == list("−−−+++")


def test_a_shift_moves_ink_right_and_never_wraps():
    image = np.zeros((8, 8))
    image[2, [0, 7]] = 1
    assert np.argwhere(project.shifted(image.reshape(1, 64), 1).reshape(8, 8)).tolist() == [[2, 1]]


def test_the_widest_tube_is_flat_and_has_no_support_vectors():
    slider = project.tube_slider(*project.flippers())
    widest = slider.at(epsilon=slider.controls["epsilon"].values[-1])
    assert widest.caption == "Slope 0.00 kg per cm; 0 of 123 are support vectors."
    assert widest.png().startswith(b"\x89PNG")
