"""Find the words to say, and how to say them."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# A longer run without a space is said in pieces, which bounds the work for one word.
LONGEST_WORD_CHARACTERS = 40
_MARKS = "\"'“”„‘’«»()[]{}.,;:!?…—*_`"


@dataclass(frozen=True)
class WrittenWord:
    """`start` and `end` are code points, and leave out the punctuation that `said` keeps for its pauses."""

    start: int
    end: int
    said: str


class Wording:
    def __init__(self, file: Path) -> None:
        wording = tomllib.loads(file.read_text(encoding="utf-8"))
        self._rules = [(re.compile(pattern), said) for pattern, said in wording["rules"]]
        self.voice: str = wording.get("espeak", "")
        self._word = re.compile(
            rf"(?:(?:{wording.get('before_number', '(?!)')})\s(?=\d))?"
            rf"[^\s—]{{1,{LONGEST_WORD_CHARACTERS}}}(?:(?<=\d)\s(?:{wording['after_number']})(?!\w)[.,;:!?)]{{0,3}})?—?"
        )

    def _said(self, written: str) -> str:
        # espeak-ng stops at a NUL, and takes other control characters as commands.
        said = "".join(c for c in re.sub(r"\s", " ", written) if not unicodedata.category(c).startswith("C"))
        for pattern, replacement in self._rules:
            said = pattern.sub(replacement, said)
        return said.replace("—", ",")

    def words(self, text: str, start: int, end: int) -> Iterator[WrittenWord]:
        for found in self._word.finditer(text, start, end):
            first = found.end() - len(found[0].lstrip(_MARKS))
            yield WrittenWord(first, first + len(found[0].strip(_MARKS)), self._said(found[0]))
