"""A text does what a direct reading of its effect does, however it is worded, and compiled as in plain Python."""

import copy
import os
import random
from dataclasses import replace

from evenhand.simulate.studies.packing import pack
from evenhand.strategies.seating import Seating
from tests.text.effects import CARDS, Model, Seat, WholeText
from tests.text.positions import position, study_of

EFFECTS = int(os.environ.get("EVENHAND_EFFECTS", 120))
WORDINGS = 3
#: The kinds of effect that are not built at random.
OTHERS = [
    "Gain 3 health until your next turn. Deal 2 damage to each player.",
    "Flip 3 coins. +1 might for each heads. Remove all wounds from each Creature. Gain that much gold.",
    "Whenever you play a Treasure, deal 1d3 damage to an opponent.",
    "Once per turn, when you take damage, draw a card. Then put 1 poison counter on this.",
    "Your other Creatures have +2 attack and Ward.\nYou have +1 might for each Creature you control.",
    "Prevent the next 2 damage. Until your next turn, Actions cost 1 more.",
    "Prevent all health you would lose until your next turn. +2 gold this turn.",
    "Copy a card costing 2 or less in your discard pile. Mill 1.",
    "Move up to 2 spaces. Each adjacent opponent discards a card at random. Blight a Forest.",
    "Look at the top 3 cards of your deck. You may trash one of them. Put the rest back in any order.",
    "Flip a coin. If heads, take an extra turn. Otherwise, the player with the most gold skips their next turn.",
    "Give the Creature with the highest cost +1 attack. Return an enemy Treasure to its owner's hand.",
    "If you are wounded, gain coins equal to the number of wounds you have. Shuffle this into your deck.",
    "At the start of your turn, each opponent loses 1 health unless they pay 1 coin.",
    "You may play a non-Action card from your hand twice. Steal a random card from a random opponent.",
    "Once per turn, you may pay 1 gold to draw a card.\nChannel: Stun an opponent. Gain 1 coin.",
    "If another Creature would die, you may pay 1 health to put it into its owner's hand instead.",
    "Destroy a card in play. Each Creature in this lane takes 2 damage. Heal 1 wound from each dying Creature.",
    "Each opponent can't play Treasures during their next turn. Creatures can't attack until your next turn.",
    "This can't be targeted. You take 1 less damage. Whenever you would gain gold, gain twice as much instead.",
    "At the start of your turn, +2 energy for each Action you have played this turn, then double your energy.",
    "While this is in your hand, whenever an opponent plays an Action, you may reveal this to gain 1 coin.",
    "Play only if you have 3 or more gold. Reveal cards from your deck until you reveal a Creature. Discard the rest.",
    "Move 1d2 spaces. The nearest opponent loses 1 gold for each adjacent Forest. You deal double damage this turn.",
    "Until the end of your next turn, your opponents cannot draw cards. If you played a Treasure this turn, +1 coin.",
    "Up to 2 opponents lose 1 gold. The next Creature you play costs 2 less. Tap each card within 1 space.",
    "Whenever you take damage during an opponent's turn, deal 1 damage to each card in a Forest for each coin.",
    "Roll a die. Deal that much damage to a Creature. Lose 2 health. Each opponent loses that much gold.",
    "Until your next turn, your Creatures have +1 attack as long as you have 4 or more gold.",
    "Holder gains +2 attack while tapped.\nWhen you take 2-3 damage, mine 1 coin and 1 gold.",
    "Gain 2 might until you take damage. Target all opponents ahead of you, they lose 1 gold. The host draws a card.",
    "When you end your turn with 3 or more gold, +1 coin if next to a Treasure.",
    "Stun an opponent for 2 turns. Tap target Creature until the end of the round. Gain 1 coin for the next 2 turns.",
    "End of round: +1 coin.\nOnce per round, you may pay 1 gold to swap hands with an opponent.",
    "Each player passes a card to the left. An opponent discards a card of your choice. +2 threat this round.",
    "Creatures cost you 2 less (minimum 1).\nWhen this is destroyed, your neighbours lose 1 gold next turn.",
    "Whenever an opponent is dealt damage, they lose 1 coin.\nDeal 1 damage to an opponent, or 3 if you are wounded.",
    "Enemy Creatures can't attack next turn. Destroy any number of your Treasures. Gain that much gold.",
    "You may discard up to two cards. If you discard two, swap your hand and your discard pile. Steal a random card.",
]


def start(chance):
    def seat():
        numbers = {name: chance.randint(0, 5) for name in ("coins", "gold", "health")}
        # The deck never runs out, as a shuffle has no direct reading.
        return Seat(numbers, chance.choices(list(CARDS), k=40), chance.choices(list(CARDS), k=chance.randint(0, 5)))

    return Model([seat() for _ in range(3)], chance.random() < 0.7, chance.randrange(6))


def played(text, model):
    def named(pile):
        return [str(card.name) for card in pile]

    with position("workshop", {"cards.Alpha.text": text}, model.decide) as at:
        for me, seat in zip(at.players, model.seats, strict=True):
            vars(me).update(seat.numbers)
            at.put(me.deck, " ".join(seat.deck))
            at.put(me.hand, " ".join(seat.hand))
        at.play("Alpha")
        seats = [
            Seat({name: getattr(me, name) for name in seat.numbers}, named(me.deck), named(me.hand), named(me.discard))
            for me, seat in zip(at.players, model.seats, strict=True)
        ]
        return replace(model, seats=seats, trash=named(at.game.trash))


def outcome(model):
    return [(seat.numbers, seat.deck, sorted(seat.hand), sorted(seat.discard)) for seat in model.seats], sorted(
        model.trash
    )


def test_every_wording_of_an_effect_does_what_a_direct_reading_does():
    for number in range(EFFECTS):
        chance = random.Random(number)
        effect, before = WholeText(chance), start(chance)
        effect.do(after := copy.deepcopy(before))
        for loose in [False] * WORDINGS + [True]:
            text = effect.words(chance, loose)
            assert outcome(played(text, before)) == outcome(after), text


def test_compiled_code_plays_any_texts_as_plain_python_does_with_nothing_compiled_again():
    study = study_of("workshop")
    variants = []
    for number in range(max(EFFECTS // 15, len(OTHERS))):
        chance = random.Random(number)
        others = [OTHERS[number % len(OTHERS)], *chance.sample(OTHERS, 2)]
        texts = [*others, *(WholeText(chance).words(chance) for _ in range(3))]
        cells = {f"cards.{name}.text": text for name, text in zip(chance.sample(list(CARDS), 6), texts, strict=True)}
        cells["heroes.Ann.power"] = "At the end of your turn, +1 coin for each opponent within 1 space."
        variants.append(pack(replace(study.base.vary(cells), line_up=("random",))))
    compiled, plain = (Seating(replace(study, variants=variants), mode=mode).simulation() for mode in (None, "python"))
    for fast, slow in zip(compiled.matches, plain.matches, strict=True):
        rows = compiled.engine.play(fast, 1, 0, 4).rows.tolist()
        assert rows == plain.engine.play(slow, 1, 0, 4).rows.tolist(), fast.packed.variant.changes
