"""What a text leaves unsaid: where a gift comes from, who pays, and what a pick was for."""

import shutil
from dataclasses import replace

import pytest

from evenhand.simulate.base.errors import InputError
from evenhand.simulate.script.library.bridge import RuleError
from evenhand.simulate.script.text.counter_kinds import Sort, sort_of
from evenhand.simulate.script.text.reading.reader import Reader
from tests.text.positions import HERE, position, workshop
from tests.text.words import READER, VOCABULARY, meaning, reasons, under

NO_MARKET = replace(
    VOCABULARY, counters=("score", "gold"), piles=tuple(pile for pile in VOCABULARY.piles if pile.name != "supply")
)


@pytest.mark.parametrize(
    "text",
    [
        "Choose a player. Lose 2 gold.",
        "Target an opponent. Skip next turn.",
        "Pick an opponent, then discard 2 cards.",
        "Choose a Creature. Gain 2 attack.",
        "Choose a card in your hand.",
    ],
)
def test_a_pick_that_nothing_speaks_of_again_is_refused(text):
    assert "says no more of" in reasons(text)


@pytest.mark.parametrize(
    ("text", "answers", "mine", "theirs"),
    [
        ("Give yourself 2 health.", (), (12, 3), (10, 3)),
        ("Grant an opponent 2 health.", (0,), (10, 3), (12, 3)),
        ("Give an opponent 2 gold.", (0,), (10, 1), (10, 5)),
        ("Give an opponent 2 of your health.", (0,), (8, 3), (12, 3)),
        ("Each opponent gives you 1 health.", (), (12, 3), (9, 3)),
    ],
)
def test_a_gift_costs_its_giver_only_where_the_words_say_so(text, answers, mine, theirs):
    with workshop(Alpha=text) as at:
        at.play("Alpha", *answers)
        assert [(one.health, one.gold) for one in (at.me, at.rival)] == [mine, theirs]


@pytest.mark.parametrize(
    "text", ["Give an opponent 2 health.", "Give 1 action to an opponent.", "Give each player 1 gold."]
)
def test_a_gift_that_may_come_from_the_bank_has_two_readings(text):
    assert len(READER.read(text).refusals[0].readings) == 2


@pytest.mark.parametrize(
    ("doubt", "answer", "text", "plainly"),
    [
        ("give", "from the bank", "Give an opponent 2 health.", "An opponent gains 2 health."),
        ("give", "your own", "Give an opponent 2 health.", "Pay an opponent 2 health."),
        ("draw up to", "fill the hand", "Draw up to 5 cards.", "Draw until you have 5 cards."),
        ("draw up to", "or fewer", "Draw up to 2 cards.", "Choose one: draw 2 cards; draw a card; or do nothing."),
    ],
)
def test_a_convention_settles_it(doubt, answer, text, plainly):
    assert reasons(text)
    assert meaning(text, under({doubt: answer})) == meaning(plainly)


def test_a_total_is_not_a_number_for_each():
    assert reasons("Opponents lose 4 gold in total.")


def test_where_cards_are_not_bought_playing_one_may_have_its_cost():
    text, free = "You may play a Creature.", "You may play a Creature for free."
    assert "paid for" in reasons(text, Reader(NO_MARKET))
    assert meaning(text, under({"play a card": "for free"}, NO_MARKET)) == meaning(free, Reader(NO_MARKET))
    assert meaning(text) == meaning(free)


def test_a_counter_is_known_by_the_word_before_its_unit():
    names = ("hit_points", "action_points", "victory_points", "poison_tokens", "hand_size", "sheep")
    assert list(map(sort_of, names)) == [Sort.VITAL, Sort.ALLOWANCE, Sort.POINTS, Sort.AFFLICTION, Sort.LEVEL, None]


def turn_with(name, cells):
    with position("arena", cells) as at:
        turns = at.game.turns()
        next(turns)
        at.play(name)
        next(turns)


def test_a_card_whose_get_never_came_into_play_stops_the_game():
    cells = {"cards.Spark.type": "Order", "cards.Spark.text": "Your Beasts get +1 attack."}
    cells |= {"cards.Cub.text": "Your Beasts get +1 attack.", "cards.Levy.text": "Your Beasts have +1 attack."}
    with pytest.raises(RuleError, match="Spark was resolved and never came into play"):
        turn_with("Spark", cells)
    turn_with("Cub", cells)
    turn_with("Levy", cells)


def test_a_trigger_on_a_class_that_no_active_pile_holds_is_refused(tmp_path):
    player, order = "class Trainer(Player):", 'class Order(Card, table="orders"):\n    text: Text'
    script = (HERE / "arena/game.py").read_text()
    (tmp_path / "game.py").write_text(script.replace(player, f"{order}\n{player}\n    orders: Pile[Order] = Pile()"))
    shutil.copy(HERE / "arena/cards.csv", tmp_path)
    (tmp_path / "orders.csv").write_text('name,text\nMuster,"At the end of your turn, draw a card."\n')
    with pytest.raises(InputError, match=r"Muster: .* no active pile holds"), position(tmp_path):
        pass
