"""Snakes and Ladders. Pieces start at 0, never meet, and take one jump at most after a move."""

from enum import IntEnum
from typing import Annotated, ClassVar

from evenhand.simulate import kit
from evenhand.simulate.kit import MAX_SEATS, Array, Dice, Int, Options, Scene, SeatResult, Seats, Short, jit, setting

MAX_SQUARES = 2000


class Overshoot(IntEnum):
    STAY = 0
    BOUNCE = 1
    WIN = 2


class Settings(kit.GameSettings):
    players: int = setting(2, "How many play", low=1, high=MAX_SEATS)
    squares: int = setting(100, "The number of the last square", low=1, high=MAX_SQUARES)
    sides: int = setting(6, "Faces on the die", low=1, high=1000)
    overshoot: Overshoot = setting(Overshoot.STAY, "What a roll past the last square does")


class Jump(kit.Row):
    KEY: ClassVar[tuple[str, ...]] = ("start",)

    start: int = kit.column("The foot of a ladder or the head of a snake", low=1, header="from", fixed=True)
    end: int = kit.column("Where it leads", low=0, header="to", fixed=True)


class Ending(IntEnum):
    FINISH = 1


class Rules(kit.GameRules):
    squares: Int
    sides: Int
    overshoot: Int
    leads_to: Annotated[Array[Short], MAX_SQUARES + 1]


class State(kit.GameState):
    square: Annotated[Array[Int], MAX_SEATS]
    rolled: Int


def pack(settings: Settings, tables: kit.Tables, rules: Rules) -> kit.Layout:
    rules.squares, rules.sides, rules.overshoot = settings.squares, settings.sides, settings.overshoot
    rules.leads_to.load(range(settings.squares + 1))
    for jump in tables.of(Jump):
        if jump.start >= settings.squares:
            raise jump.problem("from", f"a jump must start before the last square, which is {settings.squares}.")
        if jump.end > settings.squares:
            raise jump.problem("to", f"{jump.end} is past the last square, which is {settings.squares}.")
        rules.leads_to[jump.start] = jump.end
    return kit.Layout(max_steps=10_000 * settings.players)


@jit
def setup(state: State, rules: Rules, seats: Seats, dice: Dice) -> None:
    pass


@jit
def options(state: State, rules: Rules, options: Options) -> None:
    kit.offer(options, 0)


@jit
def apply(state: State, rules: Rules, action: int, dice: Dice) -> None:
    state.rolled = kit.roll(dice[state.seat], rules.sides)
    square = state.square[state.seat] + state.rolled
    if square > rules.squares:
        if rules.overshoot == Overshoot.STAY:
            kit.pass_turn(state, rules)
            return
        square = max(2 * rules.squares - square, 0) if rules.overshoot == Overshoot.BOUNCE else rules.squares
    state.square[state.seat] = rules.leads_to[square]
    if state.square[state.seat] == rules.squares:
        state.ending = Ending.FINISH
    kit.pass_turn(state, rules)


@jit
def standing(state: State, rules: Rules, seat: int) -> float:
    return state.square[seat]


@jit
def outcome(state: State, rules: Rules, results: Array[SeatResult]) -> None:
    for seat in range(rules.players):
        results[seat].score = state.square[seat]
        results[seat].win = state.square[seat] == rules.squares


def narrate(before: State, action: int, after: State, scene: Scene[Rules]) -> str:
    start, end = before.square[before.seat], after.square[before.seat]
    return f"{scene.players[before.seat]} rolls {after.rolled} and goes from {start} to {end}."


GAME = kit.Game(
    title="Snakes and Ladders",
    settings=Settings,
    tables={"jumps": kit.Table(Jump, "The snakes and ladders (Althoen, King and Schilling, 1993)", source="public")},
    rules=Rules,
    state=State,
    endings=Ending,
    streams=MAX_SEATS,
    pack=pack,
    setup=setup,
    options=options,
    apply=apply,
    standing=standing,
    outcome=outcome,
    narrate=narrate,
)
