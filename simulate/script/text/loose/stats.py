"""The numbers of cards, in fewer words or in other words."""

from typing import Any

from evenhand.simulate.script.text.grammar.amounts import THAT_MANY
from evenhand.simulate.script.text.grammar.cards import THIS_CARD, THOSE
from evenhand.simulate.script.text.grammar.lasting import Stats
from evenhand.simulate.script.text.loose.rules import by_convention, reword, rule, words
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.reading.tokens import stems_of
from evenhand.simulate.script.text.spans import minus
from evenhand.simulate.script.text.tree import (
    IT,
    THIS,
    Amount,
    Boost,
    Cards,
    Change,
    Effect,
    Term,
    Zone,
    in_order,
    replace,
)

#: The two numbers of "+1/+1".
PAIRS = (stems_of("attack atk power strength"), stems_of("health defence defense def toughness hp life"))

reword(
    "statement",
    {
        "{whom:group} [,] {_:signed} {stats}": "{whom} gets {stats}",
        "{_:the start} (grant|give) {_:plural} ({stats} to {whom:group}|{whom:group} {stats})": "{whom} have {stats}",
        "{whom:bearer} have {n:number} (more|extra|additional) {what:name of a number}": "{whom} have + {n} {what}",
        "{whom:bearer} have {n:number} (less|fewer) {what:name of a number}": "{whom} have - {n} {what}",
        "{whose:number of a card} be (reduced|set|changed) to {n:number}": "set {whose} to {n}",
        "{whom:single card} have (double|doubled) {column}": "double {whom}'s {column}",
        "{_:the start} (gain|get) {_:plural} {stats}": "this gets {stats}",
        "{how:raise} ({column} (of|on)|the {column} on) {whom:group} by {n:amount}": (
            "{how} the {column} of {whom} by {n}"
        ),
        "{whom:single card} have its {column} doubled": "double {whom}'s {column}",
    },
)
reword(
    "action",
    {
        "permanently (give|grant) {what:words}": "give {what}",
        "heal {n:count} {what:card counter} to {whom:cards in play}": "heal {n} {what} from {whom}",
    },
)
reword("is", {"have {n:limit} {column} attached [to it]": "has {n} {column}"})


@rule("stat", "{how:sign} {amount:plain number} {first:name of a number} {more:more numbers}")
def _of_each(parse: Parse, how: str, amount: Amount, first: str, more: tuple[str, ...]) -> Stats:
    return tuple((name, amount if how == "gain" else minus(amount), False) for name in (first, *more))


@rule("name of a number", "{name:column}", "{name:counter}")
def _name_of_a_number(parse: Parse, name: str) -> str:
    return name


@rule("more numbers", "[,] and {name:name of a number}", ", {name:name of a number} {more:more numbers}")
def _more_numbers(parse: Parse, name: str, more: tuple[str, ...] = ()) -> tuple[str, ...]:
    return (name, *more)


words("giving up", {"discard": "lose", "pay|spend": "pay"})


@rule("action", "{how:giving up} {amount:count} {counter:card counter} (from|on) {cards:cards in play}")
def _given_up_from(parse: Parse, how: Any, amount: Amount, counter: str, cards: Cards) -> Effect:
    return Change(how, counter, amount, cards)


@rule("action", "(discard|spend|clear) all [the] {counter:card counter} (from|on) {cards:cards in play}")
@rule("statement", "{cards:cards in play} lose all [[of] (its|their)] {counter:card counter}")
def _all_given_up(parse: Parse, counter: str, cards: Cards) -> Effect:
    return Change("set", counter, Amount(0), cards)


@rule("stat", "({one:sign} {first:number}|0) / {two:sign} {second:number}", "{one:sign} {first:number} / 0")
def _pair(parse: Parse, one: str = "gain", first: int = 0, two: str = "gain", second: int = 0) -> Stats | None:
    numbers = (*parse.vocabulary.columns, *parse.vocabulary.card_counters)
    names = [[name for name in numbers if stems_of(name)[0] in kind and len(stems_of(name)) == 1] for kind in PAIRS]
    if any(len(some) != 1 for some in names):
        return None
    sizes = (Amount(size if how == "gain" else -size) for how, size in ((one, first), (two, second)))
    return tuple((some[0], size, False) for some, size in zip(names, sizes, strict=True) if size.plus)


@rule("number of a card", "{cards:single card} 's {column}", "[the] {column} of {cards:single card}")
@rule("number of a card", "its {column}")
def _number_of_a_card(parse: Parse, column: str, cards: Cards = THOSE) -> tuple[Cards, str] | None:
    return (cards, column) if column != "cost" else None


@rule(
    "statement", "(set|reduce|change) {whose:number of a card} to {number}", "{whose:number of a card} become {number}"
)
@rule("statement", "double {whose:number of a card}")
def _set_on_a_card(parse: Parse, whose: tuple[Cards, str], number: int | None = None) -> Effect:
    """A printed number is altered by as much as it takes now."""
    cards, column = whose
    has = Amount(term=Term("column", column, zone=Zone(THIS) if cards == THIS_CARD else Zone(IT)))
    if column in parse.vocabulary.card_counters:
        return Change("gain", column, has, cards) if number is None else Change("set", column, Amount(number), cards)
    return Boost(cards, column, has if number is None else replace(minus(has), plus=number))


reword(
    "statement",
    {
        "{_:after a comma} {_:signed} {stats}": "this gets {stats}",
        "(gain|get) {stats}": "give this {stats}",
    },
    read_as="body",
    only=by_convention("bare bonus", "this card"),
)
reword(
    "action",
    {
        "(gain|get) {one:lone keyword} or {two:lone keyword}": "give this {one} or give this {two}",
        "give {whom:single card} {one:stats} or {two:stats}": "choose {whom}, then give it {one} or give it {two}",
        "(put|place|add) {what:good for a card} {one:onto a card} and {more:good for a card} {two:onto a card}": (
            "put {what} {one}, then put {more} {two}"
        ),
        "fully heal {whom:cards in play}": "heal all damage from {whom}",
        "heal {whom:cards in play} (fully|completely|to full)": "heal all damage from {whom}",
        "move {n:so much} {what:card counter} (from|on) {one:single card} (to|onto) {two:single card}": (
            "remove {n} {what} from {one}, then put that many {what} on {two}"
        ),
        "(apply|inflict|add|give) {n:count} {what:card counter} (to|on) {whom:cards in play}": (
            "put {n} {what} on {whom}"
        ),
        "(enter|come into) play with {n:count} {what:card counter} [on it]": "put {n} {what} on this",
        "give {whom:cards in play} {what:good for a card}": "put {what} on {whom}",
        "(subtract|deduct) {n:count} from {whom:single card} 's {column}": "give {whom} - {n} {column}",
    },
    read_as="body",
)


reword(
    "action",
    {
        "(put|place|add) {n:count} {what:card counter} here": "put {n} {what} on this",
        "(remove|discard) {n:so much} {what:card counter} from here": "remove {n} {what} from this",
    },
    read_as="body",
    only=lambda vocabulary: not (vocabulary.on_a_map or vocabulary.cards_on_a_map),
)
words("good for a card", {"{_:count} {_:card counter}": True})
words("onto a card", {"(on|onto|to) {_:cards in play}": True})
reword(
    "statement",
    {"{whom:single card} heal {_:plural} {n:count} {what:card counter}": "heal {n} {what} from {whom}"},
    read_as="action",
)


@rule(
    "action",
    "take ({amount:count}|all [the]) {start:at} {counter:card counter} {end:at} (from|off [of]) {cards:single card}",
)
def _taken_from(parse: Parse, start: int, counter: str, end: int, cards: Cards, amount: Amount | None = None) -> Effect:
    """They go to the player, if players have a counter of that name."""
    removed = Change("lose", counter, amount, cards) if amount else Change("set", counter, Amount(0), cards)
    yours = [name for at, name, _ in parse.find("counter", start) if at == end and name in parse.vocabulary.counters]
    return in_order(removed, *(Change("gain", name, THAT_MANY) for name in yours[:1]))


reword(
    "statement",
    {
        "[add] {_:signed} {stats} to {whom:group}": "{whom} gets {stats}",
        "add {n:count} {column} to {whom:group}": "give {whom} + {n} {column}",
        "add [+] {n:count} to {whom:group} 's {column}": "give {whom} + {n} {column}",
        "{whom:group} 's {column} (increase|be increased) by {n:amount}": "increase {whom}'s {column} by {n}",
        "{whom:group} 's {column} (decrease|be (decreased|reduced)) by {n:amount}": "reduce {whom}'s {column} by {n}",
        "{how:raise} its {column} by {n:amount}": "{how} the {column} of it by {n}",
        "{_:the start} have {_:plural} {stats}": "this has {stats}",
    },
    read_as="body",
)
reword("stat", {"{column} {sign} {n:number}": "{sign} {n} {column}"})
reword(
    "statement",
    {"({_:the start}|{_:after a stop}) {_:signed} {stats}": "this has {stats}"},
    only=by_convention("bare bonus", "this card"),
)
