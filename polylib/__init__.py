"""Least-squares fits and gradient descent, small enough to read in an evening."""
