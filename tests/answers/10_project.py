"""Other correct answers to lesson 10."""

import math
from collections import Counter

import cvxpy as cp
import numpy as np
from scipy.spatial.distance import cdist
from scipy.stats import mannwhitneyu
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def holdout_by_quota(y, order, fraction):
    quota, rows = {label: fraction * count for label, count in Counter(y).items()}, []
    for row in order:
        if quota[y[row]] > 0:
            quota[y[row]] -= 1
            rows.append(row)
    return rows


def holdout_as_a_set(y, order, fraction):
    groups = [[row for row in order if y[row] == label] for label in set(y)]
    return {row for rows in groups for row in rows[: math.ceil(len(rows) * fraction)]}


def standardise_with_a_scaler(X_train, X_test):
    scaler = StandardScaler().fit(X_train)
    return scaler.transform(X_train), scaler.transform(X_test)


def standardise_by_column(X_train, X_test):
    results = [X_train.copy(), X_test.copy()]
    for k, column in enumerate(X_train.T):
        for Z in results:
            Z[:, k] = (Z[:, k] - np.mean(column)) / (np.std(column) or 1)
    return results


def standardise_with_a_guard(X_train, X_test):
    variance = X_train.var(axis=0)
    deviation = np.where(variance < 1e-8, 1, np.sqrt(variance + 1e-8)) + 1e-8
    return [(X - X_train.mean(axis=0)) / deviation for X in (X_train, X_test)]


def setting_from_tuples(errors, Cs, gammas):
    pairs = np.ndindex(errors.shape[:2])
    return min((sum(errors[i, j]), Cs[i], gammas[j]) for i, j in pairs)[1:]


def setting_from_means(errors, Cs, gammas):
    means = errors.mean(axis=-1)
    i, j = np.argwhere(means == means.min())[0]
    return np.array([Cs[i], gammas[j]])


def rates_from_a_table(y, scores, threshold):
    tn, fp, fn, tp = confusion_matrix(y, np.where(scores < threshold, -1, 1)).ravel()
    return [tp / (tp + fn), tn / (tn + fp), tp / (tp + fp)]


def rates_by_counting(y, scores, threshold):
    n = Counter((label, score >= threshold) for label, score in zip(y, scores, strict=True))
    right = np.array([n[1, True], n[-1, False], n[1, True]])
    return right / (right + np.array([n[1, False], n[-1, True], n[-1, True]]))


def rates_with_guards(y, scores, threshold):
    (tn, fp), (fn, tp) = confusion_matrix(y > 0, scores >= threshold - 1e-8)
    return tp / (tp + fn + 1e-8), tn / (tn + fp + 1e-8), tp / (tp + fp + 1e-8)


def area_with_a_guard(y, scores):
    leads = np.subtract.outer(scores[y > 0], scores[y < 0])
    return np.where(np.abs(leads) <= 1e-8, 0.5, leads > 0).mean()


def area_from_ranks(y, scores):
    return mannwhitneyu(scores[y == 1], scores[y == -1]).statistic / sum(y == 1) / sum(y == -1)


def weighted_with_slacks(X, y, C_neg, C_pos):
    w, b, xi = cp.Variable(X.shape[1]), cp.Variable(1), cp.Variable(len(y), nonneg=True)
    cost = C_neg * cp.sum(xi[y == -1]) + C_pos * cp.sum(xi[y == 1])
    constraints = [cp.multiply(y, X @ w + b) >= 1 - xi]
    cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + cost), constraints).solve()
    return w.value, b.value


def weighted_by_class(X, y, C_neg, C_pos):
    w, b = cp.Variable((X.shape[1], 1)), cp.Variable()
    cost = C_pos * cp.sum(cp.pos(1 - X[y > 0] @ w - b))
    cost += C_neg * cp.sum(cp.pos(1 + X[y < 0] @ w + b))
    cp.Problem(cp.Minimize(cp.sum_squares(w) + 2 * cost)).solve(solver=cp.SCS)
    return w.value, b.value


def rest_with_svc(X, y, C, X_new):
    scores = {k: SVC(kernel="linear", C=C).fit(X, y == k).decision_function(X_new) for k in set(y)}
    return [int(max(scores, key=lambda k: scores[k][row])) for row in range(len(X_new))]


def rest_with_cvxpy(X, y, C, X_new):
    planes = [weighted_with_slacks(X, 2 * (y == k) - 1, C, C) for k in np.unique(y)]
    return np.unique(y)[np.argmax([X_new @ w + b for w, b in planes], axis=0)]


def scores_as_a_row(support_vectors, dual_coef, intercept, gamma, X_new):
    return dual_coef @ np.exp(-gamma * cdist(support_vectors, X_new, "sqeuclidean")) + intercept


def scores_in_a_loop(support_vectors, dual_coef, intercept, gamma, X_new):
    pairs = list(zip(dual_coef.ravel(), support_vectors, strict=True))
    return [
        intercept[0] + sum(v * math.exp(-gamma * math.dist(x, z) ** 2) for v, x in pairs)
        for z in X_new
    ]


def svr_with_slacks(X, y, C, epsilon):
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    over, under = cp.Variable(len(y), nonneg=True), cp.Variable(len(y), nonneg=True)
    constraints = [y - X @ w - b <= epsilon + over, X @ w + b - y <= epsilon + under]
    cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + C * cp.sum(over + under)), constraints).solve()
    return w.value, b.value


def svr_through_the_dual(X, y, C, epsilon):
    v = cp.Variable(len(y))
    balance = cp.sum(v) == 0
    value = y @ v - epsilon * cp.norm1(v) - cp.sum_squares(X.T @ v) / 2
    cp.Problem(cp.Maximize(value), [balance, cp.abs(v) <= C]).solve(solver=cp.CLARABEL)
    return X.T @ v.value, balance.dual_value


CORRECT = {
    "stratified_holdout": [holdout_by_quota, holdout_as_a_set],
    "standardise_split": [
        standardise_with_a_scaler,
        standardise_by_column,
        standardise_with_a_guard,
    ],
    "best_setting": [setting_from_tuples, setting_from_means],
    "detection_rates": [rates_from_a_table, rates_by_counting, rates_with_guards],
    "roc_area": [area_from_ranks, roc_auc_score, area_with_a_guard],
    "weighted_svm": [weighted_with_slacks, weighted_by_class],
    "one_vs_rest": [rest_with_svc, rest_with_cvxpy],
    "svc_scores": [scores_as_a_row, scores_in_a_loop],
    "linear_svr": [svr_with_slacks, svr_through_the_dual],
}
SOLVERS = ["linear_svr"]
TOP_LABEL = {"y == 1 -> y >= 1": "no label is above 1"}
EQUIVALENT = {
    "standardise_split": {"deviation == 0 -> deviation <= 0": "no deviation is negative"},
    "best_setting": {"errors.sum -> errors.mean": "every setting has the same number of folds"},
    "detection_rates": TOP_LABEL,
    "roc_area": TOP_LABEL | {"y == -1 -> y <= -1": "no label is below -1"},
    "weighted_svm": TOP_LABEL,
}
