"""How a game adds its own words to printed text."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal, TypeVar

from evenhand.simulate.base.errors import GameFault
from evenhand.simulate.script.text.reading.tokens import stem_of, stems_of

MarkedT = TypeVar("MarkedT", bound=Callable[..., Any])
Kind = Literal["phrase", "condition", "amount", "event", "permission", "keyword"]

MARKS = "__text_marks__"
DEALING = r"(?i)(you )?(deal|inflict|do)\b"
#: "(destroy|kill)" is either word, and "(all|)" may be left out.
ALTERNATIVES = re.compile(r"\(([^()]*\|[^()]*)\)")
#: "{way:up|down}" is either word, and the method's parameter `way` is told which.
WORD_SLOT = re.compile(r"\{(\w+):([^{}]*\|[^{}]*)\}")
MOST_SPELLINGS = 256
#: Each parameter that a slot of words fills, and the word.
Words = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Mark:
    kind: Kind
    patterns: tuple[str, ...]
    means: str | None = None

    def __call__(self, marked: MarkedT) -> MarkedT:
        setattr(marked, MARKS, (self, *vars(marked).get(MARKS, ())))
        return marked

    def spelt_out(self) -> dict[Words, tuple[str, ...]]:
        """The plain patterns that it stands for, by the words that they hand to the method."""
        found: dict[Words, list[str]] = {}
        for pattern in self.patterns:
            slots = [[(name, word.strip()) for word in words.split("|")] for name, words in WORD_SLOT.findall(pattern)]
            for words in product(*slots):
                plain = WORD_SLOT.sub(lambda slot: dict(words)[slot[1]], pattern)  # noqa: B023
                found.setdefault(tuple(sorted(words)), []).extend(_alternatives(plain))
                if sum(map(len, found.values())) > MOST_SPELLINGS:
                    raise GameFault(f'@{self.kind}("{pattern}") stands for more than {MOST_SPELLINGS} wordings.')
        return {words: tuple(dict.fromkeys(patterns)) for words, patterns in found.items()}


def _alternatives(pattern: str) -> list[str]:
    found = [pattern]
    while len(found) <= MOST_SPELLINGS and any(map(ALTERNATIVES.search, found)):
        found = [
            " ".join(one.replace(match[0], words, 1).split()) if match else one
            for one in found
            for match in [ALTERNATIVES.search(one)]
            for words in (match[1].split("|") if match else [""])
        ]
    return found


def phrase(pattern: str, *patterns: str) -> Mark:
    """Something to do, as in `@phrase("deal {n} damage to {player}")`. Return False if it could not be done."""
    return Mark("phrase", (pattern, *patterns))


def condition(pattern: str, *patterns: str) -> Mark:
    """What may follow "if", as in `@condition("you are wounded")`."""
    return Mark("condition", (pattern, *patterns))


def amount(pattern: str, *patterns: str) -> Mark:
    """What may follow "for each" and "equal to", as in `@amount("wound(s) you have")`."""
    return Mark("amount", (pattern, *patterns))


def event(pattern: str, *patterns: str) -> Mark:
    """What may follow "when", as in `@event("you buy {cards}")`. Calling the method fires it."""
    return Mark("event", (pattern, *patterns))


def permission(pattern: str, *patterns: str) -> Mark:
    """What a text may forbid, as in `@permission("{card} can attack")`. The method returns False while one does."""
    return Mark("permission", (pattern, *patterns))


def keyword(pattern: str, *patterns: str, means: str | None = None) -> Mark:
    """A word that stands for other text or, with no `means`, one that the rules ask about with `card.has(word)`.

    It may mark a method or the game's class, or be assigned to a name in the class.
    """
    return Mark("keyword", (pattern, *patterns), means)


def slots_of(pattern: str) -> frozenset[str]:
    return frozenset(
        re.findall(
            r"\{(n|m|player|cards|card|place|second_card|second_player"
            r"|effect|line|price|condition|counter|goods|stats|event|zone|span|amount)\}",
            pattern,
        )
    )


def deed_of(pattern: str) -> tuple[str, ...]:
    """What a permission is for, as "play" in "you can play {cards}". Empty if it is not of that form."""
    match = re.fullmatch(r"(?i)(?:(?:you|\{cards?\}) can )(.+?)(?: \{cards?\}| a card| cards)?\.?", pattern.strip())
    return stems_of(match[1]) if match and not slots_of(match[1]) else ()


def is_led_by_a_card(pattern: str) -> bool:
    """Whether its `{card}` does it to another, as in "{card} deals {n} damage to {player}"."""
    return pattern.startswith("{card}") and bool(slots_of(pattern) & {"player", "second_card"})


def harms_of(kind: Kind, patterns: Iterable[str]) -> set[str]:
    """What a phrase's `{n}` counts, as "damage" in "deal {n} damage", so that a text can prevent some of it."""
    # With no target in its words, "deal {n} damage" harms someone whom only its code knows.
    aimed = (one for one in patterns if slots_of(one) & {"player", "card"} or not re.match(DEALING, one))
    found = (re.search(r"\{n\}\s+([^\W\d_]+)", pattern) for pattern in aimed)
    return {stem_of(match[1])[0] for match in found if match and kind == "phrase"} - {"card", "time"}
