"""Buttons that play a run from its start."""

from typing import Any

from ipywidgets import Play

from polylib.labs.controls import Slider

FRAMES = 80


class Replay(Play):
    """Runs a slider of iterations from zero up to where the reader last left it.

    Frames are spaced logarithmically, since the first few steps change the most.
    """

    def __init__(self, iterations: Slider) -> None:
        super().__init__(value=FRAMES, max=FRAMES, interval=70, show_repeat=False)
        self.tooltip = "Play the run from its start"
        self._iterations, self._goal, self._busy = iterations, iterations.value, False
        iterations.observe(self._aim, "value")
        self.observe(self._show_frame, "value")

    def _aim(self, change: Any) -> None:
        if not self._busy:
            self._goal = change["new"]
            if not self.playing:
                self._busy = True
                self.value = FRAMES  # from the end, the next press starts over
                self._busy = False

    def _show_frame(self, change: Any) -> None:
        if not self._busy:
            self._busy = True
            try:
                goal = self._goal or 1000  # a run of no steps would show nothing
                self._iterations.value = round((goal + 1) ** (change["new"] / FRAMES)) - 1
            finally:
                self._busy = False
