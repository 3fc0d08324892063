"""A course of three short lessons that have much in common, and students' copies of them."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from svmgrade.course import Course
from svmgrade.intake import collect
from svmgrade.samples.forms import saved

EXERCISES = {"01_sums": ("add", "total"), "02_signs": ("sign", "flip"), "03_norms": ("l1", "l2")}
ANSWER = "    doubled = 2 * x\n\n    return doubled"
WRITTEN = "Because it is convex."


def _graded(grade_id, **flags):
    flags = {"grade": False, "solution": False, "locked": False, "task": False, **flags}
    return {"nbgrader": {"grade_id": grade_id, "schema_version": 3, **flags}}


def _master(name):
    cells = [
        new_markdown_cell(f"# All about {name[3:]}\n\nEvery lesson begins with this same line."),
        new_code_cell("import numpy as np\n\nfrom svmlab import check"),
    ]
    for exercise in EXERCISES[name]:
        body = f"    ### BEGIN SOLUTION\n{ANSWER}\n    ### END SOLUTION"
        cells += [
            new_markdown_cell(f"## Exercise\n\nWrite the function {exercise}, for any ξ."),
            new_code_cell(
                f'def {exercise}(x):\n    """Twice x.\n\nAt the margin."""\n{body}',
                metadata=_graded(exercise, solution=True),
            ),
            new_code_cell(
                f"check({exercise})", metadata=_graded(f"test_{exercise}", grade=True, points=1)
            ),
        ]
    cells += [
        new_markdown_cell("Why does this work, do you think?"),
        new_markdown_cell(
            "Convexity.", metadata=_graded("why", grade=True, solution=True, points=1)
        ),
        new_markdown_cell("## Summary\n\nThat is all for today."),
    ]
    return new_notebook(cells=cells)


@cache
def course():
    with TemporaryDirectory() as folder:
        (Path(folder) / "exercises").mkdir()
        for name in EXERCISES:
            (Path(folder) / "notebooks" / name).mkdir(parents=True)
            nbformat.write(_master(name), Path(folder) / "notebooks" / name / f"{name}.ipynb")
        opened = Course.open(folder)
        assert all(lesson.cells for lesson in opened.lessons.values())  # read before it is gone
    return opened


def blank(name="01_sums"):
    return json.loads(json.dumps(course().lessons[name].blank))


def solved(name="01_sums", answer=ANSWER):
    notebook = blank(name)
    for cell in notebook["cells"]:
        stub = "    # YOUR CODE HERE\n    raise NotImplementedError()"
        cell["source"] = cell["source"].replace(stub, answer).replace("YOUR ANSWER HERE", WRITTEN)
    return notebook


def work(name="01_sums", answer=ANSWER):
    return saved(solved(name, answer))


def sources(submission):
    return [cell.source for cell in submission.cells]


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def collected(path):
    with collect(path, course()) as batch:
        submissions = list(batch)
    assert tuple(dict.fromkeys(s.student for s in submissions)) == batch.students
    assert len({(s.student, s.lesson) for s in submissions}) == len(submissions)
    assert all(s.problem or (s.lesson and s.cells) for s in submissions)
    return submissions


def handed_in(folder, files):
    """The submissions of one student with these files."""
    return collected(lay_out(folder, {f"student/{name}": data for name, data in files.items()}))
