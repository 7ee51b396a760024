"""Sheets that leave out articles and verbs, and texts whose layout on the card carries some of their meaning."""

from dataclasses import replace

import pytest

from evenhand.simulate.script.text.reading.reader import Reader
from evenhand.simulate.script.text.vocabulary import PileName, Wording
from tests.text.positions import HERE, arena, names, position, workshop
from tests.text.words import VOCABULARY, meaning, reasons, under

DUEL = replace(
    VOCABULARY,
    counters=("score", "gold", "health"),
    piles=(*VOCABULARY.piles, PileName("broken")),
    columns=("cost", "attack", "speed", "range"),
    card_counters=("charge",),
    card_statuses=("exhausted",),
    is_for_two=True,
    icons=(("{T}", "exhaust"), ("{2}", "pay 2 gold")),
    wordings=(
        Wording("phrase", "destroy", ("destroy {card}",), ("me", "card")),
        Wording("phrase", "equip", ("equip",), ("me",)),
        *(
            Wording("phrase", f"hex:{verb}", (f"{verb} {{card}}",), ("me", "card"))
            for verb in ("burn", "blind", "mute")
        ),
        Wording("event", "dies", ("{cards} dies",), ("me", "card")),
        Wording("event", "equipped", ("Equip:",), ("me", "card")),
        *(Wording("condition", f"season:{name}", (name,), ("me",)) for name in ("Spring", "Summer")),
        Wording("condition", "learned", ("Learned",), ("me",)),
        Wording("keyword", "Ward", ("Ward",)),
        Wording("keyword", "Haste", ("Haste",)),
    ),
)
READER = Reader(DUEL)


@pytest.mark.parametrize(
    ("terse", "plainly"),
    [
        ("Put top card of deck on bottom of your deck", "Put the top card of the deck on the bottom of your deck"),
        ("Player with most gold discards card", "The player with the most gold discards a card"),
        ("Destroy enemy Creature", "Destroy an enemy Creature"),
        ("Destroy Creature, own or enemy", "Destroy a Creature in play"),
        ("Discard hand, draw 5", "Discard your hand, then draw 5 cards"),
        ("When allied Creature dies, draw card", "When a friendly Creature dies, draw a card"),
        ("If you have Treasure in hand, +1 gold", "If you have a Treasure in hand, +1 gold"),
        ("Target Creature +2 attack, speed and range", "Target Creature gets +2 attack, +2 speed and +2 range"),
        ("Your Creatures have 2 more speed", "Your Creatures have +2 speed"),
        ("Grants -1 speed to all Creatures", "All Creatures have -1 speed"),
        ("Your opponent's Creatures have -1 speed", "Your opponents' Creatures have -1 speed"),
        ("Destroy a ready Creature that is in play", "Destroy an unexhausted Creature in play"),
        ("Discard 1 charge from this", "Remove 1 charge from this"),
        ("This loses all charge", "Remove all charge from this"),
        ("+1 gold for each of your broken cards", "+1 gold for each card in your broken pile"),
        ("{T} {2}: draw a card", "Exhaust this and pay 2 gold: draw a card"),
        ("Burn, blind, or mute this", "Choose one: burn this; blind this; or mute this"),
        ("Gain Ward or Haste", "Give this Ward or give this Haste"),
        ("Skip an opponent's next turn", "An opponent skips their next turn"),
        ("Spring/Summer: +1 gold", "If Spring or Summer, +1 gold"),
        ("Gain a Penny and a Treasure", "Gain a Penny, then gain a Treasure"),
        ("Trash this or a card from your hand", "Trash this or trash a card from your hand"),
        ("Exhaust and burn a Creature", "Exhaust a Creature, then burn it"),
        ("Destroy each Creature and Treasure", "Destroy each Creature or Treasure"),
        ("You may discard a card, for +2 gold and +1 card", "You may discard a card to gain 2 gold and draw a card"),
        ("Discard any number of cards for +1 gold each", "Discard any number of cards, then gain that much gold"),
        ("Pay 2 gold and discard a card to draw 2 cards", "Pay 2 gold and discard a card: draw 2 cards"),
        ("Gain a card to your hand costing up to 4", "Gain a card costing up to 4 to your hand"),
        ("Reduce the cost of each Creature you play by 2", "Your Creatures cost 2 less"),
        ("Put 1 charge here", "Put 1 charge on this"),
        ("Gain health 2", "Gain 2 health"),
        ("Gain 2 + health gold", "Gain gold equal to your health plus 2"),
        ("Pick an opponent and trade hands", "Pick an opponent, then swap hands with that player"),
        (
            "All Creatures gain +1 attack and speed while this is in play",
            "While in play, all Creatures have +1 attack and speed",
        ),
        ("Each opponent:\nLose 1 gold\nDiscard a card", "Each opponent loses 1 gold and discards a card"),
        ("If Spring:\nGain 1 gold\nDraw a card", "If Spring, gain 1 gold and draw a card"),
        ("Return enemy Creature to hand", "Return an enemy Creature to its owner's hand"),
        ("Gain 2x gold", "Gain 2 gold"),
        ("If exhausted, draw a card", "If this is exhausted, draw a card"),
        ("Target enemy Creature. Destroy it.", "Choose an enemy Creature. Destroy it."),
        ("Burn all Creatures, except Treasures", "Burn all Creatures other than Treasures"),
        ("Exhaust or burn a Creature", "Choose a Creature, then exhaust it or burn it"),
        ("Return target Creature to its owners hand", "Return target Creature to its owner's hand"),
        ("Give a Creature a charge", "Put a charge on a Creature"),
        ("I have +1 speed", "This has +1 speed"),
        ("If you control only Creatures, +1 gold", "If you control no non-Creature cards, +1 gold"),
        ("Creatures have Ward as long as they are exhausted", "Creatures that are exhausted have Ward"),
        ("If this is exhausted, it has +2 speed", "While this is exhausted, it has +2 speed"),
        ("Spring: +1 gold. Draw a card.", "If Spring, +1 gold and draw a card."),
        ("Enemy Creatures cost 1 more", "Your opponents' Creatures cost 1 more"),
        (
            "Gain gold equal to your health divided by 2 and rounded up",
            "Gain gold equal to half your health, rounded up",
        ),
        ("Target a Creature. It gains +1 attack", "Choose a Creature. It gains +1 attack"),
        ("Destroy a 3-cost Creature", "Destroy a Creature costing 3"),
        ("Search a Creature from your deck", "Search your deck for a Creature"),
        ("Discard your hand, then draw that many +1", "Discard your hand, then draw that many cards plus 1"),
        ("The players with the most gold lose 2 gold", "Each player with the most gold loses 2 gold"),
        ("Equip: Draw a\ncard.\n\nGain 1 gold.", "Equip: Draw a card.\nGain 1 gold."),
        ("Equip: Equip", "Equip: you equip"),
        ("Equip:\nDraw a card.\n\nGain 1 gold.", "Equip: Draw a card. Gain 1 gold."),
        ("Equip: Draw a card.\nAlso gain 1 gold.", "Equip: Draw a card. Gain 1 gold."),
        ("Equip: Draw a\ncard.\nGain 1 gold.", "Equip: Draw a card. Gain 1 gold."),
        ("Equip:\nDraw a card.\nPlay:\nGain 1 gold.", "Equip: Draw a card.\nGain 1 gold."),
        (
            "Exhaust each Creature. If this is flying, destroy it.",
            "Exhaust each Creature. If this is flying, destroy this.",
        ),
    ],
)
def test_it_means_what_its_plain_wording_does(terse, plainly):
    assert meaning(terse, READER) == meaning(plainly, READER)


@pytest.mark.parametrize(
    ("conventions", "terse", "plainly"),
    [
        ({"no object": "this card"}, "Discard to gain 2 gold", "Discard this to gain 2 gold"),
        ({"you own": "in play"}, "Exhaust target Creature you own", "Exhaust target Creature you control"),
        ({"half": "rounded up"}, "Lose half of your gold", "Lose half your gold, rounded up"),
        (
            {"after looking": "from those"},
            "Look at an opponent's hand and discard a card",
            "Look at an opponent's hand and discard one of them",
        ),
        (
            {"bare bonus": "this card"},
            "When a Creature dies, +1 speed",
            "When a Creature dies, this gets +1 speed",
        ),
        (
            {"cards counted": "yours in play"},
            "Gain gold equal to number of your Creatures",
            "Gain gold equal to the number of Creatures you control",
        ),
    ],
)
def test_a_convention_says_what_is_left_out(conventions, terse, plainly):
    assert reasons(terse, READER)
    assert meaning(terse, under(conventions, DUEL)) == meaning(plainly, READER)


@pytest.mark.parametrize(
    "text",
    [
        "Creature +1 attack",
        "When Creature dies, draw a card",
        "Destroy Creatures",
        "Spring, Summer: +1 gold",
        "[In guard position] this gets +2 speed",
        "_After a heavy knockback._ Gain 1 gold.",
        "Each player reveals a card. If there are 3 or fewer cards revealed, gain 1 gold.",
        "Each opponent discards 3 cards. Gain 1 gold for every 2 cards discarded.",
        "Ability: draw a card",
        "Gain 3 health. (Cannot exceed 25.)",
        "Draw a card. Draw another card and put one back onto your deck.",
        "Gain 1 gold or 1 health. If this is exhausted, gain both.",
        "When this dies during an opponent's turn, that opponent discards a card",
        "Search your deck for a Penny and put it on top of your deck. Shuffle your deck.",
        "Search your deck for a Penny and a Creature. Put those cards on top of your deck.",
        "Discard a card, then destroy card",
        "Draw a card when a Creature dies, gain 1 gold",
        "Each opponent: lose 1 gold. Discard a card.",
        "Spring, Learned: +1 gold",
        "If you have 3 or more gold, draw a card; gain 1 health",
        "(gold) +2 health",
        "Gain 1 gold (Treasures +2 gold)",
        "+1 gold (passive)",
    ],
)
def test_what_may_mean_two_things_is_refused(text):
    assert reasons(text, READER)


@pytest.mark.parametrize(("noun", "answers", "left"), [("Beast", ("Cub",), "Bear Medic"), ("Beasts", (), "Bear")])
def test_the_plural_takes_in_all_that_tie(noun, answers, left):
    with arena(Spark=f"Destroy the {noun} with the lowest attack.") as at:
        at.put(at.rival.played, "Cub Bear Medic")
        at.play("Spark", *answers)
        assert names(at.rival.played) == left


def test_two_cards_in_play_change_sides():
    with arena(Spark="Swap a Beast you control with an enemy Beast.") as at:
        at.put(at.me.played, "Cub")
        at.put(at.rival.played, "Bear")
        at.play("Spark", 0)
        assert (names(at.me.played), names(at.rival.played)) == ("Bear", "Cub")


def test_the_heads_of_three_coins_are_binomial():
    games, heads = 400, [0] * 4
    for key in range(games):
        with workshop(Alpha="Flip 3 coins. +1 might for each heads.", key=key) as at:
            at.play("Alpha")
            heads[at.me.might] += 1
    for count, chance in zip(heads, (1 / 8, 3 / 8, 3 / 8, 1 / 8), strict=True):
        assert abs(count - games * chance) < 4 * (games * chance * (1 - chance)) ** 0.5


def test_in_a_game_for_two_the_opponents_next_turn_is_the_one_between_yours(tmp_path):
    (tmp_path / "game.py").write_text((HERE / "arena/game.py").read_text().replace("seats = 3", "seats = 2"))
    (tmp_path / "cards.csv").write_text(
        "name,type,attack,text\nCub,Beast,1,This gets +2 attack on your opponent's next turn.\n"
    )
    with position(tmp_path) as at:
        turns = at.game.turns()
        next(turns)
        cub = at.play("Cub")
        assert [cub.attack, *(next(turns) and cub.attack for _ in range(3))] == [1, 3, 1, 1]


def test_an_icon_may_be_a_line_break():
    reader = Reader(replace(VOCABULARY, icons=((" / ", "\n"), ("$", "coins"))))
    assert meaning("Pay 1 gold: draw a card. / 2$", reader) == meaning("Pay 1 gold: draw a card.\n+2 coins")


def test_a_game_may_say_that_a_bare_plural_is_ones_own_cards():
    yours = meaning("Creatures have +1 speed", under({"bare plural": "yours"}, DUEL))
    assert yours == meaning("Your Creatures have +1 speed", READER) != meaning("Creatures have +1 speed", READER)


def test_the_first_of_a_list_of_headings_is_not_a_gain():
    sets = Wording("condition", "has_gold", ("{n} gold",), ("me", "n"))
    reader = under({"no verb": "gain or pay"}, replace(VOCABULARY, wordings=(sets,)))
    assert reasons("1 gold, 2 gold: 3 points", reader)


@pytest.mark.parametrize("later", ["This gets +1 attack.", "Fade."])
def test_what_may_be_the_cards_own_is_not_taken_into_a_trigger_or_out_of_it(later):
    fade = Wording("keyword", "Fade", ("Fade",), means="Trash this.")
    reader = under({"get": "always", "later sentences": "inside"}, replace(DUEL, wordings=(*DUEL.wordings, fade)))
    assert "may belong to the trigger" in reasons(f"When a Creature dies, draw a card. {later}", reader)
    assert not reasons(f"When a Creature dies, draw a card.\n{later}", reader)
