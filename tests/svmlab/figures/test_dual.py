"""The dual's figures hold what lesson 6 says that they show."""

import numpy as np
import pytest

import svmlab
from svmlab import datasets, plots
from svmlab.figures import dual

X, y = dual.fourteen_points()


def layers(scene, kind):
    return [layer for layer in scene.layers if type(layer) is kind]


def test_the_three_pushes_cancel_and_do_not_turn_the_band():
    arrows = layers(dual.forces(X, y), plots.Arrow)
    at = np.vstack([arrow.start for arrow in arrows])
    push = np.vstack([arrow.end for arrow in arrows]) - at
    assert len(arrows) == 3
    assert push.sum(axis=0) == pytest.approx([0, 0], abs=1e-8)
    assert at[:, 0] @ push[:, 1] == pytest.approx(at[:, 1] @ push[:, 0])


def test_the_primal_falls_and_the_dual_rises_until_they_meet():
    slider = dual.meeting_slider(X, y)
    primal, floor = (curve.y for curve in layers(slider.picture.scenes[1], plots.Curve))
    assert (np.diff(primal) < 0).all() and (np.diff(floor) > 0).all()
    assert [primal[-1], floor[-1]] == pytest.approx([0.25, 0.25])
    for share in slider.controls["share"].values:
        (band,) = layers(slider.at(share=share).scenes[0], plots.Band)
        assert np.min(y * (X @ band.w + band.b)) == pytest.approx(1)


def test_the_summit_is_the_top_of_the_hill_and_is_forbidden():
    scene = dual.landscape(np.array([[1.0, 1], [3, 1], [4, 3]]), np.array([-1, 1, 1])).scenes[1]
    (contours,), (_, summit) = layers(scene, plots.Contours), layers(scene, plots.Markers)
    around = summit.X + 0.01 * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])
    assert (contours.function(around) < contours.function(summit.X)).all()
    assert summit.X[0, 1] < 0


def test_the_landscape_is_the_dual_objective():
    points, labels = np.array([[1.0, 1], [3, 1], [4, 3]]), np.array([-1, 1, 1])
    (contours,) = layers(dual.landscape(points, labels).scenes[1], plots.Contours)
    assert contours.function(np.array([[0.25, 0], [0.5, 0]])) == pytest.approx([0.375, 0.5])


def test_each_alpha_of_the_square_is_optimal():
    for scene in dual.many_alphas().scenes:
        (points,) = layers(scene, plots.Points)
        fit = svmlab.fit_hard_margin(points.X, points.y)
        assert (points.sizes * points.y) @ points.X == pytest.approx(fit.w)
        assert points.sizes.sum() == pytest.approx(fit.w @ fit.w)


def test_every_point_is_on_the_step_and_in_view_at_every_C():
    slider = dual.box_slider(*datasets.overlapping(30, seed=3, distance=2.5))
    for C in slider.controls["C"].values:
        scene = slider.at(C=C).scenes[1]
        margin, share = layers(scene, plots.Points)[0].X.T
        assert share[margin < 1 - 1e-6] == pytest.approx(1)
        assert share[margin > 1 + 1e-6] == pytest.approx(0)
        assert scene.xlim[0] < margin.min() and margin.max() < scene.xlim[1]
