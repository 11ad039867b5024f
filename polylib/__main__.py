"""Give a learner their own copy of the lessons, and open it in JupyterLab."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

PACKAGE = Path(__file__).resolve().parent
# A wheel holds the lessons inside the package, and a checkout holds them beside it.
LESSONS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
FIRST_LESSON = "00_start_here.ipynb"


def copy_lessons(folder: Path) -> int:
    """Copy each lesson that the folder lacks, and return how many that was."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = 0
    for lesson in LESSONS.glob("[0-9][0-9]_*.ipynb"):
        with suppress(FileExistsError), (folder / lesson.name).open("xb") as copy:
            copy.write(lesson.read_bytes())
            copied += 1
    return copied


def open_lessons(folder: Path, options: list[str]) -> None:
    """Run JupyterLab on the first lesson, until the user stops it."""
    from jupyterlab.labapp import LabApp  # slow to import, and not needed for copying

    # In a checkout, the lessons link to the manual in the folder next to theirs.
    root = folder.parent if folder == LESSONS else folder
    first = (folder / FIRST_LESSON).relative_to(root).as_posix()
    # With these defaults JupyterLab does not look online for news, updates or extensions.
    defaults = [os.environ.get("JUPYTER_CONFIG_PATH"), str(PACKAGE / "jupyter_config")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, defaults))
    LabApp.launch_instance([str(root), f"--LabApp.default_url=/lab/tree/{quote(first)}", *options])


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m polylib",
        description=__doc__,
        epilog="Other options go to JupyterLab, such as --no-browser, --port=8890, --allow-root.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="no file in it is overwritten")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    given, options = parser.parse_known_args(arguments)
    # In "--port 8890 course" there is no telling which word is the folder.
    if not all(option.startswith("-") for option in options):
        parser.error("give one folder, and join each option to its value, as in --port=8890")
    folder = given.folder.expanduser().resolve()
    try:
        copied = copy_lessons(folder)
    except OSError as error:
        sys.exit(f"Cannot copy the lessons to {folder}: {error.strerror}. Choose another folder.")
    print(f"The lessons are in {folder} ({copied} copied, none overwritten).", flush=True)
    if not given.copy_only:
        open_lessons(folder, options)


if __name__ == "__main__":
    main(sys.argv[1:])
