"""Where a script's own code meets its printed text, in plain Python. `lowering/twins/texts.py` is its twin."""

import inspect
import sys
from collections.abc import Callable
from types import FrameType, FunctionType
from typing import Any

from evenhand.simulate.script.library.bridge import TABLE
from evenhand.simulate.script.text.machine import hooks
from evenhand.simulate.script.text.machine.judging import base_on
from evenhand.simulate.script.text.machine.state import Texts
from evenhand.simulate.script.text.packing.planning import TextPlan, Watched

#: Gives a thing's field with the lasting effects on it, from the value beneath them.
Alteration = Callable[[Any, Any], Any]


def lay_out(table: Any) -> None:
    plan, fields = table.plan, table.box.texts.fields
    vars(table.single(Texts)).update(fields, offers=[table.label(offer) for offer in fields["offers"]])
    for function, watched in plan.text.watched.items():
        vars(table.game)[watched.name] = _watching(table.game, function, watched)
    for cls in (plan.player, plan.game, *plan.card_classes) if fields["altered"] else ():
        if "__getattribute__" not in vars(cls):
            cls.__getattribute__ = _reading({name: _alteration(plan.text, cls, name) for name in plan.fields(cls)})


def _alteration(text: TextPlan, cls: type, name: str) -> Alteration | None:
    if (status := text.status_number(cls, name)) is not None:
        return lambda thing, base: hooks.read_status(thing, status, base)
    number = text.number_of(cls, name)
    return None if number is None else lambda thing, base: hooks.read_number(thing, number, base)


def _is_scripts(frame: FrameType) -> bool:
    return not frame.f_globals.get("__name__", "").startswith("evenhand.")


def _reading(alterations: dict[str, Alteration | None]) -> Callable[[Any, str], Any]:
    def read(thing: Any, name: str) -> Any:
        base, alter = object.__getattribute__(thing, name), alterations.get(name)
        if alter is None or TABLE.get(None) is None or not _is_scripts(sys._getframe(1)):
            return base
        return alter(thing, base)

    return read


def as_stored(table: Any, thing: Any, name: str, value: Any, frame: FrameType) -> Any:
    text = table.plan.text
    number = text.number_of(type(thing), name)
    if number is None or not isinstance(value, int):
        return value
    site = (frame.f_code.co_filename, frame.f_lineno, name)
    if text.opening.ends_at(*site):
        return hooks.number_after_reset(thing, number, value)
    return hooks.number_after(thing, number, vars(thing)[name], value) if text.is_change(*site) else value


def as_read(table: Any, thing: Any, name: str) -> Any:
    """A field as the script would read it, for showing to a person."""
    alter = _alteration(table.plan.text, type(thing), name)
    return alter(thing, getattr(thing, name)) if alter else getattr(thing, name)


def alterations(table: Any, card: Any) -> list[str]:
    """The numbers and keywords of a card that are not as printed."""
    text = table.plan.text
    if not text.is_used:
        return []
    now = {name: as_read(table, card, name) for name in text.columns if table.plan.field(type(card), name)}
    told = [f"{name.replace('_', ' ')} {value}" for name, value in now.items() if value != getattr(card, name)]
    for keyword in text.keywords:
        has = card.keyword(keyword)
        if has != base_on(card, text.keyword_number(keyword)):
            told.append(f"{keyword} {has}" if has > 1 else keyword if has else f"no {keyword}")
    return told


def _watching(game: Any, function: FunctionType, method: Watched) -> Callable[..., Any]:
    signature = inspect.signature(function)

    def call(*args: Any, **named: Any) -> Any:
        bound = signature.bind(game, *args, **named)
        bound.apply_defaults()
        watched = method.called_with(lambda name: str(bound.arguments[name]))
        me, player, card, n = (
            bound.arguments.get(watched.roles.get(role, "")) for role in ("me", "player", "card", "n")
        )
        if watched.harm is not None and n is not None:
            harmed, victim, dealer, source = map(bound.arguments.get, watched.in_harm)
            n = bound.arguments[watched.roles["n"]] = hooks.harm_left(watched.harm, harmed, victim, dealer, source, n)
        result = function(*bound.args, **bound.kwargs)
        if watched.ban is not None:
            return hooks.is_permitted(result, watched.ban, *((card, None) if watched.bans_a_card else (me, card)))
        if watched.event is not None and watched.is_deed:
            was_done, size = (one if isinstance(one, int) else None for one in (result, n))
            was_done = int(result is not None) if watched.returns_a_card else was_done
            hooks.fire_deed(was_done, watched.event, me, player, card, size)
        elif watched.event is not None:
            if watched.is_replaced:
                return hooks.replace_event(watched.event, me, player, card, n)
            hooks.fire_event(watched.event, me, player, card, n)
            if watched.round_moment is not None:
                hooks.mark_round(watched.round_moment, "me" in watched.roles)
        return result

    return call
