"""Pictures that answer to the reader: `slider` for any scene, `playground` for moving points.

Python computes each scene and sends it to the page as SVG, where it replaces the last one.
"""

from .controls import Choice, Range, Toggle
from .live import Slider, slider
from .points import Playground, playground

__all__ = ["Choice", "Playground", "Range", "Slider", "Toggle", "playground", "slider"]
