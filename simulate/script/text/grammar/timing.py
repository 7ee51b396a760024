"""When: triggers, abilities that a player uses at will, and what takes the place of an event."""

from evenhand.simulate.script.text.grammar.cards import THIS_CARD
from evenhand.simulate.script.text.grammar.rules import rule, words
from evenhand.simulate.script.text.reading.joining import limited
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.reading.pronouns import Unclear
from evenhand.simulate.script.text.tree import (
    ABILITY,
    ACTOR,
    END_OF_TURN,
    EVERYONE,
    START_OF_TURN,
    YOU,
    YOUR_TURN,
    Amount,
    Check,
    Condition,
    Effect,
    Happening,
    Meant,
    Sequel,
    Span,
    Steps,
    Term,
    Trigger,
    Who,
    Zone,
    is_standing,
    replace,
)

words("moment", {"start|beginning": START_OF_TURN, "end": END_OF_TURN})
words("whose turn", {"each of your": Who(of=YOU), "(each|every) [player 's]": EVERYONE})


def _waiting(happening: Happening, span: Span = "", once: bool = False) -> Trigger:
    return Trigger(happening, Steps(), span, once)


@rule("when", "[at] [the] {moment} of ({who:whose turn}|{who:whose}) turn")
def _each_turn(parse: Parse, moment: str, who: Who) -> Trigger | None:
    return None if who.having else _waiting(Happening(moment, replace(who, pick="each")))


@rule("when", "[at] [the] {moment} of your next turn")
def _next_turn(parse: Parse, moment: str) -> Trigger:
    span: Span = "game" if moment == START_OF_TURN else "during your turn"
    return _waiting(Happening(moment, Who(of=YOU)), span, once=True)


NEXT_TURN = _waiting(Happening(START_OF_TURN, Who(of=YOU)), "game", once=True)
words("opener", {"next turn": ("when", NEXT_TURN)})


@rule("when", "at the end of this turn")
def _this_turn(parse: Parse) -> Trigger:
    return _waiting(Happening(END_OF_TURN), "game", once=True)


@rule("when", "(when|whenever|(each|every|any) time|after) {happening}")
def _whenever(parse: Parse, happening: Happening) -> Trigger:
    return _waiting(happening)


@rule("when", "(when|whenever) you {moment} your turn [with {check:possession}|{check:said of a player}]")
def _as_a_turn_turns(parse: Parse, moment: str, check: Check | None = None) -> Trigger:
    only_if = (Condition((replace(check, who=Who(of=YOU)),)),) if check else ()
    return replace(_waiting(Happening(moment, Who(of=YOU))), only_if=only_if)


@rule("sentence", "{happening} : {body}")
def _headed(parse: Parse, happening: Happening, body: Effect) -> Effect | None:
    """A price may have the words of an event, as in "discard a card: ..."."""
    prices = parse.find("price to pay", int(parse.tokens[0].stem == "you")) + parse.find("throw", 0)
    is_a_deed = any(parse.tokens[end].stem == ":" for end, _, _ in prices)
    return None if is_a_deed or is_standing(body) else replace(_waiting(happening), body=body)


@rule("sentence", "if {happening} {at} [,] {body}")
def _if_it_happens(parse: Parse, happening: Happening, at: int, body: Effect) -> Effect | None:
    """Only where the words are no condition."""
    is_a_condition = any(end == at for end, _, _ in parse.find("condition", 1))
    if is_a_condition or is_standing(body) or happening.event in _replaceable(parse):
        return None
    return Sequel("alone", replace(_waiting(happening), body=body))


def _replaceable(parse: Parse) -> set[str]:
    return {own.name for own in parse.vocabulary.wordings if own.is_replaceable}


@rule("turn of", "({who:whose turn}|{who:whose}) turn")
def _turn_of(parse: Parse, who: Who) -> Condition | None:
    if who.having or who.of not in (YOU, ACTOR) or who.pick == "random":
        return None
    return Condition((Check(Amount(term=Term("turn", who=replace(who, of=YOU, pick="each")))),))


@rule("another's turn", "{condition:turn of}")
def _anothers_turn(parse: Parse, condition: Condition) -> Condition | None:
    return None if condition == YOUR_TURN else condition


@rule("when", "(when|whenever|(each|every|any) time) {happening} ((during|on) {condition:turn of}|while {condition})")
def _whenever_during(parse: Parse, happening: Happening, condition: Condition) -> Trigger:
    return replace(_waiting(happening), only_if=(condition,))


@rule("when", "the first time {happening} (during|on|in) {condition:turn of}")
def _first_during(parse: Parse, happening: Happening, condition: Condition) -> Trigger:
    return replace(_waiting(happening, once=True), only_if=(condition,))


@rule("when", "{limit:limit of use} [,|:] (when|whenever|after) {happening}")
def _limited(parse: Parse, limit: Trigger, happening: Happening) -> Trigger | None:
    return replace(limit, happening=happening) if limit.once else None


@rule("when", "(when|whenever|(each|every|any) time) {happening} {span}")
def _whenever_for(parse: Parse, happening: Happening, span: Span) -> Trigger | None:
    return None if "their" in span else _waiting(happening, "" if span == "in play" else span)


@rule("when", "the first time {happening} (each|in a|on a|in each|per) turn")
def _once_a_turn(parse: Parse, happening: Happening) -> Trigger:
    return _waiting(happening, once=True)


@rule("when", "the next time {happening} [{span}]", "the first time {happening} {span}")
def _next_time(parse: Parse, happening: Happening, span: Span = "game") -> Trigger | None:
    return None if span == "in play" or "their" in span else _waiting(happening, span, once=True)


@rule("opened", "while this [card] be in {zone} [,|:] {body}")
def _from_a_pile(parse: Parse, zone: Zone, body: Effect) -> Effect | None:
    if isinstance(body, Meant):
        inner = _from_a_pile(parse, zone, body.body)
        return inner and replace(body, body=inner)
    yours = zone.who in (Who(), Who(of=YOU))
    pile = "" if parse.vocabulary.pile(zone.pile) == parse.vocabulary.play_area else zone.pile
    return replace(body, pile=pile) if isinstance(body, Trigger) and not body.span and yours else None


@rule("when", "the first time {happening} (each|per) game")
def _once_a_game(parse: Parse, happening: Happening) -> Trigger:
    return replace(_waiting(happening, once=True), per="game")


@rule("when", "(when|whenever|(each|every|any) time) {one:happening} or [when|whenever] {at} {two:happening}")
def _either(parse: Parse, one: Happening, at: int, two: Happening) -> Trigger | None:
    """With no subject of its own the second is yours, though after "an opponent" it is meant to be theirs."""
    is_clear = one.event != two.event and (one.who == two.who or two.who != Who(of=YOU))
    if two.cards == THIS_CARD != one.cards and parse.tokens[at + 1].stem in ("", ",", ":") and one.cards:
        return None  # In "when a Beast is played or destroyed", it is the Beast that is destroyed.
    return replace(_waiting(one), also=(two,)) if is_clear else None


@rule("opened", "({trigger:when}|if {happening}) [,] ({body} instead|instead [,] {body}) {_:the end}")
def _instead(
    parse: Parse, body: Effect, trigger: Trigger | None = None, happening: Happening | None = None
) -> Effect | None:
    trigger = _waiting(happening) if happening else trigger
    if not trigger or trigger.also or is_standing(body):
        return None
    return replace(trigger, body=body, instead=True) if trigger.happening.event in _replaceable(parse) else None


IN_YOUR_TURN = "(during|on|in) (your|each of your) turn"

words(
    "limit of use",
    {
        "once (per|each|a|every) turn": replace(ABILITY, once=True),
        f"once {IN_YOUR_TURN}": replace(ABILITY, once=True, only_if=(YOUR_TURN,)),
        "once (per|each|a) game": replace(ABILITY, once=True, per="game"),
        "at any time|any number of times": ABILITY,
        f"(any number of times|at any time) {IN_YOUR_TURN}": replace(ABILITY, only_if=(YOUR_TURN,)),
    },
)
words("opener", {"during your turn": ("when", replace(ABILITY, only_if=(YOUR_TURN,)))})


@rule("opener", "{limit:limit of use}")
def _ability(parse: Parse, limit: Trigger) -> tuple[str, Trigger]:
    return "when", limit


@rule("sentence", "{body} [,] [limit|use [only]|only] {limit:limit of use}")
def _limit_after(parse: Parse, body: Effect, limit: Trigger) -> Effect | None:
    try:
        return limited(body, limit)
    except Unclear:
        return None


USED = "this [card|ability] (can|may) (only be used|be used only)"
USE = "[you (may|can)] [only] (use [this [ability|effect]|it]|do this|activate [this [ability]]) [only]"


@rule("sentence", f"[{USE}|limit [:]|this (ability|effect) (trigger|work) only|{USED}] {{limit:limit of use}}")
def _limit_apart(parse: Parse, limit: Trigger) -> Effect:
    return Sequel("use", limit)


@rule("sentence", "(use|activate) [this [ability]|it] only (if {condition}|during your turn)")
def _only_if(parse: Parse, condition: Condition = YOUR_TURN) -> Effect:
    return Sequel("use", replace(ABILITY, only_if=(condition,)))
