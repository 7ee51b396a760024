"""Takes from a patch the cells that later steps made needless, and moves no cell further than it need be."""

from bisect import bisect_left

from evenhand.analysis.experiments.balance.search import SAFE_LOSS, Search
from evenhand.analysis.experiments.trials import Changes
from evenhand.simulate.base.progress import current_progress


def trimmed(search: Search, whole: Changes) -> Changes:
    """The players of `whole` try each smaller patch. The luck of a new lesson would hide that a cell does nothing."""
    patch, free = whole, [] if search.totals else [name for name in whole if name not in search.settled]

    def will_do(smaller: Changes, good_enough: float) -> bool:
        now = search.beside(patch, whole)
        most_loss = max(search.loss(now) + search.slack(now), good_enough)
        return bool(search.packed(smaller)) and search.loss(search.beside(smaller, whole)) <= most_loss

    def moved_back(name: str) -> Changes:
        knob = search.knobs[name]
        nearer = [{**patch, name: value} for value in knob.on_the_way_to(patch[name])]
        return [*nearer, patch][bisect_left(nearer, True, key=lambda smaller: will_do(smaller, SAFE_LOSS))]

    with current_progress().task("Making the patch smaller", 2 * len(free)) as task:
        for name in free:
            fewer = {other: value for other, value in patch.items() if other != name}
            patch = fewer if fewer and will_do(fewer, 0.0) else patch
            task.advance()
        for name in free:
            patch = moved_back(name) if name in patch else patch
            task.advance()
    was_cure = patch != whole and search.is_inside(search.beside(whole))
    return whole if was_cure and not search.is_inside(search.beside(patch)) else patch
