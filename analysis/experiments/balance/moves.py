"""The patches that are one step on from another."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any

from evenhand.analysis.experiments.balance.idle import without_idle
from evenhand.analysis.experiments.balance.search import Search
from evenhand.analysis.experiments.knobs import Knob, row_of
from evenhand.analysis.experiments.trials import Changes

MOST_MOVES = 240


class Moves:
    def __init__(self, search: Search) -> None:
        self.search, self.knobs = search, search.knobs
        self._busy: dict[frozenset[int], list[Knob]] = {}
        self._woken: dict[str, list[Knob]] = {}

    def singles(self, patch: Changes) -> list[Changes]:
        return self._allowed(patch, self._all_steps(patch))

    def doubles(self, patch: Changes) -> list[Changes]:
        """For a cure whose first half does no good alone. Two cells of one row are the likeliest."""
        steps = self._all_steps(patch)[:MOST_MOVES]
        pairs = [{**one, **other} for one, other in combinations(steps, 2) if not set(one) & set(other)]
        self.search.chance.shuffle(pairs)
        pairs.sort(key=lambda pair: (not all(map(self._is_blamed, pair)), len(set(map(row_of, pair)))))
        return self._allowed(patch, pairs)

    def joint(self, patch: Changes, best_first: Iterable[Changes]) -> list[Changes]:
        """The best moves of a race, one for each row: of the best 2 rows together, the best 3, and so on."""
        joint, steps = dict[str, Any](), list[Changes]()
        for moved in best_first:
            step = {name: value for name, value in moved.items() if patch.get(name) != value}
            if step and all(map(self._is_blamed, step)) and not set(map(row_of, step)) & set(map(row_of, joint)):
                joint |= step
                steps.append(dict(joint))
        return self._allowed(patch, steps[1:])

    def busy_knobs(self) -> list[Knob]:
        """A cell that no raced variant reads, such as one of another board, is not worth a try for each value."""
        search, raced = self.search, frozenset(self.search.active)
        if raced not in self._busy:
            unchanged = search.packed({})
            self._busy[raced] = [k for k in self.knobs.values() if search.packed({k.name: k.others[0]}) != unchanged]
        return [knob for knob in self._busy[raced] if knob.name not in search.settled]

    def _live_knobs(self, patch: Changes) -> list[Knob]:
        """A knob that was idle may count after this patch, or in a variant that has joined the race since."""
        busy, key = self.busy_knobs(), repr([patch, sorted(self.search.active)])
        if key not in self._woken:
            idle = [knob for knob in busy if knob.name in self.search.idle]
            self._woken[key] = without_idle(self.search, idle, patch) if idle else []
        return [knob for knob in busy if knob.name not in self.search.idle or knob in self._woken[key]]

    def _is_blamed(self, name: str) -> bool:
        return bool(self.search.blamed & set(row_of(name).split("/")))

    def _all_steps(self, patch: Changes) -> list[Changes]:
        steps = [
            step
            for knob in self._live_knobs(patch)
            for value in (knob.now, *knob.others)
            for step in self._steps(patch, knob, value)
        ]
        self.search.chance.shuffle(steps)
        return sorted(steps, key=lambda step: not any(map(self._is_blamed, step)))

    def _allowed(self, patch: Changes, steps: Sequence[Changes]) -> list[Changes]:
        """The patches after these steps that the game allows, are no false cure, and differ in play."""
        seen, moves = {self.search.packed(patch)}, list[Changes]()
        for step in steps:
            moved = {name: value for name, value in {**patch, **step}.items() if value != self.knobs[name].now}
            if (packed := self.search.packed(moved)) is not None and packed not in seen:
                seen.add(packed)
                moves.append(moved)
                if len(moves) == MOST_MOVES:
                    break
        return moves

    def _steps(self, patch: Changes, knob: Knob, value: Any) -> Iterator[Changes]:
        now: Any = patch.get(knob.name, knob.now)
        group = next((names for names in self.search.totals if knob.name in names), None)
        if value != now and group is None:
            yield {knob.name: value}
        for name in sorted(group & set(self.knobs) - {knob.name}) if value != now and group else ():
            other, held = self.knobs[name], patch.get(name, self.knobs[name].now)
            if isinstance(held, int | float) and held + now - value in (other.now, *other.others):
                yield {knob.name: value, name: held + now - value}

    def may_be_cut(self, moves: Sequence[Changes]) -> bool:
        return len(moves) == MOST_MOVES
