"""Patches that would satisfy the claims by spoiling the game."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations

from evenhand.analysis.experiments.knobs import row_of
from evenhand.analysis.experiments.trials import Changes, Trial
from evenhand.analysis.verdicts.cards import CardTests
from evenhand.simulate.contract.loading import is_built_in
from evenhand.simulate.studies.packing import Packed
from evenhand.simulate.studies.study import Overrides, Study, load_study
from evenhand.simulate.tables.rows import BOOKKEEPING, Component

#: How much more often games may be drawn, cut off or deadlocked.
MORE_UNDECIDED = 0.002
Twins = set[frozenset[str]]


def twins(packed: Packed) -> Twins:
    """The pairs of heroes, or of boards, that differ in name alone."""
    rows = [row for row in packed.variant.tables.of(Component) if row.name in packed.layout.heroes]
    faces: Mapping[str, Hashable] = {
        row.name: (
            type(row),
            *(value for column, value in row.cells().items() if column not in ("name", "count", *BOOKKEEPING)),
        )
        for row in rows
    }
    return {
        frozenset(pair)
        for group in (faces, packed.layout.likeness)
        for pair in combinations(group, 2)
        if group[pair[0]] == group[pair[1]]
    }


def allowed_twins(study: Study, variants: Sequence[Packed]) -> Twins:
    """Those that the study or the published game has already. Where most heroes are alike, one more may join them."""
    allowed: Twins = set()
    for packed in variants:
        pairs, heroes = twins(packed), packed.layout.heroes
        usual = [hero for hero in heroes if 1 + sum(hero in pair for pair in pairs) > max(len(heroes) / 2, 1)]
        allowed |= pairs | {frozenset((hero, other)) for hero in usual for other in heroes}
    if is_built_in(study.game):
        allowed |= twins(load_study(study.spec.game, Overrides(experiments=False)).typical())
    return allowed


def leaves_more_undecided(trial: Trial, before: Trial) -> bool:
    for number, share in trial.undecided.items():
        low, _ = share.minus_independent(before.undecided[number]).interval(len(trial.undecided))
        if low > MORE_UNDECIDED:
            return True
    return False


def spoils_cards(changes: Changes, after: CardTests, before: CardTests) -> bool:
    """It has killed a card that it changed, or broken a claim about cards that did not fail."""
    killed = {card.name for card in after.called("dead")} - {card.name for card in before.called("dead")}
    broken = any(after.status(claim) == "fails" != before.status(claim) for claim in before.claims)
    return broken or bool(killed & set(map(row_of, changes)))
