"""Steps from the best patch so far, raced by successive halving (Jamieson and Talwalkar, 2016).

Each step tries one-knob moves, those of the blamed rows first. The best moves of several rows are then tried together,
and where no one move helps, pairs are.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from evenhand.analysis.experiments.balance.moves import Moves
from evenhand.analysis.experiments.balance.patience import Patience
from evenhand.analysis.experiments.balance.search import GROWTH, SAFE_LOSS, Search
from evenhand.analysis.experiments.balance.trimming import trimmed
from evenhand.analysis.experiments.knobs import size_of
from evenhand.analysis.experiments.trials import Changes, Trial
from evenhand.simulate.base.progress import current_progress

FINALISTS = 6


class Runner(NamedTuple):
    loss: float
    changes: Changes
    trial: Trial


class Racing:
    def __init__(self, search: Search, moves: Moves) -> None:
        self.search, self.moves = search, moves
        #: From the last race: how far each move got, and its loss then.
        self._raced: list[tuple[int, float, Changes]] = []

    def best_from(self, best: Changes, steps: Iterable[int]) -> Changes:
        """It stops at the first step that finds a cure."""
        search, patience = self.search, Patience()
        for step in steps:
            singles = self.moves.singles(best)
            if not (finalists := self._finalists(best, singles, f"Step {step}")):
                break
            is_better, watched = self._is_better(finalists[0], best), set(search.active)
            inside = [runner for runner in finalists if search.is_inside(runner.trial)]
            inside.sort(key=lambda runner: (runner.loss > SAFE_LOSS, size_of(runner.changes, search.knobs)))
            for runner in inside:
                if search.may_submit:
                    search.submit(trimmed(search, runner.changes))
            if search.found_cures:
                break
            best = finalists[0].changes if is_better else best
            patience.note_step(is_better=is_better, found_new_fault=watched != search.active)
            # Another step from the same patch has other moves to try only if there were too many for this one.
            if patience.is_spent or (patience.fruitless and not self.moves.may_be_cut(singles)):
                break
        return best

    def _is_better(self, runner: Runner, patch: Changes) -> bool:
        trial = self.search.beside(patch)
        return runner.loss < self.search.loss(trial) - self.search.slack(trial)

    def _finalists(self, patch: Changes, singles: Sequence[Changes], step: str) -> list[Runner]:
        def is_near() -> bool:
            return any(self.search.is_inside(runner.trial) for runner in finalists)

        finalists = self._race(patch, singles, f"{step}: trying {len(singles)} changes")
        best_first = [changes for _, _, changes in sorted(self._raced, key=lambda raced: raced[:2])]
        if finalists and not is_near() and (joint := self.moves.joint(patch, best_first)):
            kept = [runner.changes for runner in finalists[:2]]
            finalists = self._race(patch, [*kept, *joint], f"{step}: changing several rows at once") or finalists
        is_stuck = not finalists or not self._is_better(finalists[0], patch)
        if is_stuck and not is_near() and (doubles := self.moves.doubles(patch)):
            finalists = self._race(patch, doubles, f"{step}: trying {len(doubles)} pairs of changes") or finalists
        return finalists

    def _race(self, patch: Changes, field: Sequence[Changes], title: str) -> list[Runner]:
        """The finalists, best first. Players practise only those: a lesson for each of the rest would take hours."""
        search = self.search
        rounds = max(math.ceil(math.log(max(len(field) / FINALISTS, 1), GROWTH)), 0)
        ranked: list[Runner] = []
        self._raced = []
        trials = sum(max(len(field) // GROWTH**n, FINALISTS) for n in range(rounds + 1))
        with current_progress().task(title, trials) as task:
            for left in range(rounds, -1, -1):
                games, ranked = search.games_before(left), []
                for changes in field:
                    trial = search.play(changes, games, patch if left else None)
                    task.advance()
                    if not search.is_refused_for_draws(trial):
                        ranked.append(Runner(search.loss(trial), changes, trial))
                ranked.sort(key=lambda runner: (runner.loss, size_of(runner.changes, search.knobs)))
                self._raced += [(left, runner.loss, runner.changes) for runner in ranked]
                field = [runner.changes for runner in ranked[: max(len(ranked) // GROWTH, FINALISTS)]]
                search.seen += games
        return ranked
