"""One variant's texts: read under the words that its tables give, checked, and written as the machine's programs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from evenhand.simulate.base.errors import InputError
from evenhand.simulate.base.words import joined
from evenhand.simulate.script.library.cards import Card
from evenhand.simulate.script.library.labels import label_key
from evenhand.simulate.script.library.places import Place
from evenhand.simulate.script.library.players import Hero
from evenhand.simulate.script.reading.kinds import family_of
from evenhand.simulate.script.text import tree
from evenhand.simulate.script.text.conventions import SAY_HOW_LONG, is_presumed_to_stay
from evenhand.simulate.script.text.machine.codes import ABSENT
from evenhand.simulate.script.text.machine.state import MOST_CODE, MOST_OFFERS
from evenhand.simulate.script.text.packing.encoding import Encoder
from evenhand.simulate.script.text.packing.planning import TextPlan
from evenhand.simulate.script.text.packing.records import Records
from evenhand.simulate.script.text.reading.doubts import SAY_WHERE, assumed_pile
from evenhand.simulate.script.text.reading.pronouns import Unclear
from evenhand.simulate.script.text.reading.reader import Reader, Reading, reader_of
from evenhand.simulate.script.text.reading.tokens import stems_of
from evenhand.simulate.script.text.refusing import refuse
from evenhand.simulate.script.text.tree import Effect, Trait, nodes_in
from evenhand.simulate.script.text.vocabulary import Label, Vocabulary
from evenhand.simulate.tables.rows import Row, Spelling

#: A longer cell is a note or flavour, and no way to name a card.
MOST_WORDS_IN_A_LABEL = 6
MOST_NAMED = 8
#: What games call a card that is done once and put away.
ONE_OFF = "spell instant sorcery event tactic trick manoeuvre maneuver reaction response interrupt consumable potion"


@dataclass(frozen=True)
class TextRow:
    cls: type
    cells: Mapping[str, Any]
    row: Row

    @property
    def name(self) -> str:
        return str(self.cells["name"])

    def has(self, column: str, value: str) -> bool:
        if not column:
            return value in (base.__name__ for base in self.cls.__mro__)
        cell = self.cells.get(column)
        if isinstance(cell, frozenset):
            return value in cell
        return cell is True or (isinstance(cell, str) and label_key(cell) == label_key(value))


class Programs:
    def __init__(self, plan: TextPlan, rows: Sequence[TextRow], spelling: Spelling) -> None:
        """`rows` are the cards', then the heroes', then the places'."""
        self.plan, self.rows, self.spelling = plan, rows, spelling
        self.cards, self.heroes, self.places = (
            [row for row in rows if issubclass(row.cls, family)] for family in (Card, Hero, Place)
        )

    @cached_property
    def reader(self) -> Reader:
        plan = self.plan
        vocabulary = Vocabulary(
            counters=plan.counters,
            shared_counters=plan.shared_counters,
            piles=tuple(plan.piles),
            columns=plan.columns,
            card_counters=plan.card_counters,
            labels=self._labels(self.cards),
            statuses=plan.statuses,
            card_statuses=plan.card_statuses,
            is_for_two=set(plan.plan.seats) == {2},
            cards_on_a_map=bool(plan.card_place_field),
            place_labels=self._labels(self.places) if plan.has_places else (),
            on_a_map=bool(plan.place_field),
            wordings=plan.wordings,
            icons=tuple({**plan.plan.game.icons, **dict(self.spelling.icons)}.items()),
            conventions=tuple(sorted(plan.plan.game.conventions.items())),
            player_class=plan.plan.player.__name__,
        )
        return reader_of(vocabulary, self.spelling.ignore_text)

    def readings(self) -> Iterator[tuple[TextRow, str, Reading]]:
        """Each row's text columns."""
        for row in self.rows:
            for column in self.plan.text_fields[row.cls]:
                yield row, column, self.reader.read(str(row.cells[column]), row.name)

    def warnings(self) -> Iterator[str]:
        """What is printed and yet not played."""
        ignored: dict[str, dict[str, None]] = {}
        idle: dict[str, dict[str, None]] = {}
        wiped: dict[str, dict[str, None]] = {}
        vain: dict[str, None] = {}
        for row, _, reading in self.readings():
            if not all(map(self._can_be_met, nodes_in(reading.effect))):
                vain[row.name] = None
            for counter in self._at_the_start(reading.effect).intersection(self.plan.opening.lost):
                wiped.setdefault(counter, {})[row.name] = None
            for sentence in reading.ignored:
                ignored.setdefault(sentence, {})[row.name] = None
            for need in (
                _needs(reading.effect, self.plan.marks_rounds).intersection(self.plan.unused)
                if self.plan.unused
                else ()
            ):
                idle.setdefault(need, {})[row.name] = None
        for sentence, names in ignored.items():
            yield f'"{sentence}" is not played on {joined(names, MOST_NAMED)}, as the study lists it in ignore_text.'
        if vain:
            yield f"The text of {joined(vain, MOST_NAMED)} names a kind of card that no row of the table is."
        for need, names in idle.items():
            yield f"The script never calls {need}, so the text of {joined(names, MOST_NAMED)} is not played in full."
        for counter, names in wiped.items():
            yield (
                f"{self.plan.opening.lost[counter]} sets {counter} afresh, and so wipes out what "
                f"{joined(names, MOST_NAMED)} did to it at the start of the turn. Set it in the turn's first lines, "
                "before any choice, or at its end."
            )

    def _can_be_met(self, node: object) -> bool:
        """As "a Treasure Action" cannot, where a card has one type."""
        is_of_cards = isinstance(node, tree.Cards) or (isinstance(node, tree.Term) and node.kind == "cards")
        test: tree.Test = node.test if is_of_cards else ()  # type: ignore[attr-defined]
        labels = [group for group in test if all(trait.kind == "label" for trait in group)]
        return len(labels) < 2 or any(
            all(any(row.has(one.column, one.value) != one.negated for one in group) for group in labels)
            for row in self.cards
        )

    def _may_be_in_play(self, cards: tree.Cards) -> bool:
        """As "all Traps" may, where the text does not say where they are and a Trap's own text works in play."""
        printed = [group for group in cards.test if all(trait.kind in ("label", "keyword") for trait in group)]
        return bool(cards.pick == "all" and printed) and any(
            any(map(_works_in_play, tree.steps_of(reading.effect)))
            and all(any(self._is_printed(one, row, reading) != one.negated for one in group) for group in printed)
            for row, _, reading in self.readings()
        )

    def _is_printed(self, trait: Trait, row: TextRow, reading: Reading) -> bool:
        if trait.kind == "label":
            return row.has(trait.column, trait.value)
        return self._printed(row, [reading])[len(self.plan.columns) + self.plan.keywords.index(trait.value)] > 0

    def _why_it_is_never_in_play(self, row: TextRow) -> str:
        if issubclass(row.cls, Place) and not self.plan.places_have_text:
            return "the player has no one field for the place that they are on"
        holds = [getattr(pile.field.kind, "item", None) or Card for pile in self.plan.plan.piles if pile.active]
        if not issubclass(row.cls, Card) or issubclass(row.cls, tuple(holds)):
            return ""
        return f"no active pile holds the class {row.cls.__name__}" if holds else "no pile is declared with active=True"

    def _one_off_label(self, row: TextRow) -> str:
        labels = (one for one in self.reader.vocabulary.labels if one.column != "name")
        passing = (one for one in labels if stems_of(one.value)[-1] in stems_of(ONE_OFF))
        return next((one.value for one in passing if row.has(one.column, one.value)), "")

    def _at_the_start(self, effect: Effect) -> set[str]:
        """The counters that its triggers at the start of a turn may read or change."""
        found: set[str] = set()
        for trigger in nodes_in(effect):
            if isinstance(trigger, tree.Trigger) and trigger.happening.event == tree.START_OF_TURN:
                for node in nodes_in(trigger.body):
                    if isinstance(node, tree.Call):
                        found |= self.plan.opening.named_by(node.method.partition(":")[0])
                    found.add(node.name if isinstance(node, tree.Term) else getattr(node, "counter", ""))
        return found.intersection(self.plan.counters + self.plan.shared_counters)

    def _labels(self, rows: Sequence[TextRow]) -> tuple[Label, ...]:
        """One word for the same rows is one label, though it is both a name and a type. A column beats a class."""
        found: dict[tuple[str, tuple[str, ...]], Label] = {}
        for row in rows:
            for column, cell in row.cells.items():
                values = cell if isinstance(cell, frozenset) else [column] if isinstance(cell, bool) else [cell]
                for value in values if column not in self.plan.text_fields[row.cls] else ():
                    if isinstance(value, str) and len(value.split()) <= MOST_WORDS_IN_A_LABEL and stems_of(value):
                        found.setdefault((column, (label_key(value),)), Label(column, str.__str__(value)))
        by_words: dict[tuple[str, ...], list[Label]] = {}
        for label in found.values():
            by_words.setdefault(stems_of(label.value), []).append(label)
        for cls in dict.fromkeys(row.cls for row in rows):
            by_words.setdefault(stems_of(cls.__name__), [Label("", cls.__name__)])
        for labels in by_words.values():
            if len(labels) > 1:
                labels[:] = {
                    tuple(row.has(one.column, one.value) for row in rows): one for one in labels[::-1]
                }.values()
        return tuple(label for labels in by_words.values() for label in labels)

    @cached_property
    def fields(self) -> dict[str, Any]:
        """The fixed fields of the machine's `Texts`."""
        refuse(self.reader, ((row.name, reading.text) for row, _, reading in self.readings()))
        plan, rows = self.plan, self.rows
        records = Records(
            plan, lambda trait: _with(self.cards, trait), lambda trait: _with(self.places, trait), len(self.places)
        )
        effects = {reading.effect for _, _, reading in self.readings()}
        encoder = Encoder(records, self.reader.vocabulary, effects)
        written: dict[tuple[Effect, bool, str], tuple[int, list[int]]] = {}
        first_steps, standing, printed, problems = list[int](), list[int](), list[int](), list[str]()
        for row in rows:
            readings = [self.reader.read(str(row.cells[column]), row.name) for column in plan.text_fields[row.cls]]
            # Rows with one text share its program, but for abilities, which go by their row's name.
            encoder.name = row.name * plan.offers_abilities
            keys = [(one.effect, is_presumed_to_stay(one.effect), encoder.name) for one in readings]
            for reading, key in zip(readings, keys, strict=True):
                try:
                    self._check(row, reading.effect)
                    if key not in written:
                        written[key] = encoder.program(reading.effect), encoder.standing(reading.effect)
                except Unclear as fault:
                    problems.append(f'{row.name}: "{" ".join(reading.text.split())}" cannot be played, as {fault}.')
            programs = [written.get(key, (0, [])) for key in keys]
            first_steps += [first for first, _ in programs] + [0] * (plan.column_count - len(programs))
            always = [record for _, found in programs for record in found]
            standing.append(records.add(len(always), *always))
            printed += self._printed(row, readings) if issubclass(row.cls, Card) else []
        if problems:
            raise InputError(*problems)
        classes = [*plan.plan.card_classes, Card]
        tables = [records.table(issubclass(row.cls, cls) for row in self.cards) for cls in classes]
        holds = {pile.first: getattr(pile.field.kind, "item", None) for pile in plan.plan.piles}
        accepts = [
            records.table(issubclass(row.cls, holds[pile.first] or Card) for row in self.cards)
            for pile in plan.plan.piles
            for _ in range(family_of(pile.family)._ROOM * plan.mixes_classes)
        ]
        fields = {
            "first_steps": records.add(*first_steps),
            "standing": records.add(*standing),
            "printed": records.add(*printed, 0),
            "gains": records.add(*(n for row in self.cards for n in self._gains(row)), 0),
            "accepts": records.add(*tables[::-1], *accepts) + len(tables),
            "live_piles": records.add(*records.piles(lambda pile: pile.active or pile.name in encoder.homes)),
            "first_hero": len(self.cards),
            "first_place": len(self.cards) + len(self.heroes),
            "minds_turns": encoder.minds_turns or bool(records.remembered),
            "starts_late": any(self._at_the_start(effect) & plan.opening.reset for effect in effects),
            "offers": list(encoder.offers),
            "code": records.code,
        }
        if len(records.code) > MOST_CODE or len(encoder.offers) > MOST_OFFERS:
            raise InputError("The tables hold more printed text than a script has room for. Split the cards into sets.")
        bits = {"altered": encoder.altered, "awaited": encoder.awaited, "prevented": encoder.prevented}
        bits |= {"awaited_in_piles": encoder.awaited_in_piles, "remembered": records.remembered}
        return fields | {name: sum({1 << min(number, 62) for number in numbers}) for name, numbers in bits.items()}

    def _gains(self, row: TextRow) -> list[int]:
        """What a learning player is told of a card's text, so that it can judge one that it has not yet met."""
        found, yours = dict.fromkeys((*self.plan.counters, ""), 0), tree.Who(of=tree.YOU)
        for column in self.plan.text_fields[row.cls][:1]:
            for step in tree.steps_of(self.reader.read(str(row.cells[column]), row.name).effect):
                if (
                    isinstance(step, tree.Change)
                    and step.target == yours
                    and step.how not in ("set", "become")
                    and not step.amount.term
                ):
                    found[step.counter] += step.amount.plus * (1 if step.how == "gain" else -1)
                elif isinstance(step, tree.Move) and step.verb == "draw" and not step.cards.count.term:
                    found[""] += step.cards.count.plus
        return list(found.values())

    def _printed(self, row: TextRow, readings: Sequence[Reading]) -> list[int]:
        numbers = [row.cells.get(column) for column in self.plan.columns]
        has = {
            step.keyword: step.number
            for reading in readings
            for step in tree.steps_of(reading.effect)
            if isinstance(step, tree.Has)
        }
        # A keyword may be a tag, or a yes-or-no column, as well as a word of the text.
        tags = [stems_of(tag) for cell in row.cells.values() if isinstance(cell, frozenset) for tag in cell]
        tags += [stems_of(column) for column, cell in row.cells.items() if cell is True]
        keywords = [has.get(keyword, int(stems_of(keyword) in tags)) for keyword in self.plan.keywords]
        return [
            ABSENT if type(number) is not int else max(min(number, -ABSENT - 1), ABSENT + 1) for number in numbers
        ] + keywords

    def _check(self, row: TextRow, effect: Effect) -> None:
        """Refuse what is understood, and yet would never happen or has no meaning for this row."""
        plan, is_card = self.plan, issubclass(row.cls, Card)
        for node in nodes_in(effect):
            if not is_card and (node == tree.Zone(tree.THIS) or isinstance(node, tree.Has)):
                raise Unclear(f'"this" and keywords are for cards, and {row.name} is none')
            if isinstance(node, tree.Trigger) and node.is_ability and not plan.offers_abilities:
                raise Unclear(
                    "it is an ability to use at will, and the script offers none. "
                    "Where a player may use them, write: while me.use_ability(): pass"
                )
            assumed = assumed_pile(node) if isinstance(node, tree.Move) else None
            if assumed and assumed.pile == "hand" and self._may_be_in_play(node.cards):
                raise Unclear(f"such cards work in play, and may be in a hand too. {SAY_WHERE}")
            if isinstance(node, tree.Boost) and node.name == "score" and isinstance(node.target, tree.Who):
                raise Unclear("a score changes for good, and cannot be altered for a while")
            if isinstance(node, tree.Call) or (isinstance(node, tree.Term | Trait) and node.kind == "own"):
                name = node.method if isinstance(node, tree.Call) else getattr(node, "name", None) or node.value  # type: ignore[union-attr]
                known = plan.phrases_in_order + plan.questions_in_order + plan.card_questions_in_order
                methods = (method for _, method in known if method.name == name)
                for _, role, cls in (argument for method in methods for argument in method.arguments):
                    if role == "this" and cls and not issubclass(row.cls, cls):
                        raise Unclear(f"{name} takes a {cls.__name__} as `this`, and {row.name} is none")
        if any(map(_works_in_play, tree.steps_of(effect))) and (reason := self._why_it_is_never_in_play(row)):
            raise Unclear(f"it works only while it is in play, and {reason}")
        if is_card and is_presumed_to_stay(effect) and (label := self._one_off_label(row)):
            raise Unclear(
                f'"get" lasts while a card is in play, and "{label}" cards may not stay there. {SAY_HOW_LONG}'
            )


def _works_in_play(step: Effect) -> bool:
    """Whether it holds there, and nowhere else."""
    is_of_itself = isinstance(step, tree.Trigger) and (
        step.pile or step.happening.cards == tree.Cards(zone=tree.Zone(tree.THIS))
    )
    works_anywhere = is_of_itself or (
        isinstance(step, tree.Boost) and step.is_of_itself and (step.span == "game" or step.may_hold_anywhere)
    )
    return tree.is_standing(step) and not isinstance(step, tree.Has) and not works_anywhere


def _needs(effect: Effect, marks_rounds: bool) -> set[str]:
    """The methods that the script must call for all of it to happen."""
    needs = {"resolve" for step in tree.steps_of(effect) if not tree.is_standing(step)}
    for node in nodes_in(effect):
        time = getattr(node, "span", "") or getattr(node, "what", "")
        if isinstance(node, tree.Happening):
            needs.add(node.event)
            time = (
                "turn" if node.event in (tree.START_OF_TURN, tree.END_OF_TURN) else node.event * (node.event[0] == "*")
            )
        elif isinstance(node, tree.Boost) and node.alters == "ban":
            needs.add(node.name)
        elif isinstance(node, tree.Term) and node.kind == "history":
            needs |= {"turns", node.name}
        elif isinstance(node, Trait) and node.kind == "history":
            needs |= {"turns", node.value}
        if "turn" in time or ("round" in time and not marks_rounds):
            needs.add("turns")
    return {need.partition(":")[0] for need in needs}


def _with(rows: Sequence[TextRow], trait: Trait) -> list[bool]:
    return [row.has(trait.column, trait.value) for row in rows]
