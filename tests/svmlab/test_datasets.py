import pickle

import numpy as np
import pytest

import svmlab
from svmlab import datasets

GENERATED = ["separable", "overlapping", "outlier", "xor", "rings", "moons"]


def test_the_bills_of_adelie_and_gentoo_give_the_line_in_the_lessons():
    X, y = datasets.penguins()
    fit = svmlab.fit_hard_margin(X, y)
    assert X.shape == (274, 2)
    assert [*fit.w, fit.b] == pytest.approx([1.034483, -2.413793, -3.172414], abs=1e-6)


def test_other_measurements_come_in_their_own_units():
    data = datasets.penguins(features=("bill_depth", "body_mass"))
    assert svmlab.fit_hard_margin(*data).w == pytest.approx([-1.166667, 0.003], abs=1e-6)
    assert data.labels == {
        "xlabel": "bill depth (mm)",
        "ylabel": "body mass (g)",
        "names": ("Adelie", "Gentoo"),
    }


def test_adelie_and_chinstrap_overlap():
    X, y = datasets.penguins(("Adelie", "Chinstrap"))
    assert np.unique(y, return_counts=True)[1].tolist() == [151, 68]
    assert svmlab.closest_hull_points(X, y).distance == 0


def test_three_species_are_numbered():
    assert np.bincount(datasets.penguins(datasets.SPECIES).y).tolist() == [151, 68, 123]


def test_malignant_is_positive():
    X, y = datasets.breast_cancer(standardize=True)
    assert (X.shape, (y == 1).sum(), (y == -1).sum()) == ((569, 30), 212, 357)
    assert X.std(axis=0) == pytest.approx(1)


def test_digits_come_as_a_pair_or_all():
    assert np.unique(datasets.digits().y, return_counts=True)[1].tolist() == [183, 174]
    assert (datasets.digits((8, 3)).y == -datasets.digits().y).all()
    assert datasets.digits(None).X.shape == (1797, 64)


@pytest.mark.parametrize("name", GENERATED)
def test_a_generated_set_depends_only_on_its_seed(name):
    make = getattr(datasets, name)
    X, y = make(31, seed=1)
    assert X.shape == (31, 2)
    assert set(y) == {-1, 1}
    assert (make(31, seed=1).X == X).all()
    assert (make(31, seed=2).X != X).any()


@pytest.mark.parametrize("name", ["overlapping", "xor", "rings", "moons"])
def test_no_line_separates(name):
    assert svmlab.closest_hull_points(*getattr(datasets, name)()).distance == 0


@pytest.mark.parametrize("seed", range(10))
def test_the_gap_is_kept_and_the_outlier_narrows_it(seed):
    assert svmlab.fit_hard_margin(*datasets.separable(seed=seed, gap=1)).margin >= 0.5
    X, y = datasets.outlier(seed=seed)
    assert svmlab.fit_hard_margin(X, y).margin < 0.2
    assert svmlab.fit_hard_margin(X[:-1], y[:-1]).margin >= 1.25


def test_a_data_set_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(datasets.penguins())).classes == ("Adelie", "Gentoo")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: datasets.penguins(("Adelie", "Emperor")), "Chinstrap"),
        (lambda: datasets.penguins(("Adelie", "Adelie")), "different"),
        (lambda: datasets.penguins(features="bill_depth"), "body_mass"),
        (lambda: datasets.digits((1, 2, 3)), "List 2 different"),
        (lambda: datasets.moons(1), "at least 2"),
    ],
)
def test_a_bad_request_names_the_choices(call, message):
    with pytest.raises(ValueError, match=message):
        call()
