import random
from functools import cache
from pathlib import Path

import polars as pl
import pytest

from benchmarks.searcher import Searcher
from evenhand import open_run, run
from tests.playing import assert_mean, play
from tests.studies import write_study

ROWS = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}]
LINES = [*ROWS, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]


@cache
def minimax(mine, theirs):
    """What each free square is worth to the player who is to move: 1, 0 or -1."""

    def worth(marks):
        return 1 if any(line <= marks for line in LINES) else -max(minimax(theirs, marks).values(), default=0)

    return {square: worth(mine | {square}) for square in range(9) if square not in mine | theirs}


def test_search_hardly_ever_loses_tic_tac_toe_to_perfect_play():
    searcher, chance, games, losses = Searcher("tic-tac-toe", 2_000), random.Random(1), 400, 0
    for number in range(games):
        position, marks = searcher.start(), [frozenset(), frozenset()]
        while position.options():
            seat = position.state.seat
            worth = minimax(marks[seat], marks[1 - seat])
            perfect = chance.choice([square for square in worth if worth[square] == max(worth.values())])
            square = searcher.choose(position) if seat == number % 2 else perfect
            marks[seat] |= {square}
            position.apply(square)
        losses += position.results()[1 - number % 2].win
    assert losses / games < 0.01


def score(game, games, mine, theirs):
    wins = play(game, games, strategy=f"{mine},{theirs}").filter(pl.col("strategy") == mine)["win"]
    return wins.mean(), wins.std() / games**0.5


def test_search_beats_random_at_connect_four():
    assert score("connect-four", 1_000, "mcts:200", "random")[0] > 0.97


@pytest.mark.parametrize(("game", "more", "less"), [("connect-four", 300, 30), ("pig", 100, 4)])
def test_a_larger_budget_plays_better(game, more, less):
    rate, error = score(game, 300, f"mcts:{more}", f"mcts:{less}")
    assert rate > 0.5 + 4 * error


def test_a_heuristic_can_guide_the_rollouts():
    rate, error = score("connect-four", 600, "mcts:50+rollout=careful", "mcts:50")
    assert rate > 0.5 + 4 * error


def test_search_sees_neither_a_hidden_coin_nor_the_next_toss(tmp_path):
    study = write_study(tmp_path, f"game = '{Path(__file__).with_name('hidden_coin.py')}'")
    rows = open_run(run(study, games=20_000, settings={"coin": [0, 1, 2]}, strategy="mcts:20", out=tmp_path / "run"))
    assert_mean(rows.filter(coin=0)["win"], 0.5)
    assert_mean(rows.filter(coin=1)["win"], 0.5)
    assert rows.filter(coin=2)["win"].mean() == 1
