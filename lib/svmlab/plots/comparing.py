"""The pictures in a verdict: a student's answer in orange against the right one in grey.

The answer may be anything that a wrong program returns: zero, NaN, huge or far out of view.
"""

from typing import Any

import numpy as np

from .layers import Hyperplane, Layer, Markers, Numbers, Points, Rings, Segments, in_plane
from .ready import chosen, limits
from .scene import Scene

Line = tuple[Numbers, float]


def verdict_view(X: Numbers, padding: float, equal: bool = True) -> dict[str, Any]:
    """The size of a verdict's picture, and limits round the points X that fill it."""
    return {"size": (380, 285), **limits(X, padding, aspect=4 / 3 if equal else None)}


def compare_lines(
    X: Numbers, y: Numbers, yours: Line, best: Line | None = None, marked: Numbers = ()
) -> Scene:
    """The points X with two lines, each (w, b), and rings on the points with indices `marked`."""
    points = in_plane(X)
    view = _view(points)
    layers: list[Layer] = [Points(points, y)]
    told = [f"{_count(len(points))}."]
    if best is not None:
        layers.append(Hyperplane(*best, color="grey", style="dashed", label="best line"))
        told.append("The best line is grey and dashed.")
    line = Hyperplane(*yours, color="orange", width=2.4, label="your line")
    trouble = _why_unseen(line, view)
    told.append(trouble or "Your line is orange.")
    if not trouble:
        layers.insert(1, line)
    if len(rings := chosen(points, () if marked is None else marked)):
        layers.append(Rings(rings, label="look here"))
        told.append(f"Ringed: {_listed(rings)}.")
    return Scene(layers, alt=" ".join(told), caption=trouble, **view)


def compare_points(
    X: Numbers, y: Numbers, yours: Numbers, best: Numbers, line: Line | None = None
) -> Scene:
    """Two sets of points, each (k, 2) or (2,), over the data X and a line, if they are given."""
    yours, best = in_plane(yours), in_plane(() if best is None else best)
    points = in_plane(() if X is None else X)
    known = np.vstack([points, best])
    reach = 10 * max(1, np.ptp(known, axis=0).max()) if len(known) else 1e9
    near = (abs(yours - (known.mean(axis=0) if len(known) else 0)) < reach).all(axis=1)
    layers: list[Layer] = [Points(points, None if X is None else y)]
    told = [f"Yours, as orange diamonds: {_listed(yours)}."]
    if line is not None:
        layers.append(Hyperplane(*line))
    if len(best):
        layers.append(Markers(best, color="grey", size=8, hollow=True, label="expected"))
        told.append(f"Expected, as grey rings: {_listed(best)}.")
    if len(best) == len(yours):
        layers.append(Segments(best[near], yours[near], color="grey", style="dotted"))
    layers.append(Markers(yours[near], color="orange", shape="diamond", size=5.5, label="yours"))
    trouble = "" if near.all() else f"Out of view: your {_listed(yours[~near])}."
    view = _view(np.vstack([known, yours[near]]))
    return Scene(layers, alt=" ".join(told), caption=trouble, **view)


def _view(points: np.ndarray) -> dict:
    """A view of 4 by 3 with equal axes, unless the two features are on very different scales."""
    points = points if len(points) else np.zeros((1, 2))
    spans = np.ptp(points, axis=0)
    equal = bool(spans.min() == 0 or spans.max() < 20 * spans.min())
    return {"xlabel": "x₁", "ylabel": "x₂", "equal": equal, **verdict_view(points, 0.2, equal)}


def _why_unseen(line: Hyperplane, view: dict) -> str:
    if not np.isfinite([*line.w, line.b]).all():
        return "Your w or b is not finite, so there is no line to draw."
    if not line.w.any():
        return "Your w is 0, so there is no line to draw."
    corners = np.array([(x, y) for x in view["xlim"] for y in view["ylim"]])
    scale = max(abs(line.w).max(), abs(line.b))
    scores = corners @ (line.w / scale) + line.b / scale
    return "" if scores.min() < 0 < scores.max() else "Your line lies outside this view."


def _count(n: int) -> str:
    return "One point" if n == 1 else f"{n} points"


def _listed(points: np.ndarray, most: int = 4) -> str:
    tidy = np.where(abs(points) < 1e-9, 0, points)[:most]
    listed = ", ".join(f"({a:.3g}, {b:.3g})" for a, b in tidy)
    return (listed or "nothing") + (f" and {len(points) - most} more" if len(points) > most else "")
