"""How many: numbers, dice, what is counted after "for each", and comparisons."""

from evenhand.simulate.script.text.grammar.cards import Bound, is_by_deeds, placed
from evenhand.simulate.script.text.grammar.rules import rule, words
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.tree import (
    IT,
    THE_ACTOR,
    UNBOUNDED,
    Amount,
    Cards,
    Comparison,
    Term,
    Who,
    Zone,
    replace,
)
from evenhand.simulate.script.text.vocabulary import PileName

THAT_MANY = Amount(term=Term("many"))
THE_ROLL = Amount(term=Term("rolled"))
MOST_DICE = 100
X = Amount(term=Term("x"))

words("count", {"a": Amount(1), "that (many|much)": THAT_MANY, "x": X})
words("count", {"(twice|double) that (many|much)": replace(THAT_MANY, times=2)})
words("rounding", {"[,] (rounded|round|rounding) down": False, "[,] (rounded|round|rounding) up": True})
words(
    "amount", {"that (many|much|number|amount)": THAT_MANY, "the (result|roll|number rolled|total)|your roll": THE_ROLL}
)
words("tally", {"heads [flipped]": Term("rolled", "handful of coins")})
words("more or less", {"more|greater|higher": ">", "less|fewer|lower": "<"})
words("than", {"(more|greater|higher) than": ">", "(less|fewer|lower) than": "<", "the same as": "=="})
words("most or least", {"most|highest|greatest": 1, "least|fewest|lowest": -1})


@rule("count", "{number}")
@rule("amount", "{number}")
def _number(parse: Parse, number: int) -> Amount:
    return Amount(number)


@rule("count", "{number} x")
def _multiple_of_x(parse: Parse, number: int) -> Amount:
    return replace(X, times=number)


@rule("dice", "[{count:number}|a] d {sides:number}", "({count:number}|a) {sides:number} sided die")
def _dice(parse: Parse, sides: int, count: int = 1) -> Amount | None:
    return Amount(term=Term("dice", number=sides), times=count) if sides > 0 and count <= MOST_DICE else None


@rule("count", "{dice} [+ {number}]")
def _rolled(parse: Parse, dice: Amount, number: int = 0) -> Amount:
    return replace(dice, plus=number)


def counter_of(parse: Parse, counter: str, who: Who) -> Term:
    return Term("shared", counter) if counter in parse.vocabulary.shared_counters else Term("counter", counter, who)


@rule("tally", "{counter} [[that] {player} have]")
def _counter_held(parse: Parse, counter: str, player: Who = THE_ACTOR) -> Term:
    return counter_of(parse, counter, player)


@rule("tally", "{cards:noun}", "of {cards:someone's}")
def _cards_counted(parse: Parse, cards: Cards) -> Term | None:
    found = cards.zone and not (cards.best or is_by_deeds(cards)) and placed(parse, cards, None)
    return Term("cards", zone=found.zone, test=found.test) if found else None


@rule("tally", "{cards:kind of card} [{who:by you}|they] {done} [this way]")
def _cards_moved(parse: Parse, cards: Cards, done: str, who: Who | None = None) -> Term | None:
    return None if cards.zone else Term("cards", zone=Zone(IT, who, verb=done), test=cards.test)


@rule("tally", "1 {done} [this way]")
def _each_one_moved(parse: Parse, done: str) -> Term | None:
    return _cards_moved(parse, Cards(), done)


@rule("tally", "{group:players}")
def _players_counted(parse: Parse, group: Who) -> Term | None:
    return None if group.having else Term("players", who=group)


@rule("tally", "{column} (on {cards:one card}|{cards:one card} have)")
@rule("looked up", "{cards:one card} 's {column}", "the {column} (of|on) {cards:one card}")
def _column(parse: Parse, column: str, cards: Cards) -> Term:
    return Term("column", column, zone=cards.zone)


@rule("looked up", "its {column}")
def _its_column(parse: Parse, column: str) -> Term:
    return Term("column", column, zone=Zone(IT))


@rule("looked up", "{whose} {counter} [total]")
def _someones_counter(parse: Parse, whose: Who, counter: str) -> Term:
    return counter_of(parse, counter, whose)


@rule("looked up", "the {counter} [that] {player} have")
def _held(parse: Parse, counter: str, player: Who) -> Term:
    return counter_of(parse, counter, player)


@rule("looked up", "the {counter}")
def _shared_counter(parse: Parse, counter: str) -> Term | None:
    return Term("shared", counter) if counter in parse.vocabulary.shared_counters else None


@rule("looked up", "{whose} {pile} size")
def _size(parse: Parse, whose: Who, pile: PileName) -> Term | None:
    return (
        None
        if pile.shared or f"{pile.name}_size" in parse.vocabulary.counters
        else Term("cards", zone=Zone(pile.name, whose))
    )


@rule("looked up", "the [total] (number|amount) of {term:tally}")
def _number_of(parse: Parse, term: Term) -> Term:
    return term


@rule("amount", "{term:looked up} [(plus|+) {more:number}|(minus|-) {less:number}]")
@rule("amount", "({more:number} [{_:counter}] more|{less:number} [{_:counter}] (less|fewer)) than {term:looked up}")
def _looked_up(parse: Parse, term: Term, more: int = 0, less: int = 0) -> Amount:
    return Amount(more - less, term)


@rule("amount", "(twice|double|{number} times) {term:looked up}")
def _multiple(parse: Parse, term: Term, number: int = 2) -> Amount:
    return Amount(term=term, times=number)


@rule("amount", "half [of] {term:looked up} {up:rounding}")
def _half(parse: Parse, term: Term, up: bool) -> Amount:
    return Amount(term=term, per=2, rounds_up=up)


@rule("per", "(for (each|every)|per [each|every]) [{number}] {term:tally} [{up:rounding}] [[,] {most:cap}]")
def _per(parse: Parse, term: Term, number: int = 1, up: bool = False, most: int | None = None) -> Amount | None:
    return Amount(term=term, per=number, most=most, rounds_up=up) if number else None


@rule("cap", "([up] to a (maximum|max) of|up to|maximum [of]|max|at most) {number}")
def _cap(parse: Parse, number: int) -> int:
    return number


def _bound(comparison: Comparison, *patterns: str, kinds: tuple[str, ...] = ("bound",)) -> None:
    def build(parse: Parse, number: int = 0, amount: Amount | None = None) -> Bound:
        return comparison, amount or Amount(number)

    for kind in kinds:
        rule(kind, *patterns)(build)


PLAIN = ("bound", "plain bound", "limit")
_bound(">=", "{number} (or (more|greater|higher|above)|+)", kinds=PLAIN)
_bound("<=", "{number} or (less|fewer|lower|below)", kinds=PLAIN)
_bound("==", "{number}", kinds=("bound", "plain bound"))
_bound(">=", "(at least|no (less|fewer) than) {amount}", kinds=("bound", "limit"))
_bound("<=", "(at most|up to|no more than) {amount}", kinds=("bound", "limit"))
_bound(">", "((more|greater|higher) than|over|above) {amount}", kinds=("bound", "limit"))
_bound("<", "((less|fewer|lower) than|under|below) {amount}", kinds=("bound", "limit"))
_bound("==", "(exactly|equal to) {amount}", kinds=("bound", "limit"))
_bound(">=", "{number} {_:counter} or more", kinds=("price",))
_bound("<=", "{number} {_:counter} or less", "(up to|at most) {number} {_:counter}", kinds=("price",))
_bound("==", "[exactly] {number} {_:counter}", kinds=("price",))


@rule("price", "up to {number} [{_:counter}] more [than {cards:one card}]")
def _up_to_more(parse: Parse, number: int, cards: Cards | None = None) -> Bound:
    return "<=", Amount(number, Term("column", "cost", zone=cards.zone if cards else Zone(IT)))


@rule("price", "exactly {number} [{_:counter}] more [than {cards:one card}]")
def _exactly_more(parse: Parse, number: int, cards: Cards | None = None) -> Bound:
    return "==", _up_to_more(parse, number, cards)[1]


@rule("extent", "{bound}")
def _extent(parse: Parse, bound: Bound) -> tuple[int, int] | None:
    """The least and the most that an event's number may be."""
    comparison, number = bound[0], bound[1].plus
    least = {">": number + 1, "<": -UNBOUNDED, "<=": -UNBOUNDED}.get(comparison, number)
    most = {"<": number - 1, ">": UNBOUNDED, ">=": UNBOUNDED}.get(comparison, number)
    return None if bound[1].term else (least, most)


@rule("extent", "[a] {low:number} (-|to) {high:number}", "between {low:number} and {high:number}")
def _from_to(parse: Parse, low: int, high: int) -> tuple[int, int] | None:
    return (low, high) if low <= high else None


@rule("extent", "[a] {low:number} or [a] {high:number}", "a {low:number}")
def _neighbours(parse: Parse, low: int, high: int | None = None) -> tuple[int, int] | None:
    return (low, high or low) if high in (None, low + 1) else None
