import json
import random

import nbformat
import pytest

from svmgrade.samples.forms import FATAL, saved, zipped
from tests.svmgrade.intake.lessons import (
    ANSWER,
    collected,
    handed_in,
    lay_out,
    solved,
    sources,
    work,
)


def edited(change):
    notebook = solved()
    for cell in notebook["cells"]:
        change(cell)
    return saved(notebook)


def format_3():
    notebook = nbformat.convert(nbformat.from_dict(solved()), 3)
    return nbformat.v3.writes_json(notebook).encode()


SAME = {
    "Copy of 02_signs (2).ipynb": work,
    "hw1_final.IPYNB": work,
    "a.ipynb.txt": work,
    "a.ipynb.json": work,
    "no extension": work,
    "deep/in/folders/a.ipynb": work,
    "a.zip": lambda: zipped({"x/b.zip": zipped({"y\\a.ipynb": work()})}),
    "zip named as a notebook.ipynb": lambda: zipped({"a.ipynb": work()}),
    "mark.ipynb": lambda: b"\xef\xbb\xbf" + work(),
    "utf-16.ipynb": lambda: work().decode().encode("utf-16"),
    "crlf.ipynb": lambda: work().replace(b"\n", b"\r\n").replace(b"\\n", b"\\r\\n"),
    "one line.ipynb": lambda: json.dumps(solved()).encode(),
    "format 3.ipynb": format_3,
    "bare.ipynb": lambda: saved({"cells": solved()["cells"]}),
    "foreign.ipynb": lambda: saved({**solved(), "metadata": {"kernelspec": {"name": "ir"}}}),
    "no ids.ipynb": lambda: edited(lambda cell: cell.pop("id")),
    "one id.ipynb": lambda: edited(lambda cell: cell.update(id="x")),
    "odd keys.ipynb": lambda: edited(lambda cell: cell.update(metadata=None, id=7, vscode=[])),
    "lines.ipynb": lambda: edited(lambda cell: cell.update(source=cell["source"].splitlines(True))),
}


@pytest.mark.parametrize("name", SAME)
def test_a_legible_file_gives_the_clean_files_cells(tmp_path, name):
    [submission] = handed_in(tmp_path, {name: SAME[name]()})
    expected = [(cell["cell_type"], cell["source"]) for cell in solved()["cells"]]
    assert (submission.lesson, submission.problem, submission.notes) == ("01_sums", "", ())
    assert [(cell.kind, cell.source) for cell in submission.cells] == expected


def test_ids_and_the_file_itself_are_passed_on(tmp_path):
    [submission] = handed_in(tmp_path, {"a.zip": zipped({"b/c.ipynb": work()})})
    assert (submission.origin, submission.content) == ("student/a.zip/b/c.ipynb", work())
    answer = submission.cells[3]
    assert (answer.id, answer.grade_id) == (solved()["cells"][3]["id"], "add")


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("empty", "is empty"),
        ("truncated", "cut short"),
        ("merge_conflict", "merge conflict"),
        ("as_html", "HTML export"),
        ("as_pdf", "PDF export"),
    ],
)
def test_a_damaged_file_is_named_with_its_cause_and_its_lesson(tmp_path, form, cause):
    name, content = FATAL[form]("01_sums", solved())
    [submission] = handed_in(tmp_path, {name: content})
    assert submission.lesson == "01_sums"
    assert name in submission.problem
    assert cause in submission.problem
    assert "hand" in submission.problem.lower()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ipynb", b'\n<!DOCTYPE html><link href="//github.githubassets.com">', "GitHub's"),
        ("a.ipynb", b'{"payload": {"blob": 1}}', "GitHub's"),
        ("a.ipynb", b"%PDF-1.4", "PDF"),
        ("a.ipynb", b"\0" * 500, "empty"),
        ("a.ipynb", b'{"cells": []}', "no cells"),
        ("a.ipynb", b'{"cells": [,], "nbformat": 4}', "invalid at line 1"),
        ("a.ipynb", b'{"a":' * 100_000, "invalid"),
        ("a.ipynb", b"404: Not Found", "not a notebook"),
        ("a.ipynb", b'{"cells": [{"source": "def add(a, b): pass"}]}', "none of"),
        ("a.zip", b"PK\x03\x04 and no more", "damaged or cut short"),
        ("a.tar.gz", b"\x1f\x8b\x08", "only zip"),
        ("essay.docx", b"PK\x03\x04", "only essay.docx"),
        (".DS_Store", b"\0", "no file at all"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_lesson_is_not_graded(tmp_path, name, content, cause):
    [submission] = handed_in(tmp_path, {name: content})
    assert (submission.lesson, submission.cells) == ("", ())
    assert cause in submission.problem


def test_a_file_cut_anywhere_is_said_to_be_cut_short(tmp_path):
    content = work()
    files = {f"{end}.ipynb": content[:end] for end in range(1, len(content) - 1, 23)}
    assert all("cut short" in s.problem for s in collected(lay_out(tmp_path, files)))


def test_half_a_surrogate_pair_can_be_stored(tmp_path):
    [submission] = handed_in(tmp_path, {"a.ipynb": work().replace(b"convex", rb"\ud83d")})
    assert "Because it is ?." in sources(submission)


def mangled_bytes(rng):
    content = bytearray(work())
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(content))
        content[start : start + rng.choice([0, 1, 40])] = rng.randbytes(rng.randint(0, 3))
    return bytes(content)


def mangled_tree(rng):
    notebook = solved()
    for _ in range(rng.randint(1, 6)):
        node = notebook
        while node:
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not isinstance(node[key], dict | list) or rng.random() < 0.2:
                node[key] = rng.choice([None, 3, "", "x", [], [[1], None], {}, {"a": 1}, 1e999])
                break
            node = node[key]
    return json.dumps(notebook).encode()


def mangled_zip(rng):
    content = bytearray(zipped({"a/b.ipynb": work(), "c.txt": b"notes"}))
    for _ in range(3):
        content[rng.choice([1, -1]) * rng.randrange(2, 130)] = rng.randrange(256)
    return bytes(content)


def mangled_script(rng):
    pieces = [cell["source"] for cell in solved()["cells"]] + ['"""', "(", "\\", "# %%", "\0", " "]
    return "\n".join(rng.choices(pieces, k=rng.randint(1, 30))).encode()


def test_random_damage_never_stops_a_batch_or_touches_a_neighbour(tmp_path):
    rng = random.Random(0)
    ways = [mangled_bytes, mangled_tree, mangled_zip, mangled_script]
    files = {f"{i:03}/a.ipynb": ways[i % 4](rng) for i in range(800)}
    *damaged, clean = collected(lay_out(tmp_path, {**files, "clean/a.ipynb": work()}))
    assert len(damaged) == 800
    assert {s.lesson for s in damaged} == {"", "01_sums"}
    assert 100 < sum(bool(s.problem) for s in damaged) < 700
    assert all(s.problem.isprintable() for s in damaged)
    assert ANSWER in sources(clean)[3]
    assert all((tmp_path / name).read_bytes() == content for name, content in files.items())
