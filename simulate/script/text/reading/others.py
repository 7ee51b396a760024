"""What "other" is other than: this card, or one that the text has spoken of."""

from typing import Literal

from evenhand.simulate.script.text.tree import IN_PLAY, USUAL, YOU, Cards, Test, Trait, Who, Zone

Than = Literal["this", "that", "either"]


def is_a_bare_other(group: tuple[Trait, ...]) -> bool:
    return group[0].kind == "this" and group[0].negated and not group[0].is_named


def other_than(earlier: Cards, test: Test, zone: Zone | None, is_of_an_event: bool) -> Than:
    """`earlier` are the cards last spoken of, and the rest describes the "other" ones."""
    kinds = _kinds(earlier.test), _kinds(test)
    here, there = _side(earlier.zone), _side(zone)
    is_alike = kinds[0] & kinds[1] if all(kinds) else here[0] == there[0] == IN_PLAY
    if not is_alike or {here[1], there[1]} == {"yours", "theirs"}:
        return "this"
    if is_of_an_event:
        if any(map(is_a_bare_other, earlier.test)):
            return "this"
        # As "the equipped Creature" is, which stands where this card would.
        return "that" if any(group[0].kind == "own" for group in earlier.test[:1]) else "either"
    if here[0] != there[0]:
        return "this"
    return "that" if there[1] in (here[1], "") else "either"


def _kinds(test: Test) -> set[Trait]:
    return {trait for group in test for trait in group if trait.kind == "label" and not trait.negated}


def _side(zone: Zone | None) -> tuple[str, str]:
    """The pile, and whose it is. Blank for everyone's."""
    who = zone.who if zone else None
    pile = IN_PLAY if zone is None or zone.pile == USUAL else zone.pile
    return pile, "" if who is None or who.among == "all" else "yours" if who == Who(of=YOU) else "theirs"
