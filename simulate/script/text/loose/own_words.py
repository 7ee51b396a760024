"""The looser ways to say a game's own words, so that one mark covers them all."""

from collections.abc import Iterator
from typing import Any

from evenhand.simulate.script.text.grammar.conditions import THE_JUDGED
from evenhand.simulate.script.text.loose.own_events import vary_event
from evenhand.simulate.script.text.loose.own_phrases import (
    add_deed,
    add_either_word,
    add_more_harm,
    add_several,
    vary_phrase,
)
from evenhand.simulate.script.text.own.keywords import add_keyword
from evenhand.simulate.script.text.own.methods import ADDERS
from evenhand.simulate.script.text.own.patterns import path_of
from evenhand.simulate.script.text.own.tenses import PASTS, pasts_of
from evenhand.simulate.script.text.reading.parsing import Parse, Path, Rules, Slot, constant
from evenhand.simulate.script.text.reading.tokens import Cleaner, stems_of
from evenhand.simulate.script.text.tree import (
    THE_ACTOR,
    Term,
    Who,
    ordered,
)
from evenhand.simulate.script.text.vocabulary import Vocabulary, Wording

#: A "market card" is one that lies there.
FOR_SALE = ("market", "shop", "store", "supply")
#: A keyword may stand for any of these too.
MORE_KEYWORD_PLACES = (
    "kind of card",
    "predicate",
    "rider",
    "when",
    "limit of use",
    "destination",
    "good",
    "counter",
    "event card",
    "holding",
)


def variant_rules(vocabulary: Vocabulary, cleaner: Cleaner) -> Rules:
    rules = Rules()
    marks = [(own, path_of(own, pattern, cleaner)) for own in vocabulary.wordings for pattern in own.patterns]
    for wording, path in marks:
        if wording.kind != "permission":
            for other in _with_other_articles(path):
                ADDERS[wording.kind](rules, wording, other, cleaner)
        if wording.kind == "keyword" and wording.means:
            add_keyword(rules, wording, path, cleaner, MORE_KEYWORD_PLACES)
        elif wording.kind == "event":
            vary_event(rules, wording, path)
        elif wording.kind == "amount":
            _vary_amount(rules, wording, path)
        elif wording.kind == "phrase":
            vary_phrase(rules, wording, path[path[0] == "you" :], vocabulary)
            add_several(rules, wording, path[path[0] == "you" :])
            add_deed(rules, wording, path[path[0] == "you" :], cleaner)
    for pile in vocabulary.piles:
        *first, last = stems_of(pile.name)
        is_a_past = last.endswith("ed") or any(last in pasts for pasts in PASTS.values() if len(pasts) > 1)
        pasts = [last] if is_a_past else pasts_of(last) * (last in stems_of("exile trash banish"))
        rules.add("lying in", [(*first, past) for past in pasts if past != "played"], constant(pile))
        if pile.shared and pile.name in FOR_SALE and all(stems_of(one.value) != (last,) for one in vocabulary.labels):
            rules.add("lying in", [(last,)], constant(pile))
    add_more_harm(rules, marks)
    add_either_word(rules, [(wording, path) for wording, path in marks if wording.kind == "phrase"])
    return rules


def _with_other_articles(path: Path) -> Iterator[Path]:
    """A terse sheet leaves out "the", and "this" is "this card"."""
    shorter = tuple(item for item in path if item != "the")
    shorter = tuple(
        item
        for at, item in enumerate(shorter)
        if shorter[max(at - 1, 0) : at + 1] != ("this", "card") or item == "this"
    )
    if shorter != path and any(isinstance(item, str) for item in shorter) and len(shorter) > 1:
        yield shorter
    if "this" in path and path[path.index("this") + 1 :][:1] not in (("card",), ("turn",), ("round",), ("way",)):
        yield (*path[: path.index("this") + 1], "card", *path[path.index("this") + 1 :])


def _vary_amount(rules: Rules, wording: Wording, path: Path) -> None:
    """What a player has so many of may be asked after in any of the usual ways."""
    noun = (
        path[:-2] if path[-2:] in (("you", "have"), ("you", "control"), ("you", "own")) else path[path[0] == "your" :]
    )
    if "me" not in wording.parameters or {"you", "your"} & set(noun) or not noun or not isinstance(noun[0], str):
        return

    def build(parse: Parse, me: Who = THE_ACTOR, **slots: Any) -> Term:
        return Term("own", wording.name, me, arguments=ordered(slots))

    verbs = dict.fromkeys(["have", *path[-1:] * (len(noun) == len(path) - 2)])
    rules.add(
        "tally",
        [noun, *((*noun, Slot("me", "player"), verb) for verb in verbs), ("of", Slot("me", "whose"), *noun)],
        build,
    )
    rules.add("looked up", [(Slot("me", "whose"), *noun)], build)
    rules.add("holding", [noun], lambda parse, **slots: build(parse, THE_JUDGED, **slots))
