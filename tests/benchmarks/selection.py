"""Speed and memory of `cross_validate`, beside scikit-learn's refitting."""

import tracemalloc
from functools import partial

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_score

from polylib.selection import cross_validate
from tests.benchmarks.timing import duration, race, table
from tests.oracles import columns

DEGREES = range(11)


def refit(x, y):
    """Score each degree with scikit-learn, on powers of centred x so that it is right too."""
    t = (x - x.mean()) / np.ptp(x) * 2
    model = LinearRegression(fit_intercept=False)
    score = partial(cross_val_score, model, cv=LeaveOneOut(), scoring="neg_mean_squared_error")
    return [-score(np.vander(t, degree + 1), y).mean() for degree in DEGREES]


def fuel_rows():
    x, _, y = columns("auto_mpg")
    rivals = {"ours": lambda: cross_validate(x, y, DEGREES).mse, "theirs": lambda: refit(x, y)}
    ours, theirs = race(rivals, rounds=3).values()
    yield duration(ours), duration(theirs), f"{theirs / ours:,.0f}"


def growth_rows():
    rng = np.random.default_rng(0)
    for n in (10_000, 1_000_000):
        x = rng.uniform(0, 10, n)
        y = np.sin(x) + rng.normal(0, 0.1, n)
        for folds in (None, 10):
            call = partial(cross_validate, x, y, DEGREES, folds=folds)
            seconds = race({"ours": call}, rounds=3)["ours"]
            tracemalloc.start()
            call()
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            yield f"{n:,}", folds or "leave-one-out", duration(seconds), f"{peak / 1e6:.1f} MB"


def main():
    table(
        "Leave-one-out on the fuel-economy data, degrees 0 to 10",
        ["cross_validate", "scikit-learn", "times as fast"],
        fuel_rows(),
    )
    table("Cross-validating degrees 0 to 10", ["points", "folds", "time", "memory"], growth_rows())


if __name__ == "__main__":
    main()
