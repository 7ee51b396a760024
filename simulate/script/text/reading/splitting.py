"""Cuts a text's words into sentences, keeping the options of a choice together."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from operator import itemgetter

from evenhand.simulate.script.text.reading.tokens import BULLET, LINE, Token, stems_of

GAP = re.compile(r"(\n|\\n|<br */?>)\s*(\n|\\n|<br */?>)|[-_—–─=]{3}|<hr|<p>|•")
CHOOSING = (*stems_of("choose pick"),)
#: After a comma, these start a sentence of their own.
FRESH_STARTS = [
    stems_of(words)
    for words in ("if you do", "if they do", "otherwise", "if not", "if you can not", "if heads", "if tails", "if so")
]


@dataclass(frozen=True)
class Sentence:
    tokens: tuple[Token, ...]
    starts_line: bool
    #: Ended by a line break alone, which may be no more than the edge of the card.
    open_ended: bool
    after_semicolon: bool = False
    #: It is below a heading that has a line of its own.
    in_a_block: bool = False

    @property
    def stems(self) -> tuple[str, ...]:
        return tuple(token.stem for token in self.tokens)

    def __add__(self, later: "Sentence") -> "Sentence":
        return replace(self, tokens=self.tokens + later.tokens, open_ended=later.open_ended)


def sentences_of(tokens: Sequence[Token]) -> list[Sentence]:
    found: list[Sentence] = []
    for line, starts_line, in_a_block in _paragraphs(tokens):
        words, stop = list[Token](), ""
        for at, token in enumerate(line):
            after = tuple(later.stem for later in line[at + 1 : at + 5]) if token.stem in ".;," else ()
            choosing = token.stem in (".", ";", BULLET) and _offers_options(words)
            if token.stem in ".;" and after[:1] == ("or",):
                words.append(token._replace(stem=";" if choosing else ","))
            elif token.stem == "." and choosing and after[:1] == (BULLET,):
                continue
            elif token.stem in (";", BULLET) and choosing:
                words.append(token)
            elif token.stem in (".", ";", BULLET) or (token.stem == "," and _starts_afresh(after)):
                if words:
                    found.append(Sentence(tuple(words), starts_line, False, stop == ";", in_a_block))
                words, starts_line, stop = [], token.stem == BULLET or (starts_line and not words), token.stem
            else:
                words.append(token)
        if words:
            found.append(Sentence(tuple(words), starts_line, True, stop == ";", in_a_block))
    return found


def _paragraphs(tokens: Sequence[Token]) -> Iterator[tuple[list[Token], bool, bool]]:
    """Each line, whether it starts afresh, and whether it is in a block, where only another heading does."""
    is_under_a_heading = False
    ends = {token.start for token, after in pairwise(tokens) if token.stem == ":" and after.stem == LINE}
    for line in _lines(tokens):
        colon = next((at for at, token in enumerate(line) if token.stem == ":"), None)
        goes_on = line[0].stem == "also" or (is_under_a_heading and colon is None)
        if colon is not None:
            is_under_a_heading = line[colon].start in ends and not _awaits_options(line[: colon + 1])
        yield _with_bullets(line), not goes_on, is_under_a_heading


def by_paragraphs(sentences: list[Sentence], text: str) -> list[Sentence]:
    """Where lines break at the card's edge, one ends with its sentence by chance. A gap or a rule is still meant."""
    later = (
        replace(one, starts_line=bool(GAP.search(text, before.tokens[-1].end, one.tokens[0].start)))
        for before, one in pairwise(sentences)
    )
    return [*sentences[:1], *later]


def has_a_wide_or(sentences: Sequence[Sentence], text: str) -> bool:
    """Whether an "or" that stands out, in capitals or after a stop, has more sentences beside it that it may part."""
    for at, sentence in enumerate(sentences):
        ors = [token for token in sentence.tokens[1:] if token.stem == "or" and not _offers_options(sentence.tokens)]
        follows_a_stop = any(re.search(r"(?:[.\n]|\\n)\W*$", text[: token.start]) for token in ors)
        is_loud = not text.isupper() and any(text[token.start : token.end] == "OR" for token in ors)
        shares_its_line = not all(one.starts_line for one in sentences[at : at + 2])
        if (is_loud or follows_a_stop) and shares_its_line and len(sentences) > 1:
            return True
    return False


def _with_bullets(line: list[Token]) -> list[Token]:
    """After "choose one:", numbers or letters that count off the options are bullets, and so is one lone full stop."""
    first = next((at + 1 for at in range(2, len(line)) if line[at].stem == ":" and _awaits_options(line[: at + 1])), 0)
    if not first:
        return line
    options = _counted_off(line[first:])
    stops = [at for at, token in enumerate(options[:-1]) if token.stem == "."]
    if len(stops) == 1 and not any(token.stem in (";", BULLET, "or", "/") for token in options):
        options[stops[0]] = options[stops[0]]._replace(stem=BULLET)
    return line[:first] + options


def _counted_off(tokens: list[Token]) -> list[Token]:
    for labels in ("12345678", "abcdefgh"):
        found, at = list[Token](), 0
        for label in labels:
            marks = (
                n for n in range(at, len(tokens) - 2) if tokens[n].stem == label and tokens[n + 1].stem in (")", ".")
            )
            if (mark := next(marks, None)) is None or (label == labels[0] and mark > 0):
                break
            found += [*_trimmed(tokens[at:mark]), tokens[mark]._replace(stem=BULLET, value=None)]
            at = mark + 2
        if sum(token.stem == BULLET for token in found) > 1:
            return found + tokens[at:]
    return tokens


def _starts_afresh(stems: tuple[str, ...]) -> bool:
    is_a_face = stems[:1] == ("on",) and any(stem.isdecimal() for stem in stems[1 : 3 if "a" in stems[1:2] else 2])
    is_a_row = len(stems) > 3 and stems[1] == "-" and (stems[0] + stems[2]).isdecimal() and stems[3] not in (",", "or")
    return is_a_face or is_a_row or any(stems[: len(start)] == start for start in FRESH_STARTS)


def _offers_options(words: Sequence[Token]) -> bool:
    return any(
        word.stem == "either"
        or (word.stem in CHOOSING and later.value is not None and _only_leads_in(_after_both(words[at + 2 :])[:1]))
        for at, (word, later) in enumerate(pairwise(words))
    )


def _only_leads_in(words: Sequence[Token]) -> bool:
    return all(word.stem in (":", ",", ".", "of", "the", "following", BULLET) for word in words)


def _after_both(words: Sequence[Token]) -> Sequence[Token]:
    return words[2:] if [word.stem for word in words[:2]] == ["or", "both"] else words


def _awaits_options(line: Sequence[Token]) -> bool:
    """Whether it ends in "choose one:"."""
    at = max((at for at, token in enumerate(line[:-1]) if token.stem in CHOOSING), default=None)
    return at is not None and line[at + 1].value is not None and _only_leads_in(_after_both(line[at + 2 :]))


def _lines(tokens: Sequence[Token]) -> list[list[Token]]:
    broken: list[list[Token]] = [[]]
    for token in tokens:
        broken.append([]) if token.stem == LINE else broken[-1].append(token)
    lines: list[list[Token]] = []
    listing, bulleted = False, False
    for line in _as_a_choice(list(filter(None, broken))):
        if lines and not listing and _awaits_options(lines[-1]):
            listing, bulleted = True, line[0].stem == BULLET
            lines[-1] = _trimmed(lines[-1])
        listing = listing and (line[0].stem in (BULLET, "or") or not bulleted)
        if listing:
            line = (
                line[2:]
                if len(line) > 2 and line[0].stem in "12345678abcdefgh" and line[1].stem in (")", ".")
                else line
            )
            option = [token._replace(stem="then") if token.stem == "." else token for token in _trimmed(line)]
            lines[-1] += [line[0]._replace(stem=BULLET), *option] if option else []
        elif lines and (lines[-1][-1].stem in (",", ":", "and", "or") or line[0].stem == "or"):
            lines[-1] += line
        else:
            lines.append(line)
    return lines


def _as_a_choice(lines: list[list[Token]]) -> list[list[Token]]:
    """An "or" on a line of its own parts all that is above it from all that is below."""
    is_or = [[token.stem for token in line if token.stem not in ("-", ":", BULLET)] == ["or"] for line in lines]
    parts = [list(part) for is_a_bar, part in groupby(zip(lines, is_or, strict=True), itemgetter(1)) if not is_a_bar]
    if len(parts) < 2 or any(token.stem == ":" for part in parts for line, _ in part for token in line):
        return lines
    first = lines[0][0]._replace(end=lines[0][0].start, value=None, inflected=False, icon=False)
    stop, lead = first._replace(stem="."), [first._replace(stem=CHOOSING[0]), first._replace(stem="1", value=1)]
    return [lead, *([token for line, _ in part for token in (*_trimmed(line), stop)] for part in parts)]


def _trimmed(line: list[Token]) -> list[Token]:
    edges = (BULLET, "or", ".", ";", ",", ":")
    kept = [at for at, token in enumerate(line) if token.stem not in edges]
    return line[kept[0] : kept[-1] + 1] if kept else []
