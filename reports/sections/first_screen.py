"""A run's first screen: is the game fair, what is wrong, and how sure is that?"""

from collections import Counter
from pathlib import Path

from evenhand.analysis.verdicts.cards import CardTests
from evenhand.analysis.verdicts.claims import Judgement
from evenhand.analysis.verdicts.figures import Figure
from evenhand.analysis.verdicts.findings import Findings, rows_by_source
from evenhand.reports.document import Document, Importance, Section, Verdict
from evenhand.reports.sections.cards import claim_verdicts
from evenhand.reports.sections.claims import STATUS, claim_verdict, games_for_each, in_order
from evenhand.reports.sections.players import poor_players_caveat, skill_in_brief
from evenhand.reports.sections.results import results_in_brief
from evenhand.reports.sections.what_to_try import MOST_FINDINGS, finding_blocks, ranked_findings
from evenhand.reports.wording import Words, command, study_command
from evenhand.simulate.base.words import joined, plural
from evenhand.simulate.runs.manifest import Manifest

AT_RANDOM = (
    "The default players chose at random, as this game gives them no features and weights to choose by. If it has "
    "choices, these results may not hold for people. Try --strategy learned, or mcts:100."
)


def first_screen(findings: Findings, folder: Path) -> Document:
    manifest, words = findings.manifest, Words(findings.manifest)
    variants = len(manifest.variants)
    subtitle = plural(manifest.games * variants, "game")
    subtitle += f", {manifest.games:,} of each of {variants} variants" if variants > 1 else ""
    ranked = ranked_findings(findings, words, folder)
    shown, others = ranked[:MOST_FINDINGS], ranked[MOST_FINDINGS:]
    subjects = {finding.anchor for finding in shown}
    verdicts = [
        claim_verdict(
            found, words, anchor, told=found.claim.fair in subjects and not (found.claim.where or found.claim.by)
        )
        for anchor, found in in_order(findings)
        if found.played
    ]
    if unplayed := len(findings.judgements) - len(verdicts):
        said = f"{plural(unplayed, 'claim')} about games that this run did not play."
        verdicts.insert(
            sum(verdict.tone != "good" for verdict in verdicts), Verdict(*STATUS["unjudged"], said, "", "claims")
        )
    cards = CardTests.of_run(findings.details)
    for line in claim_verdicts(cards) if cards else ():
        verdicts.insert(0 if line.tone == "bad" else len(verdicts), line)
    return Document(
        manifest.title,
        subtitle,
        _headline(findings, ranked, cards) + _skill_caution(findings) + _card_caution(cards),
        verdicts,
        shown,
        " ".join(
            filter(
                None,
                [AT_RANDOM * _default_is_random(findings), poor_players_caveat(findings), stand_in_caveat(manifest)],
            )
        ),
        sections=[Section("more", "More findings", finding_blocks(others))] if others else [],
        credit=manifest.credit,
        command=manifest.command,
        result=" ".join(filter(None, [results_in_brief(findings, words), skill_in_brief(findings)])),
        next_command=_next_command(findings, folder, shown, cards),
    )


def _next_command(findings: Findings, folder: Path, shown: list[Verdict], cards: CardTests | None) -> str:
    """For a game whose players taught themselves. Its designer has yet to see what they made of it."""
    manifest = findings.manifest
    if not findings.details.get("learners"):
        return ""
    has_cards = (cards or "cards" in manifest.tables) and not any(variant.roles for variant in manifest.main)
    if has_cards and not (findings.faults or (cards and cards.tested) or manifest.line_up):
        return study_command("cards", manifest, {})
    return next((finding.command for finding in shown if finding.command), command("replay", folder, "0"))


def _default_is_random(findings: Findings) -> bool:
    manifest = findings.manifest
    # A run from before this was recorded shows it by its line-ups.
    guess = all(variant.line_up == ["random"] for variant in manifest.main) and "random" not in manifest.line_up
    return bool(findings.details.get("default_is_random", guess))


def _headline(findings: Findings, ranked: list[Verdict], cards: CardTests | None) -> str:
    statuses = Counter(judgement.status for judgement in findings.judgements)
    statuses.update(map(cards.status, cards.claims) if cards else ())
    judged = statuses.total() - statuses["unjudged"]
    figures = [figure for answers in findings.rates.values() for figure in answers[()].figures]
    unsettled: list[Figure | Judgement] = [figure for figure in figures if figure.verdict == "undecided"]
    open_rates = [
        by for by, rates in findings.rates.items() if any(f.verdict == "undecided" for f in rates[()].figures)
    ]
    unsettled += [judgement for judgement in findings.judgements if judgement.status == "undecided"]
    failing = f"{statuses['fails']} of {plural(judged, 'claim')} {'fails' if statuses['fails'] == 1 else 'fail'}."
    if judged == 1:
        failing = "The claim fails." if statuses.total() == 1 else "The one claim that was judged fails."
    if faults := findings.faults:
        why = "most games were cut off unfinished" if "cutoff" in faults.values() else "hardly any game has a winner"
        where = f" in {len(faults)} of {len(findings.outcomes)} variants" * (len(faults) < len(findings.outcomes))
        return f"No verdict on fairness{where}: {why}." + f" {failing}" * bool(statuses["fails"])
    if statuses["fails"]:
        return failing
    if any(finding.importance <= Importance.UNFAIR for finding in ranked):
        return "No claim fails, but something is out of balance." if judged else "Something is out of balance."
    if withheld := sum(bool(judgement.withheld) for judgement in findings.judgements):
        return f"No claim fails, but {withheld} could not be judged: too few of the games had a result."
    only_players = all(found.hangs_on_players for found in unsettled)
    if unsettled and (only_players or any(finding.anchor == "players" for finding in ranked)):
        return "We cannot tell yet: it hangs on the players, as two that learned apart give different results."
    if unsettled:
        needed = games_for_each(max(found.settle or 0 for found in unsettled), findings.manifest)
        about = "" if statuses["undecided"] or not open_rates else f" whether every {joined(open_rates)} is fair"
        return f"We cannot tell yet{about}. Nothing is clearly wrong, but it may take {needed} to be sure."
    if statuses["undecided"]:
        return "We cannot tell yet: some cards are undecided."
    if not judged and not any(figure.verdict for figure in figures):
        return "This run has no claim to judge" + ("." if figures else ", and nothing dealt at random to compare.")
    if "team" in findings.rates and findings.rates["team"][()].unequal_sides and not judged:
        return "We found nothing wrong within each side. Unequal sides get a verdict only from a band that you claim."
    return "We found nothing wrong" + (": every claim that was judged holds." if judged else ".")


def _card_caution(cards: CardTests | None) -> str:
    return " The cards were not tested." if cards and cards.claims and not cards.tested else ""


def _skill_caution(findings: Findings) -> str:
    count = sum(judgement.changes_with_skill for judgement in findings.judgements)
    return f" Other players overturn {plural(count, 'verdict')}." if count else ""


def stand_in_caveat(manifest: Manifest) -> str:
    sources: Counter[str] = sum((counts for _, counts in rows_by_source(manifest)), Counter())
    if manifest.stand_ins:
        rows = f" and {plural(sources['assumed'], 'table row')}" * bool(sources["assumed"])
        return (
            f"These results rest on stand-ins: {plural(len(manifest.stand_ins), 'assumption')} about the rules{rows}. "
            "The study and the report list them."
        )
    if not sources["assumed"]:
        return ""
    share = "All" if sources["assumed"] == sources.total() else f"{sources['assumed']:,} of the"
    rows = f"{share} {sources.total():,} table rows are stand-ins"
    if not manifest.credit:
        return f'{rows}, with the source "assumed". Until you enter your own values, these results are about those.'
    return (
        f"{rows}, not printed values. "
        "Until the real ones are entered, these results are about the stand-ins, not the published game."
    )
