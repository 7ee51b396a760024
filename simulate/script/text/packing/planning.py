"""What a script offers to its texts, known before any table is read. The machine is compiled against this alone."""

import ast
import inspect
import re
import typing
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import FunctionType, UnionType
from typing import Any, Union, get_args, get_origin

from evenhand.simulate.base.errors import find, suggestion
from evenhand.simulate.script.library.bridge import RuleError
from evenhand.simulate.script.library.cards import Card
from evenhand.simulate.script.library.game import WIN
from evenhand.simulate.script.library.places import Place
from evenhand.simulate.script.library.players import Hero
from evenhand.simulate.script.reading.fields import Field, is_library
from evenhand.simulate.script.reading.kinds import BOOL, INT, Ref, without_none
from evenhand.simulate.script.text.conventions import fault_in
from evenhand.simulate.script.text.machine import asking, hooks, offering
from evenhand.simulate.script.text.machine.codes import FIRST_OWN_EVENT, HARM_NUMBERS, NOBODY, ROUND_ENDS, ROUND_STARTS
from evenhand.simulate.script.text.marks import (
    MARKS,
    WORD_SLOT,
    Mark,
    Words,
    deed_of,
    harms_of,
    is_led_by_a_card,
    slots_of,
)
from evenhand.simulate.script.text.packing.openings import Opening
from evenhand.simulate.script.text.reading.tokens import stems_of
from evenhand.simulate.script.text.vocabulary import PileName, Wording, wordings_of

if typing.TYPE_CHECKING:
    from evenhand.simulate.script.reading.plan import Plan

ROLES = ("n", "m", "player", "cards", "card", "place", "this", "second_card", "second_player")
#: A built-in verb fires the game's event that has it, as "discard a card" does "you discard {cards}".
VERBS = ("draw", "discard", "gain", "play", "reveal")


@dataclass(frozen=True, eq=False)
class OwnMethod:
    """A marked method, as it is called for the patterns that have one set of slots."""

    name: str
    kind: str
    function: FunctionType
    slots: frozenset[str]
    #: Each parameter that is given: its name, what it gets, and the class of a thing.
    arguments: tuple[tuple[str, str, type | None], ...]
    #: Its `card`'s class among the script's classes of cards, or their count if any will do.
    card_class_number: int
    second_class_number: int
    words: Words = ()
    returns_a_card: bool = False

    @property
    def takes_card(self) -> bool:
        return "card" in self.slots

    @property
    def takes_two_cards(self) -> bool:
        return "second_card" in self.slots


@dataclass(frozen=True)
class Watched:
    """A method whose calls the machine hears of: an event, a permission or a phrase."""

    name: str
    #: The parameter that plays each role.
    roles: dict[str, str]
    event: int | None = None
    harm: int | None = None
    #: The parameters for the card and the player that its harm is done to, who deals it, and the card it comes from.
    in_harm: tuple[str, ...] = ()
    #: It tells of what would happen, and returns whether a text took its place.
    is_replaced: bool = False
    ban: int | None = None
    bans_a_card: bool = False
    #: Its event is only that of a phrase being done.
    is_deed: bool = False
    returns_a_card: bool = False
    #: ROUND_STARTS or ROUND_ENDS, if its event is that.
    round_moment: int | None = None
    #: For a pattern with slots of words: what each choice of them is.
    by_words: Mapping[Words, "Watched"] = field(default_factory=dict)

    def called_with(self, word_for: Callable[[str], str]) -> "Watched":
        """`word_for` gives the value of a parameter."""
        for words, watched in sorted(self.by_words.items(), key=lambda found: -len(found[0])):
            if all(word_for(name).casefold() == word.casefold() for name, word in words):
                return watched
        if self.by_words:
            known = dict.fromkeys(word for words in self.by_words for _, word in words)
            raise RuleError(f"{self.name} is called with a word that its pattern has not. It has {', '.join(known)}")
        return self


class TextPlan:
    ending = WIN
    #: The library calls these through the plan, as they are built on it.
    hooks = hooks

    def __init__(self, plan: "Plan", complain: Callable[[type, str, str], None]) -> None:
        self.plan, self._complain = plan, complain
        self.text_fields = {
            cls: [f.name for f in plan.fields(cls).values() if f.is_text] for cls in plan.tabled_classes
        }
        self.is_used = any(self.text_fields.values())
        self._named = {node.attr for node in plan.nodes() if isinstance(node, ast.Attribute)}
        self.offers_abilities = "use_ability" in self._named
        for module in [asking, *[offering] * self.offers_abilities] * self.is_used:
            if file := plan.sources.file(module.__file__ or ""):
                plan.sources.add_sites(file)
        self.column_count = max(map(len, self.text_fields.values()), default=0)
        self.heroes_have_text = bool(plan.hero_field) and any(self.text_fields[cls] for cls in plan.hero_classes)
        self.mixes_classes = len(plan.card_classes) > 1
        self.has_places = len(plan.place_classes) == 1
        self.place_class = plan.place_classes[0] if self.has_places else Place
        stands = [f.name for f in plan.changing_fields(plan.player) if _refers_to(f, Place)]
        self.place_field = stands[0] if len(stands) == 1 and self.has_places else ""
        lies = {f.name for cls in plan.card_classes for f in plan.changing_fields(cls) if _refers_to(f, Place)}
        self.card_place_field = lies.pop() if len(lies) == 1 and self.has_places else ""
        self.places_have_text = bool(self.place_field and self.text_fields[self.place_class])

        self.wordings = tuple(self._wordings())
        self.keywords = tuple(own.keyword for own in self.wordings if own.keyword)
        self.bans = tuple(dict.fromkeys(own.name for own in self.wordings if own.kind == "permission"))
        self.counters = _whole_numbers(plan.changing_fields(plan.player))
        self.shared_counters = tuple(
            name for name in _whole_numbers(plan.changing_fields(plan.game)) if name not in ("turn", *self.counters)
        )
        self.card_counters = _whole_numbers(tuple(f for cls in plan.card_classes for f in plan.changing_fields(cls)))
        columns = (f for cls in plan.card_classes for f in plan.fields(cls).values() if f.is_column)
        self.columns = tuple(
            dict.fromkeys(f.name for f in columns if without_none(f.kind) == INT and f.name != "count")
        )
        self.statuses = _statuses(plan.changing_fields(plan.player))
        self.card_statuses = _statuses(tuple(f for cls in plan.card_classes for f in plan.changing_fields(cls)))
        # One numbering runs through the player's counters, the cards' counters, the columns, the keywords, the
        # statuses of each, the bans and the harms.
        self.first_printed = len(self.counters) + len(self.card_counters)
        self.printed_count = len(self.columns) + len(self.keywords)
        self.counters_in_order = tuple(enumerate(self.counters))
        self.shared_counters_in_order = tuple(enumerate(self.shared_counters))
        self.card_counters_in_order = tuple(enumerate(self.card_counters, len(self.counters)))
        first_status = self.first_printed + self.printed_count
        self.statuses_in_order = tuple(enumerate(self.statuses, first_status))
        self.card_statuses_in_order = tuple(enumerate(self.card_statuses, first_status + len(self.statuses)))
        self.player_fields_in_order = self.counters_in_order + self.statuses_in_order
        self.card_fields_in_order = self.card_counters_in_order + self.card_statuses_in_order
        self.first_ban = first_status + len(self.statuses) + len(self.card_statuses)
        self.first_harm = self.first_ban + len(self.bans)
        self.ban_on_targeting_players = self.ban_on("be targeted")
        self.ban_on_targeting_cards = self.ban_on("be targeted", of_a_card=True)
        self.gains_in_order = tuple(enumerate((*self.counters, "cards"))) if self.is_used else ()
        self.score = self.counters.index("score")
        told = tuple(dict.fromkeys(own.name for own in self.wordings if own.kind == "event"))
        self.events = tuple(dict.fromkeys([*told, *(own.name for own in self.wordings if own.kind == "phrase")]))
        self._to_call = tuple(dict.fromkeys(name.partition(":")[0] for name in told))
        self.marks_rounds = any(own.round_moment for own in self.wordings)
        self.marks_round_starts = any(own.round_moment == "start" for own in self.wordings)
        self.harms = tuple(sorted({noun for own in self.wordings for noun in harms_of(own.kind, own.patterns)}))
        self.first_shared = self.first_harm + HARM_NUMBERS * (2 * len(self.counters) + len(self.harms))
        self.phrases_in_order = tuple(enumerate(self._methods("phrase")))
        questions = self._methods("condition", "amount")
        self.questions_in_order = tuple(enumerate(method for method in questions if not method.takes_card))
        self.card_questions_in_order = tuple(enumerate(method for method in questions if method.takes_card))
        self.verb_events = dict(self._verb_events())
        self.verb_events_in_order = tuple(enumerate(self.verb_events.values()))
        self.watched = dict(self._watched()) if self.is_used else {}
        if self.is_used and (fault := fault_in(plan.game.conventions)):
            complain(plan.game, "conventions", fault)

    @cached_property
    def piles(self) -> dict[PileName, int]:
        """Each with the number of its first pile. Where the game and the players have one name, it means theirs."""
        own = [pile for pile in self.plan.piles if not issubclass(pile.family, Place)]
        by_name = {pile.field.name: pile for pile in own}.values()
        return {PileName(p.field.name, p.family is self.plan.game, p.active): p.first for p in by_name}

    def number_of(self, cls: type, name: str) -> int | None:
        """The number by which lasting effects know a field, if they can alter it."""
        if self.is_used and issubclass(cls, self.plan.player) and name in self.counters:
            return self.counters.index(name)
        if self.is_used and issubclass(cls, self.plan.game) and name in self.shared_counters:
            return self.first_shared + self.shared_counters.index(name)
        on_cards = (*self.card_counters, *self.columns)
        if self.is_used and issubclass(cls, Card) and name in on_cards:
            field = self.plan.field(cls, name)
            return len(self.counters) + on_cards.index(name) if field and without_none(field.kind) == INT else None
        return None

    def status_number(self, cls: type, name: str) -> int | None:
        """The same for a yes-or-no field."""
        is_player, field = issubclass(cls, self.plan.player), self.plan.field(cls, name)
        if not (self.is_used and (is_player or issubclass(cls, Card)) and field and field.kind == BOOL):
            return None
        statuses = self.statuses_in_order if is_player else self.card_statuses_in_order
        return next((number for number, status in statuses if status == name), None)

    def keyword_number(self, keyword: str) -> int:
        found = find(keyword, self.keywords)
        if found is None:
            raise RuleError(
                f'no @keyword is called "{keyword}". {suggestion(keyword, self.keywords).removesuffix(".")}'
            )
        return self.first_printed + len(self.columns) + self.keywords.index(found)

    def ban_number(self, method: str) -> int:
        return self.first_ban + self.bans.index(method)

    def ban_on(self, deed: str, of_a_card: bool = False) -> int:
        """The game's permission for something that texts do too, or NOBODY."""
        for own in self.wordings:
            is_about = own.kind == "permission" and own.is_about_a_card == of_a_card
            if is_about and stems_of(deed) in map(deed_of, own.patterns):
                return self.ban_number(own.name)
        return NOBODY

    @cached_property
    def opening(self) -> Opening:
        return Opening(self.plan.sources.files.values(), self.counters, self._to_call)

    def column_of(self, cls: type, column: str) -> int:
        kinds = [names for kind, names in self.text_fields.items() if issubclass(kind, cls) and names]
        if not kinds:
            raise RuleError(f"{cls.__name__} has no text to resolve. Give it a column, as in text: Text")
        places = {names.index(column) if column in names else None for names in kinds} if column else {0}
        if len(places) > 1 or None in places:
            raise RuleError(
                f'{cls.__name__} has no Text column "{column}". {suggestion(column, kinds[0]).removesuffix(".")}'
            )
        return places.pop() or 0

    @cached_property
    def _changes(self) -> set[tuple[str, int, str]]:
        """The file, line and field of each assignment that raises or lowers a number, and does not set it afresh."""
        found = set()
        for file in self.plan.sources.files.values():
            for node in ast.walk(file.tree):
                if isinstance(node, ast.AugAssign | ast.Assign):
                    targets = [node.target] if isinstance(node, ast.AugAssign) else node.targets
                    read = {ast.unparse(inner) for inner in ast.walk(node.value) if isinstance(inner, ast.Attribute)}
                    for target in (inner for one in targets for inner in ast.walk(one)):
                        is_stored = isinstance(target, ast.Attribute) and isinstance(target.ctx, ast.Store)
                        if is_stored and (isinstance(node, ast.AugAssign) or ast.unparse(target) in read):
                            lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
                            found |= {(file.path, line, target.attr) for line in lines}  # type: ignore[attr-defined]
        return found

    @cached_property
    def unused(self) -> list[str]:
        """The events and permissions that the script never calls, and "resolve" if it never calls that."""
        called = self._named | {method.function.__name__ for method in self.verb_events.values()}
        methods = (*self._to_call, *dict.fromkeys(name.partition(":")[0] for name in self.bans))
        return [name for name in (*methods, "resolve", "turns") if name not in called]

    def is_change(self, file: str, line: int, name: str) -> bool:
        return (file, line, name) in self._changes

    def _members(self) -> dict[str, Any]:
        return {
            name: value
            for cls in reversed(self.plan.game.__mro__)
            if not is_library(cls)
            for name, value in vars(cls).items()
        }

    def _wordings(self) -> Iterator[Wording]:
        for name, member in self._members().items():
            given = member if isinstance(member, list | tuple) else getattr(member, MARKS, (member,))
            for mark in (mark for mark in given if isinstance(mark, Mark)):
                if mark.kind == "keyword":
                    yield from wordings_of(mark)
                elif isinstance(member, FunctionType):
                    returns_a_card = mark.kind == "phrase" and self._returns_a_card(member)
                    yield from wordings_of(mark, name, tuple(self._roles(member, mark.kind)), returns_a_card)
                else:
                    self._complain(self.plan.game, name, f"@{mark.kind} goes on a method.")
        for cls in (self.plan.player, *self.plan.tabled_classes):
            for name, member in vars(cls).items():
                if isinstance(member, Mark) or (isinstance(member, FunctionType) and hasattr(member, MARKS)):
                    self._complain(
                        cls, name, f"the words of printed text belong in {self.plan.game.__name__}. Move it there."
                    )

    def _roles(self, function: FunctionType, kind: str) -> dict[str, str]:
        """What each parameter is for. Its name says so; or else its place does, or in an event its type."""
        marked = " ".join(pattern for mark in getattr(function, MARKS) for pattern in mark.patterns)
        names = [
            name for name in inspect.signature(function).parameters if name not in dict(WORD_SLOT.findall(marked))
        ][1:]
        is_told = kind in ("event", "permission")
        roles = {"card" if name == "cards" and is_told else name: name for name in names if name in ROLES}
        others = [name for name in names if name not in ROLES]
        hint = self._hint(function, names[0]) if names else None
        if others and others[0] == names[0] and not (isinstance(hint, type) and issubclass(hint, Card)):
            roles["me"] = others.pop(0)
        patterns = (pattern for mark in getattr(function, MARKS) for pattern in mark.patterns if not is_told)
        unnamed = [
            slot
            for slot in dict.fromkeys(re.findall(r"\{(\w+)\}", " ".join(patterns)))
            if slot in ROLES and slot not in roles
        ]
        roles.update(zip(unnamed, others, strict=False))
        for name in others if is_told else ():
            hint = self._hint(function, name)
            role = "n" if hint is int else "player" if hint is self.plan.player else "card"
            roles.setdefault(role, name)
        return roles

    def _returns_a_card(self, function: FunctionType) -> bool:
        hint = function.__annotations__.get("return")
        if isinstance(hint, str):
            names = [] if re.search(r"(?<!Optional)(?<!Union)\[", hint) else re.findall(r"\w+", hint)
            options = [function.__globals__.get(name) for name in names]
        else:
            options = list(get_args(hint)) if get_origin(hint) in (Union, UnionType) else [hint]
        return any(isinstance(option, type) and issubclass(option, Card) for option in options)

    def _hint(self, function: FunctionType, name: str) -> Any:
        hint = function.__annotations__.get(name)
        return (
            function.__globals__.get(hint)
            if isinstance(hint, str) and hint != "int"
            else int
            if hint == "int"
            else hint
        )

    def _methods(self, *kinds: str) -> list[OwnMethod]:
        calls = {
            (own.name, slots_of(pattern)): own for own in self.wordings if own.kind in kinds for pattern in own.patterns
        }
        return [self._method(own, slots) for (_, slots), own in calls.items()]

    def _method(self, own: Wording, slots: frozenset[str]) -> OwnMethod:
        plan, name, function = self.plan, own.method, getattr(self.plan.game, own.method)
        roles, parameters = self._roles(function, own.kind), inspect.signature(function).parameters
        for slot in sorted(slots.intersection(ROLES) - set(roles)):
            self._complain(plan.game, name, f"its pattern has {{{slot}}}, so it needs a parameter called {slot}.")
        given = {role: parameter for role, parameter in roles.items() if role in ("me", "this", *slots)}
        for parameter in list(parameters.values())[1:]:
            if parameter.name not in (*given.values(), *dict(own.words)) and parameter.default is parameter.empty:
                self._complain(plan.game, name, f"no pattern gives {parameter.name} a value. Add a slot, or a default.")
        classes: dict[str, type] = dict.fromkeys(("me", "player", "second_player"), plan.player)
        classes["place"] = self.place_class
        for role in ("card", "second_card", "this"):
            hint = self._hint(function, given.get(role, ""))
            is_thing = isinstance(hint, type) and issubclass(hint, Card | Hero | Place if role == "this" else Card)
            classes[role] = hint if is_thing else plan.card_classes[0] if len(plan.card_classes) == 1 else Card
        first, second = ([*plan.card_classes, classes[role]].index(classes[role]) for role in ("card", "second_card"))
        arguments = tuple((parameter, role, classes.get(role)) for role, parameter in given.items())
        return OwnMethod(own.name, own.kind, function, slots, arguments, first, second, own.words, own.returns_a_card)

    def _verb_events(self) -> Iterator[tuple[str, OwnMethod]]:
        verbs = {stems_of(verb): verb for verb in (*VERBS, *(pile.name for pile in self.piles))}
        for own in self.wordings:
            for pattern in own.patterns if own.kind == "event" else ():
                words = stems_of(pattern.replace("{cards}", "a card").replace("{card}", "a card"))
                words = words[words[0] == "you" :] if words else ()
                if words[-2:] == ("a", "card") and words[:-2] in verbs and set(own.parameters) <= {"me", "card"}:
                    yield verbs[words[:-2]], self._method(own, frozenset(own.parameters) - {"me"})

    def _watched(self) -> Iterator[tuple[FunctionType, Watched]]:
        heard = [own for own in self.wordings if own.kind in ("event", "permission", "phrase")]
        for method in dict.fromkeys(own.method for own in heard):
            function, marks = getattr(self.plan.game, method), [own for own in heard if own.method == method]
            by_words = {
                own.words: self._watch(function, [one for one in marks if one.name == own.name]) for own in marks
            }
            parameters = inspect.signature(function).parameters
            for name in sorted({name for words in by_words for name, _ in words} - parameters.keys()):
                self._complain(
                    self.plan.game, method, f"its pattern has {{{name}:...}}, so it needs a parameter called {name}."
                )
            yield function, by_words[()] if list(by_words) == [()] else Watched(method, {}, by_words=by_words)

    def _watch(self, function: FunctionType, marks: list[Wording]) -> Watched:
        for own in (own for own in marks if own.kind == "permission"):
            needs = "card" if own.is_about_a_card else "me"
            if needs not in own.parameters or (slots_of(own.patterns[0]) and "card" not in own.parameters):
                cause = "it needs a parameter for each player and card in its pattern."
                self._complain(self.plan.game, own.method, cause)
            roles = self._roles(function, own.kind)
            return Watched(own.method, roles, ban=self.ban_number(own.name), bans_a_card=own.is_about_a_card)
        name, is_deed = marks[0].name, all(own.kind == "phrase" for own in marks)
        nouns = sorted(noun for own in marks for noun in harms_of(own.kind, own.patterns))
        roles = self._roles(function, "phrase" if is_deed else "event")
        moment = next((own.round_moment for own in marks if own.round_moment), "")
        return Watched(
            marks[0].method,
            roles,
            event=FIRST_OWN_EVENT + self.events.index(name) if name in self.events else None,
            harm=self.harm_number(nouns[0]) if nouns and "n" in roles else None,
            in_harm=_in_harm(roles, any(is_led_by_a_card(one) for own in marks for one in own.patterns)),
            is_replaced=any(own.is_replaceable for own in marks),
            is_deed=is_deed,
            returns_a_card=marks[0].returns_a_card,
            round_moment={"start": ROUND_STARTS, "end": ROUND_ENDS}.get(moment),
        )

    def harm_number(self, noun: str) -> int:
        if noun[0] in "+-":
            return 2 * self.counters.index(noun[1:]) + (noun[0] == "+")
        return 2 * len(self.counters) + self.harms.index(noun)


def _in_harm(roles: Mapping[str, str], is_led: bool) -> tuple[str, ...]:
    """Of two cards or two players, the second is harmed."""
    card = "second_card" if is_led or "second_card" in roles else "card"
    player, dealer = ("second_player", "player") if "second_player" in roles else ("player", "me")
    return tuple(roles.get(role, "") for role in (card, player, dealer, "card" if is_led else "this"))


def _whole_numbers(fields: tuple[Field, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(field.name for field in fields if field.kind == INT and not field.name.startswith("_")))


def _statuses(fields: tuple[Field, ...]) -> tuple[str, ...]:
    own = (field for field in fields if field.kind == BOOL and field.role != "measure" and field.name != "out")
    return tuple(dict.fromkeys(field.name for field in own if not field.name.startswith("_")))


def _refers_to(field: Field, family: type) -> bool:
    kind = without_none(field.kind)
    return isinstance(kind, Ref) and issubclass(kind.cls, family)
