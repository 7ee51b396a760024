"""Sentences with words left out or other words put in, which only the loose grammar reads."""

import pytest

from evenhand.simulate.base.errors import InputError
from evenhand.simulate.script.text.numbers import numbers_in
from evenhand.simulate.script.text.refusing import refuse
from tests.text.positions import names, workshop
from tests.text.words import READER, meaning

COUNTERS = [
    ("Gold + 2. Health - 1", [], [5, 3, 3], [9, 10, 10]),
    ("Gold +/- 2", [1], [1, 3, 3], [10, 10, 10]),
    ("Obtain 2 gold, 1 health but loose 1 gold.", [], [4, 3, 3], [11, 10, 10]),
    ("Gain 1 gold and everyone except you loses 2.", [], [4, 1, 1], [10, 10, 10]),
    ("Steal 2 gold.", [1], [5, 3, 1], [10, 10, 10]),
    ("Opponents: -1 health", [], [3, 3, 3], [10, 9, 9]),
    ("Your neighbours lose 1 gold.", [], [3, 2, 2], [10, 10, 10]),
    ("Choose an opponent. You each gain 1 gold.", [1], [4, 3, 4], [10, 10, 10]),
    ("Lose 1 gold. Any player with 3 or more gold loses 1 health.", [], [2, 3, 3], [10, 9, 9]),
    ("Lose 1 gold. Gain 2 health for each opponent with more gold than you.", [], [2, 3, 3], [14, 10, 10]),
    ("Gain 1 gold, or 3 if you are wounded.", [], [4, 3, 3], [10, 10, 10]),
    ("Take 1 dmg. Gain 1 gold (3 if you are wounded).", [], [6, 3, 3], [9, 10, 10]),
    ("Deal 1 damage to an opponent. If gold > 2, deal 2 more.", [0], [3, 3, 3], [10, 7, 10]),
    ("Pay up to 2 gold. Gain 2 health for each gold spent.", [0], [1, 3, 3], [14, 10, 10]),
    ("Each opponent may pay 1 gold. Each player who does gains 2 health.", [0, "nothing"], [3, 2, 3], [10, 12, 10]),
    ("Deal 1 damage to an opponent. Do this twice.", [0, 1], [3, 3, 3], [10, 9, 9]),
    ("If your opponent has 3 or more gold, they lose 1 health.", [1], [3, 3, 3], [10, 10, 9]),
    ("Choose one:\n1. Gain 1 gold\n2. Gain 1 health", [1], [3, 3, 3], [11, 10, 10]),
    ("Choose one: a) gain 1 gold b) gain 1 health", [0], [4, 3, 3], [10, 10, 10]),
    ("Gain 1 gold and/or gain 1 health.", [2], [4, 3, 3], [11, 10, 10]),
    ("100% chance to gain 1 gold. 0% chance to gain 1 health.", [], [4, 3, 3], [10, 10, 10]),
    ("Lower the gold of an opponent by 2._x000D_\nGain 1 or 2 health.", [0, 1], [3, 1, 3], [12, 10, 10]),
    ("Alpha: gain 1 gold x2", [], [5, 3, 3], [10, 10, 10]),
    ("Prevent 2 damage. Take 1 damage. Take 2 damage.", [], [3, 3, 3], [8, 10, 10]),
]
MOVES = [
    ("Look at the top 3 cards of your deck and draw one. Discard the other two.", ["Ruby"], "Ruby", "", "Delta Penny"),
    ("Look at the top two cards. Choose one to keep and discard the rest.", ["Ruby"], "Ruby", "Delta", "Penny"),
    ("Discard 2 cards from your deck.", [], "", "Delta", "Ruby Penny"),
    ("Search your deck for a Creature.", [], "Delta", "Penny Ruby", ""),
    ("Mill 3. Draw a Creature from your discard pile.", [], "Delta", "", "Ruby Penny"),
    ("Discard ~. Look at the top card of any deck.", [0], "", "Penny Ruby Delta", "Alpha"),
    ("Mill 2. Retrieve a card from the discard pile.", ["Penny"], "Penny", "Delta", "Ruby"),
    ("Draw 1 card gain 1 gold. Swap a card in your hand for the top card of your deck.", [], "Ruby", "Penny Delta", ""),
    ("Swap a card in your hand for the top card of your deck.", [], "", "Penny Ruby Delta", ""),
    ("Draw a card. Discard your hand and redraw the same number of cards plus 1.", [], "Delta Ruby", "", "Penny"),
]


@pytest.mark.parametrize(("text", "answers", "golds", "healths"), COUNTERS)
def test_counters_and_players(text, answers, golds, healths):
    with workshop(Alpha=text) as at:
        at.play("Alpha", *answers)
        assert ([me.gold for me in at.players], [me.health for me in at.players]) == (golds, healths)


@pytest.mark.parametrize(("text", "answers", "hand", "deck", "discard"), MOVES)
def test_moves(text, answers, hand, deck, discard):
    with workshop(Alpha=text) as at:
        at.play("Alpha", *answers)
        assert tuple(map(names, (at.me.hand, at.me.deck, at.me.discard))) == (hand, deck, discard)


@pytest.mark.parametrize(
    ("text", "answers", "hands"),
    [
        ("Swap hands with an opponent.", [1], ["Delta", "Ruby", "Beta Penny"]),
        ("Each player passes a card to the left.", ["Penny"], ["Beta Delta", "Penny", "Ruby"]),
        ("Everyone passes their hand to the right.", [], ["Ruby", "Delta", "Beta Penny"]),
    ],
)
def test_cards_change_hands_at_one_moment(text, answers, hands):
    with workshop(Alpha=text) as at:
        for me, cards in zip(at.players, ("Penny Beta", "Ruby", "Delta"), strict=True):
            at.put(me.hand, cards)
        at.play("Alpha", *answers)
        assert [" ".join(sorted(names(me.hand).split())) for me in at.players] == hands
        assert all(card._seen.bit_count() <= 2 for me in at.players for card in me.hand)


def test_a_rewording_is_of_whoever_does_it():
    with workshop(Alpha="Each opponent mills 1 and retrieves a card from the discard pile.") as at:
        at.play("Alpha")
        assert [names(me.hand) for me in at.players] == ["", "Penny", "Penny"]


@pytest.mark.parametrize(("lead", "is_seen"), [("discards", False), ("reveals their hand and discards", True)])
def test_one_player_may_choose_what_another_discards_and_sees_no_more_for_it(lead, is_seen):
    with workshop(Alpha=f"The player to your left {lead} a card of your choice.") as at:
        at.put(at.rival.hand, "Ruby Delta")
        at.table._answer = lambda seat, count: at.asked.append(seat) or 0
        at.play("Alpha")
        assert set(at.asked) <= {0}
        assert (len(at.rival.discard), bool(at.rival.hand.top._seen & 1)) == (1, is_seen)
        assert at.asked or not is_seen


@pytest.mark.parametrize(
    ("text", "costs"),
    [
        ("Reduce the cost of Creatures by 2, to a minimum of 1.", [2, 1, 2]),
        ("Creatures cost you 2 less.", [2, 0, 4]),
        ("Creatures cost 2 less (minimum 1). Creatures cost 2 less (minimum 1).", [1, 1, 1]),
        ("Creatures cost 1 less. Creatures cost 2 less (minimum 1).", [1, 0, 1]),
    ],
)
def test_a_price_may_have_a_floor_or_be_lower_for_one_player(text, costs):
    with workshop(Alpha=text) as at:
        at.play("Alpha")
        cards = at.put(at.game.supply, "Gamma"), at.put(at.me.hand, "Delta"), at.put(at.rival.hand, "Gamma")
        assert [card.cost for card in cards] == costs


def test_a_card_in_the_market_costs_less_only_in_the_turn_of_the_player_that_it_costs_less_for():
    with workshop(Alpha="Pay 1 less for Creatures.") as at:
        card, turns = at.put(at.game.supply, "Gamma"), at.game.turns()
        at.play("Alpha")
        assert [next(turns) and card.cost for _ in range(4)] == [3, 4, 4, 3]


@pytest.mark.parametrize(
    ("text", "attack"),
    [
        ("Set an enemy Creature's attack to 5.", 5),
        ("Double the attack of an enemy Creature.", 4),
        ("+1 attack to an enemy Creature.", 3),
    ],
)
def test_the_number_of_a_card(text, attack):
    with workshop(Alpha=text) as at:
        card = at.put(at.rival.played, "Gamma")
        at.play("Alpha")
        assert card.attack == attack


def test_a_phrase_is_an_event_too_whoever_calls_it():
    texts = {
        "Gamma": "When this is destroyed, +1 coin.\nWhenever an opponent is dealt damage, they lose 1 gold.",
        "Alpha": "Deal 1 damage to each opponent. Destroy all Creatures. +1 energy for each card destroyed this way.",
        "Beta": "If you destroyed a Creature this turn, +1 might.",
    }
    with workshop(**texts) as at:
        at.put(at.me.played, "Gamma Delta")
        at.game.hurt(at.players[2], 1, at.rival)
        at.game.hurt(at.rival, 1, at.me)
        for name in ("Beta", "Alpha", "Beta"):
            at.play(name)
        assert ([me.gold for me in at.players], at.me.coins, at.me.energy, at.me.might) == ([3, 1, 2], 1, 2, 1)


def test_counters_move_from_card_to_card_as_far_as_there_are_any():
    with workshop(Alpha="Move 3 poison from a flying card to an enemy Creature.") as at:
        gamma, delta = at.put(at.me.played, "Gamma"), at.put(at.rival.played, "Delta")
        gamma.poison = 2
        at.play("Alpha")
        assert (gamma.poison, delta.poison) == (0, 2)


def test_what_each_player_does_in_their_turns_is_done_by_that_player():
    with workshop(Gamma="Each opponent loses 1 gold at the end of each of their turns.") as at:
        at.put(at.me.played, "Gamma")
        turns = at.game.turns()
        for _ in range(3):
            next(turns)
        assert [me.gold for me in at.players] == [3, 2, 3]


def test_a_further_card_is_a_further_buy_where_buys_are_counted():
    assert meaning("Buy 2 extra cards.") == meaning("+2 buys")


def test_one_line_may_have_two_headings():
    with workshop(Gamma="Play/End of turn: +1 coin. +1 gold.") as at:
        turns = at.game.turns()
        at.play("Gamma", me=next(turns))
        next(turns)
        assert (at.me.coins, at.me.gold) == (2, 5)


@pytest.mark.parametrize(
    "flavour",
    ['"Winter came early."', "“Hold the line!” — Captain Rell", "<i>Winter came early.</i>", "*Winter came early.*"],
)
def test_flavour_that_is_marked_is_set_aside_and_said_to_be(flavour):
    reading = READER.read(f"Draw a card.\n{flavour}")
    assert (reading.effect, reading.reminders) == (meaning("Draw a card."), (f"{flavour} (flavour)",))


@pytest.mark.parametrize(
    "text",
    [
        "Draw a card. Winter came early.",
        "Draw a card. <i>Keep it a secret from every opponent.</i>",
        'Draw a card. "Worth nothing without gold."',
        "Rage: draw a card.",
        "Draw 2 cards and keep 1.",
        "Activates when you buy a card.",
        "Whenever you buy a card, prevent 1 damage.",
        "Deal 1 more damage.",
        "Draw a card. Discard the rest.",
        "Passive: +1 gold.",
        "Each opponent gives 2 gold.",
        "Each opponent gains 1 gold for each player with no coins.",
        "Play when you buy a card. Draw a card.",
        "+1 attack for each Creature.",
    ],
)
def test_what_may_be_a_rule_or_may_mean_two_things_is_refused(text):
    assert READER.read(text).refusals


def test_a_loose_reading_makes_no_new_cell_in_a_plain_text():
    assert [number.value for number in numbers_in(READER, "Skip a turn. Gain 3 gold.")] == [3]
    assert [number.value for number in numbers_in(READER, "Gold + 2. Draw a card for the next 3 turns.")] == [2, 1, 3]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Discrad a card.", 'Did you mean "discard"? To keep "Discrad", name it in the study'),
        ("If you have 3 coins, draw a card.", 'conventions = {"have 3": "at least"}  # or "exactly"'),
        ("At the start of your turn, +1 coin. +1 buy.", 'conventions = {"later sentences": "inside"}  # or "apart"'),
        ("Last Stand - Draw a card.", '@event("Last Stand:")'),
    ],
)
def test_the_error_offers_a_spelling_a_convention_or_a_heading(text, advice):
    with pytest.raises(InputError) as caught:
        refuse(READER, [("Imp", text)])
    assert advice in str(caught.value)


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        ("Roll d10: 1-6 gain 1 gold, 7-10 draw a card.", "Roll 1d10. On 1-6, gain 1 gold. On 7-10, draw a card."),
        ("d10: 9-10: Draw a card.", "Roll 1d10. On 9-10, draw a card."),
        ("Roll a die. If you got a 1 or 2, draw a card.", "Roll a die. On a 1 or 2, draw a card."),
        ("Roll a die, then gain gold equal to your result.", "Roll a die, then gain gold equal to the roll."),
        ("Pay the rest of your gold. Draw cards equal to the gold paid.", "Pay all gold. Draw a card per gold paid."),
        ("Turn all your gold into coins.", "Lose all gold, then gain that many coins."),
        ("You have two extra buys.", "You have +2 buys."),
        ("Lower attack of target Creature by 2.", "Give target Creature -2 attack."),
        ("Give target Creature attack -2.", "Give target Creature -2 attack."),
        ("Flying enemy Creatures have -1 attack.", "Enemy flying Creatures have -1 attack."),
        ("Trash a supply card.", "Trash a card from the supply."),
        ("+1 coin on the start of your next turn.", "At the start of your next turn, +1 coin."),
        ("After this turn, take one more turn.", "Take an extra turn."),
    ],
)
def test_other_words_for_dice_amounts_and_cards_mean_what_plain_ones_do(text, plainly):
    assert meaning(text) == meaning(plainly)
