import io
import os
import stat
import struct
import tracemalloc
from zipfile import ZIP_BZIP2, ZipFile, ZipInfo

import pytest

from svmgrade.intake import collect, limits
from svmgrade.samples.forms import saved, zipped
from tests.svmgrade.intake.lessons import collected, course, handed_in, lay_out, solved, work


def nested(depth):
    content = zipped({"a.ipynb": work()})
    for _ in range(depth - 1):
        content = zipped({"inner.zip": content})
    return content


def beside_a_good_file(folder, name, content):
    bad, good = collected(lay_out(folder, {f"bad/{name}": content, "good/a.ipynb": work()}))
    assert (good.lesson, good.problem) == ("01_sums", "")
    return bad.problem


def peak_memory(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("name", "limit"), [("a.ipynb", 100), ("a.zip", 200)])
def test_a_file_past_the_limit_is_refused_unread(tmp_path, name, limit):
    lay_out(tmp_path, {f"bad/{name}": b""})
    os.truncate(tmp_path / "bad" / name, limit * limits.MB + 1)
    [submission] = collected(tmp_path)
    assert f"the limit is {limit} MB" in submission.problem
    assert peak_memory(lambda: collected(tmp_path)) < limits.MB


@pytest.mark.parametrize(
    ("limit", "value", "content", "cause"),
    [
        ("NESTING", 3, lambda: nested(4), "inside 3 other zips"),
        ("ARCHIVE_ENTRIES", 9, lambda: zipped(dict.fromkeys("abcdefghij", b"")), "than 9 files"),
        ("FILE_BYTES", 10**5, lambda: zipped({"a.ipynb": b" " * 10**6}), "limit is 0.1 MB"),
        ("STUDENT_BYTES", 10**5, lambda: zipped({"a.ipynb": b" " * 10**6}), "limit of 0.1 MB"),
        ("CELLS", 50, lambda: saved({"cells": [{}] * 51}), "51 cells"),
        ("JSON_VALUES", 999, lambda: saved({"cells": [[]] * 2000}), "999 lines or values"),
        ("SOURCE_CHARACTERS", 5000, lambda: work(answer="#" * 5000), "characters"),
        ("SOURCE_CHARACTERS", 5000, lambda: b"x = 1\n" * 1000, "characters"),
    ],
)
def test_a_limit_refuses_that_file_alone(tmp_path, monkeypatch, limit, value, content, cause):
    monkeypatch.setattr(limits, limit, value)
    assert cause in beside_a_good_file(tmp_path, "a.ipynb", content())


def test_nesting_up_to_the_limit_is_read(tmp_path):
    assert beside_a_good_file(tmp_path, "a.zip", nested(limits.NESTING)) == ""


def test_clutter_past_the_limit_does_not_hide_the_notebook(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "STUDENT_FILES", 5)
    [submission] = handed_in(tmp_path, {f"{i}.txt": b"x" for i in range(9)} | {"z.ipynb": work()})
    assert (submission.lesson, submission.problem) == ("01_sums", "")


def test_a_zip_that_understates_its_size_is_not_unpacked(tmp_path):
    size = 20 * limits.MB
    content = zipped({"a.ipynb": b" " * size}).replace(*(struct.pack("<I", n) for n in (size, 9)))
    assert "could not be read" in beside_a_good_file(tmp_path, "a.zip", content)
    assert peak_memory(lambda: collected(tmp_path)) < 2 * limits.MB


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("external_attr", stat.S_IFLNK << 16, "is a link"),
        ("flag_bits", 1, "password"),
        ("compress_type", ZIP_BZIP2, "packed by a method"),
    ],
)
def test_an_unusual_entry_is_not_opened(tmp_path, field, value, cause):
    content, entry = io.BytesIO(), ZipInfo("a.ipynb")
    with ZipFile(content, "w") as archive:
        archive.writestr(entry, work())
        setattr(entry, field, value)
    assert cause in beside_a_good_file(tmp_path, "a.zip", content.getvalue())


def test_links_and_pipes_are_never_opened(tmp_path):
    lay_out(tmp_path, {"outside/a.ipynb": work()})
    for student in "abc":
        (tmp_path / "class" / student).mkdir(parents=True)
    (tmp_path / "class/a/a.ipynb").symlink_to(tmp_path / "outside/a.ipynb")
    (tmp_path / "class/b/folder").symlink_to(tmp_path / "outside")
    os.mkfifo(tmp_path / "class/c/a.ipynb")
    (tmp_path / "class/d").symlink_to(tmp_path / "outside")
    found = collected(tmp_path / "class")
    assert ["never opened" in s.problem and not s.content for s in found] == [True] * 4


def test_an_entrys_path_reaches_nothing_and_nobody(tmp_path):
    names = ["../a/x.ipynb", "/b/x.ipynb", "c/../a/x.ipynb", "a/x.ipynb", "d\n=/x.ipynb"]
    lay_out(tmp_path, {"in/d.zip": zipped(dict.fromkeys(names, work()))})
    assert [s.student for s in collected(tmp_path / "in/d.zip")] == ["_", "a", "b", "c", "d_="]
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["d.zip", "in"]


def test_memory_does_not_grow_with_the_class(tmp_path):
    notebook = solved()
    notebook["cells"][1]["outputs"] = [{"data": {"image/png": "A" * limits.MB}}]
    files = dict.fromkeys((f"{i}/a.ipynb" for i in range(40)), saved(notebook))
    lay_out(tmp_path, {"d.zip": zipped(files)})
    with collect(tmp_path / "d.zip", course()) as batch:
        lessons = []
        assert peak_memory(lambda: lessons.extend(s.lesson for s in batch)) < 8 * limits.MB
    assert lessons == ["01_sums"] * 40
