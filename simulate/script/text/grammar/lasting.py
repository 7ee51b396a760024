"""What lasts: changes to numbers, keywords, costs and prevention, and for how long."""

from evenhand.simulate.script.text.counter_kinds import Sort, sort_of
from evenhand.simulate.script.text.grammar.cards import NOT_THIS, THIS_CARD, THOSE, Detail, detailed, placed
from evenhand.simulate.script.text.grammar.rules import rule, words
from evenhand.simulate.script.text.reading.parsing import Parse, Several
from evenhand.simulate.script.text.reading.tokens import LARGEST_NUMBER, stems_of
from evenhand.simulate.script.text.spans import is_group, lasting, minus
from evenhand.simulate.script.text.tree import (
    ACTOR,
    ANYWHERE,
    EVERYWHERE_IN_PLAY,
    IN_PLAY,
    ONE,
    OWNED,
    THE_ACTOR,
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
    Shield,
    Span,
    Steps,
    Who,
    Zone,
    in_order,
    is_standing,
    replace,
)

#: A number's or a keyword's name, how much is added, and whether it is a keyword.
Stat = tuple[str, Amount, bool]
Stats = tuple[Stat, ...]
FREE = Amount(LARGEST_NUMBER)

words(
    "span",
    {
        "until [the] end of [the|this|your] turn|this turn [only]|for (this|the rest of (the|this)) turn": "turn",
        "until (you end your turn|your turn ends)": "turn",
        "(until|before) [[the] (start|beginning) of] your next turn": "next turn",
        "(while|as long as) {_:itself} (be|remain) in play|while in play": "in play",
        "permanently|(for|during) the rest of the game|(until|to) [the] end of [the] game": "game",
        "until [the] end of your next turn": "through your turn",
        "until [the] end of their next turn": "through their turn",
        "(during|on|in|for) your next turn": "during your turn",
        "(during|on|in|for) their next turn": "during their turn",
    },
)


words("floor", {"[,] (but not less than|to a minimum of|minimum|min) 0": True})


@rule("stat", "{how:sign} {amount:count} ({name:column}|{name:counter})")
@rule("stat", "{how:sign} ({name:column}|{name:counter}) equal to {amount}")
def _stat(parse: Parse, how: str, amount: Amount, name: str) -> Stats:
    return ((name, amount if how == "gain" else minus(amount), False),)


@rule("stat", "{how:sign} {amount:plain number} {one:column} and {two:column}")
def _of_each(parse: Parse, how: str, amount: Amount, one: str, two: str) -> Stats:
    return _stat(parse, how, amount, one) + _stat(parse, how, amount, two)


@rule("stat", "{keyword}")
@rule("lone keyword", "{keyword}")
def _keyword(parse: Parse, keyword: Has) -> Stats:
    return ((keyword.keyword, Amount(keyword.number), True),)


@rule("stats", "{stat} [[,|/|[,] and [gain|get|have]] {more:stats}]")
def _stats(parse: Parse, stat: Stats, more: Stats = ()) -> Stats:
    return stat + more


@rule("unsigned", "{amount:count} {name:column}", "{name:column} equal to {amount}")
def _unsigned(parse: Parse, amount: Amount, name: str) -> Stats:
    return ((name, amount, False),)


@rule("group", "{cards:plural noun}")
def _as_a_group(parse: Parse, cards: Cards) -> Cards:
    is_yours = not cards.zone and parse.vocabulary.convention("bare plural") == "yours"
    return replace(cards, zone=Zone(USUAL, Who(of=YOU))) if is_yours else cards


@rule("plural noun", "{cards:kind of card} {_:plural} [{details}]")
def _bare_plural(parse: Parse, cards: Cards, details: tuple[Detail, ...] = ()) -> Cards | None:
    return detailed(cards, *details)


@rule("group", "{cards:selection}")
def _selected(parse: Parse, cards: Cards) -> Cards:
    return cards


def _on_cards(parse: Parse, cards: Cards, stats: Stats, standing: bool) -> Effect | None:
    is_of_costs = is_group(cards) and all(name == "cost" for name, _, _ in stats)
    found = _with_a_price(parse, cards) if is_of_costs else placed(parse, cards, EVERYWHERE_IN_PLAY)
    columns, counters = parse.vocabulary.columns, parse.vocabulary.card_counters
    if not found or any(not is_keyword and name not in columns + counters for name, _, is_keyword in stats):
        return None
    effects: list[Effect] = []
    for name, amount, is_keyword in stats:
        if name in counters and not standing and not is_keyword:
            loses = amount.plus < 0 or amount.times < 0
            effects.append(Change("lose" if loses else "gain", name, minus(amount) if loses else amount, found))
        else:
            effects.append(Boost(found, name, amount, "keyword" if is_keyword else "number", standing=standing))
        # The cards are picked once.
        found = found if standing or found == THIS_CARD else THOSE
    return in_order(*effects)


@rule("statement", "{cards:group} [each] have {stats}")
def _have(parse: Parse, cards: Cards, stats: Stats) -> Effect | None:
    return _on_cards(parse, cards, stats, is_group(cards))


@rule("statement", "{cards:host} (have|get|gain) {stats}")
def _host_has(parse: Parse, cards: Cards, stats: Stats) -> Effect | None:
    return _on_cards(parse, cards, stats, True)


@rule("statement", "{cards:host} lose ({stats:unsigned}|{stats:lone keyword})")
def _host_lacks(parse: Parse, cards: Cards, stats: Stats) -> Effect | None:
    return _host_has(parse, cards, tuple((name, minus(amount), flag) for name, amount, flag in stats))


@rule("action", "give ({cards:group} {stats}|{stats} to {cards:group})")
def _gain(parse: Parse, cards: Cards, stats: Stats) -> Effect | None:
    return _on_cards(parse, cards, stats, False)


@rule("statement", "gain {stats:lone keyword}")
def _gains_keyword(parse: Parse, stats: Stats) -> Effect | None:
    return _on_cards(parse, THIS_CARD, stats, False)


@rule("statement", "{cards:group} [each] (get|gain) {stats:unsigned}")
def _get_so_many(parse: Parse, cards: Cards, stats: Stats) -> Effect | Several | None:
    """With no sign, counters are put on the cards, and are no bonus."""
    is_put_on = stats[0][0] in parse.vocabulary.card_counters
    return _on_cards(parse, cards, stats, False) if is_put_on else _get(parse, cards, stats)


@rule("statement", "{cards:group} [each] (get|gain) {stats}")
def _get(parse: Parse, cards: Cards, stats: Stats) -> Effect | Several | None:
    """Some games say "get" and "gain" of what lasts while a card is in play, and others of what is done once."""
    if cards == THIS_CARD and all(name in parse.vocabulary.card_counters for name, _, _ in stats):
        return _on_cards(parse, cards, stats, False)
    once, always = _on_cards(parse, cards, stats, False), _on_cards(parse, cards, stats, True)
    return Several([once, lasting(always, "in play")]) if always and is_group(cards) else once


@rule("statement", "{how:raise} (the {name:column} of {cards:group}|{cards:group} 's {name:column}) by {amount}")
def _raised(parse: Parse, how: str, name: str, cards: Cards, amount: Amount) -> Effect | Several | None:
    """A price matters where a card is not in play, and the text does not say where."""
    return None if name == "cost" else _get(parse, cards, _stat(parse, how, amount, name))


@rule("statement", "{at} {cards:group} lose ({stats:unsigned}|{stats:lone keyword})")
def _lose(parse: Parse, at: int, cards: Cards, stats: Stats) -> Effect | Several | None:
    """ "Each Beast loses" is done once, unless the game says that "get" is not."""
    is_once = parse.tokens[at].stem in stems_of("each every all") and not parse.vocabulary.convention("get")
    lost = tuple((name, minus(amount), flag) for name, amount, flag in stats)
    return _on_cards(parse, cards, lost, False) if is_once or cards == THIS_CARD else _get_so_many(parse, cards, lost)


@rule("statement", "{player} [always] have {_:signed} {stats}")
def _player_has(parse: Parse, player: Who, stats: Stats) -> Effect | None:
    if any(name not in parse.vocabulary.counters or is_keyword for name, _, is_keyword in stats):
        return None
    return laid_on(parse, player, *(Boost(Who(), name, amount) for name, amount, _ in stats))


@rule("statement", "{player} get {_:signed} {stats}")
def _player_gets(parse: Parse, player: Who, stats: Stats) -> Effect | None:
    """It is gained once, unless the game's "get" always lasts and it is of a level such as speed."""
    are_levels = all(sort_of(name) is Sort.LEVEL for name, _, _ in stats)
    return _has_in_play(parse, player, stats) if are_levels and parse.vocabulary.convention("get") == "always" else None


@rule("statement", "{whose} {counter} be {sign:reduced} by {amount:plain number}")
def _is_altered(parse: Parse, whose: Who, counter: str, sign: int, amount: Amount) -> Effect | None:
    """Of a level, this may hold while the card is in play, besides being done once."""
    may_last = (
        sort_of(counter) is Sort.LEVEL and parse.vocabulary.has_play_area and counter in parse.vocabulary.counters
    )
    return _has_in_play(parse, whose, ((counter, Amount(sign * amount.plus), False),)) if may_last else None


def _has_in_play(parse: Parse, player: Who, stats: Stats) -> Effect | None:
    has = _player_has(parse, player, stats)
    return lasting(has, "in play") if has and is_standing(has) else None


@rule("action", "(get|have|receive|suffer) {_:signed} {stats} next turn")
@rule("statement", "{player} (get|receive|suffer) {_:signed} {stats} (during|on|in) (their|your) next turn")
def _next_turn(parse: Parse, stats: Stats, player: Who = THE_ACTOR) -> Effect | None:
    if player.among != "self" and "your" in (token.stem for token in parse.tokens[-4:]):
        return None
    effect = _player_has(parse, player, stats)
    return effect and lasting(effect, "during their turn")


def laid_on(parse: Parse, target: Who | Cards, *boosts: Boost) -> Effect:
    """On whoever the words describe at each moment or, where they pick some out, on those."""
    if isinstance(target, Cards):
        standing = is_group(target)
    else:
        if parse.vocabulary.is_for_two and target.among in ("opponents", "others") and not target.having:
            target = replace(target, pick="each")
        standing = target.pick == "each" and not target.having and target.of in (YOU, ACTOR) and not target.cards
        if not standing:
            return For(target, in_order(*boosts))
    return in_order(*(replace(boost, target=target, standing=standing) for boost in boosts))


@rule("statement", "{cards:group} cost {amount:count} [{_:counter}] {sign:more or less} [to (play|buy|cast)]")
@rule("statement", "{cards:group} cost {amount:count} {sign:more or less} {_:counter} [to (play|buy|cast)]")
@rule("statement", "cost {_:plural} {amount:count} [{_:counter}] {sign:more or less} [to (play|buy|cast)]")
def _cost(parse: Parse, amount: Amount, sign: str, cards: Cards = THIS_CARD) -> Effect | None:
    if "cost" not in parse.vocabulary.columns:
        return None
    found = _with_a_price(parse, cards)
    change = amount if sign == ">" else minus(amount)
    return Boost(found, "cost", change, standing=is_group(cards)) if found else None


def _with_a_price(parse: Parse, cards: Cards) -> Cards | None:
    """A cost matters before a card is in play, so "enemy Spells" are theirs wherever they are."""
    if (
        cards.zone
        and cards.zone.pile == IN_PLAY
        and cards.in_usual_pile
        and cards.zone.who != Who("all")
        and is_group(cards)
    ):
        cards = replace(cards, zone=replace(cards.zone, pile=USUAL))
    is_someones = cards.zone and cards.zone.pile == USUAL
    return placed(parse, cards, Zone(OWNED) if is_someones else Zone(ANYWHERE) if is_group(cards) else None)


@rule("next paid", "the next {cards:kind of card} you {event:paying} [{span}]")
@rule("next paid", "your next {cards:kind of card} [{span}]")
def _next_paid(parse: Parse, cards: Cards, event: str = "", span: Span = "game") -> Boost | None:
    """It ends when the script tells that such a card was played or bought, and so after the price is paid."""
    events = {own.name for own in parse.vocabulary.wordings if own.paying_verb}
    event = event or (events.pop() if len(events) == 1 else "")
    if (
        not event
        or cards.zone
        or span not in ("turn", "game")
        or any(one.amount for group in cards.test for one in group)
    ):
        return None
    paid = Happening(event, Who(of=YOU), Cards(cards.test + NOT_THIS))
    covered = Cards(cards.test, Zone(USUAL, Who(of=YOU)))
    return Boost(covered, "cost", ONE, span=span, standing=True, ends_on=paid)


@rule(
    "statement",
    "{boost:next paid} cost {amount:count} [{_:counter}] {sign:more or less} [{_:counter}|to (play|buy|cast)]",
)
@rule("statement", "{boost:next paid} (be free|cost (0|nothing))")
def _next_costs(parse: Parse, boost: Boost, amount: Amount = FREE, sign: str = "<") -> Effect | None:
    return (
        replace(boost, amount=amount if sign == ">" else minus(amount)) if "cost" in parse.vocabulary.columns else None
    )


@rule("statement", "{cards:group} (be free|cost (0|nothing)) [to (play|buy|cast)]")
def _free(parse: Parse, cards: Cards) -> Effect | None:
    return _cost(parse, FREE, "<", cards)


@rule("statement", "[this [card] be] worth {amount:count} {column}")
def _worth(parse: Parse, amount: Amount, column: str) -> Effect:
    return Boost(THIS_CARD, column, amount, span="game", standing=True)


words(
    "statement",
    {"the choices must be different|nothing happen|no effect|this [card] have no [special] (ability|effect)": Steps()},
)


@rule("statement", "{keyword}")
def _has_keyword(parse: Parse, keyword: Has) -> Effect:
    return keyword


@rule("guarded", "{target:player}", "{target:cards in play}")
def _guarded(parse: Parse, target: Who | Cards) -> Who | Cards:
    return target


@rule("harm done", "[point of] {noun:harm} [[that would be] dealt to {target:guarded}|to {target:guarded}]")
@rule("harm done", "{noun:harm} [that] {target:guarded} [would] (take|receive|suffer)")
def _harm(parse: Parse, noun: str, target: Who | Cards = THE_ACTOR) -> Shield | None:
    return None if isinstance(target, Cards) and noun[0] in "+-" else Shield(target, noun, None)


@rule("harm done", "{counter} [that] {target:player} [would] lose", "{counter} loss", "loss of {counter}")
def _loss(parse: Parse, counter: str, target: Who = THE_ACTOR) -> Shield | None:
    return Shield(target, f"-{counter}", None) if counter in parse.vocabulary.counters else None


@rule("action", "(prevent|ignore|negate) the next [instance of] {shield:harm done}")
def _prevent_once(parse: Parse, shield: Shield) -> Effect:
    return replace(shield, once=True)


@rule("action", "(prevent|ignore|negate|block) (the next {amount:count}|all) {shield:harm done}")
def _prevent(parse: Parse, shield: Shield, amount: Amount | None = None) -> Effect:
    return replace(shield, amount=amount)
