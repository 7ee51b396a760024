"""Writes the parts of a tree that are looked at, and not done, as records. `machine/codes.py` gives their forms."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from evenhand.simulate.script.text import tree
from evenhand.simulate.script.text.machine.codes import (
    FIRST_OWN_EVENT,
    MANY,
    NOBODY,
    ROLLED,
    Among,
    Compare,
    Is,
    Look,
    Pick,
    Where,
)
from evenhand.simulate.script.text.packing.planning import OwnMethod, TextPlan
from evenhand.simulate.script.text.tree import Amount, Cards, Check, Condition, Term, Test, Trait, Who, Zone

#: Enough for the longest record to read as zeros at place 0.
BLANK = 12
BITS_IN_A_TABLE_ENTRY = 16
COMPARISONS = {
    "<": Compare.LESS,
    "<=": Compare.LESS | Compare.EQUAL,
    "==": Compare.EQUAL,
    "!=": Compare.LESS | Compare.MORE,
    ">=": Compare.EQUAL | Compare.MORE,
    ">": Compare.MORE,
}
PICKS = {"all": Pick.ALL, "exactly": Pick.EXACTLY, "up to": Pick.UP_TO, "any": Pick.ANY, "random": Pick.RANDOM}
PICKS |= {"top": Pick.TOP, "bottom": Pick.BOTTOM, "until": Pick.UNTIL}
FOLDS = {"sum": 0, "most": 1, "least": -1}
THE_JUDGED = Who(of=tree.JUDGED)

#: For a label, whether each row has it.
RowsWith = Callable[[Trait], Sequence[bool]]


class Records:
    def __init__(self, plan: TextPlan, cards_with: RowsWith, places_with: RowsWith, places: int) -> None:
        self.plan, self.cards_with, self.places_with, self.places = plan, cards_with, places_with, places
        self.code = [0] * BLANK
        #: The events that some text looks back on.
        self.remembered: set[int] = set()
        self._places: dict[tuple[int, ...], int] = {}

    def add(self, *numbers: int) -> int:
        """Like records are written once."""
        if numbers not in self._places:
            self._places[numbers] = len(self.code)
            self.code += map(int, numbers)
        return self._places[numbers]

    def table(self, rows: Iterable[bool]) -> int:
        bits, size = list(rows), BITS_IN_A_TABLE_ENTRY
        return self.add(
            *(
                sum(bit << at for at, bit in enumerate(bits[first : first + size]))
                for first in range(0, len(bits) + 1, size)
            )
        )

    def counter(self, name: str) -> int:
        return next(number for number, field in self.plan.player_fields_in_order if field == name)

    def card_number(self, name: str) -> int:
        columns = enumerate(self.plan.columns, self.plan.first_printed)
        return next(number for number, field in (*self.plan.card_fields_in_order, *columns) if field == name)

    def event(self, name: str) -> int:
        return FIRST_OWN_EVENT + self.plan.events.index(name)

    def group(self, who: Who | None) -> int:
        if who is None:
            return 0
        cards = self.zone(who.cards) if who.cards else 0
        return self.add(Among[who.among.upper()], who.of, *(who.steps or (-1, -1)), cards, *who.count, who.but or 0)

    def piles(self, wanted: Callable[[Any], bool]) -> list[int]:
        found = [(first, pile.shared) for pile, first in self.plan.piles.items() if wanted(pile)]
        return [len(found), *(number for pile in found for number in pile)]

    def zone(self, zone: Zone) -> int:
        if zone.pile in (tree.THIS, tree.HELD):
            return self.add(Where.THIS if zone.pile == tree.THIS else Where.HELD, zone.variable)
        everyones = zone.who is None or zone.who.among == "all"
        kinds: dict[str, Callable[[Any], bool]] = {
            tree.IN_PLAY: lambda pile: pile.active and (everyones or not pile.shared),
            tree.OWNED: lambda pile: not pile.shared,
        }
        return self.add(
            Where.PILES,
            self.group(zone.who),
            *self.piles(kinds.get(zone.pile, lambda pile: pile.name in zone.pile.split("|"))),
        )

    def test(self, test: Test, zone: Zone | None = None, owner_only: bool = False) -> int:
        """With a zone, a card must be there too. A card that has just died is still its owner's, though not in play."""
        traits: list[tuple[int, ...]] = []
        if zone and zone.pile == tree.THIS:
            traits.append((Is.THIS, 0, 1, 0, 0, 0))
        elif zone and zone.pile in (tree.USUAL, tree.IN_PLAY) and (owner_only or zone.pile == tree.USUAL):
            traits.append((Is.OWNED, 0, 1, self.group(zone.who), 0, 0))
        elif zone and zone.pile != tree.ANYWHERE:
            traits.append((Is.WITHIN, 0, 1, self.zone(zone), 0, 0))
        for group in test:
            for place, trait in enumerate(group, 1):
                kind, *about = self._trait(trait)
                traits.append((kind, trait.negated, place == len(group), *about))
        return self.add(*(number for trait in traits for number in trait), Is.END) if traits else 0

    def _trait(self, trait: Trait) -> tuple[int, int, int, int]:
        if trait.kind == "label":
            return Is.ROW, self.table(self.cards_with(trait)), 0, 0
        if trait.kind == "keyword":
            return Is.KEYWORD, self.plan.keyword_number(trait.value), Compare.MORE, 0
        if trait.kind == "status":
            return Is.KEYWORD, self.card_number(trait.value), Compare.MORE, 0
        if trait.kind == "stands":
            return Is.STANDS, self.place_table(((trait,),)), 0, 0
        if trait.kind == "near":
            return Is.NEAR, ("", "you", "this").index(trait.value), *trait.steps
        if trait.kind == "history":
            self.remembered.add(event := self.event(trait.value))
            return Is.LATELY, event, 0, 0
        if trait.zone:
            return Is.WITHIN, self.zone(trait.zone), 0, 0
        if trait.kind == "own":
            return Is.OWN, next(n for n, one in self.plan.card_questions_in_order if one.name == trait.value), 0, 0
        if trait.amount:
            return Is.NUMBER, self.card_number(trait.column), COMPARISONS[trait.comparison], self.amount(trait.amount)
        return Is.THIS, 0, 0, 0

    def place_table(self, test: Test) -> int:
        rows = [[self.places_with(trait) for trait in group] for group in test]
        return self.table(all(any(has[row] for has in group) for group in rows) for row in range(self.places))

    def near(self, places: tree.Places) -> int:
        return self.add(self.place_table(places.test), *(places.steps or (-1, -1)))

    def amount(self, amount: Amount | None) -> int:
        if amount is None:
            return 0
        term = amount.term
        look, who, one, two = self._term(term) if term else (Look.NOTHING, None, 0, 0)
        most = -1 if amount.most is None else amount.most
        return self.add(
            look,
            amount.plus,
            amount.times,
            -amount.per if amount.rounds_up else amount.per,
            most,
            self.group(who),
            FOLDS[term.fold] if term else 0,
            one,
            two,
        )

    def _term(self, term: Term) -> tuple[Look, Who | None, int, int]:
        match term.kind:
            case "counter":
                return Look.COUNTER, term.who, self.counter(term.name), 0
            case "shared":
                return Look.SHARED, None, self.plan.shared_counters.index(term.name), 0
            case "column" if term.zone:
                return Look.COLUMN, None, self.card_number(term.name), self.zone(term.zone)
            case "cards" if term.zone and term.fold != "sum":
                return Look.CARDS, term.zone.who, self.zone(replace(term.zone, who=THE_JUDGED)), self.test(term.test)
            case "cards" if term.zone:
                return Look.CARDS, None, self.zone(term.zone), self.test(term.test)
            case "own":
                return Look.OWN, term.who, self.call(self.plan.questions_in_order, term.name, term.arguments), 0
            case "stands":
                return Look.STANDS, term.who, self.place_table(term.test), 0
            case "places":
                return Look.PLACES, term.who, self.near(dict(term.arguments)["place"]), 0
            case "history":
                self.remembered.add(event := self.event(term.name))
                return Look.HISTORY, term.who, event, self.test(term.test, term.zone, owner_only=True)
            case "many" | "rolled" | "did":
                return Look.SLOT, None, {"many": MANY, "rolled": ROLLED}.get(term.kind, term.number), 0
        return Look[term.kind.upper()], term.who, term.number, 0

    def call(
        self, methods: Sequence[tuple[int, OwnMethod]], name: str, arguments: Iterable[tuple[str, Any]], place: int = 0
    ) -> int:
        given = dict(arguments)
        number = next(number for number, method in methods if method.name == name and method.slots == set(given))
        cards, player = given.get("cards"), given.get("player")
        test = self.test(cards.test, cards.zone) if cards else 0
        n, m = self.amount(given.get("n")), self.amount(given.get("m"))
        second = self.zone(held_as(given["second_card"])) if "second_card" in given else 0
        rival = given["second_player"].of if "second_player" in given else 0
        return self.add(number, n, m, player.of if player else 0, test, place, second, rival)

    def check(self, check: Check | None) -> int:
        if check is None:
            return 0
        compare, any_player = COMPARISONS[check.comparison], check.who.pick == "one" or not check.who.is_several
        return self.add(
            self.amount(check.left), compare, self.amount(check.right), check.negated, self.group(check.who), any_player
        )

    def condition(self, condition: Condition | None) -> int:
        if condition is None or not condition.checks:
            return 0
        return self.add(len(condition.checks), condition.any_of, *map(self.check, condition.checks))

    def selection(self, cards: Cards, ban: int = NOBODY) -> int:
        assert cards.zone
        best = (self.card_number(cards.best[0]), cards.best[1]) if cards.best else (0, 0)
        parts = PICKS[cards.pick], self.zone(cards.zone), self.test(cards.test), self.amount(cards.count)
        return self.add(*parts, *best, names_one_card(cards), cards.variable != 0, ban)


def held_as(cards: Cards) -> Zone:
    """Where the cards are once they have been picked."""
    assert cards.zone
    return Zone(tree.HELD, variable=cards.variable) if cards.variable else cards.zone


def names_one_card(cards: Cards) -> bool:
    return cards.test == ((Trait("this"),),)
