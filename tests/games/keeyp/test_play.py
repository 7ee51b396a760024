"""Whole games, compiled."""

import math

import polars as pl
import pytest

from evenhand.simulate.games.keeyp.state import Verb
from tests.games.keeyp.table import EAST, PLAIN, WEST, Table, duel
from tests.playing import assert_mean, play


@pytest.mark.parametrize("players", range(2, 7))
def test_kp_g19_default_games_end_and_both_ways_to_win_occur(players):
    endings = play("keeyp", 2000, {"players": players}).filter(pl.col("seat") == 1)["ending"]
    assert endings.is_in(["cutoff", "deadlock"]).mean() < 0.005
    assert {"escape", "last-standing"} <= set(endings)


@pytest.mark.parametrize("strategy", ["explorer", "hunter", "farmer", "runner"])
def test_every_style_finds_its_way_to_an_ending(strategy):
    assert (play("keeyp", 1000, strategy=strategy)["ending"] == "cutoff").mean() < 0.005


def test_default_beats_random_nine_times_in_ten():
    rows = play("keeyp", 2000, {"players": 2}, strategy="default,random")
    assert rows.filter(pl.col("strategy") == "default")["win"].mean() >= 0.9


def test_identical_keeyplings_each_win_a_fair_share():
    rows = play("keeyp", 12_000, PLAIN).filter(pl.col("ending") != "deadlock")
    assert rows["hero"].n_unique() == 12
    for _, led in rows.group_by("hero"):
        assert_mean(led["win"], 1 / 4)


def test_a_faster_keeypling_wins_more():
    wins = play("keeyp", 12_000, PLAIN | {"heroes.Moss.speed": 4}).filter(pl.col("hero") == "Moss")["win"]
    assert wins.mean() > 0.25 + 4 * math.sqrt(0.25 * 0.75 / len(wins))


def test_kp_g1_the_literal_rule_seals_maps_that_the_ruling_keeps_open():
    sealed = {
        sealing: play("keeyp", 2000, {"board": "cramped", "sealing": sealing})["sealed"].mean()
        for sealing in ("literal", "forbidden", "open-a-wall")
    }
    assert sealed["literal"] > sealed["forbidden"] >= sealed["open-a-wall"] == 0


def test_compiled_and_plain_python_games_are_the_same():
    assert play("keeyp", 3).equals(play("keeyp", 3, mode="python"))


def test_a_carrier_runs_for_the_gate_and_a_rival_gives_chase():
    table = Table("Corridor", "Key Tile", "Corridor", "Corridor", "Corridor", "Gate Tile")
    table.me.at, table.state.carrier, table.state.magnets = 2, 0, 0
    for _ in range(6):
        table.position.apply(table.position.choice())
    assert (table.me.at, table.rival.at) == (5, 3)


def test_a_player_with_room_in_the_hand_doubles_back_to_a_chest():
    table = Table("Chest Hall")
    table.walk(EAST)
    assert table.position.choice() == Verb.STEP + WEST


def test_players_mix_their_fight_cards():
    table = duel()
    table.give(table.me, "Dagger", "Sword")
    table.give(table.rival, "Buckler")
    table.do(Verb.ATTACK, 1)
    chosen = {table.position.choice() for _ in range(50)}
    assert len(chosen) > 1
