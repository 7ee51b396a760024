"""Texts that go on speaking of a card: one that a phrase returns, one to watch, and one that is given a text."""

import shutil
from dataclasses import replace

import pytest

from evenhand.simulate.base.errors import GameFault
from evenhand.simulate.studies.packing import pack
from evenhand.simulate.studies.study import load_study
from evenhand.strategies.seating import Seating
from tests.text.positions import HERE, arena, names, workshop
from tests.text.words import reasons


def test_it_is_the_card_that_a_phrase_returns_until_the_turn_is_over():
    with arena() as at:
        turns = at.game.turns()
        next(turns)
        cub, bear = at.put(at.me.played, "Cub"), at.put(at.game.graveyard, "Bear")
        at.play("Revive")
        assert (cub.attack, bear.attack, bear in at.me.played) == (1, 5, True)
        next(turns)
        assert (names(at.me.played), names(at.game.graveyard)) == ("Cub", "Bear")


@pytest.mark.parametrize(("buried", "gold"), [("Bear", 1), ("", 0)])
def test_a_phrase_that_returns_no_card_was_not_done(buried, gold):
    with arena(Spark="Summon a Beast. If you do, gain 1 gold.") as at:
        at.put(at.game.graveyard, buried)
        at.play("Spark")
        assert at.me.gold == gold


def test_a_trigger_on_one_card_hears_of_no_other_and_only_once():
    with arena() as at:
        cub, bear = at.put(at.rival.played, "Cub"), at.put(at.rival.played, "Bear")
        at.play("Bounty", "Bear")
        at.game.destroy(at.rival, cub)
        assert at.me.gold == 0
        at.game.destroy(at.rival, bear)
        bear.move_to(at.rival.played)
        at.game.destroy(at.rival, bear)
        assert (at.me.gold, at.rival.gold) == (3, 0)


def test_a_text_that_is_given_works_for_whoever_has_the_card_while_it_stays_in_play():
    with arena() as at:
        turns = at.game.turns()
        next(turns)
        cub, bear = at.put(at.rival.played, "Cub"), at.put(at.rival.played, "Bear")
        at.play("Legacy", "Bear")
        for card in (cub, bear, bear):
            at.game.attack_with(at.rival, card)
        bear.move_to(at.me.played)
        at.game.attack_with(at.me, bear)
        assert (at.me.gold, at.rival.gold) == (1, 2)
        bear.move_to(at.me.hand)
        next(turns)
        bear.move_to(at.me.played)
        at.game.attack_with(at.me, bear)
        assert at.me.gold == 1


def test_an_ability_may_be_given():
    with workshop(Alpha='Give a Creature "During your turn, tap this: gain 2 gold."') as at:
        delta = at.put(at.me.played, "Delta")
        at.play("Alpha")
        assert at.use("Alpha")
        assert (at.me.gold, delta.tapped) == (5, True)
        assert not at.use()


def test_a_text_that_your_cards_have_holds_for_those_that_come_later():
    with arena(Cub='Your Beasts have "When this attacks, put 1 wound on this."') as at:
        cub = at.put(at.me.played, "Cub")
        mine, theirs = at.put(at.me.played, "Bear"), at.put(at.rival.played, "Bear")
        at.game.attack_with(at.me, mine)
        at.game.attack_with(at.rival, theirs)
        assert (cub.wounds, mine.wounds, theirs.wounds) == (0, 1, 0)


@pytest.mark.parametrize(("dies", "back"), [(False, "Bear"), (True, "")])
def test_a_borrowed_card_goes_back_if_it_is_still_in_play(dies, back):
    with arena() as at:
        turns = at.game.turns()
        next(turns)
        bear = at.put(at.players[2].played, "Bear")
        at.play("Tame")
        assert names(at.me.played) == "Bear"
        if dies:
            at.game.destroy(at.me, bear)
        next(turns)
        assert [names(one.played) for one in at.players] == ["", "", back]


@pytest.mark.parametrize(("answers", "paid"), [(("nothing",), 0), ((0, 0, "nothing"), 2), ((0, 0, 0), 3)])
def test_x_is_as_much_as_the_player_will_and_can_pay(answers, paid):
    with workshop(Alpha="Pay X gold. If you do, +5 might. Gain X coins and X energy.") as at:
        at.play("Alpha", *answers)
        assert (at.me.gold, at.me.coins, at.me.energy, at.me.might) == (3 - paid, paid, paid, 5 * (paid > 0))


@pytest.mark.parametrize(
    "text",
    [
        "When it is destroyed, draw a card.",
        "When this attacks, gain 1 gold. When it is destroyed, draw a card.",
        'A Beast gains "When this attacks, gain 1 speed" until end of turn.',
        'A Beast gains "When this attacks, gain 1 gold." Draw a card.',
        'Your Beasts gain "When this attacks, gain 1 gold."',
        "Choose a Beast. At the end of this turn, draw a card and destroy it.",
        "Deal X damage to an opponent.",
        'Your Beasts have +1 attack and "When this attacks, gain 1 gold."',
        "Summon a Cub. Summon a Bear. Give them +2 attack.",
        "Each player flips 3 coins. Each player gains 1 gold for each heads.",
    ],
)
def test_what_leaves_its_card_or_its_reach_in_doubt_is_refused(text):
    with arena() as at:
        assert reasons(text, at.table.box.texts.reader)


def test_a_text_is_given_along_with_a_bonus():
    with arena(Spark='Give a Beast +1 attack and "When this attacks, gain 2 gold."') as at:
        bear = at.put(at.rival.played, "Bear")
        at.play("Spark")
        at.game.attack_with(at.rival, bear)
        assert (at.rival.gold, at.me.gold, bear.attack) == (2, 0, 4)


def test_a_card_that_comes_back_in_the_same_turn_has_lost_its_triggers():
    with arena() as at:
        bear = at.put(at.me.played, "Bear")
        at.play("Legacy")
        at.play("Bounty")
        bear.move_to(at.me.hand)
        bear.move_to(at.me.played)
        at.game.attack_with(at.me, bear)
        at.game.destroy(at.me, bear)
        assert at.me.gold == 0


def test_a_card_has_the_text_that_it_gives_its_kind_when_it_dies():
    with arena(Cub='Your Beasts have "When this is destroyed, gain 1 gold."') as at:
        cub, bear = at.put(at.me.played, "Cub"), at.put(at.me.played, "Bear")
        at.game.destroy(at.rival, bear)
        at.game.destroy(at.rival, cub)
        assert at.me.gold == 2


def test_an_ability_with_x_costs_at_least_one():
    with workshop(Gamma="During your turn, pay X gold: gain X coins.") as at:
        at.play("Gamma")
        assert at.use("Gamma", "nothing")
        assert (at.me.gold, at.me.coins) == (2, 1)


def test_twice_x_is_no_plain_two():
    with workshop(Alpha="Pay X gold. Gain 2X coins.") as at:
        at.play("Alpha", 0, 0, 0)
        assert at.me.coins == 6


def test_a_phrase_that_returns_no_card_as_it_says_is_refused_once_at_its_own_line(tmp_path):
    script = (HERE / "arena/game.py").read_text()
    (tmp_path / "game.py").write_text(script.replace("        return card\n", "        return True\n"))
    shutil.copy(HERE / "arena/cards.csv", tmp_path)
    line = script.splitlines().index('    @phrase("summon {cards}")') + 1
    study = load_study(tmp_path)
    compiled = Seating(replace(study, variants=[pack(replace(study.base, line_up=("random",)))])).simulation()
    with pytest.raises(GameFault, match=f"line {line}, in summon: summon must return a card or None") as error:
        compiled.engine.play(compiled.matches[0], 1, 0, 1)
    assert str(error.value).count("must return") == 1
