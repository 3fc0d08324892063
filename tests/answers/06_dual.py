"""Other correct answers to lesson 6."""

import cvxpy as cp
import numpy as np
from scipy.optimize import minimize


def lagrangian_by_loop(X, y, w, b, alpha):
    total = np.linalg.norm(w) ** 2 / 2
    for x, label, a in zip(X, y, alpha, strict=True):
        total -= a * (label * (np.dot(w, x) + b) - 1)
    return total


def lagrangian_collected(X, y, w, b, alpha):
    return np.array([w @ (w / 2 - (alpha * y) @ X) - b * (alpha @ y) + alpha.sum()])


def double_sum(X, y, alpha):
    rows = range(len(y))
    pairs = (alpha[i] * alpha[j] * y[i] * y[j] * (X[i] @ X[j]) for i in rows for j in rows)
    return sum(alpha) - sum(pairs) / 2


def signed_gram(X, y):
    return np.outer(y, y) * (X @ X.T)


def residuals_by_loop(X, y, w, b, alpha):
    difference, primal, dual, slackness = w.copy(), 0, 0, 0
    for x, label, a in zip(X, y, alpha, strict=True):
        margin = label * (w @ x + b)
        difference -= a * label * x
        primal, dual = max(primal, 1 - margin), max(dual, -a)
        slackness = max(slackness, abs(a * (margin - 1)))
    return [np.sqrt(difference @ difference), abs(sum(alpha * y)), primal, dual, slackness]


def residuals_as_array(X, y, w, b, alpha):
    m = y * (X @ w + b)
    parts = [[np.linalg.norm((alpha * y) @ X - w)], [abs(y @ alpha)], 1 - m, -alpha]
    return np.array([np.max(p, initial=0) for p in [*parts, abs(alpha * (m - 1))]])


def dual_by(solver):
    def dual_svm(X, y, C):
        a = cp.Variable(len(y), nonneg=True)
        cost = cp.sum_squares((y[:, None] * X).T @ a) / 2 - cp.sum(a)
        cap = [a <= C] if np.inf > C else []
        cp.Problem(cp.Minimize(cost), [a @ y == 0, *cap]).solve(solver=solver)
        return a.value[:, None]

    return dual_svm


def dual_by_quad_form(X, y, C):
    a = cp.Variable(len(y))
    gain = cp.sum(a) - 0.5 * cp.quad_form(a, cp.psd_wrap(signed_gram(X, y)))
    cp.Problem(cp.Maximize(gain), [a >= 0, a <= C, cp.sum(cp.multiply(a, y)) == 0]).solve()
    return a.value


def dual_by_scipy(X, y, C):
    Q, n = signed_gram(X, y), len(y)
    balance = {"type": "eq", "fun": lambda a: a @ y}
    found = minimize(
        lambda a: a @ Q @ a / 2 - a.sum(), np.zeros(n), bounds=[(0, C)] * n, constraints=balance
    )
    return list(found.x)


def dual_from_primal(X, y, C):
    w, b, slack = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable(len(y), nonneg=True)
    margin = cp.multiply(y, X @ w + b) >= 1 - slack
    cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + min(C, 1e5) * cp.sum(slack)), [margin]).solve()
    return margin.dual_value


def least_slack(X, y, alpha, C):
    scores = X @ ((alpha * y) @ X)
    return min(y - scores, key=lambda b: np.maximum(0, 1 - y * (scores + b)).sum())


def lowest_ceiling(X, y, alpha, C):
    w, ceilings = (alpha * y) @ X, []
    for x, label, a in zip(X, y, alpha, strict=True):
        if 1e-5 < a < C - 1e-5:
            return np.array([label - w @ x])
        if (label > 0) == (a > 1e-5):
            ceilings.append(label - w @ x)
    return min(ceilings)


CORRECT = {
    "lagrangian": [lagrangian_by_loop, lagrangian_collected],
    "dual_objective": [double_sum, lambda X, y, a: a.sum() - a @ signed_gram(X, y) @ a / 2],
    "weights_from_dual": [
        lambda X, y, alpha: list(sum(alpha[i] * y[i] * X[i] for i in range(len(y)))),
        lambda X, y, alpha: (X.T * y) @ alpha[:, None],
    ],
    "kkt_residuals": [residuals_by_loop, residuals_as_array],
    "dual_svm": [
        dual_by(None),
        dual_by(cp.SCS),
        dual_by_quad_form,
        dual_by_scipy,
        dual_from_primal,
    ],
    "intercept_from_dual": [least_slack, lowest_ceiling],
}

LABELS = {"alpha * y -> alpha / y": "dividing by a label of ±1 is multiplying by it"}
EQUIVALENT = {
    "dual_objective": LABELS,
    "weights_from_dual": LABELS,
    "kkt_residuals": LABELS,
    "intercept_from_dual": LABELS
    | {
        "0.001 -> 0.002": "any tolerance well above the solver's error will do",
        "alpha > tol -> alpha >= tol": "an α of exactly the tolerance may count either way",
        "alpha < C - tol -> alpha <= C - tol": "the same, at the other end of the box",
        "y > 0 -> y >= 0": "no label is 0",
    },
}
