"""Record the descent lab at a grid of settings, so that a page can replay it without Python."""

import gzip
import json
from base64 import b64encode

from polylib import design_matrix, step_limit
from polylib.labs.descent_lab import CLASSIC, DescentLab
from polylib.plots.theme import degree_name

ITERATIONS = [0, 1, 2, 3, 5, 10, 15, 30, 50, 100, 200, 500, 1_000, 2_000, 4_000, 10_000]
ITERATIONS += [30_000, 60_000, 100_000, 300_000, 1_000_000]


def steps_of(lab):
    """Choose among the live slider's stops: all of those near the limit, and a few others."""
    limit = step_limit(design_matrix(lab.points.x, lab.degree.value))
    stops = lab.step.stops.tolist()
    near = [step for step in stops if 0.75 * limit < step < 1.25 * limit]
    round_ones = [step for step in stops if f"{step:.1e}"[:3] in ("1.0", "2.0", "5.0")]
    far = [step for step in round_ones if limit / 100 < step < 3 * limit]
    return sorted({*near, *far, lab.step.value})


def record(lab, degree):
    """Return one degree's slider stops and its frames, each a list of places in `pieces`."""
    lab.load(degree)
    steps = steps_of(lab)
    opening = [steps.index(lab.step.value), ITERATIONS.index(lab.iterations.value)]
    pieces = {}  # most frames share most of their layers, so each is stored once

    def frame(step, iterations, log_loss):
        lab.step.value, lab.iterations.value, lab.log_loss.value = step, iterations, log_loss
        canvas = lab.canvas
        groups = [*zip(canvas.frames, canvas.still, canvas.moving), canvas.readout]
        return [[pieces.setdefault(text, len(pieces)) for text in group] for group in groups]

    frames = [
        [[frame(step, iterations, log_loss) for iterations in ITERATIONS] for step in steps]
        for log_loss in (False, True)
    ]
    stops = [steps, ITERATIONS]
    return {"stops": stops, "opening": opening, "frames": frames, "pieces": list(pieces)}


def descent_lab():
    """Return what the page needs: the lab's first picture, and every frame, compressed."""
    lab = DescentLab(degree=1, show_limit=False)
    canvas = lab.canvas
    layers = map("".join, zip(canvas.frames, canvas.still, canvas.moving))
    first = {"panels": list(zip(canvas.shapes, layers)), "readout": canvas.readout}
    recording = json.dumps([record(lab, degree) for degree in CLASSIC], separators=(",", ":"))
    lab.close()
    return first | {
        "presets": [degree_name(degree).title() for degree in CLASSIC],
        "recording": b64encode(gzip.compress(recording.encode(), mtime=0)).decode(),
    }
