"""A verdict for each card, by restricted play (Jaffe and others, 2012). `docs/cards.md` gives the rules in words."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Literal

import numpy as np

from evenhand.analysis.experiments import UNSEEN
from evenhand.analysis.experiments.cards.bars import FEWEST_COMPETITORS, fence
from evenhand.analysis.experiments.cards.bench import USUAL, Bench, Handicap
from evenhand.analysis.experiments.cards.census import IN_USE, NEARLY_ALL, Card, take_census
from evenhand.analysis.experiments.cards.core import face_of, find_core
from evenhand.analysis.experiments.cards.gaps import FEWEST_GAMES, LOOKS, Contrast, Gap, looks
from evenhand.analysis.sums.intervals import critical_value
from evenhand.simulate.base.errors import GameFault, InputError
from evenhand.simulate.base.progress import Task, current_progress
from evenhand.simulate.base.words import plural
from evenhand.simulate.script.library.cards import MOST_ROWS
from evenhand.simulate.studies.packing import Packed
from evenhand.strategies.seating import Seating

Verdict = Literal["overpowered", "dead", "fine", "core", "undecided"]

USUAL_GAMES = 32_000
#: No card is overpowered unless it is worth this share of a seat's wins.
LEAST_SHARE = 0.15
#: With more cards than this, their errors cancel out in the bar, and more games for each would cost too much.
MOST_REFINED = 40
#: A seat cannot plan around a card that it meets less often than this, so it does not practise doing without one.
COMMON = 0.5
MOST_ADAPTED = 24
#: How far through the game a seat is made to take a card that it shuns.
MOMENTS = (0.0, 1 / 3, 2 / 3)
#: Where cards are rare, up to this many times the games are played, within a bound on games times rows.
MOST_STRETCH, MOST_MARKS = 8, 50_000_000


@dataclass(frozen=True)
class Judged:
    card: Card
    verdict: Verdict
    why: str = ""
    #: The win rate lost by a seat that does without it; and by one that meets it and does without it.
    worth: Gap | None = None
    when_met: Gap | None = None
    #: What `when_met` must pass for it to be overpowered.
    bar: float = 0.0
    #: What a seat gains by being made to take it, at the best of the moments tried.
    forced: Gap | None = None
    adapted: bool = False
    games: int = 0
    #: The verdicts that an undecided card may yet get.
    might_be: tuple[Verdict, ...] = ()


class Examiner:
    """Tests the cards of one variant. `like` is the examiner of the game before a change, whose core rows it keeps."""

    def __init__(
        self, seating: Seating, packed: Packed, games: int, first: int = 0, like: "Examiner | None" = None
    ) -> None:
        _require_cards(packed)
        self.seating, self.games, self.first = seating, games, first
        self.bench = Bench(seating, packed)
        self.packed = self.bench.packed
        self.stretch: int = like.stretch if like else self._stretch()
        self.seen, self.unseen = looks(first, games * self.stretch), looks(UNSEEN + first, games * self.stretch)
        played = self.bench.whole(USUAL, self.seen[0])
        self.cards = take_census(packed, played)
        self.wins, self.turns = float(played.ends["won"].mean()), float(played.ends["turns"].mean())
        _require_a_contest(self.wins, float(played.ends["cut_off"].mean()))
        self.core: dict[int, str] = like.core if like else find_core(self.cards, seating.study.spec.card_tests)
        self.least = LEAST_SHARE * min(self.wins, 0.5)
        self.tolerance = seating.study.spec.tolerance / 100 * min(2 * self.wins, 1.0)
        self.comparisons = len(self.cards) * LOOKS

    def _stretch(self) -> int:
        met = self.bench.whole(USUAL, looks(self.first, self.games)[0]).met
        shares = [share for share in (met["offered"] | met["seen"]).mean(axis=0) if share]
        rarity = int(1 / np.median(shares)) if shares else 1
        return max(min(rarity, MOST_STRETCH, MOST_MARKS // (self.games * met.shape[1])), 1)

    def judge_all(self) -> list[Judged]:
        title = f"Testing {plural(len(self.cards), 'card')}"
        with current_progress().task(title, 2 * len(self.cards)) as task:
            return self.judge(self.cards, {}, task)

    def judge(self, cards: Sequence[Card], bars: Mapping[int, float], task: Task | None = None) -> list[Judged]:
        """With no `bars`, each card gets one from the others among `cards`."""
        task = task or Task()
        tests: dict[int, Contrast] = {}
        settled: dict[int, Judged] = {}
        for card in cards:
            if card.way == "unmet" or not (card.is_picked or self.typical_for([card])):
                settled[card.place] = self._untested(card)
            else:
                try:
                    tests[card.place] = self._screen(card, adapted=False)
                except GameFault as fault:
                    settled[card.place] = self._needed(card, fault)
            task.advance()
        wanting = sorted(
            (card for card in cards if card.place in tests and self._should_adapt(card, tests[card.place].when_met)),
            key=lambda card: -tests[card.place].when_met.value,
        )
        adapting = wanting[:MOST_ADAPTED]
        self.bench.teach(handicap for card in adapting for _, handicap in self._terms(card, adapted=True))
        tests |= {card.place: self._screen(card, adapted=True) for card in adapting}
        bars = bars or self._settled_bars([card for card in cards if card.place in tests], tests)
        for card in cards:
            if card.place in tests:
                try:
                    settled[card.place] = self._verdict(card, tests[card.place], bars[card.place])
                except GameFault as fault:
                    settled[card.place] = self._needed(card, fault)
            task.advance()
        for card in wanting[MOST_ADAPTED:]:
            if settled[card.place].verdict == "overpowered":
                why = f"A seat practised doing without each of {MOST_ADAPTED} stronger cards, but not this one."
                settled[card.place] = _undecided(settled[card.place], why, "overpowered")
        return [self._allowing_for_unplayed_text(settled[card.place]) for card in cards]

    @cached_property
    def _partly_played(self) -> set[int]:
        """The rows, by identity, of which the study ignores some text."""
        variant = self.packed.variant
        programs = variant.game.script and variant.game.script.texts(variant.tables)
        return {id(row.row) for row, _, reading in programs.readings() if reading.ignored} if programs else set()

    def _allowing_for_unplayed_text(self, found: Judged) -> Judged:
        if found.verdict == "core" or id(found.card.row) not in self._partly_played:
            return found
        why = f"Some of its text is not played, as the study ignores it. As played, it is {found.verdict}."
        return _undecided(found, why, "overpowered", "dead")

    def lacking(self, cards: Sequence[Card], *, adapted: bool = False, beside: Sequence[Card] = ()) -> Handicap:
        """A seat passes over a card that it picks, and gets a typical card in place of one that is dealt."""
        dealt = [card for card in cards if not card.is_picked]
        return Handicap(
            without=tuple(card.place for card in cards if card.is_picked),
            keeps_own=any(card.way == "chosen" for card in cards),
            adapted=adapted,
            exchanged=tuple(card.place for card in dealt),
            typical=self.typical_for([*dealt, *beside]) if dealt else (),
        )

    def typical_for(self, cards: Sequence[Card]) -> tuple[int, ...]:
        """Its competitors, each as often as it has copies; those of its type, if there are enough."""
        card = cards[0]
        others = [other for other in self._competitors(card) if other not in cards]
        others = others or [o for o in self.cards if o.table == card.table and o.way == card.way and o not in cards]
        kind = [other for other in others if _type_of(other) == _type_of(card)]
        pool = kind if len(kind) >= FEWEST_COMPETITORS else others
        copies = sum(max(other.row.count, 1) for other in pool)
        scale = min((MOST_ROWS - len(pool)) / max(copies, 1), 1.0)
        return tuple(other.place for other in pool for _ in range(max(int(other.row.count * scale), 1)))

    def forcing(self, cards: Sequence[Card], moment: float, copies: int = 1) -> Handicap:
        places, own = tuple(card.place for card in cards), cards[0].way != "chosen"
        return Handicap(forced=places, forced_from=round(moment * self.turns), copies=copies, forced_own=own)

    def _competitors(self, card: Card) -> list[Card]:
        same = (other for other in self.cards if other.table == card.table and other.way == card.way)
        return [other for other in same if other.place != card.place and other.place not in self.core]

    def _terms(self, card: Card, *, adapted: bool) -> list[tuple[int, Handicap]]:
        # Between two like seats, the wins are even however long both practise.
        is_even = self.packed.players == 2 and not self.packed.layout.cooperative and not self.packed.layout.teams
        return [(1, Handicap(adapted=adapted and not is_even)), (-1, self.lacking([card], adapted=adapted))]

    def _screen(self, card: Card, *, adapted: bool) -> Contrast:
        test = Contrast(self.bench, self._terms(card, adapted=adapted), [card.place], self.seen, self.comparisons)
        if card.place in self.core:
            return test.narrow(lambda _: False)
        # What is plainly worth much goes on to practice, or to unseen games, at once.
        return test.narrow(lambda gap: gap.may_settle(self.least) and gap.value < self.least)

    def _should_adapt(self, card: Card, gap: Gap) -> bool:
        """Practice mostly helps the seat that is handicapped, so a card that is fine without it gets none."""
        can = bool(self.bench.usual.learning) and card.is_picked and card.offered >= COMMON
        is_missed = gap.high > self.least and (gap.low > 0 or gap.value > self.least / 2)
        return can and is_missed and card.place not in self.core

    def _settled_bars(self, cards: Sequence[Card], tests: Mapping[int, Contrast]) -> dict[int, float]:
        """A bar hangs on every competitor, so all get more games while a verdict may hang on a bar."""
        judged = [card for card in cards if card.place not in self.core]

        def measured() -> dict[int, Gap]:
            return {place: test.when_met for place, test in tests.items() if test.times_met >= FEWEST_GAMES}

        def is_open(taken: int) -> bool:
            gaps = measured()
            if taken == 1:
                return any(test.when_met.high >= self.least for test in tests.values())
            near = ((gaps[card.place], self._bar(card, gaps)) for card in judged if card.place in gaps)
            return any(self.least < min(gap.value, bar) and gap.low <= bar for gap, bar in near)

        for taken in takewhile(is_open, range(1, LOOKS - 1 if len(judged) <= MOST_REFINED else 2)):
            for test in (tests[card.place] for card in judged if tests[card.place].looks_taken <= taken):
                with suppress(GameFault):
                    test.look()
        gaps = measured()
        return {card.place: self._bar(card, gaps) for card in cards}

    def _bar(self, card: Card, gaps: Mapping[int, Gap]) -> float:
        others = [gaps[other.place] for other in self._competitors(card) if other.place in gaps]
        errors = [(gap.high - gap.low) / 2 / critical_value(self.comparisons) for gap in others]
        return max(self.least, fence([gap.value for gap in others], errors))

    def _verdict(self, card: Card, test: Contrast, bar: float) -> Judged:
        is_suspect = card.place not in self.core and test.when_met.high >= bar
        if is_suspect:
            test = Contrast(self.bench, test.terms, test.rows, self.unseen, self.comparisons)
            test.narrow(lambda gap: gap.may_settle(bar))
        gap = test.when_met
        found = Judged(card, "fine", "", test.overall, gap, bar, adapted=test.adapted, games=test.games)
        if card.place in self.core:
            return replace(found, verdict="core", why=self.core[card.place])
        if test.times_met < FEWEST_GAMES:
            return _undecided(found, "Too few seats meet it to tell.", "overpowered", "dead")
        if gap.low > bar and card.way == "awarded":
            why = "It is worth much, but no choice names it, so what a seat gives up to get it is not known."
            return _undecided(found, why, "overpowered")
        if gap.low > bar:
            return replace(found, verdict="overpowered")
        if gap.hangs_on_players(bar):
            why = "Two players that learned apart disagree on its worth, so more games will not settle it."
            return _undecided(found, why, "overpowered")
        if gap.high >= bar:
            return _undecided(found, "Its worth is too near the bar to tell.", "overpowered")
        if gap.low > self.least and gap.value > max(self.wins, test.rates[0]) / 2:
            why = "A seat loses half its wins without it, but others are as strong. If that is meant, call them core."
            return _undecided(found, why, "overpowered")
        if not card.is_picked:
            return self._weighed_as_dealt(found, test)
        if card.is_shunned and gap.low <= self.tolerance / 2:
            return self._weighed_by_force(found)
        if card.way == "chosen" and (card.taken or 0) < IN_USE and gap.low <= 0:
            tried = self._weighed_by_force(found)
            if tried.verdict == "dead" and tried.forced and tried.forced.high < 0:
                return tried
        return self._unless_underused(found) if card.way == "chosen" and (card.taken or 0) < NEARLY_ALL else found

    def _unless_underused(self, found: Judged) -> Judged:
        """A strong card is not missed by players who have not learned to take it."""
        terms = [(1, self.forcing([found.card], 0.0)), (-1, USUAL)]
        test = Contrast(self.bench, terms, [found.card.place], self.unseen, self.comparisons)
        gain = test.narrow(lambda gap: gap.may_settle(self.tolerance) and gap.value > 0).when_met
        if gain.low <= self.tolerance:
            return found
        why = "A seat that is made to take it early does better, so the players do not use it enough."
        return _undecided(replace(found, forced=gain), why, "overpowered")

    def _weighed_by_force(self, found: Judged) -> Judged:
        card, gains = found.card, []
        for handicap in dict.fromkeys(self.forcing([card], moment) for moment in MOMENTS):
            terms, comparisons = [(1, handicap), (-1, USUAL)], self.comparisons * len(MOMENTS)
            test = Contrast(self.bench, terms, [card.place], self.unseen, comparisons)
            test.narrow(lambda gap: gap.low <= 0 and gap.high >= self.tolerance)
            gains += [test.when_met] * (test.times_met >= FEWEST_GAMES)
        if not gains:
            return _undecided(found, "It is seldom taken, and too seldom on offer to try.", "dead")
        found = replace(found, forced=max(gains, key=lambda gain: gain.value))
        if any(gain.low > 0 for gain in gains):
            why = "The players seldom take it, yet one that is made to does better. They have overlooked it."
            return _undecided(found, why, "overpowered")
        if any(gain.high >= self.tolerance for gain in gains):
            return _undecided(found, "It is seldom taken, but one that is made to take it may do better.", "dead")
        for twin in self._competitors(card):
            if not twin.is_shunned and face_of(twin.row) == face_of(card.row):
                return replace(found, why=f"It is seldom taken, but only because {twin.name} is just the same.")
        return replace(
            found, verdict="dead", why="It is seldom picked, and a seat that is made to take it does no better."
        )

    def _weighed_as_dealt(self, found: Judged, test: Contrast) -> Judged:
        """Some dealt cards are meant to be bad. A dead one is also no use: playing it gains nothing."""
        card, line = found.card, -self.tolerance
        is_blank = all(not card.row.cells()[column] for column in card.row.blank() or ["name"])
        if card.taken is None and not is_blank:
            return found
        gap = test.narrow(lambda gap: gap.may_settle(line) and gap.value < line / 2).when_met
        found = replace(found, worth=test.overall, when_met=gap, games=test.games)
        if gap.value >= line:
            return found
        if card.taken is not None:
            terms = [(1, USUAL), (-1, Handicap(without=(card.place,)))]
            use = Contrast(self.bench, terms, [card.place], self.unseen, self.comparisons)
            half = self.tolerance / 2
            gain = use.narrow(lambda gap: gap.may_settle(half) and gap.may_settle(0)).when_met
            if gain.low > 0:
                return found
            if gain.high >= half:
                return _undecided(found, "It is weak, and playing it may gain nothing.", "dead")
            if card.is_shunned and (forced := self._weighed_by_force(found)).verdict != "dead":
                return forced
        test = Contrast(self.bench, test.terms, test.rows, self.unseen, self.comparisons)
        gap = test.narrow(lambda gap: gap.may_settle(line)).when_met
        found = replace(found, worth=test.overall, when_met=gap, games=test.games)
        if gap.high < line:
            use_of_it = "it does nothing" if card.taken is None else "gains nothing by playing it"
            why = f"A seat does better with a typical card in its place, and {use_of_it}."
            return replace(found, verdict="dead", why=why)
        return _undecided(found, "It is of no use, but a typical card is little better.", "dead")

    def _untested(self, card: Card) -> Judged:
        if card.place in self.core:
            return Judged(card, "core", self.core[card.place])
        if card.way != "unmet":
            return Judged(card, "undecided", "It is not chosen, and no other card like it could take its place.")
        has_peers = any(other.table == card.table and other.way == "chosen" for other in self.cards)
        if has_peers and card.row.count and self.packed.variant.game.script:
            return Judged(card, "undecided", "It was never on offer, so nobody took it.", might_be=("dead",))
        return Judged(card, "undecided", "No choice takes it. `evenhand impact` tests such rows.")

    def _needed(self, card: Card, fault: GameFault) -> Judged:
        if card.is_picked:
            raise fault
        return Judged(card, "core", "The rules fail when another card takes its place.")


def _undecided(found: Judged, why: str, *might_be: Verdict) -> Judged:
    return replace(found, verdict="undecided", why=why, might_be=might_be)


def _type_of(card: Card) -> object:
    return card.row.cells().get("type")


def has_cards(packed: Packed) -> bool:
    return bool(packed.variant.game.takes and packed.layout.pieces)


def _require_cards(packed: Packed) -> None:
    game, count = packed.variant.game, len(packed.layout.pieces)
    if not count:
        raise InputError(f"{game.title} has no cards to test.")
    if not game.takes:
        raise InputError(
            f"{game.title} does not say which row an action takes. Give its Game a `takes`, or use `evenhand impact`."
        )
    if count > MOST_ROWS:
        raise InputError(f"{game.title} has {count:,} rows of cards, and {MOST_ROWS:,} at most can be tested.")


def _require_a_contest(wins: float, cut_off: float) -> None:
    if cut_off > 0.5 or not 0.01 <= wins <= 0.99:
        why = "hardly any game is won" if wins < 0.01 else "nearly every game is won"
        why = "most games are cut off unfinished" if cut_off > 0.5 else why
        raise InputError(f"No card's worth can be measured in wins, as {why}. `evenhand run` says more.")
