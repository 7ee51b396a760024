"""Works out how far "each player", "may", "if" and "or" reach in a row of clauses, and when that is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from evenhand.simulate.script.text.grammar.cards import THIS_CARD, THOSE
from evenhand.simulate.script.text.reading.parsing import MOST_READINGS
from evenhand.simulate.script.text.spans import lasting
from evenhand.simulate.script.text.tree import (
    IT,
    NOTHING,
    THAT,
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
    Effect,
    For,
    Has,
    If,
    May,
    Meant,
    Move,
    Options,
    Repeat,
    Shield,
    Steps,
    Transfer,
    Trigger,
    Who,
    Zone,
    in_order,
    is_standing,
    nodes_in,
    replace,
    steps_of,
    swapped,
)

#: What is said before or after some clauses and governs them: "if", "while", "per", "times", "span", "when", and so on.
Rider = tuple[str, Any]


@dataclass(frozen=True)
class Clause:
    effect: Effect
    subject: Who | None = None
    #: "may", or "chooses" for "may choose to".
    may: str = ""
    #: "s" for a verb as in "draws", "bare" as in "draw", "sign" as in "+1", and "own" where it brings its subject.
    voice: str = "own"
    riders: tuple[Rider, ...] = ()
    #: What joins it to the clause before: "and", ",", "then", "or" or ", or".
    link: str = ""


def governed(effect: Effect, rider: Rider) -> Effect | None:
    kind, value = rider
    if kind == "span":
        return lasting(effect, value)
    if kind in ("as", "until"):
        held = lasting(effect, "game") if kind == "until" else effect
        return held and _narrowed(held, rider)
    if kind == "time":
        timed: Effect | None = value(effect)
        return timed
    if kind == "with you":
        return None
    if kind == "as ever":
        return effect
    if kind == "floor":
        boosts = [step for step in steps_of(effect) if isinstance(step, Boost)]
        return (
            in_order(*(replace(one, leaves_one=bool(value)) for one in boosts))
            if len(boosts) == len(steps_of(effect))
            else None
        )
    if kind == "when" and value.is_ability:
        return _at_will(effect, value)
    if kind == "when":
        return None if is_standing(effect) else replace(value, body=effect)
    if kind == "per":
        return _scaled(effect, value)
    if kind == "times" and isinstance(effect, Call) and effect.is_a_play and "card" in dict(effect.arguments):
        again = replace(effect, arguments=tuple((dict(effect.arguments) | {"card": THOSE}).items()))
        card = dict(effect.arguments)["card"]
        return in_order(NOTHING if card == THOSE else Move("choose", card), Repeat(Amount(value), again))
    if kind == "times":
        has_its_own = (isinstance(effect, Move) and effect.plays) or getattr(effect, "what", "").startswith("flip")
        return None if has_its_own else Repeat(Amount(value), effect)
    if kind == "during":
        return _only_while(effect, value) if is_standing(effect) else None
    if kind == "while" and Zone(THIS) in nodes_in(value):
        effect = swapped(effect, Zone(IT), Zone(THIS))
    if is_standing(effect):
        return _only_while(effect, value)
    held = lasting(effect, "in play") if kind == "while" else None
    return (held and _only_while(held, value)) if kind == "while" else If(value, effect)


def _narrowed(effect: Effect, rider: Rider) -> Effect | None:
    """Each boost in it "until you attack", or on its cards only "while attacking"."""
    kind, value = rider
    match effect:
        case Boost(ends_on=None) if kind == "until":
            return replace(effect, ends_on=value)
        case Boost(target=Cards() as cards, standing=True) if kind == "as":
            return replace(effect, target=replace(cards, test=(*cards.test, (value,))))
        case Meant(body) | For(body=body):
            inner = _narrowed(body, rider)
            return inner and replace(effect, body=inner)
        case Steps(steps):
            found = [_narrowed(step, rider) for step in steps]
            return Steps(tuple(filter(None, found))) if all(found) else None
    return None


def _at_will(effect: Effect, ability: Trigger) -> Effect | None:
    if is_standing(effect):
        is_a_time = len(ability.only_if) == 1 and not ability.once
        return _only_while(effect, ability.only_if[0]) if is_a_time else None
    if isinstance(effect, If) and not effect.otherwise:
        return _at_will(effect.then, replace(ability, only_if=(*ability.only_if, effect.condition)))
    return replace(ability, body=effect)


def _only_while(effect: Effect, condition: Condition) -> Effect | None:
    match effect:
        case Has(keyword, number):
            return Boost(THIS_CARD, keyword, Amount(number), "keyword", standing=True, condition=condition)
        case Boost(condition=None, standing=True):
            return replace(effect, condition=condition)
        case Trigger() if effect.is_ability or effect.instead or effect.once or not _has_a_pronoun(condition):
            return replace(effect, only_if=(*effect.only_if, condition))
        case Trigger(once=False):
            return replace(effect, body=If(condition, effect.body))
        case Meant(body) | For(Who("self", 0), body):
            inner = _only_while(body, condition)
            return inner and replace(effect, body=inner)
        case Steps(steps):
            found = [_only_while(step, condition) for step in steps]
            return Steps(tuple(filter(None, found))) if all(found) else None
    return None


def _has_a_pronoun(condition: Condition) -> bool:
    """If so, it is about the event, and is asked once the trigger has begun."""
    nodes = nodes_in(condition)
    return any(
        getattr(node, "of", None) in (THEY, THAT)
        or getattr(node, "pile", "") == IT
        or getattr(node, "kind", "") == "many"
        for node in nodes
    )


def _scaled(effect: Effect, per: Amount) -> Effect | None:
    def times(amount: Amount) -> Amount | None:
        # "Up to 3" might limit what is counted or what is gained, and those are the same only at one for one.
        if amount.term or (per.most is not None and amount.plus != 1):
            return None
        return replace(per, times=amount.plus)

    if per.term and per.term.kind == "players" and per.term.who and per.term.who.having:
        is_plain = isinstance(effect, Change | Move) and per == Amount(term=per.term) and not _speaks_of_others(effect)
        return Meant(For(per.term.who, For(Who(of=YOU), effect)), mixed=True) if is_plain else None
    match effect:
        case Boost(alters="ban" | "none" | "double" | "deal double"):
            return None
        case Change("gain" | "lose" | "pay") | Transfer() | Boost() | Shield(amount=Amount()):
            amount = effect.amount and times(effect.amount)
            return replace(effect, amount=amount) if amount else None
        case Move(cards=cards) if cards.pick not in ("all", "any"):
            count = times(cards.count)
            return replace(effect, cards=replace(cards, count=count)) if count else None
        case Steps(steps) if all(isinstance(step, Boost | Change) for step in steps):
            found = [_scaled(step, per) for step in steps]
            return Steps(tuple(filter(None, found))) if all(found) else None
        case Meant(body) | For(body=body):
            inner = _scaled(body, per)
            return inner and replace(effect, body=inner)
        case Call(arguments=arguments, adds_up=True) if "n" in dict(arguments):
            n = times(dict(arguments)["n"])
            return replace(effect, arguments=tuple((dict(arguments) | {"n": n}).items())) if n else Repeat(per, effect)
        case Call() | Steps() | Options() | May() | If():
            return Repeat(per, effect)
    return None


def _speaks_of_others(effect: Effect) -> bool:
    return any(isinstance(node, Who) and node not in (Who(), Who(of=YOU)) for node in nodes_in(effect))


def _with_riders(effect: Effect | None, riders: Sequence[Rider]) -> Effect | None:
    for rider in riders:
        effect = effect and governed(effect, rider)
    return effect


def arranged(clauses: Sequence[Clause], reach: str = "") -> list[Effect]:
    """Every way in which the clauses can be read together. `reach` is the game's convention for last words."""
    found = _by_subject(clauses)
    last = clauses[-1]
    if len(clauses) > 1 and last.riders and not clauses[-2].riders:
        # "A and B if C" may or may not put A under the condition.
        reaches_back = last.link in ("and", "or") or (last.link == "," and last.riders[-1][0] in ("if", "when"))
        if last.riders[-1][0] in ("span", "while", "until") and any(map(_is_for_good, nodes_in(clauses[-2].effect))):
            return found
        if reaches_back and last.riders[-1][0] not in ("times", "as ever", "floor"):
            whole = _by_subject([*clauses[:-1], replace(last, riders=last.riders[:-1])])
            wide = list(filter(None, (governed(effect, last.riders[-1]) for effect in whole)))
            return {"last clause": found or wide, "whole sentence": wide or found}.get(reach, found + wide)
    return found


def _is_for_good(node: object) -> bool:
    """In "tap this and gain 2 attack this turn", the time is not the tapping's."""
    return isinstance(node, Change) and (node.how == "become" or node.target is None)


def _by_subject(clauses: Sequence[Clause]) -> list[Effect]:
    """A subject holds on while the verbs agree with it: "each player draws and discards", but "..., then draw"."""
    ways = [[[clauses[0]]]]
    for clause in clauses[1:]:
        ways = [
            [*groups[:-1], [*groups[-1], _without_subject(clause)]] if goes_on else [*groups, [clause]]
            for groups in ways[:MOST_READINGS]
            for goes_on in _goes_on(groups[-1], clause)
        ]
    return [effect for groups in ways for effect in _by_group(groups)]


def _goes_on(group: Sequence[Clause], clause: Clause) -> tuple[bool, ...]:
    """Each answer that there may be to whether a clause has the subject of those before it."""
    head, last = group[0], group[-1]
    if clause.subject:
        return (clause.subject == Who(of=THEY) and bool(head.subject and head.subject.is_several),)
    if head.subject in (None, Who(of=YOU)):
        # In "your opponents can't draw and lose 1 gold", the subject is lost within the first clause.
        agrees = clause.voice == "s" or (clause.voice == "bare" and clause.link == "and")
        is_given_too = (
            clause.voice == "sign" and clause.link != "then" and getattr(last.effect, "body", None) != NOTHING
        )
        return () if (is_given_too or (agrees and last.voice == "own")) and _is_of_others(last.effect) else (True,)
    if clause.voice == "s" or clause.voice == head.voice == "bare":
        return (True,)
    if clause.voice == "sign" and clause.link in ("and", ",") and isinstance(last.effect, Change | Steps):
        return ()  # "Gets -1 gold and -1 health" is one clause.
    return (False, True) if clause.voice == "bare" and clause.link == "and" else (False,)


def _is_of_others(effect: Effect) -> bool:
    whos = (step.who if isinstance(step, For) else getattr(step, "target", None) for step in steps_of(effect))
    return any(isinstance(who, Who) and who not in (Who(), Who(of=YOU)) for who in whos)


def _without_subject(clause: Clause) -> Clause:
    return replace(clause, subject=None, voice="s") if clause.subject else clause


def _by_group(groups: Sequence[Sequence[Clause]]) -> list[Effect]:
    readings: list[list[tuple[str, Effect]]] = [[]]
    for group in groups:
        subject, riders = group[0].subject, group[0].riders if len(group) == 1 else ()
        # In "each player draws a card this turn when ...", the trigger is the card's, and not each player's.
        outer = riders[-1:] if riders and riders[-1][0] == "when" else ()
        inner = [replace(group[0], riders=riders[:-1])] if outer else group
        bodies = [_with_riders(For(subject, body) if subject else body, outer) for body in _by_may(inner)]
        readings = [[*before, (group[0].link, body)] for before in readings for body in bodies if body]
    return [effect for reading in readings for effect in _by_link(reading)]


def _by_may(clauses: Sequence[Clause]) -> list[Effect]:
    """ "May" covers the clauses after it, until one says "draws" and so leaves it."""
    first = next((at for at, clause in enumerate(clauses) if clause.may), len(clauses))
    end = next((at for at in range(first + 1, len(clauses)) if clauses[at].voice == "s"), len(clauses))
    before = [(clause.link, _with_riders(clause.effect, clause.riders)) for clause in clauses[:first]]
    if not all(effect for _, effect in before):
        return []
    found = [(link, effect) for link, effect in before if effect]
    if first == len(clauses):
        return _by_link(found)
    head = clauses[first]
    # "You may A if C" offers nothing unless C holds.
    outer = [rider for rider in head.riders if rider[0] in ("if", "when", "time")] if end == first + 1 else []
    inside = replace(head, may="", riders=tuple(rider for rider in head.riders if rider not in outer))
    bodies = _by_may([inside, *clauses[first + 1 : end]])
    # "May choose to A or B" may or may not allow neither.
    forced = [body for body in bodies if head.may == "chooses" and isinstance(body, Options)]
    offers = [_with_riders(offer, outer) for offer in (*map(offered, bodies), *forced)]
    afters = [[(clauses[end].link, after)] for after in _by_may(clauses[end:])] if end < len(clauses) else [[]]
    return [
        effect
        for offer in filter(None, offers)
        for after in afters
        for effect in _by_link([*found, (head.link, offer), *after])
    ]


def offered(effect: Effect) -> Effect:
    """A price, as in "pay 2 gold to draw", is an offer already."""
    first = steps_of(effect)[0]
    return effect if isinstance(first, Attempt) and isinstance(first.body, May) else May(effect)


def _by_link(parts: Sequence[tuple[str, Effect]]) -> list[Effect]:
    """ "Then" binds most loosely, and next ", or". A bare "or" beside an "and" or a comma is in doubt."""
    links = [link for link, _ in parts[1:]]
    effects = tuple(effect for _, effect in parts)
    if "or" not in links and ", or" not in links:
        return [in_order(*effects)]
    if set(links) <= {"or", ", or"} or (set(links) <= {",", ", or"} and links[-1] == ", or"):
        return [Options(effects)]
    loosest = next((link for link in ("then", ", or") if link in links), None)
    cuts = [links.index(loosest) + 1] if loosest else [at + 1 for at, link in enumerate(links) if link != "or"][:1]
    if not loosest:
        cuts.append(links.index("or") + 1)
    return [
        Options((one, two)) if links[cut - 1].endswith("or") else in_order(one, two)
        for cut in cuts
        for one in _by_link(parts[:cut])
        for two in _by_link(parts[cut:])
    ]
