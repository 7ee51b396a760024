"""The words that one game's texts may use: a plain description, with nothing of the game's code in it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from evenhand.simulate.script.text.counter_kinds import HARMS
from evenhand.simulate.script.text.marks import Kind, Mark, Words, slots_of
from evenhand.simulate.script.text.reading.tokens import stems_of
from evenhand.simulate.script.text.tree import Call, Cards, ordered

OUT_OF_THE_GAME = ("trash", "exile", "removed", "banished", "box")
ROUND_MOMENT = re.compile(
    r"(?i)((at )?(the )?(start|beginning|end) of )?((the|each|every|a) )?round(?(1)| (start|begin|end)s?)\W*"
)


@dataclass(frozen=True)
class Wording:
    """One marked method, or one keyword."""

    kind: Kind
    #: The method's name with the words that it is handed, as in "move:up", or the keyword's first pattern.
    name: str
    patterns: tuple[str, ...]
    #: What the method takes after `self`.
    parameters: tuple[str, ...] = ()
    means: str | None = None
    words: Words = ()
    returns_a_card: bool = False

    @property
    def method(self) -> str:
        return self.name.partition(":")[0]

    @property
    def round_moment(self) -> str:
        """ "start" or "end", for an event that is that of a round."""
        found = (ROUND_MOMENT.fullmatch(pattern) for pattern in self.patterns if self.kind == "event")
        return next(("end" if "end" in match[0].lower() else "start" for match in found if match), "")

    @property
    def keyword(self) -> str:
        """The name under which a card has it, for a keyword with nothing to fill in, or only a number of its own."""
        is_had = self.kind == "keyword" and slots_of(self.name) <= ({"n"} if self.means is None else set())
        return self.name.replace("{n}", "").strip() if is_had else ""

    def call(self, slots: Mapping[str, Any], **traits: bool) -> Call:
        return Call(self.name, ordered(slots), result=Cards() if self.returns_a_card else None, **traits)

    @property
    def is_about_a_card(self) -> bool:
        return self.patterns[0].startswith("{card")

    @property
    def paying_verb(self) -> str:
        """For an event that tells of a card whose price has been paid."""
        match = re.fullmatch(r"you (play|cast|buy) \{cards?\}", self.patterns[0].lower())
        return match[1] if match and self.kind == "event" else ""

    @property
    def is_replaceable(self) -> bool:
        return self.kind == "event" and all("would" in stems_of(pattern) for pattern in self.patterns)


def wordings_of(
    mark: Mark, method: str = "", parameters: tuple[str, ...] = (), returns_a_card: bool = False
) -> Iterator[Wording]:
    """One for each choice of the words in its slots, which a keyword puts into what it means."""
    for words, patterns in mark.spelt_out().items():
        if mark.kind == "keyword":
            means = mark.means and re.sub(r"\{(\w+)\}", lambda slot: dict(words).get(slot[1], slot[0]), mark.means)  # noqa: B023
            yield Wording("keyword", patterns[0], patterns, means=means)
        else:
            yield Wording(
                mark.kind,
                ":".join([method, *(word for _, word in words)]),
                patterns,
                parameters,
                None,
                words,
                returns_a_card,
            )


@dataclass(frozen=True)
class PileName:
    name: str
    shared: bool = False
    active: bool = False


@dataclass(frozen=True)
class Label:
    """A word that picks out cards or places: their name, their class, a label, a tag, or a yes-or-no column."""

    column: str
    value: str


@dataclass(frozen=True)
class Vocabulary:
    #: The player's whole numbers.
    counters: tuple[str, ...] = ("score",)
    #: The game's whole numbers, without its settings.
    shared_counters: tuple[str, ...] = ()
    piles: tuple[PileName, ...] = ()
    #: The cards' columns of whole numbers, and the numbers that each copy has for itself.
    columns: tuple[str, ...] = ()
    card_counters: tuple[str, ...] = ()
    labels: tuple[Label, ...] = ()
    #: The yes-or-no fields of a player, and of each copy of a card.
    statuses: tuple[str, ...] = ()
    card_statuses: tuple[str, ...] = ()
    #: Whether the game is always for two.
    is_for_two: bool = False
    place_labels: tuple[Label, ...] = ()
    #: Whether each player stands on one place, and whether a card may.
    on_a_map: bool = False
    cards_on_a_map: bool = False
    wordings: tuple[Wording, ...] = ()
    #: Each icon or other spelling, and the words that it stands for.
    icons: tuple[tuple[str, str], ...] = ()
    #: What the game always means by each of `conventions.DOUBTS` that it settles.
    conventions: tuple[tuple[str, str], ...] = ()
    #: What the script calls its player, for the methods that an error offers to paste.
    player_class: str = "Player"

    def pile(self, name: str) -> PileName | None:
        return next((pile for pile in self.piles if pile.name == name), None)

    def convention(self, doubt: str) -> str:
        return dict(self.conventions).get(doubt, "")

    def is_harm(self, counter: str) -> bool:
        """Whether gaining it is what hurts, as with wounds."""
        return any(sign == "+" and stems_of(word) == stems_of(counter) for word, sign in HARMS.items())

    @cached_property
    def wounds(self) -> frozenset[str]:
        """The counters of harm that has been taken. A player's `damage` may be what they have to deal."""
        counters = (*self.card_counters, *(name for name in self.counters if stems_of(name) != stems_of("damage")))
        return frozenset(filter(self.is_harm, counters))

    @property
    def own_words(self) -> frozenset[str]:
        """The stems of all that the game names, but for its cards' own names."""
        fields = (*self.counters, *self.shared_counters, *self.columns, *self.card_counters, *self.statuses)
        names = (*fields, *self.card_statuses, *(pile.name for pile in self.piles))
        labels = (label.value for label in self.labels + self.place_labels if label.column != "name")
        patterns = (re.sub(r"\{\w+\}", " ", pattern) for own in self.wordings for pattern in own.patterns)
        return frozenset(stem for words in (*names, *labels, *patterns) for stem in stems_of(words))

    @cached_property
    def headings(self) -> frozenset[tuple[str, ...]]:
        """The stems of each event that is marked as a heading, with its colon."""
        patterns = (pattern for own in self.wordings if own.kind == "event" for pattern in own.patterns)
        return frozenset(stems_of(pattern) for pattern in patterns if pattern.endswith(":"))

    @property
    def has_play_area(self) -> bool:
        return any(pile.active for pile in self.piles)

    @property
    def play_area(self) -> PileName | None:
        """The active pile, where there is only one."""
        active = [pile for pile in self.piles if pile.active]
        return active[0] if len(active) == 1 else None

    @property
    def has_market(self) -> bool:
        """Whether some shared pile is there to take cards from, other than by drawing."""
        return any(pile.shared and pile.name not in ("deck", "discard", *OUT_OF_THE_GAME) for pile in self.piles)

    @property
    def buys_cards(self) -> bool:
        return self.has_market or "buys" in self.counters

    @property
    def keywords(self) -> tuple[str, ...]:
        return tuple(own.keyword for own in self.wordings if own.keyword)
