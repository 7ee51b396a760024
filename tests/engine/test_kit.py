from collections import Counter
from typing import Annotated

import pytest
from scipy import stats

from evenhand.simulate import kit


class Piles(kit.Record):
    hand: Annotated[kit.Array[kit.Tiny], 3]
    deck: Annotated[kit.Array[kit.Tiny], 3]
    discards: Annotated[kit.Array[kit.Tiny], 3]


class Results(kit.Record):
    seats: Annotated[kit.Array[kit.SeatResult], 4]


def test_a_draw_picks_each_card_left_with_the_same_chance():
    piles, rng, drawn = Piles(), kit.Rng(), Counter()
    for _ in range(4_000):
        piles.deck.load([1, 0, 3])
        drawn[kit.draw(piles.deck, rng)] += 1
    assert set(drawn) == {0, 2}
    assert stats.binomtest(drawn[0], 4_000, 1 / 4).pvalue > 1e-4


def test_an_empty_deck_is_refilled_from_the_discards_until_there_are_none():
    piles, rng = Piles(), kit.Rng()
    piles.discards.load([0, 2, 0])
    for _ in range(3):
        kit.draw_into(piles.hand, piles.deck, piles.discards, rng)
    assert (list(piles.hand), list(piles.deck), list(piles.discards)) == ([0, 2, 0], [0, 0, 0], [0, 0, 0])


def test_a_redrawn_hand_keeps_its_size_and_loses_no_card():
    piles, rng, hands = Piles(), kit.Rng(), set()
    piles.hand.load([2, 0, 0])
    piles.deck.load([0, 1, 1])
    for _ in range(100):
        kit.redraw(piles.hand, piles.deck, rng)
        assert [held + left for held, left in zip(piles.hand, piles.deck, strict=True)] == [2, 1, 1]
        hands.add(tuple(piles.hand))
    assert hands == {(2, 0, 0), (1, 1, 0), (1, 0, 1), (0, 1, 1)}


def test_level_seats_share_the_win():
    results = Results().seats
    for result, score in zip(results, [5, -2, 5, 99], strict=True):
        result.score = score
    kit.highest_score_wins(results, 3)
    assert [result.win for result in results] == [0.5, 0, 0.5, 0]


@pytest.mark.parametrize(("values", "error"), [([1, 128], OverflowError), ([1.5], TypeError), ([0] * 4, IndexError)])
def test_an_array_refuses_what_does_not_fit(values, error):
    with pytest.raises(error, match="hand"):
        Piles().hand.load(values)


def test_the_contract_page_names_all_of_the_kit(request):
    page = (request.config.rootpath / "docs" / "game-contract.md").read_text(encoding="utf-8")
    assert [name for name in kit.__all__ if name not in page] == []
