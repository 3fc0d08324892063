import doctest
import importlib
import pkgutil
import subprocess
import sys

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

import svmlab.solvers
from svmlab.solvers.arithmetic import steady


def test_the_examples_in_docstrings_are_right():
    found = pkgutil.iter_modules(svmlab.solvers.__path__, "svmlab.solvers.")
    results = [doctest.testmod(importlib.import_module(module.name)) for module in found]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) >= 8


def test_a_fit_loads_no_heavy_package():
    program = (
        "import sys, svmlab; svmlab.fit_soft_margin([[0], [1]], [-1, 1], 1); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"sklearn", "cvxpy", "matplotlib", "pandas", "IPython", "svmgrade"} & set(loaded)


def test_a_solve_uses_one_thread_and_gives_the_others_back():
    def threads(X=None):
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    with threadpool_limits(2):
        before = threads()
        assert steady(threads)(np.zeros((100, 100))) == {1}
        assert threads() == before
