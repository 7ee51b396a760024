"""A claim's verdict in words, and the section that has each claim's figures."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from evenhand.analysis.verdicts.claims import Judgement
from evenhand.analysis.verdicts.findings import Findings
from evenhand.reports.answers import formatter, within
from evenhand.reports.document import Block, Cell, Fold, Heading, Prose, Section, Table, Tone, Verdict, text_table
from evenhand.reports.wording import Words, capitalised, humanised, lowered, points
from evenhand.simulate.base.words import joined
from evenhand.simulate.runs.manifest import Manifest

#: In the order in which claims are listed.
STATUS: dict[str, tuple[str, Tone]] = {
    "fails": ("fails", "bad"),
    "undecided": ("undecided", "unsure"),
    "unjudged": ("not judged", "plain"),
    "holds": ("holds", "good"),
}


def games_for_each(games: int, manifest: Manifest) -> str:
    return f"{games:,} games" + " of each variant" * (len(manifest.variants) > 1)


def in_order(findings: Findings) -> list[tuple[str, Judgement]]:
    """Each claim's anchor and judgement, those that fail first and those that hold last."""
    anchored = [(f"claim-{number}", found) for number, found in enumerate(findings.judgements, start=1)]
    return sorted(anchored, key=lambda item: list(STATUS).index(item[1].status))


def under_others(judgement: Judgement) -> str:
    """Which other players overturn a claim's verdict, if any do."""
    skilled = [
        name for name, other in judgement.under.items() if {other.status, judgement.status} == {"holds", "fails"}
    ]
    flipped = "fails" if judgement.status == "holds" else "holds"
    said = [f"It depends on skill: it {flipped} for {joined(skilled)} players."] if skilled else []
    if peers := [name for name in judgement.overturned_by if name not in skilled]:
        said.append(
            f"It depends on how people play: it {flipped} for {joined(peers, 4)} players, who do about as well."
        )
    return " ".join(said) or "It depends on skill." * judgement.changes_with_skill


def claim_verdict(judgement: Judgement, words: Words, anchor: str, *, told: bool) -> Verdict:
    label, tone = STATUS[judgement.status]
    # The findings say who is too strong, and the section that it links to has every figure.
    detail = "" if judgement.status == "holds" else claim_detail(judgement, words, brief=told)
    return Verdict(
        label, tone, judgement.claim.text.rstrip(".") + ".", f"{detail} {under_others(judgement)}".strip(), anchor
    )


def claim_detail(judgement: Judgement, words: Words, *, brief: bool = False) -> str:
    answer, claim = judgement.answer, judgement.claim
    if not judgement.checks or answer is None:
        return judgement.reason
    variants = {check.figure.variant for check in judgement.checks}
    if judgement.status == "undecided":
        open_ones = [check.figure for check in judgement.checks if check.status == "undecided"]
        said = f"About {games_for_each(judgement.settle or 0, words.manifest)} should settle it."
        said = "It hangs on the players, so more games will not settle it." if judgement.hangs_on_players else said
        where = words.some_variants([figure.variant for figure in open_ones], variants)
        return f"It is open only{where}. {said}" if where else said
    worst = judgement.worst.figure
    failing = {check.figure.variant for check in judgement.checks if check.status == "fails"}
    spread = f"In {len(failing)} of {len(variants)} variants. " if failing and len(variants) > 1 else ""
    context = words.context(words.variant(worst.variant, variants)) if worst.variant is not None else ""
    context += "" if claim.fair else words.context(worst.group)
    if claim.fair:
        if not failing:
            return f"All are within {within(check.figure for check in judgement.checks)} of fair."
        if brief:
            return spread.strip()
        return f"{spread}At worst, {words.wins(words.label(worst.group), worst, context)}."
    show = formatter(answer)
    quantity = lowered(words.quantity(answer.query))
    quantity = f"difference in {quantity}{' (points)' * answer.query.is_rate}" if claim.minus else quantity
    values = [check.value for check in judgement.checks]
    if failing or show(min(values)) == show(max(values)):
        found = show(worst.value) + (context if failing else "")
    else:
        found = f"{show(min(values))} to {show(max(values))}"
    low, high = judgement.worst.bounds
    wanted = f"{show(low)} to {show(high)}"
    wanted = f"{show(high)} at most" if math.isinf(low) else f"{show(low)} or more" if math.isinf(high) else wanted
    return f"{spread}{'At worst, ' + quantity if spread else capitalised(quantity)}: {found}; wanted {wanted}."


def claim_records(findings: Findings) -> list[dict[str, Any]]:
    words = Words(findings.manifest)
    return [
        {"claim": judgement.claim.text, "verdict": judgement.status, "detail": claim_detail(judgement, words)}
        for judgement in findings.judgements
    ]


def status_cell(status: str) -> Cell:
    label, tone = STATUS[status]
    return Cell(label, tone=tone)


def claims_section(findings: Findings, words: Words, folder: Path) -> Iterator[Section]:
    blocks: list[Block] = []
    for anchor, judgement in in_order(findings):
        label = STATUS[judgement.status][0]
        inside: list[Block] = [Prose(claim_detail(judgement, words))]
        inside += [checks_table(judgement, words)] if judgement.checks else []
        blocks.append(Fold(f"{judgement.claim.text.rstrip('.')}: {label}", inside, anchor))
    skills = list(dict.fromkeys(name for judgement in findings.judgements for name in judgement.under))
    if skills:
        rows = [
            [
                judgement.claim.text,
                status_cell(judgement.status),
                *(status_cell(judgement.under[name].status) if name in judgement.under else "" for name in skills),
                Cell("yes", tone="bad") if replace(judgement, overturned_by=()).changes_with_skill else "no",
            ]
            for judgement in findings.judgements
            if judgement.under
        ]
        headers = ["Claim", "Usual players", *(f"{humanised(name)} players" for name in skills), "Changes with skill"]
        blocks += [Heading("Under other players"), text_table(headers, rows)]
    if others := findings.details.get("other_players"):
        said = f"No other named strategy plays about as well as {others['usual']}."
        if others["peers"]:
            said = f"These play about as well as {others['usual']}: {joined(others['peers'])}."
            said += " The claims were judged again with each, on fewer games."
            said += " None was seen to overturn a verdict." * (not others["overturned"])
        blocks += [Heading("Under players who do about as well"), Prose(said)]
        blocks += [
            Prose(under_others(j), j.claim.text.rstrip(".") + ".") for j in findings.judgements if j.overturned_by
        ]
    if blocks:
        yield Section("claims", "The claims, variant by variant", blocks)


def checks_table(judgement: Judgement, words: Words) -> Table:
    assert judgement.answer is not None
    show = points if judgement.claim.fair else formatter(judgement.answer)
    variants = {check.figure.variant for check in judgement.checks}
    rows = []
    for check in sorted(judgement.checks, key=lambda check: -check.excess):
        figure = check.figure
        variant = words.variant(figure.variant, variants) if figure.variant is not None else {}
        span = Cell(f"{show(check.low)} to {show(check.high)}")
        rows.append(
            [words.label(figure.group | variant), Cell(show(check.value), check.value), span, status_cell(check.status)]
        )
    value = (
        "Points from fair"
        if judgement.claim.fair
        else "Difference"
        if judgement.claim.minus
        else words.quantity(judgement.answer.query)
    )
    return text_table(["Where", value, "Range that holds for all rows at once", "Verdict"], rows).first(60)
