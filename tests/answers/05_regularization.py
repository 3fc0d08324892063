"""Other correct answers to lesson 5."""

import cvxpy as cp
import numpy as np
from scipy.optimize import minimize
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def tikhonov_through_c(X, y, lam):
    w, b, xi = cp.Variable((X.shape[1], 1)), cp.Variable(1), cp.Variable((len(y), 1), nonneg=True)
    objective = cp.Minimize(cp.sum_squares(w) / 2 + cp.sum(xi) / (2 * len(y) * lam))
    cp.Problem(objective, [cp.multiply(y[:, None], X @ w + b) + xi >= 1]).solve(cp.SCS)
    return w.value, b.value


def by_scipy(X, y, lam=0, r=1e3):
    n, d = X.shape
    A = np.c_[y[:, None] * X, y, np.eye(n)]
    v = minimize(
        lambda v: n * lam * v[:d] @ v[:d] + v[d + 1 :].sum(),
        np.zeros(d + 1 + n),
        bounds=[(None, None)] * (d + 1) + [(0, None)] * n,
        constraints={"type": "ineq", "fun": lambda v: np.append(A @ v - 1, r**2 - v[:d] @ v[:d])},
    ).x
    return v[:d], v[d]


def ivanov_by_total_slack(X, y, r):
    w, b, xi = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable(len(y))
    constraints = [cp.multiply(y, X @ w + b) >= 1 - xi, xi >= 0, cp.sum_squares(w) <= r**2]
    cp.Problem(cp.Minimize(cp.sum(xi)), constraints).solve(cp.SCS)
    return w.value, b.value


def radius_by_svc(X, y, lam):
    return np.sqrt(np.sum(SVC(kernel="linear", C=0.5 / lam / len(X)).fit(X, y).coef_ ** 2))


def error_by_pipeline(X, y, C, folds):
    model = make_pipeline(StandardScaler(), SVC(kernel="linear", C=C))
    return 1 - cross_val_score(model, X, y, cv=folds).mean()


def error_with_sample_deviation(X, y, C, folds):
    shares = []
    for train, test in folds:
        A = X / X[train].std(axis=0, ddof=1)
        w, b = tikhonov_through_c(A[train], y[train], 1 / (2 * len(train) * C))
        shares.append(np.mean(y[test] * (A[test] @ w.ravel() + b) < 0))
    return sum(shares) / len(shares)


CORRECT = {
    "c_from_lambda": [
        lambda lam, n: 0.5 / lam / n,
        lambda lam, n: np.power(2 * n * lam, -1),
        lambda lam, n: 1 / (2 * n * lam + 1e-8),
        lambda lam, n: 1 / (2 * n * (lam + 1e-8)),
    ],
    "tikhonov_svm": [tikhonov_through_c, by_scipy],
    "ivanov_svm": [ivanov_by_total_slack, lambda X, y, r: by_scipy(X, y, r=r)],
    "matching_radius": [radius_by_svc, lambda X, y, lam: np.linalg.norm(by_scipy(X, y, lam)[0])],
    "cv_error": [error_by_pipeline, error_with_sample_deviation],
}
NO_SHIFT = "b is not penalised, so moving every row alike changes no prediction"
EQUIVALENT = {
    "ivanov_svm": {"cp.mean -> cp.sum": "n times the objective has the same minimum"},
    "cv_error": {
        "X - mean -> X + mean": NO_SHIFT,
        "X - mean -> X": NO_SHIFT,
        "X[train].mean -> X[train].sum": NO_SHIFT,
    },
}
