"""What the machine adds to a replay, and the errors for texts that go wrong. Compiled code leaves all of it out."""

from evenhand.simulate.base.words import joined
from evenhand.simulate.script.library.bridge import RuleError, narration, numbered, table, tell, the, the_game
from evenhand.simulate.script.library.cards import Card
from evenhand.simulate.script.text.conventions import SAY_HOW_LONG
from evenhand.simulate.script.text.machine.codes import MOST_DEPTH, Lasts, Until
from evenhand.simulate.script.text.machine.state import NO_CARD, Frame, Texts, at

UNTIL = {Until.TURN_ENDS.value: " for this turn", Until.NEXT_TURN.value: " for a round"}


def _name(source: int) -> str:
    if source >= NO_CARD:
        return str(table().box.texts.rows[source - NO_CARD].name)
    card, narrator = numbered(Card, source), table().narrator
    return str(narrator.name(card) if narrator else card.name)


@narration
def tell_set_off(source: int, seat: int) -> None:
    if table().narrator and (
        source >= NO_CARD or numbered(Card, source)._seen == 255 or table().narrator.viewer in (None, seat)
    ):
        tell("said", f"{the_game().players[seat]}'s {_name(source)} is set off.")


@narration
def tell_prevented(source: int, size: int) -> None:
    tell("said", f"{_name(source)} prevents {size} of it.")


@narration
def tell_missed(seat: int) -> None:
    tell("said", f"{the_game().players[seat]} misses a turn.")


@narration
def explain_loop() -> None:
    names = dict.fromkeys(_name(numbered(Frame, depth).source) for depth in range(MOST_DEPTH // 2, MOST_DEPTH + 1))
    who = (
        f"the texts of {joined(names)} set each other" if len(names) > 1 else f"the text of {joined(names)} sets itself"
    )
    raise RuleError(f'{who} off without end. Limit one, as with "Once per turn, when ..."')


@narration
def explain_absence(card: int) -> None:
    name = numbered(Card, card).name
    raise RuleError(f'{name} was resolved and never came into play, so its "get" did nothing. {SAY_HOW_LONG}')


@narration
def tell_lasting(count: int) -> None:
    """Of the lasting effects that were added after the first `count`."""
    text = table().plan.text
    names = (*text.counters, *text.card_counters, *text.columns, *text.keywords)
    for record, _, source, target, size in the(Texts).lasting[count:] if table().narrator else ():
        whom = _name(target - NO_CARD - 1) if target > NO_CARD else the_game().players[target] if target >= 0 else ""
        if at(record) == Lasts.BOOST and whom and at(record + 2) < len(names):
            name = names[at(record + 2)].replace("_", " ")
            what = f"{'gains' if size > 0 else 'loses'} {name}" if name in text.keywords else f"gets {size:+} {name}"
            tell("said", f"{whom} {what}{UNTIL.get(at(record + 1), '')}.")
        else:
            tell("said", f"{_name(source)} is in effect{f' for {whom}' * bool(whom)}{UNTIL.get(at(record + 1), '')}.")
