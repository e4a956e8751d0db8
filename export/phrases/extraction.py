"""Learn a phrase table from aligned pairs (Koehn et al. 2003)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from export.phrases.alignment import Links, align_words
from reader.language.ngrams import NAME, NUMBER, TOKEN, Gram, word_classes
from reader.methods.phrases.table import LONGEST_PHRASE_TOKENS, PUNCTUATION, Entry

Document = list[tuple[str, str]]  # Sources and their rewrites.
LOWEST_PROBABILITY = 0.02
OPTIONS_PER_PHRASE = 6


def phrase_pairs(hard: Gram, easy: Gram, links: Links) -> Iterator[tuple[Gram, Gram]]:
    """The pairs of runs that no link leaves. Each opens and closes on a linked word."""
    targets, sources = defaultdict(list), defaultdict(list)
    for i, j in links:
        targets[i].append(j)
        sources[j].append(i)
    for first in sorted(targets):
        reached: list[int] = []
        for last in range(first, min(first + LONGEST_PHRASE_TOKENS, len(hard))):
            if last in targets:
                reached += targets[last]
                span = range(min(reached), max(reached) + 1)
                if len(span) <= LONGEST_PHRASE_TOKENS and all(first <= i <= last for j in span for i in sources[j]):
                    yield hard[first : last + 1], easy[span.start : span.stop]


class _WordTable:
    """How likely each word is to be linked to each other word, or to none."""

    def __init__(self, rows: list[tuple[Gram, Gram, Links]]) -> None:
        self._pairs: Counter[tuple[str, str]] = Counter()
        for given, written, links in rows:
            linked = {j for _, j in links}
            self._pairs.update((given[i], written[j]) for i, j in links)
            self._pairs.update(("", word) for j, word in enumerate(written) if j not in linked)
        self._totals: Counter[str] = Counter()
        for (word, _), count in self._pairs.items():
            self._totals[word] += count

    def log_weight(self, given: Gram, written: Gram) -> float:
        return sum(
            math.log(max(self._pairs[other, word] / max(self._totals[other], 1) for other in ("", *given)))
            for word in written
        )


def _names(texts: list[list[str]]) -> set[str]:
    """Words that mostly have a capital even inside a sentence."""
    votes: Counter[str] = Counter()
    for words in texts:
        for word, kind in zip(words, word_classes(words), strict=True):
            votes[word.lower()] += 1 if kind == NAME else -word.islower()
    return {word for word, count in votes.items() if count >= 0 and word[0].isalpha()} | {NAME, NUMBER}


def learn_table(documents: list[Document], fewest: int) -> list[Entry]:
    """A phrase must be in at least `fewest` documents."""
    texts = [TOKEN.findall(text) for document in documents for pair in document for text in pair]
    sides = [tuple(word_classes(words)) for words in texts]
    pairs = list(zip(sides[::2], sides[1::2], strict=True))
    rows = [(*pair, links) for pair, links in zip(pairs, align_words(pairs), strict=True)]
    forward = _WordTable(rows)
    backward = _WordTable([(easy, hard, {(j, i) for i, j in links}) for hard, easy, links in rows])

    counts: Counter[tuple[Gram, Gram]] = Counter()
    spread: Counter[tuple[Gram, Gram]] = Counter()
    remaining = iter(rows)
    for document in documents:
        found = Counter(pair for _ in document for pair in phrase_pairs(*next(remaining)))
        counts.update(found)
        spread.update(found.keys())
    hard_counts: Counter[Gram] = Counter()
    easy_counts: Counter[Gram] = Counter()
    for (hard, easy), count in counts.items():
        hard_counts[hard] += count
        easy_counts[easy] += count

    names = _names(texts)
    entries = []
    options: Counter[Gram] = Counter()
    for (hard, easy), count in counts.most_common():
        if (
            hard != easy
            # A swap of one word may be rare. A rare phrase is a piece of someone's text.
            and (spread[hard, easy] >= fewest or len(hard) == len(easy) == 1)
            and count / hard_counts[hard] >= LOWEST_PROBABILITY
            and options[hard] < OPTIONS_PER_PHRASE
            and all(word in PUNCTUATION or (word[0].isalpha() and word not in names) for word in hard + easy)
        ):
            options[hard] += 1
            scores = (
                math.log(count / hard_counts[hard]),
                math.log(count / easy_counts[easy]),
                forward.log_weight(hard, easy),
                backward.log_weight(easy, hard),
                math.log((counts[hard, hard] + 1) / (hard_counts[hard] + 1)),
                math.log(count),
            )
            entries.append(Entry(hard, easy, tuple(round(score, 1) + 0.0 for score in scores)))
    return sorted(entries)


def write_table(entries: list[Entry], path: Path) -> None:
    lines = ("\t".join(" ".join(map(str, field)) for field in entry) + "\n" for entry in entries)
    path.write_text("".join(lines), encoding="utf-8")
