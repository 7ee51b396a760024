"""What would make a refused sentence understood: a convention of the game's, or another spelling of one word."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache

from evenhand.simulate.script.text.conventions import DOUBTS
from evenhand.simulate.script.text.reading.reader import Reader, Refusal

MOST_HEADING_WORDS = 4


def conventions_for(reader: Reader, refusal: Refusal, text: str, name: str) -> Iterator[str]:
    for doubt, (signs, answers) in DOUBTS.items():
        if reader.vocabulary.convention(doubt) or not re.search(signs, text, re.I):
            continue
        readings = {answer: _under(reader, doubt, answer).read(text, name) for answer in answers}
        works = [
            f'"{answer}"'
            for answer, reading in readings.items()
            if all(one.sentence != refusal.sentence for one in reading.refusals)
        ]
        if works:
            others = f"  # or {' or '.join(works[1:])}" * bool(works[1:])
            yield "If your game always means one thing by this, say so in its class:"
            yield f'  conventions = {{"{doubt}": {works[0]}}}{others}'


@lru_cache(maxsize=32)
def _under(reader: Reader, doubt: str, answer: str) -> Reader:
    return Reader(replace(reader.vocabulary, conventions=(*reader.vocabulary.conventions, (doubt, answer))))


def spellings_for(reader: Reader, refusal: Refusal, text: str) -> Iterator[str]:
    known = _words_of(reader)
    strange = [at for at, token in enumerate(refusal.tokens) if token.stem.isalpha() and token.stem not in known]
    if len(strange) != 1 or refusal.reason or refusal.readings:
        return
    at, token = strange[0], refusal.tokens[strange[0]]
    typed = text[token.start : token.end]
    for stem in get_close_matches(token.stem, known, cutoff=0.7):
        if reader.parsed((*refusal.tokens[:at], token._replace(stem=stem), *refusal.tokens[at + 1 :])):
            word = known[stem]
            yield f'Did you mean "{word}"? To keep "{typed}", name it in the study: icons = {{ "{typed}" = "{word}" }}'
            return


@lru_cache(maxsize=4)
def _words_of(reader: Reader) -> dict[str, str]:
    """Each stem that some pattern has, and a word with that stem."""
    found: dict[str, str] = {}
    waiting = [root for roots in reader.loose_grammar.roots.values() for root in roots]
    while waiting:
        node = waiting.pop()
        found |= {stem: _spelt(stem) for stem in node.words}
        waiting += [*node.words.values(), *node.slots.values()]
    return found


def _spelt(stem: str) -> str:
    """A stem has lost the "e" of "lose", and has an "i" for the "y" of "enemy"."""
    if stem.endswith("i"):
        return f"{stem[:-1]}y"
    return f"{stem}e" if re.search("[aeiou][sz]$", stem) and not stem.endswith(("us", "is")) and len(stem) > 2 else stem


def headings_for(reader: Reader, refusal: Refusal, text: str) -> list[str]:
    """For a few unknown words before a colon or a dash, which may name an ability or say when it works."""
    stems = [token.stem for token in refusal.tokens[: MOST_HEADING_WORDS + 1]]
    colon = stems.index(":") if ":" in stems else 0
    if (
        not colon
        or refusal.reason
        or not all(map(str.isalpha, stems[:colon]))
        or not reader.parsed(refusal.tokens[colon + 1 :])
    ):
        return []
    heading = " ".join(text[refusal.tokens[0].start : refusal.tokens[colon - 1].end].split()).replace('"', "")
    return [
        f'Say in the game\'s class what "{heading}" is:',
        f'  a mere name      names = keyword("({heading}|Another name): {{line}}", means="{{line}}")',
        f'  a moment         @event("{heading}:") on a method that takes the card, called then',
        f'  a condition      @condition("{heading}") on a method that returns whether it holds',
        f'  a price          price = keyword("{heading}: {{line}}", means="During your turn, discard this: {{line}}")',
    ]
