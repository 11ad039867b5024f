"""Live figures with controls. Each lab is one file, drawn on one shared canvas."""

from importlib import import_module
from pathlib import Path
from typing import Any


def __getattr__(name: str) -> Any:
    if not (Path(__file__).parent / f"{name}_lab.py").exists():
        raise AttributeError(name)
    module = import_module(f"{__name__}.{name}_lab")
    return getattr(module, name.title().replace("_", "") + "Lab")
