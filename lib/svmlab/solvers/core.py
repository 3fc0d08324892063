"""Solve a `Problem`: approach the optimum from the interior, then land on it."""

import numpy as np

from .problem import Problem


def solve(problem: Problem) -> tuple[np.ndarray, np.ndarray]:
    Z, h, c, t, C = problem
    n, k = Z.shape
    U, V = np.array([C / 2, C / 2]), np.ones((2, n))
    v = np.zeros(k)
    sign = np.array([[1.0], [-1.0]])
    for _ in range(100):
        D = 1 / (V / U).sum(0)
        M = (Z.T * D) @ Z + np.diag(h)
        M += np.diag(1e-14 * M.diagonal())
        T = np.zeros((2, n))
        gap = np.vdot(U, V)
        if gap < 1e-10 * U[0].sum() * (t or max(h @ v**2, 1e-14)):
            break
        for corrector in (False, True):
            q = t - Z @ v + T[0] - T[1]
            dv = np.linalg.solve(M, Z.T @ (U[0] + D * q) - h * v - c)
            dU = sign * D * (q - Z @ dv)
            dV = T - V - V / U * dU
            step = 1 / max(1, -(dU / U).min() / 0.99, -(dV / V).min() / 0.99)
            if not corrector:
                sigma = (np.vdot(U + step * dU, V + step * dV) / gap) ** 3
                T = (sigma * gap / (2 * n) - dU * dV) / U
        U, V, v = U + step * dU, V + step * dV, v + step * dv
    size = U[0].max()
    unit = t or max(h @ v**2, 1e-14)
    zero, full = U[0] / size < V[0] / unit, U[1] / size < V[1] / unit
    alpha = np.where(zero, 0, np.where(full, C, U[0]))
    free = ~(zero | full)
    settled = 0
    for _ in range(200 + n):
        F = np.flatnonzero(free)
        A = np.block([[np.diag(np.where(h > 0, h / size, 1e-10 / unit)), -Z[F].T],
                      [Z[F], 1e-10 * unit * np.eye(len(F))]])  # fmt: skip
        x = np.linalg.solve(A, np.r_[(Z.T @ alpha - h * v - c) / size, t - Z[F] @ v])
        change = x[k:] * size
        room = np.where(change > 0, C[F] - alpha[F], alpha[F]) / (abs(change) + 1e-200)
        step = room.min(initial=1)
        v = v + step * x[:k]
        alpha[F] += step * change
        if step < 1:
            i = room.argmin()
            alpha[F[i]], free[F[i]], settled = C[F[i]] * (change[i] > 0), False, 0
        elif (settled := settled + 1) >= 3:
            wrong = np.where(alpha > 0, -1, 1) * (t - Z @ v) * ~free
            if wrong.max() <= 1e-12 * unit:
                break
            free[wrong.argmax()], settled = True, 0
    alpha[alpha < 1e-14 * size] = 0
    return v, np.where(alpha > C * (1 - 1e-14), C, alpha)
