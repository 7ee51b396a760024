"""What must hold for an offer to be made, and which variables a step binds and reads."""

from collections import Counter
from collections.abc import Iterator

from evenhand.simulate.script.text import tree
from evenhand.simulate.script.text.packing.records import names_one_card
from evenhand.simulate.script.text.tree import (
    YOU,
    Amount,
    Cards,
    Check,
    Condition,
    Effect,
    Term,
    Who,
    Zone,
    asks_many,
    nodes_in,
)


def uses_in(effect: object) -> Counter[int]:
    """How often each variable is read."""
    return Counter(
        variable
        for node in nodes_in(effect)
        if isinstance(node, Who | Zone)
        for variable in ((node.of, node.but) if isinstance(node, Who) else (node.variable,))
        if variable
    )


def binders(effect: object) -> Iterator[Cards | tree.For]:
    for node in nodes_in(effect):
        if (isinstance(node, Cards) and node.variable) or (isinstance(node, tree.For) and node.who.among != "self"):
            yield node


def price_beforehand(trigger: tree.Trigger) -> Condition:
    """An ability or a replacement is chosen before its text starts, when none of that text's variables is there."""
    body, is_optional = tree.accepted(trigger.body)
    checks = price_of(body).checks if is_optional or trigger.is_ability else ()
    return Condition(tuple(check for check in checks if not uses_in(check) and not asks_many(check)))


def price_of(effect: Effect) -> Condition:
    """What must hold for the first steps to be done in full, where they give something up."""
    checks: list[Check] = []
    own = {node.variable for node in binders(effect)}
    for step in tree.steps_of(effect):
        check = _needs(step.body if isinstance(step, tree.Attempt) else step)
        if check is None and isinstance(step, tree.Attempt) and isinstance(step.body, tree.Steps):
            return Condition((*checks, *price_of(step.body).checks))
        terms = {node.kind for node in nodes_in(check) if isinstance(node, Term)}
        if check is None or "dice" in terms or own & set(uses_in(check)) or (checks and terms & {"many", "rolled"}):
            break
        checks.append(check)
    return Condition(tuple(checks))


def _needs(step: Effect) -> Check | None:
    match step:
        case tree.May(body) | tree.For(Who(pick="one"), tree.Transfer() as body):
            return _needs(body)
        case tree.Change("pay" | "lose", counter, amount, target):
            if isinstance(target, Cards):
                term = Term("column", counter, zone=target.zone) if target == Cards(zone=target.zone) else None
            else:
                term = Term("counter", counter, target) if target else Term("shared", counter)
        case tree.Deed("choose x", most):
            return Check(most, ">=", tree.ONE, Who(of=YOU))
        case tree.Change("become", status, amount, Cards(zone=zone)):
            return Check(Amount(term=Term("column", status, zone=zone)), "!=", amount, Who(of=YOU))
        case tree.Transfer(counter, amount, giver) if amount.term != Term("all"):
            term = Term("counter", counter, giver)
        case tree.Move(cards=cards) if (
            cards.pick in ("exactly", "random")
            or names_one_card(cards)
            or (cards.zone and cards.zone.pile == tree.HELD and cards.pick == "all")
        ):
            term, amount = Term("cards", zone=cards.zone, test=cards.test), cards.count
        case _:
            return None
    return Check(Amount(term=term), ">=", amount, Who(of=YOU)) if term else None
