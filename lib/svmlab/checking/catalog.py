"""Find an exercise's data, which lies in `checks/<lesson>/<function>.json`."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from svmlab.checking.spec import Spec

PACKAGED = Path(__file__).parent.parent / "checks"
FOLDER_VARIABLE = "SVMLAB_CHECKS"  # An instructor's edited course sets this to its own data.

_in_use: dict[str, Spec] = {}


def use(specs: Iterable[Spec]) -> None:
    """Check against `specs` from now on, in place of any files of the same names."""
    _in_use.clear()
    _in_use.update((spec.name, spec) for spec in specs)


def find(name: str) -> Spec | None:
    """The exercise whose function is called `name`."""
    if name in _in_use:
        return _in_use[name]
    paths = _folder().glob(f"*/{name}.json") if name.isidentifier() else []
    return next(map(_load, paths), None)


def of_lesson(lesson: str) -> list[Spec]:
    """The exercises of `lesson`, in the order in which they come."""
    return sorted(map(_load, (_folder() / lesson).glob("*.json")), key=lambda spec: spec.position)


def _folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE, PACKAGED))


@cache
def _load(path: Path) -> Spec:
    return Spec.from_json(path.read_text(encoding="utf-8"))
