"""Our search against OpenSpiel's in Connect Four: its speed, and its strength at an equal number of simulations."""

from collections.abc import Iterator

import numpy as np

from benchmarks import peers
from benchmarks.searcher import Searcher
from benchmarks.timing import Result, one_core, race

SIMULATIONS = 1000
DUEL_GAMES = 1500


def search() -> Iterator[Result]:
    searcher = Searcher("connect-four", SIMULATIONS)
    game, bot = peers.open_spiel_bot(SIMULATIONS, 1)
    opening = searcher.start()

    def ours(simulations: int) -> int:
        return SIMULATIONS * len([searcher.choose(opening) for _ in range(simulations // SIMULATIONS + 1)])

    def theirs(simulations: int) -> int:
        return SIMULATIONS * len([bot.step(game.new_initial_state()) for _ in range(simulations // SIMULATIONS + 1)])

    with one_core():
        our_rate, their_rate = race(ours, theirs)
    yield Result(
        "search speed / OpenSpiel's",
        f"{our_rate:,.0f} simulations/s; OpenSpiel {their_rate:,.0f}",
        our_rate / their_rate,
        at_least=5,
    )

    # New players, as the race has drawn on their streams for a time that differs from run to run.
    searcher, (_, bot) = Searcher("connect-four", SIMULATIONS), peers.open_spiel_bot(SIMULATIONS, 1)
    scores = []
    for number in range(DUEL_GAMES):
        position, state = searcher.start(), game.new_initial_state()
        while not state.is_terminal():
            column = searcher.choose(position) if state.current_player() == number % 2 else bot.step(state)
            position.apply(column)
            state.apply_action(column)
        scores.append((state.returns()[number % 2] + 1) / 2)
    score, error = np.mean(scores), np.std(scores) / DUEL_GAMES**0.5
    detail = f"we score {score:.1%} (standard error {error:.1%}) in {DUEL_GAMES} games at {SIMULATIONS} simulations"
    yield Result("search's wins / OpenSpiel's", detail, float(score / (1 - score)), at_least=1)
