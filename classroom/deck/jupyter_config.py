"""JupyterLab set up for a projector: `python run.py deck` starts it with this file."""

import atexit
import json
import shutil
from pathlib import Path
from tempfile import mkdtemp

# Where the focus is. To win a key from JupyterLab, a selector must be more specific than its own.
ANYWHERE = "body[data-jp-deck-mode]"
NOWHERE = f"{ANYWHERE}:not(:focus-within)"
ON_A_SLIDE = f"{ANYWHERE} .jp-Deck .jp-Notebook.jp-mod-commandMode .jp-Cell:focus"
IN_A_LAB = f"{ANYWHERE} .jp-Deck .jp-Notebook .jp-OutputArea :focus"


def run(*commands):
    return {"command": "apputils:run-all-enabled", "args": {"commands": commands}}


def bind(keys, selectors, action):
    return [{"keys": [key], "selector": where, **action} for key in keys for where in selectors]


# JupyterLab has no command that only focuses the active cell, but this one does that too.
FOCUS = "notebook:show-cell-code"
FORWARD, BACK = run("deck:forward", FOCUS), run("deck:back", FOCUS)
LEAVE_TO_THE_CONTROL = {"command": "notebook:deselect-all", "preventDefault": False}
SHORTCUTS = [
    *bind(["ArrowRight", "ArrowDown", "Space"], [ON_A_SLIDE, NOWHERE], FORWARD),
    *bind(["ArrowLeft", "ArrowUp"], [ON_A_SLIDE, NOWHERE], BACK),
    *bind(["PageDown"], [ANYWHERE], FORWARD),
    *bind(["PageUp"], [ANYWHERE], BACK),
    *bind(["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"], [IN_A_LAB], LEAVE_TO_THE_CONTROL),
    *bind(["Escape"], [IN_A_LAB], run("notebook:enter-edit-mode", "notebook:enter-command-mode")),
    *bind(["Shift Escape"], [ANYWHERE], {"command": "deck:stop"}),
]
TO_THE_TOP = ["notebook:extend-marked-cells-top", "notebook:deselect-all"]
PRESENT = {
    "name": "present",
    "label": "Present",
    "caption": "Run every cell, then show the first slide",
    "rank": 39,
    **run("deck:stop", "notebook:run-all-cells", *TO_THE_TOP, "deck:start"),
}
OVERRIDES = {
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
    "@jupyterlab/notebook-extension:panel": {"toolbar": [PRESENT]},
    "@jupyterlab/notebook-extension:tracker": {
        "windowingMode": "none",
        "codeCellConfig": {"lineNumbers": False, "lineWrap": True},
    },
    "@jupyterlab/shortcuts-extension:shortcuts": {"shortcuts": SHORTCUTS},
}

# The deck notes in the user's settings that it is running, and closes the side bars. Neither
# should outlast the lecture, so settings and layout live in a folder that is thrown away.
scratch = Path(mkdtemp(prefix="polylib-deck-"))
atexit.register(shutil.rmtree, scratch, ignore_errors=True)
(scratch / "overrides.json").write_text(json.dumps(OVERRIDES), encoding="utf-8")

c = get_config()  # noqa: F821
c.LabApp.app_settings_dir = str(scratch)
c.LabApp.user_settings_dir = str(scratch / "settings")
c.LabApp.workspaces_dir = str(scratch / "workspaces")
c.LabApp.custom_css = True
c.ServerApp.tornado_settings = {"static_custom_path": [str(Path(__file__).resolve().parent)]}
