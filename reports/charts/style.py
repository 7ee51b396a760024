"""The one look of every chart. Sizes are worked out from the labels, as matplotlib's own layout is slow."""

import textwrap
import unicodedata
from collections.abc import Iterable
from typing import Any, Literal

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

WIDTH = 4.9  # Inches: still legible when a phone shrinks it to 360 pixels.
FONT = 9.5
LINE_HEIGHT = 0.15
INK, FAINT, BAND = "#1f2933", "#d9dee3", "#e4e8ec"
#: Okabe and Ito's colours, which differ for colour-blind readers too.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#56b4e9", "#444444", "#8c564b")
MARKERS = "osD^vPX*<>ph"
STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "evenhand",
    "text.parse_math": False,
    "font.size": FONT,
    "font.sans-serif": ["Helvetica", "Arial", "Liberation Sans", "DejaVu Sans"],
    "text.color": INK,
    "axes.edgecolor": "#9aa5b1",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": FAINT,
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
}


def ems(text: str) -> float:
    """About how wide the longest line is."""

    def width(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF":
            return 1.05
        return 0.32 if letter in " iljtf.,:;'()[]" else 0.74 if letter.isupper() or letter in "mw%" else 0.57

    return max(sum(map(width, line)) for line in text.split("\n"))


def inches(texts: Iterable[str]) -> float:
    return max(map(ems, texts), default=0) * FONT / 72


def wrapped(text: str, width: float, most_lines: int = 4) -> str:
    """Broken into lines of about `width` ems."""
    text = " ".join(text.split())
    if ems(text) <= width:
        return text
    letters = max(int(len(text) * width / ems(text)), 2)
    return "\n".join(textwrap.wrap(text, letters, max_lines=most_lines, placeholder="…"))


def frame(
    height: float, *, left: float, right: float = 0.15, top: float = 0.08, bottom: float = 0.48, width: float = WIDTH
) -> tuple[Figure, Axes]:
    """`height` is the plot's own; the margins, in inches, are added to it."""
    total = height + top + bottom
    figure = Figure((width, total))
    return figure, figure.add_axes((left / width, bottom / total, 1 - (left + right) / width, height / total))


def scale(axes: Axes, which: Literal["x", "y"], title: str, *, percent: bool, ticks: int = 5) -> None:
    axis = axes.xaxis if which == "x" else axes.yaxis
    axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10]))
    if percent:
        axis.set_major_formatter(lambda value, _: f"{round(value * 100, 6) + 0:g}%")
    axis.set_label_text(wrapped(title, 26 if which == "x" else 19, 2))
    axis.grid(True)
