"""Our search against OpenSpiel's in Connect Four: its speed, and its strength at an equal number of simulations."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks import peers
from benchmarks.timing import Result, one_core, race, simulation
from evenhand.simulate import slots
from evenhand.simulate.compiling import cache
from evenhand.simulate.compiling.marks import jit
from evenhand.simulate.engine import address_of
from evenhand.simulate.loop import Job, goes_on
from evenhand.simulate.play_records import Options
from evenhand.simulate.players import Desk
from evenhand.simulate.records import Int, Record, memory_of
from evenhand.simulate.stepping import Position
from evenhand.simulate.streams import Rng

SIMULATIONS = 1000
DUEL_GAMES = 600


class Move(Record):
    rng: Rng
    action: Int


@jit
def choose_once(job: Job, state: Any, rules: Any, desk: Desk, move: Move) -> None:
    options = Options()
    goes_on(state, rules, options, 1)
    move.action = slots.choose(state, rules, rules, options, job.players[0], move.rng, desk)


class Searcher:
    """Our compiled search, asked for one move at a time so that it can meet another program."""

    def __init__(self) -> None:
        played = simulation("connect-four", f"mcts:{SIMULATIONS}")
        self.engine, self.match = played.engine, played.matches[0]
        shapes = [Job, self.engine.game.state, self.engine.game.rules, Desk, Move]
        self._choose = cache.load_loop(self.engine.program(choose_once), shapes, "the search", checked=False)
        self._job, self._move = self.engine.job(self.match, 1, 0, 1), Move()

    def start(self) -> Position:
        return Position(self.engine, self.match, 1, 0)

    def choose(self, position: Position) -> int:
        memories = [*map(memory_of, (self._job, position.state, position.rules)), self.engine.desk(self.match).data]
        self._choose(*map(address_of, [*memories, memory_of(self._move)]))
        return self._move.action


def search() -> Iterator[Result]:
    searcher = Searcher()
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
