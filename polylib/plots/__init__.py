"""Still figures, in one theme."""

import pkgutil
from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    for module in pkgutil.iter_modules(__path__):
        if module.name == name:
            return import_module(f"{__name__}.{name}")
    for module in pkgutil.iter_modules(__path__):
        found = getattr(import_module(f"{__name__}.{module.name}"), name, None)
        if getattr(found, "__module__", "") == f"{__name__}.{module.name}":
            return found
    raise AttributeError(name)
