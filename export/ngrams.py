"""Count the n-grams of some texts, for `reader.language.ngrams`."""

import argparse
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from export.evaluation import sets
from reader.language.ngrams import END, ORDER, START, TOKEN, Gram, word_classes

# An n-gram that only one document has is a piece of that document, and says little about the language.
FEWEST_DOCUMENTS = 2


def count_ngrams(documents: Iterable[Iterable[str]], fewest: int = FEWEST_DOCUMENTS) -> dict[Gram, int]:
    """Each document is a list of texts."""
    counts: Counter[Gram] = Counter()
    spread: Counter[Gram] = Counter()
    for document in documents:
        found: Counter[Gram] = Counter()
        for text in document:
            padded = (START, *word_classes(TOKEN.findall(text)), END)
            found.update(padded[at : at + n] for n in range(1, ORDER + 1) for at in range(len(padded) - n + 1))
            found[()] += len(padded) - 1
        counts.update(found)
        spread.update(found.keys())
    return {gram: count for gram, count in counts.items() if spread[gram] >= fewest}


def write_counts(counts: dict[Gram, int], path: Path) -> None:
    path.write_text("".join(f"{' '.join(gram)}\t{counts[gram]}\n" for gram in sorted(counts)), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m export.ngrams", description=__doc__)
    parser.add_argument("set", help=sets.HELP)
    parser.add_argument("folder", type=Path, help="a language's folder, such as assets/da")
    parser.add_argument("--corpora", type=Path, help="the folder of public corpora")
    args = parser.parse_args()
    texts = sets.read_sources(args.set, args.corpora).texts
    write_counts(count_ngrams([text] for text in texts), args.folder / "ngrams.tsv")


if __name__ == "__main__":
    main()
