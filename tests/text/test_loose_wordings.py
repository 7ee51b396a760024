"""Wordings of sheets that no editor has been through, each played from a set position."""

from dataclasses import replace

import pytest

from evenhand.simulate.script.text.reading.reader import Reader
from evenhand.simulate.script.text.saying import said
from evenhand.simulate.script.text.vocabulary import PileName, Wording
from tests.text.positions import names, workshop
from tests.text.words import VOCABULARY, meaning

COUNTERS = [
    ("Gain 2 gold and health.", [], [5, 3, 3], [12, 10, 10]),
    ("Gain an additional two gold.", [], [5, 3, 3], [10, 10, 10]),
    ("Choose an opponent. This player suffers -2 gold. They then gain 1 health.", [1], [3, 3, 1], [10, 10, 11]),
    ("Give each opponent +1 gold and -1 health.", [], [3, 4, 4], [10, 9, 9]),
    ("Your gold goes to 1. Your health increases by 2.", [], [1, 3, 3], [12, 10, 10]),
    ("Target all opponents, they lose 1 gold and you gain 1 health.", [], [3, 2, 2], [11, 10, 10]),
    ("Target each opponent. They lose 1 gold.", [], [3, 2, 2], [10, 10, 10]),
    ("Target opponent, deal 2 to them.", [0], [3, 3, 3], [10, 8, 10]),
    ("Every player loses 1 gold, including you.", [], [2, 2, 2], [10, 10, 10]),
    ("Roll 2d1 gain that much gold. If it lands on 1-2, +1 health.", [], [5, 3, 3], [11, 10, 10]),
    ("Lose 1 gold. Opponents ahead of you lose 1 health.", [], [2, 3, 3], [10, 9, 9]),
    ("The host gains 1 gold. Target player ahead, they lose 1 health.", [], [3, 3, 4], [10, 10, 9]),
    ("The host loses 1 health. Each wounded player gains 1 gold.", [], [3, 3, 4], [10, 10, 9]),
    ("The host loses 1 gold. If your gold is greater than theirs, +1 health.", [], [3, 3, 2], [11, 10, 10]),
    ("Discard a card. If there are none, gain 1 gold instead.", [], [4, 3, 3], [10, 10, 10]),
    ("If your deck and discard have 3 or fewer cards in total, +1 gold.", [], [4, 3, 3], [10, 10, 10]),
    ("Discard the top 2 cards of your deck. For each one discarded, +1 gold.", [], [5, 3, 3], [10, 10, 10]),
    ("Mine 1 coin and 2 gold. Mine {gold}.", [], [9, 3, 3], [10, 10, 10]),
    ("Target an opponent if they have 3 or more gold they lose 1 gold.", [1], [3, 3, 2], [10, 10, 10]),
    ("Choose a player. The player earns +1 gold.", [1], [3, 4, 3], [10, 10, 10]),
    ("Earn +1 gold if there is a player ahead of you.", [], [3, 3, 3], [10, 10, 10]),
    ("Lose 1 gold. Earn +1 health if there is a player ahead of you.", [], [2, 3, 3], [11, 10, 10]),
    ("Tithe 1 gold and 2 health.", [], [3, 2, 2], [10, 8, 8]),
    ("Upon playing this Action gain 1 gold… Lose 1 health.", [], [4, 3, 3], [9, 10, 10]),
    ("Gain 2 gold when played.", [], [5, 3, 3], [10, 10, 10]),
    ("The player you select loses 1 gold.", [2], [3, 3, 2], [10, 10, 10]),
    ("Choose an opponent. The player you choose loses 1 gold.", [0], [3, 2, 3], [10, 10, 10]),
    ("Player on your right loses 1 gold.", [], [3, 3, 2], [10, 10, 10]),
    ("A selected player rolls 2d1. Roll 1-2: they lose 1 gold. Roll 3: +1 health.", [1], [3, 2, 3], [10, 10, 10]),
    ("Draw 2 cards. Discard up to two cards. If you discard two, +1 gold.", [0, 0], [4, 3, 3], [10, 10, 10]),
    ("Draw 2 cards. Discard up to two cards. If you discard two, +1 gold.", [0, "nothing"], [3, 3, 3], [10, 10, 10]),
    ("You may destroy an Action. If you destroy 1, +1 gold.", [0], [4, 3, 3], [10, 10, 10]),
    ("You may destroy an Action. If you destroy 1, +1 gold.", ["nothing"], [3, 3, 3], [10, 10, 10]),
]
MOVES = [
    ("Draw a card. Draw another.", [], "Ruby Penny", "Delta", ""),
    ("Search through your deck and pick a card, then add it to your hand.", ["Ruby"], "Ruby", "Penny Delta", ""),
    ("Look at the top card of your deck. Draw +1 card.", [], "Penny", "Ruby Delta", ""),
    ("Put the top card of your deck into you hand.", [], "Penny", "Ruby Delta", ""),
    ("Add Delta from your deck to your hand.", [], "Delta", "Penny Ruby", ""),
    ("Take a card of your choice out of the deck, put it in your hand.", [], "Penny", "Ruby Delta", ""),
    ("Remove the top card of your deck from the game.", [], "", "Ruby Delta", "Penny"),
    ("Draw 2 cards. Trash any two cards.", ["Penny"], "", "Delta", "Ruby Penny"),
    ("Reveal the top 2 cards of your deck. Choose 1 and trash it.", ["Ruby"], "", "Penny Delta", "Ruby"),
    ("Draw a card. Randomly choose a card in your hand and trash it.", [], "", "Ruby Delta", "Penny"),
    ("All Actions in play are returned to their owner's hand.", [], "Alpha", "Penny Ruby Delta", ""),
    ("Search your deck for card and put it in your hand.", ["Ruby"], "Ruby", "Penny Delta", ""),
    ("Trash the top 2 deck cards.", [], "", "Delta", "Ruby Penny"),
    ("Mill 2. Take card from your discard and put it in your hand.", ["Penny"], "Penny", "Delta", ""),
    ("Mill 1. Pick up a Treasure from your discard pile.", [], "Penny", "Ruby Delta", ""),
    ("Mill 1. Recover a card from your discard and put it on top of your deck.", [], "", "Penny Ruby Delta", ""),
    ("Trash any target Action.", [], "", "Penny Ruby Delta", "Alpha"),
]


@pytest.mark.parametrize(("text", "answers", "golds", "healths"), COUNTERS)
def test_counters_and_players(text, answers, golds, healths):
    with workshop(Alpha=text) as at:
        at.play("Alpha", *answers)
        assert ([me.gold for me in at.players], [me.health for me in at.players]) == (golds, healths)


@pytest.mark.parametrize(("text", "answers", "hand", "deck", "trash"), MOVES)
def test_moves(text, answers, hand, deck, trash):
    with workshop(Alpha=text) as at:
        at.play("Alpha", *answers)
        assert tuple(map(names, (at.me.hand, at.me.deck, at.game.trash))) == (hand, deck, trash)


@pytest.mark.parametrize(
    ("text", "coins"),
    [
        ("When you take 2-3 damage, +1 coin.", [0, 1, 2, 2]),
        ("When you take 3 or 4 damage, +1 coin.", [0, 0, 1, 2]),
        ("When you take less than 2 damage, +1 coin.", [1, 1, 1, 1]),
        ("When you take more than 3 damage, +1 coin.", [0, 0, 0, 1]),
        ("You take damage: +1 coin.", [1, 2, 3, 4]),
        ("Ward\nIf you take exactly 2 damage, +1 coin.", [0, 1, 1, 1]),
    ],
)
def test_a_trigger_may_wait_for_some_numbers_and_need_no_when(text, coins):
    with workshop(Gamma=text) as at:
        at.put(at.me.played, "Gamma")
        assert [at.game.hurt(at.rival, n, at.me) or at.me.coins for n in (1, 2, 3, 4)] == coins


def test_an_event_may_be_said_of_its_card_and_a_turn_of_its_player():
    text = "When a Treasure is played, +1 coin.\nWhen you end your turn with 2 or more coins, +1 gold."
    with workshop(Gamma=text) as at:
        at.put(at.me.played, "Gamma")
        turns = at.game.turns()
        for _ in range(5):
            next(turns)
            at.play("Ruby", me=at.rival)
        assert (at.me.coins, at.me.gold) == (5, 4)


@pytest.mark.parametrize(
    ("text", "attacks"),
    [
        ("Equipped Creature gets +2 attack.", [3, 3, 1]),
        ("Holder gains +1 attack and cost.", [2, 2, 1]),
        ("Equipped Creature gets +2 attack while tapped.", [1, 3, 1]),
        ("Your Creatures have +2 attack when tapped.", [1, 3, 3]),
    ],
)
def test_a_card_may_alter_the_one_that_it_is_on(text, attacks):
    with workshop(Ruby=text) as at:
        at.put(at.me.played, "Delta Delta Delta Ruby")
        cards = list(at.me.played)[:3]
        cards[1].tapped, cards[2].tapped, cards[2].lane = True, True, 1
        assert [card.attack for card in cards] == attacks


def test_an_effect_may_last_until_an_event_or_as_a_later_sentence_says():
    with workshop(Alpha="Gain 2 might until you take damage. +1 energy. This effect lasts until end of turn.") as at:
        turns = at.game.turns()
        at.play("Alpha", me=next(turns))
        at.game.hurt(at.me, 1, at.rival)
        found = [(at.me.might, at.me.energy)]
        next(turns)
        found.append((at.me.might, at.me.energy))
        at.game.hurt(at.rival, 1, at.me)
        assert [*found, at.me.might] == [(2, 1), (2, 0), 0]


def test_a_passive_a_negative_x_and_a_ban_on_everyone():
    texts = {
        "Alpha": "Each flying Creature loses X attack, where X is the number of tapped Creatures. "
        "No one can draw any cards this turn. Each tapped Creature is destroyed.",
    }
    with workshop(**texts) as at:
        gamma, delta = at.put(at.me.played, "Gamma"), at.put(at.me.played, "Delta")
        delta.tapped = True
        at.play("Alpha")
        assert (gamma.attack, names(at.me.discard), at.game.can_draw(at.rival)) == (1, "Delta", False)


def test_a_card_on_the_map_knows_its_neighbours():
    with workshop(Gamma="+1 coin if next to a Treasure. +1 gold if not next to a Creature.") as at:
        places = at.table.rows_of(at.table.plan.place_classes[0])
        at.put(at.me.played, "Gamma Ruby Delta")
        for card, place in zip(at.me.played, places, strict=False):
            card.on = place
        at.me.played.top.resolve(at.me)
        assert (at.me.coins, at.me.gold) == (1, 4)


def test_a_keyword_may_stand_for_a_span_or_for_an_ability_of_a_card_outside_play():
    marks = {"for now": "this turn", "Tap: {line}": "Once per turn: {line}"}
    reader = Reader(replace(VOCABULARY, wordings=tuple(Wording("keyword", k, (k,), means=v) for k, v in marks.items())))
    plain = meaning("While this is in your hand, once per turn: +1 attack this turn.")
    assert meaning("While this is in your hand, Tap: +1 attack for now.", reader) == plain


def test_the_field_is_everyones_and_a_tableau_is_not():
    for pile, whose in (("field", "play"), ("tableau", "your tableau")):
        words = replace(VOCABULARY, piles=(PileName(pile, active=True),))
        assert said(meaning(f"+1 coin for each card on the {pile}.", Reader(words)), words) == [
            f"You gain coins (as many as the number of cards in {whose})."
        ]


def test_a_phrase_with_additional_in_it_is_also_said_with_extra_more_and_another():
    reader = Reader(replace(VOCABULARY, wordings=(Wording("phrase", "dig", ("dig {n} additional pit(s)",), ("n",)),)))
    texts = ("Dig an additional pit", "Dig 1 extra pit", "Dig one more pit", "Dig another pit")
    assert len({meaning(text, reader) for text in texts}) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Draw a card. If you take damage, +1 coin.",
        "Each opponent loses 1 gold, including you.",
        "Draw a card. This effect lasts until end of turn.",
        "Draw a card until you take damage.",
        "When you take 2 or 5 damage, +1 coin.",
        "Creature gets +1 attack.",
        "Tap all Creatures when played.",
        "Pick up 2 cards.",
        "Swap your hand and your deck.",
    ],
)
def test_what_is_too_loose_is_refused(text):
    with workshop() as at:
        assert at.table.box.texts.reader.read(text).refusals


def test_a_kind_of_card_that_no_row_is_brings_a_warning():
    with workshop(Alpha="Discard a Treasure Action.", Beta="Discard a flying Creature.") as at:
        assert "The text of Alpha names a kind of card that no row of the table is." in at.table.box.texts.warnings()


def test_a_hand_is_swapped_with_another_pile():
    with workshop(Alpha="Trade all the cards in your hand for all the cards in your discard pile.") as at:
        at.put(at.me.hand, "Gamma")
        at.put(at.me.discard, "Penny Penny")
        at.play("Alpha")
        assert (names(at.me.hand), names(at.me.discard)) == ("Penny Penny", "Gamma")


@pytest.mark.parametrize("text", ["Steal a random card.", "Randomly take 1 card from an opponent's hand."])
def test_a_card_is_stolen_unseen(text):
    with workshop(Alpha=text) as at:
        at.put(at.rival.hand, "Gamma Ruby")
        at.play("Alpha", 0)
        assert (len(at.me.hand), len(at.rival.hand), [label for _, label, _ in at.asked]) == (1, 1, ["target"])


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        ("Pick up 2 cards.", "Draw 2 cards."),
        ("Peek at opponents hand.", "Look at your opponent's hand."),
        ("Forbid an opponent from drawing this turn.", "An opponent can't draw this turn."),
    ],
)
def test_in_a_game_for_two_with_no_supply(text, plainly):
    piles = tuple(pile for pile in VOCABULARY.piles if not pile.shared)
    may_draw = Wording("permission", "draws", ("you can draw",), ("me",))
    reader = Reader(replace(VOCABULARY, piles=piles, is_for_two=True, wordings=(may_draw,)))
    assert meaning(text, reader) == meaning(plainly, reader)
