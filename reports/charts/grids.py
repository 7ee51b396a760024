"""Charts made of cells: heat maps, and a game's own sketches."""

import textwrap
from typing import Any

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Patch, Rectangle

from evenhand.reports.charts.style import FONT, INK, LINE_HEIGHT, WIDTH, ems, frame, inches, wrapped
from evenhand.reports.document import Heat, Picture

WIDE = 9.0
PAINTS = {
    "white": "#ffffff",
    "pale": "#f0f2f4",
    "gray": "#b8c0c8",
    "black": "#323f4b",
    "red": "#f0a39a",
    "orange": "#f7c089",
    "yellow": "#f7e68f",
    "green": "#a5d8b0",
    "blue": "#9cc7ee",
    "purple": "#ccb2e6",
    "brown": "#cdb090",
}


def heat(chart: Heat) -> Figure:
    rows = [wrapped(row, 12, 3) for row in chart.rows]
    columns = [wrapped(column, 12, 3) for column in chart.columns]
    left = inches(rows) + 0.42
    needed = inches(text for _, text in chart.cells.values()) * 0.88 + 0.08
    width = min(max(left + 0.1 + needed * len(columns), WIDTH), WIDE)
    cell_width = (width - left - 0.1) / len(columns)
    upright = inches(columns) < cell_width - 0.05
    if not upright and cell_width < 3 * LINE_HEIGHT:
        columns = [wrapped(column, 26, max(int(cell_width / LINE_HEIGHT), 1)) for column in chart.columns]
    lines = max(label.count("\n") + 1 for label in columns)
    bottom = (LINE_HEIGHT * lines if upright else inches(columns)) + 0.36
    row_height = LINE_HEIGHT * max(row.count("\n") + 1 for row in rows) + 0.13
    figure, axes = frame(row_height * len(rows), left=left, right=0.1, bottom=bottom, width=width)
    patches, shades = [], []
    for (row, column), (shade, text) in chart.cells.items():
        x, y = chart.columns.index(column), chart.rows.index(row)
        patches.append(Rectangle((x - 0.5, y - 0.5), 1, 1))
        shades.append(colormaps["RdBu_r"](0.5 + 0.28 * shade))
        # With no room for the figure, its mark still tells strong from weak without colour.
        shown = text if needed <= cell_width + 1e-6 else text.lstrip("+-0123456789.,%")
        if shown:
            axes.text(x, y, shown, ha="center", va="center", fontsize=FONT * 0.88)
    axes.add_collection(PatchCollection(patches, facecolors=shades, edgecolors="white"))
    axes.set_xticks(range(len(columns)), columns, rotation=0 if upright else 90)
    axes.set_yticks(range(len(rows)), rows)
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5), xlabel=chart.across, ylabel=chart.down)
    axes.spines[:].set_visible(False)
    return figure


def picture(chart: Picture) -> Figure:
    shapes = chart.shapes
    corners = [corner for shape in shapes for corner in _corners(shape)] or [(0.0, 0.0)]
    xs, ys = zip(*corners, strict=True)
    across, down = max(xs) - min(xs) + 0.2, max(ys) - min(ys) + 0.2
    unit = min(max(WIDTH / across, 0.46), WIDE / across, 0.75)
    figure, axes = frame(down * unit, left=0, right=0, top=0, bottom=0, width=across * unit)
    axes.set(xlim=(min(xs) - 0.1, max(xs) + 0.1), ylim=(max(ys) + 0.1, min(ys) - 0.1))
    axes.set_axis_off()
    for kind, layer in (("box", 1), ("disc", 4)):
        chosen = [shape for shape in shapes if shape["kind"] == kind]
        paints = [PAINTS[shape["colour"]] for shape in chosen]
        edge = "#9aa5b1" if kind == "box" else INK
        axes.add_collection(
            PatchCollection(map(_patch, chosen), facecolors=paints, edgecolors=edge, linewidths=0.5, zorder=layer)
        )
        for shape in chosen:
            _label(axes, shape, unit, layer + 1)
    walls = [shape for shape in shapes if shape["kind"] == "line"]
    paints = [PAINTS[shape["colour"]] for shape in walls]
    axes.add_collection(
        LineCollection([_corners(s) for s in walls], colors=paints, linewidths=2, zorder=3, capstyle="round")
    )
    for shape in shapes:
        if shape["kind"] == "text":
            axes.text(shape["x"], shape["y"], shape["label"], va="center", fontsize=min(0.29 * unit * 72, 11), zorder=6)
    return figure


def _corners(shape: dict[str, Any]) -> list[tuple[float, float]]:
    x, y, width, height = (shape[key] for key in ("x", "y", "width", "height"))
    x -= width / 2 * (shape["kind"] == "disc")
    y -= height / 2 * (shape["kind"] in ("disc", "text"))
    return [(x, y), (x + width, y + height)]


def _patch(shape: dict[str, Any]) -> Patch:
    if shape["kind"] == "disc":
        return Circle((shape["x"], shape["y"]), shape["width"] / 2)
    return Rectangle((shape["x"], shape["y"]), shape["width"], shape["height"])


def _label(axes: Axes, shape: dict[str, Any], unit: float, layer: int) -> None:
    if not shape["label"]:
        return
    room = 0.9 * unit * 72

    def size(text: str) -> float:
        return float(min(shape["width"] * room / ems(text), shape["height"] * room / 1.15 / (text.count("\n") + 1), 10))

    label = shape["label"]
    breaks = [
        "\n".join(line for part in label.split("\n") for line in textwrap.wrap(part, letters, break_long_words=False))
        for letters in (40, 14, 9, 6)
    ]
    text = max((found for found in breaks if found), key=size, default="")
    if text:
        (left, top), (right, bottom) = _corners(shape)
        colour = "white" if shape["colour"] == "black" else INK
        centre = (left + right) / 2, (top + bottom) / 2
        axes.text(
            *centre, text, ha="center", va="center", fontsize=size(text), color=colour, zorder=layer, linespacing=1
        )
