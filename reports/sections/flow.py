"""The sections on how games go: points, length, endings, leads, and the components that turn up."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from evenhand.analysis.sums.game_flow import bins, quantile
from evenhand.analysis.verdicts.findings import Findings
from evenhand.analysis.verdicts.problems import UNFINISHED_LIMIT
from evenhand.reports.answers import answer_table, charts_for
from evenhand.reports.document import (
    Bars,
    Block,
    Cell,
    Chart,
    Charts,
    Command,
    Dot,
    Dots,
    Heading,
    Histogram,
    Line,
    Lines,
    Prose,
    Scatter,
    Section,
    Table,
    text_table,
)
from evenhand.reports.wording import Words, humanised, lowered, number, percent, points, rates_command, study_command
from evenhand.simulate.base.values import as_text
from evenhand.simulate.base.words import joined, plural

MOST_CARD_DOTS = 40


def _share(value: float) -> Cell:
    return Cell(percent(value), value)


def histogram(title: str, across: str, found: Sequence[tuple[float, float, float]]) -> Charts:
    rows = [
        [Cell(f"{low:g}" if low == high else f"{low:g} to {high:g}", low), _share(share)] for low, high, share in found
    ]
    return Charts([Histogram(title, across, found)], Table([across, "Share of games"], rows))


def points_section(findings: Findings, words: Words, folder: Path) -> Iterator[Section]:
    outline, said, charts = findings.outline, [], []
    together = findings.manifest.cooperative
    found: Mapping[str, Sequence[float]] = (
        {part: [mean] for part, mean in outline.mean_points().items()} if together else outline.points()
    )
    if parts := {words.title(part): means for part, means in found.items() if any(means)}:
        if together:
            largest = max(parts, key=lambda part: parts[part][0])
            said.append(f"The largest source is {lowered(largest)}: {number(parts[largest][0])} for each player.")
        else:
            widest = max(parts, key=lambda part: parts[part][0] - parts[part][1])
            winners, others = map(number, parts[widest])
            said.append(f"Winners pull ahead most in {lowered(widest)}: {winners} against {others}.")
        sides = ["Each player"] if together else ["Winners", "The others"]
        series = {name: [means[side] for means in parts.values()] for side, name in enumerate(sides)}
        rows = [[part, *(Cell(number(mean), mean) for mean in means)] for part, means in parts.items()]
        bars = Bars("Where points come from", "Points a game", list(parts), dict(series))
        charts.append(Charts([bars], text_table(["Source", *series], rows)))
    # Modes may keep score in different units, which no one scale can show.
    if len(outline.margins) > 2 and "mode" not in findings.contexts:
        said.append(f"The winner's usual margin is {quantile(outline.margins, 0.5):g}.")
        charts.append(histogram("Margins of victory", "Winner's score less the next best", bins(outline.margins)))
    if charts:
        yield Section("points", "Points", [Prose(" ".join(said)), *charts])


def usual_length(turns: Counter[float]) -> str:
    short, usual, long = (quantile(turns, share) for share in (0.05, 0.5, 0.95))
    if short == long:
        return f"{'Every' if len(turns) == 1 else 'Nearly every'} game takes {plural(int(usual), 'turn')}."
    return f"A usual game takes {plural(int(usual), 'turn')}, and nine in ten take {short:g} to {long:g}."


def length_section(findings: Findings, words: Words, folder: Path) -> Iterator[Section]:
    outline, seconds = findings.outline, findings.manifest.seconds_per_turn
    short, usual, long = (quantile(outline.turns, share) for share in (0.05, 0.5, 0.95))
    said = usual_length(outline.turns)
    if any(variant.players > 1 for variant in findings.manifest.main):
        each = [f"{round(quantile(outline.turns_each, share), 1):g}" for share in (0.5, 0.05, 0.95)]
        said += f" That is {each[0]} for each player{f' ({each[1]} to {each[2]})' * (each[1] != each[2])}."
    if seconds:
        minutes = [f"{turns * seconds / 60:.{0 if turns * seconds >= 600 else 1}f}" for turns in (usual, short, long)]
        said += f" At {seconds:g} seconds a turn, it lasts {minutes[0]} minutes ({minutes[1]} to {minutes[2]})."
    total = outline.endings.total()
    endings = {humanised(name.replace("-", " ")): count / total for name, count in outline.endings.most_common()}
    stopped = [
        f"{percent(outline.endings[name] / total)} {what}"
        for name, what in (("deadlock", "reach a deadlock"), ("cutoff", "are cut off unfinished"))
        if outline.endings[name]
    ]
    said += f" Of all games, {joined(stopped)}." if stopped else " No game reached a deadlock or had to be cut off."
    blocks: list[Block] = [Prose(said)]
    if len(outline.turns) > 1:
        blocks.append(histogram("Length of a game", "Turns, of all players together", bins(outline.turns)))
    if len(endings) > 1:
        data = text_table(["Ending", "Share of games"], [[name, _share(share)] for name, share in endings.items()])
        blocks.append(
            Charts([Bars("How games end", "Share of games", list(endings), {"": list(endings.values())}, True)], data)
        )
    shown = {"Turns": findings.turns}
    for ending, answers in findings.unfinished.items():
        if any(figure.value > UNFINISHED_LIMIT for figure in answers[()].cells):
            shown[f"{humanised(ending)}s"] = answers
    for title, answers in shown.items():
        for split, answer in answers.items():
            values = [figure.value for figure in answer.figures]
            # A setting that moves the figure by under a fiftieth is not worth a chart.
            if split and max(values) - min(values) > max(values) / 50:
                name = f"{title} by {' and '.join(lowered(words.title(column)) for column in split)}"
                name += words.held_level(answer.query)
                blocks.append(
                    Charts(
                        charts_for(answer, words, name),
                        answer_table(answer, words),
                        rates_command(folder, answer.query),
                    )
                )
    yield Section("length", "Length and endings", blocks)


def leads_section(findings: Findings, words: Words, folder: Path) -> Iterator[Section]:
    leads = findings.details["leads"]
    if not leads:
        return
    said, lines, rows = [], [], []
    for found in leads:
        name, stages = plural(found["players"], "player"), found["stages"]
        lines.append(Line(name, [(s["stage"] * 100, s["value"], s["low"], s["high"]) for s in stages]))
        rows += [
            [found["players"], _share(s["stage"]), _share(s["value"]), f"{percent(s['low'])} to {percent(s['high'])}"]
            for s in stages
        ]
        halfway = [
            f"whoever leads at half way wins {percent(s['value'])} of games, and " for s in stages if s["stage"] == 0.5
        ]
        said.append(f"With {name}, {''.join(halfway)}the lead changes hands {found['changes']['value']:.1f} times.")
    chart = Lines("How often the leader goes on to win", "How far through the game (%)", "Leader's win rate", lines)
    data = text_table(["Players", "Stage", "Leader wins", "Likely range (95%)"], rows)
    yield Section("leads", "Leads and comebacks", [Prose(" ".join(said)), Charts([chart], data)])


def winner_change_blocks(changes: Sequence[Mapping[str, Any]], words: Words) -> list[Block]:
    blocks: list[Block] = []
    what = "result" if words.manifest.cooperative else "winner"
    for change in changes:
        old, new = as_text(change["old"]), as_text(change["new"])
        adapting, same = change["adapting"], change["same_games"]

        def span(share: Mapping[str, float], games: int = change["games"]) -> str:
            if share["value"] == 0:
                return f"none of {games:,} games"
            return f"{percent(share['value'])} of games ({percent(share['low'])} to {percent(share['high'])})"

        if same:
            said = (
                f"If players go on playing for {old}, the {what} changes in {span(same)}. If they adapt, it changes in "
                f"{span(adapting)}."
            )
        else:
            said = f"From the same deal, the {what} changes in {span(adapting)}."
        blocks.append(Prose(said, lead=f"{words.title(change['setting'])}, from {old} to {new}."))
    if any(change["same_games"] for change in changes):
        blocks.append(Prose("When players adapt, one different move can change a game's luck too.", quiet=True))
    return blocks


def cards_section(findings: Findings, words: Words, folder: Path) -> Iterator[Section]:
    cards, manifest = findings.details["cards"], findings.manifest
    if not cards:
        return
    blocks: list[Block] = [
        Prose(
            f"From {findings.details['watched']:,} of the games. Taking a component only goes with winning or losing: "
            "how a game is going also decides what gets taken, and a card that everyone takes wins just its share. "
            "This shows no cause.",
            quiet=True,
        )
    ]
    for table in dict.fromkeys(card["table"] for card in cards):
        group = [card for card in cards if card["table"] == table]
        outliers = sorted((card for card in group if "outlier" in card), key=lambda card: -abs(card["outlier"]))
        named = joined((f"{card['name']} ({points(card['value'] - card['fair'])} points)" for card in outliers), 5)
        others = "the others" + " of their cost" * (len({card["cost"] for card in group} - {None}) > 1)
        said = f"Takers win unusually often or seldom, beside {others}: {named}." if outliers else ""
        if unused := [card["name"] for card in group if not card["taken"]]:
            said += f" Nobody ever took {joined(unused, 12)}."
        blocks += [
            Heading(humanised(table)),
            *[Prose(said.strip())] * bool(said),
            Charts(_card_charts(group), _card_table(group)),
        ]
    untested = Prose(
        "Win rates alone cannot clear a card, or convict it. This tests each:", "The cards were not tested."
    )
    test = Command(study_command("cards" if findings.details.get("card_tests") else "impact", manifest, {}))
    yield Section("cards", "Results for each component", [untested, test, *blocks])


def _card_charts(cards: Sequence[Mapping[str, Any]]) -> list[Chart]:
    rated = [card for card in cards if "value" in card]
    axis = "Win rate when taken, less the usual rate"
    gaps = {card["name"]: [card[end] - card["fair"] for end in ("value", "low", "high")] for card in rated}
    if len({card["cost"] for card in rated} - {None}) > 1:
        marks = [(card["cost"] or 0, *gaps[card["name"]], card["name"] * ("outlier" in card)) for card in rated]
        return [Scatter("", "Cost", axis, marks)]  # type: ignore[arg-type]
    ranked = sorted(gaps.items(), key=lambda item: -item[1][0])
    dots = [Dot(name, gap, low, high, points(gap), fair=0.0) for name, (gap, low, high) in ranked]
    return [Dots("", axis, dots)] if 1 < len(dots) <= MOST_CARD_DOTS else []


def _card_table(cards: Sequence[Mapping[str, Any]]) -> Table:
    rows = [
        [
            card["name"],
            "" if card["cost"] is None else Cell(f"{card['cost']:g}", card["cost"]),
            _share(card["met"]),
            _share(card["taken"]),
            _share(card["value"]) if "value" in card else "too rare",
            f"{percent(card['low'])} to {percent(card['high'])}" if "value" in card else "",
            _share(card["fair"]) if "value" in card else "",
        ]
        for card in cards
    ]
    headers = [
        "Name",
        "Cost",
        "Games it is met in",
        "Games it is taken in",
        "Taker's win rate",
        "Likely range (95%)",
        "Usual rate",
    ]
    kept = [place for place in range(len(headers)) if any(row[place] for row in rows)]
    return text_table([headers[place] for place in kept], [[row[place] for place in kept] for row in rows])
