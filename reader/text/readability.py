"""Words, syllables and readability formulas."""

import re
from dataclasses import dataclass
from unicodedata import normalize

WORD = re.compile(r"[^\W_]+(?:(?:['’]|(?<=\d)[.,:/](?=\d))[^\W_]+)*")

# A word that is rarer than this counts as hard.
HARD_ZIPF = 4.0
# LIX counts a word as long from this many letters.
LONG_WORD_LETTERS = 7
# Russian has it in reference works and in texts for learners.
STRESS_MARK = "\u0301"
_VOWEL_GROUP = re.compile(r"[aeiouy]+")
_SILENT_ENDING = re.compile(r"(?:[^laeiouy]e|[aeiouy]le|[^aeiouytd]ed|[^aeiouyscxzgh]es)$")


def whole_words(text: str) -> str:
    """Join accents to their letters, and drop soft hyphens and zero-width spaces. Each would cut a word in two."""
    return normalize("NFC", re.sub("[\xad\u200b]", "", text))


def words_of(text: str) -> list[str]:
    return WORD.findall(text)


def spelled_syllables(word: str) -> int:
    """Count vowel groups, less a silent ending."""
    word = word.lower()
    return max(1, len(_VOWEL_GROUP.findall(word)) - bool(_SILENT_ENDING.search(word)))


def long_words(words: list[str]) -> int:
    return sum(len(word) >= LONG_WORD_LETTERS for word in words)


@dataclass(frozen=True)
class Formula:
    """The weights of words a sentence, syllables a word and the share of long words; and a scale to school grades."""

    name: str
    constant: float = 0.0
    sentence_words: float = 0.0
    word_syllables: float = 0.0
    long_words: float = 0.0
    grade_at_zero: float = 0.0
    grades_per_point: float = 1.0

    def score(self, sentences: int, words: int, syllables: int, long: int = 0) -> float:
        if not words:
            return 0.0
        of_words = (self.word_syllables * syllables + self.long_words * long) / words
        return self.sentence_words * words / sentences + of_words + self.constant

    def grade(self, sentences: int, words: int, syllables: int, long: int = 0) -> float:
        return self.grade_at_zero + self.grades_per_point * self.score(sentences, words, syllables, long)


FLESCH_KINCAID = Formula("Flesch-Kincaid", -15.59, 0.39, 11.8)
flesch_kincaid = FLESCH_KINCAID.score
