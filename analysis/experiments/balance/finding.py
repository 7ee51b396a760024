"""The whole of `balance`: cure the cards that are to blame, level the rows if many are out, and then race steps.

A patch counts only once it holds in every variant on game numbers that no search used.
"""

from collections import Counter
from dataclasses import dataclass

from evenhand.analysis.experiments.balance.levelling import Levelling
from evenhand.analysis.experiments.balance.moves import Moves
from evenhand.analysis.experiments.balance.racing import Racing
from evenhand.analysis.experiments.balance.search import Patch, Request, Search
from evenhand.analysis.experiments.balance.trimming import trimmed
from evenhand.analysis.experiments.knobs import Knob, size_of
from evenhand.analysis.experiments.trials import Trial
from evenhand.analysis.verdicts.cards import CardTests
from evenhand.simulate.base.errors import InputError
from evenhand.simulate.runs.manifest import Manifest
from evenhand.strategies.seating import Seating


@dataclass(frozen=True)
class Balance:
    manifest: Manifest
    knobs: dict[str, Knob]
    before: Trial
    #: The cures, smallest first; or else the nearest miss, if anything helped. An empty patch means that all was well.
    patches: list[Patch]
    games_played: int
    refused: Counter[str]
    #: For each claim, whether it was to be cured.
    wanted: list[bool]
    cards_before: CardTests | None
    cards_wanted: list[str]

    @property
    def cured(self) -> bool:
        return any(patch.cures for patch in self.patches)


def find_patches(seating: Seating, request: Request) -> Balance:
    search = Search(seating, request)
    patches = sorted(_patches(search), key=lambda patch: size_of(patch.changes, search.knobs))
    return Balance(
        search.trials.manifest,
        search.knobs,
        search.before,
        patches,
        search.trials.games_played + (search.cards.games_played if search.cards else 0),
        search.refused,
        search.wanted,
        search.cards.before if search.cards else None,
        search.cards_wanted,
    )


def _patches(search: Search) -> list[Patch]:
    if (unchanged := search.judged({}, search.before)).cures:
        return [unchanged]
    starts = [search.judged(changes) for changes in search.card_patches()]
    if cures := [patch for patch in starts if patch.cures]:
        return cures
    start = starts[0] if starts else unchanged
    if search.cures(start.trial):  # All that is left is about cards, and no knob cures it.
        return starts[:1]
    if starts:
        search.watch(start.trial)
        search.settled = set(start.changes)
    if not search.active:
        spoilt = next(found for found in start.trial.judgements if found.withheld)
        raise InputError(f'The claim "{spoilt.claim.text}" cannot be judged. {spoilt.reason} Mend that first.')
    moves, steps = Moves(search), iter(range(1, search.request.steps + 1))
    levelled = Levelling(search, start, moves.busy_knobs()).best(steps)
    best = levelled if search.found_cures else Racing(search, moves).best_from(levelled, steps)
    if search.found_cures or best == start.changes:
        return search.found_cures or starts[:1]
    best = best if best == levelled else trimmed(search, best)
    return [next((patch for patch in search.confirmed if patch.changes == best), None) or search.judged(best)]
