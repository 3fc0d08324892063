import numpy as np

from svmgrade.authoring import Exercise, example
from svmgrade.examples import plane, points
from svmlab.checking.judges.values import Close

ON_THE_LINE = example(np.array([[3.0, 4.0], [-1, 2], [0, 0]]), np.array([3.0, 4.0]), -5.0)


def generated(*seeds):
    return [example(points(s, 5, 2 + s % 2), *plane(s, 2 + s % 2)) for s in seeds]


signed_distance = Exercise(
    "signed_distance",
    judge=Close(),
    visible=[ON_THE_LINE, *generated(1, 2, 3)],
    hidden=generated(101, 102, 103),
    hints=["The score `w·x + b` grows with the distance.", "What if `w` were twice as long?"],
)


@signed_distance.mistake("not_normalised", "These are scores. Should doubling w double a distance?")
def _(X, w, b):
    return X @ w + b


@signed_distance.mistake("absolute_value", "No result is negative. How can you tell the sides?")
def _(X, w, b):
    return np.abs(X @ w + b) / np.linalg.norm(w)


predict = Exercise(
    "predict",
    judge=Close(),
    visible=[ON_THE_LINE, *generated(4, 5)],
    hidden=generated(104, 105, 106),
    hints=["Look at the sign of the score.", "What should a score of 0 give?"],
)


@predict.mistake("predicts_zero", "A point on the hyperplane gets 0. Is that a label?")
def _(X, w, b):
    return np.sign(X @ w + b)
