import nbformat
import pytest
from nbconvert import PythonExporter

from svmgrade.intake.scripts import script_cells
from tests.svmgrade.intake.lessons import ANSWER, handed_in, solved, sources, work


def from_jupyter(notebook):
    return PythonExporter().from_notebook_node(nbformat.from_dict(notebook))[0]


def from_colab(notebook):
    """Colab joins neighbouring text cells into one string, and marks no code cell."""
    cells = [
        c["source"] if c["cell_type"] == "code" else f'"""{c["source"]}"""'
        for c in notebook["cells"]
    ]
    return "\n\n".join(cells).replace('"""\n\n"""', "\n\n")


def from_an_editor(notebook):
    return "\n\n".join(
        "# %%\n" + c["source"]
        if c["cell_type"] == "code"
        else "# %% [markdown]\n# " + c["source"].replace("\n", "\n# ")
        for c in notebook["cells"]
    )


EXPORTS = [from_jupyter, from_colab, from_an_editor]


@pytest.mark.parametrize("export", EXPORTS)
@pytest.mark.parametrize(
    "answer", [ANSWER, "    return (2 * x", "    if x:\n# why?\n\n        f(x)"]
)
def test_an_export_gives_the_notebooks_cells_even_with_a_broken_answer(tmp_path, export, answer):
    notebook = solved(answer=answer)
    [submission] = handed_in(tmp_path, {"a.py": export(notebook).encode()})
    expected = [(cell["cell_type"], cell["source"]) for cell in notebook["cells"]]
    assert submission.lesson == "01_sums"
    assert [(cell.kind, cell.source) for cell in submission.cells] == expected


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_beside_its_notebook_is_not_a_second_version(tmp_path, export):
    [submission] = handed_in(tmp_path, {"a.py": export(solved()).encode(), "b.ipynb": work()})
    assert (submission.origin, submission.problem) == ("student/b.ipynb", "")


def test_the_functions_alone_are_enough(tmp_path):
    script = b"def sign(v):\n    return 1\n@cache\ndef flip(v):\n    return -v\n"
    [submission] = handed_in(tmp_path, {"a.py": script})
    assert submission.lesson == "02_signs"
    assert sources(submission) == [
        "def sign(v):\n    return 1",
        "@cache\ndef flip(v):\n    return -v",
    ]


def test_a_cell_that_colab_commented_out_is_code_again():
    script = (
        "# Commented out IPython magic to ensure Python compatibility.\n"
        "# %%time\n# def add(x):\n# \n#     return x\n\ncheck(add)\n"
    )
    assert [cell.source for cell in script_cells(script)] == [
        "%%time\ndef add(x):\n\n    return x",
        "check(add)",
    ]


@pytest.mark.parametrize(
    "statement",
    [
        "if a:\n    b\n\nelse:\n    c",
        "x = [\n1,\n\n2,\n\n]",
        "s = '''a\n\ndef b'''",
        "@a\n\ndef f(): 1",
    ],
)
def test_a_statement_is_never_cut(statement):
    assert [cell.source for cell in script_cells(f"{statement}\n\ny = 1")] == [statement, "y = 1"]
