"""Whole sentences: clauses in a row, offers, choices, conditions and triggers."""

from itertools import pairwise, takewhile
from typing import Any

from evenhand.simulate.script.text.grammar.amounts import X
from evenhand.simulate.script.text.grammar.arranging import Clause, Rider, arranged, governed
from evenhand.simulate.script.text.grammar.cards import THIS_CARD, THOSE
from evenhand.simulate.script.text.grammar.conditions import DID
from evenhand.simulate.script.text.grammar.prices import is_price
from evenhand.simulate.script.text.grammar.rules import rule, words
from evenhand.simulate.script.text.grammar.timing import NEXT_TURN
from evenhand.simulate.script.text.reading.parsing import Parse, Several
from evenhand.simulate.script.text.spans import minus
from evenhand.simulate.script.text.tree import (
    ACTOR,
    NOTHING,
    POOL,
    THEY,
    THIS,
    YOU,
    Amount,
    Attempt,
    Boost,
    Call,
    Cards,
    Change,
    Condition,
    Deed,
    Effect,
    For,
    Happening,
    Has,
    If,
    May,
    Move,
    Options,
    Repeat,
    Sequel,
    Span,
    Steps,
    Trait,
    Trigger,
    Who,
    Zone,
    accepted,
    in_order,
    is_standing,
    negated,
    nodes_in,
    replace,
    steps_of,
    swapped,
    unwrapped,
    with_parts,
)

Chain = tuple[Clause, ...]
WITH_YOU: Rider = ("with you", None)
MOST_CLAUSES = 12
MOST_OPTIONS = 8

words("may", {"may|can": "may", "(may|can) choose to": "chooses"})
words("adverb", {"also|now|immediately|instantly": False, "then": True})
words("must", {"must": True})
words("each", {"each": True})
words("itself", {"this [card]": True})
words("link", {"[,] and [also]": "and", ",": ",", "[,] [and] then": "then", "or": "or", ", or": ", or"})


@rule(
    "clause",
    "[{subject:player} [{each}]] [{may}|{must} [choose to]] [{is_then:adverb}] {voice} "
    "({effect:action}|{effect:purchase}) [{riders}]",
)
def _clause(
    parse: Parse,
    voice: str,
    effect: Effect,
    subject: Who | None = None,
    may: str = "",
    is_then: bool = False,
    each: bool = False,
    must: bool = False,
    riders: tuple[Rider, ...] = (),
) -> Clause | None:
    if is_then and not subject and not may:
        return None  # That "then" joins it to the clause before.
    if must and accepted(effect)[1]:
        return None  # "Must pay 1 to draw" is a toll, and no offer.
    if each and subject == Who(of=YOU):
        return None  # "You each" is you and someone else.
    if riders[-1:] == (WITH_YOU,):
        if subject != Who("all"):
            return None
        riders = riders[:-1]
    # In "gain 6 gold and 2 attack this turn", or "for each Beast", only the attack may be meant.
    goods = steps_of(effect) if riders and riders[0][0] in ("span", "per") else ()
    if len(goods) > 1 and isinstance(goods[0], Change):
        reach = parse.vocabulary.convention("last words")
        last = governed(goods[-1], riders[0]) if reach == "last clause" else None
        if last is None and reach != "whole sentence":
            return None
        effect, riders = (in_order(*goods[:-1], last), riders[1:]) if last else (effect, riders)
    return Clause(effect, subject, may, voice, riders)


@rule("clause", "((make|have) {subject:player}|(force|choose) {subject:player} to) {effect:action} [{riders}]")
def _made_to(parse: Parse, subject: Who, effect: Effect, riders: tuple[Rider, ...] = ()) -> Clause:
    return Clause(effect, subject, voice="bare", riders=riders)


@rule("clause", "you and {other:player} [each|both] {effect:action} {_:the end}")
def _you_and(parse: Parse, other: Who, effect: Effect) -> Clause:
    return Clause(in_order(For(Who(of=YOU), effect), For(other, effect)))


@rule("clause", "{start:at} this [card] {voice} {effect:action} {end:at} [{riders}]")
def _by_this_card(
    parse: Parse, start: int, voice: str, effect: Effect, end: int, riders: tuple[Rider, ...] = ()
) -> Clause | None:
    """As in "this deals 2 damage to an opponent". With no object, the card itself might be the one affected."""
    if any(at == end and getattr(whole, "is_led_by_a_card", False) for at, whole, _ in parse.find("action", start)):
        return None
    aimed = isinstance(effect, Call) and {"player", "card"} & set(dict(effect.arguments))
    return Clause(effect, riders=riders) if aimed and voice == "s" else None


@rule("clause", "{effect:statement} [{riders}]")
def _statement(parse: Parse, effect: Effect, riders: tuple[Rider, ...] = ()) -> Clause:
    return Clause(effect, riders=riders)


@rule("rider", "[only] if {condition}", ", [only] if {condition} {_:the end}")
@rule("opener", "if {condition}", "on {condition:faces}")
def _if(parse: Parse, condition: Condition) -> Rider:
    return "if", condition


@rule("rider", "[,] unless {condition}")
@rule("opener", "unless {condition}")
def _unless(parse: Parse, condition: Condition) -> Rider:
    return "if", negated(condition)


@rule("rider", "(while|as long as) {condition}")
@rule("opener", "(while|as long as) {condition}")
def _while(parse: Parse, condition: Condition) -> Rider:
    return "while", condition


words("rider", {"[,] if (possible|able)|immediately|instantly": ("as ever", None)})


words("rider", {"[,] including (you|yourself)": WITH_YOU})


@rule("rider", "(when|while) {trait}")
def while_it_is(parse: Parse, trait: Trait) -> Rider | None:
    return ("as", trait) if trait.kind in ("own", "status") else None


@rule("rider", "until {happening}")
def _until(parse: Parse, happening: Happening) -> Rider | None:
    """It is judged when the text's pronouns are gone."""
    whos = [node for node in nodes_in(happening) if isinstance(node, Who)]
    if any(who.of not in (YOU, ACTOR) or who.cards for who in whos) or happening.cards not in (None, THIS_CARD):
        return None
    return "until", with_parts(happening, lambda part: replace(part, of=YOU) if isinstance(part, Who) else part)


@rule("rider", "{_:floor}")
def _floor(parse: Parse) -> Rider:
    return "floor", None


@rule("clause", "{_:the start} {effect:action} [(on|during) your] next turn")
def _drawn_next_turn(parse: Parse, effect: Effect) -> Clause | None:
    """A counter's gain might be meant for that turn alone, and a draw cannot."""
    is_a_draw = isinstance(effect, Move) and effect.verb == "draw"
    return Clause(replace(NEXT_TURN, body=effect)) if is_a_draw else None


@rule("rider", "during {condition:turn of}")
@rule("opener", "during {condition:another's turn}")
def _during(parse: Parse, condition: Condition) -> Rider:
    return "during", condition


def _rider(kind: str, *places: str) -> None:
    for place in places:
        rule(place, f"{{value:{kind}}}")(lambda _parse, value: (kind, value))


_rider("span", "rider", "opener")
_rider("per", "rider", "opener")
_rider("when", "rider", "opener")
_rider("times", "rider")


@rule("riders", "{rider} [{more:riders}]")
def _riders(parse: Parse, rider: Rider, more: tuple[Rider, ...] = ()) -> tuple[Rider, ...]:
    return (rider, *more)


@rule("chain", "{clause} (({link}|{_:signed}) {more:chain}|{_:last of its clauses})")
def _chain(parse: Parse, clause: Clause, link: str = ",", more: Chain = ()) -> Chain | None:
    if not more:
        return (clause,)
    if (
        len(more) >= MOST_CLAUSES
        or _may_be_given(parse, clause, link, more[0])
        or _goes_with(clause, link, more[0].effect)
    ):
        return None
    if _waits(clause) and not (_waits(more[0]) or is_standing(more[0].effect)):
        return None  # In "A when EVENT, B", B may wait too.
    kept = _of_those_seen(clause.effect, more[0].effect) if link in ("and", ",") else None
    return clause, replace(more[0], link=link, effect=kept or more[0].effect), *more[1:]


def _waits(clause: Clause) -> bool:
    return any(kind == "when" and not value.span for kind, value in clause.riders[-1:])


def _may_be_given(parse: Parse, clause: Clause, link: str, after: Clause) -> bool:
    """Whether what follows "gets +1 attack and" is given with it: a keyword, another bonus, or a quoted trigger."""
    last, effect = (clause.effect, *steps_of(clause.effect))[-1], after.effect
    is_to_cards = link == "and" and isinstance(getattr(last, "target", None), Cards)
    if after.voice == "sign" and is_to_cards and isinstance(last, Boost) and _changes_a_column(parse, effect):
        return True
    if not isinstance(last, Boost | Change) or clause.voice == "sign":
        return False
    is_a_trigger = isinstance(unwrapped(effect), Trigger) and is_standing(effect)
    return isinstance(effect, Has) or (is_to_cards and is_a_trigger)


def _of_those_seen(first: Effect, second: Effect) -> Effect | None:
    """In "look at the top 3 cards and draw one", the one is chosen from them."""
    if not (isinstance(first, Move) and isinstance(second, Move) and second.verb == "draw" and second.cards.bare):
        return None
    is_of_them = first.verb in ("look at", "reveal") and first.cards.pick == "top" and first.cards.count != Amount(1)
    return (
        replace(second, cards=Cards(zone=Zone(POOL), pick="exactly", count=second.cards.count)) if is_of_them else None
    )


def _goes_with(clause: Clause, link: str, after: Effect) -> bool:
    """Before an ability, or a price with its colon, a clause is part of what must be paid.

    After a phrase, "and target opponent" is one more of its objects.
    """
    if isinstance(after, For) and after.body == NOTHING:
        return link in ("and", "or") and isinstance(clause.effect, Call)
    after = unwrapped(after)
    if isinstance(after, Trigger):
        return after.is_ability
    is_priced = any(isinstance(step, Attempt) and step.is_heading for step in steps_of(after)[:1])
    is_bought = isinstance((*steps_of(after), after)[0], Attempt) and getattr(clause.effect, "how", "") == "pay"
    return (is_priced or (is_bought and link == "and")) and link != "then" and is_price(clause.effect)


@rule("chain", "{clause} {effect:opened}")
def _aimed_and_opened(parse: Parse, clause: Clause, effect: Effect) -> Chain | None:
    """A target alone takes no condition, so one after it needs no comma to start afresh."""
    only_aims = isinstance(clause.effect, For) and clause.effect.body == NOTHING and not clause.riders
    return (clause, Clause(effect, link=",")) if only_aims else None


@rule("chain", "{effect:opened}")
def _last_of_chain(parse: Parse, effect: Effect) -> Chain:
    return (Clause(effect),)


@rule("body", "{chain}")
def _body(parse: Parse, chain: Chain) -> Several:
    first = chain[0]
    if first.voice == "s" and not first.subject and _changes_a_column(parse, first.effect):
        return Several()  # "Gains +1 attack" is said of the card.
    return Several(map(_within_the_targets, arranged(chain, parse.vocabulary.convention("last words"))))


def _changes_a_column(parse: Parse, effect: Effect) -> bool:
    """Whether it changes a player's counter whose name is a number of the cards too."""
    names = (*parse.vocabulary.columns, *parse.vocabulary.card_counters)
    return isinstance(effect, Change) and effect.target == Who() and effect.counter in names


def _within_the_targets(effect: Effect) -> Effect:
    """In "target each opponent, they lose 1 gold", what is said of them is done for each."""
    steps = steps_of(effect)
    for at, step in enumerate(steps):
        if isinstance(step, For) and step.who.is_several and step.body == NOTHING:
            theirs = tuple(takewhile(lambda later: Who(of=THEY) in nodes_in(later), steps[at + 1 :]))
            body = For(Who(of=YOU), in_order(*theirs)) if theirs else NOTHING
            return in_order(*steps[:at], replace(step, body=body), *steps[at + 1 + len(theirs) :])
    return effect


@rule("opened", "{opener} (,|:|[,] then|{_:before no span}) {body}")
def _opened(parse: Parse, opener: Rider, body: Effect) -> Effect | None:
    # In "if A, B, if C, D", the second "if" may be within the first or beside it.
    *before, last = steps_of(body) or (body,)
    if opener[0] == "if" and before and isinstance(last, If) and not isinstance(before[-1], Attempt):
        return None
    if opener[0] == "if" and _is_a_standing_bonus(parse, opener[1], body):
        return governed(body, ("while", opener[1]))
    card = dict(body.arguments).get("card") if isinstance(body, Call) else None
    if opener[0] == "per" and card and card.pick in ("exactly", "random"):
        return Repeat(opener[1], Steps((body,)))  # Said first, "for each" has the card picked afresh each time.
    found = governed(body, opener)
    return replace(found, is_leading=True) if opener[0] == "if" and isinstance(found, If) else found


def _is_a_standing_bonus(parse: Parse, condition: object, body: Effect) -> bool:
    """As "if this is tapped, it has +2 speed" is, where "if" means "while"."""
    return (
        all(isinstance(step, Boost) and step.target == THOSE and not step.span for step in steps_of(body))
        and any((one.stem, two.stem) == ("it", "have") for one, two in pairwise(parse.tokens))
        and Zone(THIS) in nodes_in(condition)
    )


@rule("opened", "{condition:faces} : {body}")
def _on_a_face(parse: Parse, condition: Condition, body: Effect) -> Effect | None:
    return _opened(parse, ("if", condition), body)


@rule("opened", "{effect:action} : {body}", "{effect:throw} {body}")
def _after_a_roll(parse: Parse, effect: Effect, body: Effect) -> Effect | None:
    return in_order(effect, body) if isinstance(effect, Deed) and effect.what in ("roll", "flip") else None


@rule("throw", "roll {dice}")
def _throw(parse: Parse, dice: Amount) -> Effect:
    return Deed("roll", dice)


@rule("opened", "do (this|the following) {times} : {body}")
def _repeated(parse: Parse, times: int, body: Effect) -> Effect | None:
    return governed(body, ("times", times))


words("bar", {"(;|•) [or]": True})


@rule("options", "{body} [{_:bar} {more:options}]")
def _options(parse: Parse, body: Effect, more: tuple[Effect, ...] = ()) -> tuple[Effect, ...] | None:
    return None if is_standing(body) else (body, *more)


@rule("opened", "[{subject:player}] [{may}] (choose|pick) {count:number} [of the following] (:|,|: •|•) {options}")
@rule("opened", "either {options}")
def _choose(
    parse: Parse, options: tuple[Effect, ...], count: int = 1, subject: Who | None = None, may: str = ""
) -> Effect | None:
    if len(options) == 1 and isinstance(options[0], Options):
        options = options[0].options
    if not 0 < count < len(options) <= MOST_OPTIONS:
        return None
    effect: Effect = May(Options(options, count)) if may else Options(options, count)
    return For(subject, effect) if subject else effect


@rule("opened", "(choose|pick) 1 or both (:|,|: •|•) {options}")
def _one_or_both(parse: Parse, options: tuple[Effect, ...]) -> Effect | None:
    return Options((*options, in_order(*options))) if len(options) == 2 else None


@rule("sentence", "{body} [,] where x (be|equal|be equal to) {amount}")
def _where(parse: Parse, body: Effect, amount: Amount) -> Effect | None:
    """A second X would be worked out afresh, after the first had changed things."""
    uses = sum(node == X.term for node in nodes_in(body))
    if uses == 0 or (uses > 1 and not isinstance(body, Call)):
        return None
    filled: Effect = swapped(swapped(body, minus(X), minus(amount)), X, amount)
    return filled


@rule("sentence", "if {condition} when this [card] enter [into] play , {body}")
def _if_on_entering(parse: Parse, condition: Condition, body: Effect) -> Effect | None:
    return None if is_standing(body) else If(condition, body)


@rule("itself", "this {_:trait}")
def _this_creature(parse: Parse) -> bool:
    return True


@rule("sentence", "[also [,]] {body}")
def _sentence(parse: Parse, body: Effect) -> Effect:
    return body


@rule(
    "sentence",
    "(when (you play {_:itself}|[{_:itself} be] played)|on play|(upon|after|when) playing [{_:itself}]) [,|:] {body}",
    "when {_:itself} (enter [into]|come into) play [,|:] {body}",
)
def _on_playing(parse: Parse, body: Effect) -> Effect | None:
    """What cards "get" then, they get once."""
    always_holds = any(isinstance(step, Boost) and step.span == "in play" and step.standing for step in steps_of(body))
    return None if always_holds and {"while", "long"}.isdisjoint(token.stem for token in parse.tokens) else body


words("sequel", {"then|and [then]|after that|afterwards": "then", "otherwise|else|if not": "otherwise"})


@rule("sentence", "{link:sequel} [,|:] {chain}")
def _sequel(parse: Parse, link: Any, chain: Chain) -> Several:
    """ "Then discards a card" is still said of the player before it."""
    if chain[0].voice == "s" and not chain[0].subject:
        chain = (replace(chain[0], subject=Who(of=THEY)), *chain[1:])
    return Several(Sequel(link, body) for body in arranged(chain, parse.vocabulary.convention("last words")))


@rule("sentence", "if {condition} [,|:] ({body} instead|instead {body})")
@rule("sentence", "{body} instead if {condition}")
def _instead(parse: Parse, condition: Condition, body: Effect) -> Effect | None:
    if any(check.left.term == DID.left.term and check.negated for check in condition.checks):
        return If(condition, body)  # What could not be done has no place to give up.
    return Sequel("instead", If(condition, body)) if len(steps_of(body)) == 1 else None


@rule("sentence", "(this [effect]|the effect) last {span}")
def _lasts(parse: Parse, span: Span) -> Effect:
    return Sequel("lasts", NOTHING, span)
