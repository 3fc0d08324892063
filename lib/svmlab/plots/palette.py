"""The colours and shapes of every figure. No meaning rests on colour alone."""

PALETTE = {
    "blue": "#1f6fb5",
    "red": "#cc3d55",
    "green": "#12876f",
    "orange": "#e87d00",
    "purple": "#7a4fb0",
    "cyan": "#35a7d0",
    "olive": "#8f8a1e",
    "pink": "#e07fb5",
    "brown": "#87552e",
    "grey": "#757d88",
    "light": "#c3c9d1",
    "faint": "#eceff3",
    "ink": "#20262e",
    "white": "#ffffff",
}
PALETTE |= {"positive": PALETTE["blue"], "negative": PALETTE["red"]}

SHAPES = (
    "circle",
    "triangle",
    "square",
    "diamond",
    "down",
    "plus",
    "cross",
    "star",
    "left",
    "right",
)

#: The colour and shape of each class, in order. With labels -1 and +1, +1 takes the first.
CLASS_STYLES = tuple(zip(PALETTE, SHAPES, strict=False))

#: Lengths of dash and gap, in pixels.
DASHES: dict[str, tuple[float, ...]] = {"solid": (), "dashed": (6, 4), "dotted": (1.5, 3)}

#: The colours that an image runs through, from its lowest value to its highest.
SHADES = {
    "grey": ("white", "ink"),
    "blue": ("white", "blue"),
    "signed": ("negative", "white", "positive"),
}


def rgb(color: str) -> tuple[float, float, float]:
    """The red, green and blue of a named colour, each from 0 to 1."""
    red, green, blue = bytes.fromhex(PALETTE[color][1:])
    return red / 255, green / 255, blue / 255
