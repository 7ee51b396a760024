"""What a counter's name says of it, where that is the same in nearly every game."""

from enum import Enum
from functools import cache

from evenhand.simulate.script.text.reading.tokens import stems_of

#: The counters for which "prevent 2" needs no more words, and whether their gain or their loss is the harm.
HARMS = {"damage": "+", "dmg": "+", "wound": "+", "health": "-", "life": "-", "hp": "-"}


class Sort(Enum):
    #: "+2 for three turns" is a bonus while they last.
    LEVEL = "attack atk strength power might speed movement move defence defense def range size limit initiative skill"
    GUARD = "toughness armour armor shield block offence offense"
    VITAL = "health life hp hit heart"
    GOODS = "gold coin money credit dollar cash wood stone food ore mana energy resource"
    POINTS = "score point"
    #: What a player may do in a turn.
    ALLOWANCE = "action buy play"
    #: Whoever gives one of these need not have it.
    AFFLICTION = "wound damage dmg poison burn bleed curse stun weak weakness vulnerable"
    #: Nobody would take one of these, or an affliction, from another player to hurt them.
    BURDEN = "heat stress fatigue debt corruption suspicion threat fear"


#: These may follow the word that says what a counter is, as in "hit points" and "poison tokens".
UNITS = stems_of("point token counter")
STATS = (Sort.LEVEL, Sort.GUARD, Sort.VITAL)
#: "+2 for three turns" comes in each of them.
STOCKS = (Sort.GOODS, Sort.POINTS, Sort.ALLOWANCE)


@cache
def sort_of(counter: str) -> Sort | None:
    stems = stems_of(counter)
    telling = stems[-2:] if stems[-1:] and stems[-1] in UNITS else stems[-1:]
    return next((sort for stem in telling for sort in Sort if stem in stems_of(sort.value)), None)
