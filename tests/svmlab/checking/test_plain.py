import json
import random

import cvxpy as cp
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

from svmlab.checking.calls import Outcome
from svmlab.checking.plain import Opaque, decode, encode, identical, to_plain


def random_value(rng, depth=0):
    leaves = [None, True, 3, -0.0, float("nan"), float("inf"), "é<", np.arange(6).reshape(2, 3)]
    leaves += [np.zeros((0, 2)), np.array(1.5), Opaque("thing"), {1, 2}]
    if depth == 3 or rng.random() < 0.4:
        return rng.choice(leaves)
    items = [random_value(rng, depth + 1) for _ in range(rng.randrange(4))]
    return rng.choice([items, tuple(items), dict(enumerate(items))])


def test_plain_data_survives_json():
    rng = random.Random(0)
    for _ in range(300):
        value = random_value(rng)
        assert identical(decode(json.loads(json.dumps(encode(value)))), value)


def test_a_damaged_record_is_refused_or_read_but_never_crashes():
    rng, refused = random.Random(1), 0
    for _ in range(1500):
        text = json.dumps(Outcome(random_value(rng)).encode())
        i = rng.randrange(len(text))
        try:
            Outcome.decode(json.loads(text[:i] + rng.choice('0"[]{}O,') + text[i + 1 :]))
        except ValueError:
            refused += 1
    assert refused > 500


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_every_kind_of_array_becomes_a_plain_one():
    class AlwaysEqual(np.ndarray):
        def __eq__(self, other):
            return True

    square = np.eye(2)
    kinds = [np.matrix, pd.DataFrame, scipy.sparse.csr_array, np.float32]
    for value in [*(kind(square) for kind in kinds), square.view(AlwaysEqual)]:
        assert type(to_plain(value)) is np.ndarray
        assert identical(to_plain(value), square)


def test_what_is_not_data_is_only_named():
    endless = []
    endless.append(endless)
    assert to_plain(cp.Variable(2)) == Opaque("cvxpy Variable")
    assert to_plain(x for x in "ab") == Opaque("generator")
    for huge in (endless, range(10**12), np.broadcast_to(1.0, (10**6, 10**6))):
        assert to_plain(huge) == Opaque("value that is far too large")
