"""Finds the knobs that change no game, such as the strength of a power that has none."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import polars as pl

from evenhand.analysis.experiments.balance.search import Search
from evenhand.analysis.experiments.knobs import Knob
from evenhand.analysis.experiments.trials import Changes
from evenhand.running import unstored
from evenhand.simulate.base.errors import InputError

GAMES = 2_000


def without_idle(search: Search, knobs: Sequence[Knob], patch: Changes) -> list[Knob]:
    """Win rates could only show such a knob's effect to be small. Random players play the very same games with it."""

    def games(changes: Changes) -> pl.DataFrame:
        variants = [search.trials.changed(number, changes) for number in sorted(search.active)]
        at_random = [replace(packed, variant=replace(packed.variant, line_up=("random",))) for packed in variants]
        played = unstored.play(search.trials.seating, at_random, GAMES)
        search.trials.games_played += played.total
        return pl.concat(played.frames(["win", "score", "turns"]))

    def is_idle(knob: Knob) -> bool:
        ends = sorted(knob.others, key=lambda value: float(value or 0)) if knob.is_numeric else []
        with suppress(InputError):
            return bool(ends) and all(games({**patch, knob.name: end}).equals(usual) for end in (ends[0], ends[-1]))
        return False

    usual = games(patch)
    return [knob for knob in knobs if not is_idle(knob)]
