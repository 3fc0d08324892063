"""Time from a key press to the repaint, in Chromium and JupyterLab, against `interact`.

The peer is what tutorials do: `ipywidgets.interact` fits an `SVC` and draws it with inline
matplotlib. Both sides draw the same data, boundary, band and support vectors, in one notebook,
and take turns. A key moves C, or one point; the time is the median over the presses.
"""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.table import Row, duration, show
from tests.browser import jupyterlab, launch, run_all

PRESSES, WARM_UP = 20, 3

SETUP = """
%matplotlib inline
import matplotlib.pyplot as plt, numpy as np
from ipywidgets import FloatLogSlider, FloatSlider, interact
from sklearn.svm import SVC
import svmlab
from svmlab import datasets, plots, widgets

def redraw(X, y, C, kernel):
    model = SVC(C=C, kernel=kernel, gamma=1).fit(X, y)
    plt.scatter(*X.T, c=y)
    plt.scatter(*model.support_vectors_.T, s=120, facecolors="none", edgecolors="k")
    xs, ys = np.meshgrid(np.linspace(*plt.xlim(), 50), np.linspace(*plt.ylim(), 50))
    scores = model.decision_function(np.c_[xs.ravel(), ys.ravel()]).reshape(xs.shape)
    plt.contour(xs, ys, scores, levels=[-1, 0, 1], colors="k", linestyles=["--", "-", "--"])
    plt.show()

def their_slider(X, y):
    interact(lambda C: redraw(X, y, C, "linear"), C=FloatLogSlider(0.1, min=-2, max=2, step=0.05))

def our_slider(X, y):
    def scene(C):
        fit = svmlab.fit_soft_margin(X, y, C)
        caption = f"C = {C}, margin {fit.margin:.3f}"
        return plots.classifier(X, y, fit.w, fit.b, support=fit.support, alt="SVM", caption=caption)
    return widgets.slider(scene, C=widgets.Range(0.01, 100, 0.1, log=True))

def their_playground(X, y, kernel):
    def moved(shift):
        points = X.copy()
        points[0, 0] += shift
        redraw(points, y, 1, kernel)
    interact(moved, shift=FloatSlider(0, min=0, max=2, step=0.05))

def our_playground(X, y, kernel):
    return widgets.playground(X, y, C=1, kernel=kernel)
"""
CASES = {
    "slider, 40 points": "slider(*datasets.overlapping(40, seed=7))",
    "slider, 219 penguins": "slider(*datasets.penguins(('Adelie', 'Chinstrap')))",
    "playground, linear, 30 points": "playground(*datasets.overlapping(30, seed=7), 'linear')",
    "playground, linear, 500 points": "playground(*datasets.overlapping(500, seed=7), 'linear')",
    "playground, RBF, 40 points": "playground(*datasets.moons(40, seed=7), 'rbf')",
    "playground, RBF, 300 points": "playground(*datasets.moons(300, seed=7, noise=0.3), 'rbf')",
}

# Resolves to the milliseconds from the next key press until a new picture has been painted.
STOPWATCH = """cell => {
  const stage = cell.querySelector(".svm-stage > div");
  const before = cell.querySelector(".jp-RenderedImage img");
  let pressed;
  addEventListener("keydown", (key) => (pressed = key.timeStamp), { capture: true, once: true });
  window.lap = new Promise((resolve, reject) => {
    setTimeout(reject, 60000, new Error("The picture did not change."));
    const observer = new MutationObserver(async () => {
      const image = cell.querySelector(".jp-RenderedImage img");
      if (!stage && (!image || image === before)) return;
      observer.disconnect();
      if (!stage) await image.decode();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
    });
    observer.observe(stage ?? cell, { childList: true, subtree: true });
  });
}"""


def rows() -> Iterator[Row]:
    sources = [SETUP, *(f"{side}_{call}" for call in CASES.values() for side in ("our", "their"))]
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(source) for source in sources],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        nbformat.write(notebook, Path(folder, "race.ipynb"))
        with jupyterlab(folder) as lab, launch(playwright) as browser:
            page = lab.open(browser, "race.ipynb")
            run_all(page)
            cells = page.locator(".jp-CodeCell")
            for i, name in enumerate(CASES):
                ours, theirs = _race(page, cells.nth(2 * i + 1), cells.nth(2 * i + 2))
                yield Row(name, duration(ours), f"interact, {duration(theirs)}", theirs / ours, 3)


def _race(page: Page, ours: Locator, theirs: Locator) -> tuple[float, float]:
    if ours.get_by_role("application").count():
        ours.get_by_role("application").press("n")  # select the first point
    laps = [(_lap(page, ours), _lap(page, theirs)) for _ in range(WARM_UP + PRESSES)]
    our_laps, their_laps = zip(*laps[WARM_UP:], strict=True)
    return statistics.median(our_laps), statistics.median(their_laps)


def _lap(page: Page, cell: Locator) -> float:
    stage = cell.get_by_role("application")
    control = stage if stage.count() else cell.get_by_role("slider")
    cell.scroll_into_view_if_needed()
    control.focus()
    page.wait_for_timeout(150)  # let the scrolling and the last redraw settle
    cell.evaluate(STOPWATCH)
    page.keyboard.press("ArrowRight")
    return page.evaluate("lap") / 1000


if __name__ == "__main__":
    show(rows())
