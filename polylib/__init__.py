"""Least-squares fits and gradient descent, small enough to read in an evening."""

import importlib
import importlib.util
from typing import Any

_HOMES = {
    "features": "design_matrix standardize",
    "solvers": "solve_normal solve_cramer solve_qr solve_svd solve_ridge",
    "fitting": "fit Fit",
    "objective": "loss gradient hessian step_limit",
    "descent": "descend Descent",
    "training": "evaluate train Training",
    "selection": "cross_validate CrossValidation",
    "tables": "read_points read_table",
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(importlib.import_module(f"polylib.{home}"), name)
    raise AttributeError(name)
