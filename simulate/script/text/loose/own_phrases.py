"""The looser ways to say a game's phrases, and to wait for them to be done."""

from itertools import product
from typing import Any

from evenhand.simulate.script.text.counter_kinds import HARMS
from evenhand.simulate.script.text.grammar.rules import BUILT_IN
from evenhand.simulate.script.text.loose.own_events import add_gerunds
from evenhand.simulate.script.text.loose.rules import reread
from evenhand.simulate.script.text.own.events import add_event, happening_of
from evenhand.simulate.script.text.own.patterns import COUNT, SIZE
from evenhand.simulate.script.text.own.tenses import pasts_of
from evenhand.simulate.script.text.reading.parsing import Parse, Path, Rules, Several, Slot, constant, paths_of
from evenhand.simulate.script.text.reading.tokens import Cleaner, stems_of
from evenhand.simulate.script.text.tree import (
    ONE,
    THE_ACTOR,
    YOU,
    Amount,
    Call,
    Effect,
    For,
    Options,
    Repeat,
    Who,
    replace,
)
from evenhand.simulate.script.text.vocabulary import Vocabulary, Wording

MOST_CHOICES = 8
PLAYER, CARD, EVENT_CARD = Slot("player", "player"), Slot("card", "cards in play"), Slot("cards", "event card")


def vary_phrase(rules: Rules, wording: Wording, path: Path, vocabulary: Vocabulary) -> None:
    if COUNT not in path or not isinstance(path[0], str) or {"you", "your"} & set(path):
        return
    at, is_harm = path.index(COUNT), any(noun in HARMS for noun in path)
    verb, noun, rest = path[0], path[at + 1 : at + 2], path[at + 2 :]

    def call(_parse: Parse, n: Amount = ONE, **slots: Any) -> Call:
        return wording.call({"n": n, **slots}, adds_up=is_harm)

    paths: list[Path] = [] if is_harm else [(*path[:at], "+", *path[at:])]
    if not is_harm and noun:
        paths += [(*path[: at + 1], more, *path[at + 1 :]) for more in stems_of("additional extra more")]
        paths += [(*path[:at], "another", *path[at + 1 :])]
    if at == 1 and noun and isinstance(noun[0], str):
        paths += [(*path[:3], "point", *rest)] * is_harm
        if not rest and (verb == "heal" or verb not in BUILT_IN.roots["action"].words):
            paths += [(verb, COUNT)]
    if verb in stems_of("heal restore"):
        sizes = [(COUNT, *one) for one in ((), noun, (*noun, "point"))]
        aims = [item for item in path if item in (PLAYER, CARD)]
        paths += [(verb, *aims, *lead, *size) for lead in ((), ("for",), ("by",)) for size in sizes if aims or lead]
        if not aims:
            healed = lambda parse, player, n: For(player, call(parse, n))  # noqa: E731
            rules.add(
                "action", [(verb, PLAYER, *lead, *size) for lead in ((), ("for",), ("by",)) for size in sizes], healed
            )
    if path[:2] == ("deal", COUNT) and len(path) == 5 and path[3] == "to":
        aim = path[4]
        paths += [("inflict", *path[1:3], to, aim) for to in ("to", "on")] + [
            path[1:],
            ("hit", aim, "for", COUNT, *noun),
        ]
        suffered = [(*verb, *path[1:3]) for verb in (("receive",), ("be", "dealt"))]
        if aim == PLAYER:
            taken = lambda parse, n: replace(call(parse, n, player=THE_ACTOR), by_you=True)  # noqa: E731
            rules.add("action", suffered, taken)
            hits_cards = any(one.endswith("to {card}") for own in vocabulary.wordings for one in own.patterns)
            if (answer := vocabulary.convention("target")) and not hits_cards:
                whom = Who("opponents", YOU, "one") if answer == "opponent" else Who("all", pick="one")
                rules.add(
                    "action", [(*path[:3], Slot("_", "before no target"))], lambda parse, n: call(parse, n, player=whom)
                )
        else:
            rules.add("statement", [(aim, *one) for one in suffered], call)
    rules.add("action", [one for one in paths if one != path], call)


def add_several(rules: Rules, wording: Wording, path: Path) -> None:
    """ "Summon a Wolf" as "summon 2 Wolves", and "destroy {card}" as "for each card destroyed this way"."""
    if not isinstance(path[0], str) or {"you", "your"} & set(path):
        return
    if path[1:] == (CARD,):
        rules.add("done", [(past,) for past in pasts_of(path[0])], constant(wording.name))
        rules.add("doing", [path[:1]], constant(wording.name))
    if path[1:2] == (Slot("cards", "test"),) and not {PLAYER, CARD, COUNT} & set(path):
        so_many = lambda _parse, times, **slots: Repeat(times, wording.call(slots))  # noqa: E731
        rules.add(
            "action", [(path[0], Slot("times", "plain number"), Slot("cards", "plural noun"), *path[2:])], so_many
        )
    if path[1:2] in (("a",), ("1",)) and path[2:] and not {PLAYER, CARD} & set(path):

        def several(_parse: Parse, times: Amount = ONE, **slots: Any) -> Effect:
            call = wording.call(slots)
            return call if times == ONE else Repeat(times, call)

        sizes = paths_of("{times:count} [additional|extra|more]|another")
        rules.add("action", [(path[0], *size, *path[2:]) for size in sizes], several)


def add_either_word(rules: Rules, phrases: list[tuple[Wording, Path]]) -> None:
    """Phrases that differ in one word are a choice, as in "move the marker up or down"."""
    alike: dict[tuple[Path, Path], dict[str, None]] = {}
    for _, path in phrases:
        for at, item in enumerate(path):
            if isinstance(item, str):
                alike.setdefault((path[:at], path[at + 1 :]), {})[item] = None
    for number, ((before, after), choices) in enumerate(alike.items()):
        if len(choices) > 1:
            word, more = Slot("_", f"word {number}"), Slot("_", f"words {number}")
            rules.add(word.kind, [(one,) for one in choices], constant(True))
            rules.add(more.kind, [("or", word), (",", "or", word), (",", word, more)], constant(True))
            first, last = Slot("first", "at"), Slot("last", "at")
            path = (Slot("start", "at"), *before, first, word, more, last, *after, Slot("end", "at"))
            rules.add("action", [path], _either_word)


def _either_word(parse: Parse, start: int, first: int, last: int, end: int, **_slots: Any) -> Several:
    lead, tail = parse.tokens[start:first], parse.tokens[last:end]
    words = [token for token in parse.tokens[first:last] if token.stem not in (",", "or")][: MOST_CHOICES + 1]
    each = [reread(parse, "action", [*lead, word, *tail], "either word")[:2] for word in words]
    return Several(Options(options) for options in product(*each) if len(set(options)) == len(words) <= MOST_CHOICES)


def add_more_harm(rules: Rules, marks: list[tuple[Wording, Path]]) -> None:
    """ "Deal 2 more" adds to whichever of the phrases with that verb and that harm came before it."""
    methods: dict[Path, list[str]] = {}
    for wording, path in marks:
        if wording.kind == "phrase" and path[1:2] == (COUNT,) and path[2:3] and path[2] in HARMS:
            methods.setdefault((path[0], path[2]), []).append(wording.name)
    for (verb, noun), names in methods.items():
        sizes = paths_of("{n:count} (more|additional|extra)|a (additional|extra) {n:plain number}|+ {n:plain number}")
        more = lambda _parse, n, names=names: Call(" ".join(names), (("n", n),), is_more=True)  # noqa: E731
        rules.add("action", [(verb, *size, *end) for size in sizes for end in ((), (noun,))], more)


def add_deed(rules: Rules, wording: Wording, path: Path, cleaner: Cleaner) -> None:
    """ "Destroy {card}" as "whenever you destroy a Beast" and "when this is destroyed"."""
    as_an_event = {COUNT: SIZE, CARD: EVENT_CARD, PLAYER: PLAYER}
    if not isinstance(path[0], str) or any(isinstance(item, Slot) and item not in as_an_event for item in path):
        return
    told: Path = ("you", *(as_an_event[item] if isinstance(item, Slot) else item for item in path))
    add_event(rules, wording, told, cleaner)
    if path[1:2] == (COUNT,) and path[2:]:
        shorter = [told[:4]] * (path[2] in HARMS) if {CARD, PLAYER} & set(path) else [(*told[:2], "a", *told[3:])]
        shorter += [told[:2]] * (
            len(path) == 3 and (path[0] == "heal" or path[0] not in BUILT_IN.roots["action"].words)
        )
        for other in shorter:
            add_event(rules, wording, other, cleaner, like=told)
    add_gerunds(rules, told, happening_of(wording, told, False))
    if path[:2] == ("deal", COUNT) and len(path) == 5 and path[3] == "to":
        verbs = (("take",), ("suffer",), ("receive",), ("be", "dealt"))
        suffered = [(told[-1], *verb, *size, path[2]) for verb in verbs for size in ((), (SIZE,))]
        suffered += [(told[-1], "be", past) for past in pasts_of(str(path[2]))]
        rules.add("happening", suffered, happening_of(wording, told, True))
