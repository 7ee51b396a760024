"""Compiled games against values that are worked out without the simulator."""

import itertools
import math
from dataclasses import replace
from fractions import Fraction
from functools import cache

import polars as pl
import pytest

from evenhand.simulate.engine.playing import Match
from tests.games.grid_quest.exact_race import win_rates
from tests.games.grid_quest.positions import GAME, ONES, A, board_rows, play
from tests.playing import assert_mean, position, simulation

TWINS = {"boards": board_rows(ONES, ONES, ONES)}


def flips_with_a_dead_wild(icons):
    return 47 * sum(Fraction((-1) ** (j + 1) * math.comb(icons, j), 3 * j + 1) for j in range(1, icons + 1))


@cache
def flips_with_the_wild(empty, wild, tiles):
    """Every empty spot still has its three copies in the holder, so where the Wild goes cannot matter."""
    if empty == 0:
        return Fraction(0)
    ways = [(3 * empty, empty - 1, wild), (wild, empty - 1, 0), (tiles - 3 * empty - wild, empty, wild)]
    return 1 + sum(Fraction(n, tiles) * flips_with_the_wild(left, kept, tiles - 1) for n, left, kept in ways if n)


@pytest.mark.parametrize(("strategy", "boards"), [("default", "fair"), ("random", "designer")])
def test_solo_takes_25_8081_flips(strategy, boards):
    exact = flips_with_the_wild(9, 1, 46)
    assert exact == Fraction(5262093814373, 203893362400)
    assert_mean(play(200_000, strategy, mode="solo", players=1, boards=boards)["turns"], float(exact))


def test_solo_takes_27_3004_flips_with_a_dead_wild():
    flips = play(200_000, mode="solo", players=1, solo_chaos_wild="dead")["turns"]
    exact = flips_with_a_dead_wild(9)
    assert exact == Fraction(103845419, 3803800)
    assert_mean(flips, float(exact))
    assert_mean((flips - float(exact)) ** 2, 5.989**2)
    assert (flips.median(), flips.min() >= 9, flips.max() <= 44) == (27, True, True)


@pytest.mark.parametrize("mode", ["simple", "chaos", "classic"])
@pytest.mark.parametrize("pair", ["IJ", "IL"])
def test_with_two_players_any_two_nine_icon_boards_win_half_each(mode, pair):
    assert_mean(play(100_000, cast=pair, mode=mode, boards="skewed").filter(board="I")["win"], 1 / 2)


def test_gq9_with_three_players_each_fair_board_and_each_seat_wins_a_third():
    rows = play(150_000, mode="simple", players=3)
    for column in ("board", "seat"):
        for _, group in rows.group_by(column):
            assert_mean(group["win"], 1 / 3)


def clearly_above(values, level):
    return values.mean() - 4 * values.std() / math.sqrt(len(values)) > level


def test_gq9_twice_the_speed_wins_two_shouts_in_three():
    rows = play(60_000, "quick,default", mode="simple")
    assert_mean(rows.filter(pl.col("had_wild") == 1)["strategy"] == "quick", 2 / 3)
    assert clearly_above(rows.filter(strategy="quick")["win"], 1 / 2)


@pytest.mark.parametrize("strategy", ["default", "random"])
def test_gq46_classic_speed_and_simple_have_one_winner_and_speed_takes_half_the_flips(strategy):
    simple, classic, speed = (
        play(20_000, strategy, mode=mode, players=3, boards="designer") for mode in ("simple", "classic", "speed")
    )
    assert simple["win"].equals(classic["win"])
    assert simple["win"].equals(speed["win"])
    assert ((classic["turns"] + 1) // 2 == speed["turns"]).all()
    assert speed["turns"].max() <= 23


@pytest.mark.parametrize("scoring", ["short", "rounds", "focus", "first-only"])
def test_points_matter_under_the_other_scoring_rules(scoring):
    literal, other = (play(5000, players=3, scoring=name).filter(win=1)["seat"] for name in ("literal", scoring))
    assert clearly_above((literal != other).cast(float), 0.1)


def test_nobody_fills_a_9x9_board():
    rows = play(500, mode="simple", boards="9x9")
    assert (rows["ending"].unique().to_list(), rows["win"].sum()) == (["deadlock"], 0)


@pytest.mark.parametrize("declaring", ["always-x", "always-cross"])
def test_gq27_alone_the_x_and_the_cross_take_equally_long(declaring):
    played = simulation(GAME, {"mode": "sudden-death", "wild_works": False}, strategy=f"{declaring},default")
    player, rival = played.matches[0].strategies
    match = Match(played.matches[0].packed, [player, replace(rival, traits={"miss_rate": 1.0})])
    rows = played.engine.play(match, 1, 0, 40_000).rows
    assert_mean(rows["turns"][::2], float(flips_with_a_dead_wild(5)))


def test_an_even_stack_match_has_the_rounds_that_chance_gives_it():
    assert_mean(play(10_000, mode="stack", tables=TWINS).filter(seat=1)["rounds"], 5 / 2)
    rounds = play(10_000, mode="stack", players=3, tables=TWINS).filter(seat=1)["rounds"]
    assert_mean(rounds, 26 / 9)
    assert_mean(rounds == 4, 2 / 9)


def test_an_uneven_stack_match_is_the_best_of_three_such_rounds():
    games = 20_000
    p, match = (
        play(games, "quick,default", TWINS, seed=wins, mode="stack", stack_wins=wins)
        .filter(strategy="quick")["win"]
        .mean()
        for wins in (1, 2)
    )
    error = math.sqrt((match * (1 - match) + (6 * p * (1 - p)) ** 2 * p * (1 - p)) / games)
    assert abs(match - p * p * (3 - 2 * p)) < 4 * error


def default_liking(own, rivals, copies):
    """What the default weights give a spot for the Wild: the wait for its icon, and the risk of going without."""
    risk = 1 if copies < own else max(own + rivals - copies, 0) / (rivals + 1)
    return round(2.2 * min((own + rivals / 2) / (copies + 1), 2) + 10 * risk, 9)


def faces_of(name):
    return dict(position(GAME, {"boards": name}).scene.layout.likeness)


def test_the_skewed_sets_odd_board_wins_its_exact_share_with_three_players():
    faces = faces_of("skewed")
    exact = win_rates([faces[board] for board in "IJL"], default_liking)
    assert (sum(exact), exact[2]) == pytest.approx((1, 0.458885), abs=1e-6)
    rows = play(200_000, cast="IJL", mode="simple", players=3, boards="skewed")
    for board, rate in zip("IJL", exact, strict=True):
        assert_mean(rows.filter(board=board)["win"], rate)


@pytest.mark.parametrize(("strategy", "liking"), [("default", default_liking), ("random", lambda *_: 0)])
def test_a_repeated_icon_costs_a_board_its_exact_share(strategy, liking):
    faces = [A, [A[1], *A[1:]]]
    exact = win_rates(faces, liking)[0]
    assert exact > 1 / 2
    assert_mean(play(200_000, strategy, {"boards": board_rows(*faces)}, mode="simple").filter(board="1")["win"], exact)


def test_five_changed_spots_make_every_trio_of_the_skewed_set_fair():
    """The patch that `balance` finds."""
    faces = {board: set(face) for board, face in faces_of("skewed").items()}
    faces["I"] ^= {"Hatchling", "Cat"}
    faces["K"] ^= {"Hatchling", "Dog"}
    faces["L"] ^= {"Top Dog", "Duck King", "Puppy", "Duck", "Cat Queen", "Duckling"}
    for trio in itertools.combinations(map(list, faces.values()), 3):
        assert win_rates(trio, default_liking) == pytest.approx([1 / 3] * 3, abs=0.02)
