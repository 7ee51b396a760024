"""Reads a text under one game's vocabulary."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from evenhand.simulate.script.text.conventions import settled
from evenhand.simulate.script.text.grammar.rules import BUILT_IN
from evenhand.simulate.script.text.loose.own_words import variant_rules
from evenhand.simulate.script.text.loose.rules import LOOSE
from evenhand.simulate.script.text.loose.synonyms import Synonyms
from evenhand.simulate.script.text.own.methods import own_rules
from evenhand.simulate.script.text.reading.binding import bound
from evenhand.simulate.script.text.reading.brackets import rules_in_brackets
from evenhand.simulate.script.text.reading.doubts import second_meaning
from evenhand.simulate.script.text.reading.finishing import doubt_in_bans, doubt_in_harms, left_open, with_finds_taken
from evenhand.simulate.script.text.reading.flavour import flavour_in
from evenhand.simulate.script.text.reading.joining import joined, may_fall_under, may_outdo
from evenhand.simulate.script.text.reading.parsing import Grammar, Parse, Rules
from evenhand.simulate.script.text.reading.pronouns import Dangling, Unclear
from evenhand.simulate.script.text.reading.splitting import Sentence, by_paragraphs, has_a_wide_or, sentences_of
from evenhand.simulate.script.text.reading.tokens import Cleaner, Token
from evenhand.simulate.script.text.tree import NOTHING, Effect, in_order, replace
from evenhand.simulate.script.text.vocabulary import Vocabulary

MOST_CHARACTERS = 2_000
MOST_WORDS = 90
MOST_WRAPPED_LINES = 6
PICKING = re.compile(r"keep|choose|pick|select|target")
STANDING_OUT_OR = re.compile(r"O[Rr]\b|[.\n]\W*or\b")
SEARCHING = re.compile(r"search|through")
BANNING = re.compile(r"not|n['’]?t\b|unable|prevent|stop|forbid")
#: What designers type in a cell to say that a card has no text.
BLANKS = ("-", "–", "—", "none", "n/a", "no effect", "no ability")


@dataclass(frozen=True)
class Refusal:
    """A sentence that has no reading, or more than one."""

    sentence: str
    tokens: tuple[Token, ...] = ()
    #: Why it cannot be played, if its words were understood.
    reason: str = ""
    readings: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class Reading:
    text: str
    effect: Effect = NOTHING
    refusals: tuple[Refusal, ...] = ()
    ignored: tuple[str, ...] = ()
    #: What is skipped as no rule: reminders in brackets, and flavour.
    reminders: tuple[str, ...] = ()


class Reader:
    def __init__(self, vocabulary: Vocabulary, ignore: Iterable[str] = ()) -> None:
        self.vocabulary = vocabulary
        self.cleaner = Cleaner(vocabulary.icons)
        self._own_rules = own_rules(vocabulary, self.cleaner)
        self.grammar = Grammar(vocabulary, BUILT_IN, self._own_rules)
        self._reach = vocabulary.convention("later sentences")
        ignored = [one for text in ignore for one in sentences_of(self.cleaner.tokens(text))]
        self._ignore = {one.stems for one in ignored}
        self._ignored_shapes = {shape_of(one.tokens) for one in ignored}
        self._parsed: dict[tuple[tuple[tuple[str, bool, bool], ...], bool], list[Effect]] = {}
        self._read: dict[tuple[str, str, bool], Reading] = {}

    @cached_property
    def loose_grammar(self) -> Grammar:
        return Grammar(self.vocabulary, BUILT_IN, self._own_rules, LOOSE, self._variant_rules)

    @cached_property
    def _terse_grammar(self) -> Grammar:
        built_in, loose = _terse_rules()
        own, variants = (rules.with_optional("the") for rules in (self._own_rules, self._variant_rules))
        return Grammar(self.vocabulary, built_in, own, loose, variants)

    @cached_property
    def _variant_rules(self) -> Rules:
        return variant_rules(self.vocabulary, self.cleaner)

    @cached_property
    def _synonyms(self) -> Synonyms:
        return Synonyms(self.vocabulary)

    def read(self, text: str, name: str = "") -> Reading:
        """In the plain grammar if it can be, and else in the loose one."""
        plainly = self.read_plainly(text, name)
        return self._with_its_name(text, name, True) if plainly.refusals else plainly

    def read_plainly(self, text: str, name: str = "") -> Reading:
        return self._with_its_name(text, name, False)

    def _with_its_name(self, text: str, name: str, loosely: bool) -> Reading:
        """A card's own name stands for "this", where the text makes no sense otherwise."""
        if (text, "", loosely) not in self._read:
            self._read[text, "", loosely] = self._read_afresh(text, "", loosely)
        unnamed = self._read[text, "", loosely]
        if not (unnamed.refusals or loosely) or not name or name.replace("’", "'") not in text.replace("’", "'"):
            return unnamed
        if (text, name, loosely) not in self._read:
            both = unnamed, self._read_afresh(text, name, loosely)
            # Read loosely, a name with no article may be any card of that name. On that card, it is this one.
            self._read[text, name, loosely] = min(both[:: -1 if loosely else 1], key=lambda one: len(one.refusals))
        return self._read[text, name, loosely]

    def parsed(self, tokens: tuple[Token, ...], loosely: bool = True) -> list[Effect]:
        """Each reading of one sentence, with its pronouns still in it."""
        return self._readings(tokens, False) or (self._readings(tokens, True) if loosely else [])

    def _readings(self, tokens: tuple[Token, ...], loosely: bool) -> list[Effect]:
        key = tuple((token.stem, token.inflected, token.icon) for token in tokens), loosely
        if key not in self._parsed and len(tokens) <= MOST_WORDS:
            found = self._loose_readings(tokens) if loosely else Parse(self.grammar, tokens).whole("sentence")
            self._parsed[key] = settled(found, self.vocabulary)
        return self._parsed.get(key, [])

    def _loose_readings(self, tokens: tuple[Token, ...]) -> list[Effect]:
        """Each liberty is taken only where there is no reading without it."""
        found, plainer = Parse(self.loose_grammar, tokens).whole("sentence"), tokens
        if not found and (plainer := self._synonyms.put_in(tokens)) != tokens:
            found = Parse(self.loose_grammar, plainer).whole("sentence")
        return found or Parse(self._terse_grammar, plainer).whole("sentence")

    def _read_afresh(self, text: str, name: str, loosely: bool) -> Reading:
        if len(text) > MOST_CHARACTERS:
            return Reading(text, refusals=(Refusal(text[:60] + "...", reason="it is too long to be a card's text"),))
        if text.strip(" .\n").casefold() in BLANKS:
            return Reading(text)
        rules, skipped = text, list[str]()
        for start, end in flavour_in(text, self.cleaner, self.vocabulary) if loosely else ():
            if not any(self._makes_sense(one, True) for one in sentences_of(self.cleaner.tokens(text[start:end]))):
                rules = rules[:start] + "\n".ljust(end - start) + rules[end:]
                skipped.append(f"{' '.join(text[start:end].split())} (flavour)")
        sentences = self._sentences(rules, name, loosely)
        reminders = (*(self.cleaner.reminders(rules) if "(" in text or "[" in text else ()), *skipped)
        effect = self._read_at_once(sentences, loosely)
        found = self._read_in_turn(text, sentences, loosely) if effect is None else Reading(text, effect)
        words = self._all_words(text)
        if SEARCHING.search(words) and self.vocabulary.pile("hand") and not found.ignored:
            found = replace(found, effect=with_finds_taken(found.effect))
        reason = "" if found.refusals or found.ignored else self._doubt_in(found.effect, words, loosely)
        if not found.refusals and STANDING_OUT_OR.search(rules) and has_a_wide_or(sentences, rules):
            reason = 'its "or" may part one sentence, or all. Put it on a line of its own, or write "Choose one:"'
        found = Reading(text, refusals=(Refusal(" ".join(text.split()), reason=reason),)) if reason else found
        for rule in rules_in_brackets(rules, reminders, self.cleaner, self.vocabulary) if reminders else ():
            if all(map(self._is_ignored, sentences_of(self.cleaner.tokens(rule)))):
                found = replace(found, ignored=(*found.ignored, rule))
            else:
                reason = "it stands in brackets, as a reminder does, and may be a rule. Write it without them"
                found = replace(found, refusals=(*found.refusals, Refusal(rule, reason=reason)))
        return replace(found, reminders=reminders)

    def _all_words(self, text: str) -> str:
        """In small letters, with what its icons and keywords may stand for, each on a line of its own."""
        words = text.lower()
        for sign, meaning in self._meanings:
            words += f"\n{meaning}" * (sign in words)
        return words

    @cached_property
    def _meanings(self) -> list[tuple[str, str]]:
        """A keyword is known by the start of its longest word, which all of its forms have."""
        found = [(icon.lower(), words.lower()) for icon, words in self.vocabulary.icons]
        for own in self.vocabulary.wordings:
            for pattern in own.patterns if own.means else ():
                longest = max(re.findall(r"\w*", re.sub(r"\{\w+\}", "", pattern.lower())), key=len)
                found.append((longest[:3], (own.means or "").lower()))
        return found

    def _doubt_in(self, effect: Effect, words: str, loosely: bool) -> str:
        """Only a text with the right words is gone through again."""
        reason = second_meaning(effect, words, self.vocabulary)
        reason = reason or (left_open(effect) if loosely or PICKING.search(words) else "")
        reason = reason or (doubt_in_harms(effect, self.vocabulary) if loosely else "")
        return reason or (doubt_in_bans(effect, self.vocabulary) if BANNING.search(words) else "")

    def _read_in_turn(self, text: str, sentences: list[Sentence], loosely: bool) -> Reading:
        so_far: list[Effect] = []
        finished: Effect = NOTHING
        refusals, ignored = list[Refusal](), list[str]()
        after_a_gap = False
        for sentence in sentences:
            words = " ".join(text[min(token.start for token in sentence.tokens) : _end(sentence, text)].split())
            if self._is_ignored(sentence):
                ignored.append(words)
                after_a_gap = True
                continue
            found, reason = self._fitting(self.parsed(sentence.tokens, loosely), so_far, sentence, after_a_gap)
            if loosely and reason and not found:
                found = self._fitting(self._readings(sentence.tokens, True), so_far, sentence, after_a_gap)[0]
            if len(found) == 1:
                ((finished, so_far),) = found.items()
            elif not (refusals and reason.startswith("it depends")):
                refusals.append(Refusal(words, sentence.tokens, "" if found else reason, tuple(found)))
            after_a_gap = len(found) != 1
        return Reading(text, finished, tuple(refusals), tuple(ignored))

    def _fitting(
        self, readings: list[Effect], so_far: list[Effect], sentence: Sentence, after_a_gap: bool
    ) -> tuple[dict[Effect, list[Effect]], str]:
        """The finished tree and the sentences for each reading that can follow those so far, and why another cannot."""
        found, reason = dict[Effect, list[Effect]](), ""
        for effect in readings:
            try:
                # What leans on a sentence that was left out must not take hold of an earlier one.
                is_apart = after_a_gap and bound(effect)
                longer = [*so_far, effect] if is_apart else self._joined(so_far, effect, sentence)
                found[bound(in_order(*longer))] = longer
            except Unclear as fault:
                follows = after_a_gap and isinstance(fault, Dangling)
                reason = "it depends on a sentence before it that is not played" if follows else str(fault)
        return found, reason

    def _joined(self, so_far: list[Effect], effect: Effect, sentence: Sentence) -> list[Effect]:
        if so_far and sentence.tokens[-1].value is not None and may_outdo(so_far[-1], effect):
            raise Unclear('its number may be in the place of the one before, or on top of it. Add "instead" or "more"')
        if so_far and sentence.after_semicolon and may_fall_under(so_far[-1], effect):
            raise Unclear('the "if" before the semicolon may cover it, or not. Write "and" if it does, and else "."')
        return joined(so_far, effect, sentence.starts_line, "block" if sentence.in_a_block else self._reach)

    def _read_at_once(self, sentences: list[Sentence], loosely: bool) -> Effect | None:
        """Most texts have no doubt in them, and need not be bound again after each sentence."""
        so_far: list[Effect] = []
        try:
            for sentence in sentences:
                effects = self.parsed(sentence.tokens, loosely)
                if len(effects) != 1 or self._is_ignored(sentence):
                    return None
                so_far = self._joined(so_far, effects[0], sentence)
            return bound(in_order(*so_far))
        except Unclear:
            return None

    def _sentences(self, text: str, name: str, loosely: bool) -> list[Sentence]:
        """A line break ends a sentence, unless the words make sense only across it or go on in small letters."""
        pieces = sentences_of(_with_this(self.cleaner.tokens(text), text, name))
        found, is_wrapped = list[Sentence](), False
        while pieces:
            taken = 1
            for count in range(2, min(len(pieces), MOST_WRAPPED_LINES) + 1):
                if not pieces[count - 2].open_ended:
                    break
                whole = sum(pieces[1:count], pieces[0])
                goes_on = text[pieces[count - 1].tokens[0].start].islower()
                apart = all(
                    self._makes_sense(one, loosely) for one in (sum(pieces[1:taken], pieces[0]), *pieces[taken:count])
                )
                if (goes_on or not apart) and self._makes_sense(whole, loosely):
                    taken = count
            found.append(sum(pieces[1:taken], pieces[0]))
            is_wrapped |= taken > 1
            del pieces[:taken]
        return by_paragraphs(found, text) if is_wrapped else found

    def _makes_sense(self, sentence: Sentence, loosely: bool) -> bool:
        return self._is_ignored(sentence) or bool(self.parsed(sentence.tokens, loosely))

    def _is_ignored(self, sentence: Sentence) -> bool:
        """One that is not understood stays ignored when its numbers change."""
        if not self._ignore or sentence.stems in self._ignore:
            return bool(self._ignore)
        return shape_of(sentence.tokens) in self._ignored_shapes and not self.parsed(sentence.tokens, False)


@cache
def _terse_rules() -> tuple[Rules, Rules]:
    """A bare "card" may be any card, and not "the card" just spoken of."""
    return BUILT_IN.with_optional("the", but_in="one card"), LOOSE.with_optional("the")


def shape_of(tokens: Iterable[Token]) -> tuple[str, ...]:
    """What sentences have in common that differ only in their numbers."""
    return tuple("#" if token.value is not None or token.stem == "a" else token.stem for token in tokens)


def _mentions(name: str) -> re.Pattern[str]:
    spelt = re.sub("['’]", "['’]", re.escape(name))
    return re.compile(rf"(?:\b[Tt]he )?(?<!\w){spelt}(?!\w)")


def _with_this(tokens: list[Token], text: str, name: str) -> list[Token]:
    for match in _mentions(name).finditer(text) if name else ():
        places = [at for at, token in enumerate(tokens) if match.start() <= token.start < match.end()]
        # In a text that is given to another card, "this" is that card.
        is_quoted = len(re.findall('["“”]', text[: match.start()].lstrip('"“'))) % 2
        if places and not is_quoted:
            owner = [
                token for token in tokens[places[-1] : places[-1] + 1] if token.stem == "'s" and token.end > match.end()
            ]
            tokens[places[0] : places[-1] + 1] = [Token("this", *match.span()), *owner]
    return tokens


def _end(sentence: Sentence, text: str) -> int:
    end = max(token.end for token in sentence.tokens)
    end += text[end : end + 1] == "\ufe0f"
    return end + (text[end : end + 1] in (".", "!", ")"))


@lru_cache(maxsize=16)
def reader_of(vocabulary: Vocabulary, ignore: tuple[str, ...] = ()) -> Reader:
    return Reader(vocabulary, ignore)
