"""The sets that can be scored or audited, by name."""

import gzip
import random
from dataclasses import dataclass
from pathlib import Path

from export.corpus.rows import load_split
from export.public import read_set
from reader.options import LEVELS

HELP = "dev or test (our held-out topics), a text file, a public set like en/asset.test, or treebanks/da_ddt-ud-dev"
_TREE_TEXT = "# text = "


@dataclass(frozen=True)
class Sources:
    texts: list[str]
    # For each level, the references of each text; "" stands for any level. Empty for a set that has none.
    references: dict[str, list[list[str]]]
    language: str = "en"

    def references_at(self, level: str) -> list[list[str]]:
        return self.references.get(level, self.references[""])

    def sample(self, size: int | None) -> list[int]:
        """The places of a sample that is always the same. A larger one holds every smaller one."""
        return sorted(random.Random(0).sample(range(len(self.texts)), len(self.texts))[:size])

    def only(self, places: list[int]) -> "Sources":
        references = {level: rows and [rows[at] for at in places] for level, rows in self.references.items()}
        return Sources([self.texts[at] for at in places], references, self.language)


def lines_of(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def read_sources(name: str, corpora: Path | None) -> Sources:
    if name in ("dev", "test"):
        rows = load_split(name)
        by_level = {level: [[row.rewrites[level]] for row in rows] for level in LEVELS}
        return Sources([row.source for row in rows], {**by_level, "": by_level["plain"]})
    if Path(name).is_file():
        return Sources([line for line in lines_of(Path(name)) if line.strip()], {"": []})
    if corpora is None:
        raise SystemExit(f"{name} is not a file. For a public set, give --corpora.")
    folder, _, title = name.partition("/")
    try:
        if folder == "treebanks":
            lines = gzip.decompress((corpora / f"{name}.conllu.gz").read_bytes()).decode().splitlines()
            texts = [line.removeprefix(_TREE_TEXT) for line in lines if line.startswith(_TREE_TEXT)]
            return Sources(texts, {"": []}, title.partition("_")[0])
        pairs = read_set(corpora, name)
    except FileNotFoundError as error:
        raise SystemExit(f"There is no {error.filename}.") from error
    references = [pair["references"] for pair in pairs if "references" in pair]
    return Sources([pair["source"] for pair in pairs], {"": references}, folder)
