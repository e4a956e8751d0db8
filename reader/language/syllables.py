"""Break a written word into syllables, to help a reader sound it out."""

import re
from functools import cache
from itertools import pairwise

import pyphen

from reader.language.grammar import Spelling
from reader.language.language import Language

_VOWELS = re.compile(r"(?:qu|^y)?([aeiouyà-æè-ïò-öø-ü]+)")
_OPENING = re.compile(r"(?:[bcfgp]l|[bcdfgpt]r|[cpstw]h|qu|.)$")
_TWO_VOWELS = re.compile(
    r"(?<=[^cgst]i)[aou]|(?<=[^q]u)[aio]|(?<=e)[ao]|(?<=[aeiouy])ing|(?<=[aeo]y)[aeo]|(?<=i)e[nrst]|(?<=i)[ao]"
)


@cache
def _patterns(name: str) -> pyphen.Pyphen:
    return pyphen.Pyphen(lang=name, left=1, right=1)


def _regular_breaks(word: str, patterns: list[int], spelling: Spelling) -> list[int]:
    """Where spelling follows sound, each two vowels have one break: the patterns', or before the last consonant."""
    vowels = [found.span() for found in spelling.syllable.finditer(word)] if spelling.syllable else []
    return [
        next((at for at in patterns if after <= at <= before), max(after, before - 1))
        for (_, after), (before, _) in pairwise(vowels)
    ]


def _breaks(word: str, patterns: list[int], count: int) -> list[int]:
    """Hyphenation patterns leave out breaks that would look bad in print. The spoken count says how many."""
    groups = [found.span(1) for found in _VOWELS.finditer(word)]
    if len(groups) > count and re.search(r"[^aeiouy](?:e[sd]?|ues?)$", word):
        groups.pop()
    known: list[int] = []
    guessed: list[int] = []
    silent: list[int] = []
    for (first, after), (before, _) in pairwise(groups):
        if found := [at for at in patterns if after <= at <= before]:
            (silent if len(known) and word[first:after] == "e" else known).append(found[0])
        elif opening := _OPENING.search(word, after, before):
            guessed.append(opening.start() + (opening[0] == "x" or word[opening.start() - 1 : before] == "ck"))
    inside = [at for at in patterns if any(first < at < after for first, after in groups)]
    spare = [found.start() for found in _TWO_VOWELS.finditer(word)]
    return sorted(list(dict.fromkeys(known + silent + inside + guessed + spare))[: count - 1])


def syllables(language: Language, text: str) -> list[str]:
    """The pieces join to make `text`, which may be a phrase. A space or a hyphen stays with the piece before it."""
    cuts, spelling = [], language.grammar.spelling
    for word in re.finditer(r"[^\W\d_]+(?:['’][^\W\d_]+)?", text):
        lower = word[0].lower().replace("’", "'")
        patterns = [int(at) for at in _patterns(spelling.hyphenation).positions(lower)]
        if len(lower) != len(word[0]):
            inner = []
        elif spelling.syllable:
            inner = _regular_breaks(lower, patterns, spelling)
        else:
            inner = _breaks(lower, patterns, language.index.word(lower).syllables)
        cuts += [word.start() + at for at in (0, *inner)]
    return [text[start:end] for start, end in pairwise([0, *cuts[1:], len(text)])]
