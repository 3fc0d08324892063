"""A known mistake as a student would have typed it: one function, under the exercise's name."""

import ast
import dis
import inspect
import sys
import textwrap
from collections.abc import Callable
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

PACKAGES = {"numpy", "scipy", "cvxpy", "sklearn", "svmlab", *sys.stdlib_module_names}

Helpers = dict[str, tuple[object, ast.stmt]]  # name: the value, and the statement that makes it


class NotStandalone(Exception):
    """The function needs something that cannot be written into a notebook."""


def standalone(function: Callable[..., Any], name: str) -> str:
    """Source that defines `function` as `name`. Its helpers and constants go inside it."""
    imports: set[str] = set()
    helpers: Helpers = {}
    definition = _definition(function, name)
    _gather(function, imports, helpers)
    hidden = helpers.keys() & {*function.__code__.co_varnames, *function.__code__.co_cellvars}
    if hidden or helpers.keys() & _in_defaults(definition):
        raise NotStandalone(f"The helpers of {function.__name__} cannot go inside it.")
    definition.body[:0] = [statement for _, statement in helpers.values()]
    return "\n\n\n".join(filter(None, ["\n".join(sorted(imports)), ast.unparse(definition)]))


def _gather(
    function: Callable[..., Any],
    imports: set[str],
    helpers: Helpers,
) -> None:
    """Collect what the function takes from outside itself, and what that takes in turn."""
    used = _globals(function.__code__) | _in_defaults(_definition(function, "_"))
    outside = {name: value for name, value in function.__globals__.items() if name in used}
    for name, value in (outside | dict(inspect.getclosurevars(function).nonlocals)).items():
        if line := _import(name, value):
            imports.add(line)
        elif name in helpers:
            if helpers[name][0] is not value:
                raise NotStandalone(f"Two different helpers are called {name}.")
        elif isinstance(value, FunctionType):
            helpers[name] = value, _definition(value, name)
            _gather(value, imports, helpers)
            helpers[name] = helpers.pop(name)  # after what its defaults need
        else:
            helpers[name] = value, ast.parse(f"{name} = {_literal(value)}").body[0]


def _globals(code: CodeType) -> set[str]:
    loads = ("LOAD_GLOBAL", "LOAD_NAME")
    names = {step.argval for step in dis.get_instructions(code) if step.opname in loads}
    return names.union(*(_globals(c) for c in code.co_consts if isinstance(c, CodeType)))


def _import(name: str, value: object) -> str:
    """The import that gives a student `value` as `name`, if there is one."""
    if isinstance(value, ModuleType):
        module, line = value.__name__, f"import {value.__name__}"
        if not _students_have(module):
            raise NotStandalone(f"Students do not have {module}.")
        return line if module == name else f"{line} as {name}"
    module, own = getattr(value, "__module__", None) or "", getattr(value, "__name__", "")
    if not _students_have(module) or getattr(sys.modules.get(module), own, ...) is not value:
        return ""
    return f"from {module} import {own}" + (f" as {name}" if own != name else "")


def _students_have(module: str) -> bool:
    return module.partition(".")[0] in PACKAGES


def _definition(function: Callable[..., Any], name: str) -> ast.FunctionDef:
    """The function's tree under another name, without decorators, docstring and annotations."""
    try:
        lines = inspect.getsource(function.__code__)
        tree = ast.parse(textwrap.dedent(lines)).body[0]
    except (AttributeError, OSError, SyntaxError) as error:
        raise NotStandalone(f"{function!r} has no source of its own.") from error
    if not isinstance(tree, ast.FunctionDef) or tree.name != function.__code__.co_name:
        raise NotStandalone(f"{function!r} is not written with def.")
    tree.name, tree.decorator_list = name, []
    if ast.get_docstring(tree) and len(tree.body) > 1:
        del tree.body[0]
    arguments, keywords = tree.args, function.__kwdefaults__ or {}
    arguments.defaults = list(map(_default, arguments.defaults, function.__defaults__ or ()))
    arguments.kw_defaults = [
        written and _default(written, keywords[argument.arg])
        for argument, written in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    ]
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return tree


def _default(written: ast.expr, value: object) -> ast.expr:
    """A default argument: a function as it was written, and anything else by its value."""
    if callable(value):
        return written
    return ast.parse(_literal(value), mode="eval").body


def _in_defaults(definition: ast.FunctionDef) -> set[str]:
    """The names that the default arguments need."""
    defaults = filter(None, [*definition.args.defaults, *definition.args.kw_defaults])
    return set().union(*(_globals(compile(ast.unparse(d), "", "eval")) for d in defaults))


def _literal(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"__import__('numpy').array({_literal(value.tolist())})"
    if isinstance(value, float):
        return repr(float(value)) if np.isfinite(value) else f"float('{value}')"
    try:
        ast.literal_eval(repr(value))
    except (ValueError, SyntaxError):
        raise NotStandalone(f"{value!r} cannot be written as a literal.") from None
    return repr(value)
