"""What a text leaves unsaid: where a gift comes from, who pays, and what a pick was for."""

import shutil
from dataclasses import replace

import pytest

from evenhand.simulate.base.errors import InputError
from evenhand.simulate.script.library.bridge import RuleError
from evenhand.simulate.script.text.counter_kinds import Sort, sort_of
from evenhand.simulate.script.text.reading.reader import Reader
from evenhand.simulate.script.text.refusing import refuse
from evenhand.simulate.script.text.saying import said
from evenhand.simulate.script.text.vocabulary import PileName, Wording
from tests.text.positions import HERE, arena, names, position, workshop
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


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        (
            "Gain 2 gold.\nDraw a card.\nOR\nGain 3 coins.",
            "Choose one: gain 2 gold, then draw a card; or gain 3 coins.",
        ),
        (
            "+1 action\nNow and at the start of your next turn: +2 cards.",
            "+1 action. +2 cards. At the start of your next turn, +2 cards.",
        ),
        (
            "An opponent loses 1 gold for each friendly Creature.",
            "An opponent loses 1 gold for each Creature you control.",
        ),
        (
            "Trash a card. If it is a Treasure, +2 cards. If it is an Action, +5 cards.",
            "Trash a card. If the trashed card is a Treasure, +2 cards. If the trashed card is an Action, +5 cards.",
        ),
        (
            "When you buy this, trash it unless you trash an Action.",
            "When you buy this, trash this unless you trash an Action.",
        ),
        (
            "Trash a Treasure. Draw a card. Put that Treasure into your hand.",
            "Trash a Treasure. Draw a card. Put the trashed card into your hand.",
        ),
        ("Any teammate may draw a card.", "A teammate may draw a card."),
        (
            "At the start of each of your turns this game, +1 gold.",
            "For the rest of the game, at the start of your turn, +1 gold.",
        ),
        ("Trash a Treasure and trash a different Treasure.", "Trash a Treasure and trash another Treasure."),
        ("Gain control of a Creature.", "Gain control of a Creature you do not control."),
    ],
)
def test_each_word_keeps_its_reach(text, plainly):
    assert meaning(text) == meaning(plainly)


@pytest.mark.parametrize(
    "text",
    [
        "Gain 2 gold. OR Trash this. Gain 3 gold.",
        "Gain 2 gold OR trash this. Gain 3 gold.",
        "Mill 1: draw a card (draw 2 cards instead if you are wounded).",
        "Trash a card. Each other player with 5 or more cards in hand discards one of them.",
        "Your opponent must pay you 1 gold in order to play an Action.",
        "Any opponent may discard a card. If they do, gain 1 gold.",
        "Your attack is increased by 2.",
    ],
)
def test_where_its_reach_is_in_doubt_it_is_refused(text):
    assert reasons(text)


def test_a_swap_that_may_be_made_may_be_declined():
    with workshop(Alpha="You may swap a card in your hand with a card in the trash.") as at:
        at.put(at.me.hand, "Penny")
        at.put(at.game.trash, "Ruby")
        at.play("Alpha", "nothing")
        assert names(at.me.hand) == "Penny"


def test_to_choose_an_option_with_a_price_is_to_pay_it():
    with workshop(Alpha="Choose one: +2 coins; or pay 3 gold to gain 5 might.") as at:
        at.play("Alpha", 1)
        assert (at.me.gold, at.me.might, len(at.asked)) == (0, 5, 1)


def test_for_each_before_a_phrase_has_its_card_picked_each_time():
    with workshop(Alpha="For each gold you have, deal 1 damage to a Creature.") as at:
        gamma, delta = at.put(at.rival.played, "Gamma"), at.put(at.rival.played, "Delta")
        at.play("Alpha", "Gamma", "Delta", "Gamma")
        assert (gamma.wounds, delta.wounds) == (2, 1)


def test_a_phrase_plays_the_same_card_twice():
    play = Wording("phrase", "play", ("play {card}",), ("me", "card"))
    reader = Reader(replace(VOCABULARY, wordings=(play,)))
    twice, plainly = "Play an Action from your hand twice.", "Choose an Action from your hand. Play it twice."
    assert meaning(twice, reader) == meaning(plainly, reader)


def test_where_get_always_lasts_so_does_a_level_that_you_get():
    reader = under({"get": "always"})
    assert meaning("You get +1 attack.", reader) == meaning("While this is in play, you have +1 attack.")
    assert meaning("You get +1 gold.", reader) == meaning("Gain 1 gold.")


def test_after_a_look_a_gain_is_not_of_the_cards_seen():
    assert reasons("Reveal the top 2 cards of your deck. Gain a Penny.", under({"after looking": "from those"}))


def test_half_of_a_players_hand_is_half_of_that_players():
    with workshop(Alpha="Discard half of an opponent's hand, rounded down.") as at:
        at.put(at.rival.hand, "Penny Penny Penny Penny")
        at.play("Alpha", 0)
        assert len(at.rival.hand) == 2


@pytest.mark.parametrize(
    ("text", "coins"),
    [
        ("Remove all poison from each Creature. +1 coin for each removed.", 5),
        ("Remove 1 poison from each Creature. Gain that many coins.", 2),
        ("Remove all poison from each Treasure. Gain that many coins.", 0),
        ("Tap each Creature. +1 coin for each.", 2),
    ],
)
def test_what_is_taken_from_several_cards_is_added_up(text, coins):
    with workshop(Alpha=text) as at:
        at.put(at.rival.played, "Gamma").poison, at.put(at.me.played, "Delta").poison = 2, 3
        at.play("Alpha")
        assert at.me.coins == coins


@pytest.mark.parametrize(
    "text",
    ["Deal 1 damage to each opponent and draw a card for each.", "Put 2 poison on each Creature. Draw that many."],
)
def test_a_number_that_may_be_of_each_or_of_all_is_refused(text):
    with workshop() as at:
        assert reasons(text, at.table.box.texts.reader)


def test_an_ability_may_have_its_uses_counted_afterwards():
    with workshop(Gamma="Pay 1 gold: +1 coin. (Limit twice per turn.)") as at:
        at.play("Gamma")
        assert [at.use("Gamma"), at.use("Gamma"), at.use()] == [True, True, False]
        assert (at.me.gold, at.me.coins) == (1, 2)


@pytest.mark.parametrize("loss", ["Pay {} health.", "Deal {} damage to yourself."])
@pytest.mark.parametrize(("spent", "left"), [(0, 10), (2, 10), (5, 7)])
def test_what_is_gained_for_a_turn_is_spent_first_and_leaves_no_debt(loss, spent, left):
    with workshop(Alpha="Gain 2 health this turn.", Beta=loss.format(spent)) as at:
        turns = at.game.turns()
        next(turns)
        at.play("Alpha")
        at.play("Beta")
        assert at.me.health == 12 - spent
        next(turns)
        assert at.me.health == left


@pytest.mark.parametrize(("gold", "coins", "health"), [(1, 0, 10), (0, 1, 10), (0, 0, 9)])
def test_a_second_if_you_cannot_is_about_the_second_price(gold, coins, health):
    with workshop(Alpha="Pay 1 gold. If you cannot, pay 1 coin. If you cannot, lose 1 health.") as at:
        at.me.gold, at.me.coins = gold, coins
        at.play("Alpha")
        assert at.me.health == health


def test_a_card_that_is_found_and_shown_still_goes_to_the_hand():
    with workshop(Alpha="Search your deck for a Creature. Reveal it.") as at:
        at.play("Alpha")
        assert names(at.me.hand) == "Delta"


def test_both_verbs_of_a_trigger_are_about_the_card_that_it_names():
    with arena(Cub="Whenever a Beast is played or destroyed, gain 1 gold.") as at:
        at.put(at.me.played, "Cub")
        at.game.destroy(at.rival, at.play("Bear", me=at.rival))
        assert at.me.gold == 2


def test_where_cards_are_not_bought_those_you_own_may_be_only_those_in_play():
    assert '"own" may count' in reasons("+1 gold for each Creature you own.", Reader(NO_MARKET))


def test_a_card_on_the_field_is_one_card_though_each_player_has_two_piles_in_play():
    piles = (*VOCABULARY.piles, PileName("field", active=True))
    reader = Reader(replace(VOCABULARY, piles=piles))
    assert said(meaning("Trash a Creature on the field.", reader), reader.vocabulary) == [
        "You move 1 card [type Creature] of your choice from any player's field to the trash."
    ]


@pytest.mark.parametrize(
    "text", ["Fetch a Creature.", "Seek your deck for a Creature.", "Look through your deck for a Creature."]
)
def test_a_search_by_any_other_word_ends_in_the_hand_too(text):
    fetch = Wording("keyword", "Fetch {cards}", ("Fetch {cards}",), means="Search your deck for {cards}.")
    reader = Reader(replace(VOCABULARY, wordings=(fetch,), icons=(("seek", "search"),)))
    assert meaning(text, reader) == meaning("Search your deck for a Creature.", reader)


@pytest.mark.parametrize(
    ("text", "convention"),
    [
        ("You may play a Creature.", '"play a card": "for free"'),
        ("+1 gold for each Creature you own.", '"you own": "in play"'),
    ],
)
def test_the_error_names_the_convention_for_a_doubt_about_the_whole_text(text, convention):
    with pytest.raises(InputError, match=convention):
        refuse(Reader(NO_MARKET), [("Rally", text)])
