import pytest
from threadpoolctl import threadpool_limits

pytest.register_assert_rewrite("tests.svmlab.solvers.problems")


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """On a busy machine, BLAS's threads wait for each other far longer than they work."""
    with threadpool_limits(1):
        yield
