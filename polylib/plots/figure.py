"""What every still figure shares: the theme, alt text, and a way to show itself."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.ticker import AutoLocator

from polylib.plots.theme import INK, Dash

STYLE: dict[Any, Any] = {
    "font.size": 13,
    "axes.titlesize": 14,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#ececec",
    "text.color": INK,
    "text.parse_math": False,  # "cost in $ or $" is a column's name, not a formula
    "lines.linewidth": 2.4,
    "legend.frameon": False,
    "legend.fontsize": 12,
    "legend.handlelength": 2.8,
}
SCREEN_DPI, SHARPNESS = 88, 1.5


class Still(Figure):
    """A Matplotlib figure that shows itself in a notebook, with its alt text."""

    alt = ""

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        png = BytesIO()
        self.savefig(png, format="png", dpi=SCREEN_DPI * SHARPNESS, metadata={"Software": None})
        data = {"image/png": b64encode(png.getvalue()).decode(), "text/plain": self.alt}
        width = round(self.get_figwidth() * SCREEN_DPI)
        return data, {"image/png": {"alt": self.alt, "width": width}}

    def __repr__(self) -> str:
        return self.alt


@contextmanager
def still(alt: str, width: float = 7.5, height: float = 4.0) -> Iterator[Still]:
    """Give a new figure, sized in inches. Draw inside the block, so that the theme applies."""
    with matplotlib.rc_context(STYLE):
        figure = Still(figsize=(width, height), layout="constrained", facecolor="white")
        figure.alt = alt
        yield figure
        for axes in figure.axes:
            for axis in (axes.xaxis, axes.yaxis):
                if isinstance(locator := axis.get_major_locator(), AutoLocator):
                    locator.set_params(steps=[1, 2, 5, 10])  # quarters make long, crowded labels


def legend(figure: Figure, lines: Sequence[Artist]) -> None:
    """Name the lines above the chart, where no data can lie behind the words."""
    wordy = sum(len(str(line.get_label())) for line in lines) > 40
    columns = 2 if wordy else 4
    figure.legend(handles=lines, loc="outside upper center", ncols=columns, columnspacing=1.4)


def linestyle(dash: Dash) -> Any:
    """Translate one of the theme's dashes for Matplotlib."""
    return (0, dash) if dash else "solid"
