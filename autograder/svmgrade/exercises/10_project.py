"""Lesson 10: the steps of a study, each on small generated arrays, and regression."""

from typing import Any

import cvxpy as cp
import numpy as np

import svmlab
from svmgrade.authoring import Example, Exercise, example
from svmgrade.examples import Array, overlapping, plane, points
from svmlab.checking.judges.values import Close, Indices
from svmlab.checking.judges.variants import Area, Tube, Weighted

WORKED = "the example in the statement"
TINY = "scores that differ only a little"
# Labels and scores of five patients.
FIVE = np.array([-1.0, -1, 1, -1, 1]), np.array([-2.0, -0.5, -0.5, 0.5, 1.5])


def shuffled(seed: int, sizes: dict[int, int], fraction: float) -> Example:
    """(y, order, fraction), with `sizes[label]` rows of each label."""
    rng = np.random.default_rng([seed, 10])
    y = rng.permutation(np.repeat(list(sizes), list(sizes.values())))
    return example(y.astype(float), rng.permutation(len(y)), fraction)


stratified_holdout = Exercise(
    "stratified_holdout",
    judge=Indices(),
    visible=[
        example(np.array([-1.0, -1, 1, -1, 1, -1]), np.array([3, 0, 5, 4, 1, 2]), 0.5, note=WORKED),
        shuffled(1, {-1: 12, 1: 4}, 0.25),
        shuffled(2, {-1: 9, 1: 7}, 0.25),
        shuffled(3, {0: 5, 1: 8, 2: 3}, 0.375),
        shuffled(4, {1: 4, 4: 6, 7: 1}, 0.5),
    ],
    hidden=[
        shuffled(101, {-1: 16, 1: 8}, 0.375),
        shuffled(102, {-1: 5, 1: 17}, 0.25),
        shuffled(103, {0: 6, 3: 9, 7: 4, 8: 3}, 0.25),
    ],
    hints=[
        "Deal with one class at a time. `np.unique` lists the classes.",
        "`y[order]` is the labels in shuffled order. Use it to keep the entries of `order` that "
        "belong to one class, take the first few, and join the classes' lists together.",
    ],
)


def by_class(y: Array, order: Array) -> list[Array]:
    return [order[y[order] == label] for label in np.unique(y)]


def heads(groups: list[Array], fraction: float, whole: Any = np.ceil) -> Array:
    return np.concatenate([rows[: int(whole(fraction * len(rows)))] for rows in groups])


@stratified_holdout.mistake(
    "not_stratified",
    "It takes the first rows of `order`, whatever their class. How many should come from each "
    "class?",
)
def _(y: Array, order: Array, fraction: float) -> Any:
    return heads([order], fraction)


@stratified_holdout.mistake("not_stratified")
def _(y: Array, order: Array, fraction: float) -> Any:
    return heads([order], fraction, np.floor)


@stratified_holdout.mistake(
    "rounds_down",
    "It does not always round the counts up. How many rows does the statement ask for when the "
    "share comes to 2.25?",
)
def _(y: Array, order: Array, fraction: float) -> Any:
    return heads(by_class(y, order), fraction, np.floor)


@stratified_holdout.mistake("rounds_down")
def _(y: Array, order: Array, fraction: float) -> Any:
    return heads(by_class(y, order), fraction, np.round)


@stratified_holdout.mistake("rounds_down")
def _(y: Array, order: Array, fraction: float) -> Any:
    return heads(by_class(y, order), fraction, lambda k: max(1, round(k)))


@stratified_holdout.mistake(
    "one_too_many", "It takes an extra row when the count is already whole. What is 2 rounded up?"
)
def _(y: Array, order: Array, fraction: float) -> Any:
    return heads(by_class(y, order), fraction, lambda k: k + 1)


@stratified_holdout.mistake(
    "ignores_order", "It takes each class's first rows in the data. Where does the shuffle come in?"
)
def _(y: Array, order: Array, fraction: float) -> Any:
    return heads(by_class(y, np.arange(len(y))), fraction)


@stratified_holdout.mistake(
    "positions_in_order", "It gives positions in `order`. How do you get from those to row numbers?"
)
def _(y: Array, order: Array, fraction: float) -> Any:
    return heads(by_class(y[order], np.arange(len(y))), fraction)


@stratified_holdout.mistake(
    "labels_not_shuffled",
    "It picks entries of `order` by the unshuffled labels. What is the label of the row "
    "`order[k]`?",
)
def _(y: Array, order: Array, fraction: float) -> Any:
    return order[heads(by_class(y, np.arange(len(y))), fraction)]


@stratified_holdout.mistake(
    "training_rows",
    "It lists the rows that are kept for training. Which does the exercise ask for?",
)
def _(y: Array, order: Array, fraction: float) -> Any:
    return np.setdiff1d(order, heads(by_class(y, order), fraction))


@stratified_holdout.mistake(
    "takes_last", "It takes the rows that come last in `order`. Which end does the statement use?"
)
def _(y: Array, order: Array, fraction: float) -> Any:
    return heads(by_class(y, order[::-1]), fraction)


@stratified_holdout.mistake(
    "two_classes_only", "It looks only for the labels −1 and +1. Which labels does this `y` hold?"
)
def _(y: Array, order: Array, fraction: float) -> Any:
    return heads([order[y[order] == label] for label in (-1, 1)], fraction)


@stratified_holdout.mistake(
    "labels_from_zero",
    "It takes the labels to be 0, 1, 2 and so on. Which labels does this `y` hold?",
)
def _(y: Array, order: Array, fraction: float) -> Any:
    labels = np.unique(y) if y.min() < 0 else range(len(set(y)))
    return heads([order[y[order] == label] for label in labels], fraction)


def two_sets(seed: int, n: int, m: int, d: int, part: str = "varied") -> Example:
    units = np.arange(1, d + 1)
    train, test = points(seed, n, d) * units, points(seed + 50, m, d) * units
    if part == "constant":
        train[:, seed % d] = 2.0
    return example(train, test, part=part)


def small_units(seed: int) -> Example:
    """One column is constant, and the others vary only a little."""
    train, test = two_sets(seed, 4, 2, 3, "constant").args
    return example(train / 2**8, test / 2**8, part="constant", note="columns of small numbers")


standardise_split = Exercise(
    "standardise_split",
    # Loose enough for 1e-8 added to the smallest deviation, or to its square.
    judge=Close(names=("Z_train", "Z_test"), tolerance=1e-3),
    parts={"varied": "every column varies", "constant": "a training column is constant"},
    visible=[
        example(np.array([[1.0, 10], [5, 30]]), np.array([[7.0, 15]]), part="varied", note=WORKED),
        *(two_sets(*each) for each in [(1, 5, 3, 2), (2, 4, 4, 4)]),
        *(two_sets(*each, "constant") for each in [(3, 4, 3, 2), (4, 6, 2, 3)]),
        small_units(5),
    ],
    hidden=[
        *(two_sets(*each) for each in [(101, 9, 4, 3), (102, 5, 5, 5), (103, 7, 1, 2)]),
        *(two_sets(*each, "constant") for each in [(104, 8, 3, 4), (105, 5, 6, 2)]),
        small_units(106),
    ],
    hints=[
        "You need one mean and one standard deviation for each column. Which rows may they use?",
        "Take both along axis 0 of the training rows. Replace any standard deviation of 0 by 1. "
        "Then apply the same subtraction and division to both arrays.",
    ],
)


def spread(X: Array, ddof: int = 0) -> Array:
    return np.where(np.ptp(X, axis=0) > 0, X.std(axis=0, ddof=ddof), 1)


def both(train: Array, test: Array, centre: Any, scale: Any) -> Any:
    return (train - centre) / scale, (test - centre) / scale


@standardise_split.mistake(
    "scaled_together",
    "Its means and deviations come from the training and test rows together, which leaks the test "
    "set. Which rows may you learn from?",
)
def _(X_train: Array, X_test: Array) -> Any:
    rows = np.vstack([X_train, X_test])
    return both(X_train, X_test, rows.mean(axis=0), spread(rows))


@standardise_split.mistake(
    "test_scaled_alone",
    "It scales the test rows by their own statistics. Would the same patient then get the same "
    "numbers in both sets?",
)
def _(X_train: Array, X_test: Array) -> Any:
    return tuple((X - X.mean(axis=0)) / spread(X) for X in (X_train, X_test))


@standardise_split.mistake("test_scaled_alone")
def _(X_train: Array, X_test: Array) -> Any:
    return tuple((X - X.mean(axis=0)) / X.std(axis=0) for X in (X_train, X_test))


@standardise_split.mistake(
    "test_not_scaled",
    "The test rows come back as they were. Do you scale them, with statistics that were taken "
    "before the training rows were changed?",
)
def _(X_train: Array, X_test: Array) -> Any:
    return (X_train - X_train.mean(axis=0)) / spread(X_train), X_test


@standardise_split.mistake(
    "one_scale_for_all",
    "It uses one mean and one deviation for the whole array. Along which axis should they be "
    "taken?",
)
def _(X_train: Array, X_test: Array) -> Any:
    return both(X_train, X_test, X_train.mean(), X_train.std())


@standardise_split.mistake(
    "variance", "It divides by the variance. What has the same units as the column?"
)
def _(X_train: Array, X_test: Array) -> Any:
    return both(X_train, X_test, X_train.mean(axis=0), spread(X_train) ** 2)


@standardise_split.mistake(
    "sample_deviation", "Its standard deviation divides by n − 1. Which does the statement use?"
)
def _(X_train: Array, X_test: Array) -> Any:
    return both(X_train, X_test, X_train.mean(axis=0), spread(X_train, 1))


@standardise_split.mistake(
    "not_centred",
    "It divides, but does not subtract the mean. Where should each training column be centred?",
)
def _(X_train: Array, X_test: Array) -> Any:
    return both(X_train, X_test, 0, spread(X_train))


@standardise_split.mistake(
    "constant_column",
    "It divides a constant column by 0. What does the statement say to use there?",
)
def _(X_train: Array, X_test: Array) -> Any:
    return both(X_train, X_test, X_train.mean(axis=0), X_train.std(axis=0))


@standardise_split.mistake(
    "tiny_deviation",
    "It divides a constant column by a tiny number, so a test row that differs there becomes "
    "enormous. What does the statement say to divide by?",
)
def _(X_train: Array, X_test: Array) -> Any:
    return both(X_train, X_test, X_train.mean(axis=0), X_train.std(axis=0) + 1e-8)


@standardise_split.mistake("tiny_deviation")
def _(X_train: Array, X_test: Array) -> Any:
    return both(X_train, X_test, X_train.mean(axis=0), X_train.std(axis=0) + 1e-12)


@standardise_split.mistake(
    "constant_column_zeroed",
    "It sets the constant column to 0 in the test rows too. What does dividing by 1 leave there?",
)
def _(X_train: Array, X_test: Array) -> Any:
    scale = np.where(X_train.std(axis=0) > 0, spread(X_train), np.inf)
    return both(X_train, X_test, X_train.mean(axis=0), scale)


@standardise_split.mistake(
    "small_deviation_replaced",
    "It divides by 1 in columns that do vary. A column in large units has a small deviation. "
    "Which deviations alone should be replaced?",
)
def _(X_train: Array, X_test: Array) -> Any:
    return both(X_train, X_test, X_train.mean(axis=0), np.maximum(1, spread(X_train)))


@standardise_split.mistake("small_deviation_replaced")
def _(X_train: Array, X_test: Array) -> Any:
    return both(
        X_train, X_test, X_train.mean(axis=0), np.where(spread(X_train) < 1e-2, 1, spread(X_train))
    )


@standardise_split.mistake("small_deviation_replaced")
def _(X_train: Array, X_test: Array) -> Any:
    return both(
        X_train,
        X_test,
        X_train.mean(axis=0),
        X_train.std(axis=0) if X_train.std(axis=0).all() else 1,
    )


def searched(seed: int, rows: int, columns: int, folds: int, tie: bool = False) -> Example:
    """(errors, Cs, gammas). With `tie`, four settings share the best total."""
    rng = np.random.default_rng([seed, 11])
    errors = rng.integers(0, 10, (rows, columns, folds)).astype(float)
    if tie:
        errors[errors.sum(axis=2) <= 2 * folds] += 3
        errors[[1, 1, 2, 2], [1, 2, 0, 1]] = 2
    return example(errors, 10.0 ** np.arange(rows) / 2, 0.25 * 3.0 ** np.arange(columns))


def tied(*settings: tuple[int, int]) -> Example:
    """A table of 3 by 4 settings, in which just these are best."""
    errors, Cs, gammas = searched(8, 3, 4, 2).args
    errors = errors + 2
    for setting in settings:
        errors[setting] = 1
    return example(errors, Cs, gammas)


best_setting = Exercise(
    "best_setting",
    judge=Close(names=("C", "gamma")),
    visible=[
        example(
            np.array([[[0.0, 6], [2, 2]], [[1, 3], [4, 5]]]),
            np.array([1.0, 10]),
            np.array([0.1, 0.5]),
            note=WORKED,
        ),
        *(searched(*each) for each in [(1, 3, 3, 3), (2, 2, 4, 3), (3, 4, 2, 5), (4, 3, 4, 2)]),
        *(searched(*each) for each in [(5, 3, 3, 4), (6, 3, 2, 3)]),
        searched(7, 3, 3, 3, tie=True),
        tied((0, 3), (1, 0)),
        example(np.array([[[3.0, 3], [0, 5]]]), np.array([2.0]), np.array([0.1, 0.5])),
    ],
    hidden=[
        *(searched(seed, 2 + seed % 3, 2 + seed % 4, 5) for seed in range(101, 107)),
        searched(107, 4, 3, 5, tie=True),
        tied((1, 3), (2, 1)),
        example(np.array([[[4.0, 4, 4]], [[9, 1, 1]]]), np.array([1.0, 10]), np.array([0.5])),
    ],
    hints=[
        "First reduce `errors` to one number for each setting. Along which axis do the folds lie?",
        "`argmin` of a table gives the first smallest entry, counting along the rows, as a single "
        "position. `np.unravel_index` turns that into a row and a column.",
    ],
)


def lowest(table: Array, Cs: Array, gammas: Array) -> Any:
    row, column = divmod(table.argmin(), len(gammas))
    return Cs[row], gammas[column]


@best_setting.mistake(
    "luckiest_fold",
    "It picks the setting with the best single fold. How should the folds be combined?",
)
def _(errors: Array, Cs: Array, gammas: Array) -> Any:
    return lowest(errors.min(axis=2), Cs, gammas)


@best_setting.mistake("one_fold", "It looks at one fold only. How should the folds be combined?")
def _(errors: Array, Cs: Array, gammas: Array) -> Any:
    return lowest(errors[:, :, 0], Cs, gammas)


@best_setting.mistake("one_fold")
def _(errors: Array, Cs: Array, gammas: Array) -> Any:
    return lowest(errors[:, :, -1], Cs, gammas)


@best_setting.mistake(
    "most_errors",
    "It picks the setting with the most mistakes. Does the table hold accuracies or errors?",
)
def _(errors: Array, Cs: Array, gammas: Array) -> Any:
    return lowest(-errors.sum(axis=2), Cs, gammas)


@best_setting.mistake(
    "last_of_ties", "Of equally good settings it takes the last. Which does the statement prefer?"
)
def _(errors: Array, Cs: Array, gammas: Array) -> Any:
    return lowest(errors.sum(axis=2)[::-1, ::-1], Cs[::-1], gammas[::-1])


@best_setting.mistake(
    "gamma_before_C",
    "Of equally good settings it takes the smallest γ first. Which comes first in the statement?",
)
def _(errors: Array, Cs: Array, gammas: Array) -> Any:
    return lowest(errors.sum(axis=2).T, gammas, Cs)[::-1]


@best_setting.mistake(
    "ties_mixed",
    "Of equally good settings it takes the smallest C from one and the smallest γ from another. "
    "Once C is chosen, which settings are left?",
)
def _(errors: Array, Cs: Array, gammas: Array) -> Any:
    totals = errors.sum(axis=2)
    row, column = np.argwhere(totals == totals.min()).min(axis=0)
    return Cs[row], gammas[column]


@best_setting.mistake(
    "positions", "It gives a row and a column of the table. Which values do they stand for?"
)
def _(errors: Array, Cs: Array, gammas: Array) -> Any:
    return lowest(errors.sum(axis=2), np.arange(len(Cs)), np.arange(len(gammas)))


@best_setting.mistake(
    "pair_reversed", "It has γ first and C second. In which order does the statement ask for them?"
)
def _(errors: Array, Cs: Array, gammas: Array) -> Any:
    return lowest(errors.sum(axis=2), Cs, gammas)[::-1]


@best_setting.mistake(
    "chosen_separately",
    "It picks C and γ separately, each by its average over the other. Need those two be the best "
    "pair?",
)
def _(errors: Array, Cs: Array, gammas: Array) -> Any:
    return Cs[errors.sum(axis=(1, 2)).argmin()], gammas[errors.sum(axis=(0, 2)).argmin()]


@best_setting.mistake(
    "not_the_total",
    "It compares the settings by their median, their worst fold or a rounded mean. Which number "
    "does the statement compare?",
)
def _(errors: Array, Cs: Array, gammas: Array) -> Any:
    return lowest(np.median(errors, axis=2), Cs, gammas)


@best_setting.mistake("not_the_total")
def _(errors: Array, Cs: Array, gammas: Array) -> Any:
    return lowest(errors.max(axis=2), Cs, gammas)


@best_setting.mistake("not_the_total")
def _(errors: Array, Cs: Array, gammas: Array) -> Any:
    return lowest(np.floor(errors.mean(axis=2)), Cs, gammas)


def scored(seed: int, n: int, step: float) -> tuple[Array, Array]:
    """Labels, a third of them +1, and noisy scores that are multiples of `step`."""
    rng = np.random.default_rng([seed, 12])
    y = rng.permutation(np.where(np.arange(n) % 3 == 0, 1.0, -1.0))
    return y, np.round(np.round((0.6 * y + rng.standard_normal(n)) / step) * step, 2)


def cut(seed: int, n: int, rank: int) -> Example:
    """The threshold is exactly the score of one of the positive points."""
    y, scores = scored(seed, n, 0.25)
    return example(y, scores, float(np.sort(scores[y > 0])[rank]))


detection_rates = Exercise(
    "detection_rates",
    judge=Close(names=("sensitivity", "specificity", "precision")),
    visible=[
        example(*FIVE, -1.0, note=WORKED),
        example(*FIVE, 0.5),
        example(*FIVE, -0.5),
        *(cut(*each) for each in [(1, 12, 1), (2, 14, 2), (3, 10, 0)]),
        example(FIVE[0], FIVE[1] / 1000, 0.001, note=TINY),
    ],
    hidden=[
        *(cut(*each) for each in [(101, 20, 1), (102, 26, 3), (103, 17, 0)]),
        example(*scored(104, 30, 0.25), -0.6),
        example(FIVE[0], FIVE[1] / 1000, -0.001),
    ],
    hints=[
        "Make two arrays of truth values: which rows are flagged, and which are really positive.",
        "Each rate is a share of one group of rows. Sensitivity is a share of the positives, "
        "specificity of the negatives, and precision of the flagged.",
    ],
)


def rates(ill: Array, flagged: Array) -> Any:
    return flagged[ill].mean(), 1 - flagged[~ill].mean(), ill[flagged].mean()


@detection_rates.mistake(
    "strict_threshold",
    "A score equal to the threshold is not flagged. Which side does it belong to?",
)
def _(y: Array, scores: Array, threshold: float) -> Any:
    return rates(y > 0, scores > threshold)


@detection_rates.mistake(
    "counted_twice",
    "A negative whose score equals the threshold counts as a true negative. Is that row flagged?",
)
def _(y: Array, scores: Array, threshold: float) -> Any:
    sensitivity, _, precision = rates(y > 0, scores >= threshold)
    return sensitivity, np.mean(scores[y < 0] <= threshold), precision


@detection_rates.mistake("counted_twice")
def _(y: Array, scores: Array, threshold: float) -> Any:
    sensitivity, _, precision = rates(y > 0, scores >= threshold)
    passed, alarms = np.sum(scores[y < 0] <= threshold), np.sum(scores[y < 0] >= threshold)
    return sensitivity, passed / (passed + alarms), precision


@detection_rates.mistake(
    "flagged_and_missed",
    "A positive whose score equals the threshold counts as a miss too. Is that row flagged?",
)
def _(y: Array, scores: Array, threshold: float) -> Any:
    found, missed = np.sum(scores[y > 0] >= threshold), np.sum(scores[y > 0] <= threshold)
    return found / (found + missed), *rates(y > 0, scores >= threshold)[1:]


@detection_rates.mistake(
    "share_of_unflagged",
    "Its second number is a share of the rows that are not flagged. Of which rows is specificity "
    "a share?",
)
def _(y: Array, scores: Array, threshold: float) -> Any:
    sensitivity, _, precision = rates(y > 0, scores >= threshold)
    return sensitivity, np.mean(y[scores < threshold] < 0), precision


@detection_rates.mistake(
    "threshold_zero", "It flags by the sign of the score. Where does `threshold` come in?"
)
def _(y: Array, scores: Array, threshold: float) -> Any:
    return rates(y > 0, scores >= 0)


@detection_rates.mistake("threshold_zero")
def _(y: Array, scores: Array, threshold: float) -> Any:
    return rates(y > 0, scores > 0)


@detection_rates.mistake(
    "flags_low_scores",
    "It flags the scores below the threshold. Which end belongs to the class +1?",
)
def _(y: Array, scores: Array, threshold: float) -> Any:
    return rates(y > 0, scores < threshold)


@detection_rates.mistake(
    "classes_swapped", "It treats −1 as the class to be detected. Which label is positive?"
)
def _(y: Array, scores: Array, threshold: float) -> Any:
    return rates(y < 0, scores < threshold)


@detection_rates.mistake(
    "false_alarm_rate",
    "Its second number is the share of negatives that are flagged. What does specificity count?",
)
def _(y: Array, scores: Array, threshold: float) -> Any:
    sensitivity, specificity, precision = rates(y > 0, scores >= threshold)
    return sensitivity, 1 - specificity, precision


@detection_rates.mistake(
    "errors_swapped",
    "It has misses and false alarms the wrong way round. Which of them is a positive that was not "
    "flagged?",
)
def _(y: Array, scores: Array, threshold: float) -> Any:
    return rates(scores >= threshold, y > 0)


@detection_rates.mistake(
    "wrong_order", "It has the three rates in another order. Which does the statement ask for?"
)
def _(y: Array, scores: Array, threshold: float) -> Any:
    sensitivity, specificity, precision = rates(y > 0, scores >= threshold)
    return precision, specificity, sensitivity


@detection_rates.mistake("wrong_order")
def _(y: Array, scores: Array, threshold: float) -> Any:
    sensitivity, specificity, precision = rates(y > 0, scores >= threshold)
    return specificity, sensitivity, precision


@detection_rates.mistake(
    "share_of_all", "It divides by the number of all the rows. Of which group is each rate a share?"
)
def _(y: Array, scores: Array, threshold: float) -> Any:
    ill, flagged = y > 0, scores >= threshold
    return np.mean(ill & flagged), np.mean(~ill & ~flagged), ill[flagged].mean()


@detection_rates.mistake(
    "accuracy_for_precision",
    "Its third number is the accuracy. Of which rows is precision a share?",
)
def _(y: Array, scores: Array, threshold: float) -> Any:
    flagged = scores >= threshold
    return *rates(y > 0, flagged)[:2], np.mean(flagged == (y > 0))


@detection_rates.mistake(
    "percentages", "It gives percentages. Between which two numbers should a rate lie?"
)
def _(y: Array, scores: Array, threshold: float) -> Any:
    return tuple(100 * rate for rate in rates(y > 0, scores >= threshold))


@detection_rates.mistake(
    "near_threshold",
    "It flags a score that is a little below the threshold. Does the comparison need rounding, or"
    " a tolerance?",
)
def _(y: Array, scores: Array, threshold: float) -> Any:
    return rates(y > 0, scores >= threshold - 1e-3)


@detection_rates.mistake("near_threshold")
def _(y: Array, scores: Array, threshold: float) -> Any:
    return rates(y > 0, scores.round(2) >= round(threshold, 2))


@detection_rates.mistake(
    "absolute_score",
    "It flags by the size of a score, whatever its sign. What does a very negative score say?",
)
def _(y: Array, scores: Array, threshold: float) -> Any:
    return rates(y > 0, np.abs(scores) >= threshold)


roc_area = Exercise(
    "roc_area",
    judge=Area(),
    parts={"distinct": "all the scores differ", "ties": "some scores are equal"},
    visible=[
        example(FIVE[0], np.array([-2.0, -1, -0.5, 0.5, 1.5]), part="distinct"),
        *(example(*scored(seed, n, 0.01), part="distinct") for seed, n in [(1, 8), (2, 13)]),
        example(np.array([1.0, -1, 1, -1]), np.array([0.5, 0.25, 3, 0.1]), part="distinct"),
        example(*FIVE, part="ties", note=WORKED),
        example(np.array([1.0, -1, -1]), np.full(3, 0.5), part="ties"),
        example(*scored(3, 12, 1), part="ties"),
        example(-FIVE[0], np.array([-2.0, -1, -0.5, 0.5, 1.5]), part="distinct"),
        example(FIVE[0], np.array([-4.0, -2, 2, 1, 3]) / 1e4, part="distinct", note=TINY),
        example(
            FIVE[0],
            np.array([-1e6, 0.1, 0.3, 0.2, 2e6]),
            part="distinct",
            note="very uneven scores",
        ),
    ],
    hidden=[
        *(example(*scored(seed, 15, 0.01), part="distinct") for seed in (101, 102, 103)),
        *(example(*scored(seed, 20, 1), part="ties") for seed in (104, 105, 106)),
        example(-FIVE[0], np.array([1.0, -3, 2, 4, 5]) / 1e4, part="distinct"),
        example(FIVE[0], np.array([3e6, 0.4, 0.1, 0.2, -1e6]), part="distinct"),
    ],
    hints=[
        "You need no curve. Compare the score of every positive with that of every negative.",
        "A column of the positives' scores minus a row of the negatives' is a table with one entry "
        "for each pair. Give each entry 1, ½ or 0, and take the average.",
    ],
)


def wins(y: Array, scores: Array, tie: float = 0.5) -> Array:
    return np.heaviside(scores[y > 0, None] - scores[y < 0], tie)


@roc_area.mistake("ties_lose", "A tied pair counts for nothing. What is it worth?")
def _(y: Array, scores: Array) -> Any:
    return wins(y, scores, 0).mean()


@roc_area.mistake("ties_win", "A tied pair counts in full. What is it worth?")
def _(y: Array, scores: Array) -> Any:
    return wins(y, scores, 1).mean()


@roc_area.mistake(
    "ties_counted_twice", "A tied pair counts as a win, and then as a tie too. Which is it?"
)
def _(y: Array, scores: Array) -> Any:
    return wins(y, scores, 1.5).mean()


@roc_area.mistake(
    "ties_by_position",
    "Tied scores are ranked by their place in the array. What is a tied pair worth, whichever "
    "comes first?",
)
def _(y: Array, scores: Array) -> Any:
    return wins(y, scores.argsort(kind="stable").argsort()).mean()


@roc_area.mistake("ties_by_position")
def _(y: Array, scores: Array) -> Any:
    return wins(y, -(-scores).argsort(kind="stable").argsort()).mean()


@roc_area.mistake(
    "area_above", "It is one minus the area. Which of a pair should have the higher score?"
)
def _(y: Array, scores: Array) -> Any:
    return 1 - wins(y, scores).mean()


@roc_area.mistake(
    "not_divided", "It counts the pairs that are in the right order. Out of how many?"
)
def _(y: Array, scores: Array) -> Any:
    return wins(y, scores).sum()


@roc_area.mistake(
    "all_pairs", "It divides by too many pairs. How many have one positive and one negative?"
)
def _(y: Array, scores: Array) -> Any:
    return wins(y, scores).sum() / len(y) ** 2


@roc_area.mistake("all_pairs")
def _(y: Array, scores: Array) -> Any:
    return wins(y, scores).sum() / (len(y) * (len(y) - 1) / 2)


@roc_area.mistake(
    "predictions_for_scores",
    "It ranks the predicted labels, which throws away the sizes of the scores. What should be "
    "compared?",
)
def _(y: Array, scores: Array) -> Any:
    return wins(y, 1.0 * (scores >= 0)).mean()


@roc_area.mistake("predictions_for_scores")
def _(y: Array, scores: Array) -> Any:
    return wins(y, np.sign(scores)).mean()


@roc_area.mistake(
    "curve_starts_late",
    "It misses the area before the first threshold. Where is the curve when nothing is flagged?",
)
def _(y: Array, scores: Array) -> Any:
    top = scores == scores.max()
    return wins(y, scores).mean() - top[y > 0].mean() * top[y < 0].mean() / 2


@roc_area.mistake(
    "accuracy", "It is the accuracy at the threshold 0. Does the area depend on any threshold?"
)
def _(y: Array, scores: Array) -> Any:
    return np.mean((scores >= 0) == (y > 0))


@roc_area.mistake(
    "never_below_half",
    "It turns an area below ½ into one above. What should scores that rank the classes backwards "
    "get?",
)
def _(y: Array, scores: Array) -> Any:
    area = wins(y, scores).mean()
    return max(area, 1 - area)


@roc_area.mistake(
    "near_ties",
    "It counts scores that are close as tied. Does the order of two scores depend on how far "
    "apart they are?",
)
def _(y: Array, scores: Array) -> Any:
    return wins(y, scores.round(3)).mean()


@roc_area.mistake(
    "grid_of_thresholds",
    "It tries evenly spaced thresholds, and several scores can fall between two of them. At which"
    " thresholds does the curve move?",
)
def _(y: Array, scores: Array) -> Any:
    return wins(y, np.digitize(scores, np.linspace(scores.min(), scores.max(), 1000))).mean()


@roc_area.mistake(
    "ties_left_out",
    "It leaves the tied pairs out of the count altogether. What is such a pair worth?",
)
def _(y: Array, scores: Array) -> Any:
    pairs = wins(y, scores)
    return np.sum(pairs == 1) / np.sum(pairs != 0.5)


def priced(seed: int, n: int, d: int, C_neg: float, C_pos: float) -> Example:
    return example(*overlapping(seed, n, d), C_neg, C_pos)


weighted_svm = Exercise(
    "weighted_svm",
    judge=Weighted(),
    visible=[
        example(np.array([[1.0], [3.0]]), np.array([-1.0, 1]), 0.1, 0.4, note=WORKED),
        *(priced(*each) for each in [(1, 12, 2, 0.1, 0.45), (2, 14, 2, 0.7, 0.15)]),
        *(priced(*each) for each in [(3, 12, 3, 0.06, 0.25), (4, 15, 4, 0.5, 0.12)]),
    ],
    hidden=[
        *(priced(*each) for each in [(101, 20, 2, 0.08, 0.3), (102, 18, 3, 0.6, 0.14)]),
        priced(103, 24, 5, 0.05, 0.22),
    ],
    hints=[
        "Start from the soft margin of lesson 4. Only the cost of the slacks changes.",
        "Use numpy to make an array with each row's own price, chosen by its label. The cost is "
        "the dot product of that array with the slacks.",
    ],
)


def minimise(X: Array, objective: Any) -> Any:
    """The (w, b) that minimises `objective(w, b, scores)`."""
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    cp.Problem(cp.Minimize(objective(w, b, X @ w + b))).solve(solver=cp.CLARABEL)
    return w.value, b.value


def penalty(w: Any, b: Any, slip: str) -> Any:
    half = cp.sum_squares(w) / 2
    return {"norm": cp.norm(w) / 2, "b": half + cp.square(b) / 2}.get(slip, half)


def weighted(X: Array, y: Array, C_neg: float, C_pos: float, slip: str = "") -> Any:
    """The weighted soft margin, with one slip."""
    prices = np.where(y > 0, C_pos, C_neg)

    def objective(w: Any, b: Any, scores: Any) -> Any:
        margins = cp.multiply(y, scores - b if slip == "no_b" else scores)
        slack = cp.pos(1 - (y @ scores if slip == "dot" else margins))
        slack = cp.max(slack) if slip == "shared" else slack
        cost = cp.multiply(prices, cp.square(slack) if slip == "squared" else slack)
        return penalty(w, b, "b" if slip == "no_b" else slip) + cp.sum(cost)

    return minimise(X, objective)


@weighted_svm.mistake(
    "prices_swapped", "Each class pays the other's price. Which label goes with `C_pos`?"
)
def _(X: Array, y: Array, C_neg: float, C_pos: float) -> Any:
    return weighted(X, y, C_pos, C_neg)


@weighted_svm.mistake(
    "one_price", "Both classes pay the same price. How does a row's label choose its price?"
)
def _(X: Array, y: Array, C_neg: float, C_pos: float) -> Any:
    return weighted(X, y, C_pos, C_pos)


@weighted_svm.mistake("one_price")
def _(X: Array, y: Array, C_neg: float, C_pos: float) -> Any:
    return weighted(X, y, C_neg, C_neg)


@weighted_svm.mistake("one_price")
def _(X: Array, y: Array, C_neg: float, C_pos: float) -> Any:
    return weighted(X, y, C_neg + C_pos, C_neg + C_pos)


@weighted_svm.mistake("one_price")
def _(X: Array, y: Array, C_neg: float, C_pos: float) -> Any:
    return weighted(X, y, (C_neg + C_pos) / 2, (C_neg + C_pos) / 2)


@weighted_svm.mistake(
    "no_half", "It solves the problem with ‖w‖² in full, which halves every price. Where is the ½?"
)
def _(X: Array, y: Array, C_neg: float, C_pos: float) -> Any:
    return weighted(X, y, C_neg / 2, C_pos / 2)


@weighted_svm.mistake("mean_for_sum", "It averages the losses. Does the objective have a 1/n?")
def _(X: Array, y: Array, C_neg: float, C_pos: float) -> Any:
    return weighted(X, y, C_neg / len(y), C_pos / len(y))


@weighted_svm.mistake("mean_for_sum")
def _(X: Array, y: Array, C_neg: float, C_pos: float) -> Any:
    return weighted(X, y, C_neg / np.sum(y < 0), C_pos / np.sum(y > 0))


@weighted_svm.mistake("norm_not_squared", "It penalises ‖w‖. Where has the square gone?")
def _(X: Array, y: Array, C_neg: float, C_pos: float) -> Any:
    return weighted(X, y, C_neg, C_pos, "norm")


@weighted_svm.mistake(
    "b_penalised", "It penalises b along with w. Which variables belong in the first term?"
)
def _(X: Array, y: Array, C_neg: float, C_pos: float) -> Any:
    return weighted(X, y, C_neg, C_pos, "b")


@weighted_svm.mistake(
    "no_intercept", "It has b = 0. Is b a variable of your problem, and part of each score?"
)
def _(X: Array, y: Array, C_neg: float, C_pos: float) -> Any:
    return weighted(X, y, C_neg, C_pos, "no_b")


@weighted_svm.mistake(
    "squared_hinge", "It squares the slacks. What does a point pay for each unit of slack?"
)
def _(X: Array, y: Array, C_neg: float, C_pos: float) -> Any:
    return weighted(X, y, C_neg, C_pos, "squared")


@weighted_svm.mistake(
    "one_slack", "All the rows share one slack. How many entries should your slack variable have?"
)
def _(X: Array, y: Array, C_neg: float, C_pos: float) -> Any:
    return weighted(X, y, C_neg, C_pos, "shared")


@weighted_svm.mistake(
    "star_for_multiply",
    "It has one margin for all the rows together, because `*` between arrays is a dot product in "
    "cvxpy. Which function multiplies entry by entry?",
)
def _(X: Array, y: Array, C_neg: float, C_pos: float) -> Any:
    return weighted(X, y, C_neg, C_pos, "dot")


@weighted_svm.mistake(
    "b_sign",
    "Its w is right, but b has the wrong sign. What is the score of a point in this course?",
)
def _(X: Array, y: Array, C_neg: float, C_pos: float) -> Any:
    w, b = weighted(X, y, C_neg, C_pos)
    return w, -b


@weighted_svm.mistake(
    "ratio_only",
    "It keeps the ratio of the two prices, but not their size. What are the slacks traded against?",
)
def _(X: Array, y: Array, C_neg: float, C_pos: float) -> Any:
    return weighted(X, y, 1, C_pos / C_neg)


def class_scores(X: Array, y: Array, C: float, X_new: Array) -> Array:
    """One column of scores for each class."""
    fits = [svmlab.fit_soft_margin(X, np.where(y == k, 1, -1), C) for k in np.unique(y)]
    return np.column_stack([fit.decision_function(X_new) for fit in fits])


def classes(seed: int, labels: list[int], d: int, C: float) -> Example:
    """Uneven clouds, and new points with a clear winner, most of them far from any cloud."""
    rng = np.random.default_rng([seed, 13])
    which = np.repeat(np.arange(len(labels)), 3 + np.arange(len(labels)))
    centres, order = points(seed, len(labels), d), rng.permutation(len(which))
    X = np.round(2 * centres[which] + 0.8 * rng.standard_normal((len(which), d)), 1)[order]
    y = np.array(labels, dtype=float)[which][order]
    X_new = np.round(X.mean(axis=0) + 3 * rng.standard_normal((24, d)), 1)
    top = np.sort(class_scores(X, y, C, X_new))
    return example(X, y, C, X_new[top[:, -1] - top[:, -2] > 0.15])


one_vs_rest = Exercise(
    "one_vs_rest",
    judge=Close(),
    may_borrow=True,
    visible=[
        example(
            np.array([[0.0, 0], [4, 0], [0, 4]]),
            np.array([2.0, 5, 7]),
            10.0,
            np.array([[5.0, 1], [-1, 0], [3, 4]]),
            note=WORKED,
        ),
        classes(1, [0, 1, 2], 2, 0.05),
        classes(2, [1, 4, 6, 9], 3, 0.3),
        classes(3, [0, 1, 2, 3], 4, 0.02),
        classes(9, [2, 3, 5, 8], 2, 0.5),
        classes(15, [1, 3, 4, 6, 8], 2, 0.05),
    ],
    hidden=[
        classes(101, [0, 1, 2, 3], 2, 0.5),
        classes(102, [3, 5, 8], 3, 0.03),
        classes(103, [0, 2, 3, 6, 7], 5, 0.1),
        classes(15, [0, 2, 5, 7, 9], 2, 0.05),
    ],
    hints=[
        "For each class, make labels of +1 and −1, fit, and keep the scores of the new points.",
        "Stack the scores as a table with a column for each class. `argmax` along a row gives the "
        "number of a column, which you must turn back into a label.",
    ],
)


@one_vs_rest.mistake(
    "column_for_label",
    "It gives the position of the winning class in the list of classes. Which label is at that "
    "position?",
)
def _(X: Array, y: Array, C: float, X_new: Array) -> Any:
    return class_scores(X, y, C, X_new).argmax(axis=1)


@one_vs_rest.mistake(
    "lowest_score",
    "It picks the class with the lowest score. Is each class the +1 of its own machine, and does "
    "the highest win?",
)
def _(X: Array, y: Array, C: float, X_new: Array) -> Any:
    return np.unique(y)[class_scores(X, y, C, X_new).argmin(axis=1)]


@one_vs_rest.mistake(
    "votes_for_scores",
    "It compares the machines' predictions, so it takes the first class when several say yes or "
    "none does. What else does a machine give you?",
)
def _(X: Array, y: Array, C: float, X_new: Array) -> Any:
    return np.unique(y)[(class_scores(X, y, C, X_new) >= 0).argmax(axis=1)]


@one_vs_rest.mistake(
    "absolute_score",
    "It picks the score that is furthest from 0. What does a very negative score say about that "
    "class?",
)
def _(X: Array, y: Array, C: float, X_new: Array) -> Any:
    return np.unique(y)[np.abs(class_scores(X, y, C, X_new)).argmax(axis=1)]


@one_vs_rest.mistake(
    "distances_for_scores",
    "It divides each score by its machine's ‖w‖, and so compares distances. Which does the "
    "statement compare?",
)
def _(X: Array, y: Array, C: float, X_new: Array) -> Any:
    fits = [svmlab.fit_soft_margin(X, np.where(y == k, 1, -1), C) for k in np.unique(y)]
    lengths = [np.linalg.norm(fit.w) for fit in fits]
    return np.unique(y)[(class_scores(X, y, C, X_new) / lengths).argmax(axis=1)]


@one_vs_rest.mistake(
    "needs_positive_score",
    "It goes wrong where every score is negative. Does your search for the highest start from a "
    "number that a score can be below?",
)
def _(X: Array, y: Array, C: float, X_new: Array) -> Any:
    return np.unique(y)[np.maximum(0, class_scores(X, y, C, X_new)).argmax(axis=1)]


@one_vs_rest.mistake("needs_positive_score")
def _(X: Array, y: Array, C: float, X_new: Array) -> Any:
    scores = class_scores(X, y, C, X_new)
    return np.where(scores.max(axis=1) > 0, np.unique(y)[scores.argmax(axis=1)], 0)


@one_vs_rest.mistake("needs_positive_score")
def _(X: Array, y: Array, C: float, X_new: Array) -> Any:
    return np.unique(y)[np.maximum(-1, class_scores(X, y, C, X_new)).argmax(axis=1)]


@one_vs_rest.mistake(
    "wrong_axis", "It picks the best new point for each class. Along which axis do the classes lie?"
)
def _(X: Array, y: Array, C: float, X_new: Array) -> Any:
    return class_scores(X, y, C, X_new).argmax(axis=0)


@one_vs_rest.mistake("training_rows", "It labels the training rows. Which points should be scored?")
def _(X: Array, y: Array, C: float, X_new: Array) -> Any:
    return np.unique(y)[class_scores(X, y, C, X).argmax(axis=1)]


@one_vs_rest.mistake(
    "returns_scores", "It is the table of scores. How do you get one label from each row?"
)
def _(X: Array, y: Array, C: float, X_new: Array) -> Any:
    return class_scores(X, y, C, X_new)


@one_vs_rest.mistake("default_C", "It fits with C = 1. Do you pass `C` on to the solver?")
def _(X: Array, y: Array, C: float, X_new: Array) -> Any:
    return np.unique(y)[class_scores(X, y, 1, X_new).argmax(axis=1)]


@one_vs_rest.mistake("no_intercept", "Its scores leave out b. What is the score of a point?")
def _(X: Array, y: Array, C: float, X_new: Array) -> Any:
    return np.unique(y)[
        (class_scores(X, y, C, X_new) - class_scores(X, y, C, 0 * X_new)).argmax(axis=1)
    ]


@one_vs_rest.mistake(
    "zero_one_labels", "It gives the solver labels of 0 and 1. Which two labels does an SVM need?"
)
def _(X: Array, y: Array, C: float, X_new: Array) -> Any:
    return svmlab.fit_soft_margin(X, 1.0 * (y == y.min()), C)


@one_vs_rest.mistake(
    "whole_scores",
    "It cuts the scores down to whole numbers. What type has the array in which you keep them?",
)
def _(X: Array, y: Array, C: float, X_new: Array) -> Any:
    return np.unique(y)[class_scores(X, y, C, X_new).astype(int).argmax(axis=1)]


@one_vs_rest.mistake(
    "two_orders",
    "It lists the classes in one order for fitting, and in another for naming the winner. Can one"
    " list do both?",
)
def _(X: Array, y: Array, C: float, X_new: Array) -> Any:
    return np.array(list(dict.fromkeys(y)))[class_scores(X, y, C, X_new).argmax(axis=1)]


def fitted(seed: int, count: int, m: int, d: int, gamma: float) -> Example:
    """Attributes shaped like those of an `SVC`, and m new points near its support vectors."""
    rng, vectors = np.random.default_rng([seed, 14]), points(seed, count, d)
    signed = np.round(rng.uniform(0.5, 3, count) * np.resize([-1, 1], count), 1)
    signed[-1] -= signed.sum()
    X_new = np.round(vectors[rng.integers(0, count, m)] + 0.7 * rng.standard_normal((m, d)), 1)
    return example(vectors, signed[None], np.array([plane(seed, d)[1]]) / 2, gamma, X_new)


svc_scores = Exercise(
    "svc_scores",
    judge=Close(),
    visible=[
        example(
            np.array([[0.0, 0], [2, 0]]),
            np.array([[-2.0, 2]]),
            np.array([0.5]),
            0.25,
            np.array([[1.0, 3], [2, 0], [0, 0]]),
            note=WORKED,
        ),
        *(fitted(*each) for each in [(1, 5, 3, 2, 0.4), (2, 4, 4, 4, 0.15), (3, 6, 1, 3, 0.3)]),
    ],
    hidden=[
        fitted(*each) for each in [(101, 8, 5, 2, 0.6), (102, 5, 5, 5, 0.1), (103, 7, 9, 3, 2.0)]
    ],
    hints=[
        "You need the kernel between every new point and every support vector: an (m, s) table.",
        "`dual_coef` has one row, and the labels are already in it. Multiply the table by that "
        "row, and add the intercept.",
    ],
)


def squares(A: Array, B: Array) -> Array:
    return np.sum((A[:, None] - B) ** 2, axis=2)


@svc_scores.mistake(
    "no_intercept",
    "It leaves out the intercept. What is the score of a point far from every support vector?",
)
def _(
    support_vectors: Array, dual_coef: Array, intercept: Array, gamma: float, X_new: Array
) -> Any:
    return np.exp(-gamma * squares(X_new, support_vectors)) @ dual_coef[0]


@svc_scores.mistake(
    "intercept_sign", "It subtracts the intercept. Which sign does b have in the score?"
)
def _(
    support_vectors: Array, dual_coef: Array, intercept: Array, gamma: float, X_new: Array
) -> Any:
    return np.exp(-gamma * squares(X_new, support_vectors)) @ dual_coef[0] - intercept


@svc_scores.mistake(
    "intercept_in_sum", "It adds the intercept once for each support vector. Is b inside the sum?"
)
def _(
    support_vectors: Array, dual_coef: Array, intercept: Array, gamma: float, X_new: Array
) -> Any:
    return np.exp(-gamma * squares(X_new, support_vectors)) @ dual_coef[0] + intercept * len(
        support_vectors
    )


@svc_scores.mistake("intercept_in_sum")
def _(
    support_vectors: Array, dual_coef: Array, intercept: Array, gamma: float, X_new: Array
) -> Any:
    return np.exp(-gamma * squares(X_new, support_vectors)) @ (dual_coef[0] + intercept)


@svc_scores.mistake("gamma_squared", "Its kernel squares γ too. What does the square apply to?")
def _(
    support_vectors: Array, dual_coef: Array, intercept: Array, gamma: float, X_new: Array
) -> Any:
    return np.exp(-(gamma**2) * squares(X_new, support_vectors)) @ dual_coef[0] + intercept


@svc_scores.mistake(
    "labels_twice", "Every support vector counts positively. What does `dual_coef` already include?"
)
def _(
    support_vectors: Array, dual_coef: Array, intercept: Array, gamma: float, X_new: Array
) -> Any:
    return np.exp(-gamma * squares(X_new, support_vectors)) @ np.abs(dual_coef[0]) + intercept


@svc_scores.mistake(
    "distance_not_squared", "Its kernel uses the distance. What is in the exponent?"
)
def _(
    support_vectors: Array, dual_coef: Array, intercept: Array, gamma: float, X_new: Array
) -> Any:
    return np.exp(-gamma * np.sqrt(squares(X_new, support_vectors))) @ dual_coef[0] + intercept


@svc_scores.mistake(
    "square_of_sum",
    "It sums the coordinates of x − z, and then squares. Which comes first in ‖x − z‖²?",
)
def _(
    support_vectors: Array, dual_coef: Array, intercept: Array, gamma: float, X_new: Array
) -> Any:
    sums = np.sum(X_new[:, None] - support_vectors, axis=2)
    return np.exp(-gamma * sums**2) @ dual_coef[0] + intercept


@svc_scores.mistake(
    "gamma_divides", "Its kernel divides by γ, or treats it as a width. What does γ multiply?"
)
def _(
    support_vectors: Array, dual_coef: Array, intercept: Array, gamma: float, X_new: Array
) -> Any:
    return np.exp(-squares(X_new, support_vectors) / gamma) @ dual_coef[0] + intercept


@svc_scores.mistake("gamma_divides")
def _(
    support_vectors: Array, dual_coef: Array, intercept: Array, gamma: float, X_new: Array
) -> Any:
    return np.exp(-squares(X_new, support_vectors) / (2 * gamma**2)) @ dual_coef[0] + intercept


@svc_scores.mistake(
    "exponent_sign", "Its kernel grows with distance. Which sign does the exponent have?"
)
def _(
    support_vectors: Array, dual_coef: Array, intercept: Array, gamma: float, X_new: Array
) -> Any:
    return np.exp(gamma * squares(X_new, support_vectors)) @ dual_coef[0] + intercept


@svc_scores.mistake(
    "linear_kernel", "It uses dot products. Which kernel was this machine fitted with?"
)
def _(
    support_vectors: Array, dual_coef: Array, intercept: Array, gamma: float, X_new: Array
) -> Any:
    return X_new @ support_vectors.T @ dual_coef[0] + intercept


@svc_scores.mistake("predictions", "It gives the predicted labels. What does the exercise ask for?")
def _(
    support_vectors: Array, dual_coef: Array, intercept: Array, gamma: float, X_new: Array
) -> Any:
    return np.sign(np.exp(-gamma * squares(X_new, support_vectors)) @ dual_coef[0] + intercept)


@svc_scores.mistake(
    "coefficients_as_row",
    "`dual_coef` has shape (1, s), with its one row inside another pair of brackets. Which shape "
    "does your product need?",
)
def _(
    support_vectors: Array, dual_coef: Array, intercept: Array, gamma: float, X_new: Array
) -> Any:
    return np.exp(-gamma * squares(X_new, support_vectors)) @ dual_coef + intercept


def noisy(seed: int, n: int, d: int, C: float, epsilon: float) -> Example:
    """Points near a hyperplane, with one far from it."""
    X, (w, b) = points(seed, n, d), plane(seed, d)
    y = X @ w / 2 + b + 0.8 * np.random.default_rng([seed, 15]).standard_normal(n)
    y[1] += 4
    return example(X, np.round(y, 1), C, epsilon, part="tube" if epsilon else "thin")


linear_svr = Exercise(
    "linear_svr",
    judge=Tube(),
    parts={"tube": "ε is positive", "thin": "ε is 0"},
    visible=[
        example(np.array([[0.0], [2]]), np.array([1.0, 5]), 2.0, 0.5, part="tube", note=WORKED),
        *(noisy(*each) for each in [(1, 9, 1, 0.15, 0.6), (2, 11, 2, 0.2, 1.5)]),
        *(
            noisy(*each)
            for each in [(3, 13, 3, 0.6, 0.8), (4, 9, 2, 0.15, 0.0), (5, 11, 4, 0.3, 0.0)]
        ),
    ],
    hidden=[
        *(noisy(*each) for each in [(101, 15, 1, 0.1, 0.7), (105, 17, 3, 0.25, 1.2)]),
        *(noisy(*each) for each in [(103, 13, 2, 0.1, 0.0), (104, 19, 4, 0.2, 0.0)]),
    ],
    hints=[
        "It is the soft margin with another loss. Nothing is multiplied by y any more.",
        "Write the n residuals as one cvxpy expression. `cp.abs` and `cp.pos` work entry by entry, "
        "and cvxpy can see that the one inside the other is convex.",
    ],
)


def regress(X: Array, y: Array, C: float, epsilon: float, slip: str = "") -> Any:
    """Support vector regression, with one slip."""

    def objective(w: Any, b: Any, scores: Any) -> Any:
        residuals = y - (scores - b if slip == "no_b" else scores)
        size = {"above": residuals, "below": -residuals}.get(slip, cp.abs(residuals))
        loss = cp.pos(size - epsilon)
        loss = cp.max(loss) if slip == "shared" else loss
        cost = cp.sum_squares(loss) if slip == "squared" else cp.sum(loss)
        return penalty(w, b, "b" if slip == "no_b" else slip) + C * cost

    return minimise(X, objective)


@linear_svr.mistake(
    "no_tube",
    "It charges for every residual, even inside the tube. Where do ε and the max(0, ·) come in?",
)
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    return regress(X, y, C, 0)


@linear_svr.mistake(
    "tube_width",
    "Its tube is the wrong width. Is ε the distance from the line to one edge, or from edge to "
    "edge?",
)
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    return regress(X, y, C, epsilon / 2)


@linear_svr.mistake("tube_width")
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    return regress(X, y, C, 2 * epsilon)


@linear_svr.mistake(
    "one_side",
    "It charges only the points on one side of the tube, so a flat line can escape them all. What "
    "about the other side?",
)
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    return regress(X, y, C, epsilon, "above")


@linear_svr.mistake("one_side")
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    return regress(X, y, C, epsilon, "below")


@linear_svr.mistake(
    "one_slack",
    "It charges for the worst point alone. Does each point have a slack of its own, and do you "
    "add them all up?",
)
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    return regress(X, y, C, epsilon, "shared")


@linear_svr.mistake(
    "squared_loss", "It squares the losses. What does a point pay for each unit outside the tube?"
)
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    return regress(X, y, C, epsilon, "squared")


@linear_svr.mistake(
    "no_half", "It solves the problem with ‖w‖² in full, which halves every price. Where is the ½?"
)
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    return regress(X, y, C / 2, epsilon)


@linear_svr.mistake("mean_for_sum", "It averages the losses. Does the objective have a 1/n?")
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    return regress(X, y, C / len(y), epsilon)


@linear_svr.mistake("norm_not_squared", "It penalises ‖w‖. Where has the square gone?")
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    return regress(X, y, C, epsilon, "norm")


@linear_svr.mistake(
    "b_penalised", "It penalises b along with w. Which variables belong in the first term?"
)
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    return regress(X, y, C, epsilon, "b")


@linear_svr.mistake(
    "no_intercept", "It has b = 0. Is b a variable of your problem, and part of each score?"
)
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    return regress(X, y, C, epsilon, "no_b")


@linear_svr.mistake("no_C", "It solves the problem with C = 1. Which term does C multiply?")
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    return regress(X, y, 1, epsilon)


@linear_svr.mistake(
    "C_on_penalty", "A larger C makes its line flatter. Which term does C multiply?"
)
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    return regress(X, y, 1 / C, epsilon)


@linear_svr.mistake(
    "b_sign", "Its w is right, but b has the wrong sign. Is all of w·x + b subtracted from y?"
)
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    w, b = regress(X, y, C, epsilon)
    return w, -b


@linear_svr.mistake(
    "b_from_residuals",
    "Its w is right, but its b is the mean or the median of y − w·x. Which b makes the loss "
    "outside the tube least?",
)
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    w = regress(X, y, C, epsilon)[0]
    return w, np.median(y - X @ w)


@linear_svr.mistake("b_from_residuals")
def _(X: Array, y: Array, C: float, epsilon: float) -> Any:
    w = regress(X, y, C, epsilon)[0]
    return w, np.mean(y - X @ w)
