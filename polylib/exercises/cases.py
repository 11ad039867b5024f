"""The points on which answers are tried, so that no answer passes by knowing only the four."""

import numpy as np

from polylib.features import design_matrix

FOUR = np.array([0.0, 1, 2, 3]), np.array([1.0, 2, 0, 3])
FIVE = np.array([-2.0, -1, 0.5, 1, 3]), np.array([4.0, 1.5, 2, -1, 0.5])
SEVEN = np.array([1.0, 1.5, 2, 4, 4.5, 5, 7]), np.array([2.0, 1, 3.5, 6, 5, 8.5, 9])
POINTS = (FOUR, FIVE, SEVEN)

# Each is a design matrix, its y, and some coefficients that are not the best.
SYSTEMS = tuple(
    (design_matrix(x, len(w) - 1), y, np.array(w))
    for (x, y), w in zip(POINTS, ([0.5, -1.0], [1.0, 0.5, -0.25], [2.0, 0.25]))
)
