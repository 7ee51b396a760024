"""Faults planted at random in the starters' cards, and whether `cards` finds them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benchmarks.scripts import EXAMPLES
from benchmarks.timing import Result
from evenhand.analysis.experiments.cards.core import face_of
from evenhand.analysis.experiments.cards.judging import USUAL_GAMES, Examiner, Judged
from evenhand.analysis.experiments.cards.prices import is_price
from evenhand.analysis.experiments.knobs import numbers_in_row
from evenhand.simulate.base.values import Plain
from evenhand.simulate.engine.machines import Machines
from evenhand.simulate.studies.packing import pack
from evenhand.simulate.studies.study import load_study
from evenhand.simulate.studies.variants import Variant
from evenhand.strategies.seating import Seating

#: Of twenty plants.
SHARES = {"deck-builder": 6, "duel": 7, "drafting": 7}
#: A quarter of the usual, or this would take hours. A plant that is left undecided gets the usual number.
GAMES = 8_000
#: Besides those drawn: 4 coins in place of 1, and 4 cards in place of 2.
NAMED = {"deck-builder": (("Square", "cards.Square.text.4"), ("Study", "cards.Study.text.1"))}
FLAGS = ("overpowered", "dead")


@dataclass(frozen=True)
class Plant:
    place: int
    told: str
    changes: dict[str, Plain]


def _ways(variant: Variant, judged: Judged) -> Iterator[tuple[str, Plant]]:
    card = judged.card
    numbers = {cell: int(now) for cell, now in numbers_in_row(variant, card.table, card.row).items() if now > 0}
    for cell, now in numbers.items():
        kind, value = ("cheap", round(now / 3)) if is_price(cell, card) else ("tripled", 3 * now)
        if kind == "tripled" or now >= 3:  # A cost of 1 or 2 has no whole third.
            yield kind, Plant(card.place, f"{cell} {now} to {value}", {cell: value})
    if judged.verdict != "dead":
        stem = f"{card.table}.{card.name}"
        amounts = (f"{stem}.{column}" for column in card.row.amounts())
        blanks: dict[str, Plain] = {cell: 0 for cell in amounts if cell in numbers and not is_price(cell, card)}
        # Its labels go too, or it would still count for other cards.
        words = (column for column, value in face_of(card.row).items() if value and isinstance(value, str))
        blanks |= {f"{stem}.{column}": "" if column in card.row.TEXTS else "Blank" for column in words}
        yield "useless", Plant(card.place, f"{card.name} made useless", blanks)


def draw(variant: Variant, before: Sequence[Judged], count: int) -> list[Plant]:
    """A kind of fault, and then a cell, each with even chances. Nothing asks whether the plant does harm."""
    chance, kinds = random.Random(1), dict[str, list[Plant]]()
    for judged in before:
        for kind, plant in _ways(variant, judged) if judged.verdict not in ("core", "overpowered") else ():
            kinds.setdefault(kind, []).append(plant)
    pools = [kinds[kind] for kind in sorted(kinds)]
    return [(pool := chance.choice(pools)).pop(chance.randrange(len(pool))) for _ in range(count)]


def _told(judged: Judged) -> str:
    gap, taken = judged.when_met, judged.card.taken
    worth = f", worth {gap.value:.1%} ({gap.low:.1%} to {gap.high:.1%}) with a bar of {judged.bar:.1%}" if gap else ""
    return f"{judged.verdict}{worth}" + ("" if taken is None else f", taken by {taken:.0%}")


def plants(example: str) -> Iterator[Result]:
    seating = Seating(load_study(str(EXAMPLES / example)), Machines(2))
    base = seating.study.typical()
    before = Examiner(seating, base, GAMES).judge_all()
    yield from (Result(f"As it is: {judged.card.name}", _told(judged)) for judged in before)
    places = {judged.card.name: judged.card.place for judged in before}
    named = [Plant(places[name], f"{cell} to 4", {cell: 4}) for name, cell in NAMED.get(example, ())]
    found = untouched = blamed = 0
    for plant in named + draw(base.variant, before, SHARES[example]):
        packed = pack(base.variant.vary(plant.changes))
        after = Examiner(seating, packed, GAMES).judge_all()
        if (now := after[plant.place]).verdict == "undecided":
            (now,) = Examiner(seating, packed, USUAL_GAMES).judge([now.card], {plant.place: now.bar})
        others = [(old.verdict, new) for old, new in zip(before, after, strict=True) if new.card.place != plant.place]
        newly = [(was, new.card.name) for was, new in others if new.verdict == "overpowered" != was]
        yield Result(plant.told, _told(now) + "".join(f"; {name}, once {was}, is overpowered" for was, name in newly))
        if plant not in named:
            found += now.verdict in FLAGS and now.verdict != before[plant.place].verdict
            untouched += sum(was == "fine" for was, _ in others)
            blamed += sum(was == "fine" for was, _ in newly)
    yield Result(f"{example}: plants found", f"{found} of {SHARES[example]}", found / SHARES[example], 0.9)
    detail = f"{blamed} of {untouched}"
    yield Result(f"{example}: untouched cards called overpowered", detail, blamed / untouched, at_most=0.05)
