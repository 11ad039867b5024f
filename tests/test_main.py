"""`python -m polylib`, run as a learner would run it. Opening JupyterLab is a browser test."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def polylib(*arguments, **options):
    command = [sys.executable, "-m", "polylib", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, **options)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.glob("*.ipynb")}


def test_a_new_folder_gets_every_lesson(tmp_path):
    folder = tmp_path / "autumn term" / "cálculo"
    assert polylib("--copy-only", folder).returncode == 0
    assert len(contents(folder)) == 14
    assert contents(folder) == contents(ROOT / "notebooks")


def test_a_second_copy_restores_what_is_missing_and_keeps_the_learners_work(tmp_path):
    polylib("--copy-only", tmp_path)
    (tmp_path / "01_linear_fit.ipynb").write_bytes(b"my answers")
    (tmp_path / "06_gradient_descent.ipynb").unlink()
    assert "1 copied" in polylib("--copy-only", tmp_path).stdout
    assert contents(tmp_path) == contents(ROOT / "notebooks") | {
        "01_linear_fit.ipynb": b"my answers"
    }


def test_a_file_in_place_of_the_folder_is_explained(tmp_path):
    (tmp_path / "notes").write_bytes(b"mine")
    result = polylib("--copy-only", tmp_path / "notes")
    assert result.returncode == 1
    assert "Choose another folder" in result.stderr and "Traceback" not in result.stderr
    assert (tmp_path / "notes").read_bytes() == b"mine"


@pytest.mark.parametrize("arguments", [["--port", "8890", "course"], ["my", "course"], []])
def test_nothing_is_copied_when_the_folder_is_unclear(tmp_path, arguments):
    result = polylib("--copy-only", *arguments, cwd=tmp_path)
    assert result.returncode == 2 and "usage:" in result.stderr
    assert not list(tmp_path.iterdir())


def test_the_wheel_carries_the_lessons_and_the_settings(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    assert list((installed / "polylib" / "jupyter_config").rglob("*.json"))
    # Mark one lesson, to prove that the copy comes from the wheel and not from this checkout.
    marked = {"00_start_here.ipynb": b"from the wheel"}
    (installed / "polylib" / "notebooks" / "00_start_here.ipynb").write_bytes(b"from the wheel")
    polylib("--copy-only", "mine", cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(installed)})
    assert contents(tmp_path / "mine") == contents(ROOT / "notebooks") | marked
