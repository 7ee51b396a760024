"""What each card is worth: in the report of `cards`, and in a run's."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from evenhand.analysis.verdicts.cards import CardResult, CardTests, PairResult, PriceResult, Span, claim_text
from evenhand.analysis.verdicts.findings import Findings
from evenhand.reports.document import (
    Block,
    Cell,
    Chart,
    Charts,
    Command,
    Dot,
    Dots,
    Heading,
    Importance,
    Prose,
    Scatter,
    Section,
    Table,
    Tone,
    Verdict,
    text_table,
)
from evenhand.reports.sections import flow
from evenhand.reports.sections.claims import STATUS
from evenhand.reports.wording import Words, humanised, percent, points, study_command
from evenhand.simulate.base.values import as_text
from evenhand.simulate.base.words import joined, plural
from evenhand.simulate.runs.manifest import Manifest

MOST_DOTS = 30
TONES: dict[str, Tone] = {"overpowered": "bad", "dead": "bad", "fine": "good", "undecided": "unsure", "core": "plain"}
WORTH = "Win rate lost without it"
HOW = (
    "A card's worth is the win rate lost by one seat that must do without it, while the others may use it. A card "
    "that is dealt is exchanged for a typical one, so a weak one has a worth below 0. Ranges hold for the whole table."
)


def claim_verdicts(tests: CardTests) -> Iterator[Verdict]:
    for claim in tests.claims:
        status, (surely, perhaps) = tests.status(claim), tests.against(claim)
        named = joined((card.label for card in surely or perhaps), 6)
        detail = {
            "fails": f"{named} {'is' if len(surely) == 1 else 'are'}.",
            "undecided": f"{named} may be.",
            "unjudged": "No card could be tested." if tests.tested else "`evenhand cards` tests that.",
        }
        yield Verdict(*STATUS[status], f"{claim_text(claim)}.", detail.get(status, ""), "cards")


def card_claim_records(tests: CardTests) -> list[dict[str, Any]]:
    said = zip(tests.claims, claim_verdicts(tests), strict=True)
    return [{"claim": claim_text(claim), "verdict": tests.status(claim), "detail": line.detail} for claim, line in said]


def _number_named(price: PriceResult, card: CardResult) -> str:
    column, _, place = price.cell.removeprefix(f"{card.table}.{card.name}.").partition(".")
    return f"number {place} of its {column}" if place else f"its {column.replace('_', ' ')}"


def _span_of(values: Sequence[Any]) -> str:
    return as_text(values[0]) + f" to {as_text(values[-1])}" * (len(values) > 1)


def price_sentence(card: CardResult) -> str:
    said = []
    for price in card.prices:
        name, now = _number_named(price, card), as_text(price.now)
        if price.fine:
            more = ", and perhaps beyond" * price.is_cut_short
            said.append(f"It would be fine with {name} at {_span_of(price.fine)}{more} (now {now}).")
        else:
            verdicts = {verdict: [v for v, found in price.tried if found == verdict] for _, verdict in price.tried}
            tried = joined(f"{verdict} at {_span_of(values)}" for verdict, values in verdicts.items())
            said.append(f"With {name} changed from {now}, it is {tried}.")
    return " ".join(said)


def _overpowered(card: CardResult) -> str:
    assert card.worth
    assert card.when_met
    lacks = "must do without it" if card.way in ("chosen", "drafted") else "gets a typical card in its place"
    said = f"A seat that {lacks} loses {points(card.worth[0]).lstrip('+')} points of win rate"
    said += ", even after practice" * card.adapted
    return said + (f", and {points(card.when_met[0]).lstrip('+')} when it meets it." if card.offered < 0.9 else ".")


def _pair_sentence(pair: PairResult) -> str:
    who = "A seat that is made to take both gains" if pair.is_overlooked else "A seat that meets both gains"
    said = f"{who} {points(pair.together).lstrip('+')} points, where the two apart add up to {points(pair.apart)}."
    return said + " The players had overlooked it." * pair.is_overlooked


def card_findings(tests: CardTests, manifest: Manifest) -> Iterator[Verdict]:
    test = study_command("cards", manifest, {})

    def next_step(card: CardResult) -> tuple[str, str]:
        if fine := next((price for price in card.prices if price.fine), None):
            change = f"{fine.cell}={as_text(fine.fine[(len(fine.fine) - 1) // 2])}"
            return study_command("cards", manifest, {}, "--set", change), "Test the cards again with that change."
        return study_command("cards", manifest, {}, "--price", card.name), "Search its numbers for a fair value."

    for card in tests.called("overpowered"):
        detail, size = f"{_overpowered(card)} {price_sentence(card)}".strip(), (card.worth or [0.0])[0]
        title = f"{card.label} is overpowered."
        yield Verdict("problem", "bad", title, detail, "cards", *next_step(card), Importance.UNFAIR, size)
    for pair in tests.pairs:
        title, advice = f"{joined(pair.names)} are worth much more together.", "Change one, unless you meant it."
        yield Verdict(
            "note", "unsure", title, _pair_sentence(pair), "pairs", "", advice, Importance.WARNING, pair.together
        )
    if dead := tests.called("dead"):
        title = f"{joined((card.label for card in dead), 12)} {'is' if len(dead) == 1 else 'are'} dead."
        several = "A seat that is made to take one does no better."
        detail = f"{dead[0].why} {price_sentence(dead[0])}".strip() if len(dead) == 1 else several
        if strong := tests.called("overpowered"):
            detail += (
                f" {strong[0].label} may be crowding {'it' if len(dead) == 1 else 'them'} out, so cure that first."
            )
        yield Verdict("problem", "bad", title, detail, "cards", *next_step(dead[0]), Importance.UNFAIR)
    if title := _nobody_takes([card for card in _untaken(tests) if card.verdict != "dead"], 12):
        if tests.tested:
            detail, advice = "That alone does not make a card dead.", "Watch whether people pass it over too."
            yield Verdict("note", "unsure", title, detail, "cards", "", advice, Importance.FRAGILE)
        else:
            advice = "Test whether a seat that is made to take one does better."
            yield Verdict("note", "unsure", title, "", "cards", test, advice, Importance.WARNING)


def _nobody_takes(cards: Sequence[CardResult], most: int) -> str:
    """A card in hand may be picked to be given up, so there "takes" could say the opposite of the truth."""
    held = [card.label for card in cards if card.way in ("dealt", "awarded")]
    offered = [card.label for card in cards if card.label not in held]
    said = [f"Hardly anybody takes {joined(offered, most)}."] * bool(offered)
    said += [f"Hardly anybody who holds {joined(held, most)} ever chooses it, to play or to give up."] * bool(held)
    return " ".join(said)


def _untaken(tests: CardTests) -> list[CardResult]:
    for_sale = {card.table for card in tests.cards if card.way == "chosen"}
    shunned = [card for card in tests.cards if card.taken is not None and card.taken < 0.01]
    unmet = [card for card in tests.cards if card.way == "unmet" and card.table in for_sale]
    if tests.tested:
        return [card for card in shunned if card.verdict != "core"] + [card for card in unmet if card.might_be]
    return shunned + unmet


def findings_about_cards(findings: Findings, words: Words, folder: Path) -> Iterator[Verdict]:
    if tests := CardTests.of_run(findings.details):
        yield from card_findings(tests, findings.manifest)


def _share(value: float | None) -> Cell:
    return Cell("") if value is None else Cell(percent(value), value)


def _gap(gap: Span | None) -> Cell:
    return Cell("") if gap is None else Cell(points(gap[0]), gap[0])


def card_table(cards: Sequence[CardResult], *, tested: bool = True, brief: bool = False) -> Table:
    columns: dict[str, list[Any]] = {
        "Card": [card.label for card in cards],
        "Verdict": [Cell(card.verdict * tested, tone=TONES[card.verdict]) for card in cards],
        "Worth (points)": [_gap(card.worth) for card in cards],
        "Likely range": [Cell(f"{points(c.worth[1])} to {points(c.worth[2])}" if c.worth else "") for c in cards],
        "Cost": [Cell("") if card.cost is None else Cell(f"{card.cost:g}", card.cost) for card in cards],
        "Offered": [_share(card.offered) for card in cards],
        "Taken": [_share(card.taken) for card in cards],
        "First taken in turn": [Cell("") if c.turn is None else Cell(f"{c.turn:.0f}", c.turn) for c in cards],
        "When met": [_gap(card.when_met) for card in cards],
        "Made to take it": [_gap(card.forced) for card in cards],
    }
    left_out = {"First taken in turn", "When met", "Made to take it"} if brief else set()
    left_out |= {"When met"} if all(card.offered > 0.9 for card in cards if card.worth) else set()
    kept = {
        name: cells
        for name, cells in columns.items()
        if name not in left_out and any(getattr(c, "text", c) for c in cells)
    }
    return text_table(list(kept), list(zip(*kept.values(), strict=True)))


def in_order(cards: Sequence[CardResult]) -> list[CardResult]:
    order = ["overpowered", "dead", "undecided", "fine", "core"]
    return sorted(cards, key=lambda card: (order.index(card.verdict), card.worth is None, -(card.worth or [0.0])[0]))


def _as_an_outlier(card: CardResult) -> str:
    if card.verdict == "undecided" and card.when_met and card.when_met[0] > card.bar:
        return f"{card.label} (undecided)"
    return card.label * (TONES[card.verdict] == "bad")


def _charts(cards: Sequence[CardResult]) -> list[Chart]:
    rated = [
        (card, card.worth) for card in cards if card.worth and card.verdict != "core" and card.when_met != (0, -1, 1)
    ]
    if len({card.cost for card, _ in rated} - {None}) > 1:
        named = [(card.cost or 0, *worth, _as_an_outlier(card)) for card, worth in rated]
        return [Scatter("", "Cost", WORTH, named)]
    rated.sort(key=lambda pair: -pair[1][0])
    shown = rated if len(rated) <= MOST_DOTS else rated[: MOST_DOTS // 2] + rated[-MOST_DOTS // 2 :]
    marks = {"overpowered": "strong", "dead": "weak"}
    dots = [
        Dot(card.label, *worth, points(worth[0]), fair=0.0, verdict=marks.get(card.verdict)) for card, worth in shown
    ]
    return [Dots("" if shown is rated else "The best and the worst", WORTH, dots)] if dots else []


def _reasons(cards: Sequence[CardResult]) -> Iterator[Block]:
    titles = {"overpowered": "Overpowered", "dead": "Dead", "undecided": "Undecided", "core": "Taken as core"}
    for verdict, title in titles.items():
        names: dict[str, list[str]] = {}
        for card in in_order([card for card in cards if card.verdict == verdict]):
            why = _overpowered(card) if verdict == "overpowered" else card.why
            names.setdefault(f"{why} {price_sentence(card)}".strip(), []).append(card.label)
        if names:
            yield Heading(title)
            yield from (
                Prose(why, f"For each of {joined(group)}:" if group[1:] else f"{group[0]}.")
                for why, group in names.items()
            )
        if verdict in ("overpowered", "dead") and any(card.verdict == verdict and not card.prices for card in cards):
            yield Prose("Where no price was tried, `evenhand cards --price CARD` searches for one.", quiet=True)
        if names and verdict == "core":
            yield Prose(
                'Under [card_tests] in the study, also_core = ["Name", ...] adds to these, and core replaces them.',
                quiet=True,
            )


def players_caveat(tests: CardTests) -> str:
    if tests.learns:
        return "A card is worth what these players can make of it. People may find a use that they did not."
    return (
        "These players do not learn, so they neither adapt to a card's loss nor find a use for one that they shun. "
        "Check a verdict with --strategy learned."
    )


def card_sections(tests: CardTests) -> Iterator[Section]:
    blocks: list[Block] = [Prose(f"{HOW} {players_caveat(tests)}", quiet=True)]
    tables = list(dict.fromkeys(card.table for card in tests.cards))
    for table in tables:
        cards = in_order([card for card in tests.cards if card.table == table])
        blocks += [Heading(humanised(table))] * (len(tables) > 1)
        blocks += [*([Charts(charts)] if (charts := _charts(cards)) else []), card_table(cards)]
    yield Section(
        "cards",
        "What each card is worth",
        [*blocks, Prose(_counting(tests), quiet=True), *_reasons(tests.cards)],
    )
    if tests.pairs:
        yield Section(
            "pairs", "Combinations", [Prose(_pair_sentence(pair), f"{joined(pair.names)}.") for pair in tests.pairs]
        )


def _counting(tests: CardTests) -> str:
    return (
        "Offered is the share of seats that could take a card, or that drew it. Taken is the share of those that "
        f"chose it. A game lasts about {plural(round(tests.turns), 'turn')}."
    )


def cards_section(findings: Findings, words: Words, folder: Path) -> Iterator[Section]:
    tests = CardTests.of_run(findings.details)
    if tests and tests.tested:
        yield from card_sections(tests)
    elif tests and tests.cards:
        untested = Prose(
            "Win rates alone cannot clear a card, or convict it. This tests each:", "The cards were not tested."
        )
        blocks: list[Block] = [untested, Command(study_command("cards", findings.manifest, {}))]
        blocks += [Prose(said)] if (said := _nobody_takes(_untaken(tests), len(tests.cards))) else []
        blocks += [card_table(tests.cards, tested=False), Prose(_counting(tests), quiet=True)]
        yield Section("cards", "How often each card is taken", blocks)
    else:
        yield from flow.cards_section(findings, words, folder)
