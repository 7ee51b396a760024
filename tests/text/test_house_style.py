"""A game's conventions, and marks that cover several wordings."""

import random
from contextlib import contextmanager
from dataclasses import replace

import pytest

from evenhand.simulate.base.errors import GameFault
from evenhand.simulate.script.library.bridge import RuleError
from evenhand.simulate.script.text.conventions import fault_in
from evenhand.simulate.script.text.marks import phrase
from evenhand.simulate.script.text.reading.reader import Reader
from evenhand.simulate.script.text.saying import said
from evenhand.simulate.script.text.vocabulary import Wording
from evenhand.simulate.studies.packing import pack
from evenhand.strategies.seating import Seating
from tests.text.positions import names, position, study_of
from tests.text.words import READER, VOCABULARY, meaning, under

AT_ONCE = [
    ("Bend the price up 2. Move price down by 1.", [], (3, 0, 1)),
    ("Move the price up or down by 2.", [1], (3, 0, -2)),
    ("Plant 3 trees. Plant another tree. Plant a tree.", [], (3, 4, 0)),
    ("Poor: +2 gold. +1 wood.\nRich: +1 wood.\nPoor: +9 gold.", [], (5, 2, 0)),
    ("+1 wood. Rich: +3 wood instead.", [], (3, 1, 0)),
    ("Big Finish: +1 gold. +1 wood for each of your purses.", [], (4, 2, 0)),
    ("If you have 2 gold, +1 wood.", [], (3, 1, 0)),
    ("+1 gold and +1 wood if you have 9 gold.", [], (4, 0, 0)),
    ("Gain 1 gold and 1 wood for each Treasure.", [], (4, 0, 0)),
    ("1 wood per Action. If you have no cards: 2 gold.", [], (5, 1, 0)),
    ("Take 1 gold from all enemies. Target loses 1 gold. Steal 5 gold from the target.", [0], (6, 0, 0)),
]
LASTING = [
    "Morning phase: +1 gold. Plant a tree.",
    "During your evening phase, if you have 3 gold, bend the price down 1.",
    "Your Creatures get +1/+1 and Tall.\nFarewell: +2 wood.",
    "Whenever a player plants a tree, +1 gold. +1 speed until your next morning phase.",
    "Play when an opponent plays a Creature. Take control of it. +1 gold.",
    "+2 speed for 2 turns. Enemy Creatures can't march this round.",
    "2 gold -> 1 wood\nEnd of round: +1 gold.",
    "On your turn, you may draw up to your hand size.",
    "Each player passes a card to the right. +1 gold at end of turn.",
    "Whenever you move the price up, +1 wood.\nThis round, the price is increased by 2.",
]


@contextmanager
def parade(**texts):
    with position("parade", {f"cards.{name}.text": text for name, text in texts.items()}) as at:
        for me in at.players:
            me.gold = 3
        yield at


@pytest.mark.parametrize(("text", "answers", "numbers"), AT_ONCE)
def test_a_text_is_read_as_its_game_would_have_it(text, answers, numbers):
    with parade(Alpha=text) as at:
        at.play("Alpha", *answers)
        assert (at.me.gold, at.me.wood, at.game.price) == numbers


def test_one_mark_covers_every_phase_by_any_of_its_names():
    texts = {"Gamma": "Morning phase: +1 gold. +1 gold.\nEach evening phase, +1 wood."}
    texts["Alpha"] = "+2 speed until the start of your next morning phase.\nDuring your next evening phase, +5 wood."
    with parade(**texts) as at:
        at.play("Gamma")
        at.play("Alpha")
        seen = []
        for me, name in ((at.rival, "morning"), (at.me, "evening"), (at.me, "morning"), (at.me, "evening")):
            at.game.phase(me, name)
            seen.append((at.me.gold, at.me.wood, at.me.speed))
        assert seen == [(3, 0, 2), (3, 6, 2), (5, 6, 0), (5, 7, 0)]
        with pytest.raises(RuleError, match="It has morning, evening"):
            at.game.phase(at.me, "noon")


def test_a_round_ends_where_the_script_says_and_a_count_of_turns_starts_where_it_says():
    with parade(Alpha="+1 speed this round. +2 speed for 2 turns. +1 gold at the end of this round.") as at:
        turns, seen = at.game.turns(), []
        for turn in range(7):
            next(turns)
            if turn == 0:
                at.play("Alpha")
            seen.append(at.me.speed)
        at.game.close_round()
        assert (seen, at.me.speed, at.me.gold) == ([3, 3, 3, 3, 1, 1, 1], 0, 4)


def test_a_heading_is_about_its_own_card_and_each_word_of_a_slot_is_a_mark_of_its_own():
    with parade(Gamma="Farewell: +2 wood.", Alpha="Your Creatures get +1/+2 and Tall.\nCreatures can't sing.") as at:
        at.play("Alpha")
        gamma, delta = at.put(at.me.played, "Gamma"), at.put(at.me.played, "Delta")
        assert (gamma.attack, gamma.health, gamma.has("Tall"), gamma.has("Loud")) == (3, 4, True, False)
        assert (at.game.may(gamma, "march"), at.game.may(gamma, "sing")) == (True, False)
        assert [at.game.retire(at.me, card) or at.me.wood for card in (delta, gamma)] == [0, 2]


def test_a_phrase_that_could_not_be_done_is_no_event():
    with parade(Gamma="Whenever you plant a tree, +1 gold.", Alpha="Plant 6 trees.") as at:
        at.play("Gamma")
        at.play("Alpha")
        assert (at.me.wood, at.me.gold) == (4, 7)


@pytest.mark.parametrize(("answer", "played", "gold"), [(0, "Gamma Beta", 4), ("nothing", "", 3)])
def test_a_card_may_be_played_in_answer_to_an_event(answer, played, gold):
    with parade(Beta="Play when an opponent plays a Creature. Take control of it. +1 gold.") as at:
        at.put(at.me.hand, "Beta")
        at.play("Alpha", me=at.rival)
        at.play("Gamma", answer, me=at.rival)
        assert (names(at.me.played), at.me.gold) == (played, gold)


def test_a_price_and_a_word_on_your_turn_make_abilities():
    with parade(Gamma="2 gold -> 1 wood", Delta="On your turn, you may draw up to your hand size.") as at:
        at.put(at.me.deck, "Penny Penny Penny Penny")
        at.play("Gamma")
        at.play("Delta")
        assert [at.use("Gamma"), at.use("Delta"), at.use()] == [True, True, False]
        assert (at.me.gold, at.me.wood, len(at.me.hand)) == (1, 1, 3)


@pytest.mark.parametrize(
    ("doubt", "answer", "text", "plain"),
    [
        ("later sentences", "apart", "When you buy a card, +1 coin. +1 buy.", "When you buy a card, +1 coin.\n+1 buy."),
        (
            "last words",
            "whole sentence",
            "+1 coin and +1 buy if you are wounded",
            "If you are wounded, +1 coin, +1 buy",
        ),
        ("get", "once", "Your Creatures get +1 attack.", "Give your Creatures +1 attack."),
        ("get", "always", "When played, your Creatures get +1 attack.", "Give your Creatures +1 attack."),
        ("have 3", "exactly", "If you have 3 gold, +1 buy.", "If you have exactly 3 gold, +1 buy."),
        ("cards counted", "all you own", "+1 coin per Treasure.", "+1 coin per Treasure you own."),
        ("end of turn", "every time", "+1 coin at end of turn.", "At the end of your turn, +1 coin."),
        ("for 2 turns", "after this one", "+1 attack for 2 turns.", "+1 attack for the next 2 turns."),
        ("enemy", "card", "Trash an ally. Trash an enemy.", "Trash a friendly card. Trash an enemy card."),
        ("bare bonus", "this card", "+1 cost while you are wounded.", "This has +1 cost while you are wounded."),
    ],
)
def test_a_convention_settles_its_doubt(doubt, answer, text, plain):
    assert meaning(text, under({doubt: answer})) == meaning(plain)
    assert READER.read(text).refusals or text.startswith("When played")


def test_a_convention_does_not_settle_what_follows_a_heading_that_may_be_a_moment():
    with parade() as at:
        assert at.table.box.texts.reader.read("Fanfare: Your Creatures get +1 attack.").refusals


def test_a_keyword_for_a_status_makes_any_state_last():
    mark = Wording("keyword", "play face up", ("play face up",), means="become exposed")
    reader = Reader(replace(VOCABULARY, statuses=("exposed",), wordings=(mark,)))
    assert said(meaning("Each opponent must play face up for 2 turns.", reader), reader.vocabulary) == [
        "In turn, for each opponent (player A):",
        '  "exposed" is true of player A until that player\'s next 2 turns have ended.',
    ]


def test_a_sacrifice_is_of_ones_own_cards():
    reader = Reader(replace(VOCABULARY, wordings=(Wording("phrase", "give_up", ("sacrifice {card}",), ("card",)),)))
    assert meaning("Sacrifice a Creature.", reader) == meaning("Sacrifice a Creature you control.", reader)


def test_an_unknown_convention_and_a_pattern_of_too_many_wordings_are_the_scripts_faults():
    assert fault_in({"gets": "always"}) == '"gets" is unknown. Did you mean "get"?'
    assert fault_in({"get": "allways"}) == '"allways" is no answer to "get". Did you mean "always"?'
    with pytest.raises(GameFault, match="more than 256 wordings"):
        phrase("(a|b) " * 40).spelt_out()


def test_compiled_code_plays_them_as_plain_python_does():
    study, variants = study_of("parade"), []
    for number, text in enumerate(LASTING):
        chance = random.Random(number)
        texts = [text, *chance.sample(LASTING, 2), *(one for one, _, _ in chance.sample(AT_ONCE, 2))]
        cards = chance.sample(["Alpha", "Beta", "Gamma", "Delta", "Penny"], 5)
        cells = {f"cards.{name}.text": text for name, text in zip(cards, texts, strict=True)}
        variants.append(pack(replace(study.base.vary(cells), line_up=("random",))))
    compiled, plain = (Seating(replace(study, variants=variants), mode=mode).simulation() for mode in (None, "python"))
    for fast, slow in zip(compiled.matches, plain.matches, strict=True):
        rows = compiled.engine.play(fast, 1, 0, 4).rows.tolist()
        assert rows == plain.engine.play(slow, 1, 0, 4).rows.tolist(), fast.packed.variant.changes
