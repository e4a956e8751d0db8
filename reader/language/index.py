"""Look words up in a language's index."""

import json
import sqlite3
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from reader.text.readability import spelled_syllables

UNKNOWN_RANK = 150_000
CACHED_WORDS = 2500


@dataclass(frozen=True, slots=True)
class Word:
    rank: int
    zipf: float
    syllables: int
    lemmas: frozenset[str]  # The word itself is among them.
    stems: frozenset[str]
    forms: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning of one inflected form. Substitutes are inflected alike, and weighted by how well they serve.

    One that weighs nothing is only for a word card. `tag` is the parser's tag or, from a table, the slot's features.
    """

    phrase: tuple[str, ...]
    headword: str
    part: str
    tag: str
    hardness: float  # How often writers swap it.
    trust: float  # How often one of its substitutes fits.
    substitutes: list[tuple[str, float]]
    explanation: str
    cues: str


class Index:
    def __init__(self, path: Path, syllables: Callable[[str], int] = spelled_syllables) -> None:
        self._syllables = syllables
        self._db = sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True, check_same_thread=False)
        self._lock = threading.Lock()
        self.word = lru_cache(CACHED_WORDS)(self._word)
        self.senses = lru_cache(CACHED_WORDS)(self._senses)

    def __del__(self) -> None:
        self._db.close()

    def _select(self, query: str, key: str) -> list[Any]:
        with self._lock:
            return self._db.execute(query, (key,)).fetchall()

    def _word(self, lower: str) -> Word:
        for _, rank, zipf, syllables, lemmas, stems, forms in self._select("SELECT * FROM words WHERE word = ?", lower):
            return Word(
                rank,
                zipf,
                syllables,
                frozenset([lower, *lemmas.split()]),
                frozenset(stems.split()),
                tuple(forms.split()),
            )
        return Word(UNKNOWN_RANK, 0.0, self._syllables(lower), frozenset([lower]), frozenset([lower]), ())

    def stranger(self, lower: str) -> str | None:
        """The code of the neighbouring language that this word gives away."""
        return next((code for (code,) in self._select("SELECT language FROM strangers WHERE word = ?", lower)), None)

    def _senses(self, first: str) -> list[Sense]:
        """The senses of every phrase that starts with this word, in the lexicon's order."""
        rows = self._select("SELECT phrase, details FROM senses WHERE first = ? ORDER BY rowid", first)
        return [Sense(tuple(phrase.split()), *json.loads(details)) for phrase, details in rows]
