"""Rounds, a number of turns, and what comes each turn. The workshop has three players, and Ann starts."""

import pytest

from tests.text.positions import workshop
from tests.text.words import READER


def over_turns(text, look, turns=10, played_in=0):
    """What is seen in each turn. Ann resolves the text in one of them."""
    with workshop(Gamma=text) as at:
        at.table._answer = lambda *_: 0
        going, seen = at.game.turns(), []
        at.put(at.rival.played, "Delta")
        for turn in range(turns):
            next(going)
            if turn == played_in:
                at.play("Gamma")
            seen.append(look(at))
        return seen


@pytest.mark.parametrize(
    ("text", "mights"),
    [
        ("+2 might this round.", [0, 2, 2, 0, 0, 0, 0, 0, 0, 0]),
        ("Next round, you have +2 might.", [0, 0, 0, 2, 2, 2, 0, 0, 0, 0]),
        ("+2 might until the end of the next round.", [0, 2, 2, 2, 2, 2, 0, 0, 0, 0]),
        ("+2 might for 2 rounds.", [0, 2, 2, 2, 2, 2, 0, 0, 0, 0]),
        ("+2 might for the next 2 turns.", [0, 2, 2, 2, 2, 2, 2, 0, 0, 0]),
        ("+2 might during your next two turns.", [0, 0, 0, 2, 0, 0, 2, 0, 0, 0]),
        ("+2 might next turn.", [0, 0, 0, 2, 0, 0, 0, 0, 0, 0]),
    ],
)
def test_a_level_is_higher_for_so_long(text, mights):
    assert over_turns(text, lambda at: at.me.might, played_in=1) == mights


@pytest.mark.parametrize(
    ("text", "coins"),
    [
        ("+1 coin each turn.", [0, 0, 0, 1, 1, 1, 2, 2, 2, 3]),
        ("Gain 1 coin for the next 2 turns.", [0, 0, 0, 1, 1, 1, 2, 2, 2, 2]),
        ("Gain 1 coin per turn for 2 turns.", [0, 0, 0, 1, 1, 1, 2, 2, 2, 2]),
        ("At the end of each of your next 2 turns, +1 coin.", [0, 0, 0, 0, 1, 1, 1, 2, 2, 2]),
        ("Gain 2 coins now and 1 more next turn.", [2, 2, 2, 3, 3, 3, 3, 3, 3, 3]),
        ("End of turn: +1 coin. +1 coin.", [0, 2, 2, 2, 4, 4, 4, 6, 6, 6]),
        ("At the start of each round, +1 coin.", [0, 0, 0, 1, 1, 1, 2, 2, 2, 3]),
        ("At the end of this round, +1 coin.", [0, 0, 0, 1, 1, 1, 1, 1, 1, 1]),
        ("At the end of the next round, +1 coin.", [0, 0, 0, 0, 0, 0, 1, 1, 1, 1]),
    ],
)
def test_a_stock_comes_at_its_times(text, coins):
    assert over_turns(text, lambda at: at.me.coins) == coins


@pytest.mark.parametrize(
    ("text", "look", "seen"),
    [
        ("Stun an opponent for 2 turns.", lambda at: at.rival.stunned, "TTTTTFF"),
        ("An opponent is stunned until their next turn.", lambda at: at.rival.stunned, "TFFFFFF"),
        ("Your opponents can't draw next turn.", lambda at: not at.game.can_draw(at.rival), "FTFFFFF"),
        ("Enemy Creatures can't attack next turn.", lambda at: not at.game.can_attack(at.rival.played.top), "FTFFFFF"),
        ("Tap an enemy Creature for one turn.", lambda at: at.rival.played.top.tapped, "TTFFFFF"),
        ("This round, threat is increased by 1.", lambda at: at.game.threat, "TTTFFFF"),
    ],
)
def test_a_status_or_a_ban_goes_by_the_turns_of_whoever_bears_it(text, look, seen):
    assert "".join("FT"[one] for one in over_turns(text, look, 7)) == seen


def test_another_player_may_be_given_something_to_do_in_their_turns():
    text = "An opponent loses 2 health at the start of each of their next 2 turns."
    seen = over_turns(text, lambda at: (at.me.health, at.rival.health), 8)
    assert seen == [(10, health) for health in (10, 8, 8, 8, 6, 6, 6, 6)]


@pytest.mark.parametrize(
    ("text", "uses"),
    [
        ("Once per round: +1 coin.", [1, 0, 0, 1]),
        ("Twice per turn: +1 coin.", [2] * 4),
        ("You may gain 1 coin each turn.", [1, 0, 0, 1]),
    ],
)
def test_an_ability_has_its_limit(text, uses):
    assert over_turns(text, lambda at: sum(at.me.use_ability() for _ in range(4)), 4) == uses


def test_a_round_is_once_round_the_table_whoever_starts_misses_a_turn_or_takes_another():
    with workshop(Gamma="End of round: +1 coin.", Alpha="Take an extra turn.", Beta="Skip a turn.") as at:
        at.put(at.me.played, "Gamma")
        going, seen = at.game.turns(first=at.rival), []
        for turn in range(8):
            me = next(going)
            seen.append((me.seat, at.me.coins))
            if turn < 2:
                at.play(("Alpha", "Beta")[turn], me=at.rival)
        assert seen == [(2, 0), (2, 0), (3, 0), (1, 0), (3, 1), (1, 1), (2, 2), (3, 2)]


@pytest.mark.parametrize(
    "text",
    [
        "+2 attack for 2 turns.",
        "Lose 1 health for the next 3 turns.",
        "Bury your deck for the next 2 turns.",
        "+1 attack each turn.",
        "An opponent loses 1 gold this round.",
        "Take no damage.",
        "You take no damage next turn.",
        "Each player draws a card each turn.",
        "At end of turn, +1 coin.",
        "+1 coin for the next 500 turns.",
        "An opponent gives you 1 gold at the start of their next turn.",
    ],
)
def test_a_time_that_games_mean_in_different_ways_is_refused(text):
    assert READER.read(text).refusals
