import re
import subprocess
import sys
import tomllib
from pathlib import Path

import polylib

ROOT = Path(__file__).parents[1]


def test_importing_and_fitting_load_numpy_alone():
    script = """
import sys, numpy
before = set(sys.modules)
import polylib
polylib.fit([0, 1, 2], [1, 3, 2], 1)(4)
print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8")
    assert set(loaded.split()) <= {"polylib", "numpy"}


def test_every_public_name_exists_and_is_in_the_reference():
    pages = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/reference*.md"))
    for module in (polylib, polylib.labs, polylib.plots, polylib.exercises):
        for name in module.__all__:
            assert getattr(module, name)
            assert re.search(rf"`(\w+\.)*{name}\b", pages), name


def test_both_ways_to_install_state_the_same_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    conda = (ROOT / "environment.yml").read_text(encoding="utf-8").replace("-base", "")
    for requirement in project["dependencies"]:
        assert f"- {requirement}" in conda
