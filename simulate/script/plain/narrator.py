"""Tells a game in the script's own words, to a reader who sees everything or to one seat."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from evenhand.simulate.base.words import is_whole_number, joined, plural
from evenhand.simulate.script.library.asking import DECLINED, Asking, Option
from evenhand.simulate.script.library.bridge import table
from evenhand.simulate.script.library.cards import Card, Pile
from evenhand.simulate.script.library.chance import Site
from evenhand.simulate.script.library.places import Place
from evenhand.simulate.script.library.players import Player
from evenhand.simulate.script.library.things import Thing
from evenhand.simulate.script.plain import verbs
from evenhand.simulate.script.plain.texts import alterations, as_read
from evenhand.simulate.script.plain.wording import (
    by_deed,
    copy_of,
    counted,
    differences,
    is_or_are,
    with_runs,
)
from evenhand.simulate.script.reading.fields import Field
from evenhand.simulate.script.runtime.views import sees


class Narrator:
    """Each public method is an event that the library sends with `tell`."""

    def __init__(self, write: Callable[[int, str], None], viewer: int | None = None) -> None:
        self._write, self.viewer = write, viewer
        self._actor: Player | None = None
        self._choice: Callable[[], str] | None = None
        self._dice: list[str] = []
        #: A pile, and the cards that have left it for each other pile.
        self._moved: tuple[Pile[Any], dict[Pile[Any], list[str]]] | None = None
        self._added: tuple[Pile[Any], list[str]] | None = None
        self._changes: dict[tuple[Thing, Field], Any] = {}
        #: Lists and dicts change without a word to us, so each is compared with what it held at the last line.
        self._held: dict[tuple[Thing, Field], Any] = {}
        #: Lines that the viewer may not read until the `at_once` block ends.
        self._withheld: list[str] = []
        self._blocks = 0

    def name(self, value: Any, viewer: int | None = None) -> str:
        viewer = self.viewer if viewer is None else viewer
        if isinstance(value, Card):
            if viewer is not None and not value._seen >> viewer & 1:
                return str(table().box.backs[value._row])
            return f"{type(value).__name__} {value.name}" if is_whole_number(value.name) else str(value.name)
        if isinstance(value, tuple) and value:
            parts = [self.name(part, viewer) for part in value if part is not None]
            return " ".join(parts) if isinstance(value[0], str) else f"({', '.join(parts)})"
        if isinstance(value, dict):
            pairs = (f"{self.name(key, viewer)}: {self.name(item, viewer)}" for key, item in value.items())
            return ", ".join(pairs) or "none"
        if isinstance(value, list) and value and all(isinstance(item, bool) for item in value):
            return "".join(".#"[item] for item in value)
        if isinstance(value, list | frozenset):
            between = " / " if any(isinstance(item, list) for item in value) else ", "
            return between.join(self.name(item, viewer) for item in value) or "none"
        if isinstance(value, bool):
            return "yes" if value else "no"
        return "nothing" if value is None else f"{value:.4g}" if isinstance(value, float) else str(value) or "none"

    def option_names(self, options: Sequence[Any], count: int, viewer: int | None = None) -> list[str]:
        """Like cards are told apart by their counters and their piles."""
        values = _on_offer(options, count)
        names = [self.name(value, viewer) for value in values]
        alike = Counter(names)
        return [
            f"{name} ({self._details(value)})" if alike[name] > 1 and isinstance(value, Card) else name
            for name, value in zip(names, values, strict=True)
        ]

    def flush(self) -> None:
        moved, added, changes = self._moved, self._added, self._changes
        self._moved, self._added, self._changes = None, None, {}
        choice, dice, self._choice, self._dice = self._choice, self._dice, None, []
        if choice:
            self._line(choice())
        if dice:
            self._line(f"The {'dice show' if dice[1:] else 'die shows'} {joined(dice)}.")
        if moved:
            for target, names in moved[1].items():
                self._line(self._movement(moved[0], target, names))
        if added:
            self._line(f"{added[0]} get{'s' * (is_or_are(added[0]) == 'is')} {counted(added[1])}.")
        told: dict[Thing, list[str]] = {}
        for (thing, field), old in (changes | self._changed_lists()).items():
            for path, value in differences(old, getattr(thing, field.name)):
                told.setdefault(thing, []).append(self._field(field, value, path))
        for thing, fields in told.items():
            self._line(f"{self.name(thing)} now has {joined(fields)}.")

    def _changed_lists(self) -> dict[tuple[Thing, Field], Any]:
        changed = {}
        for thing in self._things():
            for field in table().plan.changing_fields(type(thing)):
                if field.is_list:
                    key, now = (thing, field), getattr(thing, field.name)
                    old = self._held[key] if key in self._held else table().first_value(field)
                    self._held[key] = old if old == now else copy_of(now)
                    if old != now and self._sees(thing, field):
                        changed[key] = old
        return changed

    def _things(self) -> list[Any]:
        at = table()
        return [at.game, *at.game.players, *at.things(Place).values()]

    def _field(self, field: Field, value: Any, path: tuple[Any, ...] = ()) -> str:
        name = field.name.replace("_", " ") + "".join(f"[{self.name(step)}]" for step in path)
        return f"no {name}" if value is None else f"{name} {self.name(value)}"

    def turn_began(self, player: Player) -> None:
        self.flush()
        self._actor = player

    def about_to_choose(self, seat: int) -> None:
        self.flush()
        self._actor = table().game.players[seat]

    def chose(self, seat: int, question: str, options: Sequence[Any], count: int, answer: int, site: Site) -> None:
        self.about_to_choose(seat)
        who, names = str(self._actor), self.option_names(options, count)
        is_yes_or_no, place = sorted(names) == ["no", "yes"], table().numbered(Option, answer).place
        chosen = None if place == DECLINED else options[place]
        if self.viewer in (None, seat):
            offered = [name for name in names if name != "nothing"]
            deed = _deed(question, chosen, names[answer], is_yes_or_no)
            if chosen is None and verbs.is_verb(question):
                deed = f"does not {verbs.plain(question)} {with_runs(offered, 'or')}"
            elif not is_yes_or_no and offered != [names[answer]]:
                deed += self._out_of(deed, offered, _on_offer(options, count))
            if count > 1 or chosen is not None:
                self._line(f"{who} {deed}.")
        elif site.is_secret:
            self._line(f'{who} answers "{verbs.plain(question)}" in secret.')
        elif chosen is not None or not table().plan.has_hidden_cards:
            # Worded a little later, as a card that is played from a hand is seen only once it has moved.
            self._choice = lambda: f"{who} {_deed(question, chosen, self.name(chosen), is_yes_or_no)}."

    def _out_of(self, deed: str, offered: Sequence[str], values: Sequence[Any]) -> str:
        deeds = [self.name(value[0]) for value in values if _is_a_deed(value)]
        if len(set(deeds)) < len(deeds) == len(offered):
            return f", out of: {by_deed(offered, deeds)}"
        return f", {'out of' if ' from ' in deed else 'from'} {with_runs(offered)}"

    def rolled(self, face: int, site: Site) -> None:
        if site.is_secret and self.viewer is not None:
            self._drew("", site)
            return
        if not self._dice or self._changes:
            self.flush()
        self._dice.append(str(face))

    def chanced(self, chance: float, happens: bool, site: Site) -> None:
        self._drew(f"A chance of {chance * 100:.3g}% {'comes up' if happens else 'does not come up'}.", site)

    def picked(self, value: Any, site: Site) -> None:
        self._drew(f"Chance picks {self.name(value)}.", site)

    def said(self, text: str) -> None:
        self.flush()
        self._line(str(text))

    def moved(self, cards: Sequence[Card], source: Pile[Any], target: Pile[Any]) -> None:
        if cards and (self._moved is None or self._moved[0] is not source):
            self._flush_cards()
            self._moved = source, {}
        if cards and self._moved:
            self._moved[1].setdefault(target, []).extend(map(self.name, cards))

    def added(self, pile: Pile[Any], copies: int) -> None:
        if copies and (self._added is None or self._added[0] is not pile):
            self._flush_cards()
            self._added = pile, []
        if copies and self._added:
            self._added[1].extend(map(self.name, pile._cards[-copies:]))

    def filled(self, pile: Pile[Any]) -> None:
        self.flush()
        self._line(f"{pile} {is_or_are(pile)} filled and shuffled, with {plural(len(pile), 'card')}.")

    def shuffled(self, pile: Pile[Any], source: Pile[Any] | None) -> None:
        self._flush_cards()
        shuffled = pile if source is None else source
        into = "" if source is None else f" into a new {vars(pile)['_called']}"
        self._line(f"{shuffled} {is_or_are(shuffled)} shuffled{into}.")

    def shown(self, card: Card, to: Player | None) -> None:
        self.flush()
        where = f", in {card._pile}," if card._pile is not None else ""
        self._line(f"{self.name(card)}{where} is shown to {to or 'everyone'}.")

    def secrets_shown(self, player: Player, to: Player | None) -> None:
        self.flush()
        fields = [field for field in table().plan.with_role(type(player), "secret") if self._sees(player, field)]
        told = joined(self._field(field, getattr(player, field.name)) for field in fields)
        self._line(f"{player} shows {to or 'everyone'} its secrets{': ' * bool(told)}{told}.")

    def changed(self, thing: Thing, field: Field, old: Any) -> None:
        if field.name != "turn" and field.role != "measure" and not field.is_list and self._sees(thing, field):
            self._changes.setdefault((thing, field), old)

    def began_at_once(self) -> None:
        self.flush()
        self._blocks += 1

    def ended_at_once(self) -> None:
        self.flush()
        self._blocks -= 1
        if not self._blocks:
            withheld, self._withheld = self._withheld, []
            for text in withheld:
                self._line(text)

    def _sees(self, thing: Thing, field: Field) -> bool:
        return self.viewer is None or sees(self.viewer, thing, field)

    def _drew(self, text: str, site: Site) -> None:
        self.flush()
        self._line("Something is drawn in secret." if site.is_secret and self.viewer is not None else text)

    def _flush_cards(self) -> None:
        if self._moved or self._added or self._dice:
            self.flush()

    def _line(self, text: str) -> None:
        is_mine = self._actor is not None and self._actor._number == self.viewer
        if self._blocks and self.viewer is not None and not is_mine:
            self._withheld.append(text)
        else:
            self._write(table().game.turn, text[:1].upper() + text[1:])

    def _movement(self, source: Any, target: Any, names: list[str]) -> str:
        giver, taker = source._place[0], target._place[0]
        if source is target:
            return f"{counted(names)} {'is' if len(names) == 1 else 'are'} put back in {target}."
        if giver is taker and isinstance(giver, Player):
            return f"{giver} moves {counted(names)} from {source._called} to {target._called}."
        return f"{counted(names)} {'goes' if len(names) == 1 else 'go'} from {source} to {target}."

    def _details(self, card: Card) -> str:
        counters = (
            f"{name} {self.name(getattr(card, name))}" for name in table().plan.card_counters if getattr(card, name)
        )
        return ", ".join([*counters, f"in {card._pile}" if card._pile is not None else "a new one"])

    def _as_it_is(self, card: Card) -> str:
        """With what lasting effects have made of it, if the viewer may see it."""
        changes = alterations(table(), card) if self.viewer is None or card._seen >> self.viewer & 1 else []
        return self.name(card) + f" ({', '.join(changes)})" * bool(changes)

    def question(self) -> tuple[str, list[str]]:
        """What the viewer is being asked, and its options."""
        asking = table().single(Asking)
        return verbs.plain(asking.question), self.option_names(table().options, asking.count)

    def position(self) -> list[str]:
        """All that the viewer may see just now, a line for each thing that has anything to show."""
        at = table()
        lines = []
        for thing in [at.game.players[self.viewer]] if self._blocks else self._things():
            fields = [f for f in at.plan.changing_fields(type(thing)) if f.role != "measure" and f.name != "turn"]
            seen = {field: as_read(at, thing, field.name) for field in fields if self._sees(thing, field)}
            told = [self._field(field, now) for field, now in seen.items() if now or field.name == "score"]
            piles = [getattr(thing, field.name) for field in at.plan.with_role(type(thing), "pile")]
            told += [f"{pile._called}: {counted(list(map(self._as_it_is, pile)))}" for pile in piles if pile]
            if told:
                you = " (you)" * (thing is at.game.players[self.viewer])
                lines.append(f"{'The table' if thing is at.game else thing}{you}: {'; '.join(told)}")
        return lines


def _on_offer(options: Sequence[Any], count: int) -> list[Any]:
    places = [table().numbered(Option, number).place for number in range(count)]
    return [None if place == DECLINED else options[place] for place in places]


def _is_a_deed(value: Any) -> bool:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], str)


def _deed(question: str, chosen: Any, answer: str, is_yes_or_no: bool) -> str:
    if verbs.plain(question) == "do" and isinstance(chosen, str | tuple):
        return verbs.third_person(answer) if verbs.is_surely_a_verb(answer) else f"chooses {answer}"
    if not verbs.is_verb(question):
        return f'answers {answer} to "{verbs.plain(question)}"'
    if is_yes_or_no:
        return verbs.third_person(question) if answer == "yes" else f"does not {verbs.plain(question)}"
    return f"{verbs.third_person(question)} {answer}"
