"""What may follow "if", in fewer words or in other words."""

from evenhand.simulate.script.text.grammar.amounts import THE_ROLL
from evenhand.simulate.script.text.grammar.cards import THIS_CARD, Bound, placed
from evenhand.simulate.script.text.grammar.conditions import DID, THE_JUDGED
from evenhand.simulate.script.text.loose.rules import reword, rule, words
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.tree import (
    ALL_THAT_MAY_BE,
    EVERYWHERE_IN_PLAY,
    IT,
    ONE,
    THIS,
    Amount,
    Cards,
    Check,
    Condition,
    Term,
    Test,
    Trait,
    Who,
    Zone,
)

reword(
    "predicate",
    {
        "be at {what:possession}": "have {what}",
        "be at {n:number} {counter} or (below|lower)": "have {n} {counter} or less",
        "be (below|under|at less than) {n:number} {counter}": "have less than {n} {counter}",
        "be (above|over|at more than) {n:number} {counter}": "have more than {n} {counter}",
        "(hold|be holding) {n:words} card": "have {n} cards in hand",
        "own {how:limit} {cards:noun}": "have {how} {cards} you own",
        "control {n:number} {cards:noun}": "have {n} {cards} in play",
        "control {name:trait} {_:singular}": "control a {name}",
        "have {status}": "are {status}",
        "do not have {status}": "are not {status}",
        "(have|be) tied for the {best:most or least} {what:holding}": "have the {best} {what}",
        "control {how:more or less} {cards:noun} than {who:player} [do]": "have {how} {cards} in play than {who}",
        "(hold|be holding) {what:example}": "have {what} in hand",
        "{verb:word} only {n:number} {what:noun}": "{verb} exactly {n} {what}",
        "still can not": "can not",
        "control only {kind:trait} [card]": "control no non {kind} cards",
        "only {verb:word} {n:number} {what:holding}": "{verb} exactly {n} {what}",
    },
)
words("predicate", {"did so|do this|have done so": DID})
reword(
    "check",
    {
        "{counter} [be] {bound:limit}": "your {counter} is {bound}",
        "{zone} (have|contain|hold) no {cards:kind of card}": "there are no {cards} in {zone}",
        "{zone} hold {what:words}": "{zone} has {what}",
        "(a|any) {cards:kind of card} be in {zone}": "there is a {cards} in {zone}",
        "another {cards:kind of card} be in {zone}": "there is a other {cards} in {zone}",
        "{name:trait} {_:singular} be in {zone}": "there is a {name} in {zone}",
        "{bound:limit} {cards:kind of card} be in {zone:words}": "there are {bound} {cards} in {zone}",
        "no {cards:kind of card} be in {zone:words}": "there are no {cards} in {zone}",
        "there be another {cards:noun}": "there is a other {cards}",
        "this be the only {cards:kind of card} {where:detail}": "there are no other {cards} {where}",
        "this be your only {cards:kind of card}": "you control no other {cards}",
        "this be the first {cards:kind of card} you [have] (play|played) this turn": (
            "you have not played another {cards} this turn"
        ),
        "{cards:example} (were|have been) {done:word} this turn": "a player {done} {cards} this turn",
        "{what:parity}": "the roll is {what}",
        "(the die|the number|your roll|result|roll) (be|show) {what:words}": "the roll is {what}",
        "you (rolled|got) {what:words}": "you roll {what}",
        "the die 's (result|number) [be] {what:words}": "the roll is {what}",
        "{name:trait} be [in play and] (under your|you) control": "you control a {name}",
        "you (get|flip) {how:limit} heads": "the number of heads is {how}",
    },
)
reword(
    "condition",
    {
        "{who:player} control {one:example} {link:and or} {two:example}": "{who} control {one} {link} control {two}",
        "you (rolled|got|get) {faces}": "you roll {faces}",
        "{who:player} control both {one:example} and {two:example}": "{who} control {one} and control {two}",
    },
)
reword("tally", {"{cards:kind of card} {done:word} this turn": "{cards} each player {done} this turn"})
reword(
    "opener",
    {
        "with {face:faces}": "on {face}",
        "on a (roll|result) of {face:faces}": "on {face}",
        "(as|so) long as {what:condition}": "while {what}",
    },
)


@rule("check", "{cards:example} {test:is}")
def _some_card_is(parse: Parse, cards: Cards, test: Test) -> Check | None:
    found = cards.zone and placed(parse, cards, EVERYWHERE_IN_PLAY)
    whose = found and found.zone and found.zone.who
    is_clear = not whose or whose.pick == "each"
    return Check(Amount(term=Term("cards", zone=found.zone, test=found.test + test))) if found and is_clear else None


@rule("check", "{who:by you} {verb:did to} ({cards:example}|{bound:limit} {cards:noun}) [this way]")
@rule("check", "{cards:example} (be|were) {verb:done} this way")
def _did_it_to(
    parse: Parse, verb: str, cards: Cards, bound: Bound = (">=", ONE), who: Who | None = None
) -> Check | None:
    done = Term("cards", zone=Zone(IT, who, verb=verb), test=cards.test)
    return None if cards.zone else Check(Amount(term=done), *bound)


@rule("check", "{who:by you} ({verb:did to}|{verb:doing}) {number} [card|of them] [this way]")
def _did_so_many(parse: Parse, who: Who, verb: str, number: int) -> Check:
    return Check(Amount(term=Term("cards", ALL_THAT_MAY_BE, zone=Zone(IT, who, verb=verb))), ">=", Amount(number))


@rule("did to", "{verb:done}")
def _did_to(parse: Parse, verb: str) -> str:
    return verb


words("did to", {"drew": "draw"})


@rule("faces", "[a] {one:number} , {two:number} [,] [or] {three:number}")
def _three_faces(parse: Parse, one: int, two: int, three: int) -> Condition:
    return Condition(tuple(Check(THE_ROLL, "==", Amount(face)) for face in (one, two, three)), any_of=True)


words("amount", {"your result|the (die|die 's) (result|roll)|the result of the (die|roll)": THE_ROLL})
reword("opened", {"{low:number} - {high:number} {_:before a word} {rest}": "{low} to {high}: {rest}"})
reword(
    "sentence",
    {
        "{_:the start} roll [of] {faces} : {rest}": "{faces}: {rest}",
        "{_:the start} {dice} : {rest}": "roll {dice}: {rest}",
    },
)


@rule("predicate", "have {counter} {_:before a stop}")
def _has_some(parse: Parse, counter: str) -> Check | None:
    return Check(Amount(term=Term("counter", counter, THE_JUDGED))) if counter in parse.vocabulary.counters else None


reword(
    "statement",
    {
        "you must {what:predicate} to play this [card]": "play this only if you {what}",
        "(play [this [card]] only|[this [card]] can only be played) (during|on) your turn": (
            "play this only if it is your turn"
        ),
        "only play [this [card]] if {what:condition}": "play this only if {what}",
        "no {cards:plural noun} (can|may) be {done:word}": "{cards} cannot be {done}",
        "you (may|can) only {verb:word} {_:itself} if {what:condition}": "{verb} this only if {what}",
        "neither player (can|may) {what:forbidden}": "no player can {what}",
    },
)


@rule("check", "{cards:one card} be still in play")
def _is_in_play(parse: Parse, cards: Cards) -> Check | None:
    test = ((Trait("this") if cards == THIS_CARD else Trait("among", zone=cards.zone),),)
    found = Term("cards", zone=EVERYWHERE_IN_PLAY, test=test)
    return Check(Amount(term=found)) if parse.vocabulary.has_play_area else None


@rule("check", "[{denied:not}] {status:card status} {_:before a stop}")
def _this_is_so(parse: Parse, status: str, denied: bool = False) -> Check | None:
    """ "If stunned" is said of this card, unless players can be so too."""
    this_is = Term("cards", zone=Zone(THIS), test=((Trait("status", value=status),),))
    return None if status in parse.vocabulary.statuses else Check(Amount(term=this_is), negated=denied)
