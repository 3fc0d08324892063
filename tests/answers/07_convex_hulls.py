"""Other correct answers to lesson 7."""

import cvxpy as cp
import numpy as np
from scipy.optimize import linprog, minimize, nnls


def member_by_linprog(z, P):
    return linprog(np.zeros(len(P)), A_eq=np.vstack([P.T, np.ones(len(P))]), b_eq=[*z, 1]).success


def member_by_nnls(z, P):
    return nnls(np.vstack([P.T, np.ones(len(P))]), np.append(z, 1))[1] < 1e-8


def member_by_distance(z, P):
    a = cp.Variable(len(P), nonneg=True)
    return cp.Problem(cp.Minimize(cp.sum_squares(a @ P - z)), [cp.sum(a) == 1]).solve() < 1e-6


def split_by_loop(alpha):
    total = sum(alpha)
    return [total / 2, [2 * a / total for a in alpha]]


def scale_by_class(X, y, alpha_bar):
    p, q = (np.average(X[y == k], axis=0, weights=alpha_bar[y == k]) for k in (1, -1))
    return 2 / np.linalg.norm(p - q) ** 2


def scale_by_gram(X, y, alpha_bar):
    return alpha_bar.sum() / (alpha_bar @ (np.outer(y, y) * (X @ X.T)) @ alpha_bar)


def ends(X, y, weights):
    return np.array([(weights * (y == k)) @ X for k in (1, -1)])


def nearest_by(cost, solver=None):
    def nearest(X, y, cap=1):
        a = cp.Variable(len(y), nonneg=True)
        rules = [cp.sum(a) == 2, a @ y == 0, a <= cap]
        cp.Problem(cp.Minimize(cost(X.T @ cp.multiply(a, y))), rules).solve(solver=solver)
        return ends(X, y, a.value)

    return nearest


def nearest_by_scipy(X, y, cap=1):
    totals = {"type": "eq", "fun": lambda a: [a[y > 0].sum() - 1, a[y < 0].sum() - 1]}
    found = minimize(
        lambda a: np.sum(((a * y) @ X) ** 2),
        np.full(len(y), 2 / len(y)),
        bounds=[(0, cap)] * len(y),
        constraints=totals,
    )
    return ends(X, y, found.x).tolist()


def bisector_by_norms(p, q):
    squared = np.linalg.norm(p - q) ** 2
    return 2 * (p - q) / squared, (q @ q - p @ p) / squared


def bisector_by_least_squares(p, q):
    w = np.linalg.lstsq((p - q)[None], [2.0])[0]
    return w[:, None], np.array([1 - w @ p])


NEAREST = [
    nearest_by(cp.sum_squares),
    nearest_by(cp.norm),
    nearest_by(cp.sum_squares, cp.SCS),
    nearest_by_scipy,
]
CORRECT = {
    "in_convex_hull": [member_by_linprog, member_by_nnls, member_by_distance],
    "split_scale": [
        split_by_loop,
        lambda a: (0.5 * np.linalg.norm(a, 1), a / a.mean() * 2 / len(a)),
    ],
    "best_scale": [scale_by_class, scale_by_gram],
    "nearest_hull_points": NEAREST,
    "bisector": [bisector_by_norms, bisector_by_least_squares],
    "reduced_hull_points": NEAREST,
}
SOLVERS = ["in_convex_hull", "nearest_hull_points", "reduced_hull_points"]

SAME_PAIR = {
    "cp.sum_squares -> cp.norm": "a length and its square have the same minimisers",
    "y == 1 -> y >= 1": "no label is above 1",
    "y == -1 -> y <= -1": "no label is below -1",
}
EQUIVALENT = {
    "in_convex_hull": {
        "0 -> 1 (#2)": "any constant objective will do",
        "problem.status == 'optimal' -> problem.status >= 'optimal'": (
            "the other possible status, 'infeasible', sorts before it"
        ),
        "cp.Minimize -> cp.Maximize": "the objective is constant",
    },
    "best_scale": {"alpha_bar * y -> alpha_bar / y": "dividing by ±1 is multiplying by it"},
    "nearest_hull_points": SAME_PAIR,
    "reduced_hull_points": SAME_PAIR,
}
