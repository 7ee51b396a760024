"""`balance` where many heroes are out at once."""

import numpy as np
import pytest

from evenhand.analysis.experiments.balance.finding import find_patches
from evenhand.analysis.experiments.balance.forms import forms_of
from evenhand.analysis.experiments.balance.idle import without_idle
from evenhand.analysis.experiments.balance.moves import Moves
from evenhand.analysis.experiments.balance.search import Request, Search
from evenhand.analysis.experiments.balance.strengths import Effects, Sighting, Strengths
from evenhand.analysis.experiments.knobs import Knob, make_knobs, usual_knobs
from evenhand.simulate.studies.study import load_study
from evenhand.strategies.seating import Seating
from tests.studies import FAIR_HEROES, contest


def patches(records):
    return [
        {row["cell"]: row["new"] for row in records if row["patch"] == number}
        for number in sorted({row["patch"] for row in records})
    ]


def test_twelve_unlike_heroes_are_levelled_without_a_cell_that_does_nothing(evenhand):
    """With a die of 20, a point is worth nearly 5 points of win rate, so only like strengths are fair."""
    strengths = dict(zip("ABCDEFGHIJKL", (0, 1, 1, 2, 3, 3, 3, 4, 5, 5, 6, 6), strict=True))
    knobs = ("--knob", "heroes.*.strength=0..6", "--knob", "heroes.*.style=0..11")
    found = patches(evenhand.json("balance", contest("study", strengths), *knobs, "--steps", 3, "--no-report"))
    for patch in found:
        assert all(cell.endswith(".strength") for cell in patch)
        assert len({patch.get(f"heroes.{name}.strength", now) for name, now in strengths.items()}) == 1
    assert len(found[0]) == 9  # The three with a 3 stay.
    assert len({frozenset(patch) for patch in found}) == len(found) > 1


def test_the_level_is_one_that_breaks_no_other_claim(evenhand):
    """A score is the strength, 2 for the card and 10.5 for the die. So 3 is the only level, though 1 is nearer."""
    claims = f'{FAIR_HEROES}[[claims]]\ntext = "Scores stay"\nmean = "score"\nbetween = [15, 16]\n'
    strengths = dict(zip("ABCDEFGH", (1, 1, 1, 1, 3, 4, 5, 6), strict=True))
    knobs = ("--knob", "heroes.*.strength=0..6", "--claim", "hero", "--steps", 1)
    (patch,) = patches(evenhand.json("balance", contest("study", strengths, claims), *knobs, "--no-report"))
    assert patch == {f"heroes.{name}.strength": 3 for name in "ABCDFGH"}


def test_where_the_knobs_cannot_level_them_each_goes_as_far_as_it_may(evenhand):
    study = contest("study", dict.fromkeys("ABC", 0) | dict.fromkeys("DEF", 9))
    knobs = [f"--knob=heroes.{name}.strength={'0..2' if name in 'ABC' else '7..9'}" for name in "ABCDEF"]
    said = evenhand("balance", study, *knobs, "--no-report", status=1).said
    assert "No patch was found" in said
    for name in "ABCDEF":
        assert f"heroes.{name}.strength {'0 → 2' if name in 'ABC' else '9 → 7'}" in said


def test_a_knob_that_changes_no_game_is_left_out(evenhand):
    """The Charm works for A alone, so B's strength and the Charm's bonus count, and a style never does."""
    study = load_study(str(contest("study", {"A": 3, "B": 0}, cards=[("Charm", 1, "A")])))
    knobs = {"heroes.B.strength": "0..3", "heroes.*.style": "0..3", "cards.Charm.bonus": "0..3"}
    search = Search(Seating(study), Request(knobs, (), (), (), 2_000, 1))
    live = without_idle(search, list(search.knobs.values()), {})
    assert [knob.name for knob in live] == ["heroes.B.strength", "cards.Charm.bonus"]


def test_the_race_after_levelling_plays_no_knob_that_changes_no_game(tmp_path, monkeypatch):
    """No strength that is allowed cures, so the race follows. It has the Sword to try, and a style never counts."""
    study = load_study(str(contest(tmp_path / "study", dict.fromkeys("ABC", 0) | dict.fromkeys("DEF", 9))))
    knobs = {f"heroes.{name}.strength": "0..2" if name in "ABC" else "7..9" for name in "ABCDEF"}
    knobs |= {"heroes.*.style": "0..7", "cards.Sword.bonus": "1..3"}
    play, tried = Search.play, set()

    def noting(search, changes, *given):
        tried.update(cell.split(".")[-1] for cell in changes)
        return play(search, changes, *given)

    monkeypatch.setattr(Search, "play", noting)
    assert not find_patches(Seating(study), Request(knobs, (), (), (), 4_000, 8)).cured
    assert tried == {"strength", "bonus"}


def test_an_idle_knob_is_raced_once_a_patch_makes_it_count(tmp_path):
    """While A is 50 ahead with a die of 20, no lead is so small that a margin of 2 makes it a draw."""
    study = load_study(str(contest(tmp_path / "study", {"A": 50, "B": 0})))
    search = Search(Seating(study), Request({"heroes.A.strength": "1", "margin": "2"}, (), (), (), 2_000, 1))
    search.idle, moves, closer = {"margin"}, Moves(search), {"heroes.A.strength": 1}
    assert moves.singles({}) == [closer]
    assert closer | {"margin": 2} in moves.singles(closer)


def test_a_rows_forms_keep_a_total_that_is_fixed():
    knobs = [Knob("heroes.A.attack", 2, (1, 3)), Knob("heroes.A.defence", 2, (1, 3))]
    forms, costs = forms_of(knobs, [{knob.name for knob in knobs}])
    assert [list(form.values()) for form in forms] == [[], [1, 3], [3, 1]]
    assert costs[0] == 0 < costs[1] == costs[2]


def test_what_some_rows_show_of_a_column_is_a_hint_for_one_that_was_never_changed():
    """A point of attack is worth 2 to everyone, and only A, B and C are ever changed."""
    knobs = {row: Knob(f"heroes.{row}.attack", 2, (1, 3)) for row in "ABCD"}
    forms = {row: forms_of([knob], [])[0] for row, knob in knobs.items()}
    model, chance = Strengths(Effects({k.name: k for k in knobs.values()}, forms), "ABCD"), np.random.default_rng(1)
    for _ in range(20):
        places = dict(zip("ABCD", [*chance.integers(3, size=3), 0], strict=True))
        true = np.array([2.0 * (forms[row][place].get(knobs[row].name, 2) - 2) for row, place in places.items()])
        model.sightings.append(Sighting(places, true - true.mean(), np.full(4, 0.05), 0))
    gains = {row: lines[2] - lines[0] for row, lines in model.guesses(400, chance).items()}
    assert gains["A"].mean() == pytest.approx(2, abs=0.1)
    assert gains["D"].mean() == pytest.approx(2, abs=0.3)
    assert gains["D"].std() > 3 * gains["A"].std()


def test_the_usual_knobs_skip_the_gap_up_to_no_limit_and_switch_no_power_off():
    knobs = usual_knobs(load_study("keeyp").typical(), None)
    assert knobs["heroes.*.uses"] == [1, 2, 3, 4, 99]
    assert knobs["heroes.*.attack"] == [1, 2, 3, 4, 5, 6]
    assert knobs["heroes.*.amount"] == [0, 1, 2, 3]


def usual_values(game, cell):
    base = load_study(game).typical()
    return make_knobs(usual_knobs(base, None), base.variant)[cell].others


def test_a_powers_amount_does_not_go_to_0_because_another_powers_is_0():
    """Bramble shields 2 and Gruff rallies 1. The Keeyplings with a 0 snipe, pull, warp or are sure-footed."""
    assert usual_values("keeyp", "heroes.Bramble.amount") == (1, 3)
    assert usual_values("keeyp", "heroes.Gruff.amount") == (2, 3)


def test_a_number_may_go_to_0_where_heroes_differ_in_numbers_alone():
    """By the rulebook, Ivy starts with one wisdom card and the others with none. She could start with another kind."""
    assert usual_values("quest-kids", "heroes.Ivy.wisdom") == (0, 2)
