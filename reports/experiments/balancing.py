"""The report of `balance`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from evenhand.analysis.experiments.balance.finding import Balance
from evenhand.analysis.experiments.balance.search import Patch
from evenhand.analysis.verdicts.claims import Check, Judgement
from evenhand.reports.answers import dot, formatter
from evenhand.reports.document import (
    Block,
    Cell,
    Charts,
    Document,
    Dots,
    Fold,
    Heading,
    Prose,
    Section,
    Verdict,
    text_table,
)
from evenhand.reports.experiments.parts import experiment_document, spelled_changes
from evenhand.reports.sections.cards import card_table, claim_verdicts, in_order
from evenhand.reports.sections.claims import STATUS, claim_detail, status_cell
from evenhand.reports.wording import Words, command
from evenhand.simulate.base.values import as_text
from evenhand.simulate.base.words import plural

MOST_DOTS = 16
METHOD = (
    "Patches were tried on the same games, with more games for the promising ones. The rates after a patch come from "
    "games that the search never saw. But for claims about cards, the 95% confidence in a cure allows for every patch "
    "that was judged. Patches that make heroes or boards the same, leave more games drawn or unfinished, or kill a "
    "card, are refused. Players that learn practise each patch before it is judged."
)


def _side_by_side(old: Judgement, new: Judgement) -> Iterator[tuple[Check, Check]]:
    """Each figure before and after, the furthest out first."""
    later = {(check.figure.variant, *check.figure.group.values()): check for check in new.checks}
    for check in sorted(old.checks, key=lambda check: -check.excess):
        if (key := (check.figure.variant, *check.figure.group.values())) in later:
            yield check, later[key]


def _patch_blocks(patch: Patch, found: Balance, words: Words) -> list[Block]:
    cells = [[name, as_text(found.knobs[name].now), as_text(value)] for name, value in patch.changes.items()]
    blocks: list[Block] = [text_table(["Cell", "Old value", "New value"], cells)] if cells else []
    blocks.append(Prose(f"Judged on {patch.trial.games:,} unseen games of each variant.", quiet=True))
    for old, new in zip(found.before.judgements, patch.trial.judgements, strict=True):
        pairs = list(_side_by_side(old, new))
        if not pairs or old.answer is None or (old.status == new.status == "holds" and patch.changes):
            continue
        show, numbers = formatter(old.answer), patch.trial.numbers

        def label(check: Check, *, in_full: bool) -> str:
            variant = check.figure.variant
            version = words.variant(numbers[variant], numbers) if variant is not None and in_full else {}  # noqa: B023
            return words.label(check.figure.group | version)

        rows = [
            [
                label(a, in_full=True),
                *(Cell(show(c.figure.value), c.figure.value) for c in (a, b)),
                status_cell(a.status),
                status_cell(b.status),
            ]
            for a, b in pairs
        ]
        # Show what is still wrong, if anything is; or else what was worst.
        shown = (old if new.status == "holds" else new).worst.figure.variant
        worst = [pair for pair in pairs if pair[0].figure.variant == shown][:MOST_DOTS]
        where = words.context(words.variant(numbers[shown], numbers)) if shown is not None else ""
        sides = [
            [dot(pair[side].figure, label(pair[side], in_full=False), old.answer) for pair in worst] for side in (0, 1)
        ]
        ends = [end for dots in sides for mark in dots for end in (mark.low, mark.high)]
        axis, query = words.quantity(old.answer.query), old.answer.query
        charts = [
            Dots(title, axis, dots, query.is_rate, (min(ends), max(ends)))
            for title, dots in zip((f"Before{where}", f"After{where}"), sides, strict=True)
        ]
        data = text_table(["Where", "Before", "After", "Verdict before", "Verdict after"], rows)
        blocks += [Heading(f"{new.claim.text.rstrip('.')}: {STATUS[new.status][0]}"), Charts(charts, data)]
    if patch.cards:
        blocks += [Heading("The cards" + " after it" * bool(patch.changes)), card_table(in_order(patch.cards.cards))]
    return blocks


def document(found: Balance, written: Sequence[Path]) -> Document:
    words, now = Words(found.manifest), {name: knob.now for name, knob in found.knobs.items()}
    best = found.patches[0] if found.patches else None
    several = sum(found.wanted) + len(found.cards_wanted) > 1
    is_all = all(found.wanted) and found.cards_wanted == (found.cards_before.claims if found.cards_before else [])
    claims = f"the {'' if is_all else 'chosen '}claim{'s' * several}"
    if best and best.cures:
        headline = (
            f"Changing {plural(len(best.changes), 'value')} makes {claims} hold."
            if best.changes
            else f"Nothing needs to change: {claims} {'hold' if several else 'holds'} already."
        )
    else:
        headline = f"No patch was found that makes {claims} hold. " + (
            "The nearest is below." if best else "No change that is allowed brings them any nearer."
        )
    titles = [f"Patch {n}" if patch.cures else "The nearest patch" for n, patch in enumerate(found.patches, start=1)]
    sections = [
        Section(f"patch-{n}", title if patch.changes else "As it stands", _patch_blocks(patch, found, words))
        for n, (title, patch) in enumerate(zip(titles, found.patches, strict=True), start=1)
    ]
    refusals = [Prose(f"Patches that {reason}: {n:,}.", lead="Refused.") for reason, n in found.refused.items()]
    knobs = [[name, as_text(knob.now), ", ".join(map(as_text, knob.others))] for name, knob in found.knobs.items()]
    listed = Fold(plural(len(knobs), "value"), [text_table(["Cell or setting", "Now", "Could be"], knobs)])
    sections.append(Section("knobs", "What could change", [*refusals, listed]))
    page = experiment_document(
        found.manifest, "what to change", f"{found.games_played:,} games played", headline, sections, METHOD
    )
    after = best.trial if best else found.before
    for old, new, wanted in zip(found.before.judgements, after.judgements, found.wanted, strict=True):
        if not wanted and old.status == new.status:
            continue
        label, tone = STATUS[new.status]
        before = f"Before: {STATUS[old.status][0]}." if old.status != new.status else ""
        if new.status == "fails":
            played = found.manifest.model_copy(update={"variants": [found.manifest.variants[n] for n in after.numbers]})
            before += f" {claim_detail(new, Words(played))}"
        page.verdicts.append(Verdict(label, tone, new.claim.text.rstrip(".") + ".", before.strip()))
    if cards := best.cards if best else found.cards_before:
        page.verdicts += [replace(line, anchor="") for line in claim_verdicts(cards)]
    for n, (title, patch) in enumerate(zip(titles, found.patches, strict=True), start=1):
        if patch.changes:
            kept = written[n - 1]
            detail = f"{spelled_changes(patch.changes, now, 8)}." + (f" Written as the study {kept}" if kept else "")
            page.problems.append(
                Verdict("", "plain", f"{title}:", detail, f"patch-{n}", command("run", kept) if kept else "")
            )
    if not found.cured:
        page.problems += [Verdict("", "plain", refusal.lead, refusal.text, "knobs") for refusal in refusals]
    return page


def records(found: Balance) -> list[dict[str, Any]]:
    return [
        {
            "patch": n,
            "cures": patch.cures,
            "cell": name,
            "old": found.knobs[name].now,
            "new": value,
            "games": found.games_played,
        }
        for n, patch in enumerate(found.patches, start=1)
        for name, value in patch.changes.items()
    ]
