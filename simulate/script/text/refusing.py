"""The error for texts that cannot be played: each sentence, its cards, and a method to paste."""

import keyword
import re
from collections.abc import Iterable, Iterator, Sequence

from evenhand.simulate.base.errors import InputError
from evenhand.simulate.base.words import joined, plural
from evenhand.simulate.script.text.hints import conventions_for, headings_for, spellings_for
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.reading.reader import Reader, Refusal, shape_of
from evenhand.simulate.script.text.reading.tokens import Token, stems_of
from evenhand.simulate.script.text.saying import said

MOST_CARDS_NAMED = 6
#: A hint reads its text again in many ways.
MOST_HINTED = 60
#: The words that lead to each kind of mark, and the kind of thing that must follow them.
LEADS = (
    ("event", "happening", ("when", "whenever")),
    ("condition", "condition", ("if", "unless", "while", "as long as")),
    ("amount", "tally", ("for each", "for every", "equal to the number of", "equal to")),
)
NAMED_KINDS = ("counter", "column", "zone", "kind of card", "player", "keyword", "action", "selection")
RETURNS = {"phrase": "None", "event": "None", "condition": "bool", "amount": "int"}


class TextError(InputError):
    """Its one problem lists every sentence, however many there are."""


def refuse(reader: Reader, texts: Iterable[tuple[str, str]]) -> None:
    """Raise an error if any of these texts, each given after its card's name, has a sentence without one reading."""
    alike: dict[tuple[str, ...], tuple[Refusal, str, dict[str, None]]] = {}
    for card, text in texts:
        for refusal in reader.read(text, card).refusals:
            key = shape_of(refusal.tokens) or (text,)
            alike.setdefault(key, (refusal, text, {}))[2][card] = None
    if not alike:
        return
    parts = [f"{plural(len(alike), 'sentence')} of printed text cannot be played without a guess."]
    for refusal, text, cards in sorted(alike.values(), key=lambda found: -len(found[2])):
        lines = [f'"{refusal.sentence}" ({joined(cards, MOST_CARDS_NAMED)})', *_explained(reader, refusal, text)]
        if len(parts) <= MOST_HINTED:
            hints = [*spellings_for(reader, refusal, text), *conventions_for(reader, refusal, text, next(iter(cards)))]
            # They are the likelier cure, so they come before a method to paste.
            at = len(lines) if refusal.readings else 2
            lines[at:at] = hints
        parts.append("\n  ".join(lines))
    parts.append("To play without a sentence for now, list it under ignore_text in study.toml.")
    raise TextError("\n\n".join(parts))


def _explained(reader: Reader, refusal: Refusal, text: str) -> list[str]:
    if refusal.readings:
        lines = ["It can be read in more than one way. Reword it, or make two sentences of it."]
        for lead, reading in zip(("Either:", "Or:"), refusal.readings, strict=False):
            lines += [lead, *(f"  {line}" for line in said(reading, reader.vocabulary))]
        return lines
    lines = [f"{refusal.reason[0].upper()}{refusal.reason[1:]}." if refusal.reason else "It is not understood."]
    if not refusal.tokens:
        return lines
    icons = dict.fromkeys(text[token.start : token.end] for token in refusal.tokens if _is_unnamed(reader, token, text))
    if icons:
        lines.append(
            f'If {joined(icons)} is an icon, name it in the study: icons = {{ "{next(iter(icons))}" = "gold" }}'
        )
    lines += _icons_for_nothing(reader, refusal.tokens, text)
    if heading := headings_for(reader, refusal, text):
        return [*lines, *heading]
    kind, tokens = _unknown_part(reader, refusal.tokens)
    if not any(token.stem.isalpha() and not token.icon for token in tokens):
        return lines
    if ban := _permission_for(reader, refusal.tokens[: refusal.tokens.index(tokens[0])], tokens, text):
        return [*lines, "Reword it, or add this to the game's class, and ask it in your rules:", *ban]
    return [
        *lines,
        "Reword it, or add this to the game's class:",
        *(f"  {line}" for line in method_for(reader, kind, tokens, text)),
        *(_keyword_for(tokens, text) if tokens == refusal.tokens else ()),
    ]


def _icons_for_nothing(reader: Reader, tokens: Sequence[Token], text: str) -> Iterator[str]:
    for typed in dict.fromkeys(text[token.start : token.end] for token in tokens if token.icon):
        words = reader.cleaner.icons.get(typed.casefold(), "")
        named = reader.cleaner.tokens(words)
        if named and not any(_reads_as(reader, kind, named) for kind in NAMED_KINDS):
            field = "_".join(words.lower().split())
            yield (
                f'{typed} stands for "{words}", which is no counter, pile or label. '
                f"If it is a counter, add this to {reader.vocabulary.player_class}: {field}: int = 0"
            )


def _keyword_for(tokens: Sequence[Token], text: str) -> list[str]:
    """For a sentence of a word or two, with a number after them or not."""
    is_numbered = tokens[-1].value is not None
    words = [text[token.start : token.end] for token in tokens[: len(tokens) - is_numbered]]
    if not 0 < len(words) <= 2 or not all(word.isascii() and word.isalpha() for word in words):
        return []
    name = " ".join(words)
    return [
        f'Or, if the card has it and your rules ask with card.{"keyword" if is_numbered else "has"}("{name}"):',
        f'  {"_".join(words).lower()}_keyword = keyword("{name}{" {n}" * is_numbered}")',
    ]


def _is_unnamed(reader: Reader, token: Token, text: str) -> bool:
    typed = text[token.start : token.end]
    drawn = token.icon or (len(typed) == 1 and not typed.isalnum() and typed not in ".,;:+-/'’()[]{}−–—•?")
    return drawn and typed.casefold() not in reader.cleaner.icons and not _reads_as(reader, "counter", [token])


def _reads_as(reader: Reader, kind: str, tokens: Sequence[Token]) -> bool:
    return bool(Parse(reader.loose_grammar, tokens).whole(kind))


def _unknown_part(reader: Reader, tokens: tuple[Token, ...]) -> tuple[str, tuple[Token, ...]]:
    """The smallest part for which a method would make the sentence understood, as far as can be told."""
    stems = tuple(token.stem for token in tokens)
    for mark, kind, leads in LEADS:
        for lead in map(stems_of, leads):
            at = next((at for at in range(len(stems)) if stems[at : at + len(lead)] == lead), None)
            if at is None:
                continue
            end = next((end for end in range(at, len(stems)) if stems[end] in ",:"), len(stems))
            part, rest = tokens[at + len(lead) : end], tokens[:at] or tokens[end + 1 :]
            if part and not _reads_as(reader, kind, part) and not _reads_as(reader, "amount", part):
                return "event" if mark == "condition" and "would" in stems[at:end] else mark, part
            if rest and lead[0] != "equal" and not reader.parsed(rest):
                return _unknown_part(reader, rest)
    for at, stem in enumerate(stems):
        if stem in (",", ":", "and", "then") and 0 < at < len(stems) - 1:
            if reader.parsed(tokens[:at]) or _reads_as(reader, "opener", tokens[:at]):
                return _unknown_part(reader, tokens[at + 1 + (stems[at + 1] in ("then", "and")) :] or tokens[at + 1 :])
            if reader.parsed(tokens[at + 1 :]):
                return _unknown_part(reader, tokens[: at - (stems[at - 1] == ",")] or tokens[:at])
    after_subject = max((end for end, _, _ in Parse(reader.grammar, tokens).find("player", 0)), default=0)
    after_subject += stems[after_subject : after_subject + 1] == ("may",)
    return "phrase", tokens[after_subject:] or tokens


def _counts(tokens: Sequence[Token], at: int, text: str) -> bool:
    """The "one" of "the opposite one" does not, nor does a row of icons."""
    typed = text[tokens[at].start : tokens[at].end].lower()
    return typed.replace(",", "").isalnum() and not (typed == "one" and at == len(tokens) - 1)


def _permission_for(reader: Reader, before: Sequence[Token], tokens: Sequence[Token], text: str) -> list[str]:
    """For "can't" and a few plain words."""
    stems = [token.stem for token in tokens]
    at = next((at for at in range(len(stems)) if stems[at : at + 2] == ["can", "not"]), len(stems))
    parse = Parse(reader.grammar, tokens)
    end = next((end for end in range(at + 2, len(stems)) if parse.find("rider", end)), len(stems))
    cards = next((n for n in range(at + 3, end) if _reads_as(reader, "test", tokens[n:end])), end)
    deed = [text[token.start : token.end].lower() for token in tokens[at + 2 : cards]]
    if not deed or not all(word.isascii() and word.isalpha() for word in deed):
        return []
    lead = [*before, *tokens[:at]]
    if any(_reads_as(reader, "player", lead[first:]) for first in range(len(lead))):
        pattern = f"you can {' '.join(deed)}" + " {cards}" * (cards < end)
        parameters = f"me: {reader.vocabulary.player_class}" + ", card: Card" * (cards < end)
    elif cards == end and (at == 0 or _reads_as(reader, "group", tokens[:at])):
        pattern, parameters = f"{{card}} can {' '.join(deed)}", "card: Card"
    else:
        return []
    name = "_".join(["can", *deed[:3]])
    return [f'  @permission("{pattern}")', f"  def {name}(self, {parameters}) -> bool:", "      return True"]


def method_for(reader: Reader, kind: str, tokens: Sequence[Token], text: str) -> list[str]:
    """A marked method whose pattern matches these words, with slots for their numbers and their player."""
    parse, free = Parse(reader.grammar, tokens), ["n"] if kind == "event" else ["n", "m"]
    pieces, slots, at, last = list[str](), list[str](), 0, -1
    while at < len(tokens):
        token = tokens[at]
        player = max((end for end, who, _ in parse.find("player", at) if who.among != "self"), default=at)
        slot = "player" if kind == "phrase" and player > at + 1 and "player" not in slots else ""
        if not slot and token.value is not None and free and len(tokens) > 1 and _counts(tokens, at, text):
            slot = free.pop(0)
        if slot:
            slots.append(slot)
        if slot or token.start != last:
            typed = f"{{{slot}}}" if slot else text[token.start : token.end].replace("{", "[").replace("}", "]")
            joins = at > 0 and token.start == tokens[at - 1].end
            pieces.append(typed if joins else f" {typed}")
        last, at = token.start, player if slot == "player" else at + 1
    pattern = "".join(pieces).strip().lower().replace("\\", "\\\\").replace('"', '\\"')
    name = "_".join(re.findall(r"[a-z]+", re.sub(r"\{\w+\}|\b(a|an|the|to|of|you|your)\b", "", pattern))[:3]) or kind
    taken = {
        *reader.vocabulary.counters,
        *(own.name for own in reader.vocabulary.wordings),
        "play",
        "roll",
        "win",
        "pick",
    }
    name += f"_{kind}" * (keyword.iskeyword(name) or name in taken or "_" not in name)
    player_class = reader.vocabulary.player_class
    parameters = "".join(f", {slot}: {player_class if slot == 'player' else 'int'}" for slot in slots)
    body = {"event": '"""Call this where it happens."""', "phrase": "..."}.get(kind, "return ...")
    return [
        f'@{kind}("{pattern}")',
        f"def {name}(self, me: {player_class}{parameters}) -> {RETURNS[kind]}:",
        f"    {body}",
    ]
