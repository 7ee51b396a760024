"""Rounds, a number of turns, and what comes each turn or in the next."""

from dataclasses import dataclass

from evenhand.simulate.script.text.counter_kinds import STOCKS, Sort, sort_of
from evenhand.simulate.script.text.grammar.arranging import Rider
from evenhand.simulate.script.text.grammar.cards import NOT_THIS, THIS_CARD, THOSE
from evenhand.simulate.script.text.loose.rules import reword, rule, words
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.reading.pronouns import is_a_rival
from evenhand.simulate.script.text.reading.tokens import stems_of
from evenhand.simulate.script.text.spans import count_of, counted, lasting
from evenhand.simulate.script.text.tree import (
    ABILITY,
    ACTOR,
    END_OF_ROUND,
    END_OF_TURN,
    NOTHING,
    START_OF_ROUND,
    START_OF_TURN,
    THEY,
    YOU,
    YOUR_TURN,
    Amount,
    Call,
    Change,
    Deed,
    Effect,
    For,
    Happening,
    If,
    May,
    Move,
    Options,
    Repeat,
    Span,
    Transfer,
    Trigger,
    Who,
    Zone,
    accepted,
    in_order,
    is_standing,
    nodes_in,
    replace,
    steps_of,
)

YOURS = Who(of=YOU)
EACH_TURN = Trigger(Happening(START_OF_TURN, YOURS), NOTHING)
EACH_ROUND = Trigger(Happening(START_OF_ROUND), NOTHING)
ONCE_A_ROUND = replace(ABILITY, once=True, per="round")

words(
    "span",
    {
        "[for|during] this round|for the [rest of the] round|for the rest of this round|this round only": "round",
        "until ([the] end of [the|this] round|[the] round end|[[the] (start|beginning) of] [the] next round)": "round",
        "[during|in] [the] next round": "during round",
        "until [the] end of [the] next round": "round 2",
        "during this turn|for the turn|until (the end of the current turn|[the] turn end)|for the rest of your turn": (
            "turn"
        ),
        "until [[the] (start|beginning) of] (their|its (owner|controller) 's) next turn": "their next turn",
        "(during|on|in) its (owner|controller) 's next turn": "during their turn",
        "for the rest of this game|this game|for good": "game",
    },
)
words("so many", {"a": 1})
words("round moment", {"start|beginning": START_OF_ROUND, "end": END_OF_ROUND})
words("limit of use", {"once (per|each|a|every) round": ONCE_A_ROUND})
reword(
    "limit of use",
    {"(1 time|1 use|1 x) (per|each|a) {time:word}": "once per {time}", "once / {time:word}": "once per {time}"},
)


@rule("so many", "{number}")
def _so_many(parse: Parse, number: int) -> int:
    return number


@rule("span", "for {times:so many} [full] round", "for the next {times:number} round")
def _for_rounds(parse: Parse, times: int) -> Span | None:
    """Where the script marks no rounds, one is once round the table from now."""
    if not any(own.round_moment for own in parse.vocabulary.wordings):
        return counted("next turn", times)
    return counted("round", times + any(token.stem == "next" for token in parse.tokens))


@dataclass(frozen=True)
class Later:
    """For some turns to come: what can last does so, and anything else is done at the start of each."""

    span: Span
    #: The turns are those of the player last spoken of.
    theirs: bool = False

    def __call__(self, effect: Effect) -> Effect | None:
        times = count_of(self.span)[1]
        is_repeated = not self.span.startswith("during") or times > 1
        if not _is_done_at_once(effect, is_repeated):
            return lasting(effect, self.span)
        return None if is_repeated and times == 1 else _at_their_start(effect, times, self.theirs)


def _is_done_at_once(effect: Effect, is_repeated: bool) -> bool:
    """A phrase "for two turns" may well be something that lasts, which only its code could undo."""
    match effect:
        case Change("gain" | "lose", counter, target=Who()) if counter:
            return sort_of(counter) in STOCKS or not (is_repeated or sort_of(counter) is Sort.LEVEL)
        case Move(verb):
            return verb == "draw" or (verb == "discard" and not is_repeated)
        case Call(adds_up=adds_up):
            return adds_up and not is_repeated
        case For(Who("self"), body) | May(body):
            return _is_done_at_once(body, is_repeated)
    steps = steps_of(effect)
    return len(steps) > 1 and all(_is_done_at_once(step, is_repeated) for step in steps)


def _at_their_start(effect: Effect, times: int, theirs: bool) -> Effect | None:
    span = "game" if times == 1 else counted("during your turn", times)
    if span is None or is_standing(effect):
        return None
    trigger = replace(EACH_TURN, body=effect, span=span, once=times == 1, holder=ACTOR)
    return For(Who(of=THEY), trigger) if theirs else trigger


@dataclass(frozen=True)
class AtTheirStart:
    times: int

    def __call__(self, effect: Effect) -> Effect | None:
        return _at_their_start(effect, self.times, True)


def _later(kind: Span, times: int, theirs: bool = False) -> Rider | None:
    span = counted(kind, times)
    return ("time", Later(span, theirs)) if span else None


@rule("coming turns", "for [the] next [{times:number}] turn")
def _next_turns(parse: Parse, times: int = 1) -> Rider | None:
    return _later("through turn", times)


@rule("coming turns", "for {times:so many} turn")
def _for_turns(parse: Parse, times: int) -> Rider | None:
    kinds = {"after this one": "through turn", "with this one": "ending turn"}
    return _later(kinds.get(parse.vocabulary.convention("for 2 turns"), "about turn"), times)


@rule("coming turns", "[during|on|in] [the] next turn")
def _next_turn(parse: Parse) -> Rider | None:
    return _later("during turn", 1)


@rule("coming turns", "(for|during|on|in) [each of] {whose} next [{times:number}] turn")
def _their_next_turns(parse: Parse, whose: Who, times: int = 1) -> Rider | None:
    if whose not in (YOURS, Who(of=THEY)):
        return None
    return _later("during your turn" if whose == YOURS else "during their turn", times, whose != YOURS)


@rule("coming turns", "at the (start|beginning) of [each of] their next [{times:number}] turn")
def _start_of_theirs(parse: Parse, times: int = 1) -> Rider:
    return "time", AtTheirStart(times)


@rule("rider", "[,] {rider:coming turns}", "{rider:every}")
@rule("opener", "{rider:coming turns}", "{rider:every}")
def _timed(parse: Parse, rider: Rider) -> Rider:
    return rider


@dataclass(frozen=True)
class Every:
    """What is done each turn is done at the start of yours, and what may be is an ability."""

    trigger: Trigger
    #: "Per turn" may only set a limit, where it is not of a plain gain or loss.
    is_rate: bool

    def __call__(self, effect: Effect) -> Effect | None:
        is_of_turns = self.trigger == EACH_TURN
        if accepted(effect)[1]:
            ability = replace(ABILITY, once=True, only_if=(YOUR_TURN,)) if is_of_turns else ONCE_A_ROUND
            return replace(ability, body=effect)
        kinds = (
            (Change, Move, Transfer) if self.is_rate else (Change, Move, Transfer, Call, Deed, If, For, Options, May)
        )
        is_done = all(isinstance(step, kinds) and not is_standing(step) for step in steps_of(effect))
        for node in nodes_in(effect):
            is_done &= not (isinstance(node, Move) and (node.plays or node.cards.pick == "up to"))
            is_done &= not (isinstance(node, For) and node.who.among in ("all", "current") and is_of_turns)
            if isinstance(node, Change) and sort_of(node.counter) is Sort.LEVEL:
                return None  # It may grow each turn, or only be higher in each.
        return replace(self.trigger, body=effect) if is_done else None


words("period", {"turn": EACH_TURN, "round": EACH_ROUND})


@rule("every", "{at} (each|every|per|/) {trigger:period}", "{at} (on|during|in) each of your {trigger:period}")
def _every(parse: Parse, at: int, trigger: Trigger) -> Rider | None:
    is_a_limit = at > 0 and parse.tokens[at - 1].stem in stems_of("once twice time")
    return None if is_a_limit else ("time", Every(trigger, parse.tokens[at].stem in ("per", "/")))


@rule("when", "[at] [the] {moment:round moment} of (each|every|a) round", "when (a|each) round {moment:round moment}")
def _each_round(parse: Parse, moment: str) -> Trigger:
    return Trigger(Happening(moment), NOTHING)


words(
    "when",
    {
        "[at] [the] (start|beginning) of [the] turn|(at|on) turn start|when your turn (start|begin)": EACH_TURN,
        "[at] [the] (start|beginning) of [the] round|(at|on) round start": EACH_ROUND,
        "when your turn end": Trigger(Happening(END_OF_TURN, YOURS), NOTHING),
        "at the (start|beginning) of [the] next round": replace(EACH_ROUND, span="game", once=True),
        "at the end of this round": Trigger(Happening(END_OF_ROUND), NOTHING, "game", once=True),
        "at the end of [the] next round": Trigger(Happening(END_OF_ROUND), NOTHING, "during round", once=True),
    },
)
words("ending", {"turn": Happening(END_OF_TURN, YOURS), "round": Happening(END_OF_ROUND)})


@dataclass(frozen=True)
class AtTheEnd:
    """Of this turn or round, or of each. It is once for a card that puts itself away, or that was just spoken of."""

    happening: Happening
    convention: str

    def __call__(self, effect: Effect) -> Effect | None:
        if is_standing(effect):
            return None
        if (
            self.convention == "once"
            or (isinstance(effect, Move) and effect.cards == THIS_CARD)
            or THOSE in nodes_in(effect)
        ):
            return Trigger(Happening(self.happening.event), effect, "game", once=True)
        return Trigger(self.happening, effect) if self.convention else None


@rule("coming turns", "at [the] end of [the] {happening:ending}", "(at|on) {happening:ending} end")
def _at_the_end(parse: Parse, happening: Happening) -> Rider:
    return "time", AtTheEnd(happening, parse.vocabulary.convention("end of turn"))


@rule("heading", "[at] [the] end [of [the]] {happening:ending}", "{happening:ending} end")
def _end_as_heading(parse: Parse, happening: Happening) -> Rider:
    return "when", Trigger(happening, NOTHING)


@rule("heading", "{trigger:period} start")
def _start_as_heading(parse: Parse, trigger: Trigger) -> Rider:
    return "when", trigger


@rule("when", "at the {moment} of [each of] your next {times:number} turn")
def _each_of_the_next(parse: Parse, moment: str, times: int) -> Trigger | None:
    span = counted("during your turn", times)
    return Trigger(Happening(moment, YOURS), NOTHING, span) if span else None


@rule("when", "the first time {happening} (each|in a|in each|per) round")
def _once_a_round(parse: Parse, happening: Happening) -> Trigger:
    return Trigger(happening, NOTHING, once=True, per="round")


@rule("action", "(skip|miss|lose) [your|their|the] [next] {times:number} turn")
def _skip_turns(parse: Parse, times: int) -> Effect:
    return Repeat(Amount(times), Deed("skip turn"))


@rule("action", "take {times:number} (extra|additional|more) turn")
def _extra_turns(parse: Parse, times: int) -> Effect:
    return Repeat(Amount(times), Deed("extra turn"))


words(
    "action",
    {
        "(skip|miss|lose) (their|[the] next) turn": Deed("skip turn"),
        "take another turn after this [turn]": Deed("extra turn"),
    },
)
reword(
    "happening",
    {
        "{whom:bearer} (get|become) {how:words}": "{whom} is {how}",
        "{what:event card} {how:words} (under your|you) control": "{what} you control {how}",
    },
)
reword(
    "sentence",
    {
        "(each|every) {who:kind of player} {what:words} at the {moment} of [each of] their turn": (
            "at the {moment} of each {who}'s turn, that player {what}"
        ),
        "after this turn [,] take (a|1) (extra|additional|more) turn": "take an extra turn",
        "when this [card] be in {zone} , {rest}": "while this is in {zone}, {rest}",
        "(during|on) {who:player} 's next turn , (they|that player) {rest}": "{who} {rest} during their next turn",
        "(this|the|its) [effect] end at the (start|beginning) of your next turn": "this lasts until your next turn",
    },
)
reword("opener", {"on your turn": "during your turn"})
reword(
    "when",
    {
        "the first time (each|per|in a) {time:word} [that] {what:happening}": "the first time {what} each {time}",
        "(when|whenever) {what:happening} for the first time (each|in a|per) {time:word}": (
            "the first time {what} each {time}"
        ),
        "(when|whenever) {who:event card} {one:words} or {two:words} {_:before a stop}": (
            "when {who} {one} or {who} {two}"
        ),
        "(when|whenever) {who:player} {one:word} or {two:word} {what:event card}": (
            "when {who} {one} {what} or {who} {two} {what}"
        ),
        "on the {moment} of {whose:words}": "at the {moment} of {whose}",
        "immediately after {what:happening}": "when {what}",
        "(when|after) {phase:words} (begin|start) {_:before a stop}": "at the start of {phase}",
        "(when|after) {phase:words} end {_:before a stop}": "at the end of {phase}",
        "(when|whenever) {who:event card} be {one:word} or {two:word} {_:before a stop}": (
            "when {who} is {one} or {who} is {two}"
        ),
    },
)


@rule("when", "(when|whenever) this [card|{_:trait}] or {happening}")
def _this_or_another(parse: Parse, happening: Happening) -> Trigger | None:
    is_of_others = happening.cards and any(
        one.kind == "this" and one.negated for group in happening.cards.test for one in group
    )
    return Trigger(replace(happening, cards=THIS_CARD), NOTHING, also=(happening,)) if is_of_others else None


reword(
    "action",
    {
        "(skip|miss) {who:someone} 's [next] turn": "make {who} skip their next turn",
        "(play|take) (a|1) (extra|additional) turn [immediately] [after this [1|turn]]": "take an extra turn",
    },
    read_as="body",
)


@rule("span", "(during|on|in|for) {whose} next turn")
def _the_rivals_turn(parse: Parse, whose: Who) -> Span | None:
    return "between your turns" if parse.vocabulary.is_for_two and is_a_rival(whose) else None


@rule("span", "(while|as long as) {_:itself} (be|remain) (in|on|at) {zone}")
def _while_it_lies_there(parse: Parse, zone: Zone) -> Span | None:
    return "in play" if parse.vocabulary.pile(zone.pile) == parse.vocabulary.play_area else None


@rule("opened", "now and {trigger:when} [,|:] {body}", "{body:action} now and [again] {trigger:when}")
def _now_and_then(parse: Parse, trigger: Trigger, body: Effect) -> Effect | None:
    return None if is_standing(body) or trigger.is_ability else in_order(body, replace(trigger, body=body))


@rule("when", "at the {moment} of (each of your|your) turn {span}")
def _each_turn_for(parse: Parse, moment: str, span: Span) -> Effect | None:
    return lasting(Trigger(Happening(moment, YOURS), NOTHING), span) if span != "turn" else None


@rule("when", "(when|whenever) {happening} , including this [card|1]")
def _this_one_too(parse: Parse, happening: Happening) -> Trigger | None:
    cards = happening.cards
    if not cards or cards == THIS_CARD:
        return None
    return _this_or_another(parse, replace(happening, cards=replace(cards, test=cards.test + NOT_THIS)))


words("span", {"until {_:itself} leave (play|the (field|battlefield|board))": "in play"})
