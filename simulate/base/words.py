"""Small pieces of English, for narration and reports."""

import re
from collections.abc import Iterable

IRREGULAR_PLURALS = {"die": "dice", "life": "lives", "elf": "elves", "wolf": "wolves", "dwarf": "dwarves"}


def plural(count: int, noun: str) -> str:
    """As in "1 star" and "3 stars"."""
    return f"{count:,} {noun}{'' if abs(count) == 1 else 's'}"


def is_whole_number(name: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]{1,18}", name))


def joined(items: Iterable[str], most: int | None = None, last: str = "and") -> str:
    """As in "Ivy, Noah and Crash". Past `most`, the rest are only counted."""
    found = list(items)
    if most and len(found) > most:
        found[most - 1 :] = [f"{len(found) - most + 1} others"]
    return f" {last} ".join(filter(None, [", ".join(found[:-1]), *found[-1:]]))


def cased(word: str, like: str) -> str:
    return word.upper() if like.isupper() and len(like) > 1 else word.capitalize() if like[0].isupper() else word


def plural_of(word: str) -> str:
    small = word.lower()
    regular = re.sub(r"(?<=[^aeiou])y$", "ie", small) + ("es" if re.search("(s|x|ch|sh|hero)$", small) else "s")
    return cased(IRREGULAR_PLURALS.get(small, regular), word)


def singular_of(word: str) -> str:
    small = word.lower()
    irregular = {many: one for one, many in IRREGULAR_PLURALS.items()}
    regular = re.sub(
        r"(?:(?<=ss)|(?<=x)|(?<=ch)|(?<=sh)|(?<=hero))es$|s$", "", re.sub(r"(?<=..)(?<!b)ies$", "y", small)
    )
    return cased(irregular.get(small, regular), word)
