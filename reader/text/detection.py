"""Which language a text is in. A pack is consulted only once the detector or the hint points to it."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import pycld2

from reader.language.grammar import grammar_of
from reader.language.language import Language, open_language
from reader.options import languages
from reader.text.readability import STRESS_MARK, whole_words, words_of

HOME = "en"
SAMPLE_CHARACTERS = 5000
KNOWN_ZIPF = 2.5
COMMON_ZIPF = 4.5
# An English word this common may be a small word of another language only by chance: "in", "as", "do".
EVERYDAY_ZIPF = 5.5
# Text whose words are this common in English, on average, is English.
HOME_FIT_ZIPF = 4.3
# And below this it is hardly English, whatever the detector says.
FOREIGN_FIT_ZIPF = 2.8
# What a hint adds to its language's fit.
HINT_ZIPF = 0.5
# Fewer words than this prove nothing, and it takes that many to be sure against a hint.
SURE_WORDS = 5
PROOF_WORDS = 8
# A text that the detector is sure of may borrow one word in this many from a neighbour.
WORDS_PER_LOAN = 12
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ufdd0-\ufdef\ufffe\uffff\U00010000-\U0010ffff<>]")

Open = Callable[[str], Language]


class Found(NamedTuple):
    code: str
    name: str = "this language"


UNKNOWN = Found("und", "another language")


def _is_home(words: list[str], reliable: bool, guess: str, home: Language) -> bool:
    """The detector needs a few words, so text that it is unsure of is judged by how many of its words we know."""
    if guess == HOME or (guess == "un" and not words):
        return True
    zipfs = [home.index.word(word).zipf for word in words]
    known = sum(zipf >= KNOWN_ZIPF for zipf in zipfs)
    common = sum(zipf >= COMMON_ZIPF for zipf in zipfs)
    return known >= 0.9 * len(words) and (common >= 0.6 * len(words) or not reliable or len(words) < SURE_WORDS)


def _fit(language: Language, words: list[str]) -> float:
    """The mean Zipf of the words: about 5.5 in their own language, and about 3 in another."""
    return sum(language.index.word(word).zipf for word in words) / max(len(words), 1)


def _candidates(words: list[str], guess: str, hint: str | None, home: Language) -> list[str]:
    """The packs that something points to: the hint, the detector, or one of their own small words."""
    found = []
    foreign = _fit(home, words) < FOREIGN_FIT_ZIPF and len(words) >= SURE_WORDS
    telling = {word for word in words if foreign or home.index.word(word).zipf < EVERYDAY_ZIPF}
    for code in languages():
        grammar = grammar_of(code)
        spelled = grammar.spelling.syllable and grammar.spelling.syllable.search(" ".join(words))
        near = guess in grammar.neighbours or guess == "un"
        small = any(word in grammar.glue or word in grammar.marks or word in grammar.spelling.links for word in telling)
        if code != HOME and (code in (hint, guess) or small or (near and spelled)):
            found.append(code)
    return found


def _proved(language: Language, words: list[str], guess: str, hint: str | None) -> Found | None:
    """The pack that fits best may still be only a neighbour of the text's language. None if nothing is proved."""
    grammar, code = language.grammar, language.code
    strangers = Counter(
        UNKNOWN.code if grammar.foreign_spelling.search(w) else language.index.stranger(w) for w in words
    )
    del strangers[None]
    warned = hint in grammar.neighbours
    if strangers.total() > (len(words) // WORDS_PER_LOAN if guess == code and not warned else 0):
        neighbour = hint if warned else strangers.most_common(1)[0][0]
        return Found(neighbour) if neighbour and neighbour != UNKNOWN.code and guess == code else None
    known = sum(language.index.word(word).zipf > 0 for word in words)
    if warned:
        proved = guess == code and len(words) >= PROOF_WORDS and known >= 0.9 * len(words)
    elif code in (guess, hint):
        proved = known >= (0.5 if guess == code else 0.65) * len(words)
    else:
        proved = len(words) >= SURE_WORDS and known >= 0.8 * len(words)
    return Found(code) if proved else None


def detect(text: str, hint: str | None, open_pack: Open) -> Found:
    """`hint` is the page's language or, for a sentence, its paragraph's."""
    text = whole_words(text[:SAMPLE_CHARACTERS]).replace(STRESS_MARK, "")
    every = [word for word in words_of(text) if word.isalpha()]
    plain = [word.lower() for word in every if not word.istitle()]
    reliable, _, guesses = pycld2.detect(_UNPRINTABLE.sub(" ", text), bestEffort=True)
    name, guess = guesses[0][:2]
    home = open_pack(HOME)
    at_home = _is_home(plain, reliable, guess, home)
    # Names say little about a language, unless they are all that there is.
    words = [word.lower() for at, word in enumerate(every) if word.islower() or at == 0 or len(plain) < 2]
    words = words if len(words) > len(plain) / 2 else plain
    unknown = sum(not home.index.word(word).zipf for word in words)
    fits = not words or (_fit(home, list(set(words))) >= HOME_FIT_ZIPF and unknown < 2)
    if at_home and fits and (hint == HOME or hint not in languages()):
        return Found(HOME)
    packs = [open_pack(code) for code in _candidates(words, HOME if at_home else guess, hint, home)]
    best = max([home, *packs], key=lambda pack: _fit(pack, words) + HINT_ZIPF * (pack.code == hint))
    if best is not home:
        if found := _proved(best, words, guess, hint):
            return found
        # It reads more like that language than like English, so English rules would mangle it.
        at_home = at_home and _fit(best, words) < _fit(home, words) + HINT_ZIPF
    if at_home:
        return Found(HOME)
    return UNKNOWN if guess == "un" or guess in languages() else Found(guess, name.replace("_", " ").title())


def primary(language: str | None) -> str | None:
    """The language without its region: "pt" for "pt-BR"."""
    return re.split("[-_]", language)[0].lower() if language else None


opened = cache(open_language)


def language_of(text: str, hint: str | None = None) -> str:
    """The code that `Simplifier` would give this paragraph. It loads no model and no parser."""
    return detect(text, primary(hint), opened).code
