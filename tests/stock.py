"""Run stock nbgrader, and read the marks of both graders."""

import csv
import subprocess
import sys

import nbformat


def nbgrader(root, *words):
    command = [sys.executable, "-m", "nbgrader", *words]
    result = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr


def hand_in(root, student, lesson, notebook):
    path = root / "submitted" / student / lesson / f"{lesson}.ipynb"
    path.parent.mkdir(parents=True)
    nbformat.write(notebook, path)


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def stock_scores(root):
    nbgrader(root, "export")
    handed_in = [
        row
        for row in rows(root / "grades.csv")
        if (root / "submitted" / row["student_id"] / row["assignment"]).exists()
    ]
    return {(row["student_id"], row["assignment"]): float(row["score"]) for row in handed_in}


def our_scores(out):
    return {(r["student"], r["lesson"]): float(r["score"]) for r in rows(out / "grades.csv")}
