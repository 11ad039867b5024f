"""Independent answers to test against: exact fractions, and NIST's certified values."""

import json
import math
from fractions import Fraction
from pathlib import Path

import numpy as np

DATA = Path(__file__).parents[1] / "polylib" / "datasets"
CERTIFIED = json.loads((DATA / "nist" / "certified.json").read_text(encoding="utf-8"))
NIST_POLYNOMIALS = [name for name, problem in CERTIFIED.items() if problem["degree"]]


def columns(name):
    """Return the columns of one of the course's numeric CSV files, such as "nist/filip"."""
    return np.loadtxt(DATA / f"{name}.csv", delimiter=",", skiprows=1, encoding="utf-8").T


def digits(found, certified):
    """Return the correct digits, up to 15, in the worst of the values found."""
    pairs = zip(map(Fraction, found), map(Fraction, certified), strict=True)
    worst = max(abs(value - true) / (abs(true) or 1) for value, true in pairs)
    return min(15, -math.log10(worst or 1e-15))


def fractions(values):
    """Return the very numbers that these floats hold, in an array of objects."""
    return np.frompyfunc(Fraction, 1, 1)(np.array(np.asarray(values).tolist(), dtype=object))


def eliminate(A, b):
    """Solve a positive definite system by Gauss-Jordan elimination. Return None if singular."""
    rows = np.column_stack([A, b])
    for k in range(len(rows)):
        if rows[k, k] == 0:
            return None
        pivot = rows[k] / rows[k, k]
        rows = rows - np.outer(rows[:, k], pivot)
        rows[k] = pivot
    return rows[:, -1]


def exact_solve(X, y, weights=None):
    """Solve the normal equations in fractions. Return None if there is no single answer."""
    X, y = fractions(X), fractions(y)
    weighted = X.T if weights is None else X.T * fractions(weights)
    return eliminate(weighted @ X, weighted @ y)


def exact_design(x, degree, intercept=True):
    return np.column_stack([fractions(x) ** k for k in range(not intercept, degree + 1)])


def exact_fit(x, y, degree, weights=None, intercept=True):
    """Return the degree + 1 coefficients as fractions, or None if x cannot determine them."""
    w = exact_solve(exact_design(x, degree, intercept), y, weights)
    return w if intercept or w is None else np.append(Fraction(0), w)


def exact_values(coefficients, x):
    """Evaluate exactly, and round once at the end."""
    return (exact_design(x, len(coefficients) - 1) @ coefficients).astype(float)


def exact_held_out_mse(x, y, degree, groups=None):
    """Refit without each group in turn (by default, each point), and score the predictions."""
    x, y, total = fractions(x), fractions(y), 0
    for group in [[i] for i in range(len(x))] if groups is None else groups:
        w = exact_fit(np.delete(x, group), np.delete(y, group), degree)
        if w is None:
            return math.inf
        total += sum((y[group] - exact_design(x[group], degree) @ w) ** 2)
    return float(total / len(x))


def awkward_x(kind, rng, n):
    """Return n values of x of one of the `AWKWARD` kinds."""
    even = rng.uniform(0, 1, n)
    return {
        "plain": even * 4 - 1,
        "years": 2000 + even * 24,
        "timestamps": 1.7e9 + even * 300,
        "tiny": even * 1e-30,
        "huge": even * 1e30,
        "clustered": np.arange(n) % 3 + even * 1e-7,
        "log-spaced": 10 ** (even * 12 - 6),
        "repeated": np.arange(n) % 9 * 0.1,
        "outlier": np.append(even[1:], 10 ** rng.uniform(2, 8)),
    }[kind]


AWKWARD = [
    "plain", "years", "timestamps", "tiny", "huge", "clustered", "log-spaced", "repeated", "outlier"
]  # fmt: skip
