"""The words that a game's fields and tables give: its counters, statuses, piles, columns and labels."""

from typing import Any

from evenhand.simulate.script.text.counter_kinds import HARMS
from evenhand.simulate.script.text.marks import harms_of
from evenhand.simulate.script.text.reading.parsing import Rules, constant, paths_of
from evenhand.simulate.script.text.reading.tokens import stems_of
from evenhand.simulate.script.text.tree import Amount, Change, Trait
from evenhand.simulate.script.text.vocabulary import Vocabulary

#: Labels that are also the grammar's own small words would give every sentence a second reading.
SMALL_WORDS = {stems_of(word) for word in ("a", "the", "card", "this", "it", "other", "you", "all", "random", "target")}
NOT_VERBS = ("deck", "hand", "discard", "supply", "market")
POINTS = "[victory] point|vp"
#: For a status, the verbs that give it and those that end it. Others would be guesses, as "attack" for "attacked".
STATUS_VERBS = {
    "tapped": ("tap", "untap"),
    "exhausted": ("exhaust", "ready|refresh"),
    "ready": ("ready|refresh", "exhaust"),
    "stunned": ("stun", "unstun"),
    "frozen": ("freeze", "unfreeze|thaw"),
    "poisoned": ("poison", "unpoison"),
    "cursed": ("curse", "uncurse"),
    "disabled": ("disable", "enable"),
    "locked": ("lock", "unlock"),
    "silenced": ("silence", "unsilence"),
}
OPPOSITES = {"exhausted": "ready", "ready": "exhausted"}


def add_names(rules: Rules, vocabulary: Vocabulary) -> None:
    def name(kind: str, spelt: str, value: Any, then: str = "") -> None:
        if stems := stems_of(spelt):
            rules.add(kind, [stems + more for more in paths_of(then)], constant(value))

    counters = vocabulary.counters + vocabulary.shared_counters
    for counter in counters:
        name("counter", counter, counter, "[token|counter|point]")
    taken = {stems_of(counter) for counter in counters}
    rules.add("counter", [path for path in paths_of(POINTS) if path not in taken], constant("score"))
    for column in vocabulary.columns + vocabulary.card_counters:
        name("column", column, column, "[token|counter]")
    if "points" in vocabulary.columns:
        rules.add("column", paths_of(POINTS)[:1] + paths_of("vp"), constant("points"))
    for counter in vocabulary.card_counters:
        name("card counter", counter, counter, "[token|counter]")
    for pile in vocabulary.piles:
        name("pile", pile.name, pile, "[pile]")
        if pile.name == "deck":
            name("pile", "draw pile", pile)
        if not pile.active and pile.name not in NOT_VERBS:
            name("pile as verb", pile.name, pile)
    keywords = {stems_of(keyword) for keyword in vocabulary.keywords}
    for label in vocabulary.labels:
        stems = stems_of(label.value)
        if stems not in SMALL_WORDS and stems not in keywords and not label.value.strip().isdecimal():
            name("trait", label.value, Trait("label", label.column, label.value))
    for label in vocabulary.place_labels:
        if stems_of(label.value) not in SMALL_WORDS:
            name("place label", label.value, ((Trait("label", label.column, label.value),),))
    harms = {noun for wording in vocabulary.wordings for noun in harms_of(wording.kind, wording.patterns)}
    for noun in harms:
        rules.add("harm", [(noun,)], constant(noun))
    for counter in vocabulary.counters:
        for word, sign in HARMS.items():
            if stems_of(counter) == stems_of(word) and stems_of(word)[0] not in harms:
                name("harm", counter, sign + counter)
    _add_statuses(rules, vocabulary)


def _add_statuses(rules: Rules, vocabulary: Vocabulary) -> None:
    taken = {stems_of(word) for word in (*vocabulary.keywords, *(label.value for label in vocabulary.labels))}
    fields = {status.removeprefix("is_") for status in vocabulary.card_statuses}
    for owner, statuses in (("", vocabulary.statuses), ("card ", vocabulary.card_statuses)):
        for status in statuses:
            word = status.removeprefix("is_")
            if not stems_of(word) or stems_of(word) in taken:
                continue
            rules.add(f"{owner}status", [stems_of(word)], constant(status))
            if owner:
                rules.add("trait", [stems_of(word)], constant(Trait("status", value=status)))
                rules.add("trait", [stems_of(f"un{word}")], constant(Trait("status", value=status, negated=True)))
            if owner and word in OPPOSITES and OPPOSITES[word] not in fields and stems_of(OPPOSITES[word]) not in taken:
                rules.add("trait", [stems_of(OPPOSITES[word])], constant(Trait("status", value=status, negated=True)))
            for verbs, value in zip(STATUS_VERBS.get(word, ()), (1, 0), strict=False):
                rules.add(f"{owner}status verb", paths_of(verbs), constant(Change("become", status, Amount(value))))
