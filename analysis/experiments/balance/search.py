"""What may change, how a patch is played, and whether it cures."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from evenhand.analysis.experiments import UNSEEN
from evenhand.analysis.experiments.balance.confidence import allowing_for_looks
from evenhand.analysis.experiments.balance.false_cures import allowed_twins, leaves_more_undecided, spoils_cards, twins
from evenhand.analysis.experiments.cards.curing import cards_under_claims
from evenhand.analysis.experiments.cards.results import claimed
from evenhand.analysis.experiments.knobs import make_knobs, names_in, row_of, usual_knobs
from evenhand.analysis.experiments.trials import Changes, Trial, Trials, telling_variants
from evenhand.analysis.verdicts.cards import CardTests, claim_text
from evenhand.analysis.verdicts.claims import Check
from evenhand.simulate.base.errors import InputError, folded, suggestion
from evenhand.simulate.base.progress import current_progress
from evenhand.simulate.records.blocks import memory_of
from evenhand.strategies.seating import Seating

MOST_PATCHES = 3
MOST_CONFIRMATIONS = 8
TELLING_VARIANTS = 2
#: Each round of a race keeps a third of the field and plays three times the games. A confirmation grows likewise.
GROWTH = 3
FEWEST_GAMES = 1_000
MOST_LOOKS = 4
#: Aim this far inside the bounds, as a share of their half-width, so that a confirmation can decide.
MARGIN = 0.3
#: With a loss this small, a patch is far enough inside the bounds that its size matters more.
SAFE_LOSS = 0.05
#: A change must cut the loss by this share, and by more than luck would, to be worth a cell.
WORTHWHILE = 0.05


@dataclass(frozen=True)
class Request:
    knobs: Mapping[str, Any]
    locked: Sequence[str]
    fixed_totals: Sequence[str]
    #: Numbers or words of the claims to cure. The others must only not be broken.
    claims: Sequence[str]
    games: int
    steps: int


@dataclass(frozen=True)
class Patch:
    changes: Changes
    #: On unseen games, in every variant.
    trial: Trial
    cures: bool
    cards: CardTests | None = None


def _chosen(claims: Sequence[str], all_claims: Sequence[str], wanted: Sequence[str]) -> list[bool]:
    texts = set()
    for word in wanted:
        found = [
            text
            for n, text in enumerate(all_claims, 1)
            if word == str(n) or (not word.isdigit() and folded(word) in folded(text))
        ]
        if not set(found) & set(claims):
            raise InputError(f'--claim: no claim about these variants fits "{word}". {suggestion(word, claims)}')
        texts.update(found)
    return [not wanted or text in texts for text in claims]


def half_width(check: Check) -> float:
    """The unit in which a figure is out. A claim with one bound gets one from that bound's size."""
    width = (check.bounds[1] - check.bounds[0]) / 2
    if math.isinf(width):
        ends = [abs(end) for end in check.bounds if math.isfinite(end)]
        if not ends:
            return 1.0
        width = min(ends[0], 1 - ends[0], 0.05) if check.figure.estimate.is_rate else ends[0] / 10
    return width or 0.01


def _shortfall(check: Check) -> float:
    return max(check.excess / half_width(check) + MARGIN, 0.0)


class Search:
    def __init__(self, seating: Seating, request: Request) -> None:
        study = seating.study
        about_cards = claimed(study)
        self.trials = Trials(seating, needs_claims=not about_cards)
        self.request, self.chance = request, random.Random(study.seed)
        base, self.learns = study.typical(), any(variant.learned for variant in self.trials.manifest.variants)
        self.claims = [claim for claim, _ in self.trials.claims]
        self.every = sorted({number for _, numbers in self.trials.claims for number in numbers})
        self.every = self.every or [next(n for n, packed in enumerate(study.variants) if packed is base)]
        texts = [claim_text(claim) for claim in about_cards]
        stated = [claim.text for claim in study.spec.claims]
        wanted = _chosen([*(claim.text for claim in self.claims), *texts], [*stated, *texts], request.claims)
        self.wanted = wanted[: len(self.claims)]
        self.cards_wanted = [
            claim for claim, is_so in zip(about_cards, wanted[len(self.claims) :], strict=True) if is_so
        ]
        locked = set[str]().union(*names_in(request.locked, base.variant))
        knobs = make_knobs(request.knobs, base.variant)
        self.cards = cards_under_claims(seating, request.games, is_needed=not any(self.wanted))
        self.cards_wanted = self.cards_wanted if self.cards else []
        knobs = knobs or make_knobs(usual_knobs(base, self.cards.before if self.cards else None), base.variant)
        if self.cards:  # A core card changes only if a knob names it.
            named = set[str]().union(*names_in([n for n in request.knobs if "*" not in row_of(n)], base.variant))
            locked |= {name for name in knobs if self.cards.is_core(name) and name not in named}
        self.knobs = {name: knob for name, knob in knobs.items() if name not in locked and knob.others}
        for name in self.knobs:
            if len({repr(study.variants[number].variant.value_of(name)) for number in self.every}) > 1:
                raise InputError(f"The study varies {name}, so it cannot be a knob. Fix it with --set {name}=VALUE.")
        if not self.knobs:
            raise InputError("The knobs leave nothing to change: each is locked, or has only its present value.")
        self.totals = names_in(request.fixed_totals, base.variant)
        self.allowed_twins = allowed_twins(study, [study.variants[number] for number in self.every])
        self.refused: Counter[str] = Counter()
        self.unseen, self.seen = UNSEEN, 0
        self.looks_taken = 0
        #: Each patch that was judged on unseen games.
        self.confirmed: list[Patch] = []
        self.before = self.confirm({})
        #: A claim that was not asked for counts only if it held, so that no cure breaks it.
        self.counted = [
            (wanted and bool(found.checks)) or found.status == "holds"
            for wanted, found in zip(self.wanted, self.before.judgements, strict=True)
        ]
        self.active: set[int] = set()
        #: The names of the heroes and boards that are out of line.
        self.blamed: set[str] = set()
        #: The cells that cure cards or level rows, which a race leaves alone.
        self.settled: set[str] = set()
        #: The knobs that levelling found to change no game.
        self.idle: set[str] = set()
        self._beside: dict[str, Trial] = {}
        self.watch(self.before)

    def watch(self, trial: Trial) -> None:
        """Race on the variants where a claim is out."""
        for place, (judgement, (_, numbers)) in enumerate(zip(trial.judgements, self.trials.claims, strict=True)):
            if self.counted[place] and judgement.status != "holds":
                self.active.update(telling_variants(trial, place, numbers, TELLING_VARIANTS))
                out = (check for check in judgement.checks if check.excess > 0)
                self.blamed.update(str(name) for check in out for name in check.figure.group.values())

    def confirm(self, changes: Changes) -> Trial:
        # The last look takes twice as long as the others together. A second cure is not worth that, and by then it is
        # the gap between two learned players that keeps a claim open.
        games, looks = self.request.games, MOST_LOOKS - bool(self.found_cures or self.learns)
        title = "Judging on unseen games" if changes else "Judging the claims as they stand"
        with current_progress().task(title, looks) as task:
            for look in range(looks):
                trial = self.trials.judge(changes, self.claims, self.every, games, self.unseen)
                self.unseen += games
                self.looks_taken += 1
                trial = allowing_for_looks(trial, self.wanted, self.looks_taken)
                # After the first look, luck seldom puts a good patch outside the bounds.
                is_out = bool(changes and look) and not self.is_inside(trial)
                if is_out or not self._needs_more_games(trial, is_patch=bool(changes)):
                    break
                games *= GROWTH
                task.advance()
        return trial

    def _needs_more_games(self, trial: Trial, *, is_patch: bool) -> bool:
        judgements = list(zip(trial.judgements, self.wanted, self.counted if is_patch else self.wanted, strict=True))
        if any(found.status == "fails" and counts for found, _, counts in judgements):
            return False
        left_open = [found for found, wanted, _ in judgements if wanted and found.status == "undecided"]
        return bool(left_open) and not any(found.hangs_on_players for found in left_open)

    def cures(self, trial: Trial) -> bool:
        return all(
            (found.status in ("holds", "unjudged") if wanted else found.status != "fails" or not counted)
            and not (found.withheld and (wanted or counted))
            for found, wanted, counted in zip(trial.judgements, self.wanted, self.counted, strict=True)
        )

    def judged(self, changes: Changes, trial: Trial | None = None) -> Patch:
        trial = trial or self.confirm(changes)
        cures = self.cures(trial) and not leaves_more_undecided(trial, self.before)
        if not self.cards:
            return Patch(changes, trial, cures)
        cards = self.cards.after(changes)
        if spoils_cards(changes, cards, self.cards.before):
            self.refused["killed a card, or broke a claim about cards"] += 1
            cures = False
        statuses = {cards.status(claim) for claim in self.cards_wanted}
        return Patch(changes, trial, cures and statuses <= {"holds", "unjudged"}, cards)

    def card_patches(self) -> list[Changes]:
        """A cell whose total is fixed cannot change alone."""
        free = {name: knob for name, knob in self.knobs.items() if not any(name in group for group in self.totals)}
        faults = [claim.removeprefix("none ") for claim in self.cards_wanted]
        return self.cards.patches(free, faults, self.request.steps, MOST_PATCHES) if self.cards else []

    def checks(self, trial: Trial) -> Iterator[Check]:
        return (
            check
            for found, counted in zip(trial.judgements, self.counted, strict=True)
            if counted
            for check in found.checks
        )

    def is_inside(self, trial: Trial) -> bool:
        return all(check.excess < 0 for check in self.checks(trial))

    def loss(self, trial: Trial) -> float:
        if any(found.withheld and counted for found, counted in zip(trial.judgements, self.counted, strict=True)):
            return math.inf
        return sum(_shortfall(check) ** 2 for check in self.checks(trial))

    def slack(self, trial: Trial) -> float:
        """How far another loss may lie from this one's and be no different: its standard error, or a small share."""
        errors = (2 * _shortfall(c) * c.figure.estimate.error / half_width(c) for c in self.checks(trial))
        return max(math.hypot(*errors), WORTHWHILE * loss) if math.isfinite(loss := self.loss(trial)) else 0.0

    def games_before(self, rounds: int) -> int:
        """The games for each patch, so many rounds before the last."""
        games: int = self.request.games // GROWTH**rounds
        return max(games, min(self.request.games, FEWEST_GAMES))

    def play(self, changes: Changes, games: int, practised: Changes | None = None) -> Trial:
        """The raced variants, on the games of this round. Players that learn may be those of another patch."""
        borrowed = self._borrowed(changes, practised)
        return self.trials.judge(changes, self.claims, self.active, games, self.seen, borrowed)

    def beside(self, changes: Changes, practised: Changes | None = None) -> Trial:
        """On the games of the last round."""
        games, borrowed = self.request.games, self._borrowed(changes, practised)
        key = repr([changes, borrowed, sorted(self.active), self.seen])
        if key not in self._beside:
            self._beside[key] = self.trials.judge(changes, self.claims, self.active, games, self.seen - games, borrowed)
        return self._beside[key]

    def _borrowed(self, changes: Changes, practised: Changes | None) -> Changes | None:
        return practised if self.learns and practised != changes else None

    def is_refused_for_draws(self, trial: Trial) -> bool:
        if is_so := leaves_more_undecided(trial, self.before):
            self.refused["left more games drawn or unfinished"] += 1
        return is_so

    @property
    def found_cures(self) -> list[Patch]:
        return [patch for patch in self.confirmed if patch.cures]

    @property
    def may_submit(self) -> bool:
        return len(self.confirmed) < MOST_CONFIRMATIONS and len(self.found_cures) < MOST_PATCHES

    def submit(self, changes: Changes) -> Patch | None:
        """Judge it on unseen games, unless enough were. A second cure is of use only if it changes other cells."""
        cures = [set(patch.changes) for patch in self.found_cures]
        is_known = set(changes) in cures or any(patch.changes == changes for patch in self.confirmed)
        if is_known or not self.may_submit:
            return None
        try:
            self.confirmed.append(patch := self.judged(changes))
        except InputError:  # A variant outside the race does not allow it.
            return None
        self.watch(patch.trial)
        return patch

    def packed(self, changes: Changes) -> tuple[bytes, ...] | None:
        """The raced variants' rules, or None if the game does not allow them or they are a false cure."""
        try:
            variants = [self.trials.changed(number, changes) for number in sorted(self.active)]
        except InputError:
            return None
        if any(twins(packed) - self.allowed_twins for packed in variants):
            self.refused["made two heroes or two boards the same"] += 1
            return None
        # Counted, as the figures in a warning may move with a knob.
        before = [len(self.trials.study.variants[number].layout.warnings) for number in sorted(self.active)]
        if any(len(packed.layout.warnings) > count for packed, count in zip(variants, before, strict=True)):
            self.refused["drew a new warning from the rules"] += 1
            return None
        return tuple(bytes(memory_of(packed.rules)) for packed in variants)
