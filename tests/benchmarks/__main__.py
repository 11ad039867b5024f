"""Run the benchmarks, or the named ones: `python -m tests.benchmarks [NAME ...]`."""

import argparse
import pkgutil
import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import numpy as np
import psutil

from tests.benchmarks.timing import table

HERE = Path(__file__).parent
PACKAGES = [
    "numpy", "scipy", "pandas", "matplotlib", "scikit-learn", "statsmodels",
    "jupyterlab", "ipykernel", "ipywidgets", "anywidget", "ipympl", "plotly", "bqplot",
]  # fmt: skip


def benchmarks():
    """Name the modules that have a main(), without paying for their imports."""
    names = [module.name for module in pkgutil.iter_modules([str(HERE)])]
    return [
        name
        for name in names
        if name != "__main__" and "\ndef main(" in (HERE / f"{name}.py").read_text(encoding="utf-8")
    ]


def machine():
    # On Linux, platform.processor() gives the architecture at most.
    info = Path("/proc/cpuinfo")
    lines = info.read_text(encoding="utf-8").splitlines() if info.exists() else []
    models = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    yield "processor", next(models, platform.processor() or platform.machine())
    yield "logical cores", psutil.cpu_count()
    yield "memory", f"{psutil.virtual_memory().total / 2**30:.0f} GiB"
    yield "load beforehand", f"{psutil.cpu_percent(interval=1):.0f}%"
    yield "system", f"{platform.system()} on {platform.machine()}"
    yield "Python", platform.python_version()
    blas = np.show_config(mode="dicts")["Build Dependencies"]["blas"]
    yield "BLAS", f"{blas['name']} {blas['version']}"
    yield "packages", ", ".join(f"{name} {version(name)}" for name in PACKAGES)


def main():
    known = benchmarks()
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"there is no benchmark named {unknown[0]}. Choose from {', '.join(known)}.")
    table("The machine", ["part", "found"], machine())
    failed = []
    for name in names:
        print(f"\n## {name}", flush=True)
        command = [sys.executable, "-m", f"tests.benchmarks.{name}"]
        if subprocess.run(command, cwd=HERE.parents[1]).returncode:
            failed.append(name)
    if failed:
        raise SystemExit(f"These did not finish: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
