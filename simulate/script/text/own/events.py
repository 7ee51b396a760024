"""The words that a game's events give."""

from typing import Any

from evenhand.simulate.script.text.grammar.cards import THIS_CARD, Bound
from evenhand.simulate.script.text.grammar.conditions import THE_JUDGED
from evenhand.simulate.script.text.own.patterns import ANY_CARD, SIZE, spellings, with_subject
from evenhand.simulate.script.text.own.tenses import pasts_of
from evenhand.simulate.script.text.reading.parsing import Builder, Parse, Path, Rules, Slot, constant, paths_of
from evenhand.simulate.script.text.reading.tokens import Cleaner, stems_of
from evenhand.simulate.script.text.tree import (
    EVERYONE,
    NOTHING,
    ONE,
    UNBOUNDED,
    YOU,
    Amount,
    Cards,
    Check,
    Happening,
    Term,
    Trigger,
    Who,
    replace,
)
from evenhand.simulate.script.text.vocabulary import Wording


def add_event(rules: Rules, wording: Wording, path: Path, cleaner: Cleaner, like: Path = ()) -> None:
    """`like` is the whole pattern, where this is a shorter way to say it."""
    paths, has_subject = with_subject(path)
    about_a_card = any(isinstance(item, Slot) and item.kind == "event card" for item in path)
    if not has_subject and isinstance(path[0], str):
        paths += [(Slot("me", "player"), *one) for one in paths]
    if path[0] == "you" and isinstance(path[1], str):
        paths += spellings(path[1:])
    paths += [tuple(item for item in one if item != SIZE) for one in paths]
    build = happening_of(wording, like or path, not has_subject and (about_a_card or "me" not in wording.parameters))
    if path[0] == "at":
        rules.add("when", paths, trigger_of(build), own=True)
    else:
        rules.add("happening", paths, build, own=wording.kind == "event")
        add_history(rules, wording, path)
        _add_passives(rules, path, build)
        if wording.paying_verb:
            rules.add("paying", [stems_of(wording.paying_verb)], constant(wording.name))


def trigger_of(build: Builder, **timing: Any) -> Builder:
    return lambda parse, **slots: (found := build(parse, **slots)) and Trigger(found, NOTHING, **timing)


def happening_of(wording: Wording, path: Path, anyones: bool) -> Builder:
    def build(
        parse: Parse, me: Who | None = None, n: tuple[int, int] | None = None, player: Who | None = None, **card: Cards
    ) -> Happening | None:
        who = me or (EVERYONE if anyones else Who(of=YOU))
        if any(one and (one.having or one.pick == "random" or one.count[1] > 1) for one in (who, player)):
            return None
        return Happening(
            wording.name,
            replace(who, pick="each"),
            next(iter(card.values()), None),
            player and replace(player, pick="each"),
            n or ((1, UNBOUNDED) if SIZE in path and "n" in wording.parameters else None),
            "n" in wording.parameters,
            is_anonymous=me is None and wording.kind == "phrase",
        )

    return build


def _add_passives(rules: Rules, path: Path, build: Builder) -> None:
    """ "You discard {cards}" as "when a Beast is discarded" and "when discarded". "When played" is built in."""
    if len(path) != 3 or path[0] != "you" or not isinstance(path[1], str) or not isinstance(path[2], Slot):
        return
    verb, slot = path[1], path[2]

    def by_anyone(parse: Parse, cards: Cards = THIS_CARD) -> Happening | None:
        return None if verb == "play" and cards == THIS_CARD else build(parse, EVERYONE, cards=cards)

    for past in pasts_of(verb) if slot.kind == "event card" else ():
        rules.add("happening", [(Slot("cards", "event card"), "be", past), (past,)], by_anyone)


def add_history(rules: Rules, wording: Wording, path: Path) -> None:
    """ "You play {cards}" as "if you played a Spell this turn" and "for each Spell you have played this turn"."""
    card = next((item for item in path if isinstance(item, Slot) and item.kind == "event card"), None)
    plain = tuple(item for item in path if item != SIZE)
    if len(plain) < 2 or not isinstance(plain[1], str) or any(isinstance(one, Slot) and one != card for one in plain):
        return
    pasts = [(past, *plain[2:]) for past in pasts_of(plain[1])]

    def times(parse: Parse, me: Who = EVERYONE, cards: Cards = ANY_CARD) -> Term | None:
        if cards.best or me.pick != "each" or me.having:
            return None
        return Term("history", wording.name, me, cards.zone, cards.test)

    def came(parse: Parse, bound: Bound = (">=", ONE), denied: bool = False, **slots: Any) -> Check | None:
        term = times(parse, EVERYONE if plain[0] == card else THE_JUDGED, **slots)
        return Check(Amount(term=term), *bound, negated=denied) if term else None

    def counted(slot: Slot | str, rest: Path) -> list[Path]:
        some: list[Path] = [(Slot("cards", "event card"),), (Slot("bound", "limit"), Slot("cards", "noun"))]
        return [(*one, *rest) for one in some] if slot == card else [(slot, *rest)]

    turn, noun = ("this", "turn"), Slot("cards", "noun")
    if plain[0] == card:
        for said in pasts:
            rules.add("tally", [(noun, *lead, *said, *turn) for lead in paths_of("[that [have]]")], times)
            rules.add("check", [one for have in ((), ("have",)) for one in counted(card, (*have, *said, *turn))], came)
    elif plain[0] == "you" and card in (None, plain[-1]):
        denied = Slot("denied", "not")
        leads = [(*have, *said) for said in pasts for have in ((), ("have",), ("have", denied))]
        for lead in [*leads, ("did", denied, *plain[1:])]:
            rules.add("predicate", [(*lead[:-1], *one) for one in counted(lead[-1], turn)], came)
            if denied not in lead:
                subject = (noun, Slot("me", "player")) if card else ("time", Slot("me", "player"))
                rules.add("tally", [(*subject, *lead[: -1 if card else None], *turn)], times)
