"""What may follow "if"."""

from evenhand.simulate.script.text.grammar.amounts import THE_ROLL, counter_of
from evenhand.simulate.script.text.grammar.cards import Bound, detailed, placed
from evenhand.simulate.script.text.grammar.rules import rule, words
from evenhand.simulate.script.text.reading.parsing import Parse, Several
from evenhand.simulate.script.text.reading.tokens import stem_of
from evenhand.simulate.script.text.tree import (
    EVERYWHERE_IN_PLAY,
    IN_PLAY,
    IT,
    JUDGED,
    ONE,
    YOU,
    Amount,
    Cards,
    Check,
    Comparison,
    Condition,
    Term,
    Test,
    Trait,
    Who,
    Zone,
    replace,
    with_parts,
)

THE_JUDGED = Who(of=JUDGED)
DID = Check(Amount(term=Term("did")))
EVEN_PART = replace(THE_ROLL, times=2, per=2)
HEADS, TAILS = (Check(Amount(term=Term("rolled", "coin")), "==", Amount(face)) for face in (1, 2))


@rule("holding", "{counter}")
def _counter(parse: Parse, counter: str) -> Term:
    return counter_of(parse, counter, THE_JUDGED)


@rule("holding", "{cards:noun}")
def _cards(parse: Parse, cards: Cards) -> Term | None:
    """A pile with no owner named is the judged player's, as in "has 3 cards in hand"."""
    found = cards.zone and not cards.best and placed(parse, cards, None)
    if not found or not found.zone:
        return None
    unsaid = found.zone.who == Who() or found.zone == EVERYWHERE_IN_PLAY
    return Term("cards", zone=replace(found.zone, who=THE_JUDGED) if unsaid else found.zone, test=found.test)


@rule("possession", "{bound:limit} {term:holding}")
def _bounded(parse: Parse, bound: Bound, term: Term) -> Check:
    return Check(Amount(term=term), *bound)


@rule("possession", "{number} {term:holding} [or {comparison:more or less}]")
def _numbered(parse: Parse, number: int, term: Term, comparison: Comparison | None = None) -> Check | Several:
    if comparison or number == 0:
        return Check(Amount(term=term), ">=" if comparison == ">" else "<=", Amount(number))
    return Several(Check(Amount(term=term), one, Amount(number)) for one in (">=", "=="))


@rule("possession", "(a|any) {term:holding}")
def _any(parse: Parse, term: Term) -> Check:
    return Check(Amount(term=term))


@rule("possession", "another {term:holding}")
def _another(parse: Parse, term: Term) -> Check | None:
    not_this = ((Trait("this", negated=True),),)
    return _any(parse, replace(term, test=term.test + not_this)) if term.kind == "cards" else None


@rule("possession", "no {term:holding}")
def _none(parse: Parse, term: Term) -> Check:
    return Check(Amount(term=term), "<=", Amount(0))


def _of(term: Term, who: Who, fold: str) -> Amount:
    """The same number of other players."""
    moved = (
        replace(term, who=who)
        if term.who
        else with_parts(term, lambda part: replace(part, who=who) if isinstance(part, Zone) else part)
    )
    return Amount(term=replace(moved, fold=fold))


@rule("possession", "the {sign:most or least} {term:holding}")
def _most(parse: Parse, sign: int, term: Term) -> Check:
    return Check(Amount(term=term), "==", _of(term, Who("all"), "most" if sign > 0 else "least"))


@rule("possession", "{comparison:more or less} {term:holding} than {at} {player} [do|have]")
def _more_than(parse: Parse, comparison: Comparison, term: Term, at: int, player: Who) -> Check | None:
    if player.pick == "random" or player.having or player.count[1] > 1:
        return None
    # "More than an opponent" needs one to be beaten, and "more than any opponent" needs all.
    beats_all = player.pick == "each" or parse.tokens[at].stem == stem_of("any")[0]
    fold = "most" if (comparison == ">") == beats_all else "least"
    return Check(Amount(term=term), comparison, _of(term, replace(player, pick="each"), fold))


@rule("predicate", "have {check:possession} [left]")
def _has(parse: Parse, check: Check) -> Check:
    return check


@rule("predicate", "do not have {check:possession}")
def _has_not(parse: Parse, check: Check) -> Check:
    return replace(check, negated=True)


@rule("controlled", "{cards:noun}")
def _in_play(parse: Parse, cards: Cards) -> Term | None:
    found = detailed(cards, ("zone", Zone(IN_PLAY, THE_JUDGED)))
    return _cards(parse, found) if found else None


@rule("predicate", "control ({bound:limit}|a|any) {term:controlled}")
def _controls(parse: Parse, term: Term, bound: Bound = (">=", ONE)) -> Check:
    return _bounded(parse, bound, term)


@rule("predicate", "control another {term:controlled}")
def _controls_another(parse: Parse, term: Term) -> Check | None:
    return _another(parse, term)


@rule("predicate", "(control no|do not control (a|any)) {term:controlled}")
def _controls_none(parse: Parse, term: Term) -> Check:
    return _none(parse, term)


@rule("predicate", "be [{denied:not}] {status}")
def _is_so(parse: Parse, status: str, denied: bool = False) -> Check:
    return Check(Amount(term=Term("counter", status, THE_JUDGED)), negated=denied)


words("not", {"not": True})
words("by you", {"you": Who(of=YOU)})

words("predicate", {"do [so]|did": DID, "(do|did|can|could) not": replace(DID, negated=True)})


@rule("check", "{player} {check:predicate}")
def about(parse: Parse, player: Who, check: Check) -> Check | None:
    return None if player.pick == "random" or player.having or player.count[1] > 1 else replace(check, who=player)


@rule("check", "no {group:kind of player} {check:predicate}")
def _nobody(parse: Parse, group: Who, check: Check) -> Check:
    return replace(check, who=group, negated=not check.negated)


@rule("check", "{term:looked up} be {bound}")
def _compared(parse: Parse, term: Term, bound: Bound) -> Check | None:
    who = term.who or (term.zone and term.zone.who)
    return Check(Amount(term=term), *bound) if not who or who.among == "self" else None


@rule("check", "{one:whose} {counter} be {comparison:than} {two:whose}")
def _against_theirs(parse: Parse, one: Who, counter: str, comparison: Comparison, two: Who) -> Check | None:
    """As in "your speed is greater than theirs"."""
    theirs = Amount(term=counter_of(parse, counter, two))
    return _compared(parse, counter_of(parse, counter, one), (comparison, theirs)) if two.among == "self" else None


@rule("check", "there be ({bound:limit}|a|any) {term:tally}")
def _there_are(parse: Parse, term: Term, bound: Bound = (">=", ONE)) -> Check:
    return Check(Amount(term=term), *bound)


@rule(
    "check", "({zone}|{zone:both piles}) (have|contain) ({bound:limit}|a|any) {cards:kind of card} [[in] total|in it]"
)
def _contains(parse: Parse, zone: Zone, cards: Cards, bound: Bound = (">=", ONE)) -> Check | None:
    return None if cards.zone else _compared(parse, Term("cards", zone=zone, test=cards.test), bound)


@rule("check", "there be (a|any|another) {group:kind of player} {check:said of a player}")
def _there_is_a_player(parse: Parse, group: Who, check: Check) -> Check:
    return replace(check, who=replace(group, among="others" if group.among == "all" else group.among, pick="one"))


@rule("check", "there be no {term:tally}")
def _there_are_none(parse: Parse, term: Term) -> Check:
    return _none(parse, term)


@rule("check", "{zone} be [{denied:not}] empty")
def _empty(parse: Parse, zone: Zone, denied: bool = False) -> Check | None:
    return _compared(parse, Term("cards", zone=zone), (">" if denied else "<=", Amount(0)))


@rule("check", "({cards:example}|{trait}) be in play")
def _is_in_play(parse: Parse, cards: Cards | None = None, trait: Trait | None = None) -> Check | None:
    named = Cards(((trait,),)) if trait and trait.column == "name" else cards
    found = named and not named.zone and placed(parse, named, EVERYWHERE_IN_PLAY)
    return Check(Amount(term=Term("cards", zone=found.zone, test=found.test))) if found else None


@rule("is", "(be|were) {cards:example}")
def _is_a(parse: Parse, cards: Cards) -> Test | None:
    return None if cards.zone else cards.test


@rule("is", "(be|were|have) {trait}")
def _is(parse: Parse, trait: Trait) -> Test:
    return ((trait,),)


@rule("is", "have {bound:limit} {column} [on it]", "cost {bound}")
def _has_number(parse: Parse, bound: Bound, column: str = "cost") -> Test | None:
    known = column in parse.vocabulary.columns + parse.vocabulary.card_counters
    return ((Trait("number", column, comparison=bound[0], amount=bound[1]),),) if known else None


@rule("is", "have [a|any] {column:card counter} [on it]")
def _has_some(parse: Parse, column: str) -> Test | None:
    return _has_number(parse, (">=", ONE), column)


@rule("check", "you {verb:doing} {cards:example} this way")
def _did_it_to(parse: Parse, verb: str, cards: Cards) -> Check | None:
    yours = Zone(IT, Who(of=YOU), verb=verb)
    return None if cards.zone else Check(Amount(term=Term("cards", zone=yours, test=cards.test)))


words(
    "doing",
    {"discard|discarded": "discard", "draw|drew": "draw", "reveal|revealed": "reveal", "trash|trashed": "trash"},
)


@rule("is", "have no {column} [on it]")
def _has_none(parse: Parse, column: str) -> Test | None:
    return _has_number(parse, ("<=", Amount(0)), column)


@rule("check", "{cards:one card} {test:is}")
def _card_is(parse: Parse, cards: Cards, test: Test) -> Check:
    return Check(Amount(term=Term("cards", zone=cards.zone, test=test)))


@rule("check", "{cards:one card} (be|were) not ({kind:example}|{trait})")
def _card_is_not(parse: Parse, cards: Cards, kind: Cards | None = None, trait: Trait | None = None) -> Check | None:
    test = _is(parse, trait) if trait else kind and _is_a(parse, kind)
    return replace(_card_is(parse, cards, test), negated=True) if test else None


words("coin", {"heads": HEADS, "tails": TAILS})
words(
    "check",
    {
        "so": replace(DID, who=Who(of=YOU)),
        "there be none|you have none": replace(DID, who=Who(of=YOU), negated=True),
        "it be your turn": Check(Amount(term=Term("turn", who=Who(of=YOU)))),
        "it be not your turn": Check(Amount(term=Term("turn", who=Who(of=YOU))), negated=True),
    },
)


@rule("check", "[it be|it land [on]|you (get|flip)] {check:coin}")
@rule("face", "{check:coin}")
def _coin(parse: Parse, check: Check) -> Condition | Check:
    return check


words("parity", {"even": Check(THE_ROLL, "==", EVEN_PART), "odd": Check(THE_ROLL, "!=", EVEN_PART)})


@rule("check", "(the (result|roll|total)|it) be {check:parity}", "you roll [a] {check:parity} [number]")
@rule("face", "[a] {check:parity} [roll|number|result]")
def _parity(parse: Parse, check: Check) -> Check:
    return check


@rule("check", "(you roll [a]|(the (result|roll|total)|it) (be|land on) [a]) {bound}")
@rule("face", "[a] [roll of] {bound:plain bound}")
def _rolled(parse: Parse, bound: Bound) -> Check:
    return Check(THE_ROLL, *bound)


@rule("faces", "{check:face}")
@rule("condition", "{check}")
def _one_check(parse: Parse, check: Check) -> Condition:
    return Condition((check,))


@rule("faces", "[a] {low:number} (-|to) {high:number}")
@rule("condition", "(you roll|(the (result|roll|total)|it) (be|land on)) [a] {low:number} (-|to) {high:number}")
def _between(parse: Parse, low: int, high: int) -> Condition:
    return Condition((Check(THE_ROLL, ">=", Amount(low)), Check(THE_ROLL, "<=", Amount(high))))


@rule("faces", "[a] {one:number} or [a] {two:number}")
@rule("condition", "(you roll|(the (result|roll|total)|it) (be|land on)) [a] {one:number} or [a] {two:number}")
def _either_face(parse: Parse, one: int, two: int) -> Condition:
    return Condition((Check(THE_ROLL, "==", Amount(one)), Check(THE_ROLL, "==", Amount(two))), any_of=True)


words("and or", {"and": False, "or": True})


@rule("condition", "{check} {any_of:and or} [if] {more:condition}")
def _joined(parse: Parse, check: Check, any_of: bool, more: Condition) -> Condition | None:
    return Condition((check, *more.checks), any_of) if len(more.checks) == 1 or more.any_of == any_of else None


@rule("condition", "{player} {one:predicate} {any_of:and or} {two:predicate}")
@rule("condition", "{player} have {one:possession} {any_of:and or} {two:possession}")
def _has_both(parse: Parse, player: Who, one: Check, any_of: bool, two: Check) -> Condition | None:
    return Condition((replace(one, who=player), replace(two, who=player)), any_of) if player.among == "self" else None
