"""Brings many heroes or boards level at once.

A race learns about one change from each patch that it plays. Here a patch changes many rows, and each row's own win
rate tells about its own change. The patches are picked by Thompson sampling (1933), and at last by all that is known.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from evenhand.analysis.experiments.balance.forms import Choice, Chooser, Guess, forms_of
from evenhand.analysis.experiments.balance.idle import without_idle
from evenhand.analysis.experiments.balance.patience import Patience
from evenhand.analysis.experiments.balance.search import Patch, Search, half_width
from evenhand.analysis.experiments.balance.strengths import Effects, Sighting, Strengths
from evenhand.analysis.experiments.knobs import Knob, row_of
from evenhand.analysis.experiments.trials import Changes, Trial
from evenhand.analysis.verdicts.claims import Check
from evenhand.simulate.base.progress import current_progress
from evenhand.simulate.base.values import Plain

#: With fewer rows at fault than this, a race finds the cure, and more of its kinds.
MANY_ROWS = 3
#: In each step, patches that test a hunch on a third of the games, and then the best known on all of them.
HUNCHES, FIRST_HUNCHES, BEST_KNOWN = 12, 30, 5
GUESSES = 24
#: The share of the tolerance to aim within, which shrinks when a patch that looked level is not confirmed.
AIM, TIGHTER = 0.55, 0.75
#: An interval must also take in the gap between two learned players, which more games do not shrink.
AIM_WITH_LEARNERS = 0.3
#: In tolerances. A patch that is any nearer to a bound could hardly be confirmed.
INSIDE_BY = 0.2
MOST_REFUSALS = 30
#: In tolerances. No figure is taken as exact, or the model could not be fitted.
LEAST_ERROR = 0.02

#: A claim's place, the variant unless it pools them, and the values of any other columns that it goes by.
Group = tuple[int, int | None, tuple[Plain, ...]]
Groups = dict[Group, dict[str, Check]]


def sorted_checks(search: Search, trial: Trial) -> tuple[Groups, dict[Group, Check]]:
    """The heroes or boards that a claim of fairness sets against each other in each variant; and all other figures."""
    groups, others = defaultdict[Group, dict[str, Check]](dict), dict[Group, Check]()
    for place, found in enumerate(trial.judgements):
        is_of_rows = found.answer and found.claim.fair and found.claim.between is None
        subjects = found.answer.subjects if found.answer and is_of_rows else ()
        for check in found.checks if search.counted[place] else ():
            group = dict(check.figure.group)
            if len(subjects) == 1 and subjects[0] != "strategy" and isinstance(group[subjects[0]], str):
                row = str(group.pop(subjects[0]))
                groups[place, trial.variant_of(check), tuple(group.values())][row] = check
            else:
                others[place, trial.variant_of(check), tuple(group.values())] = check
    return groups, others


def rows_at_fault(checks: Sequence[Check]) -> int:
    """The fewest that must change for all to be within the tolerance of one level."""
    edges = [check.value / half_width(check) for check in checks]
    return len(edges) - max(sum(lowest <= edge < lowest + 2 for edge in edges) for lowest in edges)


class Levelling:
    def __init__(self, search: Search, start: Patch, knobs: Sequence[Knob]) -> None:
        self.search, self.start, self.aim = search, start, AIM_WITH_LEARNERS if search.learns else AIM
        groups = sorted_checks(search, start.trial)[0].values()
        rows = dict.fromkeys(row for group in groups for row in group)
        owners = {knob.name: set(row_of(knob.name).split("/")) & set(rows) for knob in knobs if "." in knob.name}
        own = {row: [knob for knob in knobs if owners.get(knob.name) == {row}] for row in rows}
        is_needed = any(
            min(rows_at_fault(list(group.values())), sum(bool(own[row]) for row in group)) >= MANY_ROWS
            for group in groups
        )
        owned = [knob for found in own.values() for knob in found]
        live = without_idle(search, owned, start.changes) if is_needed else owned
        search.idle = {knob.name for knob in owned if knob not in live}
        found = {row: forms_of([k for k in own[row] if k in live], search.totals) for row in rows if is_needed}
        self.forms = {row: forms for row, (forms, _) in found.items()}
        self.costs = {row: costs for row, (_, costs) in found.items()}
        self.effects = Effects(search.knobs, self.forms)
        self.chance = np.random.default_rng(search.chance.getrandbits(64))
        self.models: dict[Group, Strengths] = {}
        #: The figures of other claims that were seen to be out, and so must be steered too.
        self.guarded: set[Group] = set()
        self.choice: Choice = dict.fromkeys(self.forms, 0)
        #: The patch that players who learn have last practised, and how many they have.
        self.practised, self.lessons = start.changes, 0

    def best(self, steps: Iterator[int]) -> Changes:
        """The nearest patch that it played. Cures go to the search, and each next one lacks a cell of the last."""
        search, patience, is_new = self.search, Patience(), True
        if all(len(forms) == 1 for forms in self.forms.values()):
            return self.start.changes
        # A race of single changes would add nothing to what is learned here about these cells.
        search.settled |= {name for forms in self.forms.values() for form in forms for name in form}
        self._note(self.choice, self.start.trial, is_unseen=True)
        played = [(self.start.changes, self.start.trial)]
        for step in steps:
            watched = self._watched
            trial = self._step(step, FIRST_HUNCHES if is_new else HUNCHES)
            if (search.is_inside(trial) or self._seems_inside()) and (patch := search.submit(self.practised)):
                self._note(self.choice, trial := patch.trial, is_unseen=True)
                if patch.cures:
                    self._give_up_a_cell()
                elif watched == self._watched:
                    self.aim *= TIGHTER
            is_new = watched < self._watched
            is_better = self._loss(trial) < min(self._loss(earlier) for _, earlier in played) - search.slack(trial)
            patience.note_step(is_better=is_better, found_new_fault=is_new)
            played += [(self.practised, trial)] * (not search.is_refused_for_draws(trial))
            if patience.is_spent or not search.may_submit:
                break
        # The latest choice rests on the most games, so only a gain beyond luck speaks for an earlier one.
        least = min(self._loss(trial) + search.slack(trial) for _, trial in played)
        return next(changes for changes, trial in reversed(played) if self._loss(trial) <= least)

    @property
    def _watched(self) -> int:
        """It grows when a confirmation shows a fault in another variant or claim."""
        return len(self.search.active) + len(self.guarded)

    def _seems_inside(self) -> bool:
        """Among many figures, luck puts one outside in nearly every trial. The guesses rest on all the trials."""
        return Chooser(self._guesses(GUESSES), self.costs, self.aim).furthest_out(self.choice) < -INSIDE_BY

    def _loss(self, trial: Trial) -> float:
        """A trial from before some variant was watched may hide a fault there."""
        return self.search.loss(trial) if self.search.active <= set(trial.numbers) else math.inf

    def _step(self, step: int, hunches: int) -> Trial:
        """The best choice afterwards, played by players who have practised it."""
        games = self.search.request.games
        tries = [(1, self.search.games_before(1))] * hunches + [(GUESSES, games)] * BEST_KNOWN
        with current_progress().task(f"Step {step}: changing many rows at once", len(tries) + 1) as task:
            for guesses, played in tries:
                self._play(self._propose(guesses), played)
                task.advance()
            self.choice = self._propose(GUESSES)
            self.practised, self.lessons = self._changes(self.choice), self.lessons + self.search.learns
            return self._play(self.choice, games)

    def _changes(self, choice: Choice) -> Changes:
        forms = (self.forms[row][place] for row, place in choice.items())
        return {**self.start.changes, **{name: value for form in forms for name, value in form.items()}}

    def _guesses(self, count: int) -> list[Guess]:
        raced = (None, *self.search.active)
        models = [
            m for key, m in self.models.items() if key[1] in raced and (key in self.guarded or not m.is_one_figure)
        ]
        # More threads would wait on each other on a busy machine, and add up in another order on each.
        with threadpool_limits(1, "blas"):
            return [Guess(m.guesses(count, self.chance), m.mixing, m.is_one_figure) for m in models]

    def _propose(self, count: int) -> Choice:
        guesses = self._guesses(count)
        for _ in range(MOST_REFUSALS):
            choice = Chooser(guesses, self.costs, self.aim).best(self.choice)
            if self.search.packed(self._changes(choice)):
                return choice
            allowed: Choice = {}
            for row, place in choice.items():
                if place and not self.search.packed(self._changes(allowed | {row: place})):
                    self.costs[row][place] = math.inf
                else:
                    allowed[row] = place
        return dict.fromkeys(choice, 0) | allowed

    def _play(self, choice: Choice, games: int) -> Trial:
        trial = self.search.play(self._changes(choice), games, self.practised)
        self.search.seen += games
        self._note(choice, trial)
        return trial

    def _note(self, choice: Choice, trial: Trial, *, is_unseen: bool = False) -> None:
        def enter(model: Strengths, checks: Sequence[Check], figures: Sequence[float]) -> None:
            units = np.array([half_width(check) for check in checks])
            errors = np.array([check.figure.edge_error or check.figure.estimate.error for check in checks]) / units
            scaled = np.array(figures) / units
            scaled -= 0.0 if model.is_one_figure else scaled.mean()
            model.sightings.append(Sighting(choice, scaled, np.maximum(errors, LEAST_ERROR), self.lessons))

        groups, others = sorted_checks(self.search, trial)
        for key, group in groups.items():
            rows = self.models[key].rows if key in self.models else list(group)
            if set(rows) == set(group) <= set(self.forms):
                checks = [group[row] for row in rows]
                enter(self.models.setdefault(key, Strengths(self.effects, rows)), checks, [c.value for c in checks])
        for key, check in others.items():
            if math.isfinite(check.excess):
                model = self.models.setdefault(key, Strengths(self.effects, list(self.forms), is_one_figure=True))
                enter(model, [check], [check.excess])
                if check.status == "fails" or (is_unseen and check.excess > 0):
                    self.guarded.add(key)

    def _give_up_a_cell(self) -> None:
        """That of the row that was furthest out, so that the next cure is another."""
        groups = sorted_checks(self.search, self.start.trial)[0].values()
        checks = [(check.excess, row) for group in groups for row, check in group.items() if self.choice[row]]
        row = max(checks)[1]
        name = next(iter(self.forms[row][self.choice[row]]))
        self.costs[row][[name in form for form in self.forms[row]]] = math.inf
