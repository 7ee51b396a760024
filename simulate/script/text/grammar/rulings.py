"""What cannot be done, and harms and gains that come larger, smaller or not at all."""

from evenhand.simulate.script.text.grammar.cards import THIS_CARD, THOSE, placed
from evenhand.simulate.script.text.grammar.lasting import laid_on
from evenhand.simulate.script.text.grammar.rules import rule, words
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.reading.tokens import stem_of
from evenhand.simulate.script.text.spans import is_group, lasting, minus
from evenhand.simulate.script.text.tree import (
    EVERYONE,
    EVERYWHERE_IN_PLAY,
    ONE,
    THAT,
    THE_ACTOR,
    THEY,
    YOU,
    Amount,
    Boost,
    Cards,
    Condition,
    Effect,
    Shield,
    Span,
    Who,
    in_order,
    negated,
    replace,
    steps_of,
)

#: How a harm is altered: what a `Boost` alters, and by how much.
Twist = tuple[str, Amount]
DOUBLE, NONE = ("double", ONE), ("none", ONE)

words("cannot", {"(can|may|must) not|be (not allowed|unable) to": True})


def _ban(method: str, about: Cards | None = None) -> Boost:
    return Boost(THE_ACTOR, method, ONE, "ban", about=about)


@rule("bearer", "{player}")
def _a_player(parse: Parse, player: Who) -> Who:
    return player


@rule("bearer", "{cards:group}")
def _some_cards(parse: Parse, cards: Cards) -> Cards | None:
    return placed(parse, cards, EVERYWHERE_IN_PLAY)


@rule("statement", "{bearer} {_:cannot} {boosts:forbidden}", "{_:the start} {_:cannot} {boosts:forbidden}")
def _cannot(parse: Parse, boosts: tuple[Boost, ...], bearer: Who | Cards = THIS_CARD) -> Effect | None:
    """Each boost is on a player or on a card, as its pattern is."""
    if any(type(boost.target) is not type(bearer) for boost in boosts):
        return None
    if isinstance(bearer, Cards) and len(boosts) > 1 and not is_group(bearer):
        return None
    return laid_on(parse, bearer, *boosts)


@rule("statement", "(no (1|player)|nobody) (can|may) {boosts:forbidden}")
def _nobody_can(parse: Parse, boosts: tuple[Boost, ...]) -> Effect | None:
    return _cannot(parse, boosts, Who("all"))


@rule("forbidden", "{boost:deed} [(or|, or|,) {more:forbidden}]")
def _forbidden(parse: Parse, boost: Boost, more: tuple[Boost, ...] = ()) -> tuple[Boost, ...]:
    return (boost, *more)


@rule("deed", "{method:player's deed}")
def _players_deed(parse: Parse, method: str) -> Boost:
    return _ban(method)


@rule("deed", "{method:deed to cards} ({cards:plural noun}|any [more] {cards:plural noun}|{cards:example})")
def _deed_to_cards(parse: Parse, method: str, cards: Cards) -> Boost | None:
    return None if cards.best else _ban(method, cards if cards.test or cards.zone else None)


@rule("deed", "{method:card's deed}")
def _cards_deed(parse: Parse, method: str) -> Boost:
    return replace(_ban(method), target=THIS_CARD)


@rule("statement", "[{cards:group}] {_:cannot} be {method:done to cards}")
def _cannot_be(parse: Parse, method: str, cards: Cards = THIS_CARD) -> Effect | None:
    if not is_group(cards):
        return None
    span = "game" if cards == THIS_CARD else ""
    return replace(_ban(method, cards), target=EVERYONE, standing=True, span=span)


@rule("statement", "[you (can|may)] {method:deed to cards} [this [card]] only (if|when|while) {condition}")
@rule(
    "statement",
    "[this [card]] (can|may) (only be {method:done to cards}|be {method:done to cards} only) if {condition}",
)
def _only_if(parse: Parse, method: str, condition: Condition) -> Effect | None:
    ban = _cannot_be(parse, method)
    return ban and replace(ban, condition=negated(condition))


@rule(
    "statement",
    "{bearer} (can|may) (only {boosts:forbidden}|{boosts:forbidden} only) (if|when|while|as long as) {condition}",
)
def _can_only(parse: Parse, bearer: Who | Cards, boosts: tuple[Boost, ...], condition: Condition) -> Effect | None:
    bans = _cannot(parse, boosts, bearer)
    if not (bans and all(isinstance(ban, Boost) and ban.standing for ban in steps_of(bans))):
        return None
    return in_order(*(replace(ban, condition=negated(condition)) for ban in steps_of(bans)))


@rule("suffered", "(take|receive|suffer|be dealt) [any] {noun:harm}")
def _harm(parse: Parse, noun: str) -> str | None:
    return None if noun[0] == "-" else noun


words("direction", {"gain|get|receive|earn": "+", "lose": "-"})


@rule("suffered", "{sign:direction} [any] {counter}")
def _change(parse: Parse, sign: str, counter: str) -> str | None:
    return sign + counter if counter in parse.vocabulary.counters else None


@rule("twist", "{number} (more|extra|additional)", "+ {number}", "that (much|many) (plus|+) {number}")
@rule("twist", "a (extra|additional) [{number}]")
def _more(parse: Parse, number: int = 1) -> Twist:
    return "more", Amount(number)


@rule("twist", "{number} (less|fewer)", "that (much|many) (minus|-) {number}")
def _less(parse: Parse, number: int) -> Twist:
    return "more", minus(Amount(number))


words("twist", {"double|twice (as|that) (much|many)|double that (much|many|amount)": DOUBLE, "no|none": NONE})


def _twisted(parse: Parse, bearer: Who | Cards, noun: str | None, twist: Twist) -> Effect | None:
    """A card has no harms but those of the game's phrases."""
    if noun is None or (isinstance(bearer, Cards) and noun[0] in "+-"):
        return None
    return laid_on(parse, bearer, replace(Boost(THE_ACTOR, noun, twist[1]), alters=twist[0]))


@rule("statement", "{bearer} ({_:cannot}|do not) {noun:suffered}", "{bearer} be immune to {noun:harm}")
def _immune(parse: Parse, bearer: Who | Cards, noun: str) -> Effect | None:
    return _twisted(parse, bearer, noun, NONE)


@rule("statement", "{bearer} (take|receive|suffer) {twist:standing twist} {noun:harm}")
def _takes(parse: Parse, bearer: Who | Cards, twist: Twist, noun: str) -> Effect | None:
    return _twisted(parse, bearer, _harm(parse, noun), twist)


@rule("standing twist", "{twist}")
def _standing_twist(parse: Parse, twist: Twist) -> Twist | None:
    """ "Takes 1 more damage" may be dealt now, and "takes 1 less" cannot."""
    return None if twist[0] == "more" and twist[1].plus > 0 else twist


@rule("statement", "{player} deal {twist:standing twist} {noun:harm}")
@rule("statement", "{player} deal {twist} {noun:harm} {_:before a span}")
@rule("statement", "(when|whenever|if) {player} [would] deal {noun:harm} , deal {twist} [{_:harm}] instead")
def _deals(parse: Parse, player: Who, twist: Twist, noun: str) -> Effect | None:
    if noun[0] in "+-" or twist == NONE:
        return None
    return _twisted(parse, player, noun, (f"deal {twist[0]}", twist[1]))


words("reduce", {"reduce|decrease|lower": -1, "increase": 1})
words("reduced", {"reduced|decreased|lowered": -1, "increased": 1})


@rule("statement", "{sign:reduce} [all|any|the] {shield:harm to someone} by {number}")
@rule("statement", "[all|any] {shield:harm to someone} be {sign:reduced} by {number}")
def _reduce(parse: Parse, sign: int, shield: Shield, number: int) -> Effect | None:
    return _twisted(parse, shield.target, shield.noun, ("more", Amount(sign * number)))


@rule("harm to someone", "{shield:harm done}")
def _harm_to_someone(parse: Parse, shield: Shield) -> Shield | None:
    """With nobody named, it may be what you deal or what you take."""
    return None if shield.target == THE_ACTOR else shield


#: What is said of a harm that is about to come: who says they suffer it, its name if it is named again, and the twist.
Outcome = tuple[Who | Cards | None, str, Twist]


@rule(
    "outcome", "[{who:bearer}] {verb:at} (take|receive|suffer|gain|get|earn|lose) {twist} [{noun:harm}|{noun:counter}]"
)
def _outcome(parse: Parse, verb: int, twist: Twist, who: Who | Cards | None = None, noun: str = "") -> Outcome:
    return (
        who or THE_ACTOR,
        f"{'-' if parse.tokens[verb].stem == stem_of('lose')[0] else '+'}{noun.lstrip('+-')}",
        twist,
    )


@rule("outcome", "[you] {sign:reduce} (it|the amount [lost]|(that|the) {noun:harm}) by {number} [point]")
def _reduce_it(parse: Parse, sign: int, number: int, noun: str = "") -> Outcome:
    return None, noun.lstrip("+-"), ("more", Amount(sign * number))


@rule("outcome", "prevent {number} of (it|that {noun:harm})")
def _prevent_some(parse: Parse, number: int, noun: str = "") -> Outcome:
    return _reduce_it(parse, -1, number, noun)


words("outcome", {"prevent it": (None, "", NONE), "double it": (None, "", DOUBLE)})


@rule("statement", "{at} (if|when|whenever|each time) {bearer} [{would}] {noun:suffered} , {outcome} [instead]")
def _each_time(
    parse: Parse, at: int, bearer: Who | Cards, noun: str, outcome: Outcome, would: bool = False
) -> Effect | None:
    who, again, twist = outcome
    if isinstance(bearer, Who) and bearer.pick == "one" and not bearer.having:
        bearer = replace(bearer, pick="each")
    bearer = replace(bearer, pick="all") if isinstance(bearer, Cards) and bearer.pick == "exactly" else bearer
    is_you = bearer == Who(of=YOU)
    same = (None, THE_ACTOR, bearer) if is_you else (None, Who(of=THEY), Who(of=THAT), THIS_CARD, THOSE)
    if who not in same or not _names(again, noun):
        return None
    # A bare "if you gain gold" may be about this once.
    if (parse.tokens[at].stem == "if" and not would) or (isinstance(bearer, Cards) and not is_group(bearer)):
        return None
    return _twisted(parse, bearer, noun, twist)


@rule("statement", "the next time {player} would {noun:suffered} [{span}] , {outcome} [instead]")
def _next_time(parse: Parse, player: Who, noun: str, outcome: Outcome, span: Span = "") -> Effect | None:
    who, again, (alters, amount) = outcome
    lessens = alters == "none" or (alters == "more" and amount.plus < 0)
    if player != Who(of=YOU) or who not in (None, THE_ACTOR, player) or not _names(again, noun) or not lessens:
        return None
    shield = Shield(player, noun, None if alters == "none" else minus(amount), once=True)
    return lasting(shield, span) if span else shield


def _names(again: str, noun: str) -> bool:
    sign = noun[0] if noun[0] in "+-" else "+"
    return again in ("", sign, noun, noun.lstrip("+-"), sign + noun)


words("would", {"would": True})
