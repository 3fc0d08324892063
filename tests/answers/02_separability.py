"""Other correct answers to the exercises of lesson 2."""

import cvxpy as cp
import numpy as np
from scipy.optimize import linprog


def lifted(X, y):
    return y[:, None] * np.column_stack([X, np.ones(len(X))])


def margin_by_loop(X, y, w, b):
    least = float("inf")
    for i in range(len(X)):
        least = min(least, y[i] * (np.dot(w, X[i]) + b) / np.sqrt(np.dot(w, w)))
    return least


def separator_by_linprog(X, y):
    found = linprog(np.zeros(X.shape[1] + 1), -lifted(X, y), -np.ones(len(y)), bounds=(None, None))
    return (found.x[:-1], found.x[-1]) if found.success else None


def separator_with(objective, floor, solver=None):
    def find(X, y):
        w, b = cp.Variable((X.shape[1], 1)), cp.Variable(1)
        rows = [y[i] * (X[i] @ w + b) >= floor for i in range(len(y))]
        problem = cp.Problem(cp.Minimize(objective(w)), rows)
        problem.solve(solver=solver)
        return [w.value, b.value] if problem.status == cp.OPTIMAL else None

    return find


def shuffled_perceptron(X, y, max_epochs):
    A, u, rng = lifted(X, y), np.zeros(X.shape[1] + 1), np.random.default_rng(0)
    for _ in range(max_epochs):
        for a in rng.permutation(A):
            if a @ u <= 0:
                u += a
        if (A @ u > 0).all():
            return u[:-1], u[-1]


def perceptron_with_small_steps(X, y, max_epochs):
    w, b, epoch, mistakes = [0.0] * X.shape[1], 0, 0, 1
    while mistakes and epoch < max_epochs:
        epoch, mistakes = epoch + 1, 0
        for i in reversed(range(len(y))):
            if np.sign(np.dot(w, X[i]) + b) != y[i]:
                w, b, mistakes = w + 0.25 * y[i] * X[i], b + 0.25 * y[i], mistakes + 1
    return None if mistakes else (w, b)


CORRECT = {
    "predict": [
        lambda X, w, b: 2 * (X @ w >= -b) - 1,
        lambda X, w, b: [-1 if np.dot(x, w) + b < 0 else 1 for x in X],
    ],
    "functional_margins": [
        lambda X, y, w, b: lifted(X, y) @ np.append(w, b),
        lambda X, y, w, b: np.diag(y) @ (X @ w[:, None] + b),
    ],
    "geometric_margin": [
        margin_by_loop,
        lambda X, y, w, b: np.sort(lifted(X, y) @ np.append(w, b))[:1] / np.linalg.norm(w),
    ],
    "find_separator": [
        separator_by_linprog,
        separator_with(cp.sum_squares, 1),
        separator_with(lambda w: 0, 0.01),
        separator_with(lambda w: 0, 1, cp.SCS),
    ],
    "perceptron": [shuffled_perceptron, perceptron_with_small_steps],
    "mistake_bound": [
        lambda radius, margin: radius * radius / (margin * margin),
        lambda radius, margin: np.exp(2 * (np.log(radius) - np.log(margin))),
    ],
}

SOLVERS = ["find_separator", "perceptron"]

EQUIVALENT = {
    "find_separator": {
        "0 -> 1": "Any constant objective asks only for a feasible point.",
        "cp.Minimize -> cp.Maximize": "The objective is constant.",
        "1 -> 2 (#2)": "Any positive right-hand side gives a separator.",
    },
    "perceptron": {
        "True -> False (#2)": "`X` and `y` have the same length.",
    },
}
