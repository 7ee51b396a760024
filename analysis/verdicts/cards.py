"""What was found about a game's cards, as it is stored; and the claims that are judged from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from evenhand.analysis.verdicts.claims import Judgement, Status
from evenhand.simulate.base.values import Plain
from evenhand.simulate.base.words import is_whole_number, singular_of
from evenhand.simulate.runs.manifest import Stored
from evenhand.simulate.studies.spec import Claim

#: A value, and the two ends of its interval.
Span = tuple[float, float, float]


def claim_text(claim: str) -> str:
    return f"No card is {claim.removeprefix('none ')}"


class PriceResult(Stored):
    cell: str
    now: Plain
    #: Each value that was tried, in order, with the card's verdict there.
    tried: list[tuple[Plain, str]]
    is_cut_short: bool

    @property
    def fine(self) -> list[Plain]:
        return [value for value, verdict in self.tried if verdict == "fine"]


class CardResult(Stored):
    """`experiments/cards/census.py` and `judging.py` say what each field means."""

    table: str
    name: str
    cost: float | None
    way: str
    offered: float
    taken: float | None
    turn: float | None
    verdict: str = "undecided"
    why: str = ""
    worth: Span | None = None
    when_met: Span | None = None
    forced: Span | None = None
    bar: float = 0.0
    adapted: bool = False
    games: int = 0
    might_be: tuple[str, ...] = ()
    prices: Sequence[PriceResult] = ()

    @property
    def label(self) -> str:
        """Its name in a sentence. A bare number would read as a count, and another table may have it too."""
        noun = singular_of(self.table.replace("_", " ")).capitalize()
        return f"{noun} {self.name}" if is_whole_number(self.name) else self.name


class PairResult(Stored):
    names: tuple[str, str]
    together: float
    apart: float
    extra: Span
    is_overlooked: bool


class CardTests(Stored):
    cards: list[CardResult]
    #: Such as "none dead".
    claims: list[str]
    #: Of the one variant that was played.
    labels: dict[str, Plain]
    learns: bool
    #: If not, the cards were only counted.
    tested: bool = False
    pairs: Sequence[PairResult] = ()
    wins: float = 0.0
    turns: float = 0.0
    games: int = 0

    @classmethod
    def of_run(cls, details: Mapping[str, Any]) -> Self | None:
        return cls.model_validate(details["card_tests"]) if details.get("card_tests") else None

    def called(self, verdict: str) -> list[CardResult]:
        """The furthest out first."""
        found = (card for card in self.cards if card.verdict == verdict)
        return sorted(found, key=lambda card: -abs(card.when_met[0]) if card.when_met else 0)

    def against(self, claim: str) -> tuple[list[CardResult], list[CardResult]]:
        """The cards that break a claim, and those that yet may."""
        fault = claim.removeprefix("none ")
        return self.called(fault), [card for card in self.cards if fault in card.might_be]

    def status(self, claim: str) -> Status:
        if not self.tested or all(card.worth is None or card.verdict == "core" for card in self.cards):
            return "unjudged"
        surely, perhaps = self.against(claim)
        return "fails" if surely else "undecided" if perhaps else "holds"

    @property
    def all_hold(self) -> bool:
        return all(self.status(claim) == "holds" for claim in self.claims)


@dataclass(frozen=True)
class CardJudgement(Judgement):
    """A claim about cards, among claims about figures."""

    found: Status = "unjudged"
    #: The cards that break it.
    named: tuple[str, ...] = ()

    @classmethod
    def of(cls, tests: CardTests, claim: str) -> Self:
        named = tuple(card.name for card in tests.against(claim)[0])
        return cls(Claim.model_construct(text=claim_text(claim)), found=tests.status(claim), named=named)

    @property
    def status(self) -> Status:
        return self.found
