"""Charts with a scale. Shape and words carry each meaning that colour does."""

import math

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from evenhand.reports.charts.style import BAND, COLOURS, INK, LINE_HEIGHT, MARKERS, WIDTH, frame, inches, scale, wrapped
from evenhand.reports.document import Bars, Dots, Histogram, Lines, Scatter
from evenhand.reports.wording import percent

_VERDICTS = {
    "fair": ("o", "#1b7f5c", "#1b7f5c"),
    "strong": ("^", "#c0392b", "#c0392b"),
    "weak": ("v", "#c0392b", "#c0392b"),
    "mixed": ("D", "#b36b00", "#b36b00"),
    "undecided": ("o", "#52606d", "white"),
    None: ("o", COLOURS[0], COLOURS[0]),
}
MOST_NAMED = 6


def _row_height(labels: list[str], series: int = 1) -> float:
    return max(max(label.count("\n") + 1 for label in labels), series) * LINE_HEIGHT + 0.09


def _footer(title: str) -> float:
    return 0.45 + LINE_HEIGHT * wrapped(title, 26, 2).count("\n")


def dots(chart: Dots) -> Figure:
    labels = [wrapped(dot.label, 13.5) for dot in chart.dots]
    rows = range(len(labels))
    left, right = inches(labels) + 0.15, inches(dot.text for dot in chart.dots) + 0.18
    figure, axes = frame(_row_height(labels) * len(labels), left=left, right=right, bottom=_footer(chart.axis))
    banded = [(row, dot.band) for row, dot in enumerate(chart.dots) if dot.band]
    if banded:
        axes.barh(
            [row for row, _ in banded], [b[1] - b[0] for _, b in banded], 1, [b[0] for _, b in banded], color=BAND
        )
    fair = [(row, dot.fair) for row, dot in enumerate(chart.dots) if dot.fair is not None]
    axes.vlines(
        [x for _, x in fair], [row - 0.5 for row, _ in fair], [row + 0.5 for row, _ in fair], "#7b8794", linewidth=1
    )
    axes.hlines(rows, [dot.low for dot in chart.dots], [dot.high for dot in chart.dots], INK, linewidth=1.4)
    for verdict, (marker, edge, face) in _VERDICTS.items():
        if chosen := [row for row in rows if chart.dots[row].verdict == verdict]:
            axes.plot(
                [chart.dots[row].value for row in chosen],
                chosen,
                marker,
                color=edge,
                markerfacecolor=face,
                markersize=6,
            )
    beside = axes.get_yaxis_transform()
    for row, (label, dot) in enumerate(zip(labels, chart.dots, strict=True)):
        axes.text(-0.025, row, label, transform=beside, ha="right", va="center")
        axes.text(
            1.03, row, dot.text, transform=beside, va="center", color=_VERDICTS[dot.verdict][1] if dot.verdict else INK
        )
    ends = [end for dot in chart.dots for end in (dot.low, dot.high, *(dot.band or ()))]
    ends += [*(x for _, x in fair), *(chart.span or ())]
    low, high = min(ends), max(ends)
    pad = (high - low) * 0.08 or 0.01
    axes.set(xlim=(low - pad, high + pad), ylim=(len(labels) - 0.5, -0.5), yticks=[])
    axes.spines["left"].set_visible(False)
    scale(axes, "x", chart.axis, percent=chart.percent, ticks=max(int((WIDTH - left - right) / 0.62), 2))
    return figure


def lines(chart: Lines) -> Figure:
    names = [wrapped(line.name, 15, 2) for line in chart.lines] + ["Fair"] * bool(chart.band)
    columns = max(min(int((WIDTH - 0.4) / (inches(names) + 0.6)), 4), 1)
    legend = len(names) > 1
    top = math.ceil(len(names) / columns) * _row_height(names) * 0.9 + 0.15 if legend else 0.1
    figure, axes = frame(2.3, left=0.8, top=top, bottom=_footer(chart.across))
    handles: list[Artist] = []
    for place, line in enumerate(chart.lines):
        xs, values, lows, highs = zip(*line.points, strict=True)
        colour = COLOURS[place % len(COLOURS)]
        axes.fill_between(xs, lows, highs, color=colour, alpha=0.18, linewidth=0)
        marker = MARKERS[place % len(MARKERS)]
        handles += axes.plot(xs, values, color=colour, marker=marker, markersize=4, markevery=max(len(xs) // 12, 1))
    if chart.band:
        handles.append(axes.fill_between(*zip(*chart.band, strict=True), color=BAND, zorder=0, linewidth=0))  # type: ignore[arg-type]
    if legend:
        figure.legend(handles, names, loc="upper center", ncols=columns, handlelength=1.6, columnspacing=1.2)
    scale(axes, "y", chart.axis, percent=chart.percent)
    whole = all(x == round(x) for line in chart.lines for x, *_ in line.points)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=whole, steps=[1, 2, 5, 10]))
    axes.set_xlabel(wrapped(chart.across, 26, 2))
    return figure


def bars(chart: Bars) -> Figure:
    labels = [wrapped(label, 14) for label in chart.labels]
    count = len(chart.series)
    figure, axes = frame(
        _row_height(labels, count) * len(labels), left=inches(labels) + 0.15, top=0.32 if count > 1 else 0.08
    )
    for place, (name, values) in enumerate(chart.series.items()):
        rows = [row - 0.4 + (place + 0.5) * 0.8 / count for row in range(len(labels))]
        drawn = axes.barh(rows, values, 0.8 / count, color=(COLOURS[0], "#b8c4ce")[place % 2], label=name)
        texts = [percent(value) if chart.percent else f"{value:.1f}" for value in values]
        axes.bar_label(drawn, texts, padding=3, fontsize=8.5)
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.margins(x=0.18)
    if count > 1:
        figure.legend(loc="upper center", ncols=count)
    scale(axes, "x", chart.axis, percent=chart.percent)
    return figure


def histogram(chart: Histogram) -> Figure:
    figure, axes = frame(1.7, left=0.7, bottom=_footer(chart.across))
    starts = [low - 0.5 for low, _, _ in chart.bins]
    width = starts[1] - starts[0] if len(starts) > 1 else 1
    axes.stairs([share for _, _, share in chart.bins], [*starts, starts[-1] + width], fill=True, color=COLOURS[0])
    scale(axes, "y", "Share of games", percent=True, ticks=4)
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    axes.set_xlabel(wrapped(chart.across, 26, 2))
    return figure


def scatter(chart: Scatter) -> Figure:
    named = sorted((point for point in chart.points if point[4]), key=lambda point: -abs(point[1]))[:MOST_NAMED]
    named.sort(key=lambda point: -point[1])
    names = [wrapped(point[4], 9, 2) for point in named]
    figure, axes = frame(2.5, left=0.85, right=inches(names) + 0.3)
    xs, values, lows, highs, _ = zip(*chart.points, strict=True)
    axes.axhline(0, color="#7b8794", linewidth=1)
    axes.vlines(xs, lows, highs, COLOURS[0], linewidth=0.8)
    axes.plot(xs, values, "o", color=COLOURS[0], markersize=4.5, alpha=0.7)
    for place, (point, name) in enumerate(zip(named, names, strict=True)):
        axes.plot(*point[:2], "D", color=COLOURS[1], markersize=6)
        pointer = {"arrowstyle": "-", "color": "#9aa5b1", "linewidth": 0.6, "relpos": (0, 0.5)}
        height = 1 - (place + 0.5) / len(named)
        axes.annotate(name, point[:2], (1.04, height), textcoords="axes fraction", va="center", arrowprops=pointer)
    scale(axes, "y", chart.axis, percent=True)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
    axes.set_xlabel(chart.across)
    return figure
