"""What leads a run's output: who wins, or how a game does by its aim, and how long it takes."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from evenhand.analysis.sums.game_flow import bins, mean_of, quantile
from evenhand.analysis.verdicts.findings import Findings
from evenhand.reports.answers import answer_table, charts_for, sentence_for
from evenhand.reports.document import Block, Cell, Charts, Prose, Section, text_table
from evenhand.reports.sections.flow import histogram, usual_length
from evenhand.reports.wording import Words, capitalised, lowered, number, percent, percent_span, rates_command
from evenhand.simulate.base.words import joined

MOST_SIDES_NAMED = 6
MOST_HISTOGRAMS = 6


def _reached(findings: Findings, variant: int) -> str:
    """How one variant's games do by their aim."""
    stored, counts = findings.manifest.variants[variant], findings.outline.aims[variant]
    mean, spread = number(mean_of(counts)), f"{quantile(counts, 0.05):g} to {quantile(counts, 0.95):g}"
    if stored.aim == "fewest turns":
        return f"a win takes {mean} turns on average, and nine in ten take {spread}"
    whose = "the score" if stored.players == 1 else "the party's score"
    return f"{whose} is {mean} on average, and in nine games of ten it is {spread}"


def _aim_in_brief(findings: Findings, words: Words) -> str:
    aims = {variant: counts for variant, counts in findings.outline.aims.items() if counts}
    if not aims:
        return ""
    ranked = sorted(aims, key=lambda variant: mean_of(aims[variant]))
    said = [
        capitalised(
            ", ".join(filter(None, [words.context(words.variant(variant)).strip(), _reached(findings, variant)]))
        )
        for variant in dict.fromkeys([ranked[0], ranked[-1]])
    ]
    wanted = joined(dict.fromkeys(str(findings.manifest.variants[variant].aim) for variant in aims))
    return f"The aim is the {wanted}. " + ". ".join(said) + "."


def results_in_brief(findings: Findings, words: Words) -> str:
    said = [_aim_in_brief(findings, words)]
    if findings.manifest.without_rivals:
        shares = [cell.value for cell in findings.rates["party"][()].cells]
        won = "Every game is won" if min(shares) == 1 else f"{percent_span(shares)} of games are won"
        said.append(f"{won}." if max(shares) or not said[0] else "")
    elif "team" in findings.rates:
        figures = [figure for figure in findings.rates["team"][()].figures if figure.group["team"] is not None]
        if 0 < len(figures) <= MOST_SIDES_NAMED:
            rates = (f"{f.group['team']} {percent_span([part.value for part in f.parts])}" for f in figures)
            said.append(f"Games won by each side: {', '.join(rates)}.")
    elif len(findings.manifest.main) == 1 and "seat" in findings.rates and not findings.faults:
        rates = (f"seat {f.group['seat']} {percent(f.value)}" for f in findings.rates["seat"][()].figures)
        said.append(f"Share of the wins: {', '.join(rates)}.")
    if not said[0] and (findings.manifest.without_rivals or len(findings.manifest.main) == 1):
        said.append(usual_length(findings.outline.turns) if any(findings.outline.turns) else "")
    return " ".join(filter(None, said))


def aim_section(findings: Findings, words: Words, folder: Path) -> Iterator[Section]:
    aims = {variant: counts for variant, counts in findings.outline.aims.items() if counts}
    if not aims:
        return
    blocks: list[Block] = [Prose(_aim_in_brief(findings, words))]
    for variant, counts in aims.items() if len(aims) <= MOST_HISTOGRAMS else ():
        across = "Turns to win" if findings.manifest.variants[variant].aim == "fewest turns" else "Score"
        blocks.append(histogram(words.label(words.variant(variant)), across, bins(counts)))
    if len(aims) > 1:
        rows = [[words.label(words.variant(variant)), *_spread(counts)] for variant, counts in aims.items()]
        blocks.append(text_table(["Variant", "Mean", "Usual", "Nine in ten"], rows))
    for answer in findings.aims:
        if len(answer.figures) > 1:
            title = f"By {joined(lowered(words.title(column)) for column in answer.by)}"
            charts = Charts(
                charts_for(answer, words, title), answer_table(answer, words), rates_command(folder, answer.query)
            )
            blocks += [Prose(sentence_for(answer, words)), charts]
    yield Section("aim", "The aim", blocks)


def _spread(counts: Counter[float]) -> list[Cell]:
    mean, (short, usual, long) = mean_of(counts), (quantile(counts, share) for share in (0.05, 0.5, 0.95))
    return [Cell(number(mean), mean), Cell(f"{usual:g}", usual), Cell(f"{short:g} to {long:g}", short)]


def measures_section(findings: Findings, words: Words, folder: Path) -> Iterator[Section]:
    if findings.measures is None:
        return
    manifest, blocks = findings.manifest, list[Block]()
    results = ["In games won", "In games lost"] if manifest.without_rivals else ["Winners", "The others"]
    rows = []
    for name, amount in findings.measures.amounts().items():
        show = percent if amount.is_flag else number
        by_result = amount.by_result if manifest.without_rivals or not amount.of_the_game else None
        rows.append(
            [
                words.title(name),
                "a game" if amount.of_the_game else "a player",
                Cell(show(amount.mean), amount.mean),
                *([Cell(show(mean), mean) for mean in by_result] if by_result else ["", ""]),
                "yes or no" if amount.is_flag else f"{amount.least:.4g} to {amount.most:.4g}",
                name,
            ]
        )
    if rows:
        blocks.append(text_table(["Measure", "Of", "Mean", *results, "Seen", "Column"], rows))
    for name, shares in findings.measures.shares().items():
        said = joined((f"{value} {percent(share)}" for value, share in shares.items()), 8)
        blocks.append(Prose(f"{said}.", f"{words.title(name)}:"))
    if blocks:
        how = "What goes with winning need not cause it. The rates command splits any of these, with --measure or --by."
        yield Section("measures", "The game's own measures", [*blocks, Prose(how, quiet=True)])
