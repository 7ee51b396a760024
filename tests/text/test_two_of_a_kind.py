"""Phrases with two cards or two players, harms that go by their card, and cards picked by what they did."""

from dataclasses import replace

import pytest

from evenhand.simulate.base.errors import GameFault
from evenhand.simulate.script.text.reading.reader import Reader
from evenhand.simulate.script.text.saying import said
from evenhand.simulate.script.text.vocabulary import Wording
from evenhand.simulate.studies.packing import pack
from evenhand.strategies.seating import Seating
from tests.text.positions import arena, names, study_of
from tests.text.words import READER, VOCABULARY

FIGHT = Wording("phrase", "fight", ("{card} fights {second_card}",), ("me", "card", "second_card"))


def test_a_card_fights_another_and_never_itself():
    with arena() as at:
        bear, cub = at.put(at.me.played, "Bear"), at.put(at.rival.played, "Cub")
        wolf = at.put(at.rival.played, "Wolf")
        at.play("Brawl", "Wolf")
        assert (bear.wounds, wolf.wounds, cub.wounds) == (2, 3, 0)
        assert sorted(at.asked[-1][2]) == ["Cub", "Wolf"]


def test_with_no_second_card_nothing_is_done():
    with arena(Brawl="A Beast fights another Beast. If you do, gain 1 gold.") as at:
        bear = at.put(at.me.played, "Bear")
        at.play("Brawl")
        assert (bear.wounds, at.me.gold) == (0, 0)


@pytest.mark.parametrize(
    ("text", "wounds"),
    [
        ("This fights each enemy Beast.", (5, 1, 1)),
        ("Each enemy Beast deals 2 damage to this.", (4, 0, 0)),
        ("This deals damage equal to its attack to each other Beast.", (0, 1, 1)),
        ("Choose the enemy Beast with the highest attack. This fights it.", (3, 1, 0)),
        ("Choose the enemy Beast with the highest attack. Another enemy Beast fights it.", (0, 2, 3)),
    ],
)
def test_it_is_done_for_each_pair(text, wounds):
    with arena(Cub=text) as at:
        bear, wolf = at.put(at.rival.played, "Bear"), at.put(at.rival.played, "Wolf")
        assert (at.play("Cub").wounds, bear.wounds, wolf.wounds) == wounds


def test_one_player_does_it_to_another():
    with arena() as at:
        for me, gold in zip(at.players, (1, 2, 4), strict=True):
            me.gold = gold
        at.play("Levy", str(at.rival), str(at.me))
        assert [me.gold for me in at.players] == [3, 0, 4]
        assert str(at.rival) not in at.asked[-1][2]


def test_it_is_the_second_card_that_is_harmed():
    texts = {"Cub": "This takes no damage.", "Wolf": "This deals 2 more damage."}
    with arena(**texts) as at:
        cub, wolf = at.put(at.me.played, "Cub"), at.put(at.rival.played, "Wolf")
        bear = at.put(at.rival.played, "Bear")
        at.game.fight(at.me, cub, wolf)
        at.game.fight(at.me, wolf, bear)
        assert (cub.wounds, wolf.wounds, bear.wounds) == (0, 1 + 3, 2 + 2)


@pytest.mark.parametrize(
    ("yours", "theirs", "by_a_spell", "by_a_bear"),
    [
        ("Your Spells deal 1 more damage.", "", 3, 3),
        ("", "Your Spells deal 1 more damage.", 2, 3),
        ("", "Beasts deal 1 less damage.", 2, 2),
        ("Your other Beasts deal double damage.", "", 2, 6),
        ("Your Spells deal double damage. Whenever you would deal damage, deal 1 more instead.", "", 6, 4),
        ("", "You take 1 less damage from Beasts.", 2, 2),
        ("", "You can't be damaged by enemy Spells.", 0, 3),
        ("", "You take double damage from your Spells.", 2, 3),
        ("", "Increase damage taken from Spells by 3.", 5, 3),
        ("", "Reduce damage from each source by 2, to a minimum of 1.", 1, 1),
    ],
)
def test_a_harm_goes_by_the_card_that_it_comes_from(yours, theirs, by_a_spell, by_a_bear):
    with arena(Cub=yours, Wolf=theirs) as at:
        at.put(at.me.played, "Cub")
        at.put(at.rival.played, "Wolf")
        at.play("Spark", str(at.rival))
        assert 20 - at.rival.health == by_a_spell
        at.game.attack_with(at.me, at.put(at.me.played, "Bear"))
        assert 20 - at.rival.health == by_a_spell + by_a_bear


@pytest.mark.parametrize(("stunned", "health"), [(False, 18), (True, 15)])
def test_what_a_card_says_of_its_own_harm_holds_out_of_play(stunned, health):
    with arena(Spark="Deal 2 damage to each opponent. This deals 3 more damage if you are stunned.") as at:
        at.me.stunned = stunned
        at.play("Spark")
        at.game.hurt(at.me, 1, at.me)
        assert (at.rival.health, at.me.health) == (health, 19)


def test_cards_are_picked_by_what_they_did_in_this_turn():
    with arena(
        Spark="Destroy each Beast that attacked this turn.", Brawl="Destroy each Beast not played this turn."
    ) as at:
        turns = at.game.turns()
        bear, cub = at.put(at.me.played, "Bear"), at.put(at.me.played, "Cub")
        next(turns)
        at.game.attack_with(at.me, cub)
        next(turns)
        at.game.attack_with(at.me, bear)
        at.play("Spark")
        assert names(at.me.played) == "Cub"
        at.play("Ram")
        at.play("Brawl")
        assert names(at.me.played) == "Ram"


def test_a_card_in_a_shared_graveyard_is_still_its_players_when_it_is_destroyed():
    with arena() as at:
        at.put(at.rival.deck, "Cub Cub")
        at.put(at.rival.played, "Martyr Bear")
        at.play("Cull", "Bear")
        assert (at.me.gold, at.rival.gold) == (0, 1 + 2)
        at.play("Cull")
        assert (names(at.me.hand), names(at.rival.hand), at.rival.gold) == ("", "Cub", 3 + 2)


def test_the_target_is_chosen_once():
    with arena(Spark="Deal 2 damage to the target. The target gains 1 gold.") as at:
        at.play("Spark", str(at.rival))
        assert (at.rival.health, at.rival.gold) == (18, 1)


def test_both_cards_are_said_back():
    reader = Reader(replace(VOCABULARY, wordings=(FIGHT,)))
    assert said(reader.read("This fights another Creature.").effect, reader.vocabulary) == [
        'You do "this card fights 1 card [type Creature; not this one] of your choice from play".'
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("A Creature fights another Creature. Trash it.", "which card"),
        ("Each Creature you control fights an enemy Creature.", "a second of its own"),
        ("Each Creature fights each other Creature.", "a second of its own"),
        ("Your Creatures deal 1 more damage.", "a parameter called this"),
        ("You take 1 less damage from Creatures.", "a parameter called this"),
        ("Target Creature deals 1 more damage.", "this once, or last"),
    ],
)
def test_what_would_be_a_guess_is_refused(text, reason):
    reader = Reader(replace(VOCABULARY, wordings=(*READER.vocabulary.wordings, FIGHT)))
    assert reason in reader.read(text).refusals[0].reason


@pytest.mark.parametrize(
    ("pattern", "cure"),
    [("{card} fights {card}", "Another is {second_card}"), ("bite {second_card}", "a {card} before")],
)
def test_a_wrong_pattern_says_how_to_name_a_second_card(pattern, cure):
    with pytest.raises(GameFault, match=cure):
        Reader(replace(VOCABULARY, wordings=(replace(FIGHT, patterns=(pattern,)),)))


def test_compiled_code_plays_them_as_plain_python_does():
    study = study_of("arena")
    variants = [pack(replace(study.base, line_up=("random",)))]
    compiled, plain = (Seating(replace(study, variants=variants), mode=mode).simulation() for mode in (None, "python"))
    rows = [one.engine.play(one.matches[0], 1, 0, 40).rows.tolist() for one in (compiled, plain)]
    assert rows[0] == rows[1]
