"""The import rules of docs/architecture.md, read from that page's table."""

import ast
import re
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/architecture.md").read_text("utf-8")
ROWS = re.findall(r"^\| `svm\w+\.(\w+)` \|.*\|(.*)\|$", PAGE, re.M)
RULES = {part: set(re.findall(r"\w+", allowed)) for part, allowed in ROWS}


def names_used(path, package):
    """What a file imports, anywhere in its code, and what it reaches as `svmlab.name`."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "svmlab":
            yield f"svmlab.{node.attr}"


def imports():
    """Each part, with the names that it uses from outside itself."""
    stub = names_used(ROOT / "lib/svmlab/__init__.pyi", "svmlab")
    exported = {f"svmlab.{name.split('.')[-1]}": name for name in stub}
    found = {}
    for root in (ROOT / "lib", ROOT / "autograder"):
        for path in root.glob("svm*/**/*.py"):
            folders = path.relative_to(root).with_suffix("").parts
            names = {exported.get(name, name) for name in names_used(path, ".".join(folders[:-1]))}
            found.setdefault(folders[1], set()).update(names)
    del found["__init__"]
    return found


def test_each_part_imports_only_what_its_row_allows():
    found = imports()
    assert found.keys() == RULES.keys()
    for part, names in found.items():
        ours = {name.split(".")[1] for name in names if re.match(r"svm\w+\.[a-z]", name)}
        assert ours - {part} <= RULES[part], part


def test_a_row_names_only_rows_above_it():
    above = set()
    for part, allowed in RULES.items():
        assert allowed <= above, part
        above.add(part)


def test_a_fit_loads_no_plotting_notebook_or_modelling_library():
    code = "import svmlab, sys; svmlab.fit_hard_margin([[0], [1]], [-1, 1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded
    assert not {"matplotlib", "IPython", "cvxpy", "sklearn", "pandas", "svmgrade"} & set(loaded)
