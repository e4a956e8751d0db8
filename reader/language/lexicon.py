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
            entries.append(Entry(headword, part, [s.strip() for s in substitutes.split(",") if s.strip()], *rest))
    return entries
