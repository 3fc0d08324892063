import subprocess
import sys

import nbformat

from svmlab import widgets

SOURCE = "from svmlab import widgets\nwidgets.playground([[0, 0], [2, 0]], [-1, 1], alt={alt!r})"


def test_nbval_accepts_a_stored_still_and_notices_other_alt_text(tmp_path):
    data, metadata = widgets.playground([[0, 0], [2, 0]], [-1, 1], alt="Two.")._repr_mimebundle_()
    del data["application/vnd.jupyter.widget-view+json"]
    stored = nbformat.v4.new_output("execute_result", data, metadata=metadata, execution_count=1)
    cells = [
        nbformat.v4.new_code_cell(SOURCE.format(alt=alt), outputs=[stored], execution_count=1)
        for alt in ("Two.", "Three.")
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "still.ipynb")
    command = [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout.startswith(".F "), run.stdout
