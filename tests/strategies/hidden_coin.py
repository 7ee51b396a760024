"""One player guesses a coin: one already tossed under a cup, or one that is tossed after the guess."""

from enum import IntEnum

from evenhand.simulate import kit
from evenhand.simulate.kit import jit


class Settings(kit.GameSettings):
    players: int = kit.setting(1, "How many play", low=1, high=1)
    coin: int = kit.setting(0, "0 is under a cup, 1 is tossed later, 2 lies open", low=0, high=2)


class Rules(kit.GameRules):
    coin: kit.Int


class State(kit.GameState):
    face: kit.Int


class Ending(IntEnum):
    RIGHT = 1
    WRONG = 2


def pack(settings, tables, rules):
    rules.coin = settings.coin
    return kit.Layout()


@jit
def setup(state, rules, seats, dice):
    state.face = kit.below(dice[0], 2)


@jit
def options(state, rules, options):
    kit.offer(options, 0)
    kit.offer(options, 1)


@jit
def apply(state, rules, guess, dice):
    face = kit.below(dice[0], 2) if rules.coin == 1 else state.face
    state.ending = Ending.RIGHT if guess == face else Ending.WRONG


@jit
def redeal(state, rules, seat, rng):
    if rules.coin == 0:
        state.face = kit.below(rng, 2)


@jit
def outcome(state, rules, results):
    results[0].win = state.ending == Ending.RIGHT


GAME = kit.Game(
    title="Hidden coin",
    settings=Settings,
    rules=Rules,
    state=State,
    endings=Ending,
    pack=pack,
    setup=setup,
    options=options,
    apply=apply,
    redeal=redeal,
    outcome=outcome,
)
