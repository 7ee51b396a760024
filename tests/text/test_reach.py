"""Whom and what a word stands for, where a careless reading would play something else than is printed."""

import pytest

from tests.text.positions import names, workshop


@pytest.mark.parametrize(
    ("text", "answers", "golds", "healths"),
    [
        ("Target opponent gets -1 gold and -2 health.", [1], [3, 3, 2], [10, 10, 8]),
        ("Each opponent gains +1 gold, +1 health.", [], [3, 4, 4], [10, 11, 11]),
        ("Target opponent loses 1 gold. Then gains 1 health.", [1], [3, 3, 2], [10, 10, 11]),
        ("Each opponent loses 1 gold. Then gains 1 health.", [], [3, 2, 2], [10, 11, 11]),
        ("Target opponent loses 1 gold. Then gain 1 health.", [1], [3, 3, 2], [11, 10, 10]),
        ("Each opponent loses 1 gold, then they gain 1 health.", [], [3, 2, 2], [10, 11, 11]),
        ("Choose an opponent. The opponent loses 1 gold.", [1], [3, 3, 2], [10, 10, 10]),
        ("Steal 1 gold from an opponent. Your opponent loses 1 health.", [1], [4, 3, 2], [10, 10, 9]),
        ("An opponent loses 1 gold. An opponent loses 1 health.", [0, 1], [3, 2, 3], [10, 10, 9]),
    ],
)
def test_a_later_clause_falls_on_the_player_that_it_is_said_of(text, answers, golds, healths):
    with workshop(Alpha=text) as at:
        at.play("Alpha", *answers)
        assert ([me.gold for me in at.players], [me.health for me in at.players]) == (golds, healths)


def test_after_an_opponents_deed_your_opponent_is_the_one_who_did_it():
    with workshop(Gamma="Whenever an opponent plays a card, your opponent loses 1 gold.") as at:
        at.put(at.me.played, "Gamma")
        at.play("Beta", me=at.players[2])
        assert [me.gold for me in at.players] == [3, 3, 2]


@pytest.mark.parametrize(
    ("then", "wounds", "poison", "attack"),
    [
        ("Deal that much damage to a Creature.", 3, 0, 2),
        ("Choose a Creature. Deal that much damage to it.", 3, 0, 2),
        ("Put that many poison counters on a Creature.", 0, 3, 2),
        ("Give a Creature +that much attack.", 0, 0, 5),
    ],
)
def test_that_much_outlasts_the_choice_of_a_target(then, wounds, poison, attack):
    with workshop(Alpha=f"Roll 3d1. {then}") as at:
        gamma = at.put(at.rival.played, "Gamma")
        at.play("Alpha")
        assert (gamma.wounds, gamma.poison, gamma.attack) == (wounds, poison, attack)


def test_that_much_is_the_same_for_each_player():
    with workshop(Alpha="Lose 3 health. Each opponent loses that much gold.") as at:
        at.rival.gold = 1
        at.play("Alpha")
        assert [me.gold for me in at.players] == [3, 0, 0]


def test_what_lasts_for_a_turn_still_holds_only_as_long_as_its_condition():
    with workshop(Alpha="Until end of turn, your Creatures have +1 attack as long as you have 5 or more gold.") as at:
        gamma = at.put(at.me.played, "Gamma")
        at.play("Alpha")
        before, at.me.gold = gamma.attack, 5
        assert (before, gamma.attack) == (2, 3)


def test_the_one_who_is_said_to_choose_a_card_does():
    with workshop(Alpha="Each opponent discards a card of their choice.") as at:
        at.put(at.rival.hand, "Gamma Beta")
        at.play("Alpha", "Beta")
        assert (at.asked[0][0], names(at.rival.discard)) == (2, "Beta")


@pytest.mark.parametrize(
    "text",
    [
        "Each opponent loses 1 gold and -2 health.",
        "Each opponent draws a card and discard a card.",
        "Target opponent can't draw cards this turn and loses 1 gold.",
        "Your opponents can't draw cards and lose 1 gold.",
        "Whenever you play a card, the opponent loses 1 gold.",
        "Draw a card. Then discards a card.",
        "Choose an opponent. Reveal a card of their choice from their hand.",
        "For the rest of the game, once per turn, when you play a card, +1 coin.",
        "For the rest of the game, once per turn, you may pay 1 gold to draw a card.",
        "Choose an opponent. Until end of turn, you have +1 might while they have 5 or more gold.",
        "Roll a die. Discard a card, then gain that much gold.",
        "Whenever you take damage, draw a card and gain that much gold.",
        "Each opponent may choose to lose 1 gold or discard a card.",
    ],
)
def test_where_that_is_in_doubt_the_text_is_refused(text):
    with workshop() as at:
        assert at.table.box.texts.reader.read(text).refusals
