"""The numbers in a text, as cells that can be changed, and the text as it reads once they are."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from evenhand.simulate.base.words import cased, plural_of, singular_of
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.reading.reader import Reader
from evenhand.simulate.script.text.reading.tokens import NUMBER_WORDS, Token, stems_of

COUNTABLE = "card space step square tile hex room place time turn point token counter die action buy"
#: The noun that a number counts ends before any of these.
AFTER_NOUNS = (
    "and or to from for of in on into onto at if with without costing that then you this until per than under during "
    "when whenever"
)
BETWEEN = "more less fewer additional extra random other target"


@dataclass(frozen=True)
class Number:
    value: int
    start: int
    end: int
    #: The word that it counts, which follows it into the singular or the plural.
    noun: Token | None


@lru_cache(maxsize=2**14)
def numbers_in(reader: Reader, text: str, name: str = "") -> list[Number]:
    """In the text's order. "A" and "one" are among them where a 2 could stand in their place, as in "draw a card"."""
    tokens = reader.cleaner.tokens(text)
    read = reader.read if reader.read_plainly(text, name).refusals else reader.read_plainly
    found = []
    for at, token in enumerate(tokens):
        typed = text[token.start : token.end].casefold()
        if not typed or (token.value is None and typed not in ("a", "an")):
            continue
        number = Number(1 if token.value is None else token.value, token.start, token.end, _noun(tokens[at + 1 :]))
        if typed in ("a", "an", "one"):
            names_a_choice = at > 0 and tokens[at - 1].stem in stems_of("choose pick") and number.noun is None
            refused = len(read(_rewritten(reader, text, [(number, 2)]), name).refusals)
            names_a_player = Parse(reader.grammar, tokens[at : at + 4]).find("player", 0)
            if names_a_choice or names_a_player or refused > len(read(text, name).refusals):
                continue
        found.append(number)
    return sorted(found, key=lambda number: number.start)


def with_numbers(reader: Reader, text: str, values: Mapping[int, int], name: str = "") -> str:
    """The text with some of its numbers changed. They are counted from 1."""
    numbers = numbers_in(reader, text, name)
    return _rewritten(reader, text, [(numbers[place - 1], value) for place, value in values.items()])


def _rewritten(reader: Reader, text: str, changes: Sequence[tuple[Number, int]]) -> str:
    edits = {}
    for number, value in changes:
        if value == number.value:
            continue
        edits[number.start, number.end] = _spelt(text[number.start : number.end], number.value, value)
        noun = number.noun
        if noun and noun.start >= number.end and not noun.icon and text[noun.end : noun.end + 1] != "(":
            word = text[noun.start : noun.end]
            if value == 1 and noun.inflected:
                edits[noun.start, noun.end] = singular_of(word)
            elif value != 1 and not noun.inflected and noun.stem in _countable(reader):
                edits[noun.start, noun.end] = plural_of(word)
    for (start, end), words in sorted(edits.items(), reverse=True):
        text = text[:start] + words + text[end:]
    return text


def _spelt(typed: str, before: int, value: int) -> str:
    if typed[0].isdecimal():
        return f"{value:,}" if "," in typed else str(value)
    if typed.casefold() in NUMBER_WORDS:
        return cased(NUMBER_WORDS[value], typed) if 0 < value < len(NUMBER_WORDS) else str(value)
    if typed.casefold() in ("a", "an"):
        return str(value)
    # A row of icons. A lone one would be no cell, and the numbers after it would be counted differently.
    bare = "".join(typed.split())
    icon = bare[: len(bare) // before]
    return icon * value if 1 < value <= 5 else f"{value} {icon}"


def _noun(after: Sequence[Token]) -> Token | None:
    if [token.stem for token in after[:2]] in (["or", word] for word in stems_of("more less fewer")):
        after = after[2:]
    noun = None
    for token in after[:4]:
        if token.stem in stems_of(AFTER_NOUNS) or not token.stem.isalpha():
            break
        if token.stem not in stems_of(BETWEEN):
            noun = token
            if token.inflected or token.stem == "card":
                break
    return noun


def _countable(reader: Reader) -> set[str]:
    """Words known to have a plural. "Gold" and "damage" have none."""
    vocabulary = reader.vocabulary
    names = (*vocabulary.counters, *vocabulary.shared_counters, *vocabulary.columns, *vocabulary.card_counters)
    patterns = " ".join(pattern for own in vocabulary.wordings for pattern in own.patterns)
    mass = {stem for name in names if not name.endswith("s") for stem in stems_of(name)[-1:]}
    labels = {stem for label in vocabulary.labels for stem in stems_of(label.value)[-1:]}
    plurals = [name for name in names if name.endswith("s")] + re.findall(r"(\w+?)(?:\(e?s\)|s\b)", patterns)
    return (labels | {stem for name in plurals for stem in stems_of(name)[-1:]}) - mass | {*stems_of(COUNTABLE)}
