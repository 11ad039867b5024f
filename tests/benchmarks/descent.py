"""`descend` beside the plain loop, and what a lab asks of it on each slider move."""

import tracemalloc
from functools import partial

import numpy as np

from polylib.descent import descend
from polylib.features import design_matrix
from tests.benchmarks.timing import duration, race, table

X, Y = design_matrix([0, 1, 2, 3], degree=3), np.array([1.0, 2, 0, 3])


def closed_form(iterations, momentum):
    return descend(X, Y, 0.008, iterations, momentum=momentum).coefficients


def loop(iterations, momentum):
    w, v = np.zeros(4), np.zeros(4)
    for _ in range(iterations):
        if momentum:
            v = momentum * v - 0.008 * X.T @ (X @ w - Y) / len(Y)
            w += v
        else:
            w -= 0.008 * X.T @ (X @ w - Y) / len(Y)
    return w


def against_the_loop():
    for momentum in 0, 0.9:
        for iterations in 10, 1000, 100_000:
            times = race({f: partial(f, iterations, momentum) for f in (closed_form, loop)}, 5)
            ratio = f"{times[loop] / times[closed_form]:,.1f}×"
            yield f"{iterations:,}", momentum, *map(duration, times.values()), ratio


def slider_moves():
    ks = np.geomspace(1, 1e6, 400).round()
    for n in 4, 10_000, 1_000_000:
        x = np.linspace(-1, 1, n)
        for momentum in 0, 0.9:
            run = partial(descend, design_matrix(x, 4), np.exp(x), 0.01, 10**6, momentum=momentum)
            d = run()
            times = race({"run": run, "at": partial(d.at, ks), "loss": partial(d.loss_at, ks)})
            yield f"{n:,}", momentum, *map(duration, times.values())


def memory():
    for iterations in 10, 10**6, 10**15:
        tracemalloc.start()
        closed_form(iterations, 0.9)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield f"{iterations:,}", f"{peak / 1000:.0f} kB"


def main():
    header = ["iterations", "momentum", "descend", "plain loop", "speed-up"]
    table("The cubic on the four points", header, against_the_loop())
    header = ["points", "momentum", "descend", "at", "loss_at"]
    table("A quartic, looked at in 400 iterations up to 1,000,000", header, slider_moves())
    table("Peak memory of descend", ["iterations", "memory"], memory())


if __name__ == "__main__":
    main()
