"""Write a word index, as `index.py` reads it."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

INDEXED_WORDS = 100_000
Rows = Iterable[tuple[Any, ...]]


def write_index(path: Path, words: Rows, senses: Rows, strangers: Rows = ()) -> None:
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("CREATE TABLE words (word PRIMARY KEY, rank, zipf, syllables, lemmas, stems, forms) WITHOUT ROWID")
        db.executemany("INSERT INTO words VALUES (?, ?, ?, ?, ?, ?, ?)", words)
        db.execute("CREATE TABLE senses (first, phrase, details)")
        db.executemany("INSERT INTO senses VALUES (?, ?, ?)", senses)
        db.execute("CREATE INDEX senses_by_first ON senses (first)")
        db.execute("CREATE TABLE strangers (word PRIMARY KEY, language) WITHOUT ROWID")
        db.executemany("INSERT INTO strangers VALUES (?, ?)", strangers)
