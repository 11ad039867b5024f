import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from polylib.objective import gradient, hessian, loss, step_limit

Y = np.array([1.0, 2, 0, 3])


def powers(degree, x=(0.0, 1, 2, 3)):
    return np.vander(x, degree + 1, increasing=True)


def test_the_loss_is_half_the_mean_squared_error():
    assert loss(powers(1), Y, [0.9, 0.4]) == pytest.approx(1.05 / 2)
    assert loss(powers(2), Y, [1.4, -1.1, 0.5]) == pytest.approx(0.8 / 2)


@given(st.integers(0, 10**6), st.integers(1, 20), st.integers(1, 6))
def test_gradient_and_hessian_match_finite_differences(seed, n, size):
    random = np.random.default_rng(seed)
    X, y, w = random.normal(size=(n, size)), random.normal(size=n), random.normal(size=size)

    def slopes(f):  # a central difference of a quadratic is exact, however wide
        return [(f(X, y, w + nudge) - f(X, y, w - nudge)) / 2 for nudge in np.eye(size)]

    assert_allclose(gradient(X, y, w), slopes(loss), atol=1e-12)
    assert_allclose(hessian(X), slopes(gradient), atol=1e-12)


@pytest.mark.parametrize(
    "degree, limit, condition",
    [(1, 0.47590, 14), (2, 0.070527, 363), (3, 0.0088484, 23_857), (4, 0.00103745, None)],
)
def test_limits_and_conditions_on_the_four_points(degree, limit, condition):
    assert step_limit(powers(degree)) == pytest.approx(limit, rel=1e-5)
    if condition:
        assert round(np.linalg.cond(hessian(powers(degree)))) == condition


def test_a_flat_loss_has_no_step_limit():
    assert step_limit(np.zeros((3, 2))) == np.inf


@pytest.mark.parametrize("function", [loss, gradient])
def test_awkward_arrays_give_the_same_result(function):
    expected = function(powers(1), Y, [1, 2])
    masked = np.ma.masked_equal([1, 2, -999, 0, 3], -999)
    assert_allclose(function(powers(1), Y[:, None], [[1], [2]]), expected)
    assert_allclose(function(pd.DataFrame(powers(1)), pd.Series(Y), range(1, 3)), expected)
    assert_allclose(function(powers(1, [0, 1, 9, 2, 3]), masked, (1, 2)), expected)


def test_small_integers_do_not_overflow():
    assert hessian(np.array([[100]], dtype=np.int8)) == 10_000


def test_a_loss_too_large_for_a_float_is_infinite():
    assert loss(powers(1), Y, [1e200, 1e200]) == np.inf


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: loss(powers(1), [1, 2, np.nan, 4], [0, 0]), r"y\[2\]"),
        (lambda: gradient(powers(1), Y, [0, 0, 0]), "w has length 3"),
        (lambda: hessian([0, 1, 2]), "X has shape"),
        (lambda: step_limit([[1e200]]), "too large to square"),
        (lambda: step_limit(powers(1), momentum=1), "momentum"),
    ],
)
def test_nonsense_is_refused_by_name(call, message):
    with pytest.raises(ValueError, match=message):
        call()
