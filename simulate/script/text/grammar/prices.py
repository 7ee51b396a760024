"""Prices and what they buy: before a colon, before "to" or "for", and after "unless"."""

from evenhand.simulate.script.text.grammar.arranging import Clause
from evenhand.simulate.script.text.grammar.cards import THIS_CARD
from evenhand.simulate.script.text.grammar.conditions import DID
from evenhand.simulate.script.text.grammar.counters import Goods, changed
from evenhand.simulate.script.text.grammar.rules import rule
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.tree import (
    NOTHING,
    Attempt,
    Call,
    Change,
    Condition,
    Effect,
    For,
    If,
    May,
    Meant,
    Move,
    Options,
    Steps,
    Transfer,
    Who,
    in_order,
    is_standing,
    negated,
    nodes_in,
)


def is_price(effect: Effect) -> bool:
    match effect:
        case Steps(steps):
            return bool(steps) and all(map(is_price, steps))
        case Options(options):
            return all(map(is_price, options))
        case Meant(body) | For(Who("self", 0), body):
            return is_price(body)
        case Change(how):
            return how in ("pay", "lose") or (how == "become" and effect.target == THIS_CARD)
        case Move(verb):
            return verb not in ("draw", "gain", "take", "look at", "choose", "play")
    return isinstance(effect, Call | Transfer)


@rule("price to pay", "{effect:action} [(and|,) {more:price to pay}]", "{effect:statement}")
def _price(parse: Parse, effect: Effect, more: Effect = NOTHING) -> Effect | None:
    return in_order(effect, more) if is_price(effect) else None


@rule("opened", "{start:at} [you [may]] {price:price to pay} : {end:at} {body}")
def _priced(parse: Parse, start: int, price: Effect, end: int, body: Effect) -> Effect | None:
    is_a_heading = tuple(token.stem for token in parse.tokens[start:end]) in parse.vocabulary.headings
    return (
        None
        if is_a_heading or is_standing(body)
        else in_order(Attempt(May(price), is_heading=True), If(Condition((DID,)), body))
    )


@rule("purchase", "{price:price to pay} to ({body} {_:last of its clauses}|{body:action} {_:before or})")
def _bought(parse: Parse, price: Effect, body: Effect) -> Effect | None:
    if is_standing(body) or (isinstance(body, Options) and any(isinstance(node, Attempt) for node in nodes_in(body))):
        return None
    return in_order(Attempt(May(price)), If(Condition((DID,)), body))


@rule("purchase", "{price:price to pay} for {goods}")
def _traded(parse: Parse, price: Effect, goods: Goods) -> Effect | None:
    body = changed(parse, "gain", goods)
    return body and _bought(parse, price, body)


@rule("purchase", "(convert|exchange|trade|turn) {price:goods} (into|for|to) {goods}")
def _converted(parse: Parse, price: Goods, goods: Goods) -> Effect | None:
    paid = changed(parse, "pay", price)
    return paid and _traded(parse, paid, goods)


@rule("clause", "[{subject:player}] {voice} {effect:action} unless (you|they) {price:price to pay}")
def _unless_paid(parse: Parse, voice: str, effect: Effect, price: Effect, subject: Who | None = None) -> Clause:
    return Clause(
        in_order(Attempt(May(price), keeps_it=True), If(negated(Condition((DID,))), effect)), subject, voice=voice
    )
