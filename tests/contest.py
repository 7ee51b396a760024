"""A game whose win rates can be worked out: each seat adds its hero's strength and one card's bonus to a die."""

from enum import IntEnum
from typing import Annotated

from evenhand.simulate import kit
from evenhand.simulate.kit import Array, Int, column, jit

ROOM = 64


class Settings(kit.GameSettings):
    players: int = kit.setting(2, "How many play", low=2, high=4)
    sides: int = kit.setting(20, "Faces on the die", low=1, high=1000)
    scoring: str = kit.setting("high", "Whether the high or the low total wins")
    margin: int = kit.setting(0, "A lead under this is a draw", low=0, high=1000)


class Hero(kit.Component):
    strength: int = column("Added to its roll", low=-100, high=100)
    style: int = column("Tells heroes apart, and does nothing", 0, fixed=True)


class Card(kit.Component):
    bonus: int = column("Added to the roll of whoever draws it", low=-100, high=100)
    favours: str = column("The only hero that it works for", "")


class Ending(IntEnum):
    WON = 1
    DRAW = 2


class Rules(kit.GameRules):
    sides: Int
    sign: Int
    margin: Int
    cards: Int
    strength: Annotated[Array[Int], ROOM]
    bonus: Annotated[Array[Int], ROOM]
    favours: Annotated[Array[Int], ROOM]


class State(kit.GameState):
    totals: Annotated[Array[Int], 4]
    drawn: Annotated[Array[Int], 4]


def pack(settings, tables, rules):
    names, cards = [hero.name for hero in tables.of(Hero)], tables.of(Card)
    rules.sides, rules.margin, rules.cards = settings.sides, settings.margin, len(cards)
    rules.sign = 1 if settings.scoring == "high" else -1
    rules.strength.load(hero.strength for hero in tables.of(Hero))
    rules.bonus.load(card.bonus for card in cards)
    rules.favours.load(card.lookup("favours", names) if card.favours else -1 for card in cards)
    return kit.Layout(heroes=names, pieces=[kit.Piece(card) for card in cards])


@jit
def setup(state, rules, seats, dice):
    for seat in range(rules.players):
        card = state.drawn[seat] = kit.below(dice[0], rules.cards)
        works = rules.favours[card] in (-1, seats[seat].hero)
        state.totals[seat] = rules.strength[seats[seat].hero] + rules.bonus[card] * works


@jit
def options(state, rules, options):
    kit.offer(options, 0)


@jit
def apply(state, rules, action, dice):
    state.totals[state.seat] += kit.roll(dice[1], rules.sides)
    kit.pass_turn(state, rules)
    if state.seat == 0:
        state.ending = Ending.DRAW if abs(state.totals[0] - state.totals[1]) < rules.margin else Ending.WON


@jit
def holdings(state, rules, seat, held):
    held.taken[state.drawn[seat]] = True


@jit
def outcome(state, rules, results):
    for seat in range(rules.players):
        results[seat].score = state.totals[seat] * rules.sign
    if state.ending == Ending.WON:
        kit.highest_score_wins(results, rules.players)


GAME = kit.Game(
    title="Contest",
    settings=Settings,
    tables={"heroes": kit.Table(Hero, "Who plays", ROOM), "cards": kit.Table(Card, "What is drawn", ROOM)},
    rules=Rules,
    state=State,
    endings=Ending,
    streams=2,
    pack=pack,
    setup=setup,
    options=options,
    apply=apply,
    holdings=holdings,
    outcome=outcome,
)
