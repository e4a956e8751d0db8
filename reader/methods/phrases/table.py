"""The phrase table: hard phrases, and the easy phrases that people put in their place."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from reader.language.ngrams import Gram

LONGEST_PHRASE_TOKENS = 7
PUNCTUATION = frozenset(",.;:")


class Entry(NamedTuple):
    hard: Gram
    easy: Gram
    # Logarithms of: p(easy | hard), p(hard | easy), the same two word by word, p(hard is kept), and the count.
    scores: tuple[float, ...]


Table = dict[Gram, list[Entry]]


def table_of(entries: Iterable[Entry]) -> Table:
    table: Table = defaultdict(list)
    for entry in entries:
        table[entry.hard].append(entry)
    return dict(table)


def read_table(path: Path) -> Table:
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return table_of(
        Entry(tuple(hard.split()), tuple(easy.split()), tuple(map(float, scores.split())))
        for hard, easy, scores in rows
    )
