"""Each board's exact chance of winning Simple, between players of one speed who miss nothing.

Give each tile its own uniform time in (0, 1). The icons are then independent, and only the Wild joins them. Every
chance is an integral of a polynomial, which Gauss-Legendre quadrature gives without error.
"""

import itertools
import math
from collections import Counter

import numpy as np

COPIES = 3


def _nodes(count):
    points, weights = np.polynomial.legendre.leggauss(count)
    return (points + 1) / 2, weights / 2


def _after(needs, flips):
    """The chance of each count of spots that the players still have for an icon, once some copies are flipped."""
    shouting = [seat for seat, need in enumerate(needs) if need]
    if flips == 0 or not shouting:
        return {needs: 1.0}
    chances = Counter()
    for seat in shouting:
        for later, chance in _after(_placed(needs, seat), flips - 1).items():
            chances[later] += chance / len(shouting)
    return chances


def _placed(needs, seat):
    return tuple(need - (other == seat) for other, need in enumerate(needs))


def _states(needs, copies, time):
    for flips in range(copies + 1):
        flipped = math.comb(copies, flips) * time**flips * (1 - time) ** (copies - flips)
        for later, chance in _after(needs, flips).items():
            yield later, copies - flips, flipped * chance


def _finishing(needs, copies, time, seat, group):
    """The chance that a group has no need of an icon by a time; and the rate at which `seat` then brings that about."""
    done = rate = 0 * time
    for later, _, chance in _states(needs, copies, time):
        done = done + chance * all(later[member] == 0 for member in group)
    for later, _, chance in _states(needs, copies - 1, time) if copies else ():
        if all(later[member] == (member == seat) for member in group):
            rate = rate + copies * chance / np.count_nonzero(later)
    return np.array([done, rate])


def _times(first, second):
    """The product rule, for pairs of a value and its rate."""
    return np.array([first[0] * second[0], first[0] * second[1] + first[1] * second[0]])


def _with_the_wild(icons, seat, group, taker, liking):
    """The chance that `taker` has the Wild, and that `seat` is the last of the group to fill a board."""
    (times, weights), (tosses, toss_weights) = _nodes(26), _nodes(6)
    # Axes: the toss that breaks a tie between spots, the Wild's time, and the share of the time after it.
    toss, wild, later = tosses[:, None, None], times[None, :, None], times[None, None, :]
    states = [list(_states(needs, COPIES, wild)) for needs in icons]

    def liked(needs, copies):
        return liking(needs[taker], sum(needs) - needs[taker], copies) if needs[taker] else -math.inf

    total = 0.0
    for level in {liked(needs, copies) for icon in states for needs, copies, _ in icon} - {-math.inf}:
        unplaced, placed = np.array([1.0, 0.0]), np.array([0.0, 0.0])
        for icon in states:
            passed = chosen = np.zeros((2, len(tosses), len(times), len(times)))
            for needs, copies, chance in icon:
                tied = needs[taker] * (liked(needs, copies) == level)
                if liked(needs, copies) <= level:
                    passed = passed + chance * toss**tied * _finishing(needs, copies, later, seat, group)
                if tied:
                    covered = _finishing(_placed(needs, taker), copies, later, seat, group)
                    chosen = chosen + chance * tied * toss ** (tied - 1) * covered
            unplaced, placed = _times(unplaced, passed), _times(placed, passed) + _times(unplaced, chosen)
        total += np.einsum("twl,t,w,l", placed[1], toss_weights, weights, weights)
    return total


def win_rates(faces, liking):
    """`liking(own spots, rivals' spots, copies to come)` ranks the icons that the Wild may cover."""
    icons = [tuple(face.count(icon) for face in faces) for icon in sorted({*itertools.chain(*faces)})]
    seats, (times, weights) = range(len(faces)), _nodes(26)
    rates = [0.0] * len(faces)
    # Being first is, by inclusion and exclusion, a signed sum of being the last of each group.
    for size in seats:
        for group in itertools.combinations(seats, size + 1):
            for seat in group:
                finish = np.array([1.0, 0.0])
                for needs in icons:
                    finish = _times(finish, _finishing(needs, COPIES, times, seat, group))
                before_the_wild = weights @ (finish[1] * (1 - times))
                # The Wild completes the board as often as a spot is left whose icon it can stand for.
                by_the_wild = weights @ _one_spot_short(icons, seat, group, times)
                after_the_wild = sum(_with_the_wild(icons, seat, group, taker, liking) for taker in seats)
                rates[seat] += (-1) ** size * (before_the_wild + (by_the_wild + after_the_wild) / len(faces))
    return rates


def _one_spot_short(icons, seat, group, time):
    """The chance that at a time `seat` has one empty spot, and the rest of the group have none."""
    product = np.array([1.0, 0.0])
    for needs in icons:
        states = list(_states(needs, COPIES, time))
        done, short = (
            sum(chance * all(later[m] == spots * (m == seat) for m in group) for later, _, chance in states)
            for spots in (0, 1)
        )
        product = _times(product, np.array([done, short]))
    return product[1]
