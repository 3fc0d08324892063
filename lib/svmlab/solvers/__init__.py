"""Exact solvers for support vector machines. Each answer comes with a proof that it is optimal."""
