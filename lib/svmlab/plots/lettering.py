"""The course's one typeface, which ships with matplotlib: its outlines and its widths."""

from functools import lru_cache
from pathlib import Path

import matplotlib
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path as Outline
from matplotlib.textpath import text_to_path

_FONT = FontProperties(fname=Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf"), size=100)


@lru_cache(maxsize=1024)
def _advance(character: str) -> float:
    def span(text: str) -> float:
        return text_to_path.get_text_width_height_descent(text, _FONT, ismath=False)[0]

    return (span(f"|{character}|") - span("||")) / 100


def width(text: str, size: float) -> float:
    """The length of a line of text in pixels, but for kerning."""
    return size * sum(map(_advance, text))


@lru_cache(maxsize=1024)
def outline(text: str) -> Outline:
    """The letters' shapes at size 1, starting at the origin, with y upwards."""
    corners, codes = text_to_path.get_text_path(_FONT, text, ismath=False)
    return Outline([(x / 100, y / 100) for x, y in corners], codes)


def wrap(text: str, size: float, room: float) -> list[str]:
    """Break text, at spaces and newlines, into lines that fit in `room` pixels."""
    lines = []
    for paragraph in text.splitlines():
        line, *words = paragraph.split(" ")
        for word in words:
            if width(f"{line} {word}", size) > room:
                lines.append(line)
                line = word
            else:
                line += f" {word}"
        lines.append(line)
    return lines
