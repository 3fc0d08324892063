"""How each layer looks: the strokes that stand for it in a view."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import singledispatch

import numpy as np

from . import layers, lettering, outlines
from .palette import CLASS_STYLES
from .strokes import Area, Lines, Marks, Stroke, Words
from .view import View, number


@singledispatch
def trace(layer: layers.Layer, view: View) -> Iterator[Stroke]:
    """The strokes of a layer. Those with a label make up its entry in the legend."""
    raise TypeError(f"There is no way to draw a {type(layer).__name__}.")


def lines(layer: layers.Stroked, paths: Sequence[np.ndarray]) -> Lines:
    """Paths in the layer's own pen."""
    unbroken = [run for path in paths for run in outlines.runs(path)]
    return Lines(
        unbroken, color=layer.color, width=layer.width, style=layer.style, label=layer.label
    )


def _area(layer: layers.Layer, shapes: Sequence[np.ndarray], opacity: float) -> Area:
    whole = [shape for shape in shapes if len(shape) > 2 and not np.isnan(shape).any()]
    return Area(whole, color=layer.color, opacity=opacity, label=layer.label)


def _marks(layer: layers.Layer, view: View, points: np.ndarray, radii: layers.Numbers) -> Marks:
    centers = view.pixels(points)
    seen = view.holds(centers, slack=12)
    radii = np.broadcast_to(radii, len(points))[seen]
    return Marks(centers[seen], radii, color=layer.color, label=layer.label)


def words_beside(
    view: View, at: np.ndarray, offset: layers.Numbers, text: str, color: str, size: float = 13
) -> Iterator[Words]:
    """Text that extends away from a pixel in the direction of `offset`, kept inside the view."""
    if not text or not view.holds(at):
        return
    rows = text.splitlines()
    extent = np.array([max(lettering.width(row, size) for row in rows), 1.2 * size * len(rows)])
    side = np.sign(offset) * (np.abs(offset) > 0.35 * np.hypot(*offset))
    middle = np.clip(at + offset + side * extent / 2, extent / 2 + 2, view.box[2:] - extent / 2 - 2)
    x, align = middle[0] - side[0] * extent[0] / 2, (1 - side[0]) / 2
    for i, row in enumerate(rows):
        y = middle[1] + 1.2 * size * (i - (len(rows) - 1) / 2)
        yield Words(row, x, y, size=size, align=align, color=color, halo=True)


def _words_along(ends: np.ndarray, layer: layers.Hyperplane | layers.Rule) -> Iterator[Words]:
    if not layer.text or len(ends) != 2:
        return
    start, end = sorted(ends, key=lambda pixel: (round(pixel[0], 3), -pixel[1]))
    length, needed = np.hypot(*(end - start)), lettering.width(layer.text, 12) + 30
    if length > needed:
        dx, dy = along = (end - start) / length
        x, y = start + along * np.clip(layer.text_at * length, needed / 2, length - needed / 2)
        angle = np.degrees(np.arctan2(dy, dx))
        yield Words(layer.text, x + 9 * dy, y - 9 * dx, angle=angle, color=layer.color, halo=True)


def _scores(view: View, pixels: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    with np.errstate(all="ignore"):
        return view.points(pixels) @ w + b


def _cut_view(view: View, w: np.ndarray, b: float) -> tuple[np.ndarray, np.ndarray]:
    corners, scale = view.box.corners(), abs(w).max() or 1
    with np.errstate(all="ignore"):
        return outlines.cut(corners, _scores(view, corners, w / scale, b / scale))


@trace.register
def _points(layer: layers.Points, view: View) -> Iterator[Stroke]:
    radii = np.full(len(layer.X), np.interp(len(layer.X), [30, 300], [5, 3.4]))
    if layer.sizes is not None:
        sizes = np.nan_to_num(layer.sizes).clip(0)
        shares = sizes / (layer.largest or sizes.max(initial=0) or 1)
        radii = np.sqrt(3**2 + (10**2 - 3**2) * shares.clip(0, 1))
    opacity = 0.3 if layer.faded else 0.92
    if layer.y is None:
        yield replace(_marks(layer, view, layer.X, radii), opacity=opacity)
        return
    classes, styles = np.unique(layer.y).tolist(), CLASS_STYLES
    names = [number(label) for label in classes]
    if set(classes) <= {-1, 1}:
        classes, styles, names = [-1, 1], CLASS_STYLES[1::-1], ["y = −1", "y = +1"]
    if len(classes) > len(styles):
        raise ValueError(f"y has {len(classes)} classes, but only {len(styles)} can be told apart.")
    if layer.names is not None:
        names = [*layer.names, *[""] * len(classes)]
    for label, name, (color, shape) in zip(classes, names, styles, strict=False):
        if (chosen := layer.y == label).any():
            marks = _marks(layer, view, layer.X[chosen], radii[chosen])
            yield replace(marks, color=color, shape=shape, opacity=opacity, label=name)


@trace.register
def _rings(layer: layers.Rings, view: View) -> Iterator[Stroke]:
    yield replace(_marks(layer, view, layer.X, layer.size), hollow=True)


@trace.register
def _markers(layer: layers.Markers, view: View) -> Iterator[Stroke]:
    yield replace(_marks(layer, view, layer.X, layer.size), shape=layer.shape, hollow=layer.hollow)


@trace.register
def _hyperplane(layer: layers.Hyperplane, view: View) -> Iterator[Stroke]:
    _, ends = _cut_view(view, layer.w, layer.b)
    yield lines(layer, [ends])
    yield from _words_along(ends, layer)


@trace.register
def _band(layer: layers.Band, view: View) -> Iterator[Stroke]:
    above, _ = _cut_view(view, layer.w, layer.b + 1)
    strip, _ = outlines.cut(above, _scores(view, above, -layer.w, 1 - layer.b))
    yield _area(layer, [strip], 0.13)
    for level, text in zip((-1, 1), layer.texts, strict=True):
        _, ends = _cut_view(view, layer.w, layer.b - level)
        yield lines(layer, [ends])
        edge = layers.Rule(text=text, text_at=layer.text_at, color=layer.color)
        yield from _words_along(ends, edge)


@trace.register
def _half_plane(layer: layers.HalfPlane, view: View) -> Iterator[Stroke]:
    side, _ = _cut_view(view, layer.w, layer.b)
    yield _area(layer, [side], layer.opacity)


@trace.register
def _rule(layer: layers.Rule, view: View) -> Iterator[Stroke]:
    corners = view.box.corners()
    across, up = view.x.pixels(np.array(layer.x)), view.y.pixels(np.array(layer.y))
    for scores in corners[:, 0] - across, view.y.length - corners[:, 1] - up:
        _, ends = outlines.cut(corners, scores)
        yield lines(layer, [ends])
        yield from _words_along(ends, layer)


@trace.register
def _arrow(layer: layers.Arrow, view: View) -> Iterator[Stroke]:
    pairs = np.broadcast_arrays(view.pixels(layer.start), view.pixels(layer.end))
    for start, tip in zip(*pairs, strict=True):
        length = np.hypot(*(tip - start))
        if length > 0:
            along, head = (tip - start) / length, min(length, 7 + 2 * layer.width)
            neck, barb = tip - head * along, 0.4 * head * np.array([-along[1], along[0]])
            yield lines(layer, [np.array([start, neck + along * head / 4])])
            yield Area([np.array([tip, neck + barb, neck - barb])], color=layer.color)
            yield from words_beside(view, tip, 5 * along, layer.text, layer.color)


@trace.register
def _segments(layer: layers.Segments, view: View) -> Iterator[Stroke]:
    pairs = np.stack(np.broadcast_arrays(view.pixels(layer.starts), view.pixels(layer.ends)), 1)
    yield lines(layer, list(pairs))
    for start, end in pairs[:1]:
        dx, dy = (end - start) / (np.hypot(*(end - start)) or 1)
        left = 6 * np.array([dy, -dx])
        yield from words_beside(view, (start + end) / 2, left, layer.text, layer.color)


@trace.register
def _text(layer: layers.Text, view: View) -> Iterator[Stroke]:
    offset = np.multiply(layer.offset, (1, -1))
    for at in view.pixels(layer.at):
        yield from words_beside(view, at, offset, layer.text, layer.color, layer.size)


def _region(layer: layers.Polygon | layers.Ball, corners: np.ndarray) -> Iterator[Stroke]:
    yield _area(layer, [corners], layer.opacity)
    yield lines(layer, [np.vstack([corners, corners[:1]])])


@trace.register
def _polygon(layer: layers.Polygon, view: View) -> Iterator[Stroke]:
    return _region(layer, view.pixels(layer.corners))


@trace.register
def _hull(layer: layers.Hull, view: View) -> Iterator[Stroke]:
    return _region(layer, view.pixels(outlines.hull(layer.corners)))


@trace.register
def _ball(layer: layers.Ball, view: View) -> Iterator[Stroke]:
    return _region(layer, view.pixels(layer.center + layer.radius * outlines.unit_ball(layer.p)))


@trace.register
def _curve(layer: layers.Curve, view: View) -> Iterator[Stroke]:
    yield lines(layer, [view.pixels(layer.extent())])
    if layer.dots:
        yield _marks(layer, view, layer.extent(), 3.4)


@trace.register
def _bars(layer: layers.Bars, view: View) -> Iterator[Stroke]:
    points = layer.extent()
    if view.y.log:
        points[:, 1] = np.maximum(points[:, 1], 10**view.y.low)
    tops, feet = np.split(view.pixels(points), 2)
    bars = [
        np.array([[left, foot], [left, top], [right, top], [right, foot]])
        for (right, top), (left, foot) in zip(tops, feet, strict=True)
    ]
    yield _area(layer, bars, 0.85)
