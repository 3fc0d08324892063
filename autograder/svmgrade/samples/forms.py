"""The forms in which a notebook arrives. Each gives a file's name and its bytes."""

import io
import json
from collections.abc import Callable, Mapping
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from svmgrade.samples.notebooks import Notebook, code_cell

Form = Callable[[str, Notebook], tuple[str, bytes]]


def saved(notebook: Notebook) -> bytes:
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def zipped(files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in files.items():
            add(archive, name, data)
    return content.getvalue()


def add(archive: ZipFile, name: str, content: bytes) -> None:
    """Add a file without a date, so that one seed always gives the same bytes."""
    archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, compresslevel=1)


def clean(lesson: str, notebook: Notebook) -> tuple[str, bytes]:
    return f"{lesson}.ipynb", saved(notebook)


def renamed(lesson: str, notebook: Notebook) -> tuple[str, bytes]:
    return "Copy of homework (2).ipynb", saved(notebook)


def from_notepad(lesson: str, notebook: Notebook) -> tuple[str, bytes]:
    return f"{lesson}.ipynb.txt", b"\xef\xbb\xbf" + saved(notebook).replace(b"\n", b"\r\n")


def in_a_zip(lesson: str, notebook: Notebook) -> tuple[str, bytes]:
    files = {f"work/{lesson}.ipynb": saved(notebook), f"__MACOSX/work/._{lesson}.ipynb": b"\0\5"}
    return "homework.zip", zipped(files)


def without_metadata(lesson: str, notebook: Notebook) -> tuple[str, bytes]:
    cells = [{**cell, "metadata": {}} for cell in notebook["cells"]]
    for cell in cells:
        cell.pop("id", None)
    return clean(lesson, {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 0})


def from_colab(lesson: str, notebook: Notebook) -> tuple[str, bytes]:
    mount = "!pip install cvxpy\nfrom google.colab import drive\ndrive.mount('/content/drive')"
    return clean(lesson, {**notebook, "cells": [code_cell("mount", mount), *notebook["cells"]]})


def cells_copied(lesson: str, notebook: Notebook) -> tuple[str, bytes]:
    cells = []
    for cell in notebook["cells"]:
        graded = cell["cell_type"] == "code" and "nbgrader" in cell["metadata"]
        cells += [cell, cell] if graded else [cell]
    return clean(lesson, {**notebook, "cells": cells})


def empty(lesson: str, notebook: Notebook) -> tuple[str, bytes]:
    return f"{lesson}.ipynb", b""


def truncated(lesson: str, notebook: Notebook) -> tuple[str, bytes]:
    content = saved(notebook)
    return f"{lesson}.ipynb", content[: len(content) * 2 // 3]


def merge_conflict(lesson: str, notebook: Notebook) -> tuple[str, bytes]:
    sides = b'<<<<<<< HEAD\n "nbformat": 4,\n=======\n "nbformat": 4,\n>>>>>>> main\n'
    return f"{lesson}.ipynb", saved(notebook).replace(b"{\n", b"{\n" + sides, 1)


def as_html(lesson: str, notebook: Notebook) -> tuple[str, bytes]:
    return f"{lesson}.html", f"<!DOCTYPE html>\n<html><title>{lesson}</title></html>\n".encode()


def as_pdf(lesson: str, notebook: Notebook) -> tuple[str, bytes]:
    return f"{lesson}.pdf", b"%PDF-1.5\n%%EOF\n"


# These should get the clean file's marks.
HARMLESS: dict[str, Form] = {
    form.__name__: form
    for form in (renamed, from_notepad, in_a_zip, without_metadata, from_colab, cells_copied)
}
# These cannot be graded.
FATAL: dict[str, Form] = {
    form.__name__: form for form in (empty, truncated, merge_conflict, as_html, as_pdf)
}
