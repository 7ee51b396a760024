"""The compiled twins of `text/machine/bridge.py`, and where a script's own code meets its printed text."""

import ast
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import NoReturn

from evenhand.simulate.script.library.bridge import RuleError
from evenhand.simulate.script.library.cards import Card
from evenhand.simulate.script.lowering import calls, things
from evenhand.simulate.script.lowering.twins.builtin_functions import handles, values
from evenhand.simulate.script.lowering.writing.program import Refusal, Where
from evenhand.simulate.script.lowering.writing.values import NOTHING, as_constant, constant, settled, unwrapped, whole
from evenhand.simulate.script.lowering.writing.writer import Value, Writer
from evenhand.simulate.script.reading.kinds import BOOL, INT, NONE, Ref, described, without_none
from evenhand.simulate.script.text.machine import bridge, hooks, state

ROLES = ("me", "n", "m", "player", "cards", "card", "this", "place", "second_card", "second_player")


@handles(bridge.is_within)
def _is_within(w: Writer, call: ast.Call) -> Value:
    return constant(w.program.context >= as_constant(values(w, call, 1)[0]))


@handles(bridge.call_own)
def _call_own(w: Writer, call: ast.Call) -> Value:
    method, *parts = values(w, call, len(call.args))
    given = dict(zip(ROLES, (settled(w, part) for part in parts), strict=False))
    named = {
        name: Value(Ref(cls), given[role].parts) if cls else given[role] for name, role, cls in method.known.arguments
    }
    named |= {name: constant(word) for name, word in method.known.words}
    with w.in_copy(id(method.known)):
        result = calls.call_function(w, call, method.known.function, [Value(Ref(w.plan.game), (0,))], named)
    if not w.is_alive:
        return NOTHING
    result = settled(w, result)
    if method.known.returns_a_card:
        return _card_returned(w, method.known.function, result)
    if result.kind in (INT, BOOL):
        return whole(result.part)
    if result.kind == NONE and method.known.kind not in ("condition", "amount"):
        return constant(1)
    _refuse_result(w, method.known.function, bridge.RETURNS[method.known.kind], result)


def _card_returned(w: Writer, function: FunctionType, result: Value) -> Value:
    kind = without_none(result.kind)
    if kind != NONE and not (isinstance(kind, Ref) and issubclass(kind.cls, Card)):
        _refuse_result(w, function, "a card or None", result)
    return w.call(state.card_returned, result)


def _refuse_result(w: Writer, function: FunctionType, wanted: str, result: Value) -> NoReturn:
    """At the method itself, and not at each line that may set a text off."""
    where = Where(function.__code__.co_filename, function.__code__.co_firstlineno, function.__name__)
    w.refuse(where, f"{function.__name__} must return {wanted}, and not {described(result.kind)}.")
    raise Refusal


def _named(w: Writer, given: Value, what: str, number: Callable[[str], int]) -> Value:
    if not given.is_known:
        raise Refusal(f"write the {what}'s name itself here, in quotation marks.")
    try:
        return constant(number(given.known))
    except RuleError as error:
        raise Refusal(f"{error}.".replace("?.", "?")) from None


@handles(bridge.text_column)
def _text_column(w: Writer, call: ast.Call) -> Value:
    thing, column = values(w, call, 2)
    kind = unwrapped(thing).kind
    assert isinstance(kind, Ref)
    return _named(w, column, "column", lambda name: w.plan.text.column_of(kind.cls, name))


@handles(bridge.text_keyword)
def _text_keyword(w: Writer, call: ast.Call) -> Value:
    return _named(w, values(w, call, 1)[0], "keyword", w.plan.text.keyword_number)


def _number(w: Writer, thing: Value, name: str) -> int | None:
    return (
        w.plan.text.number_of(thing.kind.cls, name) if isinstance(thing.kind, Ref) and not w.scope.is_library else None
    )


def as_altered(w: Writer, thing: Value, name: str, base: Value) -> Value:
    """A field that the script reads, with the lasting effects on it."""
    if base.kind == BOOL and isinstance(thing.kind, Ref) and not w.scope.is_library:
        status = w.plan.text.status_number(thing.kind.cls, name)
        return base if status is None else w.call(hooks.read_status, thing, whole(status), base)
    number = _number(w, thing, name)
    return base if number is None else w.call(hooks.read_number, thing, whole(number), base)


def as_stored(w: Writer, target: ast.Attribute, thing: Value, value: Value) -> Value:
    """What the script assigns, less the lasting effects that it read along with it, and less what is prevented."""
    number = _number(w, thing, target.attr)
    if number is not None and w.plan.text.opening.ends_at(w.scope.file, target.lineno, target.attr):
        is_whole = settled(w, value).kind in (INT, BOOL)
        return (
            w.call(hooks.number_after_reset, thing, whole(number), whole(settled(w, value).part)) if is_whole else value
        )
    if number is None or not w.plan.text.is_change(w.scope.file, target.lineno, target.attr):
        return value
    assert isinstance(thing.kind, Ref)
    field = w.plan.field(thing.kind.cls, target.attr)
    if field is None or not field.is_changing or settled(w, value).kind not in (INT, BOOL):
        return value
    base = things.read_field(w, thing, field, target)
    return w.call(hooks.number_after, thing, whole(number), base, whole(settled(w, value).part))


def call_watched(
    w: Writer, function: FunctionType, given: Mapping[str, Value], call: Callable[[Mapping[str, Value]], Value]
) -> Value:
    """Call a marked method: prevention comes before it, and bans and triggers after it."""
    try:
        watched = w.plan.text.watched[function].called_with(lambda name: _word(given[name], name))
    except RuleError as error:
        raise Refusal(f"{error}.") from None
    parts = {
        role: given[watched.roles[role]] if role in watched.roles else NOTHING for role in ("me", "player", "card", "n")
    }
    if watched.harm is not None:
        in_harm = (given.get(name, NOTHING) for name in watched.in_harm)
        parts["n"] = w.call(hooks.harm_left, whole(watched.harm), *in_harm, parts["n"])
        given = {**given, watched.roles["n"]: parts["n"]}
    result = call(given)
    if watched.ban is not None and w.is_alive:
        subject, card = (parts["card"], NOTHING) if watched.bans_a_card else (parts["me"], parts["card"])
        return w.call(hooks.is_permitted, settled(w, result), whole(watched.ban), subject, card)
    if watched.event is not None and w.is_alive:
        if watched.is_deed:
            result, parts["n"] = settled(w, result), settled(w, parts["n"])
            was_done, parts["n"] = (
                whole(one.part) if one.kind in (INT, BOOL) else NOTHING for one in (result, parts["n"])
            )
            was_done = _card_returned(w, function, result) if watched.returns_a_card else was_done
            w.call(hooks.fire_deed, was_done, whole(watched.event), *parts.values())
            return result
        if watched.is_replaced:
            return w.call(hooks.replace_event, whole(watched.event), *parts.values())
        w.call(hooks.fire_event, whole(watched.event), *parts.values())
        if watched.round_moment is not None:
            w.call(hooks.mark_round, whole(watched.round_moment), constant("me" in watched.roles))
    return result


def _word(given: Value, name: str) -> str:
    if not given.is_known:
        raise Refusal(f"write the word for {name} itself here, in quotation marks.")
    return str(given.known)
