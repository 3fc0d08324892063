"""Other correct answers to lesson 4."""

import cvxpy as cp
import numpy as np
from scipy.optimize import minimize


def slacks_in_a_loop(X, y, w, b):
    return [max(0, 1 - label * (np.dot(w, x) + b)) for x, label in zip(X, y, strict=True)]


def slacks_as_a_column(X, y, w, b):
    return np.clip(1 - y[:, None] * (X @ w[:, None] + b), 0, None)


def objective_in_a_loop(X, y, w, b, C):
    return sum(v**2 for v in w) / 2 + sum(C * xi for xi in slacks_in_a_loop(X, y, w, b))


def objective_by_mask(X, y, w, b, C):
    m = y * (X @ w + b)
    return np.linalg.norm(w) ** 2 / 2 + C * (1 - m[m < 1]).sum()


def by_hinge(X, y, C):
    w, b = cp.Variable((X.shape[1], 1)), cp.Variable(1)
    loss = cp.sum(cp.pos(1 - cp.multiply(y[:, None], X @ w + b)))
    cp.Problem(cp.Minimize(cp.norm(w) ** 2 / (2 * C) + loss)).solve(cp.SCS)
    return w.value, b.value


def by_scipy(X, y, C):
    n, d = X.shape
    A = np.c_[y[:, None] * X, y, np.eye(n)]
    v = minimize(
        lambda v: v[:d] @ v[:d] / 2 + C * v[d + 1 :].sum(),
        np.zeros(d + 1 + n),
        bounds=[(None, None)] * (d + 1) + [(0, None)] * n,
        constraints={"type": "ineq", "fun": lambda v: A @ v - 1},
    ).x
    return list(v[:d]), v[d]


def kinds_by_isclose(X, y, w, b, tol):
    m = y * (X @ w + b)
    kinds = np.where(m < 0, "wrong", np.where(m < 1, "inside", "outside")).astype(object)
    kinds[np.isclose(m, 1, atol=tol)] = "edge"
    return kinds


def kinds_by_counting_borders(X, y, w, b, tol):
    words = ["wrong", "inside", "edge", "outside"]
    return tuple(words[sum([m >= 0, m >= 1 - tol, m > 1 + tol])] for m in y * (X @ w + b))


CORRECT = {
    "slacks": [slacks_in_a_loop, slacks_as_a_column],
    "soft_margin_objective": [objective_in_a_loop, objective_by_mask],
    "soft_margin_svm": [by_hinge, by_scipy],
    "point_kinds": [kinds_by_isclose, kinds_by_counting_borders],
    "recitation_svm": [
        lambda X, y, C: by_hinge(X, y, C / (2 * len(y))),
        lambda X, y, C: by_scipy(X, y, C / (2 * len(y))),
    ],
}
EQUIVALENT = {"point_kinds": {"m > 1 -> m >= 1": "a margin of 1 has already been called edge"}}
