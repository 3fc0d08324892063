"""The lessons' figures, one module a topic: `figures.geometry.components()`.

A module placed in this folder is found by its name, and loaded when it is first used.
"""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def __dir__() -> list[str]:
    return [module.name for module in iter_modules(__path__)]


def __getattr__(topic: str) -> ModuleType:
    if topic not in __dir__():
        raise AttributeError(f"There are no figures on {topic!r}. Try {', '.join(__dir__())}.")
    return import_module(f"{__name__}.{topic}")
