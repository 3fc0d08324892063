"""The figures of lesson 3 show what its text says they show."""

import numpy as np
import pytest

from svmlab import closest_hull_points, fit_hard_margin
from svmlab.figures import hard_margin
from svmlab.plots import Ball, Hyperplane, Markers, Points, Segments


def layers(scene, kind):
    return [layer for layer in scene.layers if isinstance(layer, kind)]


def test_the_margin_is_drawn_at_its_length_to_both_classes():
    scene, fit = hard_margin.widest(), fit_hard_margin(*hard_margin.clouds())
    (drawn,) = layers(scene, Segments)
    assert np.linalg.norm(drawn.starts - drawn.ends, axis=1) == pytest.approx(fit.margin)
    assert fit.decision_function(drawn.ends) == pytest.approx(0, abs=1e-9)
    assert set(fit.predict(drawn.starts)) == {-1, 1}


def test_turning_the_line_peaks_at_the_svm():
    X, y = hard_margin.clouds()
    margins = [hard_margin.best_at_angle(X, y, angle)[2] for angle in np.arange(0, 90, 0.05)]
    assert max(margins) == pytest.approx(fit_hard_margin(X, y).margin, abs=1e-3)
    assert "no line at this angle" in hard_margin.angle_slider().at(angle=90).caption


def test_only_the_perceptron_depends_on_the_order():
    X, y = hard_margin.clouds()
    for scene, count in zip(hard_margin.shuffled().scenes, (6, 1), strict=True):
        lines = layers(scene, Hyperplane)
        assert all((y * (X @ line.w + line.b) > 0).all() for line in lines)
        assert len({round(line.w[0] / line.w[1], 6) for line in lines}) == count


def test_in_each_norm_the_balls_of_both_classes_just_reach_the_line():
    for scene, q in zip(hard_margin.norms().scenes, (np.inf, 2, 1), strict=True):
        (points,), (line,) = layers(scene, Points), layers(scene, Hyperplane)
        distances = points.y * (points.X @ line.w + line.b) / np.linalg.norm(line.w, q)
        nearest = [distances[points.y == label].min() for label in (-1, 1)]
        assert nearest == pytest.approx([layers(scene, Ball)[0].radius] * 2)


def test_the_two_units_disagree_about_the_new_bird():
    scene = hard_margin.units()
    bird = layers(scene, Markers)[0].X[0]
    assert [np.sign(line.w @ bird + line.b) for line in layers(scene, Hyperplane)] == [-1, 1]


def test_one_point_narrows_the_band_and_another_removes_it():
    near, beyond = (layers(scene, Points)[0] for scene in hard_margin.one_more_point().scenes)
    before = fit_hard_margin(*hard_margin.clouds()).margin
    assert fit_hard_margin(near.X, near.y).margin < before / 4
    assert closest_hull_points(beyond.X, beyond.y).distance == 0
