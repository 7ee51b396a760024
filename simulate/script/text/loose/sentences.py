"""Clauses in a row and choices, with words left out or words put in."""

from typing import Any

from evenhand.simulate.script.text.grammar.arranging import Clause
from evenhand.simulate.script.text.grammar.conditions import DID
from evenhand.simulate.script.text.grammar.sentences import Chain
from evenhand.simulate.script.text.loose.rules import reread, reword, rule, words
from evenhand.simulate.script.text.reading.parsing import Parse, Several
from evenhand.simulate.script.text.reading.tokens import PLAIN, Token, stem_of
from evenhand.simulate.script.text.spans import is_group
from evenhand.simulate.script.text.tree import (
    NOTHING,
    THAT,
    THEY,
    YOU,
    Amount,
    Cards,
    Change,
    Check,
    Condition,
    Deed,
    Effect,
    For,
    If,
    May,
    Move,
    Options,
    Repeat,
    Sequel,
    Term,
    Who,
    in_order,
    is_standing,
    replace,
)

words(
    "link",
    {"[,] but [also]|[,] plus|[,] and additionally": "and", "[,] [and] (afterward|after that|finally) [,]": "then"},
)
words("adverb", {"additionally|still": False})
words("may", {"(may|can) (optionally|decide to)|optionally": "may"})
words("sequel", {"finally|next ,|after this|after doing so": "then"})
reword(
    "sentence",
    {
        "(additionally|in addition|first) [,] {rest}": "{rest}",
        "[this [card]] (allow|let) you [to] {rest}": "you may {rest}",
        "if this [card] be in {zone} {when} , {rest}": "while this is in {zone}, {when}, {rest}",
        "(can|may) only {rest}": "this can only {rest}",
        "starting with you [,] {rest}": "{rest}",
        "[you [must]] (choose|pick|select) [1|between] [option|effect] (:|to|,) {rest}": "choose one: {rest}",
        "{who:player} [must] choose [1] (:|to) {rest}": "{who} chooses one: {rest}",
        "{who:player} [must] either {rest}": "{who} chooses one: {rest}",
        "you may either {rest}": "you may choose one: {rest}",
        "[you] choose whether to {rest}": "choose one: {rest}",
        "(immediately|instantly) win [the game] {rest}": "you win the game {rest}",
        "when this [card] be in play [,] {rest}": "while this is in play, {rest}",
        "{what:action} for {gain:signed goods} each": "{what}, then {gain} for each",
        "{what:action} for {gain:goods} each": "{what}, then gain {gain} for each",
        "{who:player} [must] either : {rest}": "{who} chooses one: {rest}",
        "as a action , [you (may|can)] {rest}": "during your turn, pay 1 action: {rest}",
        "this (ability|effect) [can] only (activate|trigger|happen|work) {limit:limit of use}": "limit {limit}",
    },
)
words("statement", {"[this [card]] do nothing|this [card] have no immediate effect": NOTHING})
words("action", {"{_:after you} win {_:the end}": Deed("win")})
reword("action", {"have {card:single card} {deed:words}": "{card} {deed}"})
reword("times", {"x {n:number}": "{n} times", "{n:number} x": "{n} times"})


@rule("chain", "{clause} {_:before a verb} {more:chain}")
def _run_together(parse: Parse, clause: Clause, more: Chain) -> Chain | None:
    """With a comma left out, as in "draw a card gain 1 gold"."""
    is_plain = clause.voice == "bare" and not (clause.subject or clause.may or clause.riders)
    is_a_gain = isinstance(clause.effect, Change | Move) and getattr(
        clause.effect, "how", getattr(clause.effect, "verb", "")
    ) in ("gain", "draw")
    return (clause, replace(more[0], link=","), *more[1:]) if is_plain and is_a_gain else None


@rule("chain", "{clause} {link} [{subject:player}] {voice} {how:change} {number} {_:last of its clauses}")
def _of_the_same(
    parse: Parse, clause: Clause, link: str, voice: str, how: Any, number: int, subject: Who | None = None
) -> Chain | None:
    """As in "gain 2 gold and each opponent loses 1"."""
    first = clause.effect
    if not isinstance(first, Change) or not isinstance(first.target, Who) or not first.counter:
        return None
    return clause, Clause(Change(how, first.counter, Amount(number)), subject, voice=voice, link=link)


@rule("action", "{how:change} {number} {_:the end}")
def _of_what_came_before(parse: Parse, how: Any, number: int) -> Effect:
    return Change(how, "", Amount(number))


reword(
    "purchase",
    {
        "{price:price to pay} to {deed:action} {_:before when}": "{price} to {deed}",
        "{price:price to pay} , {what:bought}": "{price} {what}",
        "{price:price to pay} [,] for {what:signed gains} {_:last of its clauses}": "{price} to {what}",
    },
)


@rule(
    "statement",
    "{start:at} {cards:group} {verb:at} {_:words} {link:at} and (can not|have|be immune|take|get|gain) "
    "{_:words} {end:at} {_:last of its clauses}",
)
def _two_things_of_one(parse: Parse, start: int, cards: Cards, verb: int, link: int, end: int) -> Several:
    """As in "this has +1 attack and can't block"."""
    again = parse.tokens[start:verb] if is_group(cards) else PLAIN.tokens("it")
    if parse.tokens[link + 1].stem in ("take", "get", "gain") and not parse.tokens[link + 1].inflected:
        return Several()
    return reread(
        parse, "body", [*parse.tokens[start : link + 1], *again, *parse.tokens[link + 1 : end]], "one subject"
    )


@rule("statement", "(prevent|stop|forbid) {start:at} {_:bearer} {end:at} from {_:word} [{_:words}] {last:at}")
def _kept_from(parse: Parse, start: int, end: int, last: int) -> Several:
    """As in "prevent an opponent from drawing"."""
    lead, rest = [*parse.tokens[start:end], *PLAIN.tokens("cannot")], parse.tokens[end + 2 : last]
    bans = ([*lead, verb, *rest] for verb in _verbs_of(parse.tokens[end + 1]))
    return Several(one for ban in bans for one in reread(parse, "statement", ban, "kept from"))


def _verbs_of(gerund: Token) -> list[Token]:
    """Each that a word in "-ing" may come from."""
    bare = gerund.stem.removesuffix("ing")
    verbs = {stem_of(verb)[0] for verb in (bare, bare + "e", bare[:-1])} if bare != gerund.stem else set()
    return [Token(verb, 0, 0) for verb in sorted(verbs)]


@rule("clause", "you and {other:player} [each|both] may [each] {effect:action}")
def _both_may(parse: Parse, other: Who, effect: Effect) -> Clause:
    return Clause(in_order(For(Who(of=YOU), May(effect)), For(other, May(effect))))


@rule("body", "{one:action} and / or {two:action}")
def _one_or_both(parse: Parse, one: Effect, two: Effect) -> Effect | None:
    return None if is_standing(one) or is_standing(two) else Options((one, two, in_order(one, two)))


@rule("options", "{body:action} / {more:options}")
def _slashed(parse: Parse, body: Effect, more: tuple[Effect, ...]) -> tuple[Effect, ...]:
    return (body, *more)


@rule("clause", "you (each|both) {effect:action}", "both of you {effect:action}")
def _you_both(parse: Parse, effect: Effect) -> Clause:
    return Clause(in_order(For(Who(of=YOU), effect), For(Who(of=THAT), effect)))


@rule("sentence", "(each|any|every) (player|opponent) (who|that) {check:predicate} {effect:action}")
@rule("sentence", "(those|player|opponent) (who|that) {check:predicate} {effect:action}")
def _whoever_did(parse: Parse, check: Check, effect: Effect) -> Effect | None:
    theirs = Who(of=THEY)
    return If(Condition((replace(check, who=theirs),)), For(theirs, effect)) if check.left == DID.left else None


@rule("sentence", "do this {times}", "do this [once] {per}")
def _so_often(parse: Parse, times: int = 0, per: Amount | None = None) -> Effect | None:
    return Sequel("again", Repeat(per or Amount(times), NOTHING)) if per or times > 1 else None


@rule("sentence", "repeat [this] {times} total", "repeat [this] {number} total time")
def _so_often_in_all(parse: Parse, times: int = 0, number: int = 0) -> Effect | None:
    return _so_often(parse, times + number)


@rule("opened", "[there be] [a] {number} % chance (to|of|:) {body}")
def _by_chance(parse: Parse, number: int, body: Effect) -> Effect | None:
    comes_up = Check(Amount(term=Term("dice", number=100)), "<=", Amount(number))
    return None if is_standing(body) else If(Condition((comes_up,)), body)


@rule(
    "action", "{first:at} {_:word} {noun:at} {_:selection} {link:at} {any_of:and or} {second:at} {_:selection} {end:at}"
)
def _two_objects(parse: Parse, first: int, noun: int, link: int, any_of: bool, second: int, end: int) -> Several:
    """As in "gain a Silver and a Duchy", and "trash this or a card from your hand"."""
    verb = parse.tokens[first:noun]
    if any(at == end for at, _, _ in parse.find("selection", noun)):
        return Several()
    ones, twos = (
        reread(parse, "action", verb + parse.tokens[a:b], "two objects") for a, b in ((noun, link), (second, end))
    )
    # In "a Beast and a Relic from your hand", the hand may be that of both.
    return Several(
        Options((one, two)) if any_of else in_order(one, two)
        for one in ones
        for two in twos
        if isinstance(one, Move) and isinstance(two, Move) and (two.cards.unplaced or not one.cards.unplaced)
    )


reword(
    "action",
    {
        "{one:first of two verbs} and {two:word} {whom:single card}": "{one} {whom}, then {two} it",
        "{one:first of two verbs} or {two:word} {whom:single card}": "choose {whom}, then {one} it or {two} it",
    },
    read_as="body",
)


@rule("first of two verbs", "{at} {_:word}")
def _first_of_two_verbs(parse: Parse, at: int) -> bool | None:
    """ "Choose and discard a card" is one step."""
    return None if parse.find("showing", at) else True


words("bought", {"(to|for) {_:rest}": True})
words("signed gains", {"{_:signed} {_:body}": True})


@rule("opened", "instead of {verb:at} {_:word} [{_:words}] , {_:rest}")
def _in_its_place(parse: Parse, verb: int) -> Several:
    """As in "instead of drawing a card, gain 1 gold", where the game has the event "you would draw"."""
    lead, rest = PLAIN.tokens("if you would"), [*parse.tokens[verb + 1 : -1], *PLAIN.tokens("instead")]
    each = (reread(parse, "opened", [*lead, one, *rest], "in its place") for one in _verbs_of(parse.tokens[verb]))
    return Several(found for readings in each for found in readings)
