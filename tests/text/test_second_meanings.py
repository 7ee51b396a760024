"""Wordings with a second meaning: each is played in the one that the text has, or refused."""

from dataclasses import replace

import pytest

from evenhand.simulate.base.errors import InputError
from evenhand.simulate.script.text.reading.reader import Reader
from evenhand.simulate.script.text.vocabulary import Wording
from tests.text.positions import names, position, workshop
from tests.text.words import VOCABULARY, meaning, reasons, under


def test_another_card_is_other_than_the_one_just_picked():
    with workshop(Alpha="Deal 1 damage to a Creature, then deal 2 damage to another Creature.") as at:
        first, second = at.put(at.rival.played, "Gamma"), at.put(at.rival.played, "Delta")
        at.play("Alpha", "Gamma")
        assert (first.wounds, second.wounds) == (1, 2)


def test_the_other_cards_may_include_this_one():
    with workshop(Gamma="Choose a Creature. Destroy all other Creatures.") as at:
        at.put(at.rival.played, "Delta")
        at.play("Gamma", "Delta")
        assert (names(at.me.played), names(at.rival.played)) == ("", "Delta")


def test_after_an_enemy_your_other_cards_are_other_than_this_one():
    with workshop(Gamma="Tap an enemy Creature. Put a poison counter on each other Creature you control.") as at:
        at.put(at.rival.played, "Delta")
        friend = at.put(at.me.played, "Delta")
        assert (at.play("Gamma").poison, friend.poison) == (0, 1)


def test_in_a_trigger_another_card_is_other_than_the_one_that_is_equipped():
    with workshop(Alpha="When you play equipped Creature, put a poison counter on each other Creature.") as at:
        at.put(at.me.played, "Alpha")
        other = at.put(at.rival.played, "Delta")
        assert (at.play("Gamma").poison, other.poison) == (0, 1)


@pytest.mark.parametrize(
    ("text", "golds"),
    [
        ("Target player gains 1 gold. Each other player loses 1 gold.", [2, 4, 2]),
        ("An opponent gains 1 gold. Each other opponent loses 1 gold.", [3, 4, 2]),
        ("An opponent gains 1 gold. Another opponent loses 2 gold.", [3, 4, 1]),
        ("An opponent gains 1 gold. Each other player loses 1 gold.", [3, 3, 2]),
        ("Target player gains 1 gold. Each player other than you loses 1 gold.", [3, 3, 2]),
    ],
)
def test_other_players_are_other_than_the_one_just_chosen(text, golds):
    with workshop(Alpha=text) as at:
        at.play("Alpha", str(at.rival))
        assert [me.gold for me in at.players] == golds


def test_what_any_player_may_do_is_offered_to_each():
    with workshop(Alpha="Any player may gain 1 gold.") as at:
        at.play("Alpha", 0, "nothing", 0)
        assert [me.gold for me in at.players] == [4, 3, 4]


@pytest.mark.parametrize(("option", "gold", "coins"), [(0, 1, 5), (1, 2, 5), (2, 3, 0)])
def test_a_price_of_up_to_so_much_is_not_paid_with_none(option, gold, coins):
    with workshop(Alpha="Pay up to 2 gold. If you do, +5 coins.") as at:
        at.play("Alpha", option)
        assert (at.me.gold, at.me.coins) == (gold, coins)


def test_cards_lose_for_as_long_as_they_get():
    with position("parade", {"cards.Alpha.text": "Creatures lose 1 attack."}) as at:
        source = at.play("Alpha")
        later = at.put(at.rival.played, "Gamma")
        assert later.attack == 1
        source.move_to(at.me.discard)
        assert later.attack == 2


def test_counters_with_no_sign_are_put_on_once():
    with workshop(Alpha="All Creatures get 2 poison.") as at:
        card = at.put(at.rival.played, "Gamma")
        at.play("Alpha").move_to(at.me.discard)
        assert card.poison == 2


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Each other opponent loses 1 gold.", "which opponent"),
        ("When you buy a Creature, give another Creature +1 attack.", "other than this card"),
        ("Give a Creature +1 attack. Give your other Creatures -1 attack.", "other than this card"),
        ("Gain 1 gold. If you are wounded, gain 3.", "in the place of"),
        ("Draw 1. If you are wounded, draw 2.", "in the place of"),
        ("Deal 2 damage to an opponent (picked at random).", "brackets"),
        ("Draw a card (then lose 1 gold).", "brackets"),
        ("Gain 2 gold. (You may do this only once.)", "brackets"),
        ("Enemy Creatures lose 1 attack.", "no one reading"),
        ("Creatures with Treasures have +1 attack.", "no one reading"),
        ("Whenever you buy a card, gain 1 gold (once).", "may be each time"),
        ("Redraw 2 cards.", "no one reading"),
    ],
)
def test_two_meanings_are_refused(text, reason):
    assert reason in reasons(text)


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        ("Ward (It can't be targeted by other players.)", "Ward"),
        ("Gain 1 gold. If you are wounded, gain 3 more.", "Gain 1 gold. If you are wounded, gain 3 gold."),
        ("Discard your hand and redraw 3 cards.", "Discard your hand and draw 3 cards."),
        ("+1 gold</br></br>Draw a card", "+1 gold. Draw a card."),
    ],
)
def test_their_near_kin_are_not(text, plainly):
    assert meaning(text) == meaning(plainly)


def test_a_rule_in_brackets_may_be_ignored_and_is_then_listed():
    reading = Reader(VOCABULARY, ["picked at random"]).read("Deal 2 damage to an opponent (picked at random).")
    assert (reading.refusals, reading.ignored) == ((), ("picked at random",))


def test_an_icon_in_capitals_leaves_the_small_word_alone():
    reader = Reader(replace(VOCABULARY, icons=(("OR", "gold"),)))
    assert meaning("Gain 1 OR or draw a card.", reader) == meaning("Gain 1 gold or draw a card.")


def test_a_ban_that_would_come_too_late_or_never_end_is_refused():
    marks = (
        Wording("phrase", "slay", ("slay {card}",), ("me", "card")),
        Wording("permission", "saved", ("{card} can be saved",), ("card",)),
        Wording("permission", "wakes", ("{card} can wake at the next dawn",), ("card",)),
    )
    reader = Reader(replace(VOCABULARY, wordings=marks))
    assert "would start after" in reasons("Slay a Creature. It can't be saved.", reader)
    assert "nothing would end" in reasons("Target Creature can't wake at the next dawn.", reader)
    assert not reasons("Choose a Creature. It can't be saved this turn. Slay it.", reader)


def test_all_of_a_kind_that_works_in_play_are_not_taken_to_be_in_the_hand():
    with workshop(Alpha="Discard all Creatures.") as at:
        at.put(at.me.hand, "Gamma Penny")
        at.play("Alpha")
        assert names(at.me.hand) == "Penny"
    texts = {"Alpha": "Discard all Creatures.", "Gamma": "You have +1 might."}
    with pytest.raises(InputError, match="may be in a hand too"), workshop(**texts):
        pass


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Remove 2 gold.", "whose gold"),
        ("Remove 1 health and tap target Creature.", "whose health"),
        ("Reduce health by 2.", "whose health"),
        ("Choose an opponent. Lower might by 2.", "whose might"),
        ("Discard all dying Creatures.", "may be in play"),
        ("Discard an equipped Creature.", "may be in play"),
        ("Trash a Creature with a poison counter on it.", "may be in play"),
        ("Each opponent discards a tapped Creature.", "or anyone's"),
        ("Discard a tapped Creature: gain 2 gold.", "or anyone's"),
        ("Target Creature gets +2 wounds this turn.", "that has been taken"),
        ("An opponent discards a card. If you discarded a Treasure, gain 1 gold.", "another player's"),
        ("An opponent discards 2 cards. Gain 1 gold for each card you discarded.", "another player's"),
        ("Discard up to 3 cards. If you discard two, gain 1 gold.", "exactly so many"),
    ],
)
def test_what_does_not_say_whose_or_where_is_refused(text, reason):
    with workshop() as at:
        assert reason in reasons(text, at.table.box.texts.reader)


@pytest.mark.parametrize(
    ("text", "answers", "golds"),
    [
        ("Remove 2 gold to draw a card.", [0], [1, 3, 3]),
        ("Remove all your gold.", [], [0, 3, 3]),
        ("Each opponent removes 1 gold.", [], [3, 2, 2]),
        ("Remove 1 gold from an opponent.", [1], [3, 3, 2]),
        ("Reduce gold by 1.", [], [2, 3, 3]),
    ],
)
def test_a_loss_whose_owner_is_clear_is_played(text, answers, golds):
    with workshop(Alpha=text) as at:
        at.play("Alpha", *answers)
        assert [me.gold for me in at.players] == golds


def test_your_tapped_cards_are_in_play():
    with workshop(Alpha="Discard all your tapped Creatures.") as at:
        at.put(at.me.hand, "Delta")
        at.put(at.me.played, "Delta Gamma").tapped = at.put(at.rival.played, "Gamma").tapped = True
        at.play("Alpha")
        assert tuple(map(names, (at.me.discard, at.me.hand, at.rival.played))) == ("Delta", "Delta", "Gamma")


@pytest.mark.parametrize(
    "cells",
    [
        {"cards.Alpha.text": "Discard your Creatures.", "cards.Gamma.text": "You have +1 might."},
        {"cards.Alpha.text": "Trash all cards with Ward.", "cards.Gamma.text": "Ward. You have +1 might."},
        {"cards.Alpha.text": "Discard all Veiled cards.", "cards.Gamma.type": "Veiled"},
    ],
)
def test_nor_are_cards_that_may_be_there_taken_from_the_hand(cells):
    with pytest.raises(InputError, match='Add "in play" or "in your hand"'), workshop(cells):
        pass


@pytest.mark.parametrize("text", ["+2 damage this turn.", "Give a Creature +2 damage.", "Creatures have +1 damage."])
def test_more_damage_is_not_taken_for_more_wounds(text):
    words = replace(VOCABULARY, card_counters=("wounds",), icons=(("damage", "wounds"),), wordings=())
    reader = under({"bare bonus": "this card"}, words)
    assert "that has been taken" in reasons(text, reader)
    assert not reasons("Put 2 damage on a Creature.", reader)


def test_a_larger_harm_may_stand_beside_a_wound():
    reader = Reader(replace(VOCABULARY, card_counters=("wounds",)))
    assert not reasons("Put 1 wound on this. You deal +2 damage this turn.", reader)


def test_the_convention_for_get_does_not_make_tokens_a_bonus():
    reader = under({"get": "always"}, replace(VOCABULARY, card_counters=("heat", "toughness")))
    assert "put on the cards once" in reasons("Creatures get +1 heat.", reader)
    for text in ("Creatures get +1 toughness.", "Creatures have +1 heat.", "Give all Creatures +1 heat."):
        assert not reasons(text, reader)


def test_nor_does_it_hold_for_a_card_that_may_never_be_in_play():
    with (
        pytest.raises(InputError, match='"Spell" cards may not stay there'),
        position("arena", {"cards.Spark.text": "Your Beasts get +1 attack."}),
    ):
        pass
    with position("arena", {"cards.Spark.text": "Your Beasts get +1 attack this turn."}) as at:
        bear = at.put(at.me.played, "Bear")
        at.play("Spark")
        assert bear.attack == 4
