from pathlib import Path

import numpy as np
import pytest

from evenhand.analysis.experiments.cards.bars import fence
from evenhand.analysis.experiments.cards.bench import Bench
from evenhand.analysis.experiments.cards.gaps import gap_of
from evenhand.analysis.experiments.cards.judging import Examiner
from evenhand.analysis.experiments.cards.pairs import _is_much_more
from evenhand.analysis.experiments.cards.prices import Tryouts
from evenhand.simulate.studies.study import load_study
from evenhand.strategies.seating import Seating
from tests.cards.stalls import BEST, PLAIN, QUICK, by_name, called, stall, wins_with_a_lead_of
from tests.studies import ROOT, write_study

ALONE = (*QUICK, "--no-prices", "--no-pairs")
PLANTED = [*PLAIN, ("Plant", 2, 8), ("Dud", 2, 0)]


def test_a_bought_card_is_worth_the_lead_that_it_gives(evenhand):
    found = evenhand.json("cards", stall(PLANTED, buys=BEST), *ALONE)
    plant = by_name(found)["Plant"]
    assert plant["low"] < 0.5 - wins_with_a_lead_of(2 - 8) < plant["high"] < plant["low"] + 0.15
    assert (plant["table"], plant["offered"], plant["taken"], plant["turn"]) == ("cards", 1, 1, 1.5)
    assert (called(found, "overpowered"), called(found, "dead")) == ({"Plant"}, {"Dud"})


def test_learned_players_find_the_same_after_practice(evenhand):
    found = evenhand.json("cards", stall(PLANTED), *ALONE)
    plant = by_name(found)["Plant"]
    assert plant["adapted"]
    assert plant["low"] < 0.5 - wins_with_a_lead_of(2 - 8) < plant["high"]
    assert (called(found, "overpowered"), called(found, "dead")) == ({"Plant"}, {"Dud"})


def test_a_good_card_that_nobody_takes_is_not_dead(evenhand):
    found = by_name(evenhand.json("cards", stall([*PLAIN, ("Gem", 2, 9)], buys="ABC"), *ALONE))
    assert (found["Gem"]["taken"], found["Gem"]["verdict"]) == (0, "undecided")
    assert found["Gem"]["forced"] == pytest.approx(wins_with_a_lead_of(7) - 0.5, abs=0.05)
    assert "overlooked" in found["Gem"]["why"]
    assert found["D"]["verdict"] == "fine"


def test_a_dealt_card_is_exchanged_for_a_typical_one(evenhand):
    points = {"A": 4, "B": 4, "C": 4, "D": 4, "E": 4, "F": 4, "Plant": 12, "Dud": 0}
    study = stall([(name, 0, n) for name, n in points.items()], buys=BEST, way="dealt")
    found = evenhand.json("cards", study, *ALONE)

    def wins(mine):
        return np.mean([wins_with_a_lead_of(mine - theirs) for theirs in points.values()])

    for name, card in by_name(found).items():
        typical = np.mean([wins(n) for other, n in points.items() if other != name])
        assert card["low"] < (wins(points[name]) - typical) / len(points) < card["high"]
        assert (card["way"], card["offered"]) == ("dealt", pytest.approx(1 / 8, abs=0.02))
    assert (called(found, "overpowered"), called(found, "dead")) == ({"Plant"}, {"Dud"})


def test_a_drafted_card_is_offered_more_often_than_it_is_taken(evenhand):
    cards = [(name, 0, 3) for name in "ABCDEF"] + [("Plant", 0, 12), ("Dud", 0, 0)]
    found = evenhand.json("cards", stall(cards, buys=BEST, way="drafted"), *ALONE)
    assert {card["way"] for card in found} == {"drafted"}
    assert by_name(found)["Plant"]["taken"] == 1
    assert by_name(found)["Dud"]["taken"] < 0.1 < by_name(found)["Dud"]["offered"]
    assert (called(found, "overpowered"), called(found, "dead")) == ({"Plant"}, {"Dud"})


@pytest.mark.parametrize("way", ["bought", "dealt", "drafted"])
def test_identical_cards_are_neither_overpowered_nor_dead(evenhand, way):
    study = stall([(name, 2, 5) for name in "ABCDEF"], buys=BEST, way=way)
    assert {card["verdict"] for card in evenhand.json("cards", study, *ALONE, "--strict")} == {"fine"}


def test_a_larger_kind_of_starting_card_is_core_unless_the_study_says_otherwise(evenhand):
    cards = [*PLAIN, ("Hut", 9, 1, "Land", 1), ("Palace", 2, 8, "Land")]
    found = by_name(evenhand.json("cards", stall(cards, buys=BEST), *ALONE))
    assert called(found.values(), "core") == {"Hut", "Palace"}
    assert "starting card Hut" in found["Palace"]["why"]
    found = evenhand.json("cards", stall(cards, '[card_tests]\ncore = ["hut"]', buys=BEST), *ALONE)
    assert (called(found, "core"), called(found, "overpowered")) == ({"Hut"}, {"Palace"})
    found = evenhand.json("cards", stall(cards, '[card_tests]\nalso_core = ["A"]', buys=BEST), *ALONE)
    assert called(found, "core") == {"A", "Hut", "Palace"}


def test_a_free_card_that_does_only_harm_is_core_though_nothing_hands_it_out(evenhand):
    study = stall([*PLAIN, ("Fine", 0, -1), ("Bad bargain", 1, -1), ("Dud", 0, 0)], buys="ABCD")
    found = evenhand.json("cards", study, *ALONE)
    assert (called(found, "core"), called(found, "dead")) == ({"Fine"}, {"Bad bargain", "Dud"})


def test_a_free_card_that_a_text_hands_out_is_core_though_nobody_plays_that_text(evenhand):
    study = write_study(
        "study",
        f"""format = 2
        game = '{ROOT / "examples" / "deck-builder" / "game.py"}'
        [strategies.default]
        like = "random"
        prefers.buy = ["Palace", "Shilling", "nothing"]""",
        cards=[
            ("name", "type", "cost", "count", "start", "points", "text"),
            ("Penny", "Treasure", 0, 40, 7, 0, "+1 coin"),
            ("Shilling", "Treasure", 3, 40, 0, 0, "+2 coins"),
            ("Palace", "Land", 6, 7, 0, 6, ""),
            ("Stone", "Junk", 0, 10, 0, 0, ""),
            ("Pebble", "Junk", 0, 10, 0, 0, ""),
            ("Sling", "Action", 5, 10, 0, 0, "Each opponent gains two Stones."),
        ],
    )
    found = by_name(evenhand.json("cards", study, *ALONE, "--games", "2k"))
    assert (found["Stone"]["verdict"], found["Pebble"]["verdict"]) == ("core", "dead")
    assert "the text of Sling names it" in found["Stone"]["why"]


def test_a_fair_price_is_one_at_which_the_card_buys_what_others_do(evenhand):
    """Six coins buy 6 points without it. With it they buy 11 at a cost of 1 or 2, 9 at 3 or 4, and 7 at 5 or 6."""
    study = stall([*PLAIN, ("Plant", 2, 7)], buys=BEST)
    plant = by_name(evenhand.json("cards", study, *QUICK, "--no-pairs"))["Plant"]
    assert (plant["fair_cell"], plant["fair_from"], plant["fair_to"]) == ("cards.Plant.cost", 5, 6)


@pytest.mark.parametrize("buys", [["Bow", "Arrow", "A", "B", "C"], "ABC"])
def test_a_pair_that_is_harmless_apart_is_found_whether_or_not_the_players_use_it(evenhand, buys):
    cards = [*PLAIN, ("Bow", 2, 1, "", 0, "Arrow", 12), ("Arrow", 2, 1), ("Dud", 2, 0)]
    found = evenhand.json("cards", stall(cards, buys=buys), *QUICK, "--no-prices")
    assert {card["name"]: card["pairs_with"] for card in found if card["pairs_with"]} == {
        "Bow": "Arrow",
        "Arrow": "Bow",
    }
    assert called(found, "dead") == {"Dud"}


def test_two_strong_cards_are_no_pair(evenhand):
    found = evenhand.json("cards", stall([*PLAIN, ("X", 2, 12), ("Y", 2, 11)], buys=BEST), *QUICK, "--no-prices")
    assert not any(card["pairs_with"] for card in found)


def test_a_run_says_that_cards_were_not_tested_until_they_are(evenhand, monkeypatch, tmp_path):
    monkeypatch.setattr("evenhand.analysis.experiments.cards.results.cache_folder", lambda: tmp_path)
    study, run = stall(PLANTED, buys=BEST), ("--games", 500, "--out", "run")
    said = evenhand("run", study, *run).said
    assert "The cards were not tested." in said
    assert "Hardly anybody takes" in said
    assert "evenhand cards study" in Path("run/report.html").read_text(encoding="utf-8")
    evenhand("report", "run", "--strict", status=1)
    evenhand("cards", study, *ALONE, "--strict", status=1)
    assert "Plant is overpowered." in evenhand("run", study, *run).said
    assert "What each card is worth" in Path("run/report.html").read_text(encoding="utf-8")


def test_strict_tests_the_cards_unless_the_study_makes_no_claim(evenhand):
    run = ("--games", 500, "--no-report", "--strict")
    claims = evenhand.json("run", stall(PLANTED, buys=BEST), *run, status=1)
    assert [claim["verdict"] for claim in claims] == ["fails", "fails"]
    evenhand("run", stall(PLANTED, "[card_tests]\nclaims = []", buys=BEST), *run)


def test_bad_input_is_named(evenhand):
    assert "no cards" in evenhand.refuses("cards", "pig")
    assert "Plant" in evenhand.refuses("cards", stall(PLANTED, buys=BEST), "--price", "Plamt")
    assert "Plant" in evenhand.refuses("cards", stall(PLANTED, '[card_tests]\ncore = ["Plamt"]', buys=BEST))
    assert "none dead" in evenhand.refuses("cards", stall(PLANTED, '[card_tests]\nclaims = ["fair"]'))


def test_an_interval_reaches_past_two_players_that_disagree():
    twins = np.arange(10_000) % 2 == 1
    differences = (np.arange(10_000) % 10 == 1) * 1.0  # 20% under one player, and nothing under the other.
    gap = gap_of(differences, twins, 1, learned=True)
    assert gap.low < 0 < 0.2 < gap.high
    assert gap_of(differences, twins, 1, learned=False).low > 0.09


def test_strong_cards_do_not_clear_each_other(evenhand):
    found = by_name(
        evenhand.json("cards", stall([*PLAIN, ("X", 2, 14), ("Y", 2, 15), ("Z", 2, 16)], buys=BEST), *ALONE)
    )
    assert {found[name]["verdict"] for name in "XYZ"} <= {"overpowered", "undecided"}


def test_a_strong_card_that_few_seats_take_is_not_called_fine(evenhand):
    """Only the second seat's list has it, so it is missed in half of the games."""
    study = stall([*PLAIN, ("Gem", 2, 5)], buys=["Gem if me.seat == 2 and me.coins == 2", *"ABC"], sides=30)
    gem = by_name(evenhand.json("cards", study, *ALONE))["Gem"]
    assert (gem["taken"], gem["verdict"]) == (0.5, "undecided")
    assert gem["forced"] == pytest.approx((wins_with_a_lead_of(3, 30) - 0.5) / 2, abs=0.02)


def test_a_card_is_not_overpowered_among_competitors_that_are_nearly_as_strong(evenhand):
    """Worths rise evenly with the points, so the strongest is above the upper quartile, and inside Tukey's fence."""
    study = stall([(f"C{n}", 0, n) for n in range(1, 16, 2)], buys=BEST, way="dealt")
    found = evenhand.json("cards", study, *ALONE)
    assert by_name(found)["C15"]["when_met"] > 0.25
    assert not called(found, "overpowered")


@pytest.mark.parametrize("error", [0.0, 0.02, 0.04])
def test_errors_in_the_competitors_worths_do_not_raise_the_bar(error):
    """Tukey's fence lies 2.698 standard deviations above the middle of a normal distribution."""
    chance = np.random.default_rng(1)
    measured = chance.normal(0.01, 0.03, 40_000) + chance.normal(0, error, 40_000)
    assert fence(measured, [error] * len(measured)) == pytest.approx(0.01 + 2.698 * 0.03, abs=0.004)


def test_a_suspect_is_judged_on_games_that_the_search_never_saw(evenhand, monkeypatch):
    played = []
    whole = Bench.whole
    monkeypatch.setattr(Bench, "whole", lambda bench, *given: played.append(given[1]) or whole(bench, *given))
    study = load_study(stall(PLANTED, buys=BEST))
    examiner = Examiner(Seating(study), study.typical(), 8_000)
    (plant,) = examiner.judge([examiner.cards[4]], {4: 0.075})
    assert plant.verdict == "overpowered"
    assert played[-1].start >= max(games.stop for games in examiner.seen)


def test_two_cards_that_a_seat_cannot_win_without_are_no_pair():
    """Each divides the odds of a win by 19 or so, alone or not, though in win rate the second adds next to nothing."""
    assert not _is_much_more([0.5, 0.05, 0.05, 0.003])
    assert _is_much_more([0.5, 0.2, 0.2, 0.19])


def test_a_price_at_which_few_seats_buy_the_card_is_not_fair(evenhand):
    """It is as good as any other, but it is on no list, so only mistakes buy it."""
    study = load_study(stall([*PLAIN, ("Odd", 3, 2)], "mistakes = 0.2", buys="ABCD"))
    examiner = Examiner(Seating(study), study.typical(), 8_000)
    cheaper = Tryouts(examiner).judge(examiner.judge_all()[4], {"cards.Odd.cost": 2})
    assert 0.05 < cheaper.card.taken < 0.2
    assert (cheaper.verdict, cheaper.why) == ("undecided", "seldom taken")


def test_a_useless_card_is_dead_though_some_seats_take_it_by_mistake(evenhand):
    study = stall([*PLAIN, ("Dud", 2, 0), ("Spare", 1, 2)], "mistakes = 0.2", buys="ABCD")
    found = by_name(evenhand.json("cards", study, *ALONE))
    assert all(0.05 < found[name]["taken"] < 0.2 for name in ("Dud", "Spare"))
    assert (found["Dud"]["verdict"], found["Spare"]["verdict"]) == ("dead", "fine")
