"""A small n-gram language model, read from a file of counts, with interpolated absolute discounting."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

# Hyphens and apostrophes stay inside their word, so the spaces of a rewrite are never in doubt.
TOKEN = re.compile(r"\w+(?:(?:[-'’]|(?<=\d)[.,:/](?=\d))\w+)*|\S")
ORDER = 3
START, END, NAME, NUMBER = "<s>", "</s>", "<name>", "<number>"
DISCOUNT = 0.75
# What the counts leave over is spread evenly over this many words.
VOCABULARY_WORDS = 50_000

Gram = tuple[str, ...]


def word_classes(words: Sequence[str]) -> list[str]:
    """A text's words and punctuation as the model sees them: in lower case, with all names alike, and all numbers."""
    classes = []
    for before, word in zip([".", *words], words, strict=False):
        named = word[0].isupper() and before not in '.!?:"“'
        classes.append(NUMBER if word[0].isdigit() else NAME if named else word.lower())
    return classes


def read_counts(path: Path) -> dict[Gram, int]:
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return {tuple(gram.split()): int(count) for gram, count in rows}


class Ngrams:
    def __init__(self, counts: dict[Gram, int]) -> None:
        """The count of the empty n-gram is that of all words. Rare n-grams may be missing."""
        self._counts = counts
        self._claimed: dict[Gram, float] = defaultdict(float)
        for gram, count in counts.items():
            if gram and gram != (START,):
                self._claimed[gram[:-1]] += count - DISCOUNT

    def log_probability(self, history: Gram, word: str) -> float:
        probability = 1 / VOCABULARY_WORDS
        for length in range(min(len(history), ORDER - 1) + 1):
            context = history[len(history) - length :]
            if context not in self._claimed:
                break
            total, own = self._counts[context], max(self._counts.get((*context, word), 0) - DISCOUNT, 0)
            probability = (own + (total - self._claimed[context]) * probability) / total
        return math.log(probability)

    def perplexity(self, text: str) -> float:
        padded = (START, *word_classes(TOKEN.findall(text)), END)
        total = sum(self.log_probability(padded[:at], padded[at]) for at in range(1, len(padded)))
        return math.exp(-total / (len(padded) - 1))


@cache
def language_model(folder: Path) -> Ngrams:
    """`folder` is a language's, such as assets/en."""
    return Ngrams(read_counts(folder / "ngrams.tsv"))
