"""Lists of names as a replay tells them: whole, and as short as they can be."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from evenhand.simulate.base.words import is_whole_number, joined, plural_of

SHORTEST_RUN = 4


def with_runs(names: Sequence[str], last: str = "and") -> str:
    """Numbers that count up are given by their ends: "0, 3 to 18 and pass"."""
    told: list[str] = []
    gaps = ((int(name) - place if is_whole_number(name) else (place, name), name) for place, name in enumerate(names))
    for _, pairs in groupby(gaps, lambda pair: pair[0]):
        run = [name for _, name in pairs]
        told += [f"{run[0]} to {run[-1]}"] if len(run) >= SHORTEST_RUN else run
    return joined(told, last=last)


def by_deed(names: Sequence[str], deeds: Sequence[str]) -> str:
    """Says each deed once: "play Ace or King; discard Ace; rest". Each name begins with its deed."""
    objects: dict[str, list[str]] = {}
    for name, deed in zip(names, deeds, strict=True):
        rest = name.removeprefix(deed).strip()
        objects.setdefault(f"{deed} " if rest else deed, []).append(rest)
    return "; ".join(deed + with_runs(rest, "or") for deed, rest in objects.items())


def counted(names: Sequence[str]) -> str:
    return joined(name if count == 1 else _several(name, count) for name, count in Counter(names).items())


def _several(name: str, count: int) -> str:
    if not name.startswith("a face-down"):
        return f"{name} ×{count}"
    _, *first, noun = name.split(" ")
    return " ".join([str(count), *first, plural_of(noun)])


def is_or_are(pile: object) -> str:
    return "are" if re.search("[^su]s$", str(pile)) else "is"


def copy_of(value: Any) -> Any:
    """Of a list or a dict, with its inner lists, but not of the cards and players in it."""
    if isinstance(value, dict):
        return dict(value)
    return [copy_of(item) for item in value] if isinstance(value, list) else value


def differences(old: Any, new: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Each item that has changed, with the indexes or the key that lead to it. One that grew or shrank comes whole."""
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        parts = [
            found for at, pair in enumerate(zip(old, new, strict=True)) for found in differences(*pair, (*path, at))
        ]
        yield from [(path, new)] if len(parts) > max(len(new) // 2, 1) else parts
    elif isinstance(old, dict) and isinstance(new, dict) and old.keys() <= new.keys():
        yield from (((*path, key), value) for key, value in new.items() if key not in old or old[key] != value)
    elif old != new:
        yield path, new
