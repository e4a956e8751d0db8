"""Score one system's outputs, and compare two systems."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import sacrebleu
from numpy.typing import NDArray

from export.evaluation.ease import grade, hard_words, is_long, lix
from export.evaluation.sari import sari, sari_counts
from reader.simplifier import Simplifier
from reader.text.readability import words_of

RESAMPLES = 1000


@dataclass
class Run:
    name: str
    sources: list[str]
    references: list[list[str]]  # Empty for a set that has none.
    outputs: list[str]
    verdicts: list[tuple[str, str]] = field(default_factory=list)  # Each source sentence, and its status.
    language: str = "en"

    @cached_property
    def counts(self) -> NDArray[np.float64]:
        return np.array(list(map(sari_counts, self.sources, self.outputs, self.references)))

    def scores(self) -> dict[str, float]:
        scores = {}
        if self.references:
            scores["SARI"] = sari(self.counts.sum(0))
            scores["BLEU"] = sacrebleu.corpus_bleu(self.outputs, list(zip(*self.references, strict=False))).score
        before, after = " ".join(self.sources), " ".join(self.outputs)
        if self.language == "en":
            scores["grade"] = grade(self.outputs)
        else:
            scores["LIX"] = lix(self.outputs, self.language)
            scores["median LIX"] = float(np.median([lix([t], self.language) for t in self.outputs if words_of(t)]))
        hard_before, hard_after = (len(hard_words(text, self.language)) for text in (before, after))
        scores["hard words %"] = 100 * hard_after / len(words_of(after))
        scores["hard left %"] = 100 * hard_after / max(hard_before, 1)
        scores["length %"] = 100 * len(words_of(after)) / len(words_of(before))
        scores["unchanged %"] = 100 * sum(map(str.__eq__, self.sources, self.outputs)) / len(self.sources)
        if hard := [status for _, status in self.verdicts if status in ("kept", "simplified")]:
            scores["kept %"] = 100 * hard.count("kept") / len(hard)
        if long := [status for source, status in self.verdicts if is_long(source)]:
            scores["long rewritten %"] = 100 * (long.count("simplified") + long.count("changed")) / len(long)
        rewritten = [(a, b) for a, b in zip(self.sources, self.outputs, strict=True) if a != b and is_long(a)]
        if rewritten and self.language != "en":
            was, now = (lix(list(texts), self.language) for texts in zip(*rewritten, strict=True))
            scores["their LIX fell"] = was - now
        return scores


def run_product(
    simplifier: Simplifier,
    sources: list[str],
    references: list[list[str]],
    level: str,
    decoding: str = "greedy",
    language: str = "en",
    method: str | None = None,
) -> Run:
    paragraphs = list(simplifier.stream(sources, level, language, decoding, method=method, cache=False))
    sentences = [sentence for paragraph in paragraphs for sentence in paragraph.sentences]
    verdicts: list[tuple[str, str]] = [(sentence.source, sentence.status) for sentence in sentences]
    return Run(level, sources, references, [paragraph.text for paragraph in paragraphs], verdicts, language)


def paired_bootstrap(first: Run, second: Run) -> float:
    """The two-sided p-value of the difference in SARI, resampling sentences."""
    size = len(first.sources)
    samples = np.random.default_rng(0).integers(size, size=(RESAMPLES, size))
    gaps = np.array([sari(first.counts[rows].sum(0)) - sari(second.counts[rows].sum(0)) for rows in samples])
    return min(1.0, 2 * (float(min((gaps <= 0).sum(), (gaps >= 0).sum())) + 1) / (RESAMPLES + 1))
