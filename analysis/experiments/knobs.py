"""Cells and settings that a search may change, and the values that each may take."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from evenhand.analysis.verdicts.cards import CardTests
from evenhand.simulate.base.errors import InputError, folded
from evenhand.simulate.base.values import Plain, bounds_of, choices_of, parse, spelled
from evenhand.simulate.studies.packing import Packed
from evenhand.simulate.studies.texts import numbers_of
from evenhand.simulate.studies.variants import Variant, find_cell, is_text, parse_values, row_keys
from evenhand.simulate.tables.rows import BOOKKEEPING, Row

FAR_ABOVE = 10


@dataclass(frozen=True)
class Knob:
    name: str
    now: Plain
    others: tuple[Plain, ...]

    def distance(self, value: Plain) -> float:
        if type(value) in (int, float) and type(self.now) in (int, float):
            return abs(float(value or 0) - float(self.now or 0))
        return float(value != self.now)

    @property
    def is_numeric(self) -> bool:
        return all(type(value) in (int, float) for value in (self.now, *self.others))

    def on_the_way_to(self, value: Plain) -> list[Plain]:
        """Its values between the present one and this, the nearest first."""
        if not self.is_numeric:
            return []
        low, high = sorted(float(end or 0) for end in (self.now, value))
        return sorted((other for other in self.others if low < float(other or 0) < high), key=self.distance)


def single_names(pattern: str, variant: Variant) -> list[str]:
    """A setting's name, or the name of each cell that a pattern with `*` fits."""
    if "." not in pattern:
        return [variant.full_name(pattern)]
    every_number = pattern.endswith(".*") and is_text(pattern[:-2], variant.game)
    cell = find_cell(f"{pattern[:-2]}.1" if every_number else pattern, variant.game, variant.tables)
    rows = variant.tables[cell.table]
    return [
        replace(cell, row=key, number=number).name
        for place, key in enumerate(row_keys(rows))
        if place in cell.places
        for number in (
            range(1, len(numbers_of(variant.game, variant.tables, rows[place], cell.column)) + 1)
            if every_number
            else [cell.number]
        )
    ]


def numbers_in_row(variant: Variant, table: str, row: Row) -> dict[str, float]:
    """Each of its amounts, and each number in its texts, by the cell's name."""
    stem, cells = f"{table}.{row.key()}", row.cells()
    numbers = {f"{stem}.{column}": float(cells[column] or 0) for column in row.amounts()}
    for column in row.TEXTS:
        printed = numbers_of(variant.game, variant.tables, row, column)
        numbers |= {f"{stem}.{column}.{place}": value for place, value in enumerate(printed, start=1)}
    return numbers


def make_knobs(given: Mapping[str, Any], variant: Variant) -> dict[str, Knob]:
    """`given` holds each pattern's values: a list, a range, or "any" for every value of its column."""
    knobs = {}
    for pattern, listed in given.items():
        names = single_names(pattern, variant)
        field = variant.field_of(names[0])
        values = parse_values(listed)
        if [folded(str(value)) for value in values] == ["any"] and "any" not in choices_of(field):
            values = list(choices_of(field)) or _column_values(names[0], variant)
        try:
            values = [spelled(parse(value, field)) for value in values]
        except ValueError as error:
            raise InputError(f"{pattern}: {error}") from None
        for name in names:
            now = variant.value_of(name)
            knobs[name] = Knob(name, now, tuple(dict.fromkeys(value for value in values if value != now)))
    return knobs


def usual_knobs(base: Packed, cards: CardTests | None) -> dict[str, Any]:
    """With none given: what each board shows, each amount of a hero's to 1 beyond what any has, and cards' numbers."""
    variant, knobs = base.variant, dict[str, Any]()
    heroes, boards = variant.tables.get("heroes", ()), variant.tables.get("boards", ())
    for column in heroes[0].amounts() if heroes and base.layout.heroes else ():
        values = [int(row.cells()[column] or 0) for row in heroes]
        low, high = bounds_of(variant.field_of(f"heroes.*.{column}"))
        if any(values):
            knobs[f"heroes.*.{column}"] = around = _around(values, low, high)
            for key in _switched_off_by_zero(heroes, column):
                knobs[f"heroes.{key}.{column}"] = [value for value in around if value]
    for column in boards[0].headers() if boards and base.layout.likeness else ():
        if column not in (*boards[0].KEY, *BOOKKEEPING):
            knobs[f"boards.*.{column}"] = "any"
    for card in (card for card in cards.cards if card.verdict != "core") if cards else ():
        row = next(row for row in variant.tables[card.table] if row.key() == card.name)
        for cell, now in numbers_in_row(variant, card.table, row).items():
            low, high = bounds_of(variant.field_of(cell))
            if now > 0 and now == int(now):
                knobs[cell] = f"{max(now // 3, low):g}..{min(3 * now, high):g}:{max(now // 4, 1):g}"
    if not knobs:
        raise InputError(
            "Say what may change, as in --knob cards.*.cost=1..5. `evenhand games TARGET` lists the columns."
        )
    return knobs


def _around(values: Sequence[int], low: float, high: float) -> list[int]:
    """From 1 under the least to 1 over the most; but not to a 0 that no row has, which may switch a power off.

    A value far above the rest, such as 99 for no limit, stands alone.
    """
    *rest, most = sorted(set(values))
    is_apart = len(rest) > 1 and most > FAR_ABOVE * max(rest[-1], 1)
    least = max(min(values) - (min(values) not in (0, 1)), low)
    return [*range(int(least), int(min((rest[-1] if is_apart else most) + 1, high)) + 1), *[most] * is_apart]


def _switched_off_by_zero(heroes: tuple[Row, ...], column: str) -> list[str]:
    """Where words give heroes different powers, one's 0 may mean "does not apply", and is no precedent for another."""

    def words(hero: Row) -> list[Plain]:
        naming = (*hero.KEY, *BOOKKEEPING)
        return [value for header, value in hero.cells().items() if header not in naming and isinstance(value, str)]

    with_none = [words(hero) for hero in heroes if float(hero.cells()[column] or 0) <= 0]
    keyed = zip(row_keys(heroes), heroes, strict=True)
    return [key for key, hero in keyed if with_none and words(hero) not in with_none]


def _column_values(name: str, variant: Variant) -> list[Plain]:
    if "." not in name:
        raise InputError(f'{name}: "any" works for a choice or a column. List this setting\'s values.')
    cell = find_cell(name, variant.game, variant.tables)
    if cell.number:
        raise InputError(f'{name}: "any" works for a choice or a column. Give a range, such as 1..4.')
    return list(dict.fromkeys(row.cells()[cell.column] for row in variant.tables[cell.table]))


def row_of(name: str) -> str:
    """The row in a cell's name; or a setting's own name."""
    return re.sub(r"^[^.]*\.(.*?)\.[^.]*(\.(\d+|\*))?$", r"\1", name)


def size_of(changes: Mapping[str, Plain], knobs: Mapping[str, Knob]) -> tuple[int, float]:
    """A patch is smaller with fewer cells, and then with smaller steps."""
    return len(changes), sum(knobs[name].distance(value) for name, value in changes.items())


def names_in(patterns: Iterable[str], variant: Variant) -> Sequence[set[str]]:
    return [set(single_names(pattern, variant)) for pattern in patterns]
