"""The solvers that svmlab is measured against, and a clock that gives up on the slow ones."""

import math
import multiprocessing
import signal
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import cvxpy as cp
import numpy as np
import piqp
from scipy import sparse
from sklearn.svm import SVC, LinearSVC

Plane = tuple[np.ndarray, float]
Peer = Callable[[np.ndarray, np.ndarray, float], Plane]


def best_time(work: Callable[[], Any], limit: float = 0) -> tuple[float, Any]:
    """The least CPU time of `work()` over up to 0.04 s of repeats, and its result.

    With a limit, the process ends if the first call takes longer than that.
    """
    times: list[float] = []  # by the thread's clock: an armed timer coarsens the process's
    signal.setitimer(signal.ITIMER_PROF, limit)
    while sum(times) < 0.04 or (len(times) < 2 and times[0] < 0.3):
        start = time.thread_time()
        result = work()
        times.append(time.thread_time() - start)
        signal.setitimer(signal.ITIMER_PROF, 0)
    return min(times), result


def capped_time(work: Callable[[], Any], limit: float) -> tuple[float, Any]:
    """`best_time` in a child process, since compiled solvers cannot be interrupted.

    Gives (inf, None) if the work takes more than `limit` seconds, or fails.
    """
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def run() -> None:
        warnings.simplefilter("ignore")
        sender.send(best_time(work, limit))

    child = context.Process(target=run)
    child.start()
    sender.close()
    try:
        return receiver.recv()
    except EOFError:
        return math.inf, None
    finally:
        child.join()


def soft_margin_peers() -> Iterator[tuple[str, list[Peer]]]:
    """Each peer with its settings, loosest first: the first that is accurate enough counts."""
    yield "PIQP", [with_piqp]
    for scaling in (1, 10, 100):  # liblinear penalises b; the less so, the larger this is
        yield "LinearSVC", [partial(with_liblinear, scaling, tol) for tol in (1e-4, 1e-7)]
    yield "SVC", [partial(with_libsvm, tol) for tol in (1e-3, 1e-5, 1e-8)]


def kernel_peers() -> Iterator[tuple[str, list[Peer]]]:
    """The same for a Gram matrix. Each gives αy in the place of w."""
    yield "SVC", [partial(kernel_with_libsvm, tol) for tol in (1e-3, 1e-4, 1e-5, 1e-8)]
    yield "PIQP", [kernel_with_piqp]
    yield "cvxpy", [kernel_with_cvxpy]


def path_peers() -> Iterator[tuple[str, list[Callable[..., list[Plane]]]]]:
    """The same for a list of values of C. None has a warm start, so each fits them one by one."""
    for name, settings in soft_margin_peers():
        yield name, [partial(one_by_one, solve) for solve in settings]


def one_by_one(
    solve: Callable[..., Any], X: np.ndarray, y: np.ndarray, Cs: np.ndarray
) -> list[Any]:
    return [solve(X, y, C) for C in Cs]


def with_libsvm(tol: float, X: np.ndarray, y: np.ndarray, C: float) -> Plane:
    model = SVC(kernel="linear", C=C, tol=tol).fit(X, y)
    return model.coef_[0], model.intercept_[0]


def with_liblinear(scaling: float, tol: float, X: np.ndarray, y: np.ndarray, C: float) -> Plane:
    model = LinearSVC(
        C=C, loss="hinge", tol=tol, intercept_scaling=scaling, max_iter=10**8, random_state=0
    ).fit(X, y)
    return model.coef_[0], model.intercept_[0]


def with_piqp(X: np.ndarray, y: np.ndarray, C: float) -> Plane:
    """The primal in (w, b, ξ), its sparse matrices written directly: stacking them is slower."""
    n, d = X.shape
    size = d + 1 + n
    P = sparse.csc_matrix(
        (np.ones(d), np.arange(d), np.minimum(np.arange(size + 1), d)), shape=(size, size)
    )
    entries = np.concatenate(((X.T * y).ravel(), y, np.ones(n)))
    starts = np.concatenate((n * np.arange(d + 1), n * (d + 1) + np.arange(n + 1)))
    G = sparse.csc_matrix((entries, np.tile(np.arange(n), d + 2), starts), shape=(n, size))
    cost, lowest = np.full(size, C), np.zeros(size)
    cost[: d + 1], lowest[: d + 1] = 0, -np.inf
    solver = piqp.SparseSolver()
    solver.setup(P, cost, G=G, h_l=np.ones(n), x_l=lowest)
    solver.solve()
    return solver.result.x[:d].copy(), solver.result.x[d]


def with_cvxpy(X: np.ndarray, y: np.ndarray, C: float) -> Plane:
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    slack = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b)))
    cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + C * slack)).solve(cp.CLARABEL)
    return w.value, b.value


def kernel_with_libsvm(tol: float, K: np.ndarray, y: np.ndarray, C: float) -> Plane:
    model = SVC(kernel="precomputed", C=C, tol=tol).fit(K, y)
    signed_alpha = np.zeros(len(y))
    signed_alpha[model.support_] = model.dual_coef_[0]
    return signed_alpha, model.intercept_[0]


def kernel_with_piqp(K: np.ndarray, y: np.ndarray, C: float) -> Plane:
    """The dual in αy. The multiplier of Σ αy = 0 is b."""
    solver = piqp.DenseSolver()
    lowest, highest = np.minimum(C * y, 0), np.maximum(C * y, 0)
    solver.setup(K.T, -y, A=np.ones((1, len(y))), b=np.zeros(1), x_l=lowest, x_u=highest)
    solver.solve()
    return solver.result.x.copy(), solver.result.y[0]


def kernel_with_cvxpy(K: np.ndarray, y: np.ndarray, C: float) -> Plane:
    signed_alpha = cp.Variable(len(y))
    alpha, balance = cp.multiply(y, signed_alpha), cp.sum(signed_alpha) == 0
    cost = cp.quad_form(signed_alpha, cp.psd_wrap(K)) / 2 - cp.sum(alpha)
    cp.Problem(cp.Minimize(cost), [balance, alpha >= 0, alpha <= C]).solve(cp.CLARABEL)
    return signed_alpha.value, float(balance.dual_value)


def ivanov_with_cvxpy(X: np.ndarray, y: np.ndarray, r: float) -> float:
    """The least mean slack."""
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    slack = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b)))
    return cp.Problem(cp.Minimize(slack / len(y)), [cp.norm(w) <= r]).solve(cp.CLARABEL)


def hulls_with_cvxpy(X: np.ndarray, y: np.ndarray, cap: float) -> float:
    """The distance between the reduced hulls."""
    weights = cp.Variable(len(y), nonneg=True)
    rules = [(y > 0) @ weights == 1, (y < 0) @ weights == 1] + [weights <= cap] * (cap < 1)
    square = cp.Problem(cp.Minimize(cp.sum_squares((X.T * y) @ weights)), rules).solve(cp.CLARABEL)
    return math.sqrt(max(square, 0))
