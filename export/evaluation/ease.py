"""The yardsticks of ease. They are cruder than the product's own rules, and independent of them."""

import wordfreq

from reader.text.readability import HARD_ZIPF, Formula, flesch_kincaid, long_words, spelled_syllables, words_of
from reader.text.sentences import sentence_spans

LIX = Formula("LIX", sentence_words=1, long_words=100)
LONG_SENTENCE_WORDS = 15


def hard_words(text: str, code: str = "en") -> list[str]:
    return [
        w for w in words_of(text) if w.islower() and w[0].isalpha() and wordfreq.zipf_frequency(w, code) < HARD_ZIPF
    ]


def grade_counts(text: str) -> tuple[int, int, int]:
    words = words_of(text)
    return len(sentence_spans(text, "en")), len(words), sum(map(spelled_syllables, words))


def grade(texts: list[str]) -> float:
    """Flesch-Kincaid over the whole set."""
    return flesch_kincaid(*map(sum, zip(*map(grade_counts, texts), strict=True)))


def lix(texts: list[str], code: str) -> float:
    """Over the whole set: words a sentence, plus the percentage of words with more than six letters."""
    words = words_of(" ".join(texts))
    sentences = sum(len(sentence_spans(text, code)) for text in texts)
    return LIX.score(sentences, len(words), 0, long_words(words))


def is_long(sentence: str) -> bool:
    return len(words_of(sentence)) > LONG_SENTENCE_WORDS
