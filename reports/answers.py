"""Shows one answer: as a table, as charts, and as a sentence."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from evenhand.analysis.verdicts.rates import Answer, Figure
from evenhand.reports.document import Cell, Chart, Dot, Dots, Heat, Line, Lines, Table, Tone
from evenhand.reports.wording import Words, capitalised, lowered, number, percent, points
from evenhand.simulate.base.values import Plain, as_text

TONES: dict[str | None, Tone] = {"fair": "good", "strong": "bad", "weak": "bad", "mixed": "bad", "undecided": "unsure"}
DEALT = ("hero", "board", "strategy", "seat", "role", "team")
MARKS: dict[str | None, str] = {"strong": "▲", "weak": "▼", "mixed": "◆", "undecided": "?"}
MOST_DOTS = 48
MOST_FACETS = 8
MOST_LINES = 8
MOST_COLUMNS = 12
MOST_OPEN_NAMED = 4


def within(figures: Iterable[Figure]) -> str:
    """The widest of their tolerances."""
    return f"{max(figure.tolerance for figure in figures) * 100:.2g} points"


def _open_parts(figure: Figure) -> list[Figure]:
    """The variants that leave a pooled figure undecided, if only some of them do."""
    found = [part for part in figure.parts if part.verdict == "undecided"]
    return found if figure.verdict == "undecided" and len(found) < len(figure.parts) else []


def formatter(answer: Answer) -> Callable[[float], str]:
    if answer.query.minus:
        return points if answer.query.is_rate else lambda value: number(value, signed=True)
    return percent if answer.query.is_rate else number


def verdict_text(figure: Figure, words: Words) -> str:
    if figure.hangs_on_players:
        return "undecided (hangs on the players)"
    if figure.verdict == "undecided" and figure.settle:
        where = words.some_variants([part.variant for part in _open_parts(figure)], figure.variants)
        return f"undecided{where} (try {figure.settle:,} games)"
    if figure.verdict == "fair" and figure.real:
        return f"fair (a real but small {'edge' if figure.edge > 0 else 'handicap'})"
    return figure.verdict or ""


def answer_table(answer: Answer, words: Words) -> Table:
    show, query = formatter(answer), answer.query
    judged = any(figure.verdict for figure in answer.figures)
    quantity = words.quantity(query)
    if query.minus:
        quantity = f"Difference{' in points' * query.is_rate}"
    headers = [*map(words.title, answer.by), "Games", quantity, "Likely range (95%)"]
    fair = "Predicted" if answer.of_pairs else "Without it" if words.manifest.cooperative else "Fair"
    headers += [fair, "Verdict"] * judged
    rows = []
    for figure in answer.figures:
        low, high = figure.interval
        row = [Cell(as_text(v) or "none", v if type(v) in (int, float) else None) for v in figure.group.values()]  # type: ignore[arg-type]
        row += [Cell(f"{figure.games:,}", figure.games), Cell(show(figure.value), figure.value)]
        row.append(Cell(f"{show(low)} to {show(high)}", low if math.isfinite(low) else 0))
        if judged:
            row += [
                Cell("" if figure.fair is None else percent(figure.fair), figure.fair),
                Cell(verdict_text(figure, words), tone=TONES.get(figure.verdict, "plain")),
            ]
        rows.append(row)
    return Table(headers, rows)


def dot(figure: Figure, label: str, answer: Answer) -> Dot:
    low, high = (end if math.isfinite(end) else figure.value for end in figure.interval)
    text = formatter(answer)(figure.value)
    if answer.query.minus:
        return Dot(label, figure.value, low, high, text, fair=0.0)
    if figure.verdict is None or figure.fair is None:
        return Dot(label, figure.value, low, high, text)
    band = figure.fair - figure.tolerance, figure.fair + figure.tolerance
    text += f" {figure.verdict}" + f" in {len(_open_parts(figure))} of {len(figure.parts)}" * bool(_open_parts(figure))
    return Dot(label, figure.value, low, high, text, band, figure.fair, figure.verdict)


def axis_title(answer: Answer, words: Words) -> str:
    quantity = words.quantity(answer.query)
    return f"Difference in {lowered(quantity)}" if answer.query.minus else quantity


def dot_charts(answer: Answer, words: Words, facet: Sequence[str], title: str = "") -> list[Chart]:
    """One chart for each value of the `facet` columns, all on one scale."""
    facets: dict[str, list[Dot]] = {}
    for figure in answer.figures:
        name = words.label({column: figure.group[column] for column in facet}) if facet else title
        label = words.label({column: value for column, value in figure.group.items() if column not in facet})
        facets.setdefault(name, []).append(dot(figure, label, answer))
    # A variant that every player wins, such as a solitaire, has nothing to show.
    facets = {name: dots for name, dots in facets.items() if {found.value for found in dots} != {1}} or facets
    # Each chart is centred on its own fair rate, which differs with the player count, and all reach equally far.
    centres = {name: fmean(found.fair or 0 for found in dots) for name, dots in facets.items()}
    ends = [
        end - centres[name]
        for name, dots in facets.items()
        for found in dots
        for end in (found.low, found.high, *(found.band or ()))
    ]
    spans = {name: (centre + min(ends), centre + max(ends)) for name, centre in centres.items()}
    axis, is_rate = axis_title(answer, words), answer.query.is_rate
    spans = {
        name: (max(low, 0), min(high, 1)) if is_rate and not answer.query.minus else (low, high)
        for name, (low, high) in spans.items()
    }
    return [Dots(name, axis, dots, is_rate, spans[name]) for name, dots in facets.items()]


def heat_map(answer: Answer, words: Words, down: Sequence[str], across: str, title: str = "") -> Heat:
    """Each row is one value of the `down` columns."""
    show = formatter(answer)
    judged = any(figure.verdict for figure in answer.figures)
    values = [figure.edge * (figure.fair is not None) if judged else figure.value for figure in answer.figures]
    # Red is for what is wrong, so plain amounts run from white to blue.
    floor, sign = (0.0, 1) if judged or answer.query.minus else (min(values), -1)
    reach = max(max(abs(value - floor) for value in values), 3 * words.manifest.tolerance * judged) or 1.0

    def row(figure: Figure) -> str:
        own = {column: figure.group[column] for column in down}
        return words.label(own) if len(down) > 1 else as_text(own[down[0]]) or "none"

    cells = {
        (row(figure), as_text(figure.group[across]) or "none"): (
            sign * (value - floor) / reach,
            show(figure.value) + MARKS.get(figure.verdict, ""),
        )
        for figure, value in zip(answer.figures, values, strict=True)
    }
    places = [{text: place for place, text in enumerate(_in_order(answer, words, column))} for column in down]
    ordered = sorted(
        answer.figures,
        key=lambda f: [found[as_text(f.group[c]) or "none"] for c, found in zip(down, places, strict=True)],
    )
    key = "▲ too strong, ▼ too weak, ◆ mixed, ? undecided" if judged else ""
    title = f"{title or axis_title(answer, words)} ({key})" if key else title or axis_title(answer, words)
    side = words.title(down[0]) if len(down) == 1 else ""
    return Heat(
        title,
        side,
        words.title(across),
        list(dict.fromkeys(map(row, ordered))),
        _in_order(answer, words, across),
        cells,
    )


def _in_order(answer: Answer, words: Words, column: str) -> list[str]:
    values: list[Plain] = list(dict.fromkeys(figure.group[column] for figure in answer.figures))
    listed = words.manifest.names.get(
        "hero" if column in ("rivals", "partners") else column
    ) or words.manifest.names.get("board", [])
    if all(type(value) in (int, float) for value in values):
        values.sort(key=lambda value: float(value or 0))
    elif set(values) <= set(listed):
        values.sort(key=lambda value: listed.index(str(value)))
    return [as_text(value) or "none" for value in values]


def curves(answer: Answer, words: Words, across: str, title: str = "") -> Lines:
    lines: dict[str, list[tuple[float, float, float, float]]] = {}
    fair: dict[float, list[float]] = {}
    for figure in answer.figures:
        if figure.group[across] is not None:
            x = float(figure.group[across] or 0)
            name = words.label({column: value for column, value in figure.group.items() if column != across})
            lines.setdefault(name, []).append((x, figure.value, *figure.interval))
            fair.setdefault(x, []).extend(
                (figure.fair or 0) + sign * figure.tolerance for sign in (-1, 1) if figure.verdict
            )
    band = [(x, min(rates), max(rates)) for x, rates in sorted(fair.items()) if rates]
    drawn = [Line(name, sorted(found)) for name, found in lines.items()]
    return Lines(title, words.title(across), axis_title(answer, words), drawn, answer.query.is_rate, band)


def charts_for(answer: Answer, words: Words, title: str = "") -> list[Chart]:
    """Whichever kind of chart suits an answer's shape; none where a table does better."""
    sizes = {column: len({figure.group[column] for figure in answer.figures}) for column in answer.by}
    by = [column for column in answer.by if sizes[column] > 1]
    figures = answer.figures
    if len(figures) < 2:
        return []
    numeric = [
        column
        for column in by
        if column not in ("seat", "variant") and all(type(f.group[column]) in (int, float, type(None)) for f in figures)
    ]
    sweeps = [column for column in numeric if sizes[column] > 4 - (column != "players") * 2]
    if (
        sweeps
        and math.prod(sizes[column] for column in by if column != sweeps[0]) <= MOST_LINES
        and sweeps[0] != "players"
    ):
        return [curves(answer, words, sweeps[0], title)]
    judged = any(figure.verdict for figure in figures)
    if len(by) == 1 or (len(figures) <= 12 and not judged):
        return dot_charts(answer, words, [], title) if len(figures) <= MOST_DOTS else []
    inner = next((column for column in DEALT if column in by), max(by, key=lambda column: sizes[column]))
    facet = [column for column in answer.by if column != inner]
    for columns in (facet, [column for column in facet if column != "rivals"]):
        if judged and (count := _count(figures, columns)) <= MOST_FACETS and len(figures) <= count * MOST_DOTS / 2:
            return dot_charts(answer, words, columns)
    # The fullest grid that fits the page.
    fitting = [column for column in by if sizes[column] <= MOST_COLUMNS]
    across = min(
        fitting or by, key=lambda column: _count(figures, [c for c in by if c != column]) * (sizes[column] + 4)
    )
    down = [column for column in by if column != across]
    return [heat_map(answer, words, down, across, title)] if _count(figures, down) <= MOST_DOTS else []


def _count(figures: Sequence[Figure], columns: Sequence[str]) -> int:
    return len({tuple(figure.group[column] for column in columns) for figure in figures})


def sentence_for(answer: Answer, words: Words) -> str:
    figures = answer.figures
    if not figures:
        return "No games fit this question."
    if answer.query.minus:
        return _difference_sentence(answer, words)
    if any(figure.verdict for figure in figures):
        return _verdict_sentence(answer, words)
    show, quantity = formatter(answer), words.quantity(answer.query)
    if len(figures) == 1:
        low, high = figures[0].interval
        return f"{quantity}: {show(figures[0].value)} (likely {show(low)} to {show(high)})."
    common = [figure for figure in figures if figure.games >= 30] or figures
    least, most = min(common, key=lambda f: f.value), max(common, key=lambda f: f.value)
    if least.value == most.value:
        return f"{quantity}: {show(least.value)} in each."
    ends = [f"{show(figure.value)}{words.context(figure.group)}" for figure in (least, most)]
    said = f"{quantity}: lowest at {ends[0]}; highest at {ends[1]}."
    apart = least.estimate.interval(len(figures))[1] < most.estimate.interval(len(figures))[0]
    return said if apart else f"{said} That gap could be chance."


def _verdict_sentence(answer: Answer, words: Words) -> str:
    def reach(figure: Figure) -> float:
        return max(abs(part.edge) for part in (figure.parts if figure.verdict == "mixed" else [figure]))

    figures = sorted((figure for figure in answer.figures if figure.verdict), key=reach, reverse=True)

    def named(figure: Figure) -> str:
        column = next((column for column in DEALT if column in figure.group), "")
        rest = {name: value for name, value in figure.group.items() if name != column}
        if figure.verdict == "mixed":
            # The pooled rate is the one figure that does not show what is wrong.
            variants = [part.variant for part in figure.parts]
            figure = max(figure.parts, key=lambda part: (part.verdict in ("strong", "weak"), abs(part.edge)))
            rest |= words.variant(figure.variant or 0, variants)
        return words.wins(words.name(column, figure.group[column]) if column else "it", figure, words.context(rest))

    if set(answer.by) & set(DEALT) == {"strategy"} and (ahead := [f for f in figures if f.real and f.edge > 0]):
        # One strategy beating another is no fault of the game.
        return f"{'The widest gap: ' * (len(figures) > 2)}{named(ahead[0])}."
    counts = Counter(str(figure.verdict) for figure in figures)
    leads = {"strong": "too strong", "weak": "too weak", "mixed": "fair in only some variants"}
    said = [
        f"{counts[verdict]} of {len(figures)} {'is' if counts[verdict] == 1 else 'are'} {lead}: "
        f"{'at the extreme, ' * (counts[verdict] > 1)}{named(next(f for f in figures if f.verdict == verdict))}."
        for verdict, lead in leads.items()
        if counts[verdict] and (verdict != "mixed" or not (counts["strong"] or counts["weak"]))
    ]
    if said:
        return " ".join(said)
    if counts["undecided"]:
        said.append("None is clearly unfair, but it would take more games to be sure of each.")
        for figure in [figure for figure in figures if _open_parts(figure)][:MOST_OPEN_NAMED]:
            where = words.some_variants([part.variant for part in _open_parts(figure)], figure.variants)
            said.append(f"{words.label(figure.group)} is undecided only{where}.")
    else:
        said.append(f"Each is within {within(figures)} of fair.")
    if real := [figure for figure in figures if figure.real]:
        said.append(f"The largest gap that is not chance: {named(real[0])}.")
    return " ".join(said)


def _difference_sentence(answer: Answer, words: Words) -> str:
    query = answer.query
    plain = percent if query.is_rate else number
    first = {name: value for name, value in query.where.items() if name in (query.minus or {})}
    largest = max(answer.figures, key=lambda figure: (figure.real, abs(figure.value)))
    one, other = largest.sides or (0.0, 0.0)
    where = f" ({words.label(largest.group)})" if largest.group else ""
    sides = f"{plain(one)}{words.context(first)}, and {plain(other)}{words.context(query.minus or {})}"
    said = f"{words.quantity(query)} is {sides}"
    if len(answer.figures) > 1:
        said = f"Where the gap is widest{where}, {lowered(said)}"
    if not largest.real:
        return f"{capitalised(said)}. " + (
            "There is no difference at all." if largest.value == 0 else "That gap could be chance."
        )
    return f"{capitalised(said)}."
