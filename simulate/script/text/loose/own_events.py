"""The looser ways to say a game's events: as headings, with "-ing", and by any name for a phase."""

from functools import partial
from typing import Any

from evenhand.simulate.script.text.grammar.cards import THIS_CARD
from evenhand.simulate.script.text.own.events import happening_of, trigger_of
from evenhand.simulate.script.text.own.patterns import SIZE
from evenhand.simulate.script.text.own.tenses import gerunds_of, pasts_of
from evenhand.simulate.script.text.reading.parsing import Builder, Parse, Path, Rules, Slot, constant, paths_of
from evenhand.simulate.script.text.reading.tokens import stems_of
from evenhand.simulate.script.text.tree import IN_PLAY, YOU, Trait, Who
from evenhand.simulate.script.text.vocabulary import Wording

TIME_WORDS = stems_of("at during in on before after upon each every")
#: Where a card is after one of these events. After any other, the text must say.
LEFT_IN = {"draw": "hand"} | dict.fromkeys(stems_of("play summon attack block move enter"), IN_PLAY)
ARTICLES = stems_of("the your each every")


def vary_event(rules: Rules, wording: Wording, path: Path) -> None:
    about_a_card = any(isinstance(item, Slot) and item.kind == "event card" for item in path)
    anyones = not {"you", "your"} & set(path) and (about_a_card or "me" not in wording.parameters)
    build = happening_of(wording, path, anyones)
    if path[-1] == ":":
        of_this = {"cards": THIS_CARD} if "card" in wording.parameters and not about_a_card else {}
        heard = happening_of(wording, path, anyones or bool(of_this))
        rules.add("heading", [path[:-1]], _as_heading(partial(heard, **of_this)), own=True)
    elif path[0] in TIME_WORDS and all(isinstance(item, str) for item in path):
        if not wording.round_moment:
            _add_moments(rules, path, build)
    else:
        add_gerunds(rules, path, build)
        _add_lately(rules, wording, path)


def _add_lately(rules: Rules, wording: Wording, path: Path) -> None:
    """ "{cards} attacks" as "a Beast that attacked this turn", and "you play {cards}" as one "played this turn"."""
    slots = [at for at, item in enumerate(path) if isinstance(item, Slot) and item.kind == "event card"]
    if len(slots) != 1 or sum(isinstance(item, Slot) for item in path) > 1 or len(path) < 2:
        return
    verb, rest = str(path[1]), path[2:]
    if slots == [0]:
        did = [(*lead, past, *rest) for lead in paths_of("(that|which) [have]") for past in pasts_of(verb)]
        denied = [(*lead, past, *rest) for lead in paths_of("(that|which) have not") for past in pasts_of(verb)]
        denied += [(*lead, verb, *rest) for lead in paths_of("(that|which) did not")]
    elif slots == [2] and path[0] == "you" and len(path) == 3:
        did = [(*lead, past) for lead in paths_of("[(that|which) (were|have been)]") for past in pasts_of(verb)]
        denied = [(*lead, past) for lead in paths_of("[(that|which) were] not") for past in pasts_of(verb)]
    else:
        return
    for paths, negated in ((did, False), (denied, True)):
        trait = Trait("history", LEFT_IN.get(verb, ""), wording.name, negated=negated)
        rules.add("detail", [(*one, "this", "turn") for one in paths], constant(("test", ((trait,),))))


def _as_heading(build: Builder) -> Builder:
    return lambda parse, **slots: (trigger := trigger_of(build)(parse, **slots)) and ("when", trigger)


def add_gerunds(rules: Rules, path: Path, build: Builder) -> None:
    """ "After playing a Spell", and of this card "when attacking" and "on attack"."""
    if len(path) < 2 or not isinstance(path[1], str):
        return
    rests = dict.fromkeys([path[2:], tuple(item for item in path[2:] if item != SIZE)])
    leads = [(lead, verb) for lead in stems_of("when whenever after upon on") for verb in gerunds_of(path[1])]
    if path[0] == "you":
        rules.add("when", [lead + rest for lead in leads for rest in rests], trigger_of(build))
    elif isinstance(path[0], Slot) and path[0].kind == "event card":
        of_this = lambda parse, **slots: build(parse, cards=THIS_CARD, **slots)  # noqa: E731
        rules.add("when", [lead + rest for lead in (*leads, ("on", path[1])) for rest in rests], trigger_of(of_this))
        if path[1] == "be" and path[2:]:
            rules.add("happening", [path[2:]], of_this, own=True)


def _add_moments(rules: Rules, path: Path, build: Builder) -> None:
    """A phase or another moment, by whichever of its names, and as the end of what lasts."""
    said = tuple(item for item in path[1:] if item not in ARTICLES)
    has_an_edge = said[1:2] == ("of",) and said[0] in ("start", "beginning", "end")
    edge, name = ("end" if said[0] == "end" else "(start|beginning|begin)", said[2:]) if has_an_edge else ("", said)
    if not name:
        return

    def add(kind: str, pattern: str, builder: Builder) -> None:
        paths = ((*one[: one.index("@")], *name, *one[one.index("@") + 1 :]) for one in paths_of(pattern))
        rules.add(kind, paths, builder, own=True)

    def yours(parse: Parse) -> Any:
        return build(parse, Who(of=YOU))

    is_beside = path[0] in stems_of("before after")
    is_whole = not is_beside and edge != "end" and (not edge or name[-1] in stems_of("phase step"))
    leads = [f"{path[0] if is_beside else '[at]'} [the] {edge} of"] if edge else [str(path[0])] * is_beside
    lead = f"({'|'.join(leads + ['at|during|in|on'] * is_whole)})"
    add("when", f"{lead} {'' if 'your' in path else '[the|each|every]'} @", trigger_of(build))
    add("when", f"{lead} [each of] your @", trigger_of(yours))
    add("when", f"{lead} your next @", trigger_of(yours, span="game", once=True))
    add("when", f"{lead} (the next{'|this' * (edge == 'end')}) @", trigger_of(build, span="game", once=True))
    if is_beside:
        return
    if edge:
        add("when", f"[at|on] @ {edge}|when [the] @ {edge}", trigger_of(build))
    if is_whole:
        add("when", "(each|every) @", trigger_of(build))
        add("heading", "@", _as_heading(build))
    until = "until" if not edge else f"until [[the] {edge} of]" if is_whole else f"until [the] {edge} of"
    for kind in ("rider", "opener") * (name != ("turn",)):
        add(kind, f"{until} [the|this] [next] @", lambda parse: ("until", build(parse)))
        add(kind, f"{until} your [next] @", lambda parse: ("until", yours(parse)))
