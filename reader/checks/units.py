"""Reduce a text to the units that carry its meaning: exact items, marks of force, and content words."""

from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from reader.language.language import Language
from reader.language.parser import Token


class Kind(Enum):
    EXACT = "a number, name or symbol"
    MARK = "a word of force"
    CONTENT = "a word"


@dataclass(frozen=True, slots=True)
class Unit:
    kind: Kind
    name: str
    keys: frozenset[str]
    first: int  # Token indices, inclusive.
    last: int

    def matches(self, other: "Unit") -> bool:
        return not self.keys.isdisjoint(other.keys)


_SMALL_TAGS = frozenset(("ADP", "AUX", "CCONJ", "DET", "PART", "PRON"))
_PUNCTUATION = frozenset(".,;:!?()\"'“”‘’-–—…")


def _mark_at(language: Language, words: list[str], start: int) -> tuple[int, list[str]]:
    """The length and the marks of the longest phrase of force that starts here."""
    best: tuple[int, list[str]] = (0, [])
    lemmas = language.index.word(words[start]).lemmas
    if language.grammar.marks.keys().isdisjoint(lemmas):
        return best
    for lemma in sorted(lemmas, key=lambda lemma: lemma != words[start]):
        for phrase, marks in language.grammar.marks.get(lemma, ()):
            # One-word marks are exact: "could" is not "can", and "willing" is not "will".
            if len(phrase) == 1 and lemma != words[start] and len(lemma) < 6:
                continue
            if best[0] < len(phrase) <= len(words) - start and all(
                wanted in language.index.word(word).lemmas for wanted, word in zip(phrase, words[start:], strict=False)
            ):
                best = (len(phrase), marks)
    return best


def _units(language: Language, words: list[str], exact: list[bool]) -> list[Unit]:
    grammar, units, at = language.grammar, [], 0
    while at < len(words):
        word = words[at]
        length, marks = (0, []) if exact[at] else _mark_at(language, words, at)
        units += [Unit(Kind.MARK, mark, frozenset([mark]), at, at + length - 1) for mark in marks]
        if length or word in _PUNCTUATION or word in grammar.spelling.quotation_marks:
            pass
        elif exact[at] or not word.replace("'", "").replace("-", "").isalpha() or word in grammar.numbers:
            units.append(Unit(Kind.EXACT, word, frozenset([word]), at, at))
        elif word in grammar.glue:
            pass
        elif grammar.universal:
            # Another ending may mean another role, so only the same form is the same word.
            units.append(Unit(Kind.CONTENT, word, frozenset([grammar.plain_shape(word)]), at, at))
        elif (entry := language.index.word(word)).lemmas.isdisjoint(grammar.auxiliaries):
            units.append(Unit(Kind.CONTENT, word, entry.lemmas | entry.stems, at, at))
        at += length or 1
    return units


def opens_sentence(tokens: list[Token], at: int) -> bool:
    before = at - 1
    while before >= 0 and tokens[before].text in "\"'“”‘’()«»„":
        before -= 1
    return before < 0 or tokens[before].text in ".!?:" or tokens[at - 1].text in '"“‘«„'


def is_name(language: Language, tokens: list[Token], at: int) -> bool:
    token = tokens[at]
    if token.text.islower() or token.text == "I" or not token.text[0].isalpha():
        return False
    # Many languages have words of one letter.
    word = token.text == "A" or (len(token.text) == 1 and token.tag in _SMALL_TAGS)
    if not opens_sentence(tokens, at) or (token.text.isupper() and not word and len(token.text) < 6):
        return True
    # A capital says nothing at the start of a sentence.
    if language.grammar.part_of_speech(token) != "name" or token.lower in language.grammar.glue:
        return False
    follows = at + 1 < len(tokens) and tokens[at + 1].text[0].isupper()
    return follows or not language.index.senses(token.lower) and token.lower not in language.grammar.marks


def units_of(language: Language, tokens: list[Token], names: frozenset[str] | None = None) -> list[Unit]:
    """For a rewrite, `names` are the source's: any other capitalised word is judged as a plain word."""
    exact = [
        is_name(language, tokens, at) if names is None else token.text in names and _still_name(language, tokens, at)
        for at, token in enumerate(tokens)
    ]
    return _units(language, [token.lower for token in tokens], exact)


def _still_name(language: Language, tokens: list[Token], at: int) -> bool:
    """ "The" opens many titles, and many more sentences."""
    return not (tokens[at].lower in language.grammar.glue and opens_sentence(tokens, at))


@lru_cache(maxsize=2000)
def phrase_units(language: Language, phrase: str) -> list[Unit]:
    words = language.token.findall(phrase.lower())
    return _units(language, words, [False] * len(words))
