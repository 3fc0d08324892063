import pytest

pytest.register_assert_rewrite("tests.svmlab.solvers.problems")
