"""Klerke and Søgaard's filters and loss, over LIX, perplexity and the spread of word classes."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from reader.language.ngrams import language_model
from reader.text.readability import long_words, words_of

LIX_WEIGHT, PERPLEXITY_WEIGHT, CLASSES_WEIGHT = 1, 6, 2
# A candidate's LIX and perplexity must lie between these shares of its source's.
LOWEST_SHARE, HIGHEST_SHARE = 0.6, 1.2


def lix(sentence: str) -> float:
    words = words_of(sentence)
    return len(words) + 100 * long_words(words) / max(len(words), 1)


def class_shares(parts: Iterable[str]) -> dict[str, float]:
    counts = Counter(part for part in parts if part != "PUNCT")
    return {part: count / counts.total() for part, count in counts.items()}


def class_variance(parts: Iterable[str], usual: Mapping[str, float]) -> float:
    shares = class_shares(parts)
    return sum((shares.get(part, 0) - usual.get(part, 0)) ** 2 for part in sorted(shares.keys() | usual.keys()))


class Loss:
    """`folder` is a language's. Its word_classes.json has the shares in easy text, and how far they vary."""

    def __init__(self, folder: Path) -> None:
        table = json.loads((folder / "word_classes.json").read_text(encoding="utf-8"))
        self._usual: dict[str, float] = table["shares"]
        self._quartile: float = table["quartile"]
        self._model = language_model(folder)

    def measures(self, sentence: str) -> tuple[float, float]:
        return lix(sentence), self._model.perplexity(sentence)

    def __call__(self, source: tuple[float, float], candidate: str, parts: list[str]) -> float | None:
        """None if a filter stops the candidate. `source` is the source's measures."""
        shares = [ours / theirs for ours, theirs in zip(self.measures(candidate), source, strict=True)]
        variance = class_variance(parts, self._usual)
        if variance > self._quartile or not all(LOWEST_SHARE <= share <= HIGHEST_SHARE for share in shares):
            return None
        lix_change, perplexity_change = ((share - 1) / (HIGHEST_SHARE - LOWEST_SHARE) for share in shares)
        classes_change = variance / self._quartile - 1
        return LIX_WEIGHT * lix_change + PERPLEXITY_WEIGHT * perplexity_change + CLASSES_WEIGHT * classes_change
