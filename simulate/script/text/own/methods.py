"""The words that a game's marked methods and keywords give."""

from collections.abc import Iterator
from typing import Any

from evenhand.simulate.base.errors import GameFault
from evenhand.simulate.script.text.counter_kinds import HARMS
from evenhand.simulate.script.text.grammar.cards import THIS_CARD
from evenhand.simulate.script.text.grammar.conditions import THE_JUDGED, about
from evenhand.simulate.script.text.grammar.counters import up_to
from evenhand.simulate.script.text.grammar.rules import rule, words
from evenhand.simulate.script.text.marks import deed_of
from evenhand.simulate.script.text.own.events import add_event
from evenhand.simulate.script.text.own.keywords import add_keyword
from evenhand.simulate.script.text.own.names import add_names
from evenhand.simulate.script.text.own.patterns import (
    COUNT,
    path_of,
    spellings,
    with_subject,
)
from evenhand.simulate.script.text.own.tenses import pasts_of
from evenhand.simulate.script.text.reading.parsing import Builder, Parse, Path, Rules, Slot, constant
from evenhand.simulate.script.text.reading.tokens import Cleaner, stems_of
from evenhand.simulate.script.text.tree import (
    EVERYWHERE_IN_PLAY,
    IN_PLAY,
    NOTHING,
    ONE,
    THE_ACTOR,
    THEY,
    YOU,
    Amount,
    Call,
    Cards,
    Check,
    Effect,
    Options,
    Term,
    Trait,
    Who,
    Zone,
    in_order,
    ordered,
    replace,
)
from evenhand.simulate.script.text.vocabulary import Vocabulary, Wording

words("plain count", {"a": Amount(1)})
words("event card", {"this [card]": THIS_CARD})
words("oneself", {"you|your": Who(of=YOU), "they|their": Who(of=THEY)})


@rule("plain count", "{number}")
def _plain_count(parse: Parse, number: int) -> Amount:
    return Amount(number)


@rule("test", "{cards:example}", "{cards:noun}")
@rule("event card", "{cards:example}")
def _test(parse: Parse, cards: Cards) -> Cards | None:
    return None if cards.best else cards


@rule("event card", "this {_:trait}")
def _this_creature(parse: Parse) -> Cards:
    return THIS_CARD


def own_rules(vocabulary: Vocabulary, cleaner: Cleaner) -> Rules:
    rules = Rules()
    add_names(rules, vocabulary)
    for wording in vocabulary.wordings:
        for pattern in wording.patterns:
            path = path_of(wording, pattern, cleaner)
            ADDERS[wording.kind](rules, wording, path, cleaner)
    return rules


def _add_phrase(rules: Rules, wording: Wording, path: Path, cleaner: Cleaner) -> None:
    # A "your" in the pattern is the doer's, which binding checks.
    path = path[1:] if path[0] == "you" else path
    path = tuple(Slot(f"*{at}", "oneself") if item in ("you", "your") else item for at, item in enumerate(path))
    paths = spellings(path) + list(_equal_to(path))
    adds_up, is_led = any(noun in HARMS for noun in path), path[0] == Slot("card", "cards in play")
    is_a_play, is_a_sacrifice = path[0] in stems_of("play cast resolve"), path[0] in stems_of("sacrifice")

    def call(_parse: Parse, **slots: Any) -> Call:
        if is_a_sacrifice and getattr(slots.get("card"), "zone", None) == EVERYWHERE_IN_PLAY:
            slots["card"] = replace(slots["card"], zone=Zone(IN_PLAY, THE_ACTOR))  # Nobody gives up what is another's.
        return wording.call(slots, adds_up=adds_up, is_led_by_a_card=is_led, is_a_play=is_a_play)

    def call_up_to(parse: Parse, most: int, **slots: Any) -> Effect | None:
        return up_to(most, lambda n: call(parse, n=n, **slots))

    rules.add("action", paths, call, own=True)
    if COUNT in path:
        at = path.index(COUNT)
        just_one = lambda parse, **slots: call(parse, n=ONE, **slots)  # noqa: E731
        rules.add(
            "action", [(*path[:at], Slot("_", "drawn"), *path[at + 1 :])] * (at + 1 < len(path)), just_one, own=True
        )
        if path[at + 1 : at + 2] in (("extra",), ("additional",)):
            rules.add("action", [(*path[:at], "another", *path[at + 2 :])], just_one, own=True)
            rules.add("action", [(*path[: at + 1], "more", *path[at + 2 :])], call, own=True)
        if path[:at][-2:] != ("up", "to"):
            rules.add("action", [(*path[:at], "up", "to", Slot("most", "number"), *path[at + 1 :])], call_up_to)
    if isinstance(path[0], str) and isinstance(path[-1], Slot) and path[-1].name in ("player", "card"):
        _add_second_objects(rules, path, call)
        _add_dealing(rules, path, call)
    elif path[1:2] == (COUNT,) and path[2:] and all(isinstance(item, str) for item in (path[0], *path[2:])):
        _add_lists(rules, path, call)
    if len(path) == 2 and isinstance(path[0], str) and path[1] == Slot("card", "cards in play"):
        rules.add("statement", [(path[1], "be", past) for past in pasts_of(path[0])], call)


def _add_lists(rules: Rules, path: Path, call: Builder) -> None:
    """Phrases such as "restore {n} red" and "restore {n} blue" share their verb in "restore 1 red and 2 blue"."""
    items, rest = f"list after {path[0]}", Slot("rest", f"list after {path[0]}")
    heads: list[Path] = [path[1:], (Slot("_", "drawn"), *path[2:])]
    tails: list[Path] = [(*link, rest) for link in ((), (",",), ("and",), (",", "and"))]

    def listed(parse: Parse, n: Amount = ONE, rest: Effect = NOTHING) -> Effect:
        return in_order(call(parse, n=n), rest)

    rules.add(items, [head + tail for head in heads for tail in ((), *tails)], listed)
    rules.add("action", [(path[0], *head, *tail) for head in heads for tail in tails], listed, own=True)


def _add_second_objects(rules: Rules, path: Path, call: Builder) -> None:
    """As in "deal 2 damage to a creature or an opponent", and "... and 1 damage to its owner".

    Phrases that differ only in their last slot, or that start with one verb, share a kind.
    """
    *lead, last = path
    assert isinstance(last, Slot)
    objects, rests = f"object of {lead}", f"rest of {path[0]}"

    def object_of(parse: Parse, **slots: Any) -> Call:
        found: Call = call(parse, **slots)
        return found

    def with_object(parse: Parse, any_of: bool, second: Call, **slots: Any) -> Effect | None:
        shared = {name: value for name, value in slots.items() if name != last.name}
        # "A Beast or a Relic" is one choice already, and a die would be rolled twice.
        if (any_of and last.name in dict(second.arguments)) or any(getattr(n, "term", None) for n in shared.values()):
            return None
        both = call(parse, **slots), replace(second, arguments=ordered(shared | dict(second.arguments)))
        return Options(both) if any_of else in_order(*both)

    rules.add(objects, [(last,)] + [(Slot("player", "one of players"),)] * (last.name == "player"), object_of)
    rules.add("action", [(*path, Slot("any_of", "and or"), Slot("second", objects))], with_object)
    if len(path) > 2 and path[1] == Slot("n", "count"):
        rules.add(rests, [path[1:]], call)
        both = lambda parse, second, **slots: in_order(call(parse, **slots), second)  # noqa: E731
        rules.add("action", [(*path, "and", Slot("second", rests))], both)


def _add_dealing(rules: Rules, path: Path, call: Builder) -> None:
    """ "Deal {n} damage to X" as "deal X 2 damage" and "X takes 2 damage"."""
    if path[:2] != ("deal", Slot("n", "count")) or path[-2] != "to" or len(path) != 5:
        return
    harm, target = path[1:3], path[4]
    rules.add("action", [("deal", target, *harm), ("deal", COUNT, "to", target), ("do", *path[1:])], call)
    assert isinstance(target, Slot)
    again = lambda parse, n: call(parse, n=n, **{target.name: None})  # noqa: E731
    rules.add("action", [("deal", *harm[:end], Slot("_", "before instead")) for end in (1, 2)], again)
    if target.name == "player":
        taken = lambda parse, n: replace(call(parse, n=n, player=THE_ACTOR), by_you=True)  # noqa: E731
        rules.add("action", [(verb, *harm) for verb in ("take", "suffer")], taken)
    else:
        rules.add("statement", [(target, verb, *harm) for verb in ("take", "suffer")], call)


def _equal_to(path: Path) -> Iterator[Path]:
    """ "Deal {n} damage to X" as "deal damage equal to ... to X" and "deal damage to X equal to ..."."""
    for at, item in enumerate(path[:-1]):
        if isinstance(item, Slot) and item.name == "n" and isinstance(path[at + 1], str):
            measured: Path = ("equal", "to", Slot("n", "amount"))
            yield path[:at] + path[at + 1 : at + 2] + measured + path[at + 2 :]
            if Slot("second_card", "cards in play") not in path:  # After two cards, "its" might be either.
                yield path[:at] + path[at + 1 :] + measured


def _add_condition(rules: Rules, wording: Wording, path: Path, cleaner: Cleaner) -> None:
    def builder(negated: bool) -> Builder:
        def build(parse: Parse, me: Who | None = None, **slots: Any) -> Check | None:
            check = Check(Amount(term=Term("own", wording.name, THE_JUDGED, arguments=ordered(slots))), negated=negated)
            return about(parse, me, check) if me else check

        return build

    if any(isinstance(item, Slot) and item.name == "card" for item in path):
        _add_card_condition(rules, wording, path)
        return
    holds, fails = builder(False), builder(True)
    path = ("you", *path[1:]) if path[0] == "they" else path
    if path[0] == "you":
        rules.add("predicate", spellings(path[1:]), holds, own=True)
        denied = (path[1], "not", *path[2:]) if path[1] in ("be", "can") else ("do", "not", *path[1:])
        rules.add("predicate", spellings(denied) + spellings((path[1], "not", *path[2:])), fails, own=True)
        rules.add("check", spellings(path[2:] if path[1] == "be" and path[2:] else path[1:]), holds, own=True)
        if path[1] == "be" and path[2:]:
            _add_descriptions(rules, path[2:], holds)
        return
    paths, _ = with_subject(path)
    rules.add("check", paths, holds, own=True)
    denials = [(*one[: one.index("be") + 1], "not", *one[one.index("be") + 1 :]) for one in paths if "be" in one]
    rules.add("check", denials, fails, own=True)


def _add_descriptions(rules: Rules, said: Path, holds: Builder) -> None:
    """What follows "you are" also describes a player: "each wounded opponent", "the player ahead", "the attacker"."""
    if said[0] == "the" and said[1:]:
        rules.add("title", [said[1:]], holds, own=True)
        return
    ways = [(said, holds)]
    if said[-1] == Slot("player", "player") and said[:-1]:
        shorter = said[:-2] if said[-2] in ("of", "to", "from") and said[:-2] else said[:-1]
        ways.append((shorter, lambda parse, **slots: holds(parse, player=Who(of=YOU), **slots)))
        rules.add("predicate", [("be", *shorter)], ways[-1][1], own=True)
    for path, build in ways:
        rules.add("said of a player", spellings(path), build, own=True)
        rules.add("player's adjective", [path] * (len(path) == 1), build, own=True)


def _add_card_condition(rules: Rules, wording: Wording, path: Path) -> None:
    """ "{card} is wounded" also gives "a wounded Beast" and "a Beast that is not wounded"."""
    said = path[1:]
    if not all(isinstance(item, str) for item in said):
        raise GameFault(f'@condition("{wording.patterns[0]}") must start with {{card}}, and can have no other slot.')
    trait = Trait("own", value=wording.name)
    if said[0] == "be" and len(said) == 2:
        rules.add("trait", [said[1:]], constant(trait), own=True)
        return
    denied = (said[0], "not", *said[1:]) if said[0] in ("be", "can") else ("do", "not", *said)
    for words_said, test in ((said, ((trait,),)), (denied, ((replace(trait, negated=True),),))):
        paths = spellings(words_said)
        rules.add("is", paths, constant(test), own=True)
        details = [(word, *one) for one in paths for word in ("that", "which")]
        details += [one[1:] if one[0] == "be" else ("with", *one[1:]) for one in paths if one[0] in ("be", "have")]
        rules.add("detail", details, constant(("test", test)), own=True)


def _add_permission(rules: Rules, wording: Wording, path: Path, cleaner: Cleaner) -> None:
    for pattern in wording.patterns:
        deed, method = deed_of(pattern), constant(wording.name)
        if not deed or pattern.startswith("{card") != wording.is_about_a_card or pattern.count("{") > 1:
            raise GameFault(
                f'@permission("{pattern}") must read like "you can trade", "you can play {{cards}}" or '
                '"{card} can attack".'
            )
        if wording.is_about_a_card:
            rules.add("card's deed", [deed], method, own=True)
        elif "{" in pattern:
            rules.add("deed to cards", [deed], method, own=True)
            rules.add("player's deed", [deed], method, own=True)
            rules.add("done to cards", [(past, *deed[1:]) for past in pasts_of(deed[0])], method, own=True)
        else:
            objects = map(stems_of, ("", "cards", "a card", "any cards"))
            rules.add("player's deed", [deed + more for more in objects], method, own=True)


def _add_amount(rules: Rules, wording: Wording, path: Path, cleaner: Cleaner) -> None:
    def build(parse: Parse, me: Who = THE_ACTOR, **slots: Any) -> Term:
        return Term("own", wording.name, me, arguments=ordered(slots))

    paths, _ = with_subject(path)
    if path[-2:] == ("you", "have") and path[:-2]:
        paths += spellings(path[:-2])
        held = lambda parse, **slots: build(parse, THE_JUDGED, **slots)  # noqa: E731
        rules.add("holding", spellings(path[:-2]), held, own=True)
    if path[-2:] == ("you", "control") and path[:-2]:
        rules.add(
            "controlled", spellings(path[:-2]), lambda parse, **slots: build(parse, THE_JUDGED, **slots), own=True
        )
    rules.add("tally", paths, build, own=True)
    rules.add("looked up", paths + [("the", *one) for one in paths], build, own=True)


ADDERS = {
    "phrase": _add_phrase,
    "condition": _add_condition,
    "amount": _add_amount,
    "event": add_event,
    "permission": _add_permission,
    "keyword": add_keyword,
}
