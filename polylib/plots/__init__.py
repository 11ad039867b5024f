"""Still figures, in one theme. Each is a Matplotlib figure that carries its own alt text."""

from polylib.plots.charts import lines
from polylib.plots.curves import fits, residuals
from polylib.plots.diagrams import cramer, distances, projection, side_by_side
from polylib.plots.landscapes import contours, surface
from polylib.plots.report import report_figure

__all__ = [
    "contours",
    "cramer",
    "report_figure",
    "distances",
    "fits",
    "lines",
    "projection",
    "residuals",
    "side_by_side",
    "surface",
]
