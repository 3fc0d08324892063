"""Mechanical mutations of a function: one operator, constant, term or constraint at a time."""

import ast
import copy

OPERATORS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
COMPARISONS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
PAIRS = ["min max", "minimum maximum", "argmin argmax", "sum mean", "any all", "zeros ones"]
NAMES = {a: b for pair in PAIRS for a, b in (pair.split(), pair.split()[::-1])}
NAMES |= {"sum_squares": "norm", "pos": "abs", "Minimize": "Maximize", "Maximize": "Minimize"}


def changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def replacements(node):
    match node:
        case ast.BinOp(left, op, right):
            if type(op) in OPERATORS:
                yield changed(node, op=OPERATORS[type(op)]())
            yield from (left, right)
        case ast.BoolOp(op, values):
            yield changed(node, op=OPERATORS[type(op)]())
            yield from values
        case ast.AugAssign(op=op) if type(op) in OPERATORS:
            yield changed(node, op=OPERATORS[type(op)]())
            yield ast.Pass()
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Compare(ops=[op]):
            yield from (changed(node, ops=[other()]) for other in COMPARISONS.get(type(op), []))
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield ast.Constant(2 * value or 1)
        case ast.List(items) if items:
            yield from (changed(node, elts=items[:i] + items[i + 1 :]) for i in range(len(items)))
        case ast.Attribute(attr=name) if name in NAMES:
            yield changed(node, attr=NAMES[name])


def mutants(source):
    """Pairs of a description, "old -> new", and the source with that one change."""
    tree, seen = ast.parse(source), {}
    for index, node in enumerate(ast.walk(tree)):
        for new in replacements(node):
            clone = copy.deepcopy(tree)
            target = list(ast.walk(clone))[index]
            label = f"{ast.unparse(node)} -> {ast.unparse(new)}"
            target.__class__ = type(new)
            vars(target).update(vars(copy.deepcopy(new)))
            seen[label] = seen.get(label, 0) + 1
            yield label + (f" (#{seen[label]})" if seen[label] > 1 else ""), ast.unparse(clone)
