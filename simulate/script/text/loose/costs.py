"""What cards cost, in other words."""

from evenhand.simulate.script.text.loose.rules import reword, rule, words
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.tree import USUAL, YOU, Boost, Cards, Effect, Who, Zone, replace

reword(
    "statement",
    {
        "the first {kind:kind of card} you play each turn cost {how:words}": (
            "your {kind} cards cost {how} while you have not played a {kind} this turn"
        ),
        "the first card you play each turn cost {how:words}": (
            "your cards cost {how} while you have not played a card this turn"
        ),
    },
    read_as="body",
)
reword(
    "statement",
    {
        "(reduce|decrease|lower) the cost of {whom:words} by {n:number} [{_:counter}]": "{whom} cost {n} less",
        "(increase|raise) the cost of {whom:words} by {n:number} [{_:counter}]": "{whom} cost {n} more",
        "(reduce|decrease|lower) (its|this card 's) cost by {n:number}": "this costs {n} less",
        "{whom:group} cost - {n:number} [{_:counter}]": "{whom} cost {n} less",
        "{whom:group} cost (+|a (extra|additional)) {n:number} [{_:counter}]": "{whom} cost {n} more",
        "{whom:group} cost {n:number} (extra|additional) [{_:counter}]": "{whom} cost {n} more",
        "(reduce|decrease|lower) the cost of (each|every|all) {kind:kind of card} you (play|cast|buy) by {n:number}": (
            "your {kind} cards cost {n} less"
        ),
        "(when|whenever) you (play|cast|buy) a {kind:kind of card} , you pay {n:number} [{_:counter}] less [for it]": (
            "your {kind} cards cost {n} less"
        ),
        "[you] pay {n:number} [{_:counter}] less {_:paid for} {whom:next paid}": "{whom} costs {n} less",
    },
)
words("rider", {"[,] (but not less than|(to|with) a minimum [cost] of|minimum [of]|min) 1 [{_:counter}]": ("floor", 1)})


reword(
    "cost for you",
    {
        "{whom:plural noun} (you (play|cast|buy) cost|cost you) {how:words}": "{whom} cost {how}",
        "[you] pay {n:number} [{_:counter}] {less:more or less} [{_:counter}] {_:paid for} {whom:plural noun}": (
            "{whom} cost {n} {less}"
        ),
    },
    read_as="statement",
)
words("paid for", {"for|to (play|buy|cast)|when (playing|buying|casting)": True})


@rule("statement", "{boost:cost for you}")
def _costs_you(parse: Parse, boost: Effect) -> Effect | None:
    if not (isinstance(boost, Boost) and isinstance(boost.target, Cards)):
        return None
    return (
        replace(boost, target=replace(boost.target, zone=Zone(USUAL, Who(of=YOU)))) if boost.target.unplaced else None
    )
