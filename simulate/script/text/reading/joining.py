"""Puts sentences together: "if you do", "otherwise" and "they" belong inside what came before."""

from collections.abc import Sequence
from itertools import islice, product

from evenhand.simulate.script.text.reading.actions import is_elliptical
from evenhand.simulate.script.text.reading.binding import bound
from evenhand.simulate.script.text.reading.parsing import MOST_READINGS, Parse
from evenhand.simulate.script.text.reading.pronouns import Dangling, Unclear
from evenhand.simulate.script.text.reading.splitting import sentences_of
from evenhand.simulate.script.text.spans import lasting
from evenhand.simulate.script.text.tree import (
    IT,
    NOTHING,
    ONE,
    POOL,
    THAT,
    THEY,
    YOU,
    Amount,
    Attempt,
    Boost,
    Call,
    Cards,
    Change,
    Check,
    Condition,
    Deed,
    Effect,
    For,
    If,
    May,
    Meant,
    Move,
    Sequel,
    Steps,
    Term,
    Transfer,
    Trigger,
    Who,
    Zone,
    accepted,
    in_order,
    is_standing,
    nodes_in,
    replace,
    steps_of,
    swapped,
)

MAY_BELONG = (
    'it may belong to the {} before it, or not. Start it with "Then" if it does, and else put it on a line of its own'
)
AIMS = ("card", "player", "second_card", "second_player")


def joined(earlier: Sequence[Effect], later: Effect, starts_line: bool, reach: str = "") -> list[Effect]:
    """The sentences so far with one more, which may become part of the last.

    `reach` is the game's convention, or "block" below a heading that has a line of its own.
    """
    if isinstance(later, Sequel) and later.link == "alone":
        if not all(map(is_standing, earlier)) or (earlier and _ends_in_trigger(earlier[-1]) and not starts_line):
            raise Unclear('it may look back on what comes before it, or wait. Write "Whenever" if it waits')
        return [*earlier, later.body]
    if not earlier:
        return [later]
    *before, last = earlier
    after_a_trigger = _ends_in_trigger(last)
    if after_a_trigger and isinstance(later, Trigger) and later.waits_on_a_card and not later.bearer:
        raise Unclear('"it" may be this card, or that of the trigger before it')
    if after_a_trigger and _may_be_the_cards_own(later) and not (starts_line or reach in ("apart", "block")):
        raise Unclear(MAY_BELONG.format("trigger"))
    goes_on = not (starts_line or is_standing(later) or _takes_line(later))
    if goes_on and (under := _under(last, later, reach)):
        return [*before, under]
    if (goes_on and _takes_line(last)) or (_leans(later) and not _takes_line(later)):
        return [*before, _attached(last, later)]
    heading = "trigger" if after_a_trigger else "price" if _ends_in_price(steps_of(last)) else ""
    if not (heading and goes_on) or reach == "apart" or _ends_in_trigger(later) or _ends_in_price(steps_of(later)):
        return [*earlier, later]
    if not reach or getattr(steps_of(last)[-1], "waits_on_a_card", False):
        raise Unclear(MAY_BELONG.format(heading))
    return [*before, _attached(last, later)]


def _may_be_the_cards_own(effect: Effect) -> bool:
    """As a keyword of one word may, or a bonus that lasts only by the game's convention."""
    is_a_keyword = isinstance(effect, Meant) and len(effect.keyword.split()) == 1
    return is_a_keyword or any(isinstance(step, Boost) and step.lasts_by_convention for step in steps_of(effect))


def _under(earlier: Effect, later: Effect, reach: str) -> Effect | None:
    """With the later sentence under a heading that names a player, or under an "if" that heads a block."""
    if isinstance(earlier, If) and earlier.is_leading and reach == "block" and not isinstance(later, If | Sequel):
        return replace(earlier, then=_attached(earlier.then, later))
    if not (isinstance(earlier, For) and earlier.is_heading) or isinstance(later, For) or reach == "apart":
        return None
    if not reach or Who(of=YOU) in nodes_in(later):
        raise Unclear("it may be for the players named before the colon, or for you. Say who does it")
    return replace(earlier, body=_attached(earlier.body, later))


def may_outdo(earlier: Effect, later: Effect) -> bool:
    """Whether it does the step before again on a condition, and more of it: "Gain 2 gold. If ..., gain 4"."""
    last = (earlier, *steps_of(earlier))[-1]
    if isinstance(last, Trigger | Meant | For):
        return may_outdo(last.body, later)
    if isinstance(last, If) and _did(last):
        return may_outdo(last.then, later)
    if not isinstance(later, If) or later.otherwise or _did(later):
        return False
    again = later.then.body if isinstance(later.then, For) else later.then
    if isinstance(again, Change) and isinstance(last, Change):
        again = replace(again, counter=again.counter or last.counter)
    return _sort(again) == _sort(last) and _size(again) > _size(last) > 0


def may_fall_under(earlier: Effect, later: Effect) -> bool:
    """Whether the one ends in an "if", and the other is a plain step that might be meant to be under it."""
    last = (earlier, *steps_of(earlier))[-1]
    if isinstance(last, Trigger | Meant):
        return may_fall_under(last.body, later)
    is_apart = (
        isinstance(later, If | Sequel) or is_standing(later) or _takes_line(later) or _ends_in_price(steps_of(later))
    )
    return isinstance(last, If) and last.is_leading and not is_apart


def _size(step: Effect) -> int:
    size = dict(step.arguments).get("n") if isinstance(step, Call) else getattr(step, "amount", None)
    size = step.cards.count if isinstance(step, Move) else size
    return size.plus if size and not size.term else 0


def readings_of(parse: Parse) -> list[Effect]:
    """Each reading of what a keyword means, which may be several sentences."""
    sentences = sentences_of(parse.tokens[:-1])
    each = [Parse(parse.grammar, sentence.tokens, parse.inside).whole("sentence") for sentence in sentences]
    found = []
    for effects in islice(product(*each), MOST_READINGS):
        so_far: list[Effect] = []
        try:
            for sentence, effect in zip(sentences, effects, strict=True):
                so_far = joined(so_far, effect, sentence.starts_line, parse.vocabulary.convention("later sentences"))
        except Unclear:
            continue
        found.append(in_order(*so_far))
    return found


def _leans(effect: Effect) -> bool:
    if not any(map(_may_lean, nodes_in(effect))):
        return False
    try:
        bound(effect)
    except Unclear as fault:
        return isinstance(fault, Dangling)
    return False


def _may_lean(node: object) -> bool:
    if type(node) is Who:
        return node.of in (THEY, THAT) or node.is_definite
    if type(node) is Zone:
        return node.pile in (IT, POOL)
    return (
        is_elliptical(node)
        or type(node) is Sequel
        or (type(node) is Term and node.kind in ("many", "rolled", "did", "x"))
    )


def _takes_line(effect: Effect) -> bool:
    return any(isinstance(last, Meant) and last.takes_line for last in steps_of(effect)[-1:])


def limited(effect: Effect, limit: Trigger) -> Effect:
    """An ability, a trigger or an offer, with a word on how often or when. `limit` is an ability with no body."""
    if isinstance(effect, Meant):
        return replace(effect, body=limited(effect.body, limit))
    if not isinstance(effect, Trigger):
        if not accepted(effect)[1]:
            raise Unclear("what comes before it is not something that a player may use")
        return replace(limit, body=effect)
    if effect.span or effect.also or (effect.once and limit.once) or not (effect.is_ability or limit.once):
        raise Unclear("it is not clear what it limits")
    once, per = effect.once or limit.once, limit.per if limit.once else effect.per
    return replace(
        effect,
        once=once,
        per=per,
        uses=max(effect.uses, limit.uses),
        only_if=tuple(dict.fromkeys(effect.only_if + limit.only_if)),
    )


def _with_counter(later: Effect, earlier: Effect) -> Effect:
    """In "Gain 2 gold. If ..., gain 4 instead", the gold."""
    blanks = [node for node in nodes_in(later) if isinstance(node, Change) and not node.counter]
    named = [node for node in nodes_in(earlier) if isinstance(node, Change)] if blanks else []
    for blank in blanks:
        if len(named) != 1 or named[0].how != blank.how or named[0].target != blank.target:
            raise Unclear("it does not say of what")
        later = swapped(later, blank, replace(blank, counter=named[0].counter))
    return later


def _ends_in_trigger(effect: Effect) -> bool:
    last = steps_of(effect)[-1:]
    return any(
        isinstance(one, Trigger) or (isinstance(one, Meant) and not one.keyword and _ends_in_trigger(one.body))
        for one in last
    )


def _ends_in_price(steps: Sequence[Effect]) -> bool:
    return any(isinstance(step, Attempt) and step.is_heading for step in steps[-2:-1])


def _did(effect: Effect) -> Check | None:
    """Its "if you do" or "if you don't"."""
    if isinstance(effect, For) and effect.who == Who(of=YOU):
        return _did(effect.body)
    checks = effect.condition.checks if isinstance(effect, If) else ()
    return next((check for check in checks if check.left.term == Term("did")), None)


def _attached(earlier: Effect, later: Effect) -> Effect:
    steps = steps_of(earlier)
    if not steps:
        return later
    if len(steps) > 1 and all(map(_takes_line, steps)):
        return in_order(*(_attached(step, later) for step in steps))
    before, last, later = steps[:-1], steps[-1], _with_counter(later, earlier)
    if isinstance(later, Sequel) and later.link == "use" and isinstance(later.body, Trigger):
        return limited(earlier, later.body)
    if isinstance(later, Sequel) and later.link == "lasts":
        if before or (longer := lasting(last, later.span)) is None:
            raise Unclear("it is not clear what it is that lasts")
        return longer
    link, body = (later.link, later.body) if isinstance(later, Sequel) else ("", later)
    asks = _did(body)
    if isinstance(last, Trigger) or (isinstance(last, Meant) and (last.takes_line or _ends_in_trigger(last.body))):
        return in_order(*before, replace(last, body=_attached(last.body, later)))
    is_headed = isinstance(last, If) and last.is_heading and not last.otherwise and link != "otherwise"
    if isinstance(last, If) and (is_headed or (link == "again" and _ends_in_price(steps))):
        return in_order(*before, replace(last, then=_attached(last.then, later)))
    if link == "again":
        if before or not isinstance(last, Call | Change | Move):
            raise Unclear("it is not clear how much of what comes before is done again")
        return replace(body, body=Steps((last,)))  # As steps, it is aimed afresh each time.
    if isinstance(last, Call) and (larger := _with_more(last, body)):
        return in_order(*before, in_place_of(before, last, larger))
    if isinstance(last, For) and (asks or link in ("otherwise", "instead") or (last.who.is_several and _leans(body))):
        if last.who.is_several and not all(map(_leans, steps_of(body))) and link in ("", "then"):
            raise Unclear("part of it may be done once, or once for each player")
        if last.who.is_several and any(isinstance(step, For) and step.who.is_several for step in steps_of(body)):
            raise Unclear('each player has a number or a card of their own. Join the two sentences with "and"')
        if last.who.is_several and any(map(_may_be_of_all, nodes_in(body))):
            raise Unclear("it may count each player's cards apart, or all of them together")
        if last.who != Who(of=YOU) and link != "instead":
            body = For(Who(of=YOU), body)
        inner = _attached(last.body, replace(later, body=body) if isinstance(later, Sequel) else body)
        return in_order(*before, replace(last, body=inner))
    if link == "otherwise":
        return in_order(*before, _otherwise(last, body))
    if link == "instead":
        return in_order(*before, in_place_of(before, last, body))
    if asks is None and isinstance(last, If) and _ends_in_price(steps):
        return in_order(*before, replace(last, then=_attached(last.then, later)))
    if asks is None:
        return in_order(earlier, body)
    if isinstance(last, If):
        offers_more = any(isinstance(step, May | For) for step in steps_of(last.then))
        first = _did(last)
        if first and first.negated and asks.negated and not last.otherwise:
            return in_order(*before, replace(last, then=_attached(last.then, body)))
        if first and asks.negated and not offers_more:
            return in_order(earlier, body)
        if last.otherwise or (_did(last) and asks.negated):
            raise Unclear("it is not clear which of two things it asks about")
        return in_order(*before, replace(last, then=_attached(last.then, body)))
    return in_order(*before, Attempt(last), body) if isinstance(last, May) else in_order(Attempt(earlier), body)


def _may_be_of_all(node: object) -> bool:
    """Whether it is a count of cards just moved for which several players' parts do not simply add up."""
    amount = node.left if isinstance(node, Check) else node
    if not (isinstance(amount, Amount) and amount.term and amount.term.kind == "cards" and _may_lean(amount.term.zone)):
        return False
    if isinstance(node, Check):
        return (node.comparison, node.right) != (">=", ONE)
    return amount.per != 1 or amount.most is not None or amount.plus != 0


def _otherwise(last: Effect, body: Effect) -> Effect:
    if isinstance(last, May):
        return in_order(Attempt(last), If(Condition((Check(Amount(term=Term("did")), negated=True),)), body))
    if isinstance(last, For) and last.who == Who(of=YOU):
        return _otherwise(last.body, body)
    if not isinstance(last, If):
        raise Unclear('no "if" comes before it')
    return replace(last, otherwise=_otherwise(last.otherwise, body) if last.otherwise else body)


def _with_more(last: Call, later: Effect) -> Effect | None:
    """ "If ..., deal 2 more" makes the one blow larger."""
    more = later.then if isinstance(later, If) and not later.otherwise else None
    if not (isinstance(more, Call) and more.is_more):
        return None
    size, extra = dict(last.arguments).get("n"), dict(more.arguments)["n"]
    if not size or size.term or extra.term or last.method not in more.method.split():
        return None
    return replace(later, then=resized(last, size.plus + extra.plus))


def resized(effect: Effect, size: int) -> Effect | None:
    """The same step with another number. A phrase has the target of the step that it takes the place of."""
    match effect:
        case Change(amount=Amount(term=None)) | Transfer(amount=Amount(term=None)):
            return replace(effect, amount=Amount(size))
        case Move(cards=Cards(count=Amount(term=None)) as cards) if cards.pick in ("top", "exactly", "random"):
            return replace(effect, cards=replace(cards, count=Amount(size)))
        case Call(arguments=arguments) if getattr(dict(arguments).get("n"), "term", True) is None:
            aims = {name: None for name, _ in arguments if name in AIMS}
            return replace(effect, arguments=tuple((dict(arguments) | aims | {"n": Amount(size)}).items()))
    return None


def in_place_of(before: Sequence[Effect], last: Effect, later: Effect) -> Effect:
    assert isinstance(later, If)
    before = [step for step in before if not isinstance(step, Deed)]
    if isinstance(last, If | May | Attempt) or (
        before and [_sort(step) for step in (*before, last)].count(_sort(later.then)) != 1
    ):
        raise Unclear("it is not clear what it takes the place of")
    if before and _sort(last) != _sort(later.then):
        raise Unclear("what it takes the place of must come last before it")
    aims = {name: aim for name, aim in last.arguments if name in AIMS} if isinstance(last, Call) else {}
    if len(aims) != 1 or not _leans(later):
        return replace(later, otherwise=last)
    # In "Deal 1 damage to a Beast. If it is flying, deal 3 damage instead", the Beast is chosen first.
    ((name, aim),) = aims.items()
    choice: Effect
    if aim.pick not in ("all", "each") and getattr(aim, "count", ONE) in (ONE, (1, 1)):
        choice, chosen = (
            (Move("choose", aim), Cards(zone=Zone(IT))) if name == "card" else (For(aim, NOTHING), Who(of=THAT))
        )
    elif any(isinstance(node, Who | Zone) and _may_lean(node) for node in nodes_in(later)):
        raise Unclear("it is not clear whether it is judged once, or for each")
    else:
        choice, chosen = NOTHING, aim
    assert isinstance(last, Call)
    aimed = replace(last, arguments=tuple((dict(last.arguments) | {name: chosen}).items()))
    for call in (node for node in nodes_in(later) if isinstance(node, Call) and is_elliptical(node)):
        if call.method == last.method:
            later = swapped(
                later, call, replace(call, arguments=tuple((dict(call.arguments) | {name: chosen}).items()))
            )
    return in_order(choice, replace(later, otherwise=aimed))


def _sort(effect: Effect) -> tuple[object, ...]:
    if isinstance(effect, For) and effect.who == Who(of=YOU):
        return _sort(effect.body)
    return (type(effect), *(getattr(effect, name, None) for name in ("how", "counter", "verb", "method")))
