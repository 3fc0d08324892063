import cvxpy as cp

from svmgrade.authoring import Exercise, example
from svmgrade.examples import FOUR_POINTS, NINE_POINTS, XOR, overlapping, separable
from svmlab.checking.judges.planes import HardMargin, SoftMargin

hard_margin_svm = Exercise(
    "hard_margin_svm",
    judge=HardMargin(),
    parts={
        "separable": "it finds the widest margin",
        "inseparable": "it returns None just when no hyperplane separates",
    },
    visible=[
        example(*FOUR_POINTS, part="separable", note="four points in the plane"),
        example(*separable(1, 12, 3), part="separable"),
        example(*XOR, part="inseparable"),
        example(*separable(2, 10), part="inseparable"),
    ],
    hidden=[
        example(*separable(101, 15), part="separable"),
        example(*separable(102, 20, 4), part="separable"),
        example(*overlapping(103, 12), part="inseparable"),
        example(*separable(104, 9), part="inseparable"),
    ],
    hints=["There is one constraint for each point.", "What is `w.value` with no solution?"],
)


@hard_margin_svm.mistake("b_penalised", "b is penalised. Should moving the data turn the line?")
def _(X, y):
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    cp.Problem(cp.Minimize(cp.sum_squares(w) + b**2), [cp.multiply(y, X @ w + b) >= 1]).solve()
    return None if w.value is None else (w.value, b.value)


soft_margin_svm = Exercise(
    "soft_margin_svm",
    judge=SoftMargin(),
    visible=[example(*NINE_POINTS, 0.1), example(*overlapping(3, 14, 3), 0.3)],
    hidden=[example(*overlapping(105, 16), 0.2), example(*overlapping(106, 25, 4), 0.05)],
    hints=["Give each point its own slack.", "The slacks are summed."],
)


@soft_margin_svm.mistake("mean_slack", "This is the fit for C/n. Is it a sum or a mean?")
def _(X, y, C):
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    slack = cp.pos(1 - cp.multiply(y, X @ w + b))
    cp.Problem(cp.Minimize(0.5 * cp.sum_squares(w) + C * cp.mean(slack))).solve()
    return w.value, b.value
