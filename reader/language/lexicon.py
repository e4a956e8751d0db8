"""Read a lexicon: lines of `headword|part|substitutes|explanation|cues`."""

from dataclasses import dataclass
from pathlib import Path


@dataclass
class Entry:
    headword: str
    part: str
    substitutes: list[str]
    explanation: str = ""
    cues: str = ""


def read_lexicon(folder: Path) -> list[Entry]:
    entries = []
    for path in sorted(folder.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            headword, part, substitutes, *rest = (field.strip() for field in line.split("|"))
            # A phrase and its one substitute may end alike: "er af den opfattelse, at" and "mener, at".
            whole = "," in headword and substitutes.endswith(headword[headword.rindex(",") :])
            listed = [substitutes] if whole else [s.strip() for s in substitutes.split(",") if s.strip()]
            entries.append(Entry(headword, part, listed, *rest))
    return entries
