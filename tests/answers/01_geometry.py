"""Other correct answers to the exercises of lesson 1."""

import math

import cvxpy as cp
import numpy as np


def side_by_cases(X, w, b):
    scores = [sum(a * c for a, c in zip(x, w, strict=True)) + b for x in X]
    return [0 if abs(score) < 1e-8 else 1 if score > 0 else -1 for score in scores]


def distance_from_a_point_of_the_plane(X, w, b):
    return (X + b * w / (w @ w)) @ (w / math.hypot(*w))


def nearest(z, w, b, p):
    x = cp.Variable(len(z))
    distance = cp.Problem(cp.Minimize(cp.norm(x - z, p)), [w @ x + b == 0]).solve()
    return x.value, distance


def same_by_cosine(w1, b1, w2, b2):
    u, v = np.append(w1, b1), np.append(w2, b2)
    return np.isclose(abs(u @ v), np.linalg.norm(u) * np.linalg.norm(v))


def same_by_factor(w1, b1, w2, b2):
    j = np.argmax(np.abs(w1))
    c = w2[j] / w1[j]
    return np.allclose(c * w1, w2) and math.isclose(c * b1, b2, abs_tol=1e-9)


def distance_by_cases(z, w, b, p):
    if p == 1:
        size = max(abs(w))
    elif math.isinf(p):
        size = sum(abs(w))
    else:
        size = sum(abs(w) ** (p / (p - 1))) ** ((p - 1) / p)
    return abs(np.dot(z, w) + b) / size


CORRECT = {
    "component": [
        lambda v, w: sum(v * w) / math.sqrt(sum(w * w)),
        lambda v, w: v[None, :] @ (w / np.linalg.norm(w))[:, None],
    ],
    "side": [side_by_cases, lambda X, w, b: 1 * (X @ w > -b) - 1 * (X @ w < -b)],
    "signed_distance": [
        distance_from_a_point_of_the_plane,
        lambda X, w, b: (X @ w[:, None] + b) / np.sqrt(w @ w),
    ],
    "project": [
        lambda z, w, b: nearest(z, w, b, 2)[0],
        lambda z, w, b: list(z + np.linalg.lstsq(w[None, :], [-b - w @ z])[0]),
    ],
    "same_hyperplane": [
        same_by_cosine,
        same_by_factor,
        lambda w1, b1, w2, b2: np.linalg.matrix_rank([[*w1, b1], [*w2, b2]]) == 1,
    ],
    "distance_in_norm": [distance_by_cases, lambda z, w, b, p: nearest(z, w, b, p)[1]],
}

EQUIVALENT = {"distance_in_norm": {"p == 1 -> p <= 1": "p is never below 1."}}
