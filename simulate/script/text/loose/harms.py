"""Harms that are larger or smaller for the card that they come from."""

from evenhand.simulate.script.text.grammar.cards import placed
from evenhand.simulate.script.text.grammar.lasting import laid_on
from evenhand.simulate.script.text.grammar.rulings import NONE, Twist
from evenhand.simulate.script.text.loose.rules import reword, rule, words
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.spans import is_group
from evenhand.simulate.script.text.tree import (
    ANYWHERE,
    EVERYWHERE_IN_PLAY,
    IN_PLAY,
    THE_ACTOR,
    USUAL,
    Amount,
    Boost,
    Cards,
    Effect,
    Shield,
    Who,
    Zone,
    replace,
)

words("any source", {"from (each|any|every|all) source": True})
reword(
    "statement",
    {
        "{who:bearer} (take|receive|suffer) {how:words} {_:any source}": "{who} take {how}",
        "(reduce|decrease) [all] {harm} {_:any source} by {n:number} [point]": "you take {n} less {harm}",
        "{who:bearer} {_:cannot} be damaged by {source}": "{who} take no damage from {source}",
        "{who:bearer} ({_:cannot} take|be immune to) {harm} from {source}": "{who} take no {harm} from {source}",
        "{sign:reduce} [all|the] {harm} taken from {source} by {n:number}": (
            "{sign} {harm} you take from {source} by {n}"
        ),
        "[all] {harm} dealt by {whom:dealer} be (increased|raised) by {n:number}": "{whom} deal {n} more {harm}",
        "[all] {harm} dealt by {whom:dealer} be (decreased|reduced) by {n:number}": "{whom} deal {n} less {harm}",
        "{_:the start} take {how:twist} {harm} from {source}": "you take {how} {harm} from {source}",
        "{_:the start} deal {_:plural} {how:twist} {harm}": "this deals {how} {harm}",
    },
)


def _wherever(parse: Parse, cards: Cards) -> Cards | None:
    """A Spell may have left play, or never have been there, when it does harm."""
    is_someones = cards.zone and cards.zone.pile in (USUAL, IN_PLAY) and cards.zone.who != Who("all")
    if is_someones and cards.zone:
        return replace(cards, zone=replace(cards.zone, pile=USUAL))
    return placed(parse, cards, Zone(ANYWHERE))


@rule("source", "{cards:plural noun}", "{cards:someone's}")
def _source(parse: Parse, cards: Cards) -> Cards | None:
    return _wherever(parse, cards) if is_group(cards) else None


@rule("dealer", "{cards:group}")
def _dealer(parse: Parse, cards: Cards) -> Cards | None:
    return _wherever(parse, cards) if is_group(cards) else placed(parse, cards, EVERYWHERE_IN_PLAY)


@rule("dealer", "{cards:host}")
def _host(parse: Parse, cards: Cards) -> Cards:
    return cards


@rule("statement", "{cards:dealer} (deal|do) {twist} {noun:harm} {_:before no target}")
def _deals(parse: Parse, cards: Cards, twist: Twist, noun: str) -> Effect | None:
    if noun[0] in "+-" or twist == NONE:
        return None
    boost = Boost(cards, noun, twist[1], "deal double" if twist[0] == "double" else "deal more")
    return laid_on(parse, cards, boost)


@rule("statement", "{bearer} (take|receive|suffer) {twist} {noun:harm} from {source}")
def _takes_from(parse: Parse, bearer: Who | Cards, twist: Twist, noun: str, source: Cards) -> Effect | None:
    boost = replace(Boost(THE_ACTOR, noun, twist[1], about=source), alters=twist[0])
    return None if noun[0] in "+-" else laid_on(parse, bearer, boost)


@rule("statement", "{sign:reduce} [all|any|the] {shield:harm to someone} from {source} by {number}")
def _changed_from(parse: Parse, sign: int, shield: Shield, source: Cards, number: int) -> Effect | None:
    return _takes_from(parse, shield.target, ("more", Amount(sign * number)), shield.noun, source)
