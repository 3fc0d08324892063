"""Figures as data: put layers in a `Scene`, and leave it as the last line of a cell.

`layers` and `scene` say what a figure holds. `layout` reduces it to `strokes`, which `png` and
`svg` draw; none of these, nor matplotlib, is imported until a figure is shown.
"""

from .comparing import compare_lines, compare_points, verdict_view
from .layers import (
    Arrow,
    Ball,
    Band,
    Bars,
    Contours,
    Curve,
    Field,
    HalfPlane,
    Hull,
    Hyperplane,
    Image,
    Layer,
    Markers,
    Points,
    Polygon,
    Rings,
    Rule,
    Segments,
    Text,
)
from .palette import PALETTE
from .ready import classifier, data, images, kernel_classifier, limits
from .scene import Panels, Picture, Scene

__all__ = [
    "PALETTE",
    "Arrow",
    "Ball",
    "Band",
    "Bars",
    "Contours",
    "Curve",
    "Field",
    "HalfPlane",
    "Hull",
    "Hyperplane",
    "Image",
    "Layer",
    "Markers",
    "Panels",
    "Picture",
    "Points",
    "Polygon",
    "Rings",
    "Rule",
    "Scene",
    "Segments",
    "Text",
    "classifier",
    "compare_lines",
    "compare_points",
    "data",
    "images",
    "kernel_classifier",
    "limits",
    "verdict_view",
]
