"""A mark's pattern, as the words and slots that the grammar matches."""

import re

from evenhand.simulate.base.errors import GameFault
from evenhand.simulate.script.text.reading.parsing import Path, Slot
from evenhand.simulate.script.text.reading.tokens import Cleaner
from evenhand.simulate.script.text.tree import (
    Cards,
)
from evenhand.simulate.script.text.vocabulary import Wording

SLOT = re.compile(r"\{(\w*)\}")
SIZE, COUNT = Slot("n", "extent"), Slot("n", "count")
ALIKE: tuple[Path, ...] = (("a", "1"), ("extra", "additional"))
ANY_CARD = Cards()
#: What each slot of a pattern matches, for each kind of mark.
SLOTS: dict[str, dict[str, str]] = {
    "phrase": {
        "n": "count", "m": "count", "player": "player", "cards": "test", "card": "cards in play", "place": "place",
        "second_card": "cards in play", "second_player": "player",
    },
    "condition": {"n": "plain count", "m": "plain count", "player": "player", "cards": "test", "card": "one card"},
    "permission": {"card": "one card", "cards": "test"},
    "amount": {"n": "plain count", "m": "plain count", "player": "player", "cards": "test"},
    "event": {"n": "extent", "player": "player", "cards": "event card", "card": "event card"},
    "keyword": {
        "n": "count", "m": "count", "player": "player", "cards": "test", "card": "selection", "place": "place",
        "effect": "body", "line": "body", "price": "price to pay", "condition": "condition",
        "counter": "counter", "goods": "goods", "stats": "stats",
        "event": "happening", "zone": "zone", "span": "span", "amount": "amount",
    },
}  # fmt: skip
#: A keyword may stand for any of these.
KEYWORD_PLACES = (
    "action", "stat", "check", "happening", "tally", "selection", "detail", "player", "opener", "zone", "span",
)  # fmt: skip


def path_of(wording: Wording, pattern: str, cleaner: Cleaner) -> Path:
    kinds, path = SLOTS[wording.kind], list[str | Slot]()
    at = 0
    for match in SLOT.finditer(pattern):
        if match[0].casefold() in cleaner.icons:
            continue
        if match[1] not in kinds:
            known = ", ".join(f"{{{name}}}" for name in kinds)
            raise GameFault(f'@{wording.kind}("{pattern}") has the slot {match[0]}. Choose from {known}.')
        path += [token.stem for token in cleaner.tokens(pattern[at : match.start()])]
        path.append(Slot(match[1], kinds[match[1]]))
        at = match.end()
    path += [token.stem for token in cleaner.tokens(pattern[at:])]
    while path and path[-1] == ".":
        path.pop()
    names = [item.name for item in path if isinstance(item, Slot)]
    if len(names) == len(path) or len(set(names)) < len(names):
        second = next((f" Another is {{second_{name}}}." for name in ("card", "player") if names.count(name) > 1), "")
        raise GameFault(
            f'@{wording.kind}("{pattern}") needs a word of its own, and may use each slot once.'
            + second * (wording.kind == "phrase")
        )
    for at, name in enumerate(names):
        if (first := name.removeprefix("second_")) not in names[: at + 1]:
            raise GameFault(f'@{wording.kind}("{pattern}") needs a {{{first}}} before its {{{name}}}.')
    return tuple(path)


def spellings(path: Path) -> list[Path]:
    """With each of the words that are alike in the place of the others."""
    found: list[Path] = [()]
    for item in path:
        choices = next((words for words in ALIKE if item in words and len(found) < 16), (item,))
        found = [(*before, choice) for before in found for choice in choices]
    return found


def with_subject(path: Path) -> tuple[list[Path], bool]:
    """The pattern with any player in the place of its first "you" or "your", and whether it has one."""
    at = next((at for at, item in enumerate(path) if item in ("you", "your")), None)
    if at is None:
        return spellings(path), False
    subject = Slot("me", "player" if path[at] == "you" else "whose")
    return spellings((*path[:at], subject, *path[at + 1 :])), True
