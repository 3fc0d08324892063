"""Other correct answers to lesson 3."""

import cvxpy as cp
import numpy as np
from scipy.optimize import linprog, minimize


def canonical_by_absolute_score(X, y, w, b):
    least = min(abs(np.dot(w, x) + b) for x in X)
    return [v / least for v in w], b / least


def canonical_stacked(X, y, w, b):
    v = np.append(w, b)
    v = v / (y * (np.c_[X, np.ones(len(X))] @ v)).min()
    return v[:-1, None], v[-1:]


def program_in_lists(X, y):
    d = X.shape[1]
    P = [[float(i == j < d) for j in range(d + 1)] for i in range(d + 1)]
    G = [[-label * v for v in [*x, 1]] for x, label in zip(X, y, strict=True)]
    return P, [0] * (d + 1), G, [-1] * len(y)


def program_by_class_and_rescaled(X, y):
    A = np.c_[X, np.ones(len(X))]
    P = 2 * np.eye(A.shape[1])
    P[-1, -1] = 0
    G = np.vstack([-A[y > 0], A[y < 0]])
    return P, np.zeros((len(P), 1)), 3 * G, np.full((len(y), 1), -3)


def svm_by_norm(X, y):
    w, b = cp.Variable((X.shape[1], 1)), cp.Variable(1)
    sides = [X[y > 0] @ w + b >= 1, X[y < 0] @ w + b <= -1]
    problem = cp.Problem(cp.Minimize(cp.norm(w)), sides)
    problem.solve(cp.SCS)
    return (w.value, b.value) if problem.status == cp.OPTIMAL else None


def svm_by_scipy(X, y):
    A = y[:, None] * np.c_[X, np.ones(len(X))]
    start = linprog(np.zeros(A.shape[1]), -A, -np.ones(len(A)), bounds=(None, None))
    if not start.success:
        return None
    constraint = {"type": "ineq", "fun": lambda v: A @ v - 1}
    v = minimize(lambda v: v[:-1] @ v[:-1], start.x, constraints=constraint).x
    return v[:-1], v[-1]


def margin_by_maximising(X, y, p):
    w, b, M = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable()
    q = 1 / (1 - 1 / p) if p > 1 else "inf"
    constraints = [cp.multiply(y, X @ w + b) >= M, cp.norm(w, q) <= 1]
    return cp.Problem(cp.Maximize(M), constraints).solve(cp.SCS)


def margin_between_hulls(X, y, p):
    a = cp.Variable(len(y), nonneg=True)
    gap = cp.norm((X.T * y) @ a, p)
    return cp.Problem(cp.Minimize(gap), [y @ a == 0, cp.sum(a) == 2]).solve() / 2


def canonical_with_a_guard(X, y, w, b):
    least = np.min(y * (X @ w + b)) + 1e-8
    return w / least, b / least


CORRECT = {
    "canonical_form": [canonical_by_absolute_score, canonical_stacked, canonical_with_a_guard],
    "qp_matrices": [program_in_lists, program_by_class_and_rescaled],
    "hard_margin_svm": [svm_by_norm, svm_by_scipy],
    "on_margin": [
        lambda X, y, w, b, tol: np.where(np.isclose(y * (X @ w + b), 1, atol=tol)),
        lambda X, y, w, b, tol: {i for i, x in enumerate(X) if abs(w @ x + b - y[i]) <= tol},
    ],
    "max_margin_in_norm": [margin_by_maximising, margin_between_hulls],
}
SOLVERS = ["qp_matrices", "max_margin_in_norm"]
SAME_MINIMUM = "an increasing function of ‖w‖ is least at the same w"
EQUIVALENT = {
    "hard_margin_svm": {
        "0.5 * cp.sum_squares(w) -> cp.sum_squares(w)": SAME_MINIMUM,
        "0.5 -> 1.0": SAME_MINIMUM,
        "cp.sum_squares -> cp.norm": SAME_MINIMUM,
    },
    "max_margin_in_norm": {
        "X @ w + b -> X @ w - b": "b is free, and is not returned",
        "p == 1 -> p <= 1": "p is at least 1",
    },
}
