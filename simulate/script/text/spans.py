"""Makes an effect last for so long."""

from evenhand.simulate.script.text.counter_kinds import Sort, sort_of
from evenhand.simulate.script.text.tree import (
    END_OF_TURN,
    IN_PLAY,
    IT,
    ONE,
    POOL,
    START_OF_TURN,
    THIS,
    USUAL,
    YOU,
    Amount,
    Boost,
    Cards,
    Change,
    Effect,
    For,
    Happening,
    Has,
    If,
    May,
    Meant,
    Options,
    Shield,
    Span,
    Steps,
    Trigger,
    Who,
    Zone,
    replace,
    steps_of,
)

MOST_TURNS = 12
#: What each span waits for, one after another. While it waits for one with "~", it is not at work.
#: A count repeats the first part.
STAGES: dict[Span, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "": (("forever",), ()),
    "game": (("forever",), ()),
    "in play": (("source leaves",), ()),
    "turn": (("turn ends",), ()),
    "next turn": (("next turn",), ()),
    "their next turn": (("their turn",), ()),
    "through your turn": (("next turn",), ("turn ends",)),
    "through their turn": (("their turn",), ("turn ends",)),
    "during your turn": (("~next turn", "turn ends"), ()),
    "during their turn": (("~their turn", "turn ends"), ()),
    "ending your turn": (("your turn ends",), ()),
    "ending their turn": (("their turn ends",), ()),
    "between your turns": (("~your turn ends", "next turn"), ()),
    "round": (("round ends",), ()),
    "during round": (("~round ends", "round ends"), ()),
}
#: These do not say whose turns they count. "About" does not say whether this turn is one of them, either.
ANYONES = ("through turn", "during turn", "ending turn", "about turn")
#: What is lost of these "this round" is more likely lost for good.
KEPT = (Sort.VITAL, Sort.GOODS, Sort.POINTS, Sort.AFFLICTION)


def counted(span: Span, times: int) -> Span | None:
    return span if times == 1 else f"{span} {times}" if 1 < times <= MOST_TURNS else None


def count_of(span: Span) -> tuple[Span, int]:
    kind, _, times = span.rpartition(" ")
    return (kind, int(times)) if times.isdecimal() else (span, 1)


def stages_of(span: Span) -> tuple[str, ...]:
    kind, times = count_of(span)
    return STAGES[kind][0] * times + STAGES[kind][1]


def minus(amount: Amount) -> Amount:
    return replace(amount, plus=-amount.plus, times=-amount.times if amount.term else 1)


def is_group(cards: Cards) -> bool:
    """Whether the words describe cards, and do not pick some out."""
    return cards.pick == "all" and not cards.best and (cards.zone is None or cards.zone.pile not in (IT, POOL))


def lasting(effect: Effect, span: Span) -> Effect | None:
    """The effect for so long. None if some of it is of a kind that cannot last."""
    kind, times = count_of(span)
    match effect:
        case Boost(span="game", ends_on=Happening()) if span in ("turn", "round"):
            return replace(effect, span=span)
        case Boost(span="in play", standing=True) if span == "in play":
            return effect
        case Change("become", status, Amount(1), Who() | Cards() as target):
            return lasting(Boost(target, status, ONE), span)
        case Change(counter=counter, target=target) if kind in ANYONES or times > 1 or kind == "during round":
            if not (isinstance(target, Cards) or sort_of(counter) is Sort.LEVEL):
                return None
            return _as_a_bonus(effect, span)
        case Change(counter=counter, target=Who()) if kind == "round" and sort_of(counter) in KEPT:
            return None
        case Change() if span.startswith(("during", "between")):
            return None  # It may be gained then for good, or had for that turn alone.
        case Boost(span="") | Shield(span="") | Trigger(span="") if kind in ANYONES:
            return _with_whose(effect, span)
        case Boost(span="", target=target) | Shield(span="", target=target) if "their" in span:
            aimed = replace(effect, span=span, **({"standing": False} if isinstance(effect, Boost) else {}))
            if isinstance(target, Cards):
                return aimed if target.zone and target.zone.pile in (IN_PLAY, IT, THIS) else None
            return aimed if target.among == "self" else For(target, replace(aimed, target=Who()))
        case Trigger() if "their" in span:
            return None
        case Shield(target, noun, None, "", once=False) if span == "in play":
            return lasting(Boost(target, noun, ONE, "none"), span)
        case Change():
            return _as_a_bonus(effect, span)
        case Boost(span="", target=target) if span == "in play":
            described = is_group(target) if isinstance(target, Cards) else target.pick == "each"
            return replace(effect, span=span, standing=described)
        case Boost(span="") | Shield(span=""):
            return replace(effect, span=span)
        case Trigger(span="", once=True, per="turn" | "round") if span not in ("turn", "in play"):
            return None  # One that is set up works once in all, and not once in each turn.
        case Trigger(span=""):
            return effect if span == "in play" else replace(effect, span=span)
        case Has(keyword, number):
            return lasting(Boost(Cards(zone=Zone(THIS)), keyword, Amount(number), "keyword"), span)
        case Steps() | Options():
            parts = [
                lasting(part, span) for part in (effect.options if isinstance(effect, Options) else steps_of(effect))
            ]
            found = tuple(filter(None, parts))
            if len(found) < len(parts) or not found:
                return None
            return replace(effect, options=found) if isinstance(effect, Options) else Steps(found)
        case For(body=body) | May(body=body) | Meant(body=body):
            inner = lasting(body, span)
            return inner and replace(effect, body=inner)
        case If(otherwise=None):
            inner = lasting(effect.then, span)
            return inner and replace(effect, then=inner)
    return None


def _as_a_bonus(change: Change, span: Span) -> Effect | None:
    if change.how not in ("gain", "lose"):
        return None
    amount = change.amount if change.how == "gain" else minus(change.amount)
    # The game's own number is read for the player whose turn it is.
    boost = Boost(change.target or Who("current", YOU), change.counter, amount, standing=change.target is None)
    is_stock = change.how == "gain" and isinstance(change.target, Who) and sort_of(change.counter) is not Sort.LEVEL
    return lasting(replace(boost, is_spent_first=is_stock), span)


def _with_whose(effect: Boost | Shield | Trigger, span: Span) -> Effect | None:
    """The turns are those of the player that it is on, or whose card it is on. Any others are yours."""
    how, yours = span.partition(" ")[0], span.replace(" turn", " your turn")
    if isinstance(effect, Trigger):
        event, is_yours = effect.happening.event, effect.happening.who == Who(of=YOU)
        if is_yours and (event == START_OF_TURN or (event == END_OF_TURN and how == "through")):
            return lasting(effect, yours.replace(how, "during"))
        return None if how == "about" else lasting(effect, yours)
    if how == "during" and (isinstance(effect, Shield) or effect.alters in ("more", "double", "none")):
        return None  # A harm comes in another's turn, and that may be the "next turn".
    target = effect.target
    zone = target.zone if isinstance(target, Cards) else None
    if target == Who("current", YOU) or (zone and zone.pile not in (IN_PLAY, IT, THIS)):
        is_anothers = zone and zone.pile != USUAL and zone.who not in (None, Who(), Who(of=YOU))
        return None if how == "about" or is_anothers else lasting(effect, yours)
    return lasting(effect, span.replace(" turn", " their turn"))
