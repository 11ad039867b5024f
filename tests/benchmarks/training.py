"""`train` beside scikit-learn and beside the loop that textbooks print."""

import warnings
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import SGDRegressor
from sklearn.neural_network import MLPRegressor

from polylib.training import train
from tests.benchmarks.timing import duration, race, table
from tests.test_training import concrete

STEP, L2 = 0.002, 0.01


def ours(data, batch_size, epochs, step=STEP):
    return train(*data, step=step, batch_size=batch_size, epochs=epochs, l2=L2)


def textbook(data, batch_size, epochs):
    """Form XᵀX, and score loss and risk, on every batch."""
    X, y, X_val, y_val = data
    random = np.random.default_rng(0)
    w, history = random.normal(size=X.shape[1]), []
    for _ in range(epochs):
        order = random.permutation(len(y))
        for first in range(0, len(y), batch_size):
            chosen = order[first : first + batch_size]
            A, b = X[chosen], y[chosen]
            errors = A @ w - b
            history.append((errors @ errors / (2 * len(b)), np.abs(errors).mean()))
            w = w - STEP * ((A.T @ A @ w - A.T @ b) / len(b) + L2 * w)
        history.append(np.abs(X_val @ w - y_val).mean())
    return w


def mlp(data, batch_size, epochs):
    model = MLPRegressor(
        hidden_layer_sizes=(),
        solver="sgd",
        momentum=0,
        learning_rate_init=STEP,
        alpha=L2 * batch_size,
        batch_size=batch_size,
        max_iter=epochs,
        n_iter_no_change=epochs,
        random_state=0,
    )
    return model.fit(data[0][:, 1:], data[1])


def sgd(data, batch_size, epochs):
    model = SGDRegressor(learning_rate="constant", eta0=STEP, alpha=L2, max_iter=epochs, tol=None)
    return model.fit(data[0][:, 1:], data[1])


def made_up(n, columns):
    random = np.random.default_rng(0)
    X = np.column_stack([np.ones(n + n // 4), random.normal(size=(n + n // 4, columns - 1))])
    y = X @ random.normal(size=columns) + random.normal(size=len(X))
    return X[:n], y[:n], X[n:], y[n:]


def comparisons(data, batch_sizes, epochs):
    for batch_size in batch_sizes:
        rivals = [ours, mlp, textbook] + [sgd] * (batch_size == 1)
        times = race({f: partial(f, data, batch_size, epochs) for f in rivals}, rounds=3)
        ratios = [f"{times[f] / times[ours]:.3g}×" for f in rivals[1:]]
        yield batch_size, duration(times[ours]), *(ratios + ["–"])[:3]


def lab_sized():
    for rows, quadratic, batch_size, step in (
        (800, False, 8, 0.1),
        (800, False, 32, 0.1),
        (800, True, 8, 0.02),
        (75, True, 8, 0.02),
    ):
        data = concrete(rows, quadratic)
        times = race({"train": partial(ours, data, batch_size, 100, step)})
        yield rows, data[0].shape[1], batch_size, step, duration(times["train"])


def main():
    warnings.simplefilter("ignore", ConvergenceWarning)
    header = ["batch size", "train", "MLPRegressor", "textbook loop", "SGDRegressor"]
    table(
        "train on the concrete data (800 × 9, 50 epochs), and how much longer the others take",
        header,
        comparisons(concrete(800), (1, 8, 32, 128, 256, 800), 50),
    )
    table(
        "train on 20,000 × 20, 10 epochs",
        header,
        comparisons(made_up(20_000, 20), (8, 32, 128, 256, 2048), 10),
    )
    table("train, 100 epochs", ["rows", "columns", "batch size", "step", "time"], lab_sized())


if __name__ == "__main__":
    main()
