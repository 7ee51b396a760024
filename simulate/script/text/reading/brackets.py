"""Tells a reminder in brackets from a rule in brackets, where its first words do not."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from evenhand.simulate.script.text.own.names import STATUS_VERBS
from evenhand.simulate.script.text.reading.tokens import Cleaner, stems_of
from evenhand.simulate.script.text.vocabulary import Vocabulary

LIMITS = r"\b(random(ly)?|once|instead|exceed|go (over|above|below|under))\b"
#: Within a sentence, these change what it does too. In a sentence of their own, they mostly explain.
CHANGES = (
    rf"{LIMITS}|\b(up to|other|another|only|unless|except|cannot|(must|may|can) not|can['’]?t)\b|^(if|then)\b"
    r"|(?<!\w)[+−-]\d|^(passive|ongoing|permanent|temporary)(ly)?$|^(including|counting) (?!this|you\b|yourself)"
)
#: Within a sentence, a reminder follows the word that it explains this closely.
NEAR_WORDS = 3
START_OF_LINE = re.compile(r"(^|\n|\\n|<br */?>)(\W|<\w+>)*$")


def rules_in_brackets(text: str, brackets: Iterable[str], cleaner: Cleaner, vocabulary: Vocabulary) -> Iterator[str]:
    """The words of each that may be a heading or a price, or that changes a meaning and explains nothing."""
    for bracket in brackets:
        before, found, after = text.partition(bracket)
        words = bracket[1:-1].strip()
        if found and (
            _leads(before, words, after, cleaner, vocabulary) or _changes(before, words, cleaner, vocabulary)
        ):
            yield words


def _leads(before: str, words: str, after: str, cleaner: Cleaner, vocabulary: Vocabulary) -> bool:
    """At the start of a line there is nothing to remind of. Further on, goods before a step may be its price."""
    if words.endswith((".", "!")) or not re.match(r" *[^\s.(\[]", after):
        return False
    starts_a_step = before.rstrip(" *_").endswith((".", "!", ":"))
    return bool(START_OF_LINE.search(before)) or (starts_a_step and _is_only_goods(words, cleaner, vocabulary))


def _changes(before: str, words: str, cleaner: Cleaner, vocabulary: Vocabulary) -> bool:
    before = before.rstrip(" \n*_")
    is_within = not before.endswith((".", "!"))
    if not (before and re.search(CHANGES if is_within else LIMITS, words, re.IGNORECASE)):
        return False
    sentence = [token.stem for token in cleaner.tokens(re.split(r"[.!]\s", before)[-1])]
    near = sentence[-NEAR_WORDS:] if is_within else takewhile(":".__ne__, reversed(sentence))
    return _explained(vocabulary).isdisjoint(near)


def _is_only_goods(words: str, cleaner: Cleaner, vocabulary: Vocabulary) -> bool:
    """As the price in "(wood, wood) +1 ship" is."""
    counters = {stem for counter in vocabulary.counters + vocabulary.card_counters for stem in stems_of(counter)}
    named = [token for token in cleaner.tokens(words) if token.stem.isalpha()]
    return bool(named) and all(token.icon or token.stem in counters for token in named)


def _explained(vocabulary: Vocabulary) -> set[str]:
    """The first word of each keyword, status, condition, and phrase that takes no card or player."""
    statuses = [status.removeprefix("is_") for status in (*vocabulary.statuses, *vocabulary.card_statuses)]
    verbs = [verb for status in statuses for verb in STATUS_VERBS.get(status, ())]
    patterns = [
        re.sub(r"(?i)\{\w+\}|\byou( are| have)?\b", " ", pattern)
        for own in vocabulary.wordings
        for pattern in own.patterns
        if own.kind == "keyword" or not re.search(r"\{(card|player)", pattern)
    ]
    return {stem for words in (*statuses, *verbs, *patterns) for stem in stems_of(words)[:1]}
