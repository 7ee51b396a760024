"""Published results for the classics, each met within four standard errors."""

import math

import polars as pl
import pytest

from tests.playing import assert_mean, play, position


def seat(rows, number):
    return rows.filter(pl.col("seat") == number)


def test_random_tic_tac_toe():
    """math.stackexchange.com/questions/4045893"""
    rows = play("tic-tac-toe", 2_000_000, strategy="random")
    assert_mean(seat(rows, 1)["win"], 737 / 1260)
    assert_mean(seat(rows, 2)["win"], 121 / 420)
    assert_mean(seat(rows, 1)["ending"] == "draw", 8 / 63)


def test_random_connect_four():
    """From an independent simulation of 45 million games, whose own error is a tenth of ours."""
    first = seat(play("connect-four", 500_000, strategy="random"), 1)
    assert_mean(first["win"], 0.55575)
    assert_mean(first["ending"] == "draw", 0.00257)
    assert_mean(first["turns"], 21.313)


def test_pig_when_both_hold_at_20():
    """Neller, nifty.stanford.edu/2010/neller-pig/advantage.html"""
    assert_mean(seat(play("pig", 500_000, strategy="hold-at-20"), 1)["win"], 0.534698)


def test_one_turn_of_holding_at_20():
    """Neller's turnOutcomes.html. Alone and to 20, a game lasts until the first turn that scores."""
    rows = play("pig", 500_000, {"players": 1, "target": 20}, strategy="hold-at-20")
    assert_mean(rows["turns"] > 1, 0.624541)


def test_chutes_and_ladders_alone():
    """Althoen, King and Schilling, 1993"""
    assert_mean(play("snakes-and-ladders", 1_000_000, {"players": 1, "overshoot": "stay"})["turns"], 39.225122)


@pytest.mark.parametrize(("overshoot", "turns"), [("stay", 3), ("win", 1 + 1 / 3), ("bounce", 3)])
def test_overshooting_on_two_squares_with_a_die_of_three(overshoot, turns):
    """From 0 or 1, one face in three lands on 2. A bounce from 1 with a 3 goes back to 0."""
    values = {"players": 1, "squares": 2, "sides": 3, "overshoot": overshoot}
    assert_mean(play("snakes-and-ladders", 100_000, values, tables={"jumps": []})["turns"], turns)


def test_a_pig_player_may_hold_with_nothing_and_must_hold_once_that_wins():
    game = position("pig")
    assert len(game.options()) == 2
    game.state.at_stake = 100
    (hold,) = game.options()
    game.apply(hold)
    assert [result.win for result in game.results()] == [1, 0]


def test_a_mean_four_errors_out_is_noticed():
    flips = [0, 1] * 5_000
    with pytest.raises(AssertionError):
        assert_mean(flips, 0.5 + 4.1 * 0.5 / math.sqrt(len(flips)))
