"""Lesson 0: a baker's problem, small enough to see."""

from __future__ import annotations

import numpy as np

import svmlab
from svmlab.plots import Ball, Hyperplane, Markers, Polygon, Scene, Text

ORDERS = np.array([4.0, 3.0])  # trays of rolls, and of loaves
FLOUR = np.array([1.0, 2.0])  # kilograms for a tray of each


def bakery(stock: float = 5) -> Scene:
    """The plans that `stock` kilograms allow (2.5 or more), and the one nearest the orders."""
    lacking = max(FLOUR @ ORDERS - stock, 0)
    plan = ORDERS - lacking * FLOUR / (FLOUR @ FLOUR)
    gap = float(np.linalg.norm(plan - ORDERS))
    told = f"{plan[0]:.3g} trays of rolls and {plan[1]:.3g} of loaves"
    return Scene(
        [
            Polygon([[0, 0], *np.diag(stock / FLOUR)], color="green", label="possible plans"),
            Hyperplane(FLOUR, -stock, color="green"),
            Ball(ORDERS, gap, color="grey", style="dotted", label="nearer to the orders"),
            Markers(ORDERS, shape="star", size=7),
            Text(ORDERS, "orders"),
            Markers(plan, color="orange", shape="diamond", size=6, label="best plan"),
        ],
        alt=f"A triangle holds the plans that {stock:g} kg of flour allow. A star marks the "
        f"orders, 4 trays of rolls and 3 of loaves. The nearest possible plan is {told}.",
        caption=f"With {stock:g} kg: {told}",
        xlabel="trays of rolls",
        ylabel="trays of loaves",
        xlim=(0, 8),
        ylim=(0, 6),
    )


def bakery_slider() -> svmlab.widgets.Slider:
    """The best plan as the stock of flour changes."""
    widgets = svmlab.widgets
    return widgets.slider(bakery, stock=widgets.Range(3, 12, 5, step=0.5, label="flour (kg)"))
