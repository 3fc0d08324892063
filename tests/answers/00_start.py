"""Other correct answers to the exercises of lesson 0."""

import math

import numpy as np


def centred_in_a_copy(X):
    X = X.copy()
    for j in range(X.shape[1]):
        X[:, j] -= sum(X[:, j]) / len(X)
    return X


CORRECT = {
    "vector_length": [np.linalg.norm, lambda v: math.hypot(*v)],
    "centred": [centred_in_a_copy, lambda X: ((np.eye(len(X)) - 1 / len(X)) @ X).tolist()],
}
