"""Answers worked out without the simulator."""

from itertools import product


def contest_rate(lead, sides=20):
    """How often a seat of `contest.py` beats one rival, from so many points ahead. A tie counts half."""
    margins = [lead + mine - theirs for mine, theirs in product(range(sides), repeat=2)]
    return sum((margin > 0) + (margin == 0) / 2 for margin in margins) / sides**2
